"""The grader's end of a session. Every message is checked on arrival: the sender is untrusted."""

import pickle
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Any, Protocol

from autograder.model.answer import Answer, Attempt, tidy
from autograder.model.by_hand import EMBEDDED_PICTURE
from autograder.model.codec import Opaque, decode
from autograder.model.key import ExerciseKey, Key
from autograder.model.limits import Limits
from autograder.model.verdict import Verdict
from autograder.run.launch import MachineFailure
from autograder.run.reach import MAX_OBJECTS
from autograder.run.watch import GARBLED, Stopped, Watched
from autograder.submission.cells import Cell

START_SECONDS = 60
MAX_VERDICTS_IN_A_CELL = 200
MAX_LINE = 10**7


@dataclass(frozen=True)
class Sighting:
    """A function, as it stood at some moment. `reach.py` explains the fields."""

    handle: int
    names: dict[str, str]
    packages: list[str]
    stateful: bool
    is_own: bool
    parameters: list[str]
    code: str
    spans: list[list[Any]]


@dataclass(frozen=True)
class CellReport:
    error: Answer | None
    line: int
    bound: list[str]
    stubs: list[str]
    # Every exercise that the cell answered. Only the graded ones are described.
    defined: dict[str, Sighting | None]
    # The watched names that have changed, as plain data.
    values: dict[str, Any]


class Listener(Protocol):
    """Hears of the calls to `check` and `problem` in a cell."""

    def checked(self, name: str, sighting: Sighting) -> None: ...

    def verdict_on(self, name: str, sighting: Sighting | None) -> Verdict: ...

    def about_problem(self, action: str, name: str, student_id: str, detail: Any) -> Any: ...


class References(Protocol):
    def ask(self, name: str, question: Any) -> tuple[dict[str, Any], float]: ...


class RemoteSession:
    """Any method may raise `Stopped`, after which the session is of no more use."""

    def __init__(
        self,
        child: Watched,
        key: Key,
        limits: Limits,
        graded: Collection[str],
        stand_ins: Collection[str] = (),
        references: References | None = None,
        watched: Collection[str] = (),
    ) -> None:
        self._child, self._key, self._limits = child, key, limits
        self._stand_ins, self._references = stand_ins, references
        course = dict.fromkeys(sorted(key.order, key=key.order.__getitem__))
        try:
            with child.step(replace(limits, seconds=START_SECONDS)):
                names = set(graded), set(stand_ins), list(watched)
                child.send(("begin", vars(limits), course, *names))
                child.receive()  # Sent before any student code runs, so it can be believed.
        except Stopped as reason:
            raise MachineFailure(f"a process for student code did not start: it {reason}") from None

    def open(self, cell: Cell) -> None:
        self._child.send(("open", cell.file, not cell.number))

    def run(
        self, cell: Cell, listener: Listener, extra_seconds: float, keep: list[str] | None = None
    ) -> CellReport:
        limits, verdicts = self._limits, 0
        with self._child.step(limits, extra_seconds):
            self._child.send(("run", tuple(vars(cell).values()), keep))
            while True:
                match self._receive():
                    case {"checked": str(name), "seen": seen}:
                        if sighting := _sighting(seen):
                            listener.checked(name, sighting)
                        self._child.send(("resume", None))
                    case {"judge": str(name), "seen": seen}:
                        if (verdicts := verdicts + 1) > MAX_VERDICTS_IN_A_CELL:
                            raise Stopped(limits.explain("time"))
                        verdict = listener.verdict_on(name, _sighting(seen))
                        self._child.send(
                            ("resume", vars(verdict) | {"status": str(verdict.status)})
                        )
                    case {"problem": [str(action), str(name), str(student_id)], "detail": detail}:
                        if (verdicts := verdicts + 1) > MAX_VERDICTS_IN_A_CELL:
                            raise Stopped(limits.explain("time"))
                        reply = listener.about_problem(action, name, student_id, _plain(detail))
                        self._child.send(("resume", reply))
                    case message:
                        return _cell_report(message, limits)

    def look(self, names: list[str]) -> dict[str, Sighting | None]:
        match self._command("look", names):
            case {"seen": dict(seen)}:
                return {name: _sighting(seen.get(name)) for name in names}
        raise Stopped(GARBLED)

    def put_back(self) -> bool:
        return self._command("put_back") != {"changed": False}

    def keep_figures(self, extra_seconds: float) -> None:
        with self._child.step(self._limits, extra_seconds):
            self._child.send(("keep_figures",))
            self._child.receive()

    def figures(self) -> list[str]:
        """Those drawn since `keep_figures`, as data addresses."""
        match self._command("figures"):
            case {"figures": list(figures)}:
                pictures = [f"data:image/png;base64,{figure}" for figure in figures]
                if all(map(EMBEDDED_PICTURE.fullmatch, pictures)):
                    return pictures
        raise Stopped(GARBLED)

    def call(self, sighting: Sighting, exercise: ExerciseKey, extra_seconds: float) -> Attempt:
        """An attempt that was stopped ends the session too."""
        attempt, limits = Attempt(parameters=sighting.parameters), exercise.limits(self._limits)
        inputs = exercise.inputs(self._key.earlier(exercise.name))
        if self._stand_ins:  # Every call to a helper is a message.
            extra_seconds += limits.seconds
        try:
            with self._child.step(limits, extra_seconds):
                self._child.send(("call", sighting.handle, tuple(vars(inputs).values())))
                match self._receive():
                    case {"records": list(records)} if len(records) <= len(exercise.cases):
                        for record in records:
                            attempt.add(record, limits)
                    case _:
                        raise Stopped(GARBLED)
        except Stopped as stopped:
            self._child.close()
            done = min(self._child.cases_done, len(exercise.cases))
            attempt.answers, attempt.stopped = [Answer()] * done, str(stopped)
        except ValueError:
            attempt.stopped = GARBLED
        return attempt

    def apply(self, sighting: Sighting, job: Callable[[Any], Any], extra_seconds: float) -> Any:
        """What `job` makes of the function, in the child. It must hold nothing secret."""
        with self._child.step(self._limits, extra_seconds):
            self._child.send(("apply", sighting.handle, pickle.dumps(job)))
            match self._receive():
                case {"result": result}:
                    return result
        raise Stopped(GARBLED)

    def _command(self, *command: Any) -> Any:
        with self._child.step(self._limits):
            self._child.send(command)
            return self._child.receive()

    def _receive(self) -> Any:
        """The next message that is not a question for the reference server."""
        while True:
            allowance = self._child.allowance
            received = allowance.received
            match self._child.receive():
                case {"ask": str(name), "question": question} if (
                    self._references and name in self._stand_ins
                ):
                    reply, seconds = self._references.ask(name, question)
                    self._child.send(reply)
                    allowance.spent += seconds
                    allowance.received = received
                case {"checked": _} | {"judge": _} | {"problem": _} as message:
                    allowance.received = received
                    return message
                case message:
                    return message


