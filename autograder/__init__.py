"""Check your answers to the exercises of Learning to Generalize: `check(entropy)`, `progress()`."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from autograder.student.checking import check, progress

__all__ = ["check", "progress"]


def __getattr__(name: str) -> Any:
    # Imported late, so that the command line can pin BLAS threads before NumPy loads.
    if name not in __all__:
        raise AttributeError(f"module 'autograder' has no attribute {name!r}")
    from autograder.student import checking

    return getattr(checking, name)
