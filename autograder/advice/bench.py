"""A copy of a student's functions, to edit and to run on practice cases under a count of steps."""

import __future__

import contextlib
import copy
import inspect
import linecache
import pickle
import sys
import textwrap
import warnings
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from types import CodeType, FrameType, FunctionType
from typing import Any

from autograder.advice import sizes
from autograder.advice.guard import Guard, OutOfSteps
from autograder.advice.listing import Lines, text_of
from autograder.advice.rewriting import GUARD, Rewriter
from autograder.judge.comparison import find_mismatch
from autograder.judge.outcome import expected_of
from autograder.model.codec import decode, encode
from autograder.model.key import Case, ExerciseKey
from autograder.model.limits import LimitHit
from autograder.run.arguments import with_generators
from autograder.run.randomness import fix_randomness
from autograder.run.reach import Reach, global_names

# No operation of edited code may be much larger than the largest in the answer as it stands.
GROWTH, ALWAYS_ALLOWED, NEVER_ALLOWED = 10, 10**5, 10**7
MAX_DEPTH = 150
_OUR_FILES = str(Path(__file__).parents[1])
# The guard counts its own work.
_GUARD, _SIZES = Guard.operate.__globals__, vars(sizes)
# A step is about a microsecond.
STEPS_TO_COMPILE_A_LINE, STEPS_TO_SET_UP, STEPS_IN_A_CALL, STEPS_IN_A_LINE = 30, 150, 5, 3
Hook = Callable[[], None] | None


@dataclass(frozen=True)
class Result:
    is_right: bool
    value: Any = None
    error: BaseException | None = None
    arguments: Any = None  # As the call left them.


