"""Write plain data the way a student would type it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from autograder.model.codec import Opaque, Seed

MAX_SHOWN_ITEMS = 40
ROUNDING_NOISE = 1e-12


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
        return repr(item)

    text = write(value)
    return text if len(text) <= width else text[:width] + " …"


def show_call(name: str, parameters: Sequence[str], arguments: Sequence[Any]) -> str:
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
        case list() | tuple():
            return f"a {type(value).__name__} of {count(len(value), 'item')}"
        case Opaque():
            return f"an object of type {value.kind}"
    return f"a {type(value).__name__}"


def count(number: float, noun: str) -> str:
    return f"{number:g} {noun}{'' if number == 1 else 's'}"


def listing(items: Sequence[str], word: str = "and") -> str:
    return f"{', '.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else "".join(items)
