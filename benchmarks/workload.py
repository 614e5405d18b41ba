"""One assignment and a made-up class, written out for each of the three graders."""

import json
import random
from pathlib import Path
from typing import Any

from autograder.model.codec import decode
from autograder.model.key import ExerciseKey
from autograder.model.show import show

SETUP = """import matplotlib.pyplot as plt
import numpy as np
from sklearn.tree import DecisionTreeClassifier"""

# Each exercise's signature and right body, and the edit that turns the body into a mistake.
ANSWERS = {
    "entropy": (
        "labels",
        "p = np.unique(labels, return_counts=True)[1] / len(labels)\n    return -p @ np.log2(p)",
        ("log2", "log"),
    ),
    "conditional_entropy": (
        "feature, labels",
        "masks = [feature == value for value in np.unique(feature)]\n"
        "    return sum(mask.mean() * entropy(labels[mask]) for mask in masks)",
        ("mask.mean() * ", ""),
    ),
    "information_gain": (
        "feature, labels",
        "return entropy(labels) - conditional_entropy(feature, labels)",
        ("entropy(labels) -", "1 -"),
    ),
    "gini": (
        "labels",
        "p = np.unique(labels, return_counts=True)[1] / len(labels)\n    return 1 - p @ p",
        ("1 - ", ""),
    ),
    "slope_through_origin": ("x, y", "return x @ y / (x @ x)", ("x @ x", "y @ y")),
}
MISTAKE_RATE = 0.1
# In the second class, these stand above the answers, so that no grader can leave them out.
EXPERIMENTS = [
    """X = np.random.default_rng(0).normal(size=(2000, 10))
y = X[:, 0] * X[:, 1] > 0
trees = [DecisionTreeClassifier(max_depth=d).fit(X[:1000], y[:1000]) for d in range(1, 9)]""",
    """plt.plot([tree.score(X[1000:], y[1000:]) for tree in trees])
plt.savefig("scores.png")""",
    """plt.scatter(X[:, 0], X[:, 1], c=trees[-1].predict(X))
plt.show()""",
]


def answers_of(student: int) -> dict[str, str]:
    rng, answers = random.Random(student), {}
    for name, (parameters, body, edit) in ANSWERS.items():
        body = body.replace(*edit) if rng.random() < MISTAKE_RATE else body
        # The docstring makes every answer's text unique, so that nothing can be cached.
        answers[name] = (
            f'def {name}({parameters}):\n    """Made-up student {student}."""\n    {body}'
        )
    return answers


def assertions(exercise: ExerciseKey) -> list[str]:
    """The very cases that we grade with, as the peers' tests."""
    return [
        f"assert abs({exercise.name}({', '.join(map(_literal, decode(case.arguments)))})"
        f" - {case.reference!r}) < 1e-5"
        for case in exercise.cases
    ]


def _literal(value: Any) -> str:
    return f"np.array({value.tolist()!r})" if hasattr(value, "tolist") else show(value, None)


def write_notebook(path: Path, cells: list[tuple[str, dict[str, Any]]]) -> None:
    blank: dict[str, Any] = {"cell_type": "code", "outputs": [], "execution_count": None}
    notebook = {
        "cells": [blank | {"source": source, "metadata": metadata} for source, metadata in cells],
        "metadata": {
            "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}
        },
        "nbformat": 4,
        "nbformat_minor": 4,
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook), encoding="utf-8")


def opening_cells(experiments: bool) -> list[str]:
    return [SETUP, *EXPERIMENTS] if experiments else [SETUP]


def write_class(folder: Path, size: int, experiments: bool) -> None:
    for student in range(size):
        sources = [*opening_cells(experiments), *answers_of(student).values()]
        write_notebook(folder / f"s{student}.ipynb", [(source, {}) for source in sources])
