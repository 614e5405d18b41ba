"""Run a notebook from the top, and try each answer at the moments that count.

Which `check` or definition is the last is known only at the end. So an answer is tried at once
where the text suggests that it is the last, and the notebook is replayed if that guess was wrong.
"""

import contextlib
import importlib.util
import pickle
import sys
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any

from autograder.grading.problem_answers import Jottings
from autograder.grading.trail import Failure, Moment, Trail, Try, When
from autograder.judge import judge, not_attempted
from autograder.model.answer import Attempt
from autograder.model.key import ExerciseKey, Key, practice_key
from autograder.model.limits import Limits
from autograder.model.verdict import Status, Verdict
from autograder.run.launch import PRELOAD
from autograder.run.remote import CellReport, RemoteSession, Sighting
from autograder.run.watch import Stopped
from autograder.submission import mentions
from autograder.submission.cells import Cell

MAX_CELLS_LEFT_OUT = 10
MAX_EARLY_TRIES = 5
# A whole file gets this many times the time limit, by the wall clock.
PATIENCE = 200
# Importing a large library from a cold disk is slow, and no fault of the student's.
IMPORT_SECONDS = 30
_LOADED = {*PRELOAD, *sys.stdlib_module_names, "autograder", "IPython", "numpy"}


class Restart(Exception):
    """An accident has been recorded, and the child is spent."""


