"""Refuse an argument or a result that would not be the same once it had been stored in a key."""

import contextlib
import datetime
import inspect
import numbers
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from typing import Any

import numpy as np

from autograder.author.exercise import Exercise
from autograder.author.use import Use, script_of
from autograder.model.codec import MAX_ITEMS, Seed, TooBig, decode, encode
from autograder.model.script import Script
from autograder.model.tables import Stamp, Table, from_pandas, to_pandas

PLAIN = "numbers, strings, None, arrays, DataFrames, Series, and lists, tuples, sets and dicts"
EXAMPLE = "its example"
_SCALARS = (type(None), int, float, str, np.bool_, np.integer, np.floating, range)


class NotPlain(Exception):
    """Its text names the value."""


def encoded_example(exercise: Exercise) -> Any:
    return encoded_case(exercise, exercise.example_arguments, EXAMPLE)


def encoded_case(exercise: Exercise, case: Any, where: str) -> Any:
    """The arguments of a case or of the example, as a key holds them."""
    arguments = list(case) if isinstance(case, tuple) else [case]
    is_a_use = len(arguments) == 1 and isinstance(arguments[0], Use)
    if is_a_use != exercise.is_class:
        form = "Use(...).method(...)" if exercise.is_class else "a tuple of arguments, with no Use"
        raise exercise.fault(f"{where} has the wrong form. Write it as {form}")
    if is_a_use:
        arguments = [script := script_of(arguments[0], exercise.reference)]
        _vet_script(exercise, script, where)
    elif len(arguments) != len(exercise.parameters) and not _may_be_short(exercise, case, where):
        raise exercise.fault(
            f"{where} has {len(arguments)} arguments. Give a tuple with one for each of "
            f"({', '.join(exercise.parameters)})"
        )
    try:
        values = script.values if is_a_use else arguments
        for kind in {k for v in values if not isinstance(v, Seed) for k in _converted_in(v)}:
            told = exercise.fault(
                f"a {kind} reaches students as its plain kind. Convert it yourself"
            )
            warnings.warn(str(told), stacklevel=1)
        return encode(arguments, labelled=True)
    except TooBig:
        raise exercise.fault(
            f"{where} has over {MAX_ITEMS:,} items. Make it smaller, or hand it out as a data file"
        ) from None
    except NotPlain as what:
        raise exercise.fault(
            f"{where} holds {what}, which a key cannot store as it is. Convert it yourself: "
            f"arguments may be {PLAIN}"
        ) from None


def _may_be_short(exercise: Exercise, case: Any, where: str) -> bool:
    """The example may leave out arguments that have defaults."""
    with contextlib.suppress(TypeError):
        return where == EXAMPLE and bool(inspect.signature(exercise.reference).bind(*case))
    return False


def _vet_script(exercise: Exercise, script: Script, where: str) -> None:
    if not script.observed:
        raise exercise.fault(
            f"{where} looks at no result. End it with an attribute, or a call that returns one"
        )
    seeds = [value for value in script.values if isinstance(value, Seed)]
    if exercise.repeats > 1 or any(seed.must_draw or seed.repeats for seed in seeds):
        raise exercise.fault("`repeats` and `must_draw` are for functions only. Leave them out")


def _converted_in(value: Any) -> Iterator[str]:
    """The types that have a plain counterpart, as a Counter has in a dict. Others are refused."""
    if isinstance(value, Seed):
        raise NotPlain("a Seed inside another value")
    if isinstance(plain := from_pandas(value), Table):
        if not _survives(value):
            raise NotPlain(f"a {type(value).__name__} with values or labels of an unusual type")
    elif type(value) in (list, tuple, set, dict) or _is_plain_array(value):
        for part in _parts(value):
            yield from _converted_in(part)
    elif isinstance(plain, Stamp) and type(value).__module__.startswith("pandas"):
        if str(to_pandas(plain)) != str(value):
            raise NotPlain(repr(value))
    elif isinstance(value, np.timedelta64 | bytes | bytearray):
        raise NotPlain(_described(value))
    elif not isinstance(value, _SCALARS):
        if not isinstance(value, Mapping | Sequence | Set | Iterator | numbers.Real | np.matrix):
            raise NotPlain(_described(value))
        yield type(value).__name__


def _survives(table: Any) -> bool:
    encoded = encode(table, labelled=True)
    try:
        copy = to_pandas(decode(encoded))
    except (TypeError, ValueError):
        return False
    return bool(copy.equals(table))


def vet_result(value: Any) -> None:
    """A result is only compared, so any kind of sequence or mapping will do."""
    is_array = isinstance(value, np.ndarray)
    is_times = is_array and value.dtype.kind in "mM"
    if isinstance(value, bytes | bytearray | np.ma.MaskedArray | datetime.time) or (
        is_array and (value.dtype.kind in "SV" or (is_times and from_pandas(value) is value))
    ):
        raise NotPlain(_described(value))
    for part in _parts(value):
        vet_result(part)


def _is_plain_array(value: Any) -> bool:
    return type(value) is np.ndarray and value.dtype.kind in "biufUO"


def _parts(value: Any) -> Iterable[Any]:
    if isinstance(value, np.ndarray):
        return value.flat if value.dtype == object else ()
    if isinstance(value, dict):
        return [*value, *value.values()]
    return value if isinstance(value, list | tuple | set) else ()


def _described(value: Any) -> str:
    if type(value) is np.ndarray:
        return f"an array of {value.dtype}"
    return f"a value of type {type(value).__name__}"
