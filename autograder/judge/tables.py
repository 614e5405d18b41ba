"""Compare tables by their labels. "Tables" in docs/write-an-exercise.md says what is accepted."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from autograder.model.show import count, kind_of, listing, show
from autograder.model.tables import Column, Table, is_missing

Differ = Callable[[Any, Any], Any]  # True if a value differs from the one expected.
Row = tuple[Any, ...]


class _Unlike(Exception):
    """Its arguments are a mismatch's kind and words."""


def table_fault(expected: Table, got: Any, differ: Differ) -> tuple[str, str] | None:
    """The kind of the first fault, and words that complete "Your result …"."""
    try:
        table = _as_table(expected, got)
        try:
            _Pair(expected, table, differ).compare()
        except _Unlike:
            if not (aligned := _by_row_number(expected, table)):
                raise
            _Pair(expected, aligned, differ).compare()
    except _Unlike as fault:
        return fault.args[0], fault.args[1]
    return None


def in_the_form_of(reference: Any, got: Any) -> Any:
    """Take the labels off each table that stands where the reference has none."""
    if isinstance(got, Table):
        if isinstance(reference, dict) and got.is_series:
            return _as_dict(got)
        is_list = isinstance(reference, Sequence) and not isinstance(reference, str)
        return got.without_labels() if is_list or hasattr(reference, "shape") else got
    if isinstance(got, dict) and isinstance(reference, dict):
        return {key: in_the_form_of(reference.get(key), part) for key, part in got.items()}
    if isinstance(got, list | tuple) and isinstance(reference, list | tuple | type(None)):
        models = [*(reference or ()), *[None] * len(got)]
        return type(got)(map(in_the_form_of, models, got))
    if isinstance(got, list | tuple) and hasattr(reference, "shape"):
        return type(got)(in_the_form_of(reference, part) for part in got)
    return got


def _as_dict(series: Table) -> Any:
    try:
        pairs = dict(zip(series.labels, series.columns[0].values, strict=True))
    except TypeError:
        return series
    return pairs if len(pairs) == series.size else series


def _as_table(expected: Table, got: Any) -> Table:
    if isinstance(got, Table):
        return got
    if expected.is_series and isinstance(got, dict):
        depth, index = len(expected.index), [Column(None, list(got))]
        if depth > 1 and all(isinstance(key, tuple) and len(key) == depth for key in got):
            index = [Column(None, [key[level] for key in got]) for level in range(depth)]
        return Table(index, [Column(None, list(got.values()))], is_series=True)
    is_sequence = isinstance(got, list | tuple) or hasattr(got, "shape")
    if expected.is_series and expected.numbered and is_sequence:
        values = list(got) if isinstance(got, list | tuple) else got.tolist()
        return Table([Column(None, list(range(len(values))))], [Column(None, values)], True)
    wanted = "a Series" if expected.is_series else "a DataFrame"
    raise _Unlike("type", f"is {kind_of(got)}, but should be {wanted}, with its labels")


def _by_row_number(expected: Table, got: Table) -> Table | None:
    """A series whose labels count from 0 may be one of classes, which can come in any order."""
    if not (expected.numbered and expected.is_series and expected.has_default_index):
        return None
    labels = got.labels
    if not all(type(n) is int for n in labels) or sorted(labels) != expected.labels:
        return None
    rows = sorted(range(got.size), key=labels.__getitem__)
    columns = [replace(c, values=[c.values[row] for row in rows]) for c in got.columns]
    return replace(got, index=expected.index, columns=columns)


def _name(column: Column) -> Any:
    """Under headings of several levels, `reset_index` pads a name with empty strings."""
    name = column.name
    return name[0] if isinstance(name, tuple) and name and set(name[1:]) == {""} else name


def _counterparts(expected: Table, got: Table) -> list[Column]:
    """For each level of labels and each column that is expected, the one that the answer has."""
    levels, columns = list(got.index), list(got.columns)

    def take(name: Any, *places: list[Column]) -> Column | None:
        for place in places:
            for position, column in enumerate(place):
                if _name(column) == name and name is not None:
                    return place.pop(position)
        return None

    is_nameless = expected.is_series and (got.is_series or expected.columns[0].name is None)
    found: list[Column | None] = [columns.pop()] if is_nameless and columns else []
    found = found or [take(_name(column), columns, levels) for column in expected.columns]
    if lost := [c.name for c, own in zip(expected.columns, found, strict=True) if not own]:
        if got.is_series:
            raise _Unlike("type", f"is a Series, but should be {kind_of(expected)}")
        has = listing([show(column.name) for column in got.columns[:12]]) or "none"
        raise _Unlike("columns", f"lacks the column {show(lost[0])}. It has {has}")
    wanted = [] if expected.numbered else expected.index
    labels = [take(level.name, levels, columns) for level in wanted]
    for position, level in enumerate(wanted):
        if not labels[position]:
            after_reset = take("index", columns) if level.name is None else None
            labels[position] = after_reset or (levels.pop(0) if levels else None)
    if columns:
        words = f"should not have the column {show(columns[0].name)}"
        if any(_name(columns[0]) == _name(column) for column in expected.columns):
            words = f"has the column {show(columns[0].name)} twice"
        elif columns[0].name == "index":
            words += ", which `reset_index()` adds unless it is given `drop=True`"
        raise _Unlike("columns", words)
    spare = [own for own in levels if not all(type(label) is int for label in own.values)]
    if not all(labels) or (wanted and len(got.index) > 1 and spare):
        have = count(len(got.index), "level")
        raise _Unlike("rows", f"has {have} of row labels, but should have {len(wanted)}")
    return [column for column in (*labels, *found) if column]


