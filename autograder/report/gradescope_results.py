"""One submission's marks, in the form that Gradescope reads."""

import json
from typing import Any

from autograder.model.key import Key
from autograder.model.result import UNREADABLE, Marked, Row
from autograder.model.student import Student
from autograder.model.verdict import Verdict
from autograder.model.wording import IF_UNREADABLE

WIDTH = 90
PRACTICE_ONLY = (
    "The practice results are for the cases that check() tries. Your mark also depends on cases "
    "of the same kinds that you have not seen."
)


def results_for_gradescope(marked: Marked, practice: Marked | None, key: Key, when: str) -> str:
    """What shows at once comes from `practice` alone. Without one, everything shows at once."""
    verdicts = marked.rounded().verdicts.values()
    tests = [
        _test(v.name, v.text(WIDTH), when) | {"score": v.score, "max_score": v.points}
        for v in verdicts
    ]
    output = [*_about_files(marked), *marked.failed]
    if practice:
        early = list(practice.rounded().verdicts.values())
        output = [PRACTICE_ONLY, *_about_files(practice)]
        if practice.unconfined and practice.state != UNREADABLE:
            early = [_without_quotes(verdict, key) for verdict in early]
        else:
            output += practice.failed
        tests[:0] = [
            _test(f"Practice: {v.name}", v.text(WIDTH), "visible", has_passed=bool(v))
            for v in early
        ]
        if failed := [line for line in marked.failed if line not in output]:
            tests.append(_test("Code that failed", "\n".join(failed), when, has_passed=False))
    if key.written:
        output.append(f"Marked by hand, and not counted here: {', '.join(key.written)}.")
    # Not "hidden", which would keep the total from this student for good.
    if reasons := "\n".join(_attention(marked)):
        tests.append(_test("For the instructor to look at", reasons, when, has_passed=False))
    results = {
        # Gradescope keeps the total from a student for as long as it keeps any test from them.
        "score": round(sum(verdict.score for verdict in verdicts), 2),
        "output": "\n".join(output),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests,
    }
    return json.dumps(results, indent=1)


def for_the_instructor(marked: Marked) -> list[str]:
    """The lines of the log, which no student sees."""
    lines = [f"Needs a look: {reason}" for reason in _attention(marked)]
    if marked.unconfined:
        lines.append(f"Student code ran without confinement: {marked.unconfined}.")
    return lines


def _attention(marked: Marked) -> list[str]:
    return Row(Student(""), marked, "").attention


def _test(name: str, output: str, when: str, has_passed: bool | None = None) -> dict[str, Any]:
    # The output quotes the student, so it must not be read as HTML.
    test = {"name": name, "output": output, "output_format": "text", "visibility": when}
    if has_passed is not None:
        test["status"] = "passed" if has_passed else "failed"
    return test


def _about_files(marked: Marked) -> list[str]:
    problems = dict.fromkeys(filter(None, [marked.cause, *marked.unreadable_files]))
    lines = [f"Could not be read: {problem}." for problem in problems]
    return [*lines, IF_UNREADABLE] if lines else []


def _without_quotes(verdict: Verdict, key: Key) -> Verdict:
    """Code that is not confined can read the key, so nothing that it wrote is shown early."""
    bare = Verdict(verdict.name, verdict.points, verdict.status, verdict.credit)
    exercise = key.exercises.get(verdict.name)
    hints = {mistake.name: mistake.hint for mistake in exercise.mistakes} if exercise else {}
    if not verdict:
        bare.advice = hints.get(verdict.mistake, "")
        bare.notes = [f"For the details, run your notebook from the top, with check({bare.name})."]
    return bare
