"""A homework with every kind of question, from `release` to its marks."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np

from tests.homework_tools import HEAVIER, Released
from tests.samples import ROOT

SUMMARY = """def summary(birds):
    groups = birds.groupby("species", as_index=False)
    return groups.agg(n=("kg", "size"), mean_kg=("kg", "mean"))"""
NEIGHBOURS = """class Neighbours:
    def __init__(self, k):
        self.k = k

    def fit(self, x, y):
        self.x, self.y, self.size = x, y, len(y)

    def predict(self, points):
        return [self.y[abs(self.x - p).argsort()[: self.k]].mean() for p in points]"""
# With -I and -S, nothing is on the path but the standard library and what is named here.
STUDENT = """import json, sys
sys.path += sys.argv[1:]
names = {"__name__": "__main__"}
for cell in json.load(sys.stdin)["cells"]:
    if cell["cell_type"] == "code":
        exec("".join(cell["source"]), names)
print(sys.modules["autograder"].__file__)"""


def test_from_release_through_a_students_own_python_to_marks(run, grade):
    week = Released(run, variants=5)
    answers = {name: repr(week.right(name, "4101")) for name in week.key.problems}
    right = week.filled(
        "4101", heavier_than=HEAVIER, summary=SUMMARY, Neighbours=NEIGHBOURS, **answers
    )
    wrong = week.filled(
        "4102",
        summary=SUMMARY.replace("mean_kg", "mean"),
        Neighbours=NEIGHBOURS.replace("self.k = k", "self.k = 1"),
    )
    [wheel] = Path("handout").resolve().glob("*.whl")
    subprocess.run([sys.executable, "-m", "zipfile", "-e", wheel, "installed"], check=True)
    path = [Path("installed").resolve(), Path(np.__file__).parents[1]]
    shown = subprocess.run(
        [sys.executable, "-I", "-S", "-X", "utf8", "-c", STUDENT, *path],
        input=right,
        cwd="handout",
        capture_output=True,
        encoding="utf-8",
    )
    assert shown.returncode == 0, shown.stderr
    assert shown.stdout.splitlines()[-1].startswith(str(path[0]))
    assert all(f"✓ {name}" in shown.stdout for name in week.key.exercises), shown.stdout

    files = {"4101.ipynb": right, "4102.ipynb": wrong, "4103.ipynb": week.filled("4103")}
    done = grade(files, "--key", "week3.key.json", solutions=None)
    for student, points in (("4101", 14), ("4102", 0), ("4103", 0)):
        marks = done.students[student]["exercises"]
        assert sum(marks[name]["score"] for name in marks if name not in week.key.written) == points
    assert "lacks the column 'mean_kg'" in done.exercise("4102", "summary")["message"]
    assert done.exercise("4102", "Neighbours")["mistake"] == "IgnoresK"
    assert done.exercise("4103", "Neighbours")["status"] == "not attempted"
    assert "The rows may come in any order." in json.dumps(week.blank)


def test_a_stored_key_with_a_table_and_a_class(grade):
    key = ROOT / "tests/formats/version-2/tables_and_classes.key.json"
    assert json.loads(key.read_bytes())["format"] == 2
    wrong = SUMMARY.replace('"size"', '"count"')
    done = grade({"a.py": f"{SUMMARY}\n{NEIGHBOURS}", "b.py": wrong}, "--key", key, solutions=None)
    assert done.totals == {"a": 6, "b": 1}
    assert done.exercise("b", "summary")["mistake"] == "counts_weights"
