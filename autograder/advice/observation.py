"""What can be seen by watching an answer run, with no edit."""

import linecache
import re
import traceback
from collections import Counter
from types import FrameType, FunctionType
from typing import Any

import numpy as np

from autograder.advice.bench import Bench, OutOfSteps
from autograder.model.advice import MAX_TRACE_COLUMNS, MAX_TRACE_ROWS, Lead
from autograder.model.codec import decode, encode, leaves
from autograder.model.key import Case
from autograder.model.show import show

CELL_WIDTH = 48
CASES_RUN_TWICE = 6


def kept_state(bench: Bench, steps: int) -> Lead | None:
    """Something that outlives a call, if it makes one input give two results."""
    kept = [(twin, name) for twin in bench.copies.values() for name in _variables(twin)]
    for case in bench.exercise.cases[:CASES_RUN_TWICE] if kept else ():
        bench.reset()
        for twin, name in kept:
            _empty_if_default(twin, name)
        before = {pair: _shown(_variables(pair[0])[pair[1]], 10**4) for pair in kept}
        first, second = bench.run(case, steps), None
        changed = [p for p in kept if _shown(_variables(p[0])[p[1]], 10**4) != before[p]]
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
    """A line that runs in this case, and adds to or takes from the list that its loop is over."""
    found: list[Lead] = []

    def see(frame: FrameType, event: str, value: Any) -> None:
        place, line = frame.f_code.co_filename, frame.f_lineno
        text = linecache.getline(place, line)
        if change := re.search(r"(\w+)\.(?:remove|pop)\(|\bdel (\w+)\[", text):
            name, depth = change[1] or change[2], _depth(text)
            for above in reversed(linecache.getlines(place)[frame.f_code.co_firstlineno : line]):
                if above.strip() and _depth(above) < depth:
                    depth = _depth(above)
                    if re.match(rf"\s*for .* in (enumerate\()?{name}\)? *:", above):
                        found.append(_lead(place, line, "changed_in_loop", name))

    bench.reset()
    bench.run(case, steps, see)
    return found[0] if found else None


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip())


def first_bad_number(bench: Bench, case: Case, steps: int) -> Lead | None:
    """Where the nan or the infinity in a result was born."""
    bench.reset()
    numbers = [x for x in leaves(bench.run(case, steps).value) if isinstance(x, float)]
    if np.isfinite(numbers).all():
        return None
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


def trace_of(bench: Bench, case: Case, steps: int) -> list[list[str]]:
    """The answer's own variables after each round of its loops, and where it returned."""
    tracer = _Tracer(bench.function)
    bench.reset()
    error = bench.run(case, steps, tracer.see).error
    rows = tracer.rows
    if error:
        ending = (
            "still going" if isinstance(error, OutOfSteps) else f"raised {type(error).__name__}"
        )
        rows.append((f"line {tracer.line}: {ending}", tracer.latest))
    if len(rows) > MAX_TRACE_ROWS:
        last = rows[-4:] if tracer.is_done or error else []
        rows = [*rows[: MAX_TRACE_ROWS - 5], ("… and so on", {}), *last]
    names = list(dict.fromkeys(name for _, values in rows for name in values))
    # An argument that never changes is in the call above the table.
    names = [
        n
        for n in names
        if n not in tracer.given
        or any(v.get(n, tracer.given[n]) != tracer.given[n] for _, v in rows)
    ]
    if not names:
        return []
    names = names[: MAX_TRACE_COLUMNS - 1]
    return [["When", *names], *([when, *(v.get(n, "") for n in names)] for when, v in rows)]


class _Tracer:
    def __init__(self, function: FunctionType) -> None:
        self.code, self.top, self.is_done = function.__code__, None, False
        self.rows: list[tuple[str, dict[str, str]]] = []
        self.given: dict[str, str] = {}
        self.latest: dict[str, str] = {}
        self.rounds: Counter[int] = Counter()
        self.line, self.is_raising = 0, False

    def see(self, frame: FrameType, event: str, value: Any) -> None:
        if frame.f_code is not self.code or self.is_done or len(self.rows) > 500:
            return
        if not self.top:
            self.top, self.given = frame, self._values(frame)  # type: ignore[assignment]
        line = frame.f_lineno
        if event == "return" and not self.is_raising:
            who = "" if frame is self.top else "an inner call, "
            self.rows.append((f"{who}line {line}: returned {_shown(value)}", self._values(frame)))
            self.is_done = frame is self.top
        elif event == "exception" and not self.is_raising:
            self.line, self.latest = line, self._values(frame)
        elif event == "line" and frame is self.top:
            if line <= self.line and _starts_a_loop(self.code.co_filename, line):
                self.rounds = Counter({n: c for n, c in self.rounds.items() if n <= line})
                self.rounds[line] += 1
                self.latest = self._values(frame)
                self.rows.append((f"line {line}: after round {self.rounds[line]}", self.latest))
            self.line = line
        self.is_raising = event == "exception" or (self.is_raising and event == "return")

    def _values(self, frame: FrameType) -> dict[str, str]:
        items = frame.f_locals.items()
        return {
            n: _shown(v)
            for n, v in items
            if not (
                callable(v)
                or n.startswith("_")
                or hasattr(v, "bit_generator")
                or type(v).__name__ == "module"
            )
        }


def _starts_a_loop(place: str, line: int) -> bool:
    return bool(re.match(r"\s*(for|while)\b.*:", linecache.getline(place, line)))


def _shown(value: Any, width: int = CELL_WIDTH) -> str:
    if hasattr(value, "__next__"):  # Looking at it would use it up.
        return f"<{type(value).__name__}>"
    try:
        text = show(decode(encode(value, most=20_000)), width=width + 10)
    except Exception:
        return f"<{type(value).__name__}>"
    text = re.sub(r"np\.array\((\[.*?\])\)|np\.array\(", lambda m: m[1] or "", text)
    return text if len(text) <= width else f"{text[: width - 1]}…"
