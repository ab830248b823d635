import gzip
import json
import os
import signal
import socket
import subprocess
import sys
import time
import zipfile
from itertools import pairwise

import datasets
import pytest
import torch
from safetensors.torch import load_file
from transformers import AutoModel, AutoModelForSeq2SeqLM, AutoTokenizer

import paradetect
from paradetect import InputError
from paradetect.configuration.ensemble import FEATURE_NAMES
from paradetect.training import gru, loop
from paradetect.training.data import corpora, word_vectors
from paradetect.training.ensemble import fit_ensemble
from paradetect.training.loop import plan_batches
from tests import tiny

VECTORS = "".join(
    f"{word} {' '.join(f'{value:.4f}' for value in row)}\n"
    for word, row in zip(tiny.ENGLISH, torch.randn(12, 10, generator=torch.manual_seed(0)).tolist(), strict=True)
)


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpora")
    (folder / "vectors.txt").write_text(VECTORS)
    for name, count in {"train": 1600, "dev": 50}.items():
        (folder / f"{name}.tsv").write_text("".join(f"{a}\t{b}\n" for a, b in tiny.translations(count, seed=count)))
    return folder


@pytest.fixture
def toy_run(files, labelled_file):
    """The arguments that train a tiny translation model."""
    data = ["--data", files / "train.tsv", "--dev", files / "dev.tsv", "--pairs", labelled_file]
    sizes = ["--embedding-size", 16, "--cells", 48, "--batch-size", 32, "--num-sampled", 8]
    return ["train", "gru", "--preset", "paper", *data, *sizes]


def record(folder):
    return json.loads((folder / "training.json").read_text())


@pytest.mark.parametrize("bf16", [False, True])
def test_a_tiny_translation_model_learns_a_toy_task(cli, toy_run, files, tmp_path, monkeypatch, bf16):
    monkeypatch.setattr(loop, "has_native_bf16", lambda device: bf16)
    # Frequent validations let the rate decay. At a steady rate, the last step's perplexity depends on rounding.
    options = ["--optimizer", "adam", "--learning-rate", 0.005, "--max-grad-norm", 1, "--eval-steps", 25]
    options += ["--epochs", 20, "--layers", 2]
    status, out, err = cli(*toy_run, *options, "--test", files / "dev.tsv", "--output", tmp_path)
    assert status == 0, err
    assert record(tmp_path)["figures"]["test_perplexity"] < 1.1 and "BLEU" in out
    model, tokenizer = AutoModelForSeq2SeqLM.from_pretrained(tmp_path), AutoTokenizer.from_pretrained(tmp_path)
    inputs = tokenizer(["cat sees dog", "the bird", "likes"], padding=True, return_tensors="pt")
    for options in ({}, {"num_beams": 3}, {"use_cache": True}):
        translations = tokenizer.batch_decode(model.generate(**inputs, **options), skip_special_tokens=True)
        assert translations == ["chat voit chien", "le oiseau", "aime"]
    assert (tmp_path / "curves.png").exists() and "`train.tsv`" in (tmp_path / "README.md").read_text()
    assert not [path for path in tmp_path.rglob("*") if path.suffix in (".pt", ".pth", ".bin")]
    assert not [path for path in tmp_path.rglob("*.*") if str(files.parent).encode() in path.read_bytes()]


def test_the_rate_decays_on_a_plateau(cli, toy_run, tmp_path):
    assert cli(*toy_run, "--learning-rate", 1e-6, "--max-steps", 6, "--eval-steps", 1, "--output", tmp_path)[0] == 0
    rates = [entry["learning_rate"] for entry in record(tmp_path)["curves"] if "learning_rate" in entry]
    assert sorted(set(rates), reverse=True) == pytest.approx([1e-6, 5e-7, 2.5e-7])


def test_the_paper_preset_is_the_papers_model_and_trains(cli, labelled_file, tmp_path):
    lines = (" ".join(f"w{number}" for number in range(start, start + 10)) for start in range(0, 45_000, 10))
    (tmp_path / "many.tsv").write_text("".join(f"{line}\t{line}\n" for line in lines))
    (tmp_path / "dev.tsv").write_text("w1 w2\tw1 w2\n")
    data = ["--data", tmp_path / "many.tsv", "--dev", tmp_path / "dev.tsv", "--pairs", labelled_file]
    status, _, err = cli("train", "gru", "--preset", "paper", *data, "--max-steps", 2, "--output", tmp_path / "model")
    assert status == 0, err
    shapes = {key: list(value.shape) for key, value in load_file(tmp_path / "model/model.safetensors").items()}
    assert {key: shape for key, shape in shapes.items() if key.startswith("encoder")} == {
        "encoder.embeddings.weight": [40_000, 500],
        "encoder.layers.0.input.weight": [3072, 500],
        "encoder.layers.0.recurrent.weight": [3072, 1024],
    }
    assert shapes["decoder.output.weight"] == [40_000, 1024]
    assert record(tmp_path / "model")["curves"][-1]["step"] == 2


