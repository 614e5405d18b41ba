"""Rewrite code so that each operation that could be large goes through a `Guard`."""

import ast
import copy
from typing import Any

GUARD = "_autograder_guard"
_NAMES: dict[type, str] = {
    ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "truediv", ast.FloorDiv: "floordiv",
    ast.Mod: "mod", ast.Pow: "pow", ast.MatMult: "matmul", ast.LShift: "lshift",
    ast.RShift: "rshift", ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor", ast.Eq: "eq",
    ast.NotEq: "ne", ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge",
}  # fmt: skip


class Rewriter(ast.NodeTransformer):
    """An edit leaves most lines as they were, so each is rewritten just once."""

    def __init__(self) -> None:
        self._rows: list[str] = []
        self._done: dict[tuple[Any, ...], Any] = {}

    def guarded(self, text: str) -> ast.Module:
        self._rows = text.split("\n")
        tree = ast.parse(text)
        tree.body = [self._statement(node) for node in tree.body]
        return tree

    def _statement(self, node: Any) -> Any:
        if not hasattr(node, "lineno"):
            return self.visit(node)
        rows = self._rows[node.lineno - 1 : node.end_lineno]
        key = type(node), node.lineno, node.col_offset, *rows
        if isinstance(node, ast.FunctionDef | ast.For | ast.While | ast.If):
            for field in ("body", "orelse", "test", "iter"):
                if isinstance(part := getattr(node, field, None), list):
                    setattr(node, field, [self._statement(each) for each in part])
                elif part:
                    setattr(node, field, self._statement(part))
            return _guarded(node) if isinstance(node, ast.While) else node
        if key not in self._done:
            self._done[key] = ast.fix_missing_locations(self.visit(node))
        return self._done[key]

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.pattern):
            return node
        self.generic_visit(node)
        return ast.copy_location(_guarded(node), node)


def _guarded(node: ast.AST) -> ast.AST:
    match node:
        case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]) if type(op) in _NAMES:
            return _ask("operate", ast.Constant(_NAMES[type(op)]), left, right)
        case ast.Compare(left, [ast.In()], [right]):
            return _ask("holds", left, right)
        case ast.Compare(left, [ast.NotIn()], [right]):
            return ast.UnaryOp(ast.Not(), _ask("holds", left, right))
        case ast.Compare(left, [_, _, *_], others):
            node.left, *node.comparators = (_ask("chained", side) for side in (left, *others))
        case ast.AugAssign(ast.Subscript(owner, index), op, value):
            return ast.Expr(_ask("update", ast.Constant(_NAMES[type(op)]), owner, index, value))
        case ast.AugAssign(target, op, value):
            old = copy.copy(target)
            old.ctx = ast.Load()
            new = _ask("operate", ast.Constant(_NAMES[type(op)]), old, value, ast.Constant(True))
            return ast.Assign([target], new)
        case ast.While(test):
            node.test = ast.fix_missing_locations(ast.copy_location(_ask("looped", test), test))
        case ast.ExceptHandler():
            node.body.insert(0, ast.Expr(_ask("caught")))
        case ast.Call():
            node.func = _ask("callee", node.func)
        case ast.Subscript(_, ast.Constant() | ast.Slice()):
            pass
        case ast.Subscript(owner, index, ast.Load()):
            return _ask("item", owner, index)
        case ast.Subscript():
            node.slice = _ask("weighed", node.slice)
        case ast.Starred(ctx=ast.Load()):
            node.value = _ask("weighed", node.value)
        case ast.FormattedValue():
            node.value = _ask("weighed", node.value)
            for part in getattr(node.format_spec, "values", ()):
                if isinstance(part, ast.FormattedValue):
                    part.value = _ask("width", part.value)
        # A key is hashed, which goes through all that it holds.
        case ast.Set():
            node.elts = [_as_key(each) for each in node.elts]
        case ast.Dict():
            node.keys = [key and _as_key(key) for key in node.keys]
        case ast.SetComp():
            node.elt = _as_key(node.elt)
        case ast.DictComp():
            node.key = _as_key(node.key)
    return node


def _as_key(node: ast.expr) -> ast.expr:
    return node if isinstance(node, ast.Constant | ast.Starred) else _ask("weighed", node)


def _ask(method: str, *arguments: ast.expr) -> ast.expr:
    guard = ast.Attribute(ast.Name(GUARD, ast.Load()), method, ast.Load())
    return ast.Call(guard, list(arguments), [])
