"""The process that student code lives in. It runs cells and makes calls as the grader tells it.

It is given inputs, and never a secret expected value. `remote.py` is the other end.
"""

import __future__

import contextlib
import os
import pickle
import sys
import threading
from collections.abc import Callable, Collection
from functools import cached_property
from pathlib import Path
from typing import Any

from autograder.model.codec import as_answer
from autograder.model.inputs import Inputs
from autograder.model.limits import Limits
from autograder.model.problem import STUDENT_ID
from autograder.model.verdict import Status, Verdict
from autograder.run import grader_link
from autograder.run.calls import answer_all
from autograder.run.excerpts import code_shown
from autograder.run.figures import Figures
from autograder.run.namespace import Namespace
from autograder.run.randomness import fix_randomness, repeatable
from autograder.run.reach import is_own, is_stub, parameter_names, reach_of
from autograder.run.screen import Screen
from autograder.run.shell import Shell
from autograder.run.stand_ins import stand_in_for
from autograder.run.tracebacks import describe_error, is_students_file, line_of
from autograder.run.wire import Wire
from autograder.submission.cells import Cell


class Session:
    """The public methods up to `apply` are commands. The rest are for `grader_link`."""

    def __init__(self, wire: Wire, shell: Shell) -> None:
        self._wire, self._shell, self._home = wire, shell, Path.cwd()
        self._namespace: Namespace = None  # type: ignore[assignment]
        self._sighted: list[Any] = []
        self._in_cell = False
        grader_link.grader = self

    def serve(self) -> Any:
        """Obey the grader until it says to resume a cell."""
        while True:
            command, *arguments = self._wire.receive()
            if command == "resume":
                return arguments[0]
            if (reply := getattr(self, command)(*arguments)) is not None:
                self._wire.send(reply)

    def begin(self, limits: Any, course: Any, graded: Any, stand_ins: Any, watched: Any) -> Any:
        self._limits, self.course = Limits(**limits), course
        self._graded, self._stand_ins = graded, stand_ins
        self._watched: dict[str, Any] = dict.fromkeys(watched)
        self.problems: Collection[str] = self._watched.keys() - {STUDENT_ID}
        self._screen = Screen(self._limits)
        sys.dont_write_bytecode = True
        fix_randomness()
        return {"ready": True}

    def open(self, file: str, is_script: bool) -> None:
        """Start on a file, in its folder, with no names but the answers in the files before it."""
        shell, path = self._shell, self._home / file
        answers = self._namespace.answers if self._namespace else {}
        if self._namespace:
            shell.user_module, shell.user_ns = shell.prepare_user_module()
            shell.init_user_ns()
            sys.modules["__main__"] = shell.user_module
        if is_script:
            shell.user_ns["__file__"] = str(path)
        shell.user_ns.update(answers)
        self._namespace = Namespace(shell.user_ns, self.course)
        self._namespace.answers.update(answers)
        shell.after_statement = self._after_statement
        sys.argv, sys.path[:0] = [path.name], ["", str(path.parent)]
        with contextlib.suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            os.chdir(path.parent)
        self._after_statement()

    def run(self, fields: Any, keep: list[str] | None) -> Any:
        """With `keep`, this is a second try, and those names have been bound by later cells."""
        cell, namespace = Cell(*fields), self._namespace
        kept = {name: namespace.names[name] for name in keep or () if name in namespace.names}
        answers = {name: namespace.answers[name] for name in kept.keys() & namespace.answers.keys()}
        if keep is not None:  # So that an annotation cannot fail for want of an import.
            self._shell.compile.flags |= __future__.annotations.compiler_flag
        if "import" in cell.source:
            self._forget_folder_listings()
        self._screen.reset(self._limits)
        self._in_cell = True
        with self._screen.unattended():
            error = self._shell.execute(cell)
        self._in_cell = False
        bound, defined, stubs = namespace.end_cell()
        for name, value in kept.items():
            namespace.replace(name, value)
        namespace.answers.update(answers)
        return {
            "error": error and _describe(error, cell),
            "bound": list(bound),
            "stubs": list(stubs),
            "values": self._new_values(),
            "defined": {
                name: self._sight(name, namespace.answers[name]) if name in self._graded else None
                for name in defined
            },
        }

    def look(self, names: list[str]) -> Any:
        return {"seen": {n: self._sight(n, self._namespace.names.get(n)) for n in names}}

    def put_back(self) -> Any:
        return {"changed": self._namespace.put_back()}

    def keep_figures(self) -> Any:
        with self._screen.unattended():
            self._figures = Figures()
        self._shell.last_value = None
        return {}

    def figures(self) -> Any:
        with self._screen.unattended():
            return {"figures": self._figures.stop(self._shell.last_value)}

    def call(self, handle: int, fields: Any) -> Any:
        function, in_cell, self._in_cell = self._sighted[handle], self._in_cell, False
        records: list[Any] = []
        self._wire.count(0)
        with repeatable():
            for record in answer_all(function, Inputs(*fields), self._limits):
                records.append(record)
                self._wire.count(len(records))
        self._in_cell = in_cell
        return {"records": records}

    def apply(self, handle: int, job: bytes) -> Any:
        """`job` is a function of ours, pickled by the grader, that takes one of the student's."""
        in_cell, self._in_cell = self._in_cell, False
        result = pickle.loads(job)(self._sighted[handle])
        self._in_cell = in_cell
        return {"result": result}

    def check(self, name: str, function: Any) -> Any:
        if name in self._graded and self._can_ask():
            self._wire.send({"checked": name, "seen": self._sight(name, function)})
            self.serve()
        return self.verdict_on(name, function)

    def verdict_on(self, name: str, function: Any) -> Any:
        def judge() -> Verdict:
            if not self._can_ask():
                return Verdict(name, 0, Status.CORRECT)
            self._wire.send({"judge": name, "seen": self._sight(name, function)})
            return Verdict(**self.serve())

        return _LateVerdict(judge)

    def about_problem(self, action: str, name: str, student_id: str, detail: Any) -> Any:
        if not (name in self.problems and self._can_ask()):
            return None
        self._wire.send({"problem": [action, name, student_id], "detail": as_answer(detail)})
        return self.serve()

    def _new_values(self) -> dict[str, Any]:
        """Compared by value, since a dict of parts may be filled in without being bound again."""
        before, names = self._watched, self._namespace.names
        self._watched = {name: as_answer(names.get(name)) for name in before}
        return {name: value for name, value in self._watched.items() if value != before[name]}

    def _can_ask(self) -> bool:
        return self._in_cell and threading.current_thread() is threading.main_thread()

    def _after_statement(self) -> None:
        self._namespace.observe()
        for name in self._stand_ins:
            own = self._namespace.names.get(name)
            self._namespace.replace(name, stand_in_for(name, own, self._wire))
            if name in self._namespace.answers:
                answer = self._namespace.answers[name]
                self._namespace.answers[name] = stand_in_for(name, answer, self._wire)

    def _sight(self, name: str, function: Any) -> Any:
        if not callable(function) or is_stub(function):
            return None
        reach = reach_of(function, name)
        for module in reach.modules:
            for helper in vars(module).keys() & self._stand_ins:
                setattr(module, helper, stand_in_for(helper, vars(module)[helper], self._wire))
        code, spans = code_shown(reach, name, self.course)
        self._sighted.append(function)
        return {
            "handle": len(self._sighted) - 1,
            "names": reach.names,
            "packages": list(reach.packages),
            "stateful": reach.stateful,
            "is_own": is_own(function),
            "parameters": parameter_names(function),
            "code": code,
            "spans": spans,
        }

    def _forget_folder_listings(self) -> None:
        """Cells follow each other too fast for Python to notice that one has written a module."""
        with contextlib.suppress(OSError):
            for folder in filter(is_students_file, [os.getcwd(), *map(str, sys.path)]):  # noqa: PTH109
                sys.path_importer_cache.pop(folder, None)


def _describe(error: BaseException, cell: Cell) -> dict[str, Any]:
    record = describe_error(error) | {"line": line_of(error, cell.place) or cell.line}
    if isinstance(error, SyntaxError) and error.filename == cell.place:
        record |= {"error": "SyntaxError", "message": str(error.msg), "lines": []}
    return record


class _LateVerdict:
    """What `check` returns in a grading run. The judging waits until someone looks."""

    def __init__(self, judge: Callable[[], Verdict]) -> None:
        self._judge = judge

    @cached_property
    def _verdict(self) -> Verdict:
        return self._judge()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._verdict, name)

    def __bool__(self) -> bool:
        return bool(self._verdict)

    def __str__(self) -> str:
        return str(self._verdict)
