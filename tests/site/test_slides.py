"""The decks: that each fits and keeps to its lesson, and that one can be presented and printed."""

import json
import re
import shutil
from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.site.slide_tools import OVERFLOW, faults_of_timing, loose_numbers, open_deck
from web.extension.slides.lesson import Lesson
from web.extension.slides.page import deck_html
from web.extension.slides.source import DeckError, Reference

CHAPTERS = Path(__file__).parents[2] / "chapters"
DECKS = sorted(path.stem for path in CHAPTERS.glob("slides/*.md"))
WIDE, SQUARE = {"width": 1280, "height": 720}, {"width": 1024, "height": 768}
SHOW_STEPS = "document.querySelectorAll('.fragment').forEach((f) => f.classList.add('visible'))"


@pytest.fixture(autouse=True)
def _bundled(site_dir):
    if not (site_dir / "_static" / "explorers.js").exists():
        pytest.skip("the site was built without Node")


def longest_variant(html):
    slides = [re.findall("<template>(.*?)</template>", s, re.S) for s in html.split("<section")]
    variants = [variants for variants in slides if len(variants) > 1]
    lengths = [sum(map(len, parts)) for parts in zip(*variants, strict=False)] or [0]
    return lengths.index(max(lengths))


@pytest.mark.parametrize("name", DECKS)
def test_a_deck_fits_the_screen_the_hour_and_the_lesson(phone, site_url, site_dir, name):
    assert not loose_numbers(name, (CHAPTERS / f"slides/{name}.md").read_text(encoding="utf-8"))
    lesson = (site_dir / f"chapters/{name}.html").read_text(encoding="utf-8")
    assert f'<a href="../slides/{name}.html">' in lesson

    draw = longest_variant((site_dir / f"slides/{name}.html").read_text(encoding="utf-8"))
    open_deck(phone, f"{site_url}slides/{name}.html?draw={draw}")  # one tab for all the decks
    assert not faults_of_timing(phone)
    phone.evaluate(SHOW_STEPS)
    for size in (WIDE, SQUARE):
        phone.set_viewport_size(size)
        phone.wait_for_function(
            "Math.round(document.querySelector('section').getBoundingClientRect().width)"
            f" === {size['width']}"
        )
        assert not phone.evaluate(OVERFLOW)


def test_a_lecture_is_given_and_printed_from_the_disk(new_page, site_dir):
    page = new_page(viewport=WIDE, offline=True)
    open_deck(page, (site_dir / "slides/entropy.html").as_uri())
    now, press = page.locator("section.present"), page.keyboard.press

    def go_to(selector):
        slides = "[...document.querySelectorAll('section')]"
        page.evaluate(f"s => location.hash = '/' + {slides}.findIndex(e => e.matches(s))", selector)
        expect(now.and_(page.locator(selector))).to_have_count(1)

    press("PageDown")
    expect(now.locator("h2")).to_have_text("Which question would you ask?")
    expect(now.locator("blockquote")).to_be_hidden()
    press("ArrowRight")
    expect(now.locator("blockquote")).to_be_visible()

    go_to(":has(.quiz)")
    expect(now.get_by_text("One cat, one dog")).to_be_visible()
    expect(now.get_by_text("Right.")).to_be_hidden()
    press("PageDown")
    expect(now.get_by_text("Right.")).to_be_visible()

    go_to(":has(iframe)")
    explorer = page.frame_locator("iframe")
    slider = explorer.get_by_role("slider").first
    press("Tab")
    expect(explorer.get_by_role("button").first).to_be_focused()
    slider.press("ArrowRight")
    expect(slider).to_have_value("9")
    expect(now.locator("iframe")).to_have_count(1)
    press("Escape")
    press("PageDown")
    expect(now.locator("iframe")).to_have_count(0)
    press("PageUp")
    explorer.get_by_role("button", name="Equal shares").click()
    expect(explorer.locator("dd").first).to_have_text("2.000")
    page.wait_for_function("document.activeElement === document.body")
    press("PageDown")
    expect(now.locator("iframe")).to_have_count(0)

    go_to(".statement")
    first = now.locator("table").text_content()
    press("PageDown")
    press("d")
    expect(now).to_contain_class("statement")
    expect(now.locator("table")).not_to_have_text(first)
    drawn = now.locator("table").text_content()
    press("PageDown")
    expect(now.locator("table")).to_have_text(drawn)
    expect(now.locator(".fragment").first).to_be_hidden()
    press("PageDown")
    expect(now.locator(".fragment").first).to_be_visible()

    with page.expect_popup() as opened:
        press("s")
    notes = opened.value.locator(".speaker-controls-notes")
    expect(notes).to_contain_text("Ask the room", timeout=30_000)
    copy = opened.value.frame_locator("#current-slide iframe")
    expect(copy.locator(".present table")).to_have_text(drawn, timeout=30_000)
    opened.value.close()

    page.emulate_media(media="print")
    expect(page.locator(".fragment:not(:visible), .why:not(:visible)")).to_have_count(0)
    pdf = page.pdf(prefer_css_page_size=True)
    assert len(re.findall(rb"/Type /Page\b", pdf)) == page.locator("section").count()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("@figure entropy-curves", "fits nothing.*entropy-curve"),
        ("@formula H(Y)", "more than one"),
        ("@quiz Which", "fits nothing"),
        ("@explorer roc", "fits nothing.*entropy"),
        ("@problem gini_of_a_crate", "fits nothing.*gain_of_a_split"),
        ("@picture entropy-curve", "no @picture"),
        ("@image lost.png A map", "Give a picture"),
        ("Notes (two min): Hello", "like this"),
        ("$$", "never closed"),
    ],
)
def test_a_fault_in_the_source_is_named_with_its_line(tmp_path, text, message):
    (tmp_path / "slides").mkdir()
    (tmp_path / "slides/entropy.md").write_text(f"## A slide\n\n{text}\n")
    lesson = Path(shutil.copy(CHAPTERS / "entropy.ipynb", tmp_path))
    with pytest.raises(DeckError, match=f"(?s){message}") as raised:
        deck_html(lesson, "A course", "entropy.html")
    assert raised.value.line == 3


def test_a_number_that_the_lesson_does_not_give_is_found():
    source = "It gains 0.3167, or 0.32.\nNotes (7.5 min): Not 0.3176, nor $77\\%$."
    assert loose_numbers("entropy", source) == ["entropy.md:2: 0.3176", "entropy.md:2: 77%"]


def test_the_name_of_an_index_joins_the_other_headings(tmp_path):
    table = pd.DataFrame({"Wind": ["Weak"], "Play": ["No"]}, pd.Index([7], name="Day"))
    output = {"data": {"text/html": table.to_html()}}
    cell = {"cell_type": "code", "source": "days", "metadata": {}, "outputs": [output]}
    (path := tmp_path / "days.ipynb").write_text(json.dumps({"cells": [cell]}))
    rows = Lesson(path, []).show(Reference("output", "days", 1)).split("</tr>")[:-1]
    cells = [re.findall(r"<t[hd]>(.*?)<", row) for row in rows]
    assert cells == [["Day", "Wind", "Play"], ["7", "Weak", "No"]]
