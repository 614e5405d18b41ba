"""Each problem is solved again from its statement alone, by another route than its own."""

import importlib
import math
import re
from itertools import combinations, count, product

import numpy as np
import pytest
from sklearn import metrics
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GridSearchCV, LeaveOneOut, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from solutions._sheet_tools_theory import number_joining_hints

LESSONS = [
    "learning_problem",
    "vc_toy",
    "confusion_matrix",
    "cross_validation",
    "bias_variance",
    "learning_noise",
    "forests",
]
SHEETS = [importlib.import_module(f"solutions.{name}_problems").chapter for name in LESSONS]
QUESTIONS = [question for sheet in SHEETS for question in sheet.questions]
PROBLEMS = {question.name: question for question in QUESTIONS if hasattr(question, "draw")}
PLOTS = {
    question.name: question for question in QUESTIONS if getattr(question, "kind", 0) == "plot"
}
SOLVERS = {}


def solver(function):
    SOLVERS[function.__name__] = function
    return function


def numbers(text):
    return [float(n) if "." in n else int(n) for n in re.findall(r"-?\d+(?:\.\d+)?", text)]


def read(text, template):
    """The numbers that stand where the template has a #, or a list of them where it has a @."""
    pattern = re.escape(template).replace(r"\#", r"(-?\d+(?:\.\d+)?)").replace("@", "(.+?)")
    found = re.search(pattern, " ".join(text.split()))
    return numbers(" ".join(found.groups()))


def cells(text):
    rows = [line.strip("| ").split(" | ") for line in text.splitlines() if line.startswith("|")]
    return [rows[0], *rows[2:]]


def grid(text, first_row=1):
    return np.array([numbers(" ".join(row[1:])) for row in cells(text)[first_row:]])


def pictured(text):
    points = re.findall(r"(Yes|No) at (\d+)", text)
    return np.array([[int(x)] for _, x in points]), np.array([y == "Yes" for y, _ in points])


def smallest(is_enough, low=0.0, high=10.0):
    for _ in range(60):
        middle = (low + high) / 2
        low, high = (low, middle) if is_enough(middle) else (middle, high)
    return high


def hat(X):
    return X @ np.linalg.pinv(X)


def errors_of_least_squares(n, d):
    """For noise of variance 1: what the residuals keep, and what fresh labels meet."""
    fit = hat(np.random.default_rng(0).normal(size=(n, d)))
    return np.sum((np.eye(n) - fit) ** 2) / n, 1 + np.sum(fit**2) / n


@solver
def delivery_training_error(text):
    (slope, start), (x, y) = read(text, "= #x + #$"), grid(text, 0)
    return [metrics.mean_squared_error(y, slope * x + start)]


@solver
def avocado_true_error(text):
    ripe, unripe = grid(text)
    rule = re.search(r'"ripe if (.*?),', text)[1]
    said = [colour.lower() in rule for colour in cells(text)[0][1:]]
    errors = {h: np.where(h, unripe, ripe).sum() for h in product([False, True], repeat=3)}
    return [errors[tuple(said)], min(errors.values())]


@solver
def spam_test_size(text):
    n, risk, wanted = read(text, "on # fresh") + read(text, "of #%") + read(text, "down to #?")

    def holds(size, bar):
        return 2 * math.exp(-2 * size * bar**2) <= risk / 100

    return [smallest(lambda bar: holds(n, bar)), next(m for m in count(1) if holds(m, wanted))]


@solver
def best_rule_guarantee(text):
    sensors, levels, n, wrong = numbers(text)[:4]
    rules, (risk,) = len(list(product(range(sensors), range(levels), "<>"))), read(text, "of #%")
    bar = smallest(lambda bar: 2 * rules * math.exp(-2 * n * bar**2) <= risk / 100)
    return [rules, wrong / n + bar]


@solver
def dichotomies_on_a_sample(text):
    ages, cuts = np.array(read(text, "aged @ days")), np.arange(15.25, 65, 0.5)
    intervals = {tuple((a <= ages) & (ages <= b)) for a, b in combinations(cuts, 2)}
    return [len({tuple(ages >= t) for t in cuts}), len(intervals)]


@solver
def staircase_by_hand(text):
    x, y = grid(text, 0)
    levels = y.reshape(3, 3).mean(axis=1).round().repeat(2)
    edges = x.reshape(3, 3)[:, [0, 2]].reshape(-1, 1)
    model = KNeighborsClassifier(1).fit(edges, levels)
    error = metrics.mean_squared_error(y, model.predict(x[:, None]))
    return [model.predict([read(text, "$x = #$")])[0], error]


