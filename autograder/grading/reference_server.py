"""Answer a student's calls to an earlier exercise with its reference solution.

The solutions run in a process of their own, under limits, because students choose the arguments.
"""

import gc
import json
import os
import sys
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from autograder.author.course import load_course
from autograder.model.codec import Seed, decode, encode
from autograder.model.files import write_atomically
from autograder.model.limits import MB, Limits
from autograder.run.launch import MachineFailure, spawn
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
            arguments = [*given, *(named[p] for p in exercise.parameters[len(given) :])]
            # Arguments beyond the exercise's own are the student's optional extras.
            pairs = zip(arguments, exercise.example, strict=False)
            reply = {"value": encode(exercise(*(_like(model, value) for value, model in pairs)))}
        except Exception:
            reply = {}
        wire.send(reply | {"seconds": time.process_time() - began})


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.read_bytes() == data


def _like(model: Any, value: Any) -> Any:
    """A student's own helper may take a list where the reference takes an array."""
    if isinstance(value, Seed):
        return np.random.default_rng(value.value)
    return np.asarray(value) if isinstance(model, np.ndarray) else value
