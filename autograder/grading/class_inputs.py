"""Read all that a run is given, before any code runs, so that a typo costs no waiting."""

import shlex
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from autograder.grading.adjustments import read_adjustments
from autograder.grading.assignment import gone
from autograder.grading.by_hand.marks_file import is_marks_file
from autograder.grading.policy import Policy, read_extensions
from autograder.grading.record import uploads
from autograder.grading.record.first_release import student_from
from autograder.grading.record.folder import Record
from autograder.grading.settings import Settings
from autograder.intake.archives import without_suffix
from autograder.intake.copies import note_possible_copies
from autograder.intake.dates import read_time
from autograder.intake.download import open_download
from autograder.intake.platforms import Download, sort_by_student
from autograder.intake.roster import enrol, read_people
from autograder.intake.tables import MAX_TABLE_MB
from autograder.model.errors import InputError, unknown
from autograder.model.limits import MB
from autograder.model.show import count, listing
from autograder.model.student import MOODLE, PLAIN, Item, Student
from autograder.report.gradebook import Gradebook

MAX_NAMED = 8
ALL = "all"


class ClassInputs:
    """The class, its gradebook and its exceptions. It updates `record.past`, and saves nothing."""

    def __init__(self, record: Record, settings: Settings, given: Settings) -> None:
        self.record, self.past, self.settings, self.given = record, record.past, settings, given
        self.download: Download | None = None
        self.gradebook: Gradebook | None = None
        self.absent: list[str] = []
        self.marks_files: list[Path] = []
        # Notices hold for the marks. Remarks are about this run alone.
        self.notices: list[str] = []
        self.remarks: list[str] = []
        self._added_by_hand: set[str] = set()
        undropped = list(self.past.dropped) if "drop" in given.forgotten else []
        if undropped:
            self.past.dropped = {}
        self._read_download()
        if still_out := [who for who in undropped if who not in self.past.uploads]:
            self.remarks.append(f"To grade {_some(still_out)} after all, give their work again.")
        self._drop(given.drop)
        if not (self.past.uploads or self.past.results_only):
            raise InputError("--drop would leave nobody to grade.")
        self.students = self._class()
        self.counting_earlier = self._counting_earlier()

    def _read_download(self) -> None:
        settings, past, path = self.settings, self.past, self.settings.submissions
        if not path or (not path.exists() and str(path.resolve()) in past.downloads):
            if settings.replace or settings.newest or not (past.uploads or past.results_only):
                raise InputError("Name the submissions to grade: a folder or a zip.")
            if path:
                self.remarks.append(f"{path} has gone, so the work in the record was graded.")
            return
        if settings.replace:
            past.uploads, past.downloads, past.results_only = {}, {}, {}
        source = path.resolve()
        with open_download(path, settings.own_files) as items:
            self.download = download = self._sorted(items, source)
            if not download.students:
                raise InputError(f"There are no submissions in {path}.")
            data_mb, times = settings.limits.data_mb, self._listed_times(download)
            students, newest = download.students, self._newest(download)
            outdated = uploads.take_in(self.record, students, str(source), data_mb, times, newest)
        if past.time and download.platform == PLAIN and str(source) not in past.downloads:
            self._added_by_hand = {student.id for student in download.students} - {*outdated}
        past.downloads[str(source)] = download.unmatched
        if outdated:
            who = shlex.quote(outdated[0]) if len(outdated) == 1 else "ID"
            self.remarks.append(
                f"This download seems to have older work than the record for {_some(outdated)}, "
                f"so it was passed over. To grade it after all, give it again with --newest {who}."
            )
        orders = {who: past.uploads[who].get("order") or 0 for who in outdated}
        if any(times[who].timestamp() < orders[who] for who in orders.keys() & times.keys()):
            self.remarks.append(
                "The times of hand-in are now the older ones too. Give the newest worksheet."
            )
        if dropped := [s.id for s in download.students if s.id not in past.uploads]:
            self.remarks.append(
                f"Left out, since you dropped this work: {_some(dropped)}. To grade it after all, "
                "give the download again with --forget drop."
            )
        if kept := sorted(past.uploads.keys() - {student.id for student in download.students}):
            self.remarks.append(
                f"Kept from earlier downloads: {_some(kept)}. To drop them, add --replace."
            )

    def _newest(self, download: Download) -> set[str]:
        """The download's ids for the students whom --newest names, by those ids or a roster's."""
        if not (given := self.given.newest):
            return set()
        known = {s.id: s.download_id for s in self._enrolled(download.students) if s.download_id}
        known |= {student.id: student.id for student in download.students}
        _refuse_strangers(given, "student in this download", known, also={ALL})
        return {download_id for who, download_id in known.items() if {who, ALL} & {*given}}

    def _listed_times(self, download: Download) -> dict[str, datetime]:
        """Moodle's times are in its worksheet. One from an earlier run may be out of date."""
        path = self.given.roster or self.given.gradebook
        if not (path and download.platform == MOODLE):
            return {}
        students, _ = enrol(download.students, read_people(path), True, False)
        return {each.download_id: each.submitted for each in students if each.submitted}

    def _drop(self, ids: Sequence[str]) -> None:
        if not ids:
            return
        past, students = self.past, self._enrolled(uploads.students_in(self.record))
        known = {s.id: s.download_id for s in students if s.download_id in past.uploads}
        _refuse_strangers(ids, "student with work", known)
        for download_id in {known[who] for who in ids}:
            upload, before = past.uploads.pop(download_id), past.dropped.get(download_id, [])
            own = [each["work"] for each in (*upload.get("earlier", []), upload)]
            past.dropped[download_id] = sorted({*before, *upload["replaced"], *own})

    def _counting_earlier(self) -> set[str]:
        """The students whose earlier uploads count. Naming one member names the team."""
        known = {student.id: student.download_id for student in self.students if student.files}
        given = self.given.count_earlier
        _refuse_strangers(given, "student with work", known, also={*known.values(), ALL})
        for who in given:
            if who != ALL and not uploads.earlier_files(self.record, known.get(who, who)):
                self.remarks.append(f"The record has no earlier upload from {who}.")
        chosen = {known.get(who, who) for who in self.settings.count_earlier}
        return {who for who, download_id in known.items() if chosen & {download_id, ALL}}

    def _sorted(self, items: Sequence[Item], source: Path) -> Download:
        title = without_suffix(source.name) if source.is_file() else source.name
        folders = {"".join(item.path.partition("/")[:2]) for item in items}
        if not self.given.platform and folders <= {f"{who}/" for who in self.past.uploads}:
            # Gathered by hand, from files that may still bear the names that a platform gave them.
            return sort_by_student(items, title, False, "plain")
        try:
            return sort_by_student(items, title, source.is_file(), self.settings.platform)
        except InputError:
            if self.given.platform or not self.settings.platform:
                raise
        # A late upload need not be named as the platform named the first download.
        return sort_by_student(items, title, source.is_file())

    def _class(self) -> list[Student]:
        with_work, past = uploads.students_in(self.record), self.past
        students = self._enrolled(with_work)
        if past.results_only:
            arrived = {student.id for student in students if student.files is not None}
            past.results_only = {
                who: r for who, r in past.results_only.items() if who not in arrived
            }
            earlier = list(map(student_from, past.results_only.values()))
            students = self._enrolled(with_work + earlier)
            if frozen := [student.id for student in earlier if student.files is not None]:
                self.notices.append(
                    f"An earlier version graded {_some(frozen)}, and kept the marks but not the "
                    "work. Give their download again to regrade them."
                )
        note_possible_copies(students)
        return sorted(students, key=lambda student: student.id)

    def _enrolled(self, students: list[Student]) -> list[Student]:
        settings, times_matter = self.settings, bool(self.settings.due)
        absent: list[str] = []
        if settings.roster:
            roster = read_people(self._table(settings.roster, "roster"))
            students, absent = enrol(students, roster, False, times_matter)
        if settings.gradebook:
            if settings.gradebook.resolve() == (settings.out / "gradebook.csv").resolve():
                raise InputError(
                    "--gradebook is the file that this run writes. Give the platform's export."
                )
            table = read_people(self._table(settings.gradebook, "gradebook"))
            self.gradebook = Gradebook.open(
                table, settings.gradebook_column, settings.gradebook_max
            )
            students, unlisted = enrol(students, table, True, times_matter)
            absent += unlisted
        self.absent = list(dict.fromkeys(absent))
        return students

    def policy(self, exercises: Sequence[str]) -> Policy:
        settings, past = self.settings, self.past
        policy = Policy(extra_credit=settings.extra_credit, marks_so_far=settings.marks_so_far)
        if settings.due or "due" in settings.forgotten:
            past.lateness = {}
        if settings.due:
            self._set_deadlines(policy, settings.due)
        elif self.given.extensions or self.given.late_penalty:
            raise InputError("--late-penalty and --extensions need --due.")
        elif past.lateness:
            policy.earlier_penalties = past.lateness
            self.notices.append(
                "The late penalties are as an earlier version left them. To work them out afresh, "
                "give --due and --late-penalty, with any --extensions."
            )
        paths = [self._table(path, "adjustments") for path in settings.adjustments]
        self.marks_files = list(filter(is_marks_file, paths))
        paths = [path for path in paths if path not in self.marks_files]
        policy.adjustments = read_adjustments(paths, self.students, exercises)
        if paths:
            names = listing([path.name for path in paths])
            self.notices.append(f"Marks include the adjustments in {names}.")
        if self.marks_files:
            names = listing([path.name for path in self.marks_files])
            self.notices.append(f"Marks include the marking in {names}.")
        return policy

    def _set_deadlines(self, policy: Policy, due: str) -> None:
        try:
            policy.due, policy.daily_penalty = read_time(due), self.settings.late_penalty or 0
        except ValueError as error:
            raise InputError(f"--due: {error}.") from None
        if 0 < policy.daily_penalty < 1:
            self.remarks.append(f"--late-penalty is a percentage: {policy.daily_penalty:g}% a day.")
        # With its offset, so that it is the same moment on a laptop that has travelled.
        self.settings = replace(self.settings, due=policy.due.isoformat(" "))
        if untimed := [s for s in self.students if s.files is not None and not s.submitted]:
            self.notices.append(
                f"No time of hand-in is known for {count(len(untimed), 'student')}. Such work is "
                "on time, unless the platform marks it late. A roster can give times, in a "
                "column called submitted."
            )
        added = [
            s.id for s in untimed if s.download_id in self._added_by_hand and not s.marked_late
        ]
        if added:
            self.remarks.append(
                f"The new work of {_some(added)} has no time of hand-in, so it counts as on time. "
                "If it was late, give its time in a roster."
            )
        if self.settings.extensions:
            path = self._table(self.settings.extensions, "extensions")
            policy.extensions = read_extensions(path, self.students, policy.due)

    def _table(self, path: Path, flag: str) -> Path:
        """The file itself, since it may have been edited, or else the record's copy of it."""
        files, place = self.past.table_files, str(path.resolve())
        if path.exists() or path in self.given.own_files:
            if path.stat().st_size < MAX_TABLE_MB * MB:
                files[place] = self.record.store(path.read_bytes(), path.name)
            return path
        if place not in files:
            raise InputError(
                f"The last run used {path}, which has gone. Put it back, or add --forget {flag}."
            )
        if (notice := f"{gone(path, flag)} To drop it, add --forget {flag}.") not in self.remarks:
            self.remarks.append(notice)
        return self.record.stored(files[place])


def _refuse_strangers(
    ids: Sequence[str], what: str, known: Collection[str], also: Collection[str] = ()
) -> None:
    """`also` are accepted, and never suggested."""
    for who in ids:
        if who not in known and who not in also:
            raise unknown(what, who, known)


def _some(ids: Sequence[str]) -> str:
    return listing(ids) if len(ids) <= MAX_NAMED else count(len(ids), "student")
