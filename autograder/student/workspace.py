"""Run each editor with names of its own: in the page, and in a download's `%%answer` cells.

An editor is given only the names that it reads, each by one lender that the texts decide. So it
does the same whether just its lenders have run, as in the page, or every editor, as in a download.
"""

import builtins
import contextlib
import copy
import linecache
import os
import sys
import warnings
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from autograder.model.key import practice_key
from autograder.model.limits import LimitHit
from autograder.run import grader_link
from autograder.run.namespace import Namespace
from autograder.run.randomness import repeatable
from autograder.student.editor import Editor
from autograder.submission import mentions

_LIBRARIES = "builtins collections itertools math numpy numpy.linalg numpy.random random statistics"


def _no_check(*_: Any, **__: Any) -> None:
    print("To check an answer, press Check in the page, or give `check` a cell of its own.")


GIVEN = {"__name__": "__main__", "np": np, "os": os, "sys": sys, "display": print}
GIVEN |= {"check": _no_check, "progress": _no_check, "exit": sys.exit, "quit": sys.exit}
_NEVER_LENT = {*GIVEN, *vars(builtins), "_", "get_ipython"}


def borrowed(editor: Editor) -> set[str]:
    return editor.reads - _NEVER_LENT


def lender(name: str, borrower: Editor, editors: Sequence[Editor]) -> Editor | None:
    """An exercise comes from its own editor. A helper, from the nearest above, or else below."""
    place = editors.index(borrower)
    others = [*reversed(editors[:place]), *editors[place + 1 :]]
    owner = next((other for other in others if other.exercise == name), None)
    return owner or next((other for other in others if name in other.binds), None)


def needed_by(editor: Editor, editors: Sequence[Editor]) -> list[Editor]:
    """The editor and all that it borrows from, however indirectly, in their order."""
    needed = [editor]
    for each in needed:
        lenders = {lender(name, each, editors) for name in borrowed(each)}
        needed += [other for other in lenders if other and other not in needed]
    return [each for each in editors if each in needed]


class Workspace:
    """`shared` receives the answers and helpers, for `check` and a notebook's other cells."""

    def __init__(self, shared: dict[str, Any], course: Collection[str]) -> None:
        self.shared, self._course = shared, course
        self._editors: dict[str, Editor] = {}
        self.names: dict[str, dict[str, Any]] = {}

    def run(self, editor: Editor) -> list[BaseException]:
        """Go on past a statement that fails, and return the errors. A limit is raised."""
        self._editors[editor.exercise] = editor
        names = self.names[editor.exercise] = dict(GIVEN)
        for name in borrowed(editor):
            self._lend(name, editor)
        errors = _execute(editor, names)
        helpers = (editor.binds - _NEVER_LENT).difference(self._course)
        lent = {editor.exercise, *helpers}
        self.shared.update({name: names[name] for name in lent if name in names})
        for other in self._editors.values():
            for name in lent.intersection(borrowed(other)) - other.binds:
                self._lend(name, other)
        return errors

    def _lend(self, name: str, borrower: Editor) -> None:
        source = lender(name, borrower, list(self._editors.values()))
        # For follow-through credit, the grader changes an exercise in the shared names.
        names = self.names[source.exercise] if source and name not in self._course else self.shared
        if name in names:
            self.names[borrower.exercise][name] = names[name]
            with contextlib.suppress(Exception):  # A copy, so that the lender's table stays whole.
                self.names[borrower.exercise][name] = copy.deepcopy(names[name])


def _execute(editor: Editor, names: dict[str, Any]) -> list[BaseException]:
    __tracebackhide__ = True  # IPython then shows only the student's lines.
    errors: list[BaseException] = []
    history = Namespace(names, [editor.exercise])
    with repeatable(), libraries_restored():
        for statement in editor.statements:
            try:
                if isinstance(statement.code, Exception):
                    errors.append(statement.code)
                else:
                    exec(statement.code, names)
            except (KeyboardInterrupt, LimitHit, MemoryError):
                raise
            except BaseException as error:
                errors.append(error)
            history.observe()
    names.update(history.answers)  # Neither a stub nor `gini = gini(y)` replaces the answer.
    return errors


@contextlib.contextmanager
def libraries_restored() -> Iterator[None]:
    """Undo `np.sum = 0`, `np.seterr` and the like, which would reach every other answer."""
    modules = [sys.modules[name] for name in _LIBRARIES.split() if name in sys.modules]
    before = [(vars(module), vars(module).copy()) for module in modules]
    with np.errstate(), warnings.catch_warnings():
        try:
            yield
        finally:
            for names, saved in before:
                names.update(saved)


def add_answer_magic(shell: Any) -> None:
    """Teach an IPython shell `%%answer NAME`. A download's set-up cell calls this."""
    grader = grader_link.grader
    workspace = Workspace(
        shell.user_ns, grader.course if grader else practice_key(Path.cwd()).order
    )

    def answer(line: str, source: str) -> None:
        """Run this cell with names of its own, and share the function that is named."""
        __tracebackhide__ = True
        place = shell.compile.cache(f"%%answer {line}\n{source}", shell.execution_count - 1)
        lines = enumerate(linecache.getlines(place), 1)
        above = next((number for number, text in lines if mentions.answer_cell(text)), 1)
        editor = Editor(line.strip(), source, place, above + 1)
        for skipped in editor.skipped:
            print(f"Skipped, as in the page. Give it a cell of its own: {skipped}")
        if errors := workspace.run(editor):
            raise errors[0]

    shell.register_magic_function(answer, "cell")
