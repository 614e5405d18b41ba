"""What a book's table of contents lists. Only those chapters are ever published."""

from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

from autograder.model.errors import InputError

CONTENTS = "_toc.yml"


def listed_pages(contents: Path, book: Path) -> list[str]:
    """In order, as paths within the book that have no suffix."""
    import yaml

    try:
        entries = yaml.safe_load(contents.read_bytes())
    except yaml.YAMLError as error:
        raise InputError(f"{contents} cannot be read: {error}") from error
    return list(dict.fromkeys(_pages(entries, book)))


def _pages(entry: Any, book: Path) -> Iterator[str]:
    if isinstance(entry, list):
        for each in entry:
            yield from _pages(each, book)
    elif isinstance(entry, dict):
        if "file" in entry:
            yield str(entry["file"]).removesuffix(".ipynb").removesuffix(".md")
        if "glob" in entry:
            found = sorted(book.glob(f"{entry['glob']}.ipynb"))
            yield from (path.relative_to(book).with_suffix("").as_posix() for path in found)
        yield from _pages(list(entry.values()), book)


def chapters_of(pages: list[str]) -> list[str]:
    """The names of the chapters whose workbooks are among these pages."""
    names = (PurePosixPath(page).name for page in pages)
    return [name.removesuffix("_workbook") for name in names if name.endswith("_workbook")]
