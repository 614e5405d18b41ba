"""The output folder on disk: one run holds it at a time, and replaces its outputs together."""

import contextlib
import hashlib
import json
import secrets
import shutil
from collections.abc import Iterator
from datetime import datetime
from itertools import count
from pathlib import Path

import filelock

from autograder.grading.record.first_release import past_from_results
from autograder.grading.record.past import FORMAT, Past, read_versioned
from autograder.model.errors import InputError
from autograder.model.files import write_atomically

OUTPUTS = (
    "grades.csv", "results.json", "report.html", "gradebook.csv", "history.csv", "feedback.zip",
    "feedback",
)  # fmt: skip
# These are replaced with the outputs. The history that the instructor sees is a copy.
RECORD, HISTORY = "record.json", "all-history.csv"
MARKING = "marking"  # The folder that `autograder mark` writes, and `grade` leaves alone.
SETTINGS_FORMAT = 1


@contextlib.contextmanager
def open_record(out: Path) -> Iterator["Record"]:
    if not out.exists():
        out.mkdir(parents=True, exist_ok=True)
        (out / ".gitignore").write_text("*\n")  # So that marks are not pushed with a course.
    lock = filelock.FileLock(out / ".lock")
    try:
        # The workers of a run that has just been killed take a moment to let go.
        lock.acquire(timeout=0.5)
    except filelock.Timeout:
        raise InputError(
            f"Another run is using {out}. Wait for it to end, and try again."
        ) from None
    try:
        yield Record(out)
    finally:
        lock.release()


class Record:
    def __init__(self, out: Path) -> None:
        self.out, self.state = out, out / ".state"
        # A run is written in `next`, and counts from the moment that this is renamed `ready`.
        self._next, self._ready, self._old = (self.state / n for n in ("next", "ready", "old"))
        self._settle()
        self._load()

    def _load(self) -> None:
        self.state.mkdir(mode=0o700, exist_ok=True)
        path = self.state / "settings.json"
        self._values = read_versioned(path, SETTINGS_FORMAT) if path.exists() else {}
        if (self.state / RECORD).exists():
            self.past = Past(**read_versioned(self.state / RECORD, FORMAT))
        else:
            self.past = past_from_results(self.out, self._values)
        self.past.follow_move(self.out)

    @property
    def has_seed(self) -> bool:
        return "seed" in self._values

    def seed(self) -> int:
        """Saved at once, so that an interrupted run can go on where it stopped."""
        if not self._values.get("seed"):
            self._values["seed"] = secrets.randbits(128)
            text = json.dumps({"format": SETTINGS_FORMAT, **self._values})
            write_atomically(self.state / "settings.json", text, private=True)
        return self._values["seed"]

    def store(self, data: bytes, name: str = "") -> str:
        """Keep a file for good, and return what to ask for it by."""
        file = hashlib.sha256(data).hexdigest()[:32] + (f"-named/{name}" if name else "")
        if not self.stored(file).exists():
            write_atomically(self.stored(file), data, private=True)
        return file

    def stored(self, file: str) -> Path:
        return self.state / "files" / file

    def set_aside(self) -> Path:
        """Move the whole record into a folder that is itself a record, and start afresh."""
        target = self.unused_name(f"{datetime.now():%Y-%m-%d-%H%M}")
        target.mkdir(parents=True)
        self._move_outputs(target)
        if (self.out / MARKING).exists():
            (self.out / MARKING).rename(target / MARKING)
        self.state.rename(target / ".state")
        self._load()
        return target

    def take_back(self, earlier: Path) -> None:
        """Undo `set_aside`, for a run that turned out to have a fault in its input."""
        shutil.rmtree(self.state)
        for path in list(earlier.iterdir()):
            path.rename(self.out / path.name)
        earlier.rmdir()

    def unused_name(self, stem: str, suffix: str = "") -> Path:
        paths = (self.out / "earlier" / f"{stem}{f'-{n}' if n else ''}{suffix}" for n in count())
        return next(path for path in paths if not path.exists())

    @contextlib.contextmanager
    def new_outputs(self) -> Iterator[Path]:
        """A folder to write every output in. They take their places only if all goes well."""
        try:
            (self._next / "feedback").mkdir(parents=True)
            yield self._next
            self._old.mkdir()
            self._move_outputs(self._old)
            self._next.rename(self._ready)
        finally:
            self._settle()

    def _move_outputs(self, target: Path) -> None:
        present = [name for name in OUTPUTS if (self.out / name).exists()]
        try:
            for name in present:
                (self.out / name).rename(target / name)
        except OSError as error:  # On Windows, a spreadsheet holds the file that it shows.
            self._bring_in(target)
            raise InputError(f"Cannot replace {error.filename}. Is it open somewhere?") from None

    def _settle(self) -> None:
        """Finish an exchange of outputs, or undo it. Old and new never stand side by side."""
        for folder in (self._ready, self._old):
            if folder.exists():
                self._bring_in(folder)
                break
        for folder in (self._old, self._next, self._ready):
            shutil.rmtree(folder, ignore_errors=True)

    def _bring_in(self, folder: Path) -> None:
        for path in list(folder.iterdir()):
            path.replace((self.out if path.name in OUTPUTS else self.state) / path.name)
