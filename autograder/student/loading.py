"""Find the page's answers in a file: a download, or any notebook or script that `grade` reads."""

import builtins
import json
import re
import textwrap
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import takewhile
from types import CodeType, FunctionType
from typing import Any

from autograder.model.key import Key
from autograder.run.reach import is_stub
from autograder.student.editor import Editor, Statement, compiled
from autograder.student.loading_questions import problems_in, written_in
from autograder.student.workspace import GIVEN
from autograder.submission import mentions
from autograder.submission.cells import Cell, Unreadable, read_cells

FORMATS = (1, 2, 3)
_CHECKS = re.compile(r"""(?m)^(check|progress)\([\w"', =]*\) *$\n?""")
_IMPORT = re.compile(r"(from|import) ")


@dataclass(eq=False)
class _Part:
    """A code cell. `owner` is the exercise that it is labelled with, if any."""

    source: str
    statements: list[Statement]
    owner: str
    is_editor: bool  # Whether `source` is an editor's text, to be taken as it is.


def loaded(file: str, data: bytes, key: Key) -> dict[str, Any]:
    """The `Loaded` of messages.ts."""
    try:
        cells = read_cells(file, data)
        return {
            "answers": answers_in(file, data, key.order, key.problems),
            "problems": problems_in(cells, key),
            "written": written_in(file, data, cells, key),
        }
    except Unreadable as cause:
        return {"answers": {}, "unreadable": str(cause)}


def answers_in(
    file: str, data: bytes, course: Collection[str], problems: Collection[str] = ()
) -> dict[str, str]:
    """From each exercise to the text for its editor. Raises `Unreadable`."""
    cells, labels = read_cells(file, data), _labels(file, data)
    parts = [_part(cell, labels.get(cell.number, {})) for cell in cells if cell.is_code]
    for part in parts:  # The answer to a problem is no helper, even if one shares its name.
        checked = {name for name in problems if f'check("{name}")' in part.source}
        part.statements = [s for s in part.statements if not s.binds & checked]
    found = {name: _answer(name, parts, course) for name in course}
    return {name: code for name, code in found.items() if code}


def _labels(file: str, data: bytes) -> dict[int, dict[str, Any]]:
    """What each cell's metadata says, by its number. No finished answer is found by this."""
    try:
        notebook = json.loads(data, strict=False)
        if notebook.get("metadata", {}).get("workbench", {}).get("format", 1) not in FORMATS:
            raise Unreadable(f"{file} comes from a newer version of this site. Reload the page")
        labels = {}
        for number, cell in enumerate(notebook["cells"], 1):
            metadata = cell.get("metadata", {})
            tag = re.search(r"exercise-(\w+)", str(metadata.get("tags")))
            labels[number] = {"exercise": tag[1] if tag else "", **metadata.get("workbench", {})}
        return labels
    except (ValueError, AttributeError, KeyError, TypeError):
        return {}


def _part(cell: Cell, label: dict[str, Any]) -> _Part:
    source, owner, is_editor = cell.source, label.get("exercise", ""), False
    if name := mentions.answer_cell(source):
        source, owner, is_editor = source.lstrip().partition("\n")[2], name, True
    elif isinstance(label.get("renamed"), dict):
        source = _as_typed(source, label["renamed"]).removesuffix(f"\n\n\ncheck({owner})")
        is_editor = True
    statements = [compiled(s.source, s.line, "") for s in Cell("", 1, source).statements()]
    for statement in statements:
        if isinstance(statement.code, Exception):
            statement.binds |= mentions.defined(statement.text)
    return _Part(source, statements, owner, is_editor)


def _as_typed(source: str, renamed: dict[str, Any]) -> str:
    """Version 1 gave a longer name to a helper whose own was taken, with an `as` if need be."""
    for longer, name in sorted(renamed.items(), key=lambda pair: -len(pair[0])):
        longer, name = re.escape(longer), re.escape(str(name))
        source = re.sub(rf"(?<![\w.]){name} as {longer}\b|\b{longer}\b", name, source)
    return source


def _answer(name: str, parts: list[_Part], course: Collection[str]) -> str:
    written = [
        (part, statement)
        for part in parts
        if part.owner == name or not part.is_editor
        for statement in part.statements
        if name in statement.binds
        and not (_is_stub(statement, name) or _IMPORT.match(statement.text))
    ]
    as_function = re.compile(rf"(?m)^((def|class) +{name}\b|{name} *= *lambda\b)")
    if written := [each for each in written if as_function.search(each[1].text)] or written:
        part, definition = written[-1]
    elif labelled := [part for part in parts if part.owner == name]:
        part, definition = labelled[-1], None  # Unfinished work may define nothing yet.
    else:
        return ""
    code = part.source if part.is_editor else _CHECKS.sub("", part.source).lstrip("\n").rstrip()
    own = [statement for statement in part.statements if not _CHECKS.match(statement.text)]
    if not part.is_editor and all(_is_stub(statement, name) for statement in own):
        return ""
    others = set(course) - {name}
    if definition and not part.is_editor and any(s.binds & others for s in own):
        code, own = _with_comments(definition, part), [definition]
    if helpers := list(_helpers(Editor(name, code, "").reads, own, parts, course)):
        # The cell may be indented as a whole, which the helpers are not.
        code = "\n\n\n".join([*helpers, textwrap.dedent(code)])
    return code


def _helpers(
    reads: set[str], own: list[Statement], parts: list[_Part], course: Collection[str]
) -> Iterator[str]:
    """The statements in ordinary cells that `own` cannot run without, in their order."""
    where = {statement: part for part in parts for statement in part.statements}
    above = set(takewhile(lambda statement: statement not in own, where))
    free = [s for s in where if not (s in own or where[s].is_editor or s.binds & set(course))]
    free = [statement for statement in free if "WHEEL" not in statement.text]  # Our installer.
    needed = {statement for statement in free if re.match(r"from \S+ import \*", statement.text)}
    waiting, seen = set(reads), {*GIVEN}.union(*(s.binds - reads for s in own))
    while waiting := waiting - seen:
        seen.add(name := waiting.pop())
        makers = [statement for statement in free if _makes(name, statement)]
        # A cell further down may use the name for something else.
        if any(name in maker.binds for maker in above.intersection(makers)):
            makers = [maker for maker in makers if maker in above or name not in maker.binds]
        needed.update(makers)
        waiting.update(*(maker.reads_now | maker.reads_later for maker in makers))
    return (
        _with_comments(statement, where[statement]) for statement in free if statement in needed
    )


def _makes(name: str, statement: Statement) -> bool:
    """Whether it binds the name, or fills it as `TABLE[0] = 1` does. `sum = 0` is no helper."""
    if re.match(r"(def|class|from|import) |@", statement.text):
        return name in statement.binds
    fills = rf"(?m)^\s*{name}(\[.*\] *=[^=]|\.(append|extend|update|add)\()"
    is_made = name in statement.binds or bool(re.search(fills, statement.text))
    return is_made and name not in vars(builtins)


def _with_comments(statement: Statement, part: _Part) -> str:
    above = reversed(part.source.split("\n")[: statement.line - 1])
    comments = list(takewhile(lambda line: line.startswith("#"), above))
    return "\n".join([*reversed(comments), statement.text])


def _is_stub(statement: Statement, name: str) -> bool:
    constants = getattr(statement.code, "co_consts", ())
    bodies = [c for c in constants if isinstance(c, CodeType) and c.co_name == name]
    return any(is_stub(FunctionType(body, {})) for body in bodies)
