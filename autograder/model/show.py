"""Write plain data the way a student would type it."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from autograder.model.codec import Opaque, Seed
from autograder.model.script import Step, script_in
from autograder.model.tables import Column, Stamp, Table

MAX_SHOWN_ITEMS = 40
ROUNDING_NOISE = 1e-12
OBJECT = "obj"  # What the object of a case is called.


def show(value: Any, digits: int | None = 4, width: int = 400) -> str:
    """Floats are cut to `digits` decimals, or written in full if that is None."""

    def join(parts: Any) -> str:
        parts = list(parts)
        more = [f"… {len(parts) - MAX_SHOWN_ITEMS} more"] if len(parts) > MAX_SHOWN_ITEMS else []
        return ", ".join([*map(write, parts[:MAX_SHOWN_ITEMS]), *more])

    def write(item: Any) -> str:
        match item:
            case np.ndarray():
                return f"np.array({write(item.tolist())})"
            case float() if digits is None and math.isnan(item):
                return "np.nan"  # So that a call can be pasted into a notebook.
            case float() if digits is not None:
                small = ROUNDING_NOISE < abs(item) < 10**-digits * 10
                return f"{item:.{digits}g}" if small else repr(round(item, digits) + 0.0)
            case list():
                return f"[{join(item)}]"
            case tuple():
                return f"({join(item)},)" if len(item) == 1 else f"({join(item)})"
            case set():
                return f"{{{join(sorted(item, key=repr))}}}"
            case dict():
                return "{" + ", ".join(f"{write(k)}: {write(v)}" for k, v in item.items()) + "}"
            case Seed():
                return f"np.random.default_rng({item.value})"
            case Opaque():
                return f"<{item.kind}>"
            case Stamp():
                return item.text if item.kind == "Interval" else f"pd.{item.kind}({item.text!r})"
            case Table():
                return _table(item, write)
        return repr(item)

    text = write(value)
    return text if len(text) <= width else text[:width] + " …"


def _table(table: Table, write: Callable[[Any], str]) -> str:
    def values(column: Column) -> str:
        if column.dtype == "category":
            return f"pd.Categorical({write(column.values)})"
        return write(column.values)

    names = [level.name for level in table.index]
    index = f", index={write(table.labels)}"
    if table.has_default_index:
        index = ""
    elif len(names) > 1:
        index = f", index=pd.MultiIndex.from_tuples({write(table.labels)}, names={write(names)})"
    elif names[0] is not None:
        index = f", index=pd.Index({write(table.labels)}, name={write(names[0])})"
    if table.is_series:
        return f"pd.Series({values(table.columns[0])}{index})"
    columns = ", ".join(f"{write(column.name)}: {values(column)}" for column in table.columns)
    return f"pd.DataFrame({{{columns}}}{index})"


def show_step(name: str, step: Step, width: int = 700) -> str:
    """One line of a case of the class `name`."""
    target = f"{OBJECT}.{step.name}" if step.name else f"{OBJECT} = {name}"
    if step.arguments is None:
        return target
    given = [show(value, None, width) for value in step.arguments]
    given += [f"{key}={show(value, None, width)}" for key, value in step.named.items()]
    return f"{target.removesuffix('.__call__')}({', '.join(given)})"


def show_call(name: str, parameters: Sequence[str], arguments: Sequence[Any]) -> str:
    if script := script_in(arguments):
        return "; ".join(show_step(name, step) for step in script.steps)
    pairs = zip(parameters, arguments, strict=True)
    return f"{name}({', '.join(f'{key}={show(value, None, 700)}' for key, value in pairs)})"


def kind_of(value: Any) -> str:
    match value:
        case None:
            return "None"
        case bool():
            return "True or False"
        case int() | float():
            return "a single number"
        case str():
            return "a string"
        case np.ndarray():
            return f"an array of shape {value.shape}"
        case list() | tuple() if not value:
            return f"an empty {type(value).__name__}"
        case list() | tuple():
            return f"a {type(value).__name__} of {count(len(value), 'item')}"
        case Opaque():
            return f"an object of type {value.kind}"
        case Stamp():
            return f"a pandas {value.kind}"
        case Table() if value.is_series:
            return f"a Series of {count(value.size, 'item')}"
        case Table():
            return f"a DataFrame of {count(len(value.columns), 'column')}"
    return f"a {type(value).__name__}"


def count(number: float, noun: str) -> str:
    return f"{number:g} {noun}{'' if number == 1 else 's'}"


def listing(items: Sequence[str], word: str = "and") -> str:
    return f"{', '.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else "".join(items)


def first_few(items: Sequence[str], most: int = 5) -> str:
    """A listing of at most `most` items, and of how many more there are."""
    more = [f"{len(items) - most} more"] if len(items) > most else []
    return listing([*items[:most], *more])
