"""Put an object through a script."""

from collections.abc import Callable
from typing import Any

import numpy as np

from autograder.model.codec import Seed
from autograder.model.script import Script, Step


class Performance:
    """Every step is asked of the object, so a `fit` may return `self` or nothing."""

    def __init__(self, make: Any) -> None:
        self._make, self.subject, self.gave_itself = make, None, False
        self.fit_gave_nothing = False
        self.step = -1  # The position of the latest step.

    def take(self, step: Step) -> Any:
        """The step's result. An object of the class is no result: it takes the next step."""
        self.step += 1
        target = getattr(self.subject, step.name) if self.step else self._make
        if step.arguments is not None:
            named = {name: _live(value) for name, value in step.named.items()}
            target = target(*map(_live, step.arguments), **named)
        self.fit_gave_nothing |= step.name == "fit" and not step.observed and target is None
        self.gave_itself = step.arguments is not None and type(target) is type(self.subject)
        if not self.step or self.gave_itself:
            self.subject, target = target, None
        return target

    def results(self, script: Script, encode: Callable[[Any], Any]) -> Any:
        """Each is encoded at once, since a later step may change it."""
        seen = []
        for step in script.steps:
            result = self.take(step)
            if step.observed:
                seen.append(encode(result))
        pairs = [list(pair) for pair in zip(script.observed, seen, strict=True)]
        return seen[0] if len(seen) == 1 else {"dict": pairs}


def _live(value: Any) -> Any:
    return np.random.default_rng(value.value) if isinstance(value, Seed) else value
