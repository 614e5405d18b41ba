"""Problems, written questions and quizzes in the page."""
# ruff: noqa: F811

import json
from collections import Counter

import nbformat
import pytest
import yaml
from playwright.sync_api import expect

from autograder.model.key import practice_key
from autograder.student.loading import loaded
from tests.samples import ROOT
from tests.site.test_pages import LAYOUT_FAULTS, axe, violations  # noqa: F401
from tests.site.workbench_tools import (
    PREFIX,
    PROGRESS,
    button,
    course,  # noqa: F401
    download,
    grade,
    load,
    store,
    visit,  # noqa: F401
)
from web.extension.quiz import read_quiz

SHEET = "chapters/entropy_problems_workbook.html"
BIRDS, GAIN, RATIO = "entropy_of_a_bird_count", "gain_of_a_split", "best_by_gain_ratio"
WHY = "why_gain_loves_ticket_numbers"
KEY = practice_key()
SAMPLES = ROOT / "tests/formats/page-questions-1"


class Box:
    def __init__(self, page, name):
        self.problem = KEY.problems[name]
        self.place = page.locator(f"[data-question={name}]")
        self.badge = self.place.locator(".workbench-badge")
        self.findings = self.place.locator(".question-finding")

    def parts(self, variant):
        expect(self.place.locator("form:not([inert])")).to_contain_text(f"Variant {variant} of")
        return self.problem.variants[variant - 1].parts

    def answer(self, variant, count=None):
        """Give the right answer to the first `count` parts, and do not check it."""
        for part in self.parts(variant)[:count]:
            if part.options:
                self.place.get_by_role("radio").nth(part.right).check()
            else:
                self.field(part).fill(f"{part.right:.4f}".replace(".", ","))
        return self

    def field(self, part):
        return self.place.get_by_label(f"{part.name}:")

    def press(self, name):
        button(self.place, name).click()


def points(page, name):
    return page.locator(f".workbench-points tr:has(a[href$='question-{name}']) td").last


def test_a_problem_is_done_by_keyboard_on_a_phone_without_python(course, new_page, site_url, axe):
    page, asked = new_page(viewport={"width": 375, "height": 700}), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(site_url + SHEET)
    box, keys = Box(page, BIRDS), page.keyboard
    first, second = box.parts(1)
    box.field(first).focus()
    keys.type("<b>two</b>\n")
    expect(box.findings.first).to_contain_text("<b>two</b> cannot be read as one number")
    expect(box.badge).to_have_text("Could not be read")
    expect(points(page, BIRDS)).to_have_text("– / 2")

    wrong, hint = second.mistakes[0]
    keys.press("ControlOrMeta+a")
    keys.type(f"{first.right:.3f}")
    keys.press("Tab")
    keys.type(f"{wrong:.3f}\n")
    expect(box.findings).to_have_text(["✓ Right.", f"✗ Not right. {hint}"])
    expect(points(page, BIRDS)).to_have_text("1 / 2")

    for key in ("Tab", "Tab", "Enter"):
        keys.press(key)
    expect(box.field(box.parts(2)[0])).to_have_value("")
    expect(box.place.locator(".question-text").first).to_be_focused()
    box.place.locator("summary").press("Enter")
    working = box.place.locator("details")
    expect(working).to_contain_text(f"{box.parts(2)[1].right:.4f}")
    expect(working.locator(".math:not(:has(mjx-container))")).to_have_count(0)
    expect(points(page, BIRDS)).to_have_text("1 / 2")

    Box(page, RATIO).answer(1).press("Check")
    page.get_by_label(f"Your answer to {WHY}").fill("It memorizes.")
    page.get_by_text("Compare with a model answer").click()
    assert page.evaluate(LAYOUT_FAULTS) == {"wide": [], "badMaths": [], "rawMaths": []}
    assert not violations(page, axe)
    assert not [url for url in asked if "/python/" in url or "workbench.js" in url]


def test_the_download_gets_the_pages_marks_and_loads_again(visit, tmp_path):
    page = visit(SHEET)
    birds, gain, ratio = (Box(page, name) for name in (BIRDS, GAIN, RATIO))
    # After the working, a right answer is told so and earns nothing.
    birds.answer(1, count=1).place.locator("summary").click()
    expect(birds.place).to_contain_text("You have opened the working")
    birds.answer(1).press("Check")
    expect(birds.findings).to_have_text(["✓ Right."] * 2)
    # Other numbers earn the points, and a wrong answer to yet others does not take them away.
    gain.parts(1)
    gain.place.locator("summary").click()
    expect(gain.place).to_contain_text("You have opened the working")
    gain.press("Try other numbers")
    gain.answer(2).press("Try other numbers")
    gain.field(gain.parts(3)[0]).fill("99")
    gain.press("Check")
    # This one is never checked, and a part of it would be code if it were not quoted.
    ratio.answer(1).field(ratio.parts(1)[0]).fill('\\", "x": exit(), "')
    expect(ratio.badge).to_have_text("Not checked")

    model, text = page.get_by_text("Compare with a model answer"), "## Why\n\n<b>$1/6$</b> é"
    expect(model).to_be_hidden()
    page.get_by_label(f"Your answer to {WHY}").fill(text)
    model.click()
    page.get_by_role("checkbox").first.check()
    page.reload()
    expect(page.locator(f"[data-question={WHY}]")).to_contain_text("You ticked 1 of 3")

    path, marks = download(page, tmp_path), {BIRDS: 1, GAIN: 3, RATIO: 1.5}
    nbformat.validate(nbformat.read(path, as_version=4))
    scores = grade(path, "--chapter", "entropy_problems")
    assert {name: score for name, score in scores.items() if score} == marks
    assert loaded(path.name, path.read_bytes(), KEY)["written"] == {WHY: text}

    def shows_the_marks():
        for name, score in marks.items():
            expect(points(page, name)).to_have_text(f"{score} / {KEY.problems[name].points}")

    shows_the_marks()
    page.evaluate("localStorage.clear()")
    page.goto(page.url.replace(SHEET, PROGRESS))
    store(page, {f"{PREFIX}written:{WHY}": '{"format": 1, "text": "Mine", "ticked": []}'})
    assert load(page, path.read_bytes()).startswith("Loaded 3 answers. 1 answer differs")
    button(page, "Use the file's").click()
    shows_the_marks()
    expect(page.locator(".workbench-headline")).to_contain_text("5.5 of")
    assert download(page, tmp_path / "again").read_bytes() == path.read_bytes()


