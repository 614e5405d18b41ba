"""Own up where the grader's machine or limits may be why a mark was lost."""

import difflib
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib import metadata
from pathlib import PurePosixPath

from autograder.grading.trail import Failure, Trail, Try
from autograder.judge.outcome import compare_cases
from autograder.model.answer import Answer
from autograder.model.key import ExerciseKey
from autograder.model.limits import Limits, remedy_for
from autograder.model.verdict import Status, Verdict
from autograder.run.reach import LIBRARIES
from autograder.submission.newer_python import dotted, newer_than
from autograder.submission.work import Work

_PYTHON = sys.version_info[0], sys.version_info[1]
# What is raised for want of a file, which any cell might have made.
_NO_FILE = re.compile("FileNotFound|OSError")
_FETCHES = re.compile(r"(?m)^\s*(!\s*(?:unzip|tar|gunzip|cp|mv|wget|curl|gdown|git)\b.{0,60})")
_PATH = re.compile(r"No such file or directory: '(.+)'|(.+) not found")
_REFUSED = re.compile(r"Operation not permitted|[Pp]ermission denied|name resolution|urlopen error")
# A library's own words for what another of its versions does.
_OUTDATED = re.compile(
    r"was removed in|was a deprecated|only 0-dimensional arrays can be converted"
    r"|'(DataFrame|Series)' object has no attribute '(append|iteritems|ix|mad|as_matrix)'"
)
_INSTALL = "if another version would run it, install that and rerun"
_NO_MODULE = re.compile(r"No module named '([\w.]+)'")
_NO_MEMBER = re.compile(
    r"module '(?P<module>[\w.]+)' has no attribute '(?P<name>\w+)'"
    r"|cannot import name '(?P<imported>\w+)' from '(?P<source>[\w.]+)'"
)


@dataclass(frozen=True)
class Cause:
    """`what` completes "Your code …"."""

    what: str
    remedy: str
    library: str = ""


def own_up(
    verdict: Verdict,
    exercise: ExerciseKey | None,
    trails: Sequence[Trail],
    work: Work,
    limits: Limits,
) -> None:
    """`trails` are of the file that was graded, or of every file if none had an answer."""
    if verdict or (verdict.status == Status.NOT_ATTEMPTED and _has_only_a_stub(verdict, trails)):
        return
    best = next(filter(None, (trail.best(verdict.name) for trail in trails)), None)
    errors = [answer for answer in best.attempt.answers if answer.error] if best else []
    failures = [failure for trail in trails for failure in trail.failures_behind(verdict.name)]
    if not best and not failures and not any(trail.gave_up for trail in trails):
        return
    if any(_NO_FILE.search(answer.error) for answer in errors + _errors_of(failures)):
        failures = [failure for trail in trails for failure in trail.failures.values()]
    errors += _errors_of(failures)
    code = "\n".join([best.sighting.code if best else "", *(f.cell.source for f in failures)])
    causes = [
        *_surroundings(errors, failures, work),
        *_missing_libraries(errors, work),
        *_versions(errors, code),
        *_data_left_out(errors, work, limits),
        *_limits(failures, trails),
    ]
    if best and best.attempt.stopped and verdict.flag and (remedy := remedy_for(verdict.flag)):
        verdict.flag += f" ({remedy})"
    elif not causes and best and exercise:
        causes += _passed_for_the_student(exercise, best, work.files[trails[0].file])
    for cause in dict.fromkeys(causes):
        verdict.notes.append(
            f"This may be the grader's doing, and not yours: your code {cause.what}."
        )
        verdict.doubts.append(f"{cause.what} ({cause.remedy})")
        if cause.library:
            verdict.missing_libraries.append(cause.library)
    if causes and verdict.mistake in ("syntax_error", "never_defined"):
        verdict.flag = ""


def _errors_of(failures: Sequence[Failure]) -> list[Answer]:
    return [failure.error for failure in failures if failure.error]


def _has_only_a_stub(verdict: Verdict, trails: Sequence[Trail]) -> bool:
    return not any(trail.gave_up or trail.best(verdict.name) for trail in trails)


