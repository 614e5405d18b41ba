"""Read the file that a marking page saves. docs/marking-by-hand.md describes it."""

import json
import math
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from autograder.model.by_hand import Mark, RubricItem
from autograder.model.errors import InputError

FORMAT = 1


@dataclass(frozen=True)
class Edit:
    """An item as a marker left it. `declared` is its worth in the question, if it is there."""

    item: RubricItem
    marker: str
    time: float
    declared: float | None


@dataclass(frozen=True)
class MarkedQuestion:
    # The ids of the items that the question declared when the page was written, in order.
    declared: list[str]
    edits: list[Edit]
    marks: dict[str, Mark]  # By the answer's id.


@dataclass(frozen=True)
class MarksFile:
    name: str
    assignment: str
    questions: dict[str, MarkedQuestion]


def is_marks_file(path: Path) -> bool:
    """By its content too, since mail and browsers rename files."""
    with path.open("rb") as file:
        start = file.read(200)
    if re.match(rb"(?i)<!doctype html", start):
        raise InputError(
            f"{path} is a page, and holds no marks. Open it, press Save marks, and name that file."
        )
    return path.suffix.lower() == ".json" or start.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{")


def read_marks_file(path: Path) -> MarksFile:
    try:
        data = json.loads(path.read_bytes())
        marker, assignment = _text(data["marker"]), _text(data["assignment"])
        if data["format"] != FORMAT:
            raise InputError(
                f"{path} holds marks in format {data['format']}, and this version reads format "
                f"{FORMAT}. Install the newest version."
            )
        questions = {name: _question(each, marker) for name, each in data["questions"].items()}
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError):
        raise InputError(
            f"{path} is not a marker's file, or it has been damaged. The marking page still has "
            "the marks: save them again."
        ) from None
    return MarksFile(path.name, assignment, questions)


def _question(data: dict[str, Any], marker: str) -> MarkedQuestion:
    edits = [
        Edit(
            RubricItem(name, _text(edit["text"]), _number(edit["worth"])),
            marker,
            _number(edit["time"]),
            None if edit["declared"] is None else _number(edit["declared"]),
        )
        for name, edit in data["edits"].items()
    ]
    marks = {
        answer: Mark(
            marker,
            _number(mark["time"]),
            None if mark["items"] is None else _texts(mark["items"]),
            _text(mark["comment"]).strip(),
            mark["flagged"] is True,
            _text(mark["note"]).strip(),
            _texts(mark["replaces"]),
        )
        for answer, mark in data["marks"].items()
    }
    return MarkedQuestion(_texts(data["declared"]), edits, marks)


def _text(value: Any) -> str:
    return str.encode(value, errors="replace").decode()


def _texts(values: Any) -> list[str]:
    if not isinstance(values, list):
        raise TypeError
    return sorted(set(map(_text, values)), key=values.index)


def _number(value: Any) -> float:
    if isinstance(value, bool) or not math.isfinite(value):
        raise ValueError
    return value
