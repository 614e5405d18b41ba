"""An assignment is graded many times, and no mark changes in silence."""

import csv
import errno
import json
import os
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from autograder.grading.workers import LocalWorkers
from tests.samples import NATURAL_LOG, ONLY_ENTROPY, RIGHT, write_files

DUE = ("--due", "2027-03-05 23:59 +00:00", "--late-penalty", 10)
ROSTER = """id,submitted
ann,2027-03-05 12:00 +00:00
bo,2027-03-06 12:00 +00:00
cy,2027-03-05 12:00 +00:00
di,2027-03-07 12:00 +00:00
"""
FIRST = {"ann.py": RIGHT, "bo.py": f"{RIGHT}# Bo", "cy.py": NATURAL_LOG}
HEADER = "student,exercise,points,set,comment\n"


def table(path):
    with Path(path).open(encoding="utf-8", newline="") as sheet:
        return list(csv.DictReader(sheet))


def marks(out="out"):
    """By student and exercise, as `grades.csv` has them."""
    students = json.loads(Path(out, "results.json").read_bytes())["students"]
    names = [*students[0]["exercises"], "total"]
    return {(row["student"], n): row[n] for row in table(f"{out}/grades.csv") for n in names}


def totals(out="out"):
    return {who: float(mark) for (who, name), mark in marks(out).items() if name == "total"}


def outputs(out="out"):
    files = (path for path in Path(out).rglob("*") if path.is_file())
    return {path: path.read_bytes() for path in files if "/." not in path.as_posix()}


@pytest.fixture
def step(run, entropy_solutions):
    """Grade, check that the history leads from nothing to today's marks, and give its new rows."""
    shutil.copytree(entropy_solutions, "solutions")
    write_files(Path(), {"roster.csv": ROSTER})
    write_files(Path("first.zip"), FIRST)
    out = Path("out").resolve()

    def command(*arguments):
        path = out / "history.csv"
        before = path.read_bytes() if path.exists() else b""
        done = run("grade", *arguments, "--out", out, "--jobs=1")
        assert done.code == 0, done.err
        assert path.read_bytes().startswith(before) or "another assignment" in done.out
        replayed = {}
        for row in table(path):
            assert replayed.get((row["student"], row["exercise"]), "") == row["before"]
            replayed[row["student"], row["exercise"]] = row["after"]
        assert {place: mark for place, mark in replayed.items() if mark} == marks(out)
        new = table(path)[max(before.count(b"\n") - 1, 0) :]
        done.causes = {row["student"]: row["cause"] for row in new if row["exercise"] == "total"}
        return done

    return command


def start_held_up(folder):
    """A run that is stuck in the middle of one student's code."""
    write_files(Path(folder), {"cy.py": f"import time\ntime.sleep(100)\n{RIGHT}"})
    command = [sys.executable, "-m", "autograder", "grade", folder, "--out=out", "--time-limit=200"]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    assert any(line.startswith("Grading") for line in process.stdout)
    return process


