"""Find each answer in a student's files, and the statements that it depends on.

The rest is skipped unless the answer raises, so plots and experiments cost no time.
"""

import difflib
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import Any

from autograder.submission.cells import LIBRARIES, Cell
from autograder.submission.sources import Sources, original_name
from autograder.submission.statements import Kind, Statement

_NOT_ANSWERS = (Kind.STUB, Kind.BROKEN)
_UNCHANGING = (Kind.FUNCTION, Kind.STUB, Kind.IMPORT, Kind.CONSTANT, Kind.BROKEN)
_SCRATCH_NAME = re.compile(r"(?i)(?<![a-z])(untitled|old|backup|scratch|draft|te?mp)(?![a-z])")


@dataclass
class Slice:
    """What must run before one exercise can be called."""

    file: str
    statements: list[Statement]
    # Earlier answers that its file lacks, as (file, name, the file that has it).
    links: list[tuple[str, str, str]]
    names: set[str]


@dataclass
class Program(Sources):
    """`order` is a key's. Where two files are equally good, the later in `files` is graded."""

    order: Mapping[str, Sequence[Any]]

    def binders(self, name: str, file: str | None = None) -> list[Statement]:
        files = [file] if file else self.statements
        return [s for each in files for s in self.statements[each] if name in s.binds]

    def mentions(self, name: str) -> bool:
        """Whether there is an attempt at `name`, or a stub, however misplaced or misspelt."""
        own = [
            s for s in self.binders(name) if not (s.kind is Kind.IMPORT and s.imports & LIBRARIES)
        ]
        return bool(own or self.text_cell_with(name) or self.misspelling_of(name))

    def answers(self, name: str, file: str) -> list[Statement]:
        """The statements that could define `name`, leaving out an import that a stub follows."""
        binders = self.binders(name, file)
        if binders and binders[-1].kind is Kind.STUB:
            binders = [statement for statement in binders if statement.kind is not Kind.IMPORT]
        return [statement for statement in binders if statement.kind not in _NOT_ANSWERS]

    def files_with(self, name: str) -> list[str]:
        """The files that answer an exercise, ending with the one to grade."""
        files = [file for file in self.statements if self.answers(name, file)]
        if len(files) > 1:
            files.sort(key=lambda file: (self._merit(name, file), not _SCRATCH_NAME.search(file)))
        return files

    def _merit(self, name: str, file: str) -> tuple[bool, int, int]:
        written = {n for s in self.statements[file] if s.kind is Kind.FUNCTION for n in s.binds}
        done = [self.order[other][:2] for other in written if other in self.order]
        # A chapter's own workbook beats a later one that the answer was brought along to.
        same_chapter = done.count(self.order[name][:2])
        return name in written, same_chapter, same_chapter - len(done)

    def rivals(self, name: str) -> list[str]:
        """Files with another answer that lost only by name or order, apart from earlier copies."""
        if len(files := self.files_with(name)) < 2:
            return []

        def title(file: str) -> str:
            return original_name(file).rpartition(".")[0].lower()

        *others, graded = files
        merit, source = self._merit(name, graded), self.answers(name, graded)[-1].source
        return [
            file
            for file in others
            if self._merit(name, file) == merit
            and title(file) != title(graded)
            and self.answers(name, file)[-1].source != source
        ]

    def slice_for(self, name: str) -> Slice | None:
        if not (files := self.files_with(name)):
            return None
        whole = Slice(files[-1], [], [], set())
        waiting, seen = [(whole.file, name)], set()
        while waiting:
            file, target = waiting.pop()
            if (file, target) in seen:
                continue
            seen.add((file, target))
            statements, names = self._needed(file, target)
            whole.statements += statements
            whole.names |= names | self._names_in_own_modules(statements)
            for other in sorted(names & self.order.keys()):
                if not self.answers(other, file) and (elsewhere := self.files_with(other)):
                    whole.links.append((file, other, elsewhere[-1]))
                    waiting.append((elsewhere[-1], other))
        return whole

    def widened(self, part: Slice) -> Slice:
        """With the rest of its file, short of plots and of code that tries the exercises out.

        An answer can depend on a statement through a file or a string, which names do not show.
        """
        needless = {*self.order, "plt"}
        rest = [
            s
            for s in self.statements[part.file]
            if s.kind not in _NOT_ANSWERS and needless.isdisjoint(s.reads | s.binds)
        ]
        return replace(part, statements=self.in_order([*part.statements, *rest]))

    def in_order(self, chosen: Iterable[Statement]) -> list[Statement]:
        wanted = set(chosen)
        return [s for statements in self.statements.values() for s in statements if s in wanted]

    def _needed(self, file: str, target: str) -> tuple[list[Statement], set[str]]:
        """Keep each statement that binds a needed name, or could change what one refers to."""
        rest = [s for s in self.statements[file] if not self.is_superseded_stub(s)]
        variables = {name for s in rest if s.kind not in _UNCHANGING for name in s.binds}
        reach = {
            s: self._reach(s, rest) for s in rest if s.kind is Kind.OTHER or s.source[0] == "@"
        }
        kept: list[Statement] = []
        names = {target}

        def matters(statement: Statement) -> bool:
            reads, alters = reach.get(statement, (set(), set()))
            could_change = (reads & variables | alters) & names
            return bool(statement.binds & names or could_change or statement.kind is Kind.SETTING)

        while found := [statement for statement in rest if matters(statement)]:
            kept += found
            rest = [statement for statement in rest if statement not in set(found)]
            names.update(*(statement.reads for statement in found))
            # `same = table` makes a second name through which the table can be changed.
            names.update(*(s.binds for s in found if s.kind is Kind.OTHER))
        return kept, names

    @staticmethod
    def _reach(statement: Statement, others: Sequence[Statement]) -> tuple[set[str], set[str]]:
        """What a statement reads and alters, counting the functions that it may call."""
        reads, alters = set(statement.reads), set(statement.alters)
        functions = {other for other in others if other.kind is Kind.FUNCTION}
        while called := {function for function in functions if function.binds & reads}:
            functions -= called
            reads.update(*(function.reads for function in called))
            alters.update(*(function.alters for function in called))
        return reads, alters

    def _names_in_own_modules(self, statements: Iterable[Statement]) -> set[str]:
        if len(self.statements) == 1:
            return set()
        imported = {name for statement in statements for name in statement.imports}
        modules = [file for file in self.statements if PurePosixPath(file).stem in imported]
        return {name for file in modules for s in self.statements[file] for name in s.binds}

    def is_superseded_stub(self, statement: Statement) -> bool:
        return statement.kind is Kind.STUB and any(
            self.answers(name, statement.cell.file) for name in statement.binds & self.order.keys()
        )

    def misspelling_of(self, name: str) -> tuple[str, Statement] | None:
        functions = {
            other: statement
            for statements in self.statements.values()
            for statement in statements
            if statement.kind is Kind.FUNCTION
            for other in statement.binds - self.order.keys()
        }
        lowered = {other.lower(): other for other in functions}
        close = difflib.get_close_matches(name.lower(), lowered, n=1, cutoff=0.75)
        # It must be nearer to this exercise than to any other, and no helper of an answer.
        if not close or difflib.get_close_matches(close[0], self.order, n=1) != [name]:
            return None
        typo = lowered[close[0]]
        callers = [
            s
            for s in self.statements[functions[typo].cell.file]
            if s.binds & self.order.keys() and typo in s.reads
        ]
        return None if callers else (typo, functions[typo])

    def text_cell_with(self, name: str) -> Cell | None:
        definition = re.compile(rf"\bdef +{name} *\(")
        return next((c for c in self.cells if not c.is_code and definition.search(c.source)), None)
