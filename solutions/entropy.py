"""Entropy, conditional entropy, information gain and gain ratio."""

import math
from collections import Counter
from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from autograder.author import Cases, Chapter

from ._labels import from_table, shares, unequal_counts, with_counts, words
from ._shared_mistakes import of_shares, of_weighting

chapter = Chapter(
    "entropy",
    number=8,
    title="Entropy and information gain",
    lesson="chapters/entropy.html",
    intro="""
    You will write the four scores of the lesson, each on top of the one before, and then use
    them to rank the questions that a tree could ask.
    """,
)

SCIPY, SKLEARN = "scipy.stats.entropy", "sklearn.metrics.mutual_info_score"
LESSON_ROWS = (np.array(list("TTTTFF")), np.array(list("TTTTTF")))


def branches(feature: np.ndarray, labels: np.ndarray) -> list[np.ndarray]:
    return [labels[feature == value] for value in np.unique(feature)]


# entropy


@chapter.exercise(
    points=2,
    section="Entropy",
    example=(np.array(["yes", "yes", "yes", "no"]),),
    forbid=[SCIPY, SKLEARN],
    hint="""
    `np.unique(labels, return_counts=True)` gives the classes that occur, and how often each does.
    What turns those counts into shares?
    """,
    explanation="""
    `np.unique` counts only the classes that occur, so no share is 0 and the logarithm is safe. It
    also works for strings and for integers with gaps, where `np.bincount` does not.
    """,
)
def entropy(labels: np.ndarray) -> float:
    r"""Return the entropy of a column of labels, in bits.

    $$H = -\sum_k p_k \log_2 p_k$$

    Here $p_k$ is the share of the labels that are in class $k$.

    - `labels` is a 1-D array of integers or strings, with at least one item. There may be any
      number of classes, and integer classes need not be consecutive.
    - Return one number, unrounded. If all the labels are the same, it is 0.
    """
    _, counts = np.unique(labels, return_counts=True)
    p = counts / len(labels)
    return -np.sum(p * np.log2(p))


@entropy.cases("there are two classes")
def two_classes(rng: Generator) -> Cases:
    yield np.array([0, 1])
    yield with_counts(rng, np.full(2, rng.integers(2, 7)))
    for most in (3, 5, 9, 20):
        yield with_counts(rng, unequal_counts(rng, 2, most))


@entropy.cases("there are more than two classes")
def many_classes(rng: Generator) -> Cases:
    yield np.array([0, 1, 2])
    for classes in (3, 3, 4, 5):
        yield with_counts(rng, unequal_counts(rng, classes))


@entropy.cases("the labels are strings, or integers with gaps")
def other_labels(rng: Generator) -> Cases:
    for classes in (2, 3, 4):
        counts = unequal_counts(rng, classes, classes + 2)
        yield with_counts(rng, counts, words(rng, classes))
        yield with_counts(rng, counts, rng.choice(np.arange(2, 20), classes, replace=False))


@entropy.cases("all the labels are the same")
def pure(rng: Generator) -> Cases:
    yield np.array([1])
    yield np.full(rng.integers(2, 9), 0)
    yield np.full(rng.integers(2, 9), 1)
    yield np.full(rng.integers(2, 6), words(rng, 1)[0])


@entropy.mistake(
    """Your results match the natural logarithm. Entropy in bits needs logarithms to
    base 2, so that a fair coin scores exactly 1.""",
    section="Surprise",
)
def natural_log(labels: np.ndarray) -> float:
    return entropy(labels) * math.log(2)


@entropy.mistake(
    """Your results match logarithms to base 10. Entropy in bits needs base 2, so that
    a fair coin scores exactly 1.""",
    section="Surprise",
)
def log_to_base_ten(labels: np.ndarray) -> float:
    return entropy(labels) * math.log10(2)


@entropy.mistake(
    """Your results have the wrong sign. The logarithm of a share is never positive, so
    the formula has a minus sign in front of the sum.""",
    section="Surprise",
)
def missing_minus(labels: np.ndarray) -> float:
    return -entropy(labels)


@entropy.inherits(of_shares)
def from_wrong_shares(wrong: Callable, labels: np.ndarray) -> float:
    return wrong(lambda p: -np.sum(p * np.log2(p)), labels)


LOG_OF_ZERO = """Your function takes the logarithm of zero, for a class that does not occur, and
    that gives nan. Such a class adds nothing to the entropy, so leave it out of the sum."""


