"""The formats of a Word file's paragraphs and runs, through the styles that they inherit from."""

import re
from functools import cache
from xml.etree.ElementTree import Element

from .measures import colour_of, points_of
from .notation import list_number
from .office_xml import Archive
from .paragraphs import Look, Paragraph, heading, item, kind_of_style

# By a property's name, its attributes. A later one wins.
Properties = dict[str, dict[str, str]]
_TWIPS_IN_A_POINT = 20
_NUMBER_STYLES = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}


def properties_of(element: Element | None) -> Properties:
    found = {} if element is None else {child.tag: child.attrib for child in element}
    return found | ({} if element is None else {child.tag: child.attrib for child in element.iterfind("numPr/*")})


def is_on(properties: Properties, name: str) -> bool:
    return name in properties and properties[name].get("val") not in ("0", "false", "off")


def shaded(look: Look, properties: Properties) -> Look:
    highlight = colour_of(properties.get("highlight", {}).get("val", ""))
    return look._replace(
        background=highlight or colour_of(f"#{properties.get('shd', {}).get('fill')}") or look.background
    )


class Styles:
    def __init__(self, archive: Archive) -> None:
        styles, self._numbering = archive.xml("word/styles.xml"), _Numbering(archive.xml("word/numbering.xml"))
        self._styles = {style.get("styleId", ""): style for style in styles.iterfind("style")}
        default = styles.find("style[@type='paragraph'][@default='1']")
        self._default = "" if default is None else default.get("styleId", "")
        self._default_run = properties_of(styles.find("docDefaults/rPrDefault/rPr"))
        self._chain = cache(self._find_chain)

    def paragraph(self, element: Element, look: Look) -> tuple[Paragraph, Look]:
        """An empty paragraph of the element's format, and the look of its runs."""
        direct = properties_of(element.find("pPr"))
        style_id = _value(direct, "pStyle") or self._default
        chain = self._chain(style_id)
        layers = [*(properties_of(style.find("pPr")) for style in reversed(chain)), direct]
        own = {name: value for layer in layers for name, value in layer.items()}
        kind, level = kind_of_style([_value(properties_of(style), "name") for style in chain] or [style_id])
        indents = {name: _points(value) for layer in layers for name, value in layer.get("ind", {}).items()}
        indent = indents.get("left", indents.get("start", 0)) - indents.get("hanging", 0)
        depth, label = self._numbering.next(own, style_id)
        opening = heading(level, label or "") if kind == "heading" else "" if label is None else item(depth, label)
        look = _with_run(shaded(look, own), self._default_run)
        return Paragraph(kind=kind, indent=indent, opening=opening), self._styled(look, style_id)

    def run(self, element: Element, look: Look) -> Look:
        direct = properties_of(element.find("rPr"))
        return _with_run(self._styled(look, _value(direct, "rStyle")), direct)

    def _styled(self, look: Look, style_id: str) -> Look:
        for style in reversed(self._chain(style_id)):
            look = _with_run(look, properties_of(style.find("rPr")))
        return look

    def _find_chain(self, style_id: str) -> list[Element]:
        """The style, and those that it is based on."""
        chain: list[Element] = []
        while (style := self._styles.get(style_id)) is not None and style not in chain:
            chain.append(style)
            style_id = _value(properties_of(style), "basedOn")
        return chain


class _Numbering:
    """Word stores no item's number, so they are counted here. The lists of one scheme count on, unless one restarts."""

    def __init__(self, numbering: Element) -> None:
        self._schemes = {scheme.get("abstractNumId"): scheme for scheme in numbering.iterfind("abstractNum")}
        self._lists = {each.get("numId"): each for each in numbering.iterfind("num")}
        self._counts: dict[str, dict[int, int]] = {}
        self._restarted: set[tuple[str, int]] = set()
        self._levels = cache(self._find_levels)

    def next(self, properties: Properties, style_id: str) -> tuple[int, str | None]:
        """A paragraph's depth and label. The label is None outside a list."""
        list_id = _value(properties, "numId")
        if list_id in ("", "0"):
            return 0, None
        scheme, levels = self._levels(list_id)
        of_the_style = (depth for depth, level in levels.items() if _value(level, "pStyle") == style_id)
        depth = _number(properties, "ilvl", next(of_the_style, 0))
        level, counts = levels.get(depth, {}), self._counts.setdefault(scheme, {})
        if "startOverride" in level and (list_id, depth) not in self._restarted:
            self._restarted.add((list_id, depth))
            counts[depth] = _number(level, "startOverride", 1) - 1
        counts[depth] = counts.get(depth, _number(level, "start", 1) - 1) + 1
        for deeper in [each for each in counts if each > depth and _number(levels.get(each, {}), "lvlRestart", 1)]:
            del counts[deeper]

        def shown(found: re.Match[str]) -> str:
            its = levels.get(int(found[1]) - 1, {})
            style = "1" if is_on(level, "isLgl") else _NUMBER_STYLES.get(_value(its, "numFmt"), "1")
            return list_number(counts.get(int(found[1]) - 1, _number(its, "start", 1)), style)

        if _value(level, "numFmt") in ("", "bullet"):
            return depth, ""
        pattern = level.get("lvlText", {}).get("val", f"%{depth + 1}.")
        return depth, re.sub(r"%(\d)", shown, pattern) if pattern and _value(level, "numFmt") != "none" else None

    def _find_levels(self, list_id: str) -> tuple[str, dict[int, Properties]]:
        own = self._lists.get(list_id, Element("num"))
        scheme = _value(properties_of(own), "abstractNumId")
        levels: dict[int, Properties] = {}
        for level in [*self._schemes.get(scheme, own).iterfind("lvl"), *own.iterfind("lvlOverride"), *own.iter("lvl")]:
            levels.setdefault(_number({"ilvl": {"val": level.get("ilvl", "")}}, "ilvl", 0), {}).update(
                properties_of(level)
            )
        return scheme, levels


def _number(properties: Properties, name: str, default: int) -> int:
    return int(value[:9]) if (value := _value(properties, name)).isdecimal() else default


def _with_run(look: Look, properties: Properties) -> Look:
    if "color" in properties:
        look = look._replace(colour=colour_of(f"#{_value(properties, 'color')}"))
    if (half_points := points_of(_value(properties, "sz"))) is not None:
        look = look._replace(size=half_points / 2)
    if "vanish" in properties:
        look = look._replace(is_hidden=is_on(properties, "vanish"))
    if "strike" in properties or "dstrike" in properties:
        look = look._replace(is_struck=is_on(properties, "strike") or is_on(properties, "dstrike"))
    if "vertAlign" in properties:
        look = look._replace(shift={"superscript": 1, "subscript": -1}.get(_value(properties, "vertAlign"), 0))
    if fonts := properties.get("rFonts"):
        look = look._replace(font=fonts.get("ascii", fonts.get("hAnsi", "" if "asciiTheme" in fonts else look.font)))
    return shaded(look, properties) if "shd" in properties or "highlight" in properties else look


def _value(properties: Properties, name: str) -> str:
    return properties.get(name, {}).get("val", "")


def _points(length: str) -> float:
    """A bare number counts twentieths of a point."""
    return (points_of(length) or 0) / (_TWIPS_IN_A_POINT if length[-1:].isdigit() else 1)
