"""The sentence vectors of one comparison."""

from collections.abc import Callable

import numpy as np

from ..embedding.encoder import SentenceEncoder

# Two stretches of text are about one thing if their vectors have at least this cosine.
SAME_SUBJECT = 0.5


class Vectors:
    """Embeds each text once. The encoder is loaded only when a vector is needed, which unchanged texts never do."""

    def __init__(self, load_encoder: Callable[[], SentenceEncoder]) -> None:
        self._load_encoder = load_encoder
        self.by_text: dict[str, np.ndarray] = {}

    def of(self, texts: list[str]) -> np.ndarray:
        """A row of length one for each text."""
        if new := [text for text in dict.fromkeys(texts) if text not in self.by_text]:
            embedded = self._load_encoder().embed(new).astype(np.float32)
            self.by_text.update(zip(new, embedded, strict=True))
        return np.array([self.by_text[text] for text in texts])
