"""Tell a student what became of their code: what failed, and what got in the way."""

import re
from collections.abc import Sequence
from itertools import dropwhile, takewhile

from autograder.grading.trail import Moment, Trail, Try, When
from autograder.judge import not_attempted
from autograder.model.key import Key
from autograder.model.problem import ProblemKey
from autograder.model.show import listing
from autograder.model.verdict import Status, Verdict
from autograder.submission import mentions
from autograder.submission.cells import Cell
from autograder.submission.work import Work

MAX_CODE_SHOWN = 6000
MAX_FAILURES_NOTED = 5
_BLANK = r"""\s*(None\b|\{(\s*"[^"]*": None,?)*\s*\})"""
# Work that earns nothing here, but may deserve something from a person.
_WORTH_A_LOOK = {
    "syntax_error": "has a syntax error",
    "never_defined": "is in code that did not run",
    "in_markdown": "is in a Markdown cell",
    "misspelt_name": "may be under a misspelt name",
    "parts_outside": "has its parts in variables of their own",
}


def unanswered(name: str, key: Key, work: Work, trails: Sequence[Trail]) -> Verdict:
    has_stub = any(trail.stubs[name] for trail in trails)
    verdict = not_attempted(
        key[name], "" if has_stub else f"No function called `{name}` was found."
    )
    failures = [f for trail in trails for f in trail.failures_near(name)]
    stubs = [stub for trail in trails for stub in trail.stubs[name]]
    written = [
        failure
        for failure in failures
        if name in mentions.bound(failure.cell.source)
        and not any(stub.source in failure.cell.source for stub in stubs)
    ]
    cell = None
    if written:
        verdict.mistake = "syntax_error" if written[-1].is_syntax_error else "never_defined"
        verdict.advice, cell = str(written[-1]), written[-1].cell
    elif text := work.text_cell_with(name):
        verdict.mistake = "in_markdown"
        verdict.advice = f"Your answer is in a Markdown cell, where it cannot run: {text.place}."
    elif (typo := work.misspelling_of(name, key.order)) and not _is_helper(typo[0], trails):
        verdict.mistake, cell = "misspelt_name", typo[1]
        verdict.advice = (
            f"No answer is called `{name}`. The name seems to be misspelt as `{typo[0]}`, "
            f"in {cell.title}."
        )
    elif work.unreadable:
        verdict.notes.append(f"It may be in a file that could not be read: {work.unreadable[0]}.")
    if verdict.mistake:
        verdict.status, verdict.flag = Status.ERROR, _WORTH_A_LOOK[verdict.mistake]
    if cell:
        verdict.file, verdict.code = cell.file, cell.source[:MAX_CODE_SHOWN]
        verdict.spans = [[cell.place, cell.line, verdict.code.count("\n") + 1]]
    return verdict


def explain_absence(
    verdict: Verdict, problem: ProblemKey, work: Work, trails: Sequence[Trail]
) -> None:
    """A problem has no value. Say where an answer to it seems to be, if anywhere."""
    name, parts = verdict.name, problem.variants[0].parts
    assignment = re.compile(rf"(?m)^\W*{name} *=(?!=|{_BLANK})")
    failures = [f for trail in trails for f in trail.failures.values()]
    near = _cells_under(name, work)
    texts = [c for c in work.text_cells if c in near or assignment.search(c.source)]
    loose = {part.name for part in parts} & mentions.bound("\n".join(c.source for c in near))
    if failed := [failure for failure in failures if assignment.search(failure.cell.source)]:
        verdict.mistake = "syntax_error" if failed[-1].is_syntax_error else "never_defined"
        verdict.advice = str(failed[-1])
        if any(part.options for part in parts):
            verdict.notes.append("A choice must stand in quotes.")
    elif texts:
        verdict.mistake = "in_markdown"
        verdict.advice = f"Your answer seems to be in a Markdown cell: {texts[0].place}."
    elif loose:
        verdict.mistake = "parts_outside"
        verdict.notes.append(f"`{min(loose)}` is a variable of its own, and not in `{name}`.")
    if verdict.mistake:
        verdict.status, verdict.flag = Status.ERROR, _WORTH_A_LOOK[verdict.mistake]


