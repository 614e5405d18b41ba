"""Read each bank by its importer's rules, and compare it with answers worked from the statement."""

import base64
import html
import re
import zipfile
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from pathlib import Path
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

AWKWARD = ["a } b ~ c # d &", "=1 %50% \\} <b>", "{1:NUMERICAL:=3} {#1} ]]> &amp;"]
SOURCE = """
from autograder.author import Chapter, Choice, Number, Problem, picture

chapter = Chapter("quiz", title="In/out <&>")
AWKWARD = [f"`{text}`" for text in %r]
DOT = picture('<svg xmlns="http://www.w3.org/2000/svg"/>', "A dot")

def parts(n):
    return {
        "share": Number(-n / 7, 0.005, {n / 7: AWKWARD[0]}),
        "tiny": Number(n / 7e6, 1e-7),
        "pick": Choice(AWKWARD, AWKWARD[n %% 3], {AWKWARD[(n + 1) %% 3]: AWKWARD[1]}),
    }

def problem(rng, name=None):
    n = int(rng.integers(1, 90))
    answer = parts(n)[name] if name else parts(n)
    return Problem(f"n={n}. {AWKWARD[2]} $x_{{1}}^2$ {DOT}", answer, f"Worked for {n}. {DOT}")

@chapter.problem(points=2)
def share(rng):
    return problem(rng, "share")

@chapter.problem(points=1)
def pick(rng):
    return problem(rng, "pick")

@chapter.problem(points=2)
def several(rng):
    return problem(rng)

chapter.written("why", points=3, prompt="Why?", rubric={"Names the law": 3})
"""
DOT = b'<svg xmlns="http://www.w3.org/2000/svg"/>'
# Moodle ends an answer at ~, # or }, unless a backslash or the start of an entity comes first.
ALTERNATIVE = r"(=|%-?\d+%)?(.+?)(?<![\\&])(?<!&amp;)(?=[~#}]|$)(?:#(.*?)(?<!\\)(?=[~}]|$))?"
GAP = rf"\{{(\d*):(NUMERICAL|MULTICHOICE_V):((?:{ALTERNATIVE})(?:~{ALTERNATIVE})*)\}}"


@pytest.fixture
def bank(run):
    Path("solutions").mkdir()

    def write(kind, old="", new=""):
        Path("solutions/quiz.py").write_text((SOURCE % AWKWARD).replace(old, new))
        return run("exam", "--format", kind, "--variants", 6)

    return write


def shown(text):
    return BeautifulSoup(f"<div>{text}</div>", "html.parser").get_text().strip()


def n_of(text):
    assert AWKWARD[2] in shown(text) and "<msubsup>" in text and "data:" not in text
    return int(re.search(r"n=(\d+)", text)[1])


def gaps(text):
    def decoded(text):
        return html.unescape(text).replace("\\}", "}").replace("\\#", "#")

    return [
        [
            (mark == "=", shown(decoded(answer)), shown(decoded(hint)))
            for mark, answer, hint in re.findall(f"~?{ALTERNATIVE}", gap[3], re.S)
        ]
        for gap in re.finditer(GAP, text, re.S)
    ]


def check_moodle_answers(name, n, answers):
    if name == "pick":
        hints = [AWKWARD[1] if i == (n + 1) % 3 else "" for i in range(3)]
        assert answers == [(i == n % 3, AWKWARD[i], hints[i]) for i in range(3)]
        return
    wanted = {
        "share": [(True, [-n / 7, 0.005], ""), (False, [n / 7, 0.005], AWKWARD[0])],
        "tiny": [(True, [n / 7e6, 1e-7], "")],
    }
    read = [(a, pytest.approx([*map(float, b.split(":"))]), c) for a, b, c in answers]
    assert wanted[name] == read


