"""One case of a class, as plain data: how an object is made, and what is then asked of it."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

# A case of a class has one argument, its script. Feedback calls what the script holds by this name.
SCRIPT_PARAMETER = "data"
SPECIAL_METHODS = ("__call__", "__contains__", "__getitem__", "__len__", "__repr__", "__str__")


@dataclass(frozen=True)
class Step:
    """A call, or with no `arguments` the reading of an attribute. The constructor has no name."""

    name: str
    arguments: list[Any] | None = None
    named: dict[str, Any] = field(default_factory=dict)
    observed: bool = True  # Whether its result counts.

    @property
    def values(self) -> list[Any]:
        return [*(self.arguments or ()), *self.named.values()]


@dataclass(frozen=True)
class Script:
    steps: list[Step]

    @property
    def values(self) -> list[Any]:
        return [value for step in self.steps for value in step.values]

    @property
    def titles(self) -> list[str]:
        """What to call each step, as in `fit(…)`, `size` or `pop() #2`."""
        titles, so_far = [], Counter[str]()
        for step in self.steps:
            title = step.name or "__init__"
            title += "" if step.arguments is None else "(…)" if step.values else "()"
            so_far[title] += 1
            titles.append(f"{title} #{so_far[title]}" if so_far[title] > 1 else title)
        return titles

    @property
    def observed(self) -> list[str]:
        """One result stands alone. Several come in a dict, with these keys."""
        return [title for title, step in zip(self.titles, self.steps, strict=True) if step.observed]

    def up_to(self, title: str) -> "Script":
        return Script(self.steps[: self.titles.index(title) + 1])


def script_in(arguments: Any) -> Script | None:
    return arguments[0] if len(arguments) == 1 and isinstance(arguments[0], Script) else None
