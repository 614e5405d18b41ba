"""The questions that the site publishes: those of the workbooks in the table of contents.

Their workbooks and keys are brought up to date first, so nothing stale is ever published.
"""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from weakref import WeakKeyDictionary

from sphinx.application import Sphinx
from sphinx.errors import ConfigError

from autograder.author.contents import chapters_of, listed_pages
from autograder.author.course import Course
from autograder.author.generate import generated_files, is_current, listed_course
from autograder.model.errors import InputError
from autograder.model.files import write_atomically
from autograder.model.key import PRACTICE_SUFFIX, Key, QuestionKey, read_key

from .helpers import Helpers


@dataclass(frozen=True)
class Published:
    pages: list[str]
    # By chapter. Each holds the helpers that its workbook offers.
    keys: dict[str, Key]
    helpers: Helpers
    data: dict[str, bytes]

    def questions_in(self, page: str) -> list[QuestionKey]:
        keys = [self.keys[name] for name in chapters_of([page]) if name in self.keys]
        return [question for key in keys for question in key.questions.values()]

    def data_of(self, page: str) -> list[str]:
        chapters = [c for c in self.helpers.course.chapters if c.name in chapters_of([page])]
        chapters += [each.chapter for c in chapters for each in self.helpers.needed[c.name]]
        return sorted({name for chapter in chapters for name in chapter.data})

    @property
    def questions(self) -> dict[str, QuestionKey]:
        return {name: q for key in self.keys.values() for name, q in key.questions.items()}


_builds: WeakKeyDictionary[Sphinx, Published] = WeakKeyDictionary()


def published(app: Sphinx) -> Published:
    return _builds[app]


def _fresh_keys(course: Course, names: list[str], book: Path) -> dict[str, Key]:
    files = generated_files(course, course.select(names))
    for path, content in files.items():
        if is_current(path, content):
            continue
        # The tests are of the files as they were committed.
        if os.environ.get("KEEP_GENERATED"):
            raise InputError(f"{path.relative_to(book)} is stale. Run `make generate`.")
        write_atomically(path, content)
        print(f"{path.relative_to(book).as_posix()} written")
    paths = {path.name: path for path in files}
    keys = {name: read_key(paths[name + PRACTICE_SUFFIX]) for name in names}
    return {name: replace(key, stands_alone=False) for name, key in keys.items()}


def _read(book: Path, contents: Path) -> Published:
    pages = listed_pages(contents, book)
    if not (names := chapters_of(pages)):
        return Published(pages, {}, Helpers(Course(book, [])), {})
    course = listed_course(book / "solutions", names)
    keys = _fresh_keys(course, names, book)
    helpers = Helpers(course)
    keys = {name: helpers.added_to(key, name) for name, key in keys.items()}
    data = course.data_for([*course.select(names), *helpers.hosts])
    return Published(pages, keys, helpers, data)


def prepare(app: Sphinx) -> None:
    book = Path(app.srcdir).resolve()
    try:
        _builds[app] = _read(book, book / app.config.external_toc_path)
    except InputError as error:
        raise ConfigError(str(error)) from None


def reread_workbooks(app: Sphinx, *changes: object) -> list[str]:
    """What a workbook's page holds depends on the solutions, and on the other chapters."""
    return [page for page in app.env.found_docs if published(app).questions_in(page)]


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", prepare, priority=100)
    app.connect("env-get-outdated", reread_workbooks)
