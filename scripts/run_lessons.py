"""Run the lessons named on the command line and store their outputs, without timestamps."""

import argparse
import sys
from importlib.util import find_spec
from pathlib import Path

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
LIBRARIES = ("nbformat", "nbclient", "ipykernel")
INSTALL = 'In the course\'s folder, run: pip install -c constraints.txt ".[book]"'


def run(path: Path) -> str:
    """What went wrong, if anything did. The file is then left as it was."""
    import nbformat
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError

    try:
        notebook = nbformat.read(path, as_version=4)
    except (OSError, ValueError, nbformat.ValidationError) as error:
        return f"{path} cannot be read as a notebook: {error}"
    notebook.metadata = nbformat.from_dict({"kernelspec": KERNEL})
    client = NotebookClient(notebook, record_timing=False, coalesce_streams=True)
    try:
        client.execute(cwd=path.parent)
    except CellExecutionError as error:
        if error.ename == "ModuleNotFoundError":
            return f"{path}: {error.evalue}. Install it with pip, and run the lesson again."
        return f"{path} was not changed. {error}"
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
    nbformat.write(notebook, path)
    return ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="+", type=Path, metavar="chapters/NAME.ipynb")
    lessons = parser.parse_args().lessons
    if missing := [name for name in LIBRARIES if not find_spec(name)]:
        sys.exit(f"Running a lesson needs {', '.join(missing)}. {INSTALL}")
    if faults := [fault for path in lessons if (fault := run(path))]:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
