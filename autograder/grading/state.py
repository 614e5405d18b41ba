"""What an output folder remembers between runs: the secret seed, and verdicts already reached."""

import hashlib
import json
import secrets
from dataclasses import replace
from pathlib import Path
from typing import Any

from autograder.grading.job import Job
from autograder.model.errors import InputError
from autograder.model.files import write_atomically
from autograder.model.result import Marked
from autograder.model.student import Upload
from autograder.model.verdict import Status, Verdict

FORMAT = 1


class Memory:
    """Kept in `.state/settings.json`, which only its owner can read."""

    def __init__(self, out: Path) -> None:
        self._path = out / ".state" / "settings.json"
        self.values: dict[str, Any] = {"format": FORMAT}
        if self._path.exists():
            try:
                self.values = json.loads(self._path.read_bytes())
                is_ours = self.values["format"] == FORMAT
            except (ValueError, TypeError, KeyError):
                is_ours = False
            if not is_ours:
                raise InputError(
                    f"{self._path} is damaged or from a newer version. Use a new --out folder."
                )

    def seed(self) -> int:
        return self.values.get("seed") or self.remember("seed", secrets.randbits(128))

    def remember(self, name: str, value: Any) -> Any:
        self.values[name] = value
        write_atomically(self._path, json.dumps(self.values), private=True)
        return value


class Cache:
    """Verdicts by submission and exercise. Losing it costs only time."""

    def __init__(self, out: Path, job: Job, environment: str) -> None:
        self._folder, self._key = out / ".state" / "verdicts", job.key
        engine = [path.read_bytes() for path in sorted(Path(__file__).parents[1].rglob("*.py"))]
        conditions = job.limits, job.confinement, bool(job.solutions), environment
        self._conditions = hashlib.sha256(b"".join(engine) + repr(conditions).encode())

    def name_for(self, upload: Upload) -> str:
        digest = self._conditions.copy()
        digest.update(repr(upload.too_big).encode())
        for name, data in upload.files.items():
            digest.update(f"{name!r}{len(data)}:".encode() + data)
        return digest.hexdigest()[:32]

    def _stamp(self, verdict: Verdict) -> list[str]:
        """A verdict stands while its own key does, and those of the helpers that it calls."""
        exercises = self._key.exercises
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
                if v.name in self._key.exercises and stamps[v.name] == self._stamp(v)
            ]
            return Marked(
                {v.name: replace(v, points=self._key[v.name].points) for v in current}, **data
            )
        except (OSError, ValueError, TypeError, KeyError, AttributeError):
            return None

    def put(self, name: str, marked: Marked) -> None:
        kept = {n: v for n, v in marked.verdicts.items() if v.status != Status.NOT_GRADED}
        data = vars(marked) | {"verdicts": {n: vars(v) for n, v in kept.items()}}
        stamps = {n: self._stamp(verdict) for n, verdict in kept.items()}
        write_atomically(self._folder / f"{name}.json", json.dumps(data | {"stamps": stamps}))
