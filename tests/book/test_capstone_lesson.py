"""The lesson reproduces values worked out independently of it, and those that its prose quotes."""

import pytest


@pytest.mark.parametrize(
    "line",
    [
        # From the description that comes with the data.
        "569 rows, 30 features",
        "malignant 212 rows",
        "benign    357 rows",
        # A perfect score has the Wilson interval from n / (n + z²) to 1.
        f"detection rate   100.0% ({53 / (53 + 1.96**2):.1%} to 100.0%)",
        # Whole numbers that the prose and the final report quote.
        "within reach: 5 leaves",
        "below 1/21 228 3",
        "1/21 to 1/2 36 2",
        "above 1/2 3 154",
        "cancers found 53 of 53",
        "false alarms 15 of 90",
    ],
)
def test_prints(printed, line):
    assert " ".join(line.split()) in " ".join(printed("capstone").split())
