"""Turn an attempt into a verdict."""

import hashlib
from collections.abc import Sequence

from autograder.judge.diagnoses import NEAR_MISSES, is_constant
from autograder.judge.explanation import explain
from autograder.judge.outcome import Outcome, call_of, compare_cases, evidence, first_to_show
from autograder.model.answer import Attempt
from autograder.model.key import ExerciseKey
from autograder.model.show import listing, show
from autograder.model.verdict import Status, Verdict

# The most that a function earns if it draws its random numbers from elsewhere than it was told to.
UNDRAWN_CREDIT = 0.5
UNDRAWN = (
    "Your function never draws from the generator that it is given, so whoever calls it cannot "
    "repeat a result by choosing the seed. Take every random number from that argument, and not "
    "from `np.random`, `random` or a generator of your own."
)
UNCHAINED = (
    "Your `fit` returns nothing. That costs no marks, but `model.fit(...).predict(...)` would "
    "fail. To allow it, end `fit` with `return self`."
)


def not_attempted(exercise: ExerciseKey, advice: str = "") -> Verdict:
    advice = advice or "Replace `raise NotImplementedError` with your own code."
    return Verdict(exercise.name, exercise.points, Status.NOT_ATTEMPTED, advice=advice)


def judge(exercise: ExerciseKey, attempt: Attempt) -> Verdict:
    verdict = _judge(exercise, attempt)
    if exercise.is_class:
        verdict.advice, *verdict.notes = (
            text.replace("Your function", "Your class") for text in (verdict.advice, *verdict.notes)
        )
    return verdict


def _judge(exercise: ExerciseKey, attempt: Attempt) -> Verdict:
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
        verdict.unexplained = True
        return verdict
    outcomes = compare_cases(exercise, attempt)
    returned = [answer for answer in answers if not answer.error]
    is_undrawn = bool(returned) and all(answer.undrawn for answer in returned)
    if any(outcome.mismatch for outcome in outcomes):
        _explain(verdict, exercise, attempt, outcomes)
        _award(verdict, exercise, outcomes)
        if is_undrawn:
            verdict.credit = min(verdict.credit, UNDRAWN_CREDIT)
            verdict.notes.append(UNDRAWN)
    elif is_undrawn:
        verdict.status, verdict.credit = Status.PARTIAL, UNDRAWN_CREDIT
        verdict.mistake, verdict.advice = "ignores_rng", UNDRAWN
    else:
        verdict.status, verdict.credit = Status.CORRECT, 1
    if any(answer.unchained for answer in answers):
        verdict.notes.append(UNCHAINED)
    if changed := {position for answer in answers for position in answer.changed}:
        verdict.notes += _warnings_of_change(exercise, changed)
    return verdict


def is_explained(verdict: Verdict) -> bool:
    """Whether nothing is left to look for: all is right, or a cause is named for all that is not.

    A symptom, such as a wrong sign or an exception, is no cause. Nor is a known mistake whose
    results many other slips would give too.
    """
    return not verdict.unexplained


def _warnings_of_change(exercise: ExerciseKey, positions: set[int]) -> list[str]:
    return [
        f"Your function changes the `{name}` that it is given. That costs no marks, but code that "
        "uses the same value afterwards will find it changed. Work on a copy, or build a new one."
        for position, name in enumerate(exercise.parameters)
        if position in positions
    ]


def _explain(
    verdict: Verdict, exercise: ExerciseKey, attempt: Attempt, outcomes: list[Outcome]
) -> None:
    told = explain(exercise, attempt, outcomes)
    verdict.evidence = [*evidence(exercise, first_to_show(outcomes)), *told.evidence]
    verdict.mistake, verdict.advice, verdict.notes = told.name, told.advice, [*told.notes]
    verdict.section, verdict.link, verdict.unexplained = told.section, told.link, not told.is_cause
    if not verdict.mistake:
        results = [answer.error or show(answer.value) for answer in attempt.answers]
        verdict.behaviour = hashlib.sha256(repr(results).encode()).hexdigest()[:12]


def _award(verdict: Verdict, exercise: ExerciseKey, outcomes: list[Outcome]) -> None:
    fresh = [outcome for outcome in outcomes if not outcome.case.practice]
    passes_practice = not any(outcome.mismatch for outcome in outcomes if outcome.case.practice)
    if passes_practice and (
        is_constant(fresh) or 2 * sum(bool(t.mismatch) for t in fresh) > len(fresh)
    ):
        verdict.flag = "passes every practice case but fails fresh ones throughout"
        verdict.advice = (
            "Your function passes the practice cases, but not new ones of the same kinds."
        )
    elif not is_constant(outcomes):
        failed_groups = {outcome.case.group for outcome in outcomes if outcome.mismatch}
        verdict.credit = 1 - len(failed_groups) / len(exercise.groups)
    if verdict.credit:
        verdict.status = Status.PARTIAL
    elif all(outcome.answer.error for outcome in outcomes):
        verdict.status = Status.ERROR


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
    if verdict.mistake and verdict.mistake not in (*NEAR_MISSES, "unknown_name"):
        verdict.notes.append(f"If that is not the cause: {verdict.advice}")
    verdict.advice = (
        f"This function calls {listing(names)}, which {'are' if several else 'is'} {advice}"
    )
    verdict.mistake = verdict.section = verdict.link = verdict.behaviour = ""
    verdict.unexplained = False
    if verdict.status == Status.NOT_ATTEMPTED:
        verdict.status = Status.ERROR
