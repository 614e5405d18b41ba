"""What student code may use, and how we tell a student that it used more."""

from dataclasses import dataclass

MB = 2**20
# By the words with which `Limits.explain` names each limit.
_FLAGS = {
    "time limit": "--time-limit",
    "memory limit": "--memory-limit",
    "output limit": "--output-limit",
    "file size limit": "--file-limit",
    "on returned data": "--return-limit",
}


@dataclass(frozen=True)
class Limits:
    """Each applies to one cell, and to one exercise over all of its cases."""

    seconds: float = 5
    memory_mb: float = 1024
    output_mb: float = 5
    file_mb: float = 20
    returned_mb: float = 2
    data_mb: float = 5  # For each data file that is handed in.

    def explain(self, limit: str) -> str:
        return {
            "time": f"ran past the time limit of {self.seconds:g} s, as an endless loop would",
            "memory": f"went over the memory limit of {self.memory_mb:g} MB",
            "output": f"printed more than the output limit of {self.output_mb:g} MB",
            "file": f"wrote more than the file size limit of {self.file_mb:g} MB",
            "returned": f"went over the limit of {self.returned_mb:g} MB on returned data",
        }[limit]


def remedy_for(explanation: str) -> str:
    return next((f"{flag} raises it" for words, flag in _FLAGS.items() if words in explanation), "")


class LimitHit(BaseException):
    """Holds the name of a limit. Not an Exception, so that `except Exception` lets it through."""
