"""Gradescope's autograder zip."""

import json
from collections.abc import Mapping

from autograder.handout.archives import wheel, zipped
from autograder.model.key import Key
from autograder.model.limits import Limits
from autograder.model.version import WHEEL

SETUP = f"""#!/usr/bin/env bash
set -euo pipefail
# Gradescope unpacks the zip here, wherever it runs this script. Anywhere else is a trial.
cd /autograder/source 2>/dev/null || cd "$(dirname "$0")"

find_python() {{
    for python in python3 python3.13 python3.12 python3.11; do
        "$python" -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11))' 2>/dev/null &&
            return
    done
    return 1
}}

if ! find_python; then
    # The default image has Python 3.10.
    package=python3-venv
    python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' || package=python3.11-venv
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install --yes "$package"
    find_python
fi
"$python" -m venv venv
# The wheel lists what the instructor's install did, and an early one lacks IPython.
venv/bin/pip install --no-cache-dir "./{WHEEL}[grade]" ipython
# Fail while the instructor is watching, and not on the first submission.
venv/bin/python -c 'import autograder.grading.on_gradescope, autograder.run.shell'
"""
# Gradescope copies this script up from source/, to the folder that holds submission/.
RUN = """#!/usr/bin/env bash
set -euo pipefail
[ -d submission ] || cd "$(dirname "$0")"
[ -d submission ] || cd /autograder
exec source/venv/bin/python -m autograder.grading.on_gradescope "$PWD"
"""


def autograder_zip(
    key: Key, solutions: Mapping[str, bytes], limits: Limits, secret_results: str
) -> bytes:
    """`secret_results` is Gradescope's word for when students see those."""
    sources = {f"solutions/{name}": source for name, source in solutions.items()}
    settings = {"limits": vars(limits), "secret_results": secret_results}
    return zipped(
        {
            "setup.sh": SETUP,
            "run_autograder": RUN,
            "key.json": key.dumps(),
            "settings.json": json.dumps(settings, indent=1),
            WHEEL: wheel(),
            **sources,
        }
    )
