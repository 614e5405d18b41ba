"""The badminton table."""

import runpy
from pathlib import Path
from typing import Any


def data() -> list[dict[str, Any]]:
    course_data = runpy.run_path(str(Path(__file__).parents[3] / "chapters" / "course_data.py"))
    return course_data["badminton"]().to_dict("records")
