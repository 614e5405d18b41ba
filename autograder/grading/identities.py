"""Whose variant each student answered, which only the whole class can show."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from autograder.grading.problem_answers import NO_ID, judge_as_handed_out
from autograder.model.key import Key
from autograder.model.problem import STUDENT_ID, ProblemKey, as_id
from autograder.model.result import Marked, Row
from autograder.model.show import first_few
from autograder.model.student import Student
from autograder.model.verdict import Verdict

MAX_NAMED = 3


def with_own_id(marked: Marked, student: Student, key: Key) -> Marked:
    """Where a notebook gives no id, try those that the platform and the roster give its author."""
    verdicts = dict(marked.verdicts)
    for name, verdict in marked.verdicts.items():
        if NO_ID in verdict.doubts and verdict.typed:
            problem = key.problems[name]
            tries = [_again(problem, problem.index_for(each), verdict) for each in _ids(student)]
            if tries and (best := max(tries, key=lambda each: each.credit)).credit:
                doubt = "was marked on the variant for their own id"
                verdicts[name] = replace(best, doubts=[NO_ID, doubt], file=verdict.file)
    return replace(marked, verdicts=verdicts)


def note_borrowed_variants(rows: Sequence[Row], key: Key) -> None:
    """Add to each student's concerns. No mark changes."""
    problems = [problem for problem in key.problems.values() if problem.needs_id]
    if not problems:
        return
    users: dict[str, list[Student]] = defaultdict(list)
    owners: dict[str, list[Student]] = defaultdict(list)
    for row in rows:
        users[row.marked.student_id].append(row.student)
        for each in _ids(row.student):
            owners[each].append(row.student)
    # A platform's own ids may be none that students know. Then nobody's would fit.
    fits = [row.marked.student_id in _ids(row.student) for row in rows if row.marked.student_id]
    are_ids_known = 2 * sum(fits) > len(fits)
    for row in rows:
        student, given = row.student, row.marked.student_id
        if not given:
            continue
        is_own = student.author in (owner.author for owner in owners[given])
        if not is_own and (owner := _others(owners[given], student)):
            student.concerns.append(f"has the {STUDENT_ID} that belongs to {owner}")
            continue
        if sharers := _others(users[given], student):
            student.concerns.append(f"has the same {STUDENT_ID}, {given}, as {sharers}")
        if not is_own and are_ids_known:
            student.concerns.append(f"has the {STUDENT_ID} {given}, which is not their own")
    for problem in problems:
        for student, classmates in _right_for_classmates(rows, problem):
            student.concerns.append(
                f"has an answer to {problem.name} that is right for the variant of {classmates}, "
                "which may be chance"
            )


def _right_for_classmates(
    rows: Sequence[Row], problem: ProblemKey
) -> Iterator[tuple[Student, str]]:
    if all(part.options for part in problem.variants[0].parts):
        return  # Any wrong option is right for somebody.
    takers: dict[int, list[Student]] = defaultdict(list)
    for row in rows:
        if row.marked.student_id:
            takers[problem.index_for(row.marked.student_id)].append(row.student)
    for row in rows:
        verdict = row.marked.verdicts[problem.name]
        if verdict.typed and not verdict and not verdict.mistake:
            fitting = [s for i in takers if _again(problem, i, verdict) for s in takers[i]]
            if classmates := _others(fitting, row.student):
                yield row.student, classmates


def _again(problem: ProblemKey, index: int, verdict: Verdict) -> Verdict:
    return judge_as_handed_out(problem, index, verdict.typed.get("", verdict.typed))


def _ids(student: Student) -> list[str]:
    return [*dict.fromkeys(filter(None, map(as_id, [student.id, *student.aliases])))]


def _others(students: Sequence[Student], student: Student) -> str:
    """Their ids, as a list. A team hands in one notebook, and so has one variant."""
    ids = [other.id for other in students if other.author != student.author]
    return first_few(ids, MAX_NAMED)
