"""Search small edits of a wrong answer for one that passes every practice case.

The search is bounded by counts and never by the clock, so the same work gets the same words.
"""

import ast
import inspect
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from types import FrameType, FunctionType
from typing import Any

import numpy as np

from autograder.advice.bench import Bench, OutOfSteps, Result
from autograder.advice.expression_edits import expression_edits
from autograder.advice.listing import Edit, Lines, Listing, difference, everywhere, text_of
from autograder.advice.observation import first_bad_number, kept_state, trace_of
from autograder.advice.statement_edits import statement_edits
from autograder.judge.outcome import call_of
from autograder.model.advice import SLIPS, Advice, Lead
from autograder.model.codec import decode
from autograder.model.key import Case, ExerciseKey
from autograder.model.limits import Limits
from autograder.run.randomness import repeatable
from autograder.run.reach import Reach, is_own, reach_of
from autograder.run.screen import Screen

# Steps for one case of the answer as it stands, for one round of edits, and for the whole search.
STEPS_FOR_A_CASE, STEPS_FOR_A_ROUND, STEPS_IN_ALL = 150_000, 400_000, 900_000
FIRST_EDITS_TO_BUILD_ON = 4
MAX_LINES = 80
# An edit could raise such a number to its own power.
LARGE_NUMBER = 10**4
_RANK = {slip: rank for rank, slip in enumerate(SLIPS)}
# Edited code must not be let loose on a student's own files.
_REACHES_OUTSIDE = {"os", "pathlib", "shutil", "subprocess", "sklearn", "matplotlib", "time"}


def advice_for(function: Any, exercise: ExerciseKey, course: Collection[str]) -> Advice:
    reach = reach_of(function, exercise.name)
    if reach.packages & _REACHES_OUTSIDE or "open" in reach.names or reach.modules:
        return Advice()
    bench = Bench(function, reach, exercise.practice)
    if bench.function not in bench.copies.values():
        return Advice()
    with repeatable(), Screen(Limits(output_mb=np.inf)).unattended():
        if lead := kept_state(bench, STEPS_FOR_A_CASE):
            return Advice([lead])
        search = _Search(bench, reach, course)
        if not (start := search.standing(None)).failing:
            return Advice()
        if advice := search.run(start):
            return advice
        case = start.failing[0]
        lead = first_bad_number(bench, case, STEPS_FOR_A_CASE)
        trace = trace_of(bench, case, STEPS_FOR_A_CASE)
        return Advice([lead] if lead else [], False, call_of(exercise, case), trace)


@dataclass(frozen=True)
class _Standing:
    """How some version of the code does. Cases are smallest first."""

    failing: list[Case]
    passing: list[Case]
    errors: int
    # The line and kind of the first failing case's error, if it has one.
    error: tuple[int, str] | None


@dataclass(frozen=True)
class _Mend:
    twin: FunctionType
    before: Lines
    edit: Edit

    @property
    def lead(self) -> Lead:
        edit, text = self.edit, dict(self.before)[self.edit.line].strip()
        piece = edit.piece if len(edit.piece) <= 60 else f"{edit.piece[:59]}…"
        mended = difference(self.before, edit.lines)
        place = self.twin.__code__.co_filename
        return Lead(place, edit.line, text, edit.slip, piece, edit.also, mended)


