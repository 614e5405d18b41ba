"""What the author of an exercise imports. See "Write your own exercise" in the manual."""

from autograder.author.chapter import Chapter
from autograder.author.exercise import Cases, Exercise, Mistakes
from autograder.author.problem import Choice, Number, Problem, picture, table
from autograder.author.use import Use
from autograder.judge.mistakes import Unpredictable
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
    "Choice",
    "Estimate",
    "Exercise",
    "Folds",
    "Mistakes",
    "Number",
    "OneOf",
    "Problem",
    "RandomIndices",
    "Seed",
    "Tolerance",
    "Unpredictable",
    "Use",
    "picture",
    "table",
]
