"""Files that a release wrote must open in every later one. Never regenerate these."""

import json
import shutil
from pathlib import Path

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


def test_a_later_or_damaged_key_is_refused_by_name(run):
    write_files(Path(), {"class/a.py": RIGHT, "new.json": '{"format": 2}', "cut.json": '{"form'})
    for key, words in (("new.json", "format 2"), ("cut.json", "damaged")):
        done = run("grade", "class", "--out", "out", "--key", key)
        assert done.code == 2 and words in done.err
