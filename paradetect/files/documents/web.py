"""The paragraphs of a web page or a Markdown file."""

import base64
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes
from xml.etree.ElementTree import Element

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ...errors import InputError
from .. import limits
from .blocks import Kind
from .notation import TICKED, UNTICKED, equation, list_number
from .paragraphs import Look, Paragraph, Piece, Reading, heading, item, unread
from .web_styles import Styles, indent_of, look_of

FRONT_MATTER = re.compile(r"(?s)\ufeff?---\r?\n(?P<fields>[\w-]+:.*?)\n(?:---|\.\.\.)[ \t]*(?:\r?\n|\Z)")
_UNSEEN = {"head", "script", "style", "template", "datalist", "-comment"}
_EMBEDDED = {"img", "svg", "iframe", "object", "embed", "video", "audio", "canvas"}
_MOST_COLUMNS = 63
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = {
    *("p", "div", "li", "dt", "dd", "td", "th", "pre", "blockquote", "hr", "section", "article", "aside", "header"),
    *("footer", "nav", "main", "figure", "figcaption", "caption", "address", "summary", "center", "form", *_HEADINGS),
}
_KINDS: dict[str, Kind] = {"blockquote": "quotation", "figcaption": "caption", "caption": "caption", "pre": "code"}
# As LibreOffice, Word, Google Docs and pandoc write them.
_NOTES = "div[id^=sdfootnote], div[id^=sdendnote], div[id^=ftn], div[id^=edn], .footnotes, [role=doc-footnote]"
_FURNITURE = "div[title=header], div[title=footer]"
_LEFT_OUT = (
    "a.sdfootnoteanc, a.sdendnoteanc, a.sdfootnotesym, a.sdendnotesym, a[href^='#_ftn'], a[href^='#_edn'], "
    "a[href^='#ftnt'], a.footnote-ref, a.footnote-back, [role=doc-noteref], sup > a[href^='#'], a[href^='#'] > sup, "
    "sdfield[type=page i], sdfield[type=docstat i]"
)
_TAG = re.compile(r"<(/?)([a-zA-Z][^\s/<>]*+)[^<>]*+>")
_RAW_TEXT = re.compile(r"<(script|style)\b.*?(?:</\1|\Z)|<!--.*?(?:-->|\Z)", re.IGNORECASE | re.DOTALL)
_VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source", "track", "wbr"}
# Each of these ends the one before it, unless a list or a table was opened in between.
_SELF_ENDING = {"p", "li", "dt", "dd", "td", "th", "tr", "option", "a"}
_SCOPES = {"ul", "ol", "dl", "table"}


def read_markdown(markdown: str, name: str, folder: Path | None = None) -> Reading:
    from markdown_it import MarkdownIt

    # Raw HTML stays text, since prose that merely mentions <style> would lose all that follows.
    fields = FRONT_MATTER.match(markdown)
    reading = read_html(MarkdownIt("js-default").render(markdown[fields.end() if fields else 0 :]), name, folder)
    reading.paragraphs[:0] = [Paragraph([Piece(fields[0])], "field")] if fields else []
    return reading


def read_html(html: str, name: str, folder: Path | None = None) -> Reading:
    """Pictures are looked for in `folder` and below it, and nowhere else."""
    _check_depth(html, name)
    page = LexborHTMLParser(html)
    walk = _Walk(page, folder)
    if page.body is not None:
        around = look_of(walk.styles.of(page.body.parent or page.body), Look())
        try:
            walk.visit(page.body, Paragraph(may_be_shaded=walk.styles.is_partial), around)
        except RecursionError:
            raise _too_deep(name) from None
    return Reading(walk.paragraphs)


