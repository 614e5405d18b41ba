"""Where a wrong answer goes wrong, as plain data, and the words for each kind of slip."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from autograder.model.answer import tidy
from autograder.model.show import listing

# The likeliest first, which is the order of the search. `{}` is a piece of the student's line.
SLIPS = {
    "leaves_early": "It ends the loop in the first round that reaches it. Should it wait until "
    "the loop has seen everything?",
    "indented_too_far": "Look at its indentation. It belongs to the block above it, and so runs "
    "in each round of that loop, or only when that test holds.",
    "indented_too_little": "Look at its indentation. It stands outside the block above it, and "
    "so runs only once that block is over.",
    "overwrites": "Each time it runs, it throws away what `{}` held. Should it build on that?",
    "reset_in_loop": "It starts `{}` afresh in every round of the loop, which loses the rest.",
    "not_reset": "It sets `{}` just once, so each round of the loop starts with what the last one "
    "left.",
    "not_updated": "After it, `{}` still has its old value, and the next round depends on it.",
    "left_over": "`{}` belongs to a loop that has ended, so it holds that loop's last value.",
    "swap": "It overwrites `{}` before the next line can use the old value, so nothing is swapped.",
    "no_return": "It works out a value, but does not hand it back.",
    "not_called": "`{}` is named here, but not called, so you get the function and not its result.",
    "result_dropped": "`{}` makes a new value and leaves the old one as it was. Nothing here keeps "
    "the new one.",
    "in_place": "`{}` changes its list and gives back None, which is what this line then keeps.",
    "rounding": "`{}` throws away digits that the result needs.",
    "direction": "`{}` makes a whole number. Does it round in the direction that you need?",
    "conversion": "`{}` turns the values into another type, and not every input survives that.",
    "comparison": "Look at the comparison `{}`. When should it hold, and what if its two sides "
    "are equal?",
    "repeats": "It goes through `{}` item by item. Should a value that comes twice count twice?",
    "function": "Is `{}` the function that you want? Look up exactly what it gives back.",
    "brackets": "Check the order of operations in `{}`. Powers come first, then `*` and `/`, and "
    "then `+` and `-`.",
    "operator": "Look at the operator `{}`. Is it the one in the formula?",
    "accumulates": "It adds to what `{}` already held. Should it?",
    "not_looked_up": "`{}` is a position or a key. Do you want that here, or what is stored there?",
    "off_by_one": "`{}` is off by one. Try the first and the last position by hand: counting "
    "starts at 0, and a range or slice stops before its end.",
    "axis": "Check whether `{}` should go by rows or by columns. Rows are axis 0.",
    "swapped": "The parts of `{}` may be the wrong way round.",
    "constant": "Does `{}` belong here, and is it the right value?",
    "name": "Is `{}` the name that you mean here?",
    "position": "`{}` is an item. Do you want the item here, or its position?",
    "option": "Look at the options of `{}`, both those that you give and its defaults.",
    "condition": "Look at the test `{}`. Say in words when it should hold, and compare.",
    "stop": "Look at when this loop stops, and whether it should go on after this point.",
    "shared": "`{}` is not copied here, so a change to one name's value shows under the other.",
    "type": "`{}` is not of the type that the next step needs. A list, an array and a whole number "
    "each behave in their own way.",
    "order": "It takes `{}` in the order that it happens to have. Which order do you need?",
    "unordered": "`{}` forgets the order that its items came in.",
    "sign": "Check the sign of `{}`.",
    "extra_step": "`{}` does something that the exercise does not ask for.",
    "missing_step": "Something more has to be done with `{}`. Compare it with the exercise, term "
    "by term.",
    "one_pass": "This loop goes through once. Is one pass enough to finish the job?",
    "not_placed": "This loop can end without having found a place, and then `{}` is lost.",
    "other_value": "`{}` is not the value that this step needs.",
    "too_late": "It comes after the step above it. Is that the right order?",
    "stray_line": "Does the exercise call for this line at all?",
    "zero": "`{}` can be zero here, and that case needs a rule of its own.",
    "first_case": "An empty or smallest input needs an answer of its own, before the main work.",
    "last_case": "When the code gets past this block, nothing is returned. That case needs an "
    "answer too.",
}
# These are seen in a run, and no edit is needed to vouch for them.
SIGHTINGS = {
    "default_kept": "The default value of `{}` is made once, and shared by all calls. So each call "
    "starts with what the last one left in it.",
    "global_kept": "`{}` lives outside the function and is changed by it, so the same input gives "
    "another result the second time.",
    "changed_in_loop": "It changes `{}` while a loop is going through that very list, so the loop "
    "skips some items.",
    "log_of_zero": "It takes the logarithm of 0, which is minus infinity, and 0 times that is nan.",
    "bad_division": "It divides by zero, which gives an infinity or a nan.",
    "bad_value": "This is where a nan first appears.",
}
# These add nothing to the explanation of an exception on the same line.
_VAGUE = ("type", "condition", "conversion", "function", "option", "missing_step", "operator")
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
        words = (SLIPS | SIGHTINGS)[self.slip].replace("{}", self.piece)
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
        if len(said) == 1 and explained.startswith(f"Line {self.leads[0].line}:"):
            said = [] if self.leads[0].slip in _VAGUE else said
        if len(said) > 1 and not self.needs_all:
            said[1] = f"Or else: {said[1]}"
        if self.leads and self.leads[0].slip in SLIPS:
            where = "to that line" if len(self.leads) == 1 else "to either line"
            if self.needs_all:
                where = "for each of those"
            if self.leads[0].slip in ("first_case", "last_case"):
                where = "there"
            effect = "is enough to pass every practice case"
            if self.is_partial:
                effect = "gets more practice cases right, but something else is wrong too"
            said.append(f"A small change {where} {effect}.")
        return said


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
