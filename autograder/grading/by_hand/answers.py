"""The verdict on a written question before anyone has read it: blank, or an answer that waits."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from autograder.grading.file_choice import is_named_as_final, title_of
from autograder.grading.trail import Trail
from autograder.model.by_hand import EMBEDDED_PICTURE, WrittenAnswer
from autograder.model.key import Key
from autograder.model.limits import remedy_for
from autograder.model.problem import WrittenKey
from autograder.model.show import listing
from autograder.model.verdict import Status, Verdict
from autograder.submission.cells import Cell
from autograder.submission.passages import passages
from autograder.submission.work import Work
from autograder.submission.written import Sheet, answer_in

WAITING = "This one is marked by hand."
_DOCUMENT = re.compile(r"(?i)(?<!readme)\.(pdf|docx?|odt|rtf|md|txt|png|jpe?g|svg|heic)$")
Draw = Callable[[Sequence[Cell]], tuple[list[str], Trail]]


class WrittenWork:
    """`draw` runs a file up to some of its cells, and returns their pictures."""

    def __init__(self, work: Work, key: Key, draw: Draw) -> None:
        self._work, self._key, self._draw = work, key, draw
        self._sheets = {
            file: Sheet(passages(file, cells, work.upload.files), key)
            for file, cells in work.every_cell.items()
        }

    def verdict(self, question: WrittenKey) -> Verdict:
        found = {file: own for file, s in self._sheets.items() if (own := s.own(question))}
        if not found:
            return self._blank(question)
        *others, file = sorted(found, key=lambda f: (not _is_script(f), is_named_as_final(f)))
        answer = answer_in(found[file])
        verdict = Verdict(question.name, question.points, Status.NOT_GRADED, advice=WAITING)
        if rivals := [other for other in others if answer_in(found[other]).id != answer.id]:
            verdict.notes.append(f"Taken from {file}. Another answer is in {listing(rivals)}.")
        # A second upload of one file is meant to replace the first.
        if rivals := [other for other in rivals if title_of(other) != title_of(file)]:
            verdict.doubts.append(f"has another answer to {question.name} in {listing(rivals)}")
        cells = [cell for passage in found[file] if passage.is_code for cell in passage.cells]
        has_picture = answer.pictures or EMBEDDED_PICTURE.search(answer.text)
        if question.kind == "plot" and cells and not has_picture:
            answer = self._drawn(answer, cells, verdict)
        return replace(verdict, answer=dict(vars(answer)), file=file)

    def _drawn(self, answer: WrittenAnswer, cells: list[Cell], verdict: Verdict) -> WrittenAnswer:
        pictures, trail = self._draw(cells)
        failures = list(trail.failures.values())
        what = "The grader ran the code and drew this." if pictures else "The code drew none."
        if failures or trail.gave_up:
            cause = trail.gave_up or failures[-1].stopped
            error = failures[-1].error if failures and not cause else None
            cause = f"raised {error.error}" if error else cause
            what += f" The notebook {cause}."
            if not pictures:
                remedy = remedy_for(cause) or "run it yourself if you trust it"
                verdict.doubts.append(f"saved no plot, and when run for one it {cause} ({remedy})")
        remark = f"No picture was saved. {what}"
        return replace(answer, pictures=pictures, is_drawn=bool(pictures), remark=remark)

    def _blank(self, question: WrittenKey) -> Verdict:
        name, sheets = question.name, self._sheets.values()
        verdict = Verdict(name, question.points, Status.NOT_ATTEMPTED)
        verdict.advice = "There is nothing of yours under this question's heading."
        lack = "has nothing under its heading"
        if not any(sheet.has_heading(name) for sheet in sheets):
            verdict.advice = f"We found no heading with `{name}` in it, and so no answer."
            lack = "has no heading"
        upload = self._work.upload
        documents = [
            file
            for file in [*upload.files, *upload.too_big]
            if _DOCUMENT.search(file) and file.rpartition("/")[2] not in self._key.data
        ]
        if stray := next((each for sheet in sheets for each in sheet.strays(question)), None):
            start = " ".join(EMBEDDED_PICTURE.sub("", stray.text).split())[:60]
            where = f'{stray.place} ("{start}")'
        elif documents:
            where = listing(documents[:3], "or")
        else:
            return verdict
        verdict.notes.append(f"If your answer is in {where}, tell your instructor.")
        verdict.doubts.append(f"{name} {lack}, but the answer may be in {where}")
        return verdict


def _is_script(file: str) -> bool:
    return file.lower().endswith(".py")