def test_a_fortnight(step, run, monkeypatch):
    done = step("first.zip", "--roster", "roster.csv", *DUE)
    assert totals() == {"ann": 10, "bo": 9, "cy": 8.5, "di": 0} and "last" not in done.out

    write_files(Path(), {"di.py": ONLY_ENTROPY})
    done = step("di.py")
    assert totals() == {"ann": 10, "bo": 9, "cy": 8.5, "di": 1.6}
    assert done.causes == {"di": "new upload"} and "1 mark rose and 0 fell" in done.out

    write_files(Path(), {"extensions.csv": "student,days\nbo,1\n"})
    assert step("first.zip", "--extensions", "extensions.csv").causes == {"bo": "extension"}
    assert totals() == {"ann": 10, "bo": 10, "cy": 8.5, "di": 1.6}

    write_files(Path(), {"one.csv": f"{HEADER}di,gain_ratio,,2,Seen\n"})
    write_files(Path(), {"two.csv": f"{HEADER}ann,,-1,,No name on it\n"})
    assert step("--adjustments", "one.csv").causes == {"di": "adjustment"}
    assert step("--adjustments", "two.csv").causes == {"ann": "adjustment"}
    assert totals() == {"ann": 9, "bo": 10, "cy": 8.5, "di": 3.2}

    source = Path("solutions/entropy.py")
    source.write_text(source.read_text().replace("        return 0.0\n", "        return 100.0\n"))
    done = step()
    assert done.causes == dict.fromkeys(["ann", "bo", "cy"], "the exercise changed")
    assert totals()["di"] == 3.2 and totals()["bo"] < 10 and "0 marks rose and 3 fell" in done.out
    source.write_text(source.read_text().replace("return 100.0", "return 0.0"))
    step()
    settled = {"ann": 9, "bo": 10, "cy": 8.5, "di": 3.2}
    assert totals() == settled

    for download in ("first.zip", "di.py"):
        Path(download).unlink()
    with monkeypatch.context() as elsewhere:
        elsewhere.chdir("solutions")
        done = step("../first.zip")
    assert totals() == settled and not done.causes and "No mark has changed" in done.out

    before = outputs()
    with start_held_up("slow") as process:
        second = run("grade", "--out", "out")
        process.kill()
    assert second.code == 2 and "Another run is using out" in second.err
    assert outputs() == before

    write_files(Path(), {"export.csv": "id,Week 6\nann,\nbo,\ncy,\ndi,\n"})
    assert not step("--gradebook", "export.csv", "--gradebook-max", 100).causes
    assert [row["Week 6"] for row in table("out/gradebook.csv")] == ["90", "100", "85", "32"]


@pytest.mark.parametrize("seed", range(3))
def test_any_order_of_steps_ends_as_one_clean_run_does(step, run, seed):
    files = {
        "extensions.csv": "student,days\ndi,1\n",
        "one.csv": f"{HEADER}di,gain_ratio,,1.5,\ncy,entropy,1,,\n",
        "two.csv": f"{HEADER}cy,entropy,0.25,,Second marker\nann,,3,,\n",
        "late/di.py": ONLY_ENTROPY,
        "again/bo.py": NATURAL_LOG,
    }
    write_files(Path(), files)
    flags = [
        ["--extensions", "extensions.csv"],
        ["--adjustments", "one.csv"],
        ["--adjustments", "two.csv"],
        ["--points", "entropy=5"],
        ["--extra-credit"],
    ]
    rng, steps = random.Random(seed), [*flags, ["late"], ["again"], ["first.zip"]]
    steps += rng.choices([*steps, []], k=3)
    rng.shuffle(steps)
    step("first.zip", "--roster", "roster.csv", *DUE)
    for arguments in steps:
        causes = step(*arguments).causes.values()
        assert not any("rounding" in cause or "another result" in cause for cause in causes)
    write_files(Path("final"), FIRST | {"di.py": ONLY_ENTROPY, "bo.py": NATURAL_LOG})
    everything = [word for flag in flags for word in flag]
    run("grade", "final", "--out=clean", "--jobs=1", "--roster", "roster.csv", *DUE, *everything)
    assert marks() == marks("clean")


def test_a_setting_is_replaced_or_forgotten_and_students_are_dropped_only_when_asked(step, run):
    step("first.zip", "--roster", "roster.csv", *DUE)
    assert step("--late-penalty", 20).causes == {"bo": "the late penalty changed"}
    assert "As last time: " in step("--forget", "due").out and totals()["bo"] == 10
    assert "Did you mean 'roster'?" in run("grade", "--out=out", "--forget=rooster").err
    write_files(Path("only"), {"ann.py": RIGHT})
    assert "Kept from earlier downloads: bo and cy" in step("only").out
    done = step("only", "--replace", "--forget", "roster")
    assert totals() == {"ann": 10} and set(done.causes.values()) == {"no longer in the class"}
    assert [page.name for page in Path("out/feedback").iterdir()] == ["ann.html"]


