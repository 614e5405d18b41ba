"""The declarations that an exercise is written with."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from autograder.model.errors import InputError, unknown
from autograder.model.key import Mistake, Tolerance
from autograder.model.script import SCRIPT_PARAMETER

if TYPE_CHECKING:
    from autograder.author.chapter import Chapter

Cases = Iterator[Any]
Function = Callable[..., Any]
F = TypeVar("F", bound=Function)


def fault_in(file: str | None, question: str, text: str) -> InputError:
    """Tell an author what is wrong with a question of any kind."""
    return InputError(f"{file}, {question}: {text}{'' if text.endswith(('.', '?')) else '.'}")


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
    example: Any  # A tuple, or a function that gives one.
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
    row_order: str | Sequence[Any] = ""

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return self.reference(*arguments, **named)

    def __mro_entries__(self, bases: Any) -> tuple[Any, ...]:
        """So that a mistake, or a later exercise, can be a subclass."""
        return (self.reference,)

    def __instancecheck__(self, value: Any) -> bool:
        return isinstance(value, self.reference)  # type: ignore[arg-type]

    def __getattr__(self, name: str) -> Any:
        """A class's own constants and static methods."""
        if name.startswith("__") or not inspect.isclass(vars(self).get("reference")):
            raise AttributeError(f"an exercise has no attribute {name!r}")
        return getattr(self.reference, name)

    @property
    def is_class(self) -> bool:
        return inspect.isclass(self.reference)

    @property
    def name(self) -> str:
        return self.reference.__name__

    def fault(self, text: str) -> InputError:
        return fault_in(inspect.getsourcefile(self.reference), self.name, text)

    @property
    def example_arguments(self) -> tuple[Any, ...]:
        return tuple(self.example() if inspect.isfunction(self.example) else self.example)

    @property
    def parameters(self) -> list[str]:
        if self.is_class:
            return [SCRIPT_PARAMETER]
        return list(inspect.signature(self.reference).parameters)

    @property
    def statement(self) -> str:
        return inspect.getdoc(self.reference) or ""

    def cases(self, when: str) -> Callable[[F], F]:
        """Declare a group of cases. `when` completes "Your function is right except when …"."""

        if not isinstance(when, str):
            raise self.fault(f'`cases` needs its words. Write @{self.name}.cases("x is short")')

        def declare(generate: F) -> F:
            if when in self.groups:
                raise self.fault(f"two groups of cases are called {when!r}. Reword one")
            self.groups[when] = generate
            return generate

        return declare

    def mistake(self, hint: str, section: str = "") -> Callable[[F], F]:
        """Declare a wrong implementation, and the hint for a student whose outputs match it."""

        if not isinstance(hint, str):
            raise self.fault(f'a mistake needs a hint. Write @{self.name}.mistake("The hint.")')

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
            raise self.fault(str(unknown("mistake", strangers[0], known)))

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
