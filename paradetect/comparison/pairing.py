"""Turn the doubts about both texts into findings. One changed fact raises a doubt on each side, and is one finding."""

from .doubts import Doubt
from .findings import Finding, Span
from .premises import Side
from .statements import Clause, Statement
from .vectors import SAME_SUBJECT

# A lower cosine than `SAME_SUBJECT` will do where the model also finds that two statements contradict each other.
SAME_SUBJECT_IF_CONTRADICTED = 0.3


def pair_doubts(doubts: list[Doubt], original: Side) -> list[Finding]:
    """The findings in the order of the original. What was added stands beside the sentence that is most like it."""
    lost = [doubt for doubt in doubts if doubt.own is original]
    new = [doubt for doubt in doubts if doubt.own is not original]
    placed: list[tuple[int, Finding]] = []
    paired = set()
    for first, second in _counterparts(lost, new):
        if id(first) not in paired and id(second) not in paired:
            paired |= {id(first), id(second)}
            score = min(first.answer.score, second.answer.score)
            note = first.answer.note or second.answer.note
            placed.append((first.span[0], Finding("changed", first.span, second.span, score, note)))

    for doubt in doubts:
        if id(doubt) in paired or _is_harmless(doubt):
            continue
        own, other, answer = doubt.span, _contradicting_span(doubt), doubt.answer
        if doubt.own is original:
            finding = Finding("changed" if other else "dropped", own, other, answer.score, answer.note)
        else:
            finding = Finding("changed" if other else "added", other, own, answer.score, answer.note)
        place = finding.original[0] if finding.original else original.statements[doubt.window[0]].span[1]
        placed.append((place, finding))
    # A changed lead-in raises a doubt in each item of its list.
    distinct = {(each.original, each.rewrite): each for _, each in sorted(placed, key=lambda each: each[0])}
    return list(distinct.values())


def _counterparts(lost: list[Doubt], new: list[Doubt]) -> list[tuple[Doubt, Doubt]]:
    """The doubts on the two sides that may be about one fact, the most alike first."""
    lost_at = {doubt.index: doubt for doubt in lost}
    new_at = {doubt.index: doubt for doubt in new}
    links = {(doubt.index, index) for doubt in lost for index in doubt.window if index in new_at}
    links |= {(index, doubt.index) for doubt in new for index in doubt.window if index in lost_at}
    candidates = []
    for first, second in ((lost_at[one], new_at[other]) for one, other in sorted(links)):
        is_contradicted = first.answer.is_contradicted or second.answer.is_contradicted
        if _is_harmless(first) or _is_harmless(second):
            # Headings are often renamed. Only two that speak against each other, as "Do" and "Don't" would, count.
            is_one_fact = all(doubt.statement.is_heading and doubt.answer.is_contradicted for doubt in (first, second))
            if not is_one_fact:
                continue
        likeness = float(first.vector @ second.vector)
        if likeness >= (SAME_SUBJECT_IF_CONTRADICTED if is_contradicted else SAME_SUBJECT):
            candidates.append((likeness, first, second))
    return [(first, second) for _, first, second in sorted(candidates, key=lambda each: -each[0])]


def _is_harmless(doubt: Doubt) -> bool:
    return doubt.statement.is_label and doubt.answer.note is None


def _contradicting_span(doubt: Doubt) -> Span | None:
    """Where the other text speaks against a statement without raising a doubt itself, as "may" does to "must"."""
    if not doubt.answer.is_contradicted:
        return None
    statements = [doubt.other.statements[index] for index in doubt.window]
    parts: list[Statement | Clause] = [*statements, *(clause for each in statements for clause in each.clauses)]
    likeness = [float(doubt.other.clause_vectors[part.text] @ doubt.vector) for part in parts]
    return parts[likeness.index(max(likeness))].span if max(likeness) >= SAME_SUBJECT else None