def test_a_student_is_told_why_the_same_work_has_another_mark(step):
    def told(student):
        page = Path(f"out/feedback/{student}.html").read_text(encoding="utf-8")
        found = re.findall(r'(?s)<section [^>]*id="(\w+)">(.*?)</section>', page)
        said = {name: re.findall(r"Marked again on .*, because (.*?)\.", t) for name, t in found}
        return {name: causes for name, causes in said.items() if causes}

    step("first.zip", "--exercise=entropy", "--exercise=gain_ratio")
    write_files(Path(), {"one.csv": f"{HEADER}ann,entropy,-1,,\nbo,gain_ratio,,1,\n"})
    step("--adjustments=one.csv", "--roster=roster.csv", *DUE)
    assert told("ann") == told("bo") == told("cy") == {}

    source = Path("solutions/entropy.py")
    source.write_text(source.read_text().replace("        return 0.0\n", "        return 100.0\n"))
    step()
    mended = {"gain_ratio": ["the exercise changed"]}
    assert told("ann") == told("cy") == mended and told("bo") == told("di") == {}

    write_files(Path(), {"cy.py": RIGHT})
    step("cy.py", "--points=entropy=4")
    assert told("ann") == mended | {"entropy": ["the points changed"]} and told("cy") == {}


def test_an_old_download_does_not_undo_a_newer_upload(step):
    step("first.zip")
    write_files(Path("new"), {"cy.py": RIGHT})
    step("new")
    assert "older work than the record for cy" in step("first.zip").out and totals()["cy"] == 10
    write_files(Path("new"), {"cy.py": NATURAL_LOG})  # Going back on purpose.
    assert step("new").causes == {"cy": "new upload"} and totals()["cy"] == 8.5


def test_a_bare_file_keeps_what_the_platform_said(step):
    write_files(
        Path("canvas"), {"kingada_LATE_1001_5001_hw.py": NATURAL_LOG, "yuli_1002_5002_hw.py": RIGHT}
    )
    step("canvas", *DUE, "--platform=canvas")
    write_files(Path(), {"1001.py": RIGHT})
    step("1001.py")
    assert totals() == {"1001": 9, "1002": 10} and table("out/grades.csv")[0]["name"] == "kingada"


def test_a_fresh_download_with_the_same_old_attempt_keeps_a_correction(step):
    attempt = "Week 6_{}_attempt_2027-03-01-10-00-00_hw.py".format
    for download in ("first", "second"):
        write_files(Path(download), {attempt("ann"): RIGHT, attempt("cy"): NATURAL_LOG})
    write_files(Path(), {"cy.py": RIGHT})
    for download in ("first", "cy.py", "second"):
        step(download)
    assert totals() == {"ann": 10, "cy": 10}


def test_the_same_names_under_new_ids_are_taken_for_another_assignment(step, run):
    for week, start in (("six", 701), ("seven", 901)):
        names = enumerate(["Made Up", "Also Made"], start)
        write_files(Path(week), {f"{n}_{i}_assignsubmission_file_/hw.py": RIGHT for i, n in names})
    step("six")
    assert "seems to be another assignment" in run("grade", "seven", "--out=out").err


def test_an_edited_sheet_is_kept_and_an_overwritten_mark_stays_overwritten(step):
    write_files(Path(), {"export.csv": "id,Week 6\nann,7\nbo,\ncy,\n"})
    step("first.zip", "--gradebook=export.csv", "--gradebook-max=10", "--overwrite-marks")
    edited = Path("out/grades.csv").read_text().replace("8.5", "9.9")
    Path("out/grades.csv").write_text(edited)
    assert "had been edited" in step().out and Path("out/earlier/grades.csv").read_text() == edited
    assert table("out/gradebook.csv")[0]["Week 6"] == "10"


def test_the_record_needs_nothing_outside_itself(step, run):
    run("release", "--exercise=entropy", "--exercise=conditional_entropy", "--out=week6")
    write_files(Path(), {"one.csv": f"{HEADER}ann,entropy,,1,\n"})
    step("first.zip", "--key=week6.key.json", "--roster=roster.csv", "--adjustments=one.csv", *DUE)
    expected = {"ann": 4, "bo": 4.5, "cy": 3.5, "di": 0}
    assert totals() == expected
    for gone in ("solutions", "out/.state/verdicts"):
        shutil.rmtree(gone)
    for gone in ("first.zip", "week6.key.json", "roster.csv", "one.csv"):
        Path(gone).unlink()
    done = step()
    assert totals() == expected and done.out.count("has gone, so the record's copy was used") == 4


