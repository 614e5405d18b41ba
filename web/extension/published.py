"""The questions that the site publishes: those of the workbooks in the table of contents.

Their workbooks and keys are first brought up to date with the solutions.
"""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from weakref import WeakKeyDictionary

import nbformat
from sphinx.application import Sphinx
from sphinx.errors import ConfigError

from autograder.author.contents import chapters_of, listed_pages
from autograder.author.course import Course
from autograder.author.exercise import Exercise
from autograder.author.generate import (
    WORKBOOK_SUFFIX,
    generated_files,
    handouts,
    is_current,
    listed_course,
)
from autograder.author.workbook import helpers_of
from autograder.model.errors import InputError
from autograder.model.files import write_atomically
from autograder.model.key import PRACTICE_SUFFIX, Key, QuestionKey, practice_key, read_key
from autograder.model.show import count

from .helpers import Handout, Helper, with_helpers


@dataclass(frozen=True)
class Published:
    pages: list[str]
    helpers: dict[str, Helper]
    # These two are by chapter. A key holds the helpers that its workbook offers.
    keys: dict[str, Key]
    data: dict[str, dict[str, bytes]]

    def questions_in(self, page: str) -> list[QuestionKey]:
        keys = [self.keys[name] for name in chapters_of([page]) if name in self.keys]
        return [question for key in keys for question in key.questions.values()]

    @property
    def questions(self) -> dict[str, QuestionKey]:
        return {name: q for key in self.keys.values() for name, q in key.questions.items()}

    @property
    def files(self) -> dict[str, bytes]:
        return {name: content for files in self.data.values() for name, content in files.items()}


_builds: WeakKeyDictionary[Sphinx, Published] = WeakKeyDictionary()


def published(app: Sphinx) -> Published:
    return _builds[app]


def _refresh(course: Course, book: Path) -> None:
    if os.environ.get("KEEP_GENERATED") == "unchecked":  # The tests make the same comparison.
        return
    for path, content in generated_files(course, [*course.questions.values()]).items():
        if is_current(path, content):
            continue
        if os.environ.get("KEEP_GENERATED"):
            raise InputError(f"{path.relative_to(book)} is stale. Run `make generate`.")
        write_atomically(path, content)
        print(f"{path.relative_to(book).as_posix()} written")


def _stored(book: Path, chapter: str) -> Handout:
    workbook = book / "chapters" / (chapter + WORKBOOK_SUFFIX)
    folders = book / "autograder/practice", book / "chapters"
    keys = [path for folder in folders if (path := folder / (chapter + PRACTICE_SUFFIX)).exists()]
    if not (keys and workbook.exists()):
        raise InputError(
            f"The table of contents needs {chapter}_workbook, but solutions/ has no chapter called "
            f"{chapter!r} with a question in it. Mend the name, or take out that line."
        )
    return Handout(nbformat.read(workbook, as_version=4), read_key(keys[0]))


def _home_of(name: str, solved: dict[str, Exercise], course: Course, book: Path) -> Handout:
    """Nothing of a chapter that was left out is written into the book."""
    if not (helper := solved.get(name)):
        return _stored(book, practice_key(book / "chapters")[name].chapter)
    with TemporaryDirectory() as folder:
        for file, text in handouts(replace(course, chapters=[helper.chapter]), [helper]):
            write_atomically(Path(folder, "chapters", file), text)
        return _stored(Path(folder), helper.chapter.name)


def _read(book: Path, contents: Path) -> Published:
    names = chapters_of(pages := listed_pages(contents, book))
    course = listed_course(book / "solutions", names)
    _refresh(course, book)
    stored = {name: _stored(book, name) for name in names}
    if unsolved := [name for name in names if name not in {c.name for c in course.chapters}]:
        print(
            f"Published as last generated, since solutions/ lacks them: "
            f"{count(len(unsolved), 'workbook')} ({', '.join(unsolved)})."
        )
    asked = [name for handout in stored.values() for name in handout.key.questions]
    if twice := [name for name in asked if asked.count(name) > 1]:
        raise InputError(f"Two questions in the book are called {twice[0]!r}. Rename yours.")
    used = {c: helpers_of(c.exercises, c.last_cell) for c in course.chapters}
    solved = {helper.name: helper for helpers in used.values() for helper in helpers}
    helpers, keys = dict[str, Helper](), {}
    for chapter, handout in stored.items():
        offered = [
            Helper(name, _home_of(name, solved, course, book), chapter, handout.title)
            for name in handout.builds_on
            if name not in asked and name not in helpers
        ]
        helpers |= {helper.name: helper for helper in offered}
        keys[chapter] = with_helpers(handout.key, offered)
    data = {c.name: course.data_for([*c.questions, *used[c]]) for c in course.chapters}
    return Published(pages, helpers, keys, data)


def prepare(app: Sphinx) -> None:
    book = Path(app.srcdir).resolve()
    try:
        _builds[app] = _read(book, book / app.config.external_toc_path)
    except InputError as error:
        raise ConfigError(str(error)) from None


def reread_workbooks(app: Sphinx, *changes: object) -> list[str]:
    """What a workbook's page holds depends on its key, and on the other chapters."""
    return [page for page in app.env.found_docs if published(app).questions_in(page)]


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", prepare, priority=100)
    app.connect("env-get-outdated", reread_workbooks)
