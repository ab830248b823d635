"""The checkpoints that ship, and what the docs say of them."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from huggingface_hub import ModelCard
from transformers import AutoModel, AutoModelForSeq2SeqLM, AutoTokenizer, pipeline

import paradetect
from paradetect.checkpoints.catalog import BUNDLED, NAMES
from tests import tiny

ROOT = Path(__file__).parents[2]
SAME = ("The man had a white dog.", "The man had a dog that was white.")
NEGATED = ("The refund was approved yesterday.", "The refund was not approved yesterday.")


@pytest.fixture(scope="module", params=[name for name in NAMES if name != "default-0.1"])
def detect(request):
    return pipeline("paraphrase-detection", model=paradetect.checkpoint(request.param), backend="fp32")


def test_each_tells_a_rewording_from_unrelated_texts_however_short(detect):
    pairs = [SAME, ("She was very cold.", "The climb was long and difficult."), ("Hello.", "Bananas.")]
    assert [result["label"] for result in detect(pairs)] == ["paraphrase", "not_paraphrase", "not_paraphrase"]


def test_the_batch_moves_no_score_by_more_than_rounding(detect):
    pairs = [SAME, NEGATED, *tiny.PAIRS, *tiny.labelled_pairs(20).pairs]
    alone = [detect(pair)["score"] for pair in pairs]
    assert [result["score"] for result in detect(pairs)] == pytest.approx(alone, abs=1e-5)


@pytest.mark.parametrize("pair", [("今天天气很好。", "我的猫喜欢吃鱼。"), ("Я люблю чай.", "Я ненавижу чай.")])
def test_other_scripts_get_no_match_and_from_an_english_model_a_warning(detect, pair):
    [result] = detect.verdicts([pair])
    assert (result["label"], "warning" in result) == ("not_paraphrase", detect.scorer.language == "en")


def test_the_first_default_gives_the_scores_of_its_release():
    detect = paradetect.load("default-0.1", backend="fp32")
    pairs = [("It draws 5 mW.", "It draws 5 MW."), ("The shop shuts at six.", "The store closes at 6.")]
    assert [result["score"] for result in detect(pairs)] == pytest.approx([0.12, 0.998], abs=0.005)


def test_the_ensemble_warns_of_gibberish_and_not_of_rare_words(ensemble):
    with pytest.warns(paradetect.UnknownTextWarning):
        assert ensemble("zxqv blorf qwfp", "zxqv blorf vbnm")["label"] == "not_paraphrase"
    assert "warning" not in ensemble("Paracetamol eases migraines.", "Ibuprofen eases migraines.")


def test_each_has_a_card_and_the_weights_fit_their_budget():
    for name in NAMES:
        card = ModelCard.load(BUNDLED / name / "README.md")
        assert all(words in card.text for words in ("paradetect train", "## Limits"))
        # The matching model is measured as a part of `Matcher`.
        assert ("| Test set" in card.text) == (name != "matching")
        assert "not known" not in card.text
        sources = "\n".join(line for line in card.text.splitlines() if line.startswith("| `"))
        assert sources and ("non-commercial" in sources) == (name not in ("strict", "strict-small", "matching"))
        assert ("o person checked them" in card.text) == (name not in ("ensemble", "gru", "siamese"))
    sizes = [path.stat().st_size for path in BUNDLED.rglob("*.safetensors")]
    assert sum(sizes) < 60e6 and max(sizes) < 25e6


def test_the_bundled_gru_translates_and_its_encoder_is_the_ensembles(ensemble):
    folder = paradetect.checkpoint("gru")
    model, tokenizer = AutoModelForSeq2SeqLM.from_pretrained(folder), AutoTokenizer.from_pretrained(folder)
    ids = model.generate(**tokenizer(["I have a dog.", "Where is the station?"], padding=True, return_tensors="pt"))
    assert tokenizer.batch_decode(ids, skip_special_tokens=True) == ["j'ai un chien.", "où se trouve la gare?"]
    similarity = paradetect.load("gru")(*SAME, explain=True)["similarity"]
    assert similarity == pytest.approx(ensemble(*SAME, explain=True)["members"]["gru"], abs=1e-5)


def test_the_bundled_gru_sees_word_order():
    reordered = ("Only she told me that she loved me.", "She told me that she loved only me.")
    assert paradetect.load("gru")(*reordered, explain=True)["similarity"] < 0.9


def test_an_encoder_that_was_saved_alone_says_that_it_has_no_decoder(tmp_path):
    folder, (model, _) = tmp_path, tiny.translator()
    model.encoder.save_pretrained(folder)
    paradetect.GruTokenizer.from_words(tiny.ENGLISH).save_pretrained(folder)
    tokenizer = AutoTokenizer.from_pretrained(folder)
    for translate in (
        lambda: AutoModelForSeq2SeqLM.from_pretrained(folder),
        lambda: AutoModel.from_pretrained(folder).generate(**tokenizer("Hello.", return_tensors="pt")),
        lambda: tokenizer(text_target="Bonjour."),
    ):
        with pytest.raises(paradetect.InputError, match=r"no decoder.*paradetect train gru"):
            translate()


def test_the_task_needs_no_model_and_a_negation_is_no_paraphrase():
    assert [result["label"] for result in pipeline("paraphrase-detection")([SAME, NEGATED])] == [
        "paraphrase",
        "not_paraphrase",
    ]


def test_the_default_reads_past_spacing_but_not_past_notation(default):
    assert default(" Cafe\u0301\u00a0prices ro\u200bse.", "Prices went up.") == default(
        "Café prices rose.", "Prices went up."
    )
    assert default("The field is 10² metres long.", "The field is 102 metres long.")["label"] == "not_paraphrase"
    assert default("It draws 5 mW.", "It draws 5 MW.")["label"] == "not_paraphrase"


@pytest.mark.filterwarnings("ignore::paradetect.SeveralSentencesWarning")
@pytest.mark.parametrize("repeats", [5, 15, 80])
def test_long_texts_that_differ_at_the_end_are_no_paraphrase(default, repeats):
    shared = "Thank you for writing to our support team today. " * repeats
    result = default(shared + NEGATED[0], shared + NEGATED[1])
    assert result["label"] == "not_paraphrase" and result["truncated"] == (repeats == 80)


def test_the_cached_default_works_offline_and_in_stock_libraries(default):
    script = f"""