def command(*arguments):
    return [sys.executable, "-m", *map(str, arguments)]


def test_a_killed_run_goes_on_and_ends_as_an_unbroken_one(cli, toy_run, tmp_path):
    arguments = [*toy_run, "--epochs", 3, "--eval-steps", 15, "--output"]
    process = subprocess.Popen(command("paradetect", *arguments, tmp_path / "killed"), stderr=subprocess.DEVNULL)
    while process.poll() is None and not (tmp_path / "killed/checkpoints/checkpoint-30").exists():
        time.sleep(0.005)
    process.kill()
    assert process.wait() == -signal.SIGKILL and not (tmp_path / "killed/config.json").exists()

    status, _, err = cli(*arguments, tmp_path / "killed", "--seed", 1)
    assert status == 2 and "other settings" in err
    status, _, err = cli(*arguments, tmp_path / "killed")
    assert status == 0 and "Going on from checkpoint-" in err
    assert cli(*arguments, tmp_path / "whole")[0] == 0
    torch.testing.assert_close(*(load_file(tmp_path / name / "model.safetensors") for name in ("killed", "whole")))
    status, _, err = cli(*arguments, tmp_path / "whole")
    assert status == 2 and "already holds a model" in err


@pytest.mark.parametrize("recipe", ["gru", "cross-encoder"])
def test_two_processes_share_the_work(toy_run, folders, labelled_file, tmp_path, recipe):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    launch = ["torch.distributed.run", "--nproc-per-node", 2, "--master-addr", "127.0.0.1", "--master-port", port]
    adapt = ["train", "cross-encoder", "--from", folders["cross-encoder"], "--data", labelled_file, "--epochs", 10]
    arguments = [*(toy_run if recipe == "gru" else adapt), "--output", tmp_path, "--json"]
    environment = os.environ | {"GLOO_SOCKET_IFNAME": "lo0" if sys.platform == "darwin" else "lo"}
    done = subprocess.run(
        command(*launch, "-m", "paradetect", *arguments), capture_output=True, text=True, env=environment, timeout=300
    )
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["recipe"] == recipe
    # Either run has 50 batches.
    assert record(tmp_path)["curves"][-1]["step"] == 25
    assert 0 < paradetect.load(str(tmp_path))("the cat", "the dog")["score"] < 1


def test_a_folder_with_other_files_is_not_trained_into(cli, toy_run, tmp_path):
    (tmp_path / "README.md").write_text("mine")
    status, _, err = cli(*toy_run, "--output", tmp_path)
    assert status == 2 and "not empty" in err and (tmp_path / "README.md").read_text() == "mine"


def test_the_warm_start_sums_words_and_keeps_short_texts_apart(files):
    settings = gru.preset("small", vectors=str(files / "vectors.txt"), embedding_size=10, cells=64)
    model, tokenizer = gru.build(settings, tiny.translations(20))

    def distance(text, text_pair):
        return 1 - model.encoder(**tokenizer(text, text_pair, return_tensors="pt")).similarity.item()

    filler = " the water" * 8
    assert distance(f"cat dog{filler}", f"dog cat{filler}") < distance(f"cat dog{filler}", f"red big{filler}") / 100
    assert distance("cat", "dog") > 3 * distance(f"cat{filler}", f"dog{filler}")


@pytest.mark.parametrize("trainable", [False, True])
def test_the_siamese_recipe_moves_the_vectors_only_when_asked(cli, files, labelled_file, tmp_path, trainable):
    options = ["--vectors", files / "vectors.txt", "--data", labelled_file]
    if trainable:
        options.append("--train-vectors")
    status, _, err = cli("train", "siamese", *options, "--hidden-size", 6, "--output", tmp_path)
    assert status == 0, err
    model = AutoModel.from_pretrained(tmp_path)
    start = word_vectors.load_word_vectors(str(files / "vectors.txt")).table()
    assert torch.equal(model.embeddings.weight, start) != trainable
    assert not torch.equal(model.projection.weight, torch.eye(6, 10))
    assert json.loads(cli("evaluate", labelled_file, "--model", tmp_path, "--json")[1])["accuracy"] == 1


