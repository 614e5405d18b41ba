"""Point out ids in a plain folder that may be one person's, such as 1003 and 1003 (1)."""

import re
from collections import defaultdict
from collections.abc import Sequence

from autograder.model.student import PLAIN, Student

# What browsers, file managers, Colab and Jupyter add to the name of a second copy.
_COPY_MARKS = re.compile(r"^(copy of )+|( *\(\d+\)|[ _-]+copy ?\d*)+$")
MAX_NAMED = 3


def note_possible_copies(students: Sequence[Student]) -> None:
    """They are listed and not merged, since they could also be two people."""
    by_stem: dict[str, list[Student]] = defaultdict(list)
    for student in students:
        by_stem[_stem(student.id)].append(student)
    alike: dict[str, set[str]] = defaultdict(set)
    for student in students:
        # Someone whom a roster or gradebook lists has aliases, and is a person in their own right.
        if student.platform != PLAIN or student.aliases:
            continue
        stem = _stem(student.id)
        # 1003-2 and 1003_final start with 1003.
        starts = [stem[: gap.start()] for gap in re.finditer(r"[ _.(-]|$", stem)]
        for other in (other for start in starts for other in by_stem.get(start, [])):
            if other is not student:
                alike[student.id].add(other.id)
                alike[other.id].add(student.id)
    for student in students:
        if others := sorted(alike[student.id])[:MAX_NAMED]:
            student.concerns.append(
                f"may be the same person as {', '.join(others)}: "
                "to grade them as one, put their files in one folder"
            )


def _stem(name: str) -> str:
    return _COPY_MARKS.sub("", name.casefold().strip()).lstrip("0")
