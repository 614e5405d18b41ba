"""Encodings, dates and numbers in the tables that an instructor gives. Every name is made up."""

from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.intake.dates import read_time
from autograder.intake.tables import read_number, read_table
from tests.samples import ONLY_ENTROPY, write_files

ENTROPY = ("--exercise", "entropy")


def test_tables_as_people_write_them(grade):
    times = {
        "1001": "2027/03/06 1:30:00 AM GMT+2",
        "1002": "2027/03/05 11:30:00 PM GMT-5",
        "1003": "2027-03-06 05:00 (UTC+05:30)",
        "1004": "2027-03-05 23:30 utc −5",
    }
    rows = [f"{who},=Lab {who[-1]},{time}" for who, time in times.items()]
    roster = ["```csv", "id,section,submitted", "1001,Lecture,", *rows, "```"]
    changes = "student,exercise,points,comment\n1001,entropy,−1.25,OK ✓\n"
    write_files(Path(), {"roster.csv": "\n".join(roster), "changes.csv": changes})
    done = grade(
        {f"{who}.py": ONLY_ENTROPY for who in times},
        *(*ENTROPY, "--roster", "roster.csv", "--adjustments", "changes.csv"),
        *("--due", "2027-03-05 23:59 UTC", "--late-penalty", 50),
    )
    assert done.totals == {"1001": 0.75, "1002": 1, "1003": 2, "1004": 1}
    assert "OK ✓" in done.exercise("1001")["message"]
    first = done.rows[0]
    assert list(first) == [
        *("student", "entropy", "total", "max", "status", "name", "days_late", "late_penalty"),
        *("attention", "submitted", "section"),
    ]
    assert datetime.fromisoformat(first["submitted"]) == datetime(2027, 3, 5, 23, 30, tzinfo=UTC)
    assert [row["section"] for row in done.rows[:2]] == ["Lecture, =Lab 1", "'=Lab 2"]


def test_without_a_deadline_a_doubtful_time_is_left_out(grade):
    Path("roster.csv").write_text("id,submitted\na,2027-03-05 10:00\nb,03/04/2027\n")
    done = grade({"a.py": "", "b.py": ""}, *ENTROPY, "--roster", "roster.csv")
    assert [row["submitted"][:16] for row in done.rows] == ["2027-03-05 10:00", ""]


@given(
    st.text(st.characters(categories=["L", "S", "N"]), min_size=1, max_size=8),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_unicode_comes_back_as_it_was_saved(tmp_path_factory, text, encoding):
    path = tmp_path_factory.getbasetemp() / "unicode.csv"
    path.write_bytes(f"id,name\n1,{text}\n".encode(encoding))
    assert read_table(path, ["id", "name"], "").rows[1] == ["1", text]


@given(
    st.datetimes(datetime(2021, 1, 1), datetime(2040, 1, 1)),
    st.integers(-24, 28),
    st.sampled_from(["%Y-%m-%d %H:%M", "%d.%m.%Y %H:%M", "%A, %d %B %Y, %I:%M %p"]),
    st.sampled_from(["GMT{}", "UTC{}", "UTC {}", "(GMT{})", "{}"]),
)
def test_an_offset_means_hours_ahead_of_utc(time, half_hours, style, zone):
    hours, half = divmod(abs(half_hours), 2)
    offset = f"{'-' if half_hours < 0 else '+'}{hours}{':30' if half else ''}"
    meant = time.replace(second=0, microsecond=0, tzinfo=timezone(timedelta(hours=half_hours / 2)))
    assert read_time(f"{time:{style}} {zone.format(offset)}") == meant


@pytest.mark.parametrize("text", ["2027-03-05 11.59pm", "5. 3. 2027 23:59", "5-Mar-27 23:59"])
def test_other_ways_to_write_a_time(text):
    assert read_time(text) == datetime(2027, 3, 5, 23, 59).astimezone()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("23:59 3/4/2027", "could be 04 March or 03 April"),
        ("05.03.27", "could be 03 May or 05 March"),
        ("27-03-05", "its year"),
        ("March 2027", "not a full date"),
        ("5 March 17:00", "not a full date"),
        ("46450.375", "not a full date"),
        ("2027-03-05 GMT-05", "an offset but no time"),
        ("2027-03-05 23:30 CET+1", "the zone CET"),
    ],
)
def test_a_doubtful_date_is_refused(text, words):
    with pytest.raises(ValueError, match=words):
        read_time(text)


@given(st.integers(-(10**9), 10**9), st.sampled_from([",.", ".,", " ,", "\xa0,", "'."]))
def test_thousands_are_read_in_any_style(hundredths, marks):
    text = f"{hundredths / 100:,.2f}".translate(str.maketrans(",.", marks))
    assert read_number(text) == hundredths / 100


@pytest.mark.parametrize("text", ["1,000", "1_0", "1 2", "1,0.5", "1.2.3", "nan"])
def test_a_doubtful_number_is_refused(text):
    with pytest.raises(ValueError, match=text):
        read_number(text)
