"""Choose an exam's questions, and draw variants that stay the same from run to run."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple

from autograder.author.course import Course
from autograder.author.exercise import Exercise
from autograder.author.problem import DrawnProblem, Written
from autograder.author.variants import problem_key, with_variants, written_key
from autograder.handout.exam.record import Drawn, Record, digest
from autograder.model.errors import InputError
from autograder.model.key import practice_key
from autograder.model.problem import ProblemKey, WrittenKey
from autograder.model.show import count, first_few, listing

SHEET_SUFFIX = "_problems"

Declared = DrawnProblem | Written
Asked = ProblemKey | WrittenKey


def choose(
    course: Course, chapters: Sequence[str], names: Sequence[str]
) -> tuple[list[Declared], list[str]]:
    """The questions that need no computer, and what to tell the user about the others."""
    with_problems = {c.name for c in course.chapters if len(c.questions) > len(c.exercises)}
    sheets = {
        name: name + SHEET_SUFFIX
        for name in chapters
        if name not in with_problems and name + SHEET_SUFFIX in with_problems
    }
    news = [f"Took {sheet}, since {name} has only code." for name, sheet in sheets.items()]
    selected = course.select_or_all([sheets.get(name, name) for name in chapters], names)
    chosen = [question for question in selected if not isinstance(question, Exercise)]
    if not chosen:
        remedy = "Write one with @chapter.problem"
        if with_problems:
            remedy = f"Give --chapter with {listing(sorted(with_problems), 'or')}"
        raise InputError(f"There is only code here, and an exam needs problems. {remedy}.")
    if code := [question.name for question in selected if isinstance(question, Exercise)]:
        news.append(f"Left out {count(len(code), 'code exercise')}: {first_few(code)}.")
    return chosen, news


def as_recorded(question: Declared, record: Record) -> Asked:
    """What the solutions now make of the recorded seeds. A new problem has no variants yet."""
    if isinstance(question, Written):
        return written_key(question, for_credit=True)
    seeds = record.questions[question.name].seeds if record.questions else []
    return with_variants(question, [question.draw(seed) for seed in seeds], for_credit=True)


def extended(question: Declared, asked: Asked, seed: int, wanted: int) -> Asked:
    """With new variants after the old, up to `wanted` if the problem has so many."""
    if isinstance(question, Written) or isinstance(asked, WrittenKey):
        return asked
    if len(asked.variants) >= wanted:
        return asked
    public = _public(question.name)
    variants = {variant.in_full for variant in asked.variants}
    drawn = problem_key(question, seed, wanted + len(public), public).variants
    fresh = [variant for variant in drawn if variant.in_full not in variants]
    return with_variants(question, [*asked.variants, *fresh][:wanted], for_credit=True)


def summary(asked: Asked) -> Drawn:
    heading = [asked.title, asked.points]
    if isinstance(asked, WrittenKey):
        return Drawn([], digest([heading, asked.kind, asked.prompt]), digest(asked.working))
    return Drawn(
        [variant.seed for variant in asked.variants],
        digest([heading, [variant.in_full for variant in asked.variants]]),
        digest([[v.working, *map(astuple, v.parts)] for v in asked.variants]),
    )


def cautions(questions: Sequence[Declared], asked: Sequence[Asked], wanted: int) -> Iterator[str]:
    problems = [each for each in asked if isinstance(each, ProblemKey)]
    if few := [f"{p.name} ({len(p.variants)})" for p in problems if len(p.variants) < wanted]:
        yield f"There are fewer than {wanted} variants of {first_few(few)}."
    if seen := [p.name for p in problems if p.variants[0].in_full in _public(p.name)]:
        yield f"Students can find the very same {first_few(seen)} in the book, with answers."
    for question, each in zip(questions, asked, strict=True):
        text = each.prompt if isinstance(each, WrittenKey) else each.variants[0].statement
        if files := [str(name) for name in question.chapter.data if str(name) in text]:
            yield f"{each.name} mentions {listing(files)}, which you must hand out yourself."


def _public(name: str) -> set[str]:
    practice = practice_key().problems.get(name)
    return {variant.in_full for variant in practice.variants} if practice else set()
