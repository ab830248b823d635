"""Judge each group of statements on its own, and say what kind of edit it is."""

from dataclasses import dataclass, field
from itertools import zip_longest

from scipy.special import expit, logit

from ..judge.engine import FOREIGN
from ..judge.judge import FORM, IDENTICAL, REWORDED, Judge, Pair, Policy, Verdict, worst
from ..judge.rules import Relation
from ..text.clauses import clause_spans
from ..text.tokens import tokenize
from ..text.word_edits import Span, change_in_words, quoted, stems_of, word_edits, words_of
from .edits import Edit, Finding, Kind, Words
from .pairing import Group
from .renames import Rename, find_renames
from .statements import Statement, Version, joined
from .structure import Structure
from .support import Context

# In a free rewrite this is added to the model's log-odds, since each sentence is a chance for a false finding.
FREE_LEEWAY = 3.0
NOT_READ = "not checked: it is no text, so it was not read"
_KINDS: dict[Relation, Kind] = {"drops": "dropped", "adds": "added", "differs": "changed", "same": "reworded"}


@dataclass
class Review:
    old: Version
    new: Version
    groups: list[Group]
    judge: Judge
    policy: Policy
    # The edits that each group has a part in.
    edits: dict[Group, list[Edit]] = field(default_factory=dict)

    def run(self) -> list[Edit]:
        structure = Structure(self.old, self.new, self.groups)
        edited = [group for group in self.groups if not group.is_equal]
        renames = find_renames([group for group in edited if group.old and group.new])
        texts = {group: self._texts(group, structure, renames) for group in edited}
        verdicts = self._first_look(texts)
        verdicts |= self._second_look({group: one for group, one in verdicts.items() if not one.same and not one.note})

        for rename in renames:
            finding = self._renamed(rename)
            for group in rename.groups:
                self.edits.setdefault(group, []).append(finding)
        for group in self.groups:
            verdict = verdicts.get(group)
            if (verdict is None or verdict.same) and group.old and group.new and (reason := structure.change(group)):
                verdict = Verdict("differs", 0.0, reason)
            # A renamed party or column is an edit of its own.
            is_explained = verdict and verdict.same and not verdict.by_model
            is_explained = is_explained and (group in self.edits or joined(group.old) == joined(group.new))
            if (verdict or group.is_moved) and not is_explained:
                self.edits.setdefault(group, []).append(self._edit(group, verdict))
        return list({id(edit): edit for group in self.groups for edit in self.edits.get(group, ())}.values())

    def _texts(self, group: Group, structure: Structure, renames: list[Rename]) -> list[Pair]:
        """What is to be judged of a group: a row cell by cell, and anything else whole. What is explained is undone."""
        if not (group.old and group.new):
            return []
        pairs = [(joined(group.old), joined(group.new))]
        if group.old[0].cells and group.new[0].cells:
            pairs = [(ours, theirs) for _, ours, theirs in _cells(group) if ours and theirs]
        pairs = [(ours, structure.with_old_numbers(group, theirs)) for ours, theirs in pairs]
        for rename in renames:
            if group in rename.groups:
                pairs = [(ours, theirs if rename.new in ours else rename.undone(theirs)) for ours, theirs in pairs]
        return pairs

    def _first_look(self, texts: dict[Group, list[Pair]]) -> dict[Group, Verdict]:
        found = {group: verdict for group in texts if (verdict := _by_structure(group))}
        asked = {group: pairs for group, pairs in texts.items() if group not in found}
        verdicts = iter(self.judge.verdicts([pair for pairs in asked.values() for pair in pairs], self.policy))
        for group, pairs in asked.items():
            found[group] = self._in_its_language(
                worst([Verdict("same", 1.0, FORM), *(next(verdicts) for _ in pairs)][::-1])
            )
        return found

    def _in_its_language(self, verdict: Verdict) -> Verdict:
        """A short sentence may not show the language that its whole text does."""
        is_foreign = {self.old.language, self.new.language} != {"en"}
        if verdict.by_model and is_foreign and self.judge.detect.scorer.language == "en":
            return Verdict("differs", 0.0, FOREIGN, FOREIGN)
        return verdict

    def _second_look(self, doubted: dict[Group, Verdict]) -> dict[Group, Verdict]:
        """With the context that a group needs: a pronoun's antecedent and, in a free rewrite, the rest of its facts."""
        context = Context(self.old, self.new, self.groups, self.judge)
        questions = {
            (group, relation): asked
            for group, verdict in doubted.items()
            for relation in _failed(verdict)
            if _is_prose(group) and (asked := context.questions(group, relation))
        }
        pairs = [pair for asked in questions.values() for pair in asked]
        verdicts = iter(self.judge.verdicts(pairs, Policy(self.policy.threshold, one_way=True)))
        second = {
            key: self._eased(worst([next(verdicts) for _ in asked]), key[0], context)
            for key, asked in questions.items()
        }

        found = {}
        for group, first in doubted.items():
            left = [one for one in _failed(first) if (group, one) not in second or not second[group, one].same]
            if not left:
                found[group] = worst(second[group, one] for one in _failed(first))._replace(
                    reason=REWORDED, by_model=True
                )
            elif len(left) == 1 and group.old and group.new and (first.by_model or first.relation == "differs"):
                is_contradicted = (group, left[0]) in second and second[group, left[0]].is_contradicted
                found[group] = first._replace(relation="differs" if is_contradicted else left[0])
        return found

    def _eased(self, verdict: Verdict, group: Group, context: Context) -> Verdict:
        verdict = self._in_its_language(verdict)
        if not (verdict.by_model and context.is_free and context.is_loose(group)):
            return verdict
        score = float(expit(logit(verdict.score) + FREE_LEEWAY))
        return verdict._replace(score=score, relation="same" if score >= self.policy.threshold else verdict.relation)

    def _edit(self, group: Group, verdict: Verdict | None) -> Edit:
        whole, words = (_span(group.old), _span(group.new)), self._words(group)
        section = (group.new or group.old)[0].section
        if verdict is None:
            return Edit("moved", *whole, 1.0, None, [], section, "only the place differs")
        if verdict.same:
            reason = FORM if verdict.reason == IDENTICAL else verdict.reason
            return Edit("reworded", *whole, verdict.score, None, words, section, reason)
        kind = _KINDS[verdict.relation]
        old = None if kind == "added" else _narrowed(self.old, whole[0], [span for span, _ in words if span], group.new)
        new = (
            None if kind == "dropped" else _narrowed(self.new, whole[1], [span for _, span in words if span], group.old)
        )
        return Finding(kind, old, new, verdict.score, verdict.note, words, section, verdict.reason)

    def _words(self, group: Group) -> Words:
        old, new = _span(group.old), _span(group.new)
        if old is None or new is None or group.old[0].content:
            return [(old, new)]
        was, now = self.old.seen[slice(*old)], self.new.seen[slice(*new)]
        edits = word_edits(words_of(was), words_of(now)) or word_edits(tokenize(was), tokenize(now), exact=True)
        words: Words = [
            (_shifted(ours, old[0]), _shifted(theirs, new[0]))
            for ours, theirs in (edit.spans for edit in edits if not group.is_equal)
        ]
        lost, added = (
            [_target_span(version, *link) for link in _lost_links(own, other)]
            for version, own, other in ((self.old, group.old, group.new), (self.new, group.new, group.old))
        )
        return words + list(zip_longest(lost, added))

    def _renamed(self, rename: Rename) -> Finding:
        places = [
            (ours, theirs)
            for group in rename.groups
            for ours, theirs in self._words(group)
            if ours
            and theirs
            and rename.old in self.old.text[slice(*ours)]
            and rename.new in self.new.text[slice(*theirs)]
        ]
        first = rename.groups[0]
        reason = f"{change_in_words(rename.old, rename.new)} in {max(len(places), len(rename.groups)):,} places"
        return Finding(
            "changed", _span(first.old), _span(first.new), 0.0, None, [*places], first.new[0].section, reason
        )


