"""Markdown with maths, as HTML that runs no script and loads nothing. It needs the grade extra."""

import html
import re
from functools import cache
from typing import Any

import nh3
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

_MATHML = """
    math menclose mfrac mi mn mo mover mpadded mphantom mroot mrow mspace msqrt mstyle msub msubsup
    msup mtable mtd mtext mtr munder munderover
"""
_MATHML_ATTRIBUTES = """
    accent columnalign depth display displaystyle fence form height largeop linethickness lspace
    mathvariant maxsize minsize movablelimits rspace scriptlevel stretchy width
"""
_PICTURE = re.compile(r"data:image/(png|jpeg|gif|webp|svg\+xml);base64,")
_SHIFTED_BY_THE_PAGE = {"map", "area", "header", "footer", "nav", "aside", "article"}


def as_html(markdown: str) -> str:
    """Maths becomes MathML, which browsers draw unaided. Only embedded pictures are kept."""
    return _cleaner().clean(_reader().render(markdown))


def as_inline_html(markdown: str) -> str:
    return _cleaner().clean(_reader().renderInline(markdown))


def _mathml(latex: str, options: dict[str, Any]) -> str:
    try:
        return convert(latex, display="block" if options["display_mode"] else "inline")
    except Exception:  # The library has a kind of error for each way that LaTeX can be wrong.
        return f"<code>{html.escape(latex)}</code>"


@cache
def _reader() -> MarkdownIt:
    reader = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    reader.use(dollarmath_plugin, allow_labels=False, double_inline=True, renderer=_mathml)
    vars(reader)["validateLink"] = lambda address: True  # The cleaner decides.
    return reader


def _allowed(tag: str, attribute: str, value: str) -> str | None:
    if attribute == "src":
        return value if _PICTURE.match(value) else None
    if attribute == "href":
        return value if value.startswith(("http://", "https://")) else None
    return value


@cache
def _cleaner() -> nh3.Cleaner:
    attributes = {tag: set(_MATHML_ATTRIBUTES.split()) for tag in _MATHML.split()}
    attributes |= {"a": {"href"}, "img": {"src", "alt", "width"}, "ol": {"start"}}
    attributes |= {tag: {"colspan", "rowspan", "style"} for tag in ("td", "th")}
    return nh3.Cleaner(
        tags=(nh3.ALLOWED_TAGS - _SHIFTED_BY_THE_PAGE) | set(_MATHML.split()),
        attributes=attributes,
        attribute_filter=_allowed,
        url_schemes={"data", "http", "https"},
        filter_style_properties={"text-align"},
    )
