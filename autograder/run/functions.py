"""What can be learnt about a student's function without calling it."""

import dis
import inspect
from collections.abc import Iterator
from types import CodeType
from typing import Any

from autograder.submission.cells import LIBRARIES


def parameter_names(function: Any) -> list[str]:
    try:
        return list(inspect.signature(function).parameters)
    except (TypeError, ValueError):
        return []


def global_names(code: CodeType) -> Iterator[str]:
    yield from (op.argval for op in dis.get_instructions(code) if op.opname == "LOAD_GLOBAL")
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from global_names(inner)


def is_own(value: Any) -> bool:
    """Whether this is a function of the student's, and not data or one imported from a library."""
    package = str(getattr(value, "__module__", "")).partition(".")[0]
    return callable(value) and package not in LIBRARIES
