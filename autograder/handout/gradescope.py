"""Gradescope's autograder zip."""

from collections.abc import Mapping

from autograder.handout.archives import wheel, zipped
from autograder.model.key import Key
from autograder.model.version import WHEEL

SETUP = f"""#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
python=python3
if ! python3 -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11))'; then
    python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' || python=python3.11
    apt-get update
    apt-get install --yes "$python-venv"
fi
"$python" -m venv venv
venv/bin/pip install "./{WHEEL}[grade]"
"""
# Gradescope copies this script up from source/, and runs it in the folder that holds submission/.
RUN = """#!/usr/bin/env bash
set -euo pipefail
[ -d submission ] || cd "$(dirname "$0")"
exec source/venv/bin/python -m autograder.grading.on_gradescope "$PWD"
"""


def autograder_zip(key: Key, solutions: Mapping[str, bytes]) -> bytes:
    sources = {f"solutions/{name}": source for name, source in solutions.items()}
    return zipped(
        {
            "setup.sh": SETUP,
            "run_autograder": RUN,
            "key.json": key.dumps(),
            WHEEL: wheel(),
            **sources,
        }
    )
