"""Every problem on trees is solved again, from its statement alone and by another route."""

import base64
import importlib
import itertools
import re
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from scipy.optimize import brentq
from scipy.stats import bernoulli, binomtest, entropy
from sklearn.metrics import mutual_info_score
from sklearn.tree import DecisionTreeClassifier

from autograder.author.problem import DrawnProblem
from solutions.id3 import id3

LESSONS = "entropy decision_trees id3 gini_cart inductive_bias overfitting capstone"
QUESTIONS = [
    question
    for lesson in LESSONS.split()
    for question in importlib.import_module(f"solutions.{lesson}_problems").chapter.questions
]
PROBLEMS = [question for question in QUESTIONS if isinstance(question, DrawnProblem)]
PLOTS = [question for question in QUESTIONS if getattr(question, "kind", "") == "plot"]
SEEDS = range(10)


class Statement:
    def __init__(self, markdown):
        self.text = " ".join(re.sub(r"\(data:[^)]*\)", "", markdown).split())
        lines = [line[2:-2].split(" | ") for line in markdown.splitlines() if line.startswith("|")]
        if lines:
            rows = [[float(c) if re.fullmatch(r"[\d.]+", c) else c for c in r] for r in lines[2:]]
            self.table = pd.DataFrame(rows, columns=lines[0])
            self.rows = self.table.set_index(lines[0][0])

    def word(self, pattern):
        return re.search(pattern, self.text)[1]

    def number(self, pattern):
        return float(self.word(pattern.replace("#", r"(\d+(?:\.\d+)?)")))

    def tree(self):
        """From the picture's description. A question is (text, branches), and a leaf is text."""
        sentences = iter(
            self.word(r"!\[A decision tree\. From the root, (.*?)\.\]").split(". From ")
        )

        def read():
            question, ends = next(sentences).split(": ", 1)
            found = [
                re.match(r"(\w+) leads to the (\w+) (.*)", e).groups() for e in ends.split("; ")
            ]
            return question, {a: text if kind == "leaf" else read() for a, kind, text in found}

        return read()


def integers(text):
    return [int(n) for n in re.findall(r"\d+", text)]


def leaves(tree):
    return [tree] if isinstance(tree, str) else [x for t in tree[1].values() for x in leaves(t)]


def depth(tree):
    return 0 if isinstance(tree, str) else 1 + max(map(depth, tree[1].values()))


def predict(tree, answer):
    return tree if isinstance(tree, str) else predict(tree[1][answer(tree[0])], answer)


def prunings(tree):
    """Every way to prune, as a list of new leaves, each with the old leaves that it pools."""
    below = [] if isinstance(tree, str) else itertools.product(*map(prunings, tree[1].values()))
    return [[leaves(tree)], *(list(itertools.chain(*choice)) for choice in below)]


def training_counts(pool):
    return np.sum([integers(leaf)[-2:] for leaf in pool], axis=0)


def gains(rows):
    return {f: mutual_info_score(rows[f], rows.iloc[:, -1]) / np.log(2) for f in rows.columns[:-1]}


def grown(rows):
    """ID3 by scikit-learn's gains, with ties to the left."""
    if rows.iloc[:, -1].nunique() == 1:
        return rows.iloc[0, -1]
    scores = {f: round(gain, 9) for f, gain in gains(rows).items() if rows[f].nunique() > 1}
    best = max(scores, key=scores.get)
    return best, {value: grown(group) for value, group in rows.groupby(best)}


def stump(x, y, weights=None):
    tree = DecisionTreeClassifier(max_depth=1).fit(np.c_[x], y, weights).tree_
    sizes = tree.weighted_n_node_samples
    left = tree.impurity[1:] @ sizes[1:] / sizes[0]
    return tree.threshold[0], left


def entropy_of_a_bird_count(s):
    share = s.rows.Visits[s.word(r"bird was a (\w+)").capitalize()] / s.rows.Visits.sum()
    return -np.log2(share), entropy(s.rows.Visits, base=2)


def digits_above_the_floor(s):
    lengths = s.rows["Code word"].str.strip("`").str.len()
    return np.average(lengths, weights=s.rows.Probability), entropy(s.rows.Probability, base=2)


def gain_of_a_split(s):
    before, (gain,) = entropy(s.rows.iloc[:, -1].value_counts(), base=2), gains(s.rows).values()
    return before, before - gain, gain


def best_by_gain_ratio(s):
    ratios = s.rows.iloc[:, 1] / s.rows.iloc[:, 0].map(lambda c: entropy(integers(c), base=2))
    return ratios[s.word(r"`ratio` of (\w+)")], ratios.idxmax()


def rows_down_a_tree(s):
    wrong = [predict(s.tree(), row.get) != row.iloc[-1] for _, row in s.rows.iterrows()]
    return depth(s.tree()), np.mean(wrong)


