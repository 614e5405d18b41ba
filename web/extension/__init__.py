"""The Sphinx extension that turns a stock Jupyter Book into this course's site."""

from typing import Any

from sphinx.application import Sphinx

from . import (
    downloads,
    edition,
    explorers,
    folds,
    published,
    questions,
    quiz,
    solutions,
    theme,
    try_it,
    wheel,
    workbench,
    workbooks,
)


def setup(app: Sphinx) -> dict[str, Any]:
    features = (
        downloads,
        edition,
        explorers,
        folds,
        published,
        questions,
        quiz,
        solutions,
        theme,
        try_it,
        wheel,
        workbench,
        workbooks,
    )
    for feature in features:
        feature.setup(app)
    return {"parallel_read_safe": True}
