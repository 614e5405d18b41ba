"""What a right table may look like, and what a wrong one is told."""

import numpy as np
import pandas as pd
import pytest

from autograder.author import Chapter
from autograder.author.keys import exercise_key
from autograder.judge import judge
from autograder.model.answer import attempt_from
from autograder.model.limits import Limits
from autograder.run.calls import answer_here

BIRDS = pd.DataFrame(
    {
        "kind": ["b", "a", "b", "c", "a", "b"],
        "sex": ["f", "m", "m", "f", "m", "f"],
        "kg": [5.0, 3.0, 6.0, np.nan, 5.0, 4.0],
        "eggs": [2, 0, 0, 5, 2, 2],
        "seen": pd.date_range("2020-01-01", periods=6),
    }
)


def verdict_on(reference, answer, given=BIRDS, **options):
    exercise = Chapter("c", "C").exercise(points=1, example=(given,), **options)(reference)
    exercise.cases("always")(lambda rng: [given])
    key = exercise_key(exercise)
    return judge(key, attempt_from(answer_here(answer, key.inputs(), Limits()), Limits()))


def means(t):
    return t.groupby("kind")[["kg", "eggs"]].mean()


def flat_means(t):
    return t.groupby("kind", as_index=False)["kg"].mean()


def pairs(t):
    return t.groupby(["kind", "sex"])["eggs"].sum()


def two_headings(t):
    return t.groupby("kind")[["kg"]].agg(["min", "max"])


def counts(t):
    return t["kind"].value_counts()


def egg_counts(t):
    return pd.Series(t["eggs"].to_numpy()).value_counts()


def heavy(t):
    return t[t["kg"] > 4]


def by_weight(t):
    return t.sort_values("kg")


def by_two(t):
    return t.sort_values(["kg", "kind"])


def ranked_means(t):
    return t.groupby("kind")["eggs"].sum().sort_values(ascending=False)


def doubled(t):
    return t["eggs"] * 2


def daily(t):
    return t.set_index("seen")["kg"]


def bands(t):
    return pd.cut(t["kg"], [0, 4, 9]).value_counts()


def as_array(t):
    return t[["kg", "eggs"]].to_numpy(), t["eggs"].tolist()


@pytest.mark.parametrize(
    ("reference", "answer"),
    [
        (means, lambda t: means(t)[["eggs", "kg"]].iloc[::-1]),
        (means, lambda t: means(t).reset_index()),
        (means, lambda t: means(t).rename_axis(None).convert_dtypes()),
        (means, lambda t: means(t.astype({"kind": "category"}))),
        (flat_means, lambda t: t.groupby("kind", sort=False)[["kg"]].mean()),
        (pairs, lambda t: pairs(t).swaplevel().sort_index()),
        (pairs, lambda t: pairs(t).reset_index()),
        (pairs, lambda t: pairs(t).to_dict()),
        (two_headings, lambda t: two_headings(t).reset_index()),
        (counts, lambda t: t.groupby("kind").size()),
        (counts, lambda t: {"a": 2, "c": 1, "b": 3}),
        (egg_counts, lambda t: t.groupby("eggs").size()),
        (heavy, lambda t: heavy(t).reset_index(drop=True).astype({"sex": "string"})),
        (by_weight, lambda t: by_two(t).reset_index(drop=True)),
        (ranked_means, lambda t: ranked_means(t).rename("other")),
        (doubled, lambda t: [2 * n for n in t["eggs"]]),
        (daily, lambda t: dict(zip(t["seen"].dt.date, t["kg"], strict=True))),
        (bands, lambda t: bands(t).sort_index()),
        (as_array, lambda t: (t[["kg", "eggs"]], t["eggs"])),
    ],
)
def test_a_right_table_passes(reference, answer):
    assert (verdict := verdict_on(reference, answer)), verdict.text()


