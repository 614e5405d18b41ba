"""Write a page for each marker. This is the whole of `autograder mark` as a library call."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from autograder.grading.by_hand.papers import Papers, read_answer, share_out
from autograder.grading.record.folder import MARKING, RECORD, open_record
from autograder.model.errors import InputError, unknown
from autograder.model.files import write_atomically
from autograder.report.marking_page import marking_page


def write_marking_pages(
    out: Path, markers: Sequence[str], questions: Sequence[str] = (), with_marked: bool = False
) -> dict[Path, int]:
    """Returns each page, with the number of answers in it. Nobody gets an empty one."""
    _check_names(markers)
    if not (out / ".state" / RECORD).exists():
        raise InputError(f"Nothing has been graded in {out}. Name the --out of `autograder grade`.")
    with open_record(out) as record:
        papers = Papers.of(record)
        if not papers.questions:
            raise InputError(f"The assignment in {out} has no question that is marked by hand.")
        if strangers := [name for name in questions if name not in papers.questions]:
            raise unknown("written question", strangers[0], papers.questions)
        answers = {
            name: [
                i for i, each in question["answers"].items() if with_marked or each["is_waiting"]
            ]
            for name, question in papers.questions.items()
            if name in questions or not questions
        }
        pages = {}
        for marker, share in share_out(record, answers, markers).items():
            if not share:
                continue
            own = [
                papers.questions[name]
                | {"answers": {i: papers.questions[name]["answers"][i] for i in ids}}
                for name, ids in share.items()
            ]
            read = partial(read_answer, record)
            path = out / MARKING / f"{marker}.html"
            write_atomically(path, marking_page(papers.assignment, papers.title, marker, own, read))
            pages[path] = sum(map(len, share.values()))
        return pages


def _check_names(markers: Sequence[str]) -> None:
    if not markers:
        raise InputError("Name the markers, as in --markers first,second.")
    for marker in markers:
        if not re.fullmatch(r"\w[\w .'-]{0,59}", marker):
            raise InputError(f"{marker!r} cannot name a marker's file. Use letters and digits.")
        if [other.casefold() for other in markers].count(marker.casefold()) > 1:
            raise InputError(f"Two markers are called {marker}. Give each a name of their own.")
