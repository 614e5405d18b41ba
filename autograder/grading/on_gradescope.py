"""What `run_autograder` runs in Gradescope's container."""

import contextlib
import json
import sys
from dataclasses import replace
from pathlib import Path

from autograder.author.course import read_sources
from autograder.grading.job import Job
from autograder.grading.marker import Marker
from autograder.intake.download import load_files, open_download
from autograder.model.files import write_atomically
from autograder.model.key import Key, read_key
from autograder.model.limits import Limits
from autograder.model.result import Marked
from autograder.report.gradescope_results import for_the_instructor, results_for_gradescope
from autograder.run.launch import ForkServer
from autograder.submission.work import Work


def run(root: Path) -> None:
    """A fault of ours raises and writes nothing, so it cannot pass for a mark of zero."""
    source = root / "source"
    settings = json.loads((source / "settings.json").read_bytes())
    key, solutions = read_key(source / "key.json"), source / "solutions"
    limits, when = Limits(**settings["limits"]), settings["secret_results"]
    # Gradescope has marking by hand of its own, whose points it adds to these.
    names = [name for name in key.questions if name not in key.written]
    hidden = [str(solutions), str(source / "key.json")]
    with open_download(root / "submission") as items:
        upload = load_files({item.path: item for item in items}, limits.data_mb)

    with contextlib.closing(ForkServer(True, hidden)) as server:

        def mark(key: Key) -> Marked:
            job = Job(key, limits, "if possible", hidden, str(solutions), read_sources(solutions))
            with contextlib.closing(Marker(job, server)) as marker:
                marked = marker.mark(Work(upload), names)
            return replace(marked, unreadable_files=[*marked.unreadable_files, *upload.problems])

        # First and on its own, since code can carry a secret input into a practice case's output.
        practice = None if when == "visible" else mark(key.practice)
        marked = mark(key)
    for line in for_the_instructor(marked):
        print(line)
    results = results_for_gradescope(marked, practice, key, when)
    write_atomically(root / "results" / "results.json", results)


if __name__ == "__main__":
    run(Path(sys.argv[1]))
