"""What people type. The page's reader is tested on the same file."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.author import Choice, Number
from autograder.judge.reading import CannotRead, readings

CASES = json.loads(Path(__file__).with_name("readings.json").read_bytes())
NUMBER = Number(1).part("")


def read(text, part):
    try:
        return readings(text, part)
    except CannotRead:
        return None


def test_numbers():
    assert {text: read(text, NUMBER) for text in CASES["numbers"]} == CASES["numbers"]


@pytest.mark.parametrize("case", CASES["choices"])
def test_choices(case):
    part = Choice(case["options"], right=case["options"][0]).part("")
    assert {text: (read(text, part) or [None])[0] for text in case["typed"]} == case["typed"]


@given(st.floats(-1e9, 1e9), st.integers(0, 6), st.sampled_from(["", ","]), st.booleans())
def test_a_number_is_read_back_however_it_is_written(number, places, grouping, is_european):
    text = f"{number:{grouping}.{places}f}"
    if is_european:
        text = text.translate(str.maketrans(",.-", " ,−"))
    assert float(f"{number:.{places}f}") in readings(text, NUMBER)
