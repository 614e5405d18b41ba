"""Grade the class with nbgrader and with Otter, each in its own environment and without Docker."""

import csv
import json
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Any

from autograder.model.key import Key
from benchmarks.measure import Cost, measure
from benchmarks.workload import answers_of, assertions, opening_cells, write_class, write_notebook

# For each (student, exercise): whether it got full marks.
Passes = dict[tuple[str, str], bool]
VERSIONS = {"nbgrader": "0.9.6", "otter-grader": "7.0.0"}
# A notebook must do the same work in each grader, and scikit-learn imports pandas if it is there.
LIBRARIES = ("matplotlib", "numpy", "pandas", "scikit-learn", "scipy")

_OTTER_BATCH = """
import json, pathlib, otter.api
passes = []
for path in sorted(pathlib.Path("class").resolve().iterdir()):
    results = otter.api.grade_submission(str(path), "autograder.zip", quiet=True)
    passes += [[path.stem, name, test.passed_all] for name, test in results.results.items()]
pathlib.Path("passes.json").write_text(json.dumps(passes))
"""
_NBGRADER_MARKS = """
import csv, sys, nbgrader.api
with nbgrader.api.Gradebook("sqlite:///gradebook.db") as book:
    for notebook in book.notebook_submissions("hw", "hw"):
        rows = [[notebook.student.id, g.name, int(g.score == g.max_score)] for g in notebook.grades]
        csv.writer(sys.stdout).writerows(rows)
"""


def environment(home: Path, package: str) -> Path:
    """The `bin` folder of the peer's environment, which is made on first use."""
    tools = home / package / "bin"
    if not tools.exists():
        subprocess.run([sys.executable, "-m", "venv", home / package], check=True)
    ours = [f"{library}=={version(library)}" for library in LIBRARIES]
    wanted = [f"{package}=={VERSIONS[package]}", "ipykernel", *ours]
    subprocess.run([tools / "pip", "install", "--quiet", *wanted], check=True)
    return tools


def nbgrader(
    home: Path, folder: Path, key: Key, size: int, experiments: bool
) -> tuple[Cost, Passes]:
    """Only `autograde` is timed, and not the separate step that makes feedback pages."""
    tools = environment(home, "nbgrader")

    def cells(student: int) -> list[tuple[str, dict[str, Any]]]:
        made: list[tuple[str, dict[str, Any]]] = [(c, {}) for c in opening_cells(experiments)]
        for name, source in answers_of(student).items():
            base = {"schema_version": 3, "grade": False, "solution": False, "locked": False}
            answer = base | {"grade_id": f"{name}_answer", "solution": True}
            test = base | {"grade_id": name, "grade": True, "locked": True, "points": 1}
            made += [
                (source, {"nbgrader": answer}),
                ("\n".join(assertions(key[name])), {"nbgrader": test}),
            ]
        return made

    write_notebook(folder / "source/hw/hw.ipynb", cells(0))
    measure(
        [tools / "nbgrader", "generate_assignment", "hw", "--CourseDirectory.course_id=c"], folder
    )
    for student in range(size):
        write_notebook(folder / f"submitted/s{student}/hw/hw.ipynb", cells(student))
    cost = measure([tools / "nbgrader", "autograde", "hw", "--CourseDirectory.course_id=c"], folder)
    marks = subprocess.check_output(
        [tools / "python", "-c", _NBGRADER_MARKS], cwd=folder, text=True
    )
    return cost, {
        (student, name): full == "1" for student, name, full in csv.reader(marks.splitlines())
    }


def otter(home: Path, folder: Path, key: Key, size: int, experiments: bool) -> tuple[Cost, Passes]:
    """Through its API in one process, which spares it a start-up for each submission."""
    tools = environment(home, "otter-grader")
    write_class(folder / "class", size, experiments)
    (folder / "tests").mkdir()
    for name, exercise in key.exercises.items():
        head = "from otter.test_files import test_case\nOK_FORMAT = False\n"
        body = "\n    ".join(assertions(exercise))
        test = f'{head}name = "{name}"\n@test_case(points=1)\ndef test(np, {name}):\n    {body}\n'
        (folder / "tests" / f"{name}.py").write_text(test, encoding="utf-8")
    measure([tools / "otter", "generate"], folder)
    cost = measure([tools / "python", "-c", _OTTER_BATCH], folder)
    passes = json.loads((folder / "passes.json").read_bytes())
    return cost, {(student, name): passed for student, name, passed in passes}
