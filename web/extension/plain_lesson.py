"""Turn a lesson into a notebook that runs and reads well in plain Jupyter, in any folder."""

import re
from base64 import b64encode
from html import escape
from pathlib import Path
from string import ascii_lowercase
from typing import Any
from urllib.parse import urljoin

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from .quiz import quiz_file, read_quiz

PREFACE = """\
*A lesson from [{title}]({site}), under CC BY 4.0 (text) and MIT (code). {credit}*
To run it, install these packages once, by pasting this line into a code cell:

```
%pip install numpy scipy pandas matplotlib scikit-learn graphviz "pygraphviz>=2"
```"""
HELPERS = """

Then run every cell in order, the collapsed ones too. They begin by saving {files} beside this
notebook, and the rest draw the figures."""

ADMONITION = re.compile(r"^:::\{admonition\} ([^\n]+)\n:class: ([^\n]+)\n(.*?)^:::$", re.M | re.S)
EXPLORER = re.compile(r"^(`{3,}|:{3,})\{explorer\}.*?^\1$\n*", re.M | re.S)
QUIZ = re.compile(r"^```\{quiz\} (\w+)\s+```$", re.M)
TERM = re.compile(r"\{term\}`([^`<]+?)\s*(<[^`]+>)?`")
LINK = re.compile(r"\]\(([\w./-]+)\.(?:ipynb|md)(#[\w-]+)?\)")
# Jupyter has styles for these classes. Elsewhere the box is simply its text.
ALERTS = {"predict": "warning", "warning": "danger", "tip": "success"}


def plain_lesson(path: Path, site: str, title: str, credit: str) -> NotebookNode:
    notebook = nbformat.read(path, as_version=4)
    cells = []
    for cell in notebook.cells:
        tags, figure = cell.metadata.get("tags", []), cell.metadata.get("mystnb", {}).get("figure")
        if "remove-cell" in tags:
            continue
        alt = cell.metadata.get("mystnb", {}).get("image", {}).get("alt", "A diagram")
        for output in cell.get("outputs", []):
            _show_untrusted(output.get("data", {}), alt)
        cell.metadata = _collapsed() if "hide-input" in tags else {}
        if cell.cell_type == "markdown":
            cell.source = plain_markdown(cell.source, path, site)
        cells.append(cell)
        if figure:
            caption = plain_markdown(figure.caption, path, site)
            cells.append(new_markdown_cell(f"**Figure.** {caption}"))
    first_code = next((n for n, cell in enumerate(cells) if cell.cell_type == "code"), len(cells))
    cells[first_code:first_code] = _set_up(path, site, title, credit)
    notebook.cells = [cell for cell in cells if cell.source.strip()]
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
    notebook.metadata.pop("jupytext", None)
    return notebook


def plain_markdown(text: str, lesson: Path, site: str) -> str:
    text = EXPLORER.sub("", text)
    text = QUIZ.sub(lambda quiz: _quiz(read_quiz(quiz_file(lesson.parents[1], quiz[1]))), text)
    text = ADMONITION.sub(lambda box: _box(*box.groups()), text)
    text = TERM.sub(r"**\1**", text)
    here = f"{site}{lesson.parent.name}/"

    def on_site(link: re.Match[str]) -> str:
        page = urljoin(site if link[1].startswith("/") else here, link[1].lstrip("/"))
        return f"]({page}.html{link[2] or ''})"

    return LINK.sub(on_site, text)


def _show_untrusted(data: dict[str, str], alt: str) -> None:
    """Jupyter hides SVG in a notebook that the reader has not run, but shows it in an <img>."""
    if drawing := data.get("image/svg+xml"):
        address = f"data:image/svg+xml;base64,{b64encode(drawing.encode()).decode()}"
        data.setdefault("text/html", f'<img src="{address}" alt="{escape(alt)}">')
        data["text/plain"] = alt


def _as_text(words: str) -> str:
    return re.sub(r"[][\\`*_<>&$~]", r"\\\g<0>", words)


def _set_up(lesson: Path, site: str, title: str, credit: str) -> list[NotebookNode]:
    text = lesson.read_text(encoding="utf-8")
    helpers = [path for path in sorted(lesson.parent.glob("course_*.py")) if path.stem in text]
    files = " and ".join(f"`{path.name}`" for path in helpers)
    about = {"site": site, "title": _as_text(title), "credit": _as_text(credit)}
    cells = [
        new_markdown_cell(PREFACE.format(**about) + (HELPERS.format(files=files) if files else ""))
    ]
    for path in helpers:
        source = f"%%writefile {path.name}\n{path.read_text(encoding='utf-8')}"
        cells.append(new_code_cell(source, metadata=_collapsed()))
    return cells


def _collapsed() -> dict[str, Any]:
    return {"jupyter": {"source_hidden": True}}


def _box(title: str, classes: str, body: str) -> str:
    if "dropdown" in classes.split():
        return _fold(title, body)
    alert = ALERTS.get(classes.strip(), "info")
    return f'<div class="alert alert-{alert}">\n\n**{title}**\n\n{body.strip()}\n\n</div>'


def _fold(title: str, body: str) -> str:
    # Markdown is not rendered inside a <summary>, though maths is.
    title = re.sub(r"`([^`]+)`", r"<code>\1</code>", title)
    return f"<details>\n<summary><b>{title}</b></summary>\n\n{body.strip()}\n\n</details>"


def _quiz(items: list[dict[str, Any]]) -> str:
    parts = []
    for number, item in enumerate(items, 1):
        options, answers = [], []
        for letter, option in zip(ascii_lowercase, item["options"], strict=False):
            verdict = "Right." if option.get("right") else "Not quite."
            options.append(f"- ({letter}) {option['text'].strip()}")
            answers.append(f"- ({letter}) **{verdict}** {option['why'].strip()}")
        question = f"**Question {number}.** {item['question'].strip()}"
        parts += [question, "\n".join(options), _fold("Answers", "\n".join(answers))]
    return "\n\n".join(parts)
