"""The part of a student's code that their feedback shows beside an exercise."""

import contextlib
import inspect
import linecache
import os
import re
from collections.abc import Collection
from types import FunctionType
from typing import Any

from autograder.run.reach import Reach, owner_of, source_of

MAX_CODE_SHOWN = 6000


def code_shown(reach: Reach, name: str, course: Collection[str]) -> tuple[str, list[Any]]:
    """The code and its `Verdict.spans`. Helpers come first, unless they are exercises too."""
    spans: dict[str, Any] = {}
    room = MAX_CODE_SHOWN
    for function in reach.functions:
        code = function.__code__
        if (title := owner_of(code) or function.__name__) != name and title in course:
            continue
        line, source = _class_around(function) or (code.co_firstlineno, source_of(function))
        if source not in spans and (source := source[: max(room, 0)]) and source not in spans:
            place = code.co_filename.rpartition(os.sep)[2]
            spans[source] = [place, line, source.count("\n") + 1]
            room -= len(source) + 2
    return "\n\n".join(reversed(spans)), list(reversed(spans.values()))


def _class_around(method: FunctionType) -> tuple[int, str] | None:
    """The first line and the text of the whole class."""
    code = method.__code__
    if not (owner := owner_of(code)):
        return None
    lines = [line.rstrip("\n") + "\n" for line in linecache.getlines(code.co_filename)]
    for index in reversed(range(min(code.co_firstlineno, len(lines)))):
        if re.match(rf"\s*class +{re.escape(owner)}\b", lines[index]):
            with contextlib.suppress(Exception):  # The rest of the cell may not be Python.
                return index + 1, "".join(inspect.getblock(lines[index:])).rstrip()
    return None
