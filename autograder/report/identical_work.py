"""Students whose answers are all the same to the letter, where chance is a poor explanation."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache

from autograder.model.result import Row

# Honest five-line answers look alike, so it takes more lines than that, and lines that the rest
# of the class did not also arrive at.
MIN_RARE_LINES = 6
RARE = 0.05
SHORTEST_LINE = 12
# What the workbook supplies, or everyone writes.
_GIVEN = re.compile(r'(?s:""".*?""")|^\s*(def|import|from|raise NotImplementedError)\b.*', re.M)


def identical_work(rows: Sequence[Row]) -> list[list[Row]]:
    """The largest group first. A team counts as one author."""
    alike: dict[tuple[str, ...], list[Row]] = defaultdict(list)
    for row in rows:
        if any(work := tuple(verdict.code for verdict in row.marked.verdicts.values())):
            alike[work].append(row)
    authors = {work: len({r.student.author for r in group}) for work, group in alike.items()}
    if not (repeated := [work for work in alike if authors[work] > 1]):
        return []
    lines = {work: set().union(*map(_own_lines, work)) for work in alike}
    writers: Counter[str] = Counter()
    for work in alike:
        writers.update(dict.fromkeys(lines[work], authors[work]))
    everyone = sum(authors.values())

    def rare_lines(work: tuple[str, ...]) -> int:
        most = authors[work] + RARE * (everyone - authors[work])
        return sum(writers[line] <= most for line in lines[work])

    groups = [alike[work] for work in repeated if rare_lines(work) >= MIN_RARE_LINES]
    return sorted(groups, key=len, reverse=True)


@lru_cache(maxsize=1024)
def _own_lines(code: str) -> frozenset[str]:
    lines = ("".join(line.split()) for line in _GIVEN.sub("", code).split("\n"))
    return frozenset(line for line in lines if len(line) >= SHORTEST_LINE)
