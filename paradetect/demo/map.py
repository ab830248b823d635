"""The Map tab: sentences in two dimensions by PCA, as in Figure 4 of Ferguson's paper."""

from html import escape

import gradio as gr
import numpy as np

from ..errors import InputError
from ..pipeline.projection import project
from ..text.normalization import normalize
from .limits import MAX_MAP_SENTENCES, checked_text, shown_errors
from .models import TITLES, Models

MAX_SENTENCE_CHARACTERS = 500
ENCODERS = ("gru", "siamese")
EXAMPLE = """The man had a white dog.
The man had a dog that was white.
There are 5 apples in the basket.
There are 9 apples in the basket.
My parcel has not arrived.
I am still waiting for my package.
The climb was long and difficult.
It was a hard, slow ascent."""
_WIDTH, _HEIGHT, _MARGIN, _RADIUS = 480, 360, 30, 11


def add_tab(models: Models) -> None:
    def draw(text: str, encoder: str) -> str:
        with shown_errors():
            lines = checked_text(text, "The list", MAX_MAP_SENTENCES * MAX_SENTENCE_CHARACTERS).splitlines()
            sentences = [line for line in map(normalize, lines) if line]
            if not 3 <= len(sentences) <= MAX_MAP_SENTENCES:
                raise InputError(f"A map takes 3 to {MAX_MAP_SENTENCES} sentences, one a line, not {len(sentences)}.")
            for number, sentence in enumerate(sentences, start=1):
                checked_text(sentence, f"Sentence {number}", MAX_SENTENCE_CHARACTERS)
            detect = models.get(encoder)
            unread = [detect.scorer.cannot_read(sentence) for sentence in sentences]
            return _render(sentences, unread, *project(detect, sentences))

    with gr.Tab("Map"):
        sentences = gr.Textbox(EXAMPLE, label="Sentences, one a line", lines=8, max_lines=16)
        with gr.Row(equal_height=True):
            choices = [(TITLES[name], name) for name in ENCODERS]
            encoder = gr.Radio(choices, value=ENCODERS[0], label="Encoder", scale=3)
            button = gr.Button("Draw the map", variant="primary")
        picture = gr.HTML(elem_id="map", padding=False)
        gr.on([button.click, encoder.change], draw, [sentences, encoder], picture, api_visibility="private")


def _render(sentences: list[str], unread: list[bool], points: np.ndarray, variance: float) -> str:
    room = np.array([_WIDTH, _HEIGHT]) - 2 * _MARGIN
    # One scale for both axes, so that distances on the page can be compared.
    scale = (room / np.maximum(np.ptp(points, axis=0), 1e-12)).min()
    places = (points - (points.max(axis=0) + points.min(axis=0)) / 2) * scale + room / 2 + _MARGIN
    dots, labels, items = [], [], []
    for number, (sentence, (x, y), (label_x, label_y)) in enumerate(
        zip(sentences, places, _spread(places), strict=True), start=1
    ):
        dots.append(f'<path d="M{x:.1f} {y:.1f}L{label_x:.1f} {label_y:.1f}"/>')
        labels.append(
            f'<g transform="translate({label_x:.1f} {label_y:.1f})"><title>{escape(sentence)}</title>'
            f'<circle r="{_RADIUS}"/><text>{number}</text></g>'
        )
        caveat = " <b>(mostly unknown to the encoder, so its place means little)</b>" if unread[number - 1] else ""
        items.append(f"<li>{escape(sentence)}{caveat}</li>")
    return (
        f'<div class="pd pd-columns"><svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="Map of the '
        f'sentences">{"".join(dots + labels)}</svg><div><ol>{"".join(items)}</ol><p class="pd-note">Near sentences '
        f"have like vectors. The two axes show {variance:.0%} of how the vectors vary.</p></div></div>"
    )


def _spread(places: np.ndarray) -> list[np.ndarray]:
    """Where each label goes: on its point, or on a spiral around it if another label is in the way."""
    turns = np.arange(400)
    spiral = 4 * np.sqrt(turns)[:, None] * np.stack([np.cos(2.4 * turns), np.sin(2.4 * turns)], axis=1)
    taken: list[np.ndarray] = []
    for place in places:
        spots = np.clip(place + spiral, _RADIUS, [_WIDTH - _RADIUS, _HEIGHT - _RADIUS])
        free = (spot for spot in spots if all(np.hypot(*(spot - other)) >= 2 * _RADIUS for other in taken))
        taken.append(next(free, place))
    return taken
