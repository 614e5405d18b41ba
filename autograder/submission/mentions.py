"""What code seems to do, going by its text.

These are guesses, good for saving work and for wording a message. No answer is found by them.
"""

import re
from functools import lru_cache

_DEFINITION = re.compile(r"\b(?:def|class)[ \xa0]+(\w+)")
_TARGETS = re.compile(
    r"(?m)(?:^|[;:])([\w, \t()*]{1,200}?)(?::[^=\n]{1,80})?[-+*/]?=(?!=)"
    r"|\b(?:del|global|import|as)\b *(\([^)]{0,2000}|[\w, ]+)|\bfor ([\w, ()]{1,200}?) in\b"
)
_UNSEEN_NAMES = re.compile(r"import +\*|%(run|pylab|reset)\b|run_line_magic|\b(exec|globals)\(")
_IMPORT = re.compile(r"\b(?:from +(\w+)[\w.]* +import\b|import +([\w., ]+))")


@lru_cache(maxsize=1024)
def defined(source: str) -> frozenset[str]:
    return frozenset(_DEFINITION.findall(source))


@lru_cache(maxsize=1024)
def bound(source: str) -> frozenset[str]:
    targets = " ".join(" ".join(groups) for groups in _TARGETS.findall(source))
    return defined(source).union(re.findall(r"\w+", targets))


def answer_cell(source: str) -> str:
    """The exercise that a cell of the page's download is for, or nothing."""
    return match[1] if (match := re.match(r"\s*%%answer +(\w+)", source)) else ""


def binds_unseen_names(source: str) -> bool:
    return bool(_UNSEEN_NAMES.search(source))


@lru_cache(maxsize=1024)
def imported(source: str) -> frozenset[str]:
    """The top-level packages."""
    found = {"matplotlib"} if re.search(r"%(matplotlib|pylab)|\.(plot|hist)\b", source) else set()
    for package, names in _IMPORT.findall(source):
        found.update([package] if package else re.findall(r"(?:^|,) *(\w+)", names))
    return frozenset(found)
