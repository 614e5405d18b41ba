"""A key: each exercise's cases, expected values and known mistakes, as versioned plain data."""

import base64
import hashlib
import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from autograder.model.codec import decode, has_tables
from autograder.model.errors import InputError, unknown
from autograder.model.inputs import Inputs, packed
from autograder.model.limits import Limits
from autograder.model.problem import ProblemKey, WrittenKey, problem_from

# A key is written in the first format unless it holds what only the second has.
FORMATS = (1, 2)
PRACTICE_SUFFIX, KEY_SUFFIX = ".practice.json", ".key.json"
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
        rules = self.repeats, self.forbidden, earlier, self.has_tables
        return Inputs(self.name, self._arguments, *rules)

    @cached_property
    def has_tables(self) -> bool:
        # `needs` spares other exercises the search. A key of the first format may name pandas too.
        return "pandas" in self.needs and any(
            has_tables([case.arguments, case.value, case.accept]) for case in self.cases
        )

    @property
    def is_class(self) -> bool:
        first = [argument for case in self.cases[:1] for argument in case.arguments[:1]]
        return any(isinstance(argument, dict) and "use" in argument for argument in first)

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


QuestionKey = ExerciseKey | ProblemKey | WrittenKey


@dataclass(frozen=True)
class Release:
    """How `release` last wrote a key, so that a mend and `grade` need not be told again."""

    site: str
    variants: int
    # The questions whose points came from --points, and not from the solutions.
    own_points: list[str]
    # A digest of the folder of solutions, when it was last found to agree with the key.
    solutions: str


@dataclass(frozen=True)
class Key:
    exercises: dict[str, ExerciseKey]
    # Where each exercise of the course comes, selected or not: [chapter number, chapter, position].
    order: dict[str, list[Any]]
    secret: bool = False
    # Set when a key is mended, to the `identity` of the key that it was made from.
    mends: str = ""
    problems: dict[str, ProblemKey] = field(default_factory=dict)
    written: dict[str, WrittenKey] = field(default_factory=dict)
    # The files that lie beside the code when it runs.
    data: dict[str, bytes] = field(default_factory=dict)
    # The chapters that are graded only when chosen.
    optional: list[str] = field(default_factory=list)
    # Whether this is the practice key of another course, which hides the one in the wheel.
    stands_alone: bool = False
    release: Release | None = None

    @cached_property
    def questions(self) -> dict[str, QuestionKey]:
        """Of every kind, in the course's order."""
        if not (self.problems or self.written):
            return dict(self.exercises)

        def place(question: QuestionKey) -> list[Any]:
            is_code = isinstance(question, ExerciseKey)
            return self.order[question.name] if is_code else question.place  # type: ignore[union-attr]

        every: list[QuestionKey] = [*self.exercises.values(), *self.problems.values()]
        return {q.name: q for q in sorted([*every, *self.written.values()], key=place)}

    @property
    def identity(self) -> str:
        """Equal for the keys of one assignment, whatever their points."""
        fingerprints = "".join(question.fingerprint for question in self.questions.values())
        return self.mends or hashlib.sha256(fingerprints.encode()).hexdigest()[:32]

    @property
    def practice(self) -> "Key":
        """All that a student may know."""
        known = [question.practice for question in self.questions.values()]
        return replace(self.holding(known), secret=False, mends="", release=None)

    def __getitem__(self, name: str) -> ExerciseKey:
        if name not in self.exercises:
            raise unknown("exercise", name, self.questions)
        return self.exercises[name]

    def question(self, name: str) -> QuestionKey:
        return self.questions.get(name) or self[name]

    def earlier(self, name: str) -> list[str]:
        names = sorted(self.order, key=self.order.__getitem__)
        return names[: names.index(name)] if name in self.order else []

    def holding(self, questions: Iterable[QuestionKey]) -> "Key":
        """With these questions in place of its own. Of two with one name, the later counts."""
        named = {question.name: question for question in questions}.items()
        return replace(
            self,
            exercises={name: q for name, q in named if isinstance(q, ExerciseKey)},
            problems={name: q for name, q in named if isinstance(q, ProblemKey)},
            written={name: q for name, q in named if isinstance(q, WrittenKey)},
        )

    def select(self, chapters: Sequence[str] = (), exercises: Sequence[str] = ()) -> "Key":
        chapter_of = {name: question.chapter for name, question in self.questions.items()}
        names = selected(chapter_of, chapters, exercises, self.optional)
        return replace(self.holding(self.questions[name] for name in names), optional=[])

    def with_points(self, points: Mapping[str, float]) -> "Key":
        changed = [replace(self.question(name), points=value) for name, value in points.items()]
        return self.holding([*self.questions.values(), *changed])

    def dumps(self) -> str:
        """JSON, with a line for each case and variant so that a diff can be read."""
        newer = {
            "problems": list(self.problems.values()),
            "written": list(self.written.values()),
            "data": {name: base64.b64encode(data).decode() for name, data in self.data.items()},
        }
        is_newer = any(newer.values()) or any(
            exercise.has_tables or exercise.is_class for exercise in self.exercises.values()
        )
        data = {"format": FORMATS[is_newer], "secret": self.secret, "order": self.order}
        notes = {"mends": self.mends, "optional": self.optional, "stands_alone": self.stands_alone}
        data |= {name: value for name, value in notes.items() if value}
        data |= {"release": self.release} if self.release else {}
        data |= {"exercises": list(self.exercises.values())}
        text = _dumps(data | {name: value for name, value in newer.items() if value})
        for start in ('{"group":', '{"name":', '{"statement":'):
            text = text.replace(start, "\n" + start)
        return text + "\n"


