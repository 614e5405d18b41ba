"""A verdict as plain text and as HTML, and the sentences that several places share."""

import html
import os
import re
import textwrap
from itertools import chain, repeat
from typing import TYPE_CHECKING
from urllib.parse import urljoin

if TYPE_CHECKING:
    from autograder.model.verdict import Verdict

SITE_VARIABLE = "AUTOGRADER_SITE"
# Where `make serve` puts the book. The site's build swaps it for the real address.
DEFAULT_SITE = "http://localhost:8000/"
UNSEEN_CASES = (
    "`check` tries the practice cases. Graded work also meets cases of the same kinds that you "
    "have not seen."
)
IF_UNREADABLE = (
    "Open your work in Jupyter or Colab, save or download it again as a notebook (.ipynb), and "
    "make sure that the new file opens."
)
_COLOURS = {"✓": "#009E73", "○": "#8A8F98", "✗": "#D55E00"}


def lesson_url(link: str, site: str | None) -> str:
    """Empty if there is no site to link to. A `site` of None is the one that a workbook has set."""
    if site is None:
        site = os.environ.get(SITE_VARIABLE, "")
    url = urljoin(site.rstrip("/") + "/", link)
    return url if link and url.startswith(("http://", "https://", "file://")) else ""


def as_text(verdict: "Verdict", width: int | None) -> str:
    section = f"→ {verdict.section}" if verdict.section else ""
    prose = [verdict.advice, *verdict.pointers, section, *verdict.notes]
    if width:
        prose = [line for part in prose for line in textwrap.wrap(part, width)]
    lines = filter(None, [*verdict.evidence, *prose, *_trace_as_text(verdict)])
    return "\n  ".join([f"{verdict.symbol} {verdict.name}   {verdict.mark}", *lines])


def as_html(verdict: "Verdict", site: str | None) -> str:
    """Styled inline and without text colours, to suit any notebook's theme."""
    title = f"<strong>{verdict.symbol} {html.escape(verdict.name)}</strong>&emsp;{verdict.mark}"
    parts = [f"<div>{title}</div>"]
    if evidence := html.escape("\n".join(verdict.evidence)):
        wrap = "white-space:pre-wrap;overflow-wrap:anywhere;margin:.5em 0"
        parts.append(f'<pre style="{wrap}">{evidence}</pre>')
    section = html.escape(verdict.section)
    if section and (url := verdict.url(site)):
        section = f'<a href="{html.escape(url)}" target="_blank" rel="noopener">{section}</a>'
    prose = list(map(with_code, [verdict.advice, *verdict.pointers]))
    prose += [section and f"→ {section}", *map(with_code, verdict.notes)]
    parts += [f'<p style="margin:.4em 0">{part}</p>' for part in prose if part]
    parts.append(_trace_as_html(verdict))
    style = f"border-left:4px solid {_COLOURS[verdict.symbol]};padding:.4em .9em"
    return f'<div class="verdict" style="{style}">{"".join(parts)}</div>'


def _trace_as_text(verdict: "Verdict") -> list[str]:
    widths = [max(map(len, column)) for column in zip(*verdict.trace, strict=False)]
    rows = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in verdict.trace)
    return [f"What your code did on {verdict.traced_call}:", *rows] if verdict.trace else []


def _trace_as_html(verdict: "Verdict") -> str:
    if not verdict.trace:
        return ""
    style = "text-align:left;padding:.15em .7em;font:.85em monospace;white-space:nowrap"
    rows = [
        "".join(f'<{tag} style="{style}">{html.escape(cell)}</{tag}>' for cell in row)
        for tag, row in zip(chain(["th"], repeat("td")), verdict.trace, strict=False)
    ]
    table = "".join(f"<tr>{row}</tr>" for row in rows)
    return (
        '<details class="trace"><summary>What your code did, step by step</summary>'
        f"<p><code>{html.escape(verdict.traced_call)}</code></p>"
        f'<div style="overflow-x:auto" tabindex="0"><table>{table}</table></div></details>'
    )


def with_code(prose: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(prose))
