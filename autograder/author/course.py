"""Load a folder of solutions."""

import contextlib
import hashlib
import importlib
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path, PurePath
from types import ModuleType

from autograder.author.chapter import Chapter, Question
from autograder.author.exercise import Exercise
from autograder.model.errors import InputError, last_frame
from autograder.model.key import selected
from autograder.model.limits import MB

MAX_DATA_MB = 50


@dataclass(frozen=True)
class Course:
    folder: Path
    chapters: list[Chapter]

    @property
    def exercises(self) -> dict[str, Exercise]:
        return {e.name: e for chapter in self.chapters for e in chapter.exercises}

    @property
    def questions(self) -> dict[str, Question]:
        return {q.name: q for chapter in self.chapters for q in chapter.questions}

    def select(self, chapters: Sequence[str] = (), names: Sequence[str] = ()) -> list[Question]:
        questions = self.questions
        chapter_of = {name: question.chapter.name for name, question in questions.items()}
        optional = [chapter.name for chapter in self.chapters if chapter.optional]
        return [questions[name] for name in selected(chapter_of, chapters, names, optional)]

    def select_or_all(self, chapters: Sequence[str], names: Sequence[str] = ()) -> list[Question]:
        """Where nothing is graded, an optional chapter need not be chosen."""
        return self.select(chapters, names) if chapters or names else [*self.questions.values()]

    def data_for(self, questions: Sequence[Question]) -> dict[str, bytes]:
        paths = {}
        for chapter in dict.fromkeys(question.chapter for question in questions):
            about = f"{self.folder}, chapter {chapter.name}"
            if isinstance(chapter.data, str):
                raise InputError(f'{about}: data must be a list. Write data=["{chapter.data}"].')
            for name in map(PurePath, chapter.data):
                if name.anchor or ".." in name.parts or not (self.folder / name).is_file():
                    raise InputError(
                        f"{about}: its data file {name} is not in that folder. Put it there."
                    )
                if (
                    name.suffix == ".py"
                    and b"autograder.author" in (self.folder / name).read_bytes()
                ):
                    raise InputError(f"{about}: {name} holds solutions. Take it out of `data`.")
                paths[name.as_posix()] = self.folder / name
        if sum(path.stat().st_size for path in paths.values()) > MAX_DATA_MB * MB:
            raise InputError(f"{self.folder}: the data is over the limit of {MAX_DATA_MB} MB.")
        return {name: path.read_bytes() for name, path in paths.items()}

    def in_folder(self) -> AbstractContextManager[None]:
        """The solutions find a data file by its bare name, as a student's code does."""
        return contextlib.chdir(self.folder)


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
            with contextlib.chdir(folder):
                module = importlib.import_module(f"{package}.{stem}")
        except InputError:
            raise
        except Exception as error:
            raise InputError(f"Cannot load {folder / stem}.py:\n{last_frame(error)}") from error
        chapters += [
            c for c in vars(module).values() if isinstance(c, Chapter) and c not in chapters
        ]
    names = [question.name for chapter in chapters for question in chapter.questions]
    if not names:
        raise InputError(f"There are no exercises in {folder}. Is it the solutions folder?")
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"Two exercises in {folder} are called {twice[0]!r}. Rename one.")
    chapters.sort(key=lambda chapter: (chapter.number, chapter.name))
    return Course(folder.absolute(), chapters)
