"""The parts of a lesson that a slide can refer to, as HTML."""

import json
import mimetypes
import re
from base64 import b64encode
from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import Any, TypeVar

from autograder.model.key import practice_key
from autograder.model.problem import ProblemKey

from ..explorers import TITLES, opening_markup
from ..prose import block, inline
from ..quiz import quiz_file, read_quiz
from ..quiz_faults import faults_in
from .source import DeckError, Reference

Part = TypeVar("Part")
Problems = list[ProblemKey]

BOX = re.compile(r"^:::\{admonition\} ([^\n]+)\n(?::class: [^\n]+\n)?(.*?)^:::$", re.M | re.S)
FORMULA = re.compile(r"\$\$(.+?)\$\$", re.S)
TABLE = re.compile(r"(?:^\|.*\n?){2,}", re.M)
EXPLORER = re.compile(r"^(?:`{3,}|:{3,})\{explorer\} (\S+)", re.M)
TERM = re.compile(r"\{term\}`([^`<]+?)\s*(?:<[^`]+>)?`")
LINK = re.compile(r"\[([^\]]+)\]\([\w./-]+\.(?:ipynb|md)(?:#[\w-]+)?\)")
# pandas gives the name of an index a heading row of its own, which a slide has no room for.
INDEX_NAME = re.compile(
    r"(<thead>\s*<tr[^>]*>\s*)<th></th>((?:\s*<th>[^<]*</th>)+\s*</tr>)"
    r"\s*<tr>\s*(<th>[^<]+</th>)(?:\s*<th></th>)+\s*</tr>"
)
KINDS = ("figure", "output", "code", "table", "formula", "box", "quiz", "explorer", "image")
FIGURE_METADATA = (
    '{"mystnb": {"figure": {"name": "my-plot", "caption": "What to notice."}, '
    '"image": {"alt": "What it shows."}}}'
)
RUN_IT = "Run the lesson and save it, in Jupyter or with scripts/run_lessons.py."
# In a frame of its own, an explorer keeps its keys, and its pointer needs no scaling.
EXPLORER_PAGE = """<!doctype html><html lang="en" class="explorer-page"><title>Explorer</title>
<link rel="stylesheet" href="../_static/explorers.css">
<link rel="stylesheet" href="../_static/slides.css">
<body>{}</div><script src="../_static/explorers.js"></script>"""


def the_one(reference: Reference, choices: Iterable[tuple[str, Part]], advice: str = "") -> Part:
    """The choice whose text is the reference's words, or else the only one that holds them."""
    parts = [(" ".join(text.split()), part) for text, part in choices]
    words = " ".join(reference.words.split())
    found = [each for each in parts if each[0] == words] or [p for p in parts if words in p[0]]
    if len(found) == 1:
        return found[0][1]
    trouble = "fits more than one of these" if found else "fits nothing. The choices are"
    listed = "".join(f"\n  {text[:100]}" for text, _ in found or parts) or " none."
    then = f"\n{advice}" if advice and not found else ""
    raise DeckError(f"'@{reference.kind} {words}' {trouble}:{listed}{then}", reference.line)


def metadata_of(cell: dict[str, Any], *names: str) -> Any:
    """What is under these names in its metadata, or None if that has another shape."""
    found = cell.get("metadata")
    for name in names:
        found = found.get(name) if isinstance(found, dict) else None
    return found


def _picture(kind: str, encoded: str, alt: str) -> str:
    address = f"data:{kind};base64,{''.join(encoded.split())}"
    return f'<div class="figure"><img src="{address}" alt="{escape(alt)}"></div>'


def _shown(cell: dict[str, Any]) -> str:
    alt = str(metadata_of(cell, "mystnb", "image", "alt") or "")
    shown = []
    for output in cell["outputs"]:
        data = output.get("data") or {"text/plain": output.get("text", "")}
        if png := data.get("image/png"):
            shown.append(_picture("image/png", "".join(png), alt))
        elif svg := data.get("image/svg+xml"):
            shown.append(_picture("image/svg+xml", b64encode("".join(svg).encode()).decode(), alt))
        elif html := data.get("text/html"):
            unstyled = re.sub(r"<style.*?</style>", "", "".join(html), flags=re.S)
            shown.append(INDEX_NAME.sub(r"\1\3\2", unstyled))
        else:
            shown.append(f"<pre>{escape(''.join(data.get('text/plain', '')).rstrip())}</pre>")
    return "".join(shown)


