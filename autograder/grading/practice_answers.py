"""An answer to a practice variant earns nothing under a released key. Say whether it was right."""

import contextlib
from dataclasses import replace
from pathlib import Path

from autograder.author.course import Course
from autograder.author.keys import make_key
from autograder.judge.problems import judge_problem
from autograder.model.errors import InputError
from autograder.model.key import practice_key
from autograder.model.problem import ProblemKey
from autograder.model.result import Marked
from autograder.model.verdict import Verdict


class PracticeAnswers:
    """The practice variants are those of `course`, or without one those that `check` has."""

    def __init__(self, course: Course | None) -> None:
        self._course = course
        self._problems: dict[str, ProblemKey | None] = {}

    def judged(self, marked: Marked) -> Marked:
        """No mark changes."""
        verdicts = {
            name: self._judged(verdict) if "practice" in verdict.answer else verdict
            for name, verdict in marked.verdicts.items()
        }
        return replace(marked, verdicts=verdicts)

    def _judged(self, verdict: Verdict) -> Verdict:
        given, problem = verdict.answer, self._problem(verdict.name)
        index = problem.index_for("", given["practice"]) if problem else 0
        shown = given["codes"]
        if not problem or (shown and problem.variants[index].code not in shown):
            finding = "The grader does not have that variant, and cannot tell whether it is right"
            return _with_finding(verdict, finding, "")
        practice = judge_problem(problem, index, given["value"])
        if not practice.credit:
            return _with_finding(verdict, "It is not right for that variant", "")
        finding = f"It is {'right' if practice else 'partly right'} for that variant"
        worth = round(practice.credit * verdict.points, 2)
        verdict = replace(verdict, notes=[*verdict.notes, "Ask your instructor whether it counts."])
        return _with_finding(verdict, finding, f". To accept it, set {worth:g} with --adjustments")

    def _problem(self, name: str) -> ProblemKey | None:
        if name not in self._problems:
            key = practice_key(Path.cwd())
            if self._course and name in self._course.questions:
                with contextlib.suppress(InputError):
                    key = make_key(self._course, [self._course.questions[name]])
            problem = key.problems.get(name)
            self._problems[name] = problem if problem and problem.has_answers else None
        return self._problems[name]


def _with_finding(verdict: Verdict, finding: str, remedy: str) -> Verdict:
    flag = f"{verdict.flag}. {finding}{remedy}"
    return replace(verdict, advice=f"{verdict.advice} {finding}.", flag=flag)