@solver
def union_of_intervals_dimension(text):
    def needed(labels):
        return np.sum(np.diff(np.array([0, *labels], int)) == 1)

    k = needed(pictured(text)[1])
    return [k, next(n for n in count(1) if max(map(needed, product([0, 1], repeat=n))) > k) - 1]


@solver
def vc_guarantee_by_hand(text):
    n, error = read(text, "on # independent examples is #.")
    (d,), (risk,) = read(text, "{VC} = #$"), read(text, "of #%")
    growth = sum(math.comb(2 * n, i) for i in range(d + 1))
    return [growth, error + smallest(lambda e: 4 * growth * math.exp(-n * e**2 / 8) <= risk / 100)]


def examples(matrix):
    return (np.repeat(index.ravel(), matrix.ravel()) for index in np.indices(matrix.shape))


@solver
def scanner_three_rates(text):
    true, said = examples(grid(text))
    alarms = said[true == 0].mean()
    return [metrics.recall_score(true, said), alarms, metrics.precision_score(true, said)]


@solver
def inspector_who_beats_a_coin(text):
    rates = grid(text) / read(text, "same # faulty parts and # sound")
    (name,) = (row[0] for row, (r, a) in zip(cells(text)[1:], rates, strict=True) if r > a)
    return [name]


@solver
def birdsong_one_against_rest(text):
    k = [row[0].lower() for row in cells(text)[1:]].index(re.search(r"Take the (\w+)", text)[1])
    (tn, fp), _ = metrics.multilabel_confusion_matrix(*examples(grid(text)))[k]
    return [tn, fp / (fp + tn)]


@solver
def screening_precision_when_rare(text):
    r, a, p = np.array(numbers(text)[:3]) / 100
    weights = [p * r, p * (1 - r), (1 - p) * a, (1 - p) * (1 - a)]
    return [metrics.precision_score([1, 1, 0, 0], [1, 0, 1, 0], sample_weight=weights)]


@solver
def fold_error_by_hand(text):
    y, (fold,) = read(text, "sold @ bicycles"), read(text, "fold # is held")
    scoring = "neg_mean_squared_error"
    errors = -cross_val_score(DummyRegressor(), np.zeros((6, 1)), y, cv=3, scoring=scoring)
    return [errors[fold - 1], errors.mean()]


@solver
def grid_search_winner(text):
    means = grid(text).mean(axis=1)
    return [cells(text)[1 + means.argmax()][0], -means.max()]


@solver
def memorizer_leave_one_out(text):
    X, y = pictured(text)
    copies = 1 + np.isin(X.ravel(), read(text, "melons aged @ are"))
    return [
        1 - cross_val_score(KNeighborsClassifier(1), *data, cv=LeaveOneOut()).mean()
        for data in [(X, y), (X.repeat(copies, axis=0), y.repeat(copies))]
    ]


@solver
def nested_search_cost(text):
    first, second, inner, outer, n = numbers(text)
    sizes = []

    class Counter(DummyRegressor):
        def fit(self, X, y):
            sizes.append(len(X))
            return self

        def score(self, X, y):
            return 0

    settings = {"constant": range(first), "quantile": range(second)}
    search = GridSearchCV(Counter(), settings, cv=inner)
    cross_val_score(search, np.zeros((n, 1)), np.zeros(n), cv=outer)
    return [len(sizes), min(sizes)]


@solver
def spring_slope_by_hand(text):
    x1, y1, x2, y2 = numbers(text)
    return LinearRegression(fit_intercept=False).fit([[x1], [x2]], [y1, y2]).coef_


def expected_error(guesses, target, sigma):
    return np.mean(np.subtract.outer(guesses, [target - sigma, target + sigma]) ** 2)


@solver
def error_parts_at_one_input(text):
    *guesses, target, _, sigma = numbers(text)[:7]
    bias = np.mean(guesses) - target
    return [bias**2, np.var(guesses), expected_error(guesses, target, sigma)]


@solver
def error_parts_across_inputs(text):
    *_, x1, y1, x2, y2, low, high = numbers(text)
    guesses = np.outer([low, high], [x1, x2])
    return [np.mean((guesses.mean(axis=0) - [y1, y2]) ** 2), guesses.var(axis=0).mean()]


@solver
def shrink_or_average(text):
    target, _, _, noise, centre, variance, fits = numbers(text)
    guesses = centre + np.sqrt(variance) * np.array([-1, 1])
    averages = np.mean(list(product(guesses, repeat=fits)), axis=1)
    return [expected_error(each, target, np.sqrt(noise)) for each in (guesses / 2, averages)]


