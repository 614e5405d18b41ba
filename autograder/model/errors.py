"""The one exception that is meant for a person to read."""

import difflib
import traceback
from collections.abc import Iterable


class InputError(Exception):
    """Something that the user can put right. The command line shows it without a traceback."""


def last_frame(error: BaseException) -> str:
    return "".join(traceback.format_exception(error, limit=-1)[1:]).rstrip()


def unknown(kind: str, name: str, known: Iterable[str]) -> InputError:
    names = list(known)
    close = difflib.get_close_matches(name, names, n=1)
    advice = f"Did you mean {close[0]!r}?" if close else f"There are: {', '.join(names)}."
    return InputError(f"There is no {kind} called {name!r}. {advice}")
