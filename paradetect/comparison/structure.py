"""Where a statement stands can be part of its meaning: under "Adults" or "Children", as step 1 or as step 2."""

from collections import defaultdict

import regex

from ..text.word_edits import quoted
from .pairing import Group
from .statements import Statement, Version

REFERS_BACK = regex.compile(r"(?i)\b(?:he|she|it|they|him|her|them|his|its|their|this|these|those|such|both)\b|^that\b")
_OPENS_WITH_A_PRONOUN = regex.compile(r"(?:He|She|It|They|His|Her|Its|Their|These|Those|Th(?:is|at) (?:is|was|\w+s))\b")
_ANNOUNCES_STEPS = regex.compile(
    r"(?i)\b(?:in (?:this |the following )?order(?! to)|in turn|steps|sequence|procedure)\b"
)
_REFERENCE = regex.compile(
    r"(?i)(?P<word>\b(?:step|clause|section|paragraph|item|article|rule|point|part)s?|§) ?\(?"
    r"(?P<number>\d+(?:\.\d+)*|[a-z](?=\))|(?-i:[A-Z])\b)"
)


class Structure:
    """The two texts' outlines, with each statement's counterpart."""

    def __init__(self, old: Version, new: Version, groups: list[Group]) -> None:
        self._old, self._new = old.statements, new.statements
        self._group = {one: group for group in groups for one in group.old + group.new}
        self._numbered: list[dict[str, list[Statement]]] = [defaultdict(list), defaultdict(list)]
        for side, statements in zip(self._numbered, (self._old, self._new), strict=True):
            for one in statements:
                if _number(one):
                    side[_number(one)].append(one)

    def change(self, group: Group) -> str | None:
        """What a statement that both texts have now says by its place, whatever its words."""
        one, other = group.old[0], group.new[0]
        return self._parent(one, other) or self._step(group) or self._pronoun(group) or self._reference(group)

    def with_old_numbers(self, group: Group, text: str) -> str:
        """The rewrite's words, with each reference that followed a renumbering as the original has it."""

        def as_it_was(found: regex.Match[str]) -> str:
            target = self._target(1, found, group.new[0])
            earlier = self._group[target].old[:1] if target else []
            number = _number(earlier[0]) if earlier else ""
            is_cited = any(number == it["number"] for one in group.old for it in _REFERENCE.finditer(one.words))
            return found[0].removesuffix(found["number"]) + number if is_cited else found[0]

        return _REFERENCE.sub(as_it_was, text)

    def _parent(self, one: Statement, other: Statement) -> str | None:
        """Under another heading, where both texts have both headings. A renamed or lost heading is its own edit."""
        ours, theirs = ([self._group[above] for above in it.ancestors] for it in (one, other))
        left = [group for group in ours if group.new and group not in theirs and group is not self._group[one]]
        joined = [group for group in theirs if group.old and group not in ours and group is not self._group[one]]
        # If nothing moved, it is only the layout that changed, and with it our guess of what stands under what.
        if left and joined and any(group.is_moved for group in (self._group[one], *left, *joined)):
            return f"moved from {quoted(left[0].old[-1].words)} to {quoted(joined[0].new[-1].words)}"
        return None

    def _step(self, group: Group) -> str | None:
        one, other = group.old[0], group.new[0]
        is_a_step = one.label[:1].isdigit() or (one.parent and _ANNOUNCES_STEPS.search(one.parent.words))
        if not (group.is_moved and one.role == other.role == "item" and one.label and is_a_step):
            return None
        # A list that moved as a whole keeps its order.
        for sibling in self._old[max(0, one.index - 50) : one.index + 50]:
            twin = next(iter(self._group[sibling].new), None)
            is_sibling = twin and sibling.label and sibling.parent is one.parent and twin.parent is other.parent
            if twin and is_sibling and (sibling.index - one.index) * (twin.index - other.index) < 0:
                was, now = _number(one), _number(other)
                return "the order of the steps changed" + (f": step {was} became step {now}" if was and now else "")
        return None

    def _pronoun(self, group: Group) -> str | None:
        one, other = group.old[0], group.new[0]
        if not (_OPENS_WITH_A_PRONOUN.match(one.words) and _OPENS_WITH_A_PRONOUN.match(other.words)):
            return None
        before, now = (self._antecedent(side, it) for side, it in ((self._old, one), (self._new, other)))
        if before is None or now is None or self._group[before] is self._group[now]:
            return None
        has_moved = any(it.is_moved for it in (group, self._group[before], self._group[now]))
        if not (has_moved and self._group[before].new and self._group[now].old):
            return None
        return f"{quoted(other.words.split()[0])} now follows {quoted(now.words)}"

    def _antecedent(self, statements: list[Statement], one: Statement) -> Statement | None:
        earlier = reversed(statements[max(0, one.index - 10) : one.index])
        return next((it for it in earlier if not _OPENS_WITH_A_PRONOUN.match(it.words)), None)

    def _reference(self, group: Group) -> str | None:
        kept = {found["number"] for one in group.new for found in _REFERENCE.finditer(one.words)}
        for found in (found for one in group.old for found in _REFERENCE.finditer(one.words)):
            before, now = self._target(0, found, group.old[0]), self._target(1, found, group.new[0])
            if found["number"] in kept and before and (not now or self._group[before] is not self._group[now]):
                # A target that was only rewritten in its place is its own edit.
                is_rewritten = now and not self._group[before].new and not self._group[now].old
                is_still_numbered = any(map(_number, self._group[before].new)) or not self._group[before].new
                if not is_rewritten and is_still_numbered:
                    return f"{quoted(found[0])} now points to {quoted(now.words) if now else 'nothing'}"
        return None

    def _target(self, side: int, reference: regex.Match[str], source: Statement) -> Statement | None:
        """The nearest statement with that number: a heading for a section, and an item for a step."""
        role = "item" if reference["word"].lower().startswith(("step", "item", "point")) else "heading"
        candidates = self._numbered[side].get(reference["number"], [])
        return min(candidates, key=lambda one: (one.role != role, abs(one.index - source.index)), default=None)


def _number(one: Statement) -> str:
    number = one.label.strip("().")
    return number if number[:1].isalnum() else ""
