"""The feedback pages and the class report."""

import hashlib
import html
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from statistics import mean, median
from typing import Any

import jinja2

from autograder.model.key import Key
from autograder.model.result import GRADED, Heading, Row
from autograder.model.show import count, listing
from autograder.model.verdict import Status, Verdict
from autograder.model.wording import IF_UNREADABLE, with_code
from autograder.report.attention import dealt_with, needs_a_look
from autograder.report.common_mistakes import named_mistakes, unnamed_mistakes
from autograder.report.identical_work import identical_work
from autograder.report.sheets import as_number
from autograder.report.written_answers import answer_html, tallies

TEMPLATES = Path(__file__).parent / "templates"
BINS = 10
MAX_LISTED = 12
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def page_names(ids: Iterable[str]) -> dict[str, str]:
    """A file name for each id that is safe on every system, and is the id itself if possible."""
    ids = list(ids)
    folded = Counter(text.casefold() for text in ids)
    names = {}
    for text in ids:
        safe = re.sub(r"^[. -]|[^\w .@+,()'-]", "_", text).encode()[:120].decode(errors="ignore")
        if safe != text or folded[text.casefold()] > 1 or _RESERVED_ON_WINDOWS.fullmatch(safe):
            safe = f"{safe.replace('.', '_')}~{hashlib.sha256(text.encode()).hexdigest()[:8]}"
        names[text] = f"{safe}.html"
    return names


@cache
def template(name: str) -> jinja2.Template:
    loader = jinja2.FileSystemLoader(TEMPLATES)
    pages = jinja2.Environment(
        loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True, auto_reload=False
    )
    pages.filters |= {
        "number": as_number,
        "counted": count,
        "listing": listing,
        "with_code": with_code,
        "numbered_code": _numbered_code,
        "markdown": _markdown,
        "answer_html": answer_html,
    }
    return pages.get_template(name)


def _numbered_code(verdict: Verdict) -> str:
    """The style sheet draws the numbers, so that copying the code leaves them behind."""
    parts = []
    for place, first_line, lines in verdict.excerpts():
        escaped = html.escape("\n".join(lines)).split("\n")
        code = "".join(
            f'<span data-line="{number}">{_marked(line, [place, number], verdict)}\n</span>'
            for number, line in enumerate(escaped, first_line)
        )
        caption = f"<figcaption>{html.escape(place)}</figcaption>"
        parts.append(f'<figure>{caption}<pre class="code" tabindex="0">{code}</pre></figure>')
    if verdict.code and not parts:
        return f'<pre class="code" tabindex="0">{html.escape(verdict.code)}</pre>'
    return "".join(parts)


def _marked(line: str, where: list[Any], verdict: Verdict) -> str:
    return f"<mark>{line}</mark>" if where in verdict.marked_lines else line


@lru_cache(maxsize=256)
def _markdown(text: str, is_inline: bool = False) -> str:
    from autograder.model import markup  # Slow to load, and exercises do without it.

    return markup.as_inline_html(text) if is_inline else markup.as_html(text)


def feedback_page(row: Row, heading: Heading, key: Key | None = None) -> str:
    """Exercises alone need no `key`."""
    verdicts = list(row.marked.verdicts.values())
    # Each failure, with the exercises that lost points and say that it may be why.
    failures = {
        line: [v.name for v in verdicts if not v and line in (v.advice, *v.notes)]
        for line in row.marked.failed
    }
    if row.adjustments:
        verdicts = [row.shown(verdict.name) for verdict in verdicts]
    return template("feedback.html").render(
        row=row,
        heading=heading,
        verdicts=verdicts,
        key=key or Key({}, {}),
        failures=failures,
        if_unreadable=IF_UNREADABLE,
    )


def class_report(
    rows: Sequence[Row], key: Key, run: Mapping[str, Any], heading: Heading, changes: Sequence[str]
) -> str:
    """`changes` are the sentences that say how the marks differ from the last run's."""
    graded = [row for row in rows if row.marked.state == GRADED]
    totals = [row.total for row in graded if row.total is not None]
    maximum = rows[0].maximum
    bins = Counter(min(int(BINS * total / (maximum or 1)), BINS - 1) for total in totals)
    outcomes: dict[str, Counter[str]] = {name: Counter() for name in key.questions}
    for row in graded:
        for name, verdict in row.marked.verdicts.items():
            status = row.shown(name).status if row.adjustments else verdict.status
            outcomes[name][Status.WRONG if status == Status.ERROR else status] += 1
    looks = needs_a_look(rows)
    return template("report.html").render(
        rows=rows,
        run=run,
        heading=heading,
        changes=changes,
        graded=len(graded),
        maximum=maximum,
        averages={"mean": mean(totals), "median": median(totals)} if totals else {},
        bins=[bins[index] for index in range(BINS)],
        outcomes=outcomes,
        looks=looks[:MAX_LISTED] + [look for look in looks[MAX_LISTED:] if look.is_urgent],
        more_looks=[look for look in looks[MAX_LISTED:] if not look.is_urgent],
        dealt_with=dealt_with(rows),
        identical=identical_work(graded),
        named=named_mistakes(graded, key),
        unnamed=unnamed_mistakes(graded),
        by_hand=tallies(graded, list(key.written)),
        most=MAX_LISTED,
    )
