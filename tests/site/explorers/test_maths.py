"""The explorers' arithmetic, run in Node, against NumPy, SciPy, pandas and scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from sklearn.metrics import mutual_info_score
from sklearn.model_selection import KFold
from sklearn.tree import DecisionTreeClassifier

from web.extension.explorers import lesson_data


def examples(X, y):
    return [{"x": row, "y": int(label)} for row, label in zip(X, y, strict=True)]


def test_random_draws_have_the_right_distributions(js):
    assert stats.kstest(js("new Random(1).uniforms(20000)"), "uniform").pvalue > 0.001
    assert stats.kstest(js("new Random(1).normals(20000)"), "norm").pvalue > 0.001
    order = js("new Random(1).permutation(30)")
    assert order != sorted(order) == list(range(30))


@pytest.mark.parametrize("seed", range(3))
def test_staircases_match_nearest_neighbour_interpolation(js, seed):
    target = np.array([x.bit_count() for x in range(1024)])
    sample = np.sort(np.random.default_rng(seed).integers(1024, size=90))
    divisors = [g for g in range(1, 91) if 90 % g == 0]
    fits = js("divisors.map((g) => fitGroups(sample, g))", sample=sample[::-1], divisors=divisors)
    for g, fit in zip(divisors, fits, strict=True):
        groups, h = sample.reshape(g, -1), np.full(1024, np.nan)
        h[groups[:, 0]] = h[groups[:, -1]] = target[groups].mean(axis=1).round()
        h = pd.Series(h).interpolate("nearest").ffill().bfill().to_numpy()
        assert fit["predictions"] == h.tolist()
        losses = (h - target) ** 2
        assert_allclose([fit["eIn"], fit["eOut"]], [losses[sample].mean(), losses.mean()])


def test_the_lessons_draw_has_its_published_training_errors(js):
    errors = js("[10, 18, 90].map((g) => fitGroups(x, g).eIn)", x=lesson_data("groups"))
    assert_allclose(errors, [1.59, 1.39, 0], atol=0.005)


def test_a_line_has_its_published_fold_errors(js):
    x = np.linspace(0, 1, 30)
    result = js("crossValidate(x, y, integers(0, 29), 4, 1)", x=x, y=np.sin(2 * np.pi * x))
    errors = [fold["eVal"] for fold in result["folds"]]
    assert_allclose(errors, [0.3554451, 0.33131438, 0.50454257, 0.45905672], atol=1e-8)


@pytest.mark.parametrize("k", [2, 4, 7, 10])
@pytest.mark.parametrize("shuffled", [False, True])
def test_cross_validation_matches_kfold_and_polynomial_fit(js, k, shuffled):
    rng = np.random.default_rng(k)
    x = np.linspace(0, 1, 30)
    y = np.sin(2 * np.pi * x) + rng.normal(0, 0.3, 30)
    order = rng.permutation(30) if shuffled else np.arange(30)
    call = "integers(0, 9).map((degree) => crossValidate(x, y, order, k, degree))"
    for degree, result in enumerate(js(call, x=x, y=y, order=order, k=k)):
        errors = []
        for train, held in KFold(k).split(order):
            h = np.polynomial.Polynomial.fit(x[order[train]], y[order[train]], degree)
            errors.append([np.mean((h(x) - y)[order[rows]] ** 2) for rows in (train, held)])
        assert_allclose([result["eIn"], result["eCv"]], np.mean(errors, axis=0), rtol=1e-5)


@pytest.mark.parametrize(
    ("powers", "bias2", "variance"),
    [([], 0.5, 0), ([0], 0.5, 0.25), ([1], 0.2706, 0.2366), ([0, 1], 0.2067, 1.676)],
)
def test_two_points_of_a_sine_give_the_known_bias_and_variance(js, powers, bias2, variance):
    def midpoints(count):
        return (np.arange(count) + 0.5) * 2 / count - 1

    # Quadrature over all pairs of points. The two grids never coincide, so every line is defined.
    call = """((f) => decompose(
        first.flatMap((a) => second.map((b) => grid.map(fitPowers([a, b], [f(a), f(b)], powers)))),
        grid.map(f)))((x) => Math.sin(Math.PI * x))"""
    parts = js(call, first=midpoints(64), second=midpoints(65), grid=midpoints(100), powers=powers)
    found = [np.mean(parts["bias2"]), np.mean(parts["variance"])]
    assert_allclose(found, [bias2, variance], atol=0.002)


def test_least_squares_matches_numpy(js):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(25, 20)), rng.normal(size=25)
    assert_allclose(js("leastSquares(columns)(y)", columns=X.T, y=y), np.linalg.lstsq(X, y)[0])


def test_expected_errors_under_noise(js):
    expected = {"eIn": 2, "eOut": 6, "eOutNewInputs": 4 * 19 / 9}
    assert js("expectedErrors(10, 20, 4)") == pytest.approx(expected)
    assert js("[19, 20].every((d) => expectedErrors(d, 20, 1).eOutNewInputs === Infinity)")


@pytest.mark.parametrize(("d", "n", "sigma"), [(10, 20, 1), (20, 20, 0.6), (3, 100, 1.2)])
def test_simulated_noise_agrees_with_the_theorem(js, d, n, sigma):
    result = js("simulateNoise(d, n, sigma, 4000, 1)", d=d, n=n, sigma=sigma)
    expected = [sigma**2 * (1 - d / n), sigma**2 * (1 + d / n)]
    assert_allclose([result["eIn"], result["eOut"]], expected, rtol=0.025, atol=1e-12)


def test_entropy_matches_scipy_and_bounds_the_code_length(js):
    counts = np.random.default_rng(0).integers([1, 1, 0, 0], 8, size=(100, 4))
    entropy, length = np.transpose(js("all.map((c) => [entropy(c), codeLength(c)])", all=counts))
    assert_allclose(entropy, stats.entropy(counts, base=2, axis=1))
    assert np.all((entropy - 1e-12 <= length) & (length < entropy + 1))
    known = [[8, 4, 2, 2], [9, 0, 1], [3, 3, 3, 3], [10, 9, 2, 11]]
    assert js("all.map(codeLength)", all=known) == [1.75, 1, 2, 2]


def test_gains_match_mutual_information(js):
    rows = lesson_data("build-tree")
    features = ["Weather", "Wind", "Temperature", "Humidity"]
    gains = js('names.map((f) => informationGain(rows, f, "Play"))', rows=rows, names=features)
    days = pd.DataFrame(rows)
    assert_allclose(gains, [mutual_info_score(days[f], days["Play"]) / np.log(2) for f in features])
    assert_allclose(gains, [0.4, 0.1245, 0.1145, 0.0349], atol=5e-5)


def test_every_split_of_a_grid_is_as_good_as_scikit_learns(js):
    def check(node):
        X, y = ([row[part] for row in node["examples"]] for part in "xy")
        stump = DecisionTreeClassifier(max_depth=1).fit(X, y).tree_
        assert node["gini"] == pytest.approx(stump.impurity[0])
        assert ("split" in node) == (stump.node_count == 3)
        if "split" in node:
            children = [node["split"]["left"], node["split"]["right"]]
            left_over = sum(child["gini"] * len(child["examples"]) for child in children)
            assert left_over == pytest.approx(stump.impurity[1:] @ stump.n_node_samples[1:])
            for child in children:
                check(child)

    cells = np.indices((4, 4)).reshape(2, -1).T
    xor = (cells[:, 0] >= 2) != (cells[:, 1] >= 2)
    grids = [examples(cells, y) for y in [xor, *np.random.default_rng(0).integers(2, size=(8, 16))]]
    for tree in js("grids.map((grid) => grow(grid))", grids=grids):
        check(tree)


def test_accuracy_by_size_matches_best_first_growth(js):
    patients = np.array(lesson_data("tree-size"))
    # Jitter parts equal values. Past a dozen splits, nodes are so small that gains tie anyway.
    X = patients[:, :2] + np.random.default_rng(0).normal(0, 1e-3, (len(patients), 2))
    y = patients[:, 2]
    train, test = (X[:262], y[:262]), (X[262:], y[262:])
    curves = js("accuracyBySize(train, test, 12)", train=examples(*train), test=examples(*test))
    for splits in range(1, 13):
        model = DecisionTreeClassifier(max_leaf_nodes=splits + 1, random_state=0).fit(*train)
        found = [curves["train"][splits], curves["test"][splits]]
        assert_allclose(found, [model.score(*train), model.score(*test)])
