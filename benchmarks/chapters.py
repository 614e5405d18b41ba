"""How long a finished workbook of each chapter takes to grade, and `check()` to answer."""

import contextlib
import json
import time
from pathlib import Path
from statistics import median
from typing import Any

from autograder.author.course import load_course
from autograder.author.keys import make_key
from autograder.author.source import exercises_used, standalone
from autograder.grading.job import Job
from autograder.grading.marker import Marker
from autograder.model.key import practice_key
from autograder.model.student import Upload
from autograder.student.checking import verdict_in
from autograder.submission.work import Work

ROOT = Path(__file__).parents[1]


def main() -> None:
    course, checks = load_course(ROOT / "solutions"), {}
    for chapter in (each for each in course.chapters if each.exercises):
        used = [helper for e in chapter.exercises for helper in exercises_used(e.reference)]
        answers = [standalone(e.reference) for e in dict.fromkeys([*used, *chapter.exercises])]
        notebook = json.loads((ROOT / f"chapters/{chapter.name}_workbook.ipynb").read_bytes())
        notebook["cells"] += [{"cell_type": "code", "source": source} for source in answers]
        key = make_key(course, chapter.exercises, seed=1)
        with contextlib.closing(Marker(Job(key))) as marker:
            for _ in range(2):  # The first time includes start-up.
                began = time.perf_counter()
                work = Work(Upload({"work.ipynb": json.dumps(notebook).encode()}))
                assert all(marker.mark(work, list(key.exercises)).verdicts.values())
            print(f"{chapter.name:18} graded in {time.perf_counter() - began:.2f} s")
        namespace: dict[str, Any] = {}
        exec("\n".join(answers), namespace)
        for exercise in (e for e in chapter.exercises if not e.needs):
            began = time.perf_counter()
            assert verdict_in(namespace, exercise.name, practice_key())
            checks[exercise.name] = 1000 * (time.perf_counter() - began)
    slowest = max(checks, key=checks.__getitem__)
    print(
        f"check(): median {median(checks.values()):.0f} ms; at most {checks[slowest]:.0f} ms, "
        f"for {slowest}"
    )


if __name__ == "__main__":
    main()
