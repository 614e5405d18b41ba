"""Decide whether the order and the labels of a table's rows count, and write that into a key."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from autograder.author.exercise import Exercise
from autograder.author.source import standalone
from autograder.model.codec import decode, encode, parts_marked
from autograder.model.key import Case, ExerciseKey
from autograder.model.show import listing
from autograder.model.tables import Table

_BY_VALUE = {"sort_values": 0, "nlargest": 1, "nsmallest": 1}  # Where each takes its columns.
_SORTS = {*_BY_VALUE, "sort_index", "sorted", "sort", "argsort", "lexsort", "most_common"}
_COUNTS = {"value_counts", "Counter"}
_REGROUPS = {*_COUNTS, "groupby", "merge", "melt", "pivot_table", "crosstab"}
_VALUES = "values"
_ANY_ORDER = re.compile(r"\bany order\b", re.IGNORECASE)
_AN_ORDER = re.compile(
    r"\b(sort(ed)?|order(ed)?|(a|de)scending|(in|de)creasing|alphabetical\w*"
    r"|(\w+est|most \w+|least \w+) (\w+ )?first)\b",
    re.IGNORECASE,
)
_ABOUT_COLUMNS = re.compile(r"columns? (may \w+ )?in any order|in (this|that) order", re.IGNORECASE)


@dataclass(frozen=True)
class RowRules:
    """For the results of one exercise. `Table` explains `order`."""

    has_row_numbers: bool
    order: list[Any] | None
    is_settled: bool  # Whether the author, the statement or a sort has set the order.
    regroups: bool

    def applied(self, data: Any) -> Any:
        """Encoded data, which is changed in place."""
        for part in parts_marked(data, "table"):
            table = decode(part)
            numbered = self.has_row_numbers and table.has_bare_numbers
            # With no label and no other column, only its position says what a value belongs to.
            is_free = not numbered or (self.regroups and len(table.columns) > 1)
            order = self.order if self.is_settled else [] if is_free else None
            part.update(numbered=numbered, order=encode(order))
        return data


def row_rules(exercise: Exercise, cases: Sequence[Case]) -> RowRules:
    """Only the practice cases have a say, so that `check` and `grade` agree."""
    tree = ast.parse(standalone(exercise.reference))
    calls = [(_name_of(node.func), node) for node in ast.walk(tree) if isinstance(node, ast.Call)]
    names = {name for name, _ in calls}
    sorts = [(name, call) for name, call in calls if name in _SORTS]
    practice = [case for case in cases if case.practice]
    order = _order_of(*sorts[0]) if len(sorts) == 1 else None
    statement = _ABOUT_COLUMNS.sub("", " ".join(exercise.statement.split()))
    is_asked_for = bool(_AN_ORDER.search(statement))
    if exercise.row_order:
        order = _stated_order(exercise, practice)
    elif not sorts and _ANY_ORDER.search(statement):
        is_asked_for = False
    elif not sorts and "value_counts" in names:
        order = ["count"]
    numbered = all(_has_row_numbers(case, bool(names & _COUNTS)) for case in practice)
    is_settled = bool(sorts or exercise.row_order or is_asked_for)
    return RowRules(numbered, order, is_settled, bool(names & _REGROUPS))


def _tables(data: Any) -> Iterator[Table]:
    return map(decode, parts_marked(data, "table"))


def _has_row_numbers(case: Case, counts: bool) -> bool:
    """Whether each index of bare integers counts from 0, or is taken from an argument's."""
    given = {n for t in _tables(case.arguments) if t.has_bare_numbers for n in t.labels}
    return all(
        not (counts and table.is_series) and (table.has_default_index or given >= set(table.labels))
        for table in _tables(case.value)
        if table.has_bare_numbers and table.size
    )


def _name_of(function: ast.expr) -> str:
    return getattr(function, "attr", None) or getattr(function, "id", "")


def _order_of(name: str, call: ast.Call) -> list[Any] | None:
    """The columns that a call sorts by, if it spells them out. Their ties are then left open."""
    if name not in _BY_VALUE:
        return None
    given = [word.value for word in call.keywords if word.arg in ("by", "columns")]
    if any(word.arg in ("kind", "key", "keep") for word in call.keywords):
        return None  # The author has thought about ties.
    if not (given := given or call.args[_BY_VALUE[name] :]):
        return [_VALUES]
    try:
        columns = ast.literal_eval(given[0])
    except ValueError:
        return None
    return columns if isinstance(columns, list) else [columns]


def _stated_order(exercise: Exercise, cases: Sequence[Case]) -> list[Any] | None:
    if isinstance(stated := exercise.row_order, str):
        return [] if stated == "any" else None
    for table in (table for case in cases for table in _tables(case.value)):
        known = [c.name for c in (*table.index, *table.columns)] + [_VALUES] * table.is_series
        if strangers := [name for name in stated if name not in known]:
            raise exercise.fault(
                f"its row_order names {strangers[0]!r}, which its result lacks. Choose from "
                + listing([repr(name) for name in known if name is not None], "or")
            )
    return list(stated)


def about_rows(key: ExerciseKey) -> str:
    """A sentence for the statement, so that neither author nor student has to guess."""
    tables = [table for case in key.cases for table in _tables(case.value) if table.size]
    if not tables:
        return ""
    if all(table.order == [] for table in tables):
        return "The rows may come in any order."
    heads = [[c.name for c in (*t.index, *t.columns)] for t in tables]
    if all(
        t.order and (t.is_series or all(name in names for name in t.order))
        for t, names in zip(tables, heads, strict=True)
    ):
        return "The order of the rows counts, but rows that tie may come in any order."
    return "The order of the rows counts."
