"""Find the answers that a student's latest upload has left behind."""

import contextlib
import re
from collections.abc import Mapping

from autograder.intake.download import load_files
from autograder.model.student import Item
from autograder.submission.cells import Unreadable, is_code_file, read_cells

_PROSE = re.compile(r'(?s)""".*?"""|\'\'\'.*?\'\'\'|#[^\n]*')
_DEFINITION = re.compile(r"(?m)^(?:def|class) +(\w+)(.*(?:\n(?:[ \t)].*)?)*)")
_RETURNS_SOMETHING = re.compile(r"\breturn\b(?! *(?:None|\.\.\.)? *$)", re.MULTILINE)


def answered(items: Mapping[str, Item]) -> set[str]:
    """The names that these files define, going by their text alone. A stub returns nothing."""
    names = set()
    for file, data in load_files(items).files.items():
        with contextlib.suppress(Unreadable):
            for cell in read_cells(file, data) if is_code_file(file) else []:
                found = _DEFINITION.findall(_PROSE.sub("", cell.source)) if cell.is_code else []
                names |= {name for name, body in found if _RETURNS_SOMETHING.search(body)}
    return names
