"""All that keeps a file from being a quiz, each fault with its line."""

from collections.abc import Iterator
from pathlib import Path

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

TRUE, FALSE = ("true", "yes", "on"), ("false", "no", "off", "")
Fault = tuple[Node, str]


def faults_in(path: Path) -> list[str]:
    try:
        quiz = yaml.compose(path.read_bytes(), yaml.BaseLoader)
    except FileNotFoundError:
        return [f"{path}: There is no such file. Write it, or take the quiz out of the lesson."]
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        advice = "Check the indents, and put 'single quotes' around text with a colon or backslash."
        return [f"{path}:{line}: This cannot be read: {error.problem}. {advice}"]
    except yaml.YAMLError:
        return [f"{path}: This cannot be read. Save it as plain text, in UTF-8."]
    if not (isinstance(quiz, SequenceNode) and quiz.value):
        return [f"{path}: It must be a list of questions, each starting with `- question:`."]
    faults = [fault for item in quiz.value for fault in _in_question(item)]
    faults += _repeats(quiz, "question")
    lines = sorted((node.start_mark.line + 1, fault) for node, fault in faults)
    return [f"{path}:{line}: {fault}" for line, fault in lines]


def questions_in(path: Path) -> list[str]:
    """Their words, even if the quiz has faults. There are none if it cannot be read."""
    try:
        quiz = yaml.compose(path.read_bytes(), yaml.BaseLoader)
    except (OSError, yaml.YAMLError):
        return []
    items = quiz.value if isinstance(quiz, SequenceNode) else []
    return [words for item in items if (words := _text(item, "question"))]


def _entry(record: Node, name: str) -> Node | None:
    entries = record.value if isinstance(record, MappingNode) else []
    return next((value for key, value in entries if key.value == name), None)


def _text(record: Node, name: str) -> str:
    entry = _entry(record, name)
    return " ".join(entry.value.split()) if isinstance(entry, ScalarNode) else ""


def _in_record(record: Node, kind: str, texts: list[str], other: str) -> Iterator[Fault]:
    if not isinstance(record, MappingNode):
        yield record, f"Begin this {kind} with `- {texts[0]}:`."
        return
    known, seen = [*texts, other], []
    for key, _ in record.value:
        if key.value not in known:
            yield key, f"No {kind} has a `{key.value}`. Choose from: {', '.join(known)}."
        elif key.value in seen:
            yield key, f"This {kind} has a second `{key.value}`. Begin each {kind} with a dash."
        seen.append(key.value)
    for name in texts:
        if isinstance(entry := _entry(record, name), MappingNode | SequenceNode):
            yield entry, f"Put 'single quotes' around this `{name}`."
        elif not _text(record, name):
            yield record, f"This {kind} needs a `{name}`."


def _in_question(item: Node) -> Iterator[Fault]:
    yield from _in_record(item, "question", ["question"], "options")
    if not isinstance(options := _entry(item, "options"), SequenceNode):
        if isinstance(item, MappingNode):
            yield item, "This question needs `options`, each starting with `- text:`."
        return
    for option in options.value:
        yield from _in_record(option, "option", ["text", "why"], "right")
        right = _entry(option, "right")
        if right and str(right.value).lower() not in (*TRUE, *FALSE):
            yield right, "Write `right: true`, or leave the line out."
    yield from _repeats(options, "text")
    if not any(_text(option, "right").lower() in TRUE for option in options.value):
        yield item, "No option of this question has `right: true`."


def _repeats(records: SequenceNode, name: str) -> Iterator[Fault]:
    """A reader's choices are saved by their words."""
    texts = [_text(record, name) for record in records.value]
    for place, (record, text) in enumerate(zip(records.value, texts, strict=True)):
        if text and text in texts[:place]:
            yield record, f"This `{name}` is the same as an earlier one. Reword it."
