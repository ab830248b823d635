"""Match queries to a list: retrieve the nearest entries, and let the pair model say which of them is asked."""

import threading
import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path
from typing import Any, Self, overload

import numpy as np
from safetensors.numpy import load_file
from scipy.special import expit, logit

from ..checkpoints.catalog import CENTRE_NAME, MATCH_WEIGHTS_KEY, portable_name
from ..defaults import CANDIDATES, DUPLICATE_THRESHOLD, ENCODER, MATCH_THRESHOLD
from ..errors import InputError, UnknownTextWarning, option, use_multilingual
from ..files.source import Source
from ..files.tables.cells import is_blank
from ..judge import engine
from ..judge.judge import Judge, Model, OnProgress, Policy, Verdict
from ..judge.texts import Row, checked_column, checked_texts, read_rows
from ..pipeline.inputs import check_threshold, is_list_of_texts
from ..text.word_edits import stems_of
from .calibration import Calibration, calibrated, check_examples
from .entries import Entries, Id, Near, Wording
from .saving import Saved, read_matcher, write_matcher

# Below this, an entry has nothing to do with the query, and the pair model is not to be trusted on such pairs.
MIN_COSINE = 0.15
# Of the model's log-odds and of the cosine, a bias, and the cosine past which a higher one is as often a near miss's,
# and so counts only as far as the model agrees. Last, the model's score below which a look-alike is a near miss.
# The matching model's config has its own. These are for a model of entailment.
_WEIGHTS = (0.8, 9.7, -5.0, 0.65, 0.0)
_WORDINGS_ASKED = 2
FOREIGN, UNREAD = "not in English", "too long for the model or unknown to it"
NewEntries = Mapping[Any, str | Iterable[str]] | Iterable[str]


@dataclass(frozen=True)
class Match:
    """An entry, with how sure the model is that it answers the query.

    Attributes:
        id: The entry's key, or its position in the list.
        text: The entry as it was given. Of several wordings, it is the one that fits best.
        score: From 0 to 1.
        reason: Why it matches or does not, in plain words.
    """

    id: Id
    text: str
    score: float
    reason: str = ""


