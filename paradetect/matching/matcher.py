"""Match queries to a list: retrieve the nearest entries, and let the pair model say which of them is asked."""

import os
import threading
import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from numbers import Integral
from typing import Any, Self, overload

import numpy as np
from scipy.special import expit, logit

from ..checkpoints.catalog import portable_name
from ..checkpoints.loading import shared_pipeline
from ..defaults import CANDIDATES, DUPLICATE_THRESHOLD, ENCODER, MATCH_THRESHOLD
from ..embedding.encoder import encoder_for
from ..embedding.numbers import Numbers
from ..embedding.options import SearchOptions
from ..embedding.texts import checked_texts, compared_text
from ..errors import InputError, UnknownTextWarning, option
from ..files.source import Source
from ..pipeline.base_scorer import Texts
from ..pipeline.inputs import check_threshold, is_list_of_texts
from ..pipeline.task import ParaphraseDetectionPipeline
from .entries import Entries, Entry, Id
from .saving import Saved, read_matcher, write_matcher
from .unread import FOREIGN, unread_notices, why_unread

# Below this, an entry has nothing to do with the query, and the pair model is not to be trusted on such pairs.
MIN_COSINE = 0.25
# A logistic regression on benchmarks/lists/faq.tsv. Past the last, a higher cosine is as often a near miss's.
ENTAILMENT_WEIGHT, COSINE_WEIGHT, BIAS, TELLING_COSINE = 0.8, 9.7, -5.0, 0.65
Model = str | os.PathLike[str] | ParaphraseDetectionPipeline
NewEntries = Mapping[Any, str] | Iterable[str]


@dataclass(frozen=True)
class Match:
    """An entry, with how sure the model is that it answers the query.

    Attributes:
        id: The entry's key, or its position in the list.
        text: The entry as it was given.
        score: From 0 to 1.
    """

    id: Id
    text: str
    score: float


