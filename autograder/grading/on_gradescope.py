"""What `run_autograder` runs in Gradescope's container."""

import contextlib
import sys
from pathlib import Path

from autograder.author.course import read_sources
from autograder.grading.job import Job
from autograder.grading.marker import Marker
from autograder.intake.download import load_files, open_download
from autograder.model.files import write_atomically
from autograder.model.key import read_key
from autograder.report.gradescope_results import results_for_gradescope
from autograder.submission.work import Work


def run(root: Path) -> None:
    """A fault of ours raises and writes nothing, so it cannot pass for a mark of zero."""
    key, solutions = read_key(root / "source" / "key.json"), root / "source" / "solutions"
    hidden = [str(solutions), str(root / "source" / "key.json")]
    job = Job(
        key, hidden=hidden, solutions_folder=str(solutions), solutions=read_sources(solutions)
    )
    with open_download(root / "submission") as items, contextlib.closing(Marker(job)) as marker:
        upload = load_files({item.path: item for item in items})
        marked = marker.mark(Work(upload), list(key.exercises))
    if marked.unconfined:
        print(
            f"Student code ran without confinement: {marked.unconfined}."
        )  # Instructors see this.
    results = results_for_gradescope(marked, upload.problems)
    write_atomically(root / "results" / "results.json", results)


if __name__ == "__main__":
    run(Path(sys.argv[1]))
