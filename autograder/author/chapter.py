"""A chapter, on which every question is declared."""

import inspect
import keyword
import math
import numbers
import re
import sys
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from autograder.author.exercise import Exercise, F, Function
from autograder.author.problem import DrawnProblem, Misdeclared, Written, markdown, one_line
from autograder.author.use import Use
from autograder.model.key import Tolerance
from autograder.model.problem import STUDENT_ID

DEFAULT_TOLERANCE = Tolerance()
# A workbook has other uses for these names.
_TAKEN = ("check", "np", "os", "problem", "progress", "sys", "total", STUDENT_ID)

Question = Exercise | DrawnProblem | Written


@dataclass(eq=False)
class Chapter:
    """One workbook's questions. `lesson` is a URL, or a path within the course's site.

    `data` names files in the folder of solutions. An `optional` chapter is graded only if chosen.
    """

    name: str
    title: str
    number: float = 100
    lesson: str = ""
    intro: str = ""
    exercises: list[Exercise] = field(default_factory=list)
    last_cell: Function | None = None
    data: Sequence[str] = ()
    optional: bool = False
    questions: list[Question] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.questions[:0] = self.exercises

    def exercise(
        self,
        *,
        points: float,
        example: tuple[Any, ...] | Use | Callable[[], tuple[Any, ...]],
        hint: str = "",
        explanation: str = "",
        section: str = "",
        forbid: Sequence[str] = (),
        needs: Sequence[str] = (),
        tolerance: Tolerance = DEFAULT_TOLERANCE,
        repeats: int = 1,
        time_factor: float = 1,
        equivalent: Mapping[str, str] | None = None,
        row_order: str | Sequence[Any] = "",
    ) -> Callable[[Function], Exercise]:
        """Declare a reference function or class. Its docstring is the statement, in Markdown."""

        def declare(reference: Function) -> Exercise:
            prose = inspect.cleandoc(hint), inspect.cleandoc(explanation)
            grading = forbid, needs, tolerance, repeats, time_factor, dict(equivalent or {})
            shown = (example,) if isinstance(example, Use) else example
            fields = reference, self, points, shown, *prose, section, *grading
            exercise = Exercise(*fields, row_order=row_order)
            _vet(exercise)
            self.exercises.append(exercise)
            self.questions.append(exercise)
            return exercise

        return declare

    def problem(
        self, *bare: Function, points: float = 0, section: str = "", redraw: bool = False
    ) -> Callable[[Function], DrawnProblem]:
        """Declare a function from a generator to a `Problem`. Its docstring is the title.

        With `redraw`, numbers are passed over if they bring a mistake close to the answer.
        """

        def declare(draw: Function) -> DrawnProblem:
            title = (inspect.getdoc(draw) or "").partition("\n")[0].removesuffix(".")
            heading = draw.__name__, self, points, title, section, draw.__code__.co_filename
            self._add(problem := DrawnProblem(*heading, draw, redraw))
            return problem

        if bare:  # Written without brackets, and so without points, which `declare` refuses.
            declare(*bare)
        return declare

    def written(
        self,
        name: str,
        *,
        points: float,
        prompt: str,
        rubric: Mapping[str, float] | None = None,
        answer: str = "",
        title: str = "",
        section: str = "",
    ) -> Written:
        """Declare a question that is answered in words. `answer` is a model answer."""
        return self._by_hand("written", name, points, prompt, rubric, answer, title, section)

    def plot(
        self,
        name: str,
        *,
        points: float,
        prompt: str,
        rubric: Mapping[str, float] | None = None,
        answer: str = "",
        title: str = "",
        section: str = "",
    ) -> Written:
        """Declare a question that is answered with a picture. `answer` is a model answer."""
        return self._by_hand("plot", name, points, prompt, rubric, answer, title, section)

    def _by_hand(
        self,
        kind: str,
        name: str,
        points: float,
        prompt: str,
        rubric: Mapping[str, float] | None,
        answer: str,
        title: str,
        section: str,
    ) -> Written:
        file = sys._getframe(2).f_code.co_filename
        question = Written(name, self, points, title, section, file, kind, "", [], "")
        self._add(question)
        rubric = {"The answer is right": points} if rubric is None else rubric
        try:
            if not isinstance(rubric, Mapping) or not all(map(_is_number, rubric.values())):
                raise Misdeclared('its rubric must give each item a worth, as in {"An example": 1}')
            if not math.isclose(total := sum(max(w, 0) for w in rubric.values()), points):
                raise Misdeclared(
                    f"its rubric adds up to {total:g}, and it is worth {points:g}. Change either"
                )
            question.prompt, question.model_answer = markdown(prompt), markdown(answer)
            question.rubric = [[one_line(item), w] for item, w in rubric.items()]
        except Misdeclared as cause:
            raise question.fault(str(cause)) from None
        return question

    def _add(self, question: DrawnProblem | Written) -> None:
        name = question.name
        if not str(name).isidentifier() or keyword.iskeyword(name) or name in _TAKEN:
            raise question.fault("this name cannot stand in a workbook. Choose one like why_ratio")
        if not (_is_number(question.points) and question.points > 0):
            raise question.fault("its points must be a number above 0, as in (points=2)")
        self.questions.append(question)

    def place_of(self, name: str) -> list[Any]:
        position = [question.name for question in self.questions].index(name)
        return [self.number, self.name, position]

    def finale(self, use: F) -> F:
        """Declare the workbook's last cell, which puts the student's functions to use."""
        self.last_cell = use
        return use

    def reference_to(self, section: str) -> tuple[str, str]:
        """How to name a section of the lesson, and how to link to it."""
        if not section:
            return "", ""
        plain = unicodedata.normalize("NFKD", section.lower()).encode("ascii", "ignore").decode()
        anchor = "-".join(re.findall(r"[a-z0-9]+", plain)).lstrip("0123456789-")
        return f'{self.title}, "{section}"', f"{self.lesson}#{anchor}" if self.lesson else ""


def _vet(exercise: Exercise) -> None:
    if not (_is_number(exercise.points) and exercise.points >= 0):
        raise exercise.fault("its points must be a number, and not negative. Write points=2")
    if not (isinstance(exercise.example, tuple | list) or inspect.isfunction(exercise.example)):
        form = "Use(...).method(...)" if exercise.is_class else "(x,) for one argument"
        raise exercise.fault(f"its example is not a case. Write example={form}")
    for name in ("forbid", "needs"):
        if isinstance(text := getattr(exercise, name), str) and text:
            raise exercise.fault(f'{name} must be a list. Write {name}=["{text}"]')
    if isinstance(exercise.row_order, str) and exercise.row_order not in ("", "any", "same"):
        raise exercise.fault(
            'its row_order must be "any", "same" or a list of the columns to sort by, such as '
            f'["{exercise.row_order}"]'
        )
    parameters = () if exercise.is_class else inspect.signature(exercise.reference).parameters
    for parameter in parameters.values() if parameters else ():
        if parameter.kind in (parameter.KEYWORD_ONLY, parameter.VAR_KEYWORD):
            raise exercise.fault(
                f"cases are passed by position, so `{parameter.name}` cannot be given. Make it an "
                "ordinary parameter"
            )


def _is_number(value: Any) -> bool:
    return isinstance(value, numbers.Real) and math.isfinite(value)
