"""Run, Check, Load and a lesson's cells. web/src/workbench/worker.ts calls `serve`."""

import ast
import html
import json
import linecache
import math
import re
import time
from collections.abc import Callable
from functools import lru_cache
from itertools import zip_longest
from typing import Any

import numpy as np

from autograder.advice import advice_for
from autograder.judge import is_explained
from autograder.model.codec import decode, encode
from autograder.model.key import practice_key
from autograder.model.limits import LimitHit, Limits
from autograder.model.show import show
from autograder.model.verdict import Status, Verdict
from autograder.model.wording import with_code
from autograder.run.reach import parameter_names
from autograder.run.screen import Screen
from autograder.run.tracebacks import describe_error
from autograder.student.checking import verdict_in
from autograder.student.editor import Editor
from autograder.student.findings import findings_html
from autograder.student.lesson_cell import run_cell
from autograder.student.loading import loaded
from autograder.student.workspace import Workspace, borrowed, lender, libraries_restored, needed_by
from autograder.submission.newer_python import warning_about

SHOWN_PRINT = 10_000
SHOWN_FAULTS = 3
CALL_PLACE = "your call"
NEXT_COMMENT = r"\n# *"

Tell = Callable[[str, str], None]
_editor = lru_cache(maxsize=200)(Editor)  # So that an answer is compiled once, not at every press.


class _CalledOff(BaseException):
    """The page needs Python for something more pressing than advice."""


class LiveScreen(Screen):
    """Passes on the start of what is printed at once, so that it outlives a stopped loop."""

    def __init__(self, tell: Tell) -> None:
        super().__init__(Limits())
        self.relay, self.left = tell, SHOWN_PRINT

    def write(self, text: str) -> int:
        if self.left > 0:
            cut = "\n… and more, which is not shown." if len(text) >= self.left else ""
            self.relay("printed", text[: self.left] + cut)
            self.left -= len(text)
        return super().write(text)


def serve(
    request: str, tell: Tell, file: bytes = b"", is_wanted: Callable[[], bool] = lambda: True
) -> str:
    """Do one task afresh. The task, the news and the reply are those of messages.ts."""
    task = json.loads(request)
    if task["action"] == "cell":
        return json.dumps({"error": run_cell(task["earlier"], task["code"], LiveScreen(tell))})
    if task["action"] != "load":
        with libraries_restored():
            press = _Press(task, tell)
            is_search = task["action"] == "advise"
            return json.dumps(press.findings(is_wanted) if is_search else press.reply())
    return json.dumps(loaded(task["name"], bytes(file), practice_key()))


