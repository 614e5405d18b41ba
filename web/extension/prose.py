"""A question's Markdown as HTML, with its maths left for MathJax, as in a lesson."""

from functools import cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

# A table that is wider than a phone scrolls, by keyboard too.
TABLE = '<div class="question-table" tabindex="0"><table class="table">'


def block(markdown: str) -> str:
    return _reader().render(markdown)


def inline(markdown: str) -> str:
    return _reader().renderInline(markdown)


def _rule(pattern: str) -> Any:
    return lambda _, tokens, index, *rest: pattern.format(escape(tokens[index].content))


@cache
def _reader() -> MarkdownIt:
    reader = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    reader.use(dollarmath_plugin, allow_labels=False, double_inline=True)
    vars(reader)["validateLink"] = lambda address: True  # Or it refuses an embedded SVG.
    for name, pattern in {
        "math_inline": r'<span class="math">\({}\)</span>',
        "math_inline_double": r'<span class="math">\[{}\]</span>',
        "math_block": r'<div class="math">\[{}\]</div>',
        "code_inline": '<code class="literal">{}</code>',
        "table_open": TABLE,
        "table_close": "</table></div>",
    }.items():
        reader.add_render_rule(name, _rule(pattern))
    return reader
