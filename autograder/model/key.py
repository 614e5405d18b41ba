"""A key: each exercise's cases, expected values and known mistakes, as versioned plain data."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from autograder.model.codec import decode
from autograder.model.errors import InputError, unknown
from autograder.model.inputs import Inputs, packed
from autograder.model.limits import Limits

FORMAT = 1
PRACTICE_SUFFIX = ".practice.json"
PRACTICE_FOLDER = Path(__file__).parents[1] / "practice"


@dataclass(frozen=True)
class Tolerance:
    # The absolute part admits a small epsilon inside a logarithm, and still catches round(x, 4).
    absolute: float = 1e-5
    relative: float = 1e-6


@dataclass(frozen=True, eq=False)
class Case:
    """One call. Values are held encoded, and decoded when first needed."""

    group: int
    practice: bool
    arguments: Any
    # What the reference returned, and what else is right if it is not the only right answer.
    value: Any
    accept: Any
    # For each known mistake: None if it is right here, or else how it goes wrong.
    mistakes: list[dict[str, Any] | None]

    @cached_property
    def reference(self) -> Any:
        return decode(self.value)


@dataclass(frozen=True)
class Mistake:
    name: str
    hint: str
    section: str = ""
    link: str = ""


@dataclass(frozen=True)
class ExerciseKey:
    name: str
    chapter: str
    points: float
    parameters: list[str]
    needs: list[str]
    forbidden: list[str]
    repeats: int
    time_factor: float
    tolerance: Tolerance
    section: str
    link: str
    groups: list[str]
    mistakes: list[Mistake]
    cases: list[Case]

    def limits(self, base: Limits) -> Limits:
        return replace(base, seconds=base.seconds * self.time_factor)

    def inputs(self, earlier: Sequence[str] = ()) -> Inputs:
        return Inputs(self.name, self._arguments, self.repeats, self.forbidden, earlier)

    @cached_property
    def practice(self) -> "ExerciseKey":
        """The exercise as `check` knows it."""
        return replace(self, cases=[case for case in self.cases if case.practice])

    @cached_property
    def _arguments(self) -> bytes:
        return packed(case.arguments for case in self.cases)

    @cached_property
    def fingerprint(self) -> str:
        """Changes when a verdict could. Points only scale a verdict, so they are left out."""
        return hashlib.sha256(_dumps(replace(self, points=0)).encode()).hexdigest()


@dataclass(frozen=True)
class Key:
    exercises: dict[str, ExerciseKey]
    # Where each exercise of the course comes, selected or not: [chapter number, chapter, position].
    order: dict[str, list[Any]]
    secret: bool = False
    # Set when a key is mended, to the `identity` of the key that it was made from.
    mends: str = ""

    @property
    def identity(self) -> str:
        """Equal for the keys of one assignment, whatever their points."""
        fingerprints = "".join(exercise.fingerprint for exercise in self.exercises.values())
        return self.mends or hashlib.sha256(fingerprints.encode()).hexdigest()[:32]

    def __getitem__(self, name: str) -> ExerciseKey:
        if name not in self.exercises:
            raise unknown("exercise", name, self.exercises)
        return self.exercises[name]

    def earlier(self, name: str) -> list[str]:
        names = sorted(self.order, key=self.order.__getitem__)
        return names[: names.index(name)] if name in self.order else []

    def select(self, chapters: Sequence[str] = (), exercises: Sequence[str] = ()) -> "Key":
        chapter_of = {name: exercise.chapter for name, exercise in self.exercises.items()}
        names = selected(chapter_of, chapters, exercises)
        return replace(self, exercises={name: self.exercises[name] for name in names})

    def with_points(self, points: Mapping[str, float]) -> "Key":
        changed = {name: replace(self[name], points=value) for name, value in points.items()}
        return replace(self, exercises=self.exercises | changed)

    def dumps(self) -> str:
        """JSON, with a line for each case so that a diff can be read."""
        data = {"format": FORMAT, "secret": self.secret, "order": self.order}
        if self.mends:
            data["mends"] = self.mends
        text = _dumps(data | {"exercises": list(self.exercises.values())})
        return text.replace('{"group":', '\n{"group":').replace('{"name":', '\n{"name":') + "\n"


def selected(
    chapter_of: Mapping[str, str], chapters: Sequence[str], names: Sequence[str]
) -> list[str]:
    """The exercises named or in a named chapter, in course order. All of them if none is named."""
    for kind, asked, known in (
        ("chapter", chapters, dict.fromkeys(chapter_of.values())),
        ("exercise", names, chapter_of),
    ):
        if strangers := [name for name in asked if name not in known]:
            raise unknown(kind, strangers[0], known)
    everything = not chapters and not names
    return [
        n for n, chapter in chapter_of.items() if everything or n in names or chapter in chapters
    ]


def _dumps(value: Any) -> str:
    def as_dict(record: Any) -> dict[str, Any]:
        return {part.name: getattr(record, part.name) for part in fields(record)}

    return json.dumps(value, default=as_dict, separators=(",", ":"))


def read_key(path: Path) -> Key:
    try:
        data = json.loads(path.read_bytes())
        if data["format"] != FORMAT:
            raise InputError(
                f"{path} is a key of format {data['format']}, and this version reads format "
                f"{FORMAT}. Install the newest version of the checker."
            )
        exercises = [
            ExerciseKey(
                **exercise
                | {
                    "tolerance": Tolerance(**exercise["tolerance"]),
                    "mistakes": [Mistake(**mistake) for mistake in exercise["mistakes"]],
                    "cases": [Case(**case) for case in exercise["cases"]],
                }
            )
            for exercise in data["exercises"]
        ]
        named = {exercise.name: exercise for exercise in exercises}
        return Key(named, data["order"], data["secret"], data.get("mends", ""))
    except OSError as error:
        raise InputError(f"Cannot read the key {path}: {error.strerror}.") from error
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path} is not a key, or it has been damaged.") from error


def practice_key(folder: Path | None = None) -> Key:
    """The keys in the wheel, and any that were handed out beside a workbook in `folder`."""
    folders = [PRACTICE_FOLDER, *([folder] if folder else [])]
    paths = [path for place in folders for path in sorted(place.glob(f"*{PRACTICE_SUFFIX}"))]
    return _joined(tuple((path, path.stat().st_mtime_ns) for path in paths))


@lru_cache(maxsize=2)
def _joined(versions: Iterable[tuple[Path, int]]) -> Key:
    keys = [read_key(path) for path, _ in versions]
    order = {name: place for key in keys for name, place in key.order.items()}
    exercises = {name: exercise for key in keys for name, exercise in key.exercises.items()}
    return Key(dict(sorted(exercises.items(), key=lambda item: order[item[0]])), order)
