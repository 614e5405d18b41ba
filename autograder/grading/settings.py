"""What an instructor chooses for a grading run. Each field is a flag of `autograder grade`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from autograder.model.limits import Limits
from autograder.model.wording import DEFAULT_SITE


@dataclass(frozen=True)
class Settings:
    submissions: Path
    out: Path
    platform: str | None = None
    chapters: Sequence[str] = ()
    exercises: Sequence[str] = ()
    points: Mapping[str, float] = field(default_factory=dict)
    solutions: Path | None = None
    key: Path | None = None
    site: str = DEFAULT_SITE
    roster: Path | None = None
    gradebook: Path | None = None
    gradebook_column: str | None = None
    gradebook_max: float | None = None
    overwrite_marks: bool = False
    due: str | None = None
    late_penalty: float = 0
    extensions: Path | None = None
    adjustments: Path | None = None
    jobs: int | None = None
    scheduler: str | None = None
    require_confinement: bool = False
    limits: Limits = field(default_factory=Limits)

    @property
    def own_files(self) -> list[Path]:
        """What is the instructor's, and must be neither graded nor readable by student code."""
        given = self.key, self.roster, self.gradebook, self.adjustments, self.extensions
        return [self.out, self.solutions or Path("solutions"), *filter(None, given)]