class _Search:
    def __init__(self, bench: Bench, reach: Reach, course: Collection[str]) -> None:
        self.bench, self.cases = bench, bench.exercise.cases
        self.sources = {f: lines for f, lines in bench.editable(course) if len(lines) <= MAX_LINES}
        world = bench.function.__globals__
        self.numpy = next((name for name, value in world.items() if value is np), "")
        self.functions = [
            n
            for n, v in world.items()
            if inspect.isfunction(v) and is_own(v) and (n in course or n in reach.names)
        ]
        self.allowed = dict.fromkeys(self.cases, STEPS_FOR_A_CASE)
        self.small = next((case for case in self.cases if not _has_a_large_number(case)), None)

    def standing(self, like: _Standing | None) -> _Standing:
        """The first time, this also learns how many steps each case deserves."""
        results: dict[Case, Result] = {}
        for case in self.cases:
            before = self.bench.steps
            results[case] = result = self._run(case)
            if isinstance(result.error, OutOfSteps):
                self.allowed[case] = min(self.allowed[case], STEPS_FOR_A_CASE // 20)
                break
            if not like and not result.error:
                self.allowed[case] = min(10 * (self.bench.steps - before) + 2000, STEPS_FOR_A_CASE)
        failing = [case for case in self.cases if case not in results or not results[case].is_right]
        errors = sum(bool(results[case].error) if case in results else 1 for case in failing)
        passing = [case for case in self.cases if case not in failing]
        return _Standing(
            failing, passing, errors, _place_of(results[failing[0]]) if failing else None
        )

    def _run(self, case: Case, watch: Any = None) -> Result:
        self.bench.reset()
        return self.bench.run(case, self.allowed[case], watch)

    def run(self, start: _Standing) -> Advice | None:
        if not self.small:
            return None
        self._end = self.bench.steps + STEPS_IN_ALL
        helped: list[tuple[_Mend, _Standing]] = []
        if mends := self._round(self.sources, start, helped):
            return Advice([mend.lead for mend in mends])
        helped.sort(key=lambda pair: (pair[1].errors, len(pair[1].failing)))
        for first, standing in helped[:FIRST_EDITS_TO_BUILD_ON]:
            with self.bench.edited(first.twin, first.edit.lines):
                sources = self.sources | {first.twin: first.edit.lines}
                if mends := self._round(sources, standing, None):
                    leads = sorted([first.lead, mends[0].lead], key=lambda lead: lead.line)
                    return Advice(leads, needs_all=True)
        return None

    def _round(
        self,
        sources: dict[FunctionType, Lines],
        start: _Standing,
        helped: list[tuple[_Mend, _Standing]] | None,
    ) -> list[_Mend]:
        """The likeliest edit that passes, and one on another line that is just as likely."""
        found: list[_Mend] = []
        end = min(self.bench.steps + STEPS_FOR_A_ROUND, self._end)
        for mend in self._mends(sources, start.failing[0]):
            if self.bench.steps > end or (found and mend.edit.slip != found[0].edit.slip):
                break
            if found and (mend.twin, mend.edit.line) == (found[0].twin, found[0].edit.line):
                continue
            with self.bench.edited(mend.twin, mend.edit.lines) as is_python:
                if is_python and self._passes(mend, start, helped):
                    found.append(mend)
            if len(found) == 2:
                break
        return found

    def _passes(
        self, mend: _Mend, start: _Standing, helped: list[tuple[_Mend, _Standing]] | None
    ) -> bool:
        first, *others = start.failing
        if _has_a_large_number(first) and self.small in start.passing:
            assert self.small
            if not self._run(self.small).is_right:
                return False
        result = self._run(first)
        if result.is_right and all(self._run(c).is_right for c in [*others, *start.passing]):
            return True
        # It is progress to get a case right, or to get past an error.
        place = _place_of(result)
        gets_further = start.error is not None and (not place or place[0] > start.error[0])
        if helped is not None and (result.is_right or gets_further) and len(helped) < 40:
            standing = self.standing(start)
            if standing.failing and set(start.passing) <= set(standing.passing):
                helped.append((mend, standing))
        return False

    def _mends(self, sources: dict[FunctionType, Lines], case: Case) -> Iterator[_Mend]:
        mends = []
        for twin, lines in sources.items():
            edits = list(self._edits(twin, lines, case))
            mends += [_Mend(twin, lines, edit) for edit in [*edits, *everywhere(lines, edits)]]
        seen = {(twin, text_of(lines)) for twin, lines in sources.items()}
        for mend in sorted(mends, key=lambda mend: _RANK[mend.edit.slip]):
            if (version := (mend.twin, text_of(mend.edit.lines))) not in seen:
                seen.add(version)
                yield mend

    def _edits(self, twin: FunctionType, lines: Lines, case: Case) -> Iterator[Edit]:
        """An edit within a line can matter only if the failing case gets to that line."""
        listing, reached = Listing(lines), set()

        def note(frame: FrameType, event: str, value: Any) -> None:
            if frame.f_code.co_qualname.startswith(twin.__code__.co_qualname):
                reached.add(frame.f_lineno)

        with self.bench.edited(twin, lines):
            self._run(case, note)
        for statement in listing.nodes(listing.tree, ast.stmt):
            yield from statement_edits(listing, statement)
            if reached.isdisjoint(row + 1 for row in listing.rows(statement)):
                continue
            for node in _own_expressions(statement):
                yield from expression_edits(listing, node, self.numpy, self.functions)


def _own_expressions(statement: ast.stmt) -> Iterator[ast.expr]:
    """Not those of the statements inside it, nor any that can only change what is printed."""
    match statement:
        case ast.FunctionDef() | ast.Expr(ast.Call(ast.Name("print"))) | ast.Raise():
            return
    waiting = list(ast.iter_child_nodes(statement))
    for node in waiting:
        if not isinstance(node, ast.stmt | ast.JoinedStr | ast.pattern):
            waiting += ast.iter_child_nodes(node)
            if isinstance(node, ast.expr):
                yield node


def _place_of(result: Result) -> tuple[int, str] | None:
    if not result.error:
        return None
    frames: Sequence[Any] = [result.error.__traceback__]
    while frames[-1] and frames[-1].tb_frame.f_globals.get("__name__", "").startswith("autograder"):
        frames = [frames[-1].tb_next]
    line = frames[-1].tb_lineno - frames[-1].tb_frame.f_code.co_firstlineno if frames[-1] else 0
    return line, type(result.error).__name__


def _has_a_large_number(case: Case) -> bool:
    return any(type(value) is int and abs(value) > LARGE_NUMBER for value in decode(case.arguments))
