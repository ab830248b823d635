import json
import shutil

import pytest
import torch
from safetensors.torch import load_file, save_file
from transformers import AutoModelForSequenceClassification, BertConfig, BertModel, TrainingArguments

import paradetect
from paradetect.checkpoints.adapter import ADAPTER_NAME, merge_adapters
from paradetect.training import cross_encoder, loop
from paradetect.training.data.mix import build_mix
from tests import tiny


def train(cli, output, start, data, *options):
    status, out, err = cli("train", "cross-encoder", "--output", output, "--from", start, "--data", data, *options)
    assert status == 0, err
    return out, json.loads((output / "training.json").read_text())


@pytest.fixture
def easy_file(tmp_path):
    """The label is whether "red" is in both texts or in neither."""
    lines = ["text,text_pair,label"]
    for index, (text, text_pair) in enumerate(tiny.labelled_pairs(150).pairs):
        ending, label = (" red", 1) if index % 3 == 0 else ("", 0)
        text, text_pair = (side.replace("red", "big") + ending for side in (text, text_pair))
        lines.append(f"{text},{text_pair},{label}")
    path = tmp_path / "mine.csv"
    path.write_text("\n".join(lines))
    return path


@pytest.mark.parametrize("options", [[], ["--full"]])
def test_it_learns_and_reports_before_and_after(cli, folders, easy_file, tmp_path, options):
    output = tmp_path / "model"
    out, record = train(cli, output, folders["cross-encoder"], easy_file, "--learning-rate", 0.01, *options)
    figures = record["figures"]
    assert figures["held_out_pairs"] == 30
    assert figures["accuracy_before"] < 0.8 < figures["accuracy_after"]
    assert "before training" in out and "of the saved model" in out
    detect = paradetect.load(str(output))
    assert detect("the cat sees red", "dog likes tree red")["label"] == "paraphrase"
    assert detect("the cat sees water", "dog likes tree house")["label"] == "not_paraphrase"


def test_the_adapter_alone_rebuilds_the_model(cli, easy_file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cross_encoder, "MIN_PAIRS_TO_CALIBRATE", 10)
    for part in tiny.cross_encoder(labels=("contradiction", "entailment", "neutral")):
        part.save_pretrained("nli")
    _, record = train(cli, tmp_path / "model", "nli", easy_file, "--frozen-layers", 1, "--learning-rate", 0.01)
    assert record["figures"]["temperature"] != 1
    merge_adapters([tmp_path / "model" / ADAPTER_NAME], tmp_path / "merged", "", {})
    trained, merged = (paradetect.load(name, backend="fp32") for name in ("model", "merged"))
    for ours, theirs in zip(trained(tiny.PAIRS), merged(tiny.PAIRS), strict=True):
        assert ours["score"] == pytest.approx(theirs["score"], abs=2e-3)
    start = AutoModelForSequenceClassification.from_pretrained("nli").deberta.encoder.layer
    end = merged.model.deberta.encoder.layer
    assert [torch.equal(start[i].output.dense.weight, end[i].output.dense.weight) for i in (0, 1)] == [True, False]


def test_the_card_of_a_further_run_still_tells_of_the_generated_pairs(cli, easy_file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for part in tiny.cross_encoder():
        part.save_pretrained("start")
    first, second = tmp_path / "first", tmp_path / "second"
    train(cli, first, "start", easy_file, "--epochs", 1, "--minimal-pairs", 20)
    train(cli, second, first, easy_file, "--epochs", 1)
    assert "Up to 20 further pairs were generated" in (second / "README.md").read_text()


def test_runs_with_other_seeds_hold_out_the_same_pairs(easy_file):
    (one, held), (other, held_again) = (build_mix([str(easy_file)], None, [], 0, 30, seed) for seed in (0, 1))
    assert held == held_again
    assert one.pairs != other.pairs


def test_a_headless_encoder_of_another_kind_is_a_valid_start(cli, easy_file, tmp_path):
    _, tokenizer = tiny.cross_encoder()
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    for part in (BertModel(BertConfig(vocab_size=len(tokenizer), **sizes)), tokenizer):
        part.save_pretrained(tmp_path / "bert")
    options = ("--learning-rate", 0.02, "--epochs", 15)
    _, record = train(cli, tmp_path / "model", tmp_path / "bert", easy_file, *options)
    assert record["figures"]["accuracy_after"] > 0.8
    assert paradetect.load(str(tmp_path / "model")).model.config.id2label[1] == "paraphrase"


def test_a_start_that_lacks_a_layer_is_refused(cli, folders, easy_file, tmp_path):
    start = shutil.copytree(folders["cross-encoder"], tmp_path / "start")
    weights = {key: value.clone() for key, value in load_file(start / "model.safetensors").items() if ".1." not in key}
    save_file(weights, start / "model.safetensors", {"format": "pt"})
    status, _, err = cli("train", "cross-encoder", "--output", tmp_path / "out", "--from", start, "--data", easy_file)
    assert status == 2 and "incomplete" in err


def test_several_gpus_without_torchrun_still_see_every_batch(cli, folders, easy_file, tmp_path, monkeypatch):
    def with_four_gpus(**options):
        arguments = TrainingArguments(**options)
        arguments._n_gpu = 4
        return arguments

    monkeypatch.setattr(loop, "TrainingArguments", with_four_gpus)
    _, record = train(cli, tmp_path / "model", folders["cross-encoder"], easy_file, "--epochs", 2)
    assert record["curves"][-1]["step"] == 8


def test_held_out_pairs_are_never_trained_on_even_when_repeated(labelled_file):
    training, held_out = build_mix([f"{labelled_file}@500", str(labelled_file)], None, [], 0, 25, seed=0)
    unseen = {frozenset(pair) for part in held_out.values() for pair in part.pairs}
    assert [len(part) for part in held_out.values()] == [25, 25]
    assert len(training) == 500 + 175
    assert not unseen & set(map(frozenset, training.pairs))
