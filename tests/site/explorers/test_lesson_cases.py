"""The arithmetic and data behind the lessons' worked cases, against the scientific libraries."""

import itertools

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, stats
from sklearn import metrics
from sklearn.datasets import make_moons
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import KFold
from sklearn.tree import DecisionTreeClassifier

from web.extension.explorers import lesson_data


def test_melons_follow_the_lessons_table_and_rules_are_scored_on_them(js):
    call = """((melons) => [melons, scoreRules(melons.slice(0, 50)), MELON_RULES])(
        linspace(0.005, 0.995, 100).map((_, i, all) => melonAt(all[(37 * i) % 100])))"""
    melons, scores, rules = js(call)
    sound, ripe = np.transpose(melons)
    assert stats.contingency.crosstab(sound, ripe).count.tolist() == [[24, 6], [16, 24], [3, 27]]
    wrong = np.array([np.isin(sound, rule) != ripe for rule in rules])
    assert_allclose(scores["eIn"], wrong[:, :50].mean(axis=1))
    assert_allclose(scores["eOut"], [0.57, 0.75, 0.49, 0.33, 0.67, 0.51, 0.25, 0.43])
    assert scores["chosen"] == wrong[:, :50].sum(axis=1).argmin()


def test_a_line_is_found_just_when_a_linear_program_finds_one(js):
    rng = np.random.default_rng(0)
    # So small a board often puts points in a row.
    pegs = np.indices((4, 4)).reshape(2, -1).T
    boards = [pegs[:3], pegs[:4], pegs[[0, 3, 12, 5]]]
    boards += [rng.permutation(pegs)[:n] for n in [3, 4, 4] * 5]
    call = """boards.map((points) => [obstacle(points), allLabellings(points.length).map(
        (labels) => [labels, partingLine(points, labels) ?? null])])"""
    made = {}
    for points, (obstacle, results) in zip(boards, js(call, boards=boards), strict=True):
        rows = np.column_stack([np.ones(len(points)), points])
        for labels, line in results:
            signs = 2 * np.c_[labels] - 1
            found = optimize.linprog([0, 0, 0], -signs * rows, -abs(signs), bounds=(None, None))
            assert found.success == bool(line)
            if line and len(set(labels)) == 2:
                assert (points @ line["normal"] > line["offset"]).tolist() == labels
        made.setdefault(obstacle, set()).add(sum(bool(line) for _, line in results))
    assert made == {"none": {8}, "crossing": {14}, "inside": {14}, "row": {6, 8, 12}}


@pytest.mark.parametrize("case", [(20, 0.75, 0.05), (400, 0.9, 0.005), (200, 0.5, 0.5)])
def test_the_factorys_matrix_has_the_rates_asked_for(js, case):
    faulty, detection, false_alarm = case
    call = "[inspectParts(1000, f, r, a), bayesPrecision(f / 1000, r, a)]"
    counts, precision = js(call, f=faulty, r=detection, a=false_alarm)
    cells = [counts[name] for name in ["tn", "fp", "fn", "tp"]]
    truth, said = np.repeat([0, 0, 1, 1], cells), np.repeat([0, 1, 0, 1], cells)
    assert (len(truth), truth.sum()) == (1000, faulty)
    rates = metrics.confusion_matrix(truth, said, normalize="true")[:, 1]
    assert_allclose(rates, [false_alarm, detection])
    assert precision == pytest.approx(metrics.precision_score(truth, said))


def test_two_questions_get_the_sum_of_the_majorities_right(js):
    rows = lesson_data("diary")
    days = pd.DataFrame(rows)
    pairs = list(itertools.permutations(days.columns.drop("Play"), 2))
    call = """pairs.map(([a, b]) => diaryTree(rows, a, [b, b, b])).map(
        (tree) => rows.filter((day) => leafFor(tree, day).label === day.Play).length)"""
    expected = [pd.crosstab([days[a], days[b]], days["Play"]).max(axis=1).sum() for a, b in pairs]
    assert js(call, rows=rows, pairs=pairs) == expected


