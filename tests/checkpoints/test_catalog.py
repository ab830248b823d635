"""An entailment model's adapter as a bundled checkpoint, on a tiny backbone."""

from pathlib import Path

import pytest
import torch
from huggingface_hub import ModelCard

import paradetect
from paradetect.checkpoints import catalog
from paradetect.checkpoints.adapter import ADAPTER_NAME, DOWN, UP, save_adapter
from paradetect.hub.cards import write_card
from tests import tiny

LAYER = "deberta.encoder.layer.1.output.dense"
RECORD = {
    "recipe": "strict",
    "settings": {
        "start": "cross-encoder/nli-deberta-v3-base",
        "data": ["paws-train.tsv.gz@100"],
        "entailment": ["vitaminc-train.tsv.gz@50", "new-protocols-train.tsv.gz"],
        "positives": ["wmt-references-train.tsv.gz"],
        "teacher": "cross-encoder/nli-deberta-v3-large",
        "written": 0,
    },
    "written_pairs": 1200,
    "edited_pairs": 30,
}


def test_strict_is_its_backbone_with_the_adapter_and_keeps_three_labels(tmp_path, monkeypatch):
    model, tokenizer = tiny.entailment_model()
    for part in (model, tokenizer):
        part.save_pretrained(tmp_path / "backbone")
    down, up = torch.randn(2, 24), torch.randn(16, 2)
    tensors = {LAYER + DOWN: down, LAYER + UP: up, "classifier.bias": torch.tensor([0.0, 3.0, 0.0])}
    own = tmp_path / "bundled" / "strict"
    own.mkdir(parents=True)
    save_adapter(own / ADAPTER_NAME, tensors, str(tmp_path / "backbone"), None, tiny.NLI_LABELS)
    write_card(own, RECORD)
    monkeypatch.setattr(catalog, "BUNDLED", own.parent)

    with torch.no_grad():
        model.get_submodule(LAYER).weight += up @ down
        model.classifier.bias.copy_(tensors["classifier.bias"])
    a, b = tiny.PAIRS[1]
    expected = min(tiny.probability(model, tokenizer, a, b), tiny.probability(model, tokenizer, b, a))
    result = paradetect.load("strict", backend="fp32")(a, b)
    assert result["score"] == pytest.approx(expected, rel=1e-3) and "relation" in result
    folder = Path(paradetect.checkpoint("strict"))
    assert catalog.bundled_name(folder) == "strict"
    assert (folder / "README.md").read_bytes() == (own / "README.md").read_bytes()


def test_the_strict_card_gives_each_sources_terms_and_says_which_labels_are_a_models(tmp_path):
    write_card(tmp_path, RECORD)
    card = ModelCard.load(tmp_path / "README.md")
    rows = [line.strip("| ").split(" | ") for line in card.text.splitlines() if line.startswith("| `")]
    assert {source.strip("`"): terms for source, _, terms in rows} == {
        "paws-train.tsv.gz": "free for any purpose",
        "vitaminc-train.tsv.gz": "CC BY-SA 3.0",
        "new-protocols-train.tsv.gz": "CC BY-SA 3.0",
        "wmt-references-train.tsv.gz": "reported to be for research",
        "cross-encoder/nli-deberta-v3-large": "Apache-2.0",
        "cross-encoder/nli-deberta-v3-base": "Apache-2.0",
    }
    assert card.data.base_model == "cross-encoder/nli-deberta-v3-base"
    assert "1,200 further pairs are model-written and model-labelled" in card.text
    for words in ("paradetect train strict", "--entailment vitaminc-train.tsv.gz@50", "--written 0", "`relation`"):
        assert words in card.text
