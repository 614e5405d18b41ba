"""Run and Check for the exercises in the page. web/src/workbench/worker.ts calls `serve`.

The answers are read and loaded by the grader's own code, so that the page and a grading run agree.
"""

import html
import json
import linecache
import marshal
import math
import re
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from autograder.judge import not_attempted
from autograder.model.codec import decode, encode
from autograder.model.key import practice_key
from autograder.model.limits import Limits
from autograder.model.show import show
from autograder.model.verdict import Status, Verdict
from autograder.run.child import Session
from autograder.run.randomness import repeatable
from autograder.run.screen import Screen
from autograder.run.tracebacks import describe_error
from autograder.run.wire import Wire
from autograder.student.checking import verdict_in
from autograder.submission.cells import Cell
from autograder.submission.program import Program
from autograder.submission.statements import Kind, Statement, statements_of

FILE = "page.ipynb"
SHOWN_PRINT = 10_000
SHOWN_FAULTS = 3


@dataclass(frozen=True)
class Editor(Cell):
    """One answer's cell. Errors name it by its exercise."""

    name: str = ""

    @property
    def place(self) -> str:
        return self.name


class LastMessage(Wire):
    """Listens to a session in the grader's place."""

    def __init__(self) -> None:
        self.message: Any = None

    def send(self, message: Any) -> None:
        self.message = message


class LiveScreen(Screen):
    """Passes on the start of what is printed at once, so that it outlives a stopped loop."""

    def __init__(self, on_print: Callable[[str], None]) -> None:
        super().__init__(Limits())
        self.on_print, self.left = on_print, SHOWN_PRINT

    def write(self, text: str) -> int:
        if self.left > 0:
            cut = "\n… and more, which is not shown." * (len(text) >= self.left)
            self.on_print(text[: self.left] + cut)
            self.left -= len(text)
        return super().write(text)


def serve(request: str, on_print: Callable[[str], None]) -> str:
    """Do one task in a fresh namespace. The request and the reply are those of messages.ts."""
    message = json.loads(request)
    task, program = message["task"], Program({}, practice_key().order)
    setup = {"name": "setup", "typed": message["setup"], "code": message["setup"]}
    statements = program.statements[FILE] = []
    for number, cell in enumerate([setup, *task["cells"]], 1):
        statements += statements_of(Editor(FILE, number, cell["code"], name=cell["name"]))
        linecache.cache[cell["name"]] = (0, None, cell["typed"].split("\n"), cell["name"])
    if task["action"] == "run":
        output = _run(program, task["name"], task["example"], LiveScreen(on_print))
        return json.dumps({"html": output})
    verdict = _check(program, task["name"])
    mark = {"status": verdict.status, "credit": verdict.credit}
    return json.dumps({"html": verdict.html(message["site"]), "mark": mark})


def _needed(program: Program, names: Iterable[str]) -> list[Statement]:
    chosen = []
    for name in names:
        part = program.slice_for(name)
        chosen += part.statements if part else program.binders(name)
    return program.in_order(chosen)


def _load(statements: list[Statement], name: str) -> tuple[dict[str, Any], list[str]]:
    """The namespace that the statements leave, and what went wrong on the way."""
    sound = [s for s in statements if s.kind is not Kind.BROKEN]
    functions = "\n".join(s.source for s in sound if s.kind is Kind.FUNCTION)
    job = {
        "statements": [(FILE, s.code, sorted(s.binds)) for s in sound],
        "called": {name, *re.findall(r"(?<![\w.])(\w+)\(", functions)},
        "course": set(practice_key().order),
        "links": [],
        "helpers": [],
    }
    wire, path = LastMessage(), list(sys.path)
    session = Session(job, wire, Limits())
    with repeatable():
        session.load()
    namespace = session.enter(FILE)
    sys.path[:] = path
    faults = [_syntax_error(s) for s in statements if s.kind is Kind.BROKEN]
    return namespace, faults + [_explain(error) for _, error in wire.message["loaded"]]


def _syntax_error(statement: Statement) -> str:
    line = linecache.getline(statement.cell.place, statement.line).strip()
    return f"{statement.place}: {line}\nSyntaxError: {statement.error}"


def _explain(record: dict[str, Any]) -> str:
    if "limit" in record:
        return f"Your code {Limits().explain(record['limit'])}."
    lines = [*record["lines"], f"{record['error']}: {record['message']}".removesuffix(": ")]
    if record["error"] == "ModuleNotFoundError":
        lines.append("(In the page, you can import NumPy and Python's standard library only.)")
    return "\n".join(lines)


def _check(program: Program, name: str) -> Verdict:
    key = practice_key()
    # A block that does not parse may be a piece of the answer, so it is always reported.
    broken = [s for s in program.statements[FILE] if s.kind is Kind.BROKEN and s.cell.place == name]
    namespace, faults = _load(program.in_order([*_needed(program, [name]), *broken]), name)
    if not callable(namespace.get(name)):
        if faults:
            return Verdict(name, key[name].points, Status.ERROR, evidence=faults[0].splitlines())
        return not_attempted(key[name], f"There is no function called `{name}`. Keep that name.")
    started = time.perf_counter()
    verdict = verdict_in(namespace, name, key)
    if time.perf_counter() - started > (limit := key[name].limits(Limits()).seconds):
        verdict.notes.append(
            f"This check was slow. A grading run allows {limit:g} s, on a Python that is faster "
            "than the page's, so make sure with `check` in a notebook."
        )
    part = program.slice_for(name)
    lost = [h for h in key.earlier(name) if part and h in part.names and h not in namespace]
    if lost and not verdict:
        verdict.advice = f"This function calls `{lost[0]}`, which does not run yet. Fix that first."
    for fault in faults[:SHOWN_FAULTS]:
        place, *cause = fault.splitlines()
        verdict.notes += [f"This part did not run: `{place}`", " ".join(cause)]
    return verdict


def _run(program: Program, name: str, example: str, screen: Screen) -> str:
    own = [s for s in program.statements[FILE] if s.cell.place == name]
    needed = _needed(program, {read for statement in own for read in statement.reads})
    namespace, faults = _load([s for s in needed if s not in own], name)
    for statement in own:
        if statement.kind is Kind.BROKEN:
            faults.append(_syntax_error(statement))
            continue
        try:
            with screen.unattended():
                exec(marshal.loads(statement.code), namespace)
        except BaseException as error:
            faults.append(_explain(describe_error(error)))
    shown = "".join(_block(fault, "is-error") for fault in faults[:SHOWN_FAULTS])
    if not callable(namespace.get(name)):
        return shown or _block(f"There is no function called {name}. Keep that name.", "is-error")
    return shown + _try_example(namespace[name], name, example, screen)


def _try_example(function: Callable[..., Any], name: str, example: str, screen: Screen) -> str:
    call, _, comment = example.partition("\n# returns ")
    # Arguments go by position, as in a check, since a student may rename the parameters.
    scope = {name: lambda *first, **named: [*first, *named.values()]}
    arguments = eval(call, {"np": np, "nan": math.nan, "inf": math.inf, **scope})
    try:
        with screen.unattended():
            returned = show(decode(encode(function(*arguments))), width=2000)
    except BaseException as error:
        return _block(f"{call}\n\n{_explain(describe_error(error))}", "is-error")
    stated = " ".join(line.removeprefix("#").strip() for line in comment.splitlines())
    return _block(f"{call}\n\nYour result:  {returned}\nThe example:  {stated}")


def _block(text: str, kind: str = "") -> str:
    return f'<pre class="workbench-run {kind}">{html.escape(text)}</pre>'
