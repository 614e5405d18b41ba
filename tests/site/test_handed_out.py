"""What goes with the things that the site hands out: licences, pictures, and word of a failure."""

import json
from base64 import b64decode

from bs4 import BeautifulSoup
from playwright.sync_api import expect

WORDING = {
    "Pyodide": "Mozilla Public License Version 2.0",
    "Python": "PYTHON SOFTWARE FOUNDATION LICENSE",
    "NumPy": "NumPy Developers",
    "MathJax": "Apache License",
    "Font Awesome": "SIL OPEN FONT LICENSE",
    "pydata-sphinx-theme": "Redistribution and use",
    "sphinx-book-theme": "Redistribution and use",
    "@codemirror/view": "Permission is hereby granted",
    "style-mod": "Permission is hereby granted",
    "minisearch": "Permission is hereby granted",
}


def test_the_footer_leads_to_the_text_of_each_licence(site_dir):
    page = BeautifulSoup((site_dir / "pages/notation.html").read_bytes(), "html.parser")
    [link] = page.select("footer .extra_footer a")
    licences = BeautifulSoup((site_dir / "pages" / link["href"]).read_bytes(), "html.parser")
    texts = {fold.summary.text: fold.pre.text for fold in licences.select("article details")}
    assert [name for name, words in WORDING.items() if words not in texts[name]] == []


def test_a_downloaded_lesson_shows_its_trees_without_being_trusted(site_dir):
    trees = [
        output["data"]
        for path in (site_dir / "notebooks").glob("*.ipynb")
        for cell in json.loads(path.read_bytes())["cells"]
        for output in cell.get("outputs", [])
        if "image/svg+xml" in output.get("data", {})
    ]
    assert trees
    for tree in trees:
        image = BeautifulSoup("".join(tree["text/html"]), "html.parser").img
        assert b64decode(image["src"].partition(",")[2]).decode() == "".join(tree["image/svg+xml"])
        assert image["alt"] == "".join(tree["text/plain"]) != "A diagram"


def test_a_failed_download_says_so_and_a_double_click_saves_once(page, site_url):
    page.goto(f"{site_url}chapters/id3.html")
    link, saved = page.get_by_role("link", name="Download this lesson"), []
    page.on("download", lambda download: saved.append(download))
    page.evaluate("() => { window.online = fetch; fetch = () => Promise.reject(new TypeError()); }")
    link.click()
    expect(page.get_by_role("alert")).to_contain_text("The site could not be reached")

    page.evaluate("() => { window.asked = 0; fetch = (url) => (asked++, online(url)); }")
    with page.expect_download():
        link.dblclick(delay=100)
    assert (page.evaluate("asked"), len(saved)) == (1, 1)
    expect(page.get_by_role("alert")).to_have_count(0)
