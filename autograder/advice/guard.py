"""Count the work of edited code, and refuse an operation that is too large before it starts.

One operation cannot be interrupted, and a student's own Python has no limit on memory.
"""

import operator
import sys
from collections.abc import Callable, Iterator
from functools import partial
from types import FunctionType, GeneratorType, ModuleType
from typing import Any

import numpy as np

from autograder.advice import sizes

# A step is about a microsecond.
ITEMS_IN_A_STEP, PYTHON_ITEMS_IN_A_STEP = 200, 10
# These do no work on what they are given, or must be called from the student's own frame.
_AS_THEY_ARE = {"len", "isinstance", "type", "super", "locals", "vars", "globals", "eval", "exec"}
# These do not go through the list, set or dict that they belong to.
_QUICK_METHODS = {"append", "add", "get", "pop", "setdefault", "items", "keys", "values"}
_NUMBERS = sizes.SMALL | {int, np.ndarray}
_HOLD_NOTHING = (ModuleType, np.random.Generator)
_KEYS = sizes.SMALL | {int, str}
_MAY_EXPLODE = {"pow", "lshift"}


class OutOfSteps(BaseException):
    """Not an Exception, so that a student's `except Exception` lets it through."""


class Guard:
    """Code that `rewriting.guarded` has been through does its operations here."""

    def __init__(self, is_students: Callable[[FunctionType], bool]) -> None:
        self._is_students = is_students
        self.steps = self.last_step = 0
        self.most: float = 0
        self.largest: float = 0
        # A size is only an estimate, and the answer as it stands is trusted with its own calls.
        self.trusts_calls = False

    def weighed(self, value: Any) -> Any:
        if type(value) not in sizes.SMALL:
            self._weigh(value)
        return value

    def looped(self, condition: Any) -> Any:
        """Python reports no line of `while True: pass`, nor any once a report has raised."""
        self._spend(0 if sys.gettrace() else 1)
        return condition

    def caught(self) -> None:
        """A bare `except` must not keep the code going."""
        if isinstance(sys.exception(), OutOfSteps):
            raise OutOfSteps

    def chained(self, value: Any) -> Any:
        """A side of `a < b < c`, which may be broadcast against any other."""
        self._allow(self._weigh(value) ** (2 if isinstance(value, np.ndarray) else 1))
        return value

    def width(self, value: Any) -> Any:
        self._allow(abs(int(value)) if isinstance(value, int | np.integer) else 0)
        return value

    def operate(self, name: str, left: Any, right: Any, in_place: bool = False) -> Any:
        function = getattr(operator, f"__i{name}__" if in_place else f"__{name}__")
        is_arithmetic = type(left) in _NUMBERS and type(right) in _NUMBERS
        may_explode = name in _MAY_EXPLODE or (name in ("mul", "mod") and not is_arithmetic)
        is_squaring = name == "pow" and type(right) is int and right == 2
        if (is_squaring or not may_explode) and sizes.are_tiny(left, right):
            return function(left, right)
        weights = self._weigh(left), self._weigh(right)
        self._allow(size := sizes.of_operator(name, left, right, weights))
        self._spend(size / ITEMS_IN_A_STEP)
        return function(left, self._counted(right) if in_place else right)

    def holds(self, item: Any, holder: Any) -> bool:
        if sizes.are_tiny(item, holder):
            return item in holder
        weights = self._weigh(item), 0 if isinstance(holder, set | dict) else self._weigh(holder)
        if isinstance(item, np.ndarray) or isinstance(holder, np.ndarray):
            self._allow(sizes.of_operator("eq", item, holder, weights))
        return item in holder

    def item(self, owner: Any, index: Any) -> Any:
        if type(index) not in _KEYS and not sizes.are_tiny(owner, index):
            self._weigh(index)
            self._allow(size := sizes.of_index(owner, index))
            self._spend(size / ITEMS_IN_A_STEP)
        return owner[index]

    def update(self, name: str, owner: Any, index: Any, value: Any) -> None:
        owner[index] = self.operate(name, self.item(owner, index), value, True)

    def callee(self, function: Any) -> Any:
        is_own = type(function) is FunctionType and self._is_students(function)
        if is_own or getattr(function, "__name__", "") in _AS_THEY_ARE:
            return function
        return partial(self._call, function)

    def _call(self, function: Any, /, *given: Any, **named: Any) -> Any:
        values, owner = [*given, *named.values()], getattr(function, "__self__", None)
        name = getattr(function, "__name__", "")
        has_no_items = owner is None or isinstance(owner, _HOLD_NOTHING)
        if not has_no_items and name not in _QUICK_METHODS:
            values.append(owner)
        is_linear = name in sizes.LINEAR or name in _QUICK_METHODS or type(function) is np.ufunc
        if is_linear and sizes.are_tiny(*values):
            return function(*given, **named)
        weights = [1 if type(value) in sizes.SMALL else self._weigh(value) for value in values]
        if not hasattr(function, "stands_in"):
            try:
                size = sizes.of_call(function, given, named, weights)
            except (TypeError, ValueError):
                size = 0  # The call itself will say what is wrong with such arguments.
            if not self.trusts_calls:
                self._allow(size)
            self.largest = max(self.largest, size)
            given = tuple([self._handed_on(v) if _is_active(v) else v for v in given])
        result = function(*given, **named)
        if isinstance(result, np.ndarray | list | str):
            self._spend(getattr(result, "size", None) or len(result), ITEMS_IN_A_STEP)
        return self._counted(result) if type(result).__module__ == "itertools" else result

    def _handed_on(self, value: Any) -> Any:
        """A library may run a function or an iterator that it is given, out of our sight."""
        return self.callee(value) if callable(value) else self._counted(value)

    def _counted(self, value: Any) -> Any:
        def items() -> Iterator[Any]:
            for item in value:
                self._spend(len(item) if type(item) is tuple else 1)
                yield item

        is_unseen = hasattr(value, "__next__") and not isinstance(value, GeneratorType)
        return items() if is_unseen else value

    def _weigh(self, value: Any) -> float:
        size = sizes.weight(value, self.most)
        if size > self.largest:
            self._allow(size)
        is_packed = type(value) is np.ndarray or type(value) is str
        self.steps += int(size // (ITEMS_IN_A_STEP if is_packed else PYTHON_ITEMS_IN_A_STEP))
        return size

    def _allow(self, size: float) -> None:
        if size > self.most:
            raise OutOfSteps
        self.largest = max(self.largest, size)

    def _spend(self, work: float, in_a_step: int = 1) -> None:
        self.steps += int(work // in_a_step)
        if self.steps > self.last_step:
            raise OutOfSteps


def _is_active(value: Any) -> bool:
    return (callable(value) and not isinstance(value, type)) or hasattr(value, "__next__")