def accuracy_of_three_leaves(s):
    total = s.number("counted # orders")
    labellings = itertools.product(range(3), repeat=3)
    right = {labels: s.rows.to_numpy()[range(3), labels].sum() for labels in labellings}
    return max(right[k, k, k] for k in range(3)) / total, max(right.values()) / total


def inputs_that_get_yes(s):
    inputs = itertools.product(*s.rows.Values.str.split(", "))
    rows = [dict(zip(s.rows.index, values, strict=True)) for values in inputs]
    return [sum(predict(s.tree(), row.get) == "Yes" for row in rows)]


def trees_on_two_features(s):
    def count(sizes):
        rooted = (count(sizes[:i] + sizes[i + 1 :]) ** size for i, size in enumerate(sizes))
        return s.number("# grades") + sum(rooted)

    a, b = s.number("has # values"), s.number(r"has #\. A")
    return count([a]), count([a, b])


def label_without_a_branch(s):
    def default(tree):
        labels = [leaf.split()[0] for leaf in leaves(tree) for _ in range(*integers(leaf))]
        (label,) = pd.Series(labels).mode()
        return label

    return default(s.tree()[1]["Far"]), default(s.tree())


def error_that_id3_cannot_remove(s):
    rows = [
        [a, b, label]
        for a, b, yes, no in s.table.to_numpy()
        for label in ["Yes"] * int(yes) + ["No"] * int(no)
    ]

    def label(node, row):
        is_leaf = not isinstance(node, dict)
        return node if is_leaf else label(node["branches"][row[node["feature"]]], row)

    tree = id3(np.array(rows)[:, :2], np.array(rows)[:, 2])
    return [np.mean([label(tree, row) != row[2] for row in rows])]


def next_question_of_id3(s):
    root = s.word(r"put (\w+) at the root")
    assert pd.Series(gains(s.rows)).idxmax() == root
    scores = pd.Series(gains(s.rows[s.rows[root] == s.word(r"in the (\w+) branch")]))
    return scores.idxmax(), scores.max()


def whole_tree_by_id3(s):
    tree = grown(s.rows)
    return tree[0], len(leaves(tree)), depth(tree)


def gini_of_a_crate(s):
    kinds = np.arange(s.table.shape[1])
    bags = np.repeat(kinds, s.table.iloc[0].astype(int)), kinds
    return [np.mean(bag[:, None] != bag) for bag in bags]


def area_of_the_boxes(s):
    tree = s.tree()

    def label(**point):
        return predict(tree, lambda q: "yes" if point[q[0]] <= integers(q)[0] else "no")

    area = sum(label(x=x + 0.5, y=y + 0.5) == "Wet" for x in range(10) for y in range(10))
    return label(x=s.number("x = #"), y=s.number("y = #")), area


def gini_against_error_rate(s):
    counts = {q.split()[0]: integers(" ".join(row)) for q, row in s.rows.iterrows()}
    scores = pd.Series({q: stump([0, 0, 1, 1], [1, 0, 1, 0], c)[1] for q, c in counts.items()})
    right = pd.Series({q: max(c[:2]) + max(c[2:]) for q, c in counts.items()})
    return scores.idxmin(), scores.min(), right.idxmax() if right.nunique() > 1 else "They tie"


def threshold_by_gini(s):
    return s.table.Minutes.nunique() - 1, *stump(s.table.Minutes, s.table.Good)


def functions_that_fit_the_table(s):
    values = [v.split(", ") for v in re.findall(r"\((.*?)\)", s.text)]
    inputs = list(itertools.product(*values[:3]))
    functions = np.array(list(itertools.product(["Yes", "No"], repeat=len(inputs))))
    for *x, label in s.rows.to_numpy():
        functions = functions[functions[:, inputs.index(tuple(x))] == label]
    return len(functions), np.sum(functions[:, inputs.index(tuple(values[3]))] == "Yes")


def chance_of_a_fluke(s, nodes, rows, error):
    """As a multiple of what the confidence allows."""
    trees = (s.number("# yes-or-no") + 2) ** nodes
    return trees * np.exp(-error * rows) / (1 - s.number("#% confidence") / 100)


def promise_of_a_small_tree(s):
    nodes, rows = s.number("at most # nodes"), s.number("all # training")
    return [brentq(lambda error: np.log(chance_of_a_fluke(s, nodes, rows, error)), 0, 1)]


def nodes_that_the_rows_can_buy(s):
    rows, error = s.number("draw # independent"), s.number("error of at most #")
    return [max(n for n in range(120) if chance_of_a_fluke(s, n, rows, error) <= 1)]


