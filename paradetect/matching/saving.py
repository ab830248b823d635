"""A saved matcher: one safetensors file in a folder, so that a new version replaces the old one whole or not at all."""

import json
from itertools import starmap
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from ..errors import InputError
from ..files.atomic import atomic_write, cannot_write
from ..files.source import Source
from ..judge.encoder import VECTOR_TYPE
from ..judge.texts import Row, read_rows
from .entries import Wording

FILE_NAME = "matcher.safetensors"
FORMAT_VERSION = 2


class Saved(NamedTuple):
    settings: dict[str, Any]  # the arguments of `Matcher`
    encoder_key: str
    next_position: int
    entries: list[Wording]
    vectors: np.ndarray


def is_saved_matcher(path: Source) -> bool:
    return (Path(path).expanduser() / FILE_NAME).is_file()


def write_matcher(folder: Source, saved: Saved) -> None:
    contents = {name: value for name, value in saved._asdict().items() if name != "vectors"}
    # The JSON is a tensor of bytes, since the header holds at most 100 MB.
    tensors: dict[str, np.ndarray] = {
        "vectors": saved.vectors.astype(VECTOR_TYPE),
        "contents": np.frombuffer(json.dumps(contents).encode(), np.uint8),
    }
    path = Path(folder, FILE_NAME)
    with atomic_write(path) as draft:
        try:
            draft.write_bytes(save(tensors, {"format_version": str(FORMAT_VERSION)}))
        except OSError as error:
            raise cannot_write(path, error) from error


def read_matcher(folder: Source) -> Saved:
    if not is_saved_matcher(folder):
        raise InputError(f"{folder} holds no {FILE_NAME}: name a folder that a matcher was saved to.")
    path = Path(folder).expanduser() / FILE_NAME
    damaged = InputError(f"{path} is damaged: build the matcher from its list again.")
    try:
        with safe_open(path, "numpy") as file:
            version = int(file.metadata()["format_version"])
            if version <= FORMAT_VERSION:
                contents = json.loads(file.get_tensor("contents").tobytes())
                ids, texts, rows = list(zip(*contents["entries"], strict=True)) or ((), (), ())
                # Format 1 kept what was compared without the quoted mail, and with the list's numbering.
                read = read_rows(texts, contents["settings"]["strip_mail"]) if version == 1 else starmap(Row, rows)
                contents["entries"] = list(map(Wording, ids, texts, read))
                return Saved(**contents, vectors=file.get_tensor("vectors"))
    except (SafetensorError, ValueError, KeyError, TypeError) as error:
        raise damaged from error
    raise InputError(
        f"{path} is in format {version}, and this release reads up to {FORMAT_VERSION}: upgrade paradetect."
    )
