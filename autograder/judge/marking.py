"""Turn an attempt into a verdict."""

import hashlib
from collections.abc import Sequence
from itertools import pairwise

from autograder.judge.diagnoses import NEAR_MISSES, near_miss, observations, slip
from autograder.judge.mistakes import known_mistake
from autograder.judge.outcome import Outcome, call_of, compare_cases, evidence
from autograder.model.answer import Attempt
from autograder.model.codec import leaves
from autograder.model.key import ExerciseKey
from autograder.model.show import listing, show
from autograder.model.verdict import Status, Verdict


def not_attempted(exercise: ExerciseKey, advice: str = "") -> Verdict:
    advice = advice or "Replace `raise NotImplementedError` with your own code."
    return Verdict(exercise.name, exercise.points, Status.NOT_ATTEMPTED, advice=advice)


def judge(exercise: ExerciseKey, attempt: Attempt) -> Verdict:
    answers = attempt.answers
    if answers and all(a.error == "NotImplementedError" and len(a.lines) <= 1 for a in answers):
        return not_attempted(exercise)
    verdict = Verdict(exercise.name, exercise.points, Status.WRONG)
    if used := [name for name in exercise.forbidden if any(a.forbidden == name for a in answers)]:
        verdict.mistake = "ruled_out"
        verdict.advice = (
            f"This exercise is to be written from scratch, and your code calls `{used[0]}`."
        )
        return verdict
    if attempt.stopped or len(answers) != len(exercise.cases):
        verdict.status, verdict.flag = Status.ERROR, attempt.stopped
        verdict.evidence = [call_of(exercise, case) for case in exercise.cases[len(answers) :][:1]]
        verdict.advice = f"Your code {attempt.stopped or 'did not answer every case'}."
        return verdict
    outcomes = compare_cases(exercise, attempt)
    failed = [outcome for outcome in outcomes if outcome.mismatch]
    if not failed:
        return Verdict(exercise.name, exercise.points, Status.CORRECT, credit=1)

    # Cases come smallest first. A practice case is one that the student can rerun with check().
    shown = next((outcome for outcome in failed if outcome.case.practice), failed[0])
    verdict.evidence = evidence(exercise, shown)
    _explain(verdict, exercise, attempt, outcomes, shown)
    if not verdict.mistake:
        results = [answer.error or show(answer.value) for answer in answers]
        verdict.behaviour = hashlib.sha256(repr(results).encode()).hexdigest()[:12]
    _award(verdict, exercise, outcomes)
    return verdict


def _explain(
    verdict: Verdict,
    exercise: ExerciseKey,
    attempt: Attempt,
    outcomes: list[Outcome],
    shown: Outcome,
) -> None:
    verdict.section, verdict.link = exercise.section, exercise.link
    if found := slip(exercise, attempt, outcomes):
        verdict.mistake, verdict.advice = found
        verdict.section = verdict.link = ""
    elif mistake := known_mistake(exercise, outcomes):
        verdict.mistake, verdict.advice = mistake.name, mistake.hint
        verdict.section, verdict.link = mistake.section, mistake.link
        if shown.by_property and shown.mismatch and not shown.answer.error:
            verdict.evidence.append(f"your result{shown.mismatch.path} {shown.mismatch.detail}")
    elif found := near_miss(exercise, outcomes):
        verdict.mistake, verdict.advice = found
    elif _is_constant(outcomes):
        verdict.mistake = "constant"
        verdict.advice = "Your function gives the same answer whatever its input."
    else:
        verdict.advice = observations(exercise, outcomes, shown)


def _award(verdict: Verdict, exercise: ExerciseKey, outcomes: list[Outcome]) -> None:
    fresh = [outcome for outcome in outcomes if not outcome.case.practice]
    passes_practice = not any(outcome.mismatch for outcome in outcomes if outcome.case.practice)
    if passes_practice and (
        _is_constant(fresh) or 2 * sum(bool(t.mismatch) for t in fresh) > len(fresh)
    ):
        verdict.flag = "passes every practice case but fails fresh ones throughout"
        verdict.advice = (
            "Your function passes the practice cases, but not new ones of the same kinds."
        )
    elif not _is_constant(outcomes):
        failed_groups = {outcome.case.group for outcome in outcomes if outcome.mismatch}
        verdict.credit = 1 - len(failed_groups) / len(exercise.groups)
    if verdict.credit:
        verdict.status = Status.PARTIAL
    elif all(outcome.answer.error for outcome in outcomes):
        verdict.status = Status.ERROR


def _is_constant(outcomes: Sequence[Outcome]) -> bool:
    """Whether varied questions all got one answer, or arrays filled with one number."""
    values = [outcome.answer.value for outcome in outcomes if not outcome.answer.error]
    wanted = [outcome.case.reference for outcome in outcomes if not outcome.answer.error]

    def varies(results: list[object]) -> bool:
        return all(
            any(len(set(map(show, p))) > 1 for p in pairwise(v)) for v in (results, leaves(results))
        )

    return not varies(values) and varies(wanted)


def blame_helpers(verdict: Verdict, wrong: Sequence[str], missing: Sequence[str] = ()) -> None:
    """Point at the earlier exercises that a failing function calls. Its own hint could mislead."""
    if verdict or verdict.mistake == "ruled_out" or not (wrong or missing):
        return
    names = [f"`{name}`" for name in missing or wrong]
    several = len(names) > 1
    if missing:
        answers = "answers" if several else "answer"
        advice = f"not defined here. Copy in your earlier {answers}, and run that cell."
    else:
        advice = f"not right yet. Fix {names[0]} first."
    if verdict.mistake and verdict.mistake not in NEAR_MISSES:
        verdict.notes.append(f"If that is not the cause: {verdict.advice}")
    verdict.advice = (
        f"This function calls {listing(names)}, which {'are' if several else 'is'} {advice}"
    )
    verdict.mistake = verdict.section = verdict.link = verdict.behaviour = ""
    if verdict.status == Status.NOT_ATTEMPTED:
        verdict.status = Status.ERROR
