"""The declarations that an exercise is written with."""

import inspect
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, TypeVar

from autograder.model.errors import unknown
from autograder.model.key import Mistake, Tolerance

Cases = Iterator[Any]
Function = Callable[..., Any]
F = TypeVar("F", bound=Function)
DEFAULT_TOLERANCE = Tolerance()


@dataclass(eq=False)
class Mistakes:
    """Mistakes that belong to no one exercise, for several to inherit."""

    mistakes: list[tuple[Mistake, Function]] = field(default_factory=list)

    def mistake(self, hint: str) -> Callable[[F], F]:
        def declare(wrong: F) -> F:
            self.mistakes.append((Mistake(wrong.__name__, " ".join(hint.split())), wrong))
            return wrong

        return declare


@dataclass(eq=False)
class Exercise:
    """A reference solution, which can still be called, with all that is needed to grade it."""

    reference: Function
    chapter: "Chapter"
    points: float
    example: tuple[Any, ...]
    hint: str
    explanation: str
    section: str
    forbid: Sequence[str]
    needs: Sequence[str]
    tolerance: Tolerance
    repeats: int
    time_factor: float
    equivalent: Mapping[str, str]
    groups: dict[str, Function] = field(default_factory=dict)
    mistakes: list[tuple[Mistake, Function]] = field(default_factory=list)
    right_answers: list[Function] = field(default_factory=list)
    acceptable: Function | None = None

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return self.reference(*arguments, **named)

    @property
    def name(self) -> str:
        return self.reference.__name__

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.reference).parameters)

    @property
    def statement(self) -> str:
        return inspect.getdoc(self.reference) or ""

    def cases(self, when: str) -> Callable[[F], F]:
        """Declare a group of cases. `when` completes "Your function is right except when …"."""

        def declare(generate: F) -> F:
            self.groups[when] = generate
            return generate

        return declare

    def mistake(self, hint: str, section: str = "") -> Callable[[F], F]:
        """Declare a wrong implementation, and the hint for a student whose outputs match it."""

        def declare(wrong: F) -> F:
            where = self.chapter.reference_to(section or self.section)
            self.mistakes.append((Mistake(wrong.__name__, " ".join(hint.split()), *where), wrong))
            return wrong

        return declare

    def inherits(self, source: "Exercise | Mistakes", *names: str) -> Callable[[F], F]:
        """Take over the mistakes of `source`, or the named ones, with their hints.

        The function declared takes a wrong function of `source`, and then a case's arguments.
        """
        known = {mistake.name: (mistake, wrong) for mistake, wrong in source.mistakes}
        if strangers := [name for name in names if name not in known]:
            raise unknown("mistake", strangers[0], known)

        def declare(adapt: F) -> F:
            for mistake, wrong in (known[name] for name in names or known):
                if not (isinstance(source, Exercise) and source.chapter is self.chapter):
                    section, link = self.chapter.reference_to(self.section)
                    mistake = replace(mistake, section=section, link=link)
                self.mistakes.append((mistake, partial(adapt, wrong)))
            return adapt

        return declare

    def right(self, answer: F) -> F:
        """Declare a differently written right answer, which the audit requires to pass."""
        self.right_answers.append(answer)
        return answer

    def accept(self, describe: F) -> F:
        """Declare the function from a case's arguments to a rule that all right answers meet."""
        self.acceptable = describe
        return describe


@dataclass(eq=False)
class Chapter:
    """One workbook's exercises. `lesson` is a URL, or a path within the course's site."""

    name: str
    title: str
    number: int = 100
    lesson: str = ""
    intro: str = ""
    exercises: list[Exercise] = field(default_factory=list)
    last_cell: Function | None = None

    def exercise(
        self,
        *,
        points: float,
        example: tuple[Any, ...],
        hint: str = "",
        explanation: str = "",
        section: str = "",
        forbid: Sequence[str] = (),
        needs: Sequence[str] = (),
        tolerance: Tolerance = DEFAULT_TOLERANCE,
        repeats: int = 1,
        time_factor: float = 1,
        equivalent: Mapping[str, str] | None = None,
    ) -> Callable[[Function], Exercise]:
        """Declare a reference solution. Its docstring is the statement, in Markdown."""

        def declare(reference: Function) -> Exercise:
            prose = inspect.cleandoc(hint), inspect.cleandoc(explanation)
            grading = forbid, needs, tolerance, repeats, time_factor, dict(equivalent or {})
            fields = reference, self, points, example, *prose, section, *grading
            exercise = Exercise(*fields)
            self.exercises.append(exercise)
            return exercise

        return declare

    def finale(self, use: F) -> F:
        """Declare the workbook's last cell, which puts the student's functions to use."""
        self.last_cell = use
        return use

    def reference_to(self, section: str) -> tuple[str, str]:
        """How to name a section of the lesson, and how to link to it."""
        if not section:
            return "", ""
        anchor = "-".join(re.findall(r"[a-z0-9]+", section.lower())).lstrip("0123456789-")
        return f'{self.title}, "{section}"', f"{self.lesson}#{anchor}" if self.lesson else ""