def price_of_a_rumour(s):
    evenings = [
        [top, foot, cat, stairs]
        for top, foot, stairs, home, away in s.table.to_numpy()
        for cat in ["in"] * int(home) + ["out"] * int(away)
    ]
    rows = pd.DataFrame(evenings, columns=["Top", "Foot", "Cat", "Stairs"])
    (size,) = {len(leaves(grown(r))) for r in (rows, rows.iloc[:, [2, 1, 0, 3]])}
    return max(gains(rows).values()), 2 * size - 1


def rival_that_proves_overfitting(s):
    e_in, e_out = s.rows.loc[s.word(r"`gap` of (\w+)")]
    (rival,) = s.rows.index[(s.rows.iloc[:, 0] > e_in) & (s.rows.iloc[:, 1] < e_out)]
    return e_out - e_in, rival


def cost_of_memorized_noise(s):
    flip, share = s.number("probability #"), s.number("#% land") / 100
    chances = np.outer([1 - flip, flip], [1 - flip, flip])
    single = 1 - np.trace(chances)
    return single, np.average([single, flip], weights=[share, 1 - share])


def pruning_on_validation_rows(s):
    def mistakes(pool):
        held = s.rows.loc[[integers(leaf)[0] for leaf in pool]].sum()
        return held.iloc[training_counts(pool).argmin()]

    return min((sum(map(mistakes, pools)), len(pools)) for pools in prunings(s.tree()))[::-1]


def weakest_link_of_a_tree(s):
    def questions(tree):
        below = [t for t in tree[1].values() if not isinstance(t, str)]
        return [tree, *itertools.chain(*map(questions, below))]

    def rent(tree):
        kept = sum(training_counts([leaf]).min() for leaf in leaves(tree)) / 40
        cut = training_counts(leaves(tree)).min() / 40
        return brentq(lambda a: kept + a * len(leaves(tree)) - (cut + a), 0, 1)

    assert training_counts(leaves(s.tree())).sum() == 40
    return min((rent(tree), tree[0]) for tree in questions(s.tree()))[::-1]


def cheapest_crack_detector(s):
    missed = s.number("which # are cracked") - s.rows["Cracks found"]
    costs = missed * s.number("crack costs #") + s.rows["False alarms"]
    return costs.idxmin(), costs.min()


def threshold_from_two_costs(s):
    alarm, miss, q = s.number("wastes £#"), s.number("costs £#"), s.number("q = #")
    cost, action = min(((1 - q) * alarm, "Send an engineer"), (q * miss, "Leave it alone"))
    return brentq(lambda p: (1 - p) * alarm - p * miss, 0, 1), action, cost


def size_within_one_standard_error(s):
    best = s.rows.Accuracy.max()
    error = bernoulli.std(best) / np.sqrt(s.number("on # rows"))
    return error, s.rows.index[s.rows.Accuracy >= best - error].min()


def error_bar_on_a_detection_rate(s):
    found, missed = s.rows.loc["Blighted"].astype(int)
    return binomtest(found, found + missed).proportion_ci(method="wilson")


@pytest.mark.parametrize("problem", PROBLEMS, ids=lambda problem: problem.name)
def test_the_statement_alone_gives_the_answer(problem):
    for variant in map(problem.draw, SEEDS):
        answers = globals()[problem.name](Statement(variant.statement))
        for part, answer in zip(variant.parts, answers, strict=True):
            if part.options:
                assert part.options[part.right] == answer, variant.statement
            else:
                assert part.right == pytest.approx(answer, abs=2e-5), variant.statement


@pytest.mark.parametrize("problem", PROBLEMS, ids=lambda problem: problem.name)
def test_variants_differ_and_read_well(problem):
    variants = [problem.draw(seed) for seed in range(200)]
    assert len({variant.in_full for variant in variants}) >= 100
    for parts in zip(*(variant.parts for variant in variants), strict=True):
        rights = pd.Series([part.right for part in parts])
        assert rights.value_counts(normalize=True).max() < 0.7
    for text in (f"{variant.statement}\n{variant.working}" for variant in variants):
        for svg in re.findall(r"base64,([^)]*)", text):
            ElementTree.fromstring(base64.b64decode(svg))
        prose = re.sub(r"\(data:[^)]*\)", "", text)
        slips = r"(?<![\d.])1 (rows|leaves|nodes|mistakes|questions)|[-+] -\d|\d{10}|\de-\d|^\d+\. "
        assert not re.search(slips, prose, re.MULTILINE), prose


@pytest.mark.parametrize("question", PLOTS, ids=lambda question: question.name)
def test_a_model_plot_can_be_drawn(question):
    plt.switch_backend("agg")
    exec(re.search(r"```python\n(.*)```", question.model_answer, re.DOTALL)[1], {})
    axes = plt.gca()
    plt.close()
    assert len(axes.lines) >= 3
    assert axes.get_xlabel() and axes.get_ylabel() and axes.get_legend()
