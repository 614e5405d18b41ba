"""Search small edits of a wrong answer for one that passes every practice case.

The search is bounded by counts and never by the clock, so the same work gets the same words.
"""

import ast
import inspect
import math
import traceback
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from types import FrameType, FunctionType
from typing import Any

import numpy as np

from autograder.advice.bench import Bench, Result
from autograder.advice.expression_edits import expression_edits
from autograder.advice.guard import OutOfSteps
from autograder.advice.listing import Edit, Lines, Listing, difference, everywhere, text_of
from autograder.advice.statement_edits import statement_edits
from autograder.judge.comparison import find_mismatch
from autograder.judge.outcome import expected_of
from autograder.judge.rules import decode_expected
from autograder.model.advice import Advice, Lead
from autograder.model.codec import Seed, decode, leaves
from autograder.model.key import Case
from autograder.model.slips import SLIPS
from autograder.run.reach import is_own

# Steps for one case of the answer as it stands, for one round of edits, and for the whole search.
STEPS_FOR_A_CASE, STEPS_FOR_A_ROUND, STEPS_IN_ALL = 300_000, 900_000, 2_000_000
# A simulation does its work in large arrays, where steps do not count it.
RUNS_OF_A_SIMULATION = 150
FIRST_EDITS_LOOKED_AT, FIRST_EDITS_BUILT_ON = 40, 4
MAX_LINES = 80
# An edit could make long work of such a number.
LARGE_NUMBER = 10**4
# Other edits are so many, or so blunt, that one may get a few more cases right by chance.
_TELLING_IN_PART = {
    "leaves_early", "equals_plus", "overwrites", "reset_in_loop", "not_reset", "not_updated",
    "left_over", "swap", "no_return", "not_called", "result_dropped", "in_place", "caret",
    "rounding", "drops_sign", "boundary", "keys_only", "type_test", "falsy", "zero",
}  # fmt: skip
_MAY_DISABLE = {
    "operator", "comparison", "boundary", "opposite", "constant", "name", "condition", "falsy",
    "type_test", "one_out", "other_value", "left_over", "swapped", "missing_step", "extra_step",
    "other_side", "one_item", "scale", "not_looked_up",
}  # fmt: skip
_NOT_TO_BUILD_ON = {"one_out", "other_value", "stored_name"}
# These put in something that the student never wrote. One or two cases cannot vouch for that.
_FAR_FETCHED = {"repeats", "one_out", "other_value", "missing_step", "scale", "stored_name"}
CASES_TO_VOUCH = 3
# What can be seen in the code itself is likelier than any slip that could make up for it.
_SEEN = ["in_place", "returns_none", "unordered"]
_RANK = {slip: rank for rank, slip in enumerate(dict.fromkeys([*_SEEN, *SLIPS]))}
Sources = Mapping[FunctionType, Lines]


@dataclass(frozen=True)
class Standing:
    """How some version of the code does. Cases are smallest first."""

    results: dict[Case, Result]
    failing: list[Case]
    passing: list[Case]


@dataclass(frozen=True)
class _Mend:
    twin: FunctionType
    before: Lines
    edit: Edit

    @property
    def lead(self) -> Lead:
        edit, text = self.edit, dict(self.before)[self.edit.line].strip()
        piece = edit.piece if len(edit.piece) <= 60 else f"{edit.piece[:59]}…"
        place, mended = self.twin.__code__.co_filename, difference(self.before, edit.lines)
        return Lead(place, edit.line, text, edit.slip, piece, edit.also, mended)


