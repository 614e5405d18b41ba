"""The slips that people make within a line, each as the edit that would undo it."""

import ast
import builtins
import re
from collections.abc import Iterator, Sequence

from autograder.advice.listing import Edit, Listing
from autograder.advice.name_edits import name_edits
from autograder.advice.role_edits import is_called, role_edits

_SIGNS: dict[type, str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%",
    ast.Pow: "**", ast.MatMult: "@", ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^",
    ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
    ast.Is: "is", ast.IsNot: "is not", ast.In: "in", ast.NotIn: "not in",
    ast.And: "and", ast.Or: "or",
}  # fmt: skip
_MEANT = {
    "+": "-,*,|", "-": "+,/", "*": "/,+,@", "/": "*,//,-", "//": "/,%", "%": "//", "**": "*",
    "@": "*", "&": "|", "|": "&", "^": "**", "and": "or,&", "or": "and,|",
    "<": "<=,>,>=", "<=": "<,>=,>,==", ">": ">=,<,<=,!=", ">=": ">,<=,<,==",
    "==": "!=,<=,>=,in", "!=": "==,<,>", "is": "==,is not", "is not": "!=,is",
    "in": "not in", "not in": "in",
}  # fmt: skip
# A change of operator that has words of its own.
_KNOWN_AS = {
    ("^", "**"): "caret", ("*", "@"): "item_by_item",
    ("/", "//"): "floor_division", ("//", "/"): "floor_division",
}  # fmt: skip
_ONE = r" *[-+] *1\b"
_OPPOSITES = [{"==", "!="}, {"in", "not in"}, {"is", "is not"}]
_NEIGHBOURS = [
    "min max", "argmin argmax", "max argmax", "min argmin", "minimum maximum", "min minimum",
    "max maximum", "sum mean", "sum prod", "sum cumsum", "sum len", "mean median", "mean var",
    "ln log log2 log10", "ceil floor round", "any all", "var std", "zeros ones", "append extend",
    "abs square sqrt", "sort argsort unique", "keys values", "comb perm", "pop remove",
    "hstack vstack column_stack concatenate", "split array_split", "len max", "int float",
    "normal uniform", "shuffle permutation", "dot outer", "list tuple",
]  # fmt: skip
_ROUNDERS = {"round", "around", "int", "floor", "ceil", "rint"}
_REDUCERS = {"sum", "mean", "var", "std", "min", "max", "argmin", "argmax", "any", "all", "unique"}
_KEYS = ["key=lambda item: item[1]", "key=lambda item: item[0]", "key=FIRST.get", "key=len"]
_OPTIONS = {
    "sorted": ["reverse=True", *_KEYS], "sort": ["reverse=True", *_KEYS],
    "min": _KEYS, "max": _KEYS, "get": ["0"],
    "var": ["ddof=1"], "std": ["ddof=1"], "choice": ["replace=False"], "sum": ["keepdims=True"],
    "zeros": ["dtype=int"], "array": ["dtype=float", "dtype=object"], "full": ["dtype=float"],
    "zeros_like": ["dtype=float"], "searchsorted": ["side='right'"], "log": ["2"], "pop": ["0"],
    "enumerate": ["1"], "argsort": ["kind='stable'"], "unique": ["return_counts=True"],
}  # fmt: skip


