import json
import random

import numpy as np
import pytest
import torch
from sklearn.base import clone
from sklearn.model_selection import cross_val_score
from transformers import BertConfig, BertModel, BertTokenizer

from paradetect import InputError
from paradetect.cli.reproduce import _SYSTEMS
from paradetect.judge.transformer import Transformer
from paradetect.reproduction import SYSTEMS, Inputs, reproduce
from paradetect.training import baselines, gru, joint
from paradetect.training.baselines import classifiers, lexical
from paradetect.training.baselines.dependencies import PARSER
from tests import tiny

DATA = tiny.labelled_pairs(120)


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """A folder of toy corpora, with a tiny BERT."""
    folder = tmp_path_factory.mktemp("corpora")
    for name in ("mrpc", "pairs", "glove", "en-fr"):
        (folder / name).mkdir()
    for seed, name in enumerate(["mrpc/msr_paraphrase_train.txt", "mrpc/msr_paraphrase_test.txt", "other.tsv"]):
        pairs = tiny.labelled_pairs(120, seed)
        lines = [f"{label}\t1\t2\t{a}\t{b}" for (a, b), label in zip(pairs.pairs, pairs.labels, strict=True)]
        (folder / name).write_text("\n".join(["Quality\t#1 ID\t#2 ID\t#1 String\t#2 String", *lines]))
    rng = random.Random(0)
    vectors = [" ".join([word, *(f"{rng.gauss():.3f}" for _ in range(8))]) for word in tiny.ENGLISH]
    (folder / "glove/toy.txt").write_text("\n".join(vectors))
    (folder / "en-fr/train-toy.tsv").write_text("\n".join(map("\t".join, tiny.translations(2000))))

    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *tiny.ENGLISH]
    BertTokenizer(vocab={token: index for index, token in enumerate(tokens)}).save_pretrained(folder / "bert")
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 4, "num_attention_heads": 2}
    model = BertModel(BertConfig(vocab_size=len(tokens), **sizes))
    # As it starts, LayerNorm gives every token a mean of zero.
    torch.nn.init.normal_(model.encoder.layer[-1].output.LayerNorm.weight)
    model.save_pretrained(folder / "bert")
    return folder


@pytest.fixture(autouse=True)
def small(monkeypatch):
    monkeypatch.setattr(classifiers, "COMPONENTS", 5)
    sizes = {"embedding_size": 8, "cells": 16, "num_sampled": 0, "batch_size": 16}
    for name in ("small", "translator"):
        monkeypatch.setitem(gru.PRESETS, name, gru.preset(name, **sizes))


def test_overlap_and_both_thresholds_by_hand():
    pairs = [("A b, c d.", "a b c e f g"), ("a b", "c d"), ("a b", "a b")]
    assert lexical.ngram_overlap(pairs, 1).tolist() == [3 / 5, 0, 1]
    assert lexical.ngram_overlap(pairs, 2).tolist() == [2 / 5, 0, 1 / 2]
    strict, loose = (baselines.NgramOverlapClassifier(1, of).fit(pairs, [1, 0, 1]) for of in ("paraphrases", "all"))
    assert (strict.threshold_, loose.threshold_) == pytest.approx((0.8, 1.6 / 3))
    assert (strict.predict(pairs).tolist(), loose.predict(pairs).tolist()) == ([0, 0, 1], [1, 0, 1])


def test_tfkld_weighs_a_word_by_what_sharing_it_says():
    pairs = [("the cat", "the cat")] * 50 + [("the cat", "the dog")] * 50
    fitted = baselines.TfKldVectors(smoothing=0.01).fit(pairs, [1] * 50 + [0] * 50)
    weights = dict(zip(fitted.counter_.get_feature_names_out(), fitted.weights_, strict=True))
    assert weights["cat"] > 5 and weights["the"] < 0.01
    assert "bird" in baselines.TfKldVectors(unlabelled=[("bird", "a")]).fit(pairs, [1, 0] * 50).counter_.vocabulary_


