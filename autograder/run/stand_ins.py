"""For follow-through credit: have the grader answer a notebook's calls to an earlier exercise."""

import inspect
import json
import threading
from collections.abc import Callable
from types import FunctionType
from typing import Any

from autograder.model.codec import Seed, decode, encode
from autograder.run.reach import is_own, parameter_names
from autograder.run.wire import Wire

_one_question_at_a_time = threading.Lock()


def stand_in_for(name: str, own: Any, wire: Wire) -> Any:
    """What `name` should hold in place of `own`."""
    if hasattr(own, "stands_in") or not (own is None or callable(own)):
        return own
    if not (isinstance(own, FunctionType) and is_own(own)) or own.__closure__:
        return _asking(name, own, wire)
    # Changed in place, so that it also answers under an alias, or as a default argument.
    copy = FunctionType(own.__code__, own.__globals__, name, own.__defaults__)
    copy.__kwdefaults__ = own.__kwdefaults__
    own.__code__, own.__defaults__ = _forward.__code__, None
    own.__kwdefaults__ = {"_to": _asking(name, copy, wire)}
    vars(own)["stands_in"] = True
    return own


def _forward(*arguments: Any, _to: Callable[..., Any], **named: Any) -> Any:
    return _to(*arguments, **named)


def _asking(name: str, own: Any, wire: Wire) -> Callable[..., Any]:
    known: dict[str, Any] = {}
    renamed = parameter_names(own)

    def helper(*arguments: Any, **named: Any) -> Any:
        given = list(arguments)
        if named and own:
            # The student may have renamed the parameters, so keywords go by position.
            bound = inspect.signature(own).bind(*arguments, **named).arguments
            given = [bound[parameter] for parameter in renamed if parameter in bound]
        generators = [argument for argument in given if hasattr(argument, "bit_generator")]
        seeds = {id(rng): Seed(int(rng.integers(2**31))) for rng in generators}
        question = encode([[seeds.get(id(a), a) for a in given], {} if own else named])
        if (text := json.dumps(question)) not in known:
            with _one_question_at_a_time:
                wire.send({"ask": name, "question": question})
                known[text] = wire.receive()
        if "value" in known[text]:
            return decode(known[text]["value"])
        # An input that the reference does not handle is left to the student's own code.
        return own(*arguments, **named)

    vars(helper)["stands_in"] = True
    return helper
