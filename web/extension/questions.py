"""Problems and written questions in a workbook's page, in place of the cells that Jupyter needs.

The page holds each problem's first variant, to be read without a script. web/src/questions adds
the fields to answer in, and fetches one variant at a time from _static/problems/.
"""

import json
import re
import shutil
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

import nbformat
from docutils import nodes
from nbformat.v4 import new_markdown_cell
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from autograder.author.workbook import HOW_TO_ANSWER, HOW_TO_WRITE
from autograder.model.key import ExerciseKey
from autograder.model.problem import ProblemKey, Variant, WrittenKey

from .markup import raw
from .prose import block, for_any_browser, inline
from .published import published

HEADING = re.compile(r"(## \d+\. )`(\w+)`(?:: (.+))?")


def is_sheet(app: Sphinx, page: str) -> bool:
    """Whether it is a workbook with no code to write."""
    questions = published(app).questions_in(page)
    return bool(questions) and not any(isinstance(each, ExerciseKey) for each in questions)


def anchor(name: str) -> str:
    return f"question-{name}"


def as_sheet_title(heading: str) -> str:
    title = heading.removeprefix("# Workbook: ")
    return f"# {title}" if "problems" in title.lower() else f"# Problems: {title}"


def page_cells(cells: list[Any], names: set[str], has_code: bool) -> Iterator[Any]:
    title, *intro = cells[0].source.split("\n\n")
    intro = [text for text in intro if not text.startswith((HOW_TO_ANSWER, HOW_TO_WRITE))]
    yield new_markdown_cell("\n\n".join([title if has_code else as_sheet_title(title), *intro]))
    for cell in cells[1:]:
        tags = set(cell.metadata.get("tags", []))
        heading = cell.cell_type == "markdown" and HEADING.match(cell.source)
        is_for_code = tags & {"setup", "finale"} or cell.source == "## Your points"
        is_a_finale = "finale" in tags and cell.source.startswith("def ")
        if heading and heading[2] in names:
            shown = heading[1] + heading[3] if heading[3] else heading[0]
            place = f'<div id="{anchor(heading[2])}" class="question-anchor"></div>'
            body = cell.source[heading.end() :]
            yield new_markdown_cell(f"{place}\n\n{shown}{_worth(body)}")
            yield new_markdown_cell(f"```{{question}} {heading[2]}\n```")
        elif tags.isdisjoint({"problem", "answer", "compare"}) and (
            has_code or is_a_finale or not is_for_code
        ):
            yield cell


def _worth(body: str) -> str:
    """The paragraph that gives the points. The directive sets the prompt that may follow it."""
    return "\n\n" + body.strip().partition("\n\n")[0]


def rewrite_workbook(app: Sphinx, page: str, source: list[str]) -> None:
    if others := [
        each for each in published(app).questions_in(page) if not isinstance(each, ExerciseKey)
    ]:
        notebook = nbformat.reads(source[0], as_version=4)
        names = {each.name for each in others}
        notebook.cells = list(page_cells(notebook.cells, names, not is_sheet(app, page)))
        source[0] = nbformat.writes(notebook)


def _fold(title: str, body: str) -> str:
    text = f'<div class="question-text">{body}</div>'
    return f'<details class="fold solution"><summary>{title}</summary>{text}</details>'


def problem_html(problem: ProblemKey) -> str:
    first = problem.variants[0]
    working = _fold("Show the working", for_any_browser(first.working)) if first.working else ""
    return f'<div class="question-text">{for_any_browser(first.in_full)}</div>{working}'


def written_html(question: WrittenKey) -> str:
    items = "".join(
        f"<li><label><span>{inline(item)} ({worth:g})</span></label></li>"
        for item, worth in question.rubric
    )
    body = for_any_browser(question.model_answer)
    if items:
        body += f'<p><strong>What earns the points</strong></p><ul class="rubric">{items}</ul>'
    model = _fold("Compare with a model answer", body) if body else ""
    return f'<div class="question-text">{for_any_browser(question.prompt)}</div>{model}'


class Question(SphinxDirective):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        name = self.arguments[0]
        question = published(self.env.app).questions.get(name)
        if question is None or isinstance(question, ExerciseKey):
            raise self.error(f"No workbook in the book has a problem or question called {name!r}.")
        body = (
            problem_html(question) if isinstance(question, ProblemKey) else written_html(question)
        )
        return [raw(f'<div class="question-body" data-question="{name}">{body}</div>')]


def ask_for_mathjax(app: Sphinx, tree: nodes.document) -> None:
    """Sphinx loads it only where it has seen a formula, and it sees none of these."""
    if any(
        not isinstance(each, ExerciseKey) for each in published(app).questions_in(app.env.docname)
    ):
        app.env.get_domain("math").data["has_equations"][app.env.docname] = True


def describe_question(question: ProblemKey | WrittenKey, url: str) -> dict[str, Any]:
    """The `Problem` or `Written` of course.ts: enough to mark and to download, and no more."""
    about = {"name": question.name, "title": question.title, "points": question.points}
    about["url"] = f"{url}#{anchor(question.name)}"
    if isinstance(question, WrittenKey):
        rubric = [item for item, _ in question.rubric]
        return about | {"kind": question.kind, "prompt": question.prompt, "rubric": rubric}
    fields = ("name", "options", "right", "within")
    variants = [
        {"code": each.code, "parts": [{f: getattr(p, f) for f in fields} for p in each.parts]}
        for each in question.variants
    ]
    return about | {"kind": "problem", "variants": variants}


def describe_variant(variant: Variant) -> dict[str, Any]:
    """The `Shown` of course.ts."""
    parts = [
        asdict(part)
        | {
            "labels": [inline(option) for option in part.options],
            "hints": {hint: inline(hint) for _, hint in part.mistakes},
        }
        for part in variant.parts
    ]
    texts = {"statement": block(variant.statement), "working": block(variant.working)}
    return {"code": variant.code, "parts": parts, **texts}


def write_variants(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    shutil.rmtree(folder := Path(app.outdir, "_static", "problems"), ignore_errors=True)
    folder.mkdir(parents=True)
    for question in published(app).questions.values():
        for number, variant in enumerate(getattr(question, "variants", []), 1):
            text = json.dumps(describe_variant(variant))
            (folder / f"{question.name}-{number}.json").write_text(text, encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.add_directive("question", Question)
    app.add_css_file("questions.css", priority=650)
    app.connect("source-read", rewrite_workbook)
    app.connect("doctree-read", ask_for_mathjax)
    app.connect("build-finished", write_variants)
