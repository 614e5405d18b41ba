"""Run code with nobody watching."""

import builtins
import contextlib
import io
import sys
import warnings
from collections.abc import Iterator

from autograder.model.answer import KEPT_PRINT
from autograder.model.limits import MB, LimitHit, Limits


class Screen(io.TextIOBase):
    """Stands in for the terminal: keeps the start of what is printed, and counts the rest."""

    encoding = "utf-8"

    def __init__(self, limits: Limits) -> None:
        self.reset(limits)

    def reset(self, limits: Limits) -> None:
        self.kept, self.room = "", limits.output_mb * MB

    def write(self, text: str) -> int:
        self.kept += text[: KEPT_PRINT - len(self.kept)]
        self.room -= len(text)
        if self.room < 0:
            raise LimitHit("output")
        return len(text)

    @contextlib.contextmanager
    def unattended(self) -> Iterator[None]:
        """Run code with nobody watching: no prints, warnings, prompts or debugger."""
        before = sys.stdout, sys.stderr, builtins.input, sys.breakpointhook, warnings.showwarning
        sys.stdout = sys.stderr = self
        builtins.input = _no_input
        # The filters stay as the student set them, since they can turn a warning into an error.
        sys.breakpointhook = warnings.showwarning = lambda *args, **kwargs: None
        try:
            yield
        finally:
            sys.stdout, sys.stderr, builtins.input, sys.breakpointhook = before[:4]
            warnings.showwarning = before[4]


def _no_input(prompt: object = "", /) -> str:
    raise EOFError("input() has nobody to ask. Use the function's arguments instead")
