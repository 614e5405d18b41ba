"""The lesson's hundred trees on two crescents, and their mistakes on its fresh points."""

from typing import Any

import numpy as np
from sklearn.datasets import make_moons
from sklearn.ensemble import RandomForestClassifier


def _packed(tree: Any, node: int = 0) -> Any:
    left, right = tree.children_left[node], tree.children_right[node]
    if left < 0:
        return int(tree.value[node].argmax())
    threshold = round(float(tree.threshold[node]), 2)  # finer than the map that it is drawn on
    return [int(tree.feature[node]), threshold, _packed(tree, left), _packed(tree, right)]


def data() -> dict[str, Any]:
    points, classes = make_moons(200, noise=0.3, random_state=0)
    fresh, truth = make_moons(5000, noise=0.3, random_state=1)
    forest = RandomForestClassifier(100, max_features=None, random_state=0).fit(points, classes)
    answers = np.array([tree.predict(fresh) for tree in forest.estimators_])
    votes = (2 * answers - 1).cumsum(axis=0) > 0
    return {
        "points": [points[classes == label].round(2).tolist() for label in (0, 1)],
        "trees": [_packed(tree.tree_) for tree in forest.estimators_],
        "alone": (answers != truth).sum(axis=1).tolist(),
        "together": (votes != truth).sum(axis=1).tolist(),
        "fresh": len(truth),
    }
