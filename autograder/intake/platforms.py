"""Recognize a learning platform's download, and sort its files by student."""

import contextlib
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import takewhile
from pathlib import PurePosixPath

from autograder.intake.archives import without_suffix
from autograder.model.errors import InputError
from autograder.model.student import CANVAS, MOODLE, PLAIN, Item, Student

MAX_WRAPPING_FOLDERS = 3

# Each pattern matches a whole path. `file` is the student's own name for the file, if there is one.
_CANVAS_TAIL = re.compile(
    r"(?:(?P<late>LATE|late)_)?(?P<id>\d+|anon_[A-Za-z0-9]+)"
    r"_(?:(?P<upload>\d{3,})_(?P<file>[^/]+)|(?:text|link)\.html)"
)
_CANVAS = re.compile(rf"(?:[^/]*_)?{_CANVAS_TAIL.pattern}")
_MOODLE = re.compile(r"(?P<name>[^/]*?)(?:_(?P<id>\d*))?_assignsubmission_[a-z]+_?/?(?P<file>.*)")
_BLACKBOARD = re.compile(
    r"(?P<prefix>[^/]+)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>[^/]+))"
)
_BRIGHTSPACE = re.compile(
    r"(?P<first>\d+)-(?P<second>\d+) - (?P<name>[^/]+?) ?- "
    r"(?P<time>[^/-]*\d{4}[^/]*?\d{1,4}(?: ?[APap]\.?[Mm]\.?)?)(?:/| - )(?P<file>.*)"
)


@dataclass
class Download:
    platform: str
    students: list[Student]
    unmatched: list[str]

    def __post_init__(self) -> None:
        for student in self.students:
            student.platform, student.download_id = self.platform, student.id


Reader = Callable[[Sequence[Item], str], list[Student]]


def sort_by_student(
    items: Sequence[Item], title: str, is_archive: bool, platform: str | None = None
) -> Download:
    """`title` is the download's own name. `platform` overrides recognition."""
    views = [(list(items), title)]
    while len(views) <= MAX_WRAPPING_FOLDERS and (inner := _unwrapped(views[-1][0])):
        views.append(inner)
    for name, read in _READERS.items():
        for view, folder in views if platform in (None, name.split()[0].lower()) else ():
            students = read(view, folder)
            claimed = {item.path for student in students for item in (student.files or {}).values()}
            files = [item.path for item in view if not item.path.endswith("/")]
            strays = [
                path for path in files if path not in claimed and not _is_platforms_own(name, path)
            ]
            # A few strays are normal. Many mean that the pattern matched by accident.
            if students and (platform or name == "Gradescope" or len(strays) <= len(files) / 2):
                return Download(name, students, strays)
    if platform not in (None, "plain"):
        raise InputError(f"Nothing in {title} is named as {platform} names its downloads.")
    # Zipping a folder of students wraps them in that folder.
    wrapped = (
        is_archive and len(views) > 1 and (views[1][1] == title or len(_tops(views[1][0])) > 1)
    )
    return Download(PLAIN, _plain(views[wrapped][0]), [])


def _tops(items: Iterable[Item]) -> set[str]:
    return {"".join(item.path.partition("/")[:2]) for item in items}


def _unwrapped(items: Sequence[Item]) -> tuple[list[Item], str] | None:
    tops = _tops(items)
    if len(tops) != 1 or not (top := tops.pop()).endswith("/"):
        return None
    return [replace(item, path=item.path[len(top) :]) for item in items if item.path != top], top[
        :-1
    ]


def _is_platforms_own(platform: str, path: str) -> bool:
    """Receipts, indexes and superseded attempts, which are left out on purpose."""
    pattern = {"Blackboard": _BLACKBOARD, "Brightspace": _BRIGHTSPACE, CANVAS: _CANVAS}.get(
        platform
    )
    return path in ("index.html", "submission_metadata.yml") or bool(
        pattern and pattern.fullmatch(path)
    )


def _matches(pattern: re.Pattern[str], items: Iterable[Item]) -> list[tuple[re.Match[str], Item]]:
    return [(match, item) for item in items if (match := pattern.fullmatch(item.path))]


def _gather(uploads: Iterable[tuple[Student, str, Item]]) -> list[Student]:
    """Group files by student id. Where attempts have times, only the latest counts."""
    attempts: dict[str, dict[datetime | None, Student]] = defaultdict(dict)
    for upload, name, item in uploads:
        known = attempts[upload.id].setdefault(upload.submitted, upload)
        known.marked_late |= upload.marked_late
        known.concerns = known.concerns or upload.concerns
        known.attachment = upload.attachment or known.attachment
        if name and known.files is not None:
            known.files[name] = item
    return [_latest(list(by_time.values())) for by_time in attempts.values()]


