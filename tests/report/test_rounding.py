"""Parts add up to their total."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.model.result import Marked, Row
from autograder.model.student import Student
from autograder.model.verdict import Status, Verdict
from tests.samples import RIGHT

NAMES = ("entropy", "conditional_entropy", "information_gain")


def test_three_thirds_make_one_point(grade):
    options = [f for n in NAMES for f in ("--exercise", n, "--points", f"{n}={1 / 3}")]
    done = grade({"a.py": RIGHT}, *options)
    assert [done.rows[0][c] for c in (*NAMES, "total", "max")] == ["0.34", "0.33", "0.33", "1", "1"]
    assert [done.exercise("a", name)["max"] for name in NAMES] == [0.34, 0.33, 0.33]
    page = Path("out/feedback/a.html").read_text(encoding="utf-8")
    assert "1 / 1" in page and page.count("0.34 / 0.34") == 1 and page.count("0.33 / 0.33") == 2


@given(
    st.lists(
        st.tuples(
            st.sampled_from([0, 0.125, 1 / 3, 1, 2.5]), st.fractions(0, 1, max_denominator=7)
        ),
        min_size=1,
        max_size=12,
    )
)
def test_rounding_neither_makes_nor_loses_points(parts):
    verdicts = {
        str(n): Verdict(str(n), points, Status.PARTIAL, float(credit))
        for n, (points, credit) in enumerate(parts)
    }
    row = Row(Student("a"), Marked(verdicts), "a.html")
    shown = row.marked.verdicts
    assert row.total == pytest.approx(sum(verdict.score for verdict in shown.values()))
    assert row.maximum == pytest.approx(sum(points for points, _ in parts), abs=0.00501)
    exact = {name: verdicts[name].credit * shown[name].points for name in verdicts}
    assert row.total == pytest.approx(sum(exact.values()), abs=0.00501)
    assert all(abs(row.score(name) - exact[name]) < 0.01 for name in verdicts)
    assert row.marked.rounded() == row.marked
