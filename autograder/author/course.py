"""Load a folder of solutions."""

import hashlib
import importlib
import sys
import traceback
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from autograder.author.exercise import Chapter, Exercise
from autograder.model.errors import InputError
from autograder.model.key import selected


@dataclass(frozen=True)
class Course:
    folder: Path
    chapters: list[Chapter]

    @property
    def exercises(self) -> dict[str, Exercise]:
        return {e.name: e for chapter in self.chapters for e in chapter.exercises}

    def select(self, chapters: Sequence[str] = (), names: Sequence[str] = ()) -> list[Exercise]:
        exercises = self.exercises
        chapter_of = {name: exercise.chapter.name for name, exercise in exercises.items()}
        return [exercises[name] for name in selected(chapter_of, chapters, names)]


def read_sources(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in sorted(folder.glob("[!.]*.py"))}


def load_course(folder: Path, only: Sequence[str] = ()) -> Course:
    """Import the chapter files of `folder`, or `only` the named ones if each has such a file."""
    sources = read_sources(folder)
    # A package name of its own lets files import each other, wherever the folder is.
    package = (
        "_solutions_" + hashlib.sha256(repr((folder.resolve(), sources)).encode()).hexdigest()[:12]
    )
    sys.modules.setdefault(package, ModuleType(package)).__path__ = [str(folder.resolve())]
    importlib.invalidate_caches()
    stems = [Path(name).stem for name in sources if not name.startswith("_")]
    chapters: list[Chapter] = []
    for stem in only if only and set(only) <= set(stems) else stems:
        try:
            module = importlib.import_module(f"{package}.{stem}")
        except Exception as error:
            raise InputError(f"Cannot load {folder / stem}.py:\n{last_frame(error)}") from error
        chapters += [
            c for c in vars(module).values() if isinstance(c, Chapter) and c not in chapters
        ]
    names = [exercise.name for chapter in chapters for exercise in chapter.exercises]
    if not names:
        raise InputError(f"There are no exercises in {folder}. Is it the solutions folder?")
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"Two exercises in {folder} are called {twice[0]!r}. Rename one.")
    return Course(folder, sorted(chapters, key=lambda chapter: (chapter.number, chapter.name)))


def last_frame(error: BaseException) -> str:
    return "".join(traceback.format_exception(error, limit=-1)[1:]).rstrip()
