"""`grade` notices when the solutions no longer agree with its key, and `--mend` mends that."""

import json
import shlex
import shutil
import zipfile
from pathlib import Path

import pytest

from autograder.model.key import read_key
from tests.samples import ROOT
from tests.small_homework import DOUBLE, KEY, SITE, edit, release, second_workbook
from tests.small_homework import without_the_checker as without_the_checker

WARNING = "Warning: The solutions no longer agree with hw.key.json on "
MEND = "autograder release --mend --out hw"


@pytest.fixture
def again(run, grade):
    """Release the homework, and then grade one student as often as is asked."""
    release(run, "--site", SITE, "--points=Adder=7")
    Path("export.csv").write_text("id,Homework\nann,\n")
    files = {"ann/first.ipynb": DOUBLE, "ann/second.ipynb": second_workbook("ann")}
    return lambda *options: grade(
        files, "--key", KEY, "--gradebook=export.csv", *options, solutions=None
    )


def warned_of(done):
    return done.out.partition(WARNING)[2].partition(". These")[0]


def test_each_kind_of_change_is_named_and_the_command_takes_it_in(again, run):
    assert "Upload" in again().out
    edit("first.py", "2 * x", "3 * x")
    edit("first.py", "self.n + x", "self.n - x")
    edit("second.py", "3 * n", "4 * n")
    edit("second.py", '"A cause": 2, "An example": 1', '"A cause": 1, "An example": 2')
    edit("sizes.csv", "1", "2")
    for _ in range(2):
        done = again()
        assert warned_of(done) == "double, Adder, triple, why_so and sizes.csv"
        assert done.totals == {"ann": 6} and "Upload" not in done.out
    assert MEND in Path("out/report.html").read_text()
    mend, regrade = done.out.splitlines()[-2:]
    assert (mend.strip(), regrade.strip()) == (MEND, "autograder grade --out out")
    assert run(*shlex.split(mend)[1:]).code == 0
    done = again()
    assert done.totals == {"ann": 0} and "Upload" in done.out and "--mend" not in done.out


def test_new_points_count_unless_a_flag_has_overruled_them(again, run):
    edit("first.py", "points=4", "points=5")
    edit("first.py", "points=1", "points=2")
    assert warned_of(again()) == "the points of double"
    assert (
        "--mend changes that"
        in run("release", "--out=hw", "--chapter=first", "--chapter=second").out
    )
    assert warned_of(again()) == "the points of double"
    assert "double from 4 to 5" in run(*MEND.split()[1:]).out
    assert (read_key(KEY)["double"].points, read_key(KEY)["Adder"].points) == (5, 7)
    edit("first.py", "points=5", "points=6")
    assert "--mend" not in again("--points=double=1").out


def test_new_cases_affect_marks_and_new_words_do_not(again):
    edit("first.py", "That is the square.", "You have squared it.")
    edit("second.py", "Multiply.", "Add it up.")
    done = again()
    assert "hints of double and triple have changed" in done.out
    assert "Upload" in done.out and "Warning" not in done.out
    edit("first.py", "999, 3", "999, 4")
    assert warned_of(again()) == "double"


def test_other_edits_are_passed_over_and_each_is_looked_into_once(again):
    counted = 'open("../draws", "a").write(".")\n    n = int('
    edit("other.py", "3 * n", "4 * n")
    edit("second.py", "n = int(", f"# A comment.\n    {counted}")
    for _ in range(2):
        assert "--mend" not in again().out and Path("draws").read_text() == "...."


def test_a_key_of_the_first_release_is_held_only_to_its_answers(grade, entropy_solutions):
    shutil.copytree(entropy_solutions, "mine")
    shutil.copy(ROOT / "tests/formats/version-1/key.json", "key.json")
    chosen = "--key=key.json", "--exercise=entropy"
    assert "--mend" not in grade({"a.py": "x = 1"}, *chosen, solutions="mine").out
    source = Path("mine/entropy.py")
    source.write_text(source.read_text("utf-8").replace("np.log2(", "np.log10("), "utf-8")
    assert "--mend --out key.json --solutions mine" in grade({}, solutions="mine").out


@pytest.mark.parametrize("has_settings", [True, False])
def test_a_mend_needs_no_other_flag_and_says_whether_to_hand_out_again(run, has_settings):
    release(run, "--site", SITE)
    if not has_settings:
        KEY.write_text(
            json.dumps({k: v for k, v in json.loads(KEY.read_text()).items() if k != "release"})
        )
    edit("second.py", "3 * n", "4 * n")
    done = run(*MEND.split()[1:])
    assert "Mended triple" in done.out and "need no new copy" in done.out
    assert "Hand it out" not in done.out and "Give students" not in done.out
    assert list(read_key(KEY).questions) == ["double", "Adder", "triple", "why_so"]
    edit("second.py", "Why so?", "How so?")
    assert "second_workbook.ipynb" in run("release", "--mend", "--out", KEY).out
    assert SITE.encode() in zipfile.ZipFile("hw.zip").read("second_workbook.ipynb")
    advice = run("release", "--out=hw").err
    assert 0 < advice.index("--mend") < advice.index("another --out") < advice.index("--overwrite")


def test_feedback_links_to_the_site_that_was_released(run, grade, entropy_solutions):
    run("release", "--exercise=entropy", "--solutions", entropy_solutions, "--site", SITE)
    grade({"a.py": "def entropy(labels):\n    return len(labels)"}, "--key=assignment.key.json")
    assert f'href="{SITE}' in Path("out/feedback/a.html").read_text("utf-8")


def test_the_settings_in_a_stored_key_can_be_read():
    settings = read_key(ROOT / "tests/formats/release-1/hw.key.json").release
    assert (settings.site, settings.variants, settings.own_points) == (SITE, 2, ["triple"])