class Matcher:
    """Finds the entry of a list that a query asks for, or says that there is none. Threads may share one.

    >>> faq = Matcher({"reset": "How do I reset my password?", "close": "How do I close my account?"})
    >>> faq.match("forgot my pw, cant get in. how do i set a new one").id
    'reset'
    >>> faq.match("How do I open an account?") is None
    True

    Args:
        entries: Texts by their ids, which are strings or integers, or a list, whose ids are its positions from 0.
        threshold: The lowest score of a match. By default 0.2, and 0.55 where the query must say the same as the entry.
        both_ways: Whether the query must say the same as the entry. Otherwise it may also say more.
        candidates: How many of the nearest entries the pair model is asked about.
        model: The pair model: a bundled name, a folder, a Hub id or a pipeline. One that does not judge entailment
            always works as with `both_ways`.
        encoder: The sentence encoder that finds the candidates: a folder or a Hub id.
        device: Where the models run; by default, the best at hand.
        cache: Whether to keep the entries' vectors, so that building from the same list again is quick.
        strip_mail: Whether greetings, signatures, disclaimers and quoted replies are left out of the comparison.
        on_progress: Called with what is being done, how much of it is done, and how much there is.
        on_notice: Called, in place of a Python warning, with what is to be said of entries that the model cannot read.
    """

    def __init__(
        self,
        entries: NewEntries = (),
        *,
        threshold: float | None = None,
        both_ways: bool = False,
        candidates: int = CANDIDATES,
        model: Model = "strict",
        encoder: str = ENCODER,
        device: str | None = None,
        cache: bool = True,
        strip_mail: bool = True,
        on_progress: Callable[[str, int, int], None] | None = None,
        on_notice: Callable[[str], None] | None = None,
    ) -> None:
        self.candidates, self.strip_mail = _check_count(candidates, "candidates"), strip_mail
        self._given_threshold = None if threshold is None else check_threshold(threshold)
        self._options = SearchOptions(model, encoder, device, cache, on_progress)
        self._detect = shared_pipeline(model, device)
        self._encoder = encoder_for(self._detect, encoder, device)
        self._on_notice = on_notice
        self.both_ways = both_ways
        self._entries = Entries(self._encoder.model.config.hidden_size)
        self._foreign_entries: set[str] = set()
        self._next_position = 0
        self._adding = threading.Lock()
        self.add(entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __contains__(self, entry_id: object) -> bool:
        return entry_id in self._entries

    @property
    def threshold(self) -> float:
        """The lowest score of a match."""
        if self._given_threshold is not None:
            return self._given_threshold
        return MATCH_THRESHOLD if self._asks_one_way else DUPLICATE_THRESHOLD

    @property
    def _asks_one_way(self) -> bool:
        return self._detect.is_entailment_model and not self.both_ways

    @overload
    def match(self, queries: str, *, threshold: float | None = ...) -> Match | None: ...  # type: ignore[overload-overlap]
    @overload
    def match(self, queries: Iterable[str | None], *, threshold: float | None = ...) -> list[Match | None]: ...
    def match(self, queries: Any, *, threshold: float | None = None) -> Any:
        """The entry that answers a query, or None. A list of queries gives a list.

        Args:
            queries: A text, or a list of texts. An empty one has no match.
            threshold: The lowest score of a match, in place of the matcher's.
        """
        least = self.threshold if threshold is None else check_threshold(threshold)
        compared = self._compared(queries)
        self._warn_of_unread(compared, "queries")
        ranked = self._rank(compared, self.candidates, least)
        best = [found[0] if found and found[0].score >= least else None for found in ranked]
        return best if is_list_of_texts(queries) else best[0]

    @overload
    def rank(self, queries: str, count: int | None = ..., *, warn: bool = ...) -> list[Match]: ...  # type: ignore[overload-overlap]
    @overload
    def rank(
        self, queries: Iterable[str | None], count: int | None = ..., *, warn: bool = ...
    ) -> list[list[Match]]: ...
    def rank(self, queries: Any, count: int | None = None, *, warn: bool = True) -> Any:
        """A query's best entry and the runners-up, by falling score, whether or not they reach the threshold.

        Args:
            queries: A text, or a list of texts, which gives a list of such lists.
            count: The most entries to give; by default `candidates`. Entries on another subject are never among them.
            warn: Whether to warn of the queries that `unread` would name.
        """
        count = self.candidates if count is None else _check_count(count, "count")
        compared = self._compared(queries)
        if warn:
            self._warn_of_unread(compared, "queries")
        ranked = [found[:count] for found in self._rank(compared, max(count, self.candidates), self.threshold)]
        return ranked if is_list_of_texts(queries) else ranked[0]

    def unread(self, queries: Iterable[str | None]) -> list[str]:
        """For each query, why the model cannot judge it, such as "not in English". It is empty if the model can.

        Args:
            queries: A list of texts.
        """
        return why_unread(self._detect.scorer, self._compared(queries))

    def add(self, entries: NewEntries) -> list[Id]:
        """Add entries, and return their ids. An entry with a known id takes the old one's place.

        Args:
            entries: Texts by their ids, or a list of texts, which are numbered on from the highest number so far.
        """
        given = [_checked_id(entry_id) for entry_id in entries] if isinstance(entries, Mapping) else None
        texts = checked_texts(list(entries.values()) if isinstance(entries, Mapping) else entries, "entries")
        compared = [compared_text(text, self.strip_mail) for text in texts]
        if "" in compared:
            place = compared.index("")
            raise InputError(
                f"The entry {given[place] if given else place!r} is empty: give it a text, or leave it out."
            )
        self._warn_of_unread(compared, "entries")
        vectors = self._options.vectors(self._encoder, compared, lambda chunks: map(self._encoder.embed, chunks))
        with self._adding:
            ids: list[Id] = given or list(range(self._next_position, self._next_position + len(texts)))
            # A number is never given out twice, since a caller may still hold an answer under a removed one.
            self._next_position = max([self._next_position, *(one + 1 for one in ids if isinstance(one, int))])
            self._entries.put(list(map(Entry, ids, texts, compared)), vectors)
        return ids

    def remove(self, ids: Id | Iterable[Id]) -> None:
        """Take entries out. If one of the ids is unknown, nothing is removed.

        Args:
            ids: An id, or a list of ids.
        """
        listed = ids if isinstance(ids, Iterable) and not isinstance(ids, str) else [ids]
        try:
            self._entries.remove([_checked_id(entry_id) for entry_id in listed])
        except KeyError as error:
            raise InputError(f"There is no entry with the id {error.args[0]!r}, so nothing was removed.") from None

    def save(self, folder: Source) -> None:
        """Write the entries, their vectors and the settings. The models are named, and not copied.

        Args:
            folder: It is made if need be. A matcher that was saved there is replaced whole or not at all.
        """
        settings = {
            "threshold": self._given_threshold,
            "both_ways": self.both_ways,
            "candidates": self.candidates,
            "strip_mail": self.strip_mail,
            "model": portable_name(self._detect.model.name_or_path),
            "encoder": portable_name(self._encoder.name),
        }
        with self._adding:
            saved = Saved(settings, self._encoder.key, self._next_position, *self._entries.snapshot())
        write_matcher(folder, saved)

    @classmethod
    def load(cls, folder: Source, **changes: Any) -> Self:
        """Open a saved matcher. Nothing is embedded again.

        Args:
            folder: Where it was saved.
            **changes: Arguments of `Matcher` in place of the saved ones. An `encoder` must have the same weights.
        """
        saved = read_matcher(folder)
        matcher = cls(**saved.settings | changes)
        if matcher._encoder.key != saved.encoder_key:
            raise InputError(
                f"{folder} was saved with another encoder: its vectors are those of {saved.settings['encoder']} as it "
                f"was then, and do not fit {matcher._encoder.name}. "
                "Use its encoder and a model for the same languages, or build the matcher again from its list."
            )
        matcher._warn_of_unread([entry.compared for entry in saved.entries], "entries")
        matcher._entries.put(saved.entries, saved.vectors)
        matcher._next_position = saved.next_position
        return matcher

    def _compared(self, queries: Any) -> list[str]:
        listed = queries if is_list_of_texts(queries) else [queries]
        return [compared_text(query, self.strip_mail) for query in checked_texts(listed, "queries")]

    def _rank(self, compared: list[str], count: int, threshold: float) -> list[list[Match]]:
        distinct = list(dict.fromkeys(filter(None, compared)))
        near = {
            query: self._nearest(vector, count)
            for query, vector in zip(distinct, self._encoder.embed(distinct), strict=True)
        }
        cosines = {(query, entry.compared): cosine for query in near for entry, cosine in near[query].items()}
        scores = self._scores(cosines, threshold)

        def ranked(query: str) -> list[Match]:
            found = [
                Match(entry.id, entry.text, self._weighed(scores[query, entry.compared], cosine))
                for entry, cosine in near.get(query, {}).items()
            ]
            return sorted(found, key=lambda match: -match.score)

        return list(map(ranked, compared))

    def _nearest(self, vector: np.ndarray, count: int) -> dict[Entry, float]:
        nearest = self._entries.nearest(vector, count)
        cosines = self._encoder.calibrate(np.array(list(nearest.values())))
        return {entry: cosine for entry, cosine in zip(nearest, cosines, strict=True) if cosine >= MIN_COSINE}

    def _weighed(self, score: float, cosine: float) -> float:
        """Many a query implies an entry that it does not ask for, so being about the same thing counts too."""
        if not self._asks_one_way:
            return score
        return float(expit(ENTAILMENT_WEIGHT * logit(score) + _log_odds_from(cosine)))

    def _scores(self, cosines: dict[Texts, float], threshold: float) -> dict[Texts, float]:
        """For each `(query, entry)`. What the model cannot read in full scores 0, unless the two are identical."""
        scores = dict.fromkeys(cosines, 0.0)
        asked = [
            (query, entry)
            for query, entry in scores
            if query == entry or (entry not in self._foreign_entries and self._has_the_numbers(query, entry))
        ]
        scorer = self._detect.scorer
        if self._asks_one_way:
            # The model must be exact where the weighed score crosses the threshold, and the cosine moves that place.
            edges = {pair: (logit(threshold) - _log_odds_from(cosines[pair])) / ENTAILMENT_WEIGHT for pair in asked}
            judgements = scorer.entailment(asked, {pair: expit(edge) for pair, edge in edges.items()})
        else:
            judgements = scorer.judge([(min(pair), max(pair)) for pair in asked], threshold)
        for pair, judgement in zip(asked, judgements, strict=True):
            is_unread = judgement.truncated or judgement.unreadable or judgement.foreign
            scores[pair] = 0.0 if is_unread else judgement.score
        return scores

    def _has_the_numbers(self, query: str, entry: str) -> bool:
        """A question about order 17 is not the one about order 18, whatever a model says."""
        asked, listed = Numbers(query), Numbers(entry)
        return listed.survive_in(asked) and (self._asks_one_way or asked.survive_in(listed))

    def _warn_of_unread(self, texts: list[str], kind: str) -> None:
        reasons = why_unread(self._detect.scorer, texts)
        if kind == "entries":
            self._foreign_entries.update(text for text, why in zip(texts, reasons, strict=True) if why == FOREIGN)
        for notice in unread_notices(kind, texts, reasons):
            if self._on_notice and kind == "entries":
                self._on_notice(notice)
            else:
                warnings.warn(notice, UnknownTextWarning, stacklevel=3)


def _log_odds_from(cosine: float) -> float:
    return COSINE_WEIGHT * min(cosine, TELLING_COSINE) + BIAS


def _check_count(count: Any, name: str) -> int:
    if isinstance(count, bool) or not isinstance(count, int) or count < 1:
        raise InputError(f"{option(name)} is a whole number from 1 up, not {count!r}.")
    return count


def _checked_id(entry_id: Any) -> Id:
    if not isinstance(entry_id, str | Integral):
        raise InputError(f"The id {entry_id!r} is of type {type(entry_id).__name__}: use a str or an int.")
    return entry_id if isinstance(entry_id, str) else int(entry_id)
