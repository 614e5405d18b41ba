"""A table of what an answer did on one case."""

import linecache
import re
from collections import Counter
from types import FrameType, FunctionType
from typing import Any

from autograder.advice.bench import Bench
from autograder.advice.guard import OutOfSteps
from autograder.model.advice import MAX_TRACE_COLUMNS, MAX_TRACE_ROWS
from autograder.model.codec import decode, encode
from autograder.model.key import Case
from autograder.model.show import show

CELL_WIDTH = 48
CALLS_SHOWN = 6


def trace_of(bench: Bench, case: Case, steps: int) -> list[list[str]]:
    """The answer's own variables after each round of its loops, and where it returned."""
    tracer = _Tracer(bench.function)
    bench.reset()
    error = bench.run(case, steps, tracer.see).error
    rows = tracer.rows
    if error and tracer.depth > 5 * CALLS_SHOWN:
        return _table([*tracer.calls, ("… and so on", {})], {})
    if error:
        ending = (
            "still going" if isinstance(error, OutOfSteps) else f"raised {type(error).__name__}"
        )
        rows.append((f"line {tracer.line}: {ending}", tracer.latest))
    if len(rows) > MAX_TRACE_ROWS:
        last = rows[-4:] if tracer.is_done or error else []
        rows = [*rows[: MAX_TRACE_ROWS - 5], ("… and so on", {}), *last]
    return _table(rows, tracer.given)


def _table(rows: list[tuple[str, dict[str, str]]], given: dict[str, str]) -> list[list[str]]:
    names = list(dict.fromkeys(name for _, values in rows for name in values))
    # An argument that never changes is in the call above the table.
    names = [
        n for n in names if n not in given or any(v.get(n, given[n]) != given[n] for _, v in rows)
    ]
    if not names and not any("returned" in when for when, _ in rows):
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
        # The calls inside one another that are still going, for a recursion with no end.
        self.going: dict[FrameType, dict[str, str]] = {}
        self.calls: list[tuple[str, dict[str, str]]] = []
        self.depth = 0

    def _follow_calls(self, frame: FrameType, event: str) -> None:
        if event == "return":
            self.going.pop(frame, None)
        elif frame not in self.going:
            self.going[frame] = self._values(frame) if len(self.going) < CALLS_SHOWN else {}
            if len(self.going) > self.depth:
                self.depth, first = len(self.going), list(self.going.values())[:CALLS_SHOWN]
                self.calls = [(f"call {n}", values) for n, values in enumerate(first, 1)]

    def see(self, frame: FrameType, event: str, value: Any) -> None:
        if frame.f_code is self.code:
            self._follow_calls(frame, event)
        if frame.f_code is not self.code or self.is_done or len(self.rows) > 500:
            return
        if not self.top:
            self.top, self.given = frame, self._values(frame)  # type: ignore[assignment]
        line = frame.f_lineno
        if event == "return" and not self.is_raising:
            who = "" if frame is self.top else "an inner call, "
            self.rows.append((f"{who}line {line}: returned {shown(value)}", self._values(frame)))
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
            n: shown(v)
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


def shown(value: Any, width: int = CELL_WIDTH) -> str:
    if hasattr(value, "__next__"):  # Looking at it would use it up.
        return f"<{type(value).__name__}>"
    try:
        text = show(decode(encode(value, most=20_000)), width=width + 10)
    except Exception:
        return f"<{type(value).__name__}>"
    text = re.sub(r"np\.array\((\[.*?\])\)|np\.array\(", lambda m: m[1] or "", text)
    return text if len(text) <= width else f"{text[: width - 1]}…"
