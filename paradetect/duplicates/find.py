"""The doors for de-duplicating a list, and for finding its overlap with another."""

import os
import warnings
from collections.abc import Callable, Hashable, Iterable

from ..defaults import CANDIDATES, DUPLICATE_THRESHOLD, ENCODER
from ..errors import InputError, UnknownTextWarning
from ..judge.engine import Engine
from ..judge.judge import Judge
from ..judge.ray_engine import make_engine
from ..pipeline.base import refusing_unknown_options
from ..pipeline.task import ParaphraseDetectionPipeline
from .results import Duplicates, Evidence, Overlap
from .rows import read_items
from .search import Search


@refusing_unknown_options
def find_duplicates(
    texts: Iterable[str | None],
    *,
    keys: Iterable[Hashable] | None = None,
    threshold: float = DUPLICATE_THRESHOLD,
    candidates: int = CANDIDATES,
    skip_crowds: bool = False,
    model: str | os.PathLike[str] | ParaphraseDetectionPipeline = "default",
    encoder: str = ENCODER,
    device: str | None = None,
    cache: bool = True,
    engine: str | Engine = "local",
    strip_mail: bool = True,
    on_progress: Callable[[str, int, int], None] | None = None,
) -> Duplicates:
    """Group the texts that say the same thing. Every merge is verified by the pair model.

    >>> find_duplicates(["How do I lock my card?", "How do I unlock my card?", "How can I lock my card?"]).groups
    [[0, 2]]

    Args:
        texts: A list of texts, or one column of a table. Missing and empty ones are all kept.
        keys: One for each text, such as its customer. Only rows with equal keys are merged, and none without one.
        threshold: The lowest score at which two rows are merged.
        candidates: How many of a row's nearest earlier rows it is verified against, at most.
        skip_crowds: Whether a large table is done sooner, by not verifying a neighbour that is one of many as near.
        model: The pair model: a bundled name, a folder, a Hub id or a pipeline.
        encoder: The sentence encoder that finds the candidates: a folder or a Hub id.
        device: Where the models run; by default, the best at hand.
        cache: Whether to keep vectors and scores, so that a stopped or repeated run is quick. No text is kept.
        engine: "local", "ray", or a `RayEngine`.
        strip_mail: Whether greetings, signatures, disclaimers and quoted replies are left out of the comparison.
        on_progress: Called with what is being done, how much of it is done, and how much there is.

    Returns:
        The groups, and for each row the earlier one that it repeats. Rows count from 0.
    """
    judge = Judge(model, encoder, device, cache, on_progress, make_engine(engine))
    search = Search(judge, threshold, candidates, skip_crowds)
    own = read_items(texts, keys, "texts", "keys", strip_mail)
    return Duplicates(threshold, _warned_of(search.run(own, None)))


@refusing_unknown_options
def find_overlap(
    texts: Iterable[str | None],
    against: Iterable[str | None],
    *,
    keys: Iterable[Hashable] | None = None,
    against_keys: Iterable[Hashable] | None = None,
    threshold: float = DUPLICATE_THRESHOLD,
    candidates: int = CANDIDATES,
    skip_crowds: bool = False,
    model: str | os.PathLike[str] | ParaphraseDetectionPipeline = "default",
    encoder: str = ENCODER,
    device: str | None = None,
    cache: bool = True,
    engine: str | Engine = "local",
    strip_mail: bool = True,
    on_progress: Callable[[str, int, int], None] | None = None,
) -> Overlap:
    """Find the texts that paraphrase one of another list, such as test questions that stand in the training data.

    Args:
        texts: A list of texts, or one column of a table. They are not compared with each other.
        against: The other list.
        keys: One for each text. A text then matches only those of the other list that have its key.
        against_keys: One for each text of the other list. It goes with `keys`.
        threshold: The lowest score at which two texts match.
        candidates: How many of the other list's nearest texts a text is verified against, at most.
        skip_crowds: Whether a large table is done sooner, by not verifying a neighbour that is one of many as near.
        model: The pair model: a bundled name, a folder, a Hub id or a pipeline.
        encoder: The sentence encoder that finds the candidates: a folder or a Hub id.
        device: Where the models run; by default, the best at hand.
        cache: Whether to keep vectors and scores, so that a stopped or repeated run is quick. No text is kept.
        engine: "local", "ray", or a `RayEngine`.
        strip_mail: Whether greetings, signatures, disclaimers and quoted replies are left out of the comparison.
        on_progress: Called with what is being done, how much of it is done, and how much there is.

    Returns:
        For each text, the row of `against` that it repeats. Rows count from 0.
    """
    if against is None:
        raise InputError("`against` is None: give the other list of texts, or call find_duplicates.")
    if (keys is None) != (against_keys is None):
        raise InputError("Only one of the two lists has keys: give both `keys` and `against_keys`.")
    judge = Judge(model, encoder, device, cache, on_progress, make_engine(engine))
    search = Search(judge, threshold, candidates, skip_crowds)
    own = read_items(texts, keys, "texts", "keys", strip_mail)
    other = read_items(against, against_keys, "against", "against_keys", strip_mail)
    return Overlap(threshold, _warned_of(search.run(own, other)))


def _warned_of(evidence: Evidence) -> Evidence:
    if notice := evidence.language_notice():
        # Past the door and its check of the options stands the caller's line.
        warnings.warn(notice, UnknownTextWarning, stacklevel=4)
    return evidence
