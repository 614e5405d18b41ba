"""A marker's page: one file that holds its answers, its script and no student's name."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from autograder.model.by_hand import EMBEDDED_PICTURE, WrittenAnswer
from autograder.model.markup import as_html, as_inline_html
from autograder.report.pages import TEMPLATES, template
from autograder.report.written_answers import answer_html

SCRIPTS = ("work.js", "view.js", "controls.js")
# Anything shorter is as likely to be part of the answer.
SHORTEST_NAME = 4
Read = Callable[[str], WrittenAnswer]


def marking_page(
    assignment: str, title: str, marker: str, questions: Sequence[dict[str, Any]], read: Read
) -> str:
    """`questions` are as the record keeps them, and `read` opens the file of an answer."""
    data = {"assignment": assignment, "marker": marker}
    folder = TEMPLATES / "marking"
    return template("marking/marking.html").render(
        heading={"title": title},
        marker=marker,
        data=data | {"questions": [_question(each, read) for each in questions]},
        style=(folder / "marking.css").read_text(encoding="utf-8"),
        script="\n".join((folder / name).read_text(encoding="utf-8") for name in SCRIPTS),
    )


def _question(question: dict[str, Any], read: Read) -> dict[str, Any]:
    return {name: question[name] for name in ("name", "title", "edited")} | {
        "outOf": question["out_of"],
        "prompt": as_html(question["prompt"]),
        "model": as_html(question["model_answer"]),
        "rubric": [
            item | ({} if item["declared"] is None else {"html": as_inline_html(item["text"])})
            for item in question["rubric"]
        ],
        "answers": [_answer(name, entry, read) for name, entry in question["answers"].items()],
    }


def _answer(name: str, entry: dict[str, Any], read: Read) -> dict[str, Any]:
    hide = _hider(entry["names"])

    def nameless(file: str) -> WrittenAnswer:
        answer = read(file)
        return replace(answer, text=hide(answer.text), code=hide(answer.code))

    answer = nameless(entry["file"])
    earlier = [
        {field: mark[field] for field in ("marker", "items", "worth")}
        | {"comment": hide(mark["comment"]), "note": hide(mark["note"])}
        | {"flagged": mark["is_flagged"]}
        | {"html": answer_html(nameless(mark["file"])) if mark["file"] else ""}
        for mark in entry["earlier"]
    ]
    return {
        "id": name,
        "html": answer_html(answer),
        "typed": EMBEDDED_PICTURE.sub("picture", answer.text),
        "remark": answer.remark,
        "earlier": earlier,
        "replaces": entry["replaces"],
    }


def _hider(names: Iterable[str]) -> Callable[[str], str]:
    """Students sign their answers. A name is found with its surname first or last."""
    forms = set()
    for name in names:
        if len(name) >= SHORTEST_NAME and (words := name.replace(",", " ").split()):
            for order in (words, words[1:] + words[:1], words[-1:] + words[:-1]):
                forms.add(r"[\s,_-]+".join(map(re.escape, order)))
    if not forms:
        return str
    either = "|".join(sorted(forms, key=len, reverse=True))
    pattern = rf"{EMBEDDED_PICTURE.pattern}|(?<![^\W_])(?<!\d\.)(?:{either})(?![^\W_]|\.\d)"
    return lambda text: re.sub(pattern, lambda m: m[0] if m[1] else "[student]", text, flags=re.I)