class Matcher:
    """Finds the entry of a list that a query asks for, or says that there is none. Threads may share one.

    >>> faq = Matcher({"reset": "How do I reset my password?", "close": "How do I close my account?"})
    >>> faq.match("forgot my pw, cant get in. how do i set a new one").id
    'reset'
    >>> faq.match("How do I open an account?") is None
    True

    Args:
        entries: Texts by their ids, which are strings or integers, or a list, whose ids are its positions from 0.
            An id may have a list of several wordings.
        threshold: The lowest score of a match. By default 0.2, and 0.55 where the query must say the same as the entry.
        both_ways: Whether the query must say the same as the entry. Otherwise it may also say more.
        candidates: How many of the nearest entries the pair model is asked about.
        model: The pair model: a bundled name, a folder, a Hub id or a pipeline. By default "matching", and "strict"
            with `both_ways`. One that does not judge entailment always works as with `both_ways`.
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
        model: Model | None = None,
        encoder: str = ENCODER,
        device: str | None = None,
        cache: bool = True,
        strip_mail: bool = True,
        on_progress: OnProgress | None = None,
        on_notice: Callable[[str], None] | None = None,
    ) -> None:
        self.candidates, self.strip_mail = _check_count(candidates, "candidates"), strip_mail
        self._given_threshold = None if threshold is None else check_threshold(threshold)
        model = ("strict" if both_ways else "matching") if model is None else model
        self._builder = Judge(model, encoder, device, cache, on_progress)
        # A query's answers are not worth keeping on disk, and it has no progress to show.
        self._judge = Judge(self._builder.detect, encoder, device, cache=False)
        self._detect, self._encoder = self._judge.detect, self._judge.encoder
        centre = Path(self._detect.model.name_or_path, CENTRE_NAME)
        self._centre = load_file(centre)["centre"] if self._encoder.name == ENCODER and centre.is_file() else None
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
        return self._why_unread(self._compared(queries))

    def add(self, entries: NewEntries) -> list[Id]:
        """Add entries, and return their ids. An entry with a known id takes the old one's place.

        Args:
            entries: Texts, or lists of wordings, by their ids. Or a list of texts, which are numbered on from the
                highest number so far.
        """
        listed = list(entries.values()) if isinstance(entries, Mapping) else checked_column(entries, "entries", "texts")
        given = [_checked_id(entry_id) for entry_id in entries] if isinstance(entries, Mapping) else None
        groups = [list(one) or [""] if given and is_list_of_texts(one) else [one] for one in listed]
        owners = [place for place, group in enumerate(groups) for _ in group]
        texts = checked_texts([text for group in groups for text in group], "entries")
        rows = read_rows(texts, self.strip_mail)
        if Row("") in rows:
            place = owners[rows.index(Row(""))]
            raise InputError(
                f"The entry {given[place] if given else place!r} is empty: give it a text, or leave it out."
            )
        self._warn_of_unread(rows, "entries")
        vectors = self._builder.vectors([row.text for row in rows])
        with self._adding:
            ids: list[Id] = given or list(range(self._next_position, self._next_position + len(groups)))
            # A number is never given out twice, since a caller may still hold an answer under a removed one.
            self._next_position = max([self._next_position, *(one + 1 for one in ids if isinstance(one, int))])
            self._entries.put(list(map(Wording, (ids[place] for place in owners), texts, rows)), vectors)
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

    def calibrate(self, queries: Iterable[str], ids: Iterable[Id | None], max_wrong: float = 0.02) -> Calibration:
        """Set the threshold so that, with 95% confidence, at most a given share of such queries gets a wrong answer.

        Args:
            queries: A random sample of real queries, with those that have no answer in their real share.
            ids: For each query, the id of the right entry, or None.
            max_wrong: The share of all queries that may get a wrong answer. 0.02 needs 149 examples or more.

        Returns:
            The threshold, and the share of the answers that it finds.
        """
        texts = checked_texts(queries, "queries")
        wanted = [None if is_blank(one) else one for one in checked_column(ids, "ids", "ids")]
        if len(wanted) != len(texts):
            raise InputError(f"There are {len(wanted):,} ids for {len(texts):,} queries: give one, or None, for each.")
        if unknown := [one for one in wanted if one is not None and one not in self]:
            raise InputError(f"There is no entry with the id {unknown[0]!r}: give no id where no entry is right.")
        check_examples(len(texts), max_wrong)
        best = [found[0] if found else Match("", "", 0.0) for found in self.rank(texts, 1)]
        is_right = [match.id == one for match, one in zip(best, wanted, strict=True)]
        result = calibrated([match.score for match in best], is_right, len(wanted) - wanted.count(None), max_wrong)
        self._given_threshold = result.threshold
        return result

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
        if changes.get("both_ways") and saved.settings["model"] == "matching":
            changes.setdefault("model", "strict")
        matcher = cls(**saved.settings | changes)
        if matcher._encoder.key != saved.encoder_key:
            raise InputError(
                f"{folder} was saved with another encoder: its vectors are those of {saved.settings['encoder']} as it "
                f"was then, and do not fit {matcher._encoder.name}. "
                "Use its encoder and a model for the same languages, or build the matcher again from its list."
            )
        matcher._warn_of_unread([wording.row for wording in saved.entries], "entries")
        matcher._entries.put(saved.entries, saved.vectors)
        matcher._next_position = saved.next_position
        return matcher

    def _compared(self, queries: Any) -> list[Row]:
        listed = queries if is_list_of_texts(queries) else [queries]
        # Each is read alone, so that its answer does not depend on the others.
        return [read_rows([query], self.strip_mail)[0] for query in checked_texts(listed, "queries")]

    def _rank(self, queries: list[Row], count: int, threshold: float) -> list[list[Match]]:
        distinct = [query for query in dict.fromkeys(queries) if query.text]
        vectors = self._encoder.embed([query.text for query in distinct])
        near = {query: self._nearest(vector, count) for query, vector in zip(distinct, vectors, strict=True)}
        pairs = [(query, wording.row) for query in near for entry in near[query] for wording in entry.wordings]
        judged = self._judge.verdicts_on_rows(pairs, Policy(threshold, one_way=self._asks_one_way))
        verdicts = dict(zip(pairs, judged, strict=True))

        def ranked(query: Row) -> list[Match]:
            found = [
                self._match(query, entry, [verdicts[query, wording.row] for wording in entry.wordings], threshold)
                for entry in near.get(query, [])
            ]
            return sorted(found, key=lambda match: -match.score)

        return list(map(ranked, queries))

    def _nearest(self, vector: np.ndarray, count: int) -> list[Near]:
        """With the cosines that count: on the default encoder's scale, and without what all requests have in common."""
        nearest = self._entries.nearest(vector, count)
        cosines = self._encoder.calibrate(np.array([entry.cosine for entry in nearest])).tolist()
        found = []
        for entry, cosine in zip(nearest, cosines, strict=True):
            if cosine >= MIN_COSINE:
                if self._centre is not None:
                    ours, theirs = vector - self._centre, entry.vector - self._centre
                    cosine = float(ours @ theirs / np.linalg.norm(ours) / np.linalg.norm(theirs))
                found.append(Near(entry.wordings[:_WORDINGS_ASKED], cosine, entry.vector))
        return found

    def _match(self, query: Row, entry: Near, verdicts: list[Verdict], threshold: float) -> Match:
        wording, verdict = max(zip(entry.wordings, verdicts, strict=True), key=lambda each: each[1].score)
        if not verdict.by_model:
            return Match(wording.id, wording.text, verdict.score, verdict.reason)
        if wording.row.text in self._foreign_entries:
            return Match(wording.id, wording.text, 0.0, engine.FOREIGN)
        if not self._asks_one_way:
            return Match(wording.id, wording.text, verdict.score, verdict.reason)
        # Many a query implies an entry that it does not ask for, so being about the same thing counts too.
        of_model, of_cosine, bias, telling, sure = getattr(self._detect.model.config, MATCH_WEIGHTS_KEY, _WEIGHTS)
        nearness = min(entry.cosine, telling) + verdict.score * max(0, entry.cosine - telling)
        score = float(expit(of_model * logit(verdict.score) + of_cosine * nearness + bias))
        if verdict.score < sure and _looks_alike(query.text, wording.row.text):
            # Just under the default threshold, and still in their order, for whoever sets a lower one.
            score = min(score, MATCH_THRESHOLD * (0.95 + 0.04 * score))
        reason = "the query asks for this" if score >= threshold else "the query asks for something else"
        return Match(wording.id, wording.text, score, reason)

    def _why_unread(self, rows: list[Row]) -> list[str]:
        notes = self._judge.unread([row.text for row in rows])
        reasons = (FOREIGN if note == engine.FOREIGN else UNREAD if note else "" for note in notes)
        return [row.text and reason for row, reason in zip(rows, reasons, strict=True)]

    def _warn_of_unread(self, rows: list[Row], kind: str) -> None:
        texts, reasons = [row.text for row in rows], self._why_unread(rows)
        if kind == "entries":
            self._foreign_entries.update(text for text, why in zip(texts, reasons, strict=True) if why == FOREIGN)
        for notice in unread_notices(kind, texts, reasons):
            if self._on_notice and kind == "entries":
                self._on_notice(notice)
            else:
                warnings.warn(notice, UnknownTextWarning, stacklevel=3)


