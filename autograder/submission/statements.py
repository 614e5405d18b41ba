"""Cut code into its top-level statements, also where some of them are not Python."""

import ast
import re
import warnings
from collections import Counter
from collections.abc import Iterator

MAX_BLOCKS_JOINED = 300
_NEW_BLOCK = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
_GOES_ON = re.compile("never closed|triple-quoted|EOF")


def statements(source: str) -> Iterator[tuple[int, str]]:
    """Each statement's first line, counting from 1, and its text."""
    lines = source.split("\n")
    if isinstance(nodes := _parse(lines), list):
        yield from _texts(nodes, lines, 0)
        return
    # These creep into code that has been through a web page or an email.
    lines = source.replace("\N{NO-BREAK SPACE}", " ").split("\n")
    starts = [
        number
        for number, line in enumerate(lines)
        if not number or (_NEW_BLOCK.match(line) and not lines[number - 1].endswith("\\"))
    ] + [len(lines)]
    first = 0
    while first < len(starts) - 1:
        last = _end_of_statement(lines, starts, first)
        block = lines[starts[first] : starts[last]]
        if isinstance(nodes := _parse(block), list):
            yield from _texts(nodes, block, starts[first])
        else:
            yield starts[first] + 1, "\n".join(block).rstrip()
        first = last


def _end_of_statement(lines: list[str], starts: list[int], first: int) -> int:
    """A string, a bracket or a decorator can carry on past a line that looks like a new block."""
    for last in range(first + 1, min(first + MAX_BLOCKS_JOINED, len(starts))):
        if isinstance(error := _parse(lines[starts[first] : starts[last]]), list):
            return last
        if not (_GOES_ON.search(error.msg) or lines[starts[last - 1]].startswith("@")):
            break
    return first + 1


def _parse(lines: list[str]) -> list[ast.stmt] | SyntaxError:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse("\n".join(lines)).body
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError):
        return SyntaxError("Python cannot read this code")


def _texts(nodes: list[ast.stmt], lines: list[str], above: int) -> Iterator[tuple[int, str]]:
    users = Counter(line for node in nodes for line in {node.lineno, node.end_lineno})
    for node in nodes:
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        if isinstance(node, ast.Import) and len(node.names) > 1:
            # One at a time, so that a missing package does not take NumPy with it.
            yield from ((above + first, f"import {ast.unparse(name)}") for name in node.names)
        else:
            own = lines[first - 1 : node.end_lineno]
            if users[first] > 1 or users[node.end_lineno] > 1:  # Semicolons. Columns count bytes.
                own[-1] = own[-1].encode()[: node.end_col_offset].decode()
                own[0] = own[0].encode()[node.col_offset :].decode()
            yield above + first, "\n".join(own)
