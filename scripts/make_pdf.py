"""Print the built site as one book, with every fold open.

Usage: python scripts/make_pdf.py [SITE] [PDF]    (by default _build/html and _build/book.pdf)
"""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from bs4 import BeautifulSoup, Tag
from playwright.sync_api import sync_playwright

BUILD = Path(__file__).parents[1] / "_build"
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# These are empty until a script fills them in.
SCREEN_ONLY = ("progress.html",)
FRONT = """
<div class="book-cover">
  <h1>{title}</h1>
  {opening}
</div>
<div class="book-page book-contents"><h1>Contents</h1>{contents}</div>"""
# Paper needs no hidden MathML copy of each formula.
MATHS = """
<script>
MathJax = {options: {processHtmlClass: "math", menuOptions: {settings: {assistiveMml: false}}}}
</script>
<script defer src="SITE/_static/mathjax/tex-chtml.js"></script>"""
FOOTER = '<p class="pageNumber" style="width: 100%; font: 9px sans-serif; text-align: center"></p>'


def read(path: Path) -> BeautifulSoup:
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def contents(home: BeautifulSoup) -> Iterator[tuple[str, list[Tag]]]:
    """Each part of the site's menu, with its links."""
    for caption, pages in zip(
        home.select("nav.bd-links .caption"), home.select("nav.bd-links .caption + ul"), strict=True
    ):
        if links := [a for a in pages.select("a") if a["href"] not in SCREEN_ONLY]:
            yield caption.text, links


def article(site: Path, page: str, pages: list[str]) -> str:
    """A page's text. Ids gain the page's name, so that links work within one document."""
    [body] = read(site / page).select("article.bd-article")
    drawing_code = ".cell:has(figure) > details.hide"
    for tag in body.select(f"script, .explorer, {drawing_code}"):
        tag.extract()
    for tag in body.select("details"):
        tag["open"] = ""
    for tag in body.select("[id]"):
        tag["id"] = f"{page}:{tag['id']}"
    for tag in body.select("img"):
        tag["src"] = urljoin((site / page).as_uri(), str(tag["src"]))
    for tag in body.select("a[href]"):
        target = urlsplit(urljoin(page, str(tag["href"])))
        if target.path in pages:
            tag["href"] = f"#{target.path}:{target.fragment}"
        elif not target.scheme:
            del tag["href"]
    return f'<div class="book-page" id="{page}:">{body.decode_contents()}</div>'


def whole_book(site: Path) -> str:
    address = site.as_uri() + "/"
    home = read(site / "index.html")
    parts = list(contents(home))
    pages = [str(link["href"]) for _, links in parts for link in links]
    listing = ""
    for caption, links in parts:
        items = [
            f'<li><a href="#{a["href"]}:">{a.decode_contents()}</a></li>'
            for a in links
            if "_workbook" not in a["href"]
        ]
        listing += f"<p>{caption}</p><ul>{''.join(items)}</ul>"
    head = MATHS.replace("SITE/", address)
    for style in home.select("head link[rel=stylesheet]"):
        head += f'<link rel="stylesheet" href="{address}{style["href"]}">'
    title = home.select(".logo__title")[0].decode_contents()
    for picture in home.select(".hero img"):
        picture["src"] = address + str(picture["src"])
    opening = "".join(map(str, home.select(".hero > p:first-child, .hero img")))
    front = FRONT.format(title=title, opening=opening, contents=listing)
    body = "".join(article(site, page, pages) for page in pages)
    return (
        '<!doctype html><html lang="en" data-theme="light"><meta charset="utf-8">'
        f"<title>{title}</title>{head}"
        '<div class="bd-content" style="display: block">'
        f'<article class="bd-article">{front}{body}</article></div>'
    )


def print_book(html: str, pdf: Path, program: str) -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        source = Path(folder, "book.html")
        source.write_text(html, encoding="utf-8")
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        page = browser.new_page()
        page.emulate_media(media="print")
        page.goto(source.as_uri(), timeout=0)
        page.evaluate("MathJax.startup.promise.then(() => document.fonts.ready).then(() => {})")
        page.pdf(
            path=pdf,
            format="A4",
            margin={"top": "18mm", "right": "20mm", "bottom": "20mm", "left": "20mm"},
            print_background=True,
            display_header_footer=True,
            header_template="<span></span>",
            footer_template=FOOTER,
            outline=True,
            tagged=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description="Print the built site as one book.")
    parser.add_argument("site", nargs="?", type=Path, default=BUILD / "html")
    parser.add_argument("pdf", nargs="?", type=Path, default=BUILD / "book.pdf")
    options = parser.parse_args()
    if not (options.site / "index.html").exists():
        sys.exit(f"There is no site in {options.site}. Run `make site` first.")
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not program:
        sys.exit("The PDF is printed by Chromium or Chrome, and neither is on the PATH.")
    print_book(whole_book(options.site.resolve()), options.pdf, program)
    print(f"Wrote {options.pdf}")


if __name__ == "__main__":
    main()
