"""How a child process talks to the grader.

Messages to the child are marshalled, because the grader is trusted. Messages from it are lines of
JSON, because it is not.
"""

import json
import marshal
import mmap
import os
from typing import Any

COUNTER_BYTES = 4  # At the start of the file that takes the child's raw output.
_encode = json.JSONEncoder(separators=(",", ":")).encode


def pack(message: Any) -> bytes:
    data = marshal.dumps(message)
    return len(data).to_bytes(8) + data


class Wire:
    """The child's end. It takes over stdin and stdout, so that nothing printed can reach it."""

    def __init__(self) -> None:
        self._in, self._out = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self._counter = mmap.mmap(2, COUNTER_BYTES)

    def count(self, cases: int) -> None:
        """Note how many cases are done, without waking the grader. It looks after an accident."""
        self._counter[:] = cases.to_bytes(COUNTER_BYTES)

    def receive(self) -> Any:
        size = int.from_bytes(self._in.read(8))
        if not size:
            os._exit(0)  # The grader has gone.
        return marshal.loads(self._in.read(size))

    def send(self, message: Any) -> None:
        self._out.write(_encode(message).encode() + b"\n")
        self._out.flush()
