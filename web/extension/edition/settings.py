"""The parts of _config.yml that Jupyter Book does not read for us, checked."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import yaml
from sphinx.errors import ConfigError

from .pages import is_workbook, source_of

WITH_SOLUTIONS, WITHOUT_SOLUTIONS, NO_DOWNLOAD = "with solutions", "without solutions", "none"
# No name before an @, since a password there would be published.
REPOSITORY = re.compile(r"https?://[\w.:-]+/[\w.~%+/-]+")
MOMENT = re.compile(r"\d{4}-\d\d-\d\d( \d\d:\d\d(:00)?)?")
WEEK = timedelta(days=7)


@dataclass(frozen=True)
class Week:
    chapters: tuple[str, ...]  # as pages, such as "chapters/entropy"
    begins: date | None = None
    due: date | None = None  # a datetime if it has a time of day
    problems_due: date | None = None
    note: str = ""


@dataclass(frozen=True)
class Settings:
    repository: str
    branch: str
    download: str
    start: date | None
    weeks: tuple[Week, ...]
    description: str


def mistake(place: str, what: str) -> ConfigError:
    return ConfigError(f"In _config.yml, {place}: {what}")


def suggestion(word: object, known: Collection[str]) -> str:
    close = get_close_matches(str(word), known, n=1)
    return f" Did you mean {close[0]}?" if close else ""


def read_settings(root: Path) -> Settings:
    path = root / "_config.yml"
    try:
        config = (yaml.safe_load(path.read_bytes()) if path.exists() else None) or {}
    except (yaml.YAMLError, ValueError) as error:  # A date that does not exist is a ValueError.
        raise ConfigError(f"_config.yml cannot be read: {error}") from None
    if not isinstance(config, dict):
        raise ConfigError("_config.yml must hold names and values, such as title: My course")
    _refuse_misplaced(config)
    schedule = _entries(config.get("schedule"), ("start", "weeks"), "schedule")
    start = _day(schedule.get("start"), "schedule, start")
    repository = config.get("repository") or {}
    if not isinstance(repository, dict):
        raise mistake("repository", "put the address on the next line, indented, after url:")
    address = str(repository.get("url") or "")
    if address and not REPOSITORY.fullmatch(address):
        wanted = "give the address that a browser opens, from https:// on, with no name or password"
        raise mistake("repository, url", f"{wanted}.")
    download = config.get("source_download", WITHOUT_SOLUTIONS)
    if download not in (choices := (WITHOUT_SOLUTIONS, WITH_SOLUTIONS, NO_DOWNLOAD)):
        raise mistake("source_download", f"{download!r} is not one of: {', '.join(choices)}.")
    weeks = _weeks(schedule.get("weeks") or [], start, root)
    if not isinstance(description := config.get("description") or "", str):
        raise mistake("description", "put its text in quotes.")
    branch = str(repository.get("branch") or "")
    return Settings(address, branch, download, start, weeks, description.strip())


def _refuse_misplaced(config: dict[Any, Any]) -> None:
    """Jupyter Book ignores a setting that it does not know, so a deadline could vanish unseen."""
    ours = ("schedule", "source_download", "repository", "description")
    for name in config:
        if name in ("start", "weeks"):
            raise mistake(name, "indent this under a line that says schedule:")
        if name not in ours and get_close_matches(str(name), ours, cutoff=0.8):
            raise mistake(name, f"there is no such setting.{suggestion(name, ours)}")


def _entries(value: Any, known: tuple[str, ...], place: str) -> dict[str, Any]:
    choices = ", ".join(known)
    if not isinstance(value, dict | None):
        raise mistake(place, f"expected names and values ({choices}), but found {value!r}.")
    for name in value or {}:
        if name not in known:
            advice = suggestion(name, known) or f" Choose from: {choices}."
            raise mistake(place, f"there is no setting called {name}.{advice}")
    return value or {}


def _moment(value: object, place: str) -> date | None:
    if value is None:
        return None
    text = str(value).strip().replace("T", " ")
    if not (found := MOMENT.fullmatch(text)):
        raise mistake(place, f'write "{value}" as "2027-03-15", or as "2027-03-15 17:00".')
    try:
        return datetime.fromisoformat(text) if found[1] else date.fromisoformat(text)
    except ValueError as error:
        raise mistake(place, f'there is no "{value}": {error}.') from None


def _day(value: object, place: str) -> date | None:
    if isinstance(day := _moment(value, place), datetime):
        raise mistake(place, f'give the day alone, as "{day:%Y-%m-%d}".')
    return day


def _chapters(value: object, root: Path, place: str) -> tuple[str, ...]:
    names = value if isinstance(value, list) else [] if value is None else [value]
    pages = []
    for name in map(str, names):
        page = re.sub(r"\.(ipynb|md)$", "", name if "/" in name else f"chapters/{name}")
        if is_workbook(page) or not source_of(root, page):
            lessons = [p.stem for p in root.glob("chapters/*.ipynb") if not is_workbook(p.stem)]
            advice = " Put a list in [brackets]." if "," in name else suggestion(name, lessons)
            raise mistake(place, f"there is no chapter called {name}.{advice}")
        pages.append(page)
    return tuple(pages)


def _weeks(listed: object, start: date | None, root: Path) -> tuple[Week, ...]:
    if not isinstance(listed, list):
        raise mistake("schedule, weeks", "begin each week with a dash, as in - chapters: [entropy]")
    weeks: list[Week] = []
    for number, value in enumerate(listed, 1):
        place = f"week {number} of the schedule"
        entry = _entries(value, ("chapters", "date", "due", "problems_due", "note"), place)
        last = weeks[-1].begins if weeks else None
        begins = _day(entry.get("date"), f"{place}, date") or (last + WEEK if last else start)
        if last and begins and begins <= last:
            raise mistake(place, f"its date, {begins}, is not after the week before, {last}.")
        chapters = _chapters(entry.get("chapters"), root, place)
        due = {
            name: _moment(entry.get(name), f"{place}, {name}") for name in ("due", "problems_due")
        }
        for name, moment in due.items():
            if moment and not chapters:
                raise mistake(place, f"it has {name}, but no chapters whose work could be due.")
            if moment and begins and moment.toordinal() < begins.toordinal():
                raise mistake(place, f"{name} is {moment}, before the week begins on {begins}.")
        problems_due, note = due["problems_due"] or due["due"], str(entry.get("note") or "")
        weeks.append(Week(chapters, begins, due["due"], problems_due, note))
        for page in chapters:
            if sum(bool(w.problems_due) for w in weeks if page in w.chapters) > 1:
                raise mistake(place, f"{Path(page).name} has a deadline in an earlier week too.")
    return tuple(weeks)
