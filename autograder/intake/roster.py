"""Match the students in a download with the people in a roster or a gradebook."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from autograder.intake.dates import read_time
from autograder.intake.tables import Table, plain, read_table
from autograder.model.student import Student

# Headers as `plain` writes them, the likeliest to be a download's id first.
ID_COLUMNS = (
    "id", "identifier", "username", "githubusername", "studentid", "userid", "sid", "sisuserid",
    "sisloginid", "orgdefinedid", "idnumber", "studentnumber", "login", "loginid",
    "rosteridentifier", "studentrepositoryname", "email", "emailaddress",
    "identifiant", "identificador", "kennung",
)  # fmt: skip
_NAME_COLUMNS = ("fullname", "name", "studentname", "student")
_NAME_PARTS = (("firstname", "givenname"), ("lastname", "surname", "familyname"))
_GROUP_COLUMNS = ("group", "groupname", "team")
_SECTION_COLUMNS = ("section", "sections", "sectionname")
_EXTENSION = re.compile(r"(?i)Extension\s+granted\s+until:?\s*(.+?)\s*(?:\s-\s|\n|$)")
_TIME_COLUMNS = ("submitted", "submissiontimestamp", "lastmodifiedsubmission")
DESCRIBES_A_PERSON = {
    *ID_COLUMNS,
    *_NAME_COLUMNS,
    *_NAME_PARTS[0],
    *_NAME_PARTS[1],
    *_GROUP_COLUMNS,
    *_SECTION_COLUMNS,
    "endoflineindicator",
}
# Canvas's extra header rows and its test student.
_NOT_PEOPLE = ("pointspossible", "studenttest")


@dataclass(eq=False)
class Person:
    row: int
    ids: dict[int, str]
    name: str
    group: str
    # A roster can list someone again, for each of their sections.
    repeats: list[int] = field(default_factory=list)

    @property
    def label(self) -> str:
        first_id = next(iter(self.ids.values()), "")
        return f"{self.name} ({first_id})" if self.name and first_id else self.name or first_id


def read_people(path: Path) -> Table:
    return read_table(path, DESCRIBES_A_PERSON, "a column called id, student, username or email")


def clean_id(text: str) -> str:
    """Without Brightspace's # or a spreadsheet's quoting, and Moodle's "Participant 7" as 7."""
    text = re.sub(r'^[#\']|^="(.*)"$', r"\1", text.strip())
    return re.sub(
        r"^(?:Participant|Teilnehmer|Deelnemer|Partecipante)\S*?\s*(?=\d+$)",
        "",
        text,
        flags=re.IGNORECASE,
    )


def _people(table: Table) -> list[Person]:
    # `student` is a name beside an id column, as in Canvas, and otherwise it is the id.
    id_columns = table.columns(ID_COLUMNS) or table.columns(["student"])
    people = []
    for row in table.body:
        ids = {
            column: value for column in id_columns if (value := clean_id(table.cell(row, column)))
        }
        parts = " ".join(table.value(row, names) for names in _NAME_PARTS).strip()
        name = parts or table.value(row, _NAME_COLUMNS)
        if plain(name) not in _NOT_PEOPLE and (ids or name):
            people.append(Person(row, ids, name, table.value(row, _GROUP_COLUMNS)))
    return people


def _without_repeats(people: Sequence[Person]) -> list[Person]:
    last: dict[object, Person] = {}
    for person in people:
        key = (*person.ids.values(), person.name) if person.ids else person
        if key in last:
            person.repeats = [*last[key].repeats, last[key].row]
        last[key] = person
    return list(last.values())


def _copy_details(student: Student, person: Person, table: Table, times_matter: bool) -> None:
    """Give the student the name, section, time of hand-in and extension that the table has."""

    def values(columns: Sequence[str]) -> dict[str, int]:
        cells = {table.value(row, columns): row for row in (*person.repeats, person.row)}
        return {text: row for text, row in cells.items() if text.strip("-")}

    def time(text: str, row: int) -> datetime | None:
        try:
            return read_time(text)
        except ValueError as error:
            if times_matter:
                raise table.error(row, str(error)) from None
            return None

    student.name = person.name or student.name
    student.aliases += person.ids.values()
    student.section = ", ".join(values(_SECTION_COLUMNS)) or student.section
    if not student.submitted and (times := list(values(_TIME_COLUMNS).items())):
        student.submitted = time(*times[-1])
        if len(times) > 1:
            student.concerns.append(
                f"has several times in {table.path.name}, of which {times[-1][0]} counts"
            )
    for status, row in values(["status"]).items():
        if granted := _EXTENSION.search(status):
            student.extension = time(granted[1], row)


