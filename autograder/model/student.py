"""Who handed in what."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime

CANVAS, MOODLE, PLAIN = "Canvas", "Moodle", "plain folder"


@dataclass(frozen=True)
class Item:
    """A file in the download, which is read only when its turn comes."""

    path: str
    size: int
    read: Callable[[], bytes] = field(compare=False)
    upload: int = 0  # The platform's serial number for it, if it has one.


@dataclass
class Upload:
    """A student's files, read, with archives opened and later copies last."""

    files: dict[str, bytes] = field(default_factory=dict)
    # Why any file could not be read.
    problems: list[str] = field(default_factory=list)
    # Data files that were left out for their size.
    too_big: list[str] = field(default_factory=list)
    # As they came, for code that opens one itself.
    archives: dict[str, bytes] = field(default_factory=dict)


@dataclass
class Student:
    id: str
    name: str = ""
    # By the student's own name for each. None when nothing was handed in.
    files: dict[str, Item] | None = field(default_factory=dict)
    submitted: datetime | None = None
    marked_late: bool = False
    # Other ids of the same person, such as an email address.
    aliases: list[str] = field(default_factory=list)
    group: str = ""
    section: str = ""
    # A later deadline, granted on the platform.
    extension: datetime | None = None
    # The layout that the work came in, and its id there, which a team's members share.
    platform: str = ""
    download_id: str = ""
    # Canvas's number for one of the files, by which it takes feedback back.
    attachment: str = ""
    # The questions that an earlier upload answered, and the one in `files` does not.
    left_behind: list[str] = field(default_factory=list)
    # The index of this student's row in the gradebook, if one was given and has them.
    gradebook_row: int | None = None
    # What a person should check about how this work was found or matched.
    concerns: list[str] = field(default_factory=list)
    # The attempts that came before this one in the same download, the oldest first.
    earlier: list["Student"] = field(default_factory=list)

    @property
    def author(self) -> str:
        """The same for the members of a team."""
        return self.group or self.attachment or self.download_id or self.id
