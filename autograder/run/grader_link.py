"""How `check` and `progress` reach the grader in a grading run, where they have no key."""

from collections.abc import Collection
from typing import Any, Protocol


class Grader(Protocol):
    course: Collection[str]

    def check(self, name: str, function: Any) -> Any: ...

    def verdict_on(self, name: str, function: Any) -> Any: ...


grader: Grader | None = None
