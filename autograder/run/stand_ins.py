"""For follow-through credit: have the grader answer a notebook's calls to an earlier exercise."""

import copy
import inspect
import json
import threading
from collections.abc import Callable
from functools import partial
from types import FunctionType
from typing import Any

from autograder.model.codec import Seed, decode, encode, has_tables
from autograder.model.script import SPECIAL_METHODS, Script, Step
from autograder.model.tables import to_pandas
from autograder.run.objects import Performance
from autograder.run.reach import is_own, parameter_names
from autograder.run.wire import Wire

_one_question_at_a_time = threading.Lock()


def stand_in_for(name: str, own: Any, wire: Wire) -> Any:
    """What `name` should hold in place of `own`."""
    if isinstance(own, type):
        return own if "stands_in" in vars(own) else _class_asking(name, own, wire)
    if hasattr(own, "stands_in") or not (own is None or callable(own)):
        return own
    if not (isinstance(own, FunctionType) and is_own(own)) or own.__closure__:
        return _asking(name, own, wire)
    # Changed in place, so that it also answers under an alias, or as a default argument.
    twin = FunctionType(own.__code__, own.__globals__, name, own.__defaults__)
    twin.__kwdefaults__ = own.__kwdefaults__
    own.__code__, own.__defaults__ = _forward.__code__, None
    own.__kwdefaults__ = {"_to": _asking(name, twin, wire)}
    vars(own)["stands_in"] = True
    return own


def _forward(*arguments: Any, _to: Callable[..., Any], **named: Any) -> Any:
    return _to(*arguments, **named)


def _asking(name: str, own: Any, wire: Wire) -> Callable[..., Any]:
    ask, renamed = partial(_ask, name, wire, {}), parameter_names(own)

    def helper(*arguments: Any, **named: Any) -> Any:
        given = list(arguments)
        if named and own:
            # The student may have renamed the parameters, so keywords go by position.
            bound = inspect.signature(own).bind(*arguments, **named).arguments
            given = [bound[parameter] for parameter in renamed if parameter in bound]
        reply = ask([_seeded(given), {} if own else named])
        if "value" in reply:
            return _value_in(reply)
        if "class" in reply:  # The notebook lacks the class, or has a function that makes objects.
            return _class_asking(name, own, wire)(*arguments, **named)
        # An input that the reference does not handle is left to the student's own code.
        return own(*arguments, **named)

    vars(helper)["stands_in"] = True
    return helper


def _ask(name: str, wire: Wire, known: dict[str, Any], question: Any) -> dict[str, Any]:
    question = encode(question, labelled=True)
    if (text := json.dumps(question)) not in known:
        with _one_question_at_a_time:
            wire.send({"ask": name, "question": question})
            known[text] = wire.receive()
    return known[text]


def _seeded(arguments: Any) -> list[Any]:
    generators = [argument for argument in arguments if hasattr(argument, "bit_generator")]
    seeds = {id(rng): Seed(int(rng.integers(2**31))) for rng in generators}
    return [seeds.get(id(argument), argument) for argument in arguments]


def _value_in(reply: dict[str, Any]) -> Any:
    value = decode(reply["value"])
    return to_pandas(value) if has_tables(reply["value"]) else value


def _class_asking(name: str, own: Any, wire: Wire) -> type:
    """Its objects hold only their history, which the grader repeats to answer each question."""
    ask = partial(_ask, name, wire, {})

    def step_of(title: str, arguments: Any, named: dict[str, Any]) -> Step:
        values = dict(zip(named, _seeded(list(named.values())), strict=True))
        return copy.deepcopy(Step(title, _seeded(arguments), values))

    def start(self: Any, /, *arguments: Any, **named: Any) -> None:
        vars(self)["_history"] = [step_of("", arguments, named)]

    def answer(self: Any, step: Step) -> Any:
        history = vars(self).get("_history") or [Step("", [])]
        reply = ask([[Script([*history, step])], {}])
        if "method" in reply:
            return partial(method(step.name), self)
        if "value" in reply:
            if reply["changes"]:
                vars(self)["_history"] = [*history, step]
            return self if reply["is_self"] else _value_in(reply)
        # What the reference lacks or cannot do is left to the student's own class.
        if own is None:
            raise AttributeError(step.name)
        performance = Performance(own)
        return [performance.take(each) for each in copy.deepcopy([*history, step])][-1]

    def method(title: str) -> Callable[..., Any]:
        return lambda self, /, *given, **named: answer(self, step_of(title, given, named))

    def read(self: Any, title: str) -> Any:
        if title.startswith("__"):
            raise AttributeError(title)
        return answer(self, Step(title))

    # Real methods, so that a subclass can reach them through `super()`.
    members = {n: m for base in getattr(own, "__mro__", ())[::-1] for n, m in vars(base).items()}
    body: dict[str, Any] = {
        title: method(title) if isinstance(member, FunctionType) else member
        for title, member in members.items()
        if isinstance(member, FunctionType | staticmethod | classmethod)
        and (title in SPECIAL_METHODS or not title.startswith("__"))
    }
    return type(name, (), body | {"__init__": start, "__getattr__": read, "stands_in": True})
