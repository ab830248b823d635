import json
import shutil
import subprocess
import sys

import pytest
import torch
from safetensors.torch import load_file, save_file
from sentence_transformers import SentenceTransformer
from transformers import AutoModel, AutoModelForSeq2SeqLM, AutoTokenizer, DataCollatorWithPadding

import paradetect
from paradetect import InputError
from paradetect.modeling.siamese import contrastive_loss
from tests import tiny

OURS = ["siamese", "gru", "ensemble"]


def test_the_siamese_network_starts_as_the_identity_over_frozen_vectors(folders):
    model, tokenizer = AutoModel.from_pretrained(folders["siamese"]), AutoTokenizer.from_pretrained(folders["siamese"])
    mean = model.embeddings.weight[tokenizer.convert_tokens_to_ids(["red", "cat"])].mean(dim=0)
    vector = model(**tokenizer("red unheard cat", return_tensors="pt")).pooler_output
    torch.testing.assert_close(vector[0], mean[:6].sigmoid())
    assert [name for name, weight in model.named_parameters() if not weight.requires_grad] == ["embeddings.weight"]


@pytest.mark.parametrize(("similarity", "label", "loss"), [(0.7, 1, 0.3), (1, 1, 0), (0.9, 0, 0.16), (0.2, 0, 0)])
def test_the_contrastive_loss_pulls_paraphrases_and_pushes_the_rest(similarity, label, loss):
    assert contrastive_loss(torch.tensor([similarity]), torch.tensor([label]), 0.5).item() == pytest.approx(loss)


@pytest.mark.parametrize("name", OURS)
def test_a_pair_gives_two_logits_and_a_loss_in_either_order_and_any_batch(folders, name):
    model, tokenizer = AutoModel.from_pretrained(folders[name]), AutoTokenizer.from_pretrained(folders[name])
    rows = [dict(tokenizer(text, text_pair), labels=1) for text, text_pair in tiny.PAIRS]
    output = model(**DataCollatorWithPadding(tokenizer)(rows))
    assert output.logits.shape == (3, 2) and output.loss > 0
    swapped = [tiny.probability(model, tokenizer, text_pair, text) for text, text_pair in tiny.PAIRS]
    assert output.logits.softmax(dim=-1)[:, 1].tolist() == pytest.approx(swapped, abs=1e-5)


def test_ids_and_scores_survive_a_save_and_a_load_in_a_new_process(folders):
    script = f"""
import json, paradetect, torch
from transformers import AutoModel, AutoTokenizer
found = []
for folder in {[folders[name] for name in OURS]}:
    inputs = AutoTokenizer.from_pretrained(folder)(*{tiny.PAIRS[1]}, return_tensors="pt")
    logits = AutoModel.from_pretrained(folder)(**inputs).logits
    found.append([{{key: value.tolist() for key, value in inputs.items()}}, logits.softmax(-1)[0, 1].item()])
print(json.dumps(found))
"""
    found = json.loads(subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout)
    for name, (inputs, score) in zip(OURS, found, strict=True):
        torch.manual_seed(0)
        model, tokenizer = tiny.BUILDERS[name]()
        assert inputs == {key: value.tolist() for key, value in tokenizer(*tiny.PAIRS[1], return_tensors="pt").items()}
        assert tokenizer.unk_token_id not in inputs["input_ids"][0]
        expected = tiny.probability(getattr(model, "encoder", model), tokenizer, *tiny.PAIRS[1])
        assert score == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("name", [*OURS, "cross-encoder"])
@pytest.mark.parametrize("damage", ["a weight is missing", "cut short", "no weights", "no tokenizer"])
def test_an_incomplete_checkpoint_is_an_error(folders, tmp_path, name, damage):
    folder = shutil.copytree(folders[name], tmp_path / "model")
    path = folder / "model.safetensors"
    if damage == "a weight is missing":
        weights = load_file(path)
        del weights[next(key for key in reversed(weights) if not key.startswith("decoder"))]
        save_file({key: value.clone() for key, value in weights.items()}, path, {"format": "pt"})
    elif damage == "cut short":
        path.write_bytes(path.read_bytes()[:-40])
    else:
        (path if damage == "no weights" else folder / "tokenizer.json").unlink()
    with pytest.raises(InputError):
        paradetect.load(str(folder))
    if name in OURS and damage != "no tokenizer":
        with pytest.raises((InputError, OSError)):
            AutoModel.from_pretrained(folder)


def test_a_lost_second_vocabulary_is_an_error(folders, tmp_path):
    folder = shutil.copytree(folders["ensemble"], tmp_path / "model")
    (folder / "second_tokenizer.json").unlink()
    with pytest.raises(InputError, match=r"second_tokenizer\.json is missing"):
        paradetect.load(str(folder))


def test_a_folder_from_a_later_format_asks_for_an_upgrade(folders, tmp_path):
    config = shutil.copytree(folders["gru"], tmp_path / "model") / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | {"format_version": 99}))
    with pytest.raises(InputError, match="upgrade paradetect"):
        AutoModel.from_pretrained(config.parent)


def test_an_encoder_saved_alone_says_that_it_cannot_translate(folders, tmp_path):
    AutoModel.from_pretrained(folders["gru"]).save_pretrained(tmp_path)
    with pytest.raises(InputError, match=r"no decoder.*paradetect train gru"):
        AutoModelForSeq2SeqLM.from_pretrained(tmp_path)
    with pytest.raises(InputError, match="no decoder"):
        AutoModel.from_pretrained(tmp_path).generate()


def test_an_encoder_does_not_overwrite_its_decoder(folders, tmp_path):
    folder = shutil.copytree(folders["gru"], tmp_path / "model")
    with pytest.raises(InputError, match="would erase"):
        paradetect.load(str(folder)).save_pretrained(folder)
    assert "decoder.output.weight" in load_file(folder / "model.safetensors")


@pytest.mark.parametrize("name", ["gru", "siamese"])
def test_sentence_transformers_gives_the_same_vectors(folders, name):
    texts = ["the cat sees the big red dog", "water"]
    inputs = AutoTokenizer.from_pretrained(folders[name])(texts, padding=True, return_tensors="pt")
    ours = AutoModel.from_pretrained(folders[name])(**inputs).pooler_output
    torch.testing.assert_close(
        SentenceTransformer(folders[name], device="cpu").encode(texts, convert_to_tensor=True), ours
    )
