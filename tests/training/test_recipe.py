"""The recipes as Python functions: keywords, settings, and data in memory."""

import inspect
import pickle

import datasets
import numpy as np
import pandas as pd
import pytest

from paradetect import InputError, training
from paradetect.training.data.corpora import read_translations
from paradetect.training.data.in_memory import with_data_checked
from paradetect.training.run import Run
from paradetect.training.settings import GRU_PRESETS
from tests import tiny
from tests.close import close_to

DATA = tiny.labelled_pairs(200)  # the rows of `labelled_file`
TRIPLES = [(*pair, label) for pair, label in zip(DATA.pairs, DATA.labels, strict=True)]
DICTS = [{"question1": a, "question2": b, "is_duplicate": label} for a, b, label in TRIPLES]
NO_MEMBERS = {"gru": None, "siamese": None}
TINY_GRU = {"embedding_size": 4, "cells": 8, "num_sampled": 0, "max_steps": 2}
SENTENCES = tiny.translations(60)
RECIPES = ["train_siamese", "train_gru", "train_ensemble", "train_cross_encoder", "train_strict"]


@pytest.fixture(scope="module")
def from_the_file(labelled_file, tmp_path_factory):
    settings = training.EnsembleSettings([str(labelled_file)], **NO_MEMBERS)
    return training.train_ensemble(tmp_path_factory.mktemp("ensemble"), settings)


@pytest.mark.parametrize(
    "keywords",
    [
        {"data": TRIPLES},
        {"data": tuple(TRIPLES)},
        {"data": DICTS},
        {"data": DATA.pairs, "labels": np.array(DATA.labels)},
        {"data": pd.DataFrame(DICTS)},
        {"data": pd.DataFrame(TRIPLES, columns=["x", "y", "z"])[["z", "x", "y"]], "columns": [2, 3, 1]},
        {"data": datasets.Dataset.from_list(DICTS)},
    ],
)
def test_pairs_in_memory_train_as_their_file_does_and_leave_no_text(from_the_file, tmp_path, keywords):
    record = training.train_ensemble(output=tmp_path, **keywords, **NO_MEMBERS)
    assert record["figures"] == close_to(from_the_file["figures"])
    assert record["settings"]["data"] == ["200 pairs in memory"]
    card = (tmp_path / "README.md").read_text()
    longest = max((text for text, _ in DATA.pairs), key=len)
    assert "`200 pairs in memory`" in card and longest not in card + (tmp_path / "training.json").read_text()


def test_a_lone_path_is_one_file_and_a_generator_is_read_once(from_the_file, labelled_file, tmp_path):
    forms = [labelled_file, str(labelled_file), labelled_file.parent.glob("*.jsonl"), iter(TRIPLES)]
    for number, data in enumerate(forms):
        record = training.train_ensemble(tmp_path / str(number), data=data, seed=np.int64(0), **NO_MEMBERS)
        assert record["figures"] == close_to(from_the_file["figures"])


def test_a_row_in_memory_that_is_left_out_is_reported(tmp_path, capsys):
    record = training.train_ensemble(tmp_path, data=[*TRIPLES, ("", "b", 1)], **NO_MEMBERS)
    assert record["examples"] == 200 and "row 200: the first text is empty" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "keywords", "message"),
    [
        ("train_siamese", {"data": DATA.pairs}, "no labels: give labels="),
        ("train_siamese", {"data": [*TRIPLES, ("a", "b", "maybe")]}, "unknown label"),
        ("train_siamese", {"data": TRIPLES[:3]}, "at least 5 of each"),
        ("train_siamese", {"data": "pairs.csv", "labels": [1]}, "leave out labels="),
        ("train_siamese", {"data": None}, "data= cannot be None"),
        ("train_siamese", {"settings": TRIPLES}, "give data as data="),
        ("train_siamese", {"epochs": 0}, "epochs= must be above 0"),
        ("train_siamese", {"epochs": 1.5}, "epochs= must be a whole number"),
        ("train_siamese", {"margin": float("nan")}, "margin= must be above 0"),
        ("train_gru", {"optimizer": "lion"}, "optimizer= is sgd or adam"),
        ("train_gru", {"preset": "huge"}, "no preset 'huge'"),
        ("train_gru", {"preset": "paper", "settings": training.GruSettings()}, "leave out preset="),
        ("train_gru", {"data": TRIPLES}, "3 parts"),
        ("train_gru", {"data": [("cat", 1)]}, "no text"),
        ("train_gru", {"data": [{"en": "cat", "de": "Katze"}]}, "set languages="),
        ("train_cross_encoder", {"sentences": DATA.pairs}, "sentences= takes a path"),
    ],
)
def test_a_mistake_is_worded_for_python(tmp_path, name, keywords, message):
    with pytest.raises(InputError, match=message) as caught:
        getattr(training, name)(tmp_path, **keywords)
    assert "--" not in str(caught.value)


