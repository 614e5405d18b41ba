"""Written answers as HTML, and what the class report says of their marks."""

import html
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean

from autograder.model.by_hand import EMBEDDED_PICTURE, RubricItem, WrittenAnswer
from autograder.model.result import Row


def answer_html(answer: WrittenAnswer) -> str:
    """Code folds away under a picture. An SVG stays in an `img`, where it can do nothing."""
    from autograder.model.markup import students_html  # Slow to load, and seldom needed.

    parts = [students_html(answer.text)] if answer.text else []
    for picture in filter(EMBEDDED_PICTURE.fullmatch, answer.pictures):
        parts.append(f'<p><img src="{picture}" alt="The plot in this answer"></p>')
    if answer.code:
        code = f"<pre>{html.escape(answer.code)}</pre>"
        folded = f'<details class="source"><summary>The code</summary>{code}</details>'
        parts.append(folded if answer.pictures else code)
    return "".join(parts)


@dataclass
class Tally:
    """One question's marks from the marking pages. Each count is of students."""

    name: str
    points: float
    marked: int
    waiting: int
    # Each item, its points, and how many were given it.
    items: list[tuple[RubricItem, float, int]]
    # Each marker, how many they marked, and their mean.
    markers: list[tuple[str, int, float]]


def tallies(rows: Sequence[Row], names: Sequence[str]) -> list[Tally]:
    return [_tally(name, own) for name in names if (own := [r for r in rows if name in r.by_hand])]


def _tally(name: str, rows: Sequence[Row]) -> Tally:
    scores, given = defaultdict(list), []
    for row in rows:
        if mark := row.by_hand[name].mark:
            scores[mark.marker].append(row.marked.verdicts[name].score)
            given += mark.items or []
    first = rows[0].by_hand[name]
    return Tally(
        name,
        rows[0].marked.verdicts[name].points,
        sum(map(len, scores.values())),
        sum(name in row.waiting for row in rows),
        [(item, item.worth * first.scale, given.count(item.id)) for item in first.rubric],
        [(marker, len(own), mean(own)) for marker, own in sorted(scores.items())],
    )
