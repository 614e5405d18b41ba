"""Charge a mistake once: try an answer again with its wrong helpers answered by the solutions."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from autograder.grading.trail import Trail, Try
from autograder.judge import blame_helpers, is_explained, judge
from autograder.judge.diagnoses import NEAR_MISSES
from autograder.judge.outcome import call_of, compare_cases
from autograder.model.answer import Attempt
from autograder.model.key import ExerciseKey, Key, Mistake
from autograder.model.show import listing, show
from autograder.model.verdict import Status, Verdict


@dataclass
class Helped:
    """All that leaves a rerun. What the code returned or raised could quote the reference's values,
    so every text here is the key's, and only the practice cases have a say in choosing it.
    """

    credit: float = 0
    # The call and the expected value of the first practice case that still fails.
    case: list[str] = field(default_factory=list)
    mistake: Mistake | None = None  # With no hint, if it is not one of the key's.
    passes_practice: bool = False
    is_unexplained: bool = False
    behaviour: str = ""  # A digest, by which the class report groups answers. It is never shown.


def try_with_help(
    suspects: Mapping[str, Sequence[str]],
    key: Key,
    rerun: Callable[[list[str], set[str]], Trail],
) -> dict[str, Helped]:
    """`suspects` are each failing answer's helpers that may be wrong, in course order."""
    tries: dict[str, Try] = {}
    waiting = list(suspects)
    while waiting:
        # Never an exercise that is being tried, nor a later one, which could give it away.
        helpers = {helper for name in waiting for helper in suspects[name]}
        stand_ins = helpers.intersection(key.earlier(waiting[0]))
        tried = [name for name in waiting if not stand_ins.isdisjoint(suspects[name])]
        trail = rerun(tried, stand_ins)
        sound = stand_ins.union(filter(trail.is_right, tried))
        for name in tried:
            best = trail.best(name)
            if best and best.verdict.credit >= tries.get(name, best).verdict.credit:
                tries[name] = best
            if name in sound or sound.issuperset(suspects[name]):
                waiting.remove(name)
    return {name: _helped(key[name], tries.get(name)) for name in suspects}


def _helped(exercise: ExerciseKey, best: Try | None) -> Helped:
    if not best:
        return Helped()
    helped = Helped(best.verdict.credit, behaviour=best.verdict.behaviour or best.verdict.mistake)
    if best.verdict or best.attempt.stopped or len(best.attempt.answers) < len(exercise.cases):
        return helped
    pairs = zip(exercise.cases, best.attempt.answers, strict=True)
    attempt = Attempt([answer for case, answer in pairs if case.practice], best.attempt.parameters)
    failed = [outcome for outcome in compare_cases(exercise.practice, attempt) if outcome.mismatch]
    if not failed:
        helped.passes_practice = True
        return helped
    case = failed[0].case
    wanted = "expected" if case.accept is None else "one right answer is"
    helped.case = [call_of(exercise, case), f"{wanted} {show(case.reference)}"]
    in_practice = judge(exercise.practice, attempt)
    helped.is_unexplained = not is_explained(in_practice)
    if name := in_practice.mistake:
        declared = {mistake.name: mistake for mistake in exercise.mistakes}
        known = [declared[part] for part in name.split(" + ") if part in declared]
        hints = " Also: ".join(mistake.hint for mistake in known)
        helped.mistake = replace(known[0], name=name, hint=hints) if known else Mistake(name, "")
    return helped


def with_follow_through(
    own: Verdict,
    helped: Helped | None,
    suspects: Sequence[str],
    graded: Mapping[str, Verdict],
    missing: Collection[str],
) -> Verdict:
    """`helped` is None where there are no solutions to ask."""
    wrong = [helper for helper in suspects if helper in graded]
    absent = [helper for helper in suspects if helper in missing]
    # The ruled-out call may be the helper itself, if that is a library's function.
    if not helped or (own.mistake == "ruled_out" and helped.credit < 1):
        blame_helpers(own, wrong, absent)
        return own
    # A slip of Python that shows with either helper is best told as the first run found it.
    is_slip = helped.mistake and helped.mistake.name == own.mistake not in NEAR_MISSES
    slip = own.advice if is_slip else ""
    if helped.credit > own.credit:
        causes = [helper for helper in suspects if not graded.get(helper)] or list(suspects)
        verdict = _credited(own, helped.credit, causes)
        if not verdict:
            _add_own_mistake(verdict, helped, causes, slip)
        return verdict
    if own.status != Status.PARTIAL or helped.credit < own.credit:
        notes = list(own.notes)
        blame_helpers(own, wrong, absent)
        if helped.mistake and (wrong or absent):
            own.notes = notes  # There is no need to guess at another cause.
    elif helped.mistake and helped.mistake.hint:
        own.advice = ""  # It was about the two mistakes together.
    if wrong or (helped.mistake and (absent or helped.mistake.hint)):
        _add_own_mistake(own, helped, suspects, slip)
    return own


def _credited(own: Verdict, credit: float, causes: list[str]) -> Verdict:
    verdict = Verdict(own.name, own.points, Status.CORRECT, credit, follow_through=causes)
    verdict.advice = f"Follow-through credit: this is right when given a correct {_names(causes)}."
    if credit < 1:
        verdict.status = Status.PARTIAL
        verdict.advice = f"Follow-through credit: nothing is taken off here for {_names(causes)}."
    return verdict


def _add_own_mistake(verdict: Verdict, helped: Helped, helpers: Sequence[str], slip: str) -> None:
    sentences = [f"Even with a correct {_names(helpers)}, this has a mistake of its own."]
    if helped.case and helped.case[:1] != verdict.evidence[:1]:
        verdict.evidence += [f"With a correct {listing(helpers)}, this still fails:", *helped.case]
    if helped.passes_practice:
        sentences.append("It passes the practice cases, but not all of the others.")
    if mistake := helped.mistake:
        hint = mistake.hint or slip
        verdict.advice = verdict.advice.removesuffix(hint)
        verdict.mistake, verdict.behaviour = mistake.name, ""
        verdict.section, verdict.link = mistake.section, mistake.link
        sentences.append(hint)
    elif not verdict.mistake:
        verdict.behaviour = helped.behaviour
    verdict.advice = " ".join(filter(None, [verdict.advice, *sentences]))


def _names(names: Sequence[str]) -> str:
    return listing([f"`{name}`" for name in names])