@pytest.mark.parametrize("name", RECIPES)
def test_every_keyword_is_named_typed_and_documented(name):
    recipe = getattr(training, name)
    parameters = inspect.signature(recipe).parameters
    assert {"output", "settings", "data", "labels", "seed"} < set(parameters)
    for parameter in parameters.values():
        assert parameter.kind != parameter.VAR_KEYWORD and parameter.annotation is not parameter.empty
        assert f"\n    {parameter.name}: " in recipe.__doc__
    assert pickle.loads(pickle.dumps(recipe)) is recipe
    with pytest.raises(TypeError, match="epoch"):
        recipe("out", epoch=1)


@pytest.mark.parametrize(
    "data",
    [
        SENTENCES,
        [{"fr": b, "en": a} for a, b in SENTENCES],
        pd.DataFrame(SENTENCES, columns=["sentence", "translation"]),
        datasets.Dataset.from_list([{"id": "x", "translation": {"en": a, "fr": b}} for a, b in SENTENCES]),
    ],
)
def test_translations_in_memory_read_alike(data):
    (source,) = with_data_checked(training.GruSettings(data=data), None).data
    assert read_translations(source, ("en", "fr")) == SENTENCES


def test_the_gru_trains_from_memory_with_the_commands_preset(tmp_path):
    data = {"data": SENTENCES, "dev": SENTENCES[:5], "test": SENTENCES[:6], "pairs": DATA.pairs, "labels": DATA.labels}
    record = training.train_gru(tmp_path, **data, **TINY_GRU, vectors=None)
    settings = record["settings"]
    assert (settings["data"], settings["test"]) == (["60 translations in memory"], "6 translations in memory")
    assert settings["optimizer"] == GRU_PRESETS["small"].optimizer == "adam" and "test_bleu" in record["figures"]


def interrupt(*arguments, **keywords):
    raise KeyboardInterrupt


def test_a_stopped_run_goes_on_only_with_the_same_pairs_in_memory(folders, tmp_path, monkeypatch, capsys):
    keywords = {"output": tmp_path, "start": folders["cross-encoder"], "epochs": 1}
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Run, "finish", interrupt)
        training.train_cross_encoder(data=TRIPLES, **keywords)
    with pytest.raises(InputError, match="other settings or data"):
        training.train_cross_encoder(data=[("one", "other", 0), *TRIPLES[1:]], **keywords)
    assert training.train_cross_encoder(data=DICTS, **keywords)["examples"] == 160
    assert "Going on from checkpoint-" in capsys.readouterr().err


def test_an_unfinished_run_of_another_release_is_refused(folders, tmp_path, monkeypatch):
    keywords = {"start": folders["cross-encoder"], "data": TRIPLES, "epochs": 1, "adapt": False}
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("paradetect.training.run.RUN_VERSION", 1)
        patch.setattr(Run, "finish", interrupt)
        training.train_cross_encoder(tmp_path, **keywords)
    with pytest.raises(InputError, match="of another release"):
        training.train_cross_encoder(tmp_path, **keywords)
