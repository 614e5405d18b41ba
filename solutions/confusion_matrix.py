"""The confusion matrix, the rates that come from it, and binary digits as features."""

import numpy as np
from numpy.random import Generator

from autograder.author import Cases, Chapter, OneOf

from ._labels import from_table

chapter = Chapter(
    "confusion_matrix",
    number=3,
    title="The confusion matrix",
    lesson="chapters/confusion_matrix.html",
    intro="""
    You will count a classifier's answers into a confusion matrix, and read its rates from the
    counts. Then you will build the features that solve the toy, and watch the matrix clear up.
    """,
)

Pair = tuple[np.ndarray, np.ndarray]
INSPECTOR = np.array([[931, 49], [5, 15]])


# confusion_matrix


@chapter.exercise(
    points=2,
    section="Many classes",
    example=(np.array([0, 0, 1, 1, 1]), np.array([0, 1, 1, 1, 2]), 3),
    forbid=["sklearn.metrics.confusion_matrix", "pandas.crosstab"],
    equivalent={
        "for true, predicted in zip(y_true, y_pred, strict=False):": "The lengths are always equal."
    },
    hint="""
    Start with a table of zeros. Each example adds 1 to exactly one cell, and `zip` lets you walk
    along both arrays together.
    """,
    explanation="""
    The size comes from `n_classes`, never from the data, so no class can go missing. The loop is
    needed: `matrix[y_true, y_pred] += 1` would add only once to a cell that is named several times.
    """,
)
def confusion_matrix(y_true: np.ndarray, y_pred: np.ndarray, n_classes: int) -> np.ndarray:
    """Count the examples by true class (rows) and predicted class (columns).

    - `y_true` and `y_pred` are 1-D arrays with the same length of at least 1. They hold integers
      from 0 to `n_classes - 1`.
    - Return an array with `n_classes` rows and `n_classes` columns. Its entry `[i, j]` is the
      number of examples whose true class is `i` and whose predicted class is `j`.
    - A class that never occurs still gets its row and its column.
    """
    matrix = np.zeros((n_classes, n_classes), dtype=int)
    for true, predicted in zip(y_true, y_pred, strict=True):
        matrix[true, predicted] += 1
    return matrix


def counts(rng: Generator, classes: int, most: int = 9) -> np.ndarray:
    """A matrix whose row totals differ from each other and from its column totals."""
    while True:
        matrix = rng.integers(1, most + 1, (classes, classes))
        rows, columns = matrix.sum(axis=1), matrix.sum(axis=0)
        if len(set(rows)) > 1 and np.any(rows != columns):
            return matrix


@confusion_matrix.cases("every class occurs")
def every_class(rng: Generator) -> Cases:
    yield np.array([0, 0, 0, 1]), np.array([0, 1, 1, 1]), 2
    for classes in (2, 2, 2, 3, 3, 4, 5):
        yield *from_table(rng, counts(rng, classes, 3)), classes


@confusion_matrix.cases("a class never occurs, or is never predicted")
def absent_class(rng: Generator) -> Cases:
    yield np.array([0, 0, 2, 2]), np.array([0, 0, 0, 2]), 3
    for classes, absent in ((3, 0), (3, 2), (4, 1), (5, 4)):
        for side in (np.s_[absent], np.s_[:, absent]):
            table = counts(rng, classes, 2)
            table[side] = 0
            yield *from_table(rng, table), classes
        table[absent] = 0
        yield *from_table(rng, table), classes


@confusion_matrix.mistake("""Your rows and columns are swapped. The true class picks the row, and
    the prediction picks the column.""")
def transposed(y_true: np.ndarray, y_pred: np.ndarray, n_classes: int) -> np.ndarray:
    return confusion_matrix(y_pred, y_true, n_classes)


@confusion_matrix.mistake("""None of your counts goes above 1. Each example must add to its cell.
    Note that `+= 1` with whole arrays as indices adds only once to a cell that is named twice.""")
def counted_once(y_true: np.ndarray, y_pred: np.ndarray, n_classes: int) -> np.ndarray:
    return np.minimum(confusion_matrix(y_true, y_pred, n_classes), 1)


SIZE_FROM_DATA = """Your matrix takes its size from the data, so a class that never occurs goes
    missing. Take the size from `n_classes`."""


@confusion_matrix.mistake(SIZE_FROM_DATA)
def classes_seen(y_true: np.ndarray, y_pred: np.ndarray, n_classes: int) -> np.ndarray:
    seen = np.union1d(y_true, y_pred)
    return confusion_matrix(y_true, y_pred, n_classes)[np.ix_(seen, seen)]


