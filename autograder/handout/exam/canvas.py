"""A quiz as a QTI 1.2 zip for Canvas, with groups that each pick one variant."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from xml.etree.ElementTree import Element

from autograder.handout.archives import zipped
from autograder.handout.exam.content import (
    add,
    as_xml,
    bank_html,
    decimal,
    instruction,
    rounded,
    without_pictures,
)
from autograder.handout.exam.questions import Asked
from autograder.handout.exam.record import digest
from autograder.model.errors import InputError
from autograder.model.markup import as_inline_html
from autograder.model.problem import Part, ProblemKey, Variant, WrittenKey
from autograder.model.show import first_few

# Canvas cuts what a student types to this many decimal places.
PLACES = 4
# Canvas puts an apology in place of a longer question.
MAX_CHARACTERS = 16_384
_ONE_PART = "<p>Answer only the part below. The other parts may come with other numbers.</p>"


def canvas_quiz(title: str, questions: Sequence[Asked], seed: int) -> bytes:
    # Canvas takes questions with the same identifiers for the same questions.
    quiz = _Quiz(f"exam{digest([seed, 'canvas'])}")
    root = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    assessment = add(root, "assessment", ident=quiz.ident, title=title)
    section = add(assessment, "section", ident="root_section")
    for asked in questions:
        if isinstance(asked, WrittenKey):
            quiz.essay(section, asked)
        else:
            quiz.groups(section, asked)
    path = f"{quiz.ident}/{quiz.ident}.xml"
    pictures = {f"images/{name}": data for name, data in quiz.pictures.items()}
    manifest = _manifest(quiz.ident, path, list(pictures))
    return zipped({"imsmanifest.xml": manifest, path: as_xml(root), **pictures})


def canvas_cautions(questions: Sequence[Asked]) -> Iterator[str]:
    def is_too_fine(part: Part) -> bool:
        low, high = _accepted(part)
        return part.within < 10**-PLACES and low != high

    problems = [each for each in questions if isinstance(each, ProblemKey)]
    if split := [each.name for each in problems if len(each.variants[0].parts) > 1]:
        yield f"In Canvas, each part is a question with its own numbers: {first_few(split)}."
    if fine := [
        each.name
        for each in problems
        if any(is_too_fine(part) for variant in each.variants for part in variant.parts)
    ]:
        names = first_few(fine)
        yield f"Canvas keeps {PLACES} decimal places, so it will be too lenient on {names}."


@dataclass
class _Quiz:
    ident: str
    pictures: dict[str, bytes] = field(default_factory=dict)

    def groups(self, section: Element, problem: ProblemKey) -> None:
        """A group for each part: Canvas's question with several blanks has no tolerances."""
        names = [part.name for part in problem.variants[0].parts]
        totals = [round(problem.points * n / len(names), PLACES) for n in range(len(names) + 1)]
        for index, name in enumerate(names):
            title = f"{problem.name}: {name}" if name else problem.name
            points = round(totals[index + 1] - totals[index], PLACES)
            group = add(section, "section", ident=self._ident(title), title=title)
            selection = add(group, "selection_ordering/selection")
            add(selection, "selection_number", "1")
            add(selection, "selection_extension/points_per_item", decimal(points))
            for number, variant in enumerate(problem.variants, 1):
                self._part(group, f"{title} {number:03}", points, variant, variant.parts[index])

    def essay(self, section: Element, written: WrittenKey) -> None:
        how = "<p>Insert a picture of your plot.</p>" if written.kind == "plot" else ""
        text = bank_html(written.prompt) + how
        item, shown, rules = self._item(section, written.name, "essay", written.points, text)
        add(_response(shown, "response_str"), "render_fib/response_label", ident="answer1")
        self._feedback(item, _otherwise(rules), "general_fb", bank_html(written.working))

    def _part(
        self, group: Element, title: str, points: float, variant: Variant, part: Part
    ) -> None:
        text = bank_html(variant.statement) + (_ONE_PART if len(variant.parts) > 1 else "")
        text += f"<p>{instruction(title, part)}</p>"
        kind = "multiple_choice" if part.options else "numerical"
        item, shown, rules = self._item(group, title, kind, points, text)
        if variant.working:
            self._feedback(item, _otherwise(rules), "general_fb", bank_html(variant.working))
        (self._choice if part.options else self._number)(item, shown, rules, part)

    def _choice(self, item: Element, shown: Element, rules: Element, part: Part) -> None:
        def if_chosen(index: float, go_on: bool) -> Element:
            rule = _rule(rules, go_on)
            add(rule[0], "varequal", str(int(index) + 1), respident="response1")
            return rule

        choices = add(_response(shown, "response_lid"), "render_choice")
        for number, option in enumerate(part.options, 1):
            letter = f"<strong>{part.letters[number - 1]}.</strong> " if part.letters else ""
            label = add(choices, "response_label", ident=str(number))
            self._html(label, letter + as_inline_html(option))
        for index, hint in part.mistakes:
            self._feedback(item, if_chosen(index, True), f"{index + 1}_fb", as_inline_html(hint))
        add(if_chosen(part.right or 0, False), "setvar", "100", action="Set", varname="SCORE")

    def _number(self, item: Element, shown: Element, rules: Element, part: Part) -> None:
        blank = add(_response(shown, "response_str"), "render_fib", fibtype="Decimal")
        add(blank, "response_label", ident="answer1")
        rule = _rule(rules, go_on=False)
        for test, bound in zip(("vargte", "varlte"), _accepted(part), strict=True):
            add(rule[0], test, decimal(bound), respident="response1")
        add(rule, "setvar", "100", action="Set", varname="SCORE")
        # Canvas gives full marks to every number that has a rule, so a mistake must not have one.
        if hints := "".join(
            f"<p>If you got {rounded(value, part)}: {as_inline_html(hint)}</p>"
            for value, hint in part.mistakes
        ):
            self._feedback(item, _otherwise(rules), "general_incorrect_fb", hints)

    def _item(
        self, parent: Element, title: str, kind: str, points: float, text: str
    ) -> tuple[Element, Element, Element]:
        """The item, what it shows, and the rules that mark it."""
        item = add(parent, "item", ident=self._ident(f"item {title}"), title=title)
        metadata = add(item, "itemmetadata/qtimetadata")
        facts = {"question_type": f"{kind}_question", "points_possible": decimal(points)}
        for label, entry in facts.items():
            fact = add(metadata, "qtimetadatafield")
            add(fact, "fieldlabel", label)
            add(fact, "fieldentry", entry)
        shown, rules = add(item, "presentation"), add(item, "resprocessing")
        if len(self._html(shown, text)) > MAX_CHARACTERS:
            raise InputError(
                f"The question {title} is over Canvas's limit of {MAX_CHARACTERS} characters of "
                "HTML. Shorten its table or its maths, or leave it out."
            )
        limits = {"maxvalue": "100", "minvalue": "0"}
        add(rules, "outcomes/decvar", varname="SCORE", vartype="Decimal", **limits)
        return item, shown, rules

    def _feedback(self, item: Element, rule: Element, ident: str, text: str) -> None:
        """Canvas tells the kinds of feedback apart by `ident`."""
        add(rule, "displayfeedback", feedbacktype="Response", linkrefid=ident)
        self._html(add(add(item, "itemfeedback", ident=ident), "flow_mat"), text)

    def _html(self, parent: Element, text: str) -> str:
        text, pictures = without_pictures(f"<div>{text}</div>", "images")
        self.pictures |= pictures
        add(parent, "material/mattext", text, texttype="text/html")
        return text

    def _ident(self, name: str) -> str:
        return f"q{digest([self.ident, name])}"


