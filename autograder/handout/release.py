"""An assignment's secret key, which outlives a second release, and the zip for its students."""

import io
import re
import secrets
import textwrap
import zipfile
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from autograder.author.chapter import Question
from autograder.author.course import Course
from autograder.author.exercise import Exercise
from autograder.author.generate import WORKBOOK_SUFFIX, handouts, has_changed
from autograder.author.keys import make_key
from autograder.author.problem import DrawnProblem
from autograder.author.variants import redrawn, written_key
from autograder.handout.archives import wheel, zipped
from autograder.handout.giveaways import refuse_giveaways
from autograder.handout.key_changes import digest_of_solutions, new_points
from autograder.model.errors import InputError
from autograder.model.key import Key, QuestionKey, Release, practice_key, read_key
from autograder.model.problem import STUDENT_ID
from autograder.model.show import count, first_few, listing
from autograder.model.version import WHEEL
from autograder.model.wording import UNSEEN_CASES


@dataclass
class ChosenKey:
    key: Key
    news: list[str] = field(default_factory=list)


def earlier_key(path: Path, mend: bool) -> Key | None:
    """The key of the first release, if there was one."""
    if not path.exists():
        if mend:
            raise InputError(f"There is no {path} to mend. Give the --out of the first release.")
        return None
    try:
        return read_key(path)
    except InputError as error:
        raise InputError(
            f"{error} If its zip has been handed out, put a good copy of the key back. If not, "
            "start afresh with --overwrite."
        ) from None


def questions_of(key: Key, course: Course, path: Path) -> list[Question]:
    if lacking := [name for name in key.questions if name not in course.questions]:
        raise InputError(
            f"{path} has {first_few(lacking)}, which {course.folder} lacks, so nothing was "
            "written. Name the key's own folder with --solutions, or put back what was removed."
        )
    return course.select(names=list(key.questions))


def new_key(
    course: Course, questions: Sequence[Question], points: Mapping[str, float], variants: int
) -> Key:
    key = make_key(course, questions, secrets.randbits(128), variants=variants)
    return key.with_points(points)


def updated_key(
    course: Course,
    questions: Sequence[Question],
    points: Mapping[str, float],
    old: Key,
    path: Path,
    mend: bool,
    variants: int,
) -> ChosenKey:
    """`old`, which is at `path`, changed no more than was asked. Nothing is written."""
    if old.questions.keys() != {question.name for question in questions}:
        raise InputError(
            f"{path} is the key of another selection ({first_few(list(old.questions))}), so "
            "nothing was written. To update that assignment, use --mend with no --chapter or "
            "--exercise. For a new one, choose another --out. Use --overwrite only if that one "
            "was never handed out, since its key would be lost."
        )
    chosen = ChosenKey(old, [f"Kept the cases in {path}."])
    data, changed = course.data_for(questions), _changed(course, questions, old, variants)
    files = [name for name in data | old.data if data.get(name) != old.data.get(name)]
    if changed or files:
        names = first_few([*changed, *files])
        if not mend:
            raise InputError(
                f"The solutions of {names} have changed since {path} was drawn, so nothing was "
                "written. Add --mend to update only what has changed, as the same assignment."
            )
        news = [f"Mended {names} in {path}, and kept the rest. Grade again to update the marks."]
        mended = old.holding([*old.questions.values(), *changed.values()])
        mended = replace(mended, order=make_key(course, []).order, data=data, mends=old.identity)
        mended = mended.with_points({name: old.questions[name].points for name in changed})
        chosen = ChosenKey(mended, [*news, *_restated(old, mended)])
    declared = new_points(course, old)
    for question in questions:
        name, before = question.name, old.questions[question.name].points
        after = points.get(name, declared.get(name, before) if mend else before)
        if after != before:
            chosen.key = chosen.key.with_points({name: after})
            chosen.news.append(f"Changed the points of {name} from {before:g} to {after:g}.")
        elif name not in points and before != question.points:
            flag = "--mend" if name in declared else "--points"
            chosen.news.append(f"{name} stays at {count(before, 'point')}; {flag} changes that.")
    return chosen


def with_settings(key: Key, course: Course, given: Collection[str], site: str, most: int) -> Key:
    """Note how the key was released. `given` are the questions that --points named."""
    unmended = new_points(course, key).keys() - set(given)
    own = [
        name
        for name, question in key.questions.items()
        if question.points != course.questions[name].points and name not in unmended
    ]
    return replace(key, release=Release(site, most, own, digest_of_solutions(course.folder)))


def _changed(
    course: Course, questions: Sequence[Question], old: Key, variants: int
) -> dict[str, QuestionKey]:
    """The new key of each question that has changed. A problem keeps its students' numbers."""
    changed: dict[str, QuestionKey] = {}
    for question in questions:
        name = question.name
        new: QuestionKey | None = None
        with course.in_folder():
            if isinstance(question, DrawnProblem) and name in old.problems:
                new = redrawn(question, old.problems[name])
            elif not isinstance(question, Exercise | DrawnProblem):
                new = written_key(question, for_credit=True)
            elif isinstance(question, Exercise) and name in old.exercises:
                new = None if has_changed(question, old[name]) else old[name]
        if not new:
            fresh = make_key(course, [question], secrets.randbits(128), variants=variants)
            changed[name] = fresh.questions[name]
        elif new.fingerprint != old.questions[name].fingerprint:
            changed[name] = new
    return changed


