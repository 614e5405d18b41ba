"""Find what a student wrote or drew for each question, by the question's heading."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from autograder.model.by_hand import WrittenAnswer
from autograder.model.key import Key
from autograder.model.problem import PLACEHOLDERS, WrittenKey
from autograder.submission import mentions
from autograder.submission.passages import Passage

_HEADING = re.compile(r" {0,3}(#{1,6})(.*)|(?=\*\*.*\*\*\s*$)()(.*)")
_NUMBER = r"(?i:(?:question|exercise|problem|q) *)?(?:\d+[.):]? *)?"
# A name on a line of its own, as in a script's comment.
_BARE_NAME = re.compile(rf"{_NUMBER}(?:`(\w+)`|(\w+_\w+)):?")
# As a workbook heads a question, which need not be one of those that are graded.
_NUMBERED = re.compile(r"\d+\. `\w+`(:|$)")
_DOWNLOADS = re.compile(r"## `[a-z]\w*`")  # As the site's download does.
_WORKBOOKS_OWN = re.compile(r"Your points|Put it to use|Bring along|(Workbook|My work):.*")
_WORTH = re.compile(r"\A\s*[*_][\d.]+ points?[*_]")
_PLACEHOLDER = re.compile(
    "|".join(
        rf"(?:[*_]|# ?)?{re.escape(text.strip('*# '))}[*_]? *" for text in PLACEHOLDERS.values()
    )
)
_SUPPLIED_CODE = re.compile(
    r"""(?m)^[# ]*(When you have answered, take the #.*|"""
    r"""(problem|check)\(["']\w+["']\)(\.show_working\(\))? *)$"""
)
_DRAWS = re.compile(r"\b(plt|sns|ax)\.\w+\(|\.plot\b")


