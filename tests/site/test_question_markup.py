"""How a workbook's questions and their Markdown become a page."""

import nbformat
import pytest

from autograder.author.course import load_course
from autograder.author.generate import handouts
from tests.samples import ROOT
from web.extension.prose import block, pieces
from web.extension.questions import page_cells

TERM = r"\frac{4}{12} \times 1.5850000"


@pytest.mark.parametrize(
    ("formula", "count"),
    [
        ("a + b = c", 1),
        (f"{TERM} + {TERM} = 3", 3),
        (rf"\left( {TERM} + {TERM} \right) + 1", 2),
        (rf"\sqrt{{{TERM} + {TERM}}}", 1),
        (rf"\displaystyle {TERM} + {TERM}", 1),
        (rf"{TERM} \times -1", 1),
    ],
)
def test_a_long_formula_is_cut_only_between_its_terms(formula, count):
    cut = list(pieces(formula))
    assert len(cut) == count
    assert "".join(piece.removeprefix("{}") for piece in cut) == formula


def test_maths_tables_and_pictures_survive():
    html = block("$a<b$ ![A dot](data:image/svg+xml;base64,AAAA)\n\n| x |\n| - |\n| 1 |")
    assert r"\(a&lt;b\)" in html and "<td>1</td>" in html
    assert '<img src="data:image/svg+xml;base64,AAAA" alt="A dot"' in html


def test_a_mixed_workbook_keeps_its_code_and_loses_the_cells_of_its_problems():
    course = load_course(ROOT / "tests" / "homework")
    text = dict(handouts(course, course.chapters[0].questions))["week3_workbook.ipynb"]
    cells = nbformat.reads(text, as_version=4).cells
    page = "\n".join(c.source for c in page_cells(cells, {"coin", "purest", "screening"}, True))
    for kept in ("# Workbook: Week 3", "def heavier_than(", "```{question} coin", "progress("):
        assert kept in page
    assert 'problem("' not in page and "run its first cell" not in page
