"""Plain data: the only thing that passes between student code, keys and the judge.

`encode` turns a Python value into JSON-ready data, and `decode` turns it back. Decoding runs no
code that the data names, so it is safe on anything that a student's process sends.
"""

import contextlib
import math
import numbers
from collections.abc import Callable, Iterator, Mapping, MappingView, Sequence, Set
from dataclasses import dataclass
from typing import Any

import numpy as np

from autograder.model.script import Script, Step
from autograder.model.tables import Column, Stamp, Table, from_pandas

MAX_ITEMS = 200_000
MAX_ANSWER_ITEMS = 200
MAX_DEPTH = 120
_DTYPES = {"b": bool, "i": int, "f": float, "U": str, "O": object}
_TOO_WIDE = (np.dtype(np.uint64), np.dtype(np.longdouble))


class TooBig(ValueError):
    """More than MAX_ITEMS items, or nested deeper than MAX_DEPTH."""


@dataclass(frozen=True)
class Seed:
    """Stands for the argument `np.random.default_rng(value)`."""

    value: int
    must_draw: bool = False  # The statement says to draw from it.
    repeats: int = 0  # Calls for this case, in place of the exercise's `repeats`.


@dataclass(frozen=True)
class Opaque:
    """A value that is not plain data. Only the name of its type travels."""

    kind: str


