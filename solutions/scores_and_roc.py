"""The ROC curve and its area, average precision, and a table that checks calibration."""

import itertools

import numpy as np
from numpy.random import Generator

from autograder.author import Cases, Chapter

chapter = Chapter(
    "scores_and_roc",
    number=3.5,
    title="Scores and the ROC curve",
    lesson="chapters/scores_and_roc.html",
    optional=True,
    intro="""
    You will find one point of an ROC curve, then the whole curve, and then its area. After that
    come the two things that the area cannot see: precision, and calibration.
    """,
)

Pair = tuple[np.ndarray, np.ndarray]
SIX_PARTS = (np.array([0.1, 0.4, 0.4, 0.5, 0.7, 0.9]), np.array([0, 0, 1, 0, 1, 1]))
ROC_CURVE, ROC_AREA = "sklearn.metrics.roc_curve", "sklearn.metrics.roc_auc_score"


def ranked(rng: Generator, *groups: str, wide: bool = False) -> Pair:
    """Shuffled rows. Each group lists the labels that share a score, from the highest down."""
    values = np.arange(-40, 41) / 2 if wide else np.arange(1, 20) / 20
    falling = np.sort(rng.choice(values, len(groups), replace=False))[::-1]
    scores = np.repeat(falling, [len(group) for group in groups])
    order = rng.permutation(len(scores))
    return scores[order], np.array(list("".join(groups)), dtype=int)[order]


def some_labels(rng: Generator, count: int) -> list[str]:
    return rng.choice(["0", "0", "1"], count).tolist()


def no_ties(rng: Generator) -> Cases:
    yield np.array([0.8, 0.2, 0.6]), np.array([1, 0, 0])
    yield ranked(rng, *"1010")
    yield ranked(rng, *"01100")
    for extra in (2, 4, 7):
        yield ranked(rng, *"101", *some_labels(rng, extra), *"100")


def with_ties(rng: Generator) -> Cases:
    yield np.array([0.5, 0.5]), np.array([0, 1])
    yield np.array([0.5, 0.5, 0.5]), np.array([1, 0, 0])
    yield ranked(rng, "1", "10", "0", "0")
    for extra in (1, 3, 5):
        yield ranked(rng, "1", "110", *some_labels(rng, extra), "100", "00")


def beyond_zero_and_one(rng: Generator) -> Cases:
    yield np.array([-2.0, 3.0, -1.0, 5.0, -4.0]), np.array([1, 0, 0, 1, 0])
    yield ranked(rng, *"00011", wide=True)
    for extra in (1, 3, 6):
        yield ranked(rng, *"101", *some_labels(rng, extra), *"100", wide=True)


RANKING_CASES = {
    "all the scores differ, and lie between 0 and 1": no_ties,
    "some scores are tied": with_ties,
    "scores may be negative, or above 1": beyond_zero_and_one,
}


def labels_from_the_top(scores: np.ndarray, labels: np.ndarray, stable: bool) -> np.ndarray:
    """The two usual ways to sort downwards put tied rows in opposite orders."""
    if stable:
        return labels[np.argsort(-scores, kind="stable")]
    return labels[np.argsort(scores, kind="stable")[::-1]]


# rates_at_threshold


@chapter.exercise(
    points=2,
    section="A score and a threshold",
    example=(*SIX_PARTS, 0.5),
    hint="""
    `scores[labels == 0]` holds the scores of the negatives. The mean of an array of `True` and
    `False` is the share that are `True`.
    """,
    explanation="""
    Both rates are the same question, what share reach the threshold, asked of one class at a time.
    Neither class is empty, so neither mean divides by zero.
    """,
)
def rates_at_threshold(
    scores: np.ndarray, labels: np.ndarray, threshold: float
) -> tuple[float, float]:
    """Return the false-alarm rate and the detection rate at one threshold.

    An example raises the alarm when its score is **at least** `threshold`. The false-alarm rate is
    the share of the negatives that raise it, and the detection rate is the share of the positives.

    - `scores` is a 1-D array of floats. `labels` is a 1-D array of the same length, with 1 for a
      positive and 0 for a negative. Both classes occur.
    - Return two numbers, with the false-alarm rate first, as it is in a point of the ROC curve.
    """
    alarms = scores >= threshold
    return alarms[labels == 0].mean(), alarms[labels == 1].mean()


