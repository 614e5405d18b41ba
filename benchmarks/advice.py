"""What `check` tells each made-up wrong answer in wrong_answers/, and what the advice costs.

Each file ends with its cause and its lines, model-labelled. `--messages` writes out what was said,
since whether a sentence names the cause takes a reader to judge.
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
    messages = parser.parse_args().messages
    plain = load_course(FOLDER / "plain" / "solutions")
    keys = {"course": practice_key(), "plain": make_key(plain, list(plain.exercises.values()))}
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
