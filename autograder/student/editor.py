"""The text of one editor in the page: its statements, and the names that they bind and read."""

import __future__

import dis
import re
import textwrap
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from types import CodeType

from autograder.submission.statements import statements

_IPYTHON_LINE = re.compile(r"(\s*)((\w+ *= *)?(%%?[a-z]|![\w.])|pip install |\?*[\w.]+\?+\s*$)")
# IPython takes pasted prompts off a cell before a magic sees it.
_PROMPT = re.compile(r"(?m)^(>>>|\.\.\.|In \[\d+\]:| {3,}\.\.\.:) ")
# Python 3.14 never evaluates an annotation, so a grader's older one must not either.
_FLAGS = __future__.annotations.compiler_flag


@dataclass(eq=False)
class Statement:
    text: str
    line: int
    code: CodeType | Exception
    skipped: list[str]  # Its lines that only IPython can run.
    binds: set[str] = field(default_factory=set)
    reads_now: set[str] = field(default_factory=set)  # As it runs, before it binds them.
    reads_later: set[str] = field(default_factory=set)  # In the functions that it defines.


def compiled(text: str, line: int, place: str) -> Statement:
    skipped: list[str] = []
    code = _compile([""] * (line - 1) + text.split("\n"), place, skipped)
    statement = Statement(text, line, code, skipped)
    for operation, name in _operations(code) if isinstance(code, CodeType) else ():
        if operation in ("STORE_NAME", "STORE_GLOBAL", "inner STORE_GLOBAL"):
            statement.binds.add(name)
        elif operation in ("LOAD_NAME", "LOAD_GLOBAL") and name not in statement.binds:
            statement.reads_now.add(name)
        elif operation in ("inner LOAD_NAME", "inner LOAD_GLOBAL"):
            statement.reads_later.add(name)
    return statement


def _compile(lines: list[str], place: str, skipped: list[str]) -> CodeType | Exception:
    while True:
        try:
            with warnings.catch_warnings(action="ignore"):
                return compile("\n".join(lines), place, "exec", _FLAGS, dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            index = min(getattr(error, "lineno", None) or 1, len(lines)) - 1
            if not (magic := _IPYTHON_LINE.match(lines[index])):
                return error.with_traceback(None)
            skipped.append(lines[index].strip())
            lines[index] = f"{magic[1]}pass"


def _operations(code: CodeType, depth: str = "") -> Iterator[tuple[str, str]]:
    for op in dis.get_instructions(code):
        if isinstance(op.argval, CodeType):
            yield from _operations(op.argval, "inner ")
        else:
            yield depth + op.opname, op.argval


@dataclass(frozen=True)
class Editor:
    exercise: str
    source: str
    place: str  # What errors call it.
    line: int = 1  # Where `source` starts in that place.

    @cached_property
    def statements(self) -> list[Statement]:
        parts = statements(_PROMPT.sub("", textwrap.dedent(self.source)))
        return [compiled(text, self.line + line - 1, self.place) for line, text in parts]

    @cached_property
    def binds(self) -> set[str]:
        """Without those of `import *`, which the text does not give."""
        return {name for statement in self.statements for name in statement.binds}

    @cached_property
    def reads(self) -> set[str]:
        """The names that it expects to be given."""
        reads: set[str] = set()
        bound: set[str] = set()
        for statement in self.statements:
            reads |= (statement.reads_now - bound) | (statement.reads_later - self.binds)
            bound |= statement.binds
        return reads - {self.exercise}

    @property
    def skipped(self) -> list[str]:
        return [line for statement in self.statements for line in statement.skipped]
