"""The chapters of this edition, in the order of _toc.yml, and what we say about each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from sphinx.environment import BuildEnvironment
from sphinx.errors import ConfigError
from sphinx.util.matching import patfilter
from sphinx_external_toc.api import FileItem, GlobItem

from .pages import is_workbook, read_page
from .settings import suggestion

OUTLINE = "chapters/outline.yml"
NOTES = ("question", "class_time", "shares_week_with")


@dataclass(frozen=True)
class Chapter:
    page: str
    part: str
    question: str
    class_time: str
    shares_week_with: str


def chapters(env: BuildEnvironment) -> list[Chapter]:
    outline, found = read_outline(Path(env.srcdir)), []
    for part in env.config.external_site_map.root.subtrees:
        for page, depth in _pages(env, part):
            is_lesson = page.startswith("chapters/") or (part.numbered and not depth)
            if is_lesson and not is_workbook(page):
                notes = outline.get(Path(page).name, {})
                question = notes.get("question") or _opening_question(Path(env.doc2path(page)))
                class_time = notes.get("class_time") or question
                partner = f"chapters/{notes.get('shares_week_with')}"
                found.append(Chapter(page, part.caption or "", question, class_time, partner))
    return found


def pages_in_order(env: BuildEnvironment) -> list[str]:
    parts = env.config.external_site_map.root.subtrees
    return [page for part in parts for page, _ in _pages(env, part)]


def _pages(env: BuildEnvironment, tree: Any, depth: int = 0) -> Iterator[tuple[str, int]]:
    for item in tree.items:
        if isinstance(item, GlobItem):
            yield from ((page, depth) for page in sorted(patfilter(env.found_docs, item)))
        elif isinstance(item, FileItem):
            if (page := re.sub(r"\.(ipynb|md)$", "", item)) in env.found_docs:
                yield page, depth
            for subtree in env.config.external_site_map[item].subtrees:
                yield from _pages(env, subtree, depth + 1)


def _opening_question(lesson: Path) -> str:
    """The first question in its first paragraph, or else its first sentence."""
    sentences = re.split(r"(?<=[.?!])\s+(?=[^a-z])", read_page(lesson).opening)
    return next((each for each in sentences if each.endswith("?")), sentences[0])


def read_outline(root: Path) -> dict[str, dict[str, str]]:
    path = root / OUTLINE
    try:
        outline = (yaml.safe_load(path.read_bytes()) if path.exists() else None) or {}
    except yaml.YAMLError as error:
        raise ConfigError(f"{OUTLINE} is not valid YAML: {error}") from None
    if not (isinstance(outline, dict) and all(isinstance(n, dict) for n in outline.values())):
        raise ConfigError(f"In {OUTLINE}, indent {', '.join(NOTES)} under a chapter's name.")
    for name, notes in outline.items():
        for note, text in notes.items():
            if note not in NOTES:
                advice = suggestion(note, NOTES)
                raise ConfigError(f"In {OUTLINE}, {name}: there is no note called {note}.{advice}")
            if not isinstance(text, str):
                raise ConfigError(f"In {OUTLINE}, {name}: put the text of {note} in quotes.")
    return outline
