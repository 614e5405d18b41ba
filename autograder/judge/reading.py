"""Read a number or a choice as people type it.

The page does the same without Python, and tests/judge/readings.json holds the two together.
"""

import math
import re

from autograder.model.problem import Part, plain
from autograder.model.show import listing

MAX_LENGTH = 200
_DECIMAL = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
# Each way of writing digits, with its mark for thousands and its mark for decimals.
_NOTATIONS = (
    (_DECIMAL, " ", "."),
    (r"[-+]?\d*,\d+(?:e[-+]?\d+)?", " ", ","),
    (r"[-+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?", ",", "."),
    (r"[-+]?[1-9]\d{0,2}(?:(?:\.\d{3})+,\d+|(?:\.\d{3}){2,})", ".", ","),
    (r"[-+]?[1-9]\d{0,2}(?: \d{3})+(?:[.,]\d+)?", " ", ","),
)


class CannotRead(ValueError):
    """Its message tells the student what to type."""


def readings(text: str, part: Part) -> list[float]:
    """The index of an option, or each number that could be meant, the likeliest first."""
    if len(text) > MAX_LENGTH + max(map(len, part.options), default=0):
        raise CannotRead("That is too long for an answer.")
    if part.options:
        return [_option(text, part)]
    if not (numbers := _numbers(text)):
        raise CannotRead(
            f"`{text.strip()}` cannot be read as one number. Write it like 0.47, 7/15 or 47%, "
            "with no words or units."
        )
    return numbers


def _numbers(text: str) -> list[float]:
    """`1,585` and `47%` have two readings each, too far apart for both to be near an answer."""
    text = re.sub(r"\s+", " ", re.sub("[−–]", "-", text)).lower()
    text = re.sub(r"(?<=[-+]) ", "", text.strip(" =≈~$"))
    digits = text.removesuffix("%").strip()
    above, bar, below = digits.replace("⁄", "/").partition("/")
    numbers = _decimals(above)
    if bar:
        numbers = [a / b for a in numbers for b in _decimals(below) if b]
    if text.endswith("%"):
        numbers = [number / 100 for number in numbers] + numbers
    return [number for number in numbers if math.isfinite(number)]


def _decimals(text: str) -> list[float]:
    text = re.sub(r"(?<=\d)\.$", "", text.strip())
    return [
        float(text.replace(thousands, "").replace(point, "."))
        for pattern, thousands, point in _NOTATIONS
        if re.fullmatch(pattern, text, re.ASCII)
    ]


def _option(text: str, part: Part) -> int:
    options, typed, number = list(map(plain, part.options)), plain(text), _numbers(text)[:1]
    if typed in options:
        return options.index(typed)
    for index, option in enumerate(part.options):
        if number and number == _numbers(option)[:1]:
            return index
    for index, letter in enumerate(part.letters.lower()):
        if re.fullmatch(rf"\(?{letter}[.):]?(?:{re.escape(options[index])})?", typed):
            return index
    choices = listing([f"`{each}`" for each in part.letters or part.options], "or")
    raise CannotRead(f"`{text.strip()}` is not one of the options. Answer with {choices}.")
