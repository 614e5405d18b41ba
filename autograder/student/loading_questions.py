"""Find the answers to problems and written questions in a file, without running it."""

import ast
import contextlib
import re
from collections.abc import Iterator, Sequence
from typing import Any

from autograder.judge.problems import is_blank
from autograder.judge.reading import CannotRead, readings
from autograder.model.key import Key
from autograder.model.problem import STUDENT_ID, Part, ProblemKey, as_id, plain
from autograder.submission import mentions
from autograder.submission.cells import Cell
from autograder.submission.passages import passages
from autograder.submission.written import Sheet, answer_in


def problems_in(cells: Sequence[Cell], key: Key) -> dict[str, dict[str, Any]]:
    """From each problem that has an answer to the `Attempt` of store.ts."""
    code = [cell for cell in cells if cell.is_code and not mentions.answer_cell(cell.source)]
    texts = [statement.source.strip() for cell in code for statement in cell.statements()]
    student_id = as_id(_as_text(["", *_values(STUDENT_ID, texts)][-1]))
    prose = "\n".join(cell.source for cell in cells if not cell.is_code)
    found = {}
    for name, problem in key.problems.items():
        if not (values := list(_values(name, texts))):
            continue
        index = problem.index_for(student_id, _chosen(problem, texts))
        variant = problem.variants[index]
        answers = [typed for value in values if (typed := _typed(value, variant.parts))]
        # A name that is later reused for something else has not been answered again.
        answers.sort(key=lambda typed: any(_read(typed.get(p.name, ""), p) for p in variant.parts))
        shown = re.findall(rf"`{name}`, variant ([0-9a-f]{{6}})", prose) or [variant.code]
        if answers:
            found[name] = {"variant": index + 1, "code": shown[-1], "typed": answers[-1]}
    return found


def _values(name: str, statements: Sequence[str]) -> Iterator[str]:
    """The source of each value that the name is given."""
    for text in statements:
        if assigned := re.match(rf"{name} *=(?!=)(.+)", text, re.DOTALL):
            yield assigned[1].strip()


def _chosen(problem: ProblemKey, statements: Sequence[str]) -> int | None:
    variant = r"(?:,\s*(?:variant *= *)?(\d{1,9}))?"
    call = rf"""(?m)^[^#\n]*\bproblem\(\s*["']{problem.name}["']{variant}"""
    numbers = [number for text in statements for number in re.findall(call, text)]
    return int(numbers[-1]) if numbers and numbers[-1] else None


def _parsed(source: str) -> ast.expr | None:
    with contextlib.suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.parse(source, mode="eval").body
    return None


def _as_text(source: str) -> str:
    """A string's contents, or else the code as it stands, which keeps `7/15` and `0,47`."""
    if isinstance(node := _parsed(source), ast.Constant):
        text = "" if node.value is None or node.value is ... else str(node.value)
        return text.encode(errors="replace").decode()
    return source.partition("#")[0].strip()


def _typed(source: str, parts: Sequence[Part]) -> dict[str, str]:
    node = _parsed(source)
    items: dict[str, ast.expr] = {}
    if isinstance(node, ast.Dict):
        labels = [str(getattr(label, "value", "")) for label in node.keys]
        items = dict(zip(map(plain, labels), node.values, strict=True))
    elif isinstance(node, ast.List | ast.Tuple) and len(node.elts) == len(parts):
        items = {plain(part.name): item for part, item in zip(parts, node.elts, strict=True)}
    elif isinstance(node, ast.Call) and ast.unparse(node.func) == "dict":
        items = {plain(word.arg or ""): word.value for word in node.keywords}
    sources = {label: ast.get_source_segment(source, item) or "" for label, item in items.items()}
    typed = {}
    for part in parts:
        # What is in no known form goes into the first field, where the page says so.
        text = _as_text((sources or {plain(parts[0].name): source}).get(plain(part.name), ""))
        if part.options and (meant := _read(text, part)):
            text = part.options[int(meant[0])]
        if not is_blank(text):
            typed[part.name] = text
    return typed


def _read(text: str, part: Part) -> list[float]:
    try:
        return readings(text, part)
    except CannotRead:
        return []


def written_in(file: str, data: bytes, cells: list[Cell], key: Key) -> dict[str, str]:
    """From each written question to the text that a marker would be shown."""
    sheet = Sheet(passages(file, cells, {file: data}), key)
    questions = [question for question in key.written.values() if question.kind == "written"]
    texts = {question.name: answer_in(sheet.own(question)).text for question in questions}
    return {name: text for name, text in texts.items() if text}
