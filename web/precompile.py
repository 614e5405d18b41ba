"""Compile what the page's Python imports as it starts, which is most of a reader's wait.

precompile.mjs runs this in Pyodide, since bytecode suits only one version of Python. Every source
file stays, for tracebacks and for the modules that are left uncompiled.
"""

import marshal
import re
import shutil
import site
import sys
from collections.abc import Iterator
from importlib import import_module, invalidate_caches
from importlib.util import MAGIC_NUMBER, cache_from_source, source_hash
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

PACKAGES = Path(site.getsitepackages()[0])
# NumPy imports the last two only when they are first used, as nearly every check does.
IMPORTED = ("autograder.student.page", "numpy.ma", "numpy.random")
# NumPy's tests, type stubs and files for compilers.
UNUSED = re.compile(r"^numpy/(.*/)?tests/|^numpy/.*\.(pyi|pxd|h|a)$")
# Python ignores such a file once its source has changed, so an old copy in a cache does no harm.
CHECKED_BY_HASH = (0b11).to_bytes(4, "little")


def compiled(root: Path) -> Iterator[tuple[str, bytes]]:
    """Each imported module under `root`: the path of its source, and its .pyc file."""
    for module in list(sys.modules.values()):
        spec = getattr(module, "__spec__", None)
        path = Path(spec.origin or "") if spec else Path()
        if spec and path.suffix == ".py" and path.is_relative_to(root):
            header = MAGIC_NUMBER + CHECKED_BY_HASH + source_hash(spec.loader.get_data(str(path)))
            code = marshal.dumps(spec.loader.get_code(spec.name))
            yield str(path.relative_to(root)), header + code


def add(archive: Path, files: dict[str, bytes]) -> None:
    with ZipFile(archive, "a") as target:
        for name, content in sorted(files.items()):
            target.writestr(ZipInfo(name), content, ZIP_DEFLATED)


def precompile(wheel: str, checker: str, out: str) -> None:
    """Write packages.zip in `out`, and add to the python_stdlib.zip that is there."""
    with ZipFile(wheel) as numpy:
        names = [n for n in numpy.namelist() if not UNUSED.search(n) and not n.endswith("/")]
        numpy.extractall(PACKAGES, names)
    shutil.copytree(checker, PACKAGES / "autograder", ignore=shutil.ignore_patterns("*.pyc"))
    invalidate_caches()
    sys.dont_write_bytecode = False  # So that `compiled` finds the work done.
    for name in IMPORTED:
        import_module(name)

    files = {name: (PACKAGES / name).read_bytes() for name in names}
    files |= {cache_from_source(name): pyc for name, pyc in compiled(PACKAGES)}
    add(Path(out, "packages.zip"), files)
    # In a zip, Python looks for bytecode beside the source.
    library = next(Path(folder) for folder in sys.path if folder.endswith(".zip"))
    add(Path(out, "python_stdlib.zip"), {f"{name}c": pyc for name, pyc in compiled(library)})
