"""Notice calls of the library functions that an exercise rules out."""

import inspect
import sys
import threading
import traceback
from collections.abc import Callable, Sequence
from types import FrameType
from typing import Any

from autograder.run.reach import Reach, owner_of
from autograder.run.tracebacks import is_students


class ForbiddenCalls:
    """Notes calls of forbidden functions as they happen, whatever name they were imported under."""

    def __init__(self, forbidden: Sequence[str], earlier: Sequence[str]) -> None:
        # A library defines a function deeper than it exports it, so only the two ends are compared.
        self._banned = {
            (name.partition(".")[0], name.rpartition(".")[2]): name for name in forbidden
        }
        self._packages = {package for package, _ in self._banned}
        self._names = {name for _, name in self._banned}
        self._earlier, self.used = earlier, ""

    def rule_out(self, reach: Reach) -> None:
        """Do not watch a function that has no way to a forbidden package."""
        harmless = {*sys.stdlib_module_names, "numpy"} - {"importlib", "sys", *self._packages}
        if not reach.stateful and reach.packages <= harmless:
            self._packages = set()

    def result_of(self, call: Callable[[list[Any]], Any], arguments: list[Any]) -> Any:
        # Tracing is slow, and needless until the library is loaded, if only by an earlier case.
        if sys.modules.keys().isdisjoint(self._packages):
            return call(arguments)
        before, in_threads = sys.gettrace(), threading.gettrace()
        sys.settrace(self._on_call)
        threading.settrace(self._on_call)
        try:
            return call(arguments)
        finally:
            sys.settrace(before)
            threading.settrace(in_threads)

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> None:
        name = frame.f_code.co_qualname.partition(".")[0]
        if name not in self._names or not frame.f_code.co_flags & inspect.CO_NEWLOCALS:
            return  # Importing a class runs its body, which is no use of it.
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        if dotted := self._banned.get((package, name)):
            # A call made inside an earlier exercise is charged there, and only there.
            stack = [f for f, _ in traceback.walk_stack(frame) if is_students(f)]
            owners = {owner_of(frame.f_code) or frame.f_code.co_name for frame in stack}
            if owners.isdisjoint(self._earlier):
                self.used = self.used or dotted