class Sheet:
    """One file, cut at the headings of its questions."""

    def __init__(self, passages: Sequence[Passage], key: Key) -> None:
        self._key, self._names = key, {*key.order, *key.questions}
        # By the name of the question whose heading they are under. All the rest is under "".
        self._sections: dict[str, list[Passage]] = defaultdict(list)
        # `_name` is set only under a written question of this assignment, and `_under` under any.
        self._name, self._under, self._level = "", "", 0
        for passage in passages:
            first_line = passage.text.lstrip().partition("\n")[0].lstrip("# ")
            if passage.is_code and not (_NUMBERED.match(first_line) and "*" in passage.text):
                self._sections["" if self._is_anothers(passage) else self._under].append(passage)
            else:  # Perhaps a heading's cell that was turned into code by a slip of the hand.
                self._cut(replace(passage, is_code=False))

    def _is_anothers(self, code: Passage) -> bool:
        """Such a cell falls under the heading above it when its own has been deleted."""
        asked = re.findall(r"""(?m)^(?:check|problem)\(["']?(\w+)""", code.text)
        is_finale = bool(re.search(r"(?m)^(if )?progress\(", code.text))
        asked += mentions.defined(code.text) & self._names
        is_drawing = code.pictures or _DRAWS.search(code.text)
        is_answer = bool(set(asked) - {self._name}) and not is_drawing
        return is_answer or (is_finale and (not code.pictures or "if progress(" in code.text))

    def _cut(self, passage: Passage) -> None:
        lines: list[str] = []
        is_fenced = is_statement = False

        def keep() -> None:
            if not is_statement and (lines or self._name):
                self._sections[self._under].append(replace(passage, text="\n".join(lines)))
            lines.clear()

        for line in passage.text.split("\n"):
            is_fenced ^= line.lstrip().startswith(("```", "~~~")) and line.count("```") < 2
            if not is_fenced and (opened := self._opened_by(line, is_first=not lines)):
                if lines:
                    keep()
                self._under, self._level = opened
                self._name = self._under if self._under in self._key.written else ""
                self._sections.setdefault(self._under, [])
                is_statement = not self._name
                lines += self._typed_in_heading(line)
                continue
            if not (is_fenced or is_statement or self._name) and self._ends_section(line):
                keep()
                self._under = ""
            lines.append(line)
        keep()

    def _ends_section(self, line: str) -> bool:
        heading = re.match(r"(#+) ", line)
        return bool(self._under and heading and len(heading[1]) <= self._level)

    def _typed_in_heading(self, line: str) -> list[str]:
        title = self._key.written[self._name].title if self._name else ""
        rest = line.partition(f": {title}")[2].strip(" #*") if title else ""
        return [rest] if len(rest.split()) > 2 else []

    def _opened_by(self, line: str, is_first: bool) -> tuple[str, int] | None:
        """The question that a line heads, and its level. None for a student's own heading."""
        if not (match := _HEADING.match(line)):
            bare = _BARE_NAME.fullmatch(line.strip())
            name = bare and (bare[1] or bare[2])
            return (name, 2) if name and name in self._key.written else None
        level = len(match[1] or "##")
        title = (match[2] or match[4] or "").replace("\\", "").strip(" \t#*")
        first = re.match(rf"{_NUMBER}[`*]*(\w+)[`*]* *([:.(–—-]|$)", title)
        if first and first[1] in self._key.written:
            return first[1], level
        if _NUMBERED.match(title) and (not self._name or level <= max(self._level, 2)):
            return title.split("`")[1], level
        if self._name and level > self._level:
            return None
        is_named = (match[1] and first and first[1] in self._names) or _DOWNLOADS.fullmatch(line)
        if _WORKBOOKS_OWN.fullmatch(title):
            return "", level
        if first and is_named and is_first:
            return first[1], level
        # A name that is an ordinary word could stand in any heading.
        held = [w.strip("`") for w in re.findall(r"`\w+`|\w+_\w+", title)]
        return next(((name, level) for name in held if name in self._key.written), None)

    def has_heading(self, name: str) -> bool:
        return name in self._sections

    def own(self, question: WrittenKey) -> list[Passage]:
        """What stands under the heading, less what the workbook put there."""
        given, own = _paragraphs(question.prompt), []
        for passage in self._sections.get(question.name, []):
            text = _SUPPLIED_CODE.sub("", _WORTH.sub("", passage.text))
            if not (passage.is_code and passage.pictures):
                for paragraph in list(given):
                    text, found = paragraph.subn("", text, count=1)
                    if found:
                        given.remove(paragraph)
            text = _PLACEHOLDER.sub("", text).strip("\n").rstrip()
            if text.strip() or (passage.pictures and "show_working" not in passage.text):
                own.append(replace(passage, text=text))
        return own

    def strays(self, question: WrittenKey) -> Iterator[Passage]:
        """What may be an answer that stands somewhere else, and is not another question's."""
        places = list(self._sections.get("", []))
        if not self.has_heading(question.name):
            places += self._left_by_lost_heading(question)
        for passage in places:
            text = _PLACEHOLDER.sub("", _WORTH.sub("", passage.text))
            for paragraph in _paragraphs(question.prompt):
                text = paragraph.sub("", text)
            if not passage.is_code:
                text = re.sub(r"(?m)^#.*", "", text).strip()
                is_fitting = "data:image" in text if question.kind == "plot" else bool(text)
            else:
                is_drawing = passage.pictures or _DRAWS.search(text)
                is_fitting = (
                    question.kind == "plot" and bool(is_drawing) and "progress(" not in text
                )
            if is_fitting:
                yield replace(passage, text=text.strip())

    def _left_by_lost_heading(self, question: WrittenKey) -> list[Passage]:
        """Deleting a heading leaves its answer after that of the workbook's question above."""
        workbook = [q.name for q in self._key.questions.values() if q.chapter == question.chapter]
        earlier = workbook[: workbook.index(question.name)]
        if not (above := next(filter(self.has_heading, reversed(earlier)), "")):
            return []
        if not (other := self._key.written.get(above)):
            return self._sections[above]
        is_blank = any(_PLACEHOLDER.search(passage.text) for passage in self._sections[above])
        own = self.own(other)
        return own if is_blank or other.kind != question.kind else own[1:]


def answer_in(own: Sequence[Passage]) -> WrittenAnswer:
    return WrittenAnswer(
        "\n\n".join(passage.text for passage in own if not passage.is_code),
        list(dict.fromkeys(picture for passage in own for picture in passage.pictures)),
        "\n\n".join(passage.text for passage in own if passage.is_code and passage.text),
    )


def _paragraphs(prompt: str) -> list[re.Pattern[str]]:
    """An editor may have wrapped their lines afresh."""
    words = filter(None, map(str.split, re.split(r"\n\s*\n", prompt)))
    return [re.compile(r"(?m)^ *" + r"\s+".join(map(re.escape, each)) + " *") for each in words]