import sys
sys.modules["paradetect"] = None
from sentence_transformers import CrossEncoder
print(CrossEncoder({paradetect.checkpoint("default")!r}).predict([{sorted(SAME)}], apply_softmax=True)[0, 1])
del sys.modules["paradetect"]
import paradetect
print(paradetect.load(backend={default.backend!r})(*{SAME})["score"])
"""
    offline = os.environ | {"HF_HUB_OFFLINE": "1"}
    output = subprocess.run([sys.executable, "-c", script], env=offline, capture_output=True, check=True).stdout
    tolerance = 1e-5 if default.backend == "fp32" else 0.05
    assert list(map(float, output.split())) == pytest.approx([default(*SAME)["score"]] * 2, abs=tolerance)


@pytest.mark.real_data
def test_evaluate_prints_the_figure_that_the_docs_give(cli, shared_data):
    report = json.loads(
        cli("evaluate", shared_data / "mrpc/msr_paraphrase_test.txt", "--model", "ensemble", "--json")[1]
    )
    assert report["pairs"] == 1725
    row = re.search(r"\| MRPC test \|.*\| ([\d.]+) \(", (ROOT / "docs/results.md").read_text(encoding="utf-8"))
    assert 100 * report["accuracy"] == pytest.approx(float(row[1]), abs=0.12)


@pytest.mark.parametrize("pair", [("It was 👌", "That was 🤢"), ("Costs ↗", "Costs ↘"), ("Value ★", "Value ★★★")])
def test_texts_that_differ_in_pictures_get_a_warning_and_no_match(detect, pair):
    with pytest.warns(paradetect.UnknownTextWarning):
        assert detect(*pair)["label"] == "not_paraphrase"


def test_a_picture_beside_a_rewording_is_no_reason_to_warn(default):
    assert "warning" not in default("Thanks, the parcel has come 👍", "Thank you, the parcel has arrived")
