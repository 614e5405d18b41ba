"""What "Load a notebook" finds of problems and written questions."""

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell

from autograder.model.key import practice_key
from autograder.student.loading import loaded
from tests.samples import ROOT, notebook

KEY = practice_key()
RATIO, WHY = "best_by_gain_ratio", "why_gain_loves_ticket_numbers"
SHEET = ROOT / "chapters/entropy_problems_workbook.ipynb"


def load(text):
    return loaded("work.ipynb", text.encode(), KEY)


def test_an_untouched_sheet_holds_no_answers():
    assert load(SHEET.read_text("utf-8")) == {"answers": {}, "problems": {}, "written": {}}


def test_the_first_download_of_format_3_still_loads():
    found = load((ROOT / "tests/formats/page-questions-1/download.json").read_text("utf-8"))
    attempt = found["problems"]["entropy_of_a_bird_count"]
    assert (attempt["variant"], attempt["typed"]) == (3, {"surprise": "1,5", "entropy": "7/15"})
    assert found["written"] == {WHY: "It memorizes the table."}


@pytest.mark.parametrize(
    ("value", "ratio"),
    [
        ('{"Ratio": 7/15,  # mine\n "winner": "b"}', "7/15"),
        ('[-0.25, " device "]', "-0.25"),
        ('dict(ratio="47%", winner="B")', "47%"),
        ('{"ratio": g / h, "winner": "Device"}', "g / h"),
    ],
)
def test_an_answer_from_jupyter_comes_as_it_was_typed(value, ratio):
    cells = f'problem("{RATIO}", 2)', f"problem('{RATIO}', variant=14)", f"{RATIO} = {value}"
    attempt = load(notebook(*cells, f"{RATIO} = table()"))["problems"][RATIO]
    assert (attempt["variant"], attempt["typed"]) == (2, {"ratio": ratio, "winner": "Device"})


def test_with_no_variant_named_the_id_decides_as_it_does_for_the_grader():
    found = load(notebook('student_id = "4101"', f'problem("{RATIO}")', f'{RATIO} = [1, "A"]'))
    assert found["problems"][RATIO]["variant"] == KEY.problems[RATIO].index_for("4101") + 1 != 1


def test_writing_is_found_under_the_prompt_and_in_new_cells():
    sheet = nbformat.read(SHEET, as_version=4)
    place = next(i for i, cell in enumerate(sheet.cells) if f"`{WHY}`" in cell.source)
    sheet.cells[place].source += "\n\nFirst."
    sheet.cells.insert(place + 2, new_markdown_cell("Second."))
    assert load(nbformat.writes(sheet))["written"] == {WHY: "First.\n\nSecond."}


def test_a_problems_answer_is_not_taken_for_a_helper_of_the_same_name():
    answer = f"def entropy(labels):\n    return {RATIO}(labels)"
    work = notebook(f"%%answer entropy\n{answer}", f'{RATIO} = "1"\n\ncheck("{RATIO}")')
    assert load(work)["answers"] == {"entropy": answer}