def expression_edits(
    listing: Listing, node: ast.expr, numpy: str, functions: Sequence[str]
) -> Iterator[Edit]:
    """`numpy` is what the student calls NumPy, and `functions` are the others that they have."""

    def edit(slip: str, new: str, piece: str | None = None) -> Edit:
        return listing.replace(slip, node, new, piece)

    match node:
        case ast.Name(ctx=ast.Load()) if node.id in listing.variables:
            yield from name_edits(listing, node)
        case ast.Name(ctx=ast.Load()) if not is_called(listing, node):
            if not isinstance(listing.parents[node], ast.Attribute):  # Left over from an example.
                yield from (edit("name", name) for name in listing.variables)
        case ast.Name(ctx=ast.Store()) if not isinstance(listing.parents[node], ast.For):
            yield from (edit("stored_name", name) for name in listing.variables if name != node.id)
        case ast.Constant() | ast.UnaryOp(ast.USub(), ast.Constant()):
            yield from _constants(listing, node)
        case ast.UnaryOp():
            if isinstance(node.op, ast.Not) and isinstance(node.operand, ast.Name):
                yield edit("falsy", f"{node.operand.id} is None", node.operand.id)
            yield edit(
                "sign" if isinstance(node.op, ast.USub) else "condition", listing.text(node.operand)
            )
        case ast.BinOp():
            yield from _arithmetic(listing, node, numpy)
        case ast.BoolOp() | ast.Compare():
            yield from _logic(listing, node)
        case ast.Call():
            yield from _calls(listing, node, numpy, functions)
        case ast.Subscript():
            yield from _indices(listing, node)
        case ast.Tuple(elts=[first, second, *rest]) | ast.List(elts=[first, second, *rest]):
            parts = ", ".join(map(listing.text, [second, first, *rest]))
            ends = listing.text(node)[0] + listing.text(node)[-1]
            yield edit("swapped", ends[0] + parts + ends[1] if ends in ("()", "[]") else parts)
        case ast.Attribute(attr="T"):
            yield edit("transposed", listing.text(node.value))
        case ast.Attribute(ctx=ast.Load()) if not is_called(listing, node):
            yield edit("not_called", f"{listing.text(node)}()")
            if node.attr == "size":
                yield edit("axis", f"len({listing.text(node.value)})")
        case ast.IfExp():
            body, test, other = map(listing.text, (node.body, node.test, node.orelse))
            yield edit("swapped", f"{other} if {test} else {body}")
    yield from _type_tests(listing, node)
    if isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
        yield from role_edits(listing, node, numpy)
        if isinstance(node, ast.Name | ast.Subscript) and not is_called(listing, node):
            yield from (edit("other_value", other) for other in listing.phrases)
        if isinstance(listing.parents[node], ast.Return):
            calls = (f"{f}({name})" for f in functions for name in listing.parameters)
            yield from (edit("other_value", call) for call in calls)


def _type_tests(listing: Listing, node: ast.expr) -> Iterator[Edit]:
    match node:
        case ast.Compare(ast.Call(ast.Name("type"), [value])) | ast.Call(
            ast.Name("isinstance"), [value, _]
        ):
            for form in ("isinstance({}, dict)", "not isinstance({}, dict)"):
                yield listing.replace("type_test", node, form.format(listing.text(value)))


def _constants(listing: Listing, node: ast.expr) -> Iterator[Edit]:
    value, parent = ast.literal_eval(node), listing.parents[node]
    others: list[object] = []
    if isinstance(parent, ast.keyword) and parent.arg == "axis":
        call = listing.text(listing.parents[parent])  # type: ignore[arg-type]
        yield from (listing.replace("axis", node, f"{axis}", call) for axis in (0, 1))
        return
    if isinstance(value, bool):
        others = [not value]
    elif isinstance(value, int | float):
        others = [value + 1, value - 1, 0, 1, 2, 0.5, -value, 2 * value, value / 2]
        if isinstance(parent, ast.Assign):
            others += ["float('inf')", "-float('inf')"]
    elif value is None:
        others = [0]
    elif isinstance(value, str) and not isinstance(parent, ast.Expr | ast.JoinedStr):
        words = {n.value for n in listing.nodes(listing.tree, ast.Constant)} | {value.lower()}
        others += sorted(
            repr(w) for w in words if isinstance(w, str) and w != value and len(w) < 20
        )
    if isinstance(parent, ast.Return | ast.Assign | ast.BinOp | ast.Compare | ast.Subscript):
        others += [*listing.variables, *(f"len({name})" for name in listing.parameters)]
    if isinstance(parent, ast.Return):
        others.append("None")
    for other in dict.fromkeys(others):
        if other != value or isinstance(value, bool):
            yield listing.replace("constant", node, f"{other}")