def _latest(attempts: Sequence[Student]) -> Student:
    *earlier, latest = sorted(attempts, key=lambda a: a.submitted.timestamp() if a.submitted else 0)
    for attempt in earlier:
        if not attempt.submitted:
            # Its date could not be read, so it may be the latest.
            latest.files = (attempt.files or {}) | (latest.files or {})
            latest.concerns += attempt.concerns
    latest.earlier = [attempt for attempt in earlier if attempt.submitted]
    return latest


def _plain(items: Sequence[Item]) -> list[Student]:
    def upload(item: Item) -> tuple[Student, str, Item]:
        top, slash, inside = item.path.partition("/")
        return Student(top if slash else without_suffix(top)), inside if slash else top, item

    return _gather(map(upload, items))


def _canvas(items: Sequence[Item], title: str) -> list[Student]:
    readings = {item: ways for item in items if (ways := _canvas_readings(item.path))}
    # A name or a file name can hold numbers too. The reading whose two numbers are as long as in
    # the rest of the class is the right one.
    clear = Counter(_digits(m) for [m, *others] in readings.values() if not others and m["upload"])

    def oddness(match: re.Match[str]) -> int:
        usual = max(clear, key=clear.__getitem__) if clear else None
        own = _digits(match)
        return sum(abs(a - b) for a, b in zip(own, usual, strict=True)) if usual else own[0] <= 2

    found = [(min(matches, key=oddness), item) for item, matches in readings.items()]
    if not _is_canvas(found):
        return []

    def upload(match: re.Match[str], item: Item) -> tuple[Student, str, Item]:
        name = item.path[: match.start()].removesuffix("_")
        late, attachment = bool(match["late"]), match["upload"] or ""
        return (
            Student(match["id"], name, marked_late=late, attachment=attachment),
            match["file"] or item.path,
            replace(item, upload=int(match["upload"] or 0)),
        )

    return _gather(upload(*pair) for pair in sorted(found, key=lambda p: int(p[0]["upload"] or 0)))


def _is_canvas(found: Sequence[tuple[re.Match[str], Item]]) -> bool:
    """Names such as ann_101_2026_hw.py fit the pattern too, and would merge students."""
    uploads: dict[str, list[tuple[str, int]]] = defaultdict(list)
    for match, item in found:
        if match["upload"]:
            uploads[match["upload"]].append((match["file"], item.size))
    for number, files in uploads.items():
        # The members of a group share an attachment, but it is then one file, and not a year.
        if len(files) > 1 and (len(set(files)) > 1 or re.fullmatch(r"20\d\d", number)):
            return False
    people = {(match["id"], match.string[: match.start()]) for match, _ in found}
    if len(found) > 1 and len(people) == 1:
        # One student, or a prefix that the whole class shares, as in CS_101_ or hw_1_?
        [(number, name)] = people
        if name != name.lower() or len(number) < 3:
            return False
    return len(dict(people)) == len(people)


def _canvas_readings(path: str) -> list[re.Match[str]]:
    starts = [match.end() for match in re.finditer("^|_" if "anon_" in path else "_", path)]
    found = [_CANVAS_TAIL.fullmatch(path, start) for start in starts if "/" not in path]
    # With and without LATE is one reading, and the first has it.
    return list({match.end("id"): match for match in reversed(found) if match}.values())[::-1]


def _digits(match: re.Match[str]) -> tuple[int, int]:
    return len(match["id"]), len(match["upload"] or "")


def _moodle(items: Sequence[Item], title: str) -> list[Student]:
    return _gather(
        (Student(m["id"] or m["name"], m["name"]), m["file"], item)
        for m, item in _matches(_MOODLE, items)
    )


