"""Folders that earlier releases saved must still open and score alike. Add folders here; never change one."""

import json
from pathlib import Path

import pytest
from transformers import AutoModelForSeq2SeqLM

import paradetect

SAVED = Path(__file__).parents[1] / "saved"


@pytest.mark.parametrize(
    "folder", sorted(path.parent for path in SAVED.glob("*/*/config.json")), ids=lambda path: path.name
)
def test_a_saved_folder_still_gives_its_scores(folder):
    expected = json.loads((folder.parent / "expected.json").read_text())
    detect = paradetect.load(str(folder), backend="fp32")
    scores = [result["score"] for result in detect(expected["pairs"])]
    assert scores == pytest.approx(expected["scores"][folder.name], abs=1e-5)
    if folder.name == "gru":
        source, target = expected["translation"]
        inputs = detect.tokenizer(source, text_target=target, return_tensors="pt")
        loss = AutoModelForSeq2SeqLM.from_pretrained(folder)(**inputs).loss.item()
        assert loss == pytest.approx(expected["translation_loss"], abs=1e-5)


def test_the_current_format_has_a_folder_of_each_type():
    current = SAVED / f"format-{paradetect.GruConfig().format_version}"
    assert {path.parent.name for path in current.glob("*/config.json")} == {
        "siamese",
        "gru",
        "ensemble",
        "cross-encoder",
    }
