"""An edition with a title and a chapter of its own, and without the chapter of a helper."""

import io
import json
import os
import shutil
import subprocess
import sys
import threading
import zipfile
from contextlib import chdir, closing, redirect_stdout
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path

import nbformat
import pytest
import yaml
from playwright.sync_api import expect

from autograder.author.course import load_course
from autograder.author.source import standalone
from autograder.cli import main
from autograder.model.version import WHEEL
from tests.site import workbench_tools as tools
from tests.site.conftest import ROOT, SUB_PATH, StaticHost, Visitor
from tests.site.test_build import build, built, exposed
from tests.site.workbench_tools import Bench

TITLE = "Trees & <Guesses> 101"
CONTENTS = """\
format: jb-book
root: index
parts:
  - caption: The course
    chapters:
      - file: progress
{own}
      - file: chapters/forests_workbook
      - file: chapters/gini_cart
        sections: [{{file: chapters/gini_cart_workbook}}]
"""
RIGHT = "def delivery_error(y, guess):\n    return abs(y - guess).mean() + np.loadtxt('zero.txt')"


def new(book, name):
    with chdir(book), redirect_stdout(io.StringIO()) as printed:
        assert main(["new", name]) == 0
    return printed.getvalue().partition("`make site`.")[2]


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def make_book(book, *folders):
    for folder in ("chapters", "pages", "autograder/practice", "web/static", *folders):
        shutil.copytree(ROOT / folder, book / folder)
    config = yaml.safe_load((ROOT / "_config.yml").read_bytes()) | {"title": TITLE}
    (book / "_config.yml").write_text(yaml.safe_dump(config))
    (book / "index.md").write_text("# Home")
    shutil.copy(ROOT / "progress.md", book)
    return book


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    book = make_book(tmp_path_factory.mktemp("edition"), "solutions")
    (book / "_toc.yml").write_text(CONTENTS.format(own=new(book, "delivery")))
    new(book, "secret_homework")
    (book / "solutions/zero.txt").write_text("0")
    edit(book / "solutions/delivery.py", "    intro=", '    data=["zero.txt"],\n    intro=')
    edit(book / "solutions/forests.py", "    intro=", '    intro="Freshly written. " + ')
    return book


@pytest.fixture(scope="module")
def site_dir(book):
    return built(book)


class TwoEditions(StaticHost):
    def do_GET(self):
        self.path = self.path.replace("/other/", SUB_PATH, 1)
        super().do_GET()


@pytest.fixture(scope="module")
def site_url(site_dir):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(TwoEditions, directory=site_dir)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        server.shutdown()


@pytest.fixture
def page(browser, site_dir, site_url):
    if not (site_dir / "_static/course.json").exists():
        pytest.skip("needs a site built with Node")
    with closing(Visitor(browser, site_url)) as visitor:
        yield visitor.open_page()


def keys_in(site):
    with zipfile.ZipFile(site / "_static" / WHEEL) as wheel:
        names = [name for name in wheel.namelist() if name.endswith(".practice.json")]
        return {Path(name).name.partition(".")[0]: json.loads(wheel.read(name)) for name in names}


def test_only_what_is_listed_is_published_and_it_is_current(book, site_dir):
    keys = keys_in(site_dir)
    assert set(keys) == {"delivery", "delivery_problems", "forests", "gini_cart"}
    offered = {c: [e["name"] for e in k["exercises"] if not e["points"]] for c, k in keys.items()}
    assert (offered["forests"], offered["gini_cart"]) == (["majority_label"], ["predict_tree"])
    assert "decision_trees.html" not in json.dumps(keys)
    helpers = load_course(book / "solutions", ["decision_trees"]).exercises.values()
    assert not exposed(site_dir, helpers)
    for path in (path for path in site_dir.rglob("*") if path.is_file()):
        assert b"secret_homework" not in path.read_bytes() + path.name.encode(), path
    assert not list(book.glob("*/*/secret_homework*.json"))
    assert "Freshly written." in (site_dir / "chapters/forests_workbook.html").read_text("utf-8")


def test_a_deck_works_a_problem_only_if_its_sheet_is_published(site_dir, page):
    decks = {path.stem: path.read_text("utf-8") for path in site_dir.glob("slides/*.html")}
    assert "problem working" in decks.pop("delivery")
    assert not any("problem working" in deck for deck in decks.values())