def test_saved_records_are_read_and_one_for_an_older_statement_says_so(visit):
    page = visit(SHEET)
    records = json.loads((SAMPLES / "browser-storage.json").read_bytes())
    older = {"variant": 2, "code": "000000", "typed": {"before": "99"}}
    work = {"format": 1, "now": older, "best": older, "checked": True, "worked": []}
    unknown = {f"{PREFIX}problem:{RATIO}": '{"format": 2}'}
    store(page, records | unknown | {f"{PREFIX}problem:{GAIN}": json.dumps(work)})
    birds = Box(page, BIRDS)
    expect(birds.field(birds.parts(3)[0])).to_have_value("1,5")
    expect(page.get_by_label(f"Your answer to {WHY}")).to_have_value("It memorizes the table.")
    expect(Box(page, GAIN).badge).to_have_text("Changed since you answered")
    expect(Box(page, RATIO).answer(1).place.get_by_role("alert")).to_contain_text("untouched")
    assert unknown.items() <= page.evaluate("({...localStorage})").items()
    page.goto(page.url.replace(SHEET, PROGRESS))
    expect(page.locator("tr:has(a[href$='quiz-entropy'])")).to_contain_text("1 of")


def test_numbers_that_fail_to_load_are_reported_and_take_no_answer(visit):
    page = visit(SHEET)
    box = Box(page, BIRDS)
    box.parts(1)
    page.route("**/problems/*", lambda route: route.fulfill(body="<html>"))
    box.press("Try other numbers")
    expect(box.place.get_by_role("alert")).to_contain_text("could not be loaded")
    expect(box.place.locator("form")).to_have_attribute("inert", "")


def test_a_sheet_reads_without_a_script_and_says_nothing_of_cells(new_page, site_url):
    page = new_page(java_script_enabled=False)
    page.goto(site_url + SHEET)
    expect(page.locator(".question-text math").first).to_be_visible()
    text = page.inner_text("article")
    assert "\\log" not in text
    assert "Problems: Entropy and information gain" in text and "bird table, and then" in text
    assert "Give a number, to within" in text and "Show the working" in text
    for jupyter in (
        "first cell",
        "problem(",
        "check(",
        "progress(",
        "Write your answer",
        "Keep the h",
    ):
        assert jupyter not in text


def test_a_lesson_its_workbook_and_its_sheet_lead_to_each_other(site_dir):
    family = {"entropy.html", "entropy_workbook.html", "entropy_problems_workbook.html"}
    for name in family:
        page = (site_dir / "chapters" / name).read_text(encoding="utf-8")
        actions = page.partition('class="page-actions"')[2].partition("</p>")[0]
        assert {other for other in family if f'href="{other}"' in actions} == family - {name}


def test_a_quiz_answer_is_kept_and_counted(course, page, site_url):
    page.goto(f"{site_url}chapters/entropy.html")
    page.get_by_label("One cat, one dog and one rabbit").check()
    page.get_by_label("Half a bit").check()
    page.reload()
    expect(page.locator(".quiz-why:visible strong")).to_have_text(["Right.", "Not quite."])
    page.goto(site_url + PROGRESS)
    count = page.locator("tr:has(a[href$='quiz-entropy']) .workbench-badge")
    expect(count).to_have_text(
        f"1 of {len(read_quiz(ROOT / 'chapters/quizzes/entropy.yml'))} right"
    )


def test_the_right_options_place_owes_nothing_to_the_authors_habits(tmp_path):
    def places(right_first):
        options = [{"text": "Yes", "right": True}, {"text": "No"}, {"text": "Perhaps"}]
        options = options if right_first else options[::-1]
        quiz = [{"question": f"Is {n} large?", "options": list(options)} for n in range(150)]
        (path := tmp_path / "quiz.yml").write_text(yaml.safe_dump(quiz))
        return [[o["text"] for o in item["options"]].index("Yes") for item in read_quiz(path)]

    assert places(True) == places(False)
    assert [Counter(places(True))[place] for place in range(3)] == pytest.approx([50] * 3, abs=15)
