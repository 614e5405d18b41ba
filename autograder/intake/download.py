"""List the files in a folder or a zip, and load a student's. Nothing is ever unpacked to disk."""

import contextlib
import io
import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from autograder.model.errors import InputError
from autograder.model.limits import MB, Limits
from autograder.model.student import Item, Upload
from autograder.submission.cells import Unreadable, is_code_file

MAX_DOWNLOAD_MB, MAX_DOWNLOAD_FILES = 4096, 100_000
MAX_SUBMISSION_MB, MAX_SUBMISSION_FILES = 50, 1000
MAX_ZIP_NESTING = 3
_CLUTTER = re.compile(
    r"\..*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|venv|site-packages|node_modules"
)
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError)


@contextlib.contextmanager
def open_download(source: Path, leave_out: Sequence[Path] = ()) -> Iterator[list[Item]]:
    """A path that ends in a slash is a folder, so that an empty one still has a row."""
    if source.is_dir():
        yield list(_folder_items(source, {path.resolve() for path in leave_out}))
    elif source.is_file() and is_code_file(source.name):
        yield [Item(source.name, source.stat().st_size, source.read_bytes)]
    elif not source.exists():
        raise InputError(f"There is no folder or zip at {source}.")
    else:
        try:
            archive = zipfile.ZipFile(source)
        except _BAD_ZIP:
            raise InputError(
                f"{source} is not a folder or a zip. Did the download finish?"
            ) from None
        with archive:
            if cause := _too_big(archive, MAX_DOWNLOAD_MB, MAX_DOWNLOAD_FILES):
                raise InputError(f"{source} {cause}. Split it, or unpack it yourself.")
            yield list(_zip_items(archive))


def _folder_items(root: Path, leave_out: set[Path]) -> Iterator[Item]:
    for folder, folders, files in os.walk(root):
        here = Path(folder)
        folders[:] = sorted(
            f
            for f in folders
            if not _CLUTTER.fullmatch(f) and (here / f).resolve() not in leave_out
        )
        for name in [*folders, *sorted(files)]:
            path = here / name
            relative = _clean(path.relative_to(root).as_posix())
            if not relative or (path.resolve() in leave_out and not path.is_symlink()):
                continue
            if name in folders:
                yield Item(f"{relative}/", 0, bytes)
            elif path.is_symlink() or not path.is_file():
                # A link could point at the solutions, or at a classmate's work.
                yield Item(relative, 0, partial(_refuse, f"{name} is a link, not a file"))
            else:
                yield Item(relative, path.stat().st_size, path.read_bytes)


def _refuse(cause: str) -> bytes:
    raise Unreadable(cause)


def _zip_items(archive: zipfile.ZipFile) -> Iterator[Item]:
    for member in archive.infolist():
        name = member.filename
        if not member.flag_bits & 0x800:
            # macOS and some platforms write UTF-8 names without setting the flag that says so.
            with contextlib.suppress(UnicodeError):
                name = name.encode("cp437").decode()
        if path := _clean(name):
            yield Item(
                f"{path}/" if member.is_dir() else path,
                member.file_size,
                partial(archive.read, member),
            )


def _clean(path: str) -> str:
    """The path without `..` or a root, or nothing if it is clutter."""
    path = unicodedata.normalize("NFC", path.encode(errors="replace").decode())
    parts = [part for part in re.split(r"[/\\]", path) if part not in ("", ".", "..")]
    return "" if any(map(_CLUTTER.fullmatch, parts)) else "/".join(parts)


def _too_big(archive: zipfile.ZipFile, megabytes: int, files: int) -> str:
    # zipfile stops reading at the size that an entry declares, so these sizes can be believed.
    if sum(member.file_size for member in archive.infolist()) > megabytes * MB:
        return f"unpacks to more than the limit of {megabytes:,} MB"
    return (
        f"holds more than the limit of {files:,} files" if len(archive.infolist()) > files else ""
    )


def load_files(items: Mapping[str, Item], data_mb: float = Limits.data_mb) -> Upload:
    upload, megabytes = Upload(), max(MAX_SUBMISSION_MB, round(2 * data_mb))
    files, problems = upload.files, upload.problems
    room, places = megabytes * MB, MAX_SUBMISSION_FILES

    def load(name: str, item: Item, depth: int) -> None:
        nonlocal room, places
        is_zip = name.lower().endswith(".zip")
        if name.endswith("/"):
            return
        if not (is_zip or is_code_file(name)) and (
            item.size > min(data_mb * MB, room) or places <= 0
        ):
            upload.too_big.append(name)
            return
        if item.size > room or places <= 0:
            limit = f"{megabytes} MB and {MAX_SUBMISSION_FILES:,} files"
            raise Unreadable(f"{name} is over the limit of {limit} for one student")
        room, places = room - item.size, places - 1
        if not is_zip:
            files[name] = item.read()
            return
        with zipfile.ZipFile(io.BytesIO(item.read())) as archive:
            cause = _too_big(archive, megabytes, MAX_DOWNLOAD_FILES)
            if cause or depth >= MAX_ZIP_NESTING:
                raise Unreadable(f"{name} {cause or 'is inside too many other zips'}")
            load_all(
                {f"{name[:-4]}/{inner.path}": inner for inner in _zip_items(archive)}, depth + 1
            )

    def load_all(named: Mapping[str, Item], depth: int) -> None:
        for name in sorted(named, key=lambda name: _copy_order(name, named[name].upload)):
            try:
                load(name, named[name], depth)
            except Unreadable as cause:
                problems.append(str(cause))
            except _BAD_ZIP as error:
                problems.append(
                    f"{name} cannot be opened ({getattr(error, 'strerror', None) or error})"
                )

    load_all(items, 0)
    del problems[10:]
    return upload


def _copy_order(name: str, upload: int) -> tuple[bool, int, list[str], bool]:
    """Code before data; then by upload, `hw (10)` after `hw (2)`, a notebook after its export."""
    stem, _, suffix = name.rpartition(".")
    parts = [
        part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", stem.lower())
    ]
    return not is_code_file(name), upload, parts, suffix != "py"