def test_moodle(bank):
    assert bank("moodle").code == 0
    categories = {}
    for question in ElementTree.parse("exam/private/moodle.xml").getroot():
        if question.get("type") == "category":
            members = categories[question.findtext("category/text")] = []
        else:
            members.append(question)
    names = ["share (2 points)", "pick (1 point)", "several (2 points)", "why (3 points)"]
    assert list(categories) == [f"$course$/top/In//out <&>/{name}" for name in names]
    *problems, [essay] = categories.values()
    assert essay.get("type") == "essay" and "Names the law" in essay.findtext("graderinfo/text")
    kinds = {"share": "numerical", "pick": "multichoice", "several": "cloze"}
    for (name, kind), members in zip(kinds.items(), problems, strict=True):
        assert len({n_of(each.findtext("questiontext/text")) for each in members}) == 6
        for question in members:
            n = n_of(text := question.findtext("questiontext/text"))
            assert question.get("type") == kind
            assert f"Worked for {n}." in question.findtext("generalfeedback/text")
            for field in map(question.find, ("questiontext", "generalfeedback")):
                assert f'"@@PLUGINFILE@@/{field.find("file").get("name")}"' in field[0].text
                assert base64.b64decode(field.findtext("file")) == DOT
            if kind == "cloze":
                assert "{#1}" not in text
                for part, answers in zip(("share", "tiny", "pick"), gaps(text), strict=True):
                    check_moodle_answers(part, n, answers)
                continue
            answers = [
                (
                    answer.get("fraction") == "100",
                    ":".join(shown(e.text) for e in answer if e.tag in ("text", "tolerance")),
                    shown(answer.findtext("feedback/text")),
                )
                for answer in question.iter("answer")
            ]
            check_moodle_answers(name, n, answers)


def canvas_accepts(item, number, cut):
    """Every rule with a number in it earns full marks, whatever score it sets."""
    typed = Decimal(number).quantize(Decimal("0.0001"), cut)
    tests = [rule for rule in item.iter("conditionvar") if rule.find("other") is None]
    return any(
        Decimal(t.findtext("vargte")) <= typed <= Decimal(t.findtext("varlte")) for t in tests
    )


def test_canvas(bank):
    assert "too lenient on several" in bank("qti").out
    archive = zipfile.ZipFile("exam/private/canvas.zip")
    manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
    quiz, picture = (each.get("href") for each in manifest.findall(".//{*}file"))
    assert archive.read(picture) == DOT
    root = ElementTree.fromstring(re.sub(rb' xmlns="[^"]*"', b"", archive.read(quiz), count=1))
    *groups, essay = root.find("assessment/section")
    assert essay.findtext(".//fieldentry") == "essay_question"
    assert len({item.get("ident") for item in root.iter("item")}) == 5 * 6 + 1
    assert sum(Decimal(group.findtext(".//points_per_item")) for group in groups) == 5
    for name, group in zip(["share", "pick", "share", "tiny", "pick"], groups, strict=True):
        assert group.findtext(".//selection_number") == "1" and len(group.findall("item")) == 6
        for item in group.iter("item"):
            n = n_of(text := item.findtext("presentation/material/mattext"))
            assert f'src="{picture}"' in text
            said = {
                f.get("ident"): shown(f.findtext(".//mattext")) for f in item.iter("itemfeedback")
            }
            assert said["general_fb"] == f"Worked for {n}."
            if name == "pick":
                labels = item.iter("response_label")
                ident_of = {shown(e.findtext(".//mattext"))[3:]: e.get("ident") for e in labels}
                right = item.findtext(".//respcondition[setvar]/conditionvar/varequal")
                assert right == ident_of[AWKWARD[n % 3]]
                assert said[f"{ident_of[AWKWARD[(n + 1) % 3]]}_fb"] == AWKWARD[1]
                continue
            right, within = (-n / 7, 0.005) if name == "share" else (n / 7e6, 1e-7)
            for cut in (ROUND_DOWN, ROUND_HALF_UP):
                for sign in (-1, 1):
                    assert canvas_accepts(item, right + sign * within * 0.999, cut)
                    assert not canvas_accepts(item, right + sign * (within + 0.0003), cut)
            if name == "share":
                assert not canvas_accepts(item, n / 7, ROUND_DOWN)
                assert AWKWARD[0] in said["general_incorrect_fb"]


def test_what_a_platform_cannot_ask_is_refused(bank):
    assert "Give it a tolerance" in bank("moodle", "-n / 7, 0.005", "-n / 97, 0").err
    assert "Canvas's limit" in bank("qti", '"Why?"', '"Why? " * 4000').err
    assert not Path("exam").exists()
