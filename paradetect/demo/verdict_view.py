"""The Compare tab's result as HTML."""

from html import escape

from ..pipeline.base import Result
from . import controls, views
from .models import TITLES
from .views import percent

# The GRU translates short sentences, and a long text would only keep the visitor waiting.
MAX_TRANSLATED_CHARACTERS = 300
_RELATIONS = {
    "same": ("These say the same thing", "Each text follows from the other."),
    "drops": ("The second text says less", "It follows from the first, but leaves something out."),
    "adds": ("The second text says more", "It keeps what the first says, and adds something."),
    "differs": ("These do not say the same thing", "Neither text follows from the other."),
}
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


def render(
    pair: tuple[str, str], results: dict[str, Result], main: str, threshold: float, french: list[str] | None
) -> str:
    answer = _verdict(results[main], main, threshold) + _differences(pair, results[main])
    if "warning" in results["ensemble"]:
        return answer + views.note("The paper's models cannot read these texts, so their scores are not shown.")
    others = {name: result for name, result in results.items() if name != main}
    return (
        f'{answer}<details class="pd-secondary"><summary>For comparison: the paper\'s older, weaker models</summary>'
        f'<div class="pd-columns"><div>{_models(others, threshold)}{_french(french, results["gru"])}</div>'
        f"{_contributions(results['ensemble'])}</div></details>"
    )


def _tone(result: Result) -> str:
    if "warning" in result:
        return "doubt"
    return "yes" if result["label"] == "paraphrase" else "no"


def _verdict(result: Result, model: str, threshold: float) -> str:
    sentences = [f"Probability of a paraphrase: {percent(result['score'])}."]
    if "warning" in result:
        title, sentences = "This model cannot judge these texts", [result["warning"]]
    elif "relation" in result:
        title, reason = _RELATIONS[result["relation"]]
        sentences.insert(0, reason)
    else:
        title, _ = _RELATIONS["same" if _tone(result) == "yes" else "differs"]
    if "warning" not in result and abs(result["score"] - threshold) < 0.1:
        sentences.append("It is a close call, so read both texts yourself.")
    if result["truncated"]:
        title = title if "warning" in result else "The texts are longer than the model reads"
        sentences.append("The model read only their start: compare long texts in the Rewrite tab.")
    tone = "doubt" if result["truncated"] else _tone(result)
    return views.headline(tone, title, *sentences, controls.used(model, threshold))


def _differences(pair: tuple[str, str], result: Result) -> str:
    differences = result["differences"]
    sides = "".join(
        views.marked(text, ((found[side], found["kind"]) for found in differences if found[side]))
        for side, text in zip(("text", "text_pair"), pair, strict=True)
    )
    present = {found["kind"] for found in differences}
    key = " ".join(f'<mark class="pd-{kind}">{name}</mark>' for kind, name in _KINDS.items() if kind in present)
    return (
        f'<section><h3>What differs</h3><div class="pd-columns">{sides}</div>'
        f'<p class="pd-note">{key or "No word differs."} This compares the words; it is not the model\'s reasoning.</p>'
        "</section>"
    )


def _row(name: str, bar: str, value: str) -> str:
    return f'<div class="pd-row"><span>{name}</span><span class="pd-track">{bar}</span><span>{value}</span></div>'


def _models(results: dict[str, Result], threshold: float) -> str:
    line = f'<u style="left:{threshold:.1%}"></u>'
    rows = "".join(
        _row(
            TITLES[name],
            f'<i style="width:{result["score"]:.1%}"></i>{line}',
            percent(result["score"]),
        )
        for name, result in results.items()
    )
    note = views.note(
        "The line is your threshold. The paper's models go mostly by shared words, so they are no second opinion."
    )
    return f"<section><h3>Each model's probability</h3>{rows}{note}</section>"


def _french(french: list[str] | None, result: Result) -> str:
    if french is None:
        body = views.note(f"The GRU translates everyday English of up to {MAX_TRANSLATED_CHARACTERS} characters.")
    else:
        lines = "".join(f"<li>{escape(text)}</li>" for text in french)
        score = views.badge("plain", percent(result["score"]))
        body = f'<div class="pd-french"><ol lang="fr">{lines}</ol>{score}</div>' + views.note(
            "The paper's GRU learned to translate. It makes one vector of each text, writes this French from the "
            "vector alone, and scores the pair by how near the two vectors are. It is small, and often wrong."
        )
    return f"<section><h3>The GRU's French</h3>{body}</section>"


def _contributions(result: Result) -> str:
    rows = []
    for name, value in (result["members"] | result["features"]).items():
        added = result["contributions"][name]
        width = 50 * min(abs(added) / _FULL_BAR, 1)
        left = 50.0 if added >= 0 else 50 - width
        bar = f'<i style="left:{left:.1f}%;width:{width:.1f}%"></i><u style="left:50%"></u>'
        rows.append(_row(f"{_INPUTS[name]}: {value:.3g}", bar, f"{added:+.2f}"))
    note = "In log-odds, against an average training pair. Right means more alike."
    body = f'<h3>What moved the ensemble</h3>{"".join(rows)}<p class="pd-note">{note}</p>'
    return f'<section class="pd-inputs">{body}</section>'
