"""A second release never loses the key that was handed out."""

import shutil
import zipfile
from pathlib import Path

import pytest

from autograder.model.key import read_key
from tests.samples import RIGHT, ROOT

KEY, ZIP = Path("assignment.key.json"), Path("assignment.zip")
TWO = ("--exercise", "entropy", "--exercise", "gain_ratio")


@pytest.fixture
def release(run, entropy_solutions, monkeypatch):
    monkeypatch.delenv("AUTOGRADER_SITE", raising=False)
    shutil.copytree(entropy_solutions, "solutions", ignore=shutil.ignore_patterns("__pycache__"))
    return lambda *options: run("release", *options)


def written():
    return KEY.read_bytes(), ZIP.read_bytes()


def text_of(name):
    return " ".join(zipfile.ZipFile(ZIP).read(name).decode().split())


def edit_solutions(old, new):
    source = Path("solutions/entropy.py")
    text = source.read_text(encoding="utf-8")
    assert old in text
    source.write_text(text.replace(old, new), encoding="utf-8")


def test_the_same_selection_keeps_its_key_and_only_points_may_change(release):
    release(*TWO)
    first, identity = written(), read_key(KEY).identity
    assert "Kept" in release(*TWO).out and written() == first
    assert "entropy from 2 to 5" in release(*TWO, "--points", "entropy=5").out
    assert read_key(KEY).identity == identity and "5 points" in text_of("entropy_workbook.ipynb")
    second = written()
    assert "entropy stays at 5" in release(*TWO).out and written() == second
    assert "has changed" in release(*TWO, "--site", "https://example.org").out
    assert written()[0] == second[0].replace(b'"site":""', b'"site":"https://example.org"')
    assert "https://example.org/" in text_of("entropy_workbook.ipynb")


def test_nothing_is_overwritten_unasked(release):
    release(*TWO)
    first = written()
    done = release("--exercise", "entropy")
    assert done.code == 2 and "--overwrite" in done.err and written() == first
    KEY.write_text("damaged")
    assert release(*TWO).code == 2 and written() == (b"damaged", first[1])
    KEY.unlink()
    assert release(*TWO).code == 2 and not KEY.exists() and ZIP.read_bytes() == first[1]
    assert release("--exercise", "entropy", "--overwrite").code == 0
    assert list(read_key(KEY).exercises) == ["entropy"]


def test_a_mended_exercise_alone_is_redrawn_and_only_on_request(release):
    assert release(*TWO, "--mend").code == 2
    release(*TWO, "--points", "entropy=5")
    first = read_key(KEY)
    for old, new in (("(3, 5, 9, 20)", "(3, 5, 9)"), ("have the wrong sign", "are negative")):
        edit_solutions(old, new)
        before = written()
        done = release(*TWO)
        assert done.code == 2 and "--mend" in done.err and written() == before
        assert "of entropy have changed" in done.err
        assert "Mended entropy in" in release(*TWO, "--mend").out
        key = read_key(KEY)
        assert key.mends == first.identity and key["entropy"].points == 5
        assert key["entropy"].fingerprint != first["entropy"].fingerprint
        assert key["gain_ratio"].fingerprint == first["gain_ratio"].fingerprint
    assert release(*TWO).code == 0


def test_the_zip_says_what_to_open_and_hand_in(release):
    release(*TWO)
    assert "Open entropy_workbook.ipynb" in text_of("README.txt")
    assert "Hand in entropy_workbook.ipynb" in text_of("README.txt")
    assert text_of("entropy_workbook.ipynb").count("that you have not seen") == 1


def test_a_students_parts_add_up(release, run, capsys):
    names = ("entropy", "conditional_entropy", "information_gain")
    release(*(word for n in names for word in ("--exercise", n, "--points", f"{n}={1 / 3}")))
    zipfile.ZipFile(ZIP).extractall()
    Path("work.py").write_text(RIGHT)
    from_file = run("check", "work.py", *names).out
    exec(f"{RIGHT}\nfrom autograder import progress\nprogress(*{names})", {"__name__": "student"})
    for text in (from_file, capsys.readouterr().out):
        assert text.count("0.34 / 0.34") == 1 and text.count("0.33 / 0.33") == 2
        assert text.split()[-4:] == ["Total", "1", "/", "1"]


def test_a_model_answer_that_the_site_shows_gets_a_warning(run):
    done = run("release", "--solutions", ROOT / "solutions", "--chapter=entropy_problems")
    assert "site shows the answer to why_gain_loves_ticket_numbers, for" in done.out