def _arithmetic(listing: Listing, node: ast.BinOp, numpy: str) -> Iterator[Edit]:
    sign, left, right = (
        _SIGNS.get(type(node.op), ""),
        listing.atom(node.left),
        listing.atom(node.right),
    )
    for other in filter(None, _MEANT.get(sign, "").split(",")):
        slip = _KNOWN_AS.get((sign, other), "operator")
        yield listing.replace(slip, node, f"{left} {other} {right}", sign)
    if sign == "*":
        products = re.sub(r"(?<!\*)\*(?!\*)", "@", listing.text(node))
        yield listing.replace("item_by_item", node, products, sign)
    if sign == "+" and numpy:
        yield listing.replace("added_up", node, f"{numpy}.concatenate([{left}, {right}])", sign)
    if sign == "*" and right == "2":
        yield listing.replace("doubled", node, f"{left} ** 2")
    if sign in ("-", "/", "**", "//", "%", "@", "+"):
        yield listing.replace("swapped", node, f"{right} {sign} {left}")
    if sign in ("+", "-") and right == "1":
        yield listing.replace("stray_one", node, left)
    yield from (listing.replace("extra_step", node, side) for side in (left, right))
    if isinstance(inner := node.right, ast.BinOp) and (own := _SIGNS.get(type(inner.op))):
        a, b = listing.atom(inner.left), listing.atom(inner.right)
        yield listing.replace("brackets", node, f"({left} {sign} {a}) {own} {b}")
    if isinstance(inner := node.left, ast.BinOp) and (own := _SIGNS.get(type(inner.op))):
        a, b = listing.atom(inner.left), listing.atom(inner.right)
        yield listing.replace("brackets", node, f"{a} {own} ({b} {sign} {right})")
    match node:
        case ast.BinOp(ast.BinOp(first, ast.Pow(), power), _, ast.BinOp(second, ast.Pow())):
            both = f"({listing.atom(first)} {sign} {listing.atom(second)}) ** {listing.atom(power)}"
            yield listing.replace("brackets", node, both)
    # Squaring the mean, where the mean of the squares is meant.
    if sign == "**" and isinstance(call := node.left, ast.Call) and call.args:
        argument = listing.text(call.args[0])
        moved = listing.text(call).replace(argument, f"({argument}) ** {right}", 1)
        yield listing.replace("call_brackets", node, moved)
    if isinstance(call := node.left, ast.Call) and len(call.args) == 1 and sign in "+-*/":
        inside = f"{listing.text(call.func)}({listing.atom(call.args[0])} {sign} {right})"
        yield listing.replace("call_brackets", node, inside)
    if sign in ("/", "//"):
        guarded = f"{listing.text(node)} if {right} else 0"
        yield listing.replace("zero", node, f"({guarded})", listing.text(node.right))


def _logic(listing: Listing, node: ast.BoolOp | ast.Compare) -> Iterator[Edit]:
    if isinstance(node, ast.BoolOp):
        sign, parts = _SIGNS[type(node.op)], [f"({listing.text(part)})" for part in node.values]
        for other in _MEANT[sign].split(","):
            yield listing.replace("operator", node, f" {other} ".join(parts), sign)
        for dropped in range(len(parts)):
            rest = f" {sign} ".join(parts[:dropped] + parts[dropped + 1 :])
            yield listing.replace("condition", node, rest)
        return
    if isinstance(node.ops[0], ast.In | ast.NotIn):
        sign, left = "==" if isinstance(node.ops[0], ast.In) else "!=", listing.atom(node.left)
        yield from (
            listing.replace("condition", node, f"{left} {sign} {v}") for v in listing.variables
        )
    elif isinstance(node.ops[0], ast.Eq | ast.NotEq):
        sign, left = "in" if isinstance(node.ops[0], ast.Eq) else "not in", listing.atom(node.left)
        yield from (
            listing.replace("condition", node, f"{left} {sign} {v}") for v in listing.variables
        )
    sides = [listing.atom(side) for side in (node.left, *node.comparators)]
    signs = [_SIGNS[type(op)] for op in node.ops]
    for part in (0, 1) if len(signs) == 1 else ():
        yield listing.replace(
            "missing_step", node, f"{sides[0]}[{part}] {signs[0]} {sides[1]}[{part}]"
        )
    for index, sign in enumerate(signs):
        for other in _MEANT[sign].split(","):
            changed = [*signs[:index], other, *signs[index + 1 :], ""]
            text = " ".join(f"{side} {op}" for side, op in zip(sides, changed, strict=True))
            yield listing.replace(_kind_of_change(sign, other), node, text.strip())
    if len(signs) == 2 and signs[0] == signs[1] == "<":
        yield listing.replace("boundary", node, " <= ".join(sides))


