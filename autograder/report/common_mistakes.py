"""What a class got wrong, gathered into the things to teach again."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from autograder.model.key import Key
from autograder.model.result import Row
from autograder.model.verdict import Verdict
from autograder.report.descriptions import IN_COMMON


@dataclass
class Group:
    """The answers that went wrong in one way."""

    description: str = ""
    answers: list[tuple[Row, Verdict]] = field(default_factory=list)

    @property
    def students(self) -> list[tuple[Row, Verdict]]:
        """Each student once, with the first answer in which they did this."""
        first: dict[str, tuple[Row, Verdict]] = {}
        for row, verdict in self.answers:
            first.setdefault(row.student.id, (row, verdict))
        return list(first.values())

    @property
    def exercises(self) -> list[tuple[str, int]]:
        return Counter(verdict.name for _, verdict in self.answers).most_common()

    @property
    def lessons(self) -> list[Verdict]:
        """A verdict for each section that the students were sent to."""
        return list({v.section: v for _, v in self.answers if v.section}.values())

    @property
    def evidence(self) -> list[str]:
        """The lines that are true of every answer."""
        first, *others = (verdict.evidence for _, verdict in self.answers)
        lines = []
        for line in first:
            error = line.partition(":")[0]
            if all(line in other for other in others):
                lines.append(line)
            elif error.startswith("raised ") and all(error in "\n".join(o) for o in others):
                lines.append(error)
        return lines


def named_mistakes(rows: Sequence[Row], key: Key) -> list[Group]:
    """Mistakes that share a hint are one mistake, in whichever exercise they were made."""
    hints = {(name, m.name): m.hint for name in key.exercises for m in key[name].mistakes}
    hints |= {(name, m): hint for name, p in key.problems.items() for m, hint in p.hints.items()}
    groups: dict[str, Group] = {}
    for row in rows:
        for name, verdict in row.marked.verdicts.items():
            for mistake in filter(None, verdict.mistake.split(" + ")):  # There may be two.
                text = hints.get((name, mistake))
                # The key's hint for this one lists the parameters, so it differs by exercise.
                if not text or mistake == "swapped_arguments":
                    text = IN_COMMON.get(mistake, mistake.replace("_", " "))
                groups.setdefault(text, Group(text)).answers.append((row, verdict))
    return _largest_first(groups.values())


def unnamed_mistakes(rows: Sequence[Row]) -> list[Group]:
    groups: dict[tuple[str, str], Group] = defaultdict(Group)
    for row in rows:
        for name, verdict in row.marked.verdicts.items():
            if verdict.behaviour and not verdict.mistake:
                groups[name, verdict.behaviour].answers.append((row, verdict))
    return _largest_first(groups.values())


def _largest_first(groups: Iterable[Group]) -> list[Group]:
    return sorted(groups, key=lambda group: len(group.students), reverse=True)
