"""Find every mark that differs from the last run's, and say why."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from autograder.model.by_hand import HandResult
from autograder.model.result import Row
from autograder.model.show import count, first_few
from autograder.report.sheets import as_number, as_text

TOTAL = "total"
COLUMNS = ("time", "student", "exercise", "before", "after", "cause")
_ADDED, _REMOVED = "first graded", "no longer in the class"
# What can change a verdict on unchanged work, the likeliest first.
_CONDITIONS = {
    "data": "a data file changed",
    "limits": "the limits changed",
    "solutions": "the solutions changed",
    "environment": "Python or a library changed",
    "grader": "the grader was updated",
}
_LATENESS = {
    "submitted": "the time of hand-in changed",
    "extension": "extension",
    "due": "the deadline changed",
    "daily_penalty": "the late penalty changed",
}
Facts = Mapping[str, Any]


@dataclass(frozen=True)
class Change:
    student: str
    exercise: str
    before: float | None
    after: float | None
    causes: list[str]
    has_total: bool

    @property
    def cause(self) -> str:
        return _joined(self.causes)


def facts_of(row: Row, work: str, lateness: Facts) -> dict[str, Any]:
    """A student's marks, and all that they follow from."""
    verdicts = row.marked.verdicts
    return {
        "total": row.total,
        "scores": {name: row.score(name) for name in verdicts},
        "verdicts": {name: [v.status, round(v.credit, 2)] for name, v in verdicts.items()},
        "points": {name: verdict.points for name, verdict in verdicts.items()},
        "adjustments": {
            name: [[change.points, change.set] for change in row.adjustments_to(name)]
            for name in {change.exercise for change in row.adjustments}
        },
        "by_hand": {name: _reading(result) for name, result in row.by_hand.items()},
        "is_so_far": bool(row.marks_so_far and row.waiting),
        "work": work,
        "penalty": row.penalty_share,
        **lateness,
    }


def _reading(result: HandResult) -> dict[str, Any]:
    mark = result.mark
    return {
        "answer": result.answer_id,
        "marker": mark.marker if mark else "",
        "items": sorted(mark.items or []) if mark else None,
        "worth": sum(item.worth for item, _, is_given in result.items if is_given),
        "is_disputed": result.is_disputed,
    }


def changes_between(
    before: Mapping[str, Facts], after: Mapping[str, Facts], then: Facts, now: Facts
) -> list[Change]:
    """`then` and `now` are the conditions that the whole class was graded under."""
    changes = []
    for student in {**after, **before}:
        old, new = before.get(student), after.get(student)
        marks = [{**f["scores"], TOTAL: f["total"]} if f else {} for f in (old, new)]
        causes: list[str] = []
        for name in sorted({**marks[1], **marks[0]}, key=TOTAL.__eq__):
            if old and new and marks[0].get(name) == marks[1].get(name):
                continue
            if not (old and new):
                own = [_ADDED if new else _REMOVED]
            elif name == TOTAL:
                own = [*causes, *_causes_for_total(old, new, then, now)]
                if old["total"] is None and new["penalty"] and new["penalty"] == old.get("penalty"):
                    own.append("with the late penalty")
            else:
                own = list(_causes(name, old, new, then, now))
                causes += own
            was, is_now = (each.get(name) for each in marks)
            has_total = marks[1].get(TOTAL) is not None
            changes.append(Change(student, name, was, is_now, own or ["rounding"], has_total))
    return changes


def _causes(name: str, old: Facts, new: Facts, then: Facts, now: Facts) -> Iterator[str]:
    if "work" not in old:
        yield "graded again by a newer version"
        return
    if name not in old["scores"] or name not in new["scores"]:
        yield "the exercise was added" if name in new["scores"] else "the exercise was removed"
        return
    readings = [facts.get("by_hand", {}).get(name) for facts in (old, new)]
    if any(readings):
        yield from _why_the_reading_changed(name, old, new, *readings)
    elif old["verdicts"][name] != new["verdicts"][name]:
        yield why_the_verdict_changed(name, old, new, then, now)
    if old["points"][name] != new["points"][name]:
        yield "the points changed"
    yield from _by_hand(name, old, new, then, now)


def _why_the_reading_changed(
    name: str, old: Facts, new: Facts, before: Facts | None, after: Facts | None
) -> Iterator[str]:
    """`before` and `after` are of an answer that is marked by hand, and None if there is none."""
    if not (before and after and before["answer"] == after["answer"]):
        if other := other_work(name, old, new):
            yield other
        elif not after and new["scores"][name] is None:
            yield "the grader failed"
        else:
            yield "the same work gave another answer"
        if after and after["marker"]:
            yield f"marked by {after['marker']}"
    elif after["items"] is None:
        if before["items"] is not None:
            yield "the markers disagree" if after["is_disputed"] else "the mark was withdrawn"
    elif before["items"] != after["items"]:
        yield f"marked {'' if before['items'] is None else 'again '}by {after['marker']}"
    elif before["worth"] != after["worth"]:
        yield "the rubric changed"