@solver
def crop_expected_errors(text):
    features, _, sigma, n = numbers(text)
    return sigma**2 * np.array(errors_of_least_squares(n, features + 1))


@solver
def hat_matrix_by_hand(text):
    x = np.array(read(text, "the inputs @. So"))
    moved, rise, watched = numbers(text)[-3:]
    model = LinearRegression(fit_intercept=False).fit(x[:, None], x == moved)
    return model.predict([[moved], [watched]]) * [1, rise]


@solver
def noise_from_residuals(text):
    d, n, error = numbers(text)[:3]
    training, fresh = errors_of_least_squares(n, d)
    return [error / training, error / training * fresh]


@solver
def rows_to_near_the_floor(text):
    (d,), (noise,), (limit,) = read(text, "in # f"), read(text, "^2 = #$"), read(text, "most #.")
    return [
        next(n for n in count(d + 2) if noise * (1 + d / (n - lost)) <= limit + 1e-9)
        for lost in (0, d + 1)
    ]


@solver
def bootstrap_chance_left_out(text):
    n, trees = numbers(text)[:2]
    is_in = (np.random.default_rng(0).integers(n, size=(400_000, n)) == 0).any(axis=1).mean()
    return [1 - is_in, trees * is_in]


@solver
def three_tree_majority(text):
    p = np.array(numbers(text))
    return [sum(np.where(r, p, 1 - p).prod() for r in product([0, 1], repeat=3) if sum(r) >= 2)]


@solver
def more_trees_or_less_alike(text):
    def variance(v, rho, trees):
        return np.where(np.eye(trees), v, rho * v).mean()

    v, rho, trees, new_v, new_rho, _ = numbers(text)
    forest = variance(new_v, new_rho, trees)
    return [variance(v, rho, trees), forest, "Yes" if variance(v, rho, 500) < forest else "No"]


@solver
def out_of_bag_by_hand(text):
    labels, wrong = re.findall("Yes|No", text)[:6], []
    for i, (row, label) in enumerate(zip("ABCDEF", labels, strict=True)):
        if votes := [said[i] != label for _, bag, *said in cells(text)[1:] if row not in bag]:
            assert np.mean(votes) != 0.5
            wrong.append(np.mean(votes) > 0.5)
    return [np.mean(wrong)]


@pytest.mark.parametrize("name", PROBLEMS)
def test_the_statement_alone_leads_to_the_answer(name):
    is_simulated = name == "bootstrap_chance_left_out"
    for seed in range(2 if name == "nested_search_cost" else 6):
        variant = PROBLEMS[name].draw(seed)
        for part, found in zip(variant.parts, SOLVERS[name](variant.statement), strict=True):
            if part.options:
                assert found == part.options[part.right]
            else:
                margin = part.within / 2 if is_simulated else 1e-6
                assert found == pytest.approx(part.right, abs=margin)


@pytest.mark.parametrize("name", PROBLEMS)
def test_variants_are_many_and_read_well(name):
    variants = [PROBLEMS[name].draw(seed) for seed in range(200)]
    assert len({variant.in_full for variant in variants}) >= 100
    for variant in variants:
        text = re.sub(r"\(data:.*\)", "", f"{variant.statement}\n{variant.working}")
        assert not re.search(r"[-+] -\d|\.\d{6}|(?m:^\d+\. )", text)
        assert all(line.count("$") % 2 == 0 for line in text.splitlines())
    for index, part in enumerate(variants[0].parts):
        for place in range(len(part.options)):
            share = np.mean([variant.parts[index].right == place for variant in variants])
            assert share == pytest.approx(1 / len(part.options), abs=0.12)


def test_two_slips_that_give_one_number_are_both_named():
    slips = {"Too few.": 2.0, "Too many.": 9.0, "Upside down.": 2.001}
    hints = number_joining_hints(5, 0.01, slips).mistakes
    assert "Too few." in hints[2.0] and "Upside down." in hints[2.0]
    assert hints[9.0] == "Too many."


@pytest.mark.parametrize(
    ("name", "heights"),
    [
        ("growth_functions_plot", [13, 79, 4096]),
        ("shrinkage_trade_off_plot", [4, 1.3]),
        ("three_learning_curves_plot", [1.5, 6.5, 14, 4]),
    ],
)
def test_a_model_plot_shows_what_its_rubric_asks_for(name, heights):
    import matplotlib.pyplot as plt

    figure = plt.figure()
    exec(re.search(r"```python(.*)```", PLOTS[name].model_answer, re.DOTALL)[1], {})
    ends = [line.get_ydata()[end] for line in figure.gca().lines for end in (0, -1)]
    plt.close(figure)
    assert all(np.isclose(ends, height).any() for height in heights)
