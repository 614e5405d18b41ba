"""Exercises in the page: describe the course to web/src/workbench, and load it where it is used.

The script replaces a workbook's cells. So without the bundle, a page stays a readable workbook.
"""

import hashlib
import json
import re
from itertools import pairwise
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from autograder.model.key import ExerciseKey
from autograder.model.version import WHEEL
from autograder.model.wording import SITE_VARIABLE

from . import explorers
from .published import published
from .questions import describe_question, is_sheet
from .quiz import describe_quiz, quiz_file
from .workbooks import fitted

PROGRESS = "progress"
EXAMPLE = re.compile(r"\*\*Example\*\*\s*```python\n(.*?)\n```", re.DOTALL)
# The first cell of a download. The page fills in SITE, and the names to require.
SETUP = f'''\
# Run this cell first. It installs the checker, or brings an older one up to date.
import importlib
import os
import subprocess
import sys

import numpy as np

SITE = ""
WHEEL = "{WHEEL}"
os.environ["{SITE_VARIABLE}"] = SITE
try:
    from autograder.student.installed import require

    require()
except ImportError:
    source = WHEEL if os.path.exists(WHEEL) else SITE + "_static/" + WHEEL
    options = ["--quiet", "--no-deps", "--force-reinstall", "--no-cache-dir"]
    if subprocess.call([sys.executable, "-m", "pip", "install", *options, source]):
        raise RuntimeError(
            f"This notebook needs the latest checker, and {{source}} could not be installed. "
            "Put that file beside this notebook, and run this cell again."
        ) from None
    for name in [name for name in sys.modules if name.split(".")[0] == "autograder"]:
        del sys.modules[name]
    importlib.invalidate_caches()

from autograder import check, problem, progress
from autograder.student.workspace import add_answer_magic

add_answer_magic(get_ipython())'''


def is_bundled() -> bool:
    return (explorers.BUNDLES / "workbench.js").exists()


def tagged(notebook: Any, tag: str) -> str:
    return next((c.source for c in notebook.cells if tag in c.metadata.get("tags", [])), "")


def digest_of_cases(exercise: ExerciseKey) -> str:
    cases = [(case.group, case.arguments, case.value, case.accept) for case in exercise.cases]
    marking = cases, exercise.forbidden, exercise.repeats, vars(exercise.tolerance)
    return hashlib.sha256(json.dumps(marking).encode()).hexdigest()[:12]


def edition_of(exercise: ExerciseKey) -> str:
    """Changes when a saved mark could, and not with a hint. The first release had its own."""
    first = json.loads(Path(__file__).with_name("first_editions.json").read_bytes())
    return first.get(digest := digest_of_cases(exercise), digest)


def describe_exercise(exercise: ExerciseKey, notebook: Any, url: str) -> dict[str, Any]:
    tag = f"exercise-{exercise.name}"
    statement, cell = next(
        (before, cell)
        for before, cell in pairwise(notebook.cells)
        if tag in cell.metadata.get("tags", [])
    )
    return {
        "kind": "exercise",
        "name": exercise.name,
        "points": exercise.points,
        "needs": exercise.needs,
        "stub": cell.source.removesuffix(f"check({exercise.name})").strip(),
        "example": EXAMPLE.findall(statement.source)[-1],
        "edition": edition_of(exercise),
        "url": f"{url}#{nodes.make_id(exercise.name)}",
    }


def quiz_of(app: Sphinx, lesson: str) -> dict[str, Any] | None:
    path = quiz_file(Path(app.srcdir), Path(lesson).name)
    if lesson not in app.env.found_docs or not path.exists():
        return None
    is_asked = f"{{quiz}} {path.stem}" in Path(app.env.doc2path(lesson)).read_text(encoding="utf-8")
    return describe_quiz(path, app.builder.get_target_uri(lesson)) if is_asked else None


def describe_chapter(app: Sphinx, page: str) -> dict[str, Any]:
    """`page` is a workbook, or a lesson that has a quiz and no workbook."""
    url, questions = app.builder.get_target_uri(page), published(app).questions_in(page)
    text = Path(app.env.doc2path(page)).read_text(encoding="utf-8")
    notebook = fitted(app, page, text) if questions else None
    return {
        "title": app.env.titles[page].astext().removeprefix("Workbook: "),
        "url": url,
        "exercises": [
            describe_exercise(q, notebook, url) for q in questions if isinstance(q, ExerciseKey)
        ],
        "others": [describe_question(q, url) for q in questions if not isinstance(q, ExerciseKey)],
        "order": [question.name for question in questions],
        "data": list(published(app).data.get(questions[0].chapter, {})) if questions else [],
        "finale": tagged(notebook, "finale") if notebook else "",
        "quiz": quiz_of(app, page.removesuffix("_workbook")),
    }


def describe_course(app: Sphinx) -> dict[str, Any]:
    """The `Course` of course.ts, in the order of the table of contents."""
    site = published(app)
    pages = [page for page in site.pages if page in app.env.found_docs]
    chapters = [
        describe_chapter(app, page)
        for page in pages
        if site.questions_in(page) or (f"{page}_workbook" not in pages and quiz_of(app, page))
    ]
    return {
        "title": app.config.html_title,
        "wheel": f"_static/{WHEEL}",
        "setup": SETUP,
        "progress": app.builder.get_target_uri(PROGRESS),
        "chapters": chapters,
    }


def write_course(app: Sphinx, error: Exception | None) -> None:
    if error is None and is_bundled():
        text = json.dumps(describe_course(app))
        Path(app.outdir, "_static", "course.json").write_text(text, encoding="utf-8")


def load_bundle(app: Sphinx, page: str, template: str, context: Any, tree: Any) -> None:
    if (page == PROGRESS or page.endswith("_workbook")) and is_bundled():
        # The code editor is most of the script, so a page without one gets a bundle without it.
        bundle = "sheet" if page == PROGRESS or is_sheet(app, page) else "workbench"
        app.add_js_file(f"{bundle}.js", loading_method="defer")
        app.add_css_file(f"{bundle}.css", priority=700)


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", load_bundle)
    app.connect("build-finished", write_course)
