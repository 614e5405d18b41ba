"""What can be seen by watching an answer run, with no edit."""

import dis
import linecache
import re
import traceback
from collections import Counter
from types import CodeType, FrameType, FunctionType
from typing import Any

import numpy as np

from autograder.advice.bench import MAX_DEPTH, Bench
from autograder.advice.guard import OutOfSteps
from autograder.advice.trace import shown
from autograder.judge.comparison import find_mismatch
from autograder.judge.outcome import expected_of
from autograder.model.advice import Lead
from autograder.model.codec import leaves
from autograder.model.key import Case
from autograder.model.show import show

CASES_RUN_TWICE = 6


def kept_state(bench: Bench, steps: int) -> Lead | None:
    """Something that outlives a call, if it makes one input give two results."""
    kept = [(twin, name) for twin in bench.copies.values() for name in _variables(twin)]
    for case in bench.exercise.cases[:CASES_RUN_TWICE] if kept else ():
        bench.reset()
        for twin, name in kept:
            _empty_if_default(twin, name)
        before = {pair: shown(_variables(pair[0])[pair[1]], 10**4) for pair in kept}
        first, second = bench.run(case, steps), None
        changed = [p for p in kept if shown(_variables(p[0])[p[1]], 10**4) != before[p]]
        if changed:
            second = bench.run(case, steps)
        if second and not second.is_right and show(first.value) != show(second.value):
            return _lead_to(*changed[0])
    # A default that an earlier case has filled can spoil a later one, and never its own.
    for twin, name in kept:
        if name in _defaults(twin) and _passes_with_fresh(bench, twin, name, steps):
            return _lead_to(twin, name)
    return None


def _passes_with_fresh(bench: Bench, twin: FunctionType, name: str, steps: int) -> bool:
    def is_right(case: Case, is_fresh: bool) -> bool:
        if is_fresh:
            _empty_if_default(twin, name)
        return bench.run(case, steps).is_right

    cases = bench.exercise.cases
    return all(is_right(c, True) for c in cases) and not all(is_right(c, False) for c in cases)


def _defaults(function: FunctionType) -> dict[str, Any]:
    names = function.__code__.co_varnames[: function.__code__.co_argcount]
    pairs = zip(reversed(names), reversed(function.__defaults__ or ()), strict=False)
    return {name: value for name, value in pairs if isinstance(value, list | dict | set)}


def _empty_if_default(function: FunctionType, name: str) -> None:
    """Back to how it was written, since the check that came before has filled it."""
    header = linecache.getline(function.__code__.co_filename, function.__code__.co_firstlineno)
    if name in _defaults(function) and re.search(
        rf"{name}\b[^=,]*= *(\[\]|\{{\}}|\w+\(\))", header
    ):
        _defaults(function)[name].clear()


def _variables(function: FunctionType) -> dict[str, Any]:
    world, kinds = function.__globals__, int | float | list | dict | set | np.ndarray
    used = (name for name in function.__code__.co_names if isinstance(world.get(name), kinds))
    return {name: world[name] for name in used} | _defaults(function)


def _lead_to(function: FunctionType, name: str) -> Lead:
    code, is_default = function.__code__, name in _defaults(function)
    lines = sorted({line for _, _, line in code.co_lines() if line})
    using = (n for n in lines if re.search(rf"\b{name}\b", linecache.getline(code.co_filename, n)))
    line = code.co_firstlineno if is_default else next(using, code.co_firstlineno)
    return _lead(code.co_filename, line, "default_kept" if is_default else "global_kept", name)


def _lead(place: str, line: int, slip: str, piece: str = "") -> Lead:
    return Lead(place, line, linecache.getline(place, line).strip(), slip, piece)


def changed_in_loop(bench: Bench, case: Case, steps: int) -> Lead | None:
    """A line that runs in this case, and takes from the list that its loop is over."""
    found: list[Lead] = []
    changes: dict[tuple[str, int], Lead] = {}  # By the loop's first line.

    def see(frame: FrameType, event: str, value: Any) -> None:
        place, line = frame.f_code.co_filename, frame.f_lineno
        text = linecache.getline(place, line)
        if (place, line) in changes:  # No item is skipped if the loop is left at once.
            found.append(changes[place, line])
        elif any(_depth(text) <= _depth(linecache.getline(*header)) for header in changes):
            changes.clear()
        if change := re.search(r"(\w+)\.(?:remove|pop)\(|\bdel (\w+)\[", text):
            name, depth = change[1] or change[2], _depth(text)
            for number in range(line - 1, frame.f_code.co_firstlineno, -1):
                above = linecache.getline(place, number)
                if above.strip() and _depth(above) < depth:
                    depth = _depth(above)
                    if re.match(rf"\s*for .* in (enumerate\()?{name}\)? *:", above):
                        changes[place, number] = _lead(place, line, "changed_in_loop", name)

    bench.reset()
    bench.run(case, steps, see)
    return found[0] if found else None


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip())


