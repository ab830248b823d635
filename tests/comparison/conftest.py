import pytest

from paradetect import ParaphraseDetectionPipeline
from paradetect.pipeline.scorer import Judgement
from paradetect.text.function_words import FUNCTION_WORDS
from paradetect.text.words import WORD
from tests import tiny


def content_words(text):
    return {word for word in WORD.findall(text.lower()) if word not in FUNCTION_WORDS}


@pytest.fixture
def literal():
    """An entailment model whose answers are known: a premise supports a statement if it has all its content words.

    `asked` lists its questions.
    """
    model, tokenizer = tiny.entailment_model()
    model.config.paradetect_latin_only = True
    detect = ParaphraseDetectionPipeline(model, tokenizer, backend="fp32")
    detect.asked = []

    def entailment(pairs, max_rows=None):
        detect.asked += pairs
        return [Judgement(0.99 if content_words(new) <= content_words(known) else 0.01) for known, new in pairs]

    detect.scorer.entailment = entailment
    return detect
