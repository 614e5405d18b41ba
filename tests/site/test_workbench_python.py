"""Run, Check and Load with real Python in the page. It starts slowly, so the tests share one."""
# ruff: noqa: F811

import re
from contextlib import closing

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

from autograder.author.course import load_course
from autograder.author.source import standalone
from autograder.model.key import practice_key
from tests.samples import (
    CONDITIONAL,
    ENTROPY,
    GAIN,
    OVERWRITING,
    RATIO,
    ROOT,
    entropy_that_first,
    notebook,
)
from tests.site.conftest import AXE_PATH, Visitor
from tests.site.workbench_tools import (
    GINI,
    PROGRESS,
    PYTHON_MS,
    WORKBOOK,
    Bench,
    button,
    check_all,
    course,  # noqa: F401
    download,
    grade,
    load,
    save,
    saved,
    standings,
)

AWKWARD = {
    "majority_label": """from numpy import *
np.sum = np.seterr(all="raise")
def term(p): return 0
def majority_label(labels:  # unfinished, café </script>
""",
    "entropy": '''%%time
from math import log2 as f
SIGN = [-1]
def term(p: Share, SIGN=SIGN):
    """
    >>> term(1)
    0
    """
    !echo here
    return SIGN[0] * p * f(p)
def entropy(labels):
    return sum(term(p) for p in shares(labels))
entropy = entropy([])
check(entropy)
''',
    "conditional_entropy": f"\n\nsum = sum\nSIGN.insert(0, 1)\n{CONDITIONAL}\nraise SystemExit",
    "information_gain": f"  {GAIN}".replace("\n", "\n  "),
    "gain_ratio": f">>> def entropy(labels): return 1\n{RATIO}\nx = (",
    "gini": """from numpy import square as f
def shares(labels):
    return np.unique(labels, return_counts=True)[1] / len(labels)
def term(p):
    return f(p)
def gini(labels):
    return 1 - np.sum([term(p) for p in shares(labels)])
""",
}


@pytest.fixture(scope="module")
def tab(course, browser, site_url):
    """One workbook page, and the visitor who notes its faults."""
    with closing(Visitor(browser, site_url)) as visitor:
        page = visitor.open_page(has_touch=True)
        page.goto(site_url + WORKBOOK)
        page.locator(".workbench").first.wait_for()
        yield page, visitor


@pytest.fixture
def page(tab):
    page, visitor = tab
    page.evaluate("localStorage.clear()")
    save(page, {})
    page.set_viewport_size({"width": 1280, "height": 720})
    yield page
    visitor.check()


@pytest.fixture(scope="module")
def overview(tab, site_url):
    """The progress page, in another tab."""
    page = tab[0].context.new_page()
    page.goto(site_url + PROGRESS)
    return page


def violations(page):
    page.add_script_tag(url=AXE_PATH)
    run = "axe.run('[class*=workbench]', { resultTypes: ['violations'] })"
    return page.evaluate(f"{run}.then((result) => result.violations)")


def scores_in(overview):
    overview.reload()
    overview.locator(".workbench").wait_for()
    marks = {name: mark.split(" / ")[0] for name, (_, mark) in standings(overview).items()}
    return {name: float(score.replace("–", "0")) for name, score in marks.items()}


def test_every_exercise_fails_with_its_stub_and_passes_with_its_reference(
    page, overview, course, tmp_path
):
    solutions = load_course(ROOT / "solutions").exercises
    stubs = {e["name"]: e["stub"] for chapter in course["chapters"] for e in chapter["exercises"]}
    assert list(stubs) == list(solutions)
    points = {name: e.points for name, e in solutions.items() if not practice_key()[name].needs}

    def outcome_of(answers, headline):
        save(page, answers)
        check_all(page)
        overview.reload()
        expect(overview.get_by_text(headline, exact=True)).to_be_visible()
        return {name: found for name, found in standings(overview).items() if name in points}

    # An untouched stub would not be checked at all.
    total, begun = sum(points.values()), {name: f"{stubs[name]}\n# To do" for name in points}
    others = [question for chapter in course["chapters"] for question in chapter["others"]]
    most = total + sum(each["points"] for each in others if each["kind"] == "problem")
    expected = {name: ("✗ Not right yet", f"0 / {worth:g}") for name, worth in points.items()}
    assert outcome_of(begun, f"0 of {most:g} points") == expected

    references = {name: standalone(solutions[name].reference) for name in points}
    expected = {name: ("✓ Right", f"{worth:g} / {worth:g}") for name, worth in points.items()}
    assert outcome_of(references, f"{total:g} of {most:g} points") == expected
    marks = grade(download(page, tmp_path), *(f"--exercise={name}" for name in solutions))
    assert marks == dict.fromkeys(solutions, 0) | points


