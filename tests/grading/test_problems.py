"""Problems, from `release` to a mark."""

import io
import json
import re
import zipfile
from functools import partial
from pathlib import Path

import pytest

from autograder.model.key import read_key
from tests.homework_tools import HEAVIER, Released
from tests.samples import ROOT, markdown, notebook, write_files

KEY = "--key", "week3.key.json"
START = "from autograder import check, problem, progress"


@pytest.fixture
def grade(grade):
    return partial(grade, solutions=None)


@pytest.fixture
def coin(run):
    return Released(run, "coin")


def test_each_student_is_marked_on_their_own_variant(run, grade):
    week = Released(run, "coin", "purest", "screening", "heavier_than")
    right = {name: repr(week.right(name, "4101")) for name in week.key.problems}
    nats = week.variant("coin", "4102").parts[0].mistakes[0][0]
    half = week.right("screening", "4102") | {"ill": 1}
    files = {
        "4101.ipynb": week.filled("4101", heavier_than=HEAVIER, **right),
        "4102.ipynb": week.filled(4102, coin=round(nats, 3), screening=half),
        "4103.ipynb": week.filled("4103"),
    }
    done = grade(files, *KEY)
    assert done.totals == {"4101": 8, "4102": 1, "4103": 0}
    assert not done.students["4101"]["attention"] and not done.students["4101"]["failed"]
    assert "That is in nats." in done.exercise("4102", "coin")["message"]
    assert {e["status"] for e in done.students["4103"]["exercises"].values()} == {"not attempted"}
    page = Path("out/feedback/4102.html").read_text()
    assert week.variant("coin", "4102").statement in page and "<math" in page and "<table>" in page
    assert "That is in nats." in Path("out/report.html").read_text()


def test_the_handout_holds_no_answer_and_no_working(run):
    week = Released(run, "coin", "screening")
    [wheel] = Path("handout").glob("*.whl")
    with zipfile.ZipFile(io.BytesIO(wheel.read_bytes())) as archive:
        texts = [archive.read(name).decode() for name in archive.namelist() if "json" in name]
    texts.append(own := "".join(path.read_text() for path in Path("handout").glob("[!l]*.*[nbt]")))
    assert not any('"working":"' in text.replace('"working":""', "") for text in texts)
    for variant in week.key.problems["coin"].variants:
        assert variant.statement in own and f"{variant.parts[0].right:.5f}"[:-1] not in own
        assert str(variant.seed) not in own
    assert "nats" not in own and "Weigh each" not in own


def test_answers_as_people_type_them(coin, grade):
    def typed(student, form):
        number = coin.right("coin", student)
        text = form.format(number, comma=f"{number:.3f}".replace(".", ","), percent=100 * number)
        return coin.filled(student, coin=text)

    forms = [
        "{comma}", '"{comma}"', "{percent:.1f}%", '"{percent:.1f} %"', "{percent}/100",
        "np.float32({})", "np.array([{}])", '" {} "', "{}  # bits",
    ]  # fmt: skip
    done = grade({f"s{n}.ipynb": typed(f"s{n}", f) for n, f in enumerate(forms)}, *KEY)
    assert set(done.totals.values()) == {2}


def test_which_value_counts(coin, grade):
    def work(student, *cells):
        answer = coin.right("coin", student)
        cells = [c.format(answer) if isinstance(c, str) else c for c in cells]
        return notebook(START, f"student_id = {student!r}", *cells)

    cells = {
        "corrected": ["coin = 7", 'check("coin")', "coin = {}"],
        "stub_below": ["coin = {}", "coin = None"],
        "reused": ["coin = {}", "coin = [1, 2, 3]"],
        "after_an_error": ["import nowhere\ncoin = round({}, 3)"],
        "by_value": ["coin = {}\nif not check(coin): coin = 7"],
        "parsed": ['coin = {} if "A coin" in str(problem("coin")) else 7'],
        "checked": ["coin = {}", 'check("coin")', "coin = 7"],
        "overwritten": ["coin = {}", "coin = 7"],
        "words": ['coin = "about a half"'],
        "in_text": [markdown("coin = 0.5")],
    }
    done = grade({f"{name}.ipynb": work(name, *each) for name, each in cells.items()}, *KEY)
    lost = {"overwritten", "words", "in_text"}
    assert done.totals == {name: 0 if name in lost else 2 for name in cells}
    assert {name for name in cells if done.students[name]["attention"]} == {*lost, "checked"}


def test_check_in_a_grading_run_tells_nothing_of_a_secret_answer(coin, grade):
    search = """for guess in range(200):
    coin = guess / 50
    if check("coin").credit:
        break
else:
    coin = 7"""
    assert grade({"a.ipynb": notebook(START, "student_id = 'a'", search)}, *KEY).totals == {"a": 0}