def encode(
    value: Any,
    special: Callable[[Any], Any] = lambda value: None,
    most: int = MAX_ITEMS,
    labelled: bool = False,
) -> Any:
    """`special` may encode a value that is not plain data, or return None to decline.

    Unless `labelled`, a DataFrame or a Series is the array of its values.
    """
    if type(value) in (float, np.float64):  # The commonest answer by far.
        return float(value)
    budget = most

    def spend(items: int, depth: int) -> None:
        nonlocal budget
        budget -= items
        if budget < 0 or depth > MAX_DEPTH:
            raise TooBig

    def walk(item: Any, depth: int) -> Any:
        spend(1, depth)
        # The exact types come first, since testing for an abstract class is slow.
        if (kind := type(item)) is float or kind is np.float64:
            return float(item)
        if (kind is int or kind is np.int64) and -1e300 < item < 1e300:
            return int(item)
        if kind is list or kind is tuple:
            items = [walk(part, depth + 1) for part in item]
            return items if kind is list else {"tuple": items}
        if labelled:
            item = from_pandas(item)
        if type(item) is np.ndarray:
            return walk_array(item, depth)
        if item is None or isinstance(item, bool | np.bool_):
            return None if item is None else bool(item)
        if isinstance(item, str):
            spend(len(item) // 10, depth)
            return str(item)
        if isinstance(item, numbers.Integral):
            return int(item) if abs(int(item)) < 1e300 else {"opaque": "huge integer"}
        if isinstance(item, numbers.Number):
            number = complex(item)  # type: ignore[call-overload]
            return {"opaque": "complex number"} if number.imag else number.real
        if isinstance(item, Seed):
            terms = {"must_draw": item.must_draw, "repeats": item.repeats}
            return {"seed": int(item.value)} | {name: term for name, term in terms.items() if term}
        if isinstance(item, Mapping):
            return {"dict": [[walk(k, depth + 1), walk(v, depth + 1)] for k, v in item.items()]}
        if hasattr(type(item), "__array__"):
            return walk_array(np.asarray(item), depth)
        if isinstance(item, Sequence | Iterator | MappingView | Set):
            items = [walk(part, depth + 1) for part in item]  # type: ignore[union-attr]
            if isinstance(item, tuple | set | frozenset):
                return {"tuple" if isinstance(item, tuple) else "set": items}
            return items
        if isinstance(item, Table | Stamp | Script):
            return _record(item, lambda part: walk(part, depth + 1))
        return special(item) or {
            "opaque": item.kind if isinstance(item, Opaque) else type(item).__name__
        }

    def walk_array(array: np.ndarray, depth: int) -> Any:
        if array.ndim == 0:
            return walk(array.item(), depth + 1)
        spend(array.size, depth)
        kind, items = array.dtype.kind.replace("u", "i"), array.ravel().tolist()
        if kind not in "bifU" or array.dtype in _TOO_WIDE:
            kind, items = "O", [walk(part, depth + 1) for part in items]
        return {"array": items, "dtype": kind, "shape": list(array.shape)}

    return walk(value, 0)


def _record(item: Table | Stamp | Script, walk: Callable[[Any], Any]) -> Any:
    if isinstance(item, Stamp):
        return {"stamp": [item.kind, item.text]}
    if isinstance(item, Script):
        return {"use": [walk(list(vars(step).values())) for step in item.steps]}
    sides = item.index, item.columns
    return {
        "table": [[walk(list(vars(column).values())) for column in side] for side in sides],
        "series": item.is_series,
        "levels": walk(item.column_levels),
        "numbered": item.numbered,
        "order": walk(item.order),
    }


def parts_marked(data: Any, *marks: str) -> Iterator[dict[str, Any]]:
    """The parts of encoded data that are of these kinds, such as "table" or "opaque"."""
    if isinstance(data, dict) and any(mark in data for mark in marks):
        yield data
    elif isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            if isinstance(part, dict | list):
                yield from parts_marked(part, *marks)


def has_tables(data: Any) -> bool:
    """Whether encoded data holds anything of pandas."""
    return any(parts_marked(data, "table", "stamp"))


def as_answer(value: Any) -> Any:
    """Encode a variable that may hold a problem's answer, or anything else. It is left as it is."""
    if not isinstance(value, Iterator):
        with contextlib.suppress(Exception):
            return encode(value, most=MAX_ANSWER_ITEMS)
    return {"opaque": type(value).__name__}


def decode(data: Any, special: Callable[[dict[str, Any]], Any] | None = None) -> Any:
    """Undo `encode`. Raises ValueError on anything that it could not have written."""

    if type(data) is float:
        return data

    def walk(item: Any, depth: int) -> Any:
        if depth > MAX_DEPTH:
            raise TooBig
        match item:
            case None | float() | str():
                return item
            case int() if abs(item) < 1e300:
                return item
            case list():
                return [walk(part, depth + 1) for part in item]
            case {"array": list(items), "dtype": str(kind), "shape": [_, *_] as shape}:
                return _array(walk(items, depth) if kind == "O" else items, kind, shape)
            case {"tuple": list(items)}:
                return tuple(walk(items, depth))
            case {"set": list(items)}:
                return set(walk(items, depth))
            case {"dict": list(pairs)}:
                return {walk(k, depth + 1): walk(v, depth + 1) for k, v in pairs}
            case {"seed": int(seed)}:
                return Seed(seed, item.get("must_draw") is True, int(item.get("repeats", 0)))
            case {"opaque": str(kind)}:
                return Opaque(kind[:60])
            case {"stamp": [str(kind), str(text)]}:
                return Stamp(kind[:20], text[:100])
            case {"table": [list(index), list(columns)], "series": bool(is_series)}:
                rest = walk([item["levels"], item["numbered"], item["order"]], depth)
                sides = (_columns(walk(side, depth)) for side in (index, columns))
                return _sound(Table(next(sides), next(sides), is_series, *rest))
            case {"use": list(steps)}:
                return _script(walk(steps, depth))
            case dict() if special:
                return special(item)
        raise ValueError("not plain data")

    try:
        return walk(data, 0)
    except (TypeError, KeyError, OverflowError) as error:
        raise ValueError("not plain data") from error


def _columns(fields: list[Any]) -> list[Column]:
    columns = [Column(*each) for each in fields]
    hash(tuple(column.name for column in columns))  # A name is never a list or an array.
    return columns


def _sound(table: Table) -> Table:
    every = [*table.index, *table.columns]
    if not table.index or (table.is_series and len(table.columns) != 1):
        raise ValueError("not a table")
    kinds = {(type(column.values), type(column.dtype)) for column in every}
    if kinds != {(list, str)} or any(len(column.values) != table.size for column in every):
        raise ValueError("not a table")
    return table


def _script(fields: list[Any]) -> Script:
    steps = [Step(*each) for each in fields]
    for step in steps:
        kinds = type(step.name), type(step.arguments or []), type(step.named)
        if kinds != (str, list, dict):
            raise ValueError("not a script")
    return Script(steps)


def _array(items: list[Any], kind: str, shape: Sequence[int]) -> np.ndarray:
    if kind != "U" and shape == [len(items)] and type(shape[0]) is int:  # As most are.
        return np.fromiter(items, _DTYPES[kind], len(items))
    # A few bytes can describe an enormous array: by its shape, or by one long string among many.
    width = max(map(len, items), default=0) if kind == "U" else 1
    if not all(isinstance(size, int) for size in shape) or len(shape) > 8:
        raise ValueError("not a shape")
    if math.prod(size or 1 for size in shape) > len(items) + 1000:
        raise TooBig
    if width > 100:
        kind = "O"
        items = [str(item) for item in items]
    if kind == "U":
        return np.array([str(item) for item in items], dtype=str).reshape(shape)
    # `int` is the platform's own integer, which is what np.bincount needs in a browser.
    return np.fromiter(items, dtype=_DTYPES[kind], count=len(items)).reshape(shape)


def leaves(value: Any) -> list[Any]:
    """Every scalar inside a value, in order."""
    if isinstance(value, np.ndarray):
        return leaves(value.ravel().tolist()) if value.dtype == object else value.ravel().tolist()
    if isinstance(value, dict):
        return leaves(list(value.values()))
    if isinstance(value, list | tuple | set):
        return [leaf for part in value for leaf in leaves(part)]
    if isinstance(value, Table):
        return leaves([column.values for column in value.columns])
    return [value]