def test_files_that_moved_with_the_folder_are_found(step, run):
    write_files(Path(), {"one.csv": f"{HEADER}ann,entropy,,1,\n"})
    step("first.zip", "--adjustments=one.csv")
    Path("moved").mkdir()
    for name in ("out", "one.csv", "solutions"):
        Path(name).rename(f"moved/{name}")
    write_files(Path(), {"moved/one.csv": f"{HEADER}ann,entropy,,0,\n"})
    assert "has gone" not in run("grade", "--out=moved/out").out and totals("moved/out")["ann"] == 8


def test_another_key_or_selection_is_another_assignment(step, run):
    for name in ("a", "b"):
        run("release", "--exercise=entropy", f"--out={name}")
    step("first.zip", "--key=a.key.json", "--roster=roster.csv", *DUE)
    old = marks()
    for same in (["--key=a.key.json"], ["--exercise=entropy"], []):
        assert "another assignment" not in step("first.zip", *same).out and marks() == old
    before = outputs()
    for typo in (
        ["--key=missing.json"],
        ["--exercise=entrpy"],
        ["--key=b.key.json", "--roster=no"],
    ):
        assert run("grade", "first.zip", "--out=out", *typo).code == 2 and outputs() == before

    shutil.copy("b.key.json", "a.key.json")
    assert "is now another key" in step().out and marks() == old
    assert "another assignment" in step("first.zip", "--key=b.key.json").out
    assert totals() == {"ann": 2, "bo": 2, "cy": 0.5}
    [earlier] = Path("out/earlier").iterdir()
    assert "No mark has changed" in run("grade", "--out", earlier).out and marks(earlier) == old
    assert "another assignment" in step("first.zip", "--exercise=gain_ratio").out


def test_a_full_disk_leaves_the_last_run_whole(step, run, monkeypatch):
    step("first.zip")
    write_files(Path("out"), {"feedback/my notes.txt": "Mine"})
    before, write = outputs(), Path.write_bytes

    def write_until_full(path, data):
        if path.name == "report.html":
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(path))
        return write(path, data)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", write_until_full)
        done = run("grade", "--out=out", "--points=entropy=5")
    assert done.code == 2 and "No space left" in done.err and outputs() == before
    assert not step().causes and Path("out/feedback/my notes.txt").read_text() == "Mine"


def test_a_kill_at_any_point_of_the_exchange_never_mixes_two_runs(step):
    step("first.zip", "--exercise=entropy")
    shutil.copytree("out", "saved")
    for renames in (1, 4, 7, 9, 12):
        shutil.rmtree("out")
        shutil.copytree("saved", "out")
        if not (pid := os.fork()):
            left = iter(range(renames, -1, -1))

            def die_in_time(event, arguments, left=left):
                if event == "os.rename" and "/files/" not in str(arguments[0]) and not next(left):
                    os._exit(9)

            sys.addaudithook(die_in_time)
            try:
                step("--points=entropy=7")
            finally:
                os._exit(0)
        assert os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) == 9
        texts = [data.decode() for path, data in outputs().items() if path.suffix != ".zip"]
        maxima = re.findall(
            r'"max": (\d)|,(\d),graded|out of (\d)|/ (\d)</b> points', "".join(texts)
        )
        assert len(set(map("".join, maxima))) <= 1
        step()
        assert totals()["ann"] == (7 if renames > 6 else 2)


def test_a_rerun_with_nothing_changed_runs_no_student_code(step, monkeypatch):
    step("first.zip")
    monkeypatch.setattr(LocalWorkers, "submit", lambda *_: pytest.fail("It ran code."))
    assert "(3 unchanged since the last run)" in step("first.zip").out


def test_twins_in_a_first_run_are_not_called_unchanged(grade):
    assert "unchanged" not in grade({f"s{n}.py": RIGHT for n in range(5)}).out


