"""What can be learnt about a student's function without calling it."""

import builtins
import dis
import gc
import inspect
import linecache
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from types import CodeType, FunctionType, ModuleType
from typing import Any

from autograder.run.tracebacks import is_students_file

LIBRARIES = frozenset({"matplotlib", "numpy", "pandas", "scipy", "sklearn"})
MISSING = "missing"
MAX_OBJECTS = 500
_LOAD_GLOBAL = dis.opmap["LOAD_GLOBAL"]
_BY_PLAIN_INDEX = {dis.opmap[name] for name in ("IMPORT_NAME", "STORE_GLOBAL", "STORE_ATTR")}
_TAKES_ANY = inspect.CO_VARARGS | inspect.CO_VARKEYWORDS
_CONSTANTS = (bool, int, float, complex, str, bytes, type(None))


@dataclass
class Reach:
    """All that a function refers to, itself or through the student's other functions."""

    # Each global name, with a description that changes when the name is given something else.
    names: dict[str, str] = field(default_factory=dict)
    functions: list[FunctionType] = field(default_factory=list)
    modules: list[ModuleType] = field(default_factory=list)  # The student's own.
    packages: set[str] = field(default_factory=set)
    # Whether a call could leave something behind, as it does in a cache.
    stateful: bool = False


def reach_of(function: Any, name: str) -> Reach:
    reach, waiting = Reach({name: _describe(function)}), [function]
    seen: set[int] = set()
    attributes: set[str] = set()
    while waiting and len(seen) < MAX_OBJECTS:
        value = waiting.pop(0)
        if isinstance(value, _CONSTANTS) or id(value) in seen:
            continue
        seen.add(id(value))
        if isinstance(value, FunctionType) and _is_students(value.__globals__):
            reach.functions.append(value)
            title = value.__qualname__ if owner_of(value.__code__) else value.__name__
            reach.names.setdefault(title, _describe(value))  # If it goes by an alias.
            waiting += _referred_to_by(value, reach, attributes)
        elif isinstance(value, type) and _is_students_class(value):
            reach.stateful = True
            bases = [base for base in value.__bases__ if base is not object]
            for each in (value, *bases):
                reach.names.setdefault(each.__name__, _describe(each))
            waiting += [*methods_of(value), *bases]
            waiting += [part for name, part in vars(value).items() if not name.startswith("__")]
        elif isinstance(value, ModuleType) and _is_students(vars(value)):
            reach.stateful = True
            reach.modules.append(value)
            used = {n: vars(value)[n] for n in sorted(attributes) if n in vars(value)}
            reach.names |= {n: _describe(part) for n, part in used.items()}
            waiting += used.values()
        elif isinstance(value, ModuleType):
            reach.packages.add(value.__name__.partition(".")[0])
        elif isinstance(value, FunctionType | type) and _package_of(value) != "__main__":
            reach.packages.add(_package_of(value))
            waiting.append(vars(value).get("__wrapped__"))
        elif not _is_compiled_function(value):
            reach.stateful = True
            waiting += gc.get_referents(value)[:50]
    return reach


def _referred_to_by(function: FunctionType, reach: Reach, attributes: set[str]) -> list[Any]:
    defaults = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
    found = [*defaults, *vars(function).values()]
    if cells := function.__closure__:
        reach.stateful = True
        found += gc.get_referents(*cells)
    parts = list(_all_code(function.__code__))
    attributes.update(*(part.co_names for part in parts))
    for operation, name in chain.from_iterable(map(_named_operations, parts)):
        if operation == "LOAD_GLOBAL":
            value = function.__globals__.get(name, vars(builtins).get(name, _describe))
            reach.names.setdefault(name, MISSING if value is _describe else _describe(value))
            found.append(None if value is _describe else value)
            reach.stateful |= name in ("eval", "exec", "globals", "open", "__import__")
        elif operation == "IMPORT_NAME":
            reach.packages.add(name.partition(".")[0])
        else:
            reach.stateful = True
    return found


def methods_of(owner: type) -> list[FunctionType]:
    """The functions written in a class, under whatever decorator."""
    members = (m.fget if isinstance(m, property) else m for m in vars(owner).values())
    inner = (m.__func__ if isinstance(m, staticmethod | classmethod) else m for m in members)
    return [f for f in inner if isinstance(f, FunctionType) and f.__name__ != "__annotate__"]


def owner_of(code: CodeType) -> str:
    """The name of the top-level class that this is a method of, or nothing."""
    owner, dot, rest = code.co_qualname.partition(".")
    return owner if dot and not rest.startswith("<") and not owner.startswith("<") else ""


