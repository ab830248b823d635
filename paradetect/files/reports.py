"""What every HTML report needs: a safe template engine, marks in a text, and a safe way to write it."""

import os
import zipfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

import jinja2
from markupsafe import Markup, escape

from ..errors import InputError
from .atomic import atomic_write, cannot_write, prepare_target

# A report's template begins its <head> with this, by which a later run knows that it may replace the file.
SIGNATURE = '<meta name="generator" content="paradetect">'
AUTHOR = "paradetect"
_SUFFIXES = (".html", ".htm")
_SIGNATURE_WITHIN_BYTES = 1024


@dataclass(frozen=True)
class Mark:
    """Characters `start` to `end` of a text, to be put in a `tag` of the class `kind`. It may be empty."""

    start: int
    end: int
    kind: str = ""
    attributes: Mapping[str, object] = field(default_factory=dict)
    tag: str = "mark"


def marked(text: str, marks: Iterable[Mark], start: int = 0, end: int | None = None) -> Markup:
    """The text from `start` to `end` as HTML, escaped, with the marks that reach into that part.

    Marks may nest: the longer is outside, and of two equal ones the first. Where two cross, the later is cut in two,
    and only its first piece has the attributes, so that an id or a label stands once.
    """
    end = len(text) if end is None else end
    opening: dict[int, list[Mark]] = {}
    cuts = {start, end}
    for mark in sorted(marks, key=lambda mark: (mark.start, mark.start != mark.end, -mark.end)):
        first, last = max(mark.start, start), min(mark.end, end)
        if first < last or start <= mark.start == mark.end <= end:
            opening.setdefault(first, []).append(mark)
            cuts |= {first, last}
    parts: list[str] = []
    inside: list[Mark] = []
    for here, after in pairwise([*sorted(cuts), end]):
        interrupted: list[Mark] = []
        while any(min(mark.end, end) == here for mark in inside):
            interrupted.insert(0, inside.pop())
            parts.append(f"</{interrupted[0].tag}>")
        resumed = [mark for mark in interrupted if min(mark.end, end) > here]
        for mark in [*resumed, *opening.get(here, ())]:
            parts.append(_opening_tag(mark, is_first_piece=mark.start == here))
            if mark.start == mark.end:
                parts.append(f"</{mark.tag}>")
            else:
                inside.append(mark)
        parts.append(escape(text[here:after]))
    return Markup("".join(parts))


def _opening_tag(mark: Mark, is_first_piece: bool) -> str:
    attributes = {"class": mark.kind or None, **(mark.attributes if is_first_piece else {})}
    written = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items() if value is not None)
    return f"<{mark.tag}{written}>"


def percent(share: float) -> str:
    """Never 0% for a little, or 100% for nearly all."""
    if 0 < share < 0.005:
        return "under 1%"
    if 0.995 <= share < 1:
        return "over 99%"
    return f"{share:.0%}"


def report_templates(folder: Path) -> jinja2.Environment:
    """The templates in a folder. They escape every value, so that users' text stays text."""
    loader = jinja2.FileSystemLoader(folder)
    return jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True, undefined=jinja2.StrictUndefined)


def check_report_path(path: str | os.PathLike[str], or_word: bool = False) -> None:
    """Raise now what would stop `save_report`. A saved web page may be someone's essay, and is never replaced."""
    if Path(path).suffix.lower() not in (*_SUFFIXES, *[".docx"] * or_word):
        kinds, endings = ("a web page or a Word file", ".html or .docx") if or_word else ("a web page", ".html")
        raise InputError(f"The report is {kinds}: end the name {path} in {endings}.")
    target = prepare_target(path)
    if not os.access(target.parent, os.W_OK):
        raise cannot_write(path, PermissionError("its folder is read-only"))
    if target.exists() and target.stat().st_size and not is_report(target):
        raise InputError(f"{path} exists, and is not an earlier report: choose another name.")


def is_report(path: Path) -> bool:
    """Whether this package wrote the file. A Word file that someone has saved since is theirs."""
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        return False
    if path.suffix.lower() == ".docx":
        with (
            suppress(zipfile.BadZipFile, KeyError),
            zipfile.ZipFile(path) as archive,
            archive.open("docProps/core.xml") as about,
        ):
            return f"lastModifiedBy>{AUTHOR}<".encode() in about.read(4 * _SIGNATURE_WITHIN_BYTES)
    with path.open("rb") as file:
        return path.suffix.lower() in _SUFFIXES and SIGNATURE.encode() in file.read(_SIGNATURE_WITHIN_BYTES)


def save_report(report: str | bytes, path: str | os.PathLike[str], or_word: bool = False) -> None:
    """Write a page that holds `SIGNATURE`, or a Word file by `AUTHOR`. Only an earlier report is ever replaced."""
    check_report_path(path, or_word)
    with atomic_write(path) as draft:
        try:
            draft.write_bytes(report.encode(errors="replace") if isinstance(report, str) else report)
        except OSError as error:
            raise cannot_write(path, error) from error
