"""Markdown with maths, as HTML that runs no script and loads nothing. It needs the grade extra."""

import contextlib
import html
import re
from functools import cache
from typing import Any

import nh3
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from autograder.model.by_hand import EMBEDDED_PICTURE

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
_TAGS = (nh3.ALLOWED_TAGS - _SHIFTED_BY_THE_PAGE) | set(_MATHML.split())
# A tag whose every attribute has a value. In "a<b and b>c" there is none.
_TAG = re.compile(r"""<(/?)(\w+)((?:\s+[\w-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>]+))*)\s*/?>|<""")
_BRACKETED_MATHS = re.compile(
    r"(`+).*?\1|\\{1,2}\((.{1,500}?)\\{1,2}\)|^\\{1,2}\[(.{1,2000}?)\\{1,2}\]", re.M | re.S
)
_MACRO = re.compile(r"\\(def|(re)?new(command|environment))\b")  # One could grow without end.
_BESIDE_A_FUNCTION = re.compile(
    r"(?<=[\d)}])\s*(?=\\(log|ln|exp|max|min)(?![a-z]))"
    r"|((?<=\\ln)|(?<=\\(log|exp|max|min)))\s+(?=[^\W_])"
)
MAX_FORMULA, MAX_TEXT = 5000, 100_000


def as_html(markdown: str) -> str:
    """Maths becomes MathML, which browsers draw unaided. Only embedded pictures are kept."""
    return _cleaner().clean(_reader().render(markdown))


def as_inline_html(markdown: str) -> str:
    return _cleaner().clean(_reader().renderInline(markdown))


def students_html(markdown: str) -> str:
    """As `as_html`, but what cannot be drawn shows as it was typed, and nothing is a link."""

    def with_dollars(match: re.Match[str]) -> str:
        return f"${match[2]}$" if match[2] else f"$${match[3]}$$" if match[3] else match[0]

    # A photograph is millions of characters, which the reader would take one at a time.
    pictures: dict[str, str] = {}

    def set_aside(picture: re.Match[str]) -> str:
        pictures[ticket := f"data:image/png;base64,{len(pictures)}"] = picture[0]
        return ticket

    text = EMBEDDED_PICTURE.sub(set_aside, markdown)
    if len(text) > MAX_TEXT:
        text = f"{text[:MAX_TEXT]}\n\n*The rest is too long to show.*"
    page = _students_reader().render(_BRACKETED_MATHS.sub(with_dollars, text))
    # Headings would otherwise join the outline of the page that shows the answer.
    page = re.sub(r"(?i)</h[1-6]>", "</b></p>", re.sub(r"(?i)<h[1-6]\b[^<>]*>", "<p><b>", page))
    page = _cleaner().clean(page)
    return EMBEDDED_PICTURE.sub(lambda ticket: pictures.pop(ticket[0], ticket[0]), page)


def _mathml(latex: str, options: dict[str, Any]) -> str:
    # The library has a kind of error for each way that LaTeX can be wrong.
    with contextlib.suppress(Exception):
        if len(latex) <= MAX_FORMULA and not _MACRO.search(latex):
            spaced = _BESIDE_A_FUNCTION.sub(r"\\,", latex)  # As TeX would, and MathML does not.
            return convert(spaced, display="block" if options["display_mode"] else "inline")
    return f"<code>{html.escape(latex)}</code>"


def _picture(address: str, alt: str) -> str:
    if not _PICTURE.match(address):
        return html.escape(f"[a picture that was not handed in: {address[:200]}]")
    return f'<img src="{html.escape(address)}" alt="{html.escape(alt or "A picture")}">'


def _typed_tag(tag: re.Match[str]) -> str:
    name = (tag[2] or "").lower()
    if name == "img" and (source := re.search(r"""(?i)\bsrc\s*=\s*["']?([^"'\s]*)""", tag[3])):
        return _picture(source[1], "")
    return tag[0] if name in _TAGS - {"a", "img"} else html.escape(tag[0])


@cache
def _students_reader() -> MarkdownIt:
    reader = _new_reader().disable(["link", "autolink"])

    def typed_html(_: Any, tokens: Any, index: int, *__: Any) -> str:
        return _TAG.sub(_typed_tag, tokens[index].content)

    def picture(_: Any, tokens: Any, index: int, *__: Any) -> str:
        return _picture(tokens[index].attrs["src"], tokens[index].content)

    for kind, rule in {
        "html_inline": typed_html,
        "html_block": typed_html,
        "image": picture,
    }.items():
        reader.add_render_rule(kind, rule)
    return reader


@cache
def _reader() -> MarkdownIt:
    return _new_reader()


def _new_reader() -> MarkdownIt:
    reader = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    reader.use(dollarmath_plugin, allow_labels=False, double_inline=True, renderer=_mathml)
    reader.use(amsmath_plugin, renderer=lambda latex: _mathml(latex, {"display_mode": True}))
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
        tags=_TAGS,
        attributes=attributes,
        attribute_filter=_allowed,
        url_schemes={"data", "http", "https"},
        filter_style_properties={"text-align"},
    )
