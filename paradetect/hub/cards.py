"""Write a model card from the record of a training run."""

import json
import re
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from huggingface_hub import ModelCardData

from .terms import credit

RECORD_NAME = "training.json"
_ABOUT = {
    "siamese": "A Siamese network over mean word vectors, after Ferguson's *Transfer Learning: From a Translation "
    "Model to a Dense Sentence Representation*. It judges a pair by the cosine of two sentence vectors.",
    "gru": "A GRU trained to translate, after Ferguson's *Transfer Learning: From a Translation Model to a Dense "
    "Sentence Representation*. Its encoder's context vector is a sentence vector, and a pair is judged by cosine.",
    "ensemble": "A logistic regression over sentence similarities and features of the two texts, after Ferguson's "
    "*Transfer Learning: From a Translation Model to a Dense Sentence Representation*.",
    "cross-encoder": "A transformer that reads both texts at once and says whether the meaning was kept.",
    "strict": "An entailment model: it says whether one text implies another. paradetect asks it in both directions, "
    "so that two texts are the same only if neither drops, adds or changes a fact.",
}
_WORD_MODEL_LIMITS = (
    "It judges mostly by the words that two texts share, so it often calls a negated or reordered sentence a "
    "paraphrase. It ignores case. It is for sentences in the language of its training data."
)
_CROSS_ENCODER_LIMITS = (
    "It is for sentences and short paragraphs in the language of its training data, and it can miss a small change. "
    "What counts as a paraphrase differs between domains: check it on your own pairs with `paradetect evaluate`."
)
_STRICT_LIMITS = (
    "It is for single sentences in the languages of its training data: `paradetect.compare` takes longer texts, "
    "sentence by sentence. It can miss a small change, and it rejects the loose paraphrases that many corpora accept. "
    "Check it on your own pairs with `paradetect evaluate`."
)
_LIMITS = {"cross-encoder": _CROSS_ENCODER_LIMITS, "strict": _STRICT_LIMITS}
# The settings that list files or data sets.
_SOURCE_LISTS = ("data", "pairs", "sentences", "edits", "entailment", "positives", "translations", "rewordings")
_COMMAND_WIDTH = 100
_SHARES = {
    "pair_accuracy": "Accuracy on the pairs that set the threshold",
    "pair_f1": "F1 on those pairs",
    "cross_validated_accuracy": "Cross-validated accuracy",
    "cross_validated_f1": "Cross-validated F1",
    "accuracy_before": "Held-out accuracy before training",
    "accuracy_trained": "Held-out accuracy of the trained model",
    "accuracy_after": "Held-out accuracy of the saved model",
    "f1_after": "Held-out F1 of the saved model",
}
_NUMBERS = {
    "held_out_pairs": "Held-out pairs",
    "perplexity": "Validation perplexity",
    "test_perplexity": "Test perplexity",
    "test_bleu": "Test BLEU, uncased",
}


def describe_figures(record: dict[str, Any]) -> dict[str, str]:
    """The run's own figures, by their names in plain words."""
    figures, described = record.get("figures", {}), {}
    for name, value in figures.items():
        if name in _SHARES:
            interval = figures.get(f"{name}_interval")
            spread = f" ({100 * interval[0]:.1f}–{100 * interval[1]:.1f})" if interval else ""
            described[_SHARES[name]] = f"{100 * value:.1f}{spread}"
        elif name in _NUMBERS:
            described[_NUMBERS[name]] = _format_number(value)
    return described


def _format_number(value: float) -> str:
    if isinstance(value, int):
        return f"{value:,}"
    return f"{value:.2f}" if value < 10 else f"{value:.1f}"


def write_record(folder: Path, record: dict[str, Any]) -> None:
    (folder / RECORD_NAME).write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8")


def write_card(folder: Path, record: dict[str, Any]) -> None:
    """`record` needs only `recipe`."""
    recipe = record["recipe"]
    sources = list(dict.fromkeys(_sources(record)))
    start = _stages(record)[0].get("settings", {}).get("start", "")
    metadata = ModelCardData(
        library_name="transformers",
        pipeline_tag="text-classification",
        tags=["paradetect", "paraphrase-detection"],
        language=record.get("languages", "en"),
        license="other",
        license_name="training-data-terms",
        base_model=start if "/" in start else None,
    )
    sections = [
        f"---\n{metadata.to_yaml()}\n---",
        f"# Paraphrase detection: {'multilingual' if recipe == 'strict' and 'languages' in record else recipe}",
        " ".join([_ABOUT[recipe], *record.get("notes", ())]),
        "## Use",
        _usage(recipe),
        "## Figures",
        *_figures(record),
        "## Training data and terms",
        *_data(record, sources),
        "## Limits",
        _LIMITS.get(recipe, _WORD_MODEL_LIMITS),
    ]
    if "settings" in record:
        sections += ["## Command", f"```sh\n{_command(record)}\n```"]
    (folder / "README.md").write_text("\n\n".join(sections) + "\n", encoding="utf-8")


def point_card_at(folder: Path, repo_id: str) -> None:
    """Make the example of a card that we wrote load `repo_id`. The rest, which its owner may have edited, stays."""
    card = folder / "README.md"
    text = re.sub(r'(?m)^MODEL = ".*"(  # this folder)?$', f'MODEL = "{repo_id}"', card.read_text(encoding="utf-8"))
    card.write_text(text, encoding="utf-8")


