"""Open an output folder from the first release, which kept results but not settings or work."""

import re
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Any

from autograder.grading.record.past import Past, read_versioned
from autograder.grading.settings import LIMITS
from autograder.model.key import Key
from autograder.model.limits import Limits
from autograder.model.result import NO_SUBMISSION, NOT_GRADED, Marked
from autograder.model.student import Student
from autograder.model.verdict import Verdict

# Stands for a key file that the folder does not name.
UNKNOWN_KEY = "unknown"


def past_from_results(out: Path, remembered: Mapping[str, Any]) -> Past:
    past = Past(pages=remembered.get("pages", []))
    if path := remembered.get("adjustments"):
        past.settings["adjustments"] = [path]
    if not (remembered and (out / "results.json").exists()):
        return past
    results = read_versioned(out / "results.json", 1)
    past.time = datetime.fromtimestamp((out / "results.json").stat().st_mtime).isoformat()
    points = {name: mark["max"] for name, mark in results["students"][0]["exercises"].items()}
    past.exercises = list(points)
    past.settings |= {"exercise": list(points), "points": points}
    for name, limit in LIMITS.items():
        if results["limits"].get(limit, getattr(Limits, limit)) != getattr(Limits, limit):
            past.settings[name] = results["limits"][limit]
    if results["key"] == "secret" and not remembered.get("seed"):
        past.key_identity = UNKNOWN_KEY
    for student in results["students"]:
        who, marks = student["id"], student["exercises"]
        past.results_only[who] = student
        past.marks[who] = {
            "total": student["total"],
            "scores": {name: mark["score"] for name, mark in marks.items()},
        }
        if student["late_penalty"]:
            earned = sum(mark["score"] or 0 for mark in marks.values())
            past.lateness[who] = [student["days_late"], student["late_penalty"] / earned]
        if (out / "gradebook.csv").exists() and student["total"] is not None:
            past.gradebook_marks[who] = [[student["total"], student["max"]]]
    return past


def student_from(result: Mapping[str, Any]) -> Student:
    submitted = result["submitted"] and datetime.fromisoformat(result["submitted"])
    files: Any = None if result["status"] == NO_SUBMISSION else {}
    is_late = bool(result["days_late"]) and not submitted
    return Student(
        result["id"], result["name"], files, submitted, is_late, download_id=result["id"]
    )


def marked_from(result: Mapping[str, Any], key: Key) -> Marked:
    """The grader's own marks, which head each message, for adjustments to be applied afresh."""
    state, _, cause = result["status"].partition(": ")
    verdicts = Marked.without_work(key, list(key.exercises), NOT_GRADED, "it has no work").verdicts
    for name in result["exercises"].keys() & key.exercises.keys():
        mark = result["exercises"][name]
        head, *lines = mark["message"].split("\n  Adjusted by your instructor")[0].split("\n  ")
        score = re.search(r"   ([\d.]+) / ", head)
        verdicts[name] = Verdict(
            name,
            key[name].points,
            mark["status"],
            min(float(score[1]) / mark["max"], 1) if score else 0,
            evidence=lines,
            follow_through=mark["follow_through"],
            file=mark["file"],
        )
    return Marked(verdicts, state, cause, failed=result["failed"])