@rates_at_threshold.cases("no score equals the threshold")
def between_scores(rng: Generator) -> Cases:
    yield np.array([0.8, 0.2, 0.6]), np.array([1, 0, 0]), 0.4
    for above in (3, 4, 5, 6):
        scores, labels = ranked(rng, *"101", *some_labels(rng, 3), *"1000")
        yield scores, labels, round(float(np.sort(scores)[-above]) - 0.02, 2)
    yield scores, labels, 1.0
    yield scores, labels, 0.0


@rates_at_threshold.cases("a score equals the threshold")
def on_a_score(rng: Generator) -> Cases:
    yield np.array([0.8, 0.2, 0.6]), np.array([1, 0, 0]), 0.6
    for extra in (0, 1, 3, 5):
        scores, labels = ranked(rng, "1", "10", *some_labels(rng, extra), *"1000")
        yield scores, labels, float(np.sort(scores)[-2])


@rates_at_threshold.mistake("""Your results leave out a score that equals the threshold. The alarm
    rings when the score is at least the threshold.""")
def strictly_above(scores: np.ndarray, labels: np.ndarray, threshold: float) -> tuple:
    return rates_at_threshold(scores, labels, threshold + 1e-9)


@rates_at_threshold.mistake("""Your results divide by the number of all the examples. Each rate is a
    share of one class: the negatives for false alarms, and the positives for detections.""")
def over_all_examples(scores: np.ndarray, labels: np.ndarray, threshold: float) -> tuple:
    return tuple(np.mean((scores >= threshold) & (labels == k)) for k in (0, 1))


@rates_at_threshold.mistake("""Your first number is the share of the alarms that are false. The
    false-alarm rate is the share of the negatives that raise an alarm.""")
def false_share_of_alarms(scores: np.ndarray, labels: np.ndarray, threshold: float) -> tuple:
    alarms = scores >= threshold
    return np.sum(alarms & (labels == 0)) / alarms.sum(), alarms[labels == 1].mean()


@rates_at_threshold.mistake("""Your results count the false alarms and the detections. Divide each
    count by the size of its class to get a rate.""")
def alarms_counted(scores: np.ndarray, labels: np.ndarray, threshold: float) -> tuple:
    return tuple(np.sum(scores[labels == k] >= threshold) for k in (0, 1))


@rates_at_threshold.mistake("""Your results match a threshold of 0.5 every time. Use the one that is
    passed in.""")
def always_a_half(scores: np.ndarray, labels: np.ndarray, threshold: float) -> tuple:
    return rates_at_threshold(scores, labels, 0.5)


@rates_at_threshold.right
def from_a_matrix(scores: np.ndarray, labels: np.ndarray, threshold: float) -> np.ndarray:
    matrix = np.zeros((2, 2))
    for score, label in zip(scores, labels, strict=True):
        matrix[label, int(score >= threshold)] += 1
    return matrix[:, 1] / matrix.sum(axis=1)


@rates_at_threshold.right
def from_those_passed(scores: np.ndarray, labels: np.ndarray, threshold: float) -> list[float]:
    return [1 - np.mean(scores[labels == k] < threshold) for k in (0, 1)]


# roc_points


