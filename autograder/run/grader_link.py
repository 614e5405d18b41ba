"""How `check` and `progress` reach the grader in a grading run, where they have no key."""

from collections.abc import Collection
from typing import Any, Protocol


class Grader(Protocol):
    course: Collection[str]
    problems: Collection[str]

    def check(self, name: str, function: Any) -> Any: ...

    def verdict_on(self, name: str, function: Any) -> Any: ...

    def about_problem(self, action: str, name: str, student_id: str, detail: Any) -> Any: ...


grader: Grader | None = None
