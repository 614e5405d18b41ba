"""Fill one column of the instructor's own gradebook export, and leave every other byte alone."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass

from autograder.intake.roster import DESCRIBES_A_PERSON
from autograder.intake.tables import Table, plain, read_number
from autograder.model.errors import InputError
from autograder.model.result import Row
from autograder.report.sheets import as_number

# How Canvas, Blackboard, Brightspace and Moodle head a column that takes marks.
_MARK_COLUMN = re.compile(
    r".*\(\d+\)|(?!(Weighted )?Total \[).*\|\s*\d+|.* Points Grade\b.*|Grade",
    re.IGNORECASE | re.DOTALL,
)
_MAXIMUM_IN_HEADER = re.compile(r"(?:Total Pts|MaxPoints): *(\d[\d.,]*)", re.IGNORECASE)
_EXCUSED = ("ex", "excused", "exempt")


@dataclass
class Gradebook:
    table: Table
    column: int
    # The text of the column's maximum, for the whole column or for each row that has its own.
    maximum: str
    row_maxima: dict[int, str]

    @classmethod
    def open(cls, table: Table, title: str | None, out_of: float | None) -> "Gradebook":
        """Settle every doubt now, before any grading."""
        column = _choose_column(table, title)
        in_header = _MAXIMUM_IN_HEADER.search(table.header[column])
        possible = [row for row in table.body if "pointspossible" in map(plain, table.rows[row])]
        maximum = in_header[1] if in_header else table.cell(possible[0], column) if possible else ""
        row_maxima = {
            row: text for row in table.body if (text := table.value(row, ["maximumgrade"]))
        }
        if out_of:
            maximum, row_maxima = str(out_of), {}
        for row, text in [((possible or [table.header_row])[0], maximum), *row_maxima.items()]:
            if text and table.convert(row, text, read_number) <= 0:
                raise table.error(
                    row, "the column is worth no points. Give its maximum with --gradebook-max"
                )
        return cls(table, column, maximum, row_maxima)

    @property
    def summary(self) -> str:
        maximum = self.maximum or next(iter(self.row_maxima.values()), "")
        scale = (
            f"out of {maximum}"
            if maximum
            else "unscaled, as it states no maximum (see --gradebook-max)"
        )
        return f'Filled in "{self.table.header[self.column]}", {scale}'

    def filled(self, rows: Sequence[Row]) -> bytes:
        table, marks = self.table, {}
        numbers = [
            self.maximum,
            *self.row_maxima.values(),
            *(c for row in table.body for c in table.rows[row]),
        ]
        point = "," if any(re.fullmatch(r"\d+,\d\d?", text.strip()) for text in numbers) else "."
        for row in rows:
            if (index := row.student.gradebook_row) is None or row.total is None:
                continue
            old, maximum = table.cell(index, self.column), self.row_maxima.get(index, self.maximum)
            if plain(old) in _EXCUSED or (old and row.student.files is None):
                row.student.concerns.append(f"keeps the {old!r} that the gradebook already had")
                continue
            scale = read_number(maximum) / row.maximum if maximum and row.maximum else 1
            marks[index] = as_number(row.total * scale).replace(".", point)
        text = "".join(
            self._spliced(raw, marks[i]) if i in marks else raw for i, raw in enumerate(table.raw)
        )
        if table.delimiter != "\t":
            return text.encode(table.encoding)
        # Blackboard's ".xls" is tab-separated, but it reads a ".csv" as quoted and comma-separated.
        converted = io.StringIO()
        csv.writer(converted, quoting=csv.QUOTE_ALL).writerows(
            csv.reader(io.StringIO(text, newline=""), delimiter="\t")
        )
        return converted.getvalue().encode("utf-8-sig")

    def _spliced(self, raw: str, mark: str) -> str:
        line, delimiter = raw.rstrip("\r\n"), self.table.delimiter
        between = re.escape(delimiter)
        cells = re.findall(rf'((?: *"(?:[^"]|"")*")?[^{between}]*){between}', line + delimiter)
        cells += [""] * (self.column + 1 - len(cells))
        is_quoted = all(cell.startswith('"') for cell in cells if cell) or cells[
            self.column
        ].startswith('"')
        cells[self.column] = f'"{mark}"' if is_quoted or delimiter in mark else mark
        return delimiter.join(cells) + raw[len(line) :]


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