def _cell_report(message: Any, limits: Limits) -> CellReport:
    match message:
        case {"error": None, "bound": bound, "stubs": stubs, "defined": dict(defined)}:
            error, line = None, 0
        case {
            "error": {"line": int(line)} as record,
            "bound": bound,
            "stubs": stubs,
            "defined": dict(defined),
        }:
            attempt = Attempt()
            try:
                attempt.add(record, limits)
            except ValueError:
                raise Stopped(GARBLED) from None
            if attempt.stopped:
                raise Stopped(attempt.stopped)
            error = attempt.answers[0]
        case _:
            raise Stopped(GARBLED)
    sightings = {name: _sighting(seen) for name, seen in defined.items()}
    if not isinstance(values := message.get("values", {}), dict):
        raise Stopped(GARBLED)
    values = {name: _plain(value) for name, value in values.items()}
    return CellReport(error, line, _texts(bound), _texts(stubs), sightings, values)


def _plain(data: Any) -> Any:
    try:
        return decode(data)
    except ValueError:  # Such as a set of tuples that holds an object.
        return Opaque("object")


def _sighting(seen: Any) -> Sighting | None:
    match seen:
        case None:
            return None
        case {
            "handle": int(handle),
            "names": dict(names),
            "packages": packages,
            "stateful": bool(stateful),
            "is_own": bool(is_own),
            "parameters": parameters,
            "code": str(code),
        }:
            described = dict(zip(_texts(list(names)), _texts(list(names.values())), strict=True))
            code = code[:10_000].encode(errors="replace").decode()
            packages, parameters = _texts(packages), _texts(parameters)[:20]
            spans = _spans(seen.get("spans", []))
            return Sighting(handle, described, packages, stateful, is_own, parameters, code, spans)
    raise Stopped(GARBLED)


def _spans(items: Any) -> list[list[Any]]:
    if not isinstance(items, list):
        raise Stopped(GARBLED)
    spans = []
    for item in items[:MAX_OBJECTS]:
        match item:
            case [str(place), int(line), int(length)] if 0 <= line < MAX_LINE and length > 0:
                spans.append([tidy(place), line, length])
            case _:
                raise Stopped(GARBLED)
    return spans


def _texts(items: Any) -> list[str]:
    if not (isinstance(items, list) and all(isinstance(item, str) for item in items)):
        raise Stopped(GARBLED)
    return [tidy(item) for item in items]
