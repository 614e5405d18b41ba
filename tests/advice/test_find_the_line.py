"""A wrong answer is told the line, on exercises that declare no mistakes."""

import html
import json
import linecache
import re
import textwrap
from pathlib import Path

import pytest

from autograder import check
from autograder.author.course import load_course
from autograder.author.generate import handouts
from tests.samples import CONDITIONAL, ENTROPY, IMPORTS, notebook, write_files

COURSE = '''
from autograder.author import Chapter

chapter = Chapter("lists", title="Lists")


@chapter.exercise(points=2, example=([1, 2, 2],))
def sum_of_distinct(items):
    """Return the sum of the distinct items."""
    return sum(set(items))


@sum_of_distinct.cases("any list is given")
def lists(rng):
    return [[], *(rng.integers(-5, 9, size).tolist() for size in range(1, 14))]


@chapter.exercise(points=2, example=([[1], [2, 3]],))
def row_sums(rows):
    """Return a list of the sum of each row."""
    return [sum(row) for row in rows]


@row_sums.cases("any table is given")
def tables(rng):
    return [rng.integers(1, 9, (n % 3 + 1, n // 2 + 1)).tolist() for n in range(12)]
'''
DISTINCT = """def sum_of_distinct(items):
    total, seen = 0, []
    for item in items:
        if item not in seen:
            seen.append(item)
            total += item
    return total"""
ROWS = """def row_sums(rows):
    sums = []
    for row in rows:
        total = 0
        for i in range(len(row)):
            total += row[i]
        sums.append(total)
    return sums"""
LOOP = "    for row in rows:"
# The right code, the slip that spoils it, the line to name, and a word of the advice.
SLIPS = {
    "return in the loop": (DISTINCT, "    return", "        return", 7, "ends the loop"),
    "= for +=": (DISTINCT, "+=", "=", 6, "throws away"),
    "operator": (DISTINCT, "+=", "-=", 6, "operator"),
    "comparison": (DISTINCT, "not in", "in", 4, "comparison"),
    "name": (DISTINCT, "append(item)", "append(total)", 5, "`total`"),
    "indented too little": (DISTINCT, "            total +=", "        total +=", 6, "indentation"),
    "left over": (DISTINCT, "return total", "return item", 7, "loop that has ended"),
    "=+": (DISTINCT, "+=", "=+", 6, "do not add"),
    "idle line": (ROWS, "        sums.app", "        total = 0\n        sums.app", 7, "at all"),
    "constant": (DISTINCT, "= 0,", "= 1,", 2, "`1`"),
    "no return": (DISTINCT, "return total", "total", 7, "hand it back"),
    "indented too far": (ROWS, "        sums.app", "            sums.app", 7, "indentation"),
    "bound": (ROWS, "len(row)", "len(row) - 1", 5, "off by one"),
    "not reset": (ROWS, f"{LOOP}\n        total = 0", f"    total = 0\n{LOOP}", 3, "just once"),
    "reset": (ROWS, f"    sums = []\n{LOOP}", f"{LOOP}\n        sums = []", 3, "afresh"),
    "dropped result": (ROWS, "sums.append(total)", "sums + [total]", 7, "keeps"),
    "kept None": (ROWS, "sums.append(total)", "sums = sums.append(total)", 7, "None"),
    "default": (ROWS, "(rows):\n    sums = []", "(rows, sums=[]):", 1, "shared by all calls"),
}  # fmt: skip


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    write_files(folder := tmp_path_factory.mktemp("lists"), {"solutions/lists.py": COURSE})
    loaded = load_course(folder / "solutions")
    write_files(folder, dict(handouts(loaded, list(loaded.exercises.values()))))
    return folder


@pytest.fixture
def checked(course, monkeypatch):
    """As in a notebook: the verdict on the last function of a cell, and the cell's names."""
    monkeypatch.chdir(course)

    def run_cell(source):
        place, names = f"<cell {hash(source)}>", {"check": check}
        linecache.cache[place] = (0, None, source.splitlines(True), place)
        exec(compile(source, place, "exec"), names)
        return eval(f"check({re.findall(r'(?m)^def (.*)[(]', source)[-1]})", names), names

    return run_cell


