"""One variable used for another, told apart by how the first came by its value."""

import ast
import re
from collections.abc import Iterator

from autograder.advice.listing import Edit, Listing


def name_edits(listing: Listing, node: ast.Name) -> Iterator[Edit]:
    uses = [use for use in listing.nodes(listing.tree, ast.Name) if use.id == node.id]
    stores = [use for use in uses if isinstance(use.ctx, ast.Store)]
    others, slip = [name for name in listing.variables if name != node.id], "name"
    if loop := _ended_loop(listing, node, stores):
        slip = "left_over"
        # What the loop worked out for its last item may be wanted for another, such as the best.
        if isinstance(made := listing.parents[stores[0]], ast.Assign):
            item = rf"\b{re.escape(listing.text(loop.target))}\b"
            others += [re.sub(item, name, listing.atom(made.value)) for name in list(others)]
    elif len(stores) == 1 and _stays_empty(listing, stores[0], uses):
        slip = "never_filled"
    yield from (listing.replace(slip, node, other) for other in others)


def _ended_loop(listing: Listing, node: ast.Name, stores: list[ast.Name]) -> ast.For | None:
    """A loop above that sets the variable in every round, if nothing else sets it."""
    if len(stores) != 1 or node.id in listing.parameters:
        return None
    statement = next(o for o in listing.around(stores[0]) if isinstance(o, ast.stmt))
    loop = statement if isinstance(statement, ast.For) else listing.parents.get(statement)
    is_over = isinstance(loop, ast.For) and listing.rows(loop).stop < node.lineno
    return loop if is_over else None  # type: ignore[return-value]


def _stays_empty(listing: Listing, store: ast.Name, uses: list[ast.Name]) -> bool:
    made = listing.parents[store]
    readers = (listing.parents[use] for use in uses if use is not store)
    return (
        isinstance(made, ast.Assign)
        and listing.text(made.value) in ("[]", "{}", "set()", "list()", "dict()")
        and all(isinstance(reader, ast.Compare | ast.Return) for reader in readers)
    )
