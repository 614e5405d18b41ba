"""A formula as ordinary text, for places where nothing typesets it."""

from functools import cache
from xml.etree.ElementTree import Element, fromstring

from latex2mathml.converter import convert

LOWERED = str.maketrans("0123456789ijkntx", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₙₜₓ")
RAISED = str.maketrans("0123456789−+indk⊤*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ⁱⁿᵈᵏᵀ*")
ACCENTS = {"^": "\u0302", "¯": "\u0304", "―": "\u0304", "~": "\u0303"}
SPACED = set("=<>≤≥≈≠∈→∣")


@cache
def plain_maths(tex: str) -> str:
    try:
        return " ".join(_text(fromstring(convert(tex))).split())
    except Exception:  # MathJax knows more TeX, and the converter's errors have no common base.
        return "…"


def _text(element: Element) -> str:
    parts, own = [_text(child) for child in element], element.text or ""
    match element.tag.rpartition("}")[2], parts:
        case "mfrac", [above, below]:
            if element.get("linethickness") == "0":
                return f"{above} choose {below}"
            return f"{_grouped(above)}/{_grouped(below)}"
        case "msub" | "munder", [base, low]:
            return base + _script(low, LOWERED, "_")
        case "mover", [base, accent] if accent in ACCENTS:
            return base + ACCENTS[accent]
        case "msup" | "mover", [base, high]:
            return base + _script(high, RAISED, "^")
        case "msubsup" | "munderover", [base, low, high]:
            return base + _script(low, LOWERED, "_") + _script(high, RAISED, "^")
        case "msqrt", _:
            return "√" + _grouped("".join(parts))
        case "mo", _ if own in SPACED:
            return f" {own} "
        case "mo", _ if own == ",":
            return ", "
    return "…" if own.startswith("\\") else own + "".join(parts)


def _grouped(text: str) -> str:
    return text if text.isalnum() or len(text) == 1 else f"({text})"


def _script(text: str, small: dict[int, int], sign: str) -> str:
    is_word = text.isalpha() and len(text) > 1
    if not is_word and all(ord(letter) in small for letter in text):
        return text.translate(small)
    return sign + _grouped(text)
