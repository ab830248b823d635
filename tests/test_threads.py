"""Threads may share a model. Padding and truncation are settings of its tokenizer, which each call changes."""

import copy
import pickle
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from paradetect import ParaphraseDetectionPipeline, translation
from paradetect.judge.encoder import SentenceEncoder
from paradetect.pipeline.projection import project
from tests import tiny
from tests.close import close_to

SENTENCES = ["the cat sees the dog", "big red house", "the small bird likes the big tree"]
TOO_LONG = ("the cat sees the dog " * 300, "big red house")


def assert_safe_together(monkeypatch, tokenizer, *jobs):
    """Each job gives in a crowd what it gives alone, although threads take turns just after the settings are made."""
    alone = [job() for job in jobs]
    set_up = tokenizer.set_truncation_and_padding

    def set_up_and_wait(*args, **kwargs):
        set_up(*args, **kwargs)
        time.sleep(0.005)

    monkeypatch.setattr(tokenizer, "set_truncation_and_padding", set_up_and_wait)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda job: job(), jobs * 8)) == close_to(alone * 8)


@pytest.mark.parametrize("name", ["gru", "siamese"])
def test_a_pipeline_scores_while_it_projects(monkeypatch, detectors, name):
    detect = detectors[name]
    jobs = (lambda: detect(tiny.PAIRS), lambda: project(detect, SENTENCES)[0].tolist())
    assert_safe_together(monkeypatch, detect.tokenizer, *jobs)


@pytest.mark.parametrize("build", [tiny.cross_encoder, tiny.entailment_model])
def test_pipelines_share_one_tokenizer(monkeypatch, build):
    model, tokenizer = build()
    first, second = (ParaphraseDetectionPipeline(model, tokenizer, backend="fp32") for _ in range(2))
    assert_safe_together(monkeypatch, tokenizer, lambda: first(*TOO_LONG), lambda: second(*TOO_LONG))


def test_threads_translate(monkeypatch):
    model, tokenizer = tiny.translator()
    monkeypatch.setattr(translation, "_load_once", lambda name: (model, tokenizer))
    jobs = (lambda: translation.translate(SENTENCES, beams=2), lambda: translation.translate(SENTENCES[:2], beams=1))
    assert_safe_together(monkeypatch, tokenizer, *jobs)


def test_threads_embed_while_they_count_tokens(monkeypatch, folders):
    encoder = SentenceEncoder(folders["cross-encoder"], "cpu")
    jobs = (lambda: encoder.embed(TOO_LONG).tolist(), lambda: encoder.token_ids(TOO_LONG))
    assert_safe_together(monkeypatch, encoder.tokenizer, *jobs)


def test_a_used_pipeline_can_be_copied_and_pickled(detectors):
    detect = detectors["siamese"]
    expected = close_to(detect(tiny.PAIRS))
    assert copy.deepcopy(detect)(tiny.PAIRS) == expected == pickle.loads(pickle.dumps(detect))(tiny.PAIRS)
