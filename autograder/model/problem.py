"""The questions that are not code, as plain data: problems, and what a person marks by hand."""

import hashlib
import json
import re
import zlib
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from string import ascii_uppercase
from typing import Any

STUDENT_ID = "student_id"
PLACEHOLDERS = {"written": "*Write your answer here.*", "plot": "# Draw your plot here."}


@dataclass(frozen=True)
class Part:
    """One number, or one choice among `options`. A problem's only part has no name."""

    name: str
    ask: str  # How to answer, and how precisely.
    options: list[str]
    # The number, or the index of the option. None in what is handed out for credit.
    right: float | None
    within: float
    mistakes: list[list[Any]]  # Each is a number or an index, and its hint.

    @property
    def letters(self) -> str:
        """None where an option is itself called `B`, since that could then mean two things."""
        has_clash = any(len(text) == 1 and text.isalpha() for text in map(plain, self.options))
        return "" if has_clash else ascii_uppercase[: len(self.options)]


@dataclass(frozen=True)
class Variant:
    """The texts are Markdown. `seed` draws the same numbers again, for a mended answer."""

    statement: str
    parts: list[Part]
    working: str
    seed: int = 0
    replaced_by: int | None = None  # The index of the variant that a mend put in its place.

    @property
    def substance(self) -> tuple[list[str], list[list[str]]]:
        """What rewording leaves alone: the numbers, the pictures' bytes and the options."""
        figures = re.findall(r"base64,[^)]*|\d+(?:\.\d+)?", self.statement)
        return figures, [list(map(plain, part.options)) for part in self.parts]

    @property
    def code(self) -> str:
        """Shown with the statement, so that a saved notebook tells which one it was."""
        return f"{zlib.crc32(self.in_full.encode()):08x}"[:6]

    @property
    def in_full(self) -> str:
        """The statement, and under it each part's options and precision."""
        paragraphs = [self.statement]
        for part in self.parts:
            paragraphs.append(f"`{part.name}`: {part.ask}" if part.name else part.ask)
            labels = [f"**{letter}.** " for letter in part.letters] or [""] * len(part.options)
            options = zip(labels, part.options, strict=True)
            paragraphs.append("\n".join(f"- {label}{option}" for label, option in options))
        return "\n\n".join(filter(None, paragraphs))

    def without_answers(self) -> "Variant":
        parts = [replace(part, right=None, within=0, mistakes=[]) for part in self.parts]
        return Variant(self.statement, parts, "")


@dataclass(frozen=True)
class _QuestionKey:
    name: str
    chapter: str
    points: float
    place: list[Any]  # As in `Key.order`.
    title: str
    section: str
    link: str

    @cached_property
    def fingerprint(self) -> str:
        """Changes when a verdict could. Points only scale a verdict, so they are left out."""
        data = asdict(self) | {"points": 0, "place": []}
        return hashlib.sha256(json.dumps(data).encode()).hexdigest()


@dataclass(frozen=True)
class ProblemKey(_QuestionKey):
    variants: list[Variant]
    # Whether the variants are secret, so that each student must take their own.
    for_credit: bool = False
    # Those that were handed out, and then mended. Students may have answered either.
    earlier: list[Variant] = field(default_factory=list)

    def variant(self, index: int) -> Variant:
        """The `earlier` ones are numbered on from the present ones."""
        late = index - len(self.variants)
        return self.variants[index] if late < 0 else self.earlier[late]

    def earlier_than(self, index: int) -> list[int]:
        numbered = enumerate(self.earlier, len(self.variants))
        return [number for number, variant in numbered if variant.replaced_by == index]

    @property
    def has_answers(self) -> bool:
        return self.variants[0].parts[0].right is not None

    @property
    def needs_id(self) -> bool:
        return self.for_credit and len(self.variants) > 1

    @cached_property
    def hints(self) -> dict[str, str]:
        """By the name that a verdict gives the mistake."""
        parts = (part for variant in self.variants for part in variant.parts)
        return {mistake_name(hint): hint for part in parts for _, hint in part.mistakes}

    @cached_property
    def practice(self) -> "ProblemKey":
        """The problem as `check` knows it."""
        if not self.for_credit:
            return self
        bare = [variant.without_answers() for variant in self.variants]
        return replace(self, variants=bare, earlier=[])

    def index_for(self, student_id: str, chosen: int | None = None) -> int:
        """`chosen` counts from 1, and only in practice."""
        if chosen is not None and not self.for_credit:
            return (chosen - 1) % len(self.variants)
        if not student_id:
            return 0
        digest = hashlib.sha256(f"{self.name} {student_id}".encode()).digest()
        return int.from_bytes(digest[:8]) % len(self.variants)


@dataclass(frozen=True)
class WrittenKey(_QuestionKey):
    kind: str  # One of PLACEHOLDERS.
    prompt: str
    rubric: list[list[Any]]  # Each is an item, and its worth out of `out_of`.
    out_of: float
    model_answer: str
    for_credit: bool = False

    @property
    def working(self) -> str:
        items = "\n".join(f"- {item} ({worth:g})" for item, worth in self.rubric)
        parts = {"A model answer": self.model_answer, "What earns the points": items}
        return "\n\n".join(f"**{title}**\n\n{text}" for title, text in parts.items() if text)

    @property
    def practice(self) -> "WrittenKey":
        return replace(self, rubric=[], model_answer="") if self.for_credit else self


def problem_from(data: dict[str, Any]) -> ProblemKey:
    def variants(name: str) -> list[Variant]:
        return [
            Variant(**variant | {"parts": [Part(**part) for part in variant["parts"]]})
            for variant in data.get(name, [])
        ]

    return replace(ProblemKey(**data), variants=variants("variants"), earlier=variants("earlier"))


def plain(text: str) -> str:
    """How options and the names of parts are compared: without case, spacing or markup."""
    return re.sub(r"""[\s`$*_"'‘’“”]""", "", text.replace("−", "-")).lower().removesuffix(".")


def as_id(value: Any) -> str:
    """`4101`, `"4101"` and `" 04101"` are one student. Empty for what cannot be an id."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, int | str):
        return ""
    text = "".join(c for c in str(value)[:200] if c.isprintable() and not c.isspace()).casefold()
    return text.lstrip("0") or text[:1]


def mistake_name(hint: str) -> str:
    words = re.findall(r"[a-z]+", hint.lower())[:4]
    return "_".join([*words, f"{zlib.crc32(hint.encode()):08x}"[:4]])