def _failed(verdict: Verdict) -> tuple[Relation, ...]:
    """The directions in which one text does not follow from the other."""
    return ("drops", "adds") if verdict.relation == "differs" else (verdict.relation,)


def _by_structure(group: Group) -> Verdict | None:
    """What needs no judge: a statement without a counterpart, a picture, a link's target, or a cell that was filled."""
    one = (group.old or group.new)[0]
    relation: Relation = "differs" if group.old and group.new else "drops" if group.old else "adds"
    if one.content:
        name = "picture" if one.role == "picture" else "embedded object"
        return Verdict(relation, 0.0, f"the {name} was {_KINDS[relation]}", NOT_READ)
    if relation != "differs":
        name = {"prose": "sentence", "code": "code block"}.get(one.role, one.role)
        return Verdict(relation, 0.0, f"the {name} was {_KINDS[relation]}")
    if one.role == "code":
        return Verdict(relation, 0.0, "the code differs")
    lost, added = _lost_links(group.old, group.new), _lost_links(group.new, group.old)
    if lost or added:
        ours, theirs = (links[0][1] if links else None for links in (lost, added))
        return Verdict("differs", 0.0, f"the link to {change_in_words(ours, theirs, with_marks=False)}")
    cells = _cells(group) if one.cells and group.new[0].cells else []
    if emptied := [
        f"{change_in_words(ours, theirs)} under {quoted(name)}"
        for name, ours, theirs in cells
        if bool(ours) != bool(theirs)
    ]:
        return Verdict("differs", 0.0, "; ".join(emptied))
    return None


