"""Hand out, work, and grade: with the zips that leave the instructor's machine."""

import json
import re
import subprocess
import sys
import venv
import zipfile
from importlib import metadata
from pathlib import Path

import nbformat
import numpy as np
from nbclient import NotebookClient
from packaging.requirements import Requirement

from autograder.model.version import WHEEL
from tests.samples import CONDITIONAL, ENTROPY, NATURAL_LOG, ROOT, write_files


def fill_in(path, answers):
    workbook = nbformat.read(path, as_version=4)
    for cell in workbook.cells:
        for name, source in answers.items():
            if cell.source.startswith(f"def {name}("):
                cell.source = f"{source}\n\ncheck({name})"
    return workbook


def shown_by(workbook, folder):
    NotebookClient(workbook).execute(cwd=folder)
    outputs = [output for cell in workbook.cells for output in cell.get("outputs", [])]
    assert all("text/html" in output.data for output in outputs)
    return "\n".join(output.data["text/plain"] for output in outputs)


def test_a_released_workbook_gets_the_same_marks_in_a_kernel_as_from_grade(
    run, grade, entropy_solutions
):
    chosen = ("--exercise", "entropy", "--exercise", "conditional_entropy", "--points", "entropy=5")
    assert run("release", "--solutions", entropy_solutions, *chosen, "--out", "hw").code == 0
    zipfile.ZipFile("hw.zip").extractall("student")
    assert {path.name for path in Path("student").iterdir()} == {
        "README.txt",
        "entropy_workbook.ipynb",
        "entropy.practice.json",
        WHEEL,
    }
    broken = CONDITIONAL.replace("np.mean(feature == v) *", "labels.nothing *")
    workbook = fill_in(
        "student/entropy_workbook.ipynb", {"entropy": ENTROPY, "conditional_entropy": broken}
    )
    shown = shown_by(workbook, "student")
    assert (
        re.search(r"Total +5 / 8", shown)
        and "at cell In[3], line 2: return sum(labels.nothing" in shown
    )
    assert shown.count("cases of the same kinds") == 1
    assert "localhost" not in nbformat.writes(workbook) and "href" not in nbformat.writes(workbook)
    done = grade({"a.ipynb": nbformat.writes(workbook)}, "--key", "hw.key.json")
    assert (done.rows[0]["total"], done.rows[0]["max"], done.results["key"]) == ("5", "8", "secret")


def link_with_all_that_it_needs(name, packages):
    installed = metadata.distribution(name)
    for top in {file.parts[0] for file in installed.files} - {"..", "__pycache__"}:
        if not (packages / top).exists():
            (packages / top).symlink_to(installed.locate_file(top))
    for needed in map(Requirement, installed.requires or []):
        if not needed.marker or needed.marker.evaluate({"extra": ""}):
            link_with_all_that_it_needs(needed.name, packages)


def test_the_wheel_and_numpy_are_enough_and_hold_no_solution(run, tmp_path, entropy_solutions):
    run("release", "--solutions", entropy_solutions)
    zipfile.ZipFile("assignment.zip").extractall()
    wheel = zipfile.ZipFile(WHEEL)
    assert not [
        name
        for name in wheel.namelist()
        if b"def entropy" in wheel.read(name) or "solutions" in name
    ]
    venv.create("bare")
    [packages] = Path("bare").glob("lib/*/site-packages")
    for path in Path(np.__file__).parents[1].glob("numpy*"):
        (packages / path.name).symlink_to(path)
    python = tmp_path / "bare/bin/python"
    subprocess.run(
        [
            sys.executable,
            "-m",
            "pip",
            "--python",
            python,
            "install",
            "-q",
            "--no-index",
            "--no-deps",
            WHEEL,
        ],
        check=True,
    )
    write_files(
        Path("empty"),
        {"work.py": NATURAL_LOG + "from autograder import *\ncheck(entropy)\nprogress()"},
    )

    def output_of(*command):
        done = subprocess.run(command, cwd="empty", capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    lacking = output_of(python.with_name("autograder"), "check", "work.py")
    assert lacking[0] == 2 and "pip install ipython" in lacking[1]
    assert "natural logarithm" in output_of(python, "work.py")[1]
    link_with_all_that_it_needs("ipython", packages)
    for command, code in (
        ((python, "work.py"), 0),
        ((python.with_name("autograder"), "check", "work.py"), 1),
    ):
        result, text = output_of(*command)
        assert (
            result == code and "natural logarithm" in text and re.search(r"Total +2.5 / 10", text)
        )
    result, text = output_of(python, "-m", "autograder", "grade", ".", "--out", "../out")
    assert result == 2 and '".[grade]"' in text and text.count("\n") == 1


def test_the_manuals_own_exercise_is_handed_out_checked_and_graded(run):
    page = (ROOT / "docs/write-an-exercise.md").read_text(encoding="utf-8")
    write_files(
        Path("solutions"), {"spread.py": re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]}
    )
    audit, release, grade = (line.split()[1:] for line in re.findall(r"(?m)^autograder .*", page))
    assert run(*audit).code == run(*release).code == 0
    zipfile.ZipFile("handout.zip").extractall("student")
    answer = "def mean_deviation(x):\n    return abs(x - x.mean()).sum()"
    workbook = fill_in("student/spread_workbook.ipynb", {"mean_deviation": answer})
    assert "We want the mean" in shown_by(workbook, "student")
    write_files(
        Path("submissions"),
        {"a.ipynb": nbformat.writes(workbook), "b.py": answer.replace("sum", "mean")},
    )
    assert run(*grade).code == 0
    assert [
        s["total"] for s in json.loads(Path("marks/results.json").read_bytes())["students"]
    ] == [0, 2]
