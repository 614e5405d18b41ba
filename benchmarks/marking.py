"""How long a marking page with 300 made-up answers and their plots takes to open, and to move on.

Each time runs until the picture has been decoded and the next frame drawn. It needs Chromium.
"""

import argparse
import base64
import io
import json
import shutil
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np
from matplotlib.figure import Figure
from playwright.sync_api import sync_playwright

from autograder.grading.by_hand.marking_pages import write_marking_pages
from autograder.grading.pipeline import grade_class
from autograder.grading.settings import Settings

BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
SOLUTIONS = """from autograder.author import Chapter
chapter = Chapter("plots", title="Plots")
chapter.plot("curve", points=2, prompt="Plot the error.", rubric={"Two curves": 1, "Labels": 1})
"""
DRAWN = """async (key) => {
  const began = key ? performance.now() : 0;
  if (key) document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  await document.querySelector("#answer img").decode();
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - began;
}"""


def write_class(folder: Path, students: int) -> None:
    rng, figure = np.random.default_rng(0), Figure()
    axes = figure.subplots()
    lines = axes.plot(rng.random((20, 2)), "o-", label=["training", "test"])
    axes.set(xlabel="Depth", ylabel="Error")
    axes.legend(loc="upper right")
    folder.mkdir()
    for number in range(students):
        for line in lines:
            line.set_ydata(rng.random(20))
        figure.savefig(picture := io.BytesIO())
        output = {"data": {"image/png": base64.b64encode(picture.getvalue()).decode()}}
        cells = [
            {"cell_type": "markdown", "source": "## 1. `curve`"},
            {"cell_type": "code", "source": "plt.plot(errors)", "outputs": [output]},
            {"cell_type": "markdown", "source": f"The error is least at depth $d = {number}$."},
        ]
        (folder / f"made-up-{number}.ipynb").write_text(json.dumps({"cells": cells}))


def time_page(path: Path, answers: int) -> tuple[float, list[float]]:
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program).new_page()
        page.goto(path.as_uri())
        opening, moves = page.evaluate(DRAWN), []
        for _ in range(answers):
            page.keyboard.press("1")
            moves.append(page.evaluate(DRAWN, "Enter"))
        assert page.inner_text("#left") == "0 left"
    return opening, moves


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--answers", type=int, default=300)
    answers = parser.parse_args().answers
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "solutions").mkdir()
        (folder / "solutions" / "plots.py").write_text(SOLUTIONS)
        write_class(folder / "class", answers)
        grade_class(Settings(folder / "class", folder / "out", solutions=folder / "solutions"))
        began = time.perf_counter()
        [path] = write_marking_pages(folder / "out", ["first"])
        seconds, megabytes = time.perf_counter() - began, path.stat().st_size / 2**20
        print(f"{answers} answers: a page of {megabytes:.1f} MB, written in {seconds:.1f} s")
        opening, moves = time_page(path, answers)
    print(f"opens in {opening / 1000:.2f} s")
    print(f"next answer: median {median(moves):.0f} ms, at most {max(moves):.0f} ms")


if __name__ == "__main__":
    main()
