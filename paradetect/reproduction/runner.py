"""Run the chosen systems, and write what they found."""

import json
import os
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path

from ..errors import InputError, option
from ..files import atomic_write
from ..pipeline.hardware import best_device, describe_hardware
from ..training.data.corpora import public_name
from . import conati, ferguson, figures, search
from .context import FORMAT_VERSION, Context, Inputs
from .sections import Row, Section, markdown

SYSTEMS: dict[str, Sequence[Callable[[Context], list[Section]]]] = {
    "ngram": [conati.ngram],
    "doc2vec": [conati.doc2vec],
    "bert": [conati.bert],
    "pooled": [conati.pooled],
    "tfkld": [conati.tfkld],
    "ferguson": [ferguson.tables, figures.sentence_map],
    "siamese": [figures.siamese],
    "translation": [figures.translation],
    "transfer": [ferguson.transfer],
    "joint": [search.joint_training],
}
TRIALS = 12
_HEADING = "# Published beside measured"


def reproduce(
    output: str | os.PathLike[str],
    inputs: Inputs | None = None,
    *,
    only: Sequence[str] | None = None,
    full: bool = False,
    trials: int = TRIALS,
    steps: int | None = None,
) -> list[Row]:
    """Write results.md, results.json and the plots into `output`, and return the chosen systems' rows.

    The files also keep what earlier runs into this folder found for other systems.

    Args:
        output: A folder for the results and the finished steps.
        inputs: Local data in place of the Hub's.
        only: The names of the systems to measure. By default, all but joint training.
        full: Whether to train a new encoder, and also to search the settings of joint training.
        trials: How many settings that search tries.
        steps: The length of the joint run, and a cap on the new encoder's.

    Returns:
        A dict for each row of each table: its system, table and name, and its figures as shares from 0 to 1.
    """
    chosen = _chosen(only, full)
    context = Context(Path(output), inputs or Inputs(), full, trials, steps)
    _claim(context)
    rows = []
    for name in chosen:
        context.left_out.clear()
        sections = [section for part in SYSTEMS[name] for section in part(context)]
        found = {
            "data": [public_name(source) for source in context.inputs.mrpc_sources],
            "hardware": describe_hardware(best_device()),
            "left_out": context.left_out,
            "sections": [asdict(section) for section in sections],
        }
        _write(context.work / f"{name}.json", json.dumps(found))
        _write_results(context)
        rows += [{"system": name, "table": section.title, **one} for section in sections for one in section.rows]
    return rows


def _chosen(only: Sequence[str] | None, full: bool) -> list[str]:
    if only is None:
        return [name for name in SYSTEMS if full or name != "joint"]
    names = [only] if isinstance(only, str) else only
    if not names:
        raise InputError(f"{option('only')} names no system: choose from {', '.join(SYSTEMS)}.")
    for name in names:
        if name not in SYSTEMS:
            raise InputError(f"There is no system {name!r}: choose from {', '.join(SYSTEMS)}.")
    return [name for name in SYSTEMS if name in names]


def _claim(context: Context) -> None:
    output = context.output
    if output.is_file():
        raise InputError(f"{output} is a file: give a folder as {option('output')}.")
    if not context.work.is_dir() and any([*output.glob("results.*"), *output.glob("figure-*.png")]):
        raise InputError(f"{output} holds results or figures that `reproduce` did not write: choose another folder.")


def _write_results(context: Context) -> None:
    paths = {name: context.work / f"{name}.json" for name in SYSTEMS}
    systems = {name: json.loads(path.read_text(encoding="utf-8")) for name, path in paths.items() if path.exists()}
    _write(
        context.output / "results.json", json.dumps({"format_version": FORMAT_VERSION, "systems": systems}, indent=1)
    )

    parts, last_setting = [_HEADING, "Figures are in percent, with 95% intervals in brackets."], ""
    for found in systems.values():
        training, test = found["data"]
        setting = f"Trained on `{training}` and tested on `{test}`, on {found['hardware']}."
        if setting != last_setting:
            parts.append(setting)
        parts += [markdown(Section(**section)) for section in found["sections"]]
        parts += [f"**Left out** {note}" for note in found["left_out"]]
        last_setting = setting
    _write(context.output / "results.md", "\n\n".join(parts))


def _write(path: Path, text: str) -> None:
    with atomic_write(path) as draft:
        draft.write_text(text + "\n", encoding="utf-8")
