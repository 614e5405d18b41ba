"""Check your answers to the exercises of Learning to Generalize: `check(entropy)`, `progress()`."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from autograder.student.checking import check, progress
    from autograder.student.problems import problem

__all__ = ["check", "problem", "progress"]


def __getattr__(name: str) -> Any:
    # Imported late, so that the command line can pin BLAS threads before NumPy loads.
    if name not in __all__:
        raise AttributeError(f"module 'autograder' has no attribute {name!r}")
    from autograder.student import checking, problems

    return getattr(problems if name == "problem" else checking, name)
