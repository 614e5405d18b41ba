"""Choose the words for a wrong answer: a cause where there is one, and else what can be seen."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from autograder.judge.arrangements import rearranged
from autograder.judge.diagnoses import gives_one_answer, near_miss, observations, slip
from autograder.judge.exceptions import kind_of_error, meaning_of
from autograder.judge.mistakes import known_mistake
from autograder.judge.outcome import Outcome, evidence, first_to_show
from autograder.judge.separation import when_it_fails
from autograder.judge.two_mistakes import two_mistakes
from autograder.model.answer import Attempt
from autograder.model.key import ExerciseKey, Mistake
from autograder.model.show import show

NOT_THE_ONLY_CAUSE = "That is the usual cause of such results, but other slips can give them too."


@dataclass(frozen=True)
class Explanation:
    """`is_cause` is false for words that only describe what went wrong."""

    name: str
    advice: str
    is_cause: bool
    section: str = ""
    link: str = ""
    evidence: list[str] = field(default_factory=list)  # Beyond the first failing call.
    notes: list[str] = field(default_factory=list)


def explain(exercise: ExerciseKey, attempt: Attempt, outcomes: Sequence[Outcome]) -> Explanation:
    if found := slip(exercise, attempt, outcomes):
        # A missing `return` is somewhere in the code, and only the code can say where.
        return Explanation(*found, is_cause=found[0] != "no_return")
    if known := _known(exercise, outcomes):
        return known
    raised = [outcome for outcome in outcomes if outcome.answer.error]
    returned = [outcome for outcome in outcomes if not outcome.answer.error]
    if not raised:
        return _of_values(exercise, outcomes, when_it_fails(exercise, outcomes))
    if not any(outcome.mismatch for outcome in returned):
        return _of_errors(exercise, raised, when_it_fails(exercise, outcomes))
    # The two are told in the order of the evidence, whose first call is the smallest that fails.
    parts = [
        (first_to_show(raised), _of_errors(exercise, [first_to_show(raised)], "")),
        (first_to_show(returned), _of_some_values(exercise, returned)),
    ]
    if parts[0][0] is not first_to_show(outcomes):
        parts.reverse()
    (_, first), (other, second) = parts
    if not other.case.practice:
        return replace(first, is_cause=False)
    return replace(
        first if first.section else second,
        name=" + ".join(filter(None, [first.name, second.name])),
        advice=_of_both(first.advice, second.advice),
        is_cause=False,
        evidence=[*first.evidence, *evidence(exercise, other)],
    )


def _of_both(first: str, second: str) -> str:
    parts = {"first": first, "second": second}
    told = [f"On the {which} input: {words}" for which, words in parts.items() if words]
    return " ".join(["Two inputs are shown above, and your function fails on both.", *told])


def _known(exercise: ExerciseKey, outcomes: Sequence[Outcome]) -> Explanation | None:
    if mistake := known_mistake(exercise, outcomes):
        return _from_mistake(mistake, outcomes)
    with np.errstate(all="ignore"):
        pair = two_mistakes(exercise, outcomes)
    if not pair:
        return None
    first, second = pair
    advice = f"There seem to be two mistakes. First: {first.hint} Second: {second.hint}"
    return Explanation(f"{first.name} + {second.name}", advice, True, first.section, first.link)


def _from_mistake(mistake: Mistake, outcomes: Sequence[Outcome]) -> Explanation:
    told = Explanation(mistake.name, mistake.hint, True, mistake.section, mistake.link)
    shown, failed = first_to_show(outcomes), [outcome for outcome in outcomes if outcome.mismatch]
    if shown.by_property and shown.mismatch and not shown.answer.error:
        seen = f"your result{shown.mismatch.path} {shown.mismatch.detail}"
        # Many faults break a rule in the same way, so the line is still worth looking for.
        return replace(told, evidence=[seen], is_cause=False)
    if len(failed) > 1 and len({o.answer.error or show(o.answer.value) for o in failed}) == 1:
        # One result throughout, such as 0 or a KeyError, is a poor fingerprint.
        is_everywhere = 2 * len(failed) > len(outcomes)
        return replace(told, is_cause=False, notes=[NOT_THE_ONLY_CAUSE] if is_everywhere else [])
    return told


def _of_values(exercise: ExerciseKey, outcomes: Sequence[Outcome], when: str) -> Explanation:
    lesson = exercise.section, exercise.link
    if found := rearranged(exercise, outcomes):
        return Explanation(*found, True)
    if found := near_miss(exercise, outcomes):
        return Explanation(*found, False, *lesson)
    if advice := gives_one_answer(outcomes):
        return Explanation("constant", advice, False, *lesson)
    return Explanation("", f"{observations(outcomes)} {when}".strip(), False, *lesson)


def _of_some_values(exercise: ExerciseKey, returned: Sequence[Outcome]) -> Explanation:
    """For the cases that raised nothing. A few results can match almost anything."""
    if len({show(outcome.answer.value) for outcome in returned if outcome.mismatch}) < 2:
        return Explanation("", observations(returned), False, exercise.section, exercise.link)
    return _known(exercise, returned) or _of_values(exercise, returned, "")


def _of_errors(exercise: ExerciseKey, raised: Sequence[Outcome], when: str) -> Explanation:
    shown = first_to_show(raised)
    name, advice = meaning_of(shown.answer) or ("", "")
    if not name:
        return Explanation("", when, False, exercise.section, exercise.link)
    others = [
        outcome
        for outcome in raised
        if outcome.case.practice
        and outcome.answer.lines[-1:] != shown.answer.lines[-1:]
        and kind_of_error(outcome.answer) != name
    ]
    if others and (second := meaning_of(others[0].answer)):
        advice = _of_both(advice, second[1])
        more = evidence(exercise, others[0])
        return Explanation(f"{name} + {second[0]}", advice, False, evidence=more)
    return Explanation(name, f"{advice} {when}".strip(), False)
