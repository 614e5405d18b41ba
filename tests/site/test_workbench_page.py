"""The editor and the saved work. None of this needs Python in the page."""
# ruff: noqa: F811

import json

import pytest
from playwright.sync_api import expect

from tests.samples import CONDITIONAL, ENTROPY, ROOT
from tests.site.workbench_tools import (
    PREFIX,
    PROGRESS,
    WORKBOOK,
    Bench,
    button,
    course,  # noqa: F401
    download,
    saved,
    standings,
    store,
    visit,  # noqa: F401
)


def test_a_reader_fetches_nothing_of_python(course, new_page, site_url):
    page, asked = new_page(), []
    page.context.on("request", lambda request: asked.append(request.url))
    for path in (PROGRESS, WORKBOOK):
        page.goto(site_url + path)
        page.locator(".workbench").first.wait_for()
    Bench(page, "entropy").editor.click()
    page.wait_for_timeout(1000)  # Time for a request that should not come.
    assert any("workbench.js" in url for url in asked)
    assert not [url for url in asked if "/python/" in url or url.endswith(".whl")]


def test_without_the_bundle_a_workbook_can_still_be_read(course, page, site_url):
    for bundle in ("**/workbench.js*", "**/sheet.js*"):
        page.route(bundle, lambda route: route.fulfill(content_type="text/javascript"))
    page.goto(site_url + WORKBOOK)
    expect(page.locator(".tag_exercise-entropy")).to_contain_text("def entropy(labels):")
    page.goto(site_url + PROGRESS)
    expect(page.get_by_text("Download a chapter's workbook instead")).to_be_visible()


def test_a_course_that_fails_to_load_is_reported(course, page, site_url):
    page.route("**/course.json", lambda route: route.fulfill(body="<html>"))
    for path in (WORKBOOK, PROGRESS):
        page.goto(site_url + path)
        expect(page.get_by_role("alert")).to_contain_text("could not be loaded")


def test_the_introduction_is_about_the_page_and_its_link_gives_the_students_work(visit):
    page = visit(WORKBOOK)
    text = page.inner_text("article")
    assert "add cells" not in text and text.count("cases that you have not seen") == 1
    Bench(page, "entropy").write(ENTROPY)
    with page.expect_download() as event:
        page.locator(".page-actions").get_by_role("link", name="Download my work").click()
    assert "np.log2(p)" in event.value.path().read_text(encoding="utf-8")
    sidebar = page.locator("nav.bd-links ul").first
    expect(sidebar).to_have_text("Your progress")


def test_the_progress_page_links_to_every_question(visit, course, site_dir):
    page, chapters = visit(PROGRESS), course["chapters"]
    exercises = [e for chapter in chapters for e in chapter["exercises"]]
    assert list(standings(page)) == [e["name"] for e in exercises]
    others = [q for c in chapters for q in [*c["others"], c["quiz"]] if q]
    assert page.locator(".workbench-points :is(tbody, tfoot) a").count() == len(exercises + others)
    for question in exercises + others:
        path, anchor = question["url"].split("#")
        assert f'id="{anchor}"' in (site_dir / path).read_text(encoding="utf-8")


def test_an_answer_that_needs_scikit_learn_is_shown_and_can_be_removed(visit):
    answer = "def choose_depth(*data):\n    import sklearn"
    page = visit("chapters/overfitting_workbook.html", {"choose_depth": answer})
    cell = page.locator(".tag_exercise-choose_depth")
    expect(cell).to_contain_text("needs scikit-learn")
    Bench(page, "choose_depth").holds(answer)
    expect(cell.get_by_role("button")).to_have_text(["Reset"])
    button(cell, "Reset").dblclick()
    assert "NotImplementedError" in saved(page)["choose_depth"]
    with page.expect_download() as event:
        cell.get_by_role("link", name="download a blank workbook").click()
    assert event.value.suggested_filename == "overfitting_workbook.ipynb"
    expect(page.get_by_text("There is nothing to paste here")).to_be_visible()


