"""Which statements of a lesson's earlier cells one cell depends on.

This reads the code and runs none of it, so it can miss a change made through a second name for
the same object. `lesson_cell.gives` is the proof that nothing was missed.
"""

import ast
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from autograder.student.editor import Editor, Statement

_IN_THE_PAGE = {"numpy", *sys.stdlib_module_names}
_DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef
# What these make is used up by use: a random generator, or an iterator.
_STREAM = re.compile(
    r"default_rng|RandomState|Generator|Random|iter|map|zip|filter|enumerate|cycle|count|product"
    r"|permutations|combinations"
)
_CHANGES_ITS_OWNER = re.compile(
    r"append(left)?|extend|insert|remove|pop(left|item)?|clear|sort|reverse|add|discard|update"
    r"|setdefault|fill|put|resize|partition|(partial_)?fit"
)
_CHANGES_ITS_ARGUMENT = re.compile(
    r"shuffle|heap(ify|push|pop|replace|pushpop)|insort|fill_diagonal|copyto|place|put\w*|at"
)
_CHANGES_ITS_MODULE = re.compile(
    r"(np\.)?random\.(?!default_rng)[a-z]\w*|np\.(set_printoptions|seterr)"
)


@dataclass(eq=False)
class _Step:
    """A statement, with the effects of the lesson's functions that it calls."""

    cell: int
    text: str
    is_portable: bool = False  # Whether the page has all that it imports.
    reads: set[str] = field(default_factory=set)
    replaces: set[str] = field(default_factory=set)  # Their earlier values no longer matter.
    changes: set[str] = field(default_factory=set)


@dataclass
class _Function:
    """What a call does beyond returning a value. A class counts as one function."""

    reads: set[str]
    changes: set[str]
    changes_arguments: bool


class Lesson:
    def __init__(self, cells: Sequence[str]) -> None:
        self._functions: dict[str, _Function] = {}
        self._streams: set[str] = set()
        self._editors = [Editor("", source, "cell") for source in cells]
        self._steps = [
            self._step(number, statement)
            for number, editor in enumerate(self._editors)
            for statement in editor.statements
        ]

    def needed_by(self, cell: int) -> list[str] | None:
        """In their order. None if they, or the cell, need more than NumPy and Python's library."""
        own = [step for step in self._steps if step.cell == cell]
        wanted: set[str] = set()
        for step in reversed(own):
            wanted = (wanted - step.replaces) | step.reads
        # A reader may call a function that the cell only defines.
        wanted |= self._editors[cell].reads
        needed: list[_Step] = []
        for step in reversed(self._steps):
            if step.cell < cell and wanted & (step.replaces | step.changes):
                needed.insert(0, step)
                wanted = (wanted - step.replaces) | step.reads
        is_portable = all(step.is_portable for step in needed + own)
        return [step.text for step in needed] if is_portable else None

    def _step(self, cell: int, statement: Statement) -> _Step:
        step = _Step(cell, statement.text)
        if statement.skipped or isinstance(statement.code, Exception):
            return step
        tree = ast.parse(statement.text)
        node, changed = tree.body[0], set(self._changed_in(tree))
        step.is_portable = set(_imported(tree)) <= _IN_THE_PAGE
        if isinstance(node, _DEFINITIONS):
            step.reads, step.replaces = statement.reads_now, {node.name}
            self._define({node.name}, statement, tree, changed)
            return step
        inner = statement.reads_later - statement.binds
        step.reads, step.changes = self._through_calls(statement.reads_now | inner, changed)
        step.changes |= (step.reads & self._streams) | statement.binds
        if not isinstance(node, ast.If | ast.Try | ast.While):  # These may bind nothing.
            step.replaces = statement.binds
        self._note_streams(tree, step.replaces)
        for name in step.replaces:
            self._functions.pop(name, None)
        if any(isinstance(part, ast.Lambda) for part in ast.walk(tree)):
            self._define(statement.binds, statement, tree, changed)
        return step

    def _define(self, names: set[str], source: Statement, tree: ast.AST, changed: set[str]) -> None:
        parameters = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
        function = _Function(
            reads=source.reads_later | (source.reads_now & self._streams),
            changes=(changed & source.reads_later) | (source.binds - names),
            changes_arguments=bool(changed & parameters),
        )
        self._functions |= dict.fromkeys(names, function)

    def _through_calls(self, reads: set[str], changes: set[str]) -> tuple[set[str], set[str]]:
        """A function looks its globals up when it is called, not when it is defined."""
        names = list(reads)
        for name in names:
            if function := self._functions.get(name):
                names += function.reads.difference(names)
                changes = changes | function.changes
        return set(names), changes

    def _note_streams(self, tree: ast.AST, replaced: set[str]) -> None:
        self._streams -= replaced
        for node in ast.walk(tree):
            if isinstance(node, ast.Assign):
                values = node.value.elts if isinstance(node.value, ast.Tuple) else [node.value]
                if any(map(_is_stream, values)):
                    self._streams.update(*map(_owners, node.targets))

    def _changed_in(self, tree: ast.AST) -> Iterator[str]:
        """The names whose objects this code may change in place."""
        for node in ast.walk(tree):
            if isinstance(node, ast.Subscript | ast.Attribute | ast.Name):
                is_part = not isinstance(node, ast.Name)
                if isinstance(node.ctx, ast.Del) or (is_part and isinstance(node.ctx, ast.Store)):
                    yield from _owners(node)
            elif isinstance(node, ast.AugAssign):
                yield from _owners(node.target)
            elif isinstance(node, ast.Call):
                for part in self._changed_by(node):
                    yield from _owners(part)

    def _changed_by(self, call: ast.Call) -> Iterator[ast.expr]:
        path, name = ast.unparse(call.func), _last_name(call)
        is_method = "." in path and not path.startswith(("np.", "numpy."))
        if _CHANGES_ITS_MODULE.fullmatch(path) or (
            is_method and _CHANGES_ITS_OWNER.fullmatch(name)
        ):
            yield call.func
        if _CHANGES_ITS_ARGUMENT.fullmatch(name):
            yield from call.args[:1]
        yield from (keyword.value for keyword in call.keywords if keyword.arg == "out")
        if path in self._functions and self._functions[path].changes_arguments:
            yield from [*call.args, *(keyword.value for keyword in call.keywords)]


def _last_name(call: ast.Call) -> str:
    return ast.unparse(call.func).rpartition(".")[2]


def _is_stream(value: ast.expr) -> bool:
    if isinstance(value, ast.Call):
        return bool(_STREAM.fullmatch(_last_name(value)))
    return isinstance(value, ast.GeneratorExp)


def _owners(node: ast.expr) -> set[str]:
    """`table` for `table[0].rows`."""
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    if isinstance(node, ast.Tuple):
        return set().union(*map(_owners, node.elts))
    return {node.id} if isinstance(node, ast.Name) else set()


def _imported(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield (node.module or "").partition(".")[0]
