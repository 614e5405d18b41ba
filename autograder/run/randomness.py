"""Fix every unseeded source of randomness, so that the same code earns the same mark."""

import contextlib
import random
from collections.abc import Iterator
from typing import Any

import numpy as np
import numpy.random

_SEEDING: Any = np.random.bit_generator


def fix_randomness() -> None:
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002
    _SEEDING.randbits = random.Random(1).getrandbits  # What default_rng() draws its seed from.


@contextlib.contextmanager
def repeatable() -> Iterator[None]:
    """Fix randomness for a while, in a process that has other uses for it."""
    before = random.getstate(), np.random.get_state(), _SEEDING.randbits  # noqa: NPY002
    fix_randomness()
    try:
        yield
    finally:
        random.setstate(before[0])
        np.random.set_state(before[1])  # noqa: NPY002
        _SEEDING.randbits = before[2]
