"""The part of a student's code that their feedback shows beside an exercise."""

import os
from collections.abc import Collection
from typing import Any

from autograder.run.reach import Reach, source_of

MAX_CODE_SHOWN = 6000


def code_shown(reach: Reach, name: str, course: Collection[str]) -> tuple[str, list[Any]]:
    """The code and its `Verdict.spans`. Helpers come first, unless they are exercises too."""
    functions = [f for f in reach.functions if f.__name__ == name or f.__name__ not in course]
    spans: dict[str, Any] = {}
    room = MAX_CODE_SHOWN
    for function in functions:
        code, source = function.__code__, source_of(function)[: max(room, 0)]
        if source and source not in spans:
            place = code.co_filename.rpartition(os.sep)[2]
            spans[source] = [place, code.co_firstlineno, source.count("\n") + 1]
            room -= len(source) + 2
    return "\n\n".join(reversed(spans)), list(reversed(spans.values()))
