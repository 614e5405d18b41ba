"""A DataFrame or a Series as plain data. Nothing here imports pandas until one is rebuilt."""

import datetime
import importlib
import math
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from autograder.model.errors import InputError


@dataclass(frozen=True)
class Stamp:
    """A Timestamp, Timedelta, Period or Interval, by the name of its type and its text."""

    kind: str
    text: str


@dataclass(frozen=True)
class Column:
    name: Any
    values: list[Any]
    # Only an argument needs these: they play no part in a comparison.
    dtype: str = ""
    details: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Table:
    """`index` has a column for each level of the row labels."""

    index: list[Column]
    columns: list[Column]
    is_series: bool = False
    column_levels: Sequence[Any] = (None,)
    # For an expected table: whether its row labels are mere row numbers, which need not be kept,
    numbered: bool = False
    # and the columns whose values must come in this order. None is all, and an empty list none.
    order: list[Any] | None = None

    @property
    def labels(self) -> list[Any]:
        levels = [level.values for level in self.index]
        return levels[0] if len(levels) == 1 else list(zip(*levels, strict=True))

    @property
    def size(self) -> int:
        return len(self.index[0].values)

    @property
    def has_bare_numbers(self) -> bool:
        """Whether the row labels are integers with no name."""
        is_bare = len(self.index) == 1 and self.index[0].name is None
        return is_bare and all(type(label) is int for label in self.labels)

    @property
    def has_default_index(self) -> bool:
        return self.has_bare_numbers and self.labels == list(range(self.size))

    def without_labels(self) -> np.ndarray:
        cells = [[math.nan if v is None else v for v in c.values] for c in self.columns]
        is_numeric = all(isinstance(v, int | float) for column in cells for v in column)
        array = np.empty((self.size, len(cells)), dtype=object)
        for position, column in enumerate(cells):
            array[:, position] = np.fromiter(column, dtype=object, count=self.size)
        if is_numeric and array.size:
            array = np.array(array.tolist())
        return array[:, 0] if self.is_series else array


def is_missing(value: Any) -> bool:
    return value is None or (isinstance(value, float) and math.isnan(value))


def from_pandas(value: Any) -> Any:
    """The plain form of a frame, a series or one of their scalars. Anything else is kept."""
    if not (pd := sys.modules.get("pandas")):
        return value
    if isinstance(value, pd.DataFrame | pd.Series):
        index = [_column(value.index.get_level_values(i)) for i in range(value.index.nlevels)]
        if isinstance(value, pd.Series):
            return Table(index, [_column(value)], is_series=True)
        columns = [_column(column) for _, column in value.items()]
        return Table(index, columns, column_levels=list(value.columns.names))
    if value is pd.NA or value is pd.NaT:
        return None
    if isinstance(value, datetime.date | np.datetime64):
        moment = pd.Timestamp(value)
        moment = moment.tz_convert("UTC") if moment.tzinfo else moment
        return None if moment is pd.NaT else Stamp("Timestamp", str(moment))
    if isinstance(value, datetime.timedelta | np.timedelta64):
        return None if pd.isna(value) else Stamp("Timedelta", str(pd.Timedelta(value)))
    if isinstance(value, pd.Interval) and isinstance(value.left, int | float | np.number):
        value = pd.Interval(float(value.left), float(value.right), value.closed)
    if isinstance(value, pd.Period | pd.Interval):
        return Stamp(type(value).__name__, str(value))
    if isinstance(value, np.ndarray | pd.Index) and value.dtype.kind in "mM" and value.ndim == 1:
        return list(value)
    return value


def _column(values: Any) -> Column:
    details = {}
    if (dtype := str(values.dtype)) == "category":
        details = {"categories": list(values.dtype.categories), "ordered": values.dtype.ordered}
    elif dtype.startswith(("datetime", "timedelta")) and getattr(values, "freqstr", None):
        details = {"freq": values.freqstr}
    return Column(values.name, values.tolist(), dtype, details)


def load_pandas() -> Any:
    try:
        return importlib.import_module("pandas")
    except ImportError:
        raise InputError("This exercise needs pandas. Install it: pip install pandas") from None


def to_pandas(value: Any) -> Any:
    """Rebuild every table inside a value."""
    match value:
        case list() | tuple():
            return type(value)(map(to_pandas, value))
        case dict():
            return {to_pandas(key): to_pandas(part) for key, part in value.items()}
        case Stamp():
            return _scalar(value)
        case Table():
            return _rebuilt(value)
    return value


def _scalar(stamp: Stamp) -> Any:
    pd, text = load_pandas(), stamp.text
    if stamp.kind == "Interval":
        closed = {"(]": "right", "[)": "left", "[]": "both"}.get(text[0] + text[-1], "neither")
        return pd.Interval(*map(float, text[1:-1].split(",")), closed)
    return {"Timestamp": pd.Timestamp, "Timedelta": pd.Timedelta}.get(stamp.kind, pd.Period)(text)


def _rebuilt(table: Table) -> Any:
    pd = load_pandas()
    levels = [pd.Index(_series(level), tupleize_cols=False) for level in table.index]
    index = pd.MultiIndex.from_arrays(levels) if len(levels) > 1 else levels[0]
    if table.has_default_index:
        index = pd.RangeIndex(table.size)
    elif len(levels) == 1 and (freq := table.index[0].details.get("freq")):
        index = type(index)(index, freq=freq)
    if table.is_series:
        return _series(table.columns[0]).set_axis(index)
    frame = pd.DataFrame(dict(enumerate(map(_series, table.columns))), pd.RangeIndex(table.size))
    frame.index = index
    frame.columns = pd.Index([to_pandas(column.name) for column in table.columns])
    frame.columns.names = table.column_levels
    return frame


def _series(column: Column) -> Any:
    pd, values = load_pandas(), to_pandas(column.values)
    dtype: Any = column.dtype
    if dtype == "category":
        dtype = pd.CategoricalDtype(**to_pandas(column.details))
    elif dtype == "str" and int(pd.__version__.partition(".")[0]) < 3:
        dtype = object  # Before pandas 3, "str" would turn a missing value into the text "nan".
    return pd.Series(values, dtype=dtype, name=to_pandas(column.name))
