"""Where a wrong answer goes wrong, as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from autograder.model.answer import tidy
from autograder.model.show import listing
from autograder.model.slips import SIGHTINGS, SLIPS, words_for

# These add nothing to the explanation of an exception on the same line.
_VAGUE = ("type", "condition", "conversion", "for_arrays", "option", "missing_step", "falsy")
# These are wrong wherever they stand. Any other edit may only make up for a fault elsewhere.
_SURE = ("equals_plus", "caret", "in_place", "not_called", "swap", "no_return", "returns_none")
MAX_TRACE_ROWS, MAX_TRACE_COLUMNS = 14, 8


@dataclass(frozen=True)
class Lead:
    """A line of the student's, numbered as they see it in `place`."""

    place: str
    line: int
    text: str
    slip: str
    piece: str = ""
    also: Sequence[int] = ()  # Other lines with the same slip.
    # The lines before and after the edit, as a diff. Only the page offers it.
    mended: str = ""

    @property
    def words(self) -> str:
        words = words_for(self.slip, self.piece)
        others = listing([f"line {line}" for line in self.also]) if self.also else ""
        return f"{words} The same goes for {others}." if others else words


@dataclass
class Advice:
    leads: list[Lead] = field(default_factory=list)
    # Whether it takes all of the leads to pass the practice cases, and not just any one.
    needs_all: bool = False
    # Whether an edit gets more cases right, and not all.
    is_partial: bool = False
    # A call, and then a table whose first row is its headings.
    traced_call: str = ""
    trace: list[list[str]] = field(default_factory=list)

    def sentences(self, explained: str = "") -> list[str]:
        """`explained` is what the student has been told already."""
        said = [f"Line {lead.line}, `{lead.text}`: {lead.words}" for lead in self.leads]
        if len(said) == 1 and f"Line {self.leads[0].line}:" in explained:
            slip = self.leads[0].slip
            is_told = slip in _VAGUE or (slip == "caret" and "`^`" in explained)
            said = [] if is_told and not self.leads[0].also else said
        if len(said) > 1 and not self.needs_all:
            said[1] = f"Or else: {said[1]}"
        if self.leads and (self.needs_all or self.leads[0].slip in SLIPS):
            said.append(self._what_was_tried())
        return said

    def _what_was_tried(self) -> str:
        first, *others = self.leads
        change, doubt = f"A small change to line {first.line}", ""
        if any(lead.slip not in _SURE for lead in self.leads):
            doubt = " That is a clue, not proof: the cause may be in another line."
        if first.slip in ("when_empty", "when_alike", "when_zero", "last_case"):
            change = "A small addition"
        if others and not self.needs_all:
            change = "Changing either line"
        elif others or first.also:
            change = "Changing all of those places"
        if self.is_partial:
            return f"{change} would get more practice cases right, but not all.{doubt}"
        return f"{change} would make the practice cases pass.{doubt}"


def advice_from(data: Any) -> Advice:
    """From JSON, which may come from a student's process. Raises ValueError if it is not advice."""
    try:
        leads = [
            Lead(
                *(tidy(lead["place"]), int(lead["line"]), tidy(lead["text"]), lead["slip"]),
                piece=tidy(lead["piece"]),
                also=[int(line) for line in lead["also"][:5]],
            )
            for lead in data["leads"][:2]
        ]
        if any(lead.slip not in SLIPS | SIGHTINGS for lead in leads):
            raise ValueError("not a slip")
        rows = data["trace"][: MAX_TRACE_ROWS + 1]
        trace = [[tidy(cell) for cell in row[:MAX_TRACE_COLUMNS]] for row in rows]
        return Advice(
            leads,
            bool(data["needs_all"]),
            bool(data["is_partial"]),
            tidy(data["traced_call"]),
            trace,
        )
    except (TypeError, KeyError, OverflowError) as error:
        raise ValueError("not advice") from error
