"""Read the shapes in which callers give documents: texts, files, folders, and lists or dicts of those."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..files.documents.blocks import DocumentText
from ..files.documents.plain import plain_document
from ..files.documents.reader import check_document_text, document_paths, read_document
from ..files.reports import is_report
from ..files.tables.cells import encodable
from .results import Unread

# About eight million words, which take some 2 GB.
MAX_RUN_CHARACTERS = 50_000_000
_REASONS_LISTED = 3

Location = str | os.PathLike[str]
Documents = Mapping[str, Location] | Location | Iterable[Location]


@dataclass(frozen=True)
class Named:
    name: str
    content: DocumentText
    # The same for one file under two names, and for one text given twice under one name.
    identity: object

    @property
    def text(self) -> str:
        return self.content.text


@dataclass
class Reader:
    """Reads each file once, and keeps note of those that it cannot read."""

    skip: Location | Iterable[Location] = ()
    max_characters: int = MAX_RUN_CHARACTERS
    encoding: str | None = None
    unread: list[Unread] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._skipped = {_identity(Path(path).expanduser()) for path in _one_or_many(self.skip)}
        self._texts: dict[object, DocumentText] = {}
        self._characters = 0

    def read(self, given: Documents, role: str) -> list[Named]:
        """In a dict, a `str` is a text and a `Path` is a file. Outside one, both are files or folders."""
        found: dict[object, Named] = {}
        # All are listed before any is read, so that a mistyped path stops the run at once.
        for name, item in list(_named(given, role)):
            identity = (name, item) if isinstance(item, str) else _identity(item)
            if identity in found or identity in self._skipped:
                continue
            if identity not in self._texts:
                try:
                    read = _read(item, name, role, self.encoding)
                except InputError as error:
                    self.unread.append(Unread(name, role, encodable(str(error))))
                    continue
                self._keep(identity, read)
            found[identity] = Named(name, self._texts[identity], identity)
        if not found:
            reasons = [file.reason for file in self.unread if file.role == role]
            if len(reasons) > _REASONS_LISTED:
                reasons[_REASONS_LISTED:] = [f"{len(reasons) - _REASONS_LISTED} more could not be read."]
            raise InputError(f"There is no {role} to check. {' '.join(reasons) or 'Give at least one.'}")
        return list(found.values())

    def _keep(self, identity: object, read: DocumentText) -> None:
        self._texts[identity] = read
        self.notices += read.notices
        self._characters += len(read.text)
        if self._characters > self.max_characters:
            raise InputError(
                f"The documents and sources are past one run's limit of {self.max_characters:,} characters: "
                "check against a part of the sources at a time."
            )


def _read(item: str | Path, name: str, role: str, encoding: str | None) -> DocumentText:
    if isinstance(item, Path):
        if is_report(item):
            raise InputError(f"{name} is an earlier report, which holds the very texts that are checked.")
        # What a source folds away can be copied all the same.
        return read_document(item, name, with_hidden=role == "source", encoding=encoding)
    check_document_text(item, name)
    return plain_document(item)


def _named(given: Any, role: str) -> Iterator[tuple[str, str | Path]]:
    if isinstance(given, Mapping):
        for name, item in given.items():
            if not isinstance(item, str | os.PathLike):
                raise InputError(f"The {role} {name!r} is of type {type(item).__name__}: give its text, or a Path.")
            yield str(name), item if isinstance(item, str) else Path(item)
        return
    for item in _one_or_many(given):
        if not isinstance(item, str | os.PathLike) or "\n" in os.fspath(item) or len(os.fspath(item)) > 1000:
            raise InputError(f'Each {role} is a file or a folder; texts go in a dict, as in {{"name": text}}.')
        yield from ((encodable(str(path)), path) for path in document_paths(item))


def _one_or_many(given: Any) -> Iterable[Any]:
    """A lone string is one file, and not a list of letters."""
    return given if isinstance(given, Iterable) and not isinstance(given, str | bytes) else [given]


def _identity(path: Path) -> object:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return path
    # Some network drives number no files.
    return (status.st_dev, status.st_ino) if status.st_ino else path.resolve()
