"""The site's look: our styles, scripts and templates on top of the stock theme."""

import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from . import licences, line_breaks, menu, search

HERE = Path(__file__).parent
STYLES = ("course", "boxes", "cells", "landing", "narrow", "print")
SCRIPTS = ("course", "menus", "narrow")


def find_quiz(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    """The layout offers a link that skips to it."""
    before, quiz, _ = context.get("body", "").partition('<fieldset class="quiz')
    if quiz:
        context["quiz_section"] = re.findall(r'<section [^>]*?id="([^"]+)"', before)[-1]


def setup(app: Sphinx) -> None:
    app.config.html_static_path.append(str(HERE.parent / "static"))
    app.config.templates_path.insert(0, str(HERE / "templates"))
    for name in STYLES:
        app.add_css_file(f"{name}.css", priority=600)
    for name in SCRIPTS:
        app.add_js_file(f"{name}.js", loading_method="defer")
    app.connect("html-page-context", find_quiz)
    for feature in (licences, line_breaks, menu, search):
        feature.setup(app)
