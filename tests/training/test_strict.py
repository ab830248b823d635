"""The strict recipe, on a tiny entailment model."""

import json
import math

import pytest
import torch
from safetensors.torch import load_file
from transformers import AutoModelForSequenceClassification

import paradetect
from paradetect import InputError
from paradetect.checkpoints.adapter import ADAPTER_NAME, merge_adapters
from paradetect.training import strict, train_strict
from paradetect.training.data import strict_mix
from paradetect.training.data.inferences import Answer
from tests import tiny
from tests.close import close_to


def toy_pairs():
    """Two texts are the same if both end in "red"."""
    rows = []
    for index, pair in enumerate(tiny.labelled_pairs(150).pairs):
        ending, label = (" red", 1) if index % 2 else ("", 0)
        rows.append((*(side.replace("red", "big") + ending for side in pair), label))
    return rows


TOY = {"start": "nli", "data": toy_pairs(), "written": 0, "frozen_layers": 1, "learning_rate": 0.01}


@pytest.fixture(autouse=True)
def start(tmp_path, monkeypatch):
    """An adapter names a local backbone by its last part, so the tests run beside it."""
    monkeypatch.chdir(tmp_path)
    for part in tiny.entailment_model():
        part.save_pretrained("nli")


def test_it_learns_and_keeps_its_three_labels():
    record = train_strict("model", **TOY, epochs=12)
    figures = record["figures"]
    assert (record["examples"], figures["held_out_pairs"], figures["temperature"]) == (120, 30, 1)
    assert figures["accuracy_before"] < 0.7 and figures["accuracy_after"] > 0.9
    detect = paradetect.load("model")
    assert tuple(detect.model.config.id2label.values()) == tiny.NLI_LABELS
    assert detect("the cat sees red", "dog likes tree red")["relation"] == "same"
    assert detect("the cat sees water", "dog likes tree house")["relation"] == "differs"


def test_a_run_that_is_stopped_early_keeps_the_rates_of_the_whole():
    whole, stopped = (train_strict(f"model-{steps}", **TOY, epochs=2, max_steps=steps)["curves"] for steps in (None, 4))
    rates = [[entry["learning_rate"] for entry in curves if "loss" in entry] for curves in (whole, stopped)]
    assert rates[1] == rates[0][:4] and [entry["step"] for entry in stopped if "eval_accuracy" in entry] == [0, 4]


def test_the_adapter_alone_rebuilds_the_calibrated_model(tmp_path, monkeypatch):
    monkeypatch.setattr(strict, "_calibrate", lambda *_: (0.5, 1.0))
    train_strict("model", **TOY)
    merge_adapters([tmp_path / "model" / ADAPTER_NAME], tmp_path / "merged", "", {})
    start, trained, merged = (paradetect.load(name, backend="fp32") for name in ("nli", "model", "merged"))
    before, after, rebuilt = ([result["score"] for result in detect(tiny.PAIRS)] for detect in (start, trained, merged))
    assert rebuilt == pytest.approx(after, abs=2e-3) and before != pytest.approx(after, abs=0.02)
    assert tuple(merged.model.config.id2label.values()) == tiny.NLI_LABELS
    layers = [detect.model.deberta.encoder.layer for detect in (start, merged)]
    unchanged = [torch.equal(a.output.dense.weight, b.output.dense.weight) for a, b in zip(*layers, strict=True)]
    assert unchanged == [True, False]


def test_the_calibration_is_saved_in_the_head(monkeypatch):
    train_strict("plain", **TOY)
    monkeypatch.setattr(strict, "_calibrate", lambda *_: (0.5, 1.0))
    assert train_strict("calibrated", **TOY, caution=0.25)["figures"]["temperature"] == 2
    plain, calibrated = (AutoModelForSequenceClassification.from_pretrained(name) for name in ("plain", "calibrated"))
    ids = torch.tensor([[1, 5, 6, 2, 7, 2]])
    torch.testing.assert_close(calibrated(ids).logits, 0.5 * plain(ids).logits + torch.tensor([0.0, 0.75, 0.0]))


def test_calibration_finds_how_a_model_is_too_sure():
    generator = torch.Generator().manual_seed(0)
    honest = torch.randn(4000, 2, 3, generator=generator) + torch.tensor([0.0, 1.5, 0.0])
    labels = torch.bernoulli(honest.softmax(dim=-1)[..., 1].amin(dim=-1), generator=generator).int().tolist()
    too_sure = 2 * (honest - torch.tensor([0.0, 1.0, 0.0]))
    assert strict._calibrate(too_sure, labels, entailment=1) == pytest.approx((0.5, 1.0), abs=0.12)
    assert strict._calibrate(too_sure[:499], labels[:499], entailment=1) == (1, 0)


