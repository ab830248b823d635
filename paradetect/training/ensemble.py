"""Fit the ensemble's logistic regression (Ferguson, section 2.4)."""

import copy
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from transformers import AutoTokenizer

from ..checkpoints.catalog import resolve_model
from ..configuration.ensemble import FEATURE_NAMES, EnsembleConfig
from ..errors import InputError, option
from ..hub.failures import explained_hub_errors
from ..modeling.ensemble import EnsembleModel
from ..modeling.gru import GruEncoder
from ..modeling.siamese import SiameseModel
from ..pipeline.hardware import best_device
from ..tokenization.ensemble import EnsembleTokenizer
from ..tokenization.word import WordTokenizer
from .cosine import model_outputs
from .data.corpora import PairSet, read_training_pairs
from .data.sources import as_sources
from .recipe import Output, Record, recipe
from .run import Run, read_record, saving
from .settings import EnsembleSettings

Member = tuple[GruEncoder | SiameseModel, WordTokenizer]
STRENGTHS = np.logspace(-3, 3, 13)
FOLDS = 5
# Of the bundled ensemble: words overlap when this many first letters agree.
STEM_LENGTH = 4


@recipe(EnsembleSettings)
def train_ensemble(output: Output, settings: EnsembleSettings) -> Record:
    """Fit the ensemble on labelled pairs, and save it with its members in `output`. None leaves a member out."""
    features = FEATURE_NAMES if settings.features is None else settings.features
    run = Run(output, "ensemble", replace(settings, features=features), as_sources(settings.data))
    data = read_training_pairs(settings.data, settings.columns)
    named = {"gru": settings.gru, "siamese": settings.siamese}
    sources = {name: resolve_model(str(source)) for name, source in named.items() if source}
    members = {name: load_member(name, source) for name, source in sources.items()}
    model, tokenizer, figures = fit_ensemble(
        data, **members, features=features, stem_length=settings.stem_length, seed=settings.seed
    )

    records = {name: read_record(source) for name, source in sources.items()}
    return run.finish(saving(model, tokenizer), examples=len(data), figures=figures, members=records)


def load_member(name: str, source: str) -> Member:
    model_class = GruEncoder if name == "gru" else SiameseModel
    with explained_hub_errors(source):
        if model_class.config_class.get_config_dict(source)[0].get("model_type") != f"paradetect-{name}":
            raise InputError(f"{source} is not a {name} model: give {option(name)} one that the {name} recipe trained.")
        return model_class.from_pretrained(source), AutoTokenizer.from_pretrained(source)


def fit_ensemble(
    data: PairSet,
    *,
    gru: Member | None = None,
    siamese: Member | None = None,
    features: Sequence[str] = FEATURE_NAMES,
    stem_length: int | None = None,
    seed: int = 0,
) -> tuple[EnsembleModel, EnsembleTokenizer, dict[str, float]]:
    """An ensemble of any subset of the members and features, its tokenizer, and its cross-validated figures."""
    model, tokenizer = assemble(gru, siamese, features, stem_length)
    inputs = model_outputs(model.to(best_device()), tokenizer, data, "inputs")
    search = GridSearchCV(
        make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000)),
        {"logisticregression__C": STRENGTHS},
        scoring=("neg_log_loss", "accuracy", "f1"),
        refit="neg_log_loss",
        cv=StratifiedKFold(FOLDS, shuffle=True, random_state=seed),
    ).fit(inputs, data.labels)

    scaler, regression = search.best_estimator_
    with torch.no_grad():
        model.input_mean.copy_(torch.tensor(scaler.mean_))
        model.input_scale.copy_(torch.tensor(scaler.scale_))
        model.regression.weight.copy_(torch.tensor(regression.coef_))
        model.regression.bias.copy_(torch.tensor(regression.intercept_))
    figures = {
        f"cross_validated_{name}": float(search.cv_results_[f"mean_test_{name}"][search.best_index_])
        for name in ("accuracy", "f1")
    }
    return model, tokenizer, figures | {"inverse_regularization": float(regression.C)}


def assemble(
    gru: Member | None, siamese: Member | None, features: Sequence[str], stem_length: int | None = None
) -> tuple[EnsembleModel, EnsembleTokenizer]:
    """An ensemble around copies of the members, with its regression at zero."""
    members = {name: member for name, member in {"gru": gru, "siamese": siamese}.items() if member}
    configs = {f"{name}_config": copy.deepcopy(model.config) for name, (model, _) in members.items()}
    for config in configs.values():
        config.architectures, config.name_or_path = None, ""
        if hasattr(config, "auto_map"):
            del config.auto_map
    if gru:
        configs["gru_config"].update({"target_vocab_size": 0, "is_encoder_decoder": False})
    model = EnsembleModel(EnsembleConfig(**configs, features=list(features)))
    for name, (member, _) in members.items():
        getattr(model, name).load_state_dict(member.state_dict())

    first, *others = [tokenizer for _, tokenizer in members.values()] or [WordTokenizer.from_words([])]
    # Members with one vocabulary share their ids, which halves the time spent on tokenizing.
    second = next((other.backend_tokenizer for other in others if other.get_vocab() != first.get_vocab()), None)
    return model.eval(), EnsembleTokenizer(
        tokenizer_object=first.backend_tokenizer, second_backend=second, stem_length=stem_length
    )
