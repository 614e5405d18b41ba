"""Finding your way, and using a lesson."""

import gzip
from pathlib import Path

import pytest
from playwright.sync_api import expect

CHAPTERS = Path(__file__).parents[2] / "chapters"
LESSONS = [path.stem for path in sorted(CHAPTERS.glob("*.ipynb")) if "_workbook" not in path.stem]
PHONE = {"width": 375, "height": 700}


def test_the_heaviest_lesson_loads_under_one_and_a_half_megabytes(new_page, site_url):
    # Lessons share their scripts and styles, so they differ by their own text and pictures.
    heaviest = max(
        LESSONS, key=lambda name: len(gzip.compress((CHAPTERS / f"{name}.ipynb").read_bytes(), 1))
    )
    page, sizes = new_page(), {}
    page.on("response", lambda got: sizes.update({got.url: int(got.headers["content-length"])}))
    page.goto(f"{site_url}chapters/{heaviest}.html")
    page.evaluate("async () => { await MathJax.startup.promise; await document.fonts.ready; }")
    assert any("MathJax_Math" in url for url in sizes)
    print(f"{heaviest}: {sum(sizes.values()):,} bytes")
    assert sum(sizes.values()) < 1_500_000


def test_a_quiz_explains_the_chosen_option_without_any_script(new_page, site_url):
    page = new_page(java_script_enabled=False, reduced_motion="reduce")
    page.goto(f"{site_url}chapters/entropy.html")
    quiz = page.locator(".quiz").first
    shown = quiz.locator(".quiz-why:visible")
    expect(shown).to_have_count(0)
    quiz.get_by_label("A thousand cats").check()
    expect(shown).to_contain_text("Not quite. Entropy depends on the shares")
    quiz.get_by_label("One cat, one dog").check()
    expect(shown).to_contain_text("Right. Three equal classes")


def test_an_answer_stays_folded_until_asked_for(page, site_url):
    page.goto(f"{site_url}chapters/entropy.html")
    question = page.locator("details.question").first
    expect(question.locator("p").first).to_be_hidden()
    question.locator("summary").press("Enter")
    expect(question.locator("p").first).to_be_visible()


def test_the_phone_menu_opens(new_tab, site_url):
    page = new_tab(viewport=PHONE)
    page.goto(site_url)
    glossary = page.locator("nav.bd-links").get_by_role("link", name="Glossary")
    expect(glossary).to_be_hidden()
    page.locator("button.primary-toggle:visible").click()
    glossary.click()
    expect(page).to_have_url(f"{site_url}pages/glossary.html")


@pytest.mark.parametrize(("scheme", "inverted"), [("light", False), ("dark", True)])
def test_figures_follow_the_readers_colour_scheme(new_tab, site_url, scheme, inverted):
    page = new_tab(color_scheme=scheme)
    page.goto(f"{site_url}chapters/entropy.html")
    filters = page.eval_on_selector_all(
        "figure img", "all => all.map(i => getComputedStyle(i).filter)"
    )
    assert {"invert" in value for value in filters} == {inverted}
