"""Describe an exception as plain data, quoting only the student's own lines."""

import errno
import linecache
import sys
import sysconfig
import traceback
from pathlib import Path
from types import FrameType
from typing import Any

from autograder.model.answer import KEPT_PRINT
from autograder.model.codec import TooBig
from autograder.model.limits import LimitHit

_NOT_THE_STUDENTS = (str(Path(__file__).parents[1]), sysconfig.get_path("stdlib"))


def describe_error(error: BaseException) -> dict[str, Any]:
    if isinstance(error, LimitHit):
        return {"limit": error.args[0]}
    if isinstance(error, MemoryError | TooBig):
        return {"limit": "returned" if isinstance(error, TooBig) else "memory"}
    if isinstance(error, OSError) and error.errno == errno.EFBIG:
        return {"limit": "file"}
    frames = [(f, line) for f, line in traceback.walk_tb(error.__traceback__) if is_students(f)]
    # From the inside out, so that the line that raised stays last even in a recursion.
    lines = dict.fromkeys(_quote(frame, line) for frame, line in reversed(frames[-20:]))
    text = str(error).strip()
    # A library that wraps another error puts the cause at the end.
    text = text if len(text) <= KEPT_PRINT else f"{text[:100]} … {text[-190:]}"
    return {"error": type(error).__name__, "message": text, "lines": list(lines)[3::-1]}


def is_students(frame: FrameType) -> bool:
    is_frozen = "<frozen" in frame.f_code.co_filename
    return not is_frozen and is_students_file(str(frame.f_globals.get("__file__", "")))


def is_students_file(file: str) -> bool:
    return not (file.startswith(_NOT_THE_STUDENTS) or "-packages" in file)


def line_of(error: BaseException, place: str) -> int:
    """The line of the cell at `place` where an error began, or 0."""
    if isinstance(error, SyntaxError) and error.filename == place:
        return error.lineno or 0
    lines = [
        line
        for frame, line in traceback.walk_tb(error.__traceback__)
        if (frame.f_code.co_filename, frame.f_code.co_name) == (place, "<module>")
    ]
    return lines[-1] if lines else 0


def _quote(frame: FrameType, line: int) -> str:
    file = place = frame.f_code.co_filename
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell and (cell := shell.compile.format_code_name(file)):
        place = f"cell {cell[1]}"
    return f"{Path(place).name}, line {line}: {linecache.getline(file, line).strip()[:120]}"