def _surroundings(
    errors: Sequence[Answer], failures: Sequence[Failure], work: Work
) -> Iterator[Cause]:
    """What the student's machine gave the code, and the grader's does not."""
    by_hand = "run it yourself if you trust it, and give the mark in an adjustment"
    handed_in = {PurePosixPath(path).name.lower(): path for path in work.upload.files}
    if any("input() has nobody" in answer.message for answer in _errors_of(failures)):
        yield Cause("is set up through `input`, and the grader has nobody to type", by_hand)
    for answer in errors:
        module = _NO_MODULE.search(answer.message)
        is_absent = module or _NO_FILE.search(answer.error)
        wanted = [f"{module[1]}.py", f"{module[1]}.ipynb"] if module else []
        wanted = wanted or re.findall(r"[^\s'\"/\\]+\.\w+", answer.message)
        found = next((handed_in[name] for name in map(str.lower, wanted) if name in handed_in), "")
        if is_absent and (command := _FETCHES.search(work.text())):
            yield Cause(f"may need `{command[1]}`, and the grader runs no shell command", by_hand)
        if is_absent and found:
            yield Cause(f"does not find {found} where it looks, though it was handed in", by_hand)
        elif (
            is_absent
            and not (module or work.upload.too_big)
            and (path := _PATH.search(answer.message))
        ):
            yield Cause(f"opens {path[1] or path[2]}, which the grader does not have", by_hand)
        elif _REFUSED.search(answer.message):
            yield Cause(
                "needs a program, a network or a folder that the grader refuses it", by_hand
            )


def _missing_libraries(errors: Sequence[Answer], work: Work) -> Iterator[Cause]:
    for match in filter(None, (_NO_MODULE.search(answer.message) for answer in errors)):
        package = match[1].partition(".")[0]
        # Colab's own package is of no use anywhere else. A missing part is a matter of versions.
        is_own = any(package in re.split(r"[/.]", path) for path in work.files)
        if package != "google" and package == match[1] and not is_own:
            yield Cause(
                f"imports `{package}`, which the grader does not have",
                "install it and rerun, unless it is a file that was not handed in",
                package,
            )


def _versions(errors: Sequence[Answer], code: str) -> Iterator[Cause]:
    if errors and (found := newer_than(_PYTHON, code) or _newer_import(errors)):
        yield Cause(
            f"uses {found[0]}, which needs Python {found[1]}, "
            f"and the grader runs {dotted(_PYTHON)}",
            f"rerun with Python {found[1]} or later",
        )
    if outdated := next((a.message for a in errors if _OUTDATED.search(a.message)), ""):
        what = outdated.partition(". ")[0][:100]
        yield Cause(f"seems written for an older library than the grader's: {what}", _INSTALL)
        return
    for match in filter(None, (_NO_MEMBER.search(answer.message) for answer in errors)):
        module = match["module"] or match["source"]
        name, package = match["name"] or match["imported"], module.split(".")[0]
        is_typo = difflib.get_close_matches(name, dir(sys.modules.get(module)), cutoff=0.9)
        if package in LIBRARIES and not is_typo:
            version = metadata.version("scikit-learn" if package == "sklearn" else package)
            yield Cause(
                f"uses `{module}.{name}`, which the grader's {package} {version} does not have",
                _INSTALL,
            )


def _newer_import(errors: Sequence[Answer]) -> tuple[str, str] | None:
    """The error names the function in full, even where the code calls its module `m`."""
    for match in filter(None, (_NO_MEMBER.search(answer.message) for answer in errors)):
        name = f"{match['module'] or match['source']}.{match['name'] or match['imported']}"
        if found := newer_than(_PYTHON, name):
            return found
    return None


def _data_left_out(errors: Sequence[Answer], work: Work, limits: Limits) -> Iterator[Cause]:
    lacks_a_file = any(re.search("NotFound|OSError", answer.error) for answer in errors)
    for path in work.upload.too_big[:3]:
        if lacks_a_file or path.rpartition("/")[2] in work.text():
            yield Cause(
                f"ran without {path}, which is over the limit of {limits.data_mb:g} MB for a "
                "data file",
                "--data-limit raises it",
            )


def _limits(failures: Sequence[Failure], trails: Sequence[Trail]) -> Iterator[Cause]:
    for failure in failures:
        if remedy := remedy_for(failure.stopped):
            yield Cause(f"in {failure.cell.title} was left out: it {failure.stopped}", remedy)
    for trail in trails:
        if trail.gave_up:
            remedy = remedy_for(trail.gave_up) or "open the notebook to see"
            yield Cause(f"in {trail.file} was not run to the end: it {trail.gave_up}", remedy)


def _passed_for_the_student(exercise: ExerciseKey, best: Try, notebook: bytes) -> list[Cause]:
    """The net for every difference between two machines that we have not thought of."""
    text = notebook.decode(errors="replace").replace("\\u2713", "✓").replace("\\u2717", "✗")
    if re.findall(rf"([✓✗]) {exercise.name} +[\d.]+ / ", text)[-1:] != ["✓"]:
        return []
    if not any(o.mismatch and o.case.practice for o in compare_cases(exercise, best.attempt)):
        return []
    what = f"passes `check({exercise.name})` in the notebook's saved output, but not when we run it"
    if (saved := re.search(r'"version": *"(3\.\d+)\.', text)) and saved[1] != dotted(_PYTHON):
        what += f" (it was saved with Python {saved[1]}, and the grader runs {dotted(_PYTHON)})"
    return [Cause(what, "it may have been edited since, or rely on a deleted cell")]
