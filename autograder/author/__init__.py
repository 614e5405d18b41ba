"""What the author of an exercise imports. See "Write your own exercise" in the manual."""

from autograder.author.exercise import Cases, Chapter, Exercise, Mistakes
from autograder.judge.rules import (
    Accuracy,
    AnyOrder,
    Between,
    Estimate,
    Folds,
    OneOf,
    RandomIndices,
)
from autograder.model.codec import Seed
from autograder.model.key import Tolerance

__all__ = [
    "Accuracy",
    "AnyOrder",
    "Between",
    "Cases",
    "Chapter",
    "Estimate",
    "Exercise",
    "Folds",
    "Mistakes",
    "OneOf",
    "RandomIndices",
    "Seed",
    "Tolerance",
]
