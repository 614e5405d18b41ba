"""Which of a student's files to grade, when several answer one exercise."""

import re
from collections.abc import Sequence
from itertools import takewhile

from autograder.grading.trail import Trail
from autograder.model.key import Key
from autograder.model.show import first_few, listing
from autograder.submission.work import original_name

_SCRATCH_NAME = re.compile(r"(?i)(?<![a-z])(untitled|old|backup|scratch|draft|te?mp)(?![a-z])")


class FileChoice:
    """Of two equally good files, the later in `trails` is graded."""

    def __init__(self, name: str, trails: Sequence[Trail], key: Key) -> None:
        self._name, self._order = name, key.order
        self._tries = {trail: best for trail in trails if (best := trail.best(name))}
        ranked = sorted(self._tries, key=lambda t: (self._merit(t), is_named_as_final(t.file)))
        self.chosen, self.others = None, []
        if ranked:
            # A module and the notebook that imports it hold one answer, set up in two ways.
            alike = [t for t in reversed(ranked) if self._code(t) == self._code(ranked[-1])]
            self.chosen = max(alike, key=lambda trail: self._tries[trail].verdict.credit)
            self.others = [trail for trail in ranked if trail is not self.chosen]

    def _code(self, trail: Trail) -> str:
        return self._tries[trail].sighting.code or trail.file

    def _merit(self, trail: Trail) -> tuple[bool, int, int]:
        done = [self._order[other][:2] for other in trail.answered if other in self._order]
        # A chapter's own workbook beats a later one that the answer was brought along to.
        same_chapter = done.count(self._order[self._name][:2])
        return self._tries[trail].sighting.is_own, same_chapter, same_chapter - len(done)

    def rivals(self) -> list[str]:
        """Files with another answer that lost only by name or order, apart from earlier copies."""
        return [
            trail.file
            for trail in self.others
            if self.chosen
            and self._merit(trail) == self._merit(self.chosen)
            and title_of(trail.file) != title_of(self.chosen.file)
            and self._code(trail) != self._code(self.chosen)
        ]

    def doubts(self, credit: float) -> list[str]:
        """Where a file that lost by having fewer answers would earn more than `credit`."""
        if not (chosen := self.chosen):
            return []
        before = list(takewhile(lambda trail: trail is not chosen, self._tries))
        replaced = [trail for trail in before if title_of(trail.file) == title_of(chosen.file)]
        better = [
            trail.file
            for trail in self.others
            if self._tries[trail].verdict.credit > credit
            and self._tries[trail].sighting.is_own
            and self._merit(trail) != self._merit(chosen)
            and trail not in replaced
        ]
        doubt = f"was graded from {chosen.file}, and does better in {first_few(better, 3)}"
        return [f"{self._name} {doubt}"] if better else []

    def notes(self) -> list[str]:
        if not (self.chosen and self.others):
            return []
        others = listing([trail.file for trail in self.others])
        return [f"Graded from {self.chosen.file}. There is also an answer in {others}."]


def doubts_about(choices: Sequence[FileChoice]) -> list[str]:
    """Where the choice was a guess. The files may even be several students' work."""
    graded = sorted({c.chosen.file for c in choices if c.chosen and c.rivals()})
    others = sorted({file for choice in choices for file in choice.rivals()})
    if not others:
        return []
    return [f"was graded from {listing(graded)}, but has other answers in {first_few(others, 3)}"]


def is_named_as_final(file: str) -> bool:
    return not _SCRATCH_NAME.search(file)


def title_of(file: str) -> str:
    return original_name(file).rpartition(".")[0].lower()