def test_the_new_exercise_and_a_helper_are_checked_downloaded_and_graded(
    page, site_url, book, tmp_path
):
    page.goto(f"{site_url}chapters/delivery_workbook.html")
    own = Bench(page, "delivery_error")
    assert "cancel out" in own.write(RIGHT.replace("abs", "")).press("Check")
    own.write(RIGHT).press("Check")
    expect(own.badge).to_have_text("✓ Right")
    assert page.request.get(page.get_by_role("link", name="zero.txt").get_attribute("href")).ok

    exercises = load_course(book / "solutions", ["decision_trees", "forests"]).exercises
    vote = standalone(exercises["majority_vote"].reference)
    assert "majority_label(" in vote
    helper = standalone(exercises["majority_label"].reference)
    tools.save(page, {"majority_label": helper, "majority_vote": vote})
    tools.check_all(page)  # Here, where Python has already started.
    page.goto(f"{site_url}chapters/forests_workbook.html")
    for name in ("majority_label", "majority_vote"):
        expect(Bench(page, name).badge).to_have_text("✓ Right")

    page.goto(f"{site_url}progress.html")
    expect(page.locator(".is-summary")).to_contain_text(TITLE)
    tables = page.locator(".workbench-points thead th").all_inner_texts()
    assert [title.split()[0] for title in tables] == ["Delivery", "Problems:", "Bagging", "Gini"]
    expect(page.locator("a[href$='#quiz-delivery']")).to_be_visible()
    path = tools.download(page, tmp_path)
    expect(page.locator(".is-summary")).to_contain_text("trees-guesses-101.ipynb")
    assert nbformat.read(path, as_version=4).cells[0].source.startswith(f"# My work: {TITLE}\n")
    points = {"delivery_error": 2, "majority_vote": exercises["majority_vote"].points}
    chosen = [f"--exercise={name}" for name in points]
    assert tools.grade(path, *chosen, f"--solutions={book / 'solutions'}") == points


def test_a_downloaded_workbook_offers_its_helper_and_replaces_a_checker_that_lacks_it(
    site_dir, tmp_path
):
    cells = nbformat.read(site_dir / "notebooks/gini_cart_workbook.ipynb", as_version=4).cells
    text = "\n".join(cell.source for cell in cells)
    assert "- `majority_label`, from Bagging" in text and "def predict_tree(" in text
    # The installed checker has never heard of this chapter. A stand-in for pip unpacks the site's.
    shutil.copy(site_dir / "_static" / WHEEL, tmp_path)
    unpack = "import sys, zipfile; zipfile.ZipFile(sys.argv[-1]).extractall()"
    (tmp_path / "pip.py").write_text(unpack)
    cells = nbformat.read(site_dir / "notebooks/delivery_workbook.ipynb", as_version=4).cells
    script = f"{cells[1].source}\nassert len(progress('delivery_error')) == 1"
    env = os.environ | {"PYTHONSAFEPATH": ""}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=env, check=True)


def test_editions_keep_their_work_apart_and_the_first_releases_still_opens(page, site_url):
    address = f"{site_url}chapters/delivery_workbook.html"
    page.goto(address)
    first = {f"{tools.FIRST_PREFIX}answer:delivery_error": '{"format": 1, "code": "# old"}'}
    tools.store(page, first)
    bench = Bench(page, "delivery_error")
    bench.holds("# old")
    bench.write("# here")
    page.goto(address.replace(SUB_PATH, "/other/"))
    bench.holds("# old")
    bench.write("# there")
    page.goto(address)
    bench.holds("# here")
    sample = json.loads((ROOT / "tests/formats/page-editions-1/browser-storage.json").read_bytes())
    assert (first | sample).items() <= page.evaluate("({...localStorage})").items()


def test_a_book_builds_without_our_solutions_and_a_chapter_without_its_extras(tmp_path):
    book = make_book(tmp_path)
    new(book, "bare")
    for extra in ("chapters/quizzes/bare.yml", "chapters/slides/bare.md"):
        (book / extra).unlink()
    pages = ["bare", "bare_workbook", "forests_workbook"]
    entries = [{"file": "progress"}, *({"file": f"chapters/{page}"} for page in pages)]
    contents = {"format": "jb-book", "root": "index", "chapters": entries}
    (book / "_toc.yml").write_text(yaml.safe_dump(contents))
    assert "bare_workbook.ipynb is stale" in build(book, KEEP_GENERATED="1").stderr
    assert "bare.yml: There is no such file" in build(book).stderr
    edit(book / "chapters/bare.ipynb", "```{quiz} bare", "```text")
    keys = keys_in(built(book))
    assert set(keys) == {"bare", "forests"}
    assert keys["forests"]["exercises"][0]["name"] == "majority_label"
