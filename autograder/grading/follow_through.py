"""Charge a mistake once: try an answer again with its wrong helpers answered by the solutions."""

from collections.abc import Callable, Collection, Mapping, Sequence

from autograder.grading.trail import Trail
from autograder.judge import blame_helpers
from autograder.model.key import Key
from autograder.model.show import listing
from autograder.model.verdict import Status, Verdict


def credits_with_help(
    suspects: Mapping[str, Sequence[str]],
    key: Key,
    rerun: Callable[[list[str], set[str]], Trail],
) -> dict[str, float]:
    """`suspects` are each failing answer's helpers that may be wrong, in course order.

    Only a credit leaves a rerun: its text could quote the reference's values.
    """
    credits, waiting = dict.fromkeys(suspects, 0.0), list(suspects)
    while waiting:
        # Never an exercise that is being tried, nor a later one, which could give it away.
        helpers = {helper for name in waiting for helper in suspects[name]}
        stand_ins = helpers.intersection(key.earlier(waiting[0]))
        tried = [name for name in waiting if not stand_ins.isdisjoint(suspects[name])]
        trail = rerun(tried, stand_ins)
        sound = stand_ins.union(filter(trail.is_right, tried))
        for name in tried:
            if best := trail.best(name):
                credits[name] = max(credits[name], best.verdict.credit)
            if name in sound or sound.issuperset(suspects[name]):
                waiting.remove(name)
    return credits


def with_follow_through(
    own: Verdict,
    credit: float | None,
    suspects: Sequence[str],
    graded: Mapping[str, Verdict],
    missing: Collection[str],
) -> Verdict:
    """`credit` is None where there are no solutions to ask."""
    if credit is not None and credit > own.credit:
        causes = [helper for helper in suspects if not graded.get(helper)] or list(suspects)
        return _credited(own, credit, causes)
    wrong = [helper for helper in suspects if helper in graded]
    if credit is None or own.status != Status.PARTIAL or credit < own.credit:
        blame_helpers(own, wrong, [helper for helper in suspects if helper in missing])
    if credit is not None and wrong:
        own.notes.append(f"Even with a correct {_names(suspects)}, it has a mistake of its own.")
    return own


def _credited(own: Verdict, credit: float, causes: list[str]) -> Verdict:
    verdict = Verdict(own.name, own.points, Status.CORRECT, credit, follow_through=causes)
    verdict.advice = f"Follow-through credit: this is right when given a correct {_names(causes)}."
    if credit < 1:
        verdict.status = Status.PARTIAL
        verdict.advice = (
            f"Follow-through credit: this was marked with a correct {_names(causes)}. It still "
            f"fails some cases, so it has a mistake of its own. Fix `{causes[0]}`, and `check` "
            "will show you where."
        )
    return verdict


def _names(names: Sequence[str]) -> str:
    return listing([f"`{name}`" for name in names])
