"""Read a CSV file as spreadsheets and platforms save it, keeping the text of every row."""

import csv
import io
import math
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from autograder.model.errors import InputError
from autograder.model.limits import MB

if TYPE_CHECKING:
    from bs4 import UnicodeDammit

MAX_TABLE_MB = 20
MAX_TITLE_ROWS = 20
T = TypeVar("T")


def plain(text: str) -> str:
    """Letters and digits only, in lower case: how headers and names are compared."""
    return "".join(c for c in unicodedata.normalize("NFKD", text).casefold() if c.isalnum())


def decode(data: bytes) -> "UnicodeDammit":
    """By its byte-order mark; else as UTF-8 if it is valid; else as Excel saves it on Windows."""
    from bs4 import UnicodeDammit  # Slow to load, and many runs read no table.

    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])


def read_number(text: str) -> float:
    """With both a comma and a point, as in 1,000.00 and 1.000,00, the last marks the decimals."""
    digits = re.sub("[−–]", "-", unicodedata.normalize("NFKC", text)).strip().lstrip("'")
    digits = re.sub(r"(?<=[-+]) +|(?<=\d)[ '’](?=\d{3}\b)", "", digits)
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", digits):
        raise ValueError(f"the comma in {text!r} could mark decimals or thousands")
    if grouped := re.fullmatch(r"[-+]?\d{1,3}([,.])\d{3}(\1\d{3})*(?!\1)[,.]\d+", digits):
        digits = digits.replace(grouped[1], "")
    try:
        if "_" not in digits and math.isfinite(number := float(digits.replace(",", "."))):
            return number
    except ValueError:
        pass
    raise ValueError(f"{text!r} is not a number")


@dataclass
class Table:
    path: Path
    encoding: str
    byte_order_mark: bytes
    delimiter: str
    rows: list[list[str]]
    raw: list[str]  # Each row as it stood in the file, line ending included.
    header_row: int

    @property
    def header(self) -> list[str]:
        return [title.strip() for title in self.rows[self.header_row]]

    @property
    def body(self) -> list[int]:
        """The indices of the rows below the header, less repeats of it and those with no text."""
        below = range(self.header_row + 1, len(self.rows))
        return [
            i
            for i in below
            if any(map(str.isalnum, "".join(self.rows[i])))
            and self.rows[i] != self.rows[self.header_row]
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

    def place(self, row: int) -> str:
        return f"{self.path}, line {self._first_lines[row]}"

    @cached_property
    def _first_lines(self) -> list[int]:
        return list(accumulate((len(text.splitlines()) for text in self.raw), initial=1))

    def error(self, row: int, problem: str) -> InputError:
        return InputError(f"{self.place(row)}: {problem}.")


def read_table(path: Path, known: Collection[str], wanted: str) -> Table:
    """The header is the row that has the most `known` titles. `wanted` says which are needed."""
    if path.stat().st_size > MAX_TABLE_MB * MB:
        raise InputError(f"{path} is over the limit of {MAX_TABLE_MB} MB.")
    data = path.read_bytes()
    decoded = decode(data)
    text, encoding = decoded.unicode_markup or "", decoded.original_encoding or "utf-8"
    if "\0" in text or data.startswith((b"PK\x03\x04", b"\xd0\xcf")):
        raise InputError(f"{path} is not a text file. Save it as CSV, in UTF-8.")
    byte_order_mark = data[: len(data) - len(decoded.markup)]
    candidates = []
    for delimiter in ",;\t|":
        pairs = list(_rows(path, text, delimiter))
        rows, raw = [cells for cells, _ in pairs], [line for _, line in pairs]
        for index, cells in enumerate(rows[:MAX_TITLE_ROWS]):
            table = Table(path, encoding, byte_order_mark, delimiter, rows, raw, index)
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
