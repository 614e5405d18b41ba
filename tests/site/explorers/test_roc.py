"""The threshold explorer: its arithmetic against scikit-learn, and its page on a phone."""

import numpy as np
from numpy.testing import assert_allclose
from sklearn import metrics

from tests.site.explorers.tools import drag_to_right_end, figures, numbers, press
from web.extension.explorers import lesson_data

PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True, "is_mobile": True}


def test_curves_areas_and_matrices_match_scikit_learn(js):
    rng = np.random.default_rng(0)
    tied = {"positives": rng.integers(-3, 12, 30) / 2, "negatives": rng.integers(-9, 5, 50) / 2}
    batches = [*lesson_data("roc").values(), tied]
    results = js(
        "batches.map((b) => [rocCurve(b), areaUnder(rocCurve(b)), countAlarms(b, 0.5)])",
        batches=batches,
    )
    for batch, (curve, area, counts) in zip(batches, results, strict=True):
        scores = np.concatenate([batch["positives"], batch["negatives"]])
        labels = np.arange(len(scores)) < len(batch["positives"])
        expected = metrics.roc_curve(labels, scores, drop_intermediate=False)[:2]
        assert_allclose(np.transpose(curve), expected)
        assert_allclose(area, metrics.roc_auc_score(labels, scores))
        matrix = [[counts["tn"], counts["fp"]], [counts["fn"], counts["tp"]]]
        assert matrix == metrics.confusion_matrix(labels, scores >= 0.5).tolist()


def test_the_matrix_and_the_point_move_with_the_threshold_on_one_screen(show):
    page = show("roc", **PHONE)
    cells = page.locator("td b")
    assert cells.all_inner_texts() == ["2", "1", "1", "2"]
    assert numbers(page) == [0.67, 0.33, 0.67]
    top = page.locator(".explorer-controls").bounding_box()["y"]
    rates = page.get_by_role("status").locator("dl").bounding_box()
    assert rates["y"] + rates["height"] - top < 650

    # At 0.40 the two tied parts come in together.
    press(page, "Threshold", *["ArrowLeft"] * 4)
    assert cells.all_inner_texts() == ["2", "1", "1", "2"]
    press(page, "Threshold", "ArrowLeft")
    assert cells.all_inner_texts() == ["1", "2", "0", "3"]

    press(page, "Threshold", *["ArrowRight"] * 5)
    page.get_by_label("Common").tap()
    assert numbers(page) == [0.84, 0.16, 0.84]
    page.get_by_label("Rare").tap()
    assert numbers(page) == [0.85, 0.16, 0.1]
    drag_to_right_end(page, page.locator(".draggable"))
    assert figures(page) == ["0.00", "0.00", "none"]
