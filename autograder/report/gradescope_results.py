"""One submission's marks, in the form that Gradescope reads."""

import json
from collections.abc import Sequence

from autograder.model.result import Marked


def results_for_gradescope(marked: Marked, problems: Sequence[str]) -> str:
    tests = [
        {
            "name": v.name,
            "score": v.score,
            "max_score": v.points,
            "output": v.text(width=90),
            "visibility": "visible",
        }
        for v in marked.verdicts.values()
    ]
    results = {
        "score": round(sum(verdict.score for verdict in marked.verdicts.values()), 2),
        "output": "\n".join(
            filter(None, [marked.cause, *problems, *marked.unreadable_files, *marked.failed])
        ),
        "stdout_visibility": "hidden",
        "tests": tests,
    }
    # The output quotes the student, so it must not be read as HTML.
    for part in (results, *tests):
        part["output_format"] = "text"
    return json.dumps(results, indent=1)
