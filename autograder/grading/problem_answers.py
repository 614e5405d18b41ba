"""What a notebook gives as its answers to problems, and which of those to mark."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from autograder.grading.file_choice import is_named_as_final
from autograder.judge.problems import UNREADABLE_ANSWER, is_blank, judge_problem
from autograder.model.answer import tidy
from autograder.model.key import Key
from autograder.model.problem import STUDENT_ID, ProblemKey, as_id
from autograder.model.show import listing, show
from autograder.model.verdict import Status, Verdict
from autograder.submission import mentions
from autograder.submission.cells import Cell

NO_ID = f"has no {STUDENT_ID}"


class Jottings:
    """The values that one file's problems and id had as it ran. A replay adds nothing."""

    def __init__(self, key: Key, names: Collection[str], cells: Sequence[Cell]) -> None:
        self._key, self._cells = key, cells
        self._values: dict[str, dict[int, Any]] = defaultdict(dict)
        self._checked: dict[str, Any] = {}
        self.chosen: dict[str, int | None] = {}
        self._names = names

    def note(self, position: int, values: Mapping[str, Any]) -> None:
        """A position past the last cell is the second try at the cells that failed."""
        for name, value in values.items():
            is_late = position >= len(self._cells) and self._values[name]
            if not (is_blank(value) or is_late):
                self._values[name][position] = value

    def reply(self, action: str, name: str, student_id: str, detail: Any) -> Any:
        """What `problem` or `check` told the student, who has no secret answer."""
        if name not in self._key.problems:
            return None
        problem = self._key.problems[name].practice
        if action == "show":
            self.chosen[name] = detail if isinstance(detail, int) else None
        index = problem.index_for(as_id(student_id), self.chosen.get(name))
        if action == "show":
            return problem.variants[index].in_full
        if action == "check" and not is_blank(detail):
            self._checked[name] = detail
        verdict = judge_problem(problem, index, detail)
        return vars(verdict) | {"status": str(verdict.status)}

    @property
    def student_id(self) -> str:
        ids = (as_id(value) for value in reversed(self.held(STUDENT_ID)))
        return next(filter(None, ids), "")

    def held(self, name: str) -> list[Any]:
        """In order. Python cannot read `47%`, and misreads `0,47`, so there the text counts."""
        if not self._names:
            return []
        values = dict(self._values[name])
        literal = re.compile(rf"(?m)^{name} *= *([-−–+]? ?[\d.,/ ]*\d *%?) *(?:#.*)?$")
        for position, cell in enumerate(self._cells):
            texts, value = literal.findall(cell.source), values.get(position)
            if texts and (value is None or (isinstance(value, tuple) and self._is_whole(name))):
                values[position] = texts[-1]
        return [values[position] for position in sorted(values)]

    def _is_whole(self, name: str) -> bool:
        return name == STUDENT_ID or len(self._key.problems[name].variants[0].parts) == 1

    def lost_in(self, failed: Iterable[Cell]) -> bool:
        """Whether one of these cells seems to hold an answer that never came."""
        lacking = {name for name in [*self._names, STUDENT_ID] if not self.held(name)}
        return bool(self._names) and any(lacking & mentions.bound(c.source) for c in failed)

    def last_checked(self, name: str) -> list[Any]:
        return [self._checked[name]] if name in self._checked else []


def problem_verdict(
    problem: ProblemKey, files: Mapping[str, Jottings], saved: Mapping[str, bytes]
) -> Verdict:
    """The answer in the last of `files` that has one. `saved` has each file as it was handed in."""
    student_id = id_in(files)
    verdicts = [
        _verdict_in(problem, jottings, jottings.student_id or student_id, file, saved[file])
        for file, jottings in files.items()
        if jottings.held(problem.name)
    ]
    if not verdicts:
        return judge_problem(problem, problem.index_for(student_id), None)
    *others, verdict = sorted(verdicts, key=lambda v: (bool(v.typed), is_named_as_final(v.file)))
    if rivals := [other.file for other in others if other.typed not in ({}, verdict.typed)]:
        verdict.notes.append(f"Graded from {verdict.file}. Another answer is in {listing(rivals)}.")
        verdict.doubts.append(f"has another answer to {problem.name} in {listing(rivals)}")
    return verdict


def id_in(files: Mapping[str, Jottings]) -> str:
    ids = [files[file].student_id for file in sorted(files, key=is_named_as_final)]
    return next(filter(None, reversed(ids)), "")


