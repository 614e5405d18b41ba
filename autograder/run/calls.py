"""Call a function on an exercise's cases and record what happens, as plain data.

`check()`, the grading child and the key builder all call through here, so they cannot disagree.
Nothing in this module ever sees an expected value.
"""

import contextlib
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from autograder.model.codec import Seed, encode
from autograder.model.inputs import Inputs
from autograder.model.limits import LimitHit, Limits
from autograder.model.script import Script
from autograder.model.tables import load_pandas, to_pandas
from autograder.run.arguments import Draws, snapshot, with_generators
from autograder.run.forbidden import ForbiddenCalls
from autograder.run.objects import Performance
from autograder.run.randomness import repeatable
from autograder.run.reach import reach_of
from autograder.run.screen import Screen
from autograder.run.tracebacks import describe_error

GRADING = "AUTOGRADER_GRADING"  # Set in the environment of a grading run.


Vet = Callable[[Any], None] | None  # Sees each result before it is encoded, and may raise.


class _Caller:
    """Gives the encoded result of a case, whether of a function or of a class."""

    def __init__(self, function: Any, labelled: bool, vet: Vet) -> None:
        self._function, self._labelled, self._vet = function, labelled, vet
        self.failed_step, self.fit_gave_nothing = "", False

    def call(self, arguments: list[Any]) -> Any:
        if not (arguments and type(script := arguments[0]) is Script):
            return self._encode(self._function(*arguments))
        performance = Performance(self._function)
        try:
            return performance.results(script, self._encode)
        except BaseException:
            self.failed_step = script.titles[performance.step]
            raise
        finally:
            self.fit_gave_nothing = performance.fit_gave_nothing

    def _encode(self, result: Any) -> Any:
        if self._vet:
            self._vet(result)
        return encode(result, labelled=self._labelled)


def with_frames(argument: Any) -> Any:
    if not isinstance(argument, Script):
        return to_pandas(argument)
    return Script(
        [
            replace(step, arguments=to_pandas(step.arguments), named=to_pandas(step.named))
            for step in argument.steps
        ]
    )


def answer_all(
    function: Any, inputs: Inputs, limits: Limits, vet: Vet = None
) -> Iterator[dict[str, Any]]:
    """Yield one record a case. A record that names a limit is the last."""
    screen, watch = Screen(limits), ForbiddenCalls(inputs.forbidden, inputs.earlier)
    if inputs.forbidden:
        watch.rule_out(reach_of(function, inputs.name))
    caller = _Caller(function, inputs.labelled, vet)
    result_of = partial(watch.result_of, caller.call)
    draws = Draws(result_of)
    with screen.unattended():
        # Loaded afresh, so that a function may change its input.
        for case in pickle.loads(inputs.arguments):
            if inputs.labelled:
                case = [with_frames(argument) for argument in case]
            arguments, repeats, must_draw = case, inputs.repeats, False
            for seed in case:
                if isinstance(seed, Seed):
                    arguments, must_draw = with_generators(case), must_draw or seed.must_draw
                    repeats = seed.repeats if seed.repeats and repeats > 1 else repeats
            screen.kept, before = "", snapshot(case)
            try:
                values = [result_of(arguments) for _ in range(repeats)]
                record = {"value": values if repeats > 1 else values[0]}
                if must_draw and not draws.are_seen(case, arguments, values):
                    record["undrawn"] = True
            except BaseException as error:
                if isinstance(error, KeyboardInterrupt) and GRADING not in os.environ:
                    raise  # Someone pressed Stop.
                record = describe_error(error)
                if caller.failed_step and "lines" in record:
                    record["lines"] = [caller.failed_step, *record["lines"][-3:]]
            if (after := snapshot(case)) != before:
                record["changed"] = [i for i, was in enumerate(before) if was != after[i]]
            if caller.fit_gave_nothing:
                record["unchained"] = True
            if screen.kept or watch.used:
                record |= {"printed": screen.kept, "forbidden": watch.used}
            yield record
            if "limit" in record:
                return


def answer_here(
    function: Callable[..., Any], inputs: Inputs, limits: Limits, vet: Vet = None
) -> list[dict[str, Any]]:
    """Answer in this process, for code that we trust or whose author is the one running it."""
    records: list[dict[str, Any]] = []
    if inputs.labelled and not vet:
        load_pandas()  # Before the clock starts.
    try:
        with repeatable(), _cpu_alarm(limits.seconds):
            records.extend(answer_all(function, inputs, limits, vet))
    except LimitHit as hit:
        records.append(describe_error(hit))
    return records


@contextlib.contextmanager
def _cpu_alarm(seconds: float) -> Iterator[None]:
    def ring(*_: Any) -> None:
        raise LimitHit("time")

    in_main_thread = threading.current_thread() is threading.main_thread()
    if sys.platform in ("win32", "emscripten") or not in_main_thread:
        yield
        return
    before = signal.signal(signal.SIGVTALRM, ring)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds, 0.2)  # Repeats, in case a bare except eats it.
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
