"""List the files in a zip or a tar archive. No member is ever written under its own name."""

import bz2
import contextlib
import gzip
import lzma
import re
import tarfile
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import IO, Any

from autograder.model.limits import MB
from autograder.model.student import Item
from autograder.submission.cells import Unreadable

CLUTTER = re.compile(
    r"\..*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|venv|site-packages|node_modules"
)
DAMAGED = (
    zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError,
    EOFError, RuntimeError, OSError, ValueError,
)  # fmt: skip
# Canvas and browsers number a second copy before its last suffix: hw.tar-1.gz, hw.tar (1).gz.
_SUFFIX = re.compile(r"(?i)\.(zip|tar|tgz|tbz2?|txz|tar(-\d+| ?\(\d+\))?\.(gz|bz2|xz))$")
_DECOMPRESSORS: dict[bytes, Callable[..., Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_TAR_HEADER_BYTES = 2048
_MADE_ON_UNIX = 3


class TooBig(Exception):
    """Its message is what the archive does, such as "holds more than ..."."""


def is_archive(name: str) -> bool:
    return bool(_SUFFIX.search(name))


def without_suffix(name: str) -> str:
    return (
        _SUFFIX.sub("", name) if is_archive(name) else re.sub(r"(?i)(\.ipynb)?\.[^.]+$", "", name)
    )


def clean_path(path: str) -> str:
    """The path without `..` or a root, or nothing if it is clutter."""
    # A byte that is not UTF-8 is spelled out, since it may be all that tells two people apart.
    path = re.sub("[\udc80-\udcff]", lambda byte: f"%{ord(byte[0]) & 0xFF:X}", path)
    path = unicodedata.normalize("NFC", path.encode(errors="backslashreplace").decode())
    parts = [part for part in path.split("/") if part not in ("", ".", "..")]
    return "" if any(map(CLUTTER.fullmatch, parts)) else "/".join(parts)


def link_item(path: str) -> Item:
    """A link could point at the solutions, or at a classmate's work, so it is never followed."""

    def refuse() -> bytes:
        raise Unreadable(f"{path.rpartition('/')[2]} is a link, not a file")

    return Item(path, 0, refuse)


@contextlib.contextmanager
def open_archive(
    file: IO[bytes], megabytes: int, files: int, is_one_students: bool
) -> Iterator[list[Item]]:
    """Raises TooBig, or one of DAMAGED. The contents say which kind it is, whatever its name."""
    start = file.read(512)
    file.seek(0)
    with contextlib.ExitStack() as stack:
        for magic, decompress in _DECOMPRESSORS.items():
            if start.startswith(magic):
                # Reading a compressed tar out of order would start again for every member.
                spool = stack.enter_context(tempfile.SpooledTemporaryFile(32 * MB))
                _copy(stack.enter_context(decompress(file)), spool, megabytes, files)
                start, file = spool.read(512), spool
                file.seek(0)
                break
        if start[257:262] == b"ustar":
            tar = stack.enter_context(tarfile.open(fileobj=file, mode="r:", encoding="utf-8"))
            members = list(islice(tar, files + 1))
            _check([member.size for member in members], megabytes, files)
            yield list(_tar_items(tar, members))
        else:
            archive = stack.enter_context(zipfile.ZipFile(file))
            # zipfile stops reading at the size that an entry declares, so these can be believed.
            _check([member.file_size for member in archive.infolist()], megabytes, files)
            yield list(_zip_items(archive, is_one_students or _is_windows_zip(archive)))


def _copy(source: IO[bytes], target: IO[bytes], megabytes: int, files: int) -> None:
    while block := source.read(MB):
        target.write(block)
        _check([target.tell() - files * _TAR_HEADER_BYTES], megabytes, files)
    target.seek(0)


def _check(sizes: Sequence[int], megabytes: int, files: int) -> None:
    if sum(sizes) > megabytes * MB:
        raise TooBig(f"unpacks to more than the limit of {megabytes:,} MB")
    if len(sizes) > files:
        raise TooBig(f"holds more than the limit of {files:,} files")


def _tar_items(tar: tarfile.TarFile, members: Sequence[tarfile.TarInfo]) -> Iterator[Item]:
    def read(member: tarfile.TarInfo) -> bytes:
        content = tar.extractfile(member)
        return content.read() if content else b""

    for member in members:
        if not (path := clean_path(member.name)):
            continue
        if member.isdir():
            yield Item(f"{path}/", 0, bytes)
        elif member.isfile() and member.size >= 0:
            yield Item(path, member.size, partial(read, member))
        else:
            yield link_item(path)


def _zip_items(archive: zipfile.ZipFile, backslash_separates: bool) -> Iterator[Item]:
    for member in archive.infolist():
        name = member.filename
        if not member.flag_bits & 0x800:
            # macOS and some platforms write UTF-8 names without setting the flag that says so.
            with contextlib.suppress(UnicodeError):
                name = name.encode("cp437").decode()
        if backslash_separates:
            name = name.replace("\\", "/")
        if path := clean_path(name):
            path = f"{path}/" if name.endswith("/") else path
            yield Item(path, member.file_size, partial(archive.read, member))


def _is_windows_zip(archive: zipfile.ZipFile) -> bool:
    r"""Some Windows tools write 1001\hw.py for 1001/hw.py. Elsewhere, UNI\s17 is one name."""
    members = [member for member in archive.infolist() if not member.is_dir()]
    if any("/" in member.filename for member in members):
        return False
    # Repacking hides where a zip was made, but only folders can hold two files of one name.
    names = {member.filename.rpartition("\\")[2] for member in members}
    return len(names) < len(members) or all(m.create_system != _MADE_ON_UNIX for m in members)
