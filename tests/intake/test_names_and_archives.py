"""Nobody is merged or split in silence, in a folder, a zip or a tar. Every name is made up."""

import io
import os
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

from autograder.intake import download
from tests.samples import ONLY_ENTROPY, write_files, zipped

ENTROPY = ("--exercise", "entropy")
GOOD, BLANK = ONLY_ENTROPY, "x = 1"


def tarred(files, compression="gz"):
    """A content of None is a link."""
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=f"w:{compression}") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            if content is None:
                member.type, member.linkname = tarfile.SYMTYPE, "../1001.py"
            content = content.encode() if isinstance(content, str) else content or b""
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return data.getvalue()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems forbid these names")
@pytest.mark.parametrize("source", ["class", "class.zip", "class.tgz"])
def test_two_people_are_never_merged(grade, source):
    files = {"UNI\\s17/hw.py": GOOD, "UNI\\s18/hw.py": BLANK, "UNI\\s19.py": GOOD}
    totals = {"UNI\\s17": 2, "UNI\\s18": 0, "UNI\\s19": 2}
    if source != "class.zip":
        files |= {os.fsdecode(b"Ren\xe9.py"): GOOD, os.fsdecode(b"Ren\xe8.py"): BLANK}
        totals |= {"Ren%E9": 2, "Ren%E8": 0}
    if source == "class.tgz":
        Path(source).write_bytes(tarred(files))
        files = {}
    assert grade(files, *ENTROPY, source=source).totals == totals
    assert len(list(Path("out/feedback").iterdir())) == len(totals)


def test_a_windows_zip_separates_folders_with_backslashes(grade):
    with zipfile.ZipFile("class.dat", "w") as archive:
        for name, text in {"1001\\a.py": GOOD, "1001\\b.py": BLANK, "1002\\c.py": BLANK}.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 0
            archive.writestr(member, text)
    assert grade({}, *ENTROPY, source="class.dat").totals == {"1001": 2, "1002": 0}


def test_one_person_is_not_split_in_silence(grade):
    pairs = [
        ("1003", "1003 (1)"),
        ("1004 (1)", "1004 (2)"),
        ("1005", "Copy of 1005"),
        ("1006", "1006_final"),
        ("ann", "Ann - Copy"),
    ]
    others = ["100", "10031", "hw_1", "hw_2", "bo", "bo-lee"]
    Path("roster.csv").write_text("\n".join(["id", *others]))
    files = {f"{name}.py": GOOD for name in [*others, *sum(pairs, ())]}
    files |= {"1007.py": GOOD, "./1007.py": BLANK}
    done = grade(files, *ENTROPY, "--roster", "roster.csv", source="class.zip")
    attention = {name: "; ".join(student["attention"]) for name, student in done.students.items()}
    for one, other in pairs:
        assert f"same person as {other}:" in attention[one]
        assert f"same person as {one}:" in attention[other]
    assert "same person as 1007 (" in attention["1007"]
    assert not any(attention[name] for name in others)


def test_tar_archives_open_as_zips_do(grade, monkeypatch, tmp_path):
    monkeypatch.setattr(download, "MAX_SUBMISSION_MB", 1)
    work = {"hw/hw.py": GOOD}
    deep = zipped(work)
    for _ in range(3):
        deep = tarred({"in.tar.gz": deep})
    files = {
        "1001.py": GOOD,
        "1002.tar": tarred({"last.zip": zipped(work)}, ""),
        "1003.tar.bz2": tarred(work, "bz2"),
        "1004/hw.tar (1).xz": tarred(work, "xz"),
        "1005.zip": zipped({"in.tgz": tarred({"../../out.py": GOOD})}),
        "link.tgz": tarred({"hw.py": None}),
        "cut.tgz": tarred(work)[:-30],
        "big.tgz": tarred({"hw.py": bytes(11 * 2**20)}),
        "deep.tgz": deep,
    }
    Path("class.tar.gz").write_bytes(tarred({f"./class/{k}": v for k, v in files.items()}))
    done = grade({}, *ENTROPY, source="class.tar.gz")
    causes = {"link": "is a link", "cut": "cannot be opened", "big": "limit", "deep": "too many"}
    assert done.totals == {f"100{n}": 2 for n in range(1, 6)} | dict.fromkeys(causes, 0)
    assert all(words in done.students[name]["status"] for name, words in causes.items())
    assert {path.name for path in tmp_path.iterdir()} == {"class.tar.gz", "out"}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (tarred({"a.py": bytes(2**21)}), "limit of 1 MB"),
        (tarred({"a.py": bytes(2**21)}, ""), "limit of 1 MB"),
        (tarred({f"{n}.py": "" for n in range(4)}), "limit of 3 files"),
        (tarred({"a.py": GOOD})[:-10], "Did the download finish?"),
        (tarred({"a.py": bytes(5000)}, "")[:3000], "Did the download finish?"),
    ],
    ids=["compressed", "plain", "many files", "compressed and cut", "plain and cut"],
)
def test_a_tar_download_has_the_limits_of_a_zip(run, monkeypatch, content, words):
    monkeypatch.setattr(download, "MAX_DOWNLOAD_MB", 1)
    monkeypatch.setattr(download, "MAX_DOWNLOAD_FILES", 3)
    write_files(Path(), {"class.tar": content})
    done = run("grade", "class.tar", "--out", "out")
    assert done.code == 2 and words in done.err