def _blackboard(items: Sequence[Item], title: str) -> list[Student]:
    from autograder.intake.tables import decode

    found = _matches(_BLACKBOARD, items)
    people: dict[str, tuple[str, str]] = {}
    originals: dict[str, str] = {}
    for match, item in found:
        if not match["file"] and item.size < 10**6:
            receipt = decode(item.read()).unicode_markup or ""
            if person := re.match(r"[^:\n]+: *(.*) \((.+)\)", receipt):
                people[match["prefix"]] = person[2], person[1]
            pairs = re.findall(
                r"Original filename: *(.*?)\s*\n\s*Filename: *(.*?)\s*$", receipt, re.MULTILINE
            )
            originals |= {stored: PurePosixPath(original).name for original, stored in pairs}
    # The assignment's title and a username can both hold underscores. The title is what all share.
    columns = zip(*(match["prefix"].split("_")[:-1] for match, _ in found), strict=False)
    shared = "_".join(parts[0] for parts in takewhile(lambda parts: len(set(parts)) == 1, columns))
    shared = next(
        (p.removesuffix(f"_{user}") for p, (user, _) in people.items() if p.endswith(f"_{user}")),
        shared,
    )

    def upload(match: re.Match[str], item: Item) -> tuple[Student, str, Item]:
        user, name = people.get(match["prefix"], (match["prefix"].removeprefix(f"{shared}_"), ""))
        time = datetime.strptime(match["time"], "%Y-%m-%d-%H-%M-%S").astimezone()
        return Student(user, name, submitted=time), originals.get(item.path) or match["file"], item

    with contextlib.suppress(ValueError):  # Digits that are no date: not Blackboard's, then.
        return _gather(upload(match, item) for match, item in found)
    return []


def _brightspace(items: Sequence[Item], title: str) -> list[Student]:
    from autograder.intake.dates import read_time

    found = _matches(_BRIGHTSPACE, items)
    # One number is the assignment's and the other the student's, so it is the one that varies.
    varies = {part: len({match[part] for match, _ in found}) for part in ("first", "second")}
    number = max(varies, key=varies.__getitem__)
    attempts = Counter(person for person, _ in {(m[number], m["time"]) for m, _ in found})

    def upload(match: re.Match[str], item: Item) -> tuple[Student, str, Item]:
        student, file = Student(match[number], match["name"]), match["file"]
        if " - " in student.name:
            student.group, _, student.name = student.name.rpartition(" - ")
        try:
            student.submitted = read_time(
                re.sub(r"(\d{1,2})(\d\d)( ?[APap]\.?[Mm]\.?)?$", r"\1:\2\3", match["time"])
            )
        except ValueError:
            if attempts[student.id] > 1:
                student.concerns.append(
                    f"cannot tell the latest attempt from dates like {match['time']!r}"
                )
                file = f"{match['time']}/{file}"
        return student, file, item

    return _gather(upload(match, item) for match, item in found)


def _gradescope(items: Sequence[Item], title: str) -> list[Student]:
    index = next((item for item in items if item.path == "submission_metadata.yml"), None)
    if index is None:
        return []
    import yaml

    from autograder.intake.dates import read_time

    folders = {student.id: student.files or {} for student in _plain(items)}
    uploads = []
    try:
        # BaseLoader keeps every value a string, so that an id does not lose its leading zeros.
        records = yaml.load(index.read(), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        everyone = [person for r in records.values() for person in r.get(":submitters") or []]
        # Students type their own ids, so several can have N/A.
        holders = Counter(sid for sid, _ in {(p.get(":sid"), p.get(":email")) for p in everyone})
        for key, record in records.items():
            files = folders.get(key) or folders.get(f"submission_{key}") or {}
            time = read_time(record[":created_at"]) if record.get(":created_at") else None
            for person in record.get(":submitters") or [{}]:
                sid = person.get(":sid") if holders[person.get(":sid")] == 1 else ""
                ids = list(filter(None, (sid, person.get(":email")))) or [key]
                student = Student(ids[0], person.get(":name", ""), submitted=time, aliases=ids[1:])
                student.section = person.get("section_name") or record.get("section_name") or ""
                uploads += [(student, name, item) for name, item in files.items() or [("", index)]]
    except (yaml.YAMLError, AttributeError, TypeError, ValueError) as error:
        raise InputError(f"Cannot read Gradescope's {index.path}: {error}") from None
    return _gather(uploads)


def _clones(items: Sequence[Item], title: str) -> list[Student]:
    """A folder of Git clones, named as the retired GitHub Classroom named them."""
    repositories = [top[:-1] for top in _tops(items) if top.endswith("/")]
    slug = title.rpartition("-submissions")[0] + "-"
    if slug == "-" or not any(name.startswith(slug) for name in repositories):
        return []
    inside = [item for item in items if item.path.startswith(slug) and "/" in item.path]
    return [replace(s, id=s.id.removeprefix(slug), aliases=[s.id]) for s in _plain(inside)]


_READERS: dict[str, Reader] = {
    "Gradescope": _gradescope,
    MOODLE: _moodle,
    "Blackboard": _blackboard,
    "Brightspace": _brightspace,
    "GitHub Classroom": _clones,
    CANVAS: _canvas,
}
