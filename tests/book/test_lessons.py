"""What every lesson promises its reader."""

import re
from pathlib import Path

import nbformat
import pytest
import yaml

from scripts.prose_numbers import accepted, not_computed, numbers_in

CHAPTERS = Path(__file__).parents[2] / "chapters"
LESSONS = [path.stem for path in sorted(CHAPTERS.glob("*.ipynb")) if "_workbook" not in path.stem]
pytestmark = pytest.mark.parametrize("name", LESSONS)


def cells(name, kind):
    notebook = nbformat.read(CHAPTERS / f"{name}.ipynb", as_version=4)
    return [cell for cell in notebook.cells if cell.cell_type == kind]


def quiz(name):
    return yaml.safe_load((CHAPTERS / "quizzes" / f"{name}.yml").read_text(encoding="utf-8"))


def figures(name):
    return [
        cell
        for cell in cells(name, "code")
        if any(kind.startswith("image/") for o in cell.outputs for kind in o.get("data", {}))
    ]


def test_was_run_from_top_to_bottom(name):
    counts = [cell.execution_count for cell in cells(name, "code")]
    assert counts and counts == list(range(1, len(counts) + 1))


def test_shows_no_warnings_reprs_or_walls_of_output(name):
    for output in (output for cell in cells(name, "code") for output in cell.outputs):
        assert output.output_type != "error" and output.get("name") != "stderr"
        if set(output.get("data", {})) <= {"text/plain"}:
            text = output.get("text") or output.data["text/plain"]
            assert not re.search(r" at 0x|np\.(float|int|str)|^<|^\[<|^Text\(", text)
            assert len(text.splitlines()) <= 25


def test_every_figure_has_a_caption_and_alt_text(name):
    assert len(figures(name)) >= 3
    for cell in figures(name):
        assert len(cell.outputs) == 1
        assert len(cell.metadata.mystnb.figure.caption.split()) >= 6
        assert len(cell.metadata.mystnb.image.alt.split()) >= 10


def test_has_the_shape_of_a_chapter(name):
    prose = "\n".join(cell.source for cell in cells(name, "markdown"))
    for part in (":class: overview", ":class: predict", "## Summary", f"```{{quiz}} {name}"):
        assert part in prose
    assert 2 <= prose.count(":class: dropdown question") <= 3
    assert f"({name}_workbook.ipynb)" in prose


def test_quiz_explains_every_option(name):
    assert 3 <= len(quiz(name)) <= 5
    for item in quiz(name):
        assert sum(option.get("right", False) for option in item["options"]) == 1
        for option in item["options"]:
            assert isinstance(option["text"], str) and len(option["why"].split()) >= 4


def test_every_decimal_in_the_prose_is_computed(name):
    assert not not_computed(name), "Print these from the code, in a remove-cell if need be."


def test_no_number_in_the_prose_has_changed_unseen(name):
    assert numbers_in(name) == accepted()[name], (
        "Check the new numbers against the code, then run: python scripts/prose_numbers.py"
    )
