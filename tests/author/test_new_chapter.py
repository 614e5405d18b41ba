"""`autograder new`, and what `generate` makes in a book."""

from pathlib import Path

import nbformat
import pytest


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_new_chapters_pass_the_audit_and_only_a_listed_one_is_generated(run):
    done = run("new", "week_3", "--title", 'A "best" \\ guess')
    assert run("new", "private").code == done.code == 0
    lesson = nbformat.read("chapters/week_3.ipynb", as_version=4)
    nbformat.validate(lesson)
    assert lesson.cells[0].source.startswith('# A "best" \\ guess\n')
    assert "guess 14: error 6.8" in lesson.cells[3].outputs[0].text
    assert run("audit", "--seeds", "2", "--variants", "30").code == 0

    lines = done.out.partition("`make site`.")[2]
    Path("_toc.yml").write_text(f"root: index\nparts:\n  - chapters:{lines}")
    before = files()
    assert "private.py" in run("generate").out
    assert {path.name for path in files().keys() - before.keys() if path.suffix != ".pyc"} == {
        f"week_3{part}{end}"
        for part in ("", "_problems")
        for end in ("_workbook.ipynb", ".practice.json")
    }


@pytest.mark.parametrize("name", ["taken", "../up", "3rd", "Week", "a-b", "a_problems", "_a", ""])
def test_a_name_that_is_taken_or_unfit_writes_nothing(run, name):
    Path("solutions").mkdir()
    Path("solutions/taken_problems.py").write_text("mine")
    before = files()
    done = run("new", name)
    assert done.code == 2 and name in done.err
    assert files() == before