@chapter.exercise(
    points=2,
    section="The ROC curve",
    example=SIX_PARTS,
    forbid=[ROC_CURVE],
    hint="""
    `np.unique(scores)` gives each score once, from the lowest up. Your `rates_at_threshold` turns
    each into a point. Which point does no score give?
    """,
    explanation="""
    Taking each distinct score once makes tied examples move together. An infinite threshold gives
    the starting point, whatever the range of the scores.
    """,
)
def roc_points(scores: np.ndarray, labels: np.ndarray) -> Pair:
    """Return the false-alarm rates and the detection rates along the ROC curve.

    The first point is (0, 0), where nothing raises the alarm. Then comes one point for each
    **distinct** score, from the highest to the lowest, with that score as the threshold. Keep every
    point, even one in the middle of a straight stretch.

    - `scores` is a 1-D array of floats, in any order and of any size or sign. Some may be equal.
    - `labels` is a 1-D array of the same length, with 1 for a positive and 0 for a negative. Both
      classes occur.
    - Return two 1-D arrays of equal length: the false-alarm rates, and then the detection rates.
    """
    thresholds = [np.inf, *np.unique(scores)[::-1]]
    points = np.array([rates_at_threshold(scores, labels, t) for t in thresholds])
    return points[:, 0], points[:, 1]


for when, generate in RANKING_CASES.items():
    roc_points.cases(when)(generate)


def curve_through(scores: np.ndarray, labels: np.ndarray, thresholds: list[float]) -> Pair:
    across, up = np.transpose([rates_at_threshold(scores, labels, t) for t in thresholds])
    return across, up


def walk(labels: np.ndarray) -> Pair:
    across, up = (np.append(0, np.cumsum(labels == k) / np.sum(labels == k)) for k in (0, 1))
    return across, up


@roc_points.mistake("""Your curve lacks its first point. Even the highest score raises one alarm, so
    (0, 0) has to be added.""")
def no_origin(scores: np.ndarray, labels: np.ndarray) -> Pair:
    return curve_through(scores, labels, sorted(set(scores), reverse=True))


@roc_points.mistake("""Your thresholds run from the lowest score to the highest. Start at the top,
    so that the curve climbs from (0, 0) to (1, 1).""")
def thresholds_rising(scores: np.ndarray, labels: np.ndarray) -> Pair:
    return curve_through(scores, labels, [np.inf, *np.unique(scores)])


@roc_points.mistake("""Your curve repeats a point when scores are tied. Use each distinct score as a
    threshold only once.""")
def tied_points_repeated(scores: np.ndarray, labels: np.ndarray) -> Pair:
    return curve_through(scores, labels, [np.inf, *sorted(scores, reverse=True)])


@roc_points.mistake("""Your first point matches a threshold of 1, but scores can be larger than
    that. The curve must start where nothing raises the alarm.""")
def starts_at_one(scores: np.ndarray, labels: np.ndarray) -> Pair:
    return curve_through(scores, labels, [1, *np.unique(scores)[::-1]])


ONE_AT_A_TIME = """Your results take tied examples one at a time, so they depend on the order of the
    rows. A threshold lets in all the examples with the same score at once."""


@roc_points.mistake(ONE_AT_A_TIME)
def a_step_for_each_row(scores: np.ndarray, labels: np.ndarray) -> Pair:
    return walk(labels_from_the_top(scores, labels, stable=True))


@roc_points.mistake(ONE_AT_A_TIME)
def a_step_for_each_row_reversed(scores: np.ndarray, labels: np.ndarray) -> Pair:
    return walk(labels_from_the_top(scores, labels, stable=False))


@roc_points.right
def by_running_totals(scores: np.ndarray, labels: np.ndarray) -> np.ndarray:
    _, step = np.unique(-scores, return_inverse=True)
    totals = np.array([np.bincount(step + 1, labels == k).cumsum() for k in (0, 1)])
    return totals / totals[:, -1:]


@roc_points.right
def with_two_lists(scores: np.ndarray, labels: np.ndarray) -> tuple[list[float], list[float]]:
    across, up = [0.0], [0.0]
    for t in sorted(set(scores), reverse=True):
        across.append(sum((scores >= t) & (labels == 0)) / sum(labels == 0))
        up.append(sum((scores >= t) & (labels == 1)) / sum(labels))
    return across, up


