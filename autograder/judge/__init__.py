"""The one judge: from a key and a function's answers to a mark and its explanation."""

from autograder.judge.marking import blame_helpers, is_explained, judge, not_attempted

__all__ = ["blame_helpers", "is_explained", "judge", "not_attempted"]
