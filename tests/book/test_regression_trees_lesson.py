"""The lesson reproduces values worked out by hand, and its experiments show what it claims."""

import re

import pytest

from chapters.course_penguins import penguins


@pytest.fixture
def row(printed):
    def read(name):
        line = re.search(rf"^{name} +([-\d. ]+)$", printed("regression_trees"), re.MULTILINE)[1]
        return [float(number) for number in line.split()]

    return read


def test_the_cuts_at_the_stall(row):
    assert row("20") == [12, 32, 20, 100]
    assert row("26") == pytest.approx([92 / 5, 40, 21.6, 5 / 36 * 21.6**2])


def test_no_depth_extrapolates(row):
    stump, middling, full = map(row, ["Depth 1", "Depth 3", "Fully grown"])
    assert middling[0] < min(stump[0], full[0])
    assert full[0] == pytest.approx(3 * 2**0.5, abs=0.2)
    assert min(stump[1], middling[1], full[1]) > 3 * row("Straight line")[1]


def test_a_gap_can_be_a_clue(row):
    drop, fill, flag, decide = map(row, ["Drop", "Fill", "Fill and flag", "Tree decides"])
    assert drop[1] > drop[0] > fill[1] > max(flag[1], decide[1])


def test_the_ticket_fools_impurity(row):
    assert row("ticket")[0] / row("male")[0] == pytest.approx(2, abs=0.3)


def test_the_table_is_whole():
    birds = penguins()
    assert birds["species"].value_counts().tolist() == [152, 124, 68]
    assert birds.isna().sum().tolist() == [0, 0, 2, 2, 2, 2, 11]