def test_tfkld_can_factorise_without_negative_numbers():
    vectors = baselines.TfKldVectors(8, factorisation="nmf").fit_transform(DATA.pairs, DATA.labels)
    assert vectors.shape == (len(DATA), 16) and vectors.min() >= 0 and vectors.any()
    with pytest.raises(InputError, match="'svd' or 'nmf'"):
        baselines.TfKldVectors(factorisation="pca").fit(DATA.pairs, DATA.labels)


def test_tfkld_can_count_dependency_pairs():
    pytest.importorskip(PARSER, reason=f"to run this test, run `python -m spacy download {PARSER}`")
    pairs = [("The old dog barked.", "A dog barked loudly."), ("Prices rose.", "It rained.")]
    terms = baselines.TfKldVectors(dependencies=True).fit(pairs, [1, 0]).counter_.vocabulary_
    assert {"barked>dog", "dog>old", "old dog"} <= terms.keys()


def test_doc2vec_gives_a_text_one_vector():
    pytest.importorskip("gensim", reason="to run this test, use a Python for which gensim has a build")
    first, second = (baselines.Doc2VecVectors(4, 5).fit(DATA.pairs) for _ in range(2))
    vectors = first.transform(DATA.pairs)
    assert vectors.any() and np.allclose(vectors[::-1], second.transform(DATA.pairs[::-1]), rtol=1e-4, atol=1e-9)


def test_token_means_are_the_last_layers_and_are_computed_once(data, tmp_path, monkeypatch):
    features = baselines.TokenMeans(str(data / "bert"), tmp_path / "kept")
    found = features.fit_transform([("the cat", "the big red dog")])
    model, tokenizer = BertModel.from_pretrained(data / "bert"), BertTokenizer.from_pretrained(data / "bert")
    expected = model(**tokenizer("the cat", return_tensors="pt")).last_hidden_state[0].mean(-1).tolist()
    assert found[0, 0].tolist() == pytest.approx([*expected, 0, 0], abs=0.02)
    monkeypatch.setattr(Transformer, "states", None)
    assert np.array_equal(features.transform([("the cat", "the big red dog")]), found)


def test_the_systems_are_scikit_learn_estimators(data):
    systems = [
        baselines.NgramOverlapClassifier(1, "all"),
        baselines.tfkld_system(),
        baselines.pooled_bert_system(True, str(data / "bert")),
        baselines.bert_system("adaboost", True, str(data / "bert")),
    ]
    for system in systems:
        assert cross_val_score(clone(system), np.array(DATA.pairs), DATA.labels, cv=2).min() > 0.9


def test_the_balance_rises_only_while_both_tasks_improve():
    model = joint.JointModel(torch.nn.Identity(), pair_weight=1, adjustment=2)
    fits = [(90, 0.70), (80, 0.75), (70, 0.74), (75, 0.76), (60, 0.77)]
    assert [model.rebalance(*fit) for fit in fits] == [1, 2, 1, 0.5, 1]
    assert joint.ranking_loss(torch.tensor([0.9, 0.8]), torch.tensor([1, 1])) == 0


def test_joint_training_learns_from_the_pairs_and_says_so(data, tmp_path):
    files = {"data": [str(data / "en-fr/train-toy.tsv")], "pairs": [str(data / "other.tsv")], "vectors": None}
    settings = gru.preset("small", **files, max_steps=60, vector_rate=10, cell_rate=5, pair_weight=3)
    curves = [entry for entry in gru.train_gru(tmp_path, settings)["curves"] if "eval_pair_weight" in entry]
    assert curves[-1]["eval_pair_auc"] > max(0.9, curves[0]["eval_pair_auc"])
    assert curves[-1]["eval_perplexity"] < curves[0]["eval_perplexity"]
    assert len({entry["eval_pair_weight"] for entry in curves}) > 1
    assert "saw labelled pairs" in (tmp_path / "README.md").read_text()


