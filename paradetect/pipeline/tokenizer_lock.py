"""Let threads share a tokenizer."""

import threading
from weakref import WeakKeyDictionary

from transformers import PreTrainedTokenizerBase

# Beside the tokenizers and not on them, since a lock can be neither copied nor pickled.
_LOCKS: WeakKeyDictionary[PreTrainedTokenizerBase, threading.Lock] = WeakKeyDictionary()


def lock_of(tokenizer: PreTrainedTokenizerBase) -> threading.Lock:
    """The lock to hold around each call. Padding and truncation are settings of the tokenizer, not of one call."""
    return _LOCKS.setdefault(tokenizer, threading.Lock())
