"""What the exceptions that beginners meet mean, whatever the exercise.

Each entry is matched on the exception's own words, and claims no more than they prove.
"""

import re

from autograder.judge.exceptions.of_numbers import OF_NUMBERS
from autograder.judge.exceptions.of_python import OF_PYTHON
from autograder.judge.exceptions.of_types import OF_TYPES
from autograder.model.answer import Answer

# The first that fits is used, so the particular comes before the general. Keys hold these names.
MEANINGS = [*OF_TYPES, *OF_NUMBERS, *OF_PYTHON]
# The fault is in the line itself, and not in the values that its caller gave it.
_WHATEVER_IS_PASSED = {
    "unknown_name", "missing_import", "not_in_module", "unbound_local", "caret", "wrong_call",
    "generator_in_numpy", "not_a_generator_method", "shape_as_arguments", "mask_brackets", "exit",
    "not_called", "pandas_on_array", "function_as_method", "list_method_on_array",
}  # fmt: skip


def meaning_of(answer: Answer) -> tuple[str, str] | None:
    """A name for the exception that an answer raised, and words that lead with its line."""
    place = re.fullmatch(r".*?, line (\d+):\s*(.*)", answer.lines[-1]) if answer.lines else None
    code = place[2] if place else ""
    for meaning in MEANINGS:
        found = re.match(meaning.pattern, f"{answer.error}: {answer.message}")
        if found and re.search(meaning.code, code):
            words = meaning.words.format(**found.groupdict())
            callers = [line for line in answer.lines if line != answer.lines[-1]]
            if not place or (callers and meaning.name == "recursion"):
                return meaning.name, words  # The limit is hit at any line, even a helper's.
            if callers and meaning.name not in _WHATEVER_IS_PASSED:
                caller = re.sub(r".*?, line \d+:\s*", "", callers[-1], count=1)
                words += f" That line was reached from `{caller}`, so check what is passed there."
            return meaning.name, f"Line {place[1]}: {words}"
    return None


def kind_of_error(answer: Answer) -> str:
    found = meaning_of(answer)
    return found[0] if found else ""
