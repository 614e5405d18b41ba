"""What an instructor chooses for a grading run. Each field is a flag of `autograder grade`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from autograder.model.errors import unknown
from autograder.model.limits import Limits

PATHS = ("solutions", "key", "roster", "gradebook", "extensions")
_FOR_ONE_RUN = (
    "submissions", "out", "forget", "replace", "drop", "newest", "overwrite_marks", "marks_so_far",
)  # fmt: skip
LIMITS = {
    "time_limit": "seconds",
    "memory_limit": "memory_mb",
    "output_limit": "output_mb",
    "file_limit": "file_mb",
    "return_limit": "returned_mb",
    "data_limit": "data_mb",
}


@dataclass(frozen=True)
class Settings:
    """What is left empty is as it was in the last run into `out`."""

    submissions: Path | None
    out: Path
    forget: Sequence[str] = ()
    replace: bool = False
    overwrite_marks: bool = False
    platform: str | None = None
    chapter: Sequence[str] = ()
    exercise: Sequence[str] = ()
    points: Mapping[str, float] = field(default_factory=dict)
    solutions: Path | None = None
    key: Path | None = None
    site: str | None = None
    roster: Path | None = None
    gradebook: Path | None = None
    gradebook_column: str | None = None
    gradebook_max: float | None = None
    due: str | None = None
    late_penalty: float | None = None
    extensions: Path | None = None
    adjustments: Sequence[Path] = ()
    extra_credit: bool = False
    jobs: int | None = None
    scheduler: str | None = None
    require_confinement: bool = False
    time_limit: float | None = None
    memory_limit: float | None = None
    output_limit: float | None = None
    file_limit: float | None = None
    return_limit: float | None = None
    data_limit: float | None = None
    marks_so_far: bool = False
    drop: Sequence[str] = ()
    count_earlier: Sequence[str] = ()
    newest: Sequence[str] = ()

    @property
    def forgotten(self) -> set[str]:
        names = {name.removeprefix("--").replace("-", "_") for name in self.forget}
        return {"adjustments" if name == "marks" else name for name in names}

    @property
    def limits(self) -> Limits:
        given = {limit: getattr(self, name) for name, limit in LIMITS.items()}
        return Limits(**{limit: value for limit, value in given.items() if value})

    @property
    def own_files(self) -> list[Path]:
        """What is the instructor's, and must be neither graded nor readable by student code."""
        given = filter(None, (getattr(self, name) for name in PATHS))
        return [self.out, Path("solutions"), *given, *self.adjustments]

    def to_remember(self) -> dict[str, Any]:
        """As plain data, with paths that hold from any folder."""
        values = {name: value for name in REMEMBERED if (value := getattr(self, name))}
        values |= {name: str(values[name].resolve()) for name in PATHS if name in values}
        if self.adjustments:
            values["adjustments"] = [str(path.resolve()) for path in self.adjustments]
        return values

    def after(self, remembered: Mapping[str, Any]) -> "Settings":
        """These settings, filled in from what the last run remembered."""
        forgotten = self.forgotten
        if strangers := forgotten.difference(_FORGETTABLE):
            raise unknown("setting", as_flag(min(strangers)), map(as_flag, _FORGETTABLE))
        if self.chapter or self.exercise:  # Together they are one selection.
            forgotten |= {"chapter", "exercise"}
        kept = {name: value for name, value in remembered.items() if name not in forgotten}
        kept |= {name: Path(kept[name]) for name in PATHS if name in kept}
        adjustments = _all_files(map(Path, kept.pop("adjustments", [])), self.adjustments)
        counted = list(dict.fromkeys([*kept.pop("count_earlier", []), *self.count_earlier]))
        unset = {name: value for name, value in kept.items() if not getattr(self, name)}
        return replace(self, **unset, adjustments=adjustments, count_earlier=counted)


REMEMBERED = [each.name for each in fields(Settings) if each.name not in _FOR_ONE_RUN]
_FORGETTABLE = [*REMEMBERED, "drop"]  # The record holds the dropped work, and not the flag.


def as_flag(name: str) -> str:
    return name.replace("_", "-")


def _all_files(earlier: Iterable[Path], given: Sequence[Path]) -> list[Path]:
    """Each once. One that has gone gives way to a new one of its name: it has been moved."""
    names = {path.name for path in given}
    kept = [path for path in earlier if path.exists() or path.name not in names]
    return list({path.resolve(): path for path in [*kept, *given]}.values())
