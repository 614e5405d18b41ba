"""`Use`, with which the cases of a class are written."""

import ast
import inspect
import textwrap
from dataclasses import replace
from typing import Any

from autograder.model.script import SPECIAL_METHODS, Script, Step


class Use:
    """`Use(3).fit(X, y).predict(T)` records the making of an object, and what is asked of it."""

    def __init__(self, /, *arguments: Any, **named: Any) -> None:
        self._steps = [Step("", list(arguments), named, observed=False)]

    def __getattr__(self, name: str) -> "Use":
        if name.startswith("_") and name not in SPECIAL_METHODS:
            raise AttributeError(f"a case may use only public names, and {name} is not one")
        return _taking([*self._steps, Step(name)])

    def __call__(self, /, *arguments: Any, **named: Any) -> "Use":
        *before, last = self._steps
        if last.arguments is None:
            return _taking([*before, Step(last.name, list(arguments), named)])
        return _taking([*self._steps, Step("__call__", list(arguments), named)])


def _taking(steps: list[Step]) -> Use:
    use = Use()
    use._steps = steps
    return use


def script_of(use: Use, reference: Any) -> Script:
    """What a method returns counts, unless the reference's only ever returns itself or nothing."""
    return Script(
        [
            replace(step, observed=False) if is_a_command(reference, step) else step
            for step in use._steps
        ]
    )


def is_a_command(reference: Any, step: Step) -> bool:
    method = getattr(reference, step.name, None)
    if step.arguments is None or not inspect.isfunction(method):
        return False
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(method))).body[0]
    except (OSError, SyntaxError):
        return False
    return not any(map(_gives_a_value, ast.iter_child_nodes(tree)))


def _gives_a_value(node: ast.AST) -> bool:
    match node:
        case ast.Return(None | ast.Name("self") | ast.Constant(None)) | ast.FunctionDef():
            return False
        case ast.Return() | ast.Yield() | ast.YieldFrom():
            return True
    return any(map(_gives_a_value, ast.iter_child_nodes(node)))