def _verdict_in(
    problem: ProblemKey, jottings: Jottings, student_id: str, file: str, saved: bytes
) -> Verdict:
    name = problem.name
    index, held = problem.index_for(student_id, jottings.chosen.get(name)), jottings.held(name)
    shown = re.findall(rf"`{name}`, variant ([0-9a-f]{{6}})", saved.decode(errors="replace"))
    every = [judge_as_handed_out(problem, index, value, shown) for value in held]
    # A name that is later reused for a table or a function has not been answered again.
    last = next((each for each in reversed(every) if each.typed), every[-1])
    checked = [judge_as_handed_out(problem, index, v, shown) for v in jottings.last_checked(name)]
    verdict = max([last, *checked], key=lambda each: each.credit)
    verdict.file = file
    if verdict is not last:
        verdict.notes.append(f"This is the value at your last `check`. Later, `{name}` changes.")
        verdict.flag = "was marked as it stood at `check`, and later has another value"
    elif better := [each for each in every if each.credit > verdict.credit]:
        verdict.notes.append(f"The last value of `{name}` counts. An earlier cell has another.")
        verdict.flag = f"had a better answer in an earlier cell: {_typed(better[-1])}"
    elif UNREADABLE_ANSWER in verdict.mistake:
        verdict.flag = f"has an answer that could not be read: {show(held[-1], width=60)}"
    if problem.needs_id and (number := jottings.chosen.get(name)) is not None:
        value = next(v for v, each in zip(held, every, strict=True) if each is last)
        return _for_practice(problem, number, _as_json(value), shown, file)
    if problem.needs_id and not student_id:
        return unidentified(verdict)
    codes = {problem.variant(each).code for each in [index, *problem.earlier_than(index)]}
    has_seen_another = shown and codes.isdisjoint(shown)
    if has_seen_another and not verdict:
        verdict.notes.append("Your notebook shows other numbers than these. Tell your instructor.")
        verdict.doubts.append(
            f"shows another variant of {name} than the one marked ({STUDENT_ID} may have changed "
            "since, or this is not the key that was handed out)"
        )
    return verdict


def _for_practice(
    problem: ProblemKey, number: int, value: Any, codes: list[str], file: str
) -> Verdict:
    """A secret key has no practice variants, so `answer` keeps enough to judge this later."""
    said = show(value, None, 120) if not isinstance(value, str) else tidy(value)[:120]
    return Verdict(
        problem.name,
        problem.points,
        Status.ERROR,
        advice=(
            "This answers a practice variant, such as the site's, and not your own from the "
            f"handout's workbook. Your answer is {said}."
        ),
        flag=f"answers practice variant {number} with {said}, and not the one set for credit",
        file=file,
        answer={"practice": number, "value": value, "codes": codes},
    )


def _as_json(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return _as_json(value.tolist())
    if isinstance(value, dict):
        return {str(name): _as_json(part) for name, part in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_as_json, value))
    return value if isinstance(value, str | int | float | None) else show(value)


def judge_as_handed_out(
    problem: ProblemKey, index: int, value: Any, shown: Collection[str] = ()
) -> Verdict:
    """A mend that changes the numbers or the options never costs those who had the old ones.

    `shown` are the codes of the variants that the saved notebook displays.
    """
    versions = [*problem.earlier_than(index), index]
    variants = {each: problem.variant(each) for each in versions}
    # Of those with the same numbers, the last has the mended answer.
    latest = {repr(variant.substance): each for each, variant in variants.items()}
    seen = {latest[repr(v.substance)] for v in variants.values() if v.code in shown}
    verdicts = {each: judge_problem(problem, each, value) for each in sorted({*latest.values()})}
    best = max(verdicts, key=lambda each: (verdicts[each].credit, each in seen, each == index))
    verdict = verdicts[best]
    if best != index and verdict.typed:
        verdict.notes.append("This problem was changed later. You were marked on it as it was.")
        if not verdict:
            verdict.flag = (
                "was marked on its statement from before the mend, and lost marks against the "
                "answer that it had then"
            )
    elif len(verdicts) > 1 and verdict.typed and not (verdict or seen):
        verdict.flag = "lost marks, and may have had its statement from before the mend"
    return verdict


def unidentified(verdict: Verdict) -> Verdict:
    advice = f"Your notebook sets no `{STUDENT_ID}`, so we cannot tell which numbers you had."
    blank = Verdict(verdict.name, verdict.points, Status.ERROR, advice=advice, doubts=[NO_ID])
    if UNREADABLE_ANSWER in verdict.mistake and not verdict.typed:
        blank.notes.append(verdict.advice)
    return replace(blank, typed=verdict.typed, file=verdict.file)


def _typed(verdict: Verdict) -> str:
    return ", ".join(verdict.typed.values())
