"""The keys of problems and of written questions."""

import random
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from autograder.author.problem import SEED_BITS, DrawnProblem, Written
from autograder.model.problem import ProblemKey, Variant, WrittenKey

PRACTICE_VARIANTS = 12
SECRET_VARIANTS = 300
# A problem with few variants is not drawn for ever.
MAX_REPEATS = 60
UNREPEATABLE = "it differs each time. Take every random number from `rng`"
AMBIGUOUS = "two variants have one statement and different answers"


def problem_key(
    problem: DrawnProblem, secret: int | None, most: int, public: Collection[str] = ()
) -> ProblemKey:
    """Up to `most` different variants. Secret ones avoid the `public` statements if they can."""
    seeds = random.Random(f"{secret} {problem.name}")
    variants: dict[str, Variant] = {}
    repeats = 0
    while len(variants) < most and repeats < MAX_REPEATS:
        variant = problem.draw(seeds.getrandbits(SEED_BITS))
        known = variants.setdefault(variant.in_full, variant)
        repeats = 0 if known is variant else repeats + 1
        if answers_differ(known, variant):
            raise problem.fault(
                f"{AMBIGUOUS}. Put every number that the answer depends on into the statement"
            )
    if not is_repeatable(problem, list(variants.values())):
        raise problem.fault(UNREPEATABLE)
    unseen = [variant for text, variant in variants.items() if text not in public]
    return with_variants(problem, unseen or list(variants.values()), secret is not None)


def answers_differ(one: Variant, other: Variant) -> bool:
    return any(a.right != b.right for a, b in zip(one.parts, other.parts, strict=False))


def is_repeatable(problem: DrawnProblem, variants: list[Variant]) -> bool:
    return all(problem.draw(each.seed) == each for each in variants[:3])


def with_variants(problem: DrawnProblem, variants: list[Variant], for_credit: bool) -> ProblemKey:
    if len({tuple(part.name for part in variant.parts) for variant in variants}) > 1:
        raise problem.fault("its variants have different parts. Give them all the same names")
    return ProblemKey(*_heading(problem), variants, for_credit)


def redrawn(problem: DrawnProblem, old: ProblemKey) -> ProblemKey:
    """What the solutions now make of the random numbers that gave `old`."""
    variants = [problem.draw(variant.seed) for variant in old.variants]
    pairs = enumerate(zip(old.variants, variants, strict=True))
    replaced = [replace(was, replaced_by=i) for i, (was, now) in pairs if was.code != now.code]
    return replace(with_variants(problem, variants, old.for_credit), earlier=old.earlier + replaced)


def written_key(question: Written, for_credit: bool) -> WrittenKey:
    texts = question.kind, question.prompt, question.rubric, question.points, question.model_answer
    return WrittenKey(*_heading(question), *texts, for_credit)


def _heading(question: DrawnProblem | Written) -> tuple[str, str, float, list[Any], str, str, str]:
    chapter = question.chapter
    section, link = chapter.reference_to(question.section)
    place = chapter.place_of(question.name)
    return question.name, chapter.name, question.points, place, question.title, section, link
