"""Gradescope's zip, run as Gradescope runs it."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.samples import IMPORTS, NATURAL_LOG, entropy_that_first, notebook, write_files


@pytest.fixture
def submit(run, entropy_solutions, tmp_path_factory):
    """Build a zip with a new key and hand in `work`. Returns the results and the log."""

    def command(work, *options, **variables):
        assert run("gradescope", "--solutions", entropy_solutions, *options).code == 0
        root = tmp_path_factory.mktemp("root")
        zipfile.ZipFile("gradescope.zip").extractall(root / "source")
        # In place of setup.sh, which downloads packages. `make test-install` runs that too.
        (root / "source/venv").symlink_to(sys.prefix)
        write_files(root / "submission", work)
        done = subprocess.run(
            ["bash", shutil.copy(root / "source/run_autograder", root)],
            env={"PATH": os.defpath, **variables},
            check=True,
            capture_output=True,
            text=True,
        )
        return json.loads((root / "results/results.json").read_bytes()), done.stdout

    return command


def early(results):
    tests = [test for test in results["tests"] if test["visibility"] == "visible"]
    return json.dumps([results["output"], tests], ensure_ascii=False)


@pytest.mark.parametrize(
    ("work", "score", "advice"),
    [
        ({"hw.ipynb": notebook(NATURAL_LOG)}, 8.5, "natural logarithm"),
        ({"hw.pdf": "%PDF"}, 0, "download it again"),
    ],
)
def test_practice_results_show_at_once_and_marks_when_published(submit, work, score, advice):
    results, _ = submit(work)
    scored = [test for test in results["tests"] if "score" in test]
    assert results["score"] == sum(test["score"] for test in scored) == score
    assert [test["max_score"] for test in scored] == [2, 3, 3, 2]
    assert {test["visibility"] for test in scored} == {"after_published"}
    assert advice in early(results) and early(results).count("Practice: ") == 4
    assert results["stdout_visibility"] == "hidden" and "localhost" not in str(results)


def test_nothing_early_depends_on_the_secret_cases(submit):
    """This answer repeats its inputs in every error, and in a cell that fails."""
    recording = entropy_that_first("seen.append(labels.tolist())\nraise ValueError(seen[-8:])")
    cells = [IMPORTS, "from autograder import check\nseen = []", recording, "check(entropy)"]
    work = {"hw.ipynb": notebook(*cells, "raise ValueError(seen)")}
    (first, log), (second, _) = (submit(work, "--exercise", "entropy") for _ in range(2))
    assert early(first) == early(second)
    assert ("ValueError" in early(first)) != ("without confinement" in log)
    assert first["tests"] != second["tests"]


def test_unconfined_code_is_not_quoted_early(submit):
    work = {"hw.py": entropy_that_first("raise ValueError('from the key')") + "\n1 / 0"}
    results, log = submit(work, "--exercise", "entropy", AUTOGRADER_PORTABLE="1")
    assert "without confinement" in log and "from the key" in str(results["tests"])
    assert "Error" not in early(results) and "check(entropy)" in early(results)


def test_a_flag_shows_everything_and_thirds_add_up(submit):
    names = ("entropy", "conditional_entropy", "information_gain")
    thirds = [word for n in names for word in ("--exercise", n, "--points", f"{n}={1 / 3}")]
    right = NATURAL_LOG.replace("np.log", "np.log2")
    results, _ = submit({"hw.py": right}, *thirds, "--secret-results", "visible")
    assert [(test["score"], test["visibility"]) for test in results["tests"]] == [
        (score, "visible") for score in (0.34, 0.33, 0.33)
    ]
    assert results["score"] == 1


def test_a_loss_that_may_be_the_graders_reaches_the_instructor(submit):
    work = f"{IMPORTS}\n" + entropy_that_first("np.ones(10**8)")
    work += "\ndef gain_ratio(feature, labels):\n    import not_installed"
    results, log = submit({"hw.py": work}, "--exercise", "entropy", "--exercise", "gain_ratio")
    for text in (log, results["tests"][-1]["output"]):
        assert "not_installed" in text and "memory limit of 256 MB (--memory-limit" in text


def test_setup_asks_apt_for_a_newer_python_than_the_images(run, entropy_solutions, tmp_path):
    run("gradescope", "--solutions", entropy_solutions, "--exercise", "entropy")
    archive = zipfile.ZipFile("gradescope.zip")
    assert all(
        archive.getinfo(n).external_attr >> 16 & 0o111 for n in ("setup.sh", "run_autograder")
    )
    archive.extractall("source")
    # A Python that is too old, and an apt-get that stops the script when asked to install.
    tools = {"python3": "exit 1", "apt-get": 'echo "$PWD $*"; [ "$1" = update ]'}
    write_files(Path("bin"), {name: f"#!/bin/sh\n{body}\n" for name, body in tools.items()})
    for name in tools:
        Path("bin", name).chmod(0o755)
    Path("bin/dirname").symlink_to(shutil.which("dirname"))
    command = [shutil.which("bash"), "source/setup.sh"]
    done = subprocess.run(command, env={"PATH": str(tmp_path / "bin")}, capture_output=True)
    assert done.returncode and done.stdout.endswith(b"/source install --yes python3.11-venv\n")