def _kind_of_change(sign: str, other: str) -> str:
    if {sign[0], other[0]} == {"<", ">"} or {sign, other} in _OPPOSITES:
        return "opposite"
    return "boundary" if sign[0] == other[0] and sign[0] in "<>" else "comparison"


def _calls(
    listing: Listing, node: ast.Call, numpy: str, functions: Sequence[str]
) -> Iterator[Edit]:
    name = getattr(node.func, "attr", None) or getattr(node.func, "id", "")
    head, arguments = listing.text(node.func), [listing.text(each) for each in node.args]
    named = [f"{k.arg}={listing.text(k.value)}" for k in node.keywords if k.arg]
    stem = head.removesuffix(name)
    short = head if re.fullmatch(r"[\w.]+", head) else f".{name}"

    def call(slip: str, parts: list[str], piece: str | None = None, function: str = head) -> Edit:
        return listing.replace(slip, node, f"{function}({', '.join(parts)})", piece)

    groups = [group.split() for group in _NEIGHBOURS]
    for other in dict.fromkeys(n for group in groups if name in group for n in group if n != name):
        for prefix in dict.fromkeys([stem, f"{numpy}." if numpy and not stem else stem]):
            yield call("function", arguments + named, short, prefix + other)
    if numpy and name and stem in ("", "math."):
        yield call("for_arrays", arguments + named, head, f"{numpy}.{name}")
    if numpy and stem == f"{numpy}." and name in ("sum", "max", "min"):
        yield call("for_arrays", arguments + named, head, name)
    if numpy and name in ("int", "round", "floor") and arguments:
        yield listing.replace("direction", node, f"int({numpy}.ceil({arguments[0]}))", head)
    if name in functions or (not stem and not hasattr(builtins, name)):
        yield from (call("name", arguments + named, name, f) for f in functions if f != name)
    for first in range(len(arguments)):
        for second in range(first):
            parts = list(arguments)
            parts[first], parts[second] = parts[second], parts[first]
            yield call("swapped", parts + named)
        if len(arguments) > 1:
            slip = "off_by_one" if name == "range" else "option"
            yield call(slip, arguments[:first] + arguments[first + 1 :] + named)
    if len(arguments) == 2 and stem == f"{numpy}.":
        yield call("option", [f"({', '.join(arguments)})", *named], head)
    for option in named:
        rest = [other for other in named if other != option]
        yield call("axis" if option.startswith("axis") else "option", arguments + rest)
    if name in _REDUCERS and stem:
        yield from (call("axis", [*arguments, *named, f"axis={axis}"]) for axis in (0, 1))
    for option in _OPTIONS.get(name, []):
        option = option.replace("FIRST", arguments[0] if arguments else stem[:-1])
        yield call("option" if named else "default", [*arguments, *named, option], short)
    if name in functions:  # A recursive call may leave out an argument that has a default.
        yield from (call("option", [*arguments, v, *named], head) for v in listing.variables)
    if name == "set":
        yield call("unordered", arguments, function="dict.fromkeys")
        yield listing.replace("unordered", node, f"sorted({listing.text(node)})")
    if name == "sorted" and arguments and arguments[0].startswith("set("):
        kept = f"list(dict.fromkeys{arguments[0].removeprefix('set')})"
        yield listing.replace("unordered", node, kept)
    if name == "unique" and not named:  # It sorts too, and that may be all that is wrong.
        in_order = f"{numpy}.array(list(dict.fromkeys({', '.join(arguments)})))"
        yield listing.replace("unordered", node, in_order)
    if name in ("set", "unique") and not named:
        yield call("drops_repeats", arguments, function="list")
        yield call("drops_repeats", arguments, function="sorted")
    if name == "abs" and arguments:
        yield listing.replace("drops_sign", node, f"({arguments[0]})", head)
    if name == "range" and len(arguments) == 2:  # The items before a position, or those after it.
        start = re.sub(_ONE, "", arguments[0])
        if start in listing.variables:
            yield call("other_side", [start])
    if name == "range" and len(arguments) == 1:
        yield call("off_by_one", ["1", f"{arguments[0]} + 1"])
        yield call("off_by_one", ["1", *arguments])
        for each in listing.variables:
            yield call("past_the_end", [f"min({arguments[0]}, len({each}))"])
    slip = "rounding" if name in _ROUNDERS else "conversion" if name == "astype" else "extra_step"
    is_method = isinstance(node.func, ast.Attribute) and stem not in (f"{numpy}.", "math.")
    is_option = is_method and slip != "extra_step"  # As in `a.round(2)`.
    if arguments and not is_option and not isinstance(listing.parents[node], ast.Expr):
        yield listing.replace(slip, node, arguments[0], head if slip == "rounding" else None)
    if is_method:
        yield listing.replace(slip, node, stem[:-1], None if slip == "extra_step" else name)
    if node.args and isinstance(power := node.args[0], ast.BinOp) and len(node.args) == 1:
        sign = _SIGNS.get(type(power.op), "")
        outside = f"{head}({listing.text(power.left)}) {sign} {listing.atom(power.right)}"
        yield listing.replace("call_brackets", node, outside)
    if node.args and isinstance(part := node.args[0], ast.Subscript):
        whole = ", ".join([listing.text(part.value), *arguments[1:], *named])
        index = listing.text(part).removeprefix(listing.text(part.value))
        yield listing.replace("call_brackets", node, f"{head}({whole}){index}")
    if name.startswith("log") and arguments:
        yield call("zero", [f"{arguments[0]} + 1e-300", *arguments[1:]], arguments[0])


