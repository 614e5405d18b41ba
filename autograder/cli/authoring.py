"""Commands for whoever writes exercises."""

import textwrap
from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from autograder.cli.options import add_command, add_selection, add_solutions, positive
from autograder.model.files import write_atomically
from autograder.model.show import count


def add_commands(commands: Any) -> None:
    parser = add_command(commands, "new", new)
    parser.add_argument("name", metavar="NAME", help="as in nearest_neighbours")
    parser.add_argument("--title", default="", help="the lesson's title (default: from NAME)")
    add_solutions(parser)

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


def new(options: Namespace) -> int:
    """Write a small working chapter to start from: lesson, quiz, slides and solutions."""
    from autograder.author.starter import CONTENTS_LINES, write_chapter

    root = options.solutions.resolve().parent
    for path in write_chapter(options.solutions, options.name, options.title):
        print(f"{path.relative_to(root).as_posix()} written")
    print("\nAdd these lines to _toc.yml, among the chapters of a part. Then run `make site`.\n")
    print(CONTENTS_LINES.format(name=options.name))
    return 0


def generate(options: Namespace) -> int:
    """Rewrite the workbooks and practice keys that are made from the solutions."""
    from autograder.author.contents import CONTENTS, chapters_of, listed_pages
    from autograder.author.course import load_course
    from autograder.author.generate import generated_files, is_current, listed_course

    root, stale = options.solutions.resolve().parent, False
    if options.chapter or not (root / CONTENTS).exists():
        course = load_course(options.solutions, options.chapter)
    else:  # What a book does not list may be a private homework.
        names = chapters_of(listed_pages(root / CONTENTS, root))
        files = sorted(options.solutions.glob("[!._]*.py"))
        if others := [path.name for path in files if path.stem not in names]:
            print(f"No workbook in {CONTENTS} is named after these files: {', '.join(others)}")
        course = listed_course(options.solutions, names)
    for path, content in generated_files(course, course.select_or_all(options.chapter)).items():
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
