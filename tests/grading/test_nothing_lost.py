"""Reruns, interruptions, and other places to run."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from autograder.grading.marker import Marker
from tests.samples import IMPORTS, NATURAL_LOG, RIGHT, entropy_that_first, write_files

MIXED = {f"s{n}.py": f"# {n}\n{RIGHT if n % 2 else NATURAL_LOG}" for n in range(6)}
SLOW = entropy_that_first("if len(labels) == 1:\n    import time; time.sleep(0.3)")
SLOW_CLASS = {
    f"s{n}.py": f"# {n}\n{IMPORTS}\n{SLOW.replace('log2', 'log' if n % 2 else 'log2')}"
    for n in range(10)
}
SLOW_TOTALS = {f"s{n}": 0.5 if n % 2 else 2 for n in range(10)}


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def start_grading(solutions, *options):
    command = [
        sys.executable,
        "-m",
        "autograder",
        "grade",
        "class",
        "--out",
        "out",
        "--solutions",
        solutions,
    ]
    process = subprocess.Popen(
        [*command, "--exercise", "entropy", *options],
        start_new_session=True,
        # A test run in the background would pass on its own deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wait_for(
        lambda: (
            len(list(Path("out/.state/verdicts").glob("*.json"))) >= 2 or process.poll() is not None
        )
    )
    return process


def test_a_rerun_grades_only_what_changed(grade):
    first = grade(MIXED)
    assert all(Path("class", name).read_text() == text for name, text in MIXED.items())
    again = grade({}, "--points", "entropy=4")
    assert "6 unchanged" in again.out and again.totals["s0"] == 9
    mended = grade({"s0.py": RIGHT + "# mended"}, "--forget", "points")
    assert "5 unchanged" in mended.out and mended.totals == first.totals | {"s0": 10}
    Path("class/s5.py").unlink()
    grade({}, "--replace")
    assert not Path("out/feedback/s5.html").exists()


def test_a_changed_exercise_alone_is_run_again(grade, tmp_path, entropy_solutions):
    solutions = shutil.copytree(entropy_solutions, tmp_path / "mine")
    work = RIGHT + "import time\n" + entropy_that_first("raise ValueError(time.time())")
    first = grade({"a.py": work}, solutions=solutions)
    source = solutions / "entropy.py"
    source.write_text(source.read_text().replace("        return 0.0\n", "        return 100.0\n"))
    second = grade({}, solutions=solutions)
    assert second.exercise("a") == first.exercise("a")
    assert second.exercise("a", "gain_ratio")["score"] < first.exercise("a", "gain_ratio")["score"]


def test_results_do_not_depend_on_jobs_or_on_chance(grade):
    noisy = entropy_that_first("return np.random.default_rng().random() + hash(str(labels)) % 7")
    first = grade(MIXED | {"noisy.py": f"{IMPORTS}\n{noisy}"}, "--jobs", 1)
    shutil.rmtree("out/.state/verdicts")
    assert grade({}, "--jobs", 3).results == first.results


@pytest.mark.parametrize(
    "stop",
    [lambda p: os.killpg(p.pid, signal.SIGINT), subprocess.Popen.kill],
    ids=["ctrl-c", "kill"],
)
def test_an_interrupted_run_leaves_no_process_and_resumes(grade, entropy_solutions, stop):
    write_files(Path("class"), SLOW_CLASS)
    process = start_grading(entropy_solutions)
    family = psutil.Process(process.pid).children(recursive=True)
    stop(process)
    assert process.wait() != 0 and family

    def is_alive(member):
        try:
            return member.is_running() and member.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    wait_for(lambda: not any(map(is_alive, family)))
    seed = json.loads(Path("out/.state/settings.json").read_bytes())["seed"]
    done = grade({}, "--exercise", "entropy")
    assert "unchanged since the last run" in done.out and done.totals == SLOW_TOTALS
    assert json.loads(Path("out/.state/settings.json").read_bytes())["seed"] == seed


def test_a_killed_worker_costs_nobody_their_marks(grade, entropy_solutions):
    write_files(Path("class"), SLOW_CLASS)
    process = start_grading(entropy_solutions)
    psutil.Process(process.pid).children()[0].kill()
    assert process.wait() == 0
    students = json.loads(Path("out/results.json").read_bytes())["students"]
    assert {student["id"]: student["total"] for student in students} == SLOW_TOTALS


def test_a_fault_of_ours_is_not_a_zero(grade, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Marker, "mark", lambda *_: 1 / 0)
        done = grade({"a.py": RIGHT})
    assert done.totals == {"a": None} and done.rows[0]["total"] == done.rows[0]["entropy"] == ""
    assert done.rows[0]["status"].startswith("not graded")
    assert grade({}).totals == {"a": 10}


def test_dask_gives_the_same_marks_when_a_worker_is_killed(grade, entropy_solutions):
    from distributed import Client, LocalCluster  # Slow, and every worker collects this file.

    local = grade(
        SLOW_CLASS | {"follow.py": NATURAL_LOG},
        "--exercise",
        "entropy",
        "--exercise",
        "information_gain",
    )
    for cached in ("out/.state/verdicts", "out/feedback", "out/results.json"):
        shutil.rmtree(cached) if Path(cached).is_dir() else Path(cached).unlink()
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        Client(cluster) as client,
    ):
        victim = min(client.run(os.getpid).values())
        process = start_grading(
            entropy_solutions,
            "--exercise",
            "information_gain",
            "--scheduler",
            cluster.scheduler_address,
        )
        assert process.poll() is None
        os.kill(victim, signal.SIGKILL)
        assert process.wait() == 0
    assert json.loads(Path("out/results.json").read_bytes()) == local.results


def test_a_tls_scheduler_without_certificates_gets_a_message(run):
    write_files(Path("class"), {"a.py": RIGHT})
    with socket.create_server(("127.0.0.1", 0)) as own:
        address = f"tls://127.0.0.1:{own.getsockname()[1]}"
        done = run("grade", "class", "--out=out", "--exercise=entropy", "--scheduler", address)
    assert done.code == 2 and "needs certificates" in done.err


def test_follow_through_needs_no_shared_disk(entropy_solutions):
    from autograder.author.course import read_sources
    from autograder.grading.job import Job
    from autograder.grading.workers import mark, release
    from autograder.model.key import practice_key
    from autograder.model.student import Upload

    key = practice_key().select(["entropy"])
    job = Job(key, solutions_folder="/no/such/folder", solutions=read_sources(entropy_solutions))
    try:
        marked = mark(job, Upload({"a.py": NATURAL_LOG.encode()}), list(key.exercises), None)
    finally:
        release(job.id)
    assert marked.verdicts["information_gain"].follow_through == ["entropy"]
