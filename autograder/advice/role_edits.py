"""Steps that people leave out, each as the edit that would put it in."""

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import permutations

from autograder.advice.listing import Edit, Listing

# What a formula may lack, where it is stored or returned.
_LAST_STEPS = {
    "sign": ["-{}", "abs({})"],
    "missing_step": [
        "1 - {}",
        "{} ** 2",
        "{} ** 0.5",
        "{} / 2",
        "2 * {}",
        "1 / {}",
    ],
    "one_out": ["{} + 1", "{} - 1"],
    "type": ["int({})", "tuple({})", "list({})", "NP.array({})"],
    "order": ["sorted({})", "{}[::-1]", "sorted({}, reverse=True)"],
    "transposed": ["{}.T"],
    "rounding_up": ["int(NP.ceil({}))"],
    "reduce": ["NP.sum({})", "NP.mean({})", "len({})", "{}[0]", "{}[1]"],
}


def is_called(listing: Listing, node: ast.expr) -> bool:
    return getattr(listing.parents[node], "func", None) is node


def role_edits(listing: Listing, node: ast.expr, numpy: str) -> Iterator[Edit]:
    """What an expression may lack, given where it stands."""
    parent, text, atom = listing.parents[node], listing.text(node), listing.atom(node)
    called = getattr(getattr(parent, "func", None), "id", "") or getattr(
        getattr(parent, "func", None), "attr", ""
    )
    is_argument = node in getattr(parent, "args", ()) if isinstance(parent, ast.Call) else False
    is_result = isinstance(
        parent, ast.Return | ast.Assign | ast.AugAssign | ast.ListComp | ast.GeneratorExp
    )
    is_result |= is_argument and called == "append"
    is_result |= isinstance(parent, ast.Tuple) and isinstance(listing.parents[parent], ast.Return)
    is_index = isinstance(parent, ast.Slice) or getattr(parent, "slice", None) is node
    is_operand = isinstance(parent, ast.BinOp | ast.Compare)
    if isinstance(node, ast.Constant | ast.Slice | ast.Starred) or is_called(listing, node):
        return

    def edits(slip: str, forms: Sequence[str]) -> Iterator[Edit]:
        for form in forms:
            if numpy or "NP" not in form:
                inner = text if re.search(r"\(\{\}\)", form) else atom
                yield listing.replace(slip, node, form.replace("NP", numpy).replace("{}", inner))

    is_weight = isinstance(parent, ast.BinOp) and text in listing.parameters
    if (is_operand and not is_weight) or (is_argument and not is_result and called != "range"):
        yield from edits("one_out", ["{} + 1", "{} - 1"])
    if is_index or (is_argument and called == "range"):
        yield from edits("off_by_one", ["{} + 1", "{} - 1"])
        yield from edits("type", ["int({})"])
        yield from edits("missing_step", ["len({})"])
    if getattr(parent, "iter", None) is node:
        yield from edits("repeats", ["sorted(set({}))"])
        yield from edits("order", ["sorted({})", "reversed({})"])
        yield from edits("shared", ["list({})"])
        yield from edits("keys_only", ["{}.values()", "{}.items()"])
        yield from edits("missing_step", ["range(len({}))", "range({})"])
        yield from edits("axis", ["{}.T"])
    elif getattr(parent, "test", None) is node:
        yield from edits("condition", ["not {}", "len({})", "{}.any()", "{}.all()"])
        pairs = permutations(listing.variables, 2) if len(listing.variables) <= 5 else ()
        yield from edits("condition", [f"{item} not in {seen}" for item, seen in pairs])
        yield from edits("falsy", ["{} is not None"] if isinstance(node, ast.Name) else [])
    elif isinstance(parent, ast.UnaryOp) and isinstance(parent.op, ast.Not):
        yield from edits("condition", ["len({})"])
    elif is_result:
        for slip, forms in _LAST_STEPS.items():
            yield from edits(
                slip if slip not in ("rounding_up", "reduce") else "missing_step", forms
            )
        lengths = [f"len({name})" for name in listing.variables]
        factors = [f"{{}} {sign} {by}" for sign in "/*" for by in listing.variables + lengths]
        yield from edits("scale", factors)
        terms = [f"{{}} {sign} {term}" for sign in "+-" for term in listing.variables]
        yield from edits("missing_step", [*terms, "NP.linalg.inv({})"])
        if isinstance(node, ast.Name | ast.Subscript):
            yield from edits("other_value", ["1"])
            yield from edits("shared", ["{}.copy()"])
            yield from edits(
                "position", [f"list({name}).index({{}})" for name in listing.parameters]
            )
            yield from edits("not_looked_up", [f"{name}[{{}}]" for name in listing.variables])
    elif is_operand or is_argument:
        yield from edits("missing_step", ["{} ** 2", "abs({})", "len({})", "2 * {}", "{} / 2"])
        yield from edits("type", ["NP.array({})", "tuple({})", "list({})"])
        if isinstance(node, ast.Name) and node.id in listing.variables:
            yield from edits("not_looked_up", [f"{v}[{{}}]" for v in listing.variables])
            yield from edits("missing_step", [f"{{}}[{v}]" for v in [*listing.variables, 0, 1]])
            yield from edits("scale", [f"{{}} / len({name})" for name in listing.parameters])
            yield from edits("repeats", ["set({})"])
            yield from edits("transposed", ["{}[:, None]", "{}.T"])
    elif isinstance(parent, ast.Attribute) and text in listing.variables:
        yield from edits("type", ["NP.array({})", "list({})"])