@confusion_matrix.mistake(SIZE_FROM_DATA)
def up_to_the_largest(y_true: np.ndarray, y_pred: np.ndarray, n_classes: int) -> np.ndarray:
    return confusion_matrix(y_true, y_pred, max(*y_true, *y_pred) + 1)


@confusion_matrix.mistake("""All your rows are the same. Multiplying a list of lists repeats one
    inner list, so a change to one row shows in all. Start from `np.zeros`.""")
def one_shared_row(y_true: np.ndarray, y_pred: np.ndarray, n_classes: int) -> list[np.ndarray]:
    return [np.bincount(y_pred, minlength=n_classes)] * n_classes


@confusion_matrix.right
def cell_by_cell(y_true: np.ndarray, y_pred: np.ndarray, n_classes: int) -> list[list[int]]:
    classes = range(n_classes)
    return [[np.sum((y_true == i) & (y_pred == j)) for j in classes] for i in classes]


@confusion_matrix.right
def as_a_product(y_true: np.ndarray, y_pred: np.ndarray, n_classes: int) -> np.ndarray:
    return np.eye(n_classes)[y_true].T @ np.eye(n_classes)[y_pred]


# detection_rates


@chapter.exercise(
    points=2,
    section="One class against the rest",
    example=(INSPECTOR,),
    hint="""
    `matrix.diagonal()` holds the right answers. Are the examples of one class in a row or in a
    column, and which `axis` adds those up?
    """,
    explanation="""
    A row holds all the examples of one class, and `axis=1` adds along it. Dividing one array by
    the other gives every class's rate at once.
    """,
)
def detection_rates(matrix: np.ndarray) -> np.ndarray:
    """Return, for each class, the share of its examples that were predicted correctly.

    - `matrix` is a square array of counts, with true classes as rows and predicted classes as
      columns. There are at least two classes, and each has at least one example.
    - Return a 1-D array with one rate for each class, from 0 to 1 and unrounded.
    """
    return np.diagonal(matrix) / np.sum(matrix, axis=1)


@detection_rates.cases("there are two classes")
def two_classes(rng: Generator) -> Cases:
    yield np.array([[3, 1], [2, 8]])
    for most in (5, 9, 9, 30, 99, 999):
        yield counts(rng, 2, most)


@detection_rates.cases("there are more than two classes")
def more_classes(rng: Generator) -> Cases:
    for classes in (3, 3, 4, 5, 8):
        yield counts(rng, classes)
    for classes in (3, 4):
        matrix = counts(rng, classes)
        matrix[0, 0] = 0
        matrix[1, 2:] = matrix[1, 0] = 0
        yield matrix


@detection_rates.mistake("""Your results match dividing by the column totals, which gives precision.
    The examples of a class are in its row.""")
def over_columns(matrix: np.ndarray) -> np.ndarray:
    return matrix.diagonal() / matrix.sum(axis=0)


@detection_rates.mistake("""Your results match dividing by the total of the whole matrix. Each class
    should be measured against its own examples only.""")
def over_everything(matrix: np.ndarray) -> np.ndarray:
    return matrix.diagonal() / matrix.sum()


@detection_rates.mistake("""Your results match the share of each class that was missed. We want the
    share that was found.""")
def miss_rates(matrix: np.ndarray) -> np.ndarray:
    return 1 - detection_rates(matrix)


@detection_rates.mistake("""Your results match the accuracy, which is one number for the whole
    matrix. Return a rate for each class.""")
def accuracy(matrix: np.ndarray) -> float:
    return matrix.trace() / matrix.sum()


@detection_rates.mistake("""Your results match the counts on the diagonal. A rate is such a count
    divided by the number of examples of its class.""")
def counts_only(matrix: np.ndarray) -> np.ndarray:
    return np.diag(matrix)


@detection_rates.mistake("""Your function allows for only two classes. Take their number from the
    matrix, and give a rate for each row.""")
def two_classes_only(matrix: np.ndarray) -> np.ndarray:
    return np.diag(matrix)[:2] / matrix[:2, :2].sum(axis=1)


@detection_rates.right
def row_by_row(matrix: np.ndarray) -> list[float]:
    return [row[k] / sum(row) for k, row in enumerate(matrix.tolist())]


@detection_rates.right
def from_normalized_rows(matrix: np.ndarray) -> np.ndarray:
    return np.diag(matrix / (matrix.sum(axis=1, keepdims=True) + 1e-9))


# false_alarm_rates