@pytest.mark.parametrize("form", ["gz", "zip", "word2vec", "windows", "hub"])
def test_every_form_of_a_vector_file_reads_alike(files, tmp_path, monkeypatch, form):
    path = tmp_path / {"gz": "v.txt.gz", "zip": "v.zip", "hub": "v.zip"}.get(form, "v.txt")
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("glove.6B.2d.txt", "the 1 2\n")
            archive.writestr("glove.6B.10d.txt", VECTORS)
    else:
        text = {
            "word2vec": "12 10\n" + VECTORS.replace("\n", " \n"),
            "windows": "\ufeff" + VECTORS.replace("\n", "\r\n"),
        }
        path.write_bytes(gzip.compress(VECTORS.encode()) if form == "gz" else text[form].encode())
    monkeypatch.setattr(word_vectors, "hf_hub_download", lambda repo, name: {"glove.6B.zip": str(path)}[name])
    found = word_vectors.load_word_vectors("glove" if form == "hub" else str(path), width=10)
    assert found.words == tiny.ENGLISH
    assert torch.equal(found.vectors, word_vectors.load_word_vectors(str(files / "vectors.txt")).vectors)


@pytest.mark.parametrize("line", ["cat 0.1", "cat 0.1 x", "cat 0.1 nan", "cat 0.1 0.2 0.3"])
def test_a_bad_line_of_vectors_is_named(tmp_path, line):
    (tmp_path / "v.txt").write_text(f"the 0.1 0.2\n{line}\n")
    with pytest.raises(InputError, match="Line 2"):
        word_vectors.load_word_vectors(str(tmp_path / "v.txt"))


def test_vectors_are_derived_from_an_encoder(tmp_path):
    from transformers import BertConfig, BertModel, BertTokenizer

    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *tiny.ENGLISH, "##s", "猫", "."]
    BertTokenizer(vocab={token: index for index, token in enumerate(tokens)}).save_pretrained(tmp_path)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=len(tokens), **sizes)).save_pretrained(tmp_path)
    found = word_vectors.load_word_vectors(f"encoder:{tmp_path}", width=4)
    assert found.words == [*tiny.ENGLISH, "##s", "."] and found.vectors.shape == (14, 4)
    assert found.vectors.norm(dim=1).max() <= 2.001


def test_translations_come_from_a_hub_data_set_in_any_languages(monkeypatch):
    rows = datasets.Dataset.from_dict({"translation": [{"de": "Katze", "fi": "kissa"}, {"de": "Hund", "fi": "koira"}]})
    asked = []
    monkeypatch.setattr(datasets, "load_dataset", lambda *a, **k: asked.append((*a, k["split"])) or rows)
    assert sorted(corpora.read_translations("hf:org/set:de-fi:test", ("fi", "de"))) == [
        ("kissa", "Katze"),
        ("koira", "Hund"),
    ]
    assert asked == [("org/set", "de-fi", "test")]
    with pytest.raises(InputError, match="set languages="):
        corpora.read_translations("hf:org/set", ("en", "fr"))


def test_batches_are_bucketed_by_length_and_cover_each_epoch():
    lengths = [row % 10 for row in range(200)]
    plan = plan_batches(lengths, batch_size=20, epochs=2, seed=0)
    assert [len(batch) for batch in plan] == [20] * 20
    assert all(lengths[a] == lengths[b] for batch in plan for a, b in pairwise(batch))
    assert sorted(row for batch in plan for row in batch) == sorted(2 * list(range(200)))


@pytest.mark.parametrize(
    ("members", "features"), [("gru", ()), ("siamese", FEATURE_NAMES), ("", ("overlap_low",)), ("gru siamese", ())]
)
def test_any_subset_of_the_ensemble_fits_saves_and_scores(tmp_path, members, features):
    translator, tokenizer = tiny.translator()
    parts = {"gru": (translator.encoder, tokenizer), "siamese": tiny.siamese()}
    data = tiny.labelled_pairs(80)
    model, tokenizer, figures = fit_ensemble(data, features=features, **{name: parts[name] for name in members.split()})
    for part in (model, tokenizer):
        part.save_pretrained(tmp_path)
    detect = paradetect.load(str(tmp_path))
    results = detect(data.pairs, explain=True)
    assert (list(results[0]["members"]), tuple(results[0]["features"])) == (members.split(), features)
    right = [(result["score"] >= 0.5) == label for result, label in zip(results, data.labels, strict=True)]
    assert sum(right) / 80 == pytest.approx(figures["cross_validated_accuracy"], abs=0.1)


def test_the_ensemble_recipe_takes_saved_members(cli, folders, labelled_file, tmp_path):
    options = ["train", "ensemble", "--data", labelled_file, "--output", tmp_path, "--siamese", "none", "--gru"]
    status, _, err = cli(*options, folders["siamese"])
    assert status == 2 and "not a gru model" in err
    assert cli(*options, folders["gru"], "--features", "overlap_low,overlap_high")[0] == 0
    assert AutoModel.from_pretrained(tmp_path).config.input_names == ["gru", "overlap_low", "overlap_high"]
