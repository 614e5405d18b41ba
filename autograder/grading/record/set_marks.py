"""Notice when a mark that the instructor set hides what newer work earns."""

from collections.abc import Mapping
from typing import Any

from autograder.model.result import Row


def note_outdated_settings(row: Row, work: str, last_run: Mapping[str, Any]) -> dict[str, Any]:
    """Add to the student's concerns. Returns what each mark was set for, to pass in next time."""
    set_for = {}
    for name in dict.fromkeys(c.exercise for c in row.adjustments if c.set is not None):
        # An answer that waits for a marker has no score yet, and the desk looks after those.
        names = [n for n in ([name] if name else row.marked.verdicts) if n not in row.by_hand]
        score = round(sum(row.marked.verdicts[n].score for n in names), 2)
        rows = sorted([c.set, c.comment] for c in row.adjustments_to(name) if c.set is not None)
        now = {"rows": rows, "work": work, "score": score}
        then = last_run.get(name, now)
        if then["rows"] != rows or then["work"] == work:
            then = now
        set_for[name] = then
        if then["score"] != score:
            row.student.concerns.append(
                f"has other work since {name or 'the total'} was set to {rows[0][0]:g}, and the "
                f"grader now gives {score:g} where it gave {then['score']:g}. Delete that row, "
                "or change its mark or comment"
            )
    return set_for