def test_a_stopped_run_goes_on_and_ends_as_an_unbroken_one(monkeypatch, capsys):
    settings = TOY | {"batch_size": 2}  # 60 steps, with a checkpoint after 50
    steps = iter(range(1, 1000))
    step = torch.optim.AdamW.step

    def step_until_stopped(*arguments, **keywords):
        if next(steps) == 55:
            raise KeyboardInterrupt
        return step(*arguments, **keywords)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(torch.optim.AdamW, "step", step_until_stopped)
        train_strict("stopped", **settings)
    with pytest.raises(InputError, match="other settings"):
        train_strict("stopped", **settings, seed=1)
    resumed = train_strict("stopped", **settings)
    assert "Going on from checkpoint-50" in capsys.readouterr().err
    assert resumed["figures"] == close_to(train_strict("whole", **settings)["figures"])
    torch.testing.assert_close(*(load_file(f"{name}/model.safetensors") for name in ("stopped", "whole")))


def test_a_run_that_stopped_after_its_last_step_is_finished(monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(strict, "_calibrate", interrupt)
        train_strict("model", **TOY)
    assert train_strict("model", **TOY)["figures"]["held_out_pairs"] == 30


def test_the_command_mixes_every_kind_of_data_and_the_card_says_so(cli, labelled_file, tmp_path, monkeypatch):
    (tmp_path / "written").mkdir()
    lines = (f"the {{cat|dog}} sees {n} || the cat likes {n}[ water]\n" for n in range(50))
    (tmp_path / "written/toy.txt").write_text("".join(lines))
    monkeypatch.setattr(strict_mix, "WRITTEN", tmp_path / "written")
    monkeypatch.setattr(strict_mix, "true_rewordings", lambda pairs, teacher: pairs)
    rows = "".join(f"The cat sees {n} dogs.,It is {n} dogs that the cat sees.,1\n" for n in range(20, 40))
    (tmp_path / "loose.csv").write_text(f"text,text_pair,label\n{rows}")
    (tmp_path / "nli.csv").write_text("premise,hypothesis,label\nthe red cat,the cat,entailment\n")

    data = ["--data", f"{labelled_file}@40", "--entailment", "nli.csv", "--positives", "loose.csv"]
    options = ["--from", "nli", "--teacher", "nli", "--frozen-layers", 0, "--written", 10, "--json"]
    status, out, err = cli("train", "strict", "--output", "model", *data, *options)
    assert status == 0, err
    record = json.loads(out)
    assert record["written_pairs"] == 10 * 5 and record["edited_pairs"] > 0
    assert record["examples"] == 40 + 1 + 16 + record["edited_pairs"] + record["written_pairs"]
    before = json.loads((tmp_path / "model/training.json").read_text())["curves"][0]
    assert {"eval_accuracy pairs.jsonl", "eval_accuracy edited", "eval_accuracy written"} < set(before)
    card = (tmp_path / "model/README.md").read_text()
    assert "model-written and model-labelled" in card and "was the teacher" in card


def test_a_model_without_an_entailment_label_is_refused(cli, folders, labelled_file):
    start = folders["cross-encoder"]
    status, _, err = cli("train", "strict", "--output", "model", "--from", start, "--data", labelled_file)
    assert status == 2 and "has no entailment label" in err


@pytest.mark.parametrize(
    ("labels", "answer", "right"),
    [
        (tiny.NLI_LABELS, Answer.ENTAILMENT, [1]),
        (tiny.NLI_LABELS, Answer.NEUTRAL, [2]),
        (tiny.NLI_LABELS, Answer.CONTRADICTION, [0]),
        (tiny.NLI_LABELS, Answer.NOT_ENTAILMENT, [0, 2]),
        (("ENTAILMENT", "other"), Answer.ENTAILMENT, [0]),
        (("ENTAILMENT", "other"), Answer.CONTRADICTION, [1]),
    ],
)
def test_the_loss_counts_every_label_that_an_answer_allows(labels, answer, right):
    model, tokenizer = tiny.entailment_model(labels)
    probability = sum(tiny.probability(model, tokenizer, "the cat", "the dog", label) for label in right)
    allowed = strict._allowed_labels(model)[[answer]]
    logits = model(**tokenizer("the cat", "the dog", return_tensors="pt")).logits
    loss = strict._loss(0, logits, allowed)
    assert loss.item() == pytest.approx(-math.log(probability), abs=1e-4)
