"""The lesson's six parts, and 1,000 parts from two of its factories."""

from statistics import NormalDist


def spread(centre: float, count: int) -> list[float]:
    """Evenly spaced quantiles, so that the factories differ in their mix and not by luck."""
    scores = NormalDist(centre, 0.1)
    return [round(scores.inv_cdf((i + 0.5) / count), 3) for i in range(count)]


def data() -> dict[str, dict[str, list[float]]]:
    return {
        "Six": {"positives": [0.4, 0.7, 0.9], "negatives": [0.1, 0.4, 0.5]},
        "Common": {"positives": spread(0.6, 500), "negatives": spread(0.4, 500)},
        "Rare": {"positives": spread(0.6, 20), "negatives": spread(0.4, 980)},
    }