def _lost_links(own: list[Statement], other: list[Statement]) -> list[tuple[int, str]]:
    """Two links that changed places are lost too, if nothing else changed."""
    links, kept = [link for one in own for link in one.links], [target for one in other for _, target in one.links]
    if joined(own) == joined(other) and len(links) == len(kept):
        return [link for link, target in zip(links, kept, strict=True) if link[1] != target]
    return [
        link
        for link in links
        if link[1] not in kept and link[1].removeprefix("mailto:") not in joined(own + other).split()
    ]


def _target_span(version: Version, place: int, target: str) -> Span:
    start = version.text.find(target, place)
    return (start, start + len(target)) if start >= 0 else (place, place + 1)


def _cells(group: Group) -> list[tuple[str, str, str]]:
    """Each column's name and its two cells. Columns go by their names, and else by their order."""
    ours, theirs = group.old[0].cells, group.new[0].cells
    renamed = zip_longest((name for name in ours if name not in theirs), (name for name in theirs if name not in ours))
    columns = [(name, name) for name in ours if name in theirs] + list(renamed)
    return [(old or new, ours.get(old, ""), theirs.get(new, "")) for old, new in columns]


def _is_prose(group: Group) -> bool:
    """Whether other words could say it. A link, a heading or a row that one text lacks is simply lacking."""
    statements = group.old + group.new
    has_lost_links = _lost_links(group.old, group.new) or _lost_links(group.new, group.old)
    return all(one.role in ("prose", "item") for one in statements) and not has_lost_links


def _span(statements: list[Statement]) -> Span | None:
    return (statements[0].span[0], statements[-1].span[1]) if statements else None


def _shifted(span: Span | None, by: int) -> Span | None:
    return span and (span[0] + by, span[1] + by)


def _narrowed(version: Version, whole: Span | None, words: list[Span], other: list[Statement]) -> Span | None:
    """The clauses that hold the differing words, apart from those clauses whose words the other side has all."""
    if whole is None or not words:
        return whole
    clauses = [(whole[0] + start, whole[0] + end) for start, end in clause_spans(version.seen[slice(*whole)])]
    touched = [(start, end) for start, end in clauses if any(start < last and first < end for first, last in words)]
    known = {stem for one in other for stem in one.stems}
    new = [clause for clause in touched if stems_of(version.seen[slice(*clause)]) - known] or touched
    return (new[0][0], new[-1][1]) if new else whole