def _is_students_class(owner: type) -> bool:
    if _package_of(owner) == "__main__":
        return True
    is_builtin = _package_of(owner) in LIBRARIES or _package_of(owner) in sys.stdlib_module_names
    return not is_builtin and any(_is_students(f.__globals__) for f in methods_of(owner))


def global_names(code: CodeType) -> list[str]:
    operations = chain.from_iterable(map(_named_operations, _all_code(code)))
    return [name for operation, name in operations if operation == "LOAD_GLOBAL"]


@lru_cache(maxsize=256)
def _named_operations(code: CodeType) -> list[tuple[str, str]]:
    """Read from the bytes, since `dis` would take longer than most answers do."""
    found, high, data = [], 0, code.co_code
    for opcode, low in zip(data[::2], data[1::2], strict=True):
        argument, high = high | low, (high | low) << 8 if opcode == dis.EXTENDED_ARG else 0
        if opcode == _LOAD_GLOBAL:
            found.append(("LOAD_GLOBAL", code.co_names[argument >> 1]))
        elif opcode in _BY_PLAIN_INDEX:
            found.append((dis.opname[opcode], code.co_names[argument]))
    return found


def _all_code(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _all_code(constant)


def _describe(value: Any) -> str:
    """The same in every run of a notebook, so it holds no address."""
    if isinstance(value, FunctionType):
        defaults = [_describe(d) for d in value.__defaults__ or () if isinstance(d, _CONSTANTS)]
        return f"{value.__code__.co_filename}, line {value.__code__.co_firstlineno} {defaults}"
    if isinstance(value, type) and _is_students_class(value):
        return f"{value.__name__} {[_describe(method) for method in methods_of(value)[:1]]}"
    if isinstance(value, ModuleType | type) or _is_compiled_function(value):
        return f"{getattr(value, '__module__', '')}.{value.__name__}"
    if isinstance(value, int):
        return hex(value)[:60]  # Python refuses to write a huge number in decimal.
    if isinstance(value, _CONSTANTS):
        return repr(value)[:60]
    size = len(value) if type(value) in (list, tuple, dict, set) else ""
    return f"{type(value).__name__} {size}"


def _is_compiled_function(value: Any) -> bool:
    if inspect.isbuiltin(value):  # A method, such as a list's `append`, carries its object along.
        return isinstance(value.__self__, ModuleType | None)
    return type(value).__name__ in ("ufunc", "_ArrayFunctionDispatcher")


def _is_students(namespace: dict[str, Any]) -> bool:
    if "__file__" in namespace:
        return is_students_file(str(namespace["__file__"]))
    return namespace.get("__spec__") is None  # A notebook has none; a built-in module has.


def _package_of(value: Any) -> str:
    return str(getattr(value, "__module__", "")).partition(".")[0]


def is_own(value: Any) -> bool:
    """Whether this is a function of the student's, and not data or one imported from a library."""
    is_libraries = _package_of(value) in LIBRARIES or _is_compiled_function(value)
    return callable(value) and not is_libraries


def is_stub(value: Any) -> bool:
    """Whether this is a function whose body only raises NotImplementedError, or does nothing.

    A class is a stub if it holds nothing but such functions.
    """
    if isinstance(value, type):
        methods = methods_of(value)
        named = {method.__name__ for method in methods}
        others = [name for name in vars(value) if not name.startswith("__") and name not in named]
        is_empty = value.__bases__ == (object,) and _is_students_class(value)
        return not others and all(map(is_stub, methods)) and (bool(methods) or is_empty)
    if not isinstance(value, FunctionType):
        return False
    code = value.__code__
    if set(code.co_names) - {"NotImplementedError"}:
        return False
    operations = list(dis.get_instructions(code))
    if any("FAST" in op.opname or "DEREF" in op.opname for op in operations):
        return False
    constants = [op.argval for op in operations if "CONST" in op.opname or "INT" in op.opname]
    return bool(code.co_names) or all(constant in (None, ...) for constant in constants)


def source_of(function: FunctionType) -> str:
    code = function.__code__
    last = max((end or 0 for _, end, _, _ in code.co_positions()), default=0)
    lines = linecache.getlines(code.co_filename)[code.co_firstlineno - 1 : last]
    return "\n".join(line.rstrip("\n") for line in lines)


def parameter_names(function: Any) -> list[str]:
    if isinstance(function, FunctionType) and not vars(function):
        code = function.__code__
        if not (code.co_kwonlyargcount or code.co_flags & _TAKES_ANY):
            return list(code.co_varnames[: code.co_argcount])
    try:
        return list(inspect.signature(function).parameters)
    except (TypeError, ValueError):
        return []
