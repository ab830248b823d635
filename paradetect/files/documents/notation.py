"""What is written by other means than plain letters: raised and lowered text, symbol fonts, equations, list numbers."""

import unicodedata
from xml.etree.ElementTree import Element

import regex

TICKED, UNTICKED = "☒", "☐"
_RAISED = str.maketrans("0123456789+-−n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻ⁿ")
_LOWERED = str.maketrans("0123456789+-−", "₀₁₂₃₄₅₆₇₈₉₊₋₋")
# Raised by custom, and no power.
_ONLY_A_STYLE = regex.compile(r"st|nd|rd|th|er?|ère|[®™©*†‡\s]*")
# Adobe's Symbol encoding, from the codes 0x20 and 0xA0 on.
_SYMBOL = dict(
    enumerate(" !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼", 0x20)
)
_SYMBOL |= enumerate("€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑", 0xA0)
_WINGDINGS = {0x6F: UNTICKED, 0xA8: UNTICKED, 0x78: TICKED, 0xFD: TICKED, 0xFE: TICKED, 0xFB: "✗", 0xFC: "✓", 0xA7: "▪"}
_PRIVATE = 0xF000
# What stands between the arguments of each construct of Office's equations and of MathML.
_BETWEEN = {
    "f": "/",
    "mfrac": "/",
    "sSup": "^",
    "msup": "^",
    "sSub": "_",
    "msub": "_",
    "sSubSup": "_^",
    "msubsup": "_^",
}
_IN_A_ROW = {"oMath", "oMathPara", "r", "t", "e", "num", "den", "sup", "sub", "deg", "func", "fName", "box", "ins"}
_IN_A_ROW |= {"math", "semantics", "mrow", "mi", "mn", "mo", "mtext", "mstyle", "mspace"}
_ROMAN = {
    "m": 1000,
    "cm": 900,
    "d": 500,
    "cd": 400,
    "c": 100,
    "xc": 90,
    "l": 50,
    "xl": 40,
    "x": 10,
    "ix": 9,
    "v": 5,
    "iv": 4,
    "i": 1,
}


def shifted(text: str, shift: int) -> str:
    """Text that is raised (1) or lowered (-1), so that 10³ is not 103.

    >>> shifted("3", 1), shifted("th", 1), shifted("max", -1)
    ('³', 'th', '_(max)')
    """
    words = text.strip()
    if not shift or _ONLY_A_STYLE.fullmatch(words):
        return text
    small = words.translate(_RAISED if shift > 0 else _LOWERED)
    return text.replace(words, f"{'^' if shift > 0 else '_'}({words})" if regex.search(r"[ -~]", small) else small)


def in_font(text: str, font: str) -> str:
    """A symbol font shows other signs than its codes say. An unknown one keeps its code in the private area."""
    name = font.lower().strip("'\" ")
    table = _SYMBOL if name in ("symbol", "symbolmt") else _WINGDINGS if name == "wingdings" else {}
    if not table and "dings" not in name and "dingbats" not in name:
        return text
    codes = (ord(sign) - _PRIVATE if 0 <= ord(sign) - _PRIVATE < 256 else ord(sign) for sign in text)
    return "".join(table.get(code) or chr(code + _PRIVATE if 0x20 < code < 256 else code) for code in codes)


def equation(element: Element) -> str:
    """On one line and marked as code, so that it is compared exactly."""
    return f"`{unicodedata.normalize('NFKC', _linear(element)).replace('−', '-')}`"


def _linear(element: Element) -> str:
    tag = element.tag
    if tag.endswith("Pr") or tag.startswith("annotation") or tag == "del":
        return ""
    parts = [_linear(child) for child in element if not child.tag.endswith("Pr")]
    signs = {child.tag: child.get("val", child.text or "") for group in element.iterfind(f"{tag}Pr") for child in group}
    if tag in _IN_A_ROW:
        return "".join(["".join((element.text or "").split()), *parts])
    if tag == "d":
        return signs.get("begChr", "(") + signs.get("sepChr", "|").join(parts) + signs.get("endChr", ")")
    if tag in _BETWEEN and signs.get("type") != "noBar":
        grouped = [part if regex.fullmatch(r"\d+|.", part) else f"({part})" for part in parts]
        return "".join(sign + part for sign, part in zip(["", *_BETWEEN[tag]], grouped, strict=False))
    if tag in ("rad", "msqrt"):
        return f"√({';'.join(filter(None, parts)) if tag == 'rad' else ''.join(parts)})"
    return f"{signs.get('chr', tag)}({';'.join(parts)})"


def list_number(number: int, style: str) -> str:
    """`style` is how the first item is numbered: 1, a, A, i or I."""
    if style.lower() not in ("a", "i") or not 0 < number < 4000:
        return str(number)
    written = chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)
    if style.lower() == "i":
        written = ""
        for letters, value in _ROMAN.items():
            times, number = divmod(number, value)
            written += letters * times
    return written.upper() if style.isupper() else written
