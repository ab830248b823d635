"""Other encoders than the default: their pooling, their prompts and the scale of their cosines."""

import numpy as np
import pytest
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.modules import Pooling, Transformer

from paradetect import check_document, find_duplicates
from paradetect.defaults import ENCODER
from paradetect.judge.encoder import DEFAULT_PROBE_COSINES, SentenceEncoder, load_encoder
from tests import samples

ALL_COSINES_HIGH = "intfloat/e5-small-v2"


def test_the_default_encoder_gives_the_cosines_that_others_are_scaled_to():
    assert load_encoder(ENCODER, None).probe_cosines == pytest.approx(DEFAULT_PROBE_COSINES, abs=0.005)


@pytest.mark.parametrize("mode", ["cls", "max", "lasttoken"])
def test_pooling_and_prompt_are_those_of_sentence_transformers(tmp_path, mode):
    peer = SentenceTransformer(modules=[Transformer(ENCODER), Pooling(384, mode)], prompts={"query": "Find: "})
    peer.save(str(tmp_path), create_model_card=False)
    texts, encoder = ["A dog.", samples.OPENING], SentenceEncoder(str(tmp_path))
    wanted = peer.encode(texts, prompt_name="query", normalize_embeddings=True)
    assert np.sum(encoder.embed(texts) * wanted, axis=1) == pytest.approx(1, abs=0.005)
    assert encoder.key != load_encoder(ENCODER, None).key


def test_an_encoder_whose_cosines_are_all_high_accuses_no_independent_text():
    def share(middle):
        return check_document(samples.essay(middle), {"bees": samples.BEES}, encoder=ALL_COSINES_HIGH).reused_share

    assert share(samples.BEES_INDEPENDENT) == 0 < share(samples.BEES_REWORDED)
    texts = ["How do I lock my card?", "When does the pool open?", "How can I lock my card?"]
    assert [verdict[:2] for verdict in find_duplicates(texts, encoder=ALL_COSINES_HIGH).verdicts] == [(2, 0)]
