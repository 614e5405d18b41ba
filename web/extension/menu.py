"""The main menu, worked out once. The theme does so for every page, in a fifth of the build."""

from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

from bs4 import BeautifulSoup, Tag
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.environment.adapters.toctree import global_toctree_for_doc


@dataclass(frozen=True)
class Entry:
    address: str  # From the top of the site, unless it is external.
    label: str  # As HTML.
    is_external: bool
    children: list["Entry"]

    def leads_to(self, address: str) -> bool:
        return address == self.address or any(each.leads_to(address) for each in self.children)


# A caption, as HTML, or a list of entries.
Block = str | list[Entry]
_menus: WeakKeyDictionary[Sphinx, list[Block]] = WeakKeyDictionary()


def _entries(listing: Tag | None) -> list[Entry]:
    links = listing.select(":scope > li > a") if listing else []
    return [
        Entry(
            str(link["href"]),
            link.decode_contents(),
            "external" in link["class"],
            _entries(link.find_next_sibling("ul")),
        )
        for link in links
        if "external" in link["class"] or "#" not in link["href"]  # A page's second title.
    ]


def _read_menu(app: Sphinx) -> list[Block]:
    assert isinstance(app.builder, StandaloneHTMLBuilder)
    # As seen from a page at the top of the site that is not in the menu.
    tree = global_toctree_for_doc(app.env, "search", app.builder, titles_only=True)
    soup = BeautifulSoup(app.builder.render_partial(tree)["fragment"], "html.parser")
    return [
        _entries(block) if block.name == "ul" else block.decode_contents()
        for block in soup.find_all(["p", "ul"], recursive=False)
    ]


def offer_menu(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    if app not in _menus:
        _menus[app] = _read_menu(app)
    context["menu"], context["own_address"] = _menus[app], app.builder.get_target_uri(page)


def setup(app: Sphinx) -> None:
    # Before the theme, which tries out the sidebar's templates.
    app.connect("html-page-context", offer_menu, priority=400)
