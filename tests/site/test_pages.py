"""What every page promises. The fixtures add: no console error, and no outside request."""

from functools import cache
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from bs4 import BeautifulSoup
from sphinx_external_toc.parsing import parse_toc_yaml

from tests.site.conftest import AXE, AXE_PATH
from tests.site.html_page import HtmlPage

ROOT = Path(__file__).parents[2]
PAGES = [*parse_toc_yaml(ROOT / "_toc.yml"), "search", "licences"]

OPEN_EVERYTHING = """async () => {
  await window.MathJax?.startup.promise;
  await document.fonts.ready;
  for (const answer of document.querySelectorAll("lesson-answer")) answer.hidden = false;
  for (const fold of document.querySelectorAll("article details")) fold.open = true;
  for (const answer of document.querySelectorAll(".quiz-why")) answer.style.display = "block";
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  // An opened cell fades in, and its contrast is low until it has.
  for (const animation of document.getAnimations()) animation.finish();
}"""
# The theme clips its column, so content can be cut off without the window scrolling.
LAYOUT_FAULTS = """() => {
  const texts = (selector) => [...document.querySelectorAll(selector)].map((e) => e.textContent);
  const tooWide = (box) => box.scrollWidth > box.clientWidth;
  return {
    wide: ["html", ".bd-article-container"].filter((box) => tooWide(document.querySelector(box))),
    badMaths: texts("mjx-merror, mjx-mtext[style*='color: red']"),
    rawMaths: texts("article .math:not(:has(mjx-container))"),
  };
}"""
# axe is slow on the thousands of elements in formulas and highlighted code. The glyphs of a formula
# are hidden from screen readers, and one token of each kind shows whether its colour is legible.
# It has nothing to say of a menu that is hidden, yet walks all of it.
THIN_OUT = """() => {
  const menu = document.querySelector("nav.bd-links");
  if (menu && !menu.checkVisibility({ visibilityProperty: true })) menu.replaceChildren();
  const formulas = [...document.querySelectorAll("mjx-math")];
  const widths = formulas.map((formula) => formula.offsetWidth);
  formulas.forEach((formula, i) => {
    formula.style.width = `${widths[i]}px`;
    formula.replaceChildren();
  });
  for (const math of document.querySelectorAll("mjx-assistive-mml math")) math.replaceChildren();
  // What is left inside a formula is MathJax's own, and the same in each.
  for (const formula of formulas.filter((each) => !each.closest("[display]")).slice(1)) {
    formula.parentElement.style.paddingLeft = formula.style.width;
    formula.parentElement.replaceChildren();
  }
  const seen = new Set();
  for (const token of document.querySelectorAll(".highlight pre > span")) {
    if (seen.has(token.className)) token.replaceWith(token.textContent);
    seen.add(token.className);
  }
  document.body.normalize();
  document.head.insertAdjacentHTML("beforeend", "<style>* { transition: none !important }</style>");
}"""
VIOLATIONS = """async ([theme, runOnly]) => {
  document.documentElement.dataset.theme = theme;
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
  return violations.flatMap((rule) => rule.nodes.map((node) =>
    `${theme}, ${rule.id}: ${node.html.slice(0, 150)} ${node.failureSummary}`));
}"""
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]
# The themes differ only in colour, so the second needs only the rules that look at colour.
COLOUR_RULES = ["color-contrast", "link-in-text-block"]


@pytest.fixture(scope="module")
def axe():
    if not AXE.exists():
        pytest.skip("needs axe-core: run `npm ci` in web/")
    return AXE_PATH


def violations(page, axe):
    page.evaluate(THIN_OUT)
    page.add_script_tag(url=axe)
    light = page.evaluate(VIOLATIONS, ["light", WCAG])
    return light + page.evaluate(VIOLATIONS, ["dark", COLOUR_RULES])


parsed = cache(HtmlPage)


@pytest.mark.parametrize("name", PAGES)
def test_page_fits_a_phone_and_is_accessible(phone, site_url, axe, name):
    phone.goto(f"{site_url}{name}.html")
    if name == "progress" or name.endswith("_workbook"):
        # Drawn after a fetch.
        phone.wait_for_function(
            "document.querySelector('.workbench, .workbench-note')?.offsetHeight"
        )
    phone.evaluate(OPEN_EVERYTHING)
    assert phone.evaluate(LAYOUT_FAULTS) == {"wide": [], "badMaths": [], "rawMaths": []}
    assert not violations(phone, axe)


def test_the_menus_of_a_wide_screen_are_accessible(page, site_url, axe):
    page.goto(f"{site_url}pages/notation.html")
    assert page.locator("nav.bd-links").is_visible()
    assert not violations(page, axe)


@pytest.mark.parametrize("name", PAGES)
def test_links_and_anchors_lead_somewhere(site_dir, name):
    broken = []
    for link in parsed(site_dir / f"{name}.html").links:
        target = urlsplit(urljoin(f"{name}.html", link))
        if target.scheme:
            continue
        path, anchor = site_dir / unquote(target.path), unquote(target.fragment)
        found = path.is_file() and (not anchor or anchor in parsed(path).anchors)
        if link.startswith("/") or not found:
            broken.append(link)
    assert not broken


def test_every_chapter_and_manual_page_is_in_the_contents():
    files = [*ROOT.glob("chapters/*.ipynb"), *ROOT.glob("docs/*.md"), *ROOT.glob("pages/*.md")]
    assert {f"{path.parent.name}/{path.stem}" for path in files} <= set(PAGES)


def test_chapters_are_numbered_and_workbooks_are_not(site_dir):
    home = BeautifulSoup((site_dir / "index.html").read_text(encoding="utf-8"), "html.parser")
    menu = home.select("nav.bd-links a[href^='chapters/']")
    lessons = [link for link in menu if "_workbook" not in link["href"]]
    assert [link.text.partition(".")[0] for link in lessons] == [str(n) for n in range(1, 19)]
    assert {link.text for link in menu if link not in lessons} == {"Workbook", "Problems"}