def selected(
    chapter_of: Mapping[str, str],
    chapters: Sequence[str],
    names: Sequence[str],
    optional: Collection[str] = (),
) -> list[str]:
    """The questions named or in a named chapter. If none is, all but the optional chapters'."""
    for kind, asked, known in (
        ("chapter", chapters, dict.fromkeys(chapter_of.values())),
        ("exercise", names, chapter_of),
    ):
        if strangers := [name for name in asked if name not in known]:
            raise unknown(kind, strangers[0], known)
    if not chapters and not names:
        chapters = [c for c in chapter_of.values() if c not in optional] or [*chapter_of.values()]
    return [name for name, chapter in chapter_of.items() if name in names or chapter in chapters]


def _dumps(value: Any) -> str:
    def as_dict(record: Any) -> dict[str, Any]:
        return {part.name: getattr(record, part.name) for part in fields(record)}

    return json.dumps(value, default=as_dict, separators=(",", ":"))


def read_key(path: Path) -> Key:
    try:
        data = json.loads(path.read_bytes())
        if data["format"] not in FORMATS:
            raise InputError(
                f"{path} is a key of format {data['format']}, and this version reads up to "
                f"format {FORMATS[-1]}. Install the newest version of the checker."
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
        return Key(
            {exercise.name: exercise for exercise in exercises},
            data["order"],
            data["secret"],
            data.get("mends", ""),
            {each["name"]: problem_from(each) for each in data.get("problems", [])},
            {each["name"]: WrittenKey(**each) for each in data.get("written", [])},
            {name: base64.b64decode(text) for name, text in data.get("data", {}).items()},
            data.get("optional", []),
            data.get("stands_alone", False),
            Release(**data["release"]) if "release" in data else None,
        )
    except OSError as error:
        raise InputError(f"Cannot read the key {path}: {error.strerror}.") from error
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{path} is not a key, or it has been damaged.") from error


def practice_key(folder: Path | None = None) -> Key:
    """The keys in the wheel, and any that were handed out beside a workbook in `folder`."""
    folders = [PRACTICE_FOLDER, *([folder] if folder else [])]
    paths = [path for place in folders for path in sorted(place.glob(f"*{PRACTICE_SUFFIX}"))]
    return _joined(tuple((path, path.stat().st_mtime_ns) for path in paths))


@lru_cache(maxsize=2)
def _joined(versions: Iterable[tuple[Path, int]]) -> Key:
    own = [read_key(path) for path, _ in versions if path.parent != PRACTICE_FOLDER]
    keys = own
    if not own or not all(key.stands_alone for key in own):
        keys = [read_key(path) for path, _ in versions if path.parent == PRACTICE_FOLDER] + own
    order = {name: place for key in keys for name, place in key.order.items()}
    optional = {
        q.chapter: q.chapter in key.optional for key in keys for q in key.questions.values()
    }
    joined = Key({}, order).holding(q for key in keys for q in key.questions.values())
    return replace(
        joined,
        exercises=dict(sorted(joined.exercises.items(), key=lambda item: order[item[0]])),
        order={name: order[name] for name in order if name in joined.exercises},
        optional=[chapter for chapter, is_optional in optional.items() if is_optional],
    )
