"""The marking page, opened from a file and worked by keyboard."""

from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from tests.essay_tools import SOLUTIONS, essay, hostile_essay, plotted, png, table
from tests.samples import ROOT, write_files

AXE = ROOT / "web/node_modules/axe-core/axe.min.js"
# What a marker presses, by the first word of the answer or of its code.
KEYS = {"Pure": "1", "Both": "12", "Wrong": "0", "both": "a", "bare": "1"}


@pytest.fixture
def grade(grade):
    write_files(Path("solutions"), {"essay.py": SOLUTIONS})
    return partial(grade, solutions="solutions")


@pytest.fixture
def visit(browser):
    """Opens a file. The test fails if it throws, logs an error or asks for anything else."""
    faults, opened = [], set()
    with closing(browser.new_context()) as context:
        context.on("weberror", lambda thrown: faults.append(thrown.error))
        context.on("console", lambda line: line.type == "error" and faults.append(line.text))
        context.on("request", lambda asked: asked.url in opened or faults.append(asked.url))
        page = context.new_page()

        def open_file(path):
            opened.add(address := Path(path).resolve().as_uri())
            page.goto(address)
            return page

        yield open_file
    assert not faults


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def mark(page, answers):
    for _ in range(answers):
        text = page.text_content("#answer").removeprefix("The code")
        press(page, *KEYS[text.split()[0]], "Enter")


def left(page):
    return int(page.inner_text("#left").split()[0])


def save(page):
    with page.expect_download() as download:
        press(page, "s")
    download.value.save_as(name := download.value.suggested_filename)
    return f"--adjustments={name}"


def marks_in_gradebook():
    return [row["Essay"] for row in table("gradebook.csv")]


def test_two_markers_mark_a_class(grade, run, visit):
    both, bare = plotted(png(1), "both = 1"), plotted(png(2), "bare = 1")
    work = [
        essay("Pure leaves.", both),
        essay("Pure leaves.", bare),
        essay("Both points.", both),
        essay("Pure again."),
        essay("Wrong idea.", bare),
        essay(),
    ]
    Path("export.csv").write_text("id,Essay\n" + "".join(f"s{n},\n" for n in range(6)))
    grade({f"s{n}.ipynb": each for n, each in enumerate(work)}, "--gradebook=export.csv")
    run("mark", "out", "--markers=first,second")

    page = visit("out/marking/first.html")
    assert left(page) == 3
    mark(page, 1)
    press(page, "c")
    page.keyboard.type("See <b>1</b>")
    page.reload()
    assert left(page) == 2 and page.input_value("#comment") == "See <b>1</b>"
    press(page, "w")
    page.keyboard.type("1.5")
    press(page, "Enter")
    mark(page, 2)
    assert "Press S" in page.inner_text("#finished")
    first = save(page)
    page = visit("out/marking/second.html")
    mark(page, 3)
    done = grade({}, first, save(page))
    assert marks_in_gradebook() == ["3.5", "2.5", "4.5", "1.5", "1", "0"]
    feedback = "".join(path.read_text("utf-8") for path in Path("out/feedback").iterdir())
    assert "See &lt;b&gt;1" in feedback and "✗ Missed" in feedback and "Pure again." in feedback
    report = visit("out/report.html").inner_text(".tally")
    assert "Missed by 4 (80%)" in report and "first" in report and "second" in report
    history = table("history.csv")
    assert "No mark has changed" in grade({}, first).out and table("history.csv") == history

    done = grade({"s0.ipynb": essay("Both now.", both), "s2.ipynb": work[2] + "\n"})
    assert marks_in_gradebook() == ["", "2.5", "4.5", "1.5", "1", "0"] and "1 answer " in done.out
    run("mark", "out", "--markers=first")
    page = visit("out/marking/first.html")
    assert "Before, it got 1.5 / 3" in page.inner_text("#earlier")
    press(page, "k", "2")
    grade({}, save(page))
    assert marks_in_gradebook() == ["4.5", "2.5", "4.5", "1.5", "1", "0"]
    changes = [list(row.values())[1:] for row in table("history.csv")[len(history) :]]
    assert changes == [
        ["s0", "why_day", "1.5", "", "new upload"],
        ["s0", "total", "3.5", "", "new upload"],
        ["s0", "why_day", "", "2.5", "marked by first"],
        ["s0", "total", "", "4.5", "marked by first"],
    ]


def test_two_keys_an_answer_and_the_other_keys(grade, run, visit):
    grade({f"s{n}.ipynb": essay(f"Answer {n}") for n in range(4)})
    run("mark", "out")
    page, order = visit("out/marking/marker.html"), []

    def mark_with(*keys):
        order.append(f"s{page.inner_text('#answer')[-1]}")
        for key in keys:
            page.keyboard.type(key) if " " in key else press(page, key)

    mark_with("1", "Enter")
    assert left(page) == 3 and page.inner_text("#position") == "Answer 2 of 4"
    mark_with("i", "A good try", "Tab", "1", "Enter", "c", "Say why 1 row.", "Enter")
    mark_with("4", "Shift+Digit1", "Enter", "2", "u")
    assert left(page) == 1
    mark_with("f", "Not sure here", "Enter")
    done = grade({}, save(page))
    assert [done.totals[student] for student in order] == [2, 1, 1, None]
    assert "A good try (1)\n  Say why 1 row." in done.exercise(order[2], "why_day")["message"]
    assert "flagged by marker: Not sure here" in done.out
    assert "Not sure" not in Path(f"out/feedback/{order[3]}.html").read_text("utf-8")
    press(page, "u", "u", "u", "u")  # The note, the flag, and then the answer before.
    assert grade({}, save(page)).totals[order[2]] is None


def test_hostile_answers_stay_inert_and_axe_is_clean(grade, run, visit):
    def inspect(path, answers=1):
        page = visit(path)
        page.add_script_tag(path=AXE)
        for number in range(answers):
            page.emulate_media(color_scheme=["light", "dark"][number])
            assert page.evaluate("window.hacked") is None
            assert page.locator(".prose img").first.evaluate("(img) => img.naturalWidth") == 9
            active = ":is(script, style, iframe, link, meta, svg, a, [id], [style], [onerror])"
            assert page.locator(f".prose {active}").count() == 0
            assert page.evaluate("axe.run().then((result) => result.violations)") == []
            press(page, "1", "t", "Enter")
        return page

    grade({"s1.ipynb": hostile_essay()})
    run("mark", "out")
    grade({}, save(inspect("out/marking/marker.html", answers=2)))
    assert "Still here." in inspect("out/feedback/s1.html").inner_text("#why_day")
