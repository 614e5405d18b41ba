"""Keep what rounding makes of a singular matrix out of a key."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from autograder.judge.mistakes import Unpredictable

# Beyond this, the digits that a key keeps of a result depend on the processor.
MAX_CONDITION = 1e7


@contextlib.contextmanager
def singular_is_unpredictable() -> Iterator[None]:
    before = {name: getattr(np.linalg, name) for name in ("inv", "solve")}
    vars(np.linalg).update({name: _guarded(function) for name, function in before.items()})
    try:
        yield
    finally:
        vars(np.linalg).update(before)


def _guarded(function: Callable[..., Any]) -> Callable[..., Any]:
    def guarded(a: Any, *others: Any, **named: Any) -> Any:
        matrix = np.asarray(a)
        is_square = matrix.ndim == 2 and matrix.shape[0] == matrix.shape[1] > 0
        is_real = is_square and matrix.dtype.kind in "iuf" and np.isfinite(matrix).all()
        if is_real and np.linalg.cond(matrix) > MAX_CONDITION:
            raise Unpredictable
        return function(a, *others, **named)

    return guarded