def test_a_turned_grid_grows_a_tree_that_scikit_learn_can_grow(js):
    angles = list(range(0, 91, 5))
    call = "angles.map(turnedGrid).map((grid) => [grid.map((e) => e.x), leaves(grow(grid)).length])"
    grid = np.indices((5, 5)).reshape(2, -1).T - 2
    above = grid[:, 1] > grid[:, 0]
    for angle, (points, leaves) in zip(angles, js(call, angles=angles), strict=True):
        turned = (grid @ [1, 1j]) * np.exp(-1j * np.radians(angle))
        assert_allclose(np.array(points) @ [1, 1j], turned, atol=1e-8)
        # The seed settles ties between equally good cuts.
        models = (DecisionTreeClassifier(random_state=seed) for seed in range(20))
        assert leaves in (model.fit(points, above).get_n_leaves() for model in models)


def test_the_ballot_is_the_lessons_forest(js):
    data = lesson_data("ballot")
    forest = RandomForestClassifier(100, max_features=None, random_state=0)
    forest.fit(*make_moons(200, noise=0.3, random_state=0))
    fresh = make_moons(5000, noise=0.3, random_state=1)
    # Thresholds are rounded to hundredths, which moves none past the centre of a cell.
    centres = (np.random.default_rng(0).integers(-30, 50, size=(200, 2)) + 0.5) / 20
    votes = js("runningVotes(trees, centres)", trees=data["trees"], centres=centres)
    for size in [100, 10, 3, 1]:
        forest.estimators_ = forest.estimators_[:size]
        assert_allclose(np.divide(votes[size], size), forest.predict_proba(centres)[:, 1])
        for name, model in [("together", forest), ("alone", forest.estimators_[-1])]:
            assert data[name][size - 1] / data["fresh"] == pytest.approx(1 - model.score(*fresh))
    assert 8 < min(data["together"] + data["alone"]) / 50 < max(data["alone"]) / 50 < 20  # the axis


@pytest.mark.parametrize(("n", "rate"), [(53, 0.99), (10, 0.7), (1000, 0.985)])
def test_intervals_and_their_coverage_match_scipy(js, n, rate):
    counts, uniforms = np.arange(n + 1), np.linspace(0.01, 0.99, 20)
    call = """[integers(n - 10, n).map((count) => wilsonInterval(count, n)),
        [simpleInterval, wilsonInterval].map((recipe) => coverageOf(recipe, n, rate)),
        uniforms.map((u) => countAt(binomialChances(n, rate), u))]"""
    ends, coverage, drawn = js(call, n=n, rate=rate, uniforms=uniforms)
    wilson = [stats.binomtest(k, n).proportion_ci(method="wilson") for k in counts[-11:]]
    assert_allclose(ends, wilson, atol=1e-4)
    seen, chances = counts / n, stats.binom.pmf(counts, n, rate)
    holds = [abs(seen - rate) <= 1.96 * np.sqrt(p * (1 - p) / n) for p in (seen, rate)]
    assert_allclose(coverage, holds @ chances)
    assert drawn == stats.binom.ppf(uniforms, n, rate).tolist()


def test_exact_bias_and_variance_match_the_lesson_and_a_simulation(js):
    exact = lesson_data("bias-variance")
    lesson = [[0.5, 0], [0.5, 0.25], [0.2706, 0.2366], [0.2067, 1.6763]]
    assert_allclose([parts[0] for parts in exact.values()], lesson, atol=0.001)
    grid = np.linspace(-0.99, 0.99, 100)
    inputs = np.random.default_rng(0).uniform(-1, 1, size=(1500, 5))
    fits = np.array([np.polyval(np.polyfit(x, np.sin(np.pi * x), 1), grid) for x in inputs])
    terms = ((fits - fits.mean(axis=0)) ** 2).mean(axis=1)
    assert js("varianceError(fits, columnMeans(fits))", fits=fits) == pytest.approx(
        stats.sem(terms)
    )
    assert exact["ax + b"][3][1] == pytest.approx(terms.mean(), abs=3 * stats.sem(terms))


@pytest.mark.parametrize("k", [2, 4, 7])
def test_the_shuffle_is_scikit_learns(k):
    folds = [held.tolist() for _, held in KFold(k, shuffle=True, random_state=0).split(range(30))]
    assert [sorted(fold) for fold in np.array_split(lesson_data("folds"), k)] == folds