def enrol(
    students: Sequence[Student], table: Table, is_gradebook: bool, times_matter: bool
) -> tuple[list[Student], list[str]]:
    """Copies of the students, with what the table knows; and those in it who handed in nothing.

    A group's work becomes a student for each member. A roster adds a student for each absentee.
    If `times_matter`, a time that cannot be read is an error.
    """
    students = [replace(s, aliases=[*s.aliases], concerns=[*s.concerns]) for s in students]
    people = _people(table) if is_gradebook else _without_repeats(_people(table))
    team_of = _team_finder(people, students)
    matches = _match([student for student in students if not team_of(student)], people)
    id_column = _likeliest_columns(students, people)[:1]
    taken, ids_in_use = (
        set(matches.values()),
        {student.id for student in students if not team_of(student)},
    )

    def new_id(person: Person) -> str:
        options = [
            *(person.ids.get(column) for column in id_column),
            *person.ids.values(),
            person.name,
        ]
        chosen = next(
            (i for i in options if i and i not in ids_in_use),
            f"{person.name} (row {person.row + 1})",
        )
        ids_in_use.add(chosen)
        return chosen

    def informed(student: Student, person: Person) -> Student:
        taken.add(person)
        _copy_details(student, person, table, times_matter)
        student.gradebook_row = person.row if is_gradebook else None
        return student

    enrolled = []
    for student in sorted(
        students, key=lambda s: s.submitted.timestamp() if s.submitted else 0, reverse=True
    ):
        if members := [person for person in team_of(student) if person not in taken]:
            for person in members:
                member = replace(
                    student,
                    id=new_id(person),
                    aliases=[],
                    group=person.group,
                    concerns=[*student.concerns],
                )
                enrolled.append(informed(member, person))
        elif id(student) in matches:
            enrolled.append(informed(student, matches[id(student)]))
        else:
            # One file may be both the roster and the gradebook.
            if (concern := f"is not in {table.path.name}") not in student.concerns:
                student.concerns.append(concern)
            student.id = (
                new_id(Person(0, {0: student.id}, student.name, ""))
                if team_of(student)
                else student.id
            )
            enrolled.append(student)
    absent = [person for person in people if person not in taken]
    if not is_gradebook:
        enrolled += [informed(Student(new_id(person), files=None), person) for person in absent]
    return enrolled, [person.label for person in absent]


def _team_finder(
    people: Sequence[Person], students: Sequence[Student]
) -> Callable[[Student], list[Person]]:
    """Only work that carries a group's name is shared: a tutorial group is not a team."""
    teams: dict[str, list[Person]] = defaultdict(list)
    for person in people:
        teams[person.group.casefold()].append(person)
    # Canvas drops a name's punctuation, which may be all that tells 1.11 from 11.1.
    spellings = Counter(map(plain, teams))
    teams = {
        plain(name): team for name, team in teams.items() if spellings[plain(name)] == 1
    } | teams
    teams.pop("", None)
    ids = {value.casefold() for person in people for value in person.ids.values()}
    holders = Counter(number for number, _ in {(s.attachment, s.download_id) for s in students})

    def team_of(student: Student) -> list[Person]:
        if student.attachment and holders[student.attachment] > 1:
            return []  # Canvas has listed each member already.
        names = (student.group, student.name, "" if student.id.casefold() in ids else student.id)
        keys = [key for name in names for key in (name.casefold(), plain(name))]
        return next((teams[key] for key in keys if key in teams), [])

    return team_of


def _keys(student: Student) -> list[str]:
    return [text.casefold() for text in (student.id, *student.aliases)]


def _likeliest_columns(students: Sequence[Student], people: Sequence[Person]) -> list[int]:
    keys = {key for student in students for key in _keys(student)}
    hits: Counter[int] = Counter()
    for person in people:
        hits.update({column: value.casefold() in keys for column, value in person.ids.items()})
    return [column for column, _ in hits.most_common()]


def _match(students: Sequence[Student], people: Sequence[Person]) -> dict[int, Person]:
    """Keyed by `id(student)`. A pair is made only if neither side could be paired otherwise."""
    matches: dict[int, Person] = {}
    named: dict[str, set[Person]] = defaultdict(set)
    for person in people:
        for key in filter(None, _name_keys(person.name)):
            named[key].add(person)

    def is_someone_else(student: Student, person: Person) -> bool:
        namesakes = set().union(*(named.get(key, ()) for key in _name_keys(student.name)))
        return bool(namesakes) and person not in namesakes

    def pair(
        of_person: Callable[[Person], Iterable[str]],
        of_student: Callable[[Student], Iterable[str]],
        concern: str = "",
    ) -> None:
        index: dict[str, set[Person]] = defaultdict(set)
        for person in people:
            for key in filter(None, of_person(person)):
                index[key].add(person)
        found = {
            id(s): set().union(*(index.get(key, ()) for key in of_student(s))) for s in students
        }
        wanted, taken = Counter(p for some in found.values() for p in some), set(matches.values())
        for student in students:
            if id(student) not in matches and len(found[id(student)]) == 1:
                [person] = found[id(student)]
                if (
                    wanted[person] == 1
                    and person not in taken
                    and not is_someone_else(student, person)
                ):
                    matches[id(student)] = person
                    if concern:
                        student.concerns.append(concern.format(person.name))

    columns = _likeliest_columns(students, people)
    for column in columns:
        # Numbers from different systems collide by chance, so only the likeliest column uses them.
        def values(person: Person, column: int = column) -> list[str]:
            value = person.ids.get(column, "").casefold()
            return [value] if column == columns[0] or not value.isdigit() else []

        pair(values, _keys)
    # A spreadsheet drops the leading zeros of an id.
    pair(
        lambda p: [p.ids.get(c, "").lstrip("0") for c in columns[:1] or []],
        lambda s: [k.lstrip("0") for k in _keys(s)],
    )
    # Where the table has most of the class's numbers, one that it lacks is a different person's.
    numbered = [student for student in students if student.id.isdigit()]
    known = {value.lstrip("0") for person in people for value in person.ids.values()}
    matched_by_number = sum(id(s) in matches and s.id.lstrip("0") in known for s in numbered)
    has_numbers = 2 * matched_by_number >= len(numbered)
    pair(
        lambda p: _name_keys(p.name),
        lambda s: [] if has_numbers and s.id.isdigit() else _name_keys(s.name or s.id),
        "was matched with {} by name alone",
    )
    return matches


def _name_keys(name: str) -> list[str]:
    """The same for "Ada King", "King, Ada" and Canvas's "kingada"."""
    words = [plain(word) for word in re.split(r"[\s,]+", name) if plain(word)]
    return [" ".join(sorted(words)), "".join(words), "".join(words[-1:] + words[:-1])]
