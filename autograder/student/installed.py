"""Whether the installed checker is the one that a notebook from the site needs."""

from pathlib import Path

from autograder.model.key import practice_key
from autograder.run import grader_link


def require(*names: str) -> None:
    """A site's checker knows only the chapters that the site had when it was installed."""
    if grader_link.grader:
        return
    known = practice_key(Path.cwd()).questions
    if missing := [name for name in names if name not in known]:
        raise ImportError(f"The installed checker does not know {missing[0]}.")
