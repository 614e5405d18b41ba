"""The least that grading could cost: fork, run a notebook's cells, and make the calls."""

import argparse
import gc
import os
from pathlib import Path
from typing import Any

import numpy as np
import numpy.ma

from autograder.model.codec import decode
from autograder.model.key import read_key
from benchmarks.workload import answers_of, opening_cells

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("key", type=Path)
    parser.add_argument("students", type=int)
    parser.add_argument("cells", choices=["answers", "all", "experiments"])
    options = parser.parse_args()
    os.environ["MPLBACKEND"] = "Agg"
    np.seterr(all="ignore")
    opening = opening_cells(options.cells == "experiments")
    if options.cells == "answers":
        opening = ["import numpy as np"]
    exec(opening[0])  # The imports are made once, here.
    exercises = read_key(options.key).exercises.values()
    calls = [(e.name, decode(case.arguments)) for e in exercises for case in e.cases]
    gc.freeze()
    for student in range(options.students):
        if not (pid := os.fork()):
            namespace: dict[str, Any] = {}
            for cell in [*opening, *answers_of(student).values()]:
                exec(cell, namespace)
            for name, arguments in calls:
                namespace[name](*arguments)
            os._exit(0)
        os.waitpid(pid, 0)