# roc_auc


@chapter.exercise(
    points=2,
    section="The area under the curve",
    example=SIX_PARTS,
    forbid=[ROC_CURVE, ROC_AREA],
    hint="""
    Split the scores by class, and compare every positive with every negative. Two loops will do.
    Or add up the trapezia under your `roc_points`: the theorem says that the answers agree.
    """,
    explanation="""
    Comparing a column with a row makes the lesson's grid, with one cell for each pair. That is fine
    for thousands of examples. For millions, sort the scores once and add up the trapezia.
    """,
)
def roc_auc(scores: np.ndarray, labels: np.ndarray) -> float:
    """Return the area under the ROC curve.

    It equals the share of all (positive, negative) pairs in which the positive has the higher
    score, with a tie counting as half.

    - `scores` is a 1-D array of floats, in any order and of any size or sign.
    - `labels` is a 1-D array of the same length, with 1 for a positive and 0 for a negative. Both
      classes occur. Note that scikit-learn takes these two arguments the other way round.
    - Return one number from 0 to 1. It is below 1/2 if the negatives tend to score higher.
    """
    positives, negatives = scores[labels == 1], scores[labels == 0]
    wins = positives[:, None] > negatives
    ties = positives[:, None] == negatives
    return wins.mean() + ties.mean() / 2


for when, generate in RANKING_CASES.items():
    roc_auc.cases(when)(generate)


def leads(scores: np.ndarray, labels: np.ndarray) -> np.ndarray:
    return np.subtract.outer(scores[labels == 1], scores[labels == 0])


@roc_auc.mistake("""Your results give nothing for a tie between a positive and a negative. It counts
    as half a win: on the curve, the strip under a sloping step is a trapezium.""")
def ties_lost(scores: np.ndarray, labels: np.ndarray) -> float:
    return float(np.mean(leads(scores, labels) > 0))


@roc_auc.mistake("""Your results count a tie between a positive and a negative as a whole win. It
    counts as half: on the curve, the strip under a sloping step is a trapezium.""")
def ties_won(scores: np.ndarray, labels: np.ndarray) -> float:
    return float(np.mean(leads(scores, labels) >= 0))


@roc_auc.mistake("""Your results match the area above the curve. A pair is won when the positive,
    with label 1, has the higher score. On the curve, the false-alarm rate runs across.""")
def area_above(scores: np.ndarray, labels: np.ndarray) -> float:
    return 1 - roc_auc(scores, labels)


@roc_auc.mistake("""Your results never go below 1/2. A score that ranks the classes the wrong way
    round has a smaller area than that, and we want to see it.""")
def flipped_when_low(scores: np.ndarray, labels: np.ndarray) -> float:
    return max(roc_auc(scores, labels), 1 - roc_auc(scores, labels))


@roc_auc.mistake("""Your results match turning the scores into decisions at 0.5 first. The area
    covers every threshold, so compare the scores themselves.""")
def area_of_decisions(scores: np.ndarray, labels: np.ndarray) -> float:
    return roc_auc(scores >= 0.5, labels)


@roc_auc.mistake("""Your results match the number of wins. Divide it by the number of pairs, which
    is the number of positives times the number of negatives.""")
def wins_counted(scores: np.ndarray, labels: np.ndarray) -> float:
    return roc_auc(scores, labels) * leads(scores, labels).size


@roc_auc.mistake(ONE_AT_A_TIME)
def area_row_by_row(scores: np.ndarray, labels: np.ndarray) -> float:
    return roc_auc(-np.arange(len(labels)), labels_from_the_top(scores, labels, stable=True))


@roc_auc.mistake(ONE_AT_A_TIME)
def area_row_by_row_reversed(scores: np.ndarray, labels: np.ndarray) -> float:
    return roc_auc(-np.arange(len(labels)), labels_from_the_top(scores, labels, stable=False))


