import os

import pytest
import torch
from transformers import pipeline

import paradetect
from paradetect.modeling.lean_deberta import LeanLayers, lean_logits
from paradetect.pipeline import backends, onnx_runtime, scorer
from tests import tiny

PAIRS = tiny.labelled_pairs(60).pairs + tiny.PAIRS


def scores(detect, **options):
    return [result["score"] for result in detect(PAIRS, **options)]


@pytest.mark.parametrize("length", [1, 2, 9, 96])
@pytest.mark.parametrize("frozen", [False, True])
def test_the_lean_forward_pass_equals_the_stock_one(length, frozen):
    model, _ = tiny.cross_encoder()
    mask = (torch.arange(length) < torch.tensor([[length], [length // 2 + 1], [1]])).long()
    inputs = {"input_ids": torch.randint(5, 100, (3, length)) * mask, "attention_mask": mask}
    layers = LeanLayers(model).frozen() if frozen else LeanLayers(model)
    with torch.no_grad():
        torch.testing.assert_close(lean_logits(model, layers, inputs), model(**inputs).logits, atol=1e-5, rtol=0)


def test_the_lean_forward_pass_has_the_stock_gradients():
    model, tokenizer = tiny.cross_encoder()
    inputs = dict(tokenizer(*map(list, zip(*tiny.PAIRS, strict=True)), padding=True, return_tensors="pt"))
    weights = list(model.parameters())
    lean = torch.autograd.grad(lean_logits(model, LeanLayers(model), inputs).square().sum(), weights)
    torch.testing.assert_close(
        lean, torch.autograd.grad(model(**inputs).logits.square().sum(), weights), atol=1e-3, rtol=1e-3
    )


def test_onnx_gives_the_same_scores_when_threads_share_out_the_rows(folders, detectors, monkeypatch):
    monkeypatch.setattr(torch, "get_num_threads", lambda: 3)
    detect = paradetect.load(folders["cross-encoder"], backend="onnx", device="cpu")
    expected = scores(detectors["cross-encoder"])
    for batch_size in (1, 7, None):
        assert scores(detect, batch_size=batch_size) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(("backend", "drift"), [("bf16", 0.05), ("onnx", 1e-5), ("onnx-int8", 0.1)])
def test_each_backend_stays_near_fp32(folders, detectors, backend, drift):
    detect = paradetect.load(folders["cross-encoder"], backend=backend, device="cpu")
    assert detect.backend == backend
    assert scores(detect) == pytest.approx(scores(detectors["cross-encoder"]), abs=drift)


def test_bf16_scores_pairs_near_the_threshold_again_in_fp32(folders, detectors, monkeypatch):
    detect = paradetect.load(folders["cross-encoder"], backend="bf16")
    exact = scores(detectors["cross-encoder"])
    for threshold in sorted(exact)[5::12]:
        labels = [result["label"] == "paraphrase" for result in detect(PAIRS, threshold=threshold + 1e-5)]
        assert labels == [score >= threshold + 1e-5 for score in exact]
    monkeypatch.setattr(scorer, "RESCORE_LOG_ODDS", 0)
    assert scores(detect) != pytest.approx(exact, abs=1e-4)


@pytest.mark.parametrize(("native", "expected"), [(True, "bf16"), (False, "fp32")])
def test_bf16_is_chosen_only_where_it_is_native(folders, monkeypatch, native, expected):
    monkeypatch.setattr(backends, "has_native_bf16", lambda device: native)
    assert pipeline("paraphrase-detection", model=folders["cross-encoder"]).backend == expected
    assert pipeline("paraphrase-detection", model=folders["cross-encoder"], dtype=torch.float32).backend == "fp32"


def test_a_backend_that_does_not_apply_is_refused(folders):
    with pytest.raises(paradetect.InputError, match="for transformer models"):
        paradetect.load(folders["gru"], backend="onnx")
    with pytest.raises(paradetect.InputError, match="no backend 'fast'"):
        paradetect.load(folders["cross-encoder"], backend="fast")


def test_onnx_runtime_is_told_to_report_nothing_before_it_starts(monkeypatch):
    def at_import(*names):
        raise ImportError(os.environ.get("ORT_DISABLE_TELEMETRY"))

    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    monkeypatch.setattr(onnx_runtime, "require", at_import)
    with pytest.raises(ImportError, match=r"^1$"):
        onnx_runtime.onnx_session(LeanLayers(tiny.cross_encoder()[0]), int8=False)
