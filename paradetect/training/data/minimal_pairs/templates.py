"""Fill frames: give each side its own wording, of one meaning or of two."""

import re
from dataclasses import dataclass
from random import Random

from .grammar import article, capitalise
from .rules import entries, read_tables, vary
from .slots import SLOTS

_SLOT = re.compile(r"\{([a-z]+2?)\}")


@dataclass(frozen=True)
class Frame:
    """Meanings that exclude or differ from each other, each in several wordings."""

    topic: str
    meanings: list[list[str]]


def _read(topic: str, table: str) -> list[Frame]:
    """Blank lines part frames, "!=" parts a frame's meanings, and " = " a meaning's wordings."""
    return [
        Frame(topic, [entries(meaning, "=") for meaning in entries(frame, "!=")]) for frame in entries(table, "\n\n")
    ]


FRAMES = [frame for topic, table in read_tables("frames").items() for frame in _read(topic, table)]


def slots_of(wording: str) -> list[str]:
    return sorted(set(_SLOT.findall(wording)))


def _draw(names: list[str], rng: Random) -> dict[str, tuple[str, str]]:
    """A value and a near miss for each slot. {city} and {city2} share neither."""
    drawn: dict[str, tuple[str, str]] = {}
    for name in names:
        kind = name.removesuffix("2")
        values = SLOTS[kind].draw(rng)
        while set(values) & set(drawn.get(kind, ())):
            values = SLOTS[kind].draw(rng)
        drawn[name] = values
    return drawn


def _write(wording: str, values: dict[str, str], rng: Random) -> str:
    text = vary(_SLOT.sub(lambda slot: values[slot[1]], wording), rng)
    text = re.sub(r"\b([Aa]) (?=(\S+))", lambda found: found[1] + article(found[2])[1:] + " ", text)
    return capitalise(text.replace("..", "."))


def fill(frame: Frame, label: int, rng: Random) -> tuple[str, str, str]:
    """Two sentences with the given label, and the name of their kind."""
    meaning, *others = rng.sample(frame.meanings, len(frame.meanings))
    drawn = _draw(slots_of(" ".join(wording for wordings in frame.meanings for wording in wordings)), rng)
    values = {name: value for name, (value, _) in drawn.items()}
    # Now and then both sides take one wording, for the near-identical pairs that people also compare.
    if rng.random() < 0.8:
        first, second = rng.sample(meaning, 2)
    else:
        first = second = rng.choice(meaning)
    text = _write(first, values, rng)
    if label:
        text_pair = _write(second, values, rng)
        while text_pair == text:
            text_pair = _write(rng.choice(meaning), values, rng)
        return text, text_pair, f"template_{frame.topic}_kept"

    names = slots_of(first)
    seconds = [name for name in names if name.endswith("2")]
    if seconds and frame.topic != "mutual" and rng.random() < (0.6 if others else 0.85):
        name = rng.choice(seconds)
        twin = name.removesuffix("2")
        values[name], values[twin] = values[twin], values[name]
        kind = "template_slots_swapped"
    elif others and (not names or rng.random() < (0.4 if frame.topic == "details" else 0.9)):
        second, kind = rng.choice(others[0]), "template_other_meaning"
    else:
        name = rng.choice(names)
        values[name], kind = drawn[name][1], "template_slot_changed"
    return text, _write(second, values, rng), kind
