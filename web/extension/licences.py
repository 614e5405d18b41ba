"""A page with the licence of the course, and of all the software that the site hands out.

Each text comes from the package that is shipped, or else from web/licences.
"""

import json
import re
import zipfile
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from . import explorers

ROOT = Path(__file__).parents[2]
LICENCE_FILE = re.compile(r"licen[cs]e|copying", re.I)
# Their scripts, styles or colours are copied into the site.
DISTRIBUTIONS = (
    "accessible-pygments",
    "myst-nb",
    "pydata-sphinx-theme",
    "Pygments",
    "Sphinx",
    "sphinx-book-theme",
    "sphinx-copybutton",
)


def kept_here() -> Iterator[tuple[str, str]]:
    for path in (ROOT / "web" / "licences").glob("*.txt"):
        yield path.stem.replace("_", " "), path.read_text(encoding="utf-8")


def from_python_packages() -> Iterator[tuple[str, str]]:
    for name in DISTRIBUTIONS:
        files = [
            file
            for file in distribution(name).files or []
            if file.parts[0].endswith(".dist-info") and LICENCE_FILE.search(file.name)
        ]
        if not files:
            raise FileNotFoundError(f"{name} is installed without its licence.")
        yield name, "\n\n".join(file.read_text(encoding="utf-8") for file in files)


def from_bundles() -> Iterator[tuple[str, str]]:
    """web/build.mjs lists the npm packages that went into a bundle."""
    if (listing := explorers.BUNDLES / "licences.json").exists():
        yield from json.loads(listing.read_bytes()).items()
    if (packages := explorers.BUNDLES / "python/packages.zip").exists():
        with zipfile.ZipFile(packages) as wheel:
            names = [name for name in wheel.namelist() if re.search(r"/licenses/.*[^/]$", name)]
            texts = [f"{name}\n\n{wheel.read(name).decode()}" for name in names]
        yield "NumPy", "\n\n".join(texts)


def add_page(app: Sphinx) -> list[tuple[str, dict[str, Any], str]]:
    others = [*kept_here(), *from_python_packages(), *from_bundles()]
    context = {
        "title": "Licences",
        "own_licence": (ROOT / "LICENSE").read_text(encoding="utf-8"),
        "licences": sorted(others, key=lambda other: other[0].lstrip("@").lower()),
    }
    return [("licences", context, "licences.html")]


def setup(app: Sphinx) -> None:
    app.connect("html-collect-pages", add_page)
