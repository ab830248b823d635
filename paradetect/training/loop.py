"""The one way in which recipes use `transformers.Trainer`: planned batches, a validation hook, resuming."""

import json
import os
import random
import shutil
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from transformers import Trainer, TrainerCallback, TrainerControl, TrainerState, TrainingArguments

from ..extras import require
from ..pipeline.hardware import best_device, has_native_bf16
from .data.corpora import report

Batch = dict[str, Any]
# Batches are cut from pools of this many batches' worth of examples: like lengths, yet new company each epoch.
POOL_BATCHES = 100


def plan_batches(lengths: Sequence[int], batch_size: int, epochs: int, seed: int) -> list[list[int]]:
    """The rows of every batch of a run, bucketed by length. A fixed plan makes a resumed run exact."""
    generator = random.Random(seed)
    plan = []
    for _ in range(epochs):
        rows = generator.sample(range(len(lengths)), len(lengths))
        batches = []
        for start in range(0, len(rows), batch_size * POOL_BATCHES):
            pool = sorted(rows[start : start + batch_size * POOL_BATCHES], key=lengths.__getitem__)
            batches += [pool[first : first + batch_size] for first in range(0, len(pool), batch_size)]
        generator.shuffle(batches)
        plan += batches
    return plan


@dataclass(frozen=True)
class Task:
    """What a recipe asks of the loop."""

    model: torch.nn.Module
    optimizer: torch.optim.Optimizer
    plan: list[list[int]]
    collate: Callable[[list[int]], Batch]
    validate: Callable[[], dict[str, float]]
    # Ends the run early. A shorter plan would also make the learning rate fall faster.
    last_step: int | None = None


def world_size() -> int:
    """How many processes torchrun started for this run."""
    return int(os.environ.get("WORLD_SIZE", "1"))


def train(task: Task, checkpoints: Path, seed: int, eval_steps: int, **arguments: Any) -> list[dict[str, float]]:
    """Train in place, going on from the last whole checkpoint. Returns the logged curves.

    `arguments` go to `TrainingArguments`. Under torchrun each process takes its own share of the plan.
    """
    require("accelerate", "train")
    device = best_device()
    options = TrainingArguments(
        output_dir=str(checkpoints),
        # An item of the data set is a whole planned batch.
        per_device_train_batch_size=1,
        train_sampling_strategy="sequential",
        num_train_epochs=1,
        remove_unused_columns=False,
        dataloader_pin_memory=False,
        eval_strategy="steps",
        eval_steps=eval_steps,
        save_total_limit=2,
        logging_steps=max(1, eval_steps // 10),
        logging_nan_inf_filter=False,
        use_cpu=device.type == "cpu",
        ddp_find_unused_parameters=False,
        report_to="none",
        disable_tqdm=False,
        seed=seed,
        **{"bf16": has_native_bf16(device), "save_steps": eval_steps} | arguments,
    )
    if options.n_gpu > 1:
        # Trainer would hand DataParallel several planned batches as one.
        options._n_gpu = 1
        report("Training on one GPU: start the command with torchrun to use them all")
    trainer = _TaskTrainer(task, options)
    with options.main_process_first(local=False):
        last = _last_whole_checkpoint(checkpoints, tidy=options.process_index == 0)
    if last:
        report(f"Going on from {last.name}")
    # Trainer prints its logs, and standard output is for results.
    with redirect_stdout(sys.stderr):
        if not last:
            before = trainer.evaluate()
            (checkpoints / "before.json").write_text(json.dumps({"step": 0, **before}))
        trainer.train(resume_from_checkpoint=str(last) if last else None)
    trainer.accelerator.wait_for_everyone()
    trainer.accelerator.unwrap_model(task.model, keep_fp32_wrapper=False).eval()
    return [json.loads((checkpoints / "before.json").read_text()), *trainer.state.log_history]


@dataclass
class _StopAt(TrainerCallback):
    step: int

    def on_step_end(self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        if state.global_step >= self.step:
            control.should_evaluate = control.should_training_stop = True


class _TaskTrainer(Trainer):
    control: TrainerControl

    def __init__(self, task: Task, options: TrainingArguments) -> None:
        self.task = task
        super().__init__(
            model=task.model,
            args=options,
            train_dataset=task.plan,
            eval_dataset=task.plan[:1],  # Trainer insists on one; `evaluate` below does not read it
            data_collator=lambda items: task.collate(items[0]),
            optimizers=(task.optimizer, None),
            callbacks=[_StopAt(task.last_step)] if task.last_step else None,
        )

    def compute_loss(self, model: torch.nn.Module, inputs: Batch, *args: Any, **kwargs: Any) -> torch.Tensor:
        return model(**inputs).loss

    def evaluate(self, *args: Any, **kwargs: Any) -> dict[str, float]:
        self.model.eval()
        with torch.no_grad():
            figures = {f"eval_{name}": value for name, value in self.task.validate().items()}
        if self.state.global_step:
            self.log(dict(figures))
            self.control = self.callback_handler.on_evaluate(self.args, self.state, self.control, figures)
        return figures


def _last_whole_checkpoint(folder: Path, tidy: bool) -> Path | None:
    by_step = {int(path.name.removeprefix("checkpoint-")): path for path in folder.glob("checkpoint-*")}
    for _, checkpoint in sorted(by_step.items(), reverse=True):
        try:
            # Trainer writes this file last, so a kill during a save leaves it absent or cut short.
            json.loads((checkpoint / "trainer_state.json").read_text())
        except (OSError, ValueError):
            if tidy:
                shutil.rmtree(checkpoint)
        else:
            return checkpoint
    return None
