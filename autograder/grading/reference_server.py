"""Answer a student's calls to an earlier exercise with its reference solution.

The solutions run in a process of their own, under limits, because students choose the arguments.
"""

import gc
import json
import os
import pickle
import sys
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from autograder.author.course import load_course
from autograder.author.exercise import Exercise
from autograder.author.use import is_a_command
from autograder.model.codec import Seed, decode, encode, has_tables, parts_marked
from autograder.model.files import write_atomically
from autograder.model.limits import MB, Limits
from autograder.model.script import SPECIAL_METHODS, script_in
from autograder.model.tables import Table, to_pandas
from autograder.run.calls import with_frames
from autograder.run.launch import MachineFailure, spawn
from autograder.run.objects import Performance
from autograder.run.usage import limit_resources
from autograder.run.watch import Stopped, Watched
from autograder.run.wire import Wire

MAX_KEPT_BYTES = 4 * MB


class ReferenceServer:
    """`sources` stand in for `folder` on a machine that does not have it."""

    def __init__(self, folder: str, sources: Mapping[str, bytes], limits: Limits) -> None:
        self._course, self._limits = (folder, dict(sources)), limits
        self._process: Watched | None = None
        self._known: dict[str, dict[str, Any]] = {}
        self._kept = 0

    def ask(self, name: str, question: Any) -> tuple[dict[str, Any], float]:
        """`{"value": …}`, or `{}` if the reference cannot answer; and the seconds it took."""
        # A class's answers call their helpers with much the same arguments.
        if (text := json.dumps([name, question])) in self._known:
            return self._known[text], 0
        process = self._process or self._start()
        try:
            with process.step(self._limits) as used:
                process.send([name, question])
                reply = process.receive()
        except Stopped:
            self.close()
            return {}, used.spent + 1
        if self._kept > MAX_KEPT_BYTES:
            self._known, self._kept = {}, 0
        self._known[text], self._kept = reply, self._kept + len(text) + used.received
        return reply, reply.pop("seconds")

    def _start(self) -> Watched:
        self._spare = tempfile.TemporaryDirectory(prefix="autograder-")
        settings = vars(self._limits) | {"spare_folder": self._spare.name}
        self._process = Watched(spawn(__name__, "serve", settings))
        try:
            with self._process.step(self._limits, extra_seconds=60):
                self._process.send(self._course)
                self._process.receive()
        except Stopped:
            self.close()
            raise MachineFailure(
                "the solutions could not be loaded for follow-through credit"
            ) from None
        return self._process

    def close(self) -> None:
        if self._process:
            self._process.close()
            self._process = None
            self._spare.cleanup()


def serve(settings: dict[str, Any]) -> None:
    wire = Wire()
    folder, sources = wire.receive()
    if not all(_holds(Path(folder, name), data) for name, data in sources.items()):
        sys.dont_write_bytecode, folder = True, settings["spare_folder"]
        for name, data in sources.items():
            write_atomically(Path(folder, name), data)
    exercises = load_course(Path(folder)).exercises
    os.chdir(folder)
    limit_resources(settings)
    gc.enable()
    wire.send({})
    while True:
        name, question = wire.receive()
        began = time.process_time()
        try:
            exercise, (given, named) = exercises[name], decode(question)
            reply = (
                _last_step(exercise, given) if exercise.is_class else _call(exercise, given, named)
            )
        except Exception:
            reply = {}
        wire.send(reply | {"seconds": time.process_time() - began})


def _call(exercise: Exercise, given: list[Any], named: dict[str, Any]) -> dict[str, Any]:
    arguments = [*given, *(named[p] for p in exercise.parameters[len(given) :])]
    # Arguments beyond the exercise's own are the student's optional extras.
    pairs = zip(arguments, exercise.example_arguments, strict=False)
    result = exercise(*(_like(model, value) for value, model in pairs))
    return {"value": encode(result, labelled=True)}


def _last_step(exercise: Exercise, given: list[Any]) -> dict[str, Any]:
    """Repeat an object's history, and say what its last step gives and whether that changes it."""
    if not (script := script_in(given)):
        return {"class": True}
    if any(s.name.startswith("_") and s.name not in SPECIAL_METHODS for s in script.steps):
        return {}
    models = {step.name: step.arguments or [] for step in exercise.example[0]._steps}
    for step in script.steps:
        for position, model in enumerate(models.get(step.name, [])[: len(step.arguments or ())]):
            if step.arguments and isinstance(model, np.ndarray):
                step.arguments[position] = _like(model, step.arguments[position])
    *history, last = with_frames(script).steps
    performance = Performance(exercise.reference)
    for step in history:
        performance.take(step)
    before = _state(performance.subject)
    result = performance.take(last)
    if last.arguments is None and callable(result):
        return {"method": True}
    if any(parts_marked(value := encode(result, labelled=True), "opaque")):
        return {}
    changes = before is None or before != _state(performance.subject)
    # A student may chain calls after a `fit`, whether or not ours returns `self`.
    is_command = result is None and last.arguments is not None
    is_self = is_command and (performance.gave_itself or is_a_command(exercise.reference, last))
    return {"value": value, "changes": changes, "is_self": is_self}


def _state(subject: Any) -> bytes | None:
    try:
        return pickle.dumps(vars(subject))
    except Exception:
        return None


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.read_bytes() == data


def _like(model: Any, value: Any) -> Any:
    """A student's own helper may take a list where the reference takes an array."""
    if isinstance(value, Seed):
        return np.random.default_rng(value.value)
    if isinstance(model, np.ndarray):
        return np.asarray(_unlabelled(value))
    return to_pandas(value) if has_tables(encode(model, labelled=True)) else _unlabelled(value)


def _unlabelled(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return type(value)(map(_unlabelled, value))
    if isinstance(value, dict):
        return {key: _unlabelled(part) for key, part in value.items()}
    return value.without_labels() if isinstance(value, Table) else value
