"""Adapting one of our models keeps only what does better on pairs that were held out."""

import pytest
from transformers import AutoModelForSequenceClassification, pipeline

import paradetect
from paradetect.training import adapting, train_cross_encoder
from tests.close import close_to

THINGS = ["card", "order", "parcel", "ticket", "account", "booking", "key", "bill", "phone", "seat"]
SAME = [(f"Where is my {thing}?", f"Where can I find my {thing}?") for thing in THINGS]
OTHER = [(f"Where is my {thing}?", f"My {thing} is not red.") for thing in THINGS]
QUICK = {"start": "default", "frozen_layers": 11, "epochs": 4, "learning_rate": 1e-2}


def test_a_model_that_nothing_beats_is_kept_as_a_small_adapter_that_every_door_loads(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(adapting, "FOLDS", 2)
    record = train_cross_encoder(tmp_path, data=SAME + OTHER, labels=[1] * 10 + [0] * 10, **QUICK | {"epochs": 1})
    assert record["kept"] == "start" and "Kept the starting model" in capsys.readouterr().err
    assert record["figures"]["held_out_pairs"] == 20 and record["figures"]["accuracy_after"] == 1
    assert sum(path.stat().st_size for path in tmp_path.rglob("*")) < 10**7
    exact = {"backend": "fp32"}  # eight bits would magnify the last digit of a weight
    for detect in (paradetect.load(tmp_path, **exact), pipeline("paraphrase-detection", model=str(tmp_path), **exact)):
        assert detect(SAME + OTHER) == close_to(paradetect.load(**exact)(SAME + OTHER), 0.005)
    assert paradetect.find_duplicates(SAME[0], model=tmp_path).groups == [[0, 1]]
    assert AutoModelForSequenceClassification.from_pretrained(paradetect.checkpoint(tmp_path)).num_labels == 2


def test_a_standard_of_ones_own_is_learned(tmp_path, monkeypatch):
    monkeypatch.setattr(adapting, "FOLDS", 2)
    record = train_cross_encoder(tmp_path, data=SAME + OTHER, labels=[0] * 10 + [1] * 10, **QUICK | {"epochs": 12})
    assert record["kept"] == "trained" and record["figures"]["accuracy_after"] > 0.8
    assert paradetect.load(tmp_path)("Where is my coat?", "My coat is not red.")["label"] == "paraphrase"


@pytest.mark.parametrize(("log_odds", "shift"), [([-1, 1], 0), ([-3, -1], 1), ([0.45, 2], -0.5)])
def test_the_threshold_moves_as_little_as_it_must(log_odds, shift):
    found = adapting._best_shift(adapting.np.array(log_odds), adapting.np.array([False, True]))
    assert found == pytest.approx(shift, abs=0.11)
