"""What `autograder grade` prints."""

import sys
from pathlib import Path
from typing import Any

from autograder.grading.pipeline import GradedClass, Onlooker
from autograder.model.result import GRADED, Row
from autograder.model.show import count

MAX_PRINTED = 8


class Terminal(Onlooker):
    def __init__(self) -> None:
        self._bar: Any = None

    def began(self, platform: str, submissions: int, students: int, exercises: int) -> None:
        _say(f"Found {count(submissions, 'submission')} (layout: {platform}).")
        _say(f"Grading {count(exercises, 'exercise')}.")
        if sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import MofNCompleteColumn, Progress

            # Refreshed by hand: a thread of its own would not be safe while workers are forked.
            columns = *Progress.get_default_columns(), MofNCompleteColumn()
            console = Console(stderr=True)
            self._bar = Progress(*columns, console=console, auto_refresh=False, transient=True)
            self._task = self._bar.add_task("Grading", total=students)
            self._bar.start()

    def marked(self, row: Row) -> None:
        if self._bar:
            self._bar.update(self._task, advance=1, refresh=True)

    def close(self) -> None:
        if self._bar:
            self._bar.stop()


def summarize(graded: GradedClass, out: Path) -> None:
    rows = graded.rows
    totals = [row.total or 0 for row in rows if row.marked.state == GRADED]
    reused = sum(row.student.files is not None for row in rows) - graded.ran
    unchanged = f" ({reused} unchanged since the last run)" if reused else ""
    mean = f" Mean {sum(totals) / len(totals):.1f} out of {rows[0].maximum:g}." if totals else ""
    _say(f"Graded {len(totals)} of {count(len(rows), 'student')}{unchanged}.{mean}")
    looks = [f"{row.student.id}: {'; '.join(row.attention)}" for row in rows if row.attention]
    _list("Needs a look", looks)
    _list("Files that belong to no student", graded.unmatched_files)
    _list("Listed, but handed in nothing", graded.absent)
    if graded.notices:
        _say("", *graded.notices)
    _say("", f"Open {out / 'report.html'}. Marks are in {out / 'grades.csv'}.")
    if graded.gradebook:
        _say(f"{graded.gradebook.summary}. Upload {out / 'gradebook.csv'}.")


def _list(title: str, lines: list[str]) -> None:
    if lines:
        _say("", f"{title}:", *(f"  {line}" for line in lines[:MAX_PRINTED]))
    if len(lines) > MAX_PRINTED:
        _say(f"  and {len(lines) - MAX_PRINTED} more, in the report")


def _say(*lines: str) -> None:
    # Students choose their file names, and a terminal would obey control characters in them.
    for line in lines:
        print("".join(c if c.isprintable() else "?" for c in line), flush=True)
