"""The parts that need no model."""

import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.preprocessing import normalize

from paradetect.duplicates.grouping import assign
from paradetect.judge import neighbours
from paradetect.judge.neighbours import find_neighbours


@given(st.integers(0, 10_000), st.integers(0, 40))
def test_batched_grouping_equals_going_row_by_row(seed, size):
    rng = random.Random(seed)
    near = [rng.sample(range(text), min(text, 3)) for text in range(size)]
    scores = {(text, other): rng.choice([0.1, 0.9, 0.9, None]) for text in range(size) for other in range(text)}
    expected = []
    for text in range(size):
        accepted = (expected[other] for other in near[text] if scores[text, other] == 0.9)
        expected.append(next((kept for kept in accepted if scores[text, kept] == 0.9), text))

    asked = []
    kept = assign(near, 0.5, lambda pairs: asked.extend(pairs) or [scores[pair] for pair in pairs])
    assert kept == expected and len(asked) == len(set(asked))
    assert all(kept[leader] == leader for leader in kept)
    assert assign(near, 0.5, lambda pairs: [scores[pair] for pair in pairs], range(size)[-3:])[-3:] == expected[-3:]


def test_a_chain_is_no_group():
    assert assign([[], [0], [1], [2]], 0.5, lambda pairs: [float(a - b == 1) for a, b in pairs]) == [0, 0, 2, 2]


def clustered(count, seed=0):
    rng = np.random.default_rng(seed)
    centres = rng.normal(size=(count // 3, 64))
    return normalize(centres[rng.integers(len(centres), size=count)] + 0.3 * rng.normal(size=(count, 64)))


@pytest.fixture
def one_floor(monkeypatch):
    """That of a large list, whatever the size."""
    monkeypatch.setattr(neighbours, "MIN_COSINE_IF_FEW", neighbours.MIN_COSINE)


def test_a_small_list_has_its_far_neighbours_verified_too(monkeypatch):
    assert neighbours_at([0.4, 0.2]) == ([0], False)
    monkeypatch.setattr(neighbours, "SMALL_LIST", 1)
    monkeypatch.setattr(neighbours, "LARGE_LIST", 3)
    assert neighbours_at([0.4, 0.2]) == ([], False)


@pytest.mark.parametrize("references", [None, 450])
@pytest.mark.parametrize("block", [200, 299, 10_000])
def test_the_index_finds_what_comparing_all_would(monkeypatch, one_floor, block, references):
    monkeypatch.setattr(neighbours, "BLOCK", block)
    vectors = clustered(599).astype(np.float16)
    found = find_neighbours(vectors, [""] * len(vectors), 20, references, lambda done: None).nearest
    close = np.tril(vectors.astype(np.float32) @ vectors.astype(np.float32).T, -1) >= neighbours.MIN_COSINE
    if references:
        close[:references] = close[:, references:] = False
    assert close.any() and [sorted(near) for near in found] == [np.flatnonzero(row).tolist() for row in close]


def neighbours_at(cosines, references=None, skip_crowds=True):
    """The candidates of a text that has these cosines with the texts before it, and whether some were left out."""
    earlier = np.column_stack([cosines, np.diag(np.sqrt(1 - np.square(cosines)))])
    vectors = np.vstack([earlier, np.eye(1, len(cosines) + 1)])
    found = find_neighbours(vectors, [""] * len(vectors), 3, references, lambda done: None, skip_crowds=skip_crowds)
    return found.nearest[-1], len(cosines) in found.incomplete


def test_in_a_small_table_a_crowd_hides_no_neighbour(one_floor):
    assert neighbours_at([0.75, 0.74, 0.73] + [0.7] * 7) == ([0, 1, 2], True)
    assert neighbours_at([0.73, 0.74, 0.75] + [0.6] * 7) == ([2, 1, 0], False)


@pytest.mark.parametrize("references", [None, 10])
def test_a_large_table_skips_a_crowd_only_on_request_and_notes_it(monkeypatch, one_floor, references):
    monkeypatch.setattr(neighbours, "LEADS", {1: 0, 10: 0.15})
    assert neighbours_at([0.75] + [0.5] * 9, references) == ([0], False)
    assert neighbours_at([0.9] + [0.8] * 9, references) == ([0], True)
    assert neighbours_at([0.75] + [0.7] * 9, references) == ([], True)
    assert neighbours_at([0.75, 0.74, 0.73] + [0.7] * 7, references, skip_crowds=False) == ([0, 1, 2], True)


@given(st.integers(0, 100), st.integers(1, 89))
def test_later_texts_change_no_earlier_texts_neighbours(seed, size):
    vectors = normalize(clustered(90, seed) + 0.15)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(neighbours, "LEADS", {10: 0, 90: 0.15})
        few, all_ = (
            find_neighbours(part, [""] * 90, 3, None, lambda done: None, skip_crowds=True)
            for part in (vectors[:size], vectors)
        )
    assert few.nearest == all_.nearest[:size]


def test_a_template_gives_nothing_to_verify_and_crowds_out_no_duplicate(monkeypatch):
    monkeypatch.setattr(neighbours, "BLOCK", 1000)
    rng = np.random.default_rng(0)
    vectors = 1 + 0.05 * rng.normal(size=(3001, 64))
    vectors[-1] += 0.5 * rng.normal(size=64)
    numbers = [str(number) for number in [*range(3000), 512]]
    found = find_neighbours(normalize(vectors), numbers, 3, None, lambda done: None)
    assert found == ([[]] * 3000 + [[512]], [])
