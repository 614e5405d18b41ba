"""Files that a release wrote must open in every later one. Never regenerate these."""

import json
import shutil
from pathlib import Path

import pytest

from tests.samples import NATURAL_LOG, RIGHT, write_files

FIRST = Path(__file__).parent / "version-1"


def test_a_key(grade):
    work = {"right.py": (FIRST / "answers.txt").read_bytes(), "wrong.py": NATURAL_LOG}
    done = grade(work, "--key", FIRST / "key.json", solutions=None)
    marks = done.students["right"]["exercises"].values()
    assert [mark["status"] for mark in marks] == ["correct"] * 6
    assert done.exercise("wrong")["mistake"] == "natural_log"


def test_a_download_from_the_page(grade):
    done = grade({"page.ipynb": (FIRST / "download.json").read_bytes()})
    assert done.totals == {"page": 5}


def test_an_output_folder_keeps_its_seed(grade):
    Path("out/.state").mkdir(parents=True)
    settings = Path(shutil.copy(FIRST / "settings.json", "out/.state"))
    assert grade({"a.py": RIGHT}).totals == {"a": 10}
    assert json.loads(settings.read_bytes())["seed"] == 12345678901234567890


@pytest.fixture
def old_course(run, entropy_solutions):
    """Its `out` is as the first release wrote it, with a roster, a deadline and adjustments."""
    shutil.copytree(FIRST / "course", ".", dirs_exist_ok=True)
    shutil.copytree(entropy_solutions, "solutions")
    settings = Path("out/.state/settings.json")
    settings.write_text(settings.read_text().replace("/made-up-course", Path.cwd().as_posix()))
    return marks_in("out")


def marks_in(out):
    students = json.loads(Path(out, "results.json").read_bytes())["students"]
    return {s["id"]: [s["total"], *(e["score"] for e in s["exercises"].values())] for s in students}


def test_a_whole_output_folder_opens_with_its_marks(run, old_course):
    seed = json.loads(Path("out/.state/settings.json").read_bytes())["seed"]
    for download in ([], ["class"], []):
        done = run("grade", *download, "--out=out")
        assert "No mark has changed" in done.out and marks_in("out") == old_course
    assert json.loads(Path("out/.state/settings.json").read_bytes())["seed"] == seed
    assert Path("out/earlier/gradebook.csv").exists()


def test_one_new_upload_leaves_the_rest_of_an_old_folder_alone(run, old_course):
    shutil.copy("out/gradebook.csv", "export.csv")  # As the platform now has it.
    write_files(Path(), {"made-up-2.py": RIGHT})
    done = run("grade", "made-up-2.py", "--out=out", "--gradebook=export.csv", "--gradebook-max=24")
    assert marks_in("out") == old_course | {"made-up-2": [12, 4, 3, 3, 2]}
    assert (
        "made-up-2 (9 → 12)" in done.out and "made-up-2,24" in Path("out/gradebook.csv").read_text()
    )


def test_an_old_folder_that_was_graded_with_a_key_asks_for_it(run, old_course):
    Path("out/.state/settings.json").write_text('{"format": 1, "pages": []}')
    assert "Name it again, with --key" in run("grade", "class", "--out=out").err
    run("release", "--chapter=entropy", "--out=week6")
    assert run("grade", "class", "--out=out", "--key=week6.key.json").code == 0
    assert marks_in("out")["made-up-1"] == old_course["made-up-1"]


def test_a_record_regrades_with_nothing_outside_it(run):
    shutil.copytree(Path(__file__).parent / "record-1/out", "out")
    before = marks_in("out")
    assert "No mark has changed" in run("grade", "--out=out").out and marks_in("out") == before
    assert before["made-up-1"] == [9, 5, 0, 2, 2]
    run("grade", "--out=out", "--count-earlier=made-up-2", "--marks-so-far")
    assert marks_in("out") == before | {"made-up-2": [6.3, 5, 0, 2, None]}


def test_a_later_or_damaged_key_is_refused_by_name(run):
    write_files(Path(), {"class/a.py": RIGHT, "new.json": '{"format": 9}', "cut.json": '{"form'})
    for key, words in (("new.json", "format 9"), ("cut.json", "damaged")):
        done = run("grade", "class", "--out", "out", "--key", key)
        assert done.code == 2 and words in done.err


def test_the_first_releases_imports():
    authors = "Accuracy AnyOrder Between Cases Chapter Estimate Exercise Folds OneOf RandomIndices"
    exec(f"from autograder.author import Seed, Tolerance, {', '.join(authors.split())}", {})
    exec("from autograder import check, progress\nfrom autograder.cli import main", {})
