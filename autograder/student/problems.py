"""`problem`: show a student their own variant, and check an answer to it."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from autograder.judge.problems import as_plain_data, judge_problem
from autograder.model.errors import InputError, unknown
from autograder.model.key import Key, practice_key
from autograder.model.problem import STUDENT_ID, ProblemKey, as_id
from autograder.model.verdict import Status, Verdict
from autograder.run import grader_link
from autograder.student.display import callers_names, display

NEEDS_ID = (
    f'This problem has numbers of your own. First put your id in `{STUDENT_ID} = "..."`, and run '
    "that cell."
)
# The practice variant that each problem was last asked for.
_chosen: dict[str, int | None] = {}


class Statement:
    """What `problem` showed. `str` gives its text."""

    def __init__(self, text: str = "", working: str = "") -> None:
        self._text, self._working = text, working

    def show_working(self) -> None:
        """Show how to solve it, unless it is for credit."""
        _show(self._working or "This one has no working to show.")

    def __str__(self) -> str:
        return self._text

    def _ipython_display_(self) -> None:
        """Show nothing as a cell's last value, since `problem` has displayed it already."""


def problem(name: str, variant: int | None = None) -> Statement:
    """Show the problem for your `student_id`. In practice, `variant=2` gives other numbers."""
    student_id = as_id(as_plain_data(callers_names().get(STUDENT_ID)))
    if not isinstance(name, str) or not isinstance(variant, int | None):
        display('Give problem the name in quotes, as in problem("coin") or problem("coin", 2).')
        return Statement()
    if grader := grader_link.grader:
        return Statement(grader.about_problem("show", name, student_id, variant) or "")
    key = practice_key(Path.cwd())
    if name in key.written:
        _show(key.written[name].prompt)
        return Statement(key.written[name].prompt, key.written[name].working)
    try:
        if name not in key.problems:
            raise unknown("problem", name, key.problems)
        asked = key.problems[name]
        shown = asked.variants[index_of(asked, student_id, variant)]
    except InputError as error:
        display(str(error))
        return Statement()
    _chosen[name] = variant
    whose = f" for {student_id}" if asked.needs_id else ""
    _show(f"{shown.in_full}\n\n*`{name}`, variant {shown.code}{whose}*")
    return Statement(shown.in_full, shown.working)


def index_of(asked: ProblemKey, student_id: str, variant: int | None) -> int:
    if asked.for_credit and variant is not None:
        raise InputError(f'This one is for credit, so take your own: problem("{asked.name}").')
    if asked.needs_id and not student_id:
        raise InputError(NEEDS_ID)
    return asked.index_for(student_id, variant)


def problem_verdict(namespace: Mapping[str, Any], name: str, key: Key) -> Verdict:
    if name in key.written:
        advice = "A person marks this one, from what you put under its heading."
        return Verdict(name, key.written[name].points, Status.NOT_GRADED, advice=advice)
    asked, student_id = key.problems[name], as_id(as_plain_data(namespace.get(STUDENT_ID)))
    if asked.needs_id and not student_id:
        return Verdict(name, asked.points, Status.NOT_READY, advice=NEEDS_ID)
    variant = _chosen.get(name)
    index = asked.index_for(student_id, variant)
    verdict = judge_problem(asked, index, as_plain_data(namespace.get(name)))
    if asked.has_answers and verdict.status in (Status.WRONG, Status.PARTIAL):
        call = f'problem("{name}"{f", {variant}" if variant else ""})'
        verdict.notes.append(f"To see it worked, run `{call}.show_working()`.")
    return verdict


def _show(markdown: str) -> None:
    display(re.sub(r"!\[([^]]*)\]\(data:[^)]*\)", r"[Picture: \1]", markdown), markdown=markdown)
