"""Ways to use the product as a student or an instructor would."""

import csv
import json
import os
import shutil
import signal
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from autograder.cli import main
from autograder.grading.workers import LocalWorkers
from autograder.run.launch import PORTABLE, ForkServer
from tests.samples import ROOT, write_files
from tests.sharing import SharedKeys, SharedMarking, SharedServer

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# The headless shell opens a page in a third of the time.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
ABOUT_PROCESSES = (
    "tests/run/test_confinement.py",
    "tests/run/test_accidents.py::test_waiting_for_a_processor",
    "tests/grading/test_nothing_lost.py::test_results_do_not_depend",
)
ABOUT_WHAT_BECOMES_OF_MARKS = ("tests/grading/test_record.py", "tests/intake/", "tests/report/")
# These rely on one seed giving the same key each time that it is drawn.
ABOUT_SEEDS = ("tests/formats/", "tests/grading/test_nothing_lost.py")


@pytest.fixture(scope="session")
def entropy_solutions(tmp_path_factory):
    """The course cut down to one chapter, which loads faster."""
    folder = tmp_path_factory.mktemp("course") / "solutions"
    folder.mkdir()
    for path in [ROOT / "solutions/entropy.py", *ROOT.glob("solutions/_*.py")]:
        shutil.copy(path, folder)
    return folder


@pytest.fixture(scope="session")
def browser():
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not program:
        pytest.skip("needs Chromium or Chrome on the PATH")
    with sync_playwright() as playwright:
        flags = [
            "--disable-gpu",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            "--process-per-site",  # The tabs of a profile then share their compiled scripts.
            "--js-flags=--wasm-tiering-budget=1000000000",  # Optimize only Python's hottest code.
        ]
        yield playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture(scope="session")
def shared_server():
    yield (server := SharedServer(True, []))
    if server.can_fork:
        os.killpg(server._root.pid, signal.SIGKILL)  # A later fork may hold its socket open.
    ForkServer.close(server)


@pytest.fixture(scope="session")
def shared_keys():
    return SharedKeys()


@pytest.fixture(scope="session")
def shared_marking():
    return SharedMarking()


@pytest.fixture
def run(tmp_path, monkeypatch, capsys, request, shared_keys):
    """Run the command line in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def fork_server(*settings):
        """Starting one takes longer than grading a small class does."""
        if request.node.nodeid.startswith(ABOUT_PROCESSES) or os.environ.get(PORTABLE):
            return ForkServer(*settings)
        return request.getfixturevalue("shared_server")

    monkeypatch.setattr("autograder.grading.pipeline.ForkServer", fork_server)
    if request.node.nodeid.startswith(ABOUT_WHAT_BECOMES_OF_MARKS):
        submit = request.getfixturevalue("shared_marking").submit
        monkeypatch.setattr(LocalWorkers, "submit", lambda *task: submit(*task))
    if not request.node.nodeid.startswith(ABOUT_SEEDS):
        seeds = SimpleNamespace(randbits=shared_keys.new_seeds())
        monkeypatch.setattr("autograder.grading.record.folder.secrets", seeds)
        monkeypatch.setattr("autograder.grading.assignment.make_key", shared_keys.make_key)

    def command(*arguments):
        code = main([str(argument) for argument in arguments])
        captured = capsys.readouterr()
        return SimpleNamespace(code=code, out=captured.out, err=captured.err)

    return command


@pytest.fixture
def grade(run, entropy_solutions):
    """Write `files` into a folder, grade it, and read back what an instructor would."""

    def command(files, *options, source="class", solutions=entropy_solutions):
        write_files(Path(source), files)
        done = run(
            "grade",
            source,
            "--out",
            "out",
            "--jobs=1",  # The tests themselves already use every core.
            *(["--solutions", solutions] * bool(solutions)),
            *options,
        )
        assert done.code == 0, done.err
        done.results = json.loads(Path("out/results.json").read_bytes())
        done.students = {student["id"]: student for student in done.results["students"]}
        done.totals = {name: student["total"] for name, student in done.students.items()}
        done.exercise = lambda student, name="entropy": done.students[student]["exercises"][name]
        with Path("out/grades.csv").open(encoding="utf-8", newline="") as sheet:
            done.rows = list(csv.DictReader(sheet))
        return done

    return command
