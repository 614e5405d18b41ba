"""Read a deck's Markdown into slides, columns and steps."""

import re
from dataclasses import dataclass, field
from pathlib import Path

PAUSE, NEXT_COLUMN = ". . .", "|||"
REFERENCE = re.compile(r"@(\w+)\s*(.*)")
NOTES = re.compile(r"Notes(?: \((\d+(?:\.\d+)?) min\))?:(.*)")


class DeckError(Exception):
    def __init__(self, message: str, line: int) -> None:
        super().__init__(message)
        self.line = line


@dataclass(frozen=True)
class Reference:
    kind: str
    words: str
    line: int


@dataclass
class Slide:
    """A column is a list of steps, of which the first is there from the start."""

    title: str
    columns: list[list[list[str | Reference]]] = field(default_factory=lambda: [[[]]])
    notes: list[str] = field(default_factory=list)
    minutes: float = 0

    @property
    def references(self) -> list[Reference]:
        lines = (line for column in self.columns for step in column for line in step)
        return [line for line in lines if isinstance(line, Reference)]


def source_of(lesson: Path) -> Path:
    return lesson.parent / "slides" / f"{lesson.stem}.md"


def read_slides(text: str, title: str) -> list[Slide]:
    """What comes before the first heading goes on the title slide."""
    slides, fence, opened = [Slide(title)], "", 0
    for number, line in enumerate(text.splitlines(), 1):
        slide, bare = slides[-1], line.rstrip()
        if fence or bare == "$$" or re.fullmatch(r"```[^`]*", bare):
            (slide.notes or slide.columns[-1][-1]).append(line)
            if not fence:
                fence, opened = bare[:3], number
            elif bare.endswith(fence):
                fence = ""
        elif line.startswith("## "):
            slides.append(Slide(bare[3:]))
        else:
            _add_line(slide, bare, number)
    if fence:
        raise DeckError(f"This {fence} is never closed.", opened)
    return slides


def _add_line(slide: Slide, line: str, number: int) -> None:
    steps, reference = slide.columns[-1], REFERENCE.fullmatch(line)
    if notes := NOTES.fullmatch(line):
        slide.minutes += float(notes[1] or 0)
        slide.notes.append(notes[2].strip())
    elif line.startswith("Notes ("):
        raise DeckError("Begin the notes like this: Notes (2 min):", number)
    elif slide.notes:
        if reference or line in (PAUSE, NEXT_COLUMN):
            raise DeckError(f"Move {line!r} above the notes, which end a slide.", number)
        slide.notes.append(line)
    elif line == NEXT_COLUMN:
        slide.columns.append([[]])
    elif line == PAUSE:
        steps.append([])
    elif line.startswith("+ "):
        steps.append([line])
    else:
        steps[-1].append(Reference(reference[1], reference[2], number) if reference else line)
