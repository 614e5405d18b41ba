"""The whole of `autograder exam`, as a library call."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from autograder.author.course import Course
from autograder.handout.exam.canvas import canvas_cautions, canvas_quiz
from autograder.handout.exam.moodle import moodle_bank
from autograder.handout.exam.papers import answers_page, deal, enter_roster, papers_page
from autograder.handout.exam.questions import (
    Asked,
    Declared,
    as_recorded,
    cautions,
    choose,
    extended,
    summary,
)
from autograder.handout.exam.record import (
    PRIVATE,
    RECORD,
    WAYS_OUT,
    Paper,
    Record,
    read_record,
    refuse_strangers,
    save,
    set_aside,
)
from autograder.handout.giveaways import refuse_giveaways
from autograder.model.errors import InputError
from autograder.model.key import Key
from autograder.model.problem import ProblemKey
from autograder.model.show import count, first_few

BANK_VARIANTS = 20
# In fewer variants, a statement may hold its answer by chance.
SAMPLE = 12
PAPERS, ANSWERS = "papers.html", f"{PRIVATE}/answers.html"
BANKS = {"moodle": f"{PRIVATE}/moodle.xml", "qti": f"{PRIVATE}/canvas.zip"}


@dataclass(frozen=True)
class Request:
    format: str
    out: Path
    chapters: Sequence[str] = ()
    names: Sequence[str] = ()
    variants: int | None = None
    roster: Path | None = None
    title: str = ""
    mend: bool = False
    overwrite: bool = False


def write_exam(course: Course, request: Request) -> list[str]:
    """Returns what to tell the user. Nothing is written until everything has been made."""
    out, is_print = request.out, request.format == "print"
    if request.roster and not is_print:
        raise InputError("--roster is for --format print. A platform deals the variants itself.")
    questions, news = choose(course, request.chapters, request.names)
    record = _record_for(questions, request)
    if record.questions:  # Their numbers are on the papers, whatever the solutions' order is now.
        questions.sort(key=lambda question: list(record.questions).index(question.name))
    old_papers, wanted = len(record.papers), request.variants or BANK_VARIANTS
    if is_print:
        news += _add_papers(record.papers, request)
        total = len(record.papers)
        wanted = min(request.variants or total, total) if total > old_papers else 1
    with course.in_folder():
        asked = [as_recorded(question, record) for question in questions]
        changes = _changes(asked, record, request)
        asked = [
            extended(*pair, record.seed, wanted) for pair in zip(questions, asked, strict=True)
        ]
        samples = [
            extended(*pair, record.seed, SAMPLE) for pair in zip(questions, asked, strict=True)
        ]
    refuse_giveaways(questions, Key({}, {}).holding(samples))
    record.questions = {each.name: summary(each) for each in asked}
    record.title = " ".join(request.title.split()) or record.title or _title(questions)
    news += [*changes, *cautions(questions, asked, wanted)]
    if is_print:
        deal(record.papers, asked, wanted)
        files, last_words = _printed(asked, record, old_papers, out)
    else:
        files, last_words = _bank(asked, record, wanted, request)
    if not (request.overwrite or changes):
        refuse_strangers(out, record, files)
    elif earlier := set_aside(out, [*_recorded_files(out), *files]):
        news.append(f"Moved the files of the exam as it was to {earlier}.")
    save(out, record, files)
    return [*news, *last_words]


def _record_for(questions: Sequence[Declared], request: Request) -> Record:
    record = Record() if request.overwrite else read_record(request.out)
    if request.mend and not record.questions:
        raise InputError(f"There is no {request.out / RECORD} to mend. Give the first --out.")
    if record.questions and record.questions.keys() != {each.name for each in questions}:
        raise InputError(
            f"{request.out} holds an exam of other questions "
            f"({first_few(list(record.questions))}), so nothing was written. {WAYS_OUT}"
        )
    return record


def _recorded_files(out: Path) -> list[str]:
    names = [PAPERS, ANSWERS, *BANKS.values()]
    with suppress(InputError):  # A damaged record is set aside like any other.
        names = list(read_record(out).files)
    return names


def _title(questions: Sequence[Declared]) -> str:
    titles = {question.chapter.title for question in questions}
    return titles.pop() if len(titles) == 1 else "Exam"


def _add_papers(papers: list[Paper], request: Request) -> list[str]:
    if request.roster:
        return enter_roster(papers, request.roster)
    if not (papers or request.variants):
        raise InputError("Say how many papers to make with --variants N, or give a --roster.")
    papers += [Paper(n) for n in range(len(papers) + 1, (request.variants or 0) + 1)]
    return []


def _changes(asked: Sequence[Asked], record: Record, request: Request) -> list[str]:
    pairs = [(a.name, summary(a), record.questions[a.name]) for a in asked if record.questions]
    if not (changed := [name for name, new, old in pairs if new != old]):
        return []
    if not request.mend:
        raise InputError(
            f"The solutions of {first_few(changed)} have changed since {request.out} was written, "
            "so nothing was written. Add --mend to take the change and keep the rest of the exam."
        )
    if restated := [name for name, new, old in pairs if new.asked != old.asked]:
        return [
            f"Mended {first_few(changed)}. What students see of {first_few(restated)} has "
            "changed: print or import again, or mark the old papers with the old answers."
        ]
    return [f"Mended the answers to {first_few(changed)}. Papers stay good; import a bank again."]


def _printed(
    asked: Sequence[Asked], record: Record, old_papers: int, out: Path
) -> tuple[dict[str, bytes], list[str]]:
    papers = [paper for paper in record.papers if not paper.has_left]
    files = {
        ANSWERS: answers_page(record.title, asked, record.papers),
        PAPERS: papers_page(record.title, asked, papers),
    }
    news = ["Kept the papers that were there."] if old_papers else []
    if old_papers and (added := record.papers[old_papers:]):
        name = f"papers-from-{added[0].number}.html"
        files[name] = papers_page(record.title, asked, added)
        news.append(f"Added {count(len(added), 'paper')}, also in {out / name}.")
    spares = sum(not (paper.name or paper.student_id) for paper in papers)
    unnamed = f" ({spares} with no name)" if 0 < spares < len(papers) else ""
    return files, [
        *news,
        f"Print {out / PAPERS}: {count(len(papers), 'paper')}{unnamed} of {_size(asked)}.",
        f"The answers are in {out / ANSWERS}. Keep {out / PRIVATE} to yourself.",
    ]


def _bank(
    asked: Sequence[Asked], record: Record, wanted: int, request: Request
) -> tuple[dict[str, bytes], list[str]]:
    asked = [
        replace(each, variants=each.variants[:wanted]) if isinstance(each, ProblemKey) else each
        for each in asked
    ]
    name = BANKS[request.format]
    holds = f"{_size(asked)}, with up to {count(wanted, 'variant')} each"
    if request.format == "moodle":
        return {name: moodle_bank(record.title, asked)}, [
            f"Import {request.out / name} into a question bank, as Moodle XML: {holds}.",
            "In the quiz, add one random question from each category, and set its mark.",
        ]
    return {name: canvas_quiz(record.title, asked, record.seed)}, [
        *canvas_cautions(asked),
        f"Import {request.out / name} into Canvas, as a QTI .zip file: {holds}.",
    ]


def _size(asked: Sequence[Asked]) -> str:
    points = sum(each.points for each in asked)
    return f"{count(len(asked), 'question')} and {count(points, 'point')}"
