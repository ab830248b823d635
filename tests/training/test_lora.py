import pytest
from transformers import AlbertConfig, AutoModelForSequenceClassification, BertConfig

from paradetect import InputError
from paradetect.training.fine_tuning import make_trainable
from tests import tiny

SIZES = {"vocab_size": 20, "hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 2, "num_attention_heads": 2}
# For each kind of model, what lies above its first layer.
ABOVE = {
    "bert": ("bert.encoder.layer.1.", "bert.pooler.", "classifier."),
    "deberta": ("deberta.encoder.layer.1.", "pooler.", "classifier."),
}


def build(kind):
    if kind == "deberta":
        return tiny.cross_encoder()[0]
    return AutoModelForSequenceClassification.from_config(BertConfig(**SIZES)).eval()


def learning(model):
    return {name for name, weight in model.named_parameters() if weight.requires_grad}


@pytest.mark.parametrize("kind", ABOVE)
def test_a_frozen_layer_freezes_all_that_it_reads(kind):
    model = build(kind)
    everything = learning(model)
    assert learning(make_trainable(model, None, frozen_layers=0)) == everything
    learns = learning(make_trainable(model, None, frozen_layers=1))
    assert learns == {name for name in everything if name.startswith(ABOVE[kind])}
    if kind == "deberta":
        assert {"deberta.encoder.rel_embeddings.weight", "deberta.encoder.LayerNorm.weight"} <= everything - learns


@pytest.mark.parametrize("kind", ABOVE)
def test_the_adapter_leaves_the_frozen_layers_out(kind):
    learns = learning(make_trainable(build(kind), rank=2, frozen_layers=1))
    assert len([name for name in learns if ".layer.1." in name and "lora_A" in name]) == 6
    assert not [name for name in learns if ".layer.0." in name or "embeddings" in name or "LayerNorm" in name]


def test_freezing_that_cannot_be_done_is_refused():
    with pytest.raises(InputError, match="frozen_layers=2 leaves no layer"):
        make_trainable(build("deberta"), rank=2, frozen_layers=2)
    albert = AutoModelForSequenceClassification.from_config(AlbertConfig(**SIZES))
    with pytest.raises(InputError, match="share their weights"):
        make_trainable(albert, rank=2, frozen_layers=1)
