"""Give each student a numbered paper, and write the papers and their answers as HTML."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from autograder.handout.exam.content import decimal, rounded
from autograder.handout.exam.questions import Asked
from autograder.handout.exam.record import Paper, digest
from autograder.intake.roster import enrol, read_people
from autograder.intake.tables import plain
from autograder.model.errors import InputError
from autograder.model.markup import as_html, as_inline_html
from autograder.model.problem import ProblemKey, as_id
from autograder.model.show import count, first_few


def enter_roster(papers: list[Paper], roster: Path) -> list[str]:
    """Add a paper for each newcomer. Nobody's number changes, and none is used twice."""
    people: dict[str, tuple[str, str]] = {}
    for student in enrol([], read_people(roster), is_gradebook=False, times_matter=False)[0]:
        student_id = next(iter(student.aliases), "")
        if (key := _identity(student_id, student.name)) in people:
            raise InputError(
                f"{roster} has {student_id or student.name} twice. Give each student an id of "
                "their own."
            )
        people[key] = student_id, student.name
    if not people:
        raise InputError(f"{roster} has no students in it.")
    gone = []
    for paper in papers:
        if key := _identity(paper.student_id, paper.name):
            if key not in people and not paper.has_left:
                gone.append(paper.name or paper.student_id)
            paper.has_left = key not in people
            paper.student_id, paper.name = people.pop(key, (paper.student_id, paper.name))
    papers += [Paper(n, *person) for n, person in enumerate(people.values(), len(papers) + 1)]
    return (
        [f"No longer on the roster: {first_few(gone)}. Only their answers are kept."]
        if gone
        else []
    )


def deal(papers: Sequence[Paper], questions: Sequence[Asked], most: int) -> None:
    """In turn, so that papers with neighbouring numbers differ."""
    for problem in questions:
        if isinstance(problem, ProblemKey):
            for paper in papers:
                index = (paper.number - 1) % min(most, len(problem.variants))
                paper.variants.setdefault(problem.name, index)


def papers_page(title: str, questions: Sequence[Asked], papers: Sequence[Paper]) -> bytes:
    """The template is never given an answer."""
    return _page("papers.html", title, [question.practice for question in questions], papers)


def answers_page(title: str, questions: Sequence[Asked], papers: Sequence[Paper]) -> bytes:
    holders: dict[str, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for paper in papers:
        for name, index in paper.variants.items():
            holders[name][index].append(paper.number)
    return _page("answers.html", title, questions, papers, holders=holders)


def _page(
    name: str, title: str, questions: Sequence[Asked], papers: Sequence[Paper], **more: Any
) -> bytes:
    def code(paper: Paper) -> str:
        """The same on a paper and on its answers, and on no other exam's."""
        problems = (each for each in questions if isinstance(each, ProblemKey))
        return digest([each.variants[paper.variants[each.name]].code for each in problems])[:6]

    loader = jinja2.FileSystemLoader(Path(__file__).parent / "templates")
    pages = jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    pages.filters |= {"markdown": cache(as_html), "inline": cache(as_inline_html), "code": code}
    pages.filters |= {"counted": count, "decimal": decimal, "rounded": rounded}
    text = pages.get_template(name).render(title=title, questions=questions, papers=papers, **more)
    return text.encode(errors="replace")


def _identity(student_id: str, name: str) -> str:
    return as_id(student_id) or plain(name)
