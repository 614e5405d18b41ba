"""Grade the same five exercises with this grader, nbgrader and Otter. Run `make benchmark`."""

import argparse
import json
import os
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median

from autograder.author.course import load_course
from autograder.author.keys import make_key
from autograder.model.key import Key
from benchmarks import peers
from benchmarks.measure import Cost, measure
from benchmarks.workload import ANSWERS, write_class

ROOT = Path(__file__).parents[1]
CLASS, LARGE_CLASS, PEERS_CLASS, REPEATS = 200, 2000, 20, 3


def ours(folder: Path, size: int, cores: int, experiments: bool = False) -> Cost:
    """A cold run: it draws its own secret key, confines, and writes every page."""
    for old in ("class", "out"):
        shutil.rmtree(folder / old, ignore_errors=True)
    write_class(folder / "class", size, experiments)
    return again(folder, cores, memory=size == LARGE_CLASS)


def again(folder: Path, cores: int, memory: bool = False) -> Cost:
    command = [sys.executable, "-m", "autograder", "grade", "class", "--out", "out"]
    command += ["--solutions", str(ROOT / "solutions"), "--require-confinement"]
    command += [word for name in ANSWERS for word in ("--exercise", name)]
    return measure(command, folder, cores, memory)


def typical(costs: list[Cost]) -> Cost:
    return Cost(median(c.wall for c in costs), median(c.cpu for c in costs))


def compare(folder: Path, home: Path, key: Key, own: Cost, experiments: bool) -> None:
    """Print what the others take for the class that we have just graded in `folder`."""
    students = json.loads((folder / "out/results.json").read_bytes())["students"]
    # The peers have no follow-through credit, so they fail what we credit in that way.
    expected = {
        (student["id"], name): mark["status"] == "correct" and not mark["follow_through"]
        for student in students
        for name, mark in student["exercises"].items()
    }
    floors = {"bare fork": "experiments"}
    if not experiments:
        floors = {"bare fork, answers only": "answers", "bare fork": "all"}
    each = {"ours": own.cpu / CLASS}
    for name, cells in floors.items():
        command = [sys.executable, "-m", "benchmarks.floor", "key.json", str(CLASS), cells]
        each[name] = measure(command, folder).cpu / CLASS
    for grade in (peers.nbgrader, peers.otter):
        own_folder = Path(tempfile.mkdtemp(dir=folder))
        cost, passes = grade(home, own_folder, key, PEERS_CLASS, experiments)
        each[grade.__name__] = cost.cpu / PEERS_CLASS
        differences = [pair for pair, passed in passes.items() if passed != expected[pair]]
        if differences or len(passes) != PEERS_CLASS * len(ANSWERS):
            sys.exit(f"{grade.__name__} gave {len(passes)} marks, and disagrees on {differences}")
    print("With plots and a model:" if experiments else "Imports and answers:")
    for name, seconds in each.items():
        print(f"  {name:24}{1000 * seconds:6.0f} ms of CPU, {seconds / each['ours']:6.2f} of ours")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--peers", type=Path, default=ROOT / "_build/peers", help="their environments"
    )
    home = parser.parse_args().peers.resolve()
    os.environ["PYTHONPATH"] = str(ROOT)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Every grader should run from compiled code.
    with tempfile.TemporaryDirectory() as temporary:
        folder, course = Path(temporary), load_course(ROOT / "solutions")
        key = make_key(course, course.select(names=list(ANSWERS)), seed=1)
        (folder / "key.json").write_text(key.dumps(), encoding="utf-8")
        print(f"{sum(len(e.cases) for e in key.exercises.values())} cases for each submission")

        runs = [(ours(folder, CLASS, 1), ours(folder, CLASS, 2)) for _ in range(REPEATS)]
        one, two = (typical([run[index] for run in runs]) for index in (0, 1))
        compare(folder, home, key, two, experiments=False)
        compare(folder, home, key, ours(folder, CLASS, 2, experiments=True), experiments=True)
        large, rerun = ours(folder, LARGE_CLASS, 2), again(folder, 2)
    print(
        f"{CLASS} submissions: {one.wall:.1f} s on 1 core, {two.wall:.1f} s on 2: "
        f"{one.wall / two.wall:.2f} times"
    )
    print(
        f"{LARGE_CLASS} submissions: {large.wall:.1f} s, {large.wall / two.wall:.1f} times as "
        f"long; {large.peak_mb:.0f} MB. Again, with nothing changed: {rerun.wall:.1f} s"
    )


if __name__ == "__main__":
    main()
