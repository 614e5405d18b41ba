"""Guessing before an answer is shown, and running a lesson's cells in the page."""

import json
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from docutils import nodes
from playwright.sync_api import expect

from tests.site.test_pages import LAYOUT_FAULTS, axe, violations  # noqa: F401
from tests.site.test_reading import LESSONS, PHONE
from tests.site.workbench_tools import PREFIX, PYTHON_MS, button
from web.extension.predictions import mark_answers

SAMPLE = Path(__file__).parents[1] / "formats" / "page-guess-1" / "browser-storage.json"
LESSON = "chapters/decision_trees.html"
HELD_OR_LATER = ("lesson-guess", "lesson-answer", "section")
WAITING = "lesson-answer[hidden]"
TOP = "(element) => element.getBoundingClientRect().top"
RUN_IN_WORKER = """async (task) => {
  let shown = "";
  const tell = self.postMessage;
  self.postMessage = (news) => {
    shown += news.kind === "printed" ? news.text : (news.reply?.error ?? news.why ?? "");
  };
  await self.onmessage({ data: { task } });
  self.postMessage = tell;
  return shown;
}"""


@pytest.fixture(autouse=True)
def needs_the_bundle(site_dir):
    if not (site_dir / "_static" / "lesson.js").exists():
        pytest.skip("needs a site built with Node")


@pytest.fixture(scope="module")
def articles(site_dir):
    texts = {name: (site_dir / f"chapters/{name}.html").read_text("utf-8") for name in LESSONS}
    bodies = {
        name: text[text.index("<article") : text.index("</article>")]
        for name, text in texts.items()
    }
    return {name: BeautifulSoup(body, "html.parser") for name, body in bodies.items()}


def test_every_question_holds_back_the_rest_of_its_section_and_no_more(articles):
    for name, article in articles.items():
        for box in article.select(".predict"):
            guess = box.find_next("lesson-guess")
            assert guess.find_parent("section") is box.find_parent("section"), name
            # All that may stay in view before the next heading is code.
            for part in box.find_next_siblings(lambda tag: tag.name not in HELD_OR_LATER):
                assert "cell" in part["class"] and not part.select(":scope > .cell_output"), name
        assert not article.select("lesson-answer :is(h2, h3, .quiz)"), name
        assert len(article.select(".cell_input > lesson-cell")) == len(
            article.select(".cell_input")
        )


def test_a_second_question_in_a_section_waits_for_the_first():
    def box(text):
        return nodes.admonition("", nodes.Text(text), classes=["predict"])

    def prose(text):
        return nodes.paragraph("", text)

    last = nodes.section("", prose("Next."), box("Nothing follows?"))
    section = nodes.section("", box("A?"), prose("a"), box("B?"), prose("b"), last)
    mark_answers(section, "lesson")
    answers = BeautifulSoup(section.astext(), "html.parser").select("lesson-answer")
    assert [answer.text.split() for answer in answers] == [["a", "B?", "b"], ["b"]]


def test_a_guess_shows_the_answer_and_both_stay(new_page, site_url):
    page, fetched = new_page(viewport=PHONE, reduced_motion="reduce"), []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(site_url + LESSON)
    first, second, third = page.locator("lesson-guess").all()[:3]
    answers = [
        page.locator(f"[data-name={g.get_attribute('data-name')}] .cell_output").first
        for g in (first, second, third)
    ]
    page.evaluate("MathJax.startup.promise.then(() => document.fonts.ready).then(() => {})")
    expect(answers[0]).to_be_hidden()
    first.get_by_label("Your guess").press_sequentially("<b>1/2</b>")
    before = first.evaluate(TOP)
    page.keyboard.press("Enter")
    expect(answers[0]).to_be_visible()
    expect(first.locator("p")).to_be_focused()
    assert first.evaluate(TOP) == pytest.approx(before, abs=1)
    button(second, "Show the answer").click()
    page.reload()
    expect(first).to_have_text("Your guess: <b>1/2</b>")
    expect(second).to_be_empty()
    assert [answer.is_visible() for answer in answers] == [True, True, False]
    page.emulate_media(media="print")
    expect(answers[2]).to_be_visible()
    expect(third).to_be_hidden()
    assert not [url for url in fetched if "cell-editor" in url or "/python/" in url]