@entropy.mistake(LOG_OF_ZERO + " Note too that `np.bincount` cannot count strings.")
def log_of_zero(labels: np.ndarray) -> float:
    p = np.bincount(labels) / len(labels)
    return -np.sum(p * np.log2(p))


@entropy.mistake(LOG_OF_ZERO + " It also allows for only two classes.")
def log_of_zero_with_two_classes(labels: np.ndarray) -> float:
    p = np.mean(labels == 1)
    return -p * np.log2(p) - (1 - p) * np.log2(1 - p)


@entropy.mistake("""Your results match the mean of the terms. Each term is already weighted by its
    class's share, so add them up.""")
def terms_averaged(labels: np.ndarray) -> float:
    return entropy(labels) / len(set(labels))


@entropy.mistake("""Your results match a plain sum of the classes' surprises. Entropy is the average
    surprise, so each class should count in proportion to how often it occurs.""")
def surprises_unweighted(labels: np.ndarray) -> float:
    return -np.sum(np.log2(shares(labels)))


@entropy.right
def with_a_counter(labels: np.ndarray) -> float:
    return sum(n / len(labels) * math.log2(len(labels) / n) for n in Counter(labels).values())


@entropy.right
def mean_surprise_with_an_epsilon(labels: np.ndarray) -> float:
    return -np.log2((labels[:, None] == labels).mean(axis=1) + 1e-9).mean()


# conditional_entropy


@chapter.exercise(
    points=3,
    section="Conditional entropy",
    example=LESSON_ROWS,
    forbid=[SCIPY, SKLEARN],
    hint="""
    For one value `v`, the mask `feature == v` picks out the rows of its branch. The mean of that
    mask is the branch's share of the rows.
    """,
    explanation="""
    One boolean mask does both jobs: it selects the labels of the branch, and its mean is the
    branch's weight. The weights add up to 1, so nothing is divided at the end.
    """,
)
def conditional_entropy(feature: np.ndarray, labels: np.ndarray) -> float:
    r"""Return the entropy that is left in the labels once the feature is known.

    $$H(Y \mid X) = \sum_v P(X = v)\, H(Y \mid X = v)$$

    Each value $v$ of the feature makes one branch, and $P(X = v)$ is its share of the rows. Call
    your own `entropy` for the labels in each branch.

    - `feature` and `labels` are 1-D arrays of integers or strings. They have the same length, of
      at least 1, and position `i` in both belongs to the same row.
    - Return one number, in bits.
    """
    total = 0.0
    for value in np.unique(feature):
        in_branch = feature == value
        total += in_branch.mean() * entropy(labels[in_branch])
    return total


def lopsided_table(rng: Generator, values: int, classes: int) -> np.ndarray:
    """Counts for impure branches of unequal sizes, with labels that are not evenly mixed."""
    while True:
        table = rng.integers(1, 5, (values, classes))
        sizes, totals = table.sum(axis=1), table.sum(axis=0)
        if len(set(sizes)) > 1 < len(set(totals)) and np.linalg.matrix_rank(table) > 1:
            return table


def two_branches(rng: Generator) -> Cases:
    yield np.array(["a", "a", "a", "b"]), np.array([0, 0, 1, 1])
    for _ in range(4):
        yield from_table(rng, lopsided_table(rng, 2, 2))


def many_branches(rng: Generator) -> Cases:
    for values, classes in ((3, 2), (2, 3), (3, 3), (4, 3)):
        yield from_table(rng, lopsided_table(rng, values, classes))
        feature, labels = from_table(rng, lopsided_table(rng, values, classes))
        yield words(rng, values)[feature], words(rng, classes)[labels]


def nothing_to_split(rng: Generator) -> Cases:
    for classes in (2, 3):
        mixed = with_counts(rng, unequal_counts(rng, classes, 4))
        yield np.full(len(mixed), words(rng, 1)[0]), mixed
        yield rng.permutation(len(mixed)), mixed
        yield mixed, np.ones_like(mixed)


SPLIT_CASES = {
    "there are two branches and two classes": two_branches,
    "there are more than two branches or classes": many_branches,
    "there is only one branch, or every branch is pure": nothing_to_split,
}
for when, generate in SPLIT_CASES.items():
    conditional_entropy.cases(when)(generate)


@conditional_entropy.inherits(of_weighting)
def weighted_wrongly(wrong: Callable, feature: np.ndarray, labels: np.ndarray) -> float:
    parts = branches(feature, labels)
    return wrong(np.array([len(part) for part in parts]), np.array([entropy(p) for p in parts]))


