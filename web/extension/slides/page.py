"""A deck's page, for web/src/slides to bring to life."""

import re
from collections.abc import Iterator
from html import escape
from itertools import groupby
from pathlib import Path

from ..prose import block, for_any_browser, inline
from .lesson import Lesson, Problems
from .problem import data_of, statement_of, working_of
from .source import DeckError, Reference, Slide, read_slides, source_of

PAGE = """<!doctype html>
<html lang="en" class="deck print-pdf">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Slides: {title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="../_static/slides.css">
<script defer src="../_static/slides.js"></script>
<script defer src="../_static/mathjax/tex-chtml.js"></script>
</head>
<body>
<noscript>The slides need JavaScript. <a href="{lesson}">Read the lesson</a> instead.</noscript>
<main class="reveal"><div class="slides">
{slides}
</div></main>
</body>
</html>
"""
KEYS = (
    '<p class="keys"><a href="{}">Read the lesson</a> <span><kbd>→</kbd> next</span> '
    "<span><kbd>S</kbd> speaker’s notes</span> <span><kbd>F</kbd> full screen</span> "
    "<span><kbd>?</kbd> all keys</span></p>"
)
ANOTHER = '<button type="button" class="another">Other numbers <kbd>D</kbd></button>'
# The speaker's view has no MathJax, so notes keep only the MathML of a formula.
FOR_MATHJAX = re.compile(r'<(span|div) class="math">.*?</\1>|</?noscript>', re.S)
WORKING_NOTES = "The working appears a step at a time. Ask the room for each step first."


def deck_html(
    path: Path, course: str, lesson_address: str, problems: Problems | None = None
) -> str:
    """`problems` are those that the site publishes. By default, they are the checker's own."""
    lesson, address = Lesson(path, problems), escape(lesson_address)
    first, *rest = read_slides(source_of(path).read_text(encoding="utf-8-sig"), lesson.title)
    heading = f'<p class="course">{escape(course)}</p><h1>{inline(first.title)}</h1>'
    body = heading + _body(_columns(first, lesson)) + KEYS.format(address)
    sections = [_section(body, "\n".join(first.notes), first.minutes, "title")]
    sections += [section for slide in rest for section in _sections(slide, lesson)]
    return PAGE.format(title=escape(lesson.title), lesson=address, slides="\n".join(sections))


def _section(body: str, notes: str, minutes: float, kind: str = "plain") -> str:
    said = FOR_MATHJAX.sub("", for_any_browser(notes))
    time = f"<p><strong>{minutes:.2g} min</strong></p>" if minutes else ""
    return (
        f'<section class="{kind}" data-timing="{minutes * 60:.0f}">{body}'
        f'<aside class="notes">{time}{said}</aside></section>'
    )


def _sections(slide: Slide, lesson: Lesson) -> Iterator[str]:
    heading, notes = f"<h2>{inline(slide.title)}</h2>", "\n".join(slide.notes)
    problem = next((each for each in slide.references if each.kind == "problem"), None)
    if not problem:
        yield _section(heading + _body(_columns(slide, lesson)), notes, slide.minutes)
        return
    if any(line and line != problem for c in slide.columns for step in c for line in step):
        raise DeckError("A problem needs a slide to itself, with only its notes.", problem.line)
    if not (variants := lesson.variants(problem)):
        return
    heading += ANOTHER if len(variants) > 1 else ""
    beside = [_column(data, [], "data") if data else "" for data in map(data_of, variants)]
    working = working_of(variants)

    def section(columns: list[str], notes: str, minutes: float, kind: str) -> str:
        pairs = zip(columns, beside, strict=True)
        templates = "".join(f"<template>{words}{data}</template>" for words, data in pairs)
        return _section(heading + _body("") + templates, notes, minutes, f"problem {kind}")

    minutes = slide.minutes / 2 if working else slide.minutes
    yield section([_column(statement_of(v), []) for v in variants], notes, minutes, "statement")
    for each in working:
        columns = [_column("".join(steps[:1]), steps[1:]) for steps in each]
        yield section(columns, WORKING_NOTES, minutes / len(working), "working")


def _body(columns: str) -> str:
    return f'<div class="body">{columns}</div>'


def _column(at_once: str, steps: list[str], kind: str = "") -> str:
    later = "".join(f'<div class="fragment">{step}</div>' for step in steps if step)
    return f'<div class="column {kind}">{at_once}{later}</div>'


def _columns(slide: Slide, lesson: Lesson) -> str:
    shown = [[_step(step, lesson) for step in column] for column in slide.columns]
    return "".join(_column(at_once, steps) for at_once, *steps in shown)


def _step(lines: list[str | Reference], lesson: Lesson) -> str:
    html = ""
    for _, group in groupby(lines, type):
        run = list(group)
        html += block("\n".join(line for line in run if isinstance(line, str)))
        html += "".join(lesson.show(line) for line in run if isinstance(line, Reference))
    return html