class _Press:
    """One press of Run or Check. Only the answer and those that it borrows from are run."""

    def __init__(self, task: dict[str, Any], tell: Tell) -> None:
        self.task, self.name, self.key = task, task["name"], practice_key()
        self.editors = [_editor(name, code, name) for name, code in task["answers"].items()]
        self.own = _editor(self.name, task["answers"][self.name], self.name)
        self.needed = needed_by(self.own, self.editors)
        self.screen = LiveScreen(tell) if task["action"] == "run" else Screen(Limits())
        self.workspace = Workspace({}, self.key.order)
        self.faults: list[str] = []
        for editor in self.needed:
            tell("running", editor.exercise)
            self._run(editor, self.screen if editor == self.own else Screen(Limits()))
        tell("running", self.name)

    def _run(self, editor: Editor, screen: Screen) -> None:
        linecache.cache[editor.place] = (0, None, editor.source.split("\n"), editor.place)
        try:
            with screen.unattended():
                errors = self.workspace.run(editor)
        except (KeyboardInterrupt, LimitHit, MemoryError) as error:
            errors = [error]  # As in a grading run, nothing of this editor is kept.
        self.faults += [self._explain(error, editor) for error in errors]

    def reply(self) -> dict[str, Any]:
        reply: dict[str, Any] = {
            "uses": [editor.exercise for editor in self.needed],
            "helpers": sorted(set().union(*map(borrowed, self.needed)) - set(self.key.order)),
            "warning": self._warning(),
        }
        if self.task["action"] == "run":
            shown = "".join(_block(fault, "is-error") for fault in self.faults[:SHOWN_FAULTS])
            reply["html"] = shown + self._trial()
        else:
            verdict = self._verdict()
            # The page gives this warning a place of its own.
            verdict.notes = [note for note in verdict.notes if "needs Python" not in note]
            reply["html"] = verdict.html(self.task["site"])
            reply["mark"] = {"status": verdict.status, "credit": verdict.credit}
            reply["unexplained"] = not is_explained(verdict)
        for line in self.own.skipped:
            note = f"Only Jupyter can run this line, so it was skipped: `{line}`"
            reply["html"] += f"<p>{with_code(note)}</p>"
        return reply

    def findings(self, is_wanted: Callable[[], bool]) -> dict[str, Any] | None:
        """Advice on an answer that was checked or stopped. None if the search was called off."""

        def give_way() -> None:
            if not is_wanted():
                raise _CalledOff

        # An answer that had to be stopped is safe to call only under the search's count of steps.
        explained = "" if self.task["stopped"] else self._verdict().advice
        function = self.workspace.shared.get(self.name)
        try:
            advice = advice_for(function, self.key[self.name], self.key.order, give_way)
        except _CalledOff:
            return None
        lines = [[lead.place, line] for lead in advice.leads for line in (lead.line, *lead.also)]
        return {"html": findings_html(advice, self.name, explained), "lines": lines}

    def _warning(self) -> str:
        for editor in [self.own, *self.needed]:
            if warning := warning_about(editor.source):
                culprit = "it" if editor == self.own else f"your answer to {editor.exercise}"
                return warning.replace("it uses", f"{culprit} uses", 1)
        return ""

    def _verdict(self) -> Verdict:
        name, exercise, shared = self.name, self.key[self.name], self.workspace.shared
        if not callable(shared.get(name)) and self.faults:
            evidence = self.faults[0].splitlines()
            return Verdict(name, exercise.points, Status.ERROR, evidence=evidence)
        started = time.perf_counter()
        verdict = verdict_in(shared | self.workspace.names[name], name, self.key)
        verdict.advice = verdict.advice.replace("Have you run its cell?", "Keep that name.")
        if time.perf_counter() - started > (limit := exercise.limits(Limits()).seconds):
            verdict.notes.append(
                f"This check was slow. A grading run allows {limit:g} s, on a Python that is "
                "faster than the page's, so make sure with `check` in a notebook."
            )
        called = set().union(*map(borrowed, self.needed)).intersection(self.key.order)
        if not verdict and (lost := sorted(called - shared.keys())):
            verdict.advice = f"This function calls `{lost[0]}`, which does not run yet. Fix that."
        own_faults = [fault for fault in self.faults if fault.startswith(f"{name},")]
        for fault in (own_faults if verdict else self.faults)[:SHOWN_FAULTS]:
            place, *cause = fault.splitlines()
            verdict.notes += [f"This part did not run: `{place}`", " ".join(cause)]
        return verdict

    def _trial(self) -> str:
        name, function = self.name, self.workspace.shared.get(self.name)
        if not callable(function):
            kind = "class" if self.key[name].is_class else "function"
            missing = f"There is no {kind} called {name}. Keep that name."
            return "" if self.faults else _block(missing, "is-error")
        if self.key[name].is_class:
            return self._class_trial(function)
        call, _, comment = self.task["example"].partition("\n# returns ")
        if (own := self.task.get("call", "").strip()) and own.split() != call.split():
            return self._own_trial(own, function)
        # Arguments go by position, as in a check, since a student may rename the parameters.
        scope = {name: lambda *first, **named: [*first, *named.values()]}
        try:
            arguments = eval(call, {"np": np, "nan": math.nan, "inf": math.inf, **scope})
            with self.screen.unattended():
                returned = show(decode(encode(function(*arguments))), width=2000)
        except BaseException as error:
            return _block(f"{call}\n\n{self._explain(error)}", "is-error")
        stated = " ".join(line.removeprefix("#").strip() for line in comment.splitlines())
        return _block(f"{call}\n\nYour result:  {returned}\nThe example:  {stated}")

    def _class_trial(self, made: Any) -> str:
        """Run the example, or the student's own lines, and show each result under its line."""
        pieces = re.split(r"\n# returns (.*(?:\n#.*)*)", self.task["example"])
        own = self.task.get("call", "").strip()
        if own and own.split() not in (pieces[0].split(), self.task["example"].split()):
            pieces = [own]
        names = {"nan": math.nan, "inf": math.inf, **self.workspace.names[self.name]}
        names[self.name], shown = made, []
        try:
            for code, stated in zip_longest(pieces[::2], pieces[1::2]):
                shown += [code.strip()] if code.strip() else []
                with self.screen.unattended():
                    value = _last_value(code.strip(), names)
                    returned = show(decode(encode(value)), width=2000)
                if stated or (own and own is code):
                    shown += ["", f"Your result:  {returned}"]
                if stated:
                    shown += [f"The example:  {' '.join(re.split(NEXT_COMMENT, stated))}", ""]
        except BaseException as error:
            lines = self._explain(error).splitlines()
            lines = [line for line in lines if not line.startswith(CALL_PLACE)]
            return _block("\n".join([*shown, "", *lines]), "is-error")
        return _block("\n".join(shown).strip())

    def _own_trial(self, call: str, function: Callable[..., Any]) -> str:
        """Nobody has worked out the right result for the student's own call, so none is shown."""
        stated, own = self.key[self.name].parameters, parameter_names(function)
        renamed = {old: new for old, new in zip(stated, own, strict=False) if old not in own}
        called = False

        def answer(*first: Any, **named: Any) -> Any:
            nonlocal called
            called = True
            return function(*first, **{renamed.get(n, n): value for n, value in named.items()})

        names = {"nan": math.nan, "inf": math.inf, **self.workspace.names[self.name]}
        advice = f"Write one call, with your input between the brackets: {self.name}(...)"
        try:
            code = compile(call, CALL_PLACE, "eval")
        except (SyntaxError, ValueError) as error:
            cause = f"Python cannot read this call: {error.args[0]}."
            return _block(f"{call}\n\n{cause}\n{advice}", "is-error")
        try:
            with self.screen.unattended():
                value = eval(code, names | {self.name: answer})
                returned = show(decode(encode(value)), width=2000)
        except BaseException as error:
            lines = self._explain(error).splitlines()
            lines = [line for line in lines if not line.startswith(CALL_PLACE)]
            if not called:
                lines.append("(This went wrong in the call, before your function began.)")
                if isinstance(error, NameError):
                    lines.append(f'(If you mean the text, put it in quotes: "{error.name}".)')
            return _block("\n".join([call, "", *lines]), "is-error")
        if not called:
            return _block(
                f"{call}\n\nIts value:  {returned}\nThis does not call your function. {advice}"
            )
        return _block(f"{call}\n\nYour result:  {returned}")

    def _explain(self, error: BaseException, editor: Editor | None = None) -> str:
        """With an `editor`, the error came from one of its top-level statements."""
        if isinstance(error, SyntaxError) and editor and error.filename == editor.place:
            line = linecache.getline(editor.place, error.lineno or 1).strip()
            return f"{editor.place}, line {error.lineno}: {line}\nSyntaxError: {error.msg}"
        if "limit" in (record := describe_error(error)):
            place = f"{editor.place}\n" if editor else ""
            return f"{place}Your code {Limits().explain(record['limit'])}."
        lines = [*record["lines"], f"{record['error']}: {record['message']}".removesuffix(": ")]
        if isinstance(error, ModuleNotFoundError):
            lines.append("(In the page, you can import NumPy and Python's standard library only.)")
        elif isinstance(error, NameError) and editor and error.name in borrowed(editor):
            source = lender(error.name, editor, self.editors)
            if source and self.editors.index(source) > self.editors.index(editor):
                lines.append(
                    f"(It is defined further down, in your answer to {source.exercise}, which runs "
                    "later. So only code inside a function can use it here.)"
                )
        return "\n".join(lines)


def _last_value(code: str, names: dict[str, Any]) -> Any:
    statements = ast.parse(code, CALL_PLACE).body
    last = statements.pop() if statements and isinstance(statements[-1], ast.Expr) else None
    exec(compile(ast.Module(statements, []), CALL_PLACE, "exec"), names)
    if not isinstance(last, ast.Expr):
        return None
    return eval(compile(ast.Expression(last.value), CALL_PLACE, "eval"), names)


def _block(text: str, kind: str = "") -> str:
    return f'<pre class="workbench-run {kind}">{html.escape(text)}</pre>'