@chapter.exercise(
    points=2,
    section="One class against the rest",
    example=(INSPECTOR,),
    hint="""
    The false alarms for a class are in its column, all but one entry. The examples that could have
    caused one are in the whole matrix, all but one row.
    """,
    explanation="""
    Both parts are a total less what does not belong: the column less its right answers, and the
    whole matrix less the class's own row.
    """,
)
def false_alarm_rates(matrix: np.ndarray) -> np.ndarray:
    r"""Return, for each class, the share of the other classes' examples that were mistaken for it.

    Each class takes a turn at being positive, with all the others negative. Its rate is

    $$\frac{\mathrm{FP}}{\mathrm{FP} + \mathrm{TN}} .$$

    - `matrix` is a square array of counts, with true classes as rows and predicted classes as
      columns. There are at least two classes, and each has at least one example.
    - Return a 1-D array with one rate for each class, from 0 to 1 and unrounded.
    """
    false_alarms = np.sum(matrix, axis=0) - np.diagonal(matrix)
    negatives = np.sum(matrix) - np.sum(matrix, axis=1)
    return false_alarms / negatives


false_alarm_rates.cases("there are two classes")(two_classes)
false_alarm_rates.cases("there are more than two classes")(more_classes)


def false_positives(matrix: np.ndarray) -> np.ndarray:
    return matrix.sum(axis=0) - matrix.diagonal()


@false_alarm_rates.mistake("""Your results match the share of the alarms that were false, which is
    1 less the precision. Divide by the number of examples that are not in the class.""")
def share_of_alarms(matrix: np.ndarray) -> np.ndarray:
    return false_positives(matrix) / matrix.sum(axis=0)


@false_alarm_rates.mistake("""Your results match dividing by all the examples. Those that really are
    in the class cannot cause a false alarm for it, so leave them out.""")
def share_of_everything(matrix: np.ndarray) -> np.ndarray:
    return false_positives(matrix) / matrix.sum()


@false_alarm_rates.mistake("""Your results match swapping rows and columns. A class's false alarms
    are in its column, and its own examples are in its row.""")
def axes_swapped(matrix: np.ndarray) -> np.ndarray:
    return false_alarm_rates(matrix.T)


@false_alarm_rates.mistake("""Your false alarms are right, but you divide by everything outside the
    class's column. The examples of the other classes are everything outside its row.""")
def outside_the_column(matrix: np.ndarray) -> np.ndarray:
    return false_positives(matrix) / (matrix.sum() - matrix.sum(axis=0))


@false_alarm_rates.mistake("""Your results match 1 less the detection rate. That counts the misses
    of a class. Its false alarms are examples of other classes.""")
def misses(matrix: np.ndarray) -> np.ndarray:
    return 1 - detection_rates(matrix)


@false_alarm_rates.mistake("""Your true negatives come from the diagonal alone. Mixing up two other
    classes is a true negative too, since it raises no alarm for this one.""")
def diagonal_negatives(matrix: np.ndarray) -> np.ndarray:
    return false_positives(matrix) / (false_positives(matrix) + matrix.trace() - matrix.diagonal())


@false_alarm_rates.mistake("""Your results divide the false alarms by the class's own examples.
    False alarms happen to the examples of the other classes, so divide by the number of those.""")
def over_own_examples(matrix: np.ndarray) -> np.ndarray:
    return (matrix.sum(axis=0) - np.diag(matrix)) / matrix.sum(axis=1)


@false_alarm_rates.mistake("""Your true negatives are too few. Taking away a class's row and its
    column removes their shared cell twice, so it has to be added back once.""")
def diagonal_taken_twice(matrix: np.ndarray) -> np.ndarray:
    alarms = matrix.sum(axis=0) - np.diag(matrix)
    return alarms / (matrix.sum() - matrix.sum(axis=1) - np.diag(matrix))


@false_alarm_rates.right
def without_the_row(matrix: np.ndarray) -> list[float]:
    others = [np.delete(matrix, k, axis=0) for k in range(len(matrix))]
    return [rest[:, k].sum() / rest.sum() for k, rest in enumerate(others)]


@false_alarm_rates.right
def from_true_negatives(matrix: np.ndarray) -> np.ndarray:
    negatives = matrix.sum() - matrix.sum(axis=0) - matrix.sum(axis=1) + matrix.diagonal()
    return 1 - negatives / (negatives + false_positives(matrix))


# precision_recall


