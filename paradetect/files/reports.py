"""What every HTML report needs: a safe template engine, a check of its path, and writing it whole."""

import os
from pathlib import Path

import jinja2

from ..errors import InputError
from .atomic import atomic_write, cannot_write, prepare_target

# A report's template begins its <head> with this, by which a later run knows that it may replace the file.
SIGNATURE = '<meta name="generator" content="paradetect">'
_SUFFIXES = (".html", ".htm")
_SIGNATURE_WITHIN_BYTES = 1024


def report_templates(folder: Path) -> jinja2.Environment:
    """The templates in a folder. They escape every value, so that users' text stays text."""
    loader = jinja2.FileSystemLoader(folder)
    return jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True, undefined=jinja2.StrictUndefined)


def check_report_path(path: str | os.PathLike[str]) -> None:
    """Raise now what would stop `save_report`. A saved web page may be someone's essay, and is never replaced."""
    if Path(path).suffix.lower() not in _SUFFIXES:
        raise InputError(f"The report is a web page: end the name {path} in .html.")
    target = prepare_target(path)
    if not os.access(target.parent, os.W_OK):
        raise cannot_write(path, PermissionError("its folder is read-only"))
    if target.exists() and target.stat().st_size and not is_report(target):
        raise InputError(f"{path} exists, and is not an earlier report: choose another name.")


def is_report(path: Path) -> bool:
    """Whether this package wrote the file."""
    if path.suffix.lower() not in _SUFFIXES or not os.path.isfile(path) or not os.access(path, os.R_OK):
        return False
    with path.open("rb") as file:
        return SIGNATURE.encode() in file.read(_SIGNATURE_WITHIN_BYTES)


def save_report(page: str, path: str | os.PathLike[str]) -> None:
    """Write a page that holds `SIGNATURE`. A file at `path` is replaced only if it is an earlier report."""
    check_report_path(path)
    with atomic_write(path) as draft:
        try:
            draft.write_text(page, encoding="utf-8", errors="replace")
        except OSError as error:
            raise cannot_write(path, error) from error
