"""The made-up homework in tests/homework, as its instructor and its students meet it."""

import json
import shutil
import zipfile
from pathlib import Path

from autograder.model.key import read_key
from autograder.model.problem import as_id
from tests.samples import ROOT, notebook

HOMEWORK = ROOT / "tests/homework"
HEAVIER = """import numpy as np
def heavier_than(limit):
    return int((np.loadtxt("weights.csv", skiprows=1) > limit).sum())"""


class Released:
    """Releases `names` into the current folder, and unpacks the zip in handout/."""

    def __init__(self, run, *names, variants=40):
        shutil.copytree(HOMEWORK, "solutions", dirs_exist_ok=True)
        chosen = [word for name in names for word in ("--exercise", name)]
        done = run("release", "--out", "week3", "--variants", variants, *chosen)
        assert done.code == 0, done.err
        self.key = read_key(Path("week3.key.json"))
        with zipfile.ZipFile("week3.zip") as archive:
            archive.extractall("handout")
        self.blank = json.loads(Path("handout/week3_workbook.ipynb").read_bytes())["cells"]

    def variant(self, name, student):
        problem = self.key.problems[name]
        return problem.variants[problem.index_for(as_id(student))]

    def right(self, name, student):
        answers = {
            part.name: part.options[part.right] if part.options else round(part.right, 3)
            for part in self.variant(name, student).parts
        }
        return answers.get("", answers)

    def apart_from(self, student, name="coin"):
        """The id of a student whose answer is far from this one's."""
        own = self.right(name, student)
        return next(str(n) for n in range(5000, 6000) if abs(self.right(name, n) - own) > 0.05)

    def filled(self, student, **answers):
        """The workbook, with the id and with the text of these answers typed in."""
        cells = []
        for cell in self.blank:
            tags, source = cell["metadata"].get("tags", []), "".join(cell["source"])
            if "student-id" in tags:
                source = source.replace('""', repr(student))
            for name, text in answers.items():
                if f"answer-{name}" in tags:
                    source = f'{name} = {text}\n\ncheck("{name}")'
                elif f"exercise-{name}" in tags:
                    source = f"{text}\n\ncheck({name})"
            cells.append(cell | {"source": source})
        return notebook(*cells)
