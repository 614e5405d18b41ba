"""Nothing that a child sends can crash the judge, or earn marks without the right values."""

import json
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.grading.job import Job
from autograder.grading.marker import Marker
from autograder.judge import judge
from autograder.model.answer import Attempt
from autograder.model.key import practice_key
from autograder.model.limits import Limits
from autograder.model.student import Upload
from autograder.run.launch import open_process
from autograder.submission.work import Work

KEY = practice_key()
WORDS = [
    "records",
    "value",
    "error",
    "message",
    "lines",
    "limit",
    "printed",
    "forbidden",
    "parameters",
    "checked",
    "judge",
    "seen",
    "bound",
    "stubs",
    "defined",
    "line",
    "changed",
    "entropy",
    "ask",
    "question",
    "array",
    "dtype",
    "shape",
    "tuple",
    "dict",
    "set",
    "opaque",
    "seed",
    "rule",
    "fields",
    "f",
    "i",
    "U",
    "O",
    "b",
    "time",
    "feature",
    "branches",
    "default",
]
scalars = (
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(WORDS)
    | st.text(max_size=4)
)
junk = st.recursive(
    scalars,
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(WORDS), inner, max_size=4)
    ),
    max_leaves=12,
)
values = st.recursive(
    scalars,
    lambda inner: st.one_of(
        st.lists(inner, max_size=4),
        st.fixed_dictionaries({"tuple": st.lists(inner, max_size=3)}),
        st.fixed_dictionaries({"set": st.lists(inner, max_size=3)}),
        st.fixed_dictionaries({"dict": st.lists(st.tuples(scalars, inner).map(list), max_size=3)}),
        st.builds(
            lambda items, kind, flat: {
                "array": items,
                "dtype": kind,
                "shape": [len(items)] if flat else [1, -1],
            },
            st.lists(inner, max_size=4),
            st.sampled_from("bifUO"),
            st.booleans(),
        ),
    ),
    max_leaves=12,
)
record = junk | st.fixed_dictionaries({"value": values})
records = st.fixed_dictionaries({"records": st.lists(record, max_size=3)})
lines = st.binary(max_size=30) | (junk | records).map(lambda m: json.dumps(m).encode())
SEEN = {
    "handle": 0,
    "names": {"entropy": "here"},
    "packages": [],
    "stateful": False,
    "is_own": True,
    "parameters": [],
    "code": "",
}


def conversation(results):
    """All that an honest child says of one cell, which defines `entropy` and checks it."""
    messages = [
        {"ready": True},
        {"checked": "entropy", "seen": SEEN},
        {"records": [{"value": result} for result in results]},
        {"error": None, "bound": [], "stubs": [], "defined": {"entropy": SEEN}},
        {"seen": {"entropy": SEEN}},
    ]
    return [json.dumps(message).encode() for message in messages]


@pytest.fixture(scope="module")
def verdict_after():
    """What the grader makes of a first child that says these lines. Any that follow are real."""
    marker = Marker(Job(KEY.select(exercises=["entropy"])))

    def mark(lines):
        def impostor(stdin, stdout, stderr):
            os.write(stdout, b"\n".join(lines) + b"\n")
            return os.getpid(), lambda: 0

        def start(*_):
            del marker.launcher.start
            process = open_process(impostor)
            process.kill = lambda: None
            return process

        marker.launcher.start = start
        work = Work(Upload({"a.py": b"def entropy(labels):\n    return -1"}))
        return marker.mark(work, ["entropy"]).verdicts["entropy"]

    yield mark
    marker.close()


def test_the_impostor_is_believed_when_it_has_the_right_values(verdict_after):
    """Or the next test would never get past its opening."""
    assert verdict_after(conversation(case.reference for case in KEY["entropy"].cases))


@settings(max_examples=120)
@given(honest=st.integers(1, 5), rest=st.lists(lines, max_size=4))
def test_any_stream_of_bytes(verdict_after, honest, rest):
    opening = conversation([-1.0] * len(KEY["entropy"].cases))
    verdict = verdict_after(opening[:honest] + rest * 10)
    assert verdict.score == 0 and verdict.html()


@pytest.mark.parametrize("name", KEY.exercises)
@settings(max_examples=25)
@given(sent=st.lists(values, min_size=1, max_size=3))
def test_any_plain_data_for_any_exercise(name, sent):
    attempt = Attempt()
    try:
        for number in range(len(KEY[name].cases)):
            attempt.add({"value": sent[number % len(sent)]}, Limits())
    except ValueError:
        return  # The session reports this as interference.
    verdict = judge(KEY[name], attempt)
    assert not verdict and verdict.text().encode()
    assert len(sent) > 1 or verdict.score == 0
