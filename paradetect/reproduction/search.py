"""Search the settings of joint training, and compare the best with translation alone at equal compute."""

import math
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import RepeatedStratifiedKFold, cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from ..checkpoints.catalog import checkpoint
from ..configuration.ensemble import FEATURE_NAMES
from ..errors import option
from ..extras import require
from ..training import gru, joint
from ..training.cosine import calibrate, model_outputs
from ..training.ensemble import STEM_LENGTH, assemble, fit_ensemble, load_member
from ..training.run import read_record
from .context import Context
from .ferguson import scores_of
from .sections import Row, Section, measured, row

STEPS = 900
# Half the preset's, so that the pairs are a fair share of a step.
BATCH_SIZE = 64
# A trial is this share of the final run.
TRIAL_SHARE = 1 / 3
# About this many sentences tell how many tokens a sentence has.
COUNTED_SENTENCES = 5000


def _suggest(trial: Any) -> dict[str, float]:
    return {
        "pair_weight": trial.suggest_float("pair_weight", 0.03, 10, log=True),
        "pair_adjustment": trial.suggest_float("pair_adjustment", 1.2, 4, log=True),
        "vector_rate": trial.suggest_float("vector_rate", 0.1, 10, log=True),
        "cell_rate": trial.suggest_float("cell_rate", 0.001, 0.1, log=True),
    }


def joint_training(context: Context) -> list[Section]:
    optuna = require("optuna", "reproduce")
    steps = context.steps or STEPS
    base = context.gru_settings(batch_size=BATCH_SIZE)
    sentences, _ = gru.read_sentences(base)

    def lasting(count: float, **changes: Any) -> gru.GruSettings:
        """With as many passes as that many steps need: a small corpus would otherwise end the run early."""
        count = math.ceil(count)
        return replace(base, max_steps=count, epochs=math.ceil(count * BATCH_SIZE / len(sentences)), **changes)

    def trial_auc(changes: dict[str, float]) -> float:
        return _figures(context.trained("trial", gru.train_gru, lasting(steps * TRIAL_SHARE, **changes)))["pair_auc"]

    # The sampler is seeded and each trial's run is kept, so a second search retraces the first without training.
    sampler = optuna.samplers.TPESampler(seed=0, n_startup_trials=math.ceil(context.trials / 2))
    study = optuna.create_study(direction="maximize", sampler=sampler)
    study.optimize(lambda trial: trial_auc(_suggest(trial)), n_trials=context.trials)

    best = lasting(steps, **study.best_params)
    together = context.trained("joint", gru.train_gru, best)
    equal_steps = math.ceil(steps * _cost_of_a_joint_step(context, best, together, sentences))
    alone = context.trained("alone", gru.train_gru, lasting(equal_steps, eval_steps=equal_steps))

    encoders = {f"Joint, {steps:,} steps": together, f"Translation alone, {equal_steps:,} steps": alone}
    encoders["Bundled"] = checkpoint("gru")
    rows, notes = [], []
    for name, folder in encoders.items():
        found = context.step(name, partial(_compared, context, folder, best.seed), folder)
        rows += [row(f"{name}: {kind}", found[kind]) for kind in ("cosine", "ensemble")]
        notes.append(
            f"- {name}: held-out AUC {100 * found['auc']:.1f}, the ensemble's cross-validated accuracy "
            f"{100 * found['accuracy']:.1f} and log loss {found['log_loss']:.3f}, "
            f"validation perplexity {_figures(folder)['perplexity']:.0f}"
        )
    chosen = ", ".join(f"`{option(name, float(f'{value:.3g}'))}`" for name, value in study.best_params.items())
    note = (
        f"The best of {context.trials} trials was {chosen}. Every threshold and regression here is fitted on the "
        f"{joint.HELD_OUT:.0%} of MRPC's training pairs that joint training holds out. On those pairs:"
    )
    return [Section("Ferguson, future work: joint training", "\n".join([note, "", *notes]), rows)]


def _figures(folder: str) -> dict[str, float]:
    return (read_record(folder) or {})["figures"]


def _cost_of_a_joint_step(context: Context, settings: gru.GruSettings, folder: str, sentences: list) -> float:
    """In translation steps, by the multiplications of the cells and of the sampled softmax."""
    tokenizer = load_member("gru", folder)[1]
    spread_out = sentences[:: 1 + len(sentences) // COUNTED_SENTENCES]
    sources, targets = [source for source, _ in spread_out], [target for _, target in spread_out]
    texts = [text for pair in context.training.pairs for text in pair]

    def tokens(**texts: list[str]) -> float:
        return float(np.mean([len(ids) for ids in tokenizer(**texts)["input_ids"]]))

    cell = 3 * settings.cells * (settings.embedding_size + settings.cells)
    decoding = (cell + settings.cells * settings.num_sampled) * tokens(text_target=targets)
    translating = settings.batch_size * (cell * tokens(text=sources) + decoding)
    return 1 + 2 * joint.PAIR_BATCH_SIZE * cell * tokens(text=texts) / translating


def _compared(context: Context, folder: str, seed: int) -> Row:
    """An encoder alone and in the ensemble: how it does on the held-out pairs, which decide, and on the test set."""
    _, held_out = context.training.split(joint.HELD_OUT, seed)
    encoder, siamese = load_member("gru", folder), load_member("siamese", checkpoint("siamese"))
    auc = calibrate(*encoder, held_out)["pair_auc"]
    inputs = model_outputs(*assemble(encoder, siamese, FEATURE_NAMES, STEM_LENGTH), held_out, "inputs")
    regression, folds = make_pipeline(StandardScaler(), LogisticRegression()), RepeatedStratifiedKFold(random_state=0)
    folded = cross_validate(regression, inputs, held_out.labels, scoring=["accuracy", "neg_log_loss"], cv=folds)
    fit = {"accuracy": folded["test_accuracy"].mean(), "log_loss": -folded["test_neg_log_loss"].mean()}
    ensemble = fit_ensemble(held_out, gru=encoder, siamese=siamese, stem_length=STEM_LENGTH)[:2]
    systems = {"cosine": encoder, "ensemble": ensemble}
    tested = {kind: measured(context.test.labels, scores_of(system, context.test)) for kind, system in systems.items()}
    return {"auc": auc, **fit, **tested}
