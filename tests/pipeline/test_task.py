import copy
import itertools
import json
import os
import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor

import datasets
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from transformers import pipeline

import paradetect
from paradetect import InputError, UnknownTextWarning
from paradetect.pipeline import base
from paradetect.pipeline.batching import batches_by_length
from paradetect.pipeline.focus import spell_out_notation, without_shared_sentences
from tests import tiny
from tests.close import close_to

A, B = tiny.PAIRS[1]
sentences = st.lists(st.sampled_from(tiny.ENGLISH), min_size=1, max_size=12).map(" ".join)


@pytest.fixture(params=list(tiny.BUILDERS), scope="module")
def detect(request, detectors):
    return detectors[request.param]


def scores(results):
    return [result["score"] for result in results]


def test_a_result_is_the_models_own_probability(detect):
    result = detect(A, B)
    expected = tiny.probability(detect.model, detect.tokenizer, A, B)
    label = "paraphrase" if expected >= 0.5 else "not_paraphrase"
    assert result == {"label": label, "score": pytest.approx(expected, abs=1e-5), "truncated": False}


def test_every_input_shape(detect):
    one = detect(A, B)
    assert detect((A, B)) == detect({"text": A, "text_pair": B}) == detect(text=A, text_pair=B) == one
    expected = pytest.approx([detect(*pair)["score"] for pair in tiny.PAIRS], abs=1e-5)
    texts, text_pairs = zip(*tiny.PAIRS, strict=True)
    dataset = datasets.Dataset.from_dict({"text": texts, "text_pair": text_pairs, "id": [1, 2, 3]})
    mixed = [tiny.PAIRS[0], list(tiny.PAIRS[1]), dataset[2]]
    for many in (tiny.PAIRS, tuple(tiny.PAIRS), mixed, dataset, np.array(tiny.PAIRS)):
        assert isinstance(detect(many), list) and scores(detect(many)) == expected
    for stream in (iter(tiny.PAIRS), zip(texts, text_pairs, strict=True), dataset.to_iterable_dataset()):
        assert scores(detect(stream)) == expected
    assert detect([]) == [] == list(detect(iter([])))


@pytest.mark.parametrize(
    "column",
    [
        list,
        tuple,
        iter,
        np.array,
        lambda texts: pd.Series(texts, index=[9, 4, 7]),
        lambda texts: datasets.Dataset.from_dict({"text": texts})["text"],
    ],
)
def test_two_lists_give_a_list(detectors, column):
    texts, other_texts = map(list, zip(*tiny.PAIRS, strict=True))
    assert detectors["gru"](column(texts), column(other_texts)) == detectors["gru"](tiny.PAIRS)
    assert detectors["gru"](texts[:1], other_texts[:1]) == detectors["gru"](tiny.PAIRS[:1])
    assert detectors["gru"]([], []) == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["one text"], "One text is not a pair"),
        ([["a", "b"]], "Item 0 is one text"),
        ([("a", "b", "c")], "has 3 parts"),
        ([[("a", "b"), ("a",)]], "Item 1 has 1 parts"),
        ([[("a", "b"), ("a", " \u200b")]], "Item 1's second text is empty"),
        ([[("a", "b"), (float("nan"), "b")]], "Item 1's first text is of type float"),
        (["a", None], "second text is None"),
        ([["a", "b"], ["c"]], "hold 2 and 1 texts"),
        ([["a", "b"], "cd"], "second argument is of type str"),
        (["ab", ["c", "d"]], "first argument is of type str"),
        ([["a", "b"], ["c", None]], "Item 1's second text is None"),
        ([{"a", "b"}, ["c", "d"]], "of type set"),
        ([pd.DataFrame({"a": ["x"]}), ["c"]], "of type DataFrame"),
        ([{"text": "a"}], "needs 'text' and 'text_pair'"),
        ([[{"a", "b"}]], "Item 0 is of type set"),
        ([7], "of type int"),
        (["a", "\ud83d"], "surrogate"),
        (["a", "b" * 1_000_001], "past the limit"),
    ],
)
def test_bad_input_is_named(detectors, arguments, message):
    with pytest.raises(InputError, match=message):
        detectors["gru"](*arguments)


@pytest.mark.parametrize("options", [{"threshold": 1.5}, {"threshold": float("nan")}, {"batch_size": 0}, {"top_k": 2}])
def test_bad_options_are_refused(detectors, options):
    with pytest.raises(InputError):
        detectors["gru"](A, B, **options)


def test_a_mistyped_option_of_load_lists_the_known_ones():
    with pytest.raises(InputError, match=r"no option 'treshold'.*threshold, explain"):
        paradetect.load("ensemble", treshold=0.9)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda detect: pickle.loads(pickle.dumps(detect))])
