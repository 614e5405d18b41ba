"""Each student's latest work, gathered from every download that the record has been given."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any

from autograder.grading.record.folder import Record
from autograder.intake.archives import DAMAGED
from autograder.intake.download import megabytes_for_a_student
from autograder.intake.tables import plain
from autograder.model.errors import InputError
from autograder.model.limits import MB
from autograder.model.student import PLAIN, Item, Student
from autograder.submission.cells import Unreadable, is_code_file

_TIMES = ("submitted", "extension")
MAX_EARLIER = 10


def take_in(
    record: Record,
    students: list[Student],
    source: str,
    data_mb: float,
    listed_times: Mapping[str, datetime],
    newest: Collection[str],
) -> list[str]:
    """Add a download to `record.past`. Returns the students for whom it is out of date.

    `listed_times` are from a table that came with a download that has no times of its own.
    The work of the students in `newest` counts, whatever its age.
    """
    uploads, outdated = record.past.uploads, []
    _refuse_another_assignment(record, students)
    is_new_source = source not in record.past.downloads
    for student in students:
        new = _stored(record, student, data_mb, listed_times.get(student.id))
        work, replaced = new["work"], []
        if work in record.past.dropped.get(student.id, ()):
            continue
        earlier = [_stored(record, each, data_mb) for each in student.earlier[-MAX_EARLIER:]]
        if old := uploads.get(student.id):
            if student.id not in newest and _is_outdated(new, old, source, is_new_source):
                if work != old["work"]:
                    outdated.append(student.id)
                old["earlier"] = _before(old["work"], [*earlier, new, *old.get("earlier", [])])
                continue
            if new["order"] or student.platform == PLAIN or work == old["work"]:
                new["order"] = max(new["order"], old.get("order") or 0)
            student = _in_place_of(_student(old), student, is_same_work=work == old["work"])
            replaced = sorted({*old["replaced"], old["work"]} - {work})
            earlier = [*old.get("earlier", []), {name: old.get(name) for name in new}, *earlier]
        times = {name: time.isoformat() for name in _TIMES if (time := getattr(student, name))}
        uploads[student.id] = new | {
            "student": vars(student) | times | {"files": None, "earlier": []},
            "source": source,
            "replaced": replaced,
            "earlier": _before(work, earlier),
        }
    return outdated


def _refuse_another_assignment(record: Record, students: list[Student]) -> None:
    uploads = record.past.uploads
    known = {plain(upload["student"]["name"]) for upload in uploads.values()} - {""}
    renumbered = [s for s in students if s.id not in uploads and plain(s.name) in known]
    if len(renumbered) > max(len(students) / 2, 1):
        raise InputError(
            f"This download has the names that {record.out} has, under other ids, so it seems to "
            "be another assignment. Give it an --out of its own, or add --replace."
        )


def students_in(record: Record) -> list[Student]:
    return [
        replace(_student(upload), files=_items(record, upload), left_behind=[])
        for upload in record.past.uploads.values()
    ]


def earlier_files(record: Record, download_id: str) -> dict[str, dict[str, Item]]:
    """The files of each earlier upload, by the name of that work, the oldest first."""
    earlier = record.past.uploads.get(download_id, {}).get("earlier", [])
    return {upload["work"]: _items(record, upload) for upload in earlier}


def _items(record: Record, upload: dict[str, Any]) -> dict[str, Item]:
    def item(path: str, size: int, upload: int, file: str = "", problem: str = "") -> Item:
        read = record.stored(file).read_bytes if file else partial(_refuse, problem)
        return Item(path, size, read, upload)

    return {name: item(**file) for name, file in upload["files"].items()}


def _before(work: str, uploads: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Each other work once, in the platform's order if that is known, and otherwise as it came."""
    if all(upload["order"] for upload in uploads):
        uploads = sorted(uploads, key=lambda upload: upload["order"])
    newest: dict[str, dict[str, Any]] = {}
    for upload in reversed(uploads):
        if upload["work"] not in (work, ""):
            newest.setdefault(upload["work"], upload)
    return list(reversed(newest.values()))[-MAX_EARLIER:]


def _is_outdated(new: dict[str, Any], old: dict[str, Any], source: str, is_new: bool) -> bool:
    """As when the first download is graded again, after one student's new upload."""
    if new["order"] and old.get("order") and new["order"] != old["order"]:
        return bool(new["order"] < old["order"])
    # Putting two uploads together may give just what the earlier one was.
    is_joined = is_new and set(old["work"].split()) <= set(new["work"].split())
    return new["work"] in old["replaced"] and source != old["source"] and not is_joined


def _in_place_of(old: Student, new: Student, is_same_work: bool) -> Student:
    if old.name and new.name and plain(old.name) != plain(new.name):
        return replace(new, concerns=[*new.concerns, f"was {old.name} in an earlier download"])
    if new.platform != PLAIN or old.platform == PLAIN:
        return new
    # A bare file says nothing of who or when, so what the platform said still stands.
    concern = "has newer work than the platform's download, whose time of hand-in still counts"
    is_timed = not is_same_work and old.submitted
    concerns = dict.fromkeys([*old.concerns, concern] if is_timed else old.concerns)
    return replace(old, concerns=list(concerns))


def _student(upload: dict[str, Any]) -> Student:
    fields = upload["student"]
    times = {name: datetime.fromisoformat(fields[name]) for name in _TIMES if fields[name]}
    return Student(**fields | times | {"concerns": list(fields["concerns"])})


def _stored(
    record: Record, student: Student, data_mb: float, listed_time: datetime | None = None
) -> dict[str, Any]:
    """`order` rises from one upload to the next: it is a time, or Canvas's number for a file."""
    files, time = _stored_files(record, student, data_mb), student.submitted or listed_time
    work = " ".join(sorted(file.get("file", str(file["size"])) for file in files.values()))
    serial = max((file["upload"] for file in files.values()), default=0)
    return {"files": files, "work": work, "order": time.timestamp() if time else serial}


def _stored_files(record: Record, student: Student, data_mb: float) -> dict[str, dict[str, Any]]:
    items, files = student.files or {}, {}
    room = 2 * megabytes_for_a_student(data_mb) * MB
    for name in sorted(items, key=lambda name: (not is_code_file(name), items[name].size)):
        item = items[name]
        files[name] = file = {"path": item.path, "size": item.size, "upload": item.upload}
        try:
            if (room := room - item.size) < 0:
                raise Unreadable(f"{name} was too big to keep, so grade its download again")
            data = item.read()
        except Unreadable as cause:
            file["problem"] = str(cause)
        except DAMAGED as error:
            file["problem"] = f"{name} cannot be opened ({getattr(error, 'strerror', 0) or error})"
        else:
            file["file"] = record.store(data)
    return {name: files[name] for name in items}


def _refuse(problem: str) -> bytes:
    raise Unreadable(problem)
