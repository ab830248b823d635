"""Check the data that a caller gave in memory, and give it a name and a digest as a file has."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from ...cache.folders import content_key
from ...errors import InputError, option
from ...files import is_blank
from ...scoring.labelled import labelled_pairs, table_of
from .corpora import translation_of
from .sources import InMemory


def with_data_checked(settings: Any, labels: Iterable[Any] | None) -> Any:
    """`settings`, with an `InMemory` wherever they hold data and not its source."""
    changes: dict[str, Any] = {}
    for setting in settings.declared():
        data = getattr(settings, setting.name)
        is_list = setting.about.form == "repeated" and isinstance(data, tuple)
        names_sources = all(isinstance(source, str | InMemory) for source in (data if is_list else [data]))
        if not setting.about.reads or data is None or names_sources:
            continue
        if setting.about.reads == "pairs":
            source = _pairs(data, labels, settings.columns)
            labels = None
        else:
            source = _translations(data, settings.languages, option(setting.name))
        changes[setting.name] = (source,) if setting.about.form == "repeated" else source
    if labels is not None:
        raise InputError(f"A file holds its own labels: leave out {option('labels')}, or give pairs in memory.")
    return replace(settings, **changes)


def _pairs(data: Any, labels: Iterable[Any] | None, columns: Any) -> InMemory:
    found = labelled_pairs(data, labels, columns)
    return InMemory(f"{len(found):,} pairs in memory", found, content_key([json.dumps([found.pairs, found.labels])]))


def _translations(data: Any, languages: tuple[str, str], name: str) -> InMemory:
    """The texts are those that `languages` name, as in a Hub data set, or else the two parts of each row."""
    table = table_of(data)
    rows = []
    for row in table:
        cells = dict(zip(table.columns, row.values, strict=True))
        names_a_language = isinstance(cells.get("translation"), Mapping) or set(languages) & set(cells)
        if len(row.values) == 2 and not names_a_language:
            sides = tuple(row.values)
        elif table.has_header:
            sides = translation_of(cells, languages, name)
        else:
            raise InputError(f"A row of {name} has {len(row.values)} parts: give a sentence and its translation.")
        if not all(isinstance(side, str) or is_blank(side) for side in sides):
            raise InputError(f"Row {row.number} of {name} holds something that is no text: mend that row.")
        rows.append(tuple("" if is_blank(side) else side for side in sides))
    return InMemory(f"{len(rows):,} translations in memory", rows, content_key([json.dumps(rows)]))