def test_awkward_work_gets_one_mark_in_the_page_in_jupyter_and_from_the_grader(
    page, overview, tmp_path
):
    save(page, AWKWARD)
    check_all(page)
    scores, path = scores_in(overview), download(page, tmp_path)
    right = {name for name, (status, _) in standings(overview).items() if status == "✓ Right"}
    assert right == AWKWARD.keys() - {"majority_label", "gain_ratio"}
    assert grade(path, *(f"--exercise={name}" for name in scores)) == scores

    work = nbformat.read(path, as_version=4)
    nbformat.validate(work)
    NotebookClient(work, timeout=300).execute(cwd=tmp_path)
    checks = [
        cell.outputs[0].data["text/plain"] for cell in work.cells if cell.source[:6] == "check("
    ]
    in_jupyter = dict(re.match(r". (\w+) +([\d.]+)", text).groups() for text in checks)
    assert {name: float(in_jupyter[name]) for name in AWKWARD} == {n: scores[n] for n in AWKWARD}

    page.evaluate("localStorage.clear()")
    assert load(page, path.read_bytes()) == "Loaded 6 answers."
    assert saved(page) == AWKWARD


def test_from_a_wrong_answer_to_a_graded_download(page, overview, site_url, tmp_path):
    entropy, conditional = Bench(page, "entropy"), Bench(page, "conditional_entropy")
    assert "not attempted" in entropy.press("Check")
    assert "natural logarithm" in entropy.write(ENTROPY.replace("log2", "log")).press("Check")
    lesson = entropy.box.get_by_role("link").get_attribute("href")
    assert lesson.startswith(f"{site_url}chapters/entropy.html#")
    assert "Fix entropy first" in conditional.write(CONDITIONAL).press("Check")

    ran = entropy.write(f"{ENTROPY}\nprint('<img src=x>')\n1 / 0").press("Run")
    assert "Your result:  0.8113" in ran
    assert "entropy, line 5: 1 / 0\nZeroDivisionError" in ran
    expect(entropy.box.get_by_role("group", name="Printed")).to_have_text("<img src=x>")
    hostile = "def entropy(labels):\n    raise ValueError('<img src=x>')"
    for action in ("Run", "Check"):
        assert "ValueError: <img src=x>" in entropy.write(hostile).press(action)
        assert entropy.box.locator(".workbench-result img").count() == 0

    entropy.write("np.sum = 0").press("Run")
    assert "✓ entropy" in entropy.write(ENTROPY).press("Check")
    expect(conditional.badge).to_have_text("Saved, needs a new check")
    expect(conditional.box).to_contain_text("Out of date")
    unweighted = CONDITIONAL.replace("np.mean(feature == v)", "1 / len(set(feature))")
    assert "✗ conditional_entropy" in conditional.write(unweighted).press("Check")
    expect(conditional.box).not_to_contain_text("Out of date")

    scores = scores_in(overview)
    assert scores["entropy"] == 2 and scores["conditional_entropy"] < 3
    assert grade(download(page, tmp_path), "--chapter", "entropy").items() <= scores.items()


def test_a_mark_is_out_of_date_only_when_an_edit_could_change_it(page):
    entropy = Bench(page, "entropy").write(ENTROPY.replace("np.log2", "bits"))
    assert "NameError" in entropy.press("Check")
    save(page, {"gini": "from numpy import *"})
    expect(entropy.badge).to_have_text("✗ Not right yet")
    save(page, {"gini": "bits = np.log2"})
    expect(entropy.badge).to_have_text("Saved, needs a new check")
    assert "Uses your work on gini" in entropy.press("Check")
    expect(entropy.badge).to_have_text("✓ Right")


def test_advice_follows_the_verdict_and_marks_a_line_until_an_edit(page):
    page.set_viewport_size({"width": 375, "height": 700})
    entropy = Bench(page, "entropy").write(OVERWRITING)
    assert "✗ entropy" in entropy.press("Check")
    marked, advice = entropy.box.locator(".is-marked"), entropy.box.locator(".workbench-advice")
    expect(marked).to_have_text("total = -p * np.log2(p)", timeout=PYTHON_MS)
    assert "Line 5" in advice.inner_text() and "Put in" not in advice.inner_text()
    advice.get_by_text("Show the change").click()
    expect(advice.get_by_text("total +=")).to_be_visible()

    call = entropy.box.get_by_label("Run tries this call")
    stated = call.input_value()
    call.fill("entropy(np.array([1, 2]))")
    call.press("Enter")
    expect(entropy.box).to_contain_text("Your result:  0.5", timeout=PYTHON_MS)
    call.fill(stated)
    assert violations(page) == []

    entropy.write(f"\n{OVERWRITING}")
    expect(marked).to_have_count(0)
    expect(advice).to_be_empty()


@pytest.mark.parametrize(
    "line", ['print(f"{vars()["labels"]}")', "import math; math.sumprod([], [])"]
)
def test_code_that_needs_a_new_python_is_right_with_a_warning(page, line):
    entropy = Bench(page, "entropy").write(entropy_that_first(line))
    assert "✓ entropy" in entropy.press("Check")
    expect(entropy.box.get_by_role("alert")).to_contain_text("needs Python 3.12")
    assert "May fail when graded" in standings(page)["entropy"][0]


def test_a_check_from_the_keyboard_brings_its_result_into_view(page):
    entropy = Bench(page, "entropy").write(ENTROPY + "\n" * 60)
    page.keyboard.press("Shift+Enter")
    expect(entropy.box.get_by_text("✓ entropy")).to_be_in_viewport(timeout=PYTHON_MS)


