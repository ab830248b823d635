"""Decide for each text whether it is kept, or is a duplicate of an earlier text that is.

A text tries its neighbours in turn. If the pair model accepts one that is itself a duplicate, the text must also be
accepted against the one that was kept for it, so no group grows by a chain.

Each text's decision is a generator that pauses for what it lacks. That gives the result of going through the texts
one by one, while the model gets the pairs of all texts in a few large batches.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Generator, Iterable, Sequence

# A text's place, and that of an earlier one.
Pair = tuple[int, int]
# Yields a pair that must be scored, or a text that must be decided. Returns the kept text.
_Decision = Generator[Pair | int, None, int]


def assign(
    neighbours: Sequence[Sequence[int]],
    threshold: float,
    verify: Callable[[list[Pair]], Sequence[float | None]],
    wanted: Iterable[int] | None = None,
) -> list[int]:
    """The kept text for each text, which is itself if it is kept. `verify` gives None for a pair it cannot judge.

    With `wanted`, only those texts are decided, and the ones that they depend on.
    """
    scores: dict[Pair, float | None] = {}
    kept: list[int | None] = [None if near else text for text, near in enumerate(neighbours)]

    def accepted(pair: Pair) -> Generator[Pair, None, bool]:
        if pair not in scores:
            yield pair
        return (score := scores[pair]) is not None and score >= threshold

    def decide(text: int) -> _Decision:
        for other in neighbours[text]:
            if (yield from accepted((text, other))):
                while (leader := kept[other]) is None:
                    yield other
                if (yield from accepted((text, leader))):
                    return leader
        return text

    started = {text for text in (range(len(kept)) if wanted is None else wanted) if kept[text] is None}
    ready = deque((text, decide(text)) for text in sorted(started))
    waiting: dict[int, list[tuple[int, _Decision]]] = defaultdict(list)
    while ready:
        asking: dict[Pair, tuple[int, _Decision]] = {}
        while ready:
            text, decision = ready.popleft()
            try:
                need = next(decision)
            except StopIteration as finished:
                kept[text] = finished.value
                ready += waiting.pop(text, [])
            else:
                if isinstance(need, int):
                    waiting[need].append((text, decision))
                    if need not in started:
                        started.add(need)
                        ready.append((need, decide(need)))
                else:
                    asking[need] = text, decision
        if asking:
            scores.update(zip(asking, verify(list(asking)), strict=True))
        ready += asking.values()
    return [text if leader is None else leader for text, leader in enumerate(kept)]