class Bench:
    """Nothing that runs here can change the student's own functions or variables."""

    def __init__(
        self, function: Any, reach: Reach, exercise: ExerciseKey, before_run: Hook = None
    ) -> None:
        self._before_run = before_run
        self.exercise, self._edits = exercise, 0
        self._largest = dict.fromkeys(exercise.cases, 0.0)
        self._guard = Guard(lambda function: GUARD in function.__globals__)
        self._rewriter = Rewriter()
        self._worlds: dict[int, dict[str, Any]] = {}
        self.copies = {f: self._copy_of(f) for f in reach.functions if not hasattr(f, "stands_in")}
        self._data: list[tuple[dict[str, Any], str, Any]] = []
        for own, twin in self.copies.items():
            for name in set(global_names(own.__code__)) & own.__globals__.keys():
                value = self.twin_of(own.__globals__[name])
                twin.__globals__[name] = value
                if not (callable(value) or inspect.ismodule(value)):
                    self._data.append((twin.__globals__, name, value))
        self.function = self.twin_of(function)
        self._arguments = {case: pickle.dumps(decode(case.arguments)) for case in exercise.cases}
        # An edit can make a result that holds itself, which would take long to walk.
        self._room = {c: (len(str(c.value)) + 500) * exercise.repeats for c in exercise.cases}
        self._is_random = "random" in reach.packages or any(
            "random" in own.__code__.co_names for own in reach.functions
        )
        self._sources = {twin: lines for twin in self.copies.values() if (lines := _source(twin))}
        # A helper that is never edited can still be handed something huge by an edit.
        for twin, lines in self._sources.items():
            above = [(0, "")] * (lines[0][0] - 1)
            code = _compiled([*above, *lines], twin.__code__.co_filename, self._rewriter)
            twin.__code__ = code or twin.__code__
        self.reset()

    @property
    def steps(self) -> int:
        return self._guard.steps

    def _copy_of(self, function: FunctionType) -> FunctionType:
        world = self._worlds.setdefault(id(function.__globals__), dict(function.__globals__))
        world[GUARD] = self._guard
        twin = FunctionType(function.__code__, world, function.__name__, None, function.__closure__)
        twin.__kwdefaults__ = function.__kwdefaults__
        return twin

    def twin_of(self, value: Any) -> Any:
        inner = inspect.unwrap(value) if callable(value) else value
        return self.copies.get(inner, value) if isinstance(inner, FunctionType) else value

    def reset(self) -> None:
        """Give the copies the variables and defaults that the student's functions have."""
        for world, name, value in self._data:
            world[name] = _copied(value)
        for own, twin in self.copies.items():
            if own.__defaults__:
                twin.__defaults__ = tuple(_copied(self.twin_of(d)) for d in own.__defaults__)

    def editable(self, course: Collection[str]) -> Iterator[tuple[FunctionType, Lines]]:
        """The answer and its helpers, apart from those that are exercises of their own."""
        for twin, lines in self._sources.items():
            if twin is self.function or twin.__name__ not in course:
                yield twin, lines

    @contextlib.contextmanager
    def edited(self, twin: FunctionType, lines: Lines) -> Iterator[bool]:
        """Gives whether the edit is Python at all."""
        before, code = twin.__code__, _compiled(lines, twin.__code__.co_filename, self._rewriter)
        self._guard.steps += STEPS_TO_COMPILE_A_LINE * len(lines)
        if not code or code.co_freevars:
            yield False
            return
        twin.__code__, self._edits = code, self._edits + 1
        try:
            yield True
        finally:
            twin.__code__, self._edits = before, self._edits - 1

    def run(
        self, case: Case, steps: int, watch: Callable[[FrameType, str, Any], None] | None = None
    ) -> Result:
        """`watch` is shown each of the student's lines."""
        if self._before_run:
            self._before_run()
        arguments = with_generators(pickle.loads(self._arguments[case]))
        if self._is_random:
            fix_randomness()
        guard, depth = self._guard, 0
        guard.steps += STEPS_TO_SET_UP + len(self._arguments[case]) // 20
        most = GROWTH * self._largest[case] + ALWAYS_ALLOWED if self._edits else NEVER_ALLOWED
        guard.most, guard.largest = min(most, NEVER_ALLOWED), 0
        guard.last_step, guard.trusts_calls = guard.steps + steps, not self._edits
        # A method, or a function kept in a list, still runs among the student's own variables.
        worlds = {*self._worlds, *map(id, self._worlds.values())}

        def on_call(frame: FrameType, event: str, value: Any) -> Any:
            nonlocal depth
            if frame.f_globals is _GUARD or frame.f_globals is _SIZES:
                return None
            # A stand-in makes many calls to ask the grader one question.
            is_ours = frame.f_code.co_filename.startswith(_OUR_FILES)
            guard.steps += 1 if is_ours else STEPS_IN_A_CALL
            if id(frame.f_globals) not in worlds:
                return None
            if (depth := depth + 1) > MAX_DEPTH:
                raise RecursionError
            return on_line

        def on_line(frame: FrameType, event: str, value: Any) -> Any:
            nonlocal depth
            guard.steps += STEPS_IN_A_LINE
            if event == "return":
                depth -= 1
            if guard.steps > guard.last_step:
                raise OutOfSteps
            if watch:
                watch(frame, event, value)
            return on_line

        repeats, before = self.exercise.repeats, sys.gettrace()
        try:
            sys.settrace(on_call)
            try:
                values = [_listed(self.function(*arguments)) for _ in range(repeats)]
            finally:
                sys.settrace(before)
                if not self._edits:
                    self._largest[case] = guard.largest
            value = decode(encode(values if repeats > 1 else values[0], most=self._room[case]))
        except (KeyboardInterrupt, LimitHit):
            raise
        except BaseException as error:
            return Result(False, error=error, arguments=arguments)
        is_right = not find_mismatch(expected_of(case), value, self.exercise.tolerance)
        return Result(is_right, value, arguments=arguments)

    def changes_its_input(self, case: Case, result: Result) -> bool:
        given = pickle.loads(self._arguments[case])
        try:
            return any(
                encode(before) != encode(after, most=len(self._arguments[case]) + 500)
                for before, after in zip(given, result.arguments or given, strict=True)
                if isinstance(before, list | dict) or hasattr(before, "shape")
            )
        except Exception:  # It has grown, or holds what no input does.
            return True


def _source(function: FunctionType) -> Lines:
    code = function.__code__
    rest = linecache.getlines(code.co_filename)[code.co_firstlineno - 1 :]
    with contextlib.suppress(Exception):  # The text may be gone, or not be a definition.
        block = inspect.getblock([line.rstrip("\n") + "\n" for line in rest])
        rows = textwrap.dedent("".join(block)).rstrip().split("\n")
        lines = list(enumerate(rows, code.co_firstlineno))
        again = _compiled(lines, code.co_filename)
        if again and again.co_name == code.co_name and not function.__closure__:
            return lines
    return []


def _listed(value: Any) -> Any:
    """A generator does its work only now, and must do it under the count."""
    return list(value) if inspect.isgenerator(value) else value


def _compiled(lines: Lines, place: str, rewriter: Rewriter | None = None) -> CodeType | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            flags = __future__.annotations.compiler_flag
            source = rewriter.guarded(text_of(lines)) if rewriter else text_of(lines)
            module = compile(source, place, "exec", flags, dont_inherit=True)
    except (SyntaxError, ValueError):
        return None
    found = [c for c in module.co_consts if isinstance(c, CodeType) and c.co_name != "__annotate__"]
    return found[-1] if found else None


def _copied(value: Any) -> Any:
    try:
        return copy.deepcopy(value)
    except Exception:
        return value
