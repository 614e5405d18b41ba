"""Read a notebook or a script as numbered cells, or say why it cannot be read.

This uses `json`, not nbformat: a student's install has NumPy alone, and notebooks that fail
validation are graded all the same.
"""

import json
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from autograder.submission.statements import statements

MAX_CELLS = 5000
MAX_CODE_CHARACTERS = 500_000
_CODE_FILE = re.compile(r"\.(py|ipynb(\.json|\.txt)?)$", re.IGNORECASE)
_TEXT_CELLS = ("markdown", "raw", "heading")
_IMPOSTORS = (
    (r"\A\s*\Z", "is empty"),
    (r"\A%PDF", "is a PDF"),
    (r"(?i)\A\s*<(!doctype|html)", "is an HTML page"),
    (r"\APK\x03\x04", "is a zip archive or an Office document"),
    (r"\Aversion https://git-lfs", "is a Git LFS pointer"),
)
# Colab's export turns a whole cell into comments when it starts with a cell magic.
_COLAB_MAGIC = re.compile(
    r"(?m)^# Commented out IPython magic.*\n# %%(?:time|capture|answer).*\n(?:#.*\n?)*"
)


class Unreadable(Exception):
    """Its message names the file and the cause."""


@dataclass(frozen=True)
class Cell:
    """Cells count from 1, Markdown included. A script's statements are cells, all numbered 0."""

    file: str
    number: int
    source: str
    is_code: bool = True
    line: int = 1  # Where `source` starts, in its script or in the cell that it was cut from.

    @property
    def place(self) -> str:
        return f"{self.file}, cell {self.number}" if self.number else self.file

    @property
    def title(self) -> str:
        return self.place if self.number else f"{self.file}, line {self.line}"

    def statements(self) -> Iterator["Cell"]:
        source = textwrap.dedent(self.source) if self.number else self.source
        for line, text in statements(source):
            yield replace(self, source=text, line=self.line + line - 1)


def is_code_file(name: str) -> bool:
    return bool(_CODE_FILE.search(name))


def read_cells(name: str, data: bytes) -> list[Cell]:
    text = data.decode(json.detect_encoding(data), "replace")
    for pattern, cause in _IMPOSTORS:
        if re.match(pattern, text):
            raise Unreadable(f"{name} {cause}")
    if re.search(r"[\r\n]>{7} ", text) and re.search(r"(?:\A|[\r\n])<{7} ", text):
        raise Unreadable(f"{name} has merge-conflict markers in it")
    if name.lower().endswith(".py") and not re.match(r'\s*\{\s*"(cells|metadata|nbformat)"', text):
        cells = [Cell(name, 0, _COLAB_MAGIC.sub(_uncomment, _unix_lines(text)))]
    else:
        cells = _notebook_cells(name, text)
    if sum(len(cell.source) for cell in cells if cell.is_code) > MAX_CODE_CHARACTERS:
        raise Unreadable(f"{name} is over the limit of {MAX_CODE_CHARACTERS:,} characters of code")
    if cells and not cells[0].number:
        cells = list(islice(cells[0].statements(), MAX_CELLS + 1))
    if len(cells) > MAX_CELLS:
        raise Unreadable(f"{name} is over the limit of {MAX_CELLS:,} cells or statements")
    return cells


def _notebook_cells(name: str, text: str) -> list[Cell]:
    try:
        return [
            Cell(name, number, _source(cell), cell.get("cell_type") not in _TEXT_CELLS)
            for number, cell in enumerate(raw_cells(text), 1)
        ]
    except (ValueError, RecursionError):
        if text.lstrip().startswith("{"):
            raise Unreadable(f"{name} is cut short or damaged") from None
        raise Unreadable(f"{name} is not a notebook, though it is named like one") from None
    except (AttributeError, KeyError, TypeError):
        raise Unreadable(f"{name} holds data, and is not a notebook") from None


def raw_cells(text: str) -> list[dict[str, Any]]:
    notebook = json.loads(text, strict=False)
    sheets = notebook.get("worksheets") or [notebook]  # Format 3 has worksheets.
    return [cell for sheet in sheets for cell in sheet["cells"]]


def _source(cell: dict[str, Any]) -> str:
    return _unix_lines("".join(cell.get("source") or cell.get("input") or ""))


def _unix_lines(text: str) -> str:
    # JSON can spell half of a surrogate pair, which nothing downstream could encode.
    return re.sub(r"\r\n?", "\n", text).encode(errors="replace").decode()


def _uncomment(block: re.Match[str]) -> str:
    return "\n\n" + re.sub(r"(?m)^# ?", "", block[0].split("\n", 2)[2])