def test_loading_never_overwrites_without_asking_and_says_what_comes_next(page):
    mine = {"entropy": "def entropy(labels): return '<img src=x>'", "gini": "# my idea"}
    check_all(page)
    save(page, mine)
    said = load(page, notebook(ENTROPY, CONDITIONAL, GINI).encode())
    assert said.startswith("Loaded 1 answer. 2 answers differ")
    expect(page.get_by_text("3 answers are waiting for a check")).to_be_visible()
    assert saved(page) == mine | {"conditional_entropy": CONDITIONAL}
    entropy, gini = (page.get_by_role("group", name=name, exact=True) for name in mine)
    expect(entropy).to_contain_text("'<img src=x>'")
    button(entropy, "Use the file's").dblclick()
    button(gini, "Keep this one").click()
    assert saved(page) == mine | {"entropy": ENTROPY, "conditional_entropy": CONDITIONAL}


def test_an_answer_that_needs_scikit_learn_is_carried_into_the_download(page, tmp_path):
    answer = "def choose_depth(*data):\n    import sklearn"
    load(page, notebook(answer).encode())
    cells = nbformat.read(download(page, tmp_path), as_version=4).cells
    assert f"%%answer choose_depth\n{answer}" in [cell.source for cell in cells]


def test_a_file_without_work_changes_nothing(page):
    save(page, {"entropy": ENTROPY})
    assert load(page, b"%PDF-1.7") == "Nothing was loaded: work.ipynb is a PDF."
    assert "no answers" in load(page, (ROOT / "chapters" / "entropy_workbook.ipynb").read_bytes())
    assert saved(page) == {"entropy": ENTROPY}


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_work_in_progress_fits_a_phone_and_is_accessible(page, theme):
    page.set_viewport_size({"width": 375, "height": 700})
    page.emulate_media(color_scheme=theme)
    expect(page.locator("html")).to_have_attribute("data-theme", theme)
    save(page, {"conditional_entropy": f"{CONDITIONAL}  # 'a' 1"})
    load(page, (ROOT / "tests/formats/version-1/download.json").read_bytes())
    expect(button(page, "Keep this one")).to_be_visible()
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_an_endless_loop_is_stopped_and_costs_only_what_calls_it(page):
    endless = "def entropy(labels):\n    print('going round')\n    while True:\n        pass"
    entropy, conditional = Bench(page, "entropy"), Bench(page, "conditional_entropy")
    button(entropy.write(endless).box, "Run").click()
    printed = entropy.box.get_by_role("group", name="Printed")
    expect(printed).to_have_text("going round", timeout=PYTHON_MS)

    # This answer brings an entropy of its own, which must not stand in for the exercise.
    own = f"{ENTROPY}\n{CONDITIONAL}"
    button(conditional.write(own).box, "Check").click()
    expect(conditional.box).to_contain_text("Waiting for entropy to finish")
    expect(button(conditional.box, "Stop")).to_be_visible()
    button(entropy.box, "Stop").click()
    conditional.box.get_by_role("progressbar").wait_for()
    expect(entropy.box).to_contain_text("Stopped")
    expect(button(entropy.box, "Run")).to_be_focused()
    assert saved(page) == {"entropy": endless, "conditional_entropy": own}
    expect(conditional.badge).to_have_text("✓ Right", timeout=PYTHON_MS)
    assert "not attempted" in entropy.write("def entopy(labels): return 1").press("Check")

    # Nothing lingers from an earlier press, and an answer reaches back into earlier chapters.
    borrowing = "def entropy(labels):\n    return majority_label(labels)"
    save(page, {"majority_label": "def majority_label(labels):\n    return 'from before'"})
    assert "Your result:  'from before'" in entropy.write(borrowing).press("Run")
    save(page, {"majority_label": "def majority_label(labels:"})
    ran = entropy.press("Run")
    assert "majority_label, line 1" in ran and "from before" not in ran


def test_recursion_that_crashes_python_gets_a_hint_and_the_other_checks_go_on(page, tab):
    # Or a warm Python may meet its own limit before the browser's.
    deep = "sys.setrecursionlimit(10**6)\ndef entropy(y):\n    return sum(entropy(y) for _ in y)"
    save(page, {"entropy": deep, "gini": GINI})
    check_all(page)
    said = page.locator(".workbench-transfer [role=status]").inner_text()
    assert said.startswith("Checked 1 answer. entropy was not checked.")
    assert "Does every call reach a base case?" in said
    tab[1].faults.clear()  # Pyodide logs its crash.


@pytest.mark.parametrize("lost", ["*.wasm", "worker.js"])
def test_a_failed_download_of_python_is_reported(course, browser, site_url, lost):
    with browser.new_context() as context:
        context.route(f"**/{lost}", lambda route: route.fulfill(status=404))
        page = context.new_page()
        page.goto(site_url + WORKBOOK)
        entropy = Bench(page, "entropy")
        entropy.press("Check")
        expect(entropy.box).to_contain_text("Python could not start")
        expect(button(entropy.box, "Check")).to_be_enabled()