@pytest.mark.parametrize("slip", SLIPS)
def test_the_line_and_the_kind_of_slip_are_named(checked, slip):
    right, old, new, line, word = SLIPS[slip]
    verdict, _ = checked(right.replace(old, new))
    assert f"Line {line}, `" in verdict.pointers[0] and word in verdict.pointers[0]
    assert not verdict and verdict.marked_lines[0][1] == line


def test_a_second_slip_on_a_line_quotes_the_line_as_it_was_written(checked):
    line = "return [sum(row[1:]) for row in table]"
    verdict, _ = checked(f"def row_sums(rows):\n    {line}")
    assert len(verdict.marked_lines) == 2
    assert all(f"`{line}`" in pointer for pointer in verdict.pointers[:2])


@pytest.mark.parametrize(
    ("argument", "words", "third"),
    [("sorted(items)", "very same arguments", "[]"), ("[*items, 7]", "again and again", "[7, 7]")],
)
def test_an_endless_recursion_gets_its_line_and_its_calls(checked, argument, words, third):
    verdict, _ = checked(
        "def sum_of_distinct(items):\n    signs = [abs(item) for item in items]\n"
        f"    return len(signs) + sum_of_distinct({argument})"
    )
    assert verdict.pointers[0].startswith("Line 3, ") and words in verdict.pointers[0]
    assert verdict.trace[3] == ["call 3", third]


@pytest.mark.parametrize(
    ("ending", "words"), [("return {}.get(7, None)", "returns here"), ("n = 7", "without a")]
)
def test_a_none_is_traced_to_its_own_cause(checked, ending, words):
    verdict, _ = checked(f"def row_sums(rows):\n    len(rows)\n    {ending}")
    assert verdict.pointers[0].startswith("Line 3, ") and words in verdict.pointers[0]


def test_a_change_to_a_list_is_blamed_if_the_loop_goes_on(checked):
    verdict, _ = checked(DISTINCT.replace("seen.append(item)", "items.remove(item)"))
    assert verdict.pointers[0].startswith("Line 5, ") and "skips" in verdict.pointers[0]


def test_a_change_to_a_list_is_not_blamed_if_the_loop_ends_there(checked):
    once = "    for item in items:\n        items.remove(item)\n        break\n    for item"
    verdict, _ = checked(DISTINCT.replace("    for item", once))
    assert not verdict and "skips" not in verdict.text()


def test_the_mended_line_is_not_handed_over(checked):
    verdict, _ = checked(ROWS.replace("len(row)", "len(row) - 1"))
    assert "range(len(row))" not in verdict.text() + html.unescape(verdict.html())


def test_two_slips_are_both_named_and_one_in_a_helper_is_found(checked):
    both, _ = checked(DISTINCT.replace("append(item)", "append(itme)").replace("+=", "="))
    assert [line for _, line in both.marked_lines] == [5, 6]
    helped, _ = checked(
        "def add(r):\n    return sum(r[1:])\ndef row_sums(t):\n    return [*map(add, t)]"
    )
    assert helped.pointers[0].startswith("Line 2, ")


def test_with_no_line_to_name_the_smallest_case_is_traced(checked):
    source = """
    def sum_of_distinct(items):
        text = "<b>"
        for item in items:
            text = text + chr(97 + abs(item))
        return hash(len(text)) % 3 * 17
    """
    verdict, _ = checked(textwrap.dedent(source))
    assert not verdict.pointers and verdict.trace[0] == ["When", "text", "item"]
    assert [row[0] for row in verdict.trace[1:]] == ["line 4: after round 1", "line 6: returned 17"]
    assert "<details" in verdict.html() and "<b>" not in verdict.html()