def _cells_under(problem: str, work: Work) -> list[Cell]:
    """From the one that shows the problem, up to the next heading."""
    call, found = re.compile(rf"""problem\(["']{problem}["']"""), list[Cell]()
    for cells in work.every_cell.values():
        rest = dropwhile(lambda cell: not (cell.is_code and call.search(cell.source)), cells)
        found += takewhile(lambda cell: cell.is_code or not cell.source.startswith("#"), rest)
    return [cell for cell in found if cell.source.strip()]


def _is_helper(function: str, trails: Sequence[Trail]) -> bool:
    bests = [trail.best(name) for trail in trails for name in list(trail.tries)]
    return any(function in best.sighting.names for best in bests if best)


def notes_on(name: str, trail: Trail, best: Try, is_right: bool) -> list[str]:
    failures = trail.failures_near(name)
    if is_right and best.moment.when is not When.FAILED_CELLS_RERUN:
        # Only one that may hold a later version, which the student thinks was graded.
        later = {cell.place for cell in trail.cells[best.moment.position + 1 :]}
        failures = [
            f for f in failures if f.cell.place in later and name in mentions.defined(f.cell.source)
        ]
    notes = list(dict.fromkeys(map(str, failures)))[:MAX_FAILURES_NOTED]
    below = trail.cells[trail.last_binder.get(name, len(trail.cells)) + 1 :]
    if stubs := [stub for stub in trail.stubs[name] if stub in below]:
        notes.append(f"Your answer was graded, not the untouched stub in {stubs[-1].title}.")
    return notes + _obstacle(name, trail, best)


def _obstacle(name: str, trail: Trail, best: Try) -> list[str]:
    """What kept the end of the notebook from earning the mark that was given."""
    end = Moment(len(trail.cells), When.END)
    at_end = trail.tries[name].get(end)
    if end not in trail.tries[name] or (at_end and at_end.verdict.credit >= best.verdict.credit):
        return []
    if best.moment.when is When.FAILED_CELLS_RERUN:
        places = [failure.cell.title for failure in trail.failures_near(name)]
        places = places or [cell.title for cell in trail.failures if cell in trail.cells]
        where = f"gets stuck in {places[0]}" if places else "never defines it"
        return [
            f"Run from the top, your notebook {where}. This is the mark after that code was run "
            "again, a statement at a time."
        ]
    before = best.sighting.names
    changed = [n for n in before if n in trail.last_binder and n in _changes(before, at_end, name)]
    culprit = "a later cell changes something that it needs"
    if changed:
        position = max(trail.last_binder[each] for each in changed)
        names = listing([f"`{n}`" for n in changed if trail.last_binder[n] == position])
        culprit = f"{trail.cells[position].title} changes {names}"
    given = "with that undone"
    if best.moment.position < len(trail.cells):
        given = f"as it stood in {trail.cells[best.moment.position].title}"
    return [
        f"At the end of your notebook this answer does worse, because {culprit}. "
        f"It was marked {given}."
    ]


def _changes(before: dict[str, str], at_end: Try | None, name: str) -> set[str]:
    if not at_end or at_end.sighting.names.get(name) != before.get(name):
        return {name}
    return {n for n, value in at_end.sighting.names.items() if before.get(n) != value}


def failed_code(trails: Sequence[Trail]) -> list[str]:
    return list(dict.fromkeys(str(f) for trail in trails for f in trail.failures.values()))[:50]


def skipped_code(trails: Sequence[Trail]) -> list[str]:
    return [f"{trail.not_run[0].title} and after" for trail in trails if trail.not_run]
