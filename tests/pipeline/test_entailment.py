"""An NLI classifier as the pipeline's model: asked both ways, and giving a relation."""

import json

import pytest
import torch
from transformers import pipeline

import paradetect
from paradetect import InputError, UnknownTextWarning
from paradetect.judge.ray_tasks import ScoreTask
from tests import tiny
from tests.close import close_to

PAIRS = [pair for pair in tiny.labelled_pairs(60).pairs if pair[0] != pair[1]]
A, B = tiny.PAIRS[1]
RELATIONS = {(True, True): "same", (True, False): "drops", (False, True): "adds", (False, False): "differs"}


def save(folder, labels=tiny.NLI_LABELS, always_entails=False):
    model, tokenizer = tiny.entailment_model(labels)
    if always_entails:
        with torch.no_grad():
            model.classifier.bias[1] = 100
    for part in (model, tokenizer):
        part.save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return save(tmp_path_factory.mktemp("nli"))


@pytest.fixture(scope="module")
def detect(folder):
    return pipeline("paraphrase-detection", model=folder, backend="fp32")


@pytest.fixture(scope="module")
def credulous(tmp_path_factory):
    return paradetect.load(save(tmp_path_factory.mktemp("yes"), always_entails=True))


def both_ways(detect, pair, label=1):
    return [tiny.probability(detect.model, detect.tokenizer, *texts, label) for texts in (pair, pair[::-1])]


@pytest.fixture(scope="module")
def threshold(detect):
    """Between the two middle probabilities, so that about half of the directions are entailments."""
    probabilities = sorted(value for pair in PAIRS for value in both_ways(detect, pair))
    return sum(probabilities[len(PAIRS) - 1 : len(PAIRS) + 1]) / 2


def test_the_score_is_the_lower_direction_and_the_relation_says_which_hold(detect, threshold):
    results = detect(PAIRS, threshold=threshold)
    for pair, result in zip(PAIRS, results, strict=True):
        forward, backward = both_ways(detect, pair)
        relation = RELATIONS[forward >= threshold, backward >= threshold]
        assert result == {
            "label": "paraphrase" if relation == "same" else "not_paraphrase",
            "score": pytest.approx(min(forward, backward), abs=1e-4),
            "truncated": False,
            "relation": relation,
        }
    assert {result["relation"] for result in results} == set(RELATIONS.values())


def test_swapping_the_texts_swaps_drops_and_adds_and_keeps_the_score(detect, threshold):
    opposite = {"drops": "adds", "adds": "drops", "same": "same", "differs": "differs"}
    expected = [result | {"relation": opposite[result["relation"]]} for result in detect(PAIRS, threshold=threshold)]
    assert detect([pair[::-1] for pair in PAIRS], threshold=threshold) == expected


@pytest.mark.parametrize(
    ("labels", "options", "index"),
    [
        (("ENTAILMENT", "NEUTRAL", "CONTRADICTION"), {}, 0),
        (("Contradiction", "Neutral", "Entailment"), {}, 2),
        (("entailment", "not_entailment"), {}, 0),
        (("LABEL_0", "LABEL_1", "LABEL_2"), {"positive_label": "LABEL_2"}, 2),
        (("LABEL_0", "LABEL_1", "LABEL_2"), {"positive_label": "2"}, 2),
    ],
)
def test_the_entailment_label_is_found_and_remembered(tmp_path, labels, options, index):
    detect = paradetect.load(save(tmp_path, labels), backend="fp32", **options)
    result = detect(A, B)
    assert detect.is_entailment_model
    assert result["score"] == pytest.approx(min(both_ways(detect, (A, B), index)), abs=1e-5)
    assert ScoreTask.like(detect, 0.5).load()(A, B) == close_to(result)
    detect.save_pretrained(tmp_path / "saved")
    assert paradetect.load(str(tmp_path / "saved"), backend="fp32")(A, B) == close_to(result)


def test_positive_label_still_makes_a_paraphrase_model_of_two_entailment_labels(tmp_path):
    detect = paradetect.load(save(tmp_path, ("entailment", "not_entailment")), backend="fp32", positive_label=0)
    detect.save_pretrained(tmp_path / "saved")
    for one in (detect, paradetect.load(str(tmp_path / "saved"), backend="fp32"), ScoreTask.like(detect, 0.5).load()):
        assert not one.is_entailment_model
        for pair in PAIRS[:4]:
            assert set(one(*pair)) == {"label", "score", "truncated"}
            assert one(*pair)["score"] == pytest.approx(both_ways(detect, sorted(pair), 0)[0], abs=1e-5)


