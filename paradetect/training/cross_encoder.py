"""Fine-tune a transformer that reads both texts at once, with LoRA or in full."""

import math
from random import Random

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from torch import Tensor, nn
from transformers import PreTrainedModel

from ..configuration.base import LABELS
from ..errors import InputError, option
from ..pipeline.classifiers import positive_index
from ..scoring.metrics import measure
from .adapting import adapt, is_adapting
from .data.distillation import SoftPairs
from .data.mix import build_mix
from .data.sources import as_sources, split_count
from .fine_tuning import MIN_PAIRS_TO_CALIBRATE, FineTuning, last_linear
from .recipe import Output, Record, recipe
from .run import Run
from .settings import HUB_MIX, CrossEncoderSettings

HUB_MIX_MINIMAL_PAIRS = 20_000
# A few hundred pairs need several passes to make enough steps.
MIN_EXAMPLES_SEEN = 2000
MAX_EPOCHS = 5
VALIDATIONS = 5


@recipe(CrossEncoderSettings)
def train_cross_encoder(output: Output, settings: CrossEncoderSettings) -> Record:
    """Fine-tune a transformer on labelled pairs, and save it in the folder `output`."""
    return adapt(output, settings, "cross-encoder", _train) if is_adapting(settings) else _train(output, settings)


def _train(output: Output, settings: CrossEncoderSettings) -> Record:
    data, sentences = as_sources(settings.data), as_sources(settings.sentences)
    counted = [split_count(source)[0] for source in (*data, *as_sources(settings.positives))]
    run = Run(output, "cross-encoder", settings, [*counted, *sentences, *as_sources(settings.rewordings)])
    tuning = FineTuning(run, settings)
    _give_two_labels(tuning.classifier, settings.positive_label)

    minimal_pairs = settings.minimal_pairs
    if minimal_pairs is None:
        minimal_pairs = HUB_MIX_MINIMAL_PAIRS if data == HUB_MIX or sentences else 0
    mix, held_out = build_mix(data, settings.columns, sentences, minimal_pairs, settings.max_held_out, settings.seed)
    tuning.describe(LABELS, [text for pair in mix.pairs for text in pair])
    soft = _soft_pairs(settings)
    rows = tuning.encode(mix.pairs + soft.pairs, settings.max_tokens)
    held_rows = {name: tuning.encode(held.pairs) for name, held in held_out.items()}
    truth = {name: [held_out[name].labels[place] for place in its] for name, its in held_rows.items()}

    def log_odds() -> dict[str, np.ndarray]:
        return {name: tuning.logits(list(its.values())).diff()[:, 0].numpy() for name, its in held_rows.items()}

    def validate() -> dict[str, float]:
        right = {name: (found >= 0) == truth[name] for name, found in log_odds().items()}
        each = {f"accuracy {name}": float(hits.mean()) for name, hits in right.items() if len(right) > 1}
        return {"accuracy": float(np.concatenate(list(right.values())).mean()), **each}

    curves = tuning.fit(
        list(rows.values()),
        torch.tensor([*mix.labels, *soft.targets], dtype=torch.float32)[list(rows)],
        _loss,
        validate,
        rank=None if settings.full else settings.rank,
        learning_rate=settings.learning_rate or (4e-5 if settings.full else 8e-4),
        epochs=settings.epochs or min(MAX_EPOCHS, math.ceil(MIN_EXAMPLES_SEEN / len(rows))),
        validations=VALIDATIONS,
    )
    found, labels = np.concatenate(list(log_odds().values())), [label for its in truth.values() for label in its]
    temperature = _temperature(found, labels)
    after = measure(labels, torch.tensor(found / temperature).sigmoid())
    figures = {
        "held_out_pairs": after.pairs,
        "accuracy_before": curves[0]["eval_accuracy"],
        "accuracy_after": after.accuracy,
        "accuracy_after_interval": after.accuracy_interval,
        "f1_after": after.f1,
        "temperature": temperature,
    }
    counts = {"examples": len(rows), "minimal_pairs": minimal_pairs, **soft.counts}
    return tuning.finish(1 / temperature, **counts, figures=figures, curves=curves)


def _loss(logits: Tensor, labels: Tensor) -> Tensor:
    """A label may be any probability of a paraphrase."""
    return nn.functional.binary_cross_entropy_with_logits(logits.diff()[:, 0], labels)


def _soft_pairs(settings: CrossEncoderSettings) -> SoftPairs:
    soft = SoftPairs(str(settings.teacher), Random(settings.seed))
    soft.add_positives(as_sources(settings.positives))
    if settings.neighbours:
        if not settings.sentences:
            raise InputError(f"Neighbours are mined from files of sentences: add {option('sentences')}.")
        soft.add_neighbours(as_sources(settings.sentences), settings.neighbours)
    soft.add_written(as_sources(settings.rewordings))
    return soft


def _give_two_labels(model: PreTrainedModel, positive_label: str | None) -> None:
    """The new head keeps what the starting model's head knows, if it has one."""
    config = model.config
    head, names = last_linear(model), [str(label).lower() for label in config.id2label.values()]
    has_head = any(kind.endswith("ForSequenceClassification") for kind in config.architectures or ())
    # Each new logit is a mean of the old ones.
    mixing = torch.zeros(2, len(names))
    if "entailment" in names or (has_head and len(names) == 2):
        positive = names.index("entailment") if "entailment" in names else positive_index(config, positive_label)
        mixing[0] = 1 / (len(names) - 1)
        mixing[:, positive] = torch.tensor([0.0, 1.0])
    head.weight = nn.Parameter(mixing @ head.weight.detach())
    if head.bias is not None:
        head.bias = nn.Parameter(mixing @ head.bias.detach())
    head.out_features = model.num_labels = 2
    model.config.problem_type = None


def _temperature(log_odds: np.ndarray, labels: list[int]) -> float:
    """What to divide the logits by so that scores are probabilities. It changes no label."""
    if len(labels) < MIN_PAIRS_TO_CALIBRATE:
        return 1.0
    slope = LogisticRegression(fit_intercept=False, C=100).fit(log_odds[:, None], labels).coef_.item()
    return 1 / float(np.clip(slope, 0.2, 5))