def _indices(listing: Listing, node: ast.Subscript) -> Iterator[Edit]:
    value, index = listing.text(node.value), node.slice
    if isinstance(index, ast.Slice):
        ends = [listing.text(end) if end else "" for end in (index.lower, index.upper)]
        if not index.step:
            slip = "swapped" if all(ends) else "other_side"
            yield listing.replace(slip, node, f"{value}[{ends[1]}:{ends[0]}]")
            if isinstance(end := index.lower or index.upper, ast.BinOp) and not all(ends):
                side = "[:{}]" if index.lower else "[{}:]"
                yield listing.replace(slip, node, value + side.format(listing.text(end.left)))
    elif not isinstance(index, ast.Tuple):
        inner = listing.text(index)
        if getattr(listing.parents[node], "slice", node) is node:  # `a[i][j]` is swapped instead.
            yield listing.replace("axis", node, f"{value}[:, {inner}]")
        if not isinstance(index, ast.Constant):
            yield listing.replace("one_item", node, f"{value}[:{inner}]", f"[{inner}]")
        yield listing.replace("condition", node, f"{value}[~({inner})]", inner)
        if isinstance(outer := node.value, ast.Subscript):
            swapped = f"{listing.text(outer.value)}[{inner}][{listing.text(outer.slice)}]"
            yield listing.replace("swapped", node, swapped)
    if isinstance(node.ctx, ast.Load):
        yield listing.replace("extra_step", node, value)
    if len(ones := re.findall(_ONE, text := listing.text(node))) > 1 and len(set(ones)) == 1:
        yield listing.replace("stray_one", node, re.sub(_ONE, "", text))
