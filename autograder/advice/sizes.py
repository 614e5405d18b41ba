"""How much an operation could make or go through, worked out before it is done.

A size counts items. It may be far too high, and should never be far too low.
"""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import chain
from typing import Any

import numpy as np

from autograder.judge.comparison import shape_of

SMALL = frozenset({bool, float, type(None), np.bool_, np.float64, np.int64, np.int32, slice})
_TEXT = frozenset({str, np.str_})
_FLAT = SMALL | _TEXT | {int}
MAX_NESTING = 200
# Arithmetic on long integers takes more than linear time.
ITEMS_IN_A_BIT = 4
_SEQUENCES = (list, tuple, str, bytes, deque)
_DICTS = (dict, Counter, defaultdict)
_VIEWS: tuple[Any, ...] = type({}.keys()), type({}.values())
_HOLDERS = (list, tuple, set, frozenset, deque, *_VIEWS)
_WHOLE = (int, np.integer)
# These make no more than they are given, whatever its values.
_LINEAR_NAMES = """
    abs add all any append argmax argmin argsort around array asarray astype bool ceil
    column_stack concatenate copy count count_nonzero Counter cumsum default_rng delete dict
    difference discard enumerate exp extend filter flatten float floor fromkeys frozenset get
    hstack index insert int intersect1d intersection isin issubset lexsort list log log10 log2 map
    max mean median min most_common pop print prod ravel remove reshape reversed searchsorted seed
    set setdefault setdiff1d shuffle sort sorted sqrt stack std str sum tuple union union1d unique
    update var vstack zip array_equal
"""
LINEAR = frozenset(_LINEAR_NAMES.split())
_ITEM_BY_ITEM = {"where", "clip", "isclose", "allclose", "average", "polyval"}
_SQUARE = {"eye", "identity", "tri", "triu_indices", "tril_indices", "diag", "vander", "cov"}
_SQUARE |= {"corrcoef", "diagflat", "triu", "tril", "pad"}
# Which argument gives the shape of the result.
_SHAPE_AT = {
    "zeros": 0, "ones": 0, "empty": 0, "full": 0, "ndarray": 0, "indices": 0, "random": 0,
    "standard_normal": 0, "choice": 1, "poisson": 1, "exponential": 1, "broadcast_to": 1,
    "resize": 1, "integers": 2, "randint": 2, "uniform": 2, "normal": 2, "binomial": 2, "beta": 2,
}  # fmt: skip


def are_tiny(*values: Any) -> bool:
    """A quick look that spares most operations the estimates below. Two can safely broadcast."""
    for value in values:
        if (kind := type(value)) is np.ndarray:
            if value.nbytes > 2400 or value.size > 300 or value.dtype.hasobject:
                return False
        elif kind is int:
            if value.bit_length() > 64:
                return False
        elif kind is list or kind is tuple or kind is set:
            if len(value) > 30 or not _FLAT.issuperset(map(type, value)):
                return False
        elif kind not in SMALL and not (kind in _TEXT and len(value) < 100):
            return False
    return True