@pytest.mark.parametrize(("name", "backend"), [*((name, "auto") for name in tiny.BUILDERS), ("cross-encoder", "onnx")])
def test_a_copy_keeps_the_scores_and_the_options(folders, duplicate, name, backend):
    detect = paradetect.load(folders[name], backend=backend, threshold=0.01, explain=True, device="cpu")
    expected = detect(tiny.PAIRS)
    copied = duplicate(detect)
    assert copied.backend == detect.backend and copied(tiny.PAIRS) == close_to(expected)


def test_a_data_set_is_mapped_in_several_processes(detectors, monkeypatch):
    # `map` leaves a plain dict in its place, which libraries and child processes would not see in later tests.
    monkeypatch.setattr("os.environ", os.environ)
    detect = detectors["cross-encoder"]
    pairs = tiny.labelled_pairs(8).pairs
    dataset = datasets.Dataset.from_list([{"a": a, "b": b} for a, b in pairs])
    expected = scores(detect(pairs))
    mapped = dataset.map(lambda batch: {"score": scores(detect(batch["a"], batch["b"]))}, batched=True, num_proc=2)
    assert list(mapped["score"]) == pytest.approx(expected, abs=1e-5)


@given(pairs=st.lists(st.tuples(sentences, sentences), min_size=1, max_size=8))
def test_neither_order_nor_batch_nor_spacing_changes_a_score(detect, pairs):
    together = detect(pairs)
    assert detect([(f"\u200b {b}", a.replace(" ", "\u00a0")) for a, b in pairs]) == together
    assert scores(detect(pairs, batch_size=1)) == pytest.approx(scores(together), abs=1e-5)


def test_identical_texts_score_exactly_one(detect):
    assert detect("Cafe\u0301  你好 " * 600, "Café 你好 " * 600) == {
        "label": "paraphrase",
        "score": 1,
        "truncated": False,
    }


@pytest.mark.parametrize("pair", [("5 MW", "5 mW"), ("the Cat", "the cat")])
def test_texts_that_differ_in_case_reach_a_transformer_as_they_are(detectors, pair):
    detect = detectors["cross-encoder"]
    expected = tiny.probability(detect.model, detect.tokenizer, *pair)
    assert detect(*pair)["score"] == pytest.approx(expected, abs=1e-5)
    assert expected != pytest.approx(tiny.probability(detect.model, detect.tokenizer, pair[1], pair[1]), abs=1e-4)


def test_repeats_and_both_orders_cost_one_forward_pass(detectors):
    rows = []
    head = detectors["cross-encoder"].model.classifier
    with head.register_forward_hook(lambda module, inputs, output: rows.append(len(output))):
        detectors["cross-encoder"]([(A, B), (B, A), (A, B)])
    assert rows == [1]


def test_an_endless_iterator_is_read_a_window_at_a_time(detectors, monkeypatch):
    monkeypatch.setattr(base, "WINDOW", 4)
    counter = itertools.count()
    results = detectors["gru"]((A, B) for _ in counter)
    assert len(list(itertools.islice(results, 6))) == 6
    assert next(counter) == 8


def test_the_threshold_changes_the_label_and_not_the_score(folders):
    detect = pipeline("paraphrase-detection", model=folders["gru"], threshold=1.0)
    strict = detect(A, B)
    assert strict["label"] == "not_paraphrase"
    assert detect(A, B, threshold=strict["score"]) == strict | {"label": "paraphrase"}


def test_text_past_the_models_length_is_flagged(detect):
    long, short = detect([("the cat " * 600 + "red", "the cat " * 600 + "big"), (A, B)])
    assert long["truncated"] and not short["truncated"]


def test_threads_do_not_disturb_each_other(detect):
    pairs = [(A, B), ("the cat " * 600, "big dog " * 600)] * 12
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(detect, pairs)) == close_to([detect(pair) for pair in pairs])


@pytest.mark.parametrize(
    "pair",
    [
        ("你好 世界", "再见 朋友"),
        ("the cat 👍", "the cat 👎"),
        ("the cat", "Привет мир"),
        ("the big cat", "the big cat 👎"),
    ],
)
def test_unknown_text_warns_and_never_matches(detect, pair):
    with pytest.warns(UnknownTextWarning):
        result = detect(*pair)
    assert result["label"] == "not_paraphrase" and "vocabulary" in result["warning"]


@pytest.mark.filterwarnings("ignore::paradetect.SeveralSentencesWarning")
def test_a_shared_opening_does_not_hide_unknown_text(detectors):
    shared = "The cat sees the dog. " * 12
    with pytest.warns(UnknownTextWarning):
        assert detectors["ensemble"](f"{shared}Да, мы согласны.", f"{shared}Нет, никогда!")["label"] == "not_paraphrase"


def test_explain_gives_the_ensembles_inputs(detectors):
    result = detectors["ensemble"]("the 2 cat", "the big 3 cat", explain=True)
    assert result["features"]["length_difference"] == 1 and len(result["features"]) == 6
    alone = detectors["gru"]("the 2 cat", "the big 3 cat", explain=True)["similarity"]
    assert list(result["members"]) == ["gru", "siamese"] and result["members"]["gru"] == pytest.approx(alone)
    log_odds = sum(result["contributions"].values()) + detectors["ensemble"].model.regression.bias.item()
    assert result["score"] == pytest.approx(1 / (1 + np.exp(-log_odds)), abs=1e-6)
    assert json.loads(json.dumps(result)) == result