def first_bad_number(bench: Bench, case: Case, steps: int) -> Lead | None:
    """Where the nan or the infinity in a result was born."""
    bench.reset()
    value = bench.run(case, steps).value
    mismatch = find_mismatch(expected_of(case), value, bench.exercise.tolerance)
    numbers = [x for x in leaves(value) if isinstance(x, float)]
    if not (np.isinf(numbers).any() or (mismatch and mismatch.kind == "nan")):
        return None  # Some exercises allow a nan.
    bench.reset()
    with np.errstate(divide="raise", invalid="raise"):
        error = bench.run(case, steps).error
    if not isinstance(error, FloatingPointError):
        return None
    places = {twin.__code__.co_filename for twin in bench.copies.values()}
    frame = [f for f in traceback.extract_tb(error.__traceback__) if f.filename in places][-1]
    slip = "bad_value"
    if re.search("divide by zero.* log", str(error)):
        slip = "log_of_zero"
    elif str(error).endswith("divide"):
        slip = "bad_division"
    return _lead(frame.filename, frame.lineno or 0, slip)


def endless_calls(bench: Bench, case: Case, steps: int) -> Lead | None:
    """The call that a recursion with no end keeps making."""
    going: dict[FrameType, tuple[CodeType, str]] = {}
    repeats: list[tuple[str, int]] = []

    def see(frame: FrameType, event: str, value: Any) -> None:
        if event == "return":
            going.pop(frame, None)
        elif frame not in going and frame.f_back and not repeats:
            call = frame.f_code, "; ".join(shown(v, 10**5) for v in frame.f_locals.values())
            # What cannot be shown in full may differ where it is hidden.
            if call in going.values() and not re.search("[<…]", call[1]):
                repeats.append((frame.f_back.f_code.co_filename, frame.f_back.f_lineno))
            going[frame] = call

    bench.reset()
    error = bench.run(case, steps, see).error
    if not isinstance(error, RecursionError | OutOfSteps):
        return None
    if repeats:
        return _lead(*repeats[0], "same_call")
    frames = traceback.walk_tb(error.__traceback__)
    where, calls = Counter((f.f_code.co_filename, line) for f, line in frames).most_common(1)[0]
    return _lead(*where, "endless_calls") if calls > MAX_DEPTH // 4 else None


def source_of_none(bench: Bench, case: Case, steps: int) -> Lead | None:
    """Where the answer ended, if it gave None in place of a value."""
    ends: list[tuple[str, int, bool]] = []

    def see(frame: FrameType, event: str, value: Any) -> None:
        if event == "return" and (code := frame.f_code) is bench.function.__code__:
            text = linecache.getline(code.co_filename, frame.f_lineno)
            has_return = bool(re.search(r"\breturn\b", text))
            falls_off = dis.opname[code.co_code[frame.f_lasti]] == "RETURN_CONST" or (
                dis.opname[code.co_code[frame.f_lasti - 2]] == "LOAD_CONST"
            )
            if has_return or falls_off:
                ends.append((code.co_filename, frame.f_lineno, has_return))

    bench.reset()
    result = bench.run(case, steps, see)
    if result.error or result.value is not None or not ends:
        return None
    place, line, has_return = ends[-1]
    return _lead(place, line, "returns_none" if has_return else "no_more_lines")


def unused_parameter(bench: Bench, case: Case, steps: int) -> Lead | None:
    code = bench.function.__code__
    used = set(code.co_cellvars)
    for instruction in dis.get_instructions(code):
        if "LOAD_FAST" in instruction.opname:
            names = instruction.argval
            used.update(names if isinstance(names, tuple) else [names])
    given = code.co_varnames[: min(code.co_argcount, len(bench.exercise.parameters))]
    unused = [name for name in given if name not in used]
    # An answer that uses none of them has hardly been begun.
    if len(unused) != 1 or len(given) == 1:
        return None
    return _lead(code.co_filename, code.co_firstlineno, "never_used", unused[0])
