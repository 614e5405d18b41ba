"""Read a CSV file as spreadsheets and platforms save it, keeping the text of every row."""

import csv
import io
import math
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from charset_normalizer import from_bytes

from autograder.model.errors import InputError
from autograder.model.limits import MB

MAX_TABLE_MB = 20
MAX_TITLE_ROWS = 20
T = TypeVar("T")


def plain(text: str) -> str:
    """Letters and digits only, in lower case: how headers and names are compared."""
    return "".join(c for c in unicodedata.normalize("NFKD", text).casefold() if c.isalnum())


def read_number(text: str) -> float:
    text = unicodedata.normalize("NFKC", text).replace("−", "-").replace(" ", "").lstrip("'")
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", text):
        raise ValueError(f"the comma in {text!r} could mark decimals or thousands")
    try:
        if math.isfinite(number := float(text.replace(",", "."))):
            return number
    except ValueError:
        pass
    raise ValueError(f"{text!r} is not a number")


@dataclass
class Table:
    path: Path
    encoding: str
    delimiter: str
    rows: list[list[str]]
    raw: list[str]  # Each row as it stood in the file, line ending included.
    header_row: int

    @property
    def header(self) -> list[str]:
        return [title.strip() for title in self.rows[self.header_row]]

    @property
    def body(self) -> list[int]:
        """The indices of the rows below the header, less blank ones and repeats of the header."""
        below = range(self.header_row + 1, len(self.rows))
        return [
            i
            for i in below
            if "".join(self.rows[i]).strip() and self.rows[i] != self.rows[self.header_row]
        ]

    def columns(self, names: Collection[str]) -> list[int]:
        titles = [plain(title) for title in self.header]
        return [titles.index(name) for name in names if name in titles]

    def cell(self, row: int, column: int) -> str:
        cells = self.rows[row]
        return unicodedata.normalize("NFC", cells[column]).strip() if column < len(cells) else ""

    def value(self, row: int, names: Collection[str]) -> str:
        """The first of the named columns that this row fills in."""
        return next(filter(None, (self.cell(row, column) for column in self.columns(names))), "")

    def convert(self, row: int, text: str, reader: Callable[[str], T]) -> T:
        try:
            return reader(text)
        except ValueError as error:
            raise self.error(row, str(error)) from None

    def error(self, row: int, problem: str) -> InputError:
        line = 1 + len("".join(self.raw[:row]).splitlines())
        return InputError(f"{self.path}, line {line}: {problem}.")


def read_table(path: Path, known: Collection[str], wanted: str) -> Table:
    """The header is the row that has the most `known` titles. `wanted` says which are needed."""
    if path.stat().st_size > MAX_TABLE_MB * MB:
        raise InputError(f"{path} is over the limit of {MAX_TABLE_MB} MB.")
    data = path.read_bytes()
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if match is None or data.startswith((b"PK\x03\x04", b"\xd0\xcf")):
        raise InputError(f"{path} is not a text file. Save it as CSV.")
    encoding = "utf-8-sig" if match.bom and match.encoding == "utf_8" else match.encoding
    candidates = []
    for delimiter in ",;\t|":
        pairs = list(_rows(path, str(match), delimiter))
        rows, raw = [cells for cells, _ in pairs], [text for _, text in pairs]
        for index, cells in enumerate(rows[:MAX_TITLE_ROWS]):
            table = Table(path, encoding, delimiter, rows, raw, index)
            candidates.append((sum(plain(title) in known for title in cells), -index, table))
    if not any(score for score, _, _ in candidates):
        raise InputError(f"{path} has no header row that I recognize. It needs {wanted}.")
    table = max(candidates, key=lambda candidate: candidate[:2])[2]
    for row in table.body:
        if any(cell.strip() for cell in table.rows[row][len(table.header) :]):
            raise table.error(
                row,
                "there are more cells than headings. Put quotes around a cell with a comma in it",
            )
    return table


def _rows(path: Path, text: str, delimiter: str) -> Iterator[tuple[list[str], str]]:
    lines = io.StringIO(text, newline="").readlines()
    reader, done = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 0
    try:
        for cells in reader:
            yield cells, "".join(lines[done : reader.line_num])
            done = reader.line_num
    except csv.Error as error:
        raise InputError(f"{path}, line {reader.line_num}: {error}.") from None
