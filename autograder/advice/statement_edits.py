"""The slips that people make with whole lines, each as the edit that would undo it."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from autograder.advice.listing import Edit, Listing

_LOOPS = (ast.For, ast.While)
_UPDATES = {ast.Add: ["-=", "*="], ast.Sub: ["+="], ast.Mult: ["+=", "/="], ast.Div: ["*=", "//="]}
_FIRST_CASES = {
    "when_empty": "len({}) == 0",
    "when_alike": "len(set({})) < 2",
    "when_zero": "{} == 0",
}
_CHANGE_IN_PLACE = {"sort", "reverse", "append", "extend", "add", "shuffle", "update", "remove"}


def statement_edits(listing: Listing, node: ast.stmt) -> Iterator[Edit]:
    yield from _within_the_line(listing, node)
    if node is listing.tree:
        if isinstance(node, ast.FunctionDef) and listing.starts_its_line(node.body[0]):
            yield from _missing_cases(listing, node)
    elif listing.starts_its_line(node):
        block = _block_of(listing, node)
        yield from _moves(listing, node, block)
        yield from _additions(listing, node, block)


def _block_of(listing: Listing, node: ast.stmt) -> list[ast.stmt]:
    blocks = (getattr(listing.parents[node], name, []) for name in ("body", "orelse", "finalbody"))
    return next(block for block in blocks if node in block)


def _within_the_line(listing: Listing, node: ast.stmt) -> Iterator[Edit]:
    def edit(slip: str, new: str, piece: str = "") -> Edit:
        return listing.replace(slip, node, new, piece)

    match node:
        case ast.Assign(targets=[target], value=value):
            name, text = listing.text(target), listing.text(value)
            if any(isinstance(outer, _LOOPS) for outer in listing.around(node)) or "[" in name:
                slip = (
                    "equals_plus" if re.search(r"\s=[+-]\s", listing.text(node)) else "overwrites"
                )
                yield from (edit(slip, f"{name} {u} {text}", name) for u in ("+=", "-=", "*="))
                yield edit("overwrites", f"{name}.append({text})", name)
                yield from (
                    edit("keeps_last", f"{name} = {f}({name}, {text})", name)
                    for f in ("min", "max")
                )
            if (
                method := getattr(getattr(value, "func", None), "attr", "")
            ) in _CHANGE_IN_PLACE and not _is_numpys(text):
                yield edit("in_place", text, method)
                if isinstance(value, ast.Call) and isinstance(value.func, ast.Attribute):
                    owner = listing.text(value.func.value)
                    then = text.removeprefix(owner)
                    yield edit("in_place", f"{name} = list({owner}); {name}{then}", method)
        case ast.AugAssign(target=target, value=value):
            name, text = listing.text(target), listing.text(value)
            sign = listing.text(node).removeprefix(name).split("=")[0].strip() + "="
            yield edit("accumulates", f"{name} = {text}", name)
            for other in _UPDATES.get(type(node.op), []):
                yield edit("operator", f"{name} {other} {text}", sign)
        case ast.Expr(ast.Call(ast.Name("print"), [*_, shown])):
            yield edit("no_return", f"return {listing.text(shown)}")
        case ast.Expr(ast.Compare(left, [ast.Eq()], [right])):
            yield edit("operator", f"{listing.text(left)} = {listing.text(right)}", "==")
        case ast.Expr(value) if not isinstance(value, ast.Constant):
            text = listing.text(value)
            yield edit("no_return", f"return {text}")
            head = listing.text(getattr(value, "func", value))
            yield from (edit("result_dropped", f"{v} = {text}", head) for v in listing.variables)
            yield from (edit("result_dropped", f"{v} += {text}", head) for v in listing.variables)
        case ast.Return(ast.Call(ast.Attribute(owner, "sort" | "reverse" as method)) as call):
            then = listing.text(call).removeprefix(text := listing.text(owner))
            yield edit("in_place", f"result = list({text}); result{then}; return result", method)
        case ast.Return(None):
            for nothing in ("[]", "0", "{}", "False", *listing.variables):
                yield edit("returns_none", f"return {nothing}")
        case ast.While(test):
            for item in listing.nodes(test, ast.Subscript):
                guard = f"{listing.text(item.slice)} < len({listing.text(item.value)})"
                guarded = f"{guard} and {listing.atom(test)}"
                yield listing.replace("past_the_end", test, guarded, listing.text(item))
        case ast.Break() | ast.Continue():
            yield edit("stop", "continue" if isinstance(node, ast.Break) else "break")
            yield edit("stop", "pass")
    if isinstance(node, ast.Return) and any(isinstance(o, _LOOPS) for o in listing.around(node)):
        yield edit("leaves_early", "continue")
        if isinstance(branch := listing.parents[node], ast.If) and branch.body == [node]:
            # Such as a search that stops at any match, where its other branches would go on.
            skipped = listing.replace("leaves_early", branch.test, "False")
            yield from [replace(skipped, line=listing.number(node))] if branch.orelse else []
    is_idle = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if not (is_idle or isinstance(node, ast.FunctionDef)) and node is not listing.tree:
        yield edit("stray_line", "pass")


def _moves(listing: Listing, node: ast.stmt, block: Sequence[ast.stmt]) -> Iterator[Edit]:
    rows, number, parent = listing.rows(node), listing.number(node), listing.parents[node]
    outers = [o for o in listing.around(node) if isinstance(o, ast.stmt) and o is not listing.tree]
    loops = [outer for outer in outers if isinstance(outer, _LOOPS)]
    index = block.index(node)

    def moved(slip: str, at: int, depth: ast.stmt, piece: str = "", copy: bool = False) -> Edit:
        lines = listing.spliced(at, listing.at_depth_of(node, depth), range(0) if copy else rows)
        if len(block) == 1 and not copy:
            place = rows.start + (len(rows) if at <= rows.start else 0)
            lines = [*lines[:place], (number, f"{listing.indent(node)}pass"), *lines[place:]]
        return Edit(slip, number, piece, lines)

    if isinstance(node, ast.Return):
        yield from (moved("leaves_early", listing.rows(loop).stop, loop) for loop in loops)
    for outer in outers if node is block[-1] else loops[:1]:
        yield moved(_inside(outer), listing.rows(outer).stop, outer)
    if outers and 0 < index < len(block) - 1 and parent in outers:  # With all that follows it.
        tail = [line for later in block[index:] for line in listing.at_depth_of(later, outers[0])]
        gone = range(rows.start, listing.rows(block[-1]).stop)
        lines = listing.spliced(listing.rows(outers[0]).stop, tail, gone)
        yield Edit(_inside(outers[0]), number, "", lines)
    above: ast.AST | None = block[index - 1] if index else None
    while inner := getattr(above, "orelse", None) or getattr(above, "body", None):
        # Its words are about the outermost block that the line would join.
        slip = "after_the_loop" if isinstance(block[index - 1], _LOOPS) else "after_the_branch"
        if listing.starts_its_line(above := inner[-1]):
            yield moved(slip, rows.start, above)
            for count in range(2, min(len(block) - index, 4)):
                group = block[index : index + count]
                lines = [line for each in group for line in listing.at_depth_of(each, above)]
                gone = range(rows.start, listing.rows(group[-1]).stop)
                yield Edit(slip, number, "", listing.spliced(rows.start, lines, gone))
    if isinstance(node, ast.Assign):
        name = listing.text(node.targets[-1])
        yield from (moved("reset_in_loop", listing.rows(o).start, o, name) for o in loops)
        below = block[index + 1 :] if _is_a_start(node.value) else []
        for loop in (n for later in below for n in listing.nodes(later, _LOOPS)):
            yield moved("not_reset", listing.rows(loop.body[0]).start, loop.body[0], name, True)
            if len(node.targets) > 1:
                for target in map(listing.text, node.targets):
                    reset = f"{listing.indent(loop.body[0])}{target} = {listing.text(node.value)}"
                    lines = listing.spliced(listing.rows(loop.body[0]).start, [(number, reset)])
                    yield Edit("not_reset", number, target, lines)
    if index and isinstance(node, ast.Assign | ast.AugAssign | ast.Expr | ast.If):
        piece = listing.text(node).partition("\n")[0]
        yield moved("too_late", listing.rows(block[index - 1]).start, node, piece)


def _inside(outer: ast.stmt) -> str:
    return "in_the_loop" if isinstance(outer, _LOOPS) else "in_the_branch"


def _additions(listing: Listing, node: ast.stmt, block: Sequence[ast.stmt]) -> Iterator[Edit]:
    rows, number, indent = listing.rows(node), listing.number(node), listing.indent(node)
    in_loop = any(isinstance(outer, _LOOPS) for outer in listing.around(node))

    def added(slip: str, at: int, code: str, piece: str = "") -> Edit:
        return Edit(slip, number, piece, listing.spliced(at, [(number, indent + code)]))

    if isinstance(node, ast.For):
        yield from _unfinished_loops(listing, node)
        yield from _loops_side_by_side(listing, node)
    if isinstance(node, ast.Assign) and node is not block[-1]:
        yield from _lost_swaps(listing, node, block[block.index(node) + 1])
    if in_loop and isinstance(node, ast.Assign) and not isinstance(node.value, ast.Constant):
        yield from _running_totals(listing, node)
        yield from _used_up(listing, node, block)
    if in_loop and node is block[-1] and isinstance(listing.parents[node], ast.If):
        yield added("stop", rows.stop, "break")
        # A best value so far that is compared with, and never brought up to date.
        for test in listing.nodes(listing.parents[node].test, ast.Compare):  # type: ignore[attr-defined]
            sides = [test.left, test.comparators[0]]
            for kept, new in (sides, sides[::-1]):
                if isinstance(kept, ast.Name):
                    code = f"{kept.id} = {listing.text(new)}"
                    yield added("not_updated", rows.stop, code, kept.id)
    if node is block[-1] and isinstance(loop := listing.parents[node], ast.While):
        for name in dict.fromkeys(n.id for n in listing.nodes(loop.test, ast.Name)):
            yield from (
                added("not_updated", rows.stop, f"{name} {s} 1", name) for s in ("+=", "-=")
            )
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr) and in_loop:
        for name in dict.fromkeys(n.id for n in listing.nodes(node, ast.Name)):
            if name in listing.variables:
                yield added("zero", rows.start, f"if {name} == 0: continue", name)
                yield added("empty", rows.start, f"if len({name}) == 0: continue", name)


def _is_numpys(call: str) -> bool:
    return call.startswith(("np.sort", "np.append", "np.add", "numpy."))


def _is_a_start(value: ast.expr) -> bool:
    """Such as 0, [], a row of zeros, or the root of a tree."""
    return not isinstance(value, ast.Call) or len(value.args) < 2


def _unfinished_loops(listing: Listing, loop: ast.For) -> Iterator[Edit]:
    rows, number, indent = listing.rows(loop), listing.number(loop), listing.indent(loop)
    deeper = [(n, f"  {text}") for n, text in listing.lines[rows.start : rows.stop]]
    for name in listing.parameters:
        again = [(number, f"{indent}for _ in range(len({name})):"), *deeper]
        yield Edit("one_pass", number, "", listing.spliced(rows.start, again, rows))
    for call in listing.nodes(loop, ast.Call):
        if getattr(call.func, "attr", "") == "insert" and call.args:
            owner, item = listing.text(call.func.value), listing.text(call.args[-1])
            last = [(number, f"{indent}else: {owner}.append({item})")]
            yield Edit("not_placed", number, item, listing.spliced(rows.stop, last))


def _lost_swaps(listing: Listing, node: ast.Assign, following: ast.stmt) -> Iterator[Edit]:
    first, second = listing.text(node.targets[0]), listing.text(node.value)
    if isinstance(following, ast.Assign) and listing.text(following.value) == first:
        other, number = listing.text(following.targets[0]), listing.number(node)
        both = [(number, f"{listing.indent(node)}{first}, {other} = {second}, {first}")]
        rows = range(listing.rows(node).start, listing.rows(following).stop)
        yield Edit("swap", number, first, listing.spliced(rows.start, both, rows))


def _running_totals(listing: Listing, node: ast.Assign) -> Iterator[Edit]:
    """`total = 1 - term` in a loop, where the total was never started above it."""
    name, value, number = listing.text(node.targets[0]), node.value, listing.number(node)
    ways = [("overwrites", "0", f"+= {listing.text(value)}")]
    for pick, start in (("max", "-float('inf')"), ("min", "float('inf')")):
        ways.append(("keeps_last", start, f"= {pick}({name}, {listing.text(value)})"))
    if isinstance(value, ast.BinOp) and isinstance(value.op, ast.Add | ast.Sub):
        sign = "+" if isinstance(value.op, ast.Add) else "-"
        ways.append(
            ("overwrites", listing.text(value.left), f"{sign}= {listing.text(value.right)}")
        )
    loop = next(outer for outer in listing.around(node) if isinstance(outer, _LOOPS))
    if sum(each.id == name for each in listing.nodes(loop, ast.Name)) > 1:
        return  # The loop does use it, and a new start would only hide a wrong one.
    for slip, start, update in ways:
        lines = list(listing.replace(slip, node, f"{name} {update}").lines)
        lines.insert(listing.rows(loop).start, (number, f"{listing.indent(loop)}{name} = {start}"))
        yield Edit(slip, number, name, lines)


def _used_up(listing: Listing, node: ast.Assign, block: Sequence[ast.stmt]) -> Iterator[Edit]:
    """`y = y[mask]` in a loop, where each round needs the whole of `y`."""
    name = listing.text(node.targets[0])
    if name in {each.id for each in listing.nodes(node.value, ast.Name)}:
        lines = list(listing.replace("used_up", node.targets[0], f"{name}_part").lines)
        for row in range(listing.rows(node).stop, listing.rows(block[-1]).stop):
            lines[row] = lines[row][0], re.sub(rf"\b{name}\b", f"{name}_part", lines[row][1])
        yield Edit("used_up", listing.number(node), name, lines)


def _loops_side_by_side(listing: Listing, inner: ast.For) -> Iterator[Edit]:
    outer = listing.parents[inner]
    if isinstance(outer, ast.For) and outer.body == [inner]:
        a, b, left, right = map(listing.text, (outer.target, inner.target, outer.iter, inner.iter))
        header = f"{listing.indent(outer)}for ({a}), ({b}) in zip({left}, {right}):"
        rows = range(listing.rows(outer).start, listing.rows(inner.body[0]).start)
        lines = listing.spliced(rows.start, [(listing.number(outer), header)], rows)
        yield Edit("all_pairs", listing.number(inner), right, lines)


def _missing_cases(listing: Listing, function: ast.FunctionDef) -> Iterator[Edit]:
    first, last = function.body[0], function.body[-1]
    indent, names = listing.indent(first), listing.parameters
    sizes = [f"len({name})" for name in names]
    if not isinstance(last, ast.Return):
        for value in [*listing.variables, *sizes, "0", "-1", "True", "False"]:
            lines = listing.spliced(
                len(listing.lines), [(listing.number(last), f"{indent}return {value}")]
            )
            yield Edit("last_case", listing.number(last), "", lines)
    for (slip, test), name, value in product(_FIRST_CASES.items(), names, ("0", "1", "[]", "None")):
        guard = listing.number(function), f"{indent}if {test.format(name)}: return {value}"
        yield Edit(slip, guard[0], name, listing.spliced(listing.rows(first).start, [guard]))