@pytest.mark.parametrize(
    ("reference", "answer", "words"),
    [
        (means, lambda t: means(t).rename(columns={"kg": "Kg"}), "lacks the column 'kg'"),
        (means, lambda t: means(t).assign(n=1), "should not have the column 'n'"),
        (means, lambda t: means(t).replace(4.0, 7.0), "7.0 in column 'kg', row 'a', but should"),
        (means, lambda t: means(t).fillna(0), "row 'c', but should have a missing value"),
        (means, lambda t: means(t).dropna(), "lacks the row 'c'"),
        (means, lambda t: means(t).reset_index(drop=True), "lacks the row 'a'"),
        (means, lambda t: means(t).to_numpy(), "should be a DataFrame"),
        (means, lambda t: means(t)["kg"], "is a Series"),
        (flat_means, lambda t: flat_means(t).rename(columns={"kind": "k"}), "column 'kind'"),
        (pairs, lambda t: pairs(t).droplevel("sex"), "1 level of row labels"),
        (counts, lambda t: counts(t).tolist(), "should be a Series"),
        (egg_counts, lambda t: egg_counts(t).reset_index(drop=True), "lacks the row"),
        (heavy, lambda t: heavy(t).reset_index(), "drop=True"),
        (heavy, lambda t: t[t["kg"] >= 4], "has 4 rows, but should have 3"),
        (heavy, lambda t: heavy(t).astype({"seen": str}), "column 'seen'"),
        (by_weight, lambda t: t, "wrong order"),
        (by_two, lambda t: t.sort_values(["kg", "kind"], ascending=[True, False]), "wrong order"),
        (ranked_means, lambda t: ranked_means(t).sort_index(), "wrong order"),
        (doubled, lambda t: sorted(doubled(t)), "wrong order"),
    ],
)
def test_a_wrong_table_is_told_where(reference, answer, words):
    verdict = verdict_on(reference, answer)
    assert not verdict.credit and words in verdict.advice


def test_the_author_may_set_the_order():
    assert verdict_on(by_weight, lambda t: t, row_order="any")
    assert not verdict_on(means, lambda t: means(t).iloc[::-1], row_order="same")


def test_a_statement_that_asks_for_an_order_gets_it():
    def commonest(t):
        """Count each kind, most common first."""
        return t["kind"].value_counts()

    tied = pd.DataFrame({"kind": list("abccd")})
    assert verdict_on(commonest, lambda t: {"c": 2, "d": 1, "b": 1, "a": 1}, tied)
    assert not verdict_on(commonest, lambda t: counts(t).sort_index(), tied)


def test_an_argument_arrives_as_it_was_written():
    given = BIRDS.assign(
        size=pd.Categorical(list("slslss"), ["s", "m", "l"], ordered=True),
        ring=pd.array([1, None, 3, 4, 5, 6], dtype="Int64"),
        note=pd.array(["x", None, *"abcd"], dtype="string"),
        local=BIRDS["seen"].dt.tz_localize("Europe/Paris"),
        month=BIRDS["seen"].dt.to_period("M"),
        age=BIRDS["seen"] - BIRDS["seen"][0],
    )
    for table in (given, given.set_index(["kind", "seen"]), given.iloc[:0], given["size"]):

        def is_the_same(t, table=table):
            is_frame = isinstance(table, pd.DataFrame)
            (pd.testing.assert_frame_equal if is_frame else pd.testing.assert_series_equal)(
                t, table
            )
            return len(t)

        assert verdict_on(lambda t: len(t), is_the_same, table)


def test_changing_the_frame_earns_a_warning():
    def in_place(t):
        t["eggs"] *= 2
        return t["eggs"]

    verdict = verdict_on(doubled, in_place)
    assert verdict and "changes the `t`" in verdict.notes[0]


def test_without_tables_in_the_key_a_series_is_its_values():
    assert verdict_on(lambda x: x * 2, lambda x: pd.Series(x * 2, [5, 3]), np.array([1, 2]))
