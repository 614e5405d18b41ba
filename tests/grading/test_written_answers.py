"""Finding what a student wrote or drew."""

import base64
import contextlib
import json

import pytest

from autograder.author.course import load_course
from autograder.author.keys import make_key
from autograder.grading.by_hand.answers import WrittenWork
from autograder.grading.job import Job
from autograder.grading.marker import Marker
from autograder.grading.trail import Trail
from autograder.model.by_hand import WrittenAnswer
from autograder.model.key import practice_key
from autograder.model.markup import students_html
from autograder.model.problem import PLACEHOLDERS
from autograder.model.student import Upload
from autograder.submission.work import Work
from tests.essay_tools import BLANK, CURVE, NO_PLOT, PROMPT, SOLUTIONS, WHY, essay, plotted, png
from tests.samples import ROOT, markdown, notebook

TEXT = "Each branch is pure."


@pytest.fixture(scope="module")
def find(tmp_path_factory):
    folder = tmp_path_factory.mktemp("solutions")
    (folder / "essay.py").write_text(SOLUTIONS)
    course = load_course(folder)
    key = make_key(course, course.select((), ()))
    with contextlib.closing(Marker(Job(key))) as marker:

        def verdict(files, name="why_day"):
            files = files if isinstance(files, dict) else {"hw.ipynb": files}
            upload = Upload({n: f.encode() if isinstance(f, str) else f for n, f in files.items()})
            return marker.mark(Work(upload), [name]).verdicts[name]

        yield verdict


def prose(*cells):
    return notebook(*map(markdown, cells))


@pytest.mark.parametrize(
    "cells",
    [
        [WHY, TEXT, CURVE],
        [WHY, BLANK, TEXT, "## Your points", "Thanks!"],
        [WHY, f"{BLANK} {TEXT}"],
        [f"{WHY}\n\n{TEXT}", BLANK, CURVE],
        [f"{WHY} {TEXT}", BLANK],
        [f"{WHY}\n{TEXT}\n\n{CURVE}"],
        [WHY.replace("favour ", "favour\n"), TEXT],
        [f"## `why_day`\n\n{PROMPT}", TEXT, "## `curve`"],
        ["### Question 1: why\\_day", TEXT, "## 7. `not_graded`", "Other words"],
        [f"## `why_day`\n\n{PROMPT}", TEXT, "## `not_graded`\n\n*variant 1*"],
        ["**1. `why_day`**", TEXT],
        ["## My answer to `why_day`", TEXT],
        [CURVE, "About the plot", WHY, TEXT],
    ],
)
def test_the_answer_is_found_wherever_it_was_typed(find, cells):
    assert WrittenAnswer(**find(prose(*cells)).answer) == WrittenAnswer(TEXT)


def test_a_students_own_headings_and_code_belong_to_the_answer(find):
    text = "## My view\n\n### 1. `Day`\n\n```\n## Your points\n```\n\n**Last**\n\n## `x`\nSo."
    compare = '# When you have answered, take the # off.\nproblem("why_day").show_working()'
    cells = markdown(WHY), markdown(text), "# It is pure.", compare, "x = 1\ncheck(other)"
    answer = find(notebook(*cells)).answer
    assert (answer["text"], answer["code"]) == (text, "# It is pure.")


@pytest.mark.parametrize("name", ["why_day", "curve"])
def test_an_untouched_question_is_not_attempted(find, name):
    verdict = find(essay(), name)
    assert verdict.status == "not attempted" and not verdict.doubts


def test_the_courses_own_workbooks_are_blank_until_they_are_answered():
    def verdict_on(data):
        work = Work(Upload({"hw.ipynb": data}))
        return WrittenWork(work, key, lambda cells: ([], Trail(cells))).verdict(question)

    key = practice_key()
    assert key.written
    for question in key.written.values():
        blank = (ROOT / f"chapters/{question.chapter}_workbook.ipynb").read_bytes()
        before = verdict_on(blank)
        after = verdict_on(blank.replace(PLACEHOLDERS[question.kind].encode(), b"mine"))
        assert before.status == "not attempted" and not before.doubts, question.name
        assert after.answer["text"] + after.answer["code"] == "mine"


