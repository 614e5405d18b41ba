"""The declarations for questions that are not code: problems, written answers and plots."""

import base64
import inspect
import io
import math
import numbers
import re
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from autograder.author.exercise import fault_in
from autograder.model.errors import InputError, last_frame
from autograder.model.problem import Part, Variant, plain
from autograder.model.show import listing

if TYPE_CHECKING:
    from autograder.author.chapter import Chapter

MAX_DRAWS = 1000
SEED_BITS = 48
MAX_OPTIONS = 26
_ESCAPES = {"\a": "a", "\b": "b", "\f": "f", "\r": "r", "\t": "t", "\v": "v"}
_PICTURE_TYPES = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".svg": "svg+xml"}


class Misdeclared(Exception):
    """Says what is wrong and how to mend it. Whoever catches it adds the file and the question."""


@dataclass(frozen=True)
class Number:
    """A whole number may go without `within`. `mistakes` maps wrong values to their hints."""

    value: float
    within: float | None = None
    mistakes: Mapping[Any, str] = field(default_factory=dict)

    def part(self, name: str) -> Part:
        value = _finite(self.value, "its answer")
        if self.within is None and not isinstance(self.value, numbers.Integral):
            raise Misdeclared(f"its answer {value:g} has no tolerance. Add one, as within=0.005")
        if (within := _finite(self.within or 0, "`within`")) < 0:
            raise Misdeclared("`within` is below 0. Give the largest error that is still right")
        ask = "Give a whole number." if self.within is None else "Give the exact number."
        if within:
            # Few digits, since a tolerance that is a share of the answer would give it away.
            unit = 10.0 ** math.floor(math.log10(within) + 1e-9)
            stated = np.format_float_positional(unit * int(within / unit + 1e-9), 12, trim="-")
            ask = f"Give a number, to within {stated}."
        wrong = [[_finite(m, "a mistake"), one_line(hint)] for m, hint in self.mistakes.items()]
        return Part(name, ask, [], value, within, wrong)


@dataclass(frozen=True)
class Choice:
    """`mistakes` maps wrong options to their hints. The options are shown in this order."""

    options: Sequence[Any]
    right: Any
    mistakes: Mapping[Any, str] = field(default_factory=dict)

    def part(self, name: str) -> Part:
        options = [one_line(str(option)) for option in self.options]
        if isinstance(self.options, str | set) or not 2 <= len(options) <= MAX_OPTIONS:
            raise Misdeclared(f"a Choice needs a list of 2 to {MAX_OPTIONS} options")
        if len(set(map(plain, options)) - {""}) < len(options):
            raise Misdeclared(
                f"the options {options} are not all different, apart from case and spacing. "
                "Reword one"
            )

        def index(option: Any) -> int:
            if (text := " ".join(str(option).split())) not in options:
                known = listing(list(map(repr, options)), "or")
                raise Misdeclared(f"{option!r} is not one of its options. Use {known}")
            return options.index(text)

        wrong = [[index(option), one_line(hint)] for option, hint in self.mistakes.items()]
        return Part(name, "Choose one.", options, index(self.right), 0, wrong)


@dataclass(frozen=True)
class Problem:
    """One variant. `statement` and `solution` are Markdown, with maths between dollar signs."""

    statement: str
    answer: Number | Choice | Mapping[str, Number | Choice]
    solution: str = ""

    def variant(self, seed: int) -> Variant:
        named = self.answer if isinstance(self.answer, Mapping) else {"": self.answer}
        if not named or not all(isinstance(each, Number | Choice) for each in named.values()):
            raise Misdeclared(
                "its answer must be a Number, a Choice, or a dict of those. "
                "Write it like answer=Number(0.47, within=0.005)"
            )
        is_named = all(isinstance(name, str) and re.fullmatch(r"\w[\w ]*", name) for name in named)
        if named is self.answer and not (is_named and len(set(map(plain, named))) == len(named)):
            raise Misdeclared("its parts need different names, made of letters, digits and spaces")
        if not (statement := markdown(self.statement)):
            raise Misdeclared("its statement is empty. Give Problem the question to ask")
        parts = [answer.part(name) for name, answer in named.items()]
        return Variant(statement, parts, markdown(self.solution), seed)


@dataclass(eq=False)
class _Question:
    name: str
    chapter: "Chapter"
    points: float
    title: str
    section: str
    file: str

    def fault(self, text: str) -> InputError:
        return fault_in(self.file, self.name, text)