@conditional_entropy.inherits(entropy, "natural_log")
def from_a_wrong_entropy(wrong: Callable, feature: np.ndarray, labels: np.ndarray) -> float:
    return sum(len(part) * wrong(part) for part in branches(feature, labels)) / len(labels)


@conditional_entropy.mistake("""Your results match the entropy of all the labels, whatever the
    feature. Each branch's entropy comes from the labels of its own rows.""")
def whole_column_in_each_branch(feature: np.ndarray, labels: np.ndarray) -> float:
    return entropy(labels)


@conditional_entropy.mistake("""Your results match the information gain. This exercise asks for the
    entropy that is left after the split, so nothing is subtracted.""")
def gain_instead(feature: np.ndarray, labels: np.ndarray) -> float:
    return entropy(labels) - conditional_entropy(feature, labels)


@conditional_entropy.mistake("""Your results match the entropy of the (value, label) pairs. Inside a
    branch, a class's share is its count divided by the rows of that branch, not by all the
    rows.""")
def joint_entropy(feature: np.ndarray, labels: np.ndarray) -> float:
    return conditional_entropy(feature, labels) + entropy(feature)


@conditional_entropy.right
def by_the_chain_rule(feature: np.ndarray, labels: np.ndarray) -> float:
    pairs = np.array([f"{value} {label}" for value, label in zip(feature, labels, strict=True)])
    return entropy(pairs) - entropy(feature)


@conditional_entropy.right
def row_by_row(feature: np.ndarray, labels: np.ndarray) -> float:
    return sum(entropy(labels[feature == value]) for value in feature) / len(feature)


# information_gain


@chapter.exercise(
    points=3,
    section="Information gain",
    example=LESSON_ROWS,
    forbid=[SCIPY, SKLEARN],
    hint="You have already written both terms. Which of them is never the smaller?",
    explanation="""
    Gain is the uncertainty before the question less the uncertainty after it. The first term has
    to be computed: it is 1 only when there are two classes of equal size.
    """,
)
def information_gain(feature: np.ndarray, labels: np.ndarray) -> float:
    r"""Return how many bits the feature tells us about the labels.

    $$\mathrm{IG}(X) = H(Y) - H(Y \mid X)$$

    - `feature` and `labels` are 1-D arrays of integers or strings, with the same length of at
      least 1.
    - Return one number, in bits. A feature with a single value has a gain of 0.
    """
    return entropy(labels) - conditional_entropy(feature, labels)


for when, generate in SPLIT_CASES.items():
    information_gain.cases(when)(generate)


@information_gain.mistake("""Your results match a parent entropy of 1. That holds only for two
    classes of equal size, so compute it from the labels.""")
def parent_taken_as_one(feature: np.ndarray, labels: np.ndarray) -> float:
    return 1 - conditional_entropy(feature, labels)


@information_gain.mistake("""Your results match the conditional entropy, the impurity that is left
    after the split. The gain is how much the split removed.""")
def impurity_as_gain(feature: np.ndarray, labels: np.ndarray) -> float:
    return conditional_entropy(feature, labels)


@information_gain.mistake("""Your results start from the entropy of the feature. The uncertainty
    that a question reduces is that of the labels.""")
def entropy_of_the_feature(feature: np.ndarray, labels: np.ndarray) -> float:
    return entropy(feature) - conditional_entropy(feature, labels)


@information_gain.mistake("""Your results match `conditional_entropy` called with its arguments
    swapped. The feature, which makes the branches, comes first.""")
def helper_arguments_swapped(feature: np.ndarray, labels: np.ndarray) -> float:
    return entropy(labels) - conditional_entropy(labels, feature)


@information_gain.inherits(of_weighting)
def less_a_wrong_average(wrong: Callable, feature: np.ndarray, labels: np.ndarray) -> float:
    return entropy(labels) - weighted_wrongly(wrong, feature, labels)


@information_gain.right
def by_symmetry(feature: np.ndarray, labels: np.ndarray) -> float:
    return entropy(feature) - conditional_entropy(labels, feature)


@information_gain.right
def as_mutual_information(feature: np.ndarray, labels: np.ndarray) -> float:
    n, values, classes = len(labels), Counter(feature), Counter(labels)
    pairs = Counter(zip(feature, labels, strict=True))
    return sum(c / n * math.log2(c * n / values[v] / classes[k]) for (v, k), c in pairs.items())


# gain_ratio