def test_tab_indents_while_you_type_and_never_traps_you(visit):
    page = visit(WORKBOOK, {"entropy": "x"})
    entropy, keys = Bench(page, "entropy"), page.keyboard
    call = entropy.box.get_by_label("Run tries this call")
    call.focus()
    keys.press("Shift+Tab")
    expect(entropy.editor).to_be_focused()
    keys.press("Tab")
    expect(call).to_be_focused()
    for key in ("Shift+Tab", "End", "y", "Tab", "Escape", "Tab"):
        keys.press(key)
    expect(call).to_be_focused()
    assert saved(page) == {"entropy": "    xy"}


def test_typed_keys_reach_the_editor_and_not_the_sites_shortcuts(visit):
    page = visit(WORKBOOK, {"entropy": ""})
    Bench(page, "entropy").editor.click()
    page.keyboard.type("def f(a):\nreturn a / 2")
    page.keyboard.press("ArrowLeft")
    page.keyboard.type("1")
    assert saved(page) == {"entropy": "def f(a):\n    return a / 12"}


def test_a_reset_can_be_undone_even_after_a_reload(visit):
    page = visit(WORKBOOK)
    entropy = Bench(page, "entropy").write(ENTROPY)
    button(entropy.box, "Reset").click()
    expect(entropy.editor).to_contain_text("raise NotImplementedError")
    page.reload()
    button(entropy.box, "Undo reset").click()
    entropy.holds(ENTROPY)
    assert saved(page) == {"entropy": ENTROPY}


def test_two_tabs_keep_each_others_work(visit):
    first = visit(WORKBOOK)
    second = first.context.new_page()
    second.goto(first.url)
    Bench(first, "entropy").write(ENTROPY)
    Bench(second, "conditional_entropy").write(CONDITIONAL)
    Bench(second, "entropy").holds(ENTROPY)
    Bench(second, "entropy").editor.press("ControlOrMeta+End")
    second.keyboard.type("  # bits")
    Bench(first, "entropy").holds(f"{ENTROPY}  # bits")
    assert saved(first) == {"entropy": f"{ENTROPY}  # bits", "conditional_entropy": CONDITIONAL}


def test_work_saved_in_version_1_is_read_with_the_marks_that_still_hold(visit):
    records = json.loads((ROOT / "tests/formats/version-1/browser-storage.json").read_bytes())
    page = visit(WORKBOOK)
    store(page, records)
    page.reload()
    Bench(page, "entropy").holds(ENTROPY)
    # The last has a top-level statement, which version 1 did not run.
    assert [status for status, _ in standings(page).values()] == [
        *["✓ Right"] * 3,
        "Needs a new check",
    ]
    Bench(page, "conditional_entropy").write(f"{CONDITIONAL} + 1")
    assert [status for status, _ in standings(page).values()] == [
        "✓ Right",
        *["Needs a new check"] * 3,
    ]
    page.goto(page.url.replace("entropy_", "gini_cart_"))
    button(Bench(page, "gini").box, "Undo reset").click()
    assert saved(page)["gini"] == "# my idea"


@pytest.mark.parametrize("text", ['{"format": 2, "code": "later"}', "{damaged", '{"format": 1}'])
def test_a_record_that_cannot_be_read_is_never_overwritten(visit, text):
    page, key = visit(WORKBOOK), f"{PREFIX}answer:entropy"
    store(page, {key: text})
    entropy = Bench(page, "entropy").write(ENTROPY)
    button(entropy.box, "Reset").click()
    expect(entropy.box.get_by_role("alert")).to_contain_text("left it untouched")
    assert page.evaluate("(key) => localStorage.getItem(key)", key) == text


FILL_UP = """for (let size = 2 ** 22; size >= 1; size /= 2) {
    try { localStorage.setItem(size, "x".repeat(size)); } catch {}
}"""
BLOCK = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Access is denied", "SecurityError"); }
}) && 0"""


@pytest.mark.parametrize(("script", "report"), [(FILL_UP, "is full"), (BLOCK, "does not let")])
def test_work_that_cannot_be_saved_is_reported_and_downloaded(visit, tmp_path, script, report):
    page = visit(WORKBOOK)
    page.evaluate(script)
    entropy = Bench(page, "entropy").write(ENTROPY)
    expect(entropy.box.get_by_role("alert")).to_contain_text(report)
    assert "np.log2(p)" in download(page, tmp_path).read_text(encoding="utf-8")
