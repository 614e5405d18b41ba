"""A small working chapter, for an author to rewrite."""

import contextlib
import io
import json
import re
from base64 import b64encode
from pathlib import Path
from typing import Any

from autograder.author.generate import WORKBOOK_SUFFIX
from autograder.author.workbook import Cell, code_cell, markdown_cell, notebook_text
from autograder.model.errors import InputError
from autograder.model.files import write_atomically

CONTENTS_LINES = """\
      - file: chapters/{name}
        sections:
          - {{file: chapters/{name}_workbook, title: Workbook}}
          - {{file: chapters/{name}_problems_workbook, title: Problems}}"""
# A cell's metadata, if it has any, is the JSON directly below its code.
CODE = re.compile(r"(?ms)^```python\n(.*?)\n```$(\n\{$.*?^\}$)?")
SHOW = "plt.show()"


def write_chapter(solutions: Path, name: str, title: str = "") -> list[Path]:
    """Write all of its files, or none if any is there already."""
    if not re.fullmatch(r"[a-z][a-z0-9_]*", name) or name.endswith(("_workbook", "_problems")):
        raise InputError(
            f"{name!r} cannot name a chapter. Use small letters, digits and _, as in "
            "nearest_neighbours. Start with a letter, and do not end in _workbook or _problems."
        )
    title = " ".join(title.split()) or name.replace("_", " ").strip().capitalize()
    words = {"name": name, "title": title, "quoted title": json.dumps(title, ensure_ascii=False)}

    def filled(template: str) -> str:
        text = Path(__file__).with_name(f"{template}.txt").read_text(encoding="utf-8")
        return re.sub(r"<<(.+?)>>", lambda place: words[place[1]], text)

    chapters = solutions.resolve().parent / "chapters"
    files = {
        chapters / f"{name}.ipynb": _lesson(filled("lesson")),
        chapters / "quizzes" / f"{name}.yml": filled("quiz"),
        chapters / "slides" / f"{name}.md": filled("slides"),
        solutions.resolve() / f"{name}.py": filled("exercises"),
        solutions.resolve() / f"{name}_problems.py": filled("problems"),
    }
    later = [chapters / f"{name}{part}{WORKBOOK_SUFFIX}" for part in ("", "_problems")]
    for path in [*files, *later, chapters / f"{name}.md"]:
        if path.exists():
            raise InputError(f"{path} is there already, so nothing was written. Use another name.")
    for path, text in files.items():
        write_atomically(path, text)
    return list(files)


def _lesson(text: str) -> str:
    """Its code is run here, so the outputs that it stores are real."""
    opening, *rest = CODE.split(text)
    cells, names = [markdown_cell(opening.strip())], dict[str, Any]()
    for count, (code, metadata, prose) in enumerate(
        zip(rest[::3], rest[1::3], rest[2::3], strict=True), 1
    ):
        cell = code_cell(code) | {"execution_count": count, "outputs": [_output(code, names)]}
        cell["metadata"] |= json.loads(metadata or "{}")
        cells += [cell, markdown_cell(prose.strip())]
    return notebook_text(cells)


def _output(code: str, names: dict[str, Any]) -> Cell:
    """What it prints or, if it ends by showing `fig`, that figure."""
    if not code.endswith(SHOW):
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(code, names)
        return {"output_type": "stream", "name": "stdout", "text": printed.getvalue()}
    try:
        import matplotlib
    except ModuleNotFoundError:
        raise InputError(
            "The lesson's figure needs Matplotlib. In the course's folder, run: "
            'pip install ".[grade,book]"'
        ) from None
    matplotlib.use("agg")  # No window opens.
    exec(code.removesuffix(SHOW), names)
    figure, png = names["fig"], io.BytesIO()
    figure.savefig(png, format="png", bbox_inches="tight")
    names["plt"].close(figure)
    data = {"image/png": b64encode(png.getvalue()).decode(), "text/plain": repr(figure)}
    return {"output_type": "display_data", "metadata": {}, "data": data}
