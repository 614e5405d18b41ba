"""A question's Markdown as HTML, with its maths left for MathJax, as in a lesson."""

import re
from collections.abc import Iterator
from functools import cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from autograder.model.markup import as_inline_html

# A table that is wider than a phone scrolls, by keyboard too.
TABLE = '<div class="question-table" tabindex="0"><table class="table">'
SHORTEST_PIECE = 24
_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|.", re.DOTALL)
_OPENS, _CLOSES = {"{", r"\left", r"\begin"}, {"}", r"\right", r"\end"}
_BREAKS = {"=", "+", "-", r"\approx"}
# These reach to the end of their formula.
_UNBREAKABLE = re.compile(r"\\(\w+style|color|over|choose|rm|bf|it)\b")


def block(markdown: str) -> str:
    return _reader().render(markdown)


def for_any_browser(markdown: str) -> str:
    """With each formula in MathML too, which questions.css shows where no script runs."""
    return _reader().render(markdown, {"with_mathml": True})


def inline(markdown: str) -> str:
    return _reader().renderInline(markdown)


def pieces(formula: str) -> Iterator[str]:
    """MathJax never breaks a line, so a long sum is cut before its signs, to fit a phone."""
    depth, start, lead = 0, 0, ""
    for token in () if _UNBREAKABLE.search(formula) else _TOKEN.finditer(formula):
        depth += (token[0] in _OPENS) - (token[0] in _CLOSES)
        piece = formula[start : token.start()]
        follows_a_term = re.search(r"[\d})] $|(?<![\\a-z])[a-zA-Z] $", piece)
        if token[0] in _BREAKS and not depth and follows_a_term and len(piece) >= SHORTEST_PIECE:
            yield lead + piece
            start, lead = token.start(), "{}"  # The empty group keeps the space around a sign.
    yield lead + formula[start:]


def _maths(renderer: Any, tokens: Any, index: int, options: Any, env: dict[str, Any]) -> str:
    kind, formula = tokens[index].type, tokens[index].content.strip()
    tag = "div" if kind == "math_block" else "span"
    texts = [rf"\({p}\)" for p in pieces(formula)] if kind == "math_inline" else [rf"\[{formula}\]"]
    html = "".join(f'<{tag} class="math">{escape(text)}</{tag}>' for text in texts)
    if env.get("with_mathml"):
        fence = "$" if kind == "math_inline" else "$$"
        html += f"<noscript>{as_inline_html(fence + formula + fence)}</noscript>"
    return html


def _rule(pattern: str) -> Any:
    return lambda _, tokens, index, *rest: pattern.format(escape(tokens[index].content))


@cache
def _reader() -> MarkdownIt:
    reader = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    reader.use(dollarmath_plugin, allow_labels=False, double_inline=True)
    vars(reader)["validateLink"] = lambda address: True  # Or it refuses an embedded SVG.
    for name in ("math_inline", "math_inline_double", "math_block"):
        reader.add_render_rule(name, _maths)
    for name, pattern in {
        "code_inline": '<code class="literal">{}</code>',
        "table_open": TABLE,
        "table_close": "</table></div>",
    }.items():
        reader.add_render_rule(name, _rule(pattern))
    return reader
