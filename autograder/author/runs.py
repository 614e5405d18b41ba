"""Spare an audit from calling a function twice on the same cases."""

import pickle
import time
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from autograder.author.exercise import Exercise, Function
from autograder.author.source import exercises_used
from autograder.model.inputs import Inputs
from autograder.model.key import ExerciseKey
from autograder.model.limits import Limits
from autograder.run.calls import answer_here

Records = list[dict[str, Any]]


@dataclass(frozen=True)
class _Run:
    records: bytes  # Pickled, or the garbage collector would keep walking through them.
    seconds: float


class Runs:
    """Every key holds the practice cases, and a mistake is run both to draw a key and to try it.

    So a function answers the practice cases once for all keys, and each key's secret cases once.
    """

    def __init__(self, exercise: Exercise) -> None:
        self._helpers = tuple(helper.name for helper in exercises_used(exercise.reference))
        self._key: ExerciseKey | None = None
        self._halves: dict[bool, Inputs] = {}
        self._known: dict[tuple[Function, bool], _Run] = {}

    def records(self, function: Function, key: ExerciseKey, limits: Limits) -> Records:
        """As `answer_here` gives them."""
        self._turn_to(key)
        runs = {half: self._run(function, half, limits) for half in self._halves}
        halves = {half: pickle.loads(run.records) for half, run in runs.items()}
        seconds = sum(run.seconds for run in runs.values())
        if seconds > limits.seconds or not _can_be_joined(list(chain(*halves.values()))):
            return answer_here(function, key.inputs(self._helpers), limits)
        return [halves[case.practice].pop(0) for case in key.cases]

    def _turn_to(self, key: ExerciseKey) -> None:
        """Forget the half of the last key that this one does not share."""
        if key is self._key:
            return
        before, self._key, self._halves = self._halves, key, {}
        for is_practice in (True, False):
            if cases := [case for case in key.cases if case.practice == is_practice]:
                half = replace(key, cases=cases).inputs(self._helpers)
                self._halves[is_practice] = replace(half, labelled=key.has_tables)
        shared = [half for half, inputs in self._halves.items() if inputs == before.get(half)]
        self._known = {call: run for call, run in self._known.items() if call[1] in shared}

    def _run(self, function: Function, is_practice: bool, limits: Limits) -> _Run:
        if (function, is_practice) not in self._known:
            began = time.process_time()
            records = answer_here(function, self._halves[is_practice], limits)
            seconds = time.process_time() - began
            self._known[function, is_practice] = _Run(pickle.dumps(records), seconds)
        return self._known[function, is_practice]


def _can_be_joined(records: Records) -> bool:
    """A limit ends a whole run, and a generator that has been used once counts as used."""
    is_undrawn = {"undrawn" in record for record in records}
    return len(is_undrawn) == 1 and not any("limit" in record for record in records)
