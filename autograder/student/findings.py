"""What the search for the line found, as the page shows it under a verdict."""

from html import escape

from autograder.model.advice import Advice
from autograder.model.wording import with_code


def findings_html(advice: Advice, name: str, explained: str) -> str:
    """`explained` is what the verdict on the exercise `name` has said already."""
    parts = [f"<p>{with_code(sentence)}</p>" for sentence in advice.sentences(explained)]
    for place in dict.fromkeys(lead.place for lead in advice.leads if lead.place != name):
        lines = " and ".join(str(lead.line) for lead in advice.leads if lead.place == place)
        parts.append(f"<p>Look for line {lines} in your answer to {escape(place)}.</p>")
    return "".join([*parts, _changes(advice), _trace(advice)])


def _changes(advice: Advice) -> str:
    changes: list[str] = []
    for lead in filter(lambda lead: lead.mended, advice.leads):
        rows = lead.mended.split("\n")
        start = "Or else, at" if changes and not advice.needs_all else "At"
        shown = f"<p>{start} line {lead.line}:</p>"
        for sign, label in (("-", "Take out"), ("+", "Put in")):
            if code := "\n".join(row[2:] for row in rows if row.startswith(sign)):
                shown += f'<div class="workbench-change">{label}<pre>{escape(code)}</pre></div>'
        changes.append(shown)
    if not changes:
        return ""
    caution = "<p>This was tried on the practice cases only. Can you say why it helps?</p>"
    return _fold("Still stuck? Show the change", "".join(changes) + caution)


def _trace(advice: Advice) -> str:
    if not advice.trace:
        return ""
    names, *rows = [list(map(escape, row)) for row in advice.trace]
    table = "<thead><tr>" + "".join(f'<th scope="col">{n}</th>' for n in names) + "</tr></thead>"
    for when, *values in rows:
        # A narrow page has no room for columns, and puts the name before each value.
        cells = (f'<td data-name="{n}">{v}</td>' for n, v in zip(names[1:], values, strict=True))
        table += f'<tr><th scope="row">{when}</th>{"".join(cells)}</tr>'
    call = f"<pre>{escape(advice.traced_call)}</pre>"
    return _fold("What your code did, step by step", f"{call}<table>{table}</table>")


def _fold(summary: str, content: str) -> str:
    return f"<details><summary>{summary}</summary>{content}</details>"
