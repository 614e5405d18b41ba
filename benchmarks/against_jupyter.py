"""Run made-up notebooks in a real kernel and through `grade`, and fail if a right answer loses.

An answer is right in the kernel if it passed its last `check`, or passes at the end.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from traitlets.config import Config

from benchmarks.habits import ANSWERS, notebook_of

SOLUTIONS = Path(__file__).parents[1] / "solutions"
_VERDICT = re.compile(r"([✓✗○]) (\w+)   ")


def right_in_kernel(seed: int) -> set[str]:
    notebook = nbformat.reads(notebook_of(seed).dumps(), as_version=4)
    at_the_end = "".join(f"__import__('autograder').check({name!r})\n" for name in ANSWERS)
    notebook.cells.append(nbformat.v4.new_code_cell(at_the_end))
    with tempfile.TemporaryDirectory() as folder:
        where = {"metadata": {"path": folder}}
        # Over files, since kernels that start side by side can choose the same port.
        files = Config({"KernelManager": {"transport": "ipc", "ip": f"{folder}/.kernel"}})
        client = NotebookClient(
            notebook, allow_errors=True, timeout=300, resources=where, config=files
        )
        client.shutdown_kernel = "immediate"
        client.execute(stderr=subprocess.DEVNULL)
    return _last_passed(notebook.cells[:-1]) | _last_passed(notebook.cells[-1:])


def _last_passed(cells: Sequence[nbformat.NotebookNode]) -> set[str]:
    shown = [out["data"]["text/plain"] for c in cells for out in c.outputs if "data" in out]
    verdicts = [_VERDICT.match(text) for text in shown if "\nTotal " not in text]
    symbols = {verdict[2]: verdict[1] for verdict in verdicts if verdict}
    return {name for name, symbol in symbols.items() if symbol == "✓"}


def right_when_graded(seeds: Sequence[int], jobs: int) -> dict[int, set[str]]:
    """On its own merits: follow-through credit could hide a loss."""
    with tempfile.TemporaryDirectory() as temporary:
        (work := Path(temporary, "class")).mkdir()
        for seed in seeds:
            (work / f"{seed}.ipynb").write_text(notebook_of(seed).dumps(), encoding="utf-8")
        command = [sys.executable, "-m", "autograder", "grade", "class", "--out", "out"]
        command += ["--solutions", str(SOLUTIONS), "--chapter", "entropy", "--jobs", str(jobs)]
        subprocess.run(command, cwd=temporary, check=True, stdout=subprocess.DEVNULL)
        students = json.loads(Path(temporary, "out/results.json").read_bytes())["students"]
    return {
        int(student["id"]): {
            name
            for name, mark in student["exercises"].items()
            if mark["status"] == "correct" and not mark["follow_through"]
        }
        for student in students
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--notebooks", type=int, default=300)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.notebooks)
    graded = right_when_graded(seeds, options.jobs)
    with ProcessPoolExecutor(options.jobs) as pool:
        kernel = dict(zip(seeds, pool.map(right_in_kernel, seeds), strict=True))
    lost = {seed: kernel[seed] - graded[seed] for seed in seeds if kernel[seed] - graded[seed]}
    for seed, names in lost.items():
        print(f"Notebook {seed} loses {sorted(names)}. Its habits: {notebook_of(seed).habits}")
    for title, right in (("In the kernel", kernel), ("Graded", graded)):
        whole = sum(len(names) == len(ANSWERS) for names in right.values())
        print(f"{title}: {sum(map(len, right.values()))} answers right, {whole} notebooks wholly")
    print(f"{len(lost)} of {len(seeds)} notebooks lose a mark that they have in the kernel")
    return 1 if lost else 0


if __name__ == "__main__":
    sys.exit(main())
