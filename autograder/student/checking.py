"""`check` and `progress`: the judge, inside a student's own Python session."""

import difflib
import html
from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from autograder.advice import advice_for
from autograder.judge import blame_helpers, is_explained, judge, not_attempted
from autograder.judge.problems import as_plain_data
from autograder.model.advice import Advice
from autograder.model.answer import attempt_from
from autograder.model.errors import InputError
from autograder.model.key import Key, practice_key
from autograder.model.limits import Limits
from autograder.model.problem import STUDENT_ID, as_id
from autograder.model.result import Marked
from autograder.model.verdict import Status, Verdict
from autograder.model.wording import UNSEEN_CASES
from autograder.run import grader_link
from autograder.run.calls import answer_here
from autograder.run.reach import is_own, is_stub, parameter_names, reach_of, source_of
from autograder.student.display import callers_names, display
from autograder.student.problems import problem_verdict
from autograder.submission.newer_python import warning_about

# Each is said once in a Python session.
_unsaid = [UNSEEN_CASES]


def check(function: Any, name: str | None = None) -> Verdict | None:
    """Try your function on the practice cases, and show what is right and what is not.

    The exercise is the one with the function's name. For a problem, give its name in quotes. The
    result is true if all is right.
    """
    namespace, grader = callers_names(), grader_link.grader
    course, problems = _known_names()
    holders = [each for each in problems if each in namespace and namespace[each] is function]
    is_a_name = isinstance(function, str) and (function in course or function in problems)
    if holders and not (is_a_name or callable(function)):
        if len(holders) > 1:
            display(f'Several answers have that value. Give the name: check("{holders[-1]}").')
            return None
        name = holders[0]
    elif isinstance(function, str):
        name = function
    elif callable(function):
        # A lambda or a decorated function is known by the name that it was given.
        own = getattr(function, "__name__", "")
        bound = [exercise for exercise in course if namespace.get(exercise) is function]
        name = name or (own if own in course or not bound else bound[0])
        namespace = {**namespace, name: function}
    else:
        display("Give check the function itself, without calling it: check(entropy).")
        return None
    if grader and name in problems:
        return _ask_grader("check", name or "", namespace)
    if grader:
        return grader.check(name, namespace.get(name)) if name in course else None
    try:
        verdict = verdict_in(namespace, name, key := practice_key(Path.cwd()))
    except InputError as error:
        display(str(error))
        return None
    advise(verdict, namespace, key)
    shown = verdict
    if _unsaid and name in key.exercises and verdict.status != Status.NOT_ATTEMPTED:
        shown = replace(verdict, notes=[*verdict.notes, _unsaid.pop()])
    display(shown.text(width=90), shown.html())
    return verdict


class Progress(list[Verdict]):
    """The verdicts that `progress` showed. True when there are some, and all are right."""

    def __bool__(self) -> bool:
        return len(self) > 0 and all(self)

    def _ipython_display_(self) -> None:
        """Show nothing as a cell's last value, since `progress` has displayed it already."""


def progress(*names: str) -> Progress:
    """Show a table of points: for the named exercises, or else for all that you have defined."""
    namespace, grader = callers_names(), grader_link.grader
    course, problems = _known_names()
    chosen = names or [
        *(name for name in course if is_own(namespace.get(name))),
        *(name for name in problems if name in namespace and not callable(namespace[name])),
    ]
    if grader:
        return Progress(
            _ask_grader("progress", name, namespace)
            if name in problems
            else grader.verdict_on(name, namespace.get(name))
            for name in chosen
        )
    key = practice_key(Path.cwd())
    verdicts = Progress(verdict_in(namespace, name, key) for name in chosen)
    if len(verdicts) == 0:
        display("No exercise is defined yet. Run the cells that hold your functions first.")
        return verdicts
    parts = Marked({verdict.name: verdict for verdict in verdicts}).rounded().verdicts.values()
    later = {v.name for v in parts if v.is_marked_later}
    scores = {v.name: "?" if v.name in later else f"{v.score:g}" for v in parts}
    rows = [(f"{v.symbol} {v.name}", f"{scores[v.name]} / {v.points:g}", v.status) for v in parts]
    score, points = sum(v.score for v in parts), sum(v.points for v in parts)
    rest = f"and up to {sum(v.points for v in parts if v.name in later):g} more once it is marked"
    rows.append(("Total", f"{score:g} / {points:g}", rest if later else ""))
    width = max(len(row[0]) for row in rows)
    text = "\n".join(f"{name:{width}}  {mark:>9}  {status}".rstrip() for name, mark, status in rows)
    cell = '<{0} style="text-align:left;padding:.2em .8em">{1}</{0}>'.format
    head = "".join(cell("th", title) for title in ("Exercise", "Points", "Status"))
    body = "".join(f"<tr>{''.join(cell('td', html.escape(c)) for c in row)}</tr>" for row in rows)
    display(text, f"<table><tr>{head}</tr>{body}</table>")
    return verdicts


def verdict_in(namespace: Mapping[str, Any], name: str, key: Key) -> Verdict:
    """Judge the answer called `name` in `namespace`, and show nothing."""
    if name in key.problems or name in key.written:
        return problem_verdict(namespace, name, key)

    def own_verdict(name: str) -> Verdict:
        exercise, function = key[name], namespace.get(name)
        if not callable(function):
            taken = [n for n, value in namespace.items() if is_own(value) and n not in key.order]
            typo = difflib.get_close_matches(name, taken, n=1, cutoff=0.75)
            guess = (
                f"There is one called `{typo[0]}`: rename it." if typo else "Have you run its cell?"
            )
            kind = "class" if exercise.is_class else "function"
            return not_attempted(exercise, f"There is no {kind} called `{name}`. {guess}")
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
    # The search calls functions on arrays. It would misread a table or an object.
    if is_explained(verdict) or key[verdict.name].has_tables or key[verdict.name].is_class:
        return Advice()
    verdict.take(advice := advice_for(namespace[verdict.name], key[verdict.name], key.order))
    return advice


def _known_names() -> tuple[Collection[str], Collection[str]]:
    """Those of the exercises, and those of the problems."""
    if grader := grader_link.grader:
        return grader.course, grader.problems
    key = practice_key(Path.cwd())
    return key.exercises, key.problems


def _ask_grader(action: str, name: str, namespace: Mapping[str, Any]) -> Verdict:
    assert grader_link.grader
    student_id = as_id(as_plain_data(namespace.get(STUDENT_ID)))
    fields = grader_link.grader.about_problem(action, name, student_id, namespace.get(name))
    return Verdict(**fields) if fields else Verdict(name, 0, Status.CORRECT)