def test_identical_texts_are_the_same_however_long(detect):
    assert detect("the  cat " * 200, "the cat " * 200, threshold=1) == {
        "label": "paraphrase",
        "score": 1,
        "truncated": False,
        "relation": "same",
    }


@pytest.mark.parametrize("threshold", [0, 0.1, 0.5])
def test_what_the_model_did_not_read_is_never_the_same(credulous, threshold):
    assert credulous(A, B, threshold=threshold)["relation"] == "same"
    with pytest.warns(UnknownTextWarning):
        unreadable = credulous("the cat 👍", "the cat 👎", threshold=threshold)
    cut = credulous("the cat. " * 60 + "red", "the cat. " * 60 + "big", threshold=threshold)
    for result in (unreadable, cut):
        assert (result["label"], result["relation"], result["score"]) == ("not_paraphrase", "differs", 0)
    assert cut["truncated"]


def test_a_text_that_was_cut_may_still_entail_a_short_one(credulous):
    long = "the cat sees the dog " * 40
    assert [result["relation"] for result in credulous([(long, A), (A, long)])] == ["drops", "adds"]


def test_our_own_entailment_model_reads_the_sentences_that_two_texts_share(folder):
    model, tokenizer = tiny.entailment_model()
    model.config.paradetect_format_version = 1
    model.config.max_position_embeddings = tokenizer.model_max_length = 512
    detect = paradetect.ParaphraseDetectionPipeline(model, tokenizer, backend="fp32")
    shared = "The small bird likes the water. " * 8
    pair = (shared + "The cat sees the dog.", shared + "The tree.")
    assert detect(*pair)["score"] == pytest.approx(min(both_ways(detect, pair)), abs=1e-5)


def test_one_direction_alone(detect, detectors):
    judgements = detect.scorer.entailment([(A, B), (B, A), (A, A), ("the cat " * 99, A), ("你好", A)])
    assert [one.score for one in judgements[:3]] == pytest.approx([*both_ways(detect, (A, B)), 1], abs=1e-5)
    assert [(one.truncated, one.unreadable) for one in judgements[2:]] == [(False, False), (True, False), (False, True)]
    with pytest.raises(InputError, match="does not judge entailment"):
        detectors["cross-encoder"].scorer.entailment([(A, B)])


@pytest.mark.parametrize(("backend", "drift"), [("bf16", 0.1), ("onnx", 1e-4), ("onnx-int8", 0.1)])
def test_each_backend_stays_near_fp32(folder, detect, backend, drift):
    results = paradetect.load(folder, backend=backend, device="cpu")(PAIRS)
    assert [one["score"] for one in results] == pytest.approx([one["score"] for one in detect(PAIRS)], abs=drift)
    assert {one["relation"] for one in results} <= set(RELATIONS.values())


def test_the_score_command_shows_the_relation(cli, folder, detect):
    assert f"relation: {detect(A, B)['relation']}" in cli("score", A, B, "--model", folder, "--backend", "fp32")[1]


def test_evaluate_counts_the_verdicts_of_both_directions(cli, folder, detect, threshold, tmp_path):
    labels = [int(min(both_ways(detect, pair)) >= threshold) for pair in PAIRS]
    rows = [f"{a},{b},{label}" for (a, b), label in zip(PAIRS, labels, strict=True)]
    (tmp_path / "pairs.csv").write_text("\n".join(["text,text_pair,label", *rows]))
    options = ("--model", folder, "--backend", "fp32", "--threshold", threshold, "--json")
    assert set(labels) == {0, 1}
    assert json.loads(cli("evaluate", tmp_path / "pairs.csv", *options)[1])["accuracy"] == 1


@pytest.mark.parametrize("remembered", [None, "entailment"])
def test_a_cross_encoder_trained_from_it_is_a_paraphrase_model(cli, folder, labelled_file, tmp_path, remembered):
    paradetect.load(folder, positive_label=remembered).save_pretrained(tmp_path / "start")
    options = ("--from", tmp_path / "start", "--data", labelled_file, "--epochs", 1)
    status, _, err = cli("train", "cross-encoder", "--output", tmp_path / "model", *options)
    assert status == 0, err
    trained = paradetect.load(tmp_path / "model")
    assert not trained.is_entailment_model and "relation" not in trained(A, B)
