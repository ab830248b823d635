"""Who shares text with whom, laid out as a list of names with an arc between each two that do."""

import os
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

ROW_HEIGHT, ARCS_WIDTH = 28, 96


class Arc(NamedTuple):
    names: tuple[str, str]
    share: float  # the larger of the two texts' shares in each other
    path: str  # in SVG's notation


class Group(NamedTuple):
    """Texts that are linked, directly or through others."""

    names: list[str]
    arcs: list[Arc]


def groups_of(shares: Mapping[str, Mapping[str, float]]) -> list[Group]:
    """`shares` has each document's share of words from each source. The group with the largest comes first."""
    links: dict[tuple[str, str], float] = {}
    for name, own in shares.items():
        for source, share in own.items():
            pair = min(name, source), max(name, source)
            if share and name != source:
                links[pair] = max(links.get(pair, 0), share)
    if not links:
        return []
    strongest_first = sorted(links, key=lambda pair: -links[pair])
    names = list(dict.fromkeys(name for pair in strongest_first for name in pair))
    place = {name: index for index, name in enumerate(names)}
    ends = np.array([[place[name] for name in pair] for pair in links]).T
    _, labels = connected_components(coo_array((np.ones(len(links)), ends), (len(names),) * 2), directed=False)

    groups = []
    for label in dict.fromkeys(labels):
        rows = {name: row for row, name in enumerate(name for name in names if labels[place[name]] == label)}
        pairs = (pair for pair in reversed(strongest_first) if pair[0] in rows)
        groups.append(
            Group(list(rows), [Arc(pair, links[pair], _path(*map(rows.__getitem__, pair))) for pair in pairs])
        )
    return groups


def file_names(names: list[str]) -> dict[str, str]:
    """Without the folder that they all lie in."""
    folder = os.path.dirname(names[0]) + os.sep
    is_shared = all(name.startswith(folder) for name in names)
    return {name: name.removeprefix(folder) if is_shared else name for name in names}


def _path(row: int, other_row: int) -> str:
    top, bottom = ((one + 0.5) * ROW_HEIGHT for one in sorted((row, other_row)))
    reach = (ARCS_WIDTH - 12) * (1 - 0.72 ** abs(row - other_row))
    return f"M{ARCS_WIDTH - 6} {top}A{reach:.1f} {(bottom - top) / 2} 0 0 0 {ARCS_WIDTH - 6} {bottom}"