@pytest.mark.filterwarnings("ignore::paradetect.UnknownTextWarning")
def test_differences_count_in_the_texts_as_given(detect):
    result = detect("the\u200b  cat sees 12 dog", "The cat sees 13 dog.", explain=True)
    assert result["differences"] == [{"kind": "number", "text": [15, 17], "text_pair": [13, 15]}]


def classifier(tmp_path, labels, headless=False):
    model, tokenizer = tiny.cross_encoder(labels)
    for part in (model.deberta if headless else model, tokenizer):
        part.save_pretrained(tmp_path)
    return model, tokenizer


@pytest.mark.parametrize(
    ("labels", "options", "positive"),
    [
        (("not_equivalent", "equivalent"), {}, 1),
        (("Duplicate", "Not duplicate"), {}, 0),
        (("LABEL_0", "LABEL_1"), {"positive_label": "LABEL_0"}, 0),
    ],
)
def test_another_publishers_classifier_keeps_its_probabilities(tmp_path, labels, options, positive):
    second = tiny.probability(*classifier(tmp_path, labels), A, B)
    detect = pipeline("paraphrase-detection", model=tmp_path, backend="fp32", **options)
    assert detect(A, B)["score"] == pytest.approx(second if positive else 1 - second, abs=1e-5)
    detect.save_pretrained(tmp_path / "saved")
    assert paradetect.load(str(tmp_path / "saved"), backend="fp32")(A, B) == close_to(detect(A, B))


@pytest.mark.parametrize(
    ("labels", "headless", "message"),
    [
        (("no", "yes"), True, "no classification head"),
        (("negative", "neutral", "positive"), False, "3 labels"),
        (("LABEL_0", "LABEL_1", "LABEL_2"), False, "positive_label"),
        (("entailment", "b", "c", "d"), False, "4 labels"),
        (("LABEL_0", "LABEL_1"), False, "positive_label"),
        (("NEGATIVE", "POSITIVE"), False, "positive_label"),
    ],
)
def test_a_model_that_cannot_judge_pairs_is_refused(tmp_path, labels, headless, message):
    classifier(tmp_path, labels, headless)
    with pytest.raises(InputError, match=message):
        pipeline("paraphrase-detection", model=tmp_path)


def test_a_config_that_promises_a_head_does_not_get_a_random_one(tmp_path, folders):
    classifier(tmp_path, ("no", "yes"), headless=True)
    shutil.copy(f"{folders['cross-encoder']}/config.json", tmp_path)
    with pytest.raises(InputError, match="lacks weights"):
        pipeline("paraphrase-detection", model=tmp_path)


def test_an_unknown_bundled_name_lists_the_known_ones():
    with pytest.raises(InputError, match=r"default, default-0\.1, ensemble, gru, matching, .*, strict-small"):
        paradetect.checkpoint("bert")


@given(st.lists(st.integers(1, 50)), st.integers(1, 120))
def test_batches_hold_every_row_once_within_the_token_budget(lengths, budget):
    batches = list(batches_by_length(lengths, budget))
    assert sorted(row for batch in batches for row in batch) == list(range(len(lengths)))
    assert all(len(batch) == 1 or len(batch) * max(lengths[row] for row in batch) <= budget for batch in batches)


def test_long_texts_are_judged_on_the_sentences_that_differ():
    shared = "The cat sees the dog. " * 12
    assert without_shared_sentences(f"{shared}Dr. Li won. {shared}End.", f"{shared}Dr. Li lost. {shared}End.") == (
        "Dr. Li won.",
        "Dr. Li lost.",
    )
    assert without_shared_sentences(f"{shared}End.", f"{shared}End. More.") == ("End.", "End. More.")
    assert without_shared_sentences("Hello. It won.", "Hello. It lost.") == ("Hello. It won.", "Hello. It lost.")


def test_notation_that_nfkc_would_merge_is_spelt_out():
    assert spell_out_notation("10² 10⁻³ 1½ 101₂ H₂O") == "10^2 10^−3 1 ½ 101_2 H₂O"


def test_a_very_long_pair_is_cut_before_the_tokenizer_combines_its_leftovers(detectors, monkeypatch):
    detect, leftovers = detectors["cross-encoder"], []
    tokenize = detect.scorer._tokenize

    def counting(pairs, **options):
        encoded = tokenize(pairs, **options)
        leftovers.extend(len(encoding.overflowing) for encoding in encoded.encodings)
        return encoded

    monkeypatch.setattr(detect.scorer, "_tokenize", counting)
    short, long = (detect("the cat " * repeats, "a red dog " * repeats) for repeats in (200, 3000))
    assert long == short and long["truncated"] and max(leftovers) < 1000
