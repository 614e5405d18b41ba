"""Parse a cell as far as it can be parsed: past IPython's magics, and around syntax errors."""

import ast
import re
import textwrap
import warnings
from collections.abc import Iterator
from dataclasses import dataclass

MAX_BLOCKS_JOINED = 300
_PYTHON_CELL_MAGICS = ("time", "timeit", "capture", "prun", "python", "python3")
_SHELL = "pip3?|conda|mamba|ls|cd|pwd|cat|mkdir|rm|cp|mv|matplotlib|load_ext|autoreload|env"
_MAGIC = re.compile(rf"\s*([%!?]|[\w.*]+\?\??\s*$|({_SHELL})\s+[^\s=(]|[\w, ]+=\s*[%!])")
_NEW_BLOCK = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")


@dataclass(frozen=True)
class Broken:
    """A top-level block that does not parse."""

    line: int
    message: str
    source: str


def written_file(source: str) -> tuple[str, str, bool] | None:
    """The name and text of the file that a `%%writefile` cell makes, and whether it appends."""
    match = re.match(r"\s*%%(?:write)?file +(-a +|--append +)?(\S.*)\n", source)
    return (match[2].strip("'\" "), source[match.end() :], bool(match[1])) if match else None


def files_run(source: str) -> list[str]:
    """The files that a cell runs with `%run`."""
    found = re.findall(r"""(?m)^[ \t]*%run +(?:-\w+ +)*("[^"\n]+"|'[^'\n]+'|[^\s#]+)""", source)
    names = [name.strip("'\"") for name in found]
    return [name if name.endswith((".py", ".ipynb")) else f"{name}.py" for name in names]


def has_own_scope(source: str) -> bool:
    """Whether Jupyter keeps this cell's names from the rest of the notebook."""
    return bool(re.match(r"\s*%%(timeit|python)", source))


def python_lines(source: str) -> list[str]:
    """The cell without what IPython strips from a whole cell. Line numbers do not change."""
    if magic := re.match(r"((?:\s*#.*\n)*\s*)%%(\w+).*", source):
        is_python = magic[2] in _PYTHON_CELL_MAGICS
        source = magic[1] + source[magic.end() :] if is_python else ""
    if source.lstrip().startswith(">>> "):
        source = re.sub(r"(?m)^(>>>|\.\.\.) ?", "", source)
    if indent := re.match(r"(?:[ \t]*(?:#.*)?\n)*([ \t]+)[^\s#]", source):
        source = re.sub(rf"(?m)^{indent[1]}", "", source)
    return source.split("\n")


def parse(lines: list[str]) -> Iterator[ast.stmt | Broken]:
    """The top-level statements. Magics are rewritten in `lines` as they are found."""
    whole = _try(lines, 0, len(lines))
    if isinstance(whole, list):
        yield from whole
        return
    starts = [0, *(n for n, line in enumerate(lines) if n and _NEW_BLOCK.match(line)), len(lines)]
    block = 0
    while block < len(starts) - 1:
        start, first_error = starts[block], None
        # A string, a bracket or a decorator can carry on past a line that looks like a new block.
        for end in range(block + 1, min(block + MAX_BLOCKS_JOINED, len(starts))):
            result = _try(lines, start, starts[end])
            if isinstance(result, list):
                break
            first_error = first_error or result
            if not (
                re.search("never closed|triple-quoted|EOF", result.msg)
                or lines[starts[end - 1]][:1] == "@"
            ):
                break
        if isinstance(result, list):
            yield from result
            block = end
        else:
            error, block = first_error or result, block + 1
            yield Broken(
                error.lineno or start + 1, error.msg, "\n".join(lines[start : starts[block]])
            )


def _try(lines: list[str], start: int, end: int) -> list[ast.stmt] | SyntaxError:
    # Only a line that Python rejects is taken for a magic, so a leading % operator is safe.
    for _ in range(MAX_BLOCKS_JOINED):
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse("\n" * start + "\n".join(lines[start:end])).body
        except SyntaxError as error:
            number = (error.lineno or 0) - 1
            line = lines[number] if start <= number < end else ""
            if _MAGIC.match(line):
                _rewrite_magic(lines, number)
            elif "\N{NO-BREAK SPACE}" in line:  # Code that has been through a web page or an email.
                lines[number] = line.replace("\N{NO-BREAK SPACE}", " ")
            else:
                return error
        except (ValueError, RecursionError, MemoryError):
            break
    return SyntaxError("Python cannot read this code")


def _rewrite_magic(lines: list[str], number: int) -> None:
    line = lines[number]
    indent = line[: len(line) - len(line.lstrip())]
    if timed := re.match(r"(\s*(?:[\w, ]+=\s*)?)%time +(.*)", line):
        lines[number] = timed[1] + timed[2]
    else:
        lines[number] = f"{indent}pass"
        while line.endswith("\\") and (number := number + 1) < len(lines):
            line, lines[number] = lines[number], ""


def exported_cell(node: ast.stmt) -> str | None:
    """The code inside `get_ipython().run_cell_magic("time", "", code)`, as nbconvert writes it."""
    match node:
        case ast.Expr(
            ast.Call(
                ast.Attribute(attr="run_cell_magic"),
                [ast.Constant(magic), _, ast.Constant(str(code))],
            )
        ) if magic in _PYTHON_CELL_MAGICS:
            return textwrap.dedent(code)
    return None
