"""Where the grader may be why a mark was lost, the student and the instructor are both told."""

import json
import os
import subprocess
import sys

import pytest

from autograder import check
from autograder.submission.newer_python import newer_than
from tests.samples import (
    CELLS,
    ENTROPY,
    IMPORTS,
    NATURAL_LOG,
    OTHERS,
    ROOT,
    entropy_that_first,
    notebook,
    write_files,
)

WITH_BASE = ENTROPY.replace("np.log2(p)", "np.log(p) / np.log(BASE)")
HERE = f"the grader runs {sys.version_info[0]}.{sys.version_info[1]}"


def told(done, student):
    return done.exercise(student)["message"], " ".join(done.students[student]["attention"])


def test_a_library_that_the_grader_lacks(grade):
    done = grade(
        {
            "top.ipynb": notebook(IMPORTS, "from tqdn import bar", entropy_that_first("bar()")),
            "inside.py": f"{IMPORTS}\n{entropy_that_first('import tqdn')}",
            "decorator.py": f"{IMPORTS}\nimport numbo\n@numbo.jit\n{ENTROPY}",
            "at_a_remove.ipynb": notebook(IMPORTS, "import tqdn", "BASE = tqdn.two", WITH_BASE),
            "unused.ipynb": notebook("import seaborne", *CELLS),
            "unrelated.ipynb": notebook("import seaborne", NATURAL_LOG),
            "beside.ipynb": notebook(f"import seaborne\n{IMPORTS}", NATURAL_LOG),
            "typo.ipynb": notebook("import seaborne", IMPORTS, entropy_that_first("lables")),
            "colab.ipynb": notebook("from google.colab import drive", NATURAL_LOG),
        }
    )
    for student in ("top", "inside", "at_a_remove"):
        assert all("`tqdn`, which the grader does not have" in text for text in told(done, student))
    assert all("`numbo`" in text for text in told(done, "decorator"))
    assert not any(
        done.students[name]["attention"]
        for name in ("unused", "unrelated", "beside", "typo", "colab")
    )
    assert done.out.count("Marks were lost for want of numbo and tqdn. Install") == 1


def test_installing_a_library_drops_the_cached_verdict(tmp_path, entropy_solutions):
    (library := tmp_path / "site-packages").mkdir()
    write_files(tmp_path / "class", {"a.py": f"{IMPORTS}\n{entropy_that_first('import tqdn')}"})

    def total():
        command = [sys.executable, "-m", "autograder", "grade", "class", "--out=out", "--jobs=1"]
        command += ["--solutions", entropy_solutions, "--exercise=entropy"]
        environment = os.environ | {"PYTHONPATH": f"{library}:{ROOT}"}
        subprocess.run(command, cwd=tmp_path, env=environment, check=True)
        return json.loads((tmp_path / "out/results.json").read_bytes())["students"][0]["total"]

    assert total() == 0
    (library / "tqdn.py").touch()
    assert total() == 2


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="this Python has all of them")
def test_a_newer_python(grade):
    uses = {
        "quotes": 'note = f"{"rows"}: {len(labels)}"',
        "backslash": "note = f\"{'\\n'.join('ab')}\"",
        "alias": "type Row = list",
        "function": "import math; math.sumprod([1], [1])",
        "renamed": "import math as m; m.sumprod([1], [1])",
        "imported": "from itertools import batched",
    }
    done = grade({f"{name}.py": f"{IMPORTS}\n{entropy_that_first(uses[name])}" for name in uses})
    for student in uses:
        assert all(f"needs Python 3.12, and {HERE}" in text for text in told(done, student)), (
            student
        )
        assert "rerun with Python 3.12" in told(done, student)[1]


@pytest.mark.parametrize(
    ("code", "version"),
    [
        ('print(f"feature {tree["feature"]}")', "3.12"),
        ("f'{x:{w}} {d['k']}'", "3.12"),
        ("def first[T](items: list[T]): ...", "3.12"),
        ("from math import log2, fma", "3.13"),
        ('t"{x}"', "3.14"),
        ("try: pass\nexcept KeyError, ValueError: pass", "3.14"),
        ('print(f"{d[\'k\']:>{w}.2f}\\n {{ }}", "{", f"""{d["k"]}""")', None),
        ('# math.sumprod(f"{d["k"]}")\ntype = "math.sumprod"', None),
        ('f"\\N{GREEK SMALL LETTER ETA} {x}\\t{{"', None),
    ],
)
def test_what_needs_a_newer_python(code, version):
    assert (newer_than((3, 11), code) or [None, None])[1] == version