def _accepted(part: Part) -> tuple[Decimal, Decimal]:
    """Rounded outwards, so that a right answer is still right once Canvas has cut it."""
    right, within = (
        Decimal(decimal(number)).scaleb(PLACES) for number in (part.right, part.within)
    )
    low = (right - within).to_integral_value(ROUND_FLOOR)
    high = (right + within).to_integral_value(ROUND_CEILING)
    return low.scaleb(-PLACES), high.scaleb(-PLACES)


def _response(shown: Element, kind: str) -> Element:
    return add(shown, kind, ident="response1", rcardinality="Single")


def _rule(rules: Element, go_on: bool) -> Element:
    """Its first child takes the condition."""
    rule = add(rules, "respcondition", **{"continue": "Yes" if go_on else "No"})
    add(rule, "conditionvar")
    return rule


def _otherwise(rules: Element) -> Element:
    rule = _rule(rules, go_on=True)
    add(rule[0], "other")
    return rule


def _manifest(ident: str, quiz: str, pictures: Sequence[str]) -> bytes:
    namespace = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
    manifest = Element("manifest", identifier=f"{ident}_manifest", xmlns=namespace)
    metadata = add(manifest, "metadata")
    add(metadata, "schema", "IMS Content")
    add(metadata, "schemaversion", "1.1.3")
    add(manifest, "organizations")
    resources = add(manifest, "resources")
    add(add(resources, "resource", identifier=ident, type="imsqti_xmlv1p2"), "file", href=quiz)
    for path in pictures:
        name = f"picture{digest(path)}"
        add(
            add(resources, "resource", identifier=name, type="webcontent", href=path),
            "file",
            href=path,
        )
    return as_xml(manifest)