@dataclass(eq=False)
class DrawnProblem(_Question):
    """A problem's function, which gives a `Problem` for each generator, or None to draw again."""

    function: Callable[..., Problem | None]
    redraw: bool

    def __call__(self, *arguments: Any) -> Problem | None:
        return self.function(*arguments)

    @cached_property
    def _takes_a_generator(self) -> bool:
        return bool(inspect.signature(self.function).parameters)

    def draw(self, seed: int) -> Variant:
        """A variant's own seed also counts the draws, so that it gives that very one again."""
        kept, seed = divmod(seed, 2**SEED_BITS)
        rng = np.random.default_rng([seed, zlib.crc32(self.name.encode())])
        arguments = [rng] if self._takes_a_generator else []
        try:
            for number in range(1, MAX_DRAWS + 1):
                if (problem := self.function(*arguments)) is None or number < kept:
                    continue
                if not isinstance(problem, Problem):
                    raise Misdeclared("it must return Problem(statement, answer=...)")
                variant = problem.variant(number * 2**SEED_BITS + seed)
                if number == kept or not (self.redraw and any(map(has_clash, variant.parts))):
                    return variant
        except Misdeclared as cause:
            raise self.fault(str(cause)) from None
        except Exception as error:
            raise self.fault(f"it fails while it is drawn.\n{last_frame(error)}") from error
        raise self.fault(
            f"none of {MAX_DRAWS} draws could be used. See that it returns a Problem"
            + (", whose mistakes are further apart than twice `within`" if self.redraw else "")
        )


@dataclass(eq=False)
class Written(_Question):
    kind: str
    prompt: str
    rubric: list[list[Any]]
    model_answer: str


def has_clash(part: Part) -> bool:
    """Whether one typed number could be both the answer and a mistake, or be two mistakes."""
    values: list[Any] = [part.right, *(value for value, _ in part.mistakes)]
    return any(abs(a - b) <= 2 * part.within + 1e-9 for a, b in combinations(values, 2))


def markdown(text: Any) -> str:
    """Without the source's indentation, even where a table of its own has been put into it."""
    if not isinstance(text, str):
        raise Misdeclared(f"{text!r} stands where text is needed. Put it in quotes")
    if escape := next((letter for code, letter in _ESCAPES.items() if code in text), ""):
        raise Misdeclared(f'Python took \\{escape} in its text for an escape. Start it with r"')
    if re.search(r"Figure\(\d+x\d+\)", text):
        raise Misdeclared("a figure stands in its text as it is. Embed it with `picture`")
    if linked := re.search(r"!\[[^]]*\]\((?!data:)([^)]*)\)", text):
        raise Misdeclared(
            f"its picture {linked[1]} would not reach the students. Embed it with `picture`"
        )
    if margin := re.match(r"\s*\n( *)", text):
        return re.sub(rf"(?m)^ {{0,{len(margin[1])}}}", "", text).strip()
    return inspect.cleandoc(text)


def table(header: Iterable[Any], rows: Iterable[Iterable[Any]]) -> str:
    """A Markdown table, to put in a statement. Floats are cut to six digits."""

    def line(cells: Iterable[Any]) -> str:
        texts = (f"{cell:g}" if isinstance(cell, float) else str(cell) for cell in cells)
        return "| " + " | ".join(text.replace("|", "\\|") for text in texts) + " |"

    header = list(header)
    return "\n".join([line(header), line(["---"] * len(header)), *map(line, rows)])


def picture(source: Any, alt: str) -> str:
    """Markdown that embeds a Matplotlib figure, the text of an SVG, or a PNG, JPEG or SVG file."""
    if hasattr(source, "savefig"):
        import matplotlib.pyplot as plt

        file = io.BytesIO()
        source.savefig(file, format="png", bbox_inches="tight", metadata={"Software": None})
        plt.close(source)
        kind, data = "png", file.getvalue()
    elif isinstance(source, str) and "<svg" in source:
        kind, data = "svg+xml", source.strip().encode()
    elif (suffix := Path(source).suffix.lower()) in _PICTURE_TYPES:
        kind, data = _PICTURE_TYPES[suffix], Path(source).read_bytes()
    else:
        raise Misdeclared(f"{source} is not a picture that it can embed. Save it as PNG or SVG")
    words = re.sub(r"[][\s]+", " ", alt).strip()
    return f"![{words}](data:image/{kind};base64,{base64.b64encode(data).decode()})"


def _finite(value: Any, what: str) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise Misdeclared(f"{what} is {value!r}, which is not a number. For words, use Choice")
    if not math.isfinite(value):
        raise Misdeclared(f"{what} is {value}. Return None for such numbers, to draw again")
    return float(f"{float(value):.12g}")


def one_line(text: Any) -> str:
    """The Markdown of a hint, an option or a rubric's item."""
    return " ".join(markdown(text).split())