class Search:
    def __init__(self, bench: Bench, names: Collection[str], course: Collection[str]) -> None:
        """`names` are those that the answer refers to."""
        self.bench, self.cases = bench, bench.exercise.cases
        self.sources = {f: lines for f, lines in bench.editable(course) if len(lines) <= MAX_LINES}
        world = bench.function.__globals__
        self.numpy = next((name for name, value in world.items() if value is np), "")
        at_hand = (name for name in world if name in course or name in names)
        self.functions = [n for n in at_hand if inspect.isfunction(world[n]) and is_own(world[n])]
        self.small = next((case for case in self.cases if not _has_a_large_number(case)), None)
        is_simulation = any(isinstance(a, Seed) for a in decode(self.cases[0].arguments))
        self.runs_left = RUNS_OF_A_SIMULATION if is_simulation else math.inf
        self.allowed = dict.fromkeys(self.cases, STEPS_FOR_A_CASE)
        self.start = self._standing(is_first=True)
        self._end = bench.steps + STEPS_IN_ALL

    def advice(self) -> Advice | None:
        if not self.small:
            return None
        hopeful: list[_Mend] = []
        if mends := self._round(self.sources, self.start, hopeful):
            return Advice([mend.lead for mend in mends])
        helped = self._best_of(hopeful)
        for first, standing in helped[:FIRST_EDITS_BUILT_ON]:
            if self._only_disables(first):
                continue
            with self.bench.edited(first.twin, first.edit.lines):
                sources = {**self.sources, first.twin: first.edit.lines}
                mends = self._round(sources, standing, [])
            if mends and not _is_one_slip_in_two_steps(
                first.edit, mends[0].edit, text_of(first.before)
            ):
                # The student's own line, and not as the first edit left it.
                text = dict(self.sources[mends[0].twin])[mends[0].edit.line].strip()
                second = replace(mends[0].lead, text=text)
                leads = sorted([first.lead, second], key=lambda lead: lead.line)
                return Advice(leads, needs_all=True)
        for mend, standing in helped:
            if mend.edit.slip in _TELLING_IN_PART and self._is_a_real_gain(standing):
                return Advice([mend.lead], is_partial=True)
        return None

    def _best_of(self, hopeful: list[_Mend]) -> list[tuple[_Mend, Standing]]:
        """Those that do better than the answer as it stands, the best first."""
        helped, end = [], self.bench.steps + STEPS_FOR_A_ROUND
        least = self._promise(self.start)
        for mend in hopeful[:FIRST_EDITS_LOOKED_AT]:
            if self.bench.steps > end or self.runs_left < 0:
                break
            with self.bench.edited(mend.twin, mend.edit.lines):
                standing = self._standing()
            if standing.failing and (promise := self._promise(standing)) > least:
                helped.append((promise, mend, standing))
        return [(mend, standing) for _, mend, standing in sorted(helped, key=lambda h: -h[0])]

    def _standing(self, is_first: bool = False) -> Standing:
        """The first time, this also learns how many steps each case deserves."""
        results: dict[Case, Result] = {}
        for case in self.cases:
            before = self.bench.steps
            results[case] = result = self._run(case)
            if isinstance(result.error, OutOfSteps):
                if is_first:
                    self.allowed[case] = STEPS_FOR_A_CASE // 50
                break
            if is_first and not result.error:
                self.allowed[case] = min(10 * (self.bench.steps - before) + 1000, STEPS_FOR_A_CASE)
            elif is_first:
                self.allowed[case] = STEPS_FOR_A_CASE // 5
        passing = [case for case in results if results[case].is_right]
        return Standing(results, [case for case in self.cases if case not in passing], passing)

    def _run(self, case: Case, watch: Any = None) -> Result:
        self.runs_left -= 1
        self.bench.reset()
        return self.bench.run(case, self.allowed[case], watch)

    def _round(self, sources: Sources, start: Standing, hopeful: list[_Mend]) -> list[_Mend]:
        """The likeliest edit that passes, and one on another line that is just as likely."""
        found: list[_Mend] = []
        end = min(self.bench.steps + STEPS_FOR_A_ROUND, self._end)
        if self.bench.steps > end or self.runs_left < 0:
            return found
        for mend in self._mends(sources, start.failing[0]):
            is_spent = self.bench.steps > end or self.runs_left < 0
            is_as_likely = not found or mend.edit.slip == found[0].edit.slip != "name"
            if is_spent or len(found) == 2 or not is_as_likely:
                break
            lines = mend.edit.line, *mend.edit.also
            if found and mend.twin is found[0].twin and found[0].edit.line in lines:
                continue
            if mend.edit.slip in _FAR_FETCHED and len(start.failing) < CASES_TO_VOUCH:
                continue
            with self.bench.edited(mend.twin, mend.edit.lines) as is_python:
                passes = is_python and self._passes(mend, start, hopeful)
            if passes and not self._only_disables(mend):
                found.append(self._or_without_the_line(mend))
        return found

    def _or_without_the_line(self, mend: _Mend) -> _Mend:
        """An edit may work only by making its line do nothing, as `count += 0` does."""
        listing = Listing(mend.before)
        for node in listing.nodes(listing.tree, ast.Assign | ast.AugAssign):
            if listing.number(node) == mend.edit.line and not mend.edit.also:
                edit = listing.replace("stray_line", node, "pass", "")
                with self.bench.edited(mend.twin, edit.lines):
                    if all(self._run(case).is_right for case in self.cases):
                        return _Mend(mend.twin, mend.before, edit)
        return mend

    def _passes(self, mend: _Mend, start: Standing, hopeful: list[_Mend]) -> bool:
        first, *others = start.failing
        is_risky = _has_a_large_number(first) and self.small in start.passing
        if is_risky and self.small and not self._run(self.small).is_right:
            return False
        result = self._run(first)
        rest = [*others, *start.passing]
        if self._is_sound(first, result) and all(self._is_sound(c, self._run(c)) for c in rest):
            return True
        if start is not self.start or mend.edit.slip in _NOT_TO_BUILD_ON:
            return False
        before = start.results[first]
        gets_further = before.error and (not result.error or _line_of(result) > _line_of(before))
        is_nearer = self._nearness(first, result) > self._nearness(first, before)
        if is_nearer or gets_further or self._resemblances(first, result):
            hopeful.append(mend)
        return False

    def _is_sound(self, case: Case, result: Result) -> bool:
        """Right, and not at the price of changing an input that the answer left alone."""
        return result.is_right and (
            self._works_in_place or not self.bench.changes_its_input(case, result)
        )

    @cached_property
    def _works_in_place(self) -> bool:
        return any(self.bench.changes_its_input(*pair) for pair in self.start.results.items())

    def _promise(self, standing: Standing) -> float:
        """Cases that are right, or all wrong in one familiar way, and a little for being near."""
        kinds = [self._resemblances(c, r) for c, r in standing.results.items() if not r.is_right]
        familiar = len(kinds) * 0.9 if kinds and set.intersection(*kinds) else 0
        nearness = sum(self._nearness(case, result) for case, result in standing.results.items())
        return len(standing.passing) + familiar + nearness / 4

    def _nearness(self, case: Case, result: Result) -> float:
        """From 0 to 3: it returns, it has the right form, and the parts of a tuple are right."""
        if result.error or result.is_right:
            return 3 * result.is_right
        tolerance, value, right = self.bench.exercise.tolerance, result.value, case.reference
        mismatch = find_mismatch(expected_of(case), value, tolerance)
        nearness = 1.5 if mismatch and mismatch.kind == "value" else 1
        if isinstance(right, tuple) and isinstance(value, tuple | list):
            pairs = zip(right, value, strict=False)
            nearness += 1.5 * sum(not find_mismatch(*p, tolerance) for p in pairs) / len(right)
        return nearness

    def _resemblances(self, case: Case, result: Result) -> set[int | str]:
        """The known mistakes that give this very result."""
        if result.error:
            return set()
        tolerance, found = self.bench.exercise.tolerance, set[int | str]()
        for index, wrong in _known_wrong_values(case):
            if not find_mismatch(wrong, result.value, tolerance):
                found.add(index)
        if isinstance(right := case.reference, float) and leaves(result.value) == [-right]:
            found.add("sign")
        return found

    def _is_a_real_gain(self, standing: Standing) -> bool:
        """It loses no case and wins a whole group, and what is left is little or familiar."""
        before, after = set(self.start.failing), set(standing.failing)
        groups = {case.group for case in before} - {case.group for case in after}
        is_nearly_there = self._promise(standing) >= 0.9 * len(self.cases)
        return after < before and len(before - after) >= 3 and bool(groups) and is_nearly_there

    def _only_disables(self, mend: _Mend) -> bool:
        """Whether it works by making some line unreachable. That line is then the one at fault."""
        if mend.edit.slip not in _MAY_DISABLE:
            return False
        cases = self.cases[:12]
        before = self._lines_reached(mend.twin, mend.before, cases)
        return bool(before - self._lines_reached(mend.twin, mend.edit.lines, self.cases))

    def _lines_reached(self, twin: FunctionType, lines: Lines, cases: list[Case]) -> set[int]:
        reached = set()

        def note(frame: FrameType, event: str, value: Any) -> None:
            if frame.f_code.co_qualname.startswith(twin.__code__.co_qualname):
                reached.add(lines[min(frame.f_lineno, len(lines)) - 1][0])

        with self.bench.edited(twin, lines):
            for case in cases:
                self._run(case, note)
        return reached

    def _mends(self, sources: Sources, case: Case) -> Iterator[_Mend]:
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
        listing, reached = Listing(lines), self._lines_reached(twin, lines, [case])
        for statement in listing.nodes(listing.tree, ast.stmt):
            yield from statement_edits(listing, statement)
            if not reached.isdisjoint(lines[row][0] for row in listing.rows(statement)):
                for node in _own_expressions(statement):
                    yield from expression_edits(listing, node, self.numpy, self.functions)


@lru_cache(maxsize=256)
def _known_wrong_values(case: Case) -> list[tuple[int, Any]]:
    known = enumerate(case.mistakes)
    return [
        (index, decode_expected(how["value"])) for index, how in known if how and "value" in how
    ]


def _is_one_slip_in_two_steps(first: Edit, second: Edit, original: str) -> bool:
    """Then neither step's words would fit what the student wrote."""
    if first.line == second.line:
        return not second.piece or second.piece not in original
    return first.slip == second.slip and first.slip in ("order", "sign")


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


def _line_of(result: Result) -> int:
    """How far into the answer its error came."""
    frames = traceback.walk_tb(result.error.__traceback__ if result.error else None)
    own = (pair for pair in frames if "autograder" not in pair[0].f_globals.get("__name__", ""))
    return next((line - frame.f_code.co_firstlineno for frame, line in own), 0)


@lru_cache(maxsize=256)
def _has_a_large_number(case: Case) -> bool:
    return any(type(value) is int and abs(value) > LARGE_NUMBER for value in decode(case.arguments))