def test_check_warns_before_the_work_is_handed_in(capsys):
    def entropy(labels):
        import math

        return math.sumprod([0], [0]) if labels is None else 0

    check(entropy)
    assert "`math.sumprod`, which needs Python 3.12" in " ".join(capsys.readouterr().out.split())


def test_another_version_of_a_library_but_not_a_typo(grade):
    uses = {"absent": "np.entropy_of(labels)", "typo": "np.uniqe(labels)"}
    done = grade({f"{name}.py": f"{IMPORTS}\n{entropy_that_first(uses[name])}" for name in uses})
    assert all("which the grader's numpy " in text for text in told(done, "absent"))
    assert not done.students["typo"]["attention"]


def test_what_the_students_machine_gave_the_code(grade):
    def set_up(cell):
        return notebook(IMPORTS, cell, WITH_BASE)

    words = {
        "colab": "does not find base.txt where it looks",
        "shell": "may need `!cp /data/base.txt .`",
        "typed": "nobody to type",
        "program": "that the grader refuses it",
        "older": "older library",
    }
    done = grade(
        {
            "colab/hw.ipynb": set_up("BASE = float(open('/content/Base.txt').read())"),
            "colab/base.txt": "2",
            "shell.ipynb": set_up("!cp /data/base.txt .\nBASE = float(open('base.txt').read())"),
            "typed.ipynb": set_up("BASE = int(input())"),
            "program.ipynb": set_up("import subprocess as s\nBASE = 2 + s.call(['true'])"),
            "older.ipynb": set_up("BASE = np.asfarray(2)"),
        }
    )
    for student, cause in words.items():
        assert all(cause in text for text in told(done, student)), student


def test_a_data_file_over_the_limit(grade):
    work = notebook(IMPORTS, "BASE = float(open('base.txt').read())", WITH_BASE)
    files = {"a/hw.ipynb": work, "a/base.txt": "2" + " " * 6 * 2**20}
    files |= {"b/hw.py": NATURAL_LOG, "b/essay.pdf": files["a/base.txt"]}
    done = grade(files, "--exercise=entropy")
    assert all("base.txt, which is over the limit of 5 MB" in text for text in told(done, "a"))
    assert "--data-limit" in told(done, "a")[1] and not done.students["b"]["attention"]
    assert grade({}, "--exercise=entropy", "--data-limit", 7).totals["a"] == 2


def test_a_limit_comes_with_the_flag_that_raises_it(grade):
    done = grade(
        {
            "call.py": f"{IMPORTS}\n{entropy_that_first('np.ones(2**28)')}",
            "cell.ipynb": notebook(IMPORTS, "BASE = __import__('time').sleep(9) or 2", WITH_BASE),
        },
        "--time-limit=0.5",
    )
    assert "memory limit" in told(done, "call")[0] and "--memory-limit" in told(done, "call")[1]
    assert (
        "cell 2 was left out" in told(done, "cell")[0] and "--time-limit" in told(done, "cell")[1]
    )


def test_an_answer_that_passed_in_the_saved_notebook(grade):
    def saved(*shown):
        outputs = [{"output_type": "display_data", "data": {"text/plain": [s]}} for s in shown]
        cell = {"cell_type": "code", "source": "check(entropy)", "outputs": outputs}
        version = {"language_info": {"version": "3.99.0"}}
        return notebook(IMPORTS, WITH_BASE, cell, *OTHERS, metadata=version)

    passed, failed = "✓ entropy   2 / 2", "✗ entropy   0 / 2"
    done = grade({"passed.ipynb": saved(failed, passed), "failed.ipynb": saved(passed, failed)})
    assert all(f"saved with Python 3.99, and {HERE}" in text for text in told(done, "passed"))
    assert not done.students["failed"]["attention"]
