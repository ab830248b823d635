"""The formats of a Word file's paragraphs and runs, through the styles that they inherit from."""

from collections import Counter
from functools import cache
from xml.etree.ElementTree import Element

from .measures import colour_of, points_of
from .office_xml import Archive
from .paragraphs import Look, Paragraph, heading, item, kind_of_style

# By a property's name, its attributes. A later one wins.
Properties = dict[str, dict[str, str]]
_TWIPS_IN_A_POINT = 20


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
        styles, numbering = archive.xml("word/styles.xml"), archive.xml("word/numbering.xml")
        self._styles = {style.get("styleId", ""): style for style in styles.iterfind("style")}
        default = styles.find("style[@type='paragraph'][@default='1']")
        self._default = "" if default is None else default.get("styleId", "")
        self._default_run = properties_of(styles.find("docDefaults/rPrDefault/rPr"))
        schemes = {scheme.get("abstractNumId"): scheme for scheme in numbering.iterfind("abstractNum")}
        self._number_formats = {
            (each.get("numId"), level.get("ilvl")): _value(properties_of(level), "numFmt")
            for each in numbering.iterfind("num")
            for level in schemes.get(_value(properties_of(each), "abstractNumId"), Element("none")).iterfind("lvl")
        }
        # Word stores no item's number, so they are counted here.
        self._counts: Counter[tuple[str, str]] = Counter()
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
        opening = heading(level) if kind == "heading" else self._item(own)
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

    def _item(self, properties: Properties) -> str:
        level = list_id, depth = _value(properties, "numId"), _value(properties, "ilvl") or "0"
        if list_id in ("", "0"):
            return ""
        self._counts[level] += 1
        is_numbered = self._number_formats.get(level, "bullet") not in ("bullet", "none")
        return item(int(depth[0]) if depth[0].isdecimal() else 0, self._counts[level] if is_numbered else None)


def _with_run(look: Look, properties: Properties) -> Look:
    if "color" in properties:
        look = look._replace(colour=colour_of(f"#{_value(properties, 'color')}"))
    if (half_points := points_of(_value(properties, "sz"))) is not None:
        look = look._replace(size=half_points / 2)
    if "vanish" in properties:
        look = look._replace(is_hidden=is_on(properties, "vanish"))
    return shaded(look, properties) if "shd" in properties or "highlight" in properties else look


def _value(properties: Properties, name: str) -> str:
    return properties.get(name, {}).get("val", "")


def _points(length: str) -> float:
    """A bare number counts twentieths of a point."""
    return (points_of(length) or 0) / (_TWIPS_IN_A_POINT if length[-1:].isdigit() else 1)
