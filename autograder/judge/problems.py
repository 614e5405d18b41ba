"""Judge the answer to one variant of a problem."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from autograder.judge.reading import CannotRead, readings
from autograder.model.answer import tidy
from autograder.model.codec import Opaque, as_answer, decode
from autograder.model.problem import Part, ProblemKey, mistake_name, plain
from autograder.model.show import kind_of, listing
from autograder.model.verdict import Status, Verdict

# So that an answer on the very edge of the tolerance is not lost to binary fractions.
SLACK = 1e-9
UNREADABLE_ANSWER = "unreadable_answer"
WELL_FORMED = "This is an answer that can be marked. Whether it is right shows in your feedback."


def as_plain_data(value: Any) -> Any:
    """A student's variable, as the grader receives it."""
    try:
        return decode(as_answer(value))
    except ValueError:
        return Opaque(type(value).__name__)


def is_blank(value: Any) -> bool:
    if isinstance(value, dict):
        return all(map(is_blank, value.values()))
    if isinstance(value, Opaque):
        return value.kind == "ellipsis"
    return value is None or (isinstance(value, str) and not value.strip(" ."))


def judge_problem(problem: ProblemKey, index: int, value: Any) -> Verdict:
    """Without the answers in the key, it says only whether `value` is well formed."""
    parts = problem.variant(index).parts
    verdict = Verdict(problem.name, problem.points, Status.NOT_ATTEMPTED, variant=index)
    if is_blank(value):
        verdict.advice = f"Put your answer in `{problem.name}`, like this: `{_form(problem)}`."
        return verdict
    try:
        values = _by_part(value, parts, problem)
    except CannotRead as cause:
        verdict.status = Status.ERROR if problem.has_answers else Status.NOT_READY
        verdict.mistake = UNREADABLE_ANSWER
        verdict.advice = str(cause)
        return verdict
    states = [_judge_part(part, values.get(part.name), verdict) for part in parts]
    verdict.credit = states.count(Status.CORRECT) / len(parts)
    if not problem.has_answers:
        is_ready = set(states) == {Status.WELL_FORMED}
        verdict.status = Status.WELL_FORMED if is_ready else Status.NOT_READY
    elif len(set(states)) == 1:
        verdict.status = states[0]
    else:
        verdict.status = Status.PARTIAL if verdict.credit else Status.WRONG
    if verdict.status == Status.WELL_FORMED:
        verdict.advice = WELL_FORMED
    elif Status.WRONG in states:
        verdict.section, verdict.link = problem.section, problem.link
    return verdict


def is_near(number: float, target: float, part: Part) -> bool:
    return abs(number - target) <= part.within + SLACK * max(abs(target), part.within)


def _judge_part(part: Part, value: Any, verdict: Verdict) -> Status:
    """Add what there is to say about this part to the verdict."""
    label, about = (f"{part.name}: ", f"For `{part.name}`: ") if part.name else ("", "")

    def say(sentence: str, mistake: str = "") -> None:
        verdict.advice = f"{verdict.advice} {about}{sentence}".strip()
        verdict.mistake = " + ".join(filter(None, [verdict.mistake, mistake]))

    if is_blank(value):
        say("There is no answer yet.")
        return Status.NOT_ATTEMPTED
    try:
        meant = readings(text := _as_text(value, part), part)
    except CannotRead as cause:
        say(str(cause), UNREADABLE_ANSWER)
        return Status.ERROR
    verdict.typed[part.name] = text
    shown = part.options[int(meant[0])] if part.options else text
    if part.right is None:
        read = "" if part.options or not isinstance(value, str) else f", read as {meant[0]:g}"
        verdict.evidence.append(f"{label}your answer is {shown}{read}")
        return Status.WELL_FORMED
    is_right = any(is_near(number, part.right, part) for number in meant)
    verdict.evidence.append(f"{label}{shown} is {'right' if is_right else 'not right'}")
    if is_right:
        return Status.CORRECT
    near = [(abs(n - m), hint) for n in meant for m, hint in part.mistakes if is_near(n, m, part)]
    if near:
        say(min(near)[1], mistake_name(min(near)[1]))
    elif remark := _near_miss(meant[0], part.right, part):
        say(remark)
    return Status.WRONG


def _near_miss(number: float, right: float, part: Part) -> str:
    if part.options:
        return ""
    if is_near(-number, right, part):
        return "The size is right, but the sign is not."
    if number > 1 and abs(right) > part.within and is_near(number / 100, right, part):
        return "That is 100 times too large. If you mean a percentage, add the % sign."
    if abs(number - right) <= 3 * part.within:
        return "That is close, but not close enough. Keep more digits as you work."
    return ""


def _as_text(value: Any, part: Part) -> str:
    if isinstance(value, np.ndarray | list | tuple | set) and np.size(np.array(value, object)) == 1:
        items = value.ravel().tolist() if isinstance(value, np.ndarray) else list(value)
        return _as_text(items[0], part)
    if isinstance(value, str | int | float):
        return tidy(f"{value:.12g}" if isinstance(value, float) else str(value))
    if isinstance(value, tuple) and value and all(type(item) in (int, float) for item in value):
        raise CannotRead("Python reads a comma as parting two numbers. Write 0.47, or 1365.5.")
    wanted = "one of the options" if part.options else "one number"
    raise CannotRead(f"Your answer is {kind_of(value)}, and should be {wanted}.")


def _by_part(value: Any, parts: Sequence[Part], problem: ProblemKey) -> Mapping[str, Any]:
    if not (names := [part.name for part in parts if part.name]):
        return {"": value}
    if isinstance(value, dict):
        known = {plain(name): name for name in names}
        values = {known.get(plain(str(name)), str(name)): each for name, each in value.items()}
        strangers = [name for name in values if name not in names]
        if strangers and values.keys().isdisjoint(names):
            parts_are = listing([f"`{name}`" for name in names])
            raise CannotRead(f"There is no part `{tidy(strangers[0])}`. The parts are {parts_are}.")
        return values
    if isinstance(value, list | tuple | np.ndarray) and len(value) == len(names):
        in_order = value.tolist() if isinstance(value, np.ndarray) else value
        return dict(zip(names, in_order, strict=True))
    if len(names) == 1:
        return {names[0]: value}
    raise CannotRead(f"This problem has parts, so answer it like this: `{_form(problem)}`.")


def _form(problem: ProblemKey) -> str:
    blanks = {
        part.name: '"your choice"' if part.options else "your number"
        for part in problem.variants[0].parts
    }
    pairs = ", ".join(f'"{name}": {blank}' for name, blank in blanks.items())
    return f"{problem.name} = {blanks.get('') or f'{{{pairs}}}'}"