@roc_auc.right
def by_trapezia(scores: np.ndarray, labels: np.ndarray) -> float:
    across, up = roc_points(scores, labels)
    return np.sum(np.diff(across) * (up[1:] + up[:-1]) / 2)


@roc_auc.right
def pair_by_pair(scores: np.ndarray, labels: np.ndarray) -> float:
    pairs = list(itertools.product(scores[labels == 1], scores[labels == 0]))
    return sum(1 if p > n else 0.5 if p == n else 0 for p, n in pairs) / len(pairs)


# average_precision


@chapter.exercise(
    points=2,
    section="When positives are rare",
    example=SIX_PARTS,
    forbid=["sklearn.metrics.average_precision_score", "sklearn.metrics.precision_recall_curve"],
    hint="""
    For a threshold `t`, `labels[scores >= t]` holds the labels of the examples that raise the
    alarm. What does the mean of those zeros and ones tell you?
    """,
    explanation="""
    Precision is the mean label among the alarms. Each threshold is the score of a positive, so
    there is always at least one alarm, and tied examples come in together.
    """,
)
def average_precision(scores: np.ndarray, labels: np.ndarray) -> float:
    """Return the mean, over the positives, of the precision at each one's score.

    For each positive, raise the alarm on every example whose score is **at least** as high as its
    own, and find the share of those alarms that are positives. Two positives with the same score
    each count in the mean.

    - `scores` is a 1-D array of floats, in any order and of any size or sign.
    - `labels` is a 1-D array of the same length, with 1 for a positive and 0 for a negative. Both
      classes occur.
    - Return one number.
    """
    precisions = [labels[scores >= t].mean() for t in scores[labels == 1]]
    return np.mean(precisions)


for when, generate in RANKING_CASES.items():
    average_precision.cases(when)(generate)


def mean_precision(scores: np.ndarray, labels: np.ndarray, thresholds: np.ndarray) -> float:
    return np.mean([labels[scores >= t].mean() for t in thresholds])


EVERY_SCORE = """Your results average the precision at the scores of the negatives too. Only the
    score of a positive is used as a threshold."""


@average_precision.mistake(EVERY_SCORE)
def at_every_score(scores: np.ndarray, labels: np.ndarray) -> float:
    return mean_precision(scores, labels, scores)


@average_precision.mistake(EVERY_SCORE)
def at_every_distinct_score(scores: np.ndarray, labels: np.ndarray) -> float:
    return mean_precision(scores, labels, np.unique(scores))


@average_precision.mistake("""Your results count tied positives only once. The mean has one term for
    each positive, even when two terms are the same.""")
def tied_positives_once(scores: np.ndarray, labels: np.ndarray) -> float:
    return mean_precision(scores, labels, np.unique(scores[labels == 1]))


@average_precision.mistake("""Your results match the mean recall. Precision divides the real alarms
    by all the alarms, and not by all the positives.""")
def mean_recall(scores: np.ndarray, labels: np.ndarray) -> float:
    return np.mean([np.mean(scores[labels == 1] >= t) for t in scores[labels == 1]])


@average_precision.mistake(ONE_AT_A_TIME)
def precision_row_by_row(scores: np.ndarray, labels: np.ndarray) -> float:
    ordered = labels_from_the_top(scores, labels, stable=True)
    return average_precision(-np.arange(len(labels)), ordered)


@average_precision.mistake(ONE_AT_A_TIME)
def precision_row_by_row_reversed(scores: np.ndarray, labels: np.ndarray) -> float:
    ordered = labels_from_the_top(scores, labels, stable=False)
    return average_precision(-np.arange(len(labels)), ordered)


@average_precision.right
def weighted_by_recall_gained(scores: np.ndarray, labels: np.ndarray) -> float:
    across, up = roc_points(scores, labels)
    real, false = up[1:] * np.sum(labels), across[1:] * np.sum(labels == 0)
    return np.diff(up) @ (real / (real + false))


@average_precision.right
def from_a_table_of_alarms(scores: np.ndarray, labels: np.ndarray) -> float:
    alarms = scores >= scores[labels == 1, None]
    return np.mean(alarms @ labels / alarms.sum(axis=1))


