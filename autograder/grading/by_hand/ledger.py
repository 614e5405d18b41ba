"""One question's rubric and marks, as all the markers' files together leave them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from autograder.grading.by_hand.marks_file import Edit, MarkedQuestion
from autograder.model.by_hand import Mark, RubricItem, item_id, worth_of
from autograder.model.problem import WrittenKey
from autograder.model.show import listing


class Ledger:
    """A marker's later word on an answer or an item takes the place of their earlier one."""

    def __init__(self, question: WrittenKey, files: Sequence[MarkedQuestion]) -> None:
        self.question, self.notices = question, list[str]()
        self.declared = {item_id(text): worth for text, worth in question.rubric}
        self._marks: dict[str, dict[str, Mark]] = defaultdict(dict)
        edits: dict[str, dict[str, Edit]] = defaultdict(dict)
        for file in files:
            renamed = self._reworded(file.declared)
            for edit in file.edits:
                known = edits[renamed.get(edit.item.id, edit.item.id)]
                if edit.time >= known.get(edit.marker, edit).time:
                    known[edit.marker] = edit
            for answer, mark in file.marks.items():
                if mark.time >= self._marks[answer].get(mark.marker, mark).time:
                    given = mark.items and [renamed.get(item, item) for item in mark.items]
                    self._marks[answer][mark.marker] = replace(mark, items=given)
        items = {item_id(t): RubricItem(item_id(t), t, worth) for t, worth in question.rubric}
        for name in sorted(edits):
            self._apply(name, sorted(edits[name].values(), key=lambda e: (e.time, e.marker)), items)
        self.rubric = list(items.values())
        # When each item was last changed, so that a page can tell its own changes from later ones.
        self.edited = {name: max(e.time for e in own.values()) for name, own in edits.items()}

    def _reworded(self, then: list[str]) -> dict[str, str]:
        """An item that stands where a lost one stood is the same item, in other words."""
        if len(then) != len(self.declared):
            return {}
        pairs = zip(then, self.declared, strict=True)
        return {old: new for old, new in pairs if old not in self.declared and new not in then}

    def _apply(self, name: str, edits: list[Edit], items: dict[str, RubricItem]) -> None:
        # Once the instructor has changed or removed an item, what markers did to it is void.
        edits = [edit for edit in edits if edit.declared == self.declared.get(name)]
        if not edits:
            return
        last, before = edits[-1], items.get(name)
        items[name] = item = replace(before or last.item, worth=last.item.worth)
        start = f"In {self.question.name},"
        if len({edit.item.worth for edit in edits}) > 1:
            worths = listing([f"{edit.marker} says {edit.item.worth:g}" for edit in edits])
            self.notices.append(
                f'{start} markers disagree on the worth of "{item.text}": {worths}. The latest, '
                f"{item.worth:g}, counts for every answer."
            )
        elif not before:
            self.notices.append(f'{start} {edits[0].marker} added "{item.text}" ({item.worth:g}).')
        elif before.worth != item.worth:
            self.notices.append(
                f'{start} {last.marker} changed the worth of "{item.text}" from {before.worth:g} '
                f"to {item.worth:g}, for every marker's answers."
            )

    def standing(self, answer: str) -> list[Mark]:
        """The marks and flags that nobody has overruled, the latest last."""
        marks = self._marks.get(answer, {}).values()
        overruled = {stamp for mark in marks if mark.items is not None for stamp in mark.replaces}
        standing = [
            mark
            for mark in marks
            if mark.stamp not in overruled and (mark.items is not None or mark.is_flagged)
        ]
        return sorted(standing, key=lambda mark: (mark.time, mark.marker))

    def stamps(self, answer: str) -> list[str]:
        return [mark.stamp for mark in self._marks.get(answer, {}).values()]

    def worth(self, mark: Mark) -> float | None:
        """None too for a mark with an item that the rubric has since lost."""
        if mark.items is None or set(mark.items) - {item.id for item in self.rubric}:
            return None
        return worth_of(mark.items, self.rubric, self.question.out_of)
