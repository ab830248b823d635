"""As much of a page's CSS as tells what is hidden or indented. Style sheets in other files are not fetched."""

from collections import defaultdict

import tinycss2
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from .measures import colour_of, points_of
from .paragraphs import Look

Style = dict[str, str]
_READ = {"color", "background", "background-color", "background-image", "font-size", "display", "visibility"}
_READ |= {"opacity", "margin", "margin-left", "padding-left", "text-indent", "mso-hide", "mso-list"}
_READ |= {"text-decoration", "text-decoration-line", "vertical-align", "font-family"}
# What a browser's own style sheet says.
_BY_TAG = {"sup": {"vertical-align": "super"}, "sub": {"vertical-align": "sub"}}
_BY_TAG |= {tag: {"text-decoration": "line-through"} for tag in ("s", "del", "strike")}
# A word processor writes far fewer. Each rule is tried on the whole page.
_MOST_RULES = 500
_LINE_WIDTH = 450.0


class Styles:
    def __init__(self, page: LexborHTMLParser) -> None:
        self._by_node: dict[int, Style] = defaultdict(dict)
        rules = [
            (selector.strip(), style)
            for sheet in page.css("style")
            for rule in tinycss2.parse_stylesheet(sheet.text(), skip_comments=True, skip_whitespace=True)
            if rule.type == "qualified-rule" and (style := _declarations(rule.content))
            for selector in tinycss2.serialize(rule.prelude).split(",")
        ]
        self.is_partial = len(rules) > _MOST_RULES or page.css_first("link[rel=stylesheet]") is not None
        # The more specific a selector, the later it is applied.
        for selector, style in sorted(rules[:_MOST_RULES], key=lambda rule: (rule[0].count("#"), rule[0].count("."))):
            try:
                nodes = page.css(selector) if selector else []
            except SelectolaxError:
                continue  # a browser skips a selector that it does not know, too
            for node in nodes:
                self._by_node[node.mem_id] |= style

    def of(self, node: LexborNode) -> Style:
        attributes = node.attributes
        old = {
            "color": attributes.get("color"),
            "background": attributes.get("bgcolor"),
            "font-family": attributes.get("face"),
        }
        old["display"] = "none" if "hidden" in attributes else None
        style = _BY_TAG.get(node.tag or "", {}) | {name: value.lower() for name, value in old.items() if value}
        style |= self._by_node.get(node.mem_id, {})
        return style | _declarations(inline) if (inline := attributes.get("style")) else style


def look_of(style: Style, around: Look) -> Look:
    background = around.background
    for name in ("background", "background-color", "background-image"):
        if style.get(name, "none") not in ("none", "transparent", "inherit", "initial"):
            background = colour_of(style[name])
    size = points_of(style.get("font-size", ""), around.size)
    is_clear = style.get("color") == "transparent" or points_of(style.get("opacity", "")) == 0
    colour = colour_of(style["color"]) if "color" in style else around.colour
    if is_clear or style.get("visibility") == "hidden":
        colour = background = background or around.colour or (0, 0, 0)
    is_hidden = around.is_hidden or style.get("display") == "none" or style.get("mso-hide") == "all"
    is_struck = around.is_struck or any(
        "line-through" in style.get(name, "") for name in ("text-decoration", "text-decoration-line")
    )
    shift = {"super": 1, "sub": -1}.get(style.get("vertical-align", ""), around.shift)
    font = style.get("font-family", around.font).partition(",")[0]
    return Look(
        colour, background, around.size if size is None else size, is_hidden, is_struck, shift, font, around.link
    )


def indent_of(style: Style) -> float:
    """A hanging first line counts, since the lines of a list or a bibliography are no quotation."""
    sides = style.get("margin", "0").split() or ["0"]
    left = style.get("margin-left", sides[3] if len(sides) > 3 else sides[1] if len(sides) > 1 else sides[0])
    margin, padding, first_line = (
        points_of(length, _LINE_WIDTH if length.endswith("%") else 12) or 0
        for length in (left, style.get("padding-left", ""), style.get("text-indent", ""))
    )
    return margin + padding + min(first_line, 0)


def _declarations(css: object) -> Style:
    found = tinycss2.parse_blocks_contents(css, skip_comments=True, skip_whitespace=True)
    read = (one for one in found if one.type == "declaration" and one.lower_name in _READ)
    return {one.lower_name: tinycss2.serialize(one.value).strip().lower() for one in read}
