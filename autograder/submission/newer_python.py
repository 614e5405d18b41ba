"""Spot code that needs a newer Python than the oldest that a grader may run.

It goes by the text, because the Python that looks may be too old to parse it, or too new to mind.
"""

import re
from collections.abc import Iterator

Version = tuple[int, int]
OLDEST: Version = (3, 11)

_ADDED: dict[Version, str] = {
    (3, 12): "math.sumprod itertools.batched random.binomialvariate typing.override",
    (3, 13): "math.fma copy.replace statistics.kde statistics.kde_random warnings.deprecated "
    "typing.ReadOnly typing.TypeIs",
    (3, 14): "functools.Placeholder operator.is_none operator.is_not_none heapq.heapify_max "
    "heapq.heappush_max heapq.heappop_max heapq.heappushpop_max heapq.heapreplace_max",
}
_SYNTAX: list[tuple[Version, str, str]] = [
    ((3, 12), "a `type` statement", r"^\s*type +\w+(\[.*\])? *="),
    ((3, 12), "a type parameter in square brackets", r"^\s*(def|class) +\w+\["),
    ((3, 14), "`except` with several types and no brackets", r"^\s*except +[\w.]+ *,"),
    ((3, 14), "`map` with `strict`", r"^(?!.*\bzip\().*\bmap\(.*\bstrict *="),
]
# Comments and strings, as Python 3.11 finds them.
_STRING = re.compile(
    r"""\#.*|(\b[a-zA-Z]{1,2})?('''[\s\S]*?'''|\"{3}[\s\S]*?\"{3}"""
    r"""|'(?:\\[\s\S]|[^'\\\n])*'?|"(?:\\[\s\S]|[^"\\\n])*"?)"""
)


def newer_than(version: Version, source: str) -> tuple[str, str] | None:
    """The first thing in `source` that `version` lacks, and the version that brought it."""
    for since, what in _novelties(source):
        if since > version:
            return what, dotted(since)
    return None


def dotted(version: Version) -> str:
    return f"{version[0]}.{version[1]}"


def warning_about(source: str) -> str:
    """What to tell a student before they hand `source` in, if anything."""
    if not (found := newer_than(OLDEST, source)):
        return ""
    return (
        f"Before you hand this in: it uses {found[0]}, which needs Python {found[1]}. A grader "
        f"may run Python {dotted(OLDEST)}, where it fails, so write that part another way."
    )


def _novelties(source: str) -> Iterator[tuple[Version, str]]:
    for match in _STRING.finditer(source):
        prefix, text = (match[1] or "").lower().replace("r", ""), match[2]
        if prefix == "t":
            yield (3, 14), "a t-string"
        elif prefix == "f":
            fields = re.sub(r"\\N\{[^}]*\}|\{\{", "", text)
            if re.search(r"\{[^}]*\Z", fields) and "}" in source[match.end() : match.end() + 200]:
                yield (3, 12), "an f-string with its own quote mark, or a new line, inside `{ }`"
            elif re.search(r"\{[^}:]*\\", fields):
                yield (3, 12), "an f-string with a backslash inside `{ }`"
    code = _STRING.sub('""', source)
    for since, what, pattern in _SYNTAX:
        if re.search(pattern, code, re.MULTILINE):
            yield since, what
    for since, names in _ADDED.items():
        for module, name in (dotted_name.split(".") for dotted_name in names.split()):
            if name in code and re.search(rf"\b{module}(\.| +import .*\b){name}\b", code):
                yield since, f"`{module}.{name}`"
