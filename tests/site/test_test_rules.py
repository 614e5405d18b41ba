"""The rules in the root conftest.py, and the kernels that nbval is given."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook, new_output

ROOT = Path(__file__).parents[2]


def run_pytest(folder, *options, ci=""):
    shutil.copy(ROOT / "conftest.py", folder)
    command, env = [sys.executable, "-m", "pytest", *options], os.environ | {"CI": ci}
    env["PYTHONPATH"] = str(ROOT)
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)


def test_a_skip_fails_only_in_ci(tmp_path):
    (tmp_path / "test_one.py").write_text("import pytest\ndef test_it(): pytest.skip('no tool')")
    (tmp_path / "test_all.py").write_text("import pytest\npytest.importorskip('no_such_module')")
    assert "2 skipped" in run_pytest(tmp_path).stdout
    in_ci = run_pytest(tmp_path, "--continue-on-collection-errors", ci="true")
    assert in_ci.returncode and "1 failed, 1 error" in in_ci.stdout


def test_nbval_compares_a_diagram_by_its_text_and_runs_each_lesson_afresh(tmp_path):
    code = (
        "import numpy; assert not hasattr(numpy, 'used'); numpy.used = True\n"
        "display({'image/svg+xml': '<svg x=\"1\"/>', 'text/plain': 'a -> b'}, raw=True)"
    )
    for name, stored in {"first": "a -> b", "second": "a -> b", "stale": "a -> c"}.items():
        data = {"image/svg+xml": '<svg x="2"/>', "text/plain": stored}
        cell = new_code_cell(code, outputs=[new_output("display_data", data)], execution_count=1)
        nbformat.write(new_notebook(cells=[cell]), tmp_path / f"{name}.ipynb")
    report = run_pytest(tmp_path, "--nbval", "-p", "tests.warm_kernels").stdout
    assert "1 failed, 2 passed" in report and "FAILED stale.ipynb" in report
    assert "Cell outputs differ" in report
