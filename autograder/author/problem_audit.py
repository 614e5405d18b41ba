"""Try many variants of a problem as a careful student would."""

import ast
import math
import re
from collections.abc import Iterator
from functools import lru_cache

from autograder.author.problem import DrawnProblem
from autograder.author.variants import (
    AMBIGUOUS,
    UNREPEATABLE,
    answers_differ,
    is_repeatable,
    with_variants,
)
from autograder.judge.problems import is_near, judge_problem
from autograder.model.errors import InputError
from autograder.model.problem import Part, Variant

_NUMBER = re.compile(r"(?<![\w.])[-−]?\d+(?:(?:,|\{,\}|\\,)\d{3}(?!\d))*(?:\.\d+)?(?:\\?%)?")
_PLAIN_DECIMAL = re.compile(r"-?[0-9]+\.[0-9]+")
_PICTURE = re.compile(r"\(data:[^)]*\)")
# From the arithmetic of a working to Python's.
_SPELLINGS = (
    (r"\\(left|right|bigg?[lr]?|[,;! ]|quad)|\{,\}|&", ""),
    (r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))"),
    (r"\\[dt]?frac(\d)(\d)", r"(\1/\2)"),
    (r"\\times|\\cdot|×", "*"),
    (r"\\sqrt\{([^{}]*)\}", r"((\1)**0.5)"),
    (r"\^\{([^{}]*)\}", r"**(\1)"),
    (r"\^", "**"),
    ("−", "-"),
    (r"(?<=[\d)]) *\(", "*("),
)
_ARITHMETIC = (ast.Expression, ast.BinOp, ast.UnaryOp, ast.Constant, ast.operator, ast.unaryop)


def audit_problem(problem: DrawnProblem, count: int) -> tuple[int, list[str]]:
    """How many of the variants differ, and each kind of fault with its first example."""
    try:
        variants = [problem.draw(seed) for seed in range(count)]
        key = with_variants(problem, variants, for_credit=False)
    except InputError as error:
        return 0, [str(error)]
    faults: dict[str, str] = {}
    if not is_repeatable(problem, variants):
        faults[UNREPEATABLE] = ""
    first: dict[str, Variant] = {}
    for index, variant in enumerate(variants):
        found = [fault for part in variant.parts for fault in _faults(part, variant)]
        if answers_differ(first.setdefault(variant.in_full, variant), variant):
            found.append((AMBIGUOUS, ""))
        if not judge_problem(key, index, _as_a_student_would(variant)):
            found.append(("the right answer, given as precisely as it asks, is rejected", ""))
        for fault, detail in found:
            statement = _PICTURE.sub("", variant.statement)
            faults.setdefault(fault, f"{detail}, in:\n{statement}".removeprefix(", "))
    if gives_itself_away(variants):
        faults["its statement holds its answer or its working"] = ""
    return len(first), [f"{kind}: {where}".removesuffix(": ") for kind, where in faults.items()]


def gives_itself_away(variants: list[Variant]) -> bool:
    """An answer may be among a statement's numbers by chance, but not in variant after variant."""

    def shows(variant: Variant, index: int) -> bool:
        part = variant.parts[index]
        if part.options or part.right is None:
            return False
        numbers = [n for n in _numbers_in(variant.statement) if is_near(n, part.right, part)]
        # A count or a round share is in most tables.
        return any(len(f"{abs(n):g}".replace(".", "").strip("0")) >= 3 for n in numbers)

    if any(len(v.working) > 20 and v.working in v.statement for v in variants):
        return True
    parts = range(len(variants[0].parts))
    return any(2 * sum(shows(v, index) for v in variants) > len(variants) for index in parts)


def _faults(part: Part, variant: Variant) -> Iterator[tuple[str, str]]:
    assert part.right is not None
    about = f" of `{part.name}`" if part.name else ""
    for value, hint in part.mistakes:
        if is_near(value, part.right, part):
            yield f"a mistake{about} counts as right (redraw=True avoids such numbers)", hint
    if not variant.working:
        yield "it has no working. Give Problem a `solution`", ""
    elif not part.options:
        if not any(is_near(number, part.right, part) for number in _numbers_in(variant.working)):
            yield f"the working never shows the answer{about}", f"{part.right:g}"
        for sum_shown, result in _last_steps(variant.working, part):
            if not is_near(result, part.right, part):
                detail = f"{sum_shown} is {result:g}, and the answer is {part.right:g}"
                yield f"the working{about}, as rounded, would be marked wrong", detail


def _as_a_student_would(variant: Variant) -> dict[str, str] | str:
    def typed(part: Part) -> str:
        assert part.right is not None
        if part.options:
            return part.options[int(part.right)]
        places = math.ceil(-math.log10(2 * part.within)) if part.within else 6
        return f"{part.right:.{max(places, 0)}f}"

    answers = {part.name: typed(part) for part in variant.parts}
    return answers.get("", answers)


@lru_cache(maxsize=16)
def _numbers_in(text: str) -> tuple[float, ...]:
    found = []
    for token in _NUMBER.findall(_PICTURE.sub("", text)):
        number = float(re.sub(r"[^-\d.]", "", token.replace("−", "-")))
        found += [number, number / 100] if token.endswith("%") else [number]
    return tuple(found)


def _last_steps(working: str, part: Part) -> Iterator[tuple[str, float]]:
    """Each sum of plain numbers that is said to equal the answer, with what it really comes to."""
    assert part.right is not None
    for formula in re.findall(r"\$\$?([^$]+)\$", working):
        *steps, last = (step.strip(" .,\n") for step in re.split(r"=|\\approx|≈", formula))
        shown = _value_of(last)
        # An earlier step may come to 10 when the answer is 9.67. That is not the answer, rounded.
        if shown is None or not is_near(shown, part.right, part):
            continue
        is_answer = shown == round(part.right, len(last.partition(".")[2]))
        result = _value_of(steps[-1]) if steps and is_answer and part.within else None
        if result is not None and not math.isclose(result, shown):  # An exact step rounds nothing.
            yield steps[-1], result


@lru_cache(maxsize=4096)
def _value_of(latex: str) -> float | None:
    if _PLAIN_DECIMAL.fullmatch(latex):  # As most are.
        return float(latex)
    for pattern, spelling in _SPELLINGS * 2:  # Twice, for a fraction inside a fraction.
        latex = re.sub(pattern, spelling, latex)
    try:
        tree = ast.parse(" ".join(latex.split()), mode="eval")
        if all(isinstance(node, _ARITHMETIC) for node in ast.walk(tree)):
            return float(eval(compile(tree, "", "eval")))
    except (SyntaxError, ArithmeticError, TypeError, ValueError):
        pass
    return None
