"""Find the column of a gradebook that takes the marks, and what it is out of."""

import re
from dataclasses import dataclass

from autograder.intake.roster import DESCRIBES_A_PERSON
from autograder.intake.tables import Table, plain, read_number
from autograder.model.errors import InputError

# How Canvas, Blackboard, Brightspace and Moodle head a column that takes marks.
_MARK_COLUMN = re.compile(
    r".*\(\d+\)|(?!(Weighted )?Total \[).*\|\s*\d+|.* Points Grade\b.*|Grade",
    re.IGNORECASE | re.DOTALL,
)
_MAXIMUM_IN_HEADER = re.compile(r"(?:Total[ _]?Pts|Max[ _]?Points) *: *(\d[\d.,]*)", re.IGNORECASE)
_PERCENTAGE = re.compile(r"(?i)Percentage\]|(%|\bpercent(age)?)\)?$")
_NOT_POINTS = re.compile(r"(?i) (Scheme Symbol|Grade Symbol|Weighted Grade)( *<.*)?$")


@dataclass
class MarkColumn:
    index: int
    # The text of its maximum, for the whole column or for each row that has its own.
    maximum: str
    row_maxima: dict[int, str]


def find_column(table: Table, title: str | None, out_of: float | None) -> MarkColumn:
    index = _choose_column(table, title)
    _refuse_words(table, index)
    in_header = _MAXIMUM_IN_HEADER.search(table.header[index])
    possible = [row for row in table.body if "pointspossible" in map(plain, table.rows[row])]
    maximum = in_header[1] if in_header else table.cell(possible[0], index) if possible else ""
    row_maxima = {row: text for row in table.body if (text := table.value(row, ["maximumgrade"]))}
    # A row whose own maximum is blank has the others'.
    maximum = maximum or next(iter(row_maxima.values()), "")
    if out_of:
        column = MarkColumn(index, str(out_of), {})
    else:
        column = MarkColumn(index, maximum, row_maxima)
        for row, text in [*row_maxima.items(), ((possible or [table.header_row])[0], maximum)]:
            if text and (problem := _problem_with_maximum(table, text)):
                raise table.error(row, f"{problem}. Give its maximum with --gradebook-max")
    _refuse_percentages(table, column)
    return column


def _problem_with_maximum(table: Table, text: str) -> str:
    if table.delimiter != "," and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text):
        return f"the point in {text!r} could mark decimals or thousands"
    try:
        return "" if read_number(text) > 0 else "the column is worth no points"
    except ValueError as error:
        return str(error)


def _refuse_words(table: Table, index: int) -> None:
    if table.columns(["scale"]) and plain(table.header[index]) == "grade":
        raise InputError(
            f"{table.path} is graded on a scale, and Moodle would skip every number in it. "
            "Set the assignment's grade type to Point, and download the worksheet again."
        )
    if _NOT_POINTS.search(table.header[index]):
        raise InputError(
            f'"{table.header[index]}" in {table.path} does not hold points. '
            "Export it again with Points grade ticked."
        )


def _refuse_percentages(table: Table, column: MarkColumn) -> None:
    """Points and percentages are the same numbers only out of 100."""
    title, cells = table.header[column.index], (table.cell(r, column.index) for r in table.body)
    if not (_PERCENTAGE.search(title) or any(cell.endswith("%") for cell in cells)):
        return
    if not column.maximum or read_number(column.maximum) != 100:
        raise InputError(
            f'"{title}" in {table.path} holds percentages, not points. Set it to show a score '
            "and export it again, or write percentages with --gradebook-max 100."
        )


def _choose_column(table: Table, title: str | None) -> int:
    headers = {
        i: text
        for i, text in enumerate(table.header)
        if text and plain(text) not in DESCRIBES_A_PERSON
    }
    found = usual = [i for i, text in headers.items() if _MARK_COLUMN.fullmatch(text)] or list(
        headers
    )
    if title:
        # "HW 1" should pick "HW 1 (55)" although "HW 10 (56)" contains it too.
        bare = {
            i: re.sub(r"(?is)\s*(\(\d+\)$|\[.*|Points Grade.*)", "", text)
            for i, text in headers.items()
        }
        exact = [
            i
            for i, text in headers.items()
            if title.casefold() in (text.casefold(), bare[i].casefold())
        ]
        found = exact or [i for i in usual if title.casefold() in headers[i].casefold()]
    if len(found) == 1:
        return found[0]
    if not headers:
        raise InputError(
            f"{table.path} has no column for marks. Export it again with the assignment in it."
        )
    problem = (
        "has several columns that could take the marks"
        if found
        else f"has no column called {title!r}"
    )
    candidates = "".join(f"\n  {headers[i]}" for i in found or usual)
    raise InputError(f"{table.path} {problem}. Pick one with --gradebook-column:{candidates}")
