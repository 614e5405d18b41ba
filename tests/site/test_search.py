"""Search, as a reader uses it."""

import json
import re
from urllib.parse import urlencode

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from web.extension.plain_maths import plain_maths

TAUGHT_IN = {
    "k-fold": "cross_validation.html#take-turns",
    "cross validation": "cross_validation.html#take-turns",
    "information gain": "entropy.html#information-gain",
    "What is entropy?": "entropy.html#entropy",
    "entrpy": "entropy.html#entropy",
    "bias variance tradeoff": "bias_variance.html#four-learners",
    "iid": "learning_problem.html#true-error",
    "i.i.d.": "learning_problem.html#true-error",
    "generalisation": "learning_problem.html#true-error",
    "sensitivity": "confusion_matrix.html#three-better-questions",
    "Gini index": "gini_cart.html#gini-impurity",
    "leaves": "decision_trees.html#a-plan-for-asking-questions",
    "GridSearchCV": "cross_validation.html#letting-scikit-learn-do-it",
}


@pytest.fixture(scope="module")
def course_text(site_dir):
    script = (site_dir / "searchindex.js").read_text(encoding="utf-8")
    return json.loads(script.partition("=")[2].removesuffix(";"))


def search(page, query):
    page.locator("#search input").fill(query)
    page.wait_for_function(
        "query => new URLSearchParams(location.search).get('q') === query", arg=query
    )
    return page.locator("#search-results li")


def test_the_section_that_teaches_a_term_comes_first_with_the_hit_marked(phone, site_url):
    phone.goto(f"{site_url}search.html")
    for query, section in TAUGHT_IN.items():
        first = search(phone, query).first
        address = re.sub(r"\?[^#]*", "", first.locator("a").get_attribute("href"))
        assert address == f"{site_url}chapters/{section}", query
        assert first.locator(".search-excerpt mark").count(), query


@pytest.mark.parametrize("query", ["(", "<b>qqq</b> \\ [*"])
def test_an_odd_query_finds_nothing_and_stays_text(phone, site_url, query):
    phone.goto(f"{site_url}search.html?{urlencode({'q': query})}")
    expect(phone.get_by_role("status")).to_contain_text(f"Nothing was found for “{query}”")


def test_search_loads_only_when_asked_and_marks_the_word_in_the_lesson(new_page, site_url):
    page, asked = new_page(), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(site_url)
    page.get_by_role("button", name="Search").click()
    page.keyboard.type("Huffman")
    assert not [url for url in asked if "search" in url]
    icon, box = (page.locator(f"dialog[open] {part}").bounding_box() for part in ("i", "input"))
    assert icon["x"] + icon["width"] <= box["x"]
    page.keyboard.press("Enter")
    page.locator("#search-results").get_by_role("link", name="Entropy and information").click()
    page.wait_for_url("**/entropy.html*")
    expect(page.locator("#entropy-as-code-length .highlighted").first).to_contain_text("Huffman")


def test_every_glossary_term_leads_to_a_section(site_dir, course_text):
    glossary = BeautifulSoup((site_dir / "pages/glossary.html").read_bytes(), "html.parser")
    assert len(course_text["terms"]) == len(glossary.select("dl.glossary > dd"))
    sections = {section["url"] for section in course_text["sections"]}
    assert {term["url"] for term in course_text["terms"]} <= sections


def test_the_index_has_no_markup_and_gives_no_answer_away(site_dir, course_text):
    lessons = " ".join(s["text"] for s in course_text["sections"] if s["kind"] == "Lesson")
    assert not re.findall(r"\\\w+|Show the code|Download this|Not quite\.", lessons)

    def letters(text):
        return re.sub("[^a-z]", "", text)

    index = letters(" ".join(section["text"] for section in course_text["sections"]))
    for name in ("entropy_workbook", "entropy_problems_workbook"):
        page = BeautifulSoup((site_dir / f"chapters/{name}.html").read_bytes(), "html.parser")
        folded = [letters(text) for p in page.select("article details p") for text in p.strings]
        sentences = [text for text in folded if len(text) > 40]
        assert sentences
        assert not [text for text in sentences if text in index]


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"-\log_2 p_k", "−log₂pₖ"),
        (r"\frac{d}{n-1} \le \sigma^2", "d/(n−1) ≤ σ²"),
        (r"E_\text{in}", "E_in"),
        (r"\left( x", "…"),
    ],
)
def test_a_formula_becomes_plain_text(tex, text):
    assert plain_maths(tex) == text
