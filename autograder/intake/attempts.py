"""Find the answers that a student's latest upload has left behind."""

import contextlib
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from autograder.intake.download import load_files
from autograder.model.problem import PLACEHOLDERS
from autograder.model.student import Item
from autograder.submission import mentions
from autograder.submission.cells import Cell, Unreadable, is_code_file, read_cells

_PROSE = re.compile(r'(?s)""".*?"""|\'\'\'.*?\'\'\'|#[^\n]*')
_DEFINITION = re.compile(r"(?m)^(?:def|class) +(\w+)(.*(?:\n(?:[ \t)].*)?)*)")
_RETURNS_SOMETHING = re.compile(r"\breturn\b(?! *(?:None|\.\.\.)? *$)", re.MULTILINE)
_ASSIGNMENT = re.compile(r"(?m)^(\w+)(?:\[[^]\n]*\])? *=(?!=)(.*(?:\n[ \t}].*)*)")
_BLANKS = re.compile(r"""["']\w+["'] *:|\bNone\b""")
_HEADING = re.compile(r"#+ [\d. ]*`(\w+)`")


def answered(items: Mapping[str, Item]) -> set[str]:
    """The names that these files answer, going by their text alone."""
    names = set()
    for file, data in load_files(items).files.items():
        with contextlib.suppress(Unreadable):
            cells = read_cells(file, data) if is_code_file(file) else []
            names |= {name for cell in cells if cell.is_code for name in _in_code(cell.source)}
            names |= set(_under_headings(cells))
    return names


def _in_code(source: str) -> Iterator[str]:
    """A stub returns nothing, and a problem that was left alone holds only None."""
    source = _PROSE.sub("", source)
    for name, body in _DEFINITION.findall(source):
        if _RETURNS_SOMETHING.search(body):
            yield name
    for name, value in _ASSIGNMENT.findall(source):
        if re.search(r"\w", _BLANKS.sub("", value)):
            yield name


def _under_headings(cells: Sequence[Cell]) -> Iterator[str]:
    """The questions whose heading has words or a drawing in the cell below it."""
    for above, cell in pairwise(cells):
        if not above.is_code and (heading := _HEADING.match(above.source)):
            words = cell.source.replace(PLACEHOLDERS["written"], "").strip()
            is_prose = not cell.is_code and words and not words.startswith("## ")
            if is_prose or (cell.is_code and mentions.draws(_PROSE.sub("", cell.source))):
                yield heading[1]
