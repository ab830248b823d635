"""A table's cell as a reader sees it, where a help desk or a web form has left HTML in it."""

import html
import re

_TAG = re.compile(r"</?([a-z][a-z0-9]*)(?:\s[^<>]*)?/?>", re.IGNORECASE)
# With the semicolon only: `html.unescape` alone would turn the "&copy=1" of an address into "©=1".
_ENTITY = re.compile(r"&#?\w{1,32};")
# Links, pictures, superscripts and struck-out words carry meaning, so their tags are not among these.
_INLINE = {"b", "i", "u", "em", "strong", "span", "font"}
_BLOCKS = {"p", "div", "br", "ul", "ol", "li", "blockquote", "html", "body", "h1", "h2", "h3", "h4", "h5", "h6"}
_ABOUT_MARKUP = re.compile(r"\b(?:x?html|xml|css|tags?|markup|entity|entities)\b", re.IGNORECASE)


def without_formatting(text: str) -> str:
    """`text` without the tags that only format it, and with its entities as characters.

    A parser would take every `<x>` for a tag, and so make "Replace <name>" and "Replace <date>" one text.

    >>> without_formatting("<p>Fish &amp; <b>chips</b></p>").strip()
    'Fish & chips'
    >>> without_formatting("When is <b> better than <strong>?")
    'When is <b> better than <strong>?'
    """
    if "<" not in text and "&" not in text:
        return text
    lower = text.lower()

    def replacement(tag: re.Match[str]) -> str:
        name = tag[1].lower()
        if name not in _INLINE | _BLOCKS or (name != "br" and f"</{name}>" not in lower):
            return tag[0]
        if name in _INLINE:
            return ""
        # Greetings and signatures are known by their lines. Mail programs end a line with a div, too.
        return "\n" if name != "div" or tag[0].startswith("</") else " "

    seen = _ENTITY.sub(lambda entity: html.unescape(entity[0]), _TAG.sub(replacement, text))
    # In a question about markup, the markup is what is asked about.
    return text if _ABOUT_MARKUP.search(seen) else seen