class _Walk:
    def __init__(self, page: LexborHTMLParser, folder: Path | None) -> None:
        self.styles, self._folder = Styles(page), folder
        self.paragraphs = [Paragraph()]
        self._kinds: dict[int, Kind] = {node.mem_id: "note" for node in page.css(_NOTES)}
        self._kinds |= {node.mem_id: "furniture" for node in page.css(_FURNITURE)}
        self._left_out = {node.mem_id for node in page.css(_LEFT_OUT)}
        self._lists: list[tuple[str | None, Iterator[int]]] = []
        # An item's mark goes to its first paragraph with words.
        self._opening = ""
        # The row that is being read, its next column, and for each column how many more rows a cell above spans.
        self._row: object = None
        self._column, self._spanned = 0, dict[int, int]()

    def visit(self, node: LexborNode, around: Paragraph, look: Look) -> None:
        """`around` is an empty paragraph with what the node's paragraphs inherit."""
        tag = node.tag or ""
        if tag in _UNSEEN or node.mem_id in self._left_out:
            return
        if tag in ("-text", "br"):
            text = node.text_content or ""
            self._add("\n" if tag == "br" else text if around.kind == "code" else _as_shown(text), around, look)
            return
        style = self.styles.of(node)
        look, own = look_of(style, look), around
        if tag == "a":
            look = look._replace(link=node.attributes.get("href") or "")
        if (value := _value_of(node)) is not None:
            self._add(value, around, look._replace(font=""))
            return
        if tag in _EMBEDDED:
            # It goes before the paragraph that is being written, which it would otherwise part.
            self.paragraphs[-1:-1] = (
                [] if look.is_hidden else [unread(self._bytes_of(node), tag in ("img", "svg"), around.kind)]
            )
            return
        if tag in _BLOCKS:
            own = self._inside(node, around, indent_of(style))
            self.paragraphs += [Paragraph(cell=own.cell), Paragraph()]
        if tag in ("ul", "ol"):
            self._lists.append(
                (node.attributes.get("type") or "1" if tag == "ol" else None, count(_whole(node, "start")))
            )
        if tag == "table":
            self._spanned = {}
        for child in node.iter(include_text=True):
            self.visit(child, own, look)
        if tag in ("ul", "ol"):
            self._lists.pop()
        if tag in _BLOCKS:
            gaps = min(_whole(node, "colspan"), _MOST_COLUMNS) - 1 if own.cell and tag in ("td", "th") else 0
            self.paragraphs += [*(Paragraph(cell=(self._row, object())) for _ in range(gaps)), Paragraph()]
        if tag == "li" or tag in _HEADINGS:
            self._opening = ""

    def _inside(self, node: LexborNode, around: Paragraph, indent: float) -> Paragraph:
        tag = node.tag or ""
        own = replace(around, indent=around.indent + (0 if self._lists else indent))
        if node.mem_id in self._kinds:
            own.kind = self._kinds[node.mem_id]
        elif around.kind == "body":
            own.kind = "heading" if tag in _HEADINGS else _KINDS.get(tag, "body")
        if tag in _HEADINGS:
            self._opening = heading(_HEADINGS[tag], self._opening)
        elif tag == "li" and self._lists and own.kind != "note":
            style, numbers = self._lists[-1]
            if "value" in node.attributes:
                self._lists[-1] = style, (numbers := count(_whole(node, "value")))
            self._opening = item(len(self._lists) - 1, list_number(next(numbers), style) if style else "")
        elif tag in ("td", "th") and node.parent is not None:
            self._start_cell(node, node.parent.mem_id)
            own.cell = node.parent.mem_id, node.mem_id
        return own

    def _start_cell(self, node: LexborNode, row: int) -> None:
        if row != self._row:
            self._row, self._column = row, 0
            self._spanned = {column: rows - 1 for column, rows in self._spanned.items() if rows}
        while self._column in self._spanned:
            self.paragraphs.append(Paragraph(cell=(row, object())))
            self._column += 1
        for _ in range(min(_whole(node, "colspan"), _MOST_COLUMNS)):
            self._spanned[self._column] = _whole(node, "rowspan") - 1
            self._column += 1

    def _bytes_of(self, node: LexborNode) -> bytes:
        """Of the picture itself where it is at hand, and else of what names it."""
        source = node.attributes.get("src") or ""
        if node.tag != "img":
            return (node.html or "").encode(errors="replace")
        with suppress(OSError, ValueError):
            if source.startswith("data:"):
                kind, _, data = source.partition(",")
                return base64.b64decode(unquote(data)) if kind.endswith("base64") else unquote_to_bytes(data)
            path = ((self._folder or Path()) / unquote(source)).resolve()
            is_at_hand = self._folder and path.is_relative_to(self._folder.resolve()) and path.is_file()
            if is_at_hand and path.stat().st_size <= limits.MAX_DOCUMENT_BYTES:
                return path.read_bytes()
        return source.encode(errors="replace")

    def _add(self, text: str, around: Paragraph, look: Look) -> None:
        paragraph = self.paragraphs[-1]
        if not paragraph.pieces:
            if not text.strip() and around.kind != "code":
                return
            paragraph = self.paragraphs[-1] = replace(around, pieces=[], opening=self._opening)
            self._opening = ""
        elif text == "\n":
            last = paragraph.pieces[-1]
            paragraph.pieces[-1] = last._replace(text=last.text.rstrip(" "))
        elif paragraph.pieces[-1].text.endswith((" ", "\n")) and around.kind != "code":
            text = text.lstrip(" ")
        paragraph.add(text, look)


def _value_of(node: LexborNode) -> str | None:
    """What a form's control or an equation shows."""
    attributes = node.attributes
    if node.tag == "math":
        return equation(_as_element(node))
    if node.tag == "select":
        return ", ".join(option.text().strip() for option in node.css("option[selected]") or node.css("option")[:1])
    if node.tag != "input":
        return None
    kind = (attributes.get("type") or "").lower()
    if kind in ("checkbox", "radio"):
        return TICKED if "checked" in attributes else UNTICKED
    return "" if kind in ("hidden", "password") else attributes.get("value") or ""


def _as_element(node: LexborNode) -> Element:
    element = Element(node.tag or "")
    element.text = node.text(deep=False)
    element.extend(_as_element(child) for child in node.iter() if child.tag != "-comment")
    return element


def _whole(node: LexborNode, name: str) -> int:
    return int(value[:9]) if (value := node.attributes.get(name) or "").isdecimal() else 1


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
