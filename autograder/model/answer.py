"""What a function did on an exercise's cases, checked on arrival: the sender is untrusted."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from autograder.model.codec import decode
from autograder.model.limits import Limits

KEPT_PRINT = 300


@dataclass(frozen=True)
class Answer:
    """A value, or the exception raised in its place."""

    value: Any = None
    error: str = ""
    message: str = ""
    lines: Sequence[str] = ()
    printed: str = ""
    forbidden: str = ""
    changed: Sequence[int] = ()  # The positions of the arguments that the call changed.
    undrawn: bool = False  # It was told to draw from a generator, and has not so far.
    unchained: bool = False  # Its `fit` returned nothing.


@dataclass
class Attempt:
    """One answer a case, or fewer if the run was `stopped`, which completes "Your code …"."""

    answers: list[Answer] = field(default_factory=list)
    parameters: list[str] = field(default_factory=list)
    stopped: str = ""

    def add(self, record: Any, limits: Limits) -> None:
        """Take one record from `answer_all`. Raises ValueError if it is not one."""
        match record:
            case {"limit": "time" | "memory" | "output" | "file" | "returned" as limit}:
                self.stopped = limits.explain(limit)
                return
            case {"value": value}:
                outcome = {"value": decode(value)}
            case {"error": str(error), "message": str(message), "lines": list(lines)} if error:
                outcome = {"error": tidy(error), "message": tidy(message)}
                outcome["lines"] = [tidy(line) for line in lines[:4]]
            case _:
                raise ValueError("not an answer")
        outcome |= {name: tidy(record[name]) for name in ("printed", "forbidden") if name in record}
        if "changed" in record:
            outcome["changed"] = _positions(record["changed"])
        outcome |= {name: True for name in ("undrawn", "unchained") if name in record}
        self.answers.append(Answer(**outcome))


def attempt_from(records: Iterable[Any], limits: Limits, parameters: Sequence[str] = ()) -> Attempt:
    attempt = Attempt(parameters=list(parameters))
    for record in records:
        attempt.add(record, limits)
    return attempt


def _positions(data: Any) -> list[int]:
    if not isinstance(data, list) or not all(type(position) is int for position in data):
        raise ValueError("not positions")
    return data


def tidy(text: Any) -> str:
    """Short, on one line, and free of control characters that a terminal would obey."""
    if not isinstance(text, str):
        raise ValueError("not text")
    text = text[:KEPT_PRINT]
    return (
        text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
    ).strip()
