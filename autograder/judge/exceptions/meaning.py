"""One kind of exception, and what to say of it."""

from dataclasses import dataclass

NUMBER = r"(?:int|float|bool|numpy\.(?:int|float|bool)\w*)"


@dataclass(frozen=True)
class Meaning:
    """`pattern` is for "Type: message", and `code` for the line. `words` may quote groups."""

    name: str
    pattern: str
    words: str
    code: str = ""
