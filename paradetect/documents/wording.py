"""How much of their wording a document's sentences share with a source's."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array

from .segment import Segmented

# Sentences that are taken to lack a stem, so that in two short texts a shared stem still has weight.
_UNSEEN_SENTENCES = 20
_BLOCK_CELLS = 4_000_000


def stem_vectors(texts: Sequence[Segmented]) -> csr_array:
    """A row of length one for each sentence of the texts in turn, with each stem weighed by its rarity in them."""
    starts = np.cumsum([0, *(text.sentences for text in texts)])
    stems = np.concatenate([text.stems for text in texts])
    rows = np.concatenate([text.sentence_of + start for text, start in zip(texts, starts, strict=False)])[stems > 0]
    vocabulary, columns = np.unique(stems[stems > 0], return_inverse=True)
    shape = (starts[-1], max(1, len(vocabulary)))
    # A stem counts once in a sentence, however often it stands there.
    rows, columns = np.divmod(np.unique(rows * shape[1] + columns), shape[1])
    weights = np.log((shape[0] + _UNSEEN_SENTENCES) / np.bincount(columns))[columns]
    weights /= np.sqrt(np.bincount(rows, weights**2))[rows]
    return csr_array((weights.astype(np.float32), (rows, columns)), shape)


class Wording:
    """The cosine of two sentences' stems, each weighed by its rarity in these two texts.

    The words of their common subject stand in many sentences, and so count for little.
    """

    def __init__(self, document: Segmented, source: Segmented) -> None:
        matrix = stem_vectors([document, source])
        self._document, self._source = matrix[: document.sentences], matrix[document.sentences :]

    def blocks(self, sentences: np.ndarray, others: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Some of `sentences` at a time, with their cosines to the source's `others`, so that memory stays small."""
        step, source = max(1, _BLOCK_CELLS // len(others)), self._source[others].T.tocsr()
        for rows in np.split(sentences, range(step, len(sentences), step)):
            yield rows, (self._document[rows] @ source).toarray()
