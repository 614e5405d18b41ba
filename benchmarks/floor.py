"""The least that grading could cost: fork, run a notebook's cells, and make the calls."""

import os
import sys
from pathlib import Path
from typing import Any

from autograder.model.codec import decode
from autograder.model.key import read_key
from benchmarks.workload import answers_of

if __name__ == "__main__":
    import numpy as np
    import numpy.ma

    key = read_key(Path(sys.argv[1]))
    calls = [(e.name, decode(case.arguments)) for e in key.exercises.values() for case in e.cases]
    for student in range(int(sys.argv[2])):
        if not (pid := os.fork()):
            namespace: dict[str, Any] = {"np": np}
            exec("\n".join(answers_of(student).values()), namespace)
            np.seterr(all="ignore")
            for name, arguments in calls:
                namespace[name](*arguments)
            os._exit(0)
        os.waitpid(pid, 0)
