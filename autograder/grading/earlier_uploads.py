"""Find the answers that only a student's earlier uploads have, and count them if asked to."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from autograder.grading.identities import with_own_id
from autograder.grading.record import uploads
from autograder.grading.record.folder import Record
from autograder.model.key import Key
from autograder.model.problem import STUDENT_ID
from autograder.model.result import GRADED, NOT_GRADED, UNREADABLE, Marked
from autograder.model.student import Student
from autograder.model.verdict import Status, Verdict

Finished = Iterable[tuple[Student, Marked]]


class EarlierUploads:
    """They are graded only where the latest has a gap. `chosen` are the ids for whom they count."""

    def __init__(self, record: Record, key: Key, chosen: Collection[str]) -> None:
        self._record, self._key, self._chosen = record, key, chosen
        # By student and question, the earlier work whose answer counts.
        self.counted: dict[str, dict[str, str]] = {}

    def compared(
        self, finished: Finished, mark: Callable[[Sequence[Student]], Finished]
    ) -> Iterator[tuple[Student, Marked]]:
        held = []
        for student, marked in finished:
            latest = with_own_id(marked, student, self._key)
            earlier = uploads.earlier_files(self._record, student.download_id)
            if earlier and self._has_a_gap(latest):
                held.append((student, latest, earlier))
            else:
                yield student, latest
        attempts = [
            Student(student.id, files=files, download_id=work)
            for student, _, earlier in held
            for work, files in earlier.items()
        ]
        results = {(each.id, each.download_id): marked for each, marked in mark(attempts)}
        for student, latest, earlier in held:
            own = {w: with_own_id(results[student.id, w], student, self._key) for w in earlier}
            yield student, self._settled(student, latest, own)

    def _has_a_gap(self, marked: Marked) -> bool:
        problems, verdicts = self._key.problems, marked.verdicts
        return any(_is_blank(marked, name) for name in verdicts) or any(
            len(verdicts[name].typed) < len(problem.variants[0].parts)
            for name, problem in problems.items()
        )

    def _settled(self, student: Student, latest: Marked, earlier: Mapping[str, Marked]) -> Marked:
        if any(each.state == NOT_GRADED for each in earlier.values()):
            doubt = "has an earlier upload that the grader failed on (grade again)"
            latest = replace(latest, doubts=[*latest.doubts, doubt])
        found = {name: work for name in latest.verdicts if (work := _fuller(name, latest, earlier))}
        if student.id not in self._chosen:
            student.left_behind = list(found)
            return latest
        self.counted[student.id] = found
        for name, work in found.items():
            latest = _with_answer(name, latest, earlier[work])
        return latest


def _is_blank(marked: Marked, name: str) -> bool:
    return marked.state == UNREADABLE or marked.verdicts[name].status == Status.NOT_ATTEMPTED


def _fuller(name: str, latest: Marked, earlier: Mapping[str, Marked]) -> str:
    """The newest work with an answer that later work lacks, or with parts of one that earn more."""
    chosen, best = "", latest
    for work, each in reversed(list(earlier.items())):
        if each.state != GRADED or _is_blank(each, name):
            continue
        if _is_blank(best, name) or _has_more_parts(each.verdicts[name], best.verdicts[name]):
            chosen, best = work, each
    return chosen


def _has_more_parts(verdict: Verdict, later: Verdict) -> bool:
    is_better = later.status != Status.NOT_GRADED and verdict.credit > later.credit
    return is_better and bool(verdict.typed.keys() - later.typed.keys())


def _with_answer(name: str, latest: Marked, earlier: Marked) -> Marked:
    verdict, doubts = earlier.verdicts[name], [*latest.doubts, *earlier.doubts]
    verdict = replace(verdict, notes=[*verdict.notes, "This answer is from an earlier upload."])
    student_id = latest.student_id or earlier.student_id
    if verdict.typed and earlier.student_id not in ("", student_id):
        doubts.append(f"had another {STUDENT_ID}, {earlier.student_id}, in an earlier upload")
    unreadable = [latest.cause] if latest.state == UNREADABLE else latest.unreadable_files
    return replace(
        latest,
        verdicts=latest.verdicts | {name: verdict},
        state=GRADED,
        cause="",
        unreadable_files=unreadable,
        unconfined=latest.unconfined or earlier.unconfined,
        doubts=list(dict.fromkeys(doubts)),
        student_id=student_id,
    )
