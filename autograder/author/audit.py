"""Grade the grader: right answers must pass, and wrong ones must be caught and named."""

import inspect
import pkgutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from autograder.author.exercise import Exercise, Function
from autograder.author.keys import exercise_key
from autograder.author.mutants import mutants
from autograder.author.runs import Runs
from autograder.author.source import exercises_used, standalone
from autograder.author.stubs import stub
from autograder.judge import judge
from autograder.judge.outcome import compare_cases
from autograder.model.answer import attempt_from
from autograder.model.key import ExerciseKey
from autograder.model.limits import Limits
from autograder.model.tables import to_pandas
from autograder.model.verdict import Verdict
from autograder.run.calls import answer_here

MIN_CAUGHT = 0.98
MIN_MISTAKES, MIN_RIGHT_ANSWERS = 3, 2


@dataclass
class Findings:
    """`right` and `mistakes` count runs, each of one function against one key."""

    name: str
    right: int = 0
    mistakes: int = 0
    caught: int = 0
    equivalent: int = 0
    survivors: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def audit(exercise: Exercise, seeds: int) -> Findings:
    """Try the exercise against its practice key and against `seeds` secret ones."""
    findings = Findings(exercise.name, problems=list(_gaps(exercise)))
    # Drawn without `runs`, so that a mistake which does not repeat itself misses its hint.
    practice, runs = exercise_key(exercise), Runs(exercise)
    problems: dict[str, str] = {}
    for seed in range(seeds + 1):
        key = exercise_key(exercise, seed, runs=runs) if seed else practice
        where = f"seed {seed}" if seed else "the practice key"
        for answer in (exercise.reference, *exercise.right_answers):
            findings.right += 1
            if not (verdict := _mark(runs, key, answer)):
                problems.setdefault(
                    f"the right answer {answer.__name__} is rejected", f"{where}:\n{verdict}"
                )
        for mistake, wrong in exercise.mistakes:
            findings.mistakes += 1
            if (verdict := _mark(runs, key, wrong)).advice != mistake.hint:
                fate = "passes" if verdict else "does not get its hint"
                problems.setdefault(f"the mistake {mistake.name} {fate}", f"{where}:\n{verdict}")
    findings.problems += [f"{problem} on {detail}" for problem, detail in problems.items()]
    first = to_pandas(practice.cases[0].reference)
    for label, lazy in (
        ("stub", _define(exercise, stub(exercise))),
        ("constant", _constant(exercise, first)),
    ):
        if _mark(runs, practice, lazy).credit:
            findings.problems.append(f"a {label} earns marks")
    if not _mark(runs, practice, _define(exercise, standalone(exercise.reference))):
        findings.problems.append("the reference does not run when pasted into a notebook")
    _try_mutants(exercise, practice, findings)
    return findings


def _constant(exercise: Exercise, value: Any) -> Function:
    def always(*_: Any, **__: Any) -> Any:
        return value

    methods = {"__init__": lambda *_, **__: None, "__getattr__": lambda *_: always}
    return type(exercise.name, (), methods) if exercise.is_class else always


def _gaps(exercise: Exercise) -> Iterator[str]:
    if len({mistake.hint for mistake, _ in exercise.mistakes}) < MIN_MISTAKES:
        yield f"it needs at least {MIN_MISTAKES} known mistakes"
    if len(exercise.right_answers) < MIN_RIGHT_ANSWERS:
        yield f"it needs at least {MIN_RIGHT_ANSWERS} other right answers"
    for name in exercise.forbid:
        try:
            target = inspect.unwrap(pkgutil.resolve_name(name))
        except (ImportError, AttributeError):
            target = None
        if not (inspect.isfunction(target) or inspect.isclass(target)):
            yield f"{name} cannot be ruled out: it is not a function or class written in Python"


def _mark(runs: Runs, key: ExerciseKey, function: Function) -> Verdict:
    limits = key.limits(Limits())
    return judge(key, attempt_from(runs.records(function, key, limits), limits))


def _define(exercise: Exercise, source: str) -> Callable[..., Any]:
    namespace: dict[str, Any] = {e.name: e for e in exercises_used(exercise.reference)}
    exec(source, namespace)
    return namespace[exercise.name]


def _try_mutants(exercise: Exercise, key: ExerciseKey, findings: Findings) -> None:
    limits, unseen = key.limits(Limits(seconds=1)), set(exercise.equivalent)

    def passes(function: Function, key: ExerciseKey) -> bool:
        attempt = attempt_from(
            answer_here(function, replace(key.inputs(), forbidden=()), limits), limits
        )
        return not attempt.stopped and not any(
            outcome.mismatch for outcome in compare_cases(key, attempt)
        )

    # Most mutants fail at once, and need not be run on the larger cases.
    smallest = replace(key, cases=key.cases[:2])
    for change, source in mutants(standalone(exercise.reference)):
        mutant = _define(exercise, source)
        if not (passes(mutant, smallest) and passes(mutant, key)):
            findings.caught += 1
        elif change in exercise.equivalent:
            findings.equivalent += 1
            unseen.discard(change)
        else:
            findings.survivors.append(change)
    findings.problems += [f"no surviving mutant is {change!r}" for change in sorted(unseen)]
