"""The `quiz` directive: a chapter's questions, read from chapters/quizzes/NAME.yml.

Radio buttons and CSS reveal the explanation of the chosen option, so no script is needed.
web/src/quiz keeps the choices.
"""

import hashlib
import re
from html import escape
from pathlib import Path
from typing import Any

import yaml
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import ConfigError
from sphinx.util.docutils import SphinxDirective

from .explorers import BUNDLES
from .markup import raw
from .quiz_faults import TRUE, faults_in


def quiz_file(book: Path, chapter: str) -> Path:
    return book / "chapters" / "quizzes" / f"{chapter}.yml"


def digest(text: str) -> str:
    return hashlib.sha256(" ".join(text.split()).encode()).hexdigest()[:8]


def read_quiz(path: Path) -> list[dict[str, Any]]:
    """The options are shuffled, in a way that the words of their question fix."""
    # This loader leaves 0.50 and No as they were typed.
    items = yaml.load(path.read_bytes(), yaml.BaseLoader)
    for item in items:
        options = [o | {"right": o.get("right", "").lower() in TRUE} for o in item["options"]]
        item["options"] = sorted(options, key=lambda o: digest(f"{item['question']} {o['text']}"))
    return items


def record_name(chapter: str, item: dict[str, Any]) -> str:
    """Answers are saved by their words, so that they outlast a change of order."""
    return f"{chapter}:{digest(item['question'])}"


def describe_quiz(path: Path, url: str) -> dict[str, Any]:
    """The `Quiz` of course.ts."""
    right = {
        record_name(path.stem, item): [digest(o["text"]) for o in item["options"] if o.get("right")]
        for item in read_quiz(path)
    }
    return {"url": f"{url}#quiz-{path.stem}", "right": right}


class Quiz(SphinxDirective):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        chapter = self.arguments[0]
        path = quiz_file(Path(self.env.srcdir), chapter)
        self.env.note_dependency(str(path))
        if faults := faults_in(path):
            raise ConfigError("\n".join(faults))
        page: list[nodes.Node] = []
        for number, item in enumerate(read_quiz(path), 1):
            name = record_name(chapter, item)
            page.append(raw(f'<fieldset class="quiz" data-quiz="{name}"><legend>{number}. '))
            page += [*self._inline(item["question"]), raw("</legend>")]
            for option in item["options"]:
                page += self._option(f"quiz-{chapter}-{number}", option)
            page.append(raw("</fieldset>"))
        return [nodes.container("", *page, ids=[f"quiz-{chapter}"], quiz=chapter)]

    def _option(self, group: str, option: dict[str, Any]) -> list[nodes.Node]:
        kind, verdict = ("right", "Right.") if option.get("right") else ("wrong", "Not quite.")
        value = digest(option["text"])
        # Not every screen reader takes a control's name from a formula.
        maths = re.fullmatch(r"\$([^$]+)\$", option["text"].strip())
        name = f' aria-label="{escape(maths[1])}"' if maths else ""
        return [
            raw(f'<div class="quiz-option {kind}" aria-live="polite">'),
            raw(f'<label><input type="radio" name="{group}" value="{value}"{name}><span>'),
            *self._inline(option["text"]),
            raw(f'</span></label><p class="quiz-why"><strong>{verdict}</strong> '),
            *self._inline(option["why"]),
            raw("</p></div>"),
        ]

    def _inline(self, markdown: str) -> list[nodes.Node]:
        return self.state.inline_text(markdown.strip(), self.lineno)[0]


def load_bundle(app: Sphinx, page: str, template: str, context: Any, tree: Any) -> None:
    wanted = tree and any("quiz" in node for node in tree.findall(nodes.container))
    if wanted and (BUNDLES / "quiz.js").exists():
        app.add_js_file("quiz.js", loading_method="defer")


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", load_bundle)
    app.add_directive("quiz", Quiz)
