"""All that one run hands to the next. docs/formats.md describes it."""

import json
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from autograder.grading.settings import PATHS
from autograder.model.errors import InputError

FORMAT = 1


@dataclass
class Past:
    """A "file" here is the name of one in the record's store."""

    time: str = ""  # Empty until a run has finished.
    out: str = ""
    settings: dict[str, Any] = field(default_factory=dict)
    # What makes this one assignment. The identity is empty unless the key was given as a file.
    exercises: list[str] = field(default_factory=list)
    key_identity: str = ""
    key_file: str = ""
    solution_files: dict[str, str] = field(default_factory=dict)
    table_files: dict[str, str] = field(default_factory=dict)
    # By the id in the download, before any roster has been applied.
    uploads: dict[str, dict[str, Any]] = field(default_factory=dict)
    # The work that --drop took out, with all that it had replaced.
    dropped: dict[str, list[str]] = field(default_factory=dict)
    # For each download, its files that belong to no student.
    downloads: dict[str, list[str]] = field(default_factory=dict)
    marks: dict[str, dict[str, Any]] = field(default_factory=dict)
    conditions: dict[str, Any] = field(default_factory=dict)
    # Each total and maximum that a gradebook was given, by student.
    gradebook_marks: dict[str, list[list[float]]] = field(default_factory=dict)
    sheet: str = ""  # A digest of grades.csv, to tell whether it has been edited.
    pages: list[str] = field(default_factory=list)
    # From a folder that has only results: those of students whose work it lacks, and the penalties.
    results_only: dict[str, dict[str, Any]] = field(default_factory=dict)
    lateness: dict[str, list[float]] = field(default_factory=dict)

    def dumps(self) -> str:
        return json.dumps({"format": FORMAT, **vars(self)})

    def follow_move(self, out: Path) -> None:
        """Find the files that were moved along with the output folder."""

        def found(path: str) -> str:
            if Path(path).exists():
                return path
            try:
                beside = (out / os.path.relpath(path, self.out)).resolve()
            except ValueError:  # They are on different drives.
                return path
            return str(beside) if beside.exists() else path

        if self.out and self.out != str(out.resolve()):
            for name in self.settings.keys() & set(PATHS):
                self.settings[name] = found(self.settings[name])
            if "adjustments" in self.settings:
                self.settings["adjustments"] = list(map(found, self.settings["adjustments"]))


def read_versioned(path: Path, version: int) -> dict[str, Any]:
    try:
        data = json.loads(path.read_bytes())
        if data.pop("format") == version:
            return data
    except (ValueError, TypeError, KeyError, AttributeError):
        pass
    raise InputError(f"{path} is damaged or from a newer version. Use a new --out folder.")
