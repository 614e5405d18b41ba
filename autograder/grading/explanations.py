"""Tell a student what became of their code: what was graded, what failed and what was skipped."""

from collections.abc import Mapping
from dataclasses import dataclass

from autograder.judge import not_attempted
from autograder.model.key import Key
from autograder.model.show import listing
from autograder.model.verdict import Status, Verdict
from autograder.submission.program import Program, Slice
from autograder.submission.statements import Kind, Statement

MAX_CODE_SHOWN = 6000
# Work that earns nothing here, but may deserve something from a person.
_WORTH_A_LOOK = {
    "syntax_error": "has a syntax error",
    "in_markdown": "is in a Markdown cell",
    "misspelt_name": "may be under a misspelt name",
}


@dataclass
class Explanations:
    key: Key
    program: Program
    slices: Mapping[str, Slice]
    failures: Mapping[Statement, str]

    def unanswered(self, name: str) -> Verdict:
        exercise, binders = self.key[name], self.program.binders(name)
        verdict = not_attempted(
            exercise, "" if binders else f"No function called `{name}` was found."
        )
        if broken := [statement for statement in binders if statement.kind is Kind.BROKEN]:
            verdict.status, verdict.mistake = Status.ERROR, "syntax_error"
            verdict.advice = self._failure(broken[-1])
            verdict.file, verdict.code = broken[-1].cell.file, broken[-1].source[:MAX_CODE_SHOWN]
        elif cell := self.program.text_cell_with(name):
            verdict.status, verdict.mistake = Status.ERROR, "in_markdown"
            verdict.advice = (
                f"Your answer is in a Markdown cell, where it cannot run: {cell.place}."
            )
        elif found := self.program.misspelling_of(name):
            verdict.status, verdict.mistake = Status.ERROR, "misspelt_name"
            verdict.advice = (
                f"No answer is called `{name}`. The name seems to be misspelt as `{found[0]}`, "
                f"in {found[1].place}."
            )
            verdict.file, verdict.code = found[1].cell.file, found[1].source[:MAX_CODE_SHOWN]
        elif self.program.unreadable:
            verdict.notes.append(
                f"It may be in a file that could not be read: {self.program.unreadable[0]}."
            )
        if verdict.mistake:
            verdict.flag = _WORTH_A_LOOK[verdict.mistake]
        return verdict

    def _failure(self, statement: Statement) -> str:
        if statement.kind is Kind.BROKEN:
            return f"Syntax error in {statement.place}: {statement.error}."
        return f"The statement in {statement.place} {self.failures[statement].rstrip('.: ')}."

    def _has_failed(self, statement: Statement) -> bool:
        return statement.kind is Kind.BROKEN or statement in self.failures

    def notes(self, name: str, part: Slice, is_right: bool) -> list[str]:
        failed = filter(self._has_failed, self.program.in_order(part.statements))
        notes = [self._failure(s) for s in failed if not is_right or name in s.binds][:5]
        binders = self.program.binders(name, part.file)
        if binders[-1].kind is Kind.STUB:
            notes.append(f"Your answer was graded, not the untouched stub in {binders[-1].place}.")
        if len(files := self.program.files_with(name)) > 1:
            notes.append(
                f"Graded from {part.file}. There is also an answer in {listing(files[:-1])}."
            )
        return notes

    def code(self, name: str, part: Slice) -> str:
        """The answer, with the helpers that are not exercises of their own."""
        answers = self.program.answers(name, part.file)
        answer = next((s for s in reversed(answers) if s.kind is Kind.FUNCTION), answers[-1])
        helpers = [
            s
            for s in part.statements
            if s.kind is Kind.FUNCTION and not s.binds & self.key.order.keys()
        ]
        return "\n\n".join(s.source for s in self.program.in_order([*helpers, answer]))[
            :MAX_CODE_SHOWN
        ]

    def doubts(self) -> list[str]:
        """Where the choice between files was a guess. They may even be several students' work."""
        rivals = {name: found for name in self.slices if (found := self.program.rivals(name))}
        graded = sorted({self.slices[name].file for name in rivals})
        others = sorted(set().union(*rivals.values()))
        others[3:] = [f"{len(others) - 3} more"] * (len(others) > 3)
        doubt = f"was graded from {listing(graded)}, but has other answers in {listing(others)}"
        return [doubt] if rivals else []

    def _all_statements(self) -> list[Statement]:
        return [s for statements in self.program.statements.values() for s in statements]

    def failed(self) -> list[str]:
        return [self._failure(s) for s in self._all_statements() if self._has_failed(s)][:50]

    def skipped(self) -> list[str]:
        used = {statement for part in self.slices.values() for statement in part.statements}
        lines: dict[str, list[str]] = {}
        for statement in self._all_statements():
            if statement not in used and statement.kind not in (Kind.BROKEN, Kind.STUB):
                lines.setdefault(statement.cell.place, []).append(str(statement.line))
        return [f"{place}, line{'s' * (len(n) > 1)} {', '.join(n)}" for place, n in lines.items()]
