"""What users of transformers and of forking servers expect."""

import os
import subprocess
import sys

import pytest
from transformers import AutoModelForSequenceClassification, AutoTokenizer, Trainer, TrainingArguments, pipeline

from paradetect import InputError

PAPER_MODELS = ["siamese", "gru", "ensemble"]


@pytest.mark.parametrize("name", PAPER_MODELS)
def test_compute_metrics_gets_the_logits_alone(name, folders, tmp_path):
    model, tokenizer = (
        kind.from_pretrained(folders[name]) for kind in (AutoModelForSequenceClassification, AutoTokenizer)
    )
    rows = [dict(tokenizer("the dog", text), labels=1) for text in ("a dog", "the big cat", "water")]
    arguments = TrainingArguments(tmp_path, report_to=[], use_cpu=True)
    trainer = Trainer(
        model,
        arguments,
        processing_class=tokenizer,
        compute_metrics=lambda found: {"shape": str(found.predictions.shape)},
    )
    assert trainer.evaluate(rows)["eval_shape"] == "(3, 2)"


@pytest.mark.parametrize("name", PAPER_MODELS)
def test_what_a_model_cannot_do_is_refused(name, folders):
    for keyword in ({"num_labels": 3}, {"output_hidden_states": True}):
        with pytest.raises(InputError, match=next(iter(keyword))):
            AutoModelForSequenceClassification.from_pretrained(folders[name], **keyword)
    model = AutoModelForSequenceClassification.from_pretrained(folders[name], num_labels=2)
    with pytest.raises(InputError, match="output_hidden_states"):
        model(**AutoTokenizer.from_pretrained(folders[name])("a", "b", return_tensors="pt"), output_hidden_states=True)


def test_a_bundled_name_in_pipeline_is_told_what_to_write():
    with pytest.raises(InputError, match=r'model=paradetect.checkpoint\("gru"\)'):
        pipeline("paraphrase-detection", model="gru")


FORKING = """
import os, sys, torch, paradetect
torch.set_num_threads(2)
detect = paradetect.load(sys.argv[1], backend="onnx")
detect("the dog", "a cat")
for scores_again in (False, True):
    if (child := os.fork()) == 0:
        sys.exit(scores_again and not detect("the dog", "a bird"))
    assert os.waitpid(child, 0)[1] == 0
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork: run it on Linux or macOS")
def test_a_child_that_was_forked_after_scoring_exits(folders):
    subprocess.run([sys.executable, "-c", FORKING, folders["cross-encoder"]], check=True, timeout=120)
