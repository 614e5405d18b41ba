"""All that a worker needs, so that it can be on another machine."""

import uuid
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from autograder.model.key import Key
from autograder.model.limits import Limits


@dataclass(frozen=True)
class Job:
    key: Key
    limits: Limits = field(default_factory=Limits)
    confinement: Literal["required", "if possible", "off"] = "if possible"
    hidden: Sequence[str] = ()
    solutions_folder: str = ""
    solutions: Mapping[str, bytes] = field(default_factory=dict)
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
