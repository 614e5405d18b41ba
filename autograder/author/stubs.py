"""The code that a student starts from."""

import inspect
import textwrap
from typing import Any

from autograder.author.exercise import Exercise
from autograder.author.source import exercises_used
from autograder.model.script import SPECIAL_METHODS


def stub(exercise: Exercise) -> str:
    if not exercise.is_class:
        return _function(exercise.name, exercise.parameters, exercise.statement)
    bases = ", ".join(base.name for base in _earlier_bases(exercise))
    header = f"class {exercise.name}({bases}):" if bases else f"class {exercise.name}:"
    parts = [f"{header}\n{_docstring(exercise.statement, 100)}"]
    for name, member in public_methods(exercise).items():
        function = _function_in(member)
        # Cases may leave out an argument that has a default.
        plain = [
            p.replace(annotation=p.empty) for p in inspect.signature(function).parameters.values()
        ]
        signature = str(inspect.Signature(plain))[1:-1]
        text = _function(name, [signature], inspect.cleandoc(function.__doc__ or ""), 96)
        decorator = "" if function is member else f"@{type(member).__name__}\n"
        parts.append(textwrap.indent(decorator + text, "    "))
    return "\n\n".join(parts)


def public_methods(exercise: Exercise) -> dict[str, Any]:
    """Those that the student writes: not the ones inherited from an earlier exercise."""
    given = {owner for base in _earlier_bases(exercise) for owner in inspect.getmro(base.reference)}  # type: ignore[arg-type]
    owners = [owner for owner in inspect.getmro(exercise.reference) if owner not in given]  # type: ignore[arg-type]
    members = {name: each for owner in reversed(owners) for name, each in vars(owner).items()}
    return {
        name: member
        for name, member in sorted(members.items(), key=lambda item: item[0] != "__init__")
        if (name in ("__init__", *SPECIAL_METHODS) or not name.startswith("_"))
        and inspect.isfunction(function := _function_in(member))
        and (
            name == "__init__" or not inspect.unwrap(function).__code__.co_filename.startswith("<")
        )
    }


def about_methods(exercise: Exercise) -> list[str]:
    """A paragraph for each method that has a docstring."""
    texts = {name: _function_in(m).__doc__ for name, m in public_methods(exercise).items()}
    return [f"**`{name}`**: {inspect.cleandoc(text)}" for name, text in texts.items() if text]


def _earlier_bases(exercise: Exercise) -> list[Exercise]:
    bases = getattr(exercise.reference, "__bases__", ())
    return [each for each in exercises_used(exercise.reference) if each.reference in bases]


def _function_in(member: Any) -> Any:
    return member.fget if isinstance(member, property) else getattr(member, "__func__", member)


def _function(name: str, parameters: list[str], statement: str, width: int = 100) -> str:
    lines = [f"def {name}({', '.join(parameters)}):", _docstring(statement, width)]
    return "\n".join([*filter(None, lines), "    raise NotImplementedError"])


def _docstring(statement: str, width: int) -> str:
    if not (summary := statement.partition("\n")[0].replace("`", "")):
        return ""
    raw = "r" if "\\" in summary else ""
    return textwrap.fill(f'    {raw}"""{summary}"""', width, subsequent_indent="    ")
