"""The `autograder` command. It uses argparse because a student's install has NumPy alone."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from autograder.model.errors import InputError
from autograder.model.version import VERSION

EXTRA_OF = {
    **dict.fromkeys(["bs4", "dateutil", "filelock", "jinja2", "psutil", "rich", "yaml"], "grade"),
    **dict.fromkeys(["latex2mathml", "markdown_it", "mdit_py_plugins", "nh3"], "grade"),
    "distributed": "cluster",
}


def main(arguments: Sequence[str] | None = None) -> int:
    # Every core already has its own student, so more BLAS threads would only get in the way.
    for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    from autograder.cli import authoring, exam, grade, handout, student

    parser = argparse.ArgumentParser(
        "autograder", description="Check, hand out and grade exercises."
    )
    parser.add_argument("--version", action="version", version=VERSION)
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")
    for module in (student, handout, exam, grade, authoring):
        module.add_commands(commands)
    options = parser.parse_args(arguments)
    try:
        return options.run(options)
    except InputError as error:
        message = str(error)
    except OSError as error:
        message = f"{error.filename}: {error.strerror}." if error.filename else str(error)
    except ModuleNotFoundError as error:
        if not (extra := EXTRA_OF.get(str(error.name).partition(".")[0])):
            raise
        message = (
            f'This needs the {extra} extra. In the course\'s folder, run: pip install ".[{extra}]"'
        )
    except KeyboardInterrupt:
        print("\nStopped. Run the same command to go on.", file=sys.stderr)
        return 130
    print(f"autograder: {message}", file=sys.stderr)
    return 2
