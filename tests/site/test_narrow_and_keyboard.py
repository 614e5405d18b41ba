"""Reading on a phone, and without a mouse."""

import pytest
from playwright.sync_api import expect

SETTLE = """async () => {
  await window.MathJax?.startup.promise;
  await document.fonts.ready;
  for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
}"""
SHOW_ANSWERS = "document.querySelectorAll('lesson-answer').forEach(each => each.hidden = false)"
# A box that cuts its content off must say so, and no other box may.
WRONGLY_SIGNED = """() => [...document.querySelectorAll("article *:not(mjx-container *, svg *)")]
  .filter((box) => box.checkVisibility() && !box.closest(".explorer"))
  .filter((box) => {
    const scrolls = ["auto", "scroll"].includes(getComputedStyle(box).overflowX);
    const isCut = scrolls && box.scrollWidth > box.clientWidth + 1;
    return isCut !== (box.matches(".scrolls") && box.tabIndex === 0);
  })
  .map((box) => box.outerHTML.slice(0, 100))"""
STRANDED_PUNCTUATION = """() => [...document.querySelectorAll("article span.math")]
  .filter((formula) => /^[.,;:?)]/.test(formula.nextSibling?.data ?? ""))
  .filter((formula) => getComputedStyle(formula.parentElement).whiteSpace !== "nowrap").length"""


def visit(page, address):
    page.goto(address)
    page.evaluate(SETTLE)
    return page


@pytest.fixture
def lesson(phone, site_url):
    if not phone.url.endswith("/entropy.html"):
        visit(phone, f"{site_url}chapters/entropy.html")
        phone.evaluate(SHOW_ANSWERS)
        phone.evaluate(SETTLE)
    return phone


def test_a_table_that_nearly_fits_is_shown_whole(lesson):
    play = lesson.get_by_role("columnheader", name="Play").first.bounding_box()
    column = lesson.locator("article h1").bounding_box()
    assert play["x"] + play["width"] <= column["x"] + column["width"] + 1


def test_a_wide_figure_enlarges_and_goes_back(lesson):
    figure = lesson.locator("#entropy-day")
    figure.get_by_role("button", name="Enlarge").click()
    true_width = figure.locator("img").evaluate("image => image.naturalWidth")
    assert figure.locator("img").bounding_box()["width"] == true_width > 375
    expect(figure.locator(".scrolls")).to_be_visible()
    figure.get_by_role("button", name="Fit to the page").click()
    assert figure.locator("img").bounding_box()["width"] < 375


def test_punctuation_stays_with_its_formula(lesson):
    assert lesson.evaluate(STRANDED_PUNCTUATION) == 0


def test_on_this_page_closes_on_the_chosen_section(lesson):
    lesson.locator("button.secondary-toggle").click()
    lesson.locator("dialog[open]").get_by_role("link", name="Gain ratio").click()
    expect(lesson.locator("dialog[open]")).to_have_count(0)
    expect(lesson.locator("#gain-ratio")).to_be_focused()
    expect(lesson.locator("#gain-ratio > :is(h2, h3)")).to_be_in_viewport()


def test_whatever_is_cut_off_shows_that_it_scrolls(lesson):
    lesson.eval_on_selector_all("article details", "all => all.forEach(fold => fold.open = true)")
    # The lesson's own formulas are written to fit, so make one that does not.
    formula = lesson.locator("div.math").first
    formula.evaluate("box => box.style.fontSize = '4rem'")
    lesson.evaluate(SETTLE)
    assert lesson.evaluate(WRONGLY_SIGNED) == []
    assert "Scroll" in formula.evaluate("box => getComputedStyle(box, '::before').content")


def test_long_paths_do_not_push_a_table_off_a_wide_screen(page, site_url):
    visit(page, f"{site_url}docs/platforms.html")
    boxes = page.locator(".pst-scrollable-table-container")
    assert set(boxes.evaluate_all("all => all.map(e => e.scrollWidth - e.clientWidth)")) == {0}


def test_a_keyboard_reaches_the_quiz_and_keeps_its_place(new_tab, site_url):
    page = visit(new_tab(reduced_motion="reduce"), f"{site_url}chapters/entropy.html")
    assert (
        page.locator("mjx-container[tabindex='0'], .headerlink:not([tabindex='-1'])").count() == 0
    )
    for key in ("Tab", "Enter", "Tab", "Enter", "Tab"):
        page.keyboard.press(key)
    expect(page.locator(".quiz input").first).to_be_focused()

    for name in (".theme-switch-button", ".primary-toggle"):
        button = page.locator(f".bd-header-article {name}")
        button.press("Enter")
        expect(button).to_be_focused()
        expect(button).to_have_css("outline-style", "solid")

    # A jump to the middle of a section brings no heading into view.
    for section in ("conditional-entropy", "surprise"):
        page.locator(f"#{section}").evaluate(
            "e => scrollBy(0, e.getBoundingClientRect().top + 150)"
        )
        expect(page.locator(".bd-toc [aria-current]")).to_have_attribute("href", f"#{section}")
