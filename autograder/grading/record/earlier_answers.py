"""Keep track of what each student has ever answered, to notice when a later upload lacks it."""

from collections.abc import Mapping
from typing import Any

from autograder.model.result import GRADED, UNREADABLE, Marked
from autograder.model.student import Student
from autograder.model.verdict import Status


def answered_so_far(
    last_run: Mapping[str, Any], student: Student, marked: Marked, work: str
) -> dict[str, str]:
    """For each question, the latest work that answered it. `last_run` has the student's facts."""
    if "answered" in last_run:
        before = last_run["answered"]
    else:  # From a record that did not keep track.
        scores, read = last_run.get("scores", {}), last_run.get("by_hand", {})
        verdicts = last_run.get("verdicts")
        had = [n for n in scores if n in read or (verdicts[n][1] if verdicts else scores[n])]
        before = dict.fromkeys(had, last_run.get("work", ""))
    in_download = dict.fromkeys(student.left_behind & marked.verdicts.keys(), "")
    now = marked.verdicts.keys() - _unanswered(marked) if marked.state == GRADED else ()
    return dict(sorted((before | in_download | dict.fromkeys(now, work)).items()))


def left_behind(answered: Mapping[str, str], marked: Marked, work: str) -> list[str]:
    """The questions that other work than this answered, and this does not."""
    return [name for name in _unanswered(marked) if answered.get(name, work) != work]


def _unanswered(marked: Marked) -> list[str]:
    if marked.state != GRADED:
        return list(marked.verdicts) if marked.state == UNREADABLE else []
    return [name for name, v in marked.verdicts.items() if v.status == Status.NOT_ATTEMPTED]
