"""A file as its reader sees it: prose and code in order, with the pictures that were saved."""

import base64
import json
import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any
from urllib.parse import unquote

from autograder.model.by_hand import EMBEDDED_PICTURE
from autograder.submission.cells import Cell, raw_cells

_KINDS = {
    "png": "png",
    "jpg": "jpeg",
    "jpeg": "jpeg",
    "gif": "gif",
    "webp": "webp",
    "svg": "svg+xml",
}
_ADDRESS = re.compile(
    r"""(!\[[^][\n]*\]\( *|<img\b[^<>]*?\bsrc *= *["']|^\[[^][\n]+\]: *)"""
    r"""(?!data:)((?:[^()"'\n]|\([^()\n]*\)){1,500})""",
    re.MULTILINE | re.IGNORECASE,
)
_CELL_MARKER = re.compile(r"#!|# ?(%%|In\[|-\*- coding|coding:)")


@dataclass(frozen=True)
class Passage:
    """A cell, or part of one. `cells` are what to run for it."""

    text: str
    is_code: bool
    place: str
    pictures: list[str] = field(default_factory=list)
    cells: list[Cell] = field(default_factory=list)


def passages(file: str, cells: list[Cell], files: Mapping[str, bytes]) -> list[Passage]:
    """`cells` are all of the file's. A picture that is linked to is sought among `files`."""
    text = files[file].decode(json.detect_encoding(files[file]), "replace")
    if not (cells and cells[0].number):
        found = _in_script(file, text, cells) if file.lower().endswith(".py") else []
        return [p if p.is_code else replace(p, text=_embed(p.text, {}, file, files)) for p in found]
    return [
        Passage(cell.source, True, cell.place, list(_saved_pictures(raw)), [cell])
        if cell.is_code
        else Passage(_embed(_prose(cell, raw), _attached(raw), file, files), False, cell.place)
        for cell, raw in zip(cells, raw_cells(text), strict=True)
    ]


def _prose(cell: Cell, raw: dict[str, Any]) -> str:
    return f"## {cell.source}" if raw.get("cell_type") == "heading" else cell.source


def _in_script(file: str, text: str, statements: list[Cell]) -> Iterator[Passage]:
    """Exports keep a notebook's Markdown as comments, or as strings that stand alone."""
    lines = re.sub(r"\r\n?", "\n", text).split("\n")
    pieces: list[Passage] = []
    above = 0
    for cell in [*statements, Cell(file, 0, "", line=len(lines) + 1)]:
        comments = [
            re.sub(r"^# |^#$", "", line)
            for line in lines[above : cell.line - 1]
            if (line.startswith("#") or not line.strip()) and not _CELL_MARKER.match(line)
        ]
        if prose := "\n".join(comments).strip():
            pieces.append(Passage(prose, False, f"{file}, line {above + 1}"))
        if (prose := _lone_string(cell.source)) or cell.source:
            pieces.append(Passage(prose or cell.source, not prose, cell.title, cells=[cell]))
        above = max(above, cell.line + cell.source.count("\n"))
    for is_code, group in groupby(pieces, lambda piece: piece.is_code):
        run = list(group)
        if is_code:
            code = "\n".join(piece.text for piece in run)
            run = [replace(run[0], text=code, cells=[piece.cells[0] for piece in run])]
        yield from run


def _lone_string(source: str) -> str:
    """As it was typed, since Python would take the backslashes of maths for escapes."""
    match = re.fullmatch(r"(?s)[rR]?(\"\"\"|''')(.*)\1\s*(#[^\n]*)?", source)
    return match[2].strip() if match and match[1] not in match[2] else ""


def _saved_pictures(raw: dict[str, Any]) -> Iterator[str]:
    outputs = raw.get("outputs")
    for output in outputs if isinstance(outputs, list) else []:
        bundle = output.get("data", output) if isinstance(output, dict) else None
        if picture := _picture_in(bundle):
            yield picture
        elif isinstance(bundle, dict):
            yield from (m[0] for m in EMBEDDED_PICTURE.finditer(_joined(bundle.get("text/html"))))


def _attached(raw: dict[str, Any]) -> dict[str, str]:
    bundles = raw.get("attachments")
    if not isinstance(bundles, dict):
        return {}
    return {f"attachment:{name}": _picture_in(bundle) for name, bundle in bundles.items()}


def _picture_in(bundle: Any) -> str:
    for suffix, kind in _KINDS.items() if isinstance(bundle, dict) else ():
        content = _joined(bundle.get(f"image/{kind}") or bundle.get(suffix))  # As in format 3.
        if "<svg" in content:
            return _address("svg+xml", content.encode(errors="replace"))
        address = f"data:image/{kind};base64,{''.join(content.split())}"
        if content and EMBEDDED_PICTURE.fullmatch(address):
            return address
    return ""


def _joined(text: Any) -> str:
    lines = text if isinstance(text, list) else [text]
    return "".join(line for line in lines if isinstance(line, str))


def _embed(text: str, attached: dict[str, str], file: str, files: Mapping[str, bytes]) -> str:
    embedded: set[str] = set()

    def swap(link: re.Match[str]) -> str:
        address = link[2].strip(" <>")
        picture = attached.get(address) or attached.get(unquote(address))
        picture = picture or _handed_in(unquote(address), file, files)
        # Once only, or a short cell could fill the memory with copies.
        if not picture or picture in embedded:
            return link[0]
        embedded.add(picture)
        return link[1] + picture + " " * link[2].endswith(" ")

    return _ADDRESS.sub(swap, text)


def _handed_in(address: str, file: str, files: Mapping[str, bytes]) -> str:
    """Platforms flatten folders, so the name alone will do."""
    path = posixpath.normpath(posixpath.join(posixpath.dirname(file), address.replace("\\", "/")))
    namesakes = [
        n for n in files if posixpath.basename(n).lower() == posixpath.basename(path).lower()
    ]
    kind = _KINDS.get(path.rpartition(".")[2].lower())
    if not (kind and namesakes):
        return ""
    return _address(kind, files[path if path in files else namesakes[-1]])


def _address(kind: str, data: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
