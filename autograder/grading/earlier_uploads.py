"""Find the answers that only a student's earlier uploads have, and count them if asked to."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from autograder.grading.identities import with_own_id
from autograder.grading.record import uploads
from autograder.grading.record.folder import Record
from autograder.judge.problems import judge_problem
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
        # Those of them whose latest upload has no answer at all.
        self.empty_handed: set[str] = set()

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
        found = {name: self._fuller(name, latest, earlier) for name in latest.verdicts}
        sources = {name: works for name, (_, works) in found.items() if works}
        if student.id not in self._chosen or not sources:
            student.left_behind = list(sources)
            return latest
        self.counted[student.id] = {name: " ".join(works) for name, works in sources.items()}
        if all(_is_blank(latest, name) for name in latest.verdicts):
            self.empty_handed.add(student.id)
        for name, works in sources.items():
            for work in works:
                latest = _with_answer(found[name][0], latest, earlier[work])
        return latest

    def _fuller(
        self, name: str, latest: Marked, earlier: Mapping[str, Marked]
    ) -> tuple[Verdict, list[str]]:
        """The verdict with each gap filled from the newest upload that can, and those uploads."""
        verdict, works = latest.verdicts[name], list[str]()
        for work, each in reversed(list(earlier.items())):
            if each.state != GRADED or _is_blank(each, name):
                continue
            if _is_blank(latest, name) and not works:
                verdict = each.verdicts[name]
            elif (joined := self._with_parts(verdict, each.verdicts[name])).credit > verdict.credit:
                verdict = joined
            else:
                continue
            works.append(work)
        note = "This counts what you answered in an earlier upload."
        return replace(verdict, notes=[*verdict.notes, note]), works

    def _with_parts(self, verdict: Verdict, earlier: Verdict) -> Verdict:
        if verdict.variant is None or verdict.variant != earlier.variant:
            return verdict
        typed = earlier.typed | verdict.typed
        problem = self._key.problems[verdict.name]
        joined = judge_problem(problem, verdict.variant, typed.get("", typed))
        return replace(joined, file=verdict.file, doubts=verdict.doubts)


def _is_blank(marked: Marked, name: str) -> bool:
    return marked.state == UNREADABLE or marked.verdicts[name].status == Status.NOT_ATTEMPTED


def _with_answer(verdict: Verdict, latest: Marked, earlier: Marked) -> Marked:
    doubts = [*latest.doubts, *earlier.doubts]
    student_id = latest.student_id or earlier.student_id
    if verdict.typed and earlier.student_id not in ("", student_id):
        doubts.append(f"had another {STUDENT_ID}, {earlier.student_id}, in an earlier upload")
    unreadable = [latest.cause] if latest.state == UNREADABLE else latest.unreadable_files
    return replace(
        latest,
        verdicts=latest.verdicts | {verdict.name: verdict},
        state=GRADED,
        cause="",
        unreadable_files=unreadable,
        unconfined=latest.unconfined or earlier.unconfined,
        doubts=list(dict.fromkeys(doubts)),
        student_id=student_id,
    )