# calibration_table


@chapter.exercise(
    points=2,
    section="Calibration",
    example=(np.array([0.1, 0.3, 0.6, 0.8, 1.0]), np.array([0, 1, 1, 0, 1]), 2),
    forbid=["sklearn.calibration.calibration_curve"],
    hint="""
    Multiply a score by `n_bins` and round down, and you have the number of its bin, counting from
    0. One score needs special care. Then take two means in each bin that occurs.
    """,
    explanation="""
    Rounding down would give a score of 1 a bin of its own, so `np.minimum` moves it into the last
    one. `np.unique` lists the bins that occur, in order, so an empty bin never comes up.
    """,
)
def calibration_table(scores: np.ndarray, labels: np.ndarray, n_bins: int) -> Pair:
    """Return the mean score and the share of positives in each bin of a reliability diagram.

    Cut the range from 0 to 1 into `n_bins` bins of equal width, and put each example into the bin
    that holds its score. A score of 0 is in the first bin, and a score of 1 is in the last. No
    score will lie on the border between two bins.

    - `scores` is a 1-D array of at least one float from 0 to 1. `labels` is a 1-D array of the same
      length, with 1 for a positive and 0 for a negative. `n_bins` is at least 1.
    - Return two 1-D arrays: the mean scores, and then the shares of positives. Each runs from the
      lowest bin to the highest, and **leaves out any empty bin**.
    """
    bins = np.minimum(np.floor(scores * n_bins), n_bins - 1)
    members = [bins == k for k in np.unique(bins)]
    promised = np.array([scores[rows].mean() for rows in members])
    observed = np.array([labels[rows].mean() for rows in members])
    return promised, observed


def binned(rng: Generator, *sizes: int) -> tuple[np.ndarray, np.ndarray, int]:
    """Shuffled rows, so many in each bin, with scores well clear of the borders."""
    bins = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    scores = ((bins + rng.uniform(0.1, 0.9, len(bins))) / len(sizes)).round(2)
    return scores, rng.permutation(np.arange(len(bins)) % 2), len(sizes)


@calibration_table.cases("every bin holds a score, and no score is 0 or 1")
def full_bins(rng: Generator) -> Cases:
    yield np.array([0.1, 0.2, 0.6, 0.7, 0.9]), np.array([0, 1, 1, 0, 1]), 2
    for sizes in ((3,), (2, 3), (4, 2, 3), (2, 3, 1, 4), (3, 2, 4, 2, 3)):
        yield binned(rng, *sizes)


@calibration_table.cases("a bin is empty")
def empty_bins(rng: Generator) -> Cases:
    yield np.array([0.1, 0.3]), np.array([0, 1]), 2
    for sizes in ((2, 0, 3), (0, 0, 3, 2), (3, 2, 0, 4, 0)):
        yield binned(rng, *sizes)


@calibration_table.cases("a score is exactly 0 or 1")
def at_the_ends(rng: Generator) -> Cases:
    yield np.array([0.0, 0.2, 0.8, 1.0]), np.array([0, 1, 0, 1]), 2
    for sizes in ((2, 3), (2, 1, 3), (1, 2, 3, 2)):
        scores, labels, n_bins = binned(rng, *sizes)
        yield np.append(scores, [1.0, 0.0]), np.append(labels, [1, 0]), n_bins


def bin_means(scores: np.ndarray, labels: np.ndarray, members: list[np.ndarray]) -> Pair:
    promised, observed = (np.array([v[rows].mean() for rows in members]) for v in (scores, labels))
    return promised, observed


def bin_numbers(scores: np.ndarray, n_bins: int) -> np.ndarray:
    return np.digitize(scores, np.arange(1, n_bins) / n_bins)


