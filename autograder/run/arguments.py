"""Notice what a function does with its arguments: change them, or leave a generator unused."""

import marshal
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import numpy.random

from autograder.model.codec import Seed
from autograder.model.script import Script
from autograder.model.tables import from_pandas


def with_generators(case: Sequence[Any]) -> list[Any]:
    return [np.random.default_rng(a.value) if isinstance(a, Seed) else a for a in case]


def snapshot(case: Sequence[Any]) -> list[Any]:
    """For each argument, something that is cheap to make and differs once it has been changed."""
    return [_contents(argument) for argument in case]


def _contents(argument: Any) -> Any:
    if type(argument) is np.ndarray:
        return argument.shape, argument.tobytes()
    if isinstance(argument, int | float):
        return None
    if isinstance(argument, Script):
        return snapshot(argument.values)
    if not isinstance(argument, list | dict | tuple | set):
        pd = sys.modules.get("pandas")
        is_table = pd and isinstance(argument, pd.DataFrame | pd.Series)
        return repr(from_pandas(argument)) if is_table else None
    try:
        return marshal.dumps(argument, 2)  # Later versions depend on reference counts.
    except ValueError:
        return None


class Draws:
    """Whether a function has used its generator yet. A tiny case may need no random number."""

    def __init__(self, call: Callable[[list[Any]], Any]) -> None:
        self._call, self._seen, self._has_probed = call, False, False

    def are_seen(self, case: Sequence[Any], arguments: Sequence[Any], results: list[Any]) -> bool:
        self._seen = self._seen or _has_moved(case, arguments)
        if not (self._seen or self._has_probed) and len(results) == 1:
            # Drawing from a copy leaves no trace, except that the seed decides the result.
            self._has_probed = True
            reseeded = [replace(a, value=a.value + 1) if isinstance(a, Seed) else a for a in case]
            if self._call(with_generators(case)) == results[0]:
                self._seen = self._call(with_generators(reseeded)) != results[0]
        return self._seen


def _has_moved(case: Sequence[Any], arguments: Sequence[Any]) -> bool:
    """Whether a generator among `arguments` has moved on from its seed, or spawned another."""
    return any(
        rng.bit_generator.seed_seq.n_children_spawned
        or rng.bit_generator.state != np.random.default_rng(seed.value).bit_generator.state
        for seed, rng in zip(case, arguments, strict=True)
        if isinstance(seed, Seed)
    )
