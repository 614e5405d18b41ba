"""All that a function's process is told about an exercise: never an expected value."""

import pickle
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from autograder.model.codec import decode


@dataclass(frozen=True)
class Inputs:
    name: str
    arguments: bytes  # From `packed`.
    repeats: int = 1
    forbidden: Sequence[str] = ()
    earlier: Sequence[str] = ()
    labelled: bool = False  # Whether tables go in and come out with their labels.


def packed(cases: Iterable[Any]) -> bytes:
    """Encoded arguments in a form that is quick to load. It only ever travels from the grader."""
    return pickle.dumps([decode(arguments) for arguments in cases], protocol=4)
