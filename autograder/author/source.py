"""The source of a solution, as a student could paste it into a notebook."""

import ast
import inspect
import re
import sys
import textwrap
from functools import lru_cache
from types import CodeType, ModuleType
from typing import Any

from autograder.author.exercise import Exercise, Function
from autograder.run.reach import global_names


def bare_source(function: Function, name: str | None = None) -> str:
    """The code and its comments, without its decorators, docstring and annotations."""
    text = textwrap.dedent(inspect.getsource(function))
    lines: list[str | None] = [*text.splitlines()]
    top = ast.parse(text).body[0]
    if isinstance(top, ast.ClassDef):
        _strip_class(top, lines)
    for node in ast.walk(top):
        if not isinstance(node, ast.FunctionDef):
            continue
        for argument in ast.walk(node.args):
            if isinstance(argument, ast.arg):
                argument.annotation = None
        first = node.body[0]
        end = (first.end_lineno or 0) if ast.get_docstring(node) else first.lineno - 1
        for number in range(0 if node is top else node.lineno - 1, end):
            if number < node.lineno or not (lines[number] or "").lstrip().startswith("#"):
                lines[number] = None
        title = name if name and node is top else node.name
        lines[node.lineno - 1] = f"{' ' * node.col_offset}def {title}({ast.unparse(node.args)}):"
    return "\n".join(line for line in lines if line is not None)


def _strip_class(top: ast.ClassDef, lines: list[str | None]) -> None:
    """Take out the docstring and the declaration. Other decorators, such as `dataclass`, stay."""
    ours = re.compile(r"[\w.]+\.(exercise\(|mistake\(|right$)")
    dropped: list[Any] = [each for each in top.decorator_list if ours.match(ast.unparse(each))]
    dropped += top.body[:1] if ast.get_docstring(top) and len(top.body) > 1 else []
    for node in dropped:
        end = node.end_lineno
        end += node is top.body[0] and not (lines[end] or "").strip()
        lines[node.lineno - 1 : end] = [None] * (end - node.lineno + 1)


def standalone(function: Function, name: str | None = None) -> str:
    """A function with the imports, constants and helpers that it needs, but not other exercises."""
    header, helpers = [], []
    # A class comes after its bases.
    needed = _globals_used(function, {}).items()
    for used, value in sorted(needed, key=lambda item: len(getattr(item[1], "__mro__", ()))):
        if isinstance(value, ModuleType):
            alias = "" if value.__name__ == used else f" as {used}"
            header.append(f"import {value.__name__}{alias}")
        elif _is_helper(value, function):
            helpers.append(bare_source(value))
        elif isinstance(value, int | float | str | tuple | list | dict):
            header.append(f"{used} = {value!r}")
        elif callable(value) and not isinstance(value, Exercise) and value is not function:
            header.append(f"from {value.__module__} import {value.__name__}")
    header.sort(key=lambda line: (" = " in line, line.startswith("from"), line))
    return (
        "\n\n\n".join(filter(None, ["\n".join(header), *helpers, bare_source(function, name)]))
        + "\n"
    )


def exercises_used(function: Function) -> list[Exercise]:
    """The exercises that a function calls, directly or not, in course order."""
    found: list[Exercise] = []
    waiting = [function]
    while waiting:
        for value in _globals_used(waiting.pop(), {}).values():
            if (
                isinstance(value, Exercise)
                and value not in found
                and value.reference is not function
            ):
                found.append(value)
                waiting.append(value.reference)
    return sorted(found, key=lambda e: (e.chapter.number, e.chapter.exercises.index(e)))


def _is_helper(value: Any, function: Function) -> bool:
    package = function.__module__.split(".")[0]
    is_code = inspect.isfunction(value) or inspect.isclass(value)
    is_ours = is_code and value.__module__.split(".")[0] == package
    return is_ours and value is not function


@lru_cache(maxsize=1024)
def _global_names(code: CodeType) -> tuple[str, ...]:
    """Cached, because disassembling is slow and an audit asks at every run."""
    return tuple(global_names(code))


@lru_cache(maxsize=256)
def _names_in_class(owner: type) -> tuple[str, ...]:
    """Those that its methods read, and those of its bases, decorators and constants."""
    code = compile(source := bare_source(owner), "", "exec")
    top: Any = ast.parse(source).body[0]
    outer = [*top.bases, *top.decorator_list]
    for node in top.body:
        outer += [node.args, *node.decorator_list] if isinstance(node, ast.FunctionDef) else [node]
    read = [n.id for node in outer for n in ast.walk(node) if isinstance(n, ast.Name)]
    return (*read, *global_names(code))


def _globals_used(function: Function, found: dict[str, Any]) -> dict[str, Any]:
    if inspect.isclass(function):
        owner: Any = function
        names, scope = _names_in_class(owner), vars(sys.modules[function.__module__])
    else:
        names, scope = _global_names(function.__code__), function.__globals__
    for name in names:
        if name in scope and name not in found:
            found[name] = value = scope[name]
            if _is_helper(value, function):
                _globals_used(value, found)
    return found