def _looks_alike(query: str, entry: str) -> bool:
    """Whether a query has over a third of the entry's words, and others in the place of the rest."""
    ours, theirs = stems_of(query), stems_of(entry)
    return bool(ours - theirs and theirs - ours) and 3 * len(ours & theirs) > len(theirs)


def unread_notices(kind: str, texts: list[str], reasons: list[str]) -> list[str]:
    """One sentence for each reason, with its count. `kind` is "entries" or "queries"."""
    return [
        f"{reasons.count(reason):,} of the {kind}, the first starting {texts[reasons.index(reason)][:40]!r}, "
        f"{'is' if reasons.count(reason) == 1 else 'are'} {reason}, and may match only identical texts"
        + (f": {use_multilingual()}." if reason == FOREIGN else ".")
        for reason in dict.fromkeys(filter(None, reasons))
    ]


def _check_count(count: Any, name: str) -> int:
    if isinstance(count, bool) or not isinstance(count, int) or count < 1:
        raise InputError(f"{option(name)} is a whole number from 1 up, not {count!r}.")
    return count


def _checked_id(entry_id: Any) -> Id:
    if not isinstance(entry_id, str | Integral):
        raise InputError(f"The id {entry_id!r} is of type {type(entry_id).__name__}: use a str or an int.")
    return entry_id if isinstance(entry_id, str) else int(entry_id)
