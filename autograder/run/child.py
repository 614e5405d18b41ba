"""The process that student code lives in. It is given inputs, and never an expected value."""

import builtins
import contextlib
import inspect
import json
import linecache
import marshal
import os
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from autograder.model.codec import Seed, decode, encode
from autograder.model.inputs import Inputs
from autograder.model.limits import Limits
from autograder.run.calls import answer_all
from autograder.run.functions import is_own, parameter_names
from autograder.run.randomness import fix_randomness
from autograder.run.screen import Screen
from autograder.run.tracebacks import describe_error
from autograder.run.wire import Wire


def serve(wire: Wire) -> None:
    """Do one job: run its statements, then call its exercises, reporting each step."""
    job = wire.receive()
    limits = Limits(**job["limits"])
    sys.dont_write_bytecode = True
    for place, source in job["sources"].items():
        linecache.cache[place] = (len(source), None, source.split("\n"), place)
    wire.send({"ready": True})
    session = Session(job, wire, limits)
    fix_randomness()
    session.load()
    for file, fields in job["exercises"]:
        inputs = Inputs(*fields)
        function = session.enter(file).get(inputs.name)
        wire.send({"begin": callable(function), "parameters": parameter_names(function)})
        if callable(function):
            fix_randomness()
            for record in answer_all(function, inputs, limits):
                wire.send(record)
    wire.receive()


class Session:
    """The namespaces of a student's files, one for each."""

    def __init__(self, job: dict[str, Any], wire: Wire, limits: Limits) -> None:
        self.job, self.wire, self.limits = job, wire, limits
        self.home, self.file = Path.cwd(), ""
        self.modules: dict[str, ModuleType] = {}
        self.functions: dict[tuple[str, str], Any] = {}
        # A notebook has these two without importing them.
        vars(builtins).update(display=lambda *shown, **_: print(*shown), get_ipython=lambda: None)

    def enter(self, file: str) -> dict[str, Any]:
        if file != self.file:
            self.file, folder = file, (self.home / file).parent
            module = sys.modules["__main__"] = self.modules.setdefault(file, ModuleType("__main__"))
            vars(module).setdefault("__file__", str(self.home / file))
            sys.path.insert(0, str(folder))
            with contextlib.suppress(OSError):
                os.chdir(folder)
        return vars(self.modules[file])

    def load(self) -> None:
        statements = self.job["statements"]
        errors = {index: self._run(index) for index in range(len(statements))}
        for file, name, source in self.job["links"]:
            self._restore_functions()
            if name in self.enter(source):
                value = self.enter(source)[name]
                self.enter(file)[name] = value
        # Cells may have been run out of order, so that a name is bound below its first use.
        for index, (file, _, binds) in enumerate(statements):
            later = [s for i, s in enumerate(statements) if i > index and not errors[i]]
            if errors[index].get("error") == "NameError" and not any(
                other == file and set(names) & set(binds) for other, _, names in later
            ):
                errors[index] = self._run(index)
        self._restore_functions()
        self.wire.send({"loaded": [[index, error] for index, error in errors.items() if error]})

    def _run(self, index: int) -> dict[str, Any]:
        file, code, binds = self.job["statements"][index]
        namespace, error = self.enter(file), {}
        self.wire.send({"at": index})
        self._substitute_helpers()
        try:
            with Screen(self.limits).unattended():
                exec(marshal.loads(code), namespace)
        except BaseException as raised:
            error = describe_error(raised)
        self._substitute_helpers()
        for name in set(binds).intersection(self.job["called"]):
            if self._can_serve_as(name, namespace.get(name)):
                self.functions[file, name] = namespace[name]
        return error

    def _can_serve_as(self, name: str, value: Any) -> bool:
        """A library's function may replace a helper, but not an answer."""
        return is_own(value) if name in self.job["course"] else callable(value)

    def _restore_functions(self) -> None:
        """Undo `gini = gini(y)`, `sum = 0`, or a library's function imported for comparison."""
        for file, module in self.modules.items():
            namespace = vars(module)
            for name in namespace.keys() & self.job["called"]:
                if self._can_serve_as(name, namespace[name]):
                    continue
                if (file, name) in self.functions:
                    namespace[name] = self.functions[file, name]
                elif hasattr(builtins, name):
                    del namespace[name]

    def _substitute_helpers(self) -> None:
        """For follow-through credit, have the grader answer the calls to these exercises."""
        if not self.job["helpers"]:
            return
        stems = self.job["own_modules"]
        for module in [*self.modules.values(), *filter(None, map(sys.modules.get, stems))]:
            for name in self.job["helpers"]:
                own = vars(module).get(name)
                if own is None or (is_own(own) and not hasattr(own, "stands_in")):
                    setattr(module, name, _stand_in(name, own, self.wire))


def _stand_in(name: str, own: Any, wire: Wire) -> Callable[..., Any]:
    known: dict[str, Any] = {}
    renamed = parameter_names(own)

    def helper(*arguments: Any, **named: Any) -> Any:
        given = list(arguments)
        if named and own:
            # The student may have renamed the parameters, so keywords go by position.
            bound = inspect.signature(own).bind(*arguments, **named).arguments
            given = [bound[parameter] for parameter in renamed if parameter in bound]
        generators = [argument for argument in given if hasattr(argument, "bit_generator")]
        seeds = {id(rng): Seed(int(rng.integers(2**31))) for rng in generators}
        question = encode([[seeds.get(id(a), a) for a in given], {} if own else named])
        if (text := json.dumps(question)) not in known:
            wire.send({"ask": name, "question": question})
            known[text] = wire.receive()
        if "value" in known[text]:
            return decode(known[text]["value"])
        # An input that the reference does not handle is left to the student's own code.
        return own(*arguments, **named)

    helper.stands_in = True  # type: ignore[attr-defined]
    return helper
