"""A file's top-level statements, each with the names that it binds and reads."""

import __future__

import ast
import marshal
import re
import symtable
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache

from autograder.submission.cells import Cell
from autograder.submission.syntax import Broken, exported_cell, parse, python_lines


class Kind(Enum):
    FUNCTION = auto()
    STUB = auto()
    IMPORT = auto()
    CONSTANT = auto()
    # Changes what later code means without binding a name that we can see.
    SETTING = auto()
    BROKEN = auto()
    OTHER = auto()


@dataclass(eq=False)
class Statement:
    cell: Cell
    line: int
    source: str
    kind: Kind
    binds: set[str] = field(default_factory=set)
    reads: set[str] = field(default_factory=set)
    # Globals that it rebinds from inside a function, or whose attributes or items it assigns.
    alters: set[str] = field(default_factory=set)
    code: bytes = b""
    error: str = ""

    @property
    def place(self) -> str:
        return f"{self.cell.place}, line {self.line}"

    @property
    def imports(self) -> set[str]:
        """The packages that it imports, at any depth. A false match costs only a little time."""
        lists = (
            re.findall(r"\b(?:from|import) +([\w., ]+)", self.source)
            if "import" in self.source
            else []
        )
        return {name for names in lists for name in re.findall(r"\w+", names)}


def statements_of(cell: Cell) -> list[Statement]:
    return list(_statements(cell, cell.source)) if cell.is_code else []


def _statements(cell: Cell, source: str) -> Iterator[Statement]:
    lines = python_lines(source)
    for node in parse(lines):
        if isinstance(node, Broken):
            yield _broken(cell, node)
        elif (inner := exported_cell(node)) is not None:
            yield from _statements(cell, "\n" * (node.lineno - 1) + inner)
        elif isinstance(node, ast.Import) and len(node.names) > 1:
            # One at a time, so that a missing package does not take NumPy with it.
            for alias in node.names:
                yield from _statements(
                    cell, "\n" * (node.lineno - 1) + f"import {ast.unparse(alias)}"
                )
        elif not _is_placeholder(node):
            first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
            text = "\n".join(lines[first - 1 : node.end_lineno])
            try:
                yield _analysed(cell, node, first, text)
            except (SyntaxError, RecursionError, MemoryError, ValueError) as error:
                line = error.lineno if isinstance(error, SyntaxError) and error.lineno else first
                yield _broken(
                    cell, Broken(line, getattr(error, "msg", "it is nested too deeply"), text)
                )


def _broken(cell: Cell, block: Broken) -> Statement:
    names = re.findall(r"(?m)^\s*def +(\w+)|^(\w+) *=[^=]", block.source)
    binds = {function or variable for function, variable in names}
    return Statement(cell, block.line, block.source, Kind.BROKEN, binds, error=block.message)


def _analysed(cell: Cell, node: ast.stmt, line: int, text: str) -> Statement:
    with warnings.catch_warnings(action="ignore"):
        # Annotations are never evaluated, so one that names a missing import is harmless.
        flags = __future__.annotations.compiler_flag
        code = compile(ast.Module([node], []), cell.place, "exec", flags, dont_inherit=True)
        shares_a_line = node.col_offset or ";" in text
        binds, reads, alters = map(set, _names(ast.unparse(node) if shares_a_line else text))
    kind = _kind(node, text)
    if kind is Kind.OTHER:
        alters |= set(re.findall(r"\b(\w+)(?:\.\w+|\[.*\])+ *[-+*/]?=[^=]", text))
        alters |= set(re.findall(r"\bsetattr\((\w+)", text))
    alters |= set(re.findall(r"\b(\w+)\.register\b", text))  # As in functools.singledispatch.
    return Statement(cell, line, text, kind, binds, reads, alters, marshal.dumps(code))


@lru_cache(maxsize=512)
def _names(text: str) -> tuple[list[str], list[str], list[str]]:
    top = symtable.symtable(text, "", "exec")
    binds = [s.get_name() for s in top.get_symbols() if s.is_assigned() or s.is_imported()]
    reads = [s.get_name() for s in top.get_symbols() if s.is_referenced()]
    alters, scopes = [], top.get_children()
    while scopes:
        scope = scopes.pop()
        scopes += scope.get_children()
        used = [symbol for symbol in scope.get_symbols() if symbol.is_global()]
        reads += [symbol.get_name() for symbol in used]
        alters += [s.get_name() for s in used if s.is_assigned() or s.is_imported()]
    return binds, reads, alters


def _kind(node: ast.stmt, text: str) -> Kind:
    match node:
        case ast.FunctionDef(body=body):
            return Kind.STUB if all(map(_is_placeholder, body)) else Kind.FUNCTION
        case ast.Assign([ast.Name()], ast.Lambda()):
            return Kind.FUNCTION
        case ast.Assign([ast.Name()], ast.Constant()):
            return Kind.CONSTANT
    if re.search(r"import +\*|\bsys\.(path\b|setrecursionlimit)|\b(exec|globals)\(", text):
        return Kind.SETTING
    return Kind.IMPORT if isinstance(node, ast.Import | ast.ImportFrom) else Kind.OTHER


def _is_placeholder(node: ast.stmt) -> bool:
    match node:
        case ast.Pass() | ast.Expr(ast.Constant()) | ast.Return(None):
            return True
        case ast.Return(ast.Constant(value)):
            return value is None or value is ...
        case ast.Raise(ast.Name(name) | ast.Call(ast.Name(name))):
            return name == "NotImplementedError"
    return False
