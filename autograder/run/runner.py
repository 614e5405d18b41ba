"""Run a student's exercises, with a new child after each accident so that it costs only itself."""

import contextlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import PurePosixPath
from typing import Any, Protocol

from autograder.model.answer import Attempt, tidy
from autograder.model.key import Key
from autograder.model.limits import Limits
from autograder.run.launch import Launcher, MachineFailure
from autograder.run.watch import GARBLED, Stopped, Watched
from autograder.submission.cells import LIBRARIES
from autograder.submission.program import Program, Slice
from autograder.submission.statements import Kind, Statement

# Importing a large library from a cold disk is slow, and no fault of the student's.
IMPORT_SECONDS = 30
FOLLOW_THROUGH_FACTOR = 2
PAUSE_SECONDS = 0.005


class Answerer(Protocol):
    def ask(self, name: str, question: Any) -> tuple[dict[str, Any], float]: ...


@dataclass
class Run:
    """An exercise's attempt is None when its name turned out not to be a function."""

    attempts: dict[str, Attempt | None] = field(default_factory=dict)
    # What went wrong in a top-level statement, to follow "This statement …".
    failures: dict[Statement, str] = field(default_factory=dict)
    fatal: set[Statement] = field(default_factory=set)


class Runner:
    def __init__(self, key: Key, limits: Limits, confine: bool, hidden: Sequence[str]) -> None:
        self.key, self.limits, self._settings = key, limits, (confine, hidden)
        self.launcher = Launcher(*self._settings)

    def close(self) -> None:
        self.launcher.close()

    def step(
        self,
        program: Program,
        slices: Mapping[str, Slice],
        run: Run,
        helpers: Sequence[str] = (),
        references: Answerer | None = None,
    ) -> None:
        """Use one child, until it has done all of `slices` or met with an accident.

        Either way `run` gains an attempt or a fatal statement. `references` answers for `helpers`.
        """
        needed = program.in_order(s for part in slices.values() for s in part.statements)
        statements = [s for s in needed if s.kind is not Kind.BROKEN and s not in run.fatal]
        imports = {name for statement in statements for name in statement.imports}
        self._supply_files(program, statements, imports)
        job = self._job(program, slices, statements) | {"helpers": list(helpers)}
        process = self.launcher.start(self.limits, imports & LIBRARIES)
        child = Watched(process, self.launcher.scratch, pause=0 if references else PAUSE_SECONDS)
        self._helpers, self._references = helpers, references
        try:
            child.begin(replace(self.limits, seconds=IMPORT_SECONDS))
            child.send(job)
            try:
                child.receive()  # Sent before any student code runs, so it can be believed.
            except Stopped as reason:
                raise MachineFailure(
                    f"a process for student code did not start: it {reason}"
                ) from None
            if self._load(child, statements, run):
                for name in slices:
                    attempt = run.attempts[name] = self._collect(child, name)
                    if attempt and attempt.stopped:
                        break
        finally:
            child.close()
            if not self.launcher.clear_scratch():
                self.launcher.close()
                self.launcher = Launcher(*self._settings)

    def _job(
        self, program: Program, slices: Mapping[str, Slice], statements: list[Statement]
    ) -> dict[str, Any]:
        functions = "\n".join(s.source for s in statements if s.kind is Kind.FUNCTION)
        called = {*slices, *re.findall(r"(?<![\w.])(\w+)\(", functions)}
        return {
            "limits": asdict(self.limits),
            "sources": {s.cell.place: s.cell.source for s in statements},
            "statements": [(s.cell.file, s.code, sorted(s.binds)) for s in statements],
            "links": [link for part in slices.values() for link in part.links],
            "called": called,
            "course": set(program.order),
            "own_modules": [PurePosixPath(file).stem for file in program.statements],
            "exercises": [
                (part.file, tuple(vars(self.key[name].inputs(self.key.earlier(name))).values()))
                for name, part in slices.items()
            ],
        }

    def _supply_files(
        self, program: Program, statements: list[Statement], imports: set[str]
    ) -> None:
        """Put the student's files in the scratch folder, if the code refers to any of them."""
        code = "\n".join(statement.source for statement in statements)
        paths = {name: PurePosixPath(name) for name in program.files}
        if not any(
            path.name in code or path.stem in imports or imports.intersection(path.parts)
            for path in paths.values()
        ):
            return
        for name, path in paths.items():
            target = self.launcher.scratch.joinpath(*path.parts)
            with contextlib.suppress(OSError, ValueError):
                if target.resolve().is_relative_to(self.launcher.scratch):
                    target.parent.mkdir(parents=True, exist_ok=True)
                    target.write_bytes(program.files[name])

    def _load(self, child: Watched, statements: list[Statement], run: Run) -> bool:
        current = statements[0] if statements else None
        try:
            # A statement runs at most twice, so more messages than that cannot buy more time.
            for _ in range(2 * len(statements) + 1):
                match self._receive(child):
                    case {"at": int(index)} if 0 <= index < len(statements):
                        current = statements[index]
                        is_slow = current.kind is Kind.IMPORT and current.imports & LIBRARIES
                        child.begin(
                            replace(self.limits, seconds=IMPORT_SECONDS) if is_slow else self.limits
                        )
                    case {"loaded": list(errors)}:
                        for index, record in errors:
                            run.failures[statements[index]] = self._describe(record)
                        return True
                    case _:
                        break
            reason = GARBLED
        except Stopped as stopped:
            reason = str(stopped)
        except (ValueError, TypeError, IndexError):
            reason = GARBLED
        if current is None:
            raise MachineFailure(f"a process with no student code in it {reason}")
        run.failures[current] = reason
        run.fatal.add(current)
        return False

    def _describe(self, record: Any) -> str:
        attempt = Attempt()
        attempt.add(record, self.limits)
        return attempt.stopped or f"raised {attempt.answers[0].error}: {attempt.answers[0].message}"

    def _receive(self, child: Watched) -> Any:
        """The next message that is not a question for the reference server."""
        while True:
            received = child.received
            match child.receive():
                case {"ask": str(name), "question": question} if (
                    self._references and name in self._helpers
                ):
                    reply, seconds = self._references.ask(name, question)
                    child.send(reply)
                    child.spent, child.received = child.spent + seconds, received
                case message:
                    return message

    def _collect(self, child: Watched, name: str) -> Attempt | None:
        exercise, attempt = self.key[name], Attempt()
        limits = exercise.limits(self.limits)
        child.begin(
            replace(
                limits, seconds=limits.seconds * (FOLLOW_THROUGH_FACTOR if self._references else 1)
            )
        )
        try:
            match child.receive():
                case {"begin": False}:
                    return None
                case {"begin": True, "parameters": list(parameters)}:
                    attempt.parameters = [tidy(parameter) for parameter in parameters[:20]]
                case _:
                    raise Stopped(GARBLED)
            while len(attempt.answers) < len(exercise.cases) and not attempt.stopped:
                attempt.add(self._receive(child), limits)
        except Stopped as stopped:
            attempt.stopped = str(stopped)
        except ValueError:
            attempt.stopped = GARBLED
        return attempt
