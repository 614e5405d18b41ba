"""Make zips, the checker's own wheel among them."""

import base64
import hashlib
import io
import zipfile
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path

from autograder.model.key import PRACTICE_SUFFIX, practice_key
from autograder.model.version import WHEEL

_PACKED = (".py", ".json", ".html", ".js", ".css")


def zipped(files: Mapping[str, str | bytes]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if content[:2] in ("#!", b"#!") else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def wheel() -> bytes:
    """Repack the installed package, since an instructor need not have a checkout.

    The practice problems stay out: their working would all but solve those set for credit.
    """
    package, installed = Path(__file__).parents[1], metadata.distribution("learning-to-generalize")
    info = WHEEL.removesuffix("-py3-none-any.whl") + ".dist-info"
    paths = [path for path in sorted(package.rglob("*")) if path.suffix in _PACKED]
    worked = [*practice_key().problems.values(), *practice_key().written.values()]
    left_out = {question.chapter + PRACTICE_SUFFIX for question in worked}
    paths = [path for path in paths if path.name not in left_out]
    files = {path.relative_to(package.parent).as_posix(): path.read_bytes() for path in paths}
    for name in ("METADATA", "WHEEL", "entry_points.txt", "licenses/LICENSE"):
        files[f"{info}/{name}"] = (installed.read_text(name) or "").encode()

    def record(name: str, data: bytes) -> str:
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
        return f"{name},sha256={digest},{len(data)}\n"

    records = "".join(record(name, data) for name, data in files.items()) + f"{info}/RECORD,,\n"
    return zipped({**files, f"{info}/RECORD": records})