@chapter.exercise(
    points=2,
    section="Gain ratio",
    example=LESSON_ROWS,
    forbid=[SCIPY, SKLEARN],
    hint="""
    The split information needs no new code: your `entropy` does not care whether its column is
    a label or a feature. Deal with the special case before you divide.
    """,
    explanation="""
    The denominator is `entropy` applied to the feature. It is 0 exactly when the feature has one
    value, so that case is settled first, by counting values instead of comparing a float with 0.
    """,
)
def gain_ratio(feature: np.ndarray, labels: np.ndarray) -> float:
    r"""Return the information gain per bit of the feature's own entropy.

    $$\mathrm{GR}(X) = \frac{\mathrm{IG}(X)}{H(X)}$$

    - `feature` and `labels` are 1-D arrays of integers or strings, with the same length of at
      least 1.
    - Return one number. If the feature has a single value, so that $H(X) = 0$, return 0.
    """
    if len(np.unique(feature)) == 1:
        return 0.0
    return information_gain(feature, labels) / entropy(feature)


for when, generate in SPLIT_CASES.items():
    gain_ratio.cases(when)(generate)


@gain_ratio.mistake("""Your results match dividing by the entropy of the labels. The charge for a
    question is the entropy of the feature, which grows with its number of branches.""")
def over_label_entropy(feature: np.ndarray, labels: np.ndarray) -> float:
    return information_gain(feature, labels) / (entropy(labels) or 1)


ZERO_BY_ZERO = """Your function divides 0 by 0 when the feature has a single value. Such a feature
    splits nothing, and its ratio is defined to be 0."""


@gain_ratio.mistake(ZERO_BY_ZERO)
def divides_by_zero(feature: np.ndarray, labels: np.ndarray) -> float:
    return information_gain(feature, labels) / entropy(feature)


@gain_ratio.mistake(ZERO_BY_ZERO)
def divides_by_zero_and_raises(feature: np.ndarray, labels: np.ndarray) -> float:
    return float(information_gain(feature, labels)) / float(entropy(feature))


@gain_ratio.mistake("""Your results match dividing by the logarithm of the number of branches. That
    equals the feature's entropy only when the branches are all the same size.""")
def over_log_of_branches(feature: np.ndarray, labels: np.ndarray) -> float:
    return information_gain(feature, labels) / (math.log2(len(set(feature))) or 1)


@gain_ratio.inherits(information_gain, "parent_taken_as_one", "impurity_as_gain", "unweighted")
def from_a_wrong_gain(wrong: Callable, feature: np.ndarray, labels: np.ndarray) -> float:
    return wrong(feature, labels) / entropy(feature) if len(set(feature)) > 1 else 0


@gain_ratio.mistake("""Your results match the information gain itself. Divide it by the entropy of
    the feature.""")
def not_divided(feature: np.ndarray, labels: np.ndarray) -> float:
    return information_gain(feature, labels)


@gain_ratio.right
def with_a_guard(feature: np.ndarray, labels: np.ndarray) -> float:
    split = entropy(feature)
    return information_gain(feature, labels) / split if split > 0 else 0


@gain_ratio.right
def with_an_epsilon(feature: np.ndarray, labels: np.ndarray) -> float:
    return as_mutual_information(feature, labels) / (entropy(feature) + 1e-9)


@chapter.finale
def rank_questions() -> None:
    """Which question should a tree ask first?

    Here are 150 iris flowers of three species, with each measurement cut into small, medium and
    large. We add two useless columns: a coin toss, and a serial number. Compare where the two
    scores rank the serial number. With this many rows, does the ratio see through it?
    """
    import matplotlib.pyplot as plt
    from sklearn.datasets import load_iris

    iris = load_iris()
    questions = {
        name.removesuffix(" (cm)"): np.digitize(x, np.quantile(x, [1 / 3, 2 / 3]))
        for name, x in zip(iris.feature_names, iris.data.T, strict=True)
    }
    questions["coin toss"] = np.random.default_rng(0).integers(2, size=150)
    questions["serial number"] = np.arange(150)

    _, axes = plt.subplots(1, 2, figsize=(8, 3), sharey=True, layout="constrained")
    scores = {"Information gain (bits)": information_gain, "Gain ratio": gain_ratio}
    for ax, (title, score) in zip(axes, scores.items(), strict=True):
        ax.barh(list(questions), [score(x, iris.target) for x in questions.values()])
        ax.set(xlabel=title)
    plt.show()