@chapter.exercise(
    points=2,
    section="Three better questions",
    example=(INSPECTOR,),
    hint="""
    You have already written one of the two, under another name. The other has the same top line,
    and asks how often each answer was given.
    """,
    explanation="""
    Recall is the detection rate, and precision is the same diagonal over the column totals. An
    empty column has 0 on the diagonal too, so dividing it by 1 gives 0 and changes nothing else.
    """,
)
def precision_recall(matrix: np.ndarray) -> Pair:
    r"""Return the precision and the recall of each class.

    $$\text{precision} = \frac{\mathrm{TP}}{\mathrm{TP} + \mathrm{FP}}, \quad
    \text{recall} = \frac{\mathrm{TP}}{\mathrm{TP} + \mathrm{FN}}$$

    - `matrix` is a square array of counts, with true classes as rows and predicted classes as
      columns. There are at least two classes, and each has at least one example.
    - Return `(precision, recall)`: two 1-D arrays, each with one unrounded value for each class.
    - A class that is never predicted has a precision of $0/0$. Give either 0 or `nan` for it.
    """
    alarms = np.sum(matrix, axis=0)
    return np.diagonal(matrix) / np.maximum(alarms, 1), detection_rates(matrix)


@precision_recall.accept
def zero_or_nan(matrix: np.ndarray) -> tuple[object, np.ndarray]:
    precision, recall = precision_recall(matrix)
    if matrix.any(axis=0).all():
        return precision, recall
    columns = zip(precision.tolist(), matrix.T, strict=True)
    return [value if column.any() else OneOf([0.0, np.nan]) for value, column in columns], recall


@precision_recall.cases("every class is predicted several times")
def all_predicted(rng: Generator) -> Cases:
    yield from two_classes(rng)
    for classes in (3, 3, 4, 6):
        yield counts(rng, classes)


@precision_recall.cases("a class is predicted once, or never")
def seldom_predicted(rng: Generator) -> Cases:
    for classes in (2, 3, 4):
        for times in (0, 1):
            matrix, k = counts(rng, classes), rng.integers(classes)
            matrix[:, k] = 0
            matrix[k, k] = times
            yield matrix


SWAPPED = """Your precision and recall have changed places. Precision comes first, and is measured
    down a column: of the times we gave this answer, how often was it right?"""


@precision_recall.mistake(SWAPPED)
def swapped(matrix: np.ndarray) -> Pair:
    return precision_recall(matrix)[::-1]


@precision_recall.mistake(SWAPPED)
def swapped_with_nan(matrix: np.ndarray) -> Pair:
    return detection_rates(matrix), detection_rates(matrix.T)


@precision_recall.mistake("""Your results are for class 1 alone. Let each class take a turn at being
    positive, and return two arrays with a value for every class.""")
def one_class_only(matrix: np.ndarray) -> tuple[float, float]:
    return detection_rates(matrix.T)[1], detection_rates(matrix)[1]


@precision_recall.mistake("""Your precision matches 1 less the false-alarm rate. That is measured
    against the other classes' examples. Precision is measured against the alarms raised.""")
def specificity(matrix: np.ndarray) -> Pair:
    return 1 - false_alarm_rates(matrix), detection_rates(matrix)


@precision_recall.mistake("""Your precision is the same as your recall. They share a top line, but
    one divides by the row totals and the other by the column totals.""")
def same_axis(matrix: np.ndarray) -> Pair:
    return detection_rates(matrix), detection_rates(matrix)


@precision_recall.mistake("""Your function divides by zero when a class is never predicted. Treat
    that class separately, and give it a precision of 0 or nan.""")
def raises_on_an_empty_column(matrix: np.ndarray) -> tuple[list[float], np.ndarray]:
    return row_by_row(matrix.T), detection_rates(matrix)


@precision_recall.right
def by_transposing(matrix: np.ndarray) -> Pair:
    return detection_rates(matrix.T), detection_rates(matrix)


@precision_recall.right
def with_an_epsilon(matrix: np.ndarray) -> np.ndarray:
    return np.array([matrix.diagonal() / (matrix.sum(axis=axis) + 1e-9) for axis in (0, 1)])


# bit_features


@chapter.exercise(
    points=2,
    section="Feature engineering",
    example=(np.array([1, 6, 13]), 4),
    hint="""
    The digit that is worth 4 is `x // 4 % 2`. What is each column worth? You can build the columns
    one at a time, or divide a column of numbers by a row of place values.
    """,
    explanation="""
    Dividing by a place value moves that digit to the end, and the remainder after dividing by 2
    reads it off. A column of numbers against a row of place values fills the whole table.
    """,
)
def bit_features(x: np.ndarray, n_bits: int) -> np.ndarray:
    """Turn each number into a row of its binary digits.

    - `x` is a 1-D array of at least one integer, each from 0 to `2**n_bits - 1`.
    - `n_bits` is from 1 to 30, so a table of every possible pattern may not fit in memory.
    - Return a 2-D array of the numbers 0 and 1, with a row for each item of `x`, and `n_bits`
      columns. The digits are in their written order, with zeros in front to fill the row, so the
      last column is the one that is worth 1.
    """
    place_values = 2 ** np.arange(n_bits)[::-1]
    return x[:, None] // place_values % 2


