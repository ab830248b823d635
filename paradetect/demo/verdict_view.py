"""The Compare tab's result as HTML. Users' text enters it through `_highlight` alone, which escapes it."""

from html import escape
from typing import Any

from ..documents import report
from .models import TITLES

_KINDS = {"negation": "negation", "number": "number", "name": "name", "word_order": "word order", "wording": "wording"}
_INPUTS = {
    "gru": "GRU similarity",
    "siamese": "Siamese similarity",
    "same_numbers_or_none": "Same numbers, or none",
    "same_numbers": "Same numbers",
    "numbers_subset": "One has extra numbers",
    "length_difference": "Difference in words",
    "overlap_low": "Overlap, longer text",
    "overlap_high": "Overlap, shorter text",
}
# A contribution of this many log-odds fills its half of the bar.
_FULL_BAR = 2.5


def render(texts: dict[str, str], results: dict[str, dict[str, Any]], main: str, threshold: float) -> str:
    result = results[main]
    return (
        f'<div class="pd">{_verdict(result, threshold)}{_differences(texts, result["differences"])}'
        f'<div class="pd-columns">{_models(results, threshold)}{_contributions(results["ensemble"])}</div></div>'
    )


def percent(score: float) -> str:
    """Never rounded to a certainty that the model does not have."""
    return "under 1%" if score == 0 else report.percent(score)


def _tone(result: dict[str, Any]) -> str:
    return "yes" if result["label"] == "paraphrase" else "no"


def _verdict(result: dict[str, Any], threshold: float) -> str:
    headline = "These say the same thing" if _tone(result) == "yes" else "These do not say the same thing"
    notes = [f"Probability of a paraphrase: <b>{percent(result['score'])}</b>."]
    if "warning" in result:
        headline, notes = "The model cannot read this", [escape(result["warning"]), "It is made for English."]
    elif abs(result["score"] - threshold) < 0.1:
        notes.append("It is a close call, so read both texts yourself.")
    if result["truncated"]:
        notes.append("<b>The texts are longer than the model reads</b>: compare them a few sentences at a time.")
    return f'<div class="pd-verdict pd-{_tone(result)}" role="status"><h2>{headline}</h2><p>{" ".join(notes)}</p></div>'


def _highlight(text: str, side: str, differences: list[dict[str, Any]]) -> str:
    parts, position = [], 0
    for (start, end), kind in sorted((found[side], found["kind"]) for found in differences if found[side]):
        start = max(start, position)
        if start < end:
            mark = f'<mark class="pd-{kind}" title="{_KINDS[kind]}">{escape(text[start:end])}</mark>'
            parts += [escape(text[position:start]), mark]
            position = end
    return "".join(parts) + escape(text[position:])


def _differences(texts: dict[str, str], differences: list[dict[str, Any]]) -> str:
    sides = "".join(f'<p class="pd-text" dir="auto">{_highlight(texts[side], side, differences)}</p>' for side in texts)
    present = {found["kind"] for found in differences}
    key = " ".join(f'<mark class="pd-{kind}">{name}</mark>' for kind, name in _KINDS.items() if kind in present)
    return (
        f'<section><h3>What differs</h3><div class="pd-columns">{sides}</div>'
        f'<p class="pd-note">{key or "No word differs."} This compares the words; it is not the model\'s reasoning.</p>'
        "</section>"
    )


def _row(name: str, bar: str, value: str) -> str:
    return f'<div class="pd-row"><span>{name}</span><span class="pd-track">{bar}</span><span>{value}</span></div>'


def _models(results: dict[str, dict[str, Any]], threshold: float) -> str:
    line = f'<u style="left:{threshold:.1%}"></u>'
    rows = "".join(
        _row(
            TITLES[name],
            f'<i class="pd-{_tone(result)}" style="width:{result["score"]:.1%}"></i>{line}',
            f"{'same' if _tone(result) == 'yes' else 'different'}, {percent(result['score'])}",
        )
        for name, result in results.items()
    )
    note = "The line is your threshold. The ensemble and its two members go mostly by shared words."
    return f'<section><h3>Each model\'s probability</h3>{rows}<p class="pd-note">{note}</p></section>'


def _contributions(result: dict[str, Any]) -> str:
    rows = []
    for name, value in (result["members"] | result["features"]).items():
        added = result["contributions"][name]
        width = 50 * min(abs(added) / _FULL_BAR, 1)
        tone, left = ("yes", 50.0) if added >= 0 else ("no", 50 - width)
        bar = f'<i class="pd-{tone}" style="left:{left:.1f}%;width:{width:.1f}%"></i><u style="left:50%"></u>'
        rows.append(_row(f"{_INPUTS[name]}: {value:.3g}", bar, f"{added:+.2f}"))
    note = "In log-odds, against an average training pair. Right means more alike."
    body = f'<h3>What moved the ensemble</h3>{"".join(rows)}<p class="pd-note">{note}</p>'
    return f'<section class="pd-inputs">{body}</section>'
