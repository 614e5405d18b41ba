"""Publish the checker's wheel, which workbooks and the in-page editor install from the site."""

import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from hatchling.builders.wheel import WheelBuilder
from sphinx.application import Sphinx

from autograder.model.files import write_atomically
from autograder.model.key import PRACTICE_SUFFIX

from .published import published

ROOT = Path(__file__).parents[2]
PRACTICE = "autograder/practice"


def build_wheel(app: Sphinx, error: Exception | None) -> None:
    """It has the keys and data of the published chapters, and of no others."""
    if error:
        return
    site = published(app)
    files: dict[str, str | bytes] = {f"data/{name}": data for name, data in site.files.items()}
    files |= {name + PRACTICE_SUFFIX: key.dumps() for name, key in site.keys.items()}
    config = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    with TemporaryDirectory() as folder:
        for name, content in files.items():
            write_atomically(Path(folder, name), content)
        swap = {"exclude": [f"/{PRACTICE}"], "force-include": {folder: PRACTICE}}
        config["tool"]["hatch"]["build"]["targets"]["wheel"] |= swap
        builder = WheelBuilder(str(ROOT), config=config)
        next(builder.build(directory=str(Path(app.outdir, "_static")), versions=["standard"]))


def setup(app: Sphinx) -> None:
    app.connect("build-finished", build_wheel)