def test_pasted_and_linked_pictures_count(find):
    pasted = markdown("![a](attachment:my%20scan.png) ![b](pics/b.png) ![c](c.png)")
    pasted["attachments"] = {"my scan.png": {"image/png": png(1)}}
    text = find({"hw.ipynb": essay(pasted), "b.png": base64.b64decode(png(2))}).answer["text"]
    page = students_html(text)
    assert page.count("<img") == 2 and png(1) in page and png(2) in page
    assert "not handed in: c.png" in page


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (r"$\frac12$", "<mfrac>"),
        (r"\(x^2\)", "<msup>"),
        ("\\begin{align}a &= 1\\end{align}", "<mtable"),
        (r"$\frac{$", "\\frac{"),
        ("if a<b and b>c", "a&lt;b and b&gt;c"),
        ("the <Day> column", "&lt;Day&gt;"),
        ("<!-- unsure -->", "unsure"),
        ("x<sub>1</sub>", "<sub>1</sub>"),
        (r"`\(x\)`", r"<code>\(x\)</code>"),
    ],
)
def test_nothing_that_was_typed_vanishes(typed, shown):
    assert shown in students_html(typed)


@pytest.mark.parametrize(
    ("files", "name", "place"),
    [
        (prose("# Workbook", TEXT, CURVE), "why_day", "hw.ipynb, cell 2"),
        (prose(f"{PROMPT}\n\n{TEXT}"), "why_day", TEXT),
        (prose(WHY, BLANK, CURVE, "## Your points", TEXT), "why_day", "cell 5"),
        (notebook(markdown(WHY), markdown(TEXT), plotted(png(1))), "curve", "cell 3"),
        ({"hw.ipynb": essay(), "answers.pdf": "%PDF"}, "why_day", "answers.pdf"),
    ],
)
def test_what_may_be_a_misplaced_answer_is_listed(find, files, name, place):
    verdict = find(files, name)
    assert verdict.status == "not attempted" and place in verdict.doubts[0]


def test_a_second_upload_replaces_the_first_and_the_student_is_told(find):
    verdict = find({"hw.ipynb": prose(WHY, "At first"), "hw-1.ipynb": prose(WHY, TEXT)})
    assert verdict.answer["text"] == TEXT and not verdict.doubts
    assert verdict.notes == ["Taken from hw-1.ipynb. Another answer is in hw.ipynb."]


def test_of_several_files_the_answered_and_final_one_counts(find):
    files = {"hw.ipynb": essay(TEXT), "old.ipynb": essay("No idea."), "z.ipynb": essay()}
    verdict = find(files)
    assert verdict.answer["text"] == TEXT and "old.ipynb" in verdict.doubts[0]


def commented(text):
    return "\n".join(f"# {line}" for line in text.split("\n"))


def test_scripts_as_jupytext_and_colab_export_them(find):
    jupytext = f"# %% [markdown]\n{commented(WHY)}\n\n# %% [markdown]\n# {TEXT}\n{commented(CURVE)}"
    colab = f'import math\n\n"""{WHY}\n\n{TEXT}\n\n{CURVE}\n"""\n\n{NO_PLOT}\n'
    by_hand = f"# why_day:\n# {TEXT}\nimport math"
    for script in (jupytext, colab, by_hand):
        assert find({"hw.py": script}).answer["text"] == TEXT
        assert find({"hw.py": script}, "curve").status == "not attempted"


def test_a_plot_is_the_same_answer_when_it_is_saved_again(find):
    def identity(picture):
        return WrittenAnswer(**find(essay(plot=plotted(picture)), "curve").answer).id

    assert identity(png(1, b"3.8")) == identity(png(1, b"3.10")) != identity(png(2))


def test_a_plot_that_was_not_saved_is_drawn(find):
    start = "import matplotlib.pyplot as plt\nplt.plot([9, 1])\nplt.show()\nerrors = [3, 1]"
    twice = "plt.plot(errors)\nplt.title('a')\nplt.show()\nplt.bar(errors, errors)"
    answer = find(notebook(start, markdown(CURVE), twice), "curve").answer
    assert answer["is_drawn"] and len(answer["pictures"]) == 2
    script = f"{start}\n{commented(CURVE)}\n{twice}\nplt.close()"
    assert find({"hw.py": script}, "curve").answer["pictures"] == answer["pictures"]
    first = "import matplotlib.pyplot as plt\nfigure, axes = plt.subplots()\naxes.plot([3, 1])"
    for cells in ([markdown(CURVE), first], [first, markdown(CURVE), "figure"]):
        assert len(find(notebook(*cells), "curve").answer["pictures"]) == 1
    broken = find(essay(plot="plt.plot(errors)"), "curve")
    assert "NameError" in broken.answer["remark"] and "NameError" in broken.doubts[0]


@pytest.mark.parametrize("junk", [7, "text", [7], [{"data": 7}], [{"data": {"image/png": '"><'}}]])
def test_damaged_outputs_cost_only_themselves(find, junk):
    cells = json.loads(essay(TEXT, "x = 1"))["cells"]
    cells = [cell | {"outputs": junk, "attachments": junk} for cell in cells]
    assert find(notebook(*cells[:3], cells[4])).answer["pictures"] == []