def test_adjustments_that_clash_are_refused_with_both_places(step, run):
    step("first.zip")
    files = {
        "one.csv": f"{HEADER}ann,entropy,,1,\ncy,entropy,1,,Close\n",
        "differs.csv": f"{HEADER}bo,,1,,\nann,entropy,,0.5,\n",
        "repeats.csv": f"{HEADER}cy,entropy,1,,Close\n",
        "twice.csv": f"{HEADER}bo,,-1,,\nbo,,-1,,\n",
        "both.csv": f"{HEADER}bo,entropy,1,1,\n",
    }
    write_files(Path(), files)
    step("--adjustments=one.csv")
    before = outputs()
    for file, words in {
        "differs.csv": "one.csv, line 2 and differs.csv, line 3 set ann's entropy to 1 and to 0.5",
        "repeats.csv": "one.csv, line 3 and repeats.csv, line 2 are the same",
        "twice.csv": "twice.csv, line 2 and twice.csv, line 3 are the same",
        "both.csv": "line 2: fill in points or set, but not both",
    }.items():
        done = run("grade", "--out=out", "--adjustments", file)
        assert done.code == 2 and words in done.err and outputs() == before
    done = step("--forget=adjustments", "--adjustments=repeats.csv")
    assert done.causes == {"ann": "an adjustment no longer applies"}


def test_set_and_extra_credit(step):
    rows = "bo,entropy,,1,\ndi,,,6,Agreed\nann,entropy,2,,Elegant\ncy,entropy,2,,\n"
    write_files(Path(), {"one.csv": f"student,exercise,points,set,comment\n{rows}"})
    step("first.zip", "--roster=roster.csv", "--adjustments=one.csv", *DUE)
    assert totals() == {"ann": 10, "bo": 8.1, "cy": 10, "di": 6}
    page = Path("out/feedback/cy.html").read_text(encoding="utf-8")
    assert "+1.5" in page and "+2" not in page and "cannot go above 2" in page
    assert step("--extra-credit").causes == dict.fromkeys(["ann", "cy"], "extra credit")
    assert totals() == {"ann": 12, "bo": 8.1, "cy": 10.5, "di": 6}


def test_a_stray_file_is_dropped_and_newer_uploads_stay(step, run):
    step("first.zip")
    write_files(Path(), {"cy.py": RIGHT, "workbook.py": RIGHT})
    step("cy.py")
    before = totals()
    step("workbook.py")
    assert "Did you mean 'workbook'?" in run("grade", "--out", "out", "--drop", "workbok").err
    everyone = [f"--drop={who}" for who in totals()]
    assert "nobody" in run("grade", "--out", "out", *everyone).err
    assert step("--drop", "workbook").causes == {"workbook": "no longer in the class"}
    assert not step().causes and totals() == before


def test_dropped_work_stays_out_of_later_downloads_until_it_changes_or_is_asked_for(step):
    step("first.zip")
    step("--drop", "bo", "--drop", "cy")
    write_files(Path("second.zip"), FIRST | {"cy.py": RIGHT})
    done = step("second.zip")
    assert totals() == {"ann": 10, "cy": 10} and "you dropped this work: bo." in done.out
    assert step("second.zip", "--forget", "drop").causes == {"bo": "first graded"}


def test_a_dropped_student_does_not_come_back_with_an_older_upload(step, run):
    step("first.zip")
    for newer in (RIGHT, f"{RIGHT}# Again"):
        write_files(Path(), {"cy.py": newer})
        assert "cy" in step("cy.py").causes
        step("--drop", "cy")
        assert "you dropped this work: cy." in step("first.zip").out and "cy" not in totals()
    assert "Did you mean 'drop'?" in run("grade", "--out", "out", "--forget", "dorp").err
    write_files(Path(), {"ann.py": RIGHT})
    assert "To grade cy after all, give their work again" in step("ann.py", "--forget=drop").out


def test_a_stranger_is_named_once_when_the_roster_is_the_gradebook(step):
    write_files(Path(), {"export.csv": "id,Week 6\nann,\nbo,\n"})
    done = step("first.zip", "--roster", "export.csv", "--gradebook", "export.csv")
    assert done.out.count("is not in export.csv") == 1


def test_a_later_file_with_no_time_is_named_as_counting_as_on_time(step):
    assert "The new work of" not in step("first.zip", *DUE).out
    write_files(Path(), {"di.py": RIGHT, "ed.py": RIGHT})
    assert "The new work of" not in step("di.py", "--roster", "roster.csv").out
    assert "The new work of ed has no time of hand-in" in step("ed.py").out
