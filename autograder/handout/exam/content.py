"""Numbers, text and pictures, in the forms that the exam's formats share."""

import base64
import html
import math
import re
from decimal import Decimal
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from autograder.handout.exam.record import digest
from autograder.model.errors import InputError
from autograder.model.markup import as_html
from autograder.model.problem import Part

MAX_TYPED_DIGITS = 10
_PICTURE = re.compile(r'(<img\b[^<>]*? src=")data:image/(\w+)[^,"]*,([^"]*)"')
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def decimal(number: float | Decimal | None) -> str:
    """With no exponent, and none of the noise of binary fractions."""
    return f"{Decimal(f'{number:.15g}').normalize() + 0:f}"


def rounded(number: float, part: Part) -> str:
    """To a digit or two more than the part's tolerance, for a person to read."""
    if not part.within:
        return decimal(number)
    return decimal(round(number, 1 - math.floor(math.log10(part.within))))


def instruction(problem: str, part: Part) -> str:
    """The platforms read neither fractions nor percentages, so the student is told."""
    label = f"<strong>{html.escape(part.name)}:</strong> " if part.name else ""
    is_whole = not part.within and float(part.right or 0).is_integer()
    if not (part.within or is_whole) and len(decimal(part.right).lstrip("-0.")) > MAX_TYPED_DIGITS:
        raise InputError(
            f"{problem} asks for exactly {decimal(part.right)}, which nobody could type as a "
            "decimal. Give it a tolerance, as within=0.005."
        )
    is_plain = part.options or "whole" in part.ask
    how = "" if is_plain else " Type it as a decimal, with no fraction or % sign."
    return f"{label}{html.escape(part.ask)}{how}"


def bank_html(markdown: str) -> str:
    """A platform has no style sheet of ours, and would draw a table without lines."""
    ruled = '<table border="1" cellpadding="6" style="border-collapse:collapse">'
    return as_html(markdown).replace("<table>", ruled)


def without_pictures(text: str, folder: str) -> tuple[str, dict[str, bytes]]:
    """The HTML with its pictures linked in `folder`, and those pictures by their names."""
    pictures = {}

    def link(match: re.Match[str]) -> str:
        data = base64.b64decode(match[3] + "==")
        pictures[name := f"{digest(data)}.{match[2]}"] = data
        return f'{match[1]}{folder}/{name}"'

    return _PICTURE.sub(link, text), pictures


def add(parent: Element, path: str, text: str | None = None, /, **attributes: str) -> Element:
    """Add elements, one within another as in `a/b/c`. The last takes the text and attributes."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.text = text
    parent.attrib |= attributes
    return parent


def as_xml(root: Element) -> bytes:
    indent(root)
    text = _NOT_IN_XML.sub("", tostring(root, "unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode()
