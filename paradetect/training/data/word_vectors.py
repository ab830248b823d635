"""Word vectors from GloVe on the Hub, from a text file, or derived from a Hub encoder."""

import io
import json
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file, save_file
from torch import Tensor
from tqdm.auto import tqdm
from transformers import AutoModel, AutoTokenizer

from ...cache.folders import cached_folder, content_key
from ...errors import InputError, option
from ...files import read_lines
from ...hub.failures import explained_hub_errors
from ...pipeline.hardware import best_device
from ...tokenization.vocabulary import PIECE_PREFIX, SPECIAL_TOKENS
from .sources import GLOVE

DEFAULT_WIDTH = 50
ENCODER_PREFIX = "encoder:"
WORD_PIECE_SOURCE = "google-bert/bert-base-uncased"
# Other scripts are left out so that they count as unknown: their single letters would only mislead.
_LATIN_TOKEN = re.compile(r"[\x21-\u017f\u2010-\u206f\u20a0-\u20bf]+")


@dataclass(frozen=True)
class WordVectors:
    words: list[str]
    vectors: Tensor  # (words, width)

    def table(self) -> Tensor:
        """An embedding table for a vocabulary of these words, with zeros for the special tokens."""
        return torch.cat([self.vectors.new_zeros(len(SPECIAL_TOKENS), self.vectors.shape[1]), self.vectors])


def load_word_vectors(source: str, width: int | None = None, vocab_size: int | None = None) -> WordVectors:
    """Read word vectors, or derive them.

    Args:
        source: `glove`, `encoder:NAME` for a Hub id or a folder, or a GloVe or word2vec text file (plain, .gz, .zip).
        width: Picks a file out of a zip, or the principal components of an encoder's vectors; 50 by default.
        vocab_size: Keep only the first words, so that they and the special tokens are this many.
    """
    limit = None if vocab_size is None else vocab_size - len(SPECIAL_TOKENS)
    if source.startswith(ENCODER_PREFIX):
        derived = _derive(source.removeprefix(ENCODER_PREFIX))
        vectors = _even_out(derived.words, _principal_components(derived.vectors, width or DEFAULT_WIDTH))
        return WordVectors(derived.words[:limit], vectors[:limit])
    if source == GLOVE:
        with explained_hub_errors("stanfordnlp/glove", offline_cure=f"name a GloVe file with {option('vectors')}"):
            source = hf_hub_download("stanfordnlp/glove", "glove.6B.zip")
    lines = _zipped_lines(source, width or DEFAULT_WIDTH) if source.lower().endswith(".zip") else read_lines(source)
    rows = dict(islice(_parse(lines, source), limit))
    if not rows:
        raise InputError(f"{source} holds no word vectors: give a GloVe or word2vec text file.")
    vectors = torch.from_numpy(np.stack(list(rows.values())))
    if width not in (None, vectors.shape[1]):
        raise InputError(
            f"The vectors in {source} are {vectors.shape[1]} wide, not {width}: change {option('embedding_size')}."
        )
    return WordVectors(list(rows), vectors)


def _zipped_lines(path: str, width: int) -> Iterator[str]:
    try:
        with zipfile.ZipFile(path) as archive:
            names = [name for name in archive.namelist() if not name.endswith("/") and "__MACOSX" not in name]
            chosen = names if len(names) == 1 else [name for name in names if f".{width}d." in name]
            if len(chosen) != 1:
                raise InputError(
                    f"{path} holds {', '.join(names)}: pick one with {option('embedding_size')}, or unpack it."
                )
            with archive.open(chosen[0]) as member:
                yield from io.TextIOWrapper(member, encoding="utf-8-sig")
    except (OSError, zipfile.BadZipFile, UnicodeDecodeError) as error:
        raise InputError(f"Cannot read {path} as a zip of UTF-8 text ({error}): check the file.") from error


def _parse(lines: Iterator[str], source: str) -> Iterator[tuple[str, np.ndarray]]:
    """Each word in lower case, as the tokenizer asks for it. Of two spellings, the first, more frequent one stays."""
    seen, width = set(SPECIAL_TOKENS), 0
    for number, line in enumerate(lines, start=1):
        fields = re.split("[ \t]+", line.strip(" \t\r\n"))
        is_word2vec_header = not width and len(fields) == 2 and all(field.isdigit() for field in fields)
        if fields == [""] or is_word2vec_header:
            continue
        width = width or len(fields) - 1
        vector = _vector(fields, width)
        if vector is None:
            raise InputError(
                f"Line {number} of {source} is not a word and {width or 'some'} numbers: "
                "give a GloVe or word2vec text file."
            )
        word = " ".join(fields[:-width]).lower()
        if word not in seen:
            seen.add(word)
            yield word, vector


