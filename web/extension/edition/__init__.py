"""Make the site follow _toc.yml and _config.yml. See docs/edition.md."""

from html import escape
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

from . import landing, references, schedule, sections, source
from .contents import OUTLINE
from .settings import read_settings

ORIGINAL = "Learning to Generalize", "the Learning to Generalize authors"


def credit(config: Config) -> str:
    """Who made this edition, and the attribution that CC BY asks of an adaptation."""
    adapted = (config.html_title, config.author) != ORIGINAL
    origin = " Adapted from {}, by {}.".format(*ORIGINAL) if adapted else ""
    return f"By {config.author.rstrip('.')}.{origin}"


def configure(app: Sphinx, config: Config) -> None:
    root = Path(app.srcdir)
    config.course_settings = read_settings(root)
    config.html_title = config.project = str(config.html_title)
    # The theme prints the logo's text as HTML.
    config.html_theme_options.setdefault("logo", {}).setdefault("text", escape(config.html_title))
    # The theme refuses a host that it does not know, though only its buttons need the address.
    buttons = ("use_repository_button", "use_edit_page_button", "use_issues_button")
    if not any(map(config.html_theme_options.get, buttons)):
        config.html_theme_options["repository_url"] = ""
    outline = (root / OUTLINE).read_bytes() if (root / OUTLINE).exists() else b""
    contents = config.external_site_map.as_json()
    config.course_edition = repr((config.html_title, config.author, contents, outline))


def add_credit(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    context["course_credit"] = credit(app.config)


def setup(app: Sphinx) -> None:
    # A change in either of these has every page read again.
    app.add_config_value("course_settings", None, "env")
    app.add_config_value("course_edition", "", "env")
    app.connect("config-inited", configure, priority=990)  # after _toc.yml is read
    app.connect("html-page-context", add_credit)
    for feature in (landing, references, schedule, sections, source):
        feature.setup(app)
