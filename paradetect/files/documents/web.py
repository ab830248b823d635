"""The paragraphs of a web page or a Markdown file."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ...errors import InputError
from .. import limits
from .blocks import Kind
from .paragraphs import Look, Paragraph, Reading, heading, item
from .web_styles import Styles, indent_of, look_of

_UNSEEN = {"head", "script", "style", "template", "svg", "select", "iframe", "-comment"}
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = {
    *("p", "div", "li", "dt", "dd", "td", "th", "pre", "blockquote", "hr", "section", "article", "aside", "header"),
    *("footer", "nav", "main", "figure", "figcaption", "caption", "address", "summary", "center", "form", *_HEADINGS),
}
_KINDS: dict[str, Kind] = {"blockquote": "quotation", "figcaption": "caption", "caption": "caption"}
# As LibreOffice, Word, Google Docs and pandoc write them. A word processor's page header is not read in any format.
_NOTES = "div[id^=sdfootnote], div[id^=sdendnote], div[id^=ftn], div[id^=edn], .footnotes, [role=doc-footnote]"
_LEFT_OUT = (
    "a.sdfootnoteanc, a.sdendnoteanc, a.sdfootnotesym, a.sdendnotesym, a[href^='#_ftn'], a[href^='#_edn'], "
    "a[href^='#ftnt'], a.footnote-ref, a.footnote-back, [role=doc-noteref], div[title=header], div[title=footer]"
)
_TAG = re.compile(r"<(/?)([a-zA-Z][^\s/<>]*+)[^<>]*+>")
_RAW_TEXT = re.compile(r"<(script|style)\b.*?(?:</\1|\Z)|<!--.*?(?:-->|\Z)", re.IGNORECASE | re.DOTALL)
_VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source", "track", "wbr"}
# Each of these ends the one before it, unless a list or a table was opened in between.
_SELF_ENDING = {"p", "li", "dt", "dd", "td", "th", "tr", "option", "a"}
_SCOPES = {"ul", "ol", "dl", "table"}


def read_markdown(markdown: str, name: str) -> Reading:
    from markdown_it import MarkdownIt

    # Raw HTML stays text, since prose that merely mentions <style> would lose all that follows.
    return read_html(MarkdownIt("js-default").render(markdown), name)


def read_html(html: str, name: str) -> Reading:
    _check_depth(html, name)
    page = LexborHTMLParser(html)
    walk = _Walk(page)
    if page.body is not None:
        around = look_of(walk.styles.of(page.body.parent or page.body), Look())
        try:
            walk.visit(page.body, Paragraph(may_be_shaded=walk.styles.is_partial), around)
        except RecursionError:
            raise _too_deep(name) from None
    return Reading(walk.paragraphs)


class _Walk:
    def __init__(self, page: LexborHTMLParser) -> None:
        self.styles = Styles(page)
        self.paragraphs = [Paragraph()]
        self._notes, self._left_out = ({node.mem_id for node in page.css(selector)} for selector in (_NOTES, _LEFT_OUT))
        self._lists: list[Iterator[int] | None] = []
        # An item's mark goes to its first paragraph with words.
        self._opening = ""

    def visit(self, node: LexborNode, around: Paragraph, look: Look) -> None:
        """`around` is an empty paragraph with what the node's paragraphs inherit."""
        tag = node.tag or ""
        if tag in _UNSEEN or node.mem_id in self._left_out:
            return
        if tag in ("-text", "br"):
            self._add("\n" if tag == "br" else _as_shown(node.text_content or ""), around, look)
            return
        style = self.styles.of(node)
        look, own = look_of(style, look), around
        if tag in _BLOCKS:
            own = self._inside(node, around, indent_of(style))
            self.paragraphs.append(Paragraph())
        if tag in ("ul", "ol"):
            start = node.attributes.get("start") or ""
            self._lists.append(count(int(start[:9]) if start.isdecimal() else 1) if tag == "ol" else None)
        for child in node.iter(include_text=True):
            self.visit(child, own, look)
        if tag in ("ul", "ol"):
            self._lists.pop()
        if tag in _BLOCKS:
            self.paragraphs.append(Paragraph())
        if tag == "li" or tag in _HEADINGS:
            self._opening = ""

    def _inside(self, node: LexborNode, around: Paragraph, indent: float) -> Paragraph:
        tag = node.tag or ""
        own = replace(around, indent=around.indent + (0 if self._lists else indent))
        if node.mem_id in self._notes:
            own.kind = "note"
        elif around.kind == "body":
            own.kind = "heading" if tag in _HEADINGS else _KINDS.get(tag, "body")
        if tag in _HEADINGS:
            self._opening = heading(_HEADINGS[tag])
        elif tag == "li" and self._lists and own.kind != "note":
            numbers = self._lists[-1]
            self._opening = item(len(self._lists) - 1, next(numbers) if numbers else None)
        elif tag in ("td", "th") and node.parent is not None:
            own.cell = node.parent.mem_id, node.mem_id
        return own

    def _add(self, text: str, around: Paragraph, look: Look) -> None:
        paragraph = self.paragraphs[-1]
        if not paragraph.pieces:
            if not text.strip():
                return
            paragraph = self.paragraphs[-1] = replace(around, pieces=[], opening=self._opening)
            self._opening = ""
        elif text == "\n":
            last = paragraph.pieces[-1]
            paragraph.pieces[-1] = last._replace(text=last.text.rstrip(" "))
        elif paragraph.pieces[-1].text.endswith((" ", "\n")):
            text = text.lstrip(" ")
        paragraph.add(text, look)


def _as_shown(text: str) -> str:
    """A line break in the source is a space, and only a <br> breaks a line."""
    return re.sub(r"\s+", " ", re.sub(r"(?<=\w)-\r?\n\s*", "-", text))


def _check_depth(html: str, name: str) -> None:
    """Before parsing, whose time grows with the square of the depth."""
    open_tags: list[str] = []
    for found in _TAG.finditer(_RAW_TEXT.sub("", html)):
        is_end, tag = found[1], found[2].lower()
        if (is_end or tag in _SELF_ENDING) and tag in open_tags:
            place = len(open_tags) - 1 - open_tags[::-1].index(tag)
            if is_end or _SCOPES.isdisjoint(open_tags[place:]):
                del open_tags[place:]
        if not is_end and tag not in _VOID and (tag in _BLOCKS or not found[0].endswith("/>")):
            open_tags.append(tag)
        if len(open_tags) > limits.MAX_HTML_DEPTH:
            raise _too_deep(name)


def _too_deep(name: str) -> InputError:
    return InputError(
        f"{name} nests its elements over {limits.MAX_HTML_DEPTH} deep, the limit. Save it as text or PDF."
    )