def _vector(fields: list[str], width: int) -> np.ndarray | None:
    """The last `width` fields of a line, or None if the line is not a word and that many numbers."""
    # A few GloVe entries hold spaces, but a number there means that the row is too long.
    if len(fields) <= width or any(re.fullmatch(r"-?\d+\.\d+", field) for field in fields[1:-width]):
        return None
    try:
        vector = np.array(fields[-width:], dtype=np.float32)
    except ValueError:
        return None
    return vector if np.isfinite(vector).all() else None


def _derive(encoder: str) -> WordVectors:
    """The encoder's mean-pooled output for each word or word piece on its own. Cached: it takes a minute."""

    def build(folder: Path) -> None:
        with explained_hub_errors(encoder):
            tokenizer = AutoTokenizer.from_pretrained(encoder, trust_remote_code=False)
            model = AutoModel.from_pretrained(encoder, trust_remote_code=False)
        words = _word_pieces(tokenizer)
        texts = [word.removeprefix(PIECE_PREFIX) or word for word in words]
        order = np.argsort([len(ids) for ids in tokenizer(texts)["input_ids"]], kind="stable")
        vectors = torch.empty(len(words), model.config.hidden_size)
        model.to(best_device())
        for rows in tqdm(np.array_split(order, len(order) // 512 + 1), desc="Deriving word vectors"):
            batch = tokenizer([texts[row] for row in rows], padding=True, return_tensors="pt").to(model.device)
            mask = batch["attention_mask"][..., None]
            with torch.no_grad():
                vectors[rows] = ((model(**batch).last_hidden_state * mask).sum(1) / mask.sum(1)).float().cpu()
        save_file({"vectors": vectors}, folder / "vectors.safetensors")
        (folder / "words.json").write_text(json.dumps({"format_version": 1, "words": words}), encoding="utf-8")

    local_files = sorted(path for path in Path(encoder).glob("*") if path.is_file())
    folder = cached_folder(f"word-vectors-{content_key([encoder, *local_files])}", build)
    words = json.loads((folder / "words.json").read_text(encoding="utf-8"))["words"]
    return WordVectors(words, load_file(folder / "vectors.safetensors")["vectors"])


def _word_pieces(tokenizer: AutoTokenizer) -> list[str]:
    """The encoder's own vocabulary if that is made of word pieces, and BERT's if not."""
    vocabulary = tokenizer.get_vocab()
    if not any(token.startswith(PIECE_PREFIX) and token[2:].isalpha() for token in vocabulary):
        with explained_hub_errors(WORD_PIECE_SOURCE):
            vocabulary = AutoTokenizer.from_pretrained(WORD_PIECE_SOURCE).get_vocab()
    tokens = sorted(vocabulary, key=vocabulary.get)
    usable = (token for token in tokens if _LATIN_TOKEN.fullmatch(token) and not re.fullmatch(r"\[.+\]", token))
    return list(dict.fromkeys(token.lower() for token in usable))


def _principal_components(vectors: Tensor, width: int) -> Tensor:
    if width > vectors.shape[1]:
        raise InputError(
            f"The encoder's vectors are {vectors.shape[1]} wide: lower {option('embedding_size')} from {width}."
        )
    centred = vectors - vectors.mean(dim=0)
    variance, axes = torch.linalg.eigh(centred.T @ centred)
    # Half-way to whitening: the leading axes would otherwise drown what tells two words apart.
    reduced = centred @ axes.flip(1)[:, :width] / variance.flip(0)[:width].clamp(min=1e-6) ** 0.25
    return reduced / reduced.std()


def _even_out(words: list[str], vectors: Tensor) -> Tensor:
    """Let no word outweigh a typical one in a sum, and punctuation weigh next to nothing."""
    typical_length = vectors.shape[1] ** 0.5
    weights = (typical_length / vectors.norm(dim=1)).clamp(max=1)
    weights[[not any(map(str.isalnum, word)) for word in words]] *= 0.1
    return vectors * weights[:, None]
