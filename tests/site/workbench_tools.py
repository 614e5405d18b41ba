"""What the workbench's tests do in a page, in a student's terms."""

import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.site.conftest import SUB_PATH

FIRST_PREFIX = "learning-to-generalize:"
PREFIX = f"{FIRST_PREFIX}{SUB_PATH}:"
WORKBOOK, PROGRESS = "chapters/entropy_workbook.html", "progress.html"
PYTHON_MS = 300_000  # Generous, because Python starts slowly on a busy machine.

GINI = """def gini(labels):
    return 1 - np.sum((np.unique(labels, return_counts=True)[1] / len(labels)) ** 2)"""


@pytest.fixture(scope="session")
def course(site_dir):
    path = site_dir / "_static" / "course.json"
    if not path.exists():
        pytest.skip("needs a site built with Node")
    return json.loads(path.read_bytes())


@pytest.fixture
def visit(course, new_tab, site_url):
    """Open a page in a profile that holds only the given answers."""

    def open_page(path, answers=(), **options):
        page = new_tab(**options)
        page.goto(site_url + path)
        page.locator(".workbench").first.wait_for()
        save(page, dict(answers))
        return page

    return open_page


def store(page, records):
    """Write records as another tab would."""
    script = """(records) => {
        for (const [key, text] of Object.entries(records)) localStorage.setItem(key, text);
        dispatchEvent(new Event("storage"));
    }"""
    page.evaluate(script, records)


def save(page, answers):
    records = {name: json.dumps({"format": 1, "code": code}) for name, code in answers.items()}
    store(page, {f"{PREFIX}answer:{name}": text for name, text in records.items()})


def saved(page):
    records = page.evaluate("({...localStorage})")
    return {
        key.removeprefix(f"{PREFIX}answer:"): json.loads(text)["code"]
        for key, text in records.items()
        if key.startswith(f"{PREFIX}answer:")
    }


def button(place, name):
    return place.get_by_role("button", name=name, exact=True)


def wait_for_python(place):
    # By class, since this is asked again and again, and a search by role is slow.
    place.locator("button.is-stop:visible").wait_for(state="hidden", timeout=PYTHON_MS)


class Bench:
    def __init__(self, page, name):
        self.box = page.get_by_role("group", name=f"Exercise {name}", exact=True)
        self.editor = self.box.get_by_role("textbox", name="Your code")
        self.badge = self.box.locator(".workbench-badge")

    def write(self, code):
        self.editor.press("ControlOrMeta+a")
        self.editor.page.keyboard.insert_text(code)
        return self

    def holds(self, code):
        expect(self.editor.locator(".cm-line")).to_have_text(code.split("\n"))

    def press(self, name):
        """Press Run or Check, and return the text of the result."""
        button(self.box, name).click()
        wait_for_python(self.box)
        return self.box.locator(".workbench-result").inner_text()


def check_all(page):
    button(page, "Check all my answers").click()
    wait_for_python(page)
    return standings(page)


def standings(page):
    """From each exercise in a page's tables to its status and points."""
    texts = page.locator(".workbench-points tr[data-kind=exercise]").all_inner_texts()
    rows = [row.split("\t") for row in texts]
    return {name: (status, points) for name, status, points in rows}


def download(page, folder):
    with page.expect_download() as event:
        button(page, "Download my work").click()
    path = folder / "handed-in" / "student.ipynb"
    event.value.save_as(path)
    return path


def load(page, content):
    """Load a file, and return what the page says about it."""
    with page.expect_file_chooser() as event:
        button(page, "Load a notebook").click()
    status = page.locator(".workbench-transfer [role=status]")
    status.evaluate("(element) => element.replaceChildren()")
    event.value.set_files({"name": "work.ipynb", "mimeType": "", "buffer": content})
    expect(status).not_to_be_empty(timeout=PYTHON_MS)
    wait_for_python(page)
    return status.inner_text()


def grade(path, *options):
    """The scores that `autograder grade` gives a download, on the practice cases."""
    folder = path.parent.parent
    command = [sys.executable, "-m", "autograder", "grade", path.parent, "--out", "out", *options]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    [student] = json.loads((folder / "out" / "results.json").read_bytes())["students"]
    return {name: result["score"] for name, result in student["exercises"].items()}
