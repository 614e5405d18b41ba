"""Join each student's answers to the marks that people gave them, and keep track between runs."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from autograder.grading.by_hand.ledger import Ledger
from autograder.grading.by_hand.marks_file import read_marks_file
from autograder.grading.by_hand.papers import Papers, read_answer
from autograder.grading.record.folder import Record
from autograder.model.by_hand import HandResult, Mark, WrittenAnswer, digest
from autograder.model.errors import InputError
from autograder.model.key import Key
from autograder.model.result import GRADED, Row
from autograder.model.show import listing
from autograder.model.verdict import Status, Verdict


class Desk:
    """It refuses a bad file at once, before any code runs. `identity` names the assignment."""

    def __init__(self, record: Record, paths: Sequence[Path], identity: Any) -> None:
        self._record, self.papers = record, Papers.of(record)
        papers, self._ledgers = self.papers, dict[str, Ledger]()
        papers.assignment = papers.assignment or digest(identity)
        # A marker's next file often has the name of their last, and must not wipe its marks.
        papers.files = {path.name: papers.files.get(path.name, []) for path in paths}
        self._new = []
        for path in paths:
            if (file := read_marks_file(path)).assignment != papers.assignment:
                raise _stranger(path.name)
            if (kept := record.store(path.read_bytes(), path.name)) not in papers.files[path.name]:
                papers.files[path.name].append(kept)
                self._new.append(file)

    def open(self, key: Key, title: str) -> None:
        self.papers.title = title
        stored = [self._record.stored(f) for files in self.papers.files.values() for f in files]
        files = list(map(read_marks_file, stored))
        self._ledgers = {
            name: Ledger(question, [f.questions[name] for f in files if name in f.questions])
            for name, question in key.written.items()
        }
        self.papers.questions = {name: _as_data(each) for name, each in self._ledgers.items()}

    @property
    def notices(self) -> list[str]:
        return [notice for ledger in self._ledgers.values() for notice in ledger.notices]

    def refuse_other_classes(self) -> None:
        """Another class may have been set the same questions."""
        known = {
            answer["id"]
            for student in self.papers.students.values()
            for question in student.values()
            for answer in question["answers"]
        }
        for file in self._new:
            marked = {answer for question in file.questions.values() for answer in question.marks}
            if marked and not marked & known:
                raise _stranger(file.name)

    def marked(self, row: Row, work: str) -> Row:
        """With the markers' marks in it. `work` stands for the student's files."""
        if not self._ledgers or row.marked.state != GRADED:
            return row
        row = replace(row, adjustments=list(row.adjustments), by_hand={})
        verdicts = dict(row.marked.verdicts)
        for name in self._ledgers.keys() & verdicts.keys():
            trail = self.papers.students.setdefault(row.student.id, {}).setdefault(name, {})
            before = [answer["id"] for answer in trail.setdefault("answers", [])]
            verdict = self._filed(verdicts[name], trail, work)
            has_old_setting = _drop_outdated_setting(row, name, trail, before[-1:])
            if trail["answers"][-1]["id"]:
                verdict = self._judged(verdict, trail, row, has_old_setting)
                self._queue(row, name, trail, has_old_setting)
            elif len(trail["answers"]) > 1:
                if name not in row.student.left_behind:  # Which says so already.
                    verdict.flag = "is blank, and had an answer in an earlier upload"
            elif "set" in trail and row.adjustments_to(name):
                # The answer was read somewhere that we cannot see, so any change may be to it.
                if trail.get("set_for", [])[:-1] != trail["set"]:
                    trail["set_for"] = [*trail["set"], work]
                if trail["set_for"][-1] != work:
                    row.student.concerns.append(
                        f"has handed in new work since the mark for {name} was set. Read it "
                        "again, and change that row's mark or comment"
                    )
            verdicts[name] = verdict
        return replace(row, marked=replace(row.marked, verdicts=verdicts))

    def _filed(self, verdict: Verdict, trail: dict[str, Any], work: str) -> Verdict:
        """Put the answer last in the student's `trail`, and take it out of the verdict."""
        answer, answers = WrittenAnswer(**verdict.answer), trail["answers"]
        prompt = digest(self._ledgers[verdict.name].question.prompt)
        last = answers[-1] if answers else {}
        # The same files hold the same answer, though a mended prompt or a newer library may
        # make it look like another.
        if not (last.get("work") == work and (last["prompt"] != prompt or last["is_drawn"])):
            last = {"id": answer.id if answer else "", "work": work, "prompt": prompt}
            last["file"] = self._record.store(json.dumps(verdict.answer).encode())
            last["is_drawn"] = answer.is_drawn
            answers[:] = [*(each for each in answers if each["id"] != last["id"]), last]
        if answer and not last["id"]:
            return Verdict(verdict.name, verdict.points, Status.NOT_ATTEMPTED)
        return replace(
            verdict, answer={}, status=Status.NOT_GRADED if last["id"] else verdict.status
        )

    def _judged(
        self, verdict: Verdict, trail: dict[str, Any], row: Row, has_old_setting: bool
    ) -> Verdict:
        name, answer = verdict.name, trail["answers"][-1]
        ledger = self._ledgers[name]
        standing, question = ledger.standing(answer["id"]), ledger.question
        worths = {m.stamp: worth for m in standing if (worth := ledger.worth(m)) is not None}
        marks = [mark for mark in standing if mark.stamp in worths]
        is_disputed, scale = len(set(worths.values())) > 1, verdict.points / question.out_of
        mark = marks[-1] if marks and not is_disputed else None
        read = partial(read_answer, self._record, answer["file"])
        row.by_hand[name] = HandResult(answer["id"], read, ledger.rubric, scale, mark, is_disputed)
        concerns = [f"was flagged by {m.marker}: {m.note}" for m in standing if m.is_flagged]
        if len({frozenset(each.items or ()) for each in marks}) > 1:
            given = listing([f"{m.marker} gave {worths[m.stamp] * scale:g}" for m in marks])
            outcome = "so it has no mark" if is_disputed else "for different items"
            concerns.append(f"has markers who disagree: {given}, {outcome}")
        if any(each.items and each not in marks for each in standing):
            concerns.append("was marked with an item that the rubric no longer has")
        if has_old_setting and not mark:
            concerns.append(
                f"has changed since its mark was set to {trail['set'][0]:g}. Mark it again, or "
                "change that row's mark or comment"
            )
        verdict = replace(verdict, flag="; ".join(c.removesuffix(": ") for c in concerns))
        if mark:
            credit = worths[mark.stamp] / question.out_of
            status = Status.CORRECT if credit >= 1 else Status.PARTIAL if credit else Status.WRONG
            verdict = replace(verdict, status=status, credit=credit, advice="")
            if credit < 1:
                verdict.section, verdict.link = question.section, question.link
        return verdict

    def _queue(self, row: Row, name: str, trail: dict[str, Any], has_old_setting: bool) -> None:
        ledger, answer, student = self._ledgers[name], trail["answers"][-1], row.student
        entry = self.papers.questions[name]["answers"].setdefault(
            answer["id"],
            {"file": answer["file"], "is_waiting": False, "names": [], "earlier": []}
            | {"replaces": ledger.stamps(answer["id"])},
        )
        is_set = any(c.set is not None and c.exercise in (name, "") for c in row.adjustments)
        entry["is_waiting"] |= not (row.by_hand[name].mark or is_set)
        entry["names"] += [student.id, student.name, row.marked.student_id, *student.aliases]
        earlier = list(_earlier_marks(ledger, trail["answers"]))
        if has_old_setting:
            mark = Mark("an adjustment", 0, None, trail["set"][1])
            earlier.append(vars(mark) | {"worth": trail["set"][0] / row.by_hand[name].scale})
            earlier[-1]["file"] = next(
                each["file"] for each in trail["answers"] if each["id"] == trail["set"][2]
            )
        entry["earlier"] += [each for each in earlier if each not in entry["earlier"]]