def test_a_link_a_search_and_a_first_release_record_show_answers(page, site_url, articles):
    figure = articles["decision_trees"].select_one("lesson-answer figure")["id"]
    page.goto(f"{site_url}{LESSON}#{figure}")
    expect(page.locator(f"#{figure}")).to_be_in_viewport()
    guess = page.locator("lesson-guess:has(form)").last
    name = guess.get_attribute("data-name")
    # The sample's question may since have been reworded, which gives it another name.
    [record] = json.loads(SAMPLE.read_bytes()).values()
    page.evaluate(
        "([key, text]) => { localStorage[key] = text }", [f"{PREFIX}guess:{name}", record]
    )
    page.reload()
    expect(page.locator(f"lesson-guess[data-name={name}]")).to_have_text("Your guess: About 0.7")
    page.evaluate("localStorage.clear()")
    page.goto(f"{site_url}{LESSON}?highlight=billions")
    page.evaluate("history.replaceState(history.state, '', location.pathname)")
    page.reload()
    assert page.locator("lesson-answer").count() > page.locator(WAITING).count() == 0
    page.goto(f"{site_url}chapters/id3.html", referer=f"{site_url}search.html?q=tie")
    assert page.locator("lesson-answer").count() > page.locator(WAITING).count() == 0


def test_without_a_script_everything_shows(new_page, site_url):
    page = new_page(java_script_enabled=False)
    page.goto(site_url + LESSON)
    outputs = page.locator("lesson-answer .cell_output").all()
    assert outputs and all(output.is_visible() for output in outputs)


def test_a_cell_is_edited_run_stopped_and_reset(new_tab, site_url, articles, axe):  # noqa: F811
    page = new_tab(viewport=PHONE, reduced_motion="reduce")
    page.goto(site_url + LESSON)
    with page.expect_download() as event:
        page.get_by_role("link", name="Run in the notebook").first.click()
    assert event.value.suggested_filename == "decision_trees.ipynb"

    cell = page.locator(".cell:has(lesson-cell[data-run]):has(lesson-guess)").first
    stored, printed = cell.locator(".cell_output"), cell.get_by_role("group", name="Output")

    def run(code):
        cell.get_by_role("textbox", name="code").press("ControlOrMeta+a")
        page.keyboard.insert_text(code)
        page.keyboard.press("Shift+Enter")

    button(cell, "Edit and run").press("Enter")
    expect(cell.get_by_role("textbox", name="code")).to_be_focused()
    with page.expect_worker() as started:
        button(cell, "Run").click()
    expect(cell.get_by_role("status")).to_have_text("Done.", timeout=PYTHON_MS)
    assert printed.text_content() == stored.locator("pre").text_content()
    expect(stored).to_be_hidden()
    run("print('<b>')\n1 / 0")
    expect(cell.locator(".is-error")).to_contain_text("line 2: 1 / 0\nZeroDivisionError")
    expect(printed).to_have_text("<b>")
    button(cell, "Reset").click()
    expect(stored).to_be_visible()
    expect(printed).to_be_hidden()
    button(cell, "Undo reset").click()
    button(cell, "Run").click()
    expect(cell.locator(".is-error")).to_be_visible()
    assert page.evaluate(LAYOUT_FAULTS)["wide"] == []
    assert not violations(page, axe)

    # The page's NumPy is another version, with 32-bit indices, so every cell is tried there too.
    for name, article in articles.items():
        for place in article.select("lesson-cell[data-run]"):
            task = json.loads(place["data-run"]) | {"action": "cell"}
            outputs = place.find_parent(class_="cell").select(".cell_output pre")
            shown = started.value.evaluate(RUN_IN_WORKER, task)
            assert shown.split() == " ".join(output.text for output in outputs).split(), name

    run("print('begun')\nwhile True: pass")
    expect(printed).to_have_text("begun")
    button(cell, "Stop").click()
    expect(cell.get_by_role("status")).to_contain_text("Stopped")
    expect(button(cell, "Run")).to_be_focused()
