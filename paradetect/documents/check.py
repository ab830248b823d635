"""The doors for checking documents against their sources."""

import os
from collections.abc import Callable, Iterable

from ..defaults import ENCODER
from ..errors import InputError
from ..files.documents.plain import plain_document
from ..files.documents.reader import check_document_text
from ..judge.judge import Judge
from ..pipeline.base import refusing_unknown_options
from ..pipeline.task import ParaphraseDetectionPipeline
from .find import find_reuse
from .inputs import MAX_RUN_CHARACTERS, Documents, Location, Named, Reader
from .results import CheckResult, DocumentResult


@refusing_unknown_options
def check_document(
    text: str | os.PathLike[str],
    sources: Documents,
    *,
    ignore: Documents | None = None,
    skip: Location | Iterable[Location] = (),
    max_characters: int = MAX_RUN_CHARACTERS,
    encoding: str | None = None,
    model: str | os.PathLike[str] | ParaphraseDetectionPipeline = "default",
    encoder: str = ENCODER,
    device: str | None = None,
    cache: bool = True,
    on_progress: Callable[[str, int, int], None] | None = None,
) -> DocumentResult:
    """Find the passages of one document that are copied, edited or reworded from its sources.

    >>> source = "The council closed the old bridge on Monday after engineers found deep cracks in two supports."
    >>> check_document(f"I walk to work. {source}", {"news": source}).passages
    [Passage(start=16, end=110, source='news', source_start=0, source_end=94, score=1.0, kind='verbatim', excused=None)]

    Args:
        text: The document: its text as a `str`, or its file as a `Path`.
        sources: A file, a folder, a list of those, or a dict by name whose values are texts or `Path`s.
        ignore: Boilerplate to leave out, such as the assignment's prompt, given as the sources are.
        skip: A file, or several, to pass over in folders.
        max_characters: The most text that one run takes, documents and sources together.
        encoding: That of a text file, in place of the one that is guessed.
        model: The pair model that judges doubtful passages: a bundled name, a folder, a Hub id or a pipeline.
        encoder: The sentence encoder that finds candidates: a folder or a Hub id.
        device: Where the models run, such as "cpu" or "cuda:1". By default, a GPU if there is one.
        cache: Whether to keep the sentences' vectors on disk, for later runs. No text is kept.
        on_progress: Called with what is being done, how much of it is done, and how much there is.

    Returns:
        The passages with their offsets, and the share of the document's words that lie in them.
    """
    judge = Judge(model, encoder, device, cache, on_progress)
    reader = Reader(skip, max_characters, encoding)
    if isinstance(text, str):
        check_document_text(text, "The document")
        document = Named("document", plain_document(text), object())
    elif isinstance(text, os.PathLike):
        [document] = reader.read({os.fspath(text): text}, "document")
    else:
        raise InputError(f"The document is of type {type(text).__name__}: give its text, or the Path of its file.")
    return find_reuse([document], reader.read(sources, "source"), ignore, reader, judge).documents[0]


@refusing_unknown_options
def check_documents(
    documents: Documents,
    sources: Documents | None = None,
    *,
    ignore: Documents | None = None,
    skip: Location | Iterable[Location] = (),
    max_characters: int = MAX_RUN_CHARACTERS,
    encoding: str | None = None,
    model: str | os.PathLike[str] | ParaphraseDetectionPipeline = "default",
    encoder: str = ENCODER,
    device: str | None = None,
    cache: bool = True,
    on_progress: Callable[[str, int, int], None] | None = None,
) -> CheckResult:
    """Check many documents against their sources, or against each other.

    Args:
        documents: A file, a folder, a list of those, or a dict by name whose values are texts or `Path`s.
        sources: Given as the documents are. Without sources, each document is checked against the others.
        ignore: Boilerplate to leave out, such as the assignment's prompt, given as the sources are.
        skip: A file, or several, to pass over in folders.
        max_characters: The most text that one run takes, documents and sources together.
        encoding: That of a text file, in place of the one that is guessed.
        model: The pair model that judges doubtful passages: a bundled name, a folder, a Hub id or a pipeline.
        encoder: The sentence encoder that finds candidates: a folder or a Hub id.
        device: Where the models run, such as "cpu" or "cuda:1". By default, a GPU if there is one.
        cache: Whether to keep the sentences' vectors on disk, for later runs. No text is kept.
        on_progress: Called with what is being done, how much of it is done, and how much there is.

    Returns:
        A result for each document, and the files that could not be read.
    """
    judge = Judge(model, encoder, device, cache, on_progress)
    reader = Reader(skip, max_characters, encoding)
    checked = reader.read(documents, "document")
    return find_reuse(checked, checked if sources is None else reader.read(sources, "source"), ignore, reader, judge)