@calibration_table.mistake("Your results leave out a score of exactly 1. It goes in the last bin.")
def one_dropped(scores: np.ndarray, labels: np.ndarray, n_bins: int) -> Pair:
    return calibration_table(scores[scores < 1], labels[scores < 1], n_bins)


@calibration_table.mistake("Your results leave out a score of exactly 0. It goes in the first bin.")
def zero_dropped(scores: np.ndarray, labels: np.ndarray, n_bins: int) -> Pair:
    return calibration_table(scores[scores > 0], labels[scores > 0], n_bins)


@calibration_table.mistake("""Your results give a score of exactly 1 an extra bin of its own. It
    belongs in the last of the `n_bins` bins.""")
def one_set_apart(scores: np.ndarray, labels: np.ndarray, n_bins: int) -> Pair:
    bins = np.floor(scores * n_bins)
    return bin_means(scores, labels, [bins == k for k in np.unique(bins)])


@calibration_table.mistake("""Your results keep the empty bins, where the mean of nothing is nan.
    Leave those bins out of both arrays.""")
def empty_bins_kept(scores: np.ndarray, labels: np.ndarray, n_bins: int) -> Pair:
    bins = bin_numbers(scores, n_bins)
    counts = np.bincount(bins, minlength=n_bins)
    return np.bincount(bins, scores, n_bins) / counts, np.bincount(bins, labels, n_bins) / counts


@calibration_table.mistake("""Your first array holds the centres of the bins. We want the mean of
    the scores in each, which is what they promised on average.""")
def bin_centres(scores: np.ndarray, labels: np.ndarray, n_bins: int) -> Pair:
    centres = (np.unique(bin_numbers(scores, n_bins)) + 0.5) / n_bins
    return centres, calibration_table(scores, labels, n_bins)[1]


@calibration_table.right
def between_edges(scores: np.ndarray, labels: np.ndarray, n_bins: int) -> Pair:
    edges = itertools.pairwise(np.linspace(0, 1, n_bins + 1))
    members = [(low <= scores) & (scores <= high) for low, high in edges]
    return bin_means(scores, labels, [rows for rows in members if rows.any()])


@calibration_table.right
def with_histograms(scores: np.ndarray, labels: np.ndarray, n_bins: int) -> list[np.ndarray]:
    counts, _ = np.histogram(scores, n_bins, (0, 1))
    totals = [np.histogram(scores, n_bins, (0, 1), weights=v)[0] for v in (scores, labels)]
    return [total[counts > 0] / counts[counts > 0] for total in totals]


@chapter.finale
def judge_a_detector() -> None:
    """Does a good ranking make a good probability?

    A linear model learns to spot handwritten nines from half of the digits, and your functions
    judge it on the other half. Its scores are clipped to lie between 0 and 1. The ROC curve is
    close to the corner. But when the model says 0.6, how often is the digit a nine?
    """
    import matplotlib.pyplot as plt
    from sklearn.datasets import load_digits
    from sklearn.linear_model import LinearRegression

    pixels, digit = load_digits(return_X_y=True)
    is_nine = (digit == 9).astype(int)
    model = LinearRegression().fit(pixels[::2], is_nine[::2])
    scores, labels = model.predict(pixels[1::2]).clip(0, 1), is_nine[1::2]

    _, (left, right) = plt.subplots(1, 2, figsize=(8, 3.8), layout="constrained")
    left.plot(*roc_points(scores, labels))
    left.plot(*rates_at_threshold(scores, labels, 0.5), "o", label="Threshold 0.5")
    area, precision = roc_auc(scores, labels), average_precision(scores, labels)
    left.set(xlabel="False-alarm rate", ylabel="Detection rate")
    left.set_title(f"AUC {area:.3f}, average precision {precision:.3f}")
    left.legend(loc="lower right")
    right.plot(*calibration_table(scores, labels, 7), "o-")
    right.set(xlabel="Mean score in the bin", ylabel="Share that are nines", title="Calibration")
    for ax in (left, right):
        ax.plot([0, 1], [0, 1], "--", color="grey")
    plt.show()
