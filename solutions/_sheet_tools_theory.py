"""Drawing numbers and writing them down, for the problem sheets on learning theory and forests."""

import math
from collections.abc import Iterable, Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import TypeVar

from numpy.random import Generator

from autograder.author import Number, picture

from ._sheet_tools import listed, whole

T = TypeVar("T")
INTRO = (
    "These problems need only a pencil and a calculator. "
    "Keep at least three decimals as you work, and round at the end."
)


def sample(rng: Generator, items: Iterable[T], count: int) -> list[T]:
    """Without replacement, in a random order."""
    left = list(items)
    return [left.pop(whole(rng, 0, len(left) - 1)) for _ in range(count)]


def mean(values: Iterable[float]) -> float:
    values = list(values)
    return math.fsum(values) / len(values)


def number_joining_hints(
    value: float, within: float | None, mistakes: Mapping[str, float]
) -> Number:
    """`mistakes` maps hints to values. Slips that cannot be told apart share one hint."""
    # A statement shows only the first digit of this. The rest forgives rounding on the way.
    within = within and round(1.18 * within, 9)
    alike: dict[float, list[str]] = {}
    for hint, wrong in mistakes.items():
        near = (other for other in alike if abs(wrong - other) <= 2 * (within or 0) + 1e-9)
        alike.setdefault(next(near, round(wrong, 9)), []).append(hint)
    return Number(round(value, 9), within, {wrong: _any_of(h) for wrong, h in alike.items()})


def _any_of(hints: Sequence[str]) -> str:
    """Naming just one would blame some students for a slip that they did not make."""
    if len(hints) == 1:
        return hints[0]
    each = " ".join(f"({place}) {hint}" for place, hint in enumerate(hints, 1))
    return f"More than one slip gives about that number, so see which fits. {each}"


def num(value: float) -> str:
    """To four decimals at most, with halves rounded as they are on paper."""
    rounded = Decimal(f"{value:.10f}").quantize(Decimal("0.0001"), ROUND_HALF_UP)
    return f"{rounded.normalize() + 0:f}"


def equals(value: float) -> str:
    """The end of a sum, with the sign that says whether it was rounded."""
    return ("= " if abs(float(num(value)) - value) < 1e-9 else r"\approx ") + num(value)


def term(value: float) -> str:
    """A number that is safe after a sign or under a power."""
    return f"({num(value)})" if value < 0 else num(value)


def frac(top: object, bottom: object) -> str:
    return rf"\frac{{{top}}}{{{bottom}}}"


def added(values: Iterable[float]) -> str:
    first, *rest = values
    return num(first) + "".join(f" {'-' if v < 0 else '+'} {num(abs(v))}" for v in rest)


def mean_square(values: Sequence[float]) -> str:
    """The whole sum, as far as its result."""
    squares = " + ".join(f"{term(value)}^2" for value in values)
    return f"{frac(squares, len(values))} {equals(mean(v * v for v in values))}"


def yes_no(label: bool) -> str:
    return "Yes" if label else "No"


def number_line(xs: Sequence[int], labels: Sequence[bool]) -> str:
    """A picture of labelled points, on its own white ground so that it reads in any theme."""
    marks = []
    for x, label in zip(xs, labels, strict=True):
        at = 20 + 360 * (x - xs[0]) // (xs[-1] - xs[0])
        marks.append(
            f'<circle cx="{at}" cy="38" r="6" stroke="#000" fill="{"#000" if label else "#fff"}"/>'
            f'<text x="{at}" y="22">{yes_no(label)}</text><text x="{at}" y="64">{x}</text>'
        )
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="400" height="76" viewBox="0 0 400 76" '
        'font-family="sans-serif" font-size="14" text-anchor="middle">'
        '<rect width="400" height="76" fill="#fff"/><path d="M4 38H396" stroke="#000"/>'
        f"{''.join(marks)}</svg>"
    )
    points = listed(f"{yes_no(label)} at {x}" for x, label in zip(xs, labels, strict=True))
    return picture(svg, f"A number line with {len(xs)} labelled points: {points}.")