def test_a_doubtful_id_is_listed(coin, grade):
    other = coin.apart_from("4101")
    Path("roster.csv").write_text(f"id\n4101\n4102\n4103\n4104\n4105\n4106\n4107\n{other}\n")

    def work(student_id, whose):
        return coin.filled(student_id, coin=coin.right("coin", whose))

    files = {
        "4101.ipynb": work("4101", "4101"),
        "4102.ipynb": work("", "4102"),
        "4103.ipynb": coin.filled("", coin=7),
        "4104.ipynb": work("4104", "4104"),
        "4105.ipynb": work("4104", "4104"),
        "4106.ipynb": work("4107", "4107"),
        f"{other}.ipynb": coin.filled(other, coin=coin.right("coin", "4101")),
    }
    done = grade(files, *KEY, "--roster", "roster.csv")
    attention = {who: "; ".join(student["attention"]) for who, student in done.students.items()}
    assert done.totals["4102"] == 2 and "no student_id" in attention["4102"]
    assert done.totals["4103"] == 0 and "no student_id" in attention["4103"]
    assert "same student_id, 4104, as 4105" in attention["4104"]
    assert "belongs to 4107" in attention["4106"]
    assert not attention["4101"]
    is_a_mistake = done.exercise(other, "coin")["mistake"]
    assert is_a_mistake or "right for the variant of 4101" in attention[other]


def test_a_made_up_id_is_listed_only_where_the_others_use_their_own(coin, grade):
    def listed(ids):
        files = {f"{who}.ipynb": coin.filled(given) for who, given in ids.items()}
        students = grade(files, *KEY).students.values()
        return [s["id"] for s in students if "not their own" in str(s["attention"])]

    assert listed({"a": "a", "b": "b", "c": "lucky"}) == ["c"]
    assert not listed({"a": "7001", "b": "7002", "c": "7003"})


def test_a_notebook_that_shows_another_variant_is_listed(coin, grade):
    seen = coin.variant("coin", coin.apart_from("4101"))
    work = json.loads(coin.filled("4101", coin=seen.parts[0].right))
    work["cells"][-1]["outputs"] = [{"text": f"*`coin`, variant {seen.code}*"}]
    done = grade({"4101.ipynb": json.dumps(work)}, *KEY)
    assert "shows another variant" in done.students["4101"]["attention"][0]


def test_a_mended_problem_keeps_its_numbers(coin, run, grade):
    work = {"a.ipynb": coin.filled("a", coin=coin.right("coin", "a") + 1)}
    assert grade(work, *KEY).totals == {"a": 0}
    release = "release", "--out", "week3", "--exercise", "coin"
    assert "Kept" in run(*release).out
    edit_solutions("Number(bits(p),", "Number(bits(p) + 1,")
    assert "--mend" in run(*release).err
    assert run(*release, "--mend").code == 0
    done = grade(work)
    statement = coin.variant("coin", "a").statement
    assert done.totals == {"a": 2} and statement in Path("out/feedback/a.html").read_text()
    assert "the exercise changed" in Path("out/history.csv").read_text()


def edit_solutions(old, new):
    source = Path("solutions/week3.py")
    assert old in source.read_text()
    source.write_text(source.read_text().replace(old, new))


def mend(run, old, new, *names):
    edit_solutions(old, new)
    done = run("release", "--out", "week3", "--mend", *(f"--exercise={name}" for name in names))
    assert done.code == 0, done.err
    return done.out


def test_a_wider_tolerance_deals_no_new_numbers(run):
    before = Released(run, "screening").key.problems["screening"].variants
    assert "other numbers" not in mend(run, "recall, 0.005", "recall, 0.1", "screening")
    after = read_key(Path("week3.key.json")).problems["screening"].variants
    assert [v.statement for v in after] == [v.statement for v in before]


def test_a_letter_still_means_the_option_that_the_student_was_shown(run, grade):
    week = Released(run, "purest")
    work = {
        f"{who}.ipynb": week.filled(
            who, purest=repr("ABC"[week.variant("purest", who).parts[0].right])
        )
        for who in "abc"
    }
    assert "other numbers or options" in mend(run, "sorted(names)", "sorted(names)[::-1]", "purest")
    assert set(grade(work, *KEY).totals.values()) == {1}


def test_old_numbers_with_a_wrong_answer_are_pointed_out_and_can_be_mended(run, grade):
    week = Released(run, "screening")
    right = week.right("screening", "a")
    sound, wrong = "Number(hits + misses)", "Number(hits + misses + 500)"
    wide, narrow = "(11, 90, 3)", "(100, 200, 3)"
    mend(run, sound, wrong)
    seen = json.loads(week.filled("a", screening=right))
    code = week.variant("screening", "a").code
    seen["cells"][-1]["outputs"] = [{"text": f"*`screening`, variant {code}*"}]
    work = {
        "seen.ipynb": json.dumps(seen),
        "cleared.ipynb": week.filled("a", screening={"ill": right["ill"], "recall": 7}),
        "wrong.ipynb": week.filled("a", screening=right | {"ill": right["ill"] + 500}),
    }
    edit_solutions(wrong, sound)
    assert "put the old numbers back" in mend(run, wide, narrow)
    students = grade(work, *KEY).students
    assert "against the answer that it had then" in str(students["seen"]["attention"])
    assert "may have had its statement from before" in str(students["cleared"]["attention"])

    for change in ((narrow, wide), (wide, narrow)):
        mend(run, *change)
        assert grade(work).totals == {"seen": 2, "cleared": 1, "wrong": 1}