def test_the_search_leaves_the_students_own_things_alone(checked):
    source = "CALLS = []\n" + DISTINCT.replace("    return", "    CALLS.append(1)\n    return")
    _, right = checked(source)
    verdict, wrong = checked(source.replace("+=", "="))
    assert verdict.pointers and wrong["CALLS"] == right["CALLS"]
    assert wrong["sum_of_distinct"]([1, 2]) == 2


def test_state_in_a_global_is_seen(checked):
    verdict, _ = checked("sums = []\n" + ROWS.replace("    sums = []\n", ""))
    assert "`sums` lives outside the function" in verdict.pointers[0]


def test_a_graded_run_gives_the_same_words_and_marks_the_line(
    grade, checked, course, tmp_path, monkeypatch
):
    slipped = DISTINCT.replace("+=", "=")
    endless = "def sum_of_distinct(items):\n    i = total = 0\n    while i < len(items):\n"
    endless += "        if items[i] not in items[:i]:\n            total += items[i]\n"
    endless += "            i += 1\n    return total"
    words = checked(f"\n{slipped}")[0].pointers[0]
    monkeypatch.chdir(tmp_path)
    work = {
        "slip.ipynb": notebook("x = 1", f"\n{slipped}", "sum_of_distinct = 3"),
        "loop.py": endless,
    }
    done = grade(work, "--time-limit=0.5", solutions=course / "solutions")
    assert words in done.exercise("slip", "sum_of_distinct")["message"]
    assert "Line 6, `i += 1`" in done.exercise("loop", "sum_of_distinct")["message"]
    page = Path("out/feedback/slip.html").read_text(encoding="utf-8")
    assert re.findall(r'data-line="(\d+)"><mark>', page) == ["7"] and done.totals["slip"] == 0


def test_a_slip_behind_follow_through_is_found(grade):
    own = CONDITIONAL.replace("labels[feature == v]", "labels[feature <= v]")
    done = grade({"a.ipynb": notebook(IMPORTS, ENTROPY.replace("log2", "log"), own)})
    assert (
        "Look at the comparison `feature <= v`"
        in done.exercise("a", "conditional_entropy")["message"]
    )


def test_two_mistakes_behind_follow_through_both_get_their_hints(grade):
    own = "def information_gain(feature, labels):\n"
    own += "    return round(entropy(feature) - conditional_entropy(feature, labels), 2)"
    done = grade({"a.ipynb": notebook(IMPORTS, ENTROPY.replace("log2", "log"), CONDITIONAL, own)})
    assert "entropy of the feature" in done.exercise("a", "information_gain")["message"]


def test_advice_never_meets_a_secret_case(grade, course):
    """This answer would carry every input that it has seen into its trace."""
    source = "import builtins\ndef sum_of_distinct(items):\n"
    source += "    seen = len(vars(builtins).setdefault('bag', set()))\n"
    source += "    exec('builtins.bag.add(tuple(items))')\n    return -7"
    message = grade({"a.py": source}, solutions=course / "solutions").exercise(
        "a", "sum_of_distinct"
    )
    practice = json.loads((course / "lists.practice.json").read_bytes())["exercises"][0]["cases"]
    assert int(re.search(r"returned -7 +(\d+)", message["message"])[1]) <= len(practice)


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ("if len(items) == 0:\n        return\n    return sum(set(items))", 3, "None"),
        ("ranked = list(items).sort()\n    return sum(set(ranked))", 2, "`sort`"),
    ],
)
def test_a_none_is_not_blamed_on_a_line_that_could_make_up_for_it(checked, body, line, words):
    verdict, _ = checked(f"def sum_of_distinct(items):\n    {body}")
    assert [n for _, n in verdict.marked_lines] == [line] and words in verdict.pointers[0]


def test_a_lead_is_only_a_clue_unless_the_slip_is_wrong_anywhere(checked):
    assert "not proof" in checked(DISTINCT.replace("+=", "-="))[0].pointers[-1]
    assert "not proof" not in checked(DISTINCT.replace("+=", "=+"))[0].pointers[-1]
