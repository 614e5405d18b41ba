"""The `explorer` directive: an interactive figure, with the directive's body as its prompt.

The markup is hidden until the script draws in it. So without the bundle or without JavaScript,
the reader sees only the lesson's static figure.
"""

import json
import re
import runpy
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

ROOT = Path(__file__).parents[2]
BUNDLES = ROOT / "_build" / "web"

TITLES = {
    path.stem: json.loads(title)
    for path in sorted((ROOT / "web/src/explorers/views").glob("*.ts"))
    for title in re.findall(r'export const title = (".*");', path.read_text(encoding="utf-8"))
}


def lesson_data(name: str) -> Any:
    """The data that an explorer shares with its lesson, if there is any."""
    path = Path(__file__).with_name("explorer_data") / f"{name.replace('-', '_')}.py"
    return runpy.run_path(str(path))["data"]() if path.exists() else None


@cache  # A lesson and its deck both ask.
def opening_markup(name: str) -> str:
    """All that comes before the prompt."""
    data = json.dumps(lesson_data(name), separators=(",", ":"))
    return (
        f'<div class="explorer" data-explorer="{name}" role="group" '
        f'aria-label="Explorer: {TITLES[name]}" '
        f'data-input="{escape(data)}" hidden>'
        f'<p class="explorer-title"><span>Explore</span> {TITLES[name]}</p>'
    )


def _html(text: str) -> nodes.raw:
    return nodes.raw("", text, format="html")


class Explorer(SphinxDirective):
    required_arguments = 1
    has_content = True

    def run(self) -> list[nodes.Node]:
        name = self.arguments[0]
        if name not in TITLES:
            raise self.error(f"There is no explorer {name!r}. Choose from: {', '.join(TITLES)}.")
        self.assert_has_content()
        prompt = nodes.container(classes=["explorer-prompt"])
        self.state.nested_parse(self.content, self.content_offset, prompt)
        parts = [_html(opening_markup(name)), prompt, _html("</div>")]
        return [nodes.container("", *parts, explorer=name)]


def load_bundle(
    app: Sphinx, page: str, template: str, context: dict[str, Any], tree: nodes.document | None
) -> None:
    """Only a page that has an explorer pays for the script."""
    wanted = tree and any("explorer" in node for node in tree.findall(nodes.container))
    if wanted and (BUNDLES / "explorers.js").exists():
        app.add_js_file("explorers.js", loading_method="defer")
        app.add_css_file("explorers.css")


def setup(app: Sphinx) -> None:
    if BUNDLES.exists():
        app.config.html_static_path.append(str(BUNDLES))
    app.add_directive("explorer", Explorer)
    app.connect("html-page-context", load_bundle)
