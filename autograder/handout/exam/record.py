"""An exam's folder: what was drawn, who has which paper, and which files are ours to replace."""

import hashlib
import json
import secrets
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from autograder.model.errors import InputError
from autograder.model.files import write_atomically

FORMAT = 1
# Whatever holds an answer goes in here.
PRIVATE = "private"
RECORD = f"{PRIVATE}/exam.json"
WAYS_OUT = "Choose another --out, or start a new exam with --overwrite, which sets the old aside."


@dataclass
class Drawn:
    """A seed for each variant, and digests that show a later change to the question."""

    seeds: list[int]
    asked: str
    answered: str


@dataclass
class Paper:
    number: int
    student_id: str = ""
    name: str = ""
    # The index of its variant of each problem.
    variants: dict[str, int] = field(default_factory=dict)
    has_left: bool = False


@dataclass
class Record:
    seed: int = field(default_factory=lambda: secrets.randbits(128))
    title: str = ""
    questions: dict[str, Drawn] = field(default_factory=dict)
    papers: list[Paper] = field(default_factory=list)
    # Every digest that a file has had, so that a run which was cut short can be repeated.
    files: dict[str, list[str]] = field(default_factory=dict)


def digest(value: Any) -> str:
    data = value if isinstance(value, bytes) else json.dumps(value).encode()
    return hashlib.sha256(data).hexdigest()[:16]


def read_record(folder: Path) -> Record:
    """A new one, if the folder has none."""
    if not (path := folder / RECORD).exists():
        return Record()
    try:
        data = json.loads(path.read_bytes())
        if (version := data.pop("format")) != FORMAT:
            raise InputError(
                f"{path} is of format {version}, and this version reads format {FORMAT}. "
                "Install the newest version."
            )
        questions = {name: Drawn(**drawn) for name, drawn in data["questions"].items()}
        papers = [Paper(**paper) for paper in data["papers"]]
        return Record(data["seed"], data["title"], questions, papers, dict(data["files"]))
    except (ValueError, KeyError, TypeError, AttributeError):
        raise InputError(f"{path} is not an exam's record, or is damaged. {WAYS_OUT}") from None


def refuse_strangers(folder: Path, record: Record, names: Iterable[str]) -> None:
    for name in names:
        path = folder / name
        if path.exists() and digest(path.read_bytes()) not in record.files.get(name, []):
            raise InputError(
                f"{path} has been edited, or is not this exam's, so nothing was written. "
                "Move it away, or choose another --out."
            )


def set_aside(folder: Path, names: Iterable[str]) -> Path | None:
    """Move the files into a new folder, with a copy of the record, which is about to change."""
    paths = [folder / name for name in dict.fromkeys([*names, RECORD]) if (folder / name).is_file()]
    if not paths:
        return None
    places = (folder / PRIVATE / "earlier" / str(number) for number in count(1))
    earlier = next(place for place in places if not place.exists())
    (folder / PRIVATE).mkdir(0o700, exist_ok=True)
    for path in paths:
        target = earlier / path.relative_to(folder)
        target.parent.mkdir(parents=True, exist_ok=True)
        if path == folder / RECORD:
            write_atomically(target, path.read_bytes(), private=True)
        else:
            path.rename(target)
    return earlier


def save(folder: Path, record: Record, files: Mapping[str, bytes]) -> None:
    """The record goes first, so that no paper ever exists without it."""
    for name, content in files.items():
        record.files[name] = sorted({*record.files.get(name, []), digest(content)})
    (folder / PRIVATE).mkdir(0o700, parents=True, exist_ok=True)
    text = json.dumps({"format": FORMAT, **asdict(record)})
    write_atomically(folder / RECORD, text + "\n", private=True)
    for name, content in files.items():
        write_atomically(folder / name, content, private=name.startswith(f"{PRIVATE}/"))
