"""A notebook's names, and what they held before."""

import builtins
from collections.abc import Collection
from types import ModuleType
from typing import Any

from autograder.run.reach import is_own, is_stub


class Namespace:
    def __init__(self, names: dict[str, Any], course: Collection[str]) -> None:
        self.names, self._course, self._seen = names, course, dict(names)
        # Each exercise's latest function that is the student's own, and no stub.
        self.answers: dict[str, Any] = {}
        # Each name's latest module or function, whatever it holds now.
        self._tools: dict[str, Any] = {}
        self._start_cell()

    def _start_cell(self) -> None:
        self._bound: set[str] = set()
        self._defined: set[str] = set()
        self._stubs: set[str] = set()

    def observe(self) -> None:
        """Note what has changed. It is called after every statement."""
        names, seen = self.names, self._seen
        self._bound |= seen.keys() - names.keys()
        for name, value in list(names.items()):
            if (name in seen and seen[name] is value) or not isinstance(name, str):
                continue
            if name in self._course and is_stub(value):
                self._stubs.add(name)
                continue
            self._bound.add(name)
            if name in self._course and is_own(value):
                self._defined.add(name)
                self.answers[name] = value
            elif _is_tool(value):
                self._tools[name] = value
        self._seen = dict(names)

    def end_cell(self) -> tuple[set[str], set[str], set[str]]:
        """The names that the cell bound, the exercises that it answered, and its stubs."""
        self.observe()
        for name in self._stubs & self.answers.keys():
            if is_stub(self.names.get(name)):
                self.replace(name, self.answers[name])
        changes = self._bound, self._defined, self._stubs - self._defined
        self._start_cell()
        return changes

    def replace(self, name: str, value: Any) -> None:
        """Bind a name, without that counting as the student's doing."""
        self.names[name] = self._seen[name] = value

    def put_back(self) -> bool:
        """Undo `np = n * p`, `gini = gini(y)` and `sum = 0`, and say whether there were any."""
        lost = {n: tool for n, tool in self._tools.items() if not _is_tool(self.names.get(n))}
        lost |= {n: own for n, own in self.answers.items() if self.names.get(n) is not own}
        for name in (self.names.keys() & vars(builtins).keys()) - lost.keys():
            if not name.startswith("_") and not _is_tool(self.names[name]):
                lost[name] = vars(builtins)[name]
        for name, value in lost.items():
            self.replace(name, value)
        return bool(lost)


def _is_tool(value: Any) -> bool:
    return callable(value) or isinstance(value, ModuleType)