def test_the_compared_runs_take_the_steps_that_their_rows_name(cli, data, tmp_path):
    few = tmp_path / "one-batch.tsv"
    few.write_text("\n".join(map("\t".join, tiny.translations(70))))
    command = ["reproduce", "--output", tmp_path, "--data", data, "--vectors", data / "glove/toy.txt", "--json"]
    _, out, _ = cli(*command, "--translations", few, "--only", "joint", "--steps", 4, "--trials", 1)
    taken = {
        path.parent.name.partition("-")[0]: json.loads(path.read_text())["curves"][-1]["step"]
        for path in tmp_path.glob("steps/*/training.json")
    }
    assert taken["alone"] > taken["joint"] == 4 and taken["trial"] == 2
    assert f"Translation alone, {taken['alone']} steps: cosine" in [row["name"] for row in json.loads(out)]


def test_the_command_writes_every_table_and_figure_and_keeps_its_steps(cli, data, tmp_path, monkeypatch):
    monkeypatch.setitem(classifiers._FOREST_SPACE, "n_estimators", [5])
    command = ["reproduce", "--output", tmp_path, "--data", data, "--bert", data / "bert", "--json"]
    command += ["--vectors", data / "glove/toy.txt", "--full", "--steps", 6, "--trials", 2]
    command += [part for name in ("paws", "qqp", "pan") for part in (f"--{name}", data / "other.tsv")]
    status, out, err = cli(*command)
    assert status == 0, err
    rows = json.loads(out)
    assert {row["system"] for row in rows} == SYSTEMS.keys() - {"siamese", "translation"}
    assert rows[0]["published"] == {"accuracy": 0.6595, "precision": 0.8028, "f1": 0.7163} and rows[0]["accuracy"] == 1
    page = (tmp_path / "results.md").read_text()
    for number in range(4, 9):
        assert f"](figure-{number}.png)" in page and (tmp_path / f"figure-{number}.png").exists()
    assert "**Left out** Twitter" in page

    status, again, err = cli(*command)
    assert json.loads(again) == rows and "Measuring" not in err and "Saved the model" not in err
    assert cli("reproduce", "--output", tmp_path, "--mrpc", data / "mrpc", "--only", "ngram")[1].count("-gram, ") == 10
    assert (tmp_path / "results.md").read_text() == page


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--only", "ngram,elmo"], "no system 'elmo'"),
        (["--only", ","], "--only names no system"),
        (["--mrpc", "absent"], "no file absent"),
        (["--data", "absent"], "Check --data"),
        ([], "did not write"),
    ],
)
def test_the_command_refuses_in_one_line(cli, tmp_path, arguments, message):
    (tmp_path / "results.md").write_text("My own notes.")
    status, _, err = cli("reproduce", "--output", tmp_path, *arguments)
    assert (status, len(err.splitlines())) == (2, 1) and message in err


def test_a_lone_name_is_one_system_and_a_lone_path_one_file(data, tmp_path):
    inputs = Inputs(mrpc=str(data / "mrpc"), glove=data / "glove/toy.txt")
    assert inputs.glove == (str(data / "glove/toy.txt"),)
    assert [row["system"] for row in reproduce(tmp_path, inputs, only="ngram")] == ["ngram"] * 10


def test_the_help_names_every_system():
    assert _SYSTEMS.split(", ") == list(SYSTEMS)


@pytest.mark.real_data
def test_the_ngram_table_lands_near_the_report(cli, shared_data, tmp_path):
    rows = json.loads(cli("reproduce", "--output", tmp_path, "--data", shared_data, "--only", "ngram", "--json")[1])
    assert [row["name"] for row in rows[:5]] == [f"{n}-gram, mean of all pairs" for n in range(1, 6)]
    for row in rows[:5]:
        assert row["pairs"] == 1725 and row["accuracy"] == pytest.approx(row["published"]["accuracy"], abs=0.02)
