"""Nothing that the strict recipe holds out is trained on."""

from random import Random

import pytest

from paradetect.training.data import strict_mix
from paradetect.training.data.corpora import PairSet
from paradetect.training.data.strict_mix import StrictMix
from tests import tiny


def texts_taught(mix):
    return {text for inference in mix.inferences for text in (inference.premise, inference.hypothesis)}


@pytest.mark.parametrize("count", [None, 30, 1000])
def test_a_held_out_pair_is_not_taught_even_if_it_stands_twice(count):
    corpus = tiny.labelled_pairs(100)
    corpus += PairSet([pair[::-1] for pair in corpus.pairs], corpus.labels)
    mix = StrictMix(max_held_out=20, rng=Random(0))
    mix.add_labelled("mine", corpus, count)
    held = set(map(frozenset, mix.held_out["mine"].pairs))
    assert len(mix.held_out["mine"]) == 20 and len(mix.inferences) == (count or 200 - 2 * len(held))
    assert not held & {frozenset((inference.premise, inference.hypothesis)) for inference in mix.inferences}


def test_rewordings_pass_the_teacher_and_those_held_out_are_not_taught(tmp_path, monkeypatch):
    rows = [f"Room {n} has a desk.,There is a desk in room {n}.,1" for n in range(100, 160)]
    rows += ["A loose one.,Not quite it.,1", "Labelled apart.,Another thing.,0", "Twins.,Twins.,1"]
    rows += [f"{'Long ' * 80},Short.,1"]
    (tmp_path / "loose.csv").write_text("\n".join(["text,text_pair,label", *rows]))
    monkeypatch.setattr(strict_mix, "true_rewordings", lambda pairs, _: [p for p in pairs if "loose" not in p[0]])
    mix = StrictMix(max_held_out=20, rng=Random(0))
    mix.add_rewordings([str(tmp_path / "loose.csv")], "teacher")

    held = mix.held_out["edited"]
    assert held.labels == [1] * 10 + [0] * 10
    assert len(mix.inferences) - mix.edited_pairs == 50 and mix.edited_pairs > 0
    assert all("oom" in text for text in texts_taught(mix))
    taught = {frozenset((inference.premise, inference.hypothesis)) for inference in mix.inferences}
    assert not taught & set(map(frozenset, held.pairs))


def test_no_side_of_a_held_out_written_line_is_taught_even_as_padding():
    mix = StrictMix(max_held_out=200, rng=Random(0))
    mix.add_written(None)
    held = mix.held_out["written"]
    assert held.labels == [1] * 100 + [0] * 100 and mix.written_pairs == len(mix.inferences) > 10_000
    taught = "\n".join(texts_taught(mix))
    assert [text for pair in held.pairs for text in pair if text in taught] == []


def test_the_seed_and_the_count_change_what_is_taught_but_not_what_is_held_out():
    one, other = StrictMix(20, Random(0)), StrictMix(20, Random(1))
    for mix, count in ((one, 5), (other, 50)):
        mix.add_labelled("mine", tiny.labelled_pairs(100), count)
        mix.add_written(count)
    assert one.held_out == other.held_out and 0 < one.written_pairs < other.written_pairs
