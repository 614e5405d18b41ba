"""Fill one column of the instructor's own gradebook export, and leave every other cell alone."""

import contextlib
import csv
import io
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from autograder.intake.tables import Table, plain, read_number
from autograder.model.result import Row
from autograder.report.gradebook_column import MarkColumn, find_column
from autograder.report.sheets import as_number

_EXCUSED = ("ex", "excused", "exempt")
# What a platform shows where there is no mark. Blackboard adds an earlier one in brackets.
_WAITING = re.compile(r"(?i)-+|(?:Needs (?:Grading|Marking)|In Progress) *(?:\((.*)\))?")
_CANVAS_IDENTITY = (
    "student", "lastname", "firstname", "id", "sisuserid", "sisloginid", "integrationid",
    "rootaccount", "section",
)  # fmt: skip


@dataclass
class Filled:
    data: bytes
    # The total and the maximum that each student's mark was scaled from, by id. A mark that was
    # overwritten is there too, with a maximum of 0, so that a later run does not bring it back.
    written: dict[str, list[list[float]]]
    # The students who have no total, and whose cells are as the export had them.
    unfilled: list[str]


@dataclass
class Gradebook:
    table: Table
    column: MarkColumn

    @classmethod
    def open(cls, table: Table, title: str | None, out_of: float | None) -> "Gradebook":
        """Settle every doubt now, before any grading."""
        return cls(table, find_column(table, title, out_of))

    @property
    def summary(self) -> str:
        maximum = self.column.maximum
        scale = (
            f"out of {maximum}"
            if maximum
            else "unscaled, as it states no maximum (see --gradebook-max)"
        )
        return f'Filled in "{self.table.header[self.column.index]}", {scale}'

    def fill(
        self, rows: Sequence[Row], earlier: Mapping[str, list[list[float]]], overwrite: bool = False
    ) -> Filled:
        """`earlier` is all that earlier runs have `written`. Those marks may be changed.

        A student whose cell holds anyone else's mark gains a concern.
        """
        cells, written, point = {}, {}, self._decimal_point()
        unfilled = []
        for row in rows:
            if (index := row.student.gradebook_row) is None:
                continue
            maximum = self.column.row_maxima.get(index, self.column.maximum)
            own = [] if row.total is None else [[row.total, row.maximum]]
            ours = [*own, *earlier.get(row.student.id, [])]
            marks = [
                as_number(total * (read_number(maximum) / most if maximum and most else 1))
                for total, most in ours
            ]
            old = self.table.cell(index, self.column.index)
            if not own:
                unfilled.append(row.student.id)
                if concern := _about_unfilled(old, marks):
                    row.student.concerns.append(concern)
                continue
            mark, replaced = marks[0], []
            if not _is_ours(old, marks):
                may_replace = plain(old) not in _EXCUSED and row.student.files is not None
                row.student.concerns.append(_about(old, mark, may_replace, overwrite))
                if not (may_replace and overwrite):
                    continue
                with contextlib.suppress(ValueError):
                    replaced.append([read_number(old.removesuffix("%")), 0])
            cells[index], written[row.student.id] = mark.replace(".", point), [ours[0], *replaced]
        return Filled(self._saved(cells), written, unfilled)

    def _decimal_point(self) -> str:
        cells = (cell.strip() for row in self.table.body for cell in self.table.rows[row])
        numbers = [self.column.maximum, *cells]
        return "," if any(re.fullmatch(r"\d[\d. ]*,\d\d?", text) for text in numbers) else "."

    def _saved(self, marks: Mapping[int, str]) -> bytes:
        table, columns = self.table, self._columns_kept()
        text = "".join(
            self._edited(raw, marks.get(row), columns if row >= table.header_row else None)
            for row, raw in enumerate(table.raw)
        )
        if table.delimiter != "\t":
            return table.byte_order_mark + text.encode(table.encoding, "replace")
        # Blackboard's ".xls" is tab-separated, but it reads a ".csv" as quoted and comma-separated.
        converted = io.StringIO()
        csv.writer(converted, quoting=csv.QUOTE_ALL).writerows(
            csv.reader(io.StringIO(text, newline=""), delimiter="\t")
        )
        return converted.getvalue().encode("utf-8-sig")

    def _columns_kept(self) -> set[int] | None:
        """None for all. Canvas would undo the marks given in other columns since the export."""
        table = self.table
        has_canvass_ids = any(re.search(r"\(\d+\)$", title) for title in table.header)
        has_points_row = any(plain(table.cell(row, 0)) == "pointspossible" for row in table.body)
        if table.columns(["id"]) and (has_canvass_ids or has_points_row):
            return {*table.columns(_CANVAS_IDENTITY), self.column.index}
        return None

    def _edited(self, raw: str, mark: str | None, columns: set[int] | None) -> str:
        """A row's own text is edited, so that its quoting and its line ending stay."""
        line, delimiter, index = raw.rstrip("\r\n"), self.table.delimiter, self.column.index
        between = re.escape(delimiter)
        cells = re.findall(rf'((?: *"(?:[^"]|"")*")?[^{between}]*){between}', line + delimiter)
        if mark is not None:
            cells += [""] * (index + 1 - len(cells))
            is_quoted = all(c.startswith('"') for c in cells if c) or cells[index].startswith('"')
            cells[index] = f'"{mark}"' if is_quoted or delimiter in mark else mark
        kept = [cell for i, cell in enumerate(cells) if columns is None or i in columns]
        return delimiter.join(kept) + raw[len(line) :]


def _is_ours(cell: str, our_marks: Collection[str]) -> bool:
    if waiting := _WAITING.fullmatch(cell):
        cell = waiting[1] or ""
    if not cell:
        return True
    try:
        # The platform gives 8.5 back as 8.50 or 8,50.
        return round(read_number(cell.removesuffix("%")), 2) in map(float, our_marks)
    except ValueError:
        return False


def _about_unfilled(old: str, earlier_marks: Sequence[str]) -> str:
    if not _is_ours(old, ()):
        return f"keeps the {old!r} that the gradebook already had, until there is a total"
    if earlier_marks:
        return (
            "has no total now, and no mark in this export. If you uploaded their earlier mark, "
            "export the gradebook again, since an empty cell may erase it"
        )
    return ""


def _about(old: str, mark: str, may_replace: bool, overwrite: bool) -> str:
    if may_replace and overwrite:
        return f"had {old!r} in the gradebook, which {mark} replaces"
    advice = f", not this run's {mark} (see --overwrite-marks)" if may_replace else ""
    return f"keeps the {old!r} that the gradebook already had{advice}"
