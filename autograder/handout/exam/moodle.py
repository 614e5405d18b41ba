"""A question bank in Moodle XML, with a category for each problem."""

import base64
import re
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from autograder.handout.exam.content import (
    add,
    as_xml,
    bank_html,
    decimal,
    instruction,
    without_pictures,
)
from autograder.handout.exam.questions import Asked
from autograder.model.markup import as_inline_html
from autograder.model.problem import Part, ProblemKey, Variant, WrittenKey
from autograder.model.show import count


def moodle_bank(title: str, questions: Sequence[Asked]) -> bytes:
    quiz = Element("quiz")
    # One slash starts a subcategory, and two stand for a slash.
    parent = title.strip("/ ").replace("/", "//") or "Exam"
    for asked in questions:
        # A random question does not take its mark from the bank, so the name shows it.
        name = f"{asked.name} ({count(asked.points, 'point')})"
        add(
            add(quiz, "question", type="category"), "category/text", f"$course$/top/{parent}/{name}"
        )
        if isinstance(asked, WrittenKey):
            _essay(quiz, asked)
            continue
        for number, variant in enumerate(asked.variants, 1):
            write = _cloze if len(variant.parts) > 1 else _single
            question = write(quiz, asked, variant)
            add(question, "name/text", f"{asked.name} {number:03}")
            _html(add(question, "generalfeedback"), bank_html(variant.working))
    return as_xml(quiz)


def _single(quiz: Element, problem: ProblemKey, variant: Variant) -> Element:
    [part] = variant.parts
    question = add(quiz, "question", type="multichoice" if part.options else "numerical")
    text = f"{bank_html(variant.statement)}<p>{instruction(problem.name, part)}</p>"
    _html(add(question, "questiontext"), text)
    add(question, "defaultgrade", decimal(problem.points))
    if part.options:
        add(question, "single", "true")
        add(question, "shuffleanswers", "0")
        add(question, "answernumbering", "ABCD" if part.letters else "none")
    for text, is_right, hint in _answers(part):
        answer = add(question, "answer", fraction="100" if is_right else "0")
        if part.options:
            _html(answer, text)
        else:
            add(answer, "text", text)
            add(answer, "tolerance", decimal(part.within))
        _html(add(answer, "feedback"), hint)
    return question


def _cloze(quiz: Element, problem: ProblemKey, variant: Variant) -> Element:
    # Weights must be whole numbers, and their sum is the question's mark.
    share = problem.points / len(variant.parts)
    weight = int(share) if share.is_integer() else 1
    text, pictures = without_pictures(_inert(bank_html(variant.statement)), "@@PLUGINFILE@@")
    for part in variant.parts:
        alternatives = []
        for answer, is_right, hint in _answers(part):
            answer = _in_gap(answer) if part.options else f"{answer}:{decimal(part.within)}"
            feedback = f"#{_in_gap(hint)}" if hint else ""
            alternatives.append(f"{'=' if is_right else '%0%'}{answer}{feedback}")
        # Radio buttons, since a drop-down list cannot show maths.
        kind = "MULTICHOICE_V" if part.options else "NUMERICAL"
        gap = f"{{{weight}:{kind}:{'~'.join(alternatives)}}}"
        text += f"<p>{instruction(problem.name, part)}</p><div>{gap}</div>"
    question = add(quiz, "question", type="cloze")
    _with_files(add(question, "questiontext"), text, pictures)
    return question


def _essay(quiz: Element, written: WrittenKey) -> None:
    question, is_plot = add(quiz, "question", type="essay"), written.kind == "plot"
    add(question, "name/text", written.name)
    how = "<p>Attach a picture of your plot.</p>" if is_plot else ""
    _html(add(question, "questiontext"), bank_html(written.prompt) + how)
    add(question, "defaultgrade", decimal(written.points))
    add(question, "responseformat", "editor")
    add(question, "responserequired", "0" if is_plot else "1")
    add(question, "attachments", "1" if is_plot else "0")
    _html(add(question, "graderinfo"), bank_html(written.working))


def _answers(part: Part) -> Iterator[tuple[str, bool, str]]:
    """Each with whether it is right, and its hint. Moodle takes the first number that matches."""
    hints = {value: as_inline_html(hint) for value, hint in part.mistakes}
    if part.options:
        for index, option in enumerate(part.options):
            yield as_inline_html(option), index == part.right, hints.get(index, "")
    else:
        yield decimal(part.right), True, ""
        yield from ((decimal(value), False, hint) for value, hint in hints.items())


def _inert(text: str) -> str:
    """The same HTML, without the characters that mean something in a Cloze question."""
    return re.sub(r"[{}~\\]|(?<!&)#", lambda match: f"&#{ord(match[0])};", text)


def _in_gap(text: str) -> str:
    """Moodle decodes the entities in a gap once, before it treats the text as HTML."""
    return _inert(text).replace("&", "&amp;")


def _html(field: Element, text: str) -> None:
    _with_files(field, *without_pictures(text, "@@PLUGINFILE@@"))


def _with_files(field: Element, text: str, pictures: dict[str, bytes]) -> None:
    field.set("format", "html")
    add(field, "text", text)
    for name, data in pictures.items():
        add(field, "file", base64.b64encode(data).decode(), name=name, path="/", encoding="base64")