def _usage(recipe: str) -> str:
    call = 'detect("The shop shuts at six.", "The store closes at 6.")'
    notes = "`score` is the probability of a paraphrase, and 0.5 is the threshold. "
    if recipe == "strict":
        call = 'detect("Lock the gate and log the time.", "The gate must be locked.")["relation"]'
        notes = (
            "`relation` says what the second text does to the first: `same`, `drops`, `adds` or `differs`. `score` is "
            "the lower of the two directions' probabilities of entailment, and 0.5 is the threshold. It is a standard "
            "classifier, so `text-classification` and `CrossEncoder` load it without paradetect, for one direction."
        )
    elif recipe == "cross-encoder":
        notes += "It is a standard classifier, so `text-classification` and `CrossEncoder` load it without paradetect."
    else:
        notes += "From the Hub it also loads without paradetect: drop that import and add `trust_remote_code=True`."
    return f"""```python
import paradetect
from transformers import pipeline

MODEL = "."  # this folder
detect = pipeline("paraphrase-detection", model=MODEL)
print({call})
```

{notes}"""


def _figures(record: dict[str, Any]) -> Iterator[str]:
    if record.get("weights_changed"):
        yield "The weights were changed after the run that this card describes, so its figures are left out."
        return
    if tests := record.get("tests"):
        rows = [f"| {name} | {found} |" for name, found in tests.items()]
        yield "\n".join(
            ["| Test set, never trained or tuned on | Accuracy / F1, with 95% intervals |", "|---|---|", *rows]
        )
    if own := describe_figures(record):
        yield "\n".join(["| From the training run | |", "|---|---|", *(f"| {name} | {own[name]} |" for name in own)])
    yield f"Measured on: {record['hardware']}." if "hardware" in record else "None were recorded."


def _data(record: dict[str, Any], sources: list[str]) -> Iterator[str]:
    if not sources:
        yield "Not recorded: these weights did not come from `paradetect train`."
        return
    yield "The weights carry the terms of everything that they were made from, apart from the code's licence."
    rows = [f"| `{source}` | {' | '.join(credit(source))} |" for source in sources]
    yield "\n".join(["| Source | Made by | Terms |", "|---|---|---|", *rows])
    if _is_joint(record):
        yield "The GRU encoder saw labelled pairs: it was trained on translation and on paraphrase together."
    if count := _total(record, "minimal_pairs"):
        yield (
            f"Up to {count:,} further pairs were generated from training sentences: by rule, from templates, and from "
            "sentences that share a translation. They are labelled by construction, and no person checked them."
        )
    if count := _total(record, "written_pairs"):
        yield f"{count:,} further pairs are model-written and model-labelled. No person checked them."
    if count := _total(record, "edited_pairs"):
        yield (
            f"{count:,} further pairs were made by rule, by editing one fact in a rewording. "
            "They are labelled by construction, and no person checked them."
        )
    if count := _total(record, "taught_pairs"):
        yield f"{count:,} further pairs are model-labelled: `{_teacher(record)}` gave each its probability."
    elif teacher := _teacher(record):
        yield f"`{teacher}` was the teacher: only the rewordings that it found true were trained on."


def _total(record: dict[str, Any], count: str) -> int:
    return sum(stage.get(count, 0) for stage in _stages(record))


def _teacher(record: dict[str, Any]) -> str | None:
    """The model that filtered or labelled pairs for the latest stage that had such pairs."""
    for settings in (stage.get("settings", {}) for stage in reversed(_stages(record))):
        if settings.get("positives") or settings.get("neighbours"):
            return settings.get("teacher")
    return None


def _stages(record: dict[str, Any]) -> list[dict[str, Any]]:
    """The runs that each started from the one before, ending with this one."""
    earlier = record.get("members", {}).get("start")
    return [*_stages(earlier), record] if earlier else [record]


def _is_joint(record: dict[str, Any]) -> bool:
    members = filter(None, record.get("members", {}).values())
    return bool(record.get("settings", {}).get("pair_weight")) or any(map(_is_joint, members))


def _sources(record: dict[str, Any]) -> Iterator[str]:
    settings, members = record.get("settings", {}), record.get("members", {})
    for name in _SOURCE_LISTS:
        yield from (source.partition("@")[0] for source in settings.get(name, ()))
    if teacher := _teacher(record):
        yield teacher
    if settings.get("vectors"):
        yield settings["vectors"].removeprefix("encoder:")
    for name, member in members.items():
        if member:
            yield from _sources(member)
        else:
            yield settings[name]
    if settings.get("start") and "start" not in members:
        yield settings["start"]


def _command(record: dict[str, Any]) -> str:
    options = []
    for name, value in record["settings"].items():
        flag = "--from" if name == "start" else f"--{name.replace('_', '-')}"
        if name in ("gru", "siamese", "vectors", "features") and not value:
            options.append(f"{flag} none")
        elif value is None or value is False:
            continue
        elif value is True:
            options.append(flag)
        elif name in _SOURCE_LISTS:
            options += [f"{flag} {shlex.quote(source)}" for source in value]
        elif name == "languages":
            options.append(f"{flag} {shlex.join(value)}")
        else:
            options.append(
                f"{flag} {shlex.quote(','.join(map(str, value)) if isinstance(value, list) else str(value))}"
            )
    lines = [f"paradetect train {record['recipe']} --output model"]
    for option in options:
        if len(lines[-1]) + len(option) > _COMMAND_WIDTH:
            lines.append(" ")
        lines[-1] += f" {option}"
    return " \\\n".join(lines)
