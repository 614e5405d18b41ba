"""What `check` tells each made-up wrong answer in wrong_answers/, and what the advice costs.

Each file ends with its cause and its lines, model-labelled. `--messages` writes out what was said,
since whether a sentence names the cause takes a reader to judge.

Given a folder, it prints each answer in it, at any depth, with all that `check` says of it. A file
is named EXERCISE-ANYTHING.py. The exercises are the course's, those in wrong_answers/plain, and
those of any folder called `solutions` inside the one given.
"""

import argparse
import contextlib
import io
import re
import time
from collections import Counter
from pathlib import Path
from statistics import median
from typing import Any

from autograder.author.course import load_course
from autograder.author.keys import make_key
from autograder.judge import is_explained
from autograder.model.key import Key, practice_key
from autograder.student.checking import advise, verdict_in

FOLDER = Path(__file__).parent / "wrong_answers"


def told(path: Path, key: Key) -> tuple[str, str, float]:
    """The kind of thing that was said, the words, and the seconds that the search took."""
    source, names = path.read_text(encoding="utf-8"), dict[str, Any]()
    with contextlib.redirect_stdout(io.StringIO()):
        exec(compile(source, str(path), "exec"), names)
    verdict = verdict_in(names, path.stem.rpartition("-")[0], key)
    if is_explained(verdict):
        return "right" if verdict else "a cause", verdict.text(), 0
    began = time.process_time()
    advise(verdict, names, key)
    seconds = time.process_time() - began
    labelled = set(re.findall(r"\d+", " ".join(re.findall(r"# lines: (.*)", source))))
    named = set(re.findall(r"\b[Ll]ine (\d+)", " ".join([verdict.advice, *verdict.pointers])))
    kind = "a labelled line" if named & labelled else "another line" if named else "no line"
    return kind, verdict.text(), seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--messages", type=Path, help="a text file to write")
    parser.add_argument("folder", type=Path, nargs="?", help="answers to print the feedback on")
    arguments = parser.parse_args()
    keys = {"course": practice_key(), "plain": key_of(FOLDER / "plain" / "solutions")}
    if arguments.folder:
        own = [key_of(folder) for folder in sorted(arguments.folder.rglob("solutions"))]
        print_feedback(arguments.folder, [*own, *keys.values()])
    else:
        print_counts(keys, arguments.messages)


def key_of(solutions: Path) -> Key:
    course = load_course(solutions)
    return make_key(course, list(course.exercises.values()))


def print_feedback(folder: Path, keys: list[Key]) -> None:
    kinds, times = Counter[str](), []
    for path in sorted(folder.rglob("*.py")):
        if "solutions" in path.relative_to(folder).parts:
            continue
        print(f"## {path}")
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            print(f"{number:3} {line}")
        name = path.stem.rpartition("-")[0]
        try:
            if not (key := next((key for key in keys if name in key.exercises), None)):
                raise LookupError(f"there is no exercise called {name!r}")
            kind, text, seconds = told(path, key)
        except Exception as error:  # One file that does not run should not hide the rest.
            kind, text, seconds = "not checked", f"Not checked: {error!r}", 0
        kinds[kind] += 1
        times += [1000 * seconds] if seconds else []
        print(f"\n{text}\n")
    print(dict(kinds.most_common()))
    if times:
        print(f"search: median {median(times):.0f} ms, at most {max(times):.0f} ms")


def print_counts(keys: dict[str, Key], messages: Path | None) -> None:
    written = []
    for part, key in keys.items():
        for half in ("seen", "unseen"):
            results = {
                path: told(path, key) for path in sorted((FOLDER / part / half).glob("*.py"))
            }
            kinds = Counter(kind for kind, _, _ in results.values())
            times = [1000 * seconds for _, _, seconds in results.values() if seconds]
            print(f"{part}, {half}: {dict(kinds.most_common())}")
            print(f"  search: median {median(times):.0f} ms, at most {max(times):.0f} ms")
            written += [f"## {path}\n{text}\n" for path, (_, text, _) in results.items()]
    if messages:
        messages.write_text("\n".join(written), encoding="utf-8")


if __name__ == "__main__":
    main()
