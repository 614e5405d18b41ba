"""The feedback pages and the class report."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from statistics import mean, median
from typing import Any

import jinja2

from autograder.model.key import Key
from autograder.model.result import GRADED, Row
from autograder.model.show import count
from autograder.model.verdict import Status, Verdict
from autograder.model.wording import with_code
from autograder.report.sheets import as_number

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
def _template(name: str) -> jinja2.Template:
    loader = jinja2.FileSystemLoader(Path(__file__).parent / "templates")
    pages = jinja2.Environment(
        loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True, auto_reload=False
    )
    pages.filters |= {"number": as_number, "counted": count, "with_code": with_code}
    return pages.get_template(name)


def feedback_page(row: Row, site: str) -> str:
    return _template("feedback.html").render(row=row, site=site)


def class_report(rows: Sequence[Row], key: Key, run: Mapping[str, Any], site: str) -> str:
    graded = [row for row in rows if row.marked.state == GRADED]
    totals = [row.total for row in graded if row.total is not None]
    maximum = rows[0].maximum
    bins = Counter(min(int(BINS * total / (maximum or 1)), BINS - 1) for total in totals)
    named: dict[tuple[str, str], list[tuple[Row, Verdict]]] = defaultdict(list)
    unnamed: dict[tuple[str, str], list[tuple[Row, Verdict]]] = defaultdict(list)
    outcomes: dict[str, Counter[str]] = {name: Counter() for name in key.exercises}
    for row in graded:
        for name, verdict in row.marked.verdicts.items():
            outcomes[name][Status.WRONG if verdict.status == Status.ERROR else verdict.status] += 1
            if verdict.mistake:
                # Several ways of writing one mistake share a hint, and are counted together.
                hints = {mistake.name: mistake.hint for mistake in key[name].mistakes}
                named[name, hints.get(verdict.mistake, verdict.mistake)].append((row, verdict))
            elif verdict.behaviour:
                unnamed[name, verdict.behaviour].append((row, verdict))
    return _template("report.html").render(
        rows=rows,
        run=run,
        site=site,
        graded=len(graded),
        maximum=maximum,
        averages={"mean": mean(totals), "median": median(totals)} if totals else {},
        bins=[bins[index] for index in range(BINS)],
        outcomes=outcomes,
        attention=[row for row in rows if row.attention],
        named=sorted(named.values(), key=len, reverse=True),
        unnamed=sorted(unnamed.values(), key=len, reverse=True),
        most=MAX_LISTED,
    )
