"""Run one cell of a lesson as Jupyter would, after the earlier statements that it needs."""

import ast
import linecache
import pprint
import re
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from autograder.model.limits import Limits
from autograder.run.screen import Screen
from autograder.run.tracebacks import describe_error
from autograder.student.earlier_lines import Lesson
from autograder.student.workspace import libraries_restored

CELL, EARLIER = "This cell", "Earlier code"
_SILENCED = re.compile(r"\s*;")


def run_cell(earlier: str, code: str, screen: Screen) -> str:
    """Start afresh, and show the cell's output on `screen`. Returns its error, or nothing."""
    names = {"__name__": "__main__", "np": np, "display": _display}
    try:
        with libraries_restored(), np.printoptions():
            with Screen(Limits()).unattended():
                _execute(earlier, EARLIER, names)
            with screen.unattended():
                warnings.showwarning = _show_warning
                if (value := _execute(code, CELL, names)) is not None:
                    _display(value)
    except BaseException as error:
        return _explain(error)
    return ""


def _execute(code: str, place: str, names: dict[str, Any]) -> Any:
    """Returns the value of the last statement, unless a semicolon follows it."""
    lines = code.split("\n")
    linecache.cache[place] = (0, None, lines, place)
    body = ast.parse(code, place).body
    last = body[-1] if body else None
    if isinstance(last, ast.Expr):
        after = lines[(last.end_lineno or 1) - 1].encode()[last.end_col_offset :].decode()
        if not _SILENCED.match(after):
            exec(compile(ast.Module(body[:-1], []), place, "exec"), names)
            return eval(compile(ast.Expression(last.value), place, "eval"), names)
    exec(compile(ast.Module(body, []), place, "exec"), names)
    return None


def _display(*values: Any) -> None:
    for value in values:
        is_container = type(value) in (list, tuple, dict, set)
        print(pprint.pformat(value, width=79, sort_dicts=False) if is_container else repr(value))


def _show_warning(message: Warning | str, category: type[Warning], *_: Any, **__: Any) -> None:
    print(f"{category.__name__}: {message}")


def _explain(error: BaseException) -> str:
    if isinstance(error, SyntaxError) and error.filename == CELL:
        line = linecache.getline(CELL, error.lineno or 1).strip()
        return f"{CELL}, line {error.lineno}: {line}\n{type(error).__name__}: {error.msg}"
    if "limit" in (record := describe_error(error)):
        return f"Your code {Limits().explain(record['limit'])}."
    lines = [*record["lines"], f"{record['error']}: {record['message']}".removesuffix(": ")]
    if isinstance(error, ModuleNotFoundError):
        lines[-1] = f"ModuleNotFoundError: No module named {error.name!r}"  # Not Pyodide's advice.
        lines.append("(Here you have NumPy and the standard library. For more, use the notebook.)")
    elif isinstance(error, NameError):
        lines.append("(Of earlier cells, only the lines that the original cell needs are run.)")
    elif isinstance(error, EOFError):
        lines[-1] = "EOFError: input() has nobody to ask here. Write the value in the code."
    return "\n".join(lines)


class _Recording(Screen):
    def __init__(self) -> None:
        super().__init__(Limits())
        self.text = ""

    def write(self, text: str) -> int:
        self.text += text
        return super().write(text)


def gives(earlier: str, code: str, output: str) -> bool:
    screen = _Recording()
    return not run_cell(earlier, code, screen) and screen.text == output


def stored_text(cell: Mapping[str, Any]) -> str | None:
    """A notebook cell's output. None if some of it is more than plain text."""
    parts = []
    for output in cell["outputs"]:
        if output.get("name") == "stdout":
            parts.append("".join(output["text"]))
        elif list(output.get("data", ())) == ["text/plain"]:
            parts.append("".join(output["data"]["text/plain"]) + "\n")
        else:
            return None
    return "".join(parts)


def runnable_cells(cells: Sequence[Mapping[str, Any]]) -> dict[int, str]:
    """The place of each shown cell that the page can run, and the code to run before it."""
    sources = ["".join(cell["source"]) if cell["cell_type"] == "code" else "" for cell in cells]
    lesson, found = Lesson(sources), {}
    for number, (cell, source) in enumerate(zip(cells, sources, strict=True)):
        is_removed = {"remove-cell", "remove-input"}.intersection(cell["metadata"].get("tags", ()))
        if not source.strip() or is_removed or (output := stored_text(cell)) is None:
            continue
        needed = lesson.needed_by(number)
        if needed is not None and gives(earlier := "\n".join(needed), source, output):
            found[number] = earlier
    return found
