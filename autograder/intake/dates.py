"""Read a date as a person or a spreadsheet wrote it, and refuse to guess."""

import re
import time
import unicodedata
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import partial
from typing import Any

from dateutil import parser, tz

# People mean two hours ahead by GMT+2. dateutil follows POSIX, where it is two hours behind.
_NAMED_OFFSET = re.compile(r"(?i)[ ,]*\(?(?:GMT|UTC?) *([-+]) *(\d[\d:]*)\)?")
# dateutil would drop the minutes of 11.59pm.
_DOTTED_TIME = re.compile(r"(?i)(?<![\d:.])(\d\d?)\.(\d\d)(?= ?[ap]\.?m)")
_YEAR_LAST = re.compile(r"(?<![\d:./-])(\d\d?)([-/. ]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d:])")


class _Doubt(Exception):
    """Says what is wrong with a date. dateutil would reword a ValueError."""


class _NoDefault(datetime):
    """dateutil calls `replace` on its default with what it read. This one lends no part."""

    def replace(self, *_: Any, **read: Any) -> Any:
        if not read.keys() >= {"year", "month", "day"} or not 1971 < read["year"] < 3000:
            raise ValueError
        if "hour" not in read:
            read |= {"hour": 23, "minute": 59, "second": 59}
        return datetime(**read)


def read_time(text: str) -> datetime:
    """A date alone means the end of that day. Without a zone, the time is this machine's."""
    typed = re.sub("[−–]", "-", unicodedata.normalize("NFKC", text)).lstrip("'")
    spelled = _DOTTED_TIME.sub(r"\1:\2", _NAMED_OFFSET.sub(r" \1\2", typed))
    numbers = _YEAR_LAST.search(spelled)
    day_first = bool(numbers and numbers[2] == "." and len(numbers[4]) == 4)
    try:
        read = parser.parse(
            spelled, default=_NoDefault(1, 1, 1), dayfirst=day_first, tzinfos=partial(_zone, typed)
        ).astimezone()
    except _Doubt as doubt:
        raise ValueError(f"{text!r} {doubt}") from None
    except (ValueError, ArithmeticError):
        raise ValueError(f"{text!r} is not a full date. Write it like 2027-03-15 23:59") from None
    if read.year < 2020 and str(read.year) not in text:
        raise ValueError(f"{text!r} does not make its year clear. Write it like 2027-03-15")
    if numbers and not day_first:
        _refuse_two_readings(text, int(numbers[1]), int(numbers[3]), read.year)
    return read


def _zone(text: str, name: str | None, offset: int | None) -> tzinfo | None:
    if offset is None and _NAMED_OFFSET.search(text):
        raise _Doubt("has an offset but no time. Write it like 2027-03-15 23:59 UTC-5")
    if name in ("UTC", "GMT"):
        return UTC
    if offset is not None and (not name or f"({name})" in text):
        return timezone(timedelta(seconds=offset))
    if name in time.tzname and offset is None:
        return tz.tzlocal()
    if name:
        # CST, IST and BST each name several zones, and people write EST all summer.
        raise _Doubt(f"has the zone {name}, which is ambiguous. Write an offset, like UTC-5")
    return None


def _refuse_two_readings(text: str, first: int, second: int, year: int) -> None:
    if first != second and max(first, second) <= 12:
        one, other = datetime(year, first, second), datetime(year, second, first)
        raise ValueError(
            f"{text!r} could be {one:%d %B} or {other:%d %B}. Write it like {one:%Y-%m-%d}"
        )
