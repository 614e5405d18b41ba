"""The Sphinx extension that turns a stock Jupyter Book into this course's site."""

import gc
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
    # A build makes millions of objects and keeps most, so frequent collections only slow it.
    gc.set_threshold(100_000)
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
