"""What `autograder grade` prints."""

import shlex
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from autograder.grading.pipeline import GradedClass, Onlooker
from autograder.grading.settings import PATHS, as_flag
from autograder.model.result import GRADED, NO_SUBMISSION, NOT_GRADED, UNREADABLE, Row
from autograder.model.show import count, first_few
from autograder.report.attention import needs_a_look

MAX_PRINTED = 8
_NOT_GRADED = {
    NO_SUBMISSION: "more handed in nothing",
    UNREADABLE: "more handed in work that cannot be read",
    NOT_GRADED: "more could not be graded",
}


class Terminal(Onlooker):
    def __init__(self) -> None:
        self._bar: Any = None

    def remark(self, text: str) -> None:
        _say(text)

    def repeats(self, settings: dict[str, Any]) -> None:
        if settings:
            _say(f"As last time: {' '.join(_as_typed(*pair) for pair in settings.items())}")

    def found(self, platform: str, submissions: int) -> None:
        _say(f"Found {count(submissions, 'submission')} (layout: {platform}).")

    def began(self, students: int, exercises: int) -> None:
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
    rows, outdated = graded.rows, graded.outdated_key
    _say(_headline(rows, graded.unchanged))
    looks = sorted(needs_a_look(rows), key=lambda look: not look.is_urgent)
    _list("Needs a look", list(map(str, looks)))
    _list("Files that belong to no student", graded.unmatched_files)
    _list("Listed, but handed in nothing", graded.absent)
    if graded.notices:
        _say("", *graded.notices)
    _say("", f"Open {out / 'report.html'}. Marks are in {out / 'grades.csv'}.")
    if any(row.waiting for row in rows):
        _say(f"To mark by hand, run: autograder mark {shlex.quote(str(out))} --markers NAMES")
    if graded.gradebook:
        is_held = outdated and outdated.affects_marks
        path = out / "gradebook.csv"
        advice = (
            f"Do not upload {path} yet: see the warning below." if is_held else f"Upload {path}."
        )
        _say(f"{graded.gradebook.summary}. {advice}")
    if graded.unfilled:
        _say(f"Left as the export had them, for want of a total: {first_few(graded.unfilled)}.")
    if graded.changes:
        headline, *causes = graded.changes
        _say("", headline, *(f"  {line}" for line in causes))
        if causes:
            _say(f"Every change is in {out / 'history.csv'}.")
    if outdated:
        start = "Warning: " if outdated.affects_marks else ""
        _say("", start + outdated.warning, *(f"  {command}" for command in outdated.commands))


def _headline(rows: list[Row], unchanged: int) -> str:
    states = Counter(row.marked.state for row in rows)
    note = f" ({unchanged} unchanged since the last run)" if unchanged else ""
    sentences = [f"Graded {count(states[GRADED], 'student')}{note}."]
    sentences += [
        f"{states[state]} {what}." for state, what in _NOT_GRADED.items() if states[state]
    ]
    if totals := [r.total for r in rows if r.marked.state == GRADED and r.total is not None]:
        whose = f", for the {len(totals)} with a total" if len(totals) < states[GRADED] else ""
        sentences.append(f"Mean {sum(totals) / len(totals):.1f} out of {rows[0].maximum:g}{whose}.")
    return " ".join(sentences)


def _as_typed(name: str, value: Any) -> str:
    flag = f"--{as_flag(name)}"
    if isinstance(value, dict):
        value = [f"{exercise}={points:g}" for exercise, points in value.items()]
    if isinstance(value, list):
        return " ".join(_as_typed(name, each) for each in value)
    if name in (*PATHS, "adjustments") and Path(value).is_relative_to(Path.cwd()):
        value = Path(value).relative_to(Path.cwd())
    text = f"{value:g}" if isinstance(value, float) else str(value)
    return flag if value is True else f"{flag} {shlex.quote(text)}"


def _list(title: str, lines: list[str]) -> None:
    if lines:
        _say("", f"{title}:", *(f"  {line}" for line in lines[:MAX_PRINTED]))
    if len(lines) > MAX_PRINTED:
        _say(f"  and {len(lines) - MAX_PRINTED} more, in the report")


def _say(*lines: str) -> None:
    # Students choose their file names, and a terminal would obey control characters in them.
    for line in lines:
        print("".join(c if c.isprintable() else "?" for c in line), flush=True)
