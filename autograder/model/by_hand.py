"""What a person marks: an answer in words or pictures, the rubric's items, and the mark."""

import base64
import hashlib
import json
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field

EMBEDDED_PICTURE = re.compile(r"data:image/(png|jpeg|gif|webp|svg\+xml);base64,([A-Za-z0-9+/=]*)")
# What differs each time that one figure is saved as SVG.
_SVG_NOISE = re.compile(rb"<dc:date>[^<]*|Matplotlib v[\d.]+|[a-z][0-9a-f]{10}\b")


@dataclass(frozen=True)
class WrittenAnswer:
    """`text` is Markdown. Every picture, there and in `pictures`, is a data address."""

    text: str = ""
    pictures: list[str] = field(default_factory=list)
    code: str = ""
    # Whether the pictures come from the grading run, since the file held none.
    is_drawn: bool = False
    remark: str = ""  # For the marker.

    def __bool__(self) -> bool:
        return bool(self.text or self.pictures or self.code)

    @property
    def id(self) -> str:
        """Equal for answers that read the same, whoever gave them and whenever they were run."""
        lines = [line.rstrip() for line in self.code.split("\n") if line.strip()]
        parts = [EMBEDDED_PICTURE.sub(_content, each) for each in (self.text, *self.pictures)]
        return digest([[part.split() for part in parts], lines])


@dataclass(frozen=True)
class RubricItem:
    id: str
    text: str
    worth: float

    @property
    def is_declared(self) -> bool:
        """Its text is then Markdown. What a marker types is plain."""
        return self.id == item_id(self.text)


@dataclass(frozen=True)
class Mark:
    """One marker's reading of one answer. With `items` of None, it has been given no mark."""

    marker: str
    time: float
    items: list[str] | None
    comment: str = ""
    is_flagged: bool = False
    note: str = ""  # For the instructor.
    # The stamps of the marks that the marker was shown, and so has overruled.
    replaces: list[str] = field(default_factory=list)

    @property
    def stamp(self) -> str:
        return f"{self.marker}@{self.time:.0f}"


@dataclass(frozen=True)
class HandResult:
    """How one student's answer stands. Pictures are large, so it is read only when needed."""

    answer_id: str
    read_answer: Callable[[], WrittenAnswer]
    rubric: list[RubricItem]
    # The rubric's worths times this are points.
    scale: float = 1
    mark: Mark | None = None
    is_disputed: bool = False

    @property
    def items(self) -> list[tuple[RubricItem, float, bool]]:
        """Each with its points and whether it was given. Only the rubric's own can be missed."""
        if not self.mark:
            return []
        given = self.mark.items or []
        return [
            (item, round(item.worth * self.scale, 2), item.id in given)
            for item in self.rubric
            if item.id in given or (item.worth > 0 and item.is_declared)
        ]

    def lines(self) -> list[str]:
        lines = [
            f"{'Given' if is_given else 'Missed'}: {item.text} ({points:g})"
            for item, points, is_given in self.items
        ]
        return [*lines, self.mark.comment] if self.mark and self.mark.comment else lines


def item_id(text: str) -> str:
    """For an item that the question declares. A marker's own items have ids of another form."""
    return digest(text)[:8]


def worth_of(given: Collection[str], rubric: Sequence[RubricItem], out_of: float) -> float:
    return round(min(max(sum(item.worth for item in rubric if item.id in given), 0), out_of), 6)


def digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:20]


def _content(picture: re.Match[str]) -> str:
    try:
        data = base64.b64decode(picture[2])
    except ValueError:
        return picture[0]
    if picture[1] == "svg+xml":
        data = _SVG_NOISE.sub(b"", data)
    elif data.startswith(b"\x89PNG"):
        data = b"".join(_png_without_notes(data))
    return hashlib.sha256(data).hexdigest()


def _png_without_notes(data: bytes) -> Iterator[bytes]:
    start = 8
    while start < len(data):
        end = start + 12 + int.from_bytes(data[start : start + 4])
        if data[start + 4 : start + 8] not in (b"tEXt", b"iTXt", b"zTXt", b"tIME"):
            yield data[start:end]
        start = end
