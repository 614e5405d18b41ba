"""What the record keeps of marking by hand, and how the waiting answers are shared out."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from autograder.grading.record.folder import Record
from autograder.grading.record.past import read_versioned
from autograder.model.by_hand import WrittenAnswer, digest
from autograder.model.files import write_atomically

FORMAT = 1
PAPERS, SHARES = "by-hand.json", "shares.json"


@dataclass
class Papers:
    """A "file" here is the name of one in the record's store."""

    assignment: str = ""
    title: str = ""
    # Every version of each marker's file that has been taken in, by the file's name.
    files: dict[str, list[str]] = field(default_factory=dict)
    # By student and question: each answer that they have given, and the one whose mark was `set`.
    students: dict[str, dict[str, Any]] = field(default_factory=dict)
    # Each question with its rubric and its distinct answers, as the last run left them.
    questions: dict[str, dict[str, Any]] = field(default_factory=dict)

    @classmethod
    def of(cls, record: Record) -> "Papers":
        path = record.state / PAPERS
        return cls(**read_versioned(path, FORMAT)) if path.exists() else cls()

    def dumps(self) -> str:
        return json.dumps({"format": FORMAT, **vars(self)})


def read_answer(record: Record, file: str) -> WrittenAnswer:
    return WrittenAnswer(**json.loads(record.stored(file).read_bytes()))


def share_out(
    record: Record, answers: dict[str, list[str]], markers: Sequence[str]
) -> dict[str, dict[str, list[str]]]:
    """The ids of each marker's answers, by question and shuffled.

    While the markers are the same, an answer stays with the one who may be halfway through it.
    """
    path, team = record.state / SHARES, ",".join(sorted(markers))
    teams = read_versioned(path, FORMAT)["teams"] if path.exists() else {}
    owners: dict[str, str] = teams.setdefault(team, {})
    shares: dict[str, dict[str, list[str]]] = {marker: {} for marker in markers}
    in_all: Counter[str] = Counter()
    for name, ids in answers.items():
        places = {f"{name} {each}": each for each in sorted(ids, key=lambda i: digest([name, i]))}
        loads = Counter(owners[place] for place in places if place in owners)
        in_all += loads
        for place, answer in places.items():
            if place not in owners:
                owners[place] = min((loads[m], in_all[m], n, m) for n, m in enumerate(markers))[-1]
                loads[owners[place]] += 1
                in_all[owners[place]] += 1
            shares[owners[place]].setdefault(name, []).append(answer)
    write_atomically(path, json.dumps({"format": FORMAT, "teams": teams}))
    return shares
