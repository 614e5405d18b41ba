"""Commands for whoever writes exercises."""

import textwrap
from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from autograder.cli.options import add_command, add_selection, add_solutions, positive
from autograder.model.files import write_atomically
from autograder.model.key import PRACTICE_SUFFIX
from autograder.model.show import count


def add_commands(commands: Any) -> None:
    parser = add_command(commands, "generate", generate)
    add_solutions(parser)
    parser.add_argument(
        "--chapter", action="append", default=[], metavar="NAME", help="only this chapter"
    )
    parser.add_argument(
        "--check", action="store_true", help="write nothing; exit 1 if a file is stale"
    )

    parser = add_command(commands, "audit", audit)
    add_solutions(parser)
    add_selection(parser)
    parser.add_argument(
        "--seeds",
        type=positive(int),
        default=10,
        metavar="N",
        help="secret keys to try (default: 10)",
    )
    help_text = "variants of each problem to try (default: 200)"
    parser.add_argument("--variants", type=positive(int), default=200, metavar="N", help=help_text)


def generate(options: Namespace) -> int:
    """Rewrite the workbooks and practice keys that are made from the solutions."""
    from autograder.author.course import load_course
    from autograder.author.generate import handouts, is_current

    course, stale = load_course(options.solutions, options.chapter), False
    root, questions = options.solutions.resolve().parent, course.select_or_all(options.chapter)
    # The package's own checkout ships its keys in the wheel. Elsewhere `check` looks beside it.
    beside = not (root / "autograder/practice").is_dir()
    files = dict(handouts(course, questions, beside=beside)) | course.data_for(questions)
    for name, content in files.items():
        is_shipped = name.endswith(PRACTICE_SUFFIX) and not beside
        path = root / ("autograder/practice" if is_shipped else "chapters") / name
        if not is_current(path, content):
            stale = True
            print(
                f"{path.relative_to(root).as_posix()} {'is stale' if options.check else 'written'}"
            )
            if not options.check:
                write_atomically(path, content)
    return int(stale and options.check)


def audit(options: Namespace) -> int:
    """Grade the grader: try right answers, known mistakes, mutants and problems' variants."""
    from autograder.author.course import load_course

    course = load_course(options.solutions, () if options.exercise else options.chapter)
    questions = course.select_or_all(options.chapter, options.exercise)
    course.data_for(questions)
    with course.in_folder():
        has_faults = _audit_problems(questions, options.variants)
        return int(_audit_exercises(questions, options.seeds) or has_faults)


def _audit_problems(questions: Sequence[Any], variants: int) -> bool:
    from autograder.author.problem import DrawnProblem
    from autograder.author.problem_audit import audit_problem

    problems, total = [each for each in questions if isinstance(each, DrawnProblem)], 0
    for problem in problems:
        different, faults = audit_problem(problem, variants)
        print(
            f"{'✗' if faults else '✓'} {problem.name:26} {different} of {variants} variants differ"
        )
        for fault in faults:
            print(textwrap.indent(fault, "    "))
        total += len(faults)
    if problems:
        print(f"\n{count(len(problems), 'problem')}: {count(total, 'fault')}.\n")
    return total > 0


def _audit_exercises(questions: Sequence[Any], seeds: int) -> bool:
    from autograder.author import audit as auditing
    from autograder.author.exercise import Exercise

    if not (exercises := [each for each in questions if isinstance(each, Exercise)]):
        return False
    results = []
    for exercise in exercises:
        results.append(found := auditing.audit(exercise, seeds))
        tried, symbol = found.caught + len(found.survivors), "✗" if found.problems else "✓"
        print(f"{symbol} {found.name:26} {found.caught} of {tried} mutants caught")
        for line in [*found.problems, *(f"survived: {change}" for change in found.survivors)]:
            print(textwrap.indent(line, "    "))

    def total(field: str) -> int:
        values = [getattr(found, field) for found in results]
        return sum(len(value) if isinstance(value, list) else value for value in values)

    tried = total("caught") + total("survivors")
    share = total("caught") / tried if tried else 1
    print(
        f"\n{len(results)} exercises, {total('right')} runs of right answers, {total('mistakes')} "
        f"of known mistakes: {total('problems')} problems.\n{total('caught')} of {tried} mutants "
        f"caught ({share:.1%}; {auditing.MIN_CAUGHT:.0%} needed), and {total('equivalent')} more "
        "shown to be equivalent."
    )
    return total("problems") > 0 or share < auditing.MIN_CAUGHT