class Tries:
    """`presume` allows an answer to go uncalled when a helper of its has hit a limit."""

    def __init__(
        self,
        trail: Trail,
        key: Key,
        limits: Limits,
        names: Sequence[str],
        start: Callable[[], AbstractContextManager[RemoteSession]],
        presume: bool = False,
        to_the_end: bool = False,
        jottings: Jottings | None = None,
    ) -> None:
        self._jottings = jottings or Jottings(key, (), trail.cells)
        self.trail, self.key, self.names, self._start = trail, key, names, start
        self._presume, self._to_the_end, self._is_replay = presume, to_the_end, False
        self._limits, self._deadline = limits, time.monotonic() + PATIENCE * limits.seconds
        self._stopped: list[tuple[str, Sighting, Attempt]] = []
        self._seems_defined: dict[str, int] = {}
        self._seems_bound: dict[str, int] = {}
        for position, cell in enumerate(trail.cells):
            unseen = ["*"] if mentions.binds_unseen_names(cell.source) else []
            self._seems_defined |= dict.fromkeys(mentions.defined(cell.source), position)
            self._seems_bound |= dict.fromkeys([*mentions.bound(cell.source), *unseen], position)

    def run(self) -> Trail:
        self._in_new_children(self._whole_notebook)
        if self._owed():
            self._is_replay = True
            self._in_new_children(lambda: self._run_cells(until=lambda: not self._owed()))
        return self.trail

    def _in_new_children(self, job: Callable[[], object]) -> None:
        while not self.trail.gave_up:
            with self._start() as self._session:
                try:
                    job()
                    return
                except Restart:
                    if sum(map(self.trail.is_left_out, self.trail.failures)) >= MAX_CELLS_LEFT_OUT:
                        self.trail.gave_up = f"had {MAX_CELLS_LEFT_OUT} cells that could not finish"
                except Stopped as stopped:
                    self.trail.gave_up = str(stopped)

    def _whole_notebook(self) -> None:
        trail = self.trail
        if not self._run_cells(until=self._is_settled):
            trail.not_run = trail.cells[self._position + 1 :]
            return
        self._look(When.END, list(self.names))
        if self._rerun_failed_cells():
            self._look(When.FAILED_CELLS_RERUN, self._not_right())
        if self._not_right() and self._session.put_back():
            self._look(When.NAMES_PUT_BACK, self._not_right())

    def _run_cells(self, until: Callable[[], bool]) -> bool:
        """Whether it went on to the end."""
        trail, file = self.trail, None
        for self._position, cell in enumerate(trail.cells):
            if file != (file := cell.file):
                self._session.open(cell)
            self._checks: list[tuple[str, Sighting]] = []
            if not trail.is_left_out(cell):
                report = self._run(cell)
                for name in report.bound:
                    trail.last_binder[name] = max(self._position, trail.last_binder.get(name, 0))
                for name, sighting in report.defined.items():
                    checked = [s.names for checked, s in self._checks if checked == name]
                    if sighting and sighting.names not in checked[-1:]:
                        self._arrive(name, Moment(self._position, When.DEFINED), sighting)
            if until():
                return False
        return True

    def _run(self, cell: Cell, keep: list[str] | None = None) -> CellReport:
        trail = self.trail
        if time.monotonic() > self._deadline:
            raise Stopped(f"took over {PATIENCE * self._limits.seconds:g} s, past the time limit")
        try:
            extra_seconds = _import_seconds(mentions.imported(cell.source))
            report = self._session.run(cell, self, extra_seconds, keep)
        except Stopped as stopped:
            trail.failures[cell] = Failure(cell, stopped=str(stopped))
            raise Restart from None
        if report.error:
            trail.failures[cell] = Failure(cell, report.line, report.error)
        if cell.file == trail.file:
            trail.answered.update(report.defined)
            self._jottings.note(self._position, report.values)
            for name in report.stubs:
                trail.stubs[name].append(cell)
        return report

    def checked(self, name: str, sighting: Sighting) -> None:
        if self._position < len(self.trail.cells):
            self._checks.append((name, sighting))
            self._arrive(name, Moment(self._position, When.CHECKED, len(self._checks)), sighting)

    def about_problem(self, action: str, name: str, student_id: str, detail: Any) -> Any:
        return self._jottings.reply(action, name, student_id, detail)

    def _arrive(self, name: str, moment: Moment, sighting: Sighting) -> None:
        trail = self.trail
        if name not in self.names or trail.cells[moment.position].file != trail.file:
            return
        trail.latest[name][moment.when] = max(moment, trail.latest[name].get(moment.when, moment))
        can_wait = (
            self._seems_defined.get(name, 0) > moment.position
            # The student made no such call, and ours might leave something behind.
            or (sighting.stateful and moment.when is When.DEFINED)
            or len(trail.tries[name]) >= MAX_EARLY_TRIES
        )
        if moment in trail.moments(name) and (self._is_replay or not can_wait):
            self._try(name, moment, sighting)

    def _look(self, when: When, names: list[str]) -> None:
        self._position = len(self.trail.cells)
        for name, sighting in self._session.look(names).items():
            moment = self.trail.latest[name][when] = Moment(self._position, when)
            if sighting:
                self._try(name, moment, sighting)
            else:
                self.trail.tries[name][moment] = None

    def _try(self, name: str, moment: Moment, sighting: Sighting) -> None:
        tries, exercise = self.trail.tries[name], self.key[name]
        if moment in tries:
            return
        if same := self._known_right(name, sighting) or self._known_ruled_out(name, sighting):
            tries[moment] = replace(same, moment=moment)
            return
        known = self._known_to_stop(name, sighting)
        attempt = known[1] if known else self._call(exercise, sighting)
        is_presumed = known is not None and known[0] != name
        # A wrong answer mostly does the same at each try, and explaining it is costly.
        alike = (each.verdict for each in tries.values() if each and _alike(each.attempt, attempt))
        verdict = next(alike, None)
        if verdict is None:
            verdict = judge(exercise, attempt)
        tries[moment] = Try(moment, sighting, attempt, verdict, is_presumed)
        if attempt.stopped and not known:
            raise Restart

    def verdict_on(self, name: str, sighting: Sighting | None) -> Verdict:
        """What `check` told the student, who has only the practice cases."""
        if not (exercise := self.key.exercises.get(name) or practice_key().exercises.get(name)):
            return Verdict(name, 0, Status.CORRECT, credit=1)  # We have no key for it.
        if not sighting:
            return not_attempted(exercise)
        if self._known_right(name, sighting):
            return Verdict(name, exercise.points, Status.CORRECT, credit=1)
        if known := self._known_to_stop(name, sighting):
            return judge(exercise.practice, Attempt(stopped=known[1].stopped))
        if (attempt := self._call(exercise.practice, sighting)).stopped:
            self._stopped[-1] = name, sighting, Attempt(stopped=attempt.stopped)
            raise Restart
        return judge(exercise.practice, attempt)

    def _call(self, exercise: ExerciseKey, sighting: Sighting) -> Attempt:
        attempt = self._session.call(sighting, exercise, _import_seconds(sighting.packages))
        if attempt.stopped:
            self._stopped.append((exercise.name, sighting, attempt))
        return attempt

    def _known_right(self, name: str, sighting: Sighting) -> Try | None:
        tries = () if sighting.stateful else filter(None, self.trail.tries[name].values())
        return next((t for t in tries if t.verdict and t.sighting.names == sighting.names), None)

    def _known_ruled_out(self, name: str, sighting: Sighting) -> Try | None:
        """Called again, the same code might answer from a cache that the library has filled."""
        tries = filter(None, self.trail.tries[name].values()) if sighting.stateful else ()
        ruled_out = (each for each in tries if each.verdict.mistake == "ruled_out")
        return next((each for each in ruled_out if each.sighting.code == sighting.code), None)

    def _known_to_stop(self, name: str, sighting: Sighting) -> tuple[str, Attempt] | None:
        """Nothing that it refers to has changed since we waited for it, or for a helper."""
        for culprit, before, attempt in self._stopped:
            if culprit == name and before.names == sighting.names:
                return name, attempt
            if self._presume and culprit != name and before.names.items() <= sighting.names.items():
                return culprit, Attempt(stopped=attempt.stopped)
        return None

    def _not_right(self) -> list[str]:
        return [name for name in self.names if not self.trail.is_right(name)]

    def _is_settled(self) -> bool:
        """Every answer is right, and no cell after its try seems to touch one."""
        if self._to_the_end or not all(map(self.trail.is_right, reversed(self.names))):
            return False
        return all(
            self._seems_bound.get(name, 0) <= best.moment.position
            for best in filter(None, map(self.trail.best, self.names))
            for name in ["*", *best.sighting.names]
        )

    def _owed(self) -> bool:
        trail = self.trail
        return any(
            moment not in trail.tries[name]
            and moment.position < len(trail.cells)
            and not trail.is_left_out(trail.cells[moment.position])
            for name in self._not_right()
            for moment in trail.moments(name)
        )

    def _rerun_failed_cells(self) -> bool:
        """A statement at a time. So too for a definition that never ran, as under `%%timeit`."""
        trail, waiting = self.trail, self._not_right()
        unseen = {name for name in waiting if not trail.best(name)}
        cells = {
            position: cell
            for position, cell in enumerate(trail.cells)
            if cell.file == trail.file
            and not mentions.answer_cell(cell.source)  # It has gone a statement at a time already.
            and (
                cell in trail.failures
                or any(cell not in trail.stubs[n] for n in unseen & mentions.defined(cell.source))
            )
        }
        could_help = unseen != set(waiting) or any(
            unseen & mentions.bound(cell.source) or mentions.binds_unseen_names(cell.source)
            for cell in cells.values()
        )
        if not (cells and (could_help or self._jottings.lost_in(cells.values()))):
            return False
        statements = [
            (position, statement)
            for position, cell in cells.items()
            for statement in cell.statements()
            if not (trail.is_left_out(cell) and statement.source == cell.source.strip())
        ]
        # A name may be bound further down, in another cell that failed.
        name_errors = [each for each in statements if self._rerun(*each) == "NameError"]
        for each in name_errors:
            self._rerun(*each)
        return True

    def _rerun(self, position: int, statement: Cell) -> str:
        if self.trail.is_left_out(statement):
            return ""
        keep = [name for name, last in self.trail.last_binder.items() if last > position]
        error = self._run(statement, keep).error
        return error.error if error else ""


def _alike(one: Attempt, other: Attempt) -> bool:
    return pickle.dumps(one) == pickle.dumps(other)  # `==` cannot compare arrays.


def _import_seconds(packages: Collection[str]) -> float:
    for package in set(packages) - _LOADED:
        with contextlib.suppress(ImportError, ValueError):
            if package.isidentifier() and importlib.util.find_spec(package):
                return IMPORT_SECONDS
    return 0
