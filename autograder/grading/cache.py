"""Verdicts already reached, by submission and exercise. Losing them costs only time."""

import hashlib
import json
from dataclasses import replace
from functools import cache
from pathlib import Path

from autograder.grading.job import Job
from autograder.model.files import write_atomically
from autograder.model.result import Marked
from autograder.model.student import Upload
from autograder.model.verdict import Status, Verdict


@cache
def grader_version() -> str:
    sources = sorted(Path(__file__).parents[1].rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


class Cache:
    """`hits` counts the submissions that an earlier run had marked in full."""

    def __init__(self, folder: Path, job: Job, environment: str) -> None:
        self._folder, self._key, self.hits = folder / "verdicts", job.key, 0
        self._new: set[str] = set()
        conditions = grader_version(), job.limits, job.confinement, bool(job.solutions), environment
        self._conditions = hashlib.sha256(repr(conditions).encode())
        for name, data in job.key.data.items():
            self._conditions.update(f"{name!r}{len(data)}:".encode() + data)

    def name_for(self, upload: Upload) -> str:
        digest = self._conditions.copy()
        digest.update(repr(upload.too_big).encode())
        for name, data in (upload.files | upload.archives).items():
            digest.update(f"{name!r}{len(data)}:".encode() + data)
        return digest.hexdigest()[:32]

    def _stamp(self, verdict: Verdict) -> list[str]:
        """A verdict stands while its own key does, and those of the helpers that it calls."""
        exercises = self._key.questions
        names = [verdict.name, *verdict.helpers]
        return [exercises[name].fingerprint if name in exercises else "" for name in names]

    def get(self, name: str) -> Marked | None:
        try:
            data = json.loads((self._folder / f"{name}.json").read_bytes())
            stamps, verdicts = (
                data.pop("stamps"),
                [Verdict(**v) for v in data.pop("verdicts").values()],
            )
            current = [
                v
                for v in verdicts
                if v.name in self._key.questions and stamps[v.name] == self._stamp(v)
            ]
            if len(current) == len(self._key.questions) and name not in self._new:
                self.hits += 1
            points = {name: question.points for name, question in self._key.questions.items()}
            return Marked({v.name: replace(v, points=points[v.name]) for v in current}, **data)
        except (OSError, ValueError, TypeError, KeyError, AttributeError):
            return None

    def put(self, name: str, marked: Marked) -> None:
        self._new.add(name)
        kept = {
            n: v for n, v in marked.verdicts.items() if v.answer or v.status != Status.NOT_GRADED
        }
        data = vars(marked) | {"verdicts": {n: vars(v) for n, v in kept.items()}}
        stamps = {n: self._stamp(verdict) for n, verdict in kept.items()}
        write_atomically(self._folder / f"{name}.json", json.dumps(data | {"stamps": stamps}))
