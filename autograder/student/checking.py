"""`check` and `progress`: the judge, inside a student's own Python session."""

import difflib
import html
import sys
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from autograder.advice import advice_for
from autograder.judge import blame_helpers, is_explained, judge, not_attempted
from autograder.model.advice import Advice
from autograder.model.answer import attempt_from
from autograder.model.errors import InputError
from autograder.model.key import Key, practice_key
from autograder.model.limits import Limits
from autograder.model.result import Marked
from autograder.model.verdict import Status, Verdict
from autograder.model.wording import UNSEEN_CASES
from autograder.run import grader_link
from autograder.run.calls import answer_here
from autograder.run.reach import is_own, is_stub, parameter_names, reach_of, source_of
from autograder.submission.newer_python import warning_about

# Each is said once in a Python session.
_unsaid = [UNSEEN_CASES]


def check(function: Any, name: str | None = None) -> Verdict | None:
    """Try your function on the practice cases, and show what is right and what is not.

    The exercise is the one with the function's name. The result is true if all is right.
    """
    namespace, grader = _callers_names(), grader_link.grader
    course = grader.course if grader else practice_key(Path.cwd()).exercises
    if isinstance(function, str):
        name = function
    elif callable(function):
        # A lambda or a decorated function is known by the name that it was given.
        own = getattr(function, "__name__", "")
        bound = [exercise for exercise in course if namespace.get(exercise) is function]
        name = name or (own if own in course or not bound else bound[0])
        namespace = {**namespace, name: function}
    else:
        _display("Give check the function itself, without calling it: check(entropy).")
        return None
    if grader:
        return grader.check(name, namespace.get(name)) if name in course else None
    try:
        verdict = verdict_in(namespace, name, key := practice_key(Path.cwd()))
    except InputError as error:
        _display(str(error))
        return None
    advise(verdict, namespace, key)
    shown = verdict
    if _unsaid and verdict.status != Status.NOT_ATTEMPTED:
        shown = replace(verdict, notes=[*verdict.notes, _unsaid.pop()])
    _display(shown.text(width=90), shown.html())
    return verdict


class Progress(list[Verdict]):
    """The verdicts that `progress` showed. True when there are some, and all are right."""

    def __bool__(self) -> bool:
        return len(self) > 0 and all(self)

    def _ipython_display_(self) -> None:
        """Show nothing as a cell's last value, since `progress` has displayed it already."""


def progress(*names: str) -> Progress:
    """Show a table of points: for the named exercises, or else for all that you have defined."""
    namespace, grader = _callers_names(), grader_link.grader
    course = grader.course if grader else practice_key(Path.cwd()).exercises
    chosen = names or [name for name in course if is_own(namespace.get(name))]
    if grader:
        return Progress(grader.verdict_on(name, namespace.get(name)) for name in chosen)
    key = practice_key(Path.cwd())
    verdicts = Progress(verdict_in(namespace, name, key) for name in chosen)
    if len(verdicts) == 0:
        _display("No exercise is defined yet. Run the cells that hold your functions first.")
        return verdicts
    parts = Marked({verdict.name: verdict for verdict in verdicts}).rounded().verdicts.values()
    rows = [(f"{v.symbol} {v.name}", f"{v.score:g} / {v.points:g}", v.status) for v in parts]
    score, points = sum(v.score for v in parts), sum(v.points for v in parts)
    rows.append(("Total", f"{score:g} / {points:g}", ""))
    width = max(len(row[0]) for row in rows)
    text = "\n".join(f"{name:{width}}  {mark:>9}  {status}".rstrip() for name, mark, status in rows)
    cell = '<{0} style="text-align:left;padding:.2em .8em">{1}</{0}>'.format
    head = "".join(cell("th", title) for title in ("Exercise", "Points", "Status"))
    body = "".join(f"<tr>{''.join(cell('td', html.escape(c)) for c in row)}</tr>" for row in rows)
    _display(text, f"<table><tr>{head}</tr>{body}</table>")
    return verdicts


def verdict_in(namespace: Mapping[str, Any], name: str, key: Key) -> Verdict:
    """Judge the function called `name` in `namespace`, and show nothing."""

    def own_verdict(name: str) -> Verdict:
        exercise, function = key[name], namespace.get(name)
        if not callable(function):
            taken = [n for n, value in namespace.items() if is_own(value) and n not in key.order]
            typo = difflib.get_close_matches(name, taken, n=1, cutoff=0.75)
            guess = (
                f"There is one called `{typo[0]}`: rename it." if typo else "Have you run its cell?"
            )
            return not_attempted(exercise, f"There is no function called `{name}`. {guess}")
        if is_stub(function):
            return not_attempted(exercise)
        limits = exercise.limits(Limits())
        records = answer_here(function, exercise.inputs(key.earlier(name)), limits)
        return judge(exercise, attempt_from(records, limits, parameter_names(function)))

    verdict, reach = own_verdict(name), reach_of(namespace.get(name), name)
    if warning := warning_about("\n".join(map(source_of, reach.functions))):
        verdict.notes.append(warning)
    if not verdict:
        helpers = [helper for helper in key.earlier(name) if helper in reach.names]
        missing = [helper for helper in helpers if helper not in namespace]
        wrong = [h for h in helpers if is_own(namespace.get(h)) and not own_verdict(h)]
        blame_helpers(verdict, wrong, missing)
    return verdict


def advise(verdict: Verdict, namespace: Mapping[str, Any], key: Key) -> Advice:
    """Look for the line at fault, if the verdict names no cause, and add what is found to it."""
    if is_explained(verdict):
        return Advice()
    verdict.take(advice := advice_for(namespace[verdict.name], key[verdict.name], key.order))
    return advice


def _callers_names() -> dict[str, Any]:
    frame = sys._getframe(2)
    return {**frame.f_globals, **frame.f_locals}


def _display(text: str, markup: str | None = None) -> None:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell and markup:
        shell.display_pub.publish({"text/plain": text, "text/html": markup})
    else:
        encoding = sys.stdout.encoding or "utf-8"
        print(text.encode(encoding, "replace").decode(encoding))
