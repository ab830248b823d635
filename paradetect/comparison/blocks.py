"""The blocks of a text in plain or Markdown layout, which is also how a document's outline is written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import regex

from ..files.documents.web import FRONT_MATTER
from ..text.function_words import read_table, word_set
from ..text.normalization import INVISIBLE_PATTERN
from ..text.sentences import LINE, short_line_width

Role = Literal["prose", "heading", "item", "row", "code", "field", "picture", "opaque"]
CLOSED = regex.compile(r"""[.!?…:;,。！？：；，]["”“’'»」』）)\]*_\u2060]*\s*$""", regex.REVERSE)
_FIELD = regex.compile(r"(?m)^(?P<name>[\w-]+):.*(?:\n(?![\w-]+:).*)*")
_SITE_SETTINGS = word_set(read_table("words")["site_settings"])
_NUMBER = r"\d{1,3}(?:\.\d{1,3})+\.?|\d{1,3}[.)]|\(?(?:[a-z]|[ivx]{2,5}|\d{1,2})\)|(?:[A-Za-z]|[ivx]{2,5}|[IVX]{2,5})\."
_MARK = regex.compile(
    rf"""(?x) (?P<indent> [ \t]* ) (?: \u2060+ [ \t]+ )?
    (?: (?P<heading> \#{{1,6}} ) \s+ (?: \u2060* (?P<label> {_NUMBER} ) \s+ )?
      | (?P<bullet> [-+*•▪–◦·‣\uf0b7] ) \s+
      | \u2060* (?P<label> {_NUMBER} ) (?: \s+ (?=\S) | (?<=\d[.)]) (?=\p{{Lu}}\p{{Ll}}) ) )?"""
)
# Hardly a text is wrapped so narrowly, so a run of shorter lines is a list without marks.
_SHORTEST_WRAPPED = 30
_FENCE = regex.compile(r"[ \t]*(?:```|~~~)")
_RULE = regex.compile(r"\s*(?:(?P<underline>=+|-{2,})|[-*_ ]{3,}|[|: -]*\|[|: -]*-[|: -]*)\s*")
_BLANK = regex.compile(rf"(?:\s|{INVISIBLE_PATTERN})*")


@dataclass
class Block:
    start: int  # past its mark
    end: int
    role: Role = "prose"
    label: str = ""  # its number or its bullet
    indent: int = 0
    level: int = 0  # of a marked heading


def read_blocks(text: str) -> list[Block]:
    front_matter = FRONT_MATTER.match(text)
    blocks = list(_fields(text, front_matter)) if front_matter else []
    lines = list(LINE.finditer(text, front_matter.end() if front_matter else 0))
    short, is_in_code, previous = short_line_width(lines), False, None
    for line in lines:
        last = blocks[-1] if blocks else None
        follows = last if last and text.count("\n", last.end, line.start()) <= 1 else None
        if is_in_code or _FENCE.match(line[0]):
            if last and is_in_code:
                last.end = line.end()
            else:
                blocks.append(Block(line.start(), line.end(), "code"))
            is_in_code ^= bool(_FENCE.match(line[0]))
        elif rule := _RULE.fullmatch(line[0]):
            if follows and follows.role == "prose" and rule["underline"]:
                follows.role, follows.level = "heading", 1 if "=" in line[0] else 2
        elif not _BLANK.fullmatch(line[0]):
            block = _opened_by(text, line)
            is_after_short = previous is not None and len(previous[0]) < max(short, _SHORTEST_WRAPPED)
            if follows and previous and _goes_on(text, follows, block, is_after_short):
                follows.end = line.end()
            else:
                blocks.append(block)
        previous = line
    return blocks


def _fields(text: str, front_matter: re.Match[str]) -> Iterator[Block]:
    for field in _FIELD.finditer(text, *front_matter.span("fields")):
        if field["name"].lower() not in _SITE_SETTINGS:
            yield Block(field.start(), field.end(), "field")


def _opened_by(text: str, line: regex.Match[str]) -> Block:
    mark = _MARK.match(text, *line.span())
    assert mark is not None
    label, indent = mark["label"] or mark["bullet"] or "", len(mark["indent"].expandtabs(4))
    start, following = mark.end(), text[mark.end() : line.end()].lstrip("\u2060")
    # "2.5 million" and "A. Smith" only look like items.
    is_doubtful = label[-1:].isdigit() and not following[:1].isupper()
    if is_doubtful or (
        label[:1].isupper() and len(label) == 2 and not mark["heading"] and not _has_sibling(text, label)
    ):
        start, label = mark.start("label"), ""
    if mark["heading"]:
        return Block(start, line.end(), "heading", label, level=len(mark["heading"]))
    is_row = line[0].lstrip().startswith("|") or (" | " in line[0] and "`" not in line[0])
    return Block(start, line.end(), "item" if label else "row" if is_row else "prose", label, indent)


def _has_sibling(text: str, label: str) -> bool:
    return any(f"\n{chr(ord(label[0]) + step)}. " in f"\n{text}" for step in (-1, 1))


def _goes_on(text: str, last: Block, new: Block, follows_a_short_line: bool) -> bool:
    """Whether a line is only the next of a wrapped paragraph or item."""
    if last.role not in ("prose", "item") or new.role not in ("prose", "item"):
        return False
    if new.role == "item":
        # As "18." is under the line "The minimum age is". As in Markdown, only "1." may open a list there.
        is_a_number = new.label[:-1].isdecimal() and new.label[:-1] != "1" and not last.label[:1].isdecimal()
        return is_a_number and not CLOSED.match(text, last.start, last.end)
    has_left_the_list = last.role == "item" and new.indent <= last.indent
    return not (text[new.start].isupper() and (follows_a_short_line or has_left_the_list))