def test_an_answer_in_the_wrong_place_is_listed(run, grade):
    week = Released(run, "screening", "heavier_than")
    in_text = json.loads(week.filled("a"))
    at = next(i for i, c in enumerate(in_text["cells"]) if "screening = " in c["source"])
    in_text["cells"].insert(at + 1, markdown("The recall is a half."))
    files = {
        "a.ipynb": json.dumps(in_text),
        "b.ipynb": week.filled("b", screening="None\nrecall = 0.5"),
        "c.ipynb": week.filled("c", heavier_than=HEAVIER.replace("weights", "C:/Users/c/weights")),
    }
    said = {who: str(each["attention"]) for who, each in grade(files, *KEY).students.items()}
    assert "Markdown" in said["a"] and "variables of their own" in said["b"]
    assert "C:/Users/c/weights.csv" in said["c"]


def test_a_run_says_that_it_leaves_optional_chapters_out(run, grade):
    extra = "from autograder.author import *\nc = Chapter('more', title='', optional=True)\n"
    Released(run, "coin")
    Path("solutions/more.py").write_text(extra + "c.plot('extra', points=1, prompt='Draw.')")
    done = grade({"a.py": "x = 1"}, solutions="solutions")
    assert "extra" not in done.students["a"]["exercises"] and "leaves out 1 question" in done.out


def test_a_data_file_that_is_not_handed_out_gets_a_warning(run):
    Released(run, "heavier_than")
    assert "Warning" in mend(run, ', data=["weights.csv"]', "", "heavier_than")


def test_the_manuals_homework_is_released_graded_and_set_as_an_exam(run, grade):
    page = (ROOT / "docs/homework.md").read_text(encoding="utf-8")
    data, source, *_ = re.findall(r"```(?:text|python)\n(.*?)```", page, re.DOTALL)
    write_files(Path("solutions"), {"penguins.csv": data, "week3.py": source})
    for command in re.findall(r"(?m)^autograder (?!grade)(.*)", page):
        assert (done := run(*command.split())).code == 0, done.out + done.err
    for bank in ("moodle", "qti"):
        assert run("exam", "--format", bank, "--variants", 2, "--out", "papers").code == 0
    code = source[source.index("def islands") : source.index("chapter.written")]
    code = re.sub(r"(?m)^@.*\n", "", code)
    work = notebook("import numpy as np, pandas as pd", code, 'purest = "C"')
    assert grade({"a.ipynb": work}, *KEY).totals == {"a": 7}


def test_practice_variants_are_marked_as_check_marks_them(coin, run, grade):
    assert run("generate").code == 0
    assert not Path("autograder").exists() and Path("chapters/weights.csv").exists()
    practice = json.loads(Path("chapters/week3.practice.json").read_bytes())["problems"][0]
    answer = practice["variants"][2]["parts"][0]["right"]
    work = notebook(START, 'problem("coin", variant=3)', f"coin = {answer}")
    Path("chapters/mine.ipynb").write_text(work)
    assert "2 / 2" in run("check", "chapters/mine.ipynb").out
    done = grade({"a.ipynb": work}, "--exercise", "coin", solutions="solutions")
    assert done.totals == {"a": 2} and "practice variants" in done.out
    work = notebook(START, "student_id = 'a'", 'problem("coin", variant=3)', f"coin = {answer}")
    done = grade({"a.ipynb": work}, *KEY)
    assert done.totals == {"a": 0} and "practice variant" in done.students["a"]["attention"][0]


def test_the_instructors_data_is_what_the_code_reads(run, grade):
    week = Released(run, "heavier_than")
    files = {
        "a/deep/work.ipynb": week.filled("a", heavier_than=HEAVIER),
        "a/deep/weights.csv": "kg\n1\n2\n",
        "b/work.ipynb": week.filled("b", heavier_than=HEAVIER.replace("skiprows=1", "skiprows=0")),
        "b/weights.csv": "1\n2\n",
    }
    done = grade(files, *KEY, solutions="solutions")
    assert done.totals == {"a": 3, "b": 0}
    assert "has its own weights.csv" in done.students["b"]["attention"][0]


def test_a_right_answer_to_the_old_numbers_needs_no_look(run, grade):
    week = Released(run, "screening")
    work = {"a.ipynb": week.filled("a", screening=week.right("screening", "a"))}
    mend(run, "(11, 90, 3)", "(100, 200, 3)")
    done = grade(work, *KEY)
    assert done.totals == {"a": 2} and not done.students["a"]["attention"]
    assert "marked on it as it was" in Path("out/feedback/a.html").read_text(encoding="utf-8")


def test_mending_an_answer_after_its_numbers_says_whom_it_misses(run):
    Released(run, "screening")
    assert "Warning" not in mend(run, "Number(hits + misses)", "Number(hits + 500)")
    assert "week3's questions" in mend(run, "(11, 90, 3)", "(100, 200, 3)")
    assert "does not reach them" in mend(run, "Number(hits + 500)", "Number(hits + misses)")
