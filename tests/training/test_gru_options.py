"""The GRU recipe's departures from the paper."""

import pytest
import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from paradetect.training import gru, train_gru
from paradetect.training.whitening import whiten
from tests import tiny

SENTENCES = tiny.translations(400)
PAIRS = tiny.labelled_pairs(60)


@pytest.fixture
def settings(tmp_path):
    vectors = torch.randn(len(tiny.ENGLISH), 10, generator=torch.manual_seed(0)).tolist()
    lines = (" ".join([word, *map(str, row)]) + "\n" for word, row in zip(tiny.ENGLISH, vectors, strict=True))
    (tmp_path / "vectors.txt").write_text("".join(lines))
    return gru.preset(
        "translator",
        data=SENTENCES,
        dev=SENTENCES[:20],
        pairs=[(*pair, label) for pair, label in zip(PAIRS.pairs, PAIRS.labels, strict=True)],
        vectors=str(tmp_path / "vectors.txt"),
        embedding_size=10,
        cells=32,
        batch_size=20,
        eval_steps=20,
    )


def test_counters_stay_as_they_began_while_the_other_cells_learn(settings, tmp_path):
    record = train_gru(tmp_path / "model", settings)
    trained, started = AutoModelForSeq2SeqLM.from_pretrained(tmp_path / "model"), gru.build(settings, SENTENCES)[0]
    after, before = (model.encoder.layers[0].input.weight.unflatten(0, (3, 32)) for model in (trained, started))
    assert torch.equal(after[:, :16], before[:, :16]) and (after[:, 16:] != before[:, 16:]).any()
    rates = [entry["learning_rate"] for entry in record["curves"] if "learning_rate" in entry]
    assert rates[1:] == sorted(set(rates[1:]), reverse=True) and rates[-1] < rates[1] / 10


def test_pieces_spell_a_target_word_that_training_never_saw(settings, tmp_path):
    gru.build(settings, SENTENCES)[1].save_pretrained(tmp_path)
    tokenizer = AutoTokenizer.from_pretrained(tmp_path)
    ids = tokenizer(text_target="le chaton")["input_ids"]
    assert tokenizer.decode(ids, skip_special_tokens=True) == "le chaton"


def test_dropout_acts_only_in_training(settings):
    model, tokenizer = gru.build(settings, SENTENCES)
    inputs = tokenizer("the cat sees the dog", text_target="le chat voit le chien", return_tensors="pt")
    model.train()
    assert not torch.equal(*(model.encoder(inputs["input_ids"]).pooler_output for _ in range(2)))
    model.eval()
    assert model(**inputs).loss == model(**inputs).loss


def test_full_whitening_evens_out_the_sentence_vectors_and_leaves_translation_alone(settings):
    model, tokenizer = gru.build(settings, SENTENCES)
    texts = tokenizer([text for pair in PAIRS.pairs for text in pair], padding=True, return_tensors="pt")
    first = {name: values[:2] for name, values in texts.items()}
    before, translated = model.eval().encoder(**texts).pooler_output, model.generate(**first, max_length=6)
    whiten(model.encoder, tokenizer, PAIRS, strength=1)
    after = model.encoder(**texts).pooler_output

    def share_of_the_first_direction(vectors):
        variances = torch.linalg.eigvalsh(vectors.T @ vectors)
        return variances[-1] / variances.sum()

    assert share_of_the_first_direction(after) < share_of_the_first_direction(before) / 2
    assert torch.equal(model.generate(**first, max_length=6), translated)