def _earlier_marks(ledger: Ledger, answers: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """Those of the latest answer that has any. One with a `file` is of an earlier answer."""
    for answer in reversed(answers):
        if marks := ledger.standing(answer["id"]):
            file = "" if answer is answers[-1] else answer["file"]
            yield from (vars(mark) | {"worth": ledger.worth(mark), "file": file} for mark in marks)
            return


def _drop_outdated_setting(row: Row, name: str, trail: dict[str, Any], last_run: list[str]) -> bool:
    """A `set` adjustment too belongs to the answer that was read. Returns whether one went."""
    now = trail["answers"][-1]["id"]
    if not (settings := [change for change in row.adjustments_to(name) if change.set is not None]):
        return False
    given = [settings[0].set, min(change.comment for change in settings)]
    if "set" not in trail:  # Whoever wrote it had only the last run's answer to read.
        trail["set"] = [*given, next(filter(None, last_run), now)]
    elif trail["set"][:2] != given:
        trail["set"] = [*given, now]
    if trail["set"][2] != now:
        row.adjustments[:] = [change for change in row.adjustments if change not in settings]
    return trail["set"][2] != now


def _as_data(ledger: Ledger) -> dict[str, Any]:
    question = ledger.question
    fields = ("name", "title", "kind", "prompt", "model_answer", "out_of")
    return {name: getattr(question, name) for name in fields} | {
        "rubric": [vars(i) | {"declared": ledger.declared.get(i.id)} for i in ledger.rubric],
        "edited": ledger.edited,
        "answers": {},
    }


def _stranger(name: str) -> InputError:
    return InputError(f"{name} holds the marks of another assignment, so nothing was changed.")