def _restated(old: Key, new: Key) -> Iterator[str]:
    for name in sorted(old.problems.keys() & new.problems.keys()):
        was, problem = old.problems[name], new.problems[name]
        pairs = list(zip(was.variants, problem.variants, strict=True))
        if changed := sum(before.substance != after.substance for before, after in pairs):
            yield (
                f"{name} has other numbers or options in {count(changed, 'variant')}. Those "
                "students get the better of their marks on the old and the new. The old numbers "
                "keep the answers that they had. If those were wrong too, put the old numbers "
                "back and mend the answers alone, before you change the numbers."
            )
        elif any(before.parts != after.parts for before, after in pairs) and any(
            problem.variant(earlier).substance != variant.substance
            for index, variant in enumerate(problem.variants)
            for earlier in problem.earlier_than(index)
        ):
            yield (
                f"Warning: {name} had other numbers before an earlier mend, and this mend does not "
                "reach them. If students had those, put the old numbers back and mend again."
            )


def public_answers(key: Key) -> Iterator[str]:
    """A warning where the course's site already gives the answer to a question as it is set."""
    public = practice_key()
    known = [
        name
        for name, question in key.written.items()
        if name in public.written and public.written[name].prompt == question.prompt
    ]
    for name in key.problems.keys() & public.problems.keys():
        codes = {variant.code for variant in public.problems[name].variants}
        known += [name] if key.problems[name].variants[0].code in codes else []
    if known:
        yield f"Warning: the course's site shows the answer to {first_few(known)}, for practice."


def undeclared_files(course: Course, key: Key) -> Iterator[str]:
    """A warning for each file beside the solutions that a question names, and nobody is given."""
    texts = {name: course.exercises[name].statement for name in key.exercises}
    texts |= {name: problem.variants[0].statement for name, problem in key.problems.items()}
    texts |= {name: question.prompt for name, question in key.written.items()}
    for path in sorted(course.folder.glob("*.*")):
        mention = re.compile(rf"(?<![\w/.]){re.escape(path.name)}\b")
        users = [name for name, text in texts.items() if mention.search(text)]
        if users and path.name not in key.data:
            yield (
                f"Warning: {first_few(users)} names {path.name}, which neither students nor the "
                f'grader will have. Add data=["{path.name}"] to its Chapter, and use --mend.'
            )


def student_zip(course: Course, key: Key, site: str) -> bytes:
    chosen = course.select(names=list(key.questions))
    refuse_giveaways(chosen, key)
    questions = [replace(each, points=key.questions[each.name].points) for each in chosen]
    files = dict(handouts(course, questions, site, key, beside=True))
    workbooks = [name for name in files if name.endswith(WORKBOOK_SUFFIX)]
    readme = _instructions(workbooks, key)
    return zipped({"README.txt": readme, **files, **key.data, WHEEL: wheel()})


def files_in(handout: bytes) -> dict[str, bytes]:
    """What students work with. The checker is left out, since an older one still serves."""
    try:
        with zipfile.ZipFile(io.BytesIO(handout)) as archive:
            return {n: archive.read(n) for n in archive.namelist() if not n.endswith(".whl")}
    except zipfile.BadZipFile:
        return {}


def site_in(files: Mapping[str, bytes]) -> str:
    """The address in a handout's workbooks, for a key that does not hold it."""
    workbooks = b"".join(data for name, data in files.items() if name.endswith(WORKBOOK_SUFFIX))
    match = re.search(rb'"SITE = \\"([^"]*)\\"', workbooks)
    return match[1].decode() if match else ""


def _instructions(workbooks: Sequence[str], key: Key) -> str:
    names = listing(workbooks)
    steps = [
        f"Unzip everything into one folder. The other files are the checker"
        f"{' and the data' if key.data else ''}: keep them beside your work. On Colab, upload "
        "them all in the Files panel.",
        f"Open {names} in Jupyter, with Python 3.11 or later, and run the first code cell.",
    ]
    if any(problem.needs_id for problem in key.problems.values()):
        steps.append(f"Put your id in {STUDENT_ID}. It decides which numbers you get.")
    if key.exercises:
        unseen = UNSEEN_CASES.replace("`", "")
        steps.append(f"Write each function, and run its cell to check it. {unseen}")
    if key.problems:
        steps.append("Run each problem's cell to see it, and put your answer in the cell below.")
    if key.written:
        steps.append("Where you are asked to explain or to plot, answer under that heading.")
    steps += [
        "Restart the kernel, run all the cells, and save. We run your notebook from the top, as "
        "Jupyter does.",
        f"Hand in {names}, with any .py or data file of your own that your code needs. Do not "
        "hand in a PDF, or the other files from this zip.",
    ]
    total = sum(question.points for question in key.questions.values())
    paragraphs = [
        textwrap.fill(f"{number}. {step}", 78, subsequent_indent="   ", break_long_words=False)
        for number, step in enumerate(steps, 1)
    ]
    size = f"This assignment has {count(len(key.questions), 'exercise')}"
    return "\n\n".join([f"{size}, worth {count(total, 'point')}.", *paragraphs]) + "\n"
