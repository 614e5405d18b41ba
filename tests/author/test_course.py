"""The course's own exercises: current, audited, and linked to sections that exist."""

import json
import os
import platform
import re
import subprocess
import sys

import nbformat
import pytest
from docutils.nodes import make_id

from autograder.author.chapter import Chapter
from autograder.author.course import load_course
from autograder.author.source import exercises_used, standalone
from autograder.model.key import practice_key
from tests.samples import ROOT

SOLUTIONS = ROOT / "solutions"
COURSE = load_course(SOLUTIONS)
each_chapter = pytest.mark.parametrize(
    "chapter", [c for c in COURSE.chapters if c.exercises], ids=lambda chapter: chapter.name
)


def test_committed_workbooks_and_keys_are_current_on_any_processor(run):
    """OpenBLAS is told to round as an older processor does than the one that made them."""
    command = [sys.executable, "-m", "autograder", "generate", "--check", "--solutions", SOLUTIONS]
    older = {"OPENBLAS_CORETYPE": "Nehalem"} if platform.machine() == "x86_64" else {}
    done = subprocess.run(command, env=os.environ | older, capture_output=True, text=True)
    assert done.returncode == 0, f"{done.stdout}{done.stderr}Run `make generate`."
    assert [exercise["name"] for exercise in json.loads(run("list", "--json").out)] == list(
        COURSE.questions
    )


@each_chapter
def test_hints_link_to_headings_of_the_lesson(chapter):
    lesson = nbformat.read(ROOT / f"chapters/{chapter.name}.ipynb", as_version=4)
    prose = "\n".join(cell.source for cell in lesson.cells if cell.cell_type == "markdown")
    title, *headings = re.findall(r"(?m)^#+ (.*)", prose)
    assert title == chapter.title
    for exercise in chapter.exercises:
        assert exercise.section in headings and exercise.hint and exercise.explanation
        assert {mistake.section for mistake, _ in exercise.mistakes} <= {
            chapter.reference_to(h)[0] for h in headings
        }


@pytest.mark.parametrize("heading", ["2. Naïve Bayes", "Qué es un árbol?", "Occam\u2019s razor"])
def test_a_link_to_a_section_uses_the_anchor_that_the_book_gives_it(heading):
    link = Chapter("own", "Own", lesson="own.html").reference_to(heading)[1]
    assert link == f"own.html#{make_id(heading)}"


@each_chapter
def test_a_finished_workbook_gets_full_marks_and_a_blank_one_none(grade, chapter):
    blank = nbformat.read(ROOT / f"chapters/{chapter.name}_workbook.ipynb", as_version=4)
    used = [
        helper for exercise in chapter.exercises for helper in exercises_used(exercise.reference)
    ]
    answers = [
        nbformat.v4.new_code_cell(standalone(e.reference)) for e in [*used, *chapter.exercises]
    ]
    finished = nbformat.v4.new_notebook(cells=blank.cells + answers)
    files = {"blank.ipynb": nbformat.writes(blank), "finished.ipynb": nbformat.writes(finished)}
    done = grade(files, "--chapter", chapter.name, solutions=SOLUTIONS)
    assert done.totals == {"blank": 0, "finished": sum(e.points for e in chapter.exercises)}
    assert {mark["status"] for mark in done.students["blank"]["exercises"].values()} == {
        "not attempted"
    }


@each_chapter
@pytest.mark.filterwarnings("ignore:FigureCanvasAgg is non-interactive")
def test_the_finale_draws_with_only_what_the_workbook_asks_for(chapter):
    import matplotlib.pyplot as plt

    plt.switch_backend("Agg")
    plt.close("all")
    cells = nbformat.read(ROOT / f"chapters/{chapter.name}_workbook.ipynb", as_version=4).cells
    [finale] = [cell.source for cell in cells if "finale" in cell.metadata.get("tags", [])]
    brought = [
        n
        for cell in cells
        if cell.source.startswith("## Bring")
        for n in re.findall(r"- `(\w+)`", cell.source)
    ]
    answers = [
        standalone(COURSE.exercises[name].reference)
        for name in brought + [e.name for e in chapter.exercises]
    ]
    exec("\n".join(["import numpy as np", "from autograder import progress", *answers, finale]), {})
    assert plt.get_fignums()


def test_the_example_class(grade):
    done = grade(
        {},
        "--chapter",
        "entropy",
        "--roster",
        ROOT / "examples/roster.csv",
        "--time-limit=1.5",  # One of them has an endless loop.
        source=ROOT / "examples/class",
    )
    assert {name.removeprefix("made-up-"): total for name, total in done.totals.items()} == {
        "absent": 0, "all-right": 10, "endless-loop": 8, "half-way": 5, "natural-log": 8.5,
        "script": 7, "unweighted": 7.33, "wrong-file": 0,
    }  # fmt: skip


def test_with_nothing_chosen_the_course_is_what_it_first_was():
    assert len(questions := COURSE.select()) == 52 and sum(q.points for q in questions) == 141
    assert list(practice_key().select().questions) == [question.name for question in questions]


def test_the_solutions_load_wherever_their_folder_is():
    """In a checkout `import solutions` happens to work, and on a grader it does not."""
    by_name = re.compile(r"(?m)^\s*(from|import) solutions\b")
    assert not [path.name for path in SOLUTIONS.glob("*.py") if by_name.search(path.read_text())]


def test_the_solutions_load_with_numpy_alone():
    script = (
        "import sys, pathlib; from autograder.author.course import load_course;"
        "load_course(pathlib.Path('solutions'));"
        "print(*{'pandas', 'scipy', 'sklearn', 'matplotlib'} & set(sys.modules))"
    )
    assert not subprocess.check_output([sys.executable, "-c", script], cwd=ROOT).strip()
