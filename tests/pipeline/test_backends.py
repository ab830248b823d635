import os
import subprocess
import sys
import threading
from dataclasses import replace

import pytest
import torch
from transformers import pipeline

import paradetect
from paradetect.modeling.lean_deberta import LeanLayers, lean_logits
from paradetect.pipeline import backends, onnx_runtime, workers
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


@pytest.fixture
def three_threads(monkeypatch):
    before = torch.get_num_threads()
    monkeypatch.setattr(workers, "_cpu_limit", lambda: 3)
    torch.set_num_threads(3)
    yield
    torch.set_num_threads(before)


def test_batches_run_side_by_side_on_one_thread_each_within_a_containers_limit(three_threads, monkeypatch):
    monkeypatch.setattr(workers, "_cpu_limit", lambda: 2)
    both_started = threading.Barrier(2, timeout=30)

    def work(batch):
        both_started.wait()
        return batch, torch.get_num_threads(), threading.get_ident()

    batches, threads, idents = zip(*workers.map_on_cores(work, range(8)), strict=True)
    assert (batches, set(threads), len(set(idents))) == (tuple(range(8)), {1}, 2)
    assert torch.get_num_threads() == 3


@pytest.mark.parametrize("backend", ["fp32", "onnx"])
def test_scores_stay_the_same_when_threads_share_out_the_batches(folders, detectors, three_threads, backend):
    detect = paradetect.load(folders["cross-encoder"], backend=backend, device="cpu")
    expected = scores(detectors["cross-encoder"])
    for batch_size in (1, 7, None):
        assert scores(detect, batch_size=batch_size) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(("backend", "drift"), [("bf16", 0.05), ("onnx", 1e-5), ("onnx-int8", 0.1)])
def test_each_backend_stays_near_fp32(folders, detectors, backend, drift):
    detect = paradetect.load(folders["cross-encoder"], backend=backend, device="cpu")
    assert detect.backend == backend
    assert scores(detect) == pytest.approx(scores(detectors["cross-encoder"]), abs=drift)


def test_a_score_in_eight_bits_does_not_depend_on_the_rest_of_its_batch(folders):
    detect = paradetect.load(folders["cross-encoder"], backend="onnx-int8", device="cpu")
    detect.scorer.backend = replace(detect.scorer.backend, margin=0)
    assert scores(detect, batch_size=1) == pytest.approx(scores(detect), abs=1e-3)


@pytest.mark.parametrize("backend", ["bf16", "onnx-int8"])
def test_pairs_near_a_half_are_scored_again_in_fp32_and_no_threshold_moves_a_score(backend):
    torch.manual_seed(0)
    model, tokenizer = tiny.cross_encoder()
    exact = paradetect.ParaphraseDetectionPipeline(model, tokenizer, backend="fp32", device="cpu")
    model.classifier.bias.data[1] -= torch.tensor(scores(exact)).median().logit()
    expected = torch.tensor(scores(exact))
    detect = paradetect.ParaphraseDetectionPipeline(model, tokenizer, backend=backend, device="cpu")
    detect.scorer.backend = replace(detect.scorer.backend, margin=expected.logit().abs().median().item())

    found = scores(detect)
    drift, distance = (torch.tensor(found) - expected).abs(), expected.logit().abs()
    assert drift[distance < distance.quantile(0.2)].max() < 1e-5 < drift[distance > distance.quantile(0.8)].max()
    for threshold in sorted(found)[::12]:
        assert scores(detect, threshold=threshold) == found


@pytest.mark.parametrize(("native", "expected"), [(True, "bf16"), (False, "fp32")])
def test_bf16_is_chosen_only_where_it_is_native(folders, monkeypatch, native, expected):
    monkeypatch.setattr(backends, "has_native_bf16", lambda device: native)
    assert pipeline("paraphrase-detection", model=folders["cross-encoder"]).backend == expected
    assert pipeline("paraphrase-detection", model=folders["cross-encoder"], dtype=torch.float32).backend == "fp32"


def test_eight_bits_are_chosen_only_for_a_model_that_was_measured_with_them(monkeypatch):
    model, _ = tiny.cross_encoder()
    assert backends.make_backend(model, "auto").name != "onnx-int8"
    setattr(model.config, backends.INT8_MARGIN_KEY, 0.25)
    chosen = backends.make_backend(model, "auto")
    assert (chosen.name, chosen.margin) == ("onnx-int8", 0.25)
    monkeypatch.setattr(backends, "has_onnx_runtime", lambda: False)
    assert backends.make_backend(model, "auto").name != "onnx-int8"


def test_a_backend_that_does_not_apply_is_refused(folders):
    with pytest.raises(paradetect.InputError, match="for transformer models"):
        paradetect.load(folders["gru"], backend="onnx")
    with pytest.raises(paradetect.InputError, match="no backend 'fast'"):
        paradetect.load(folders["cross-encoder"], backend="fast")


def test_onnx_runtime_is_told_to_report_nothing_before_it_starts(monkeypatch):
    def at_import(name, *_):
        seen = subprocess.check_output([sys.executable, "-c", "import os; print(os.getenv('ORT_DISABLE_TELEMETRY'))"])
        raise ImportError(f"{name} {seen.decode().strip()}")

    os.unsetenv("ORT_DISABLE_TELEMETRY")
    monkeypatch.setattr("os.environ", {})  # as `datasets` leaves it, cut off from the process's own
    monkeypatch.setattr(onnx_runtime, "require", at_import)
    with pytest.raises(ImportError, match=r"^onnxruntime 1$"):
        onnx_runtime._session(b"", threads=1)