def weight(value: Any, most: float) -> float:
    """Its items at every depth, each as often as it is held. Counting stops beyond `most`."""
    if type(value) is np.ndarray and not value.dtype.hasobject:
        return value.size * (value.itemsize // 8 or 1)
    total, level = 1, [value]
    for _ in range(MAX_NESTING):
        inner: list[Any] = []
        for part in level:
            if type(part) in SMALL:
                continue
            if isinstance(part, int):
                total += part.bit_length() // 64 * 64 * ITEMS_IN_A_BIT
            elif isinstance(part, str | bytes):
                total += len(part)
            elif isinstance(part, _HOLDERS):
                total += len(part)
                inner.append(part)
            elif isinstance(part, np.ndarray):
                total += part.size * (part.itemsize // 8 or 1)
                inner += [part.flat] if part.dtype.hasobject else []
            elif isinstance(part, _DICTS):
                total += len(part)
                inner += [part.keys(), part.values()]
            elif isinstance(part, range):
                total += max((part.stop - part.start) // part.step, 0)
            elif type(part) is Fraction:
                inner.append(part.as_integer_ratio())
            elif type(part).__name__ == "dict_items":
                inner.append([part.mapping.keys(), part.mapping.values()])
        if total > most or not inner:
            return total
        level = list(chain.from_iterable(inner))
    return math.inf  # It holds itself.


def of_operator(name: str, left: Any, right: Any, weights: Sequence[float]) -> float:
    """`name` is as in the module `operator`."""
    if name == "matmul":
        return _of_product(left, right)
    size = sum(weights)
    if name in ("pow", "lshift") and _is_exact(left) and _is_exact(right):
        base, power = _largest(left), _largest(right)
        bits = power * (1 if name == "lshift" else (base - 1).bit_length())
        size += min(bits, 2**64) * ITEMS_IN_A_BIT * _broadcast([left, right])
    if isinstance(left, np.ndarray) or isinstance(right, np.ndarray):
        return max(size, _broadcast([left, right]))
    if name == "mul":
        for items, times, each in ((left, right, weights[0]), (right, left, weights[1])):
            if isinstance(items, _SEQUENCES) and isinstance(times, _WHOLE):
                return each * _count(times)
    if name == "mod" and isinstance(left, str) and "*" in left:
        return size + _largest(right)
    return size


def of_index(owner: Any, index: Any) -> float:
    """An array of positions takes a whole row for each."""
    parts = index if isinstance(index, tuple) else [index]
    arrays = [np.asarray(part) for part in parts if isinstance(part, list | np.ndarray)]
    positions = [part for part in arrays if part.dtype != bool]
    if not positions or not isinstance(owner, np.ndarray):
        return 0
    return _broadcast(positions) * math.prod(sorted(owner.shape)[len(positions) :])


def of_call(
    function: Any, given: Sequence[Any], named: Mapping[str, Any], weights: Sequence[float]
) -> float:
    """`weights` are those of the arguments in order, and then of the object if it is a method."""
    name, values = getattr(function, "__name__", ""), [*given, *named.values()]
    owner, size = getattr(function, "__self__", None), sum(weights)
    if name in ("pow", "power") and len(given) == 2:
        return of_operator("pow", given[0], given[1], weights)
    if isinstance(function, np.ufunc) or name in _ITEM_BY_ITEM:
        return max(size, _broadcast(values))
    if name in _SHAPE_AT or "size" in named or "shape" in named:
        at = _SHAPE_AT.get(name, len(given))
        shapes = [*given[at : at + 1], named.get("size"), named.get("shape")]
        is_drawn_from = name == "choice" and given and isinstance(given[0], _WHOLE)
        drawn = _count(given[0]) if is_drawn_from else 0
        return size + drawn + max(_broadcast(given[:at]), *map(_product, shapes))
    if name == "sum" and isinstance(values[-1] if len(values) > 1 else 0, list):
        return size * size / 100  # Joining lists copies all that came before, each time.
    if name in LINEAR:
        return size
    if name == "dot":
        return _of_product(*[owner, *given][-2:]) if given else size
    if name in ("range", "arange"):
        start, stop, step = (0, *values, 1)[:3] if len(given) == 1 else (*values, 1, 1, 1)[:3]
        step = named.get("step", step if isinstance(step, int | float | np.number) else 1)
        return abs((stop - start) / step) if step and given else math.prod(map(_count, values))
    if name in ("comb", "perm", "factorial") and given:
        n, k = _largest(given[0]), _largest(given[-1])
        return min(k, abs(n - k) if name == "comb" else n) * n.bit_length() * ITEMS_IN_A_BIT
    if name == "round":
        return size + sum(map(_count, values[1:])) * ITEMS_IN_A_BIT
    if name in ("bincount", "repeat") and values:
        return size + _largest(values) if name == "bincount" else size * _largest(values[-1])
    if name == "tile" and len(values) > 1:
        return weights[0] * _product(values[1])
    # Of any other function, expect the worst: that each argument multiplies its work.
    counts = [_count(v) if isinstance(v, _WHOLE) else w for v, w in zip(values, weights)]  # noqa: B905
    worst = math.prod(max(count, 1) for count in [*counts, *weights[len(values) :]])
    is_flat = all(np.ndim(value) < 2 for value in values) if name in _SQUARE else False
    return worst * worst if is_flat else worst


def _count(number: Any) -> float:
    return float(min(abs(int(number)), 2**64)) if isinstance(number, _WHOLE) else 1


def _product(shape: Any) -> float:
    is_several = isinstance(shape, list | tuple | range) or np.ndim(shape) == 1
    return math.prod(max(_count(n), 1) for n in shape) if is_several else _count(shape)


def _is_exact(value: Any) -> bool:
    """Other numbers have a fixed width, and overflow instead of growing."""
    return isinstance(value, int | Fraction) or getattr(value, "dtype", None) == np.dtype(object)


def _largest(value: Any) -> int:
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return max(map(_largest, value), default=0)
    if isinstance(value, Fraction):
        return max(abs(value.numerator), value.denominator)
    is_number = isinstance(value, _WHOLE) or (isinstance(value, float) and math.isfinite(value))
    return abs(int(value)) if is_number else 0


def _broadcast(values: Sequence[Any]) -> float:
    sides: list[int] = []
    for value in values:
        for axis, side in enumerate(reversed(shape_of(value))):
            sides[axis : axis + 1] = [max([side, *sides[axis : axis + 1]])]
    return math.prod(sides)


def _of_product(left: Any, right: Any) -> float:
    rows, columns = shape_of(left)[:-1], shape_of(right)
    return math.prod(rows) * math.prod(columns[:-2]) * (columns[-1] if len(columns) > 1 else 1)
