import os
import pickle
import shutil

import numpy as np
import pandas as pd
import pytest
from datasets import ClassLabel, Dataset
from sklearn.base import clone, is_classifier
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score

import paradetect
from paradetect import InputError, ParaphraseClassifier, ParaphraseDetectionPipeline
from paradetect.checkpoints import loading
from tests import tiny

DATA = tiny.labelled_pairs(40, seed=3)
PAIRS, LABELS = DATA.pairs, DATA.labels


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PARADETECT_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def scored(monkeypatch):
    """Every pair that any pipeline is asked about."""
    pairs, run = [], ParaphraseDetectionPipeline.run_single

    def recorded(self, inputs, *settings):
        pairs.extend(inputs)
        return run(self, inputs, *settings)

    monkeypatch.setattr(ParaphraseDetectionPipeline, "run_single", recorded)
    return pairs


def scores_of(detect):
    return np.array([result["score"] for result in detect(PAIRS)])


def test_fit_finds_the_threshold_that_made_the_labels(detectors):
    detect = detectors["cross-encoder"]
    scores = scores_of(detect)
    below, above = np.sort(scores)[29:31]
    labels = scores >= above
    classifier = ParaphraseClassifier(detect).fit(PAIRS, labels)
    assert classifier.threshold_ == pytest.approx((below + above) / 2, abs=1e-5)
    assert classifier.score(PAIRS, labels) == 1
    assert classifier.predict_proba(PAIRS) == pytest.approx(np.column_stack([1 - scores, scores]), abs=1e-5)
    assert ParaphraseClassifier(detect, threshold=0).fit(PAIRS, labels).predict(PAIRS).all()


@pytest.mark.parametrize(
    ("no", "yes", "options"),
    [(False, True, {}), ("not_duplicate", "duplicate", {}), (-1, 1, {"paraphrase_class": 1})],
)
def test_predictions_come_in_the_callers_labels(detectors, no, yes, options):
    labels = [yes if label else no for label in LABELS]
    classifier = ParaphraseClassifier(detectors["ensemble"], **options).fit(PAIRS, labels)
    assert classifier.predict(PAIRS).tolist() == labels
    column = sorted([no, yes]).index(yes)
    assert classifier.predict_proba(PAIRS)[:, column] == pytest.approx(scores_of(detectors["ensemble"]), abs=1e-5)


def test_a_data_sets_class_names_outrank_its_numbers(detectors):
    data = Dataset.from_list(
        [{"text": a, "text_pair": b, "label": 1 - label} for (a, b), label in zip(PAIRS, LABELS, strict=True)]
    ).cast_column("label", ClassLabel(names=["duplicate", "not_duplicate"]))
    classifier = ParaphraseClassifier(detectors["ensemble"]).fit(data, data["label"])
    assert classifier.predict(data).tolist() == list(data["label"])


def test_a_search_loads_each_model_once_and_scores_each_pair_once(folders, tmp_path, scored, monkeypatch):
    models = [str(shutil.copytree(folders[name], tmp_path / name)) for name in ("cross-encoder", "ensemble")]
    loaded, load = [], loading.load
    monkeypatch.setattr(loading, "load", lambda model, **options: loaded.append(model) or load(model, **options))
    frame = pd.DataFrame(PAIRS, columns=["old", "new"]).assign(note="not a text to compare")
    grid = {"model": models, "metric": ["accuracy", "f1"]}
    search = GridSearchCV(ParaphraseClassifier(columns=["old", "new"]), grid, cv=4, error_score="raise")
    search.fit(frame, pd.Series(LABELS))
    assert (search.best_params_["model"], search.best_score_) == (models[1], 1)
    assert (loaded, len(scored)) == (models, 2 * len(set(PAIRS)))


@pytest.mark.parametrize("shape", [list, np.array])
def test_cross_validation_ranks_by_the_right_class(detectors, shape):
    labels = ["duplicate" if label else "not_duplicate" for label in LABELS]
    classifier = ParaphraseClassifier(detectors["ensemble"])
    assert cross_val_score(classifier, shape(PAIRS), labels, cv=2, scoring="roc_auc").tolist() == [1, 1]


def test_a_clone_shares_the_pipeline_and_is_unfitted(detectors):
    classifier = ParaphraseClassifier(detectors["ensemble"], metric="f1").fit(PAIRS, LABELS)
    twin = clone(classifier)
    assert is_classifier(twin) and twin.get_params() == classifier.get_params()
    assert twin.model is classifier.model
    with pytest.raises(NotFittedError):
        twin.predict(PAIRS)


@pytest.mark.parametrize("fixture", ["folders", "detectors"])
def test_a_fitted_classifier_pickles(request, fixture):
    classifier = ParaphraseClassifier(request.getfixturevalue(fixture)["ensemble"], cache=False).fit(PAIRS, LABELS)
    assert pickle.loads(pickle.dumps(classifier)).predict(PAIRS).tolist() == LABELS


def test_the_cache_holds_no_text_and_can_be_turned_off(detectors, tmp_path):
    ParaphraseClassifier(detectors["ensemble"], cache=False).fit(PAIRS, LABELS)
    assert not (tmp_path / "cache").exists()
    ParaphraseClassifier(detectors["ensemble"]).fit(PAIRS, LABELS)
    assert PAIRS[0][0].encode() not in (tmp_path / "cache/classifier-scores.sqlite").read_bytes()


def test_a_folder_that_was_saved_again_gives_its_new_scores(folders, tmp_path):
    folder = tmp_path / "model"
    for name in ("siamese", "ensemble"):
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(folders[name], folder)
        os.utime(folder / "config.json")
        probabilities = ParaphraseClassifier(folder).fit(PAIRS, LABELS).predict_proba(PAIRS)
        assert probabilities[:, 1] == pytest.approx(scores_of(paradetect.load(folder)), abs=1e-5)


@pytest.mark.parametrize(
    ("pairs", "labels", "options", "message"),
    [
        (PAIRS[:2], [1, 1], {}, "give exactly two"),
        (PAIRS[:3], [0, 1, 2], {}, "give exactly two"),
        (PAIRS[:3], [0, 1], {}, "3 pairs and 2 labels"),
        (PAIRS[:3], [0, 1, float("nan")], {}, "Label 2 is nan"),
        (PAIRS[:2], ["cats", "dogs"], {}, "name it with paraphrase_class="),
        (PAIRS[:2], [0, 1], {"paraphrase_class": "yes"}, "is not one of"),
        (PAIRS[:2], [0, 1], {"metric": "auc"}, "no metric 'auc'"),
        ([PAIRS[0], ("the cat", "")], [0, 1], {}, "row 1 of the data, the second text is empty"),
    ],
)
def test_bad_input_is_refused(detectors, pairs, labels, options, message):
    with pytest.raises(InputError, match=message):
        ParaphraseClassifier(detectors["ensemble"], **options).fit(pairs, labels)