class Lesson:
    def __init__(self, path: Path, problems: Problems | None = None) -> None:
        self.problems = list(practice_key().problems.values()) if problems is None else problems
        cells = json.loads(path.read_bytes())["cells"]
        prose = "\n\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown")
        self.path = path
        self.prose = LINK.sub(r"\1", TERM.sub(r"**\1**", prose))
        self.cells = [("".join(c["source"]), c) for c in cells if c["cell_type"] == "code"]
        self.title = next(iter(re.findall(r"^# (.+)", prose, re.M)), path.stem)

    def show(self, reference: Reference) -> str:
        if reference.kind == "problem":
            raise DeckError(
                "A problem needs a slide to itself, with only its notes.", reference.line
            )
        if reference.kind not in KINDS:
            known = ", ".join(f"@{kind}" for kind in (*KINDS, "problem"))
            raise DeckError(f"There is no @{reference.kind}. Choose from: {known}.", reference.line)
        return getattr(self, f"_{reference.kind}")(reference)

    def _figure(self, reference: Reference) -> str:
        named = [
            (str(name), cell)
            for _, cell in self.cells
            if (name := metadata_of(cell, "mystnb", "figure", "name"))
        ]
        advice = (
            f"To name a figure, give the cell that draws it this metadata:\n  {FIGURE_METADATA}"
        )
        cell = the_one(reference, named, advice)
        if not cell["outputs"]:
            raise DeckError(f"The cell of this figure has no output. {RUN_IT}", reference.line)
        return _shown(cell)

    def _output(self, reference: Reference) -> str:
        has_run = all(cell.get("execution_count") or not code for code, cell in self.cells)
        with_output = [each for each in self.cells if each[1]["outputs"]]
        return _shown(the_one(reference, with_output, "" if has_run else RUN_IT))

    def _code(self, reference: Reference) -> str:
        code = the_one(reference, [(code, code) for code, _ in self.cells])
        return f"<pre>{escape(code)}</pre>"

    def _table(self, reference: Reference) -> str:
        return block(the_one(reference, [(text, text) for text in TABLE.findall(self.prose)]))

    def _formula(self, reference: Reference) -> str:
        formula = the_one(reference, [(text, text) for text in FORMULA.findall(self.prose)])
        # On a slide it stands alone, and no longer ends a sentence.
        alone = re.sub(
            r"(?<!\\right)(?<!\\)[.,](?=\s*(\\end\{(aligned|cases)\})?$)", "", formula.strip()
        )
        return block(f"$$\n{alone}\n$$")

    def _box(self, reference: Reference) -> str:
        title, body = the_one(reference, [(box[0], box) for box in BOX.findall(self.prose)])
        return f'<div class="box"><p><strong>{inline(title)}</strong></p>{block(body)}</div>'

    def _quiz(self, reference: Reference) -> str:
        path = quiz_file(self.path.parents[1], self.path.stem)
        if path.exists() and (faults := faults_in(path)):
            raise DeckError("\n".join(["The quiz needs mending.", *faults]), reference.line)
        items = read_quiz(path) if path.exists() else []
        item = the_one(reference, [(item["question"], item) for item in items])
        options = "".join(
            f'<li class="{"right" if option.get("right") else "wrong"}">{inline(option["text"])}'
            f'<p class="why"><strong>{"Right." if option.get("right") else "No."}</strong> '
            f"{inline(option['why'])}</p></li>"
            for option in item["options"]
        )
        return f'{block(item["question"])}<ol class="quiz fragment custom">{options}</ol>'

    def explorer_name(self, reference: Reference) -> str:
        return the_one(reference, [(n, n) for n in EXPLORER.findall(self.prose) if n in TITLES])

    def _explorer(self, reference: Reference) -> str:
        name = self.explorer_name(reference)
        page = escape(EXPLORER_PAGE.format(opening_markup(name)))
        title = escape(f"Explorer: {TITLES[name]}")
        return f'<div class="live"><iframe title="{title}" srcdoc="{page}"></iframe></div>'

    def _image(self, reference: Reference) -> str:
        name, _, alt = reference.words.partition(" ")
        path, kind = self.path.parent / "slides" / name, mimetypes.guess_type(name)[0] or ""
        if not (path.is_file() and kind.startswith("image/") and alt):
            advice = "Give a picture beside this file, then describe it: @image map.png A map."
            raise DeckError(advice, reference.line)
        return _picture(kind, b64encode(path.read_bytes()).decode(), alt)

    def variants(self, reference: Reference) -> list[Any]:
        """Empty if the lesson's problems were left out, perhaps to be set for credit."""
        chapters = self.path.stem, f"{self.path.stem}_problems"
        problems = [(p.name, p) for p in self.problems if p.chapter in chapters]
        return the_one(reference, problems).variants if problems else []
