"""All the faults of a deck, found without building it."""

from collections.abc import Iterator
from pathlib import Path

from ..quiz import quiz_file
from ..quiz_faults import questions_in
from ..slides.lesson import Lesson, the_one
from ..slides.source import DeckError, Reference, Slide, read_slides, source_of


def deck_faults(lesson: Lesson, problems: list[str]) -> list[str]:
    """`problems` are the names of the lesson's own, if the site publishes them."""
    path = source_of(lesson.path)
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except UnicodeError:
        return [f"{path}: This cannot be read. Save it as plain text, in UTF-8."]
    errors: list[DeckError] = []
    slides: list[Slide] = []
    while not slides:
        try:
            slides = read_slides("\n".join(lines), lesson.title)
        except DeckError as error:
            errors.append(error)
            lines[error.line - 1] = ""  # Read on without it.
    for slide in slides:
        is_alone = slide is not slides[0] and len(list(_content(slide))) == 1
        for reference in slide.references:
            try:
                _look_up(reference, lesson, problems, is_alone)
            except DeckError as error:
                errors.append(error)
    return [f"{path}:{e.line}: {e}" for e in sorted(errors, key=lambda error: error.line)]


def _content(slide: Slide) -> Iterator[str | Reference]:
    return (line for column in slide.columns for step in column for line in step if line)


def _look_up(reference: Reference, lesson: Lesson, problems: list[str], is_alone: bool) -> None:
    if reference.kind == "problem" and is_alone:
        names = problems
    elif reference.kind == "quiz":  # The quiz's own faults are reported once, with the quiz.
        names = questions_in(quiz_of(lesson.path))
    else:
        # An explorer's data is slow to make.
        (lesson.explorer_name if reference.kind == "explorer" else lesson.show)(reference)
        return
    if names:
        the_one(reference, [(name, name) for name in names])


def quiz_of(lesson: Path) -> Path:
    return quiz_file(lesson.parents[1], lesson.stem)
