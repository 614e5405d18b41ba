"""A class as an exercise, and what an author is told about a faulty declaration."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from autograder.author.course import load_course
from autograder.author.source import standalone
from autograder.author.stubs import stub
from autograder.student.page import serve
from tests.homework_tools import HOMEWORK
from tests.samples import write_files

START = """from collections import Counter
from dataclasses import dataclass
import numpy as np
from autograder.author import Chapter, Use
chapter = Chapter("own", title="Own")
"""
CHAIN = '''
@chapter.exercise(points=1, example=([1, 2],))
def centre(x):
    """The mean."""
    return sum(x) / len(x)

@chapter.exercise(points=2, example=Use(1).fit([1, 3]).shift(5).middle)
@dataclass
class Centrer:
    """Take off the mean."""

    scale: float

    def fit(self, x):
        self.middle = centre(x)
        return self

    def shift(self, value):
        return (value - self.middle) * self.scale

@chapter.exercise(points=4, example=([1, 2],))
def centred(x):
    """Centre them."""
    model = Centrer(1).fit(x)
    return [model.shift(value) for value in x]

@chapter.exercise(points=8, example=Use(1).fit([1, 3]).shift(5))
class Distance(Centrer):
    """Never negative."""

    def shift(self, value):
        return abs(super().shift(value))

def lists(rng):
    return [rng.uniform(0, 9, n).tolist() for n in (2, 3, 4)]

for each in (centre, centred):
    each.cases("always")(lists)
for each in (Centrer, Distance):
    each.cases("always")(lambda rng: [Use(scale=2).fit(x).shift(1).middle for x in lists(rng)])
'''


def own_course(text):
    write_files(Path("solutions"), {"own.py": START + text})
    return Path("solutions")


def test_follow_through_goes_into_a_class_and_out_of_it(grade):
    exercises = load_course(own_course(CHAIN)).exercises
    right = "\n".join(standalone(each.reference) for each in exercises.values())
    work = {
        "right.py": right,
        "function.py": right.replace("sum(x) / len(x)", "sum(x)"),
        "class.py": right.replace("value - self.middle", "value + self.middle"),
        "stub.py": f"{right}\n{stub(exercises['Centrer'])}",
        "raises.py": right.replace("abs(", "absolute("),
        "unchained.py": right.replace("return self\n", "\n").replace(
            "model = Centrer(1).fit(x)", "(model := Centrer(1)).fit(x)"
        ),
    }
    done = grade(work, solutions="solutions")
    assert done.totals.pop("unchained") == 15
    assert "`return self`" in done.exercise("unchained", "Centrer")["message"]
    assert "return self" not in done.exercise("right", "Centrer")["message"]
    assert done.totals == {"right": 15, "function": 14, "class": 13, "stub": 15, "raises": 7}
    assert "shift(…) returned" in done.exercise("class", "Centrer")["message"]
    assert "shift(…) raised NameError" in done.exercise("raises", "Distance")["message"]
    assert "class Distance(Centrer):" in Path("out/feedback/raises.html").read_text()


def test_a_table_and_a_class_pass_the_audit(run):
    chosen = "--exercise=summary", "--exercise=Neighbours"
    done = run("audit", "--solutions", HOMEWORK, "--seeds=1", *chosen)
    assert done.code == 0, done.out


def test_run_and_check_in_the_page(run, monkeypatch):
    exercises = load_course(own_course(CHAIN)).exercises
    assert run("generate").code == 0
    monkeypatch.setattr("autograder.model.key.PRACTICE_FOLDER", Path("chapters").resolve())
    cells = json.loads(Path("chapters/own_workbook.ipynb").read_bytes())["cells"]
    texts = ["".join(cell["source"]) for cell in cells]
    place = next(n for n, text in enumerate(texts) if text.startswith("## 2."))
    example = texts[place].partition("```python\n")[2].partition("\n```")[0]
    right = {name: standalone(exercises[name].reference) for name in ("centre", "Centrer")}

    def press(action, code=right["Centrer"], **more):
        task = {"action": action, "name": "Centrer", "example": example, "site": "", **more}
        task["answers"] = right | {"Centrer": code}
        return json.loads(serve(json.dumps(task), lambda *_: None))

    shown = press("run")["html"]
    assert "Your result:  3.0\nThe example:  3.0" in shown and "Your result:  2.0" in shown
    assert "Your result:  8.0" in press("run", call="Centrer(2).fit([1]).shift(5)")["html"]
    assert press("check")["mark"]["credit"] == 1
    assert press("check", texts[place + 1])["mark"]["status"] == "not attempted"
    wrong = right["Centrer"].replace("value -", "value +")
    assert "shift(…) returned" in press("check", wrong)["html"]
    assert press("advise", wrong, stopped=False)["lines"] == []


FUNCTION = "def f(x):\n    return {}\nf.cases('always')(lambda rng: [{}])"
CLASS = (
    "class f:\n    def fit(self): pass\n    def get(self): return 1\nf.cases('a')(lambda r: [{}])"
)


@pytest.mark.parametrize(
    ("options", "body", "words"),
    [
        ("example=3", FUNCTION.format(1, 2), "Write example=(x,)"),
        ("example=(1, 2)", FUNCTION.format(1, 2), "its example has 2 arguments"),
        ("example=(1,)", FUNCTION.format(1, "object()"), "type object, which a key cannot"),
        ("example=(1,)", FUNCTION.format(1, "np.ma.array([1])"), "type MaskedArray"),
        ("example=(1,)", FUNCTION.format("b'ab'", 2), "holds a value of type bytes"),
        ("example=(1,)", FUNCTION.format("len", 2), "not plain data"),
        ("example=(0,)", FUNCTION.format("1 / x", 2), "ZeroDivisionError"),
        ("example=(1,), row_order='kg'", FUNCTION.format(1, 2), 'such as ["kg"]'),
        ("example=(2,)", FUNCTION.format("x", 2), "its only case is its example"),
        ("example=Use().get()", CLASS.format("(1,)"), "Write it as Use("),
        ("example=Use().get()", CLASS.format("Use().fit()"), "looks at no result"),
        ("example=Use().get()", CLASS.format("Use().gte()"), "no attribute 'gte'"),
    ],
)
def test_an_authors_error_names_the_file_and_the_question(run, options, body, words):
    own_course(f"@chapter.exercise(points=1, {options})\n{body}")
    done = run("release", "--out", "week")
    assert done.code == 2 and "own.py, f: " in done.err and words in " ".join(done.err.split())


def test_a_class_is_checked_without_pandas(run):
    exercises = load_course(own_course(CHAIN)).exercises
    assert run("generate").code == 0
    answers = "\n".join(standalone(each.reference) for each in exercises.values())
    code = f"{answers}\nimport autograder, sys\nassert autograder.check(Distance)"
    code += "\nassert 'pandas' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], cwd="chapters", check=True)


def test_an_argument_that_the_first_release_converted_still_works_with_a_warning(run):
    source = (
        START + "@chapter.exercise(points=1, example=(1,))\n" + FUNCTION.format(1, "Counter('ab')")
    )
    write_files(Path("solutions"), {"w.py": source})
    with pytest.warns(UserWarning, match="a Counter reaches students as its plain kind"):
        assert run("release").code == 0