def why_the_verdict_changed(name: str, old: Facts, new: Facts, then: Facts, now: Facts) -> str:
    if "not graded" in (old["verdicts"][name][0], new["verdicts"][name][0]):
        return "the grader failed" if new["scores"][name] is None else "the grader had failed"
    if other := other_work(name, old, new):
        return other
    if then["cases"].get(name) != now["cases"][name]:
        return "the exercise changed"
    if then["cases"] != now["cases"]:
        return "an earlier exercise changed"
    if old["points"] != new["points"]:
        return "the points changed"
    changed = (words for each, words in _CONDITIONS.items() if then.get(each) != now[each])
    return next(changed, "the same work gave another result")


def other_work(name: str, old: Facts, new: Facts) -> str:
    if old["work"] != new["work"]:
        return "new upload" if new["work"] else "the work was removed"
    before, after = (facts.get("from_earlier", {}).get(name) for facts in (old, new))
    if before != after:
        return "an earlier upload counts" if after else "an earlier upload no longer counts"
    return ""


def _causes_for_total(old: Facts, new: Facts, then: Facts, now: Facts) -> Iterator[str]:
    if "work" not in old:
        yield "graded again by a newer version"
        return
    if new["is_so_far"] and old["total"] is None:
        yield "the marks so far"
    elif old.get("is_so_far") and new["total"] is None:
        yield "no longer the marks so far"
    if old["penalty"] != new["penalty"]:
        changed = [words for each, words in _LATENESS.items() if old[each] != new[each]]
        if old["due"] and not new["due"]:
            changed = ["the deadline was dropped"]
        yield from changed or ["lateness"]
    if old["points"] != new["points"] and "" in new["adjustments"]:
        yield "the points changed"
    yield from _by_hand("", old, new, then, now)


def _by_hand(name: str, old: Facts, new: Facts, then: Facts, now: Facts) -> Iterator[str]:
    before, after = old["adjustments"].get(name), new["adjustments"].get(name)
    if before != after:
        yield "adjustment" if after else "an adjustment no longer applies"
    elif after and then["extra_credit"] != now["extra_credit"]:
        yield "extra credit" if now["extra_credit"] else "no more extra credit"


def _joined(causes: Iterable[str]) -> str:
    return "; ".join(dict.fromkeys(causes))


def as_csv(changes: Sequence[Change], time: datetime, with_header: bool) -> str:
    text, stamp = io.StringIO(), time.isoformat(" ", "seconds")
    writer = csv.writer(text)
    if with_header:
        writer.writerow(COLUMNS)
    for change in changes:
        marks = as_number(change.before), as_number(change.after)
        writer.writerow([stamp, as_text(change.student), change.exercise, *marks, change.cause])
    return text.getvalue()


def in_words(changes: Sequence[Change], since: str) -> list[str]:
    """A headline and a line for each cause. A first run has nothing to compare itself with."""
    if not since:
        return []
    last = f"the last run ({datetime.fromisoformat(since):%d %B, %H:%M})"
    if not changes:
        return [f"No mark has changed since {last}."]
    of_student: dict[str, list[Change]] = defaultdict(list)
    for change in changes:
        of_student[change.student].append(change)
    groups: dict[tuple[str, str], list[str]] = defaultdict(list)
    for own in of_student.values():
        direction, cause, named = _overall(own)
        groups[direction, cause].append(named)
    rose, fell = (
        sum(len(group) for (direction, _), group in groups.items() if direction.startswith(way))
        for way in ("rose", "fell")
    )
    lines = [f"Since {last}, {count(rose, 'mark')} rose and {fell} fell."]
    for (direction, cause), group in sorted(groups.items(), key=lambda item: -len(item[1])):
        what = cause if cause in (_ADDED, _REMOVED) else f"{direction} ({cause})"
        lines.append(f"{len(group)} {what}: {first_few(group)}")
    return lines


def _overall(changes: Sequence[Change]) -> tuple[str, str, str]:
    """Which way one student's marks went, why, and the student with the figures."""
    last = changes[-1]  # The total, if that has changed.
    student, before, after = last.student, last.before, last.after
    if last.exercise == TOTAL and before is not None and after is not None:
        direction = "rose" if after > before else "fell"
        return direction, last.cause, f"{student} ({before:g} → {after:g})"
    if last.exercise == TOTAL:
        direction = "went back to having no total" if after is None else "got a total"
        return direction, last.cause, student
    cause = _joined(cause for each in changes for cause in each.causes)
    if last.has_total:
        return "changed with the same total", cause, student
    steps = [c.after - c.before for c in changes if c.before is not None and c.after is not None]
    if not (net := round(sum(steps), 2)):
        return "changed, with no total yet", cause, student
    return f"{'rose' if net > 0 else 'fell'}, with no total yet", cause, f"{student} ({net:+g})"