class _Pair:
    """Both tables as rows, each with its labels first and its columns in one order."""

    def __init__(self, expected: Table, got: Table, differ: Differ) -> None:
        self.expected, self._differ = expected, differ
        self.depth = 0 if expected.numbered else len(expected.index)
        self.heads = [*expected.index[: self.depth], *expected.columns]
        self.ours = _rows(self.heads, expected.size)
        self.theirs = _rows(_counterparts(expected, got), got.size)

    def compare(self) -> None:
        every = range(len(self.heads))
        if len(self.ours) == len(self.theirs) and self._first_unlike(every) is None:
            return
        lost, extra = self._unmatched(every)
        if not (lost or extra):
            if (row := self._first_unlike(self._ordering())) is not None:
                raise _Unlike(
                    "order",
                    f"has the right rows in the wrong order: position {row} holds "
                    f"{self._row(self.theirs[row])}, and should hold {self._row(self.ours[row])}",
                )
            return
        self._compare_labels(lost, extra)
        if self.expected.numbered and self.expected.order is None:
            row = self._first_unlike(every) or 0
            raise self._cell(row, self.theirs[row])
        row, labels = lost[0], range(self.depth)
        twins = [self.theirs[n] for n in extra if self._agree(row, self.theirs[n], labels)]
        nearest = max(
            twins or self.theirs, key=lambda own: sum(self._agree(row, own, [c]) for c in every)
        )
        raise self._cell(row, nearest)

    def _compare_labels(self, lost: list[int], extra: list[int]) -> None:
        keys = range(self.depth or len(self.heads))
        if self.depth:
            lost, extra = self._unmatched(keys)
        elif len(self.ours) == len(self.theirs):
            return
        faults = [f"lacks the row {self._row(self.ours[n])}" for n in lost[:1]]
        faults += [f"should not have the row {self._row(self.theirs[n])}" for n in extra[:1]]
        if len(self.ours) != len(self.theirs):
            size = f"has {count(len(self.theirs), 'row')}, but should have {len(self.ours)}"
            raise _Unlike("rows", f"{size}. It {', and '.join(faults)}")
        if faults:
            raise _Unlike("rows", ", and ".join(faults))

    def _ordering(self) -> Sequence[int]:
        names, order = [head.name for head in self.heads], self.expected.order
        if order and self.expected.is_series:  # Any name but a level's means the values.
            return [names.index(name) if name in names else self.depth for name in order]
        if order is None or any(name not in names for name in order):
            return range(len(names))
        return [names.index(name) for name in order]

    def _agree(self, row: int, theirs: Row, columns: Sequence[int]) -> bool:
        for column in columns:
            wanted, got = self.ours[row][column], theirs[column]
            if is_missing(wanted) or is_missing(got):
                if is_missing(wanted) != is_missing(got):
                    return False
            elif self._differ(wanted, got):
                return False
        return True

    def _first_unlike(self, columns: Sequence[int]) -> int | None:
        return next((n for n, r in enumerate(self.theirs) if not self._agree(n, r, columns)), None)

    def _unmatched(self, columns: Sequence[int]) -> tuple[list[int], list[int]]:
        """The rows of each table that the other lacks. Most are paired at once, by their looks."""
        waiting: dict[str, list[int]] = {}
        for number, row in enumerate(self.theirs):
            waiting.setdefault(_looks(row, columns), []).append(number)
        lost, extra = [], dict.fromkeys(range(len(self.theirs)))
        for number, row in enumerate(self.ours):
            alike = waiting.get(_looks(row, columns))
            if alike and self._agree(number, self.theirs[alike[-1]], columns):
                del extra[alike.pop()]
            else:
                lost.append(number)
        for number in list(lost):
            twin = next((n for n in extra if self._agree(number, self.theirs[n], columns)), None)
            if twin is None:
                break  # One is enough to tell of, and the search is slow.
            lost.remove(number)
            del extra[twin]
        strays = (
            n for n in extra if not any(self._agree(i, self.theirs[n], columns) for i in lost)
        )
        stray = next(strays, None)
        return lost, list(extra) if stray is None else [stray, *(n for n in extra if n != stray)]

    def _row(self, row: Row) -> str:
        shown = row[: self.depth] or row
        return show(shown[0] if len(shown) == 1 else shown, width=120)

    def _cell(self, row: int, theirs: Row) -> _Unlike:
        column = next(c for c in range(len(self.heads)) if not self._agree(row, theirs, [c]))
        wanted, got = self.ours[row][column], theirs[column]
        place = f"row {self._row(self.ours[row])}" if self.depth else f"the row at position {row}"
        if not self.depth and self.expected.order is not None and len(self.heads) > 1:
            place = f"the row {self._row(theirs)}"
        if not self.expected.is_series:
            place = f"column {show(self.heads[column].name)}, {place}"
        digits = 4 if show(got) != show(wanted) else 8
        have, want = (
            "a missing value" if is_missing(v) else show(v, digits) for v in (got, wanted)
        )
        return _Unlike("cell", f"has {have} in {place}, but should have {want}")


def _rows(columns: Sequence[Column], size: int) -> list[Row]:
    return list(zip(*(column.values for column in columns), strict=True)) or [()] * size


def _looks(row: Row, columns: Sequence[int]) -> str:
    cells = (row[column] for column in columns)
    return repr([round(float(c), 4) if isinstance(c, int | float) else c for c in cells])