@bit_features.cases("there are ten digits")
def ten_digits(rng: Generator) -> Cases:
    yield np.array([0, 1, 1023]), 10
    for n in (1, 2, 3, 5, 8, 12):
        yield rng.integers(1024, size=n), 10


@bit_features.cases("there are more or fewer than ten digits")
def other_lengths(rng: Generator) -> Cases:
    yield np.array([1, 6]), 3
    yield np.array([1, 0, 1]), 1
    for n_bits in (2, 4, 5, 8, 12, 17, 30):
        yield rng.integers(2**n_bits, size=3), n_bits


@bit_features.mistake("""Your digits are in reverse order. Write each number as you would on paper,
    with the digit that is worth 1 last.""")
def smallest_digit_first(x: np.ndarray, n_bits: int) -> np.ndarray:
    return bit_features(x, n_bits)[:, ::-1]


@bit_features.mistake("""Your function always gives ten digits. The number of columns should be
    `n_bits`.""")
def always_ten(x: np.ndarray, n_bits: int) -> np.ndarray:
    return bit_features(x, 10)


@bit_features.mistake("""Your entries are place values, such as 4 and 8, where they should be 1.
    Masking with `&` picks out a digit, but leaves it in its place.""")
def masked_only(x: np.ndarray, n_bits: int) -> np.ndarray:
    return x[:, None] & 2 ** np.arange(n_bits)[::-1]


@bit_features.mistake("""Your digits are right, but they are text. A model needs numbers, so convert
    each character with `int`.""")
def as_text(x: np.ndarray, n_bits: int) -> np.ndarray:
    return np.array([list(f"{number:0{n_bits}b}") for number in x])


@bit_features.mistake("""Your rows are filled up with zeros at the end, which changes the number.
    The zeros go in front.""")
def padded_behind(x: np.ndarray, n_bits: int) -> np.ndarray:
    return np.array([[int(digit) for digit in f"{number:b}".ljust(n_bits, "0")] for number in x])


@bit_features.right
def through_text(x: np.ndarray, n_bits: int) -> list[list[int]]:
    return [[int(digit) for digit in np.binary_repr(number, n_bits)] for number in x]


@bit_features.right
def column_by_column(x: np.ndarray, n_bits: int) -> np.ndarray:
    return np.column_stack([x & 1 << place > 0 for place in reversed(range(n_bits))])


@chapter.finale
def reveal_the_digits() -> None:
    """Reveal the digits, a few at a time.

    A linear model learns to count ones from 90 examples. We show it only the first four binary
    digits, then eight, then all ten, and test it on all 1,024 inputs. Watch the counts gather on
    the diagonal. Which classes are the last to be detected, and why?
    """
    import matplotlib.pyplot as plt

    digits = np.array(bit_features(np.arange(1024), 10), dtype=int)
    target = digits.sum(axis=1)
    train = np.random.default_rng(0).integers(1024, size=90)

    fig, axes = plt.subplots(2, 3, figsize=(8, 5.4), sharey="row", layout="constrained")
    for shown, (top, bottom) in zip((4, 8, 10), axes.T, strict=True):
        X = np.column_stack([np.ones(1024), digits[:, :shown]])
        weights = np.linalg.lstsq(X[train], target[train], rcond=None)[0]
        predicted = (X @ weights).round().clip(0, 10).astype(int)
        matrix = np.array(confusion_matrix(target, predicted, 11))

        top.imshow(np.sqrt(matrix), cmap="Blues")  # The root keeps small counts visible.
        top.set(title=f"{shown} digits", xlabel="Predicted class")
        bottom.plot(detection_rates(matrix), "o-", label="Detection rate")
        bottom.plot(precision_recall(matrix)[0], "x:", label="Precision")
        bottom.plot(false_alarm_rates(matrix), "s--", label="False-alarm rate")
        bottom.set(xlabel="Class", xticks=range(0, 11, 2))
    axes[0, 0].set(ylabel="True class")
    axes[1, 0].set(ylabel="Rate")
    fig.legend(handles=bottom.lines, loc="outside lower center", ncols=3)
    plt.show()
