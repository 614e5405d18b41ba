"""Read a wrong answer as a teaching assistant would: find the line, or show what happened.

It runs beside the student's code, with the practice cases alone, and never changes a mark.
"""

import math
from collections.abc import Collection
from dataclasses import asdict, replace
from typing import Any

from autograder.advice import observation
from autograder.advice.bench import Bench, Hook
from autograder.advice.search import STEPS_FOR_A_CASE, Search
from autograder.advice.trace import trace_of
from autograder.judge.outcome import call_of
from autograder.model.advice import Advice
from autograder.model.codec import Seed, decode
from autograder.model.key import Case, ExerciseKey
from autograder.model.limits import Limits
from autograder.run.randomness import repeatable
from autograder.run.reach import reach_of
from autograder.run.screen import Screen

# Edited code must not be let loose on a student's own files, nor run what takes long.
_LEFT_ALONE = {"os", "pathlib", "shutil", "subprocess", "sklearn", "matplotlib", "time"}
# What may still be seen where no edit helps.
_LOOKS_AT_A_VALUE = (
    observation.first_bad_number,
    observation.source_of_none,
    observation.unused_parameter,
)


def advice_for(
    function: Any, exercise: ExerciseKey, course: Collection[str], before_run: Hook = None
) -> Advice:
    """`before_run` is called before each run of a case, and may raise to end the search."""
    try:
        return _advice_for(function, exercise, course, before_run)
    except (ValueError, TypeError, SyntaxError, LookupError, AttributeError, RecursionError):
        return Advice()  # Code of a shape that the search cannot take still has its verdict.


def _advice_for(
    function: Any, exercise: ExerciseKey, course: Collection[str], before_run: Hook
) -> Advice:
    if exercise.has_tables or exercise.is_class:
        return Advice()  # The search calls functions on arrays, and would misread these.
    reach = reach_of(function, exercise.name)
    if reach.packages & _LEFT_ALONE or "open" in reach.names or reach.modules:
        return Advice()
    # A case of thousands of calls would use up the whole search.
    cases = [case for case in exercise.practice.cases if not _is_a_long_run(case)]
    bench = Bench(function, reach, replace(exercise, cases=cases), before_run)
    if bench.function not in bench.copies.values():
        return Advice()
    with repeatable(), Screen(Limits(output_mb=math.inf)).unattended():
        if lead := observation.kept_state(bench, STEPS_FOR_A_CASE):
            return Advice([lead])
        search = Search(bench, reach.names, course)
        if not search.start.failing:
            return Advice()
        case = search.start.failing[0]
        if lead := observation.changed_in_loop(bench, case, STEPS_FOR_A_CASE):
            return Advice([lead])
        if (advice := search.advice() or Advice()).leads and not advice.is_partial:
            return advice
        has_raised = search.start.results[case].error
        for look in (observation.endless_calls,) if has_raised else _LOOKS_AT_A_VALUE:
            if not advice.leads and (lead := look(bench, case, STEPS_FOR_A_CASE)):
                advice.leads.append(lead)
        if trace := trace_of(bench, case, STEPS_FOR_A_CASE):
            advice.traced_call, advice.trace = call_of(exercise, case), trace
        return advice


def advice_as_data(function: Any, exercise: ExerciseKey, course: Collection[str]) -> Any:
    """For a grading child to send."""
    return asdict(advice_for(function, exercise, course))


def _is_a_long_run(case: Case) -> bool:
    return any(isinstance(a, Seed) and a.repeats for a in decode(case.arguments))
