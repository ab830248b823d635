"""The Map tab: sentences in two dimensions by PCA, as in Figure 4 of Ferguson's paper."""

from html import escape

import gradio as gr
import numpy as np

from ..errors import InputError
from ..files.tables.typed_list import list_table, split_lines
from ..pipeline.projection import likeness_profiles, principal_components, project
from ..text.language import is_foreign
from ..text.normalization import normalize
from . import views
from .jobs import Job, Page
from .limits import MAX_MAP_SENTENCE_CHARACTERS, MAX_MAP_SENTENCES, checked_text
from .models import TITLES

ENCODERS = {"sentence": "Sentence encoder", "gru": TITLES["gru"], "siamese": TITLES["siamese"]}
EXAMPLE = """My parcel has not arrived.
I am still waiting for my package.
My shipment is a week late.
When will my order be delivered?
The climb up the mountain was long.
It was a hard, slow ascent to the peak.
We hiked to the summit.
The mountain trail is steep."""
_WIDTH, _HEIGHT, _MARGIN, _RADIUS = 480, 360, 30, 11


def add_tab(page: Page) -> None:
    def draw(job: Job) -> str:
        numbered = _sentences(job[text])
        sentences = list(numbered.values())
        if job[encoder] == "sentence":
            unread = list(map(is_foreign, sentences))
            vectors = page.models.encoder().embed(sentences).astype(np.float64)
            points, variance = principal_components(likeness_profiles(vectors))
            about = "Each sentence is placed by how like it is to each of the others."
            return _render(numbered, unread, points, f"{about} The two axes show {variance:.0%} of how that varies.")
        detect = page.models.get(job[encoder])
        unread = [is_foreign(sentence) or detect.scorer.cannot_read(sentence) for sentence in sentences]
        points, variance = project(detect, sentences)
        about = f"Near sentences have like vectors. The two axes show {variance:.0%} of how the vectors vary."
        return _render(numbered, unread, points, about)

    with gr.Tab("Map"):
        gr.Markdown(f"Which sentences does an encoder put together? Draw 3 to {MAX_MAP_SENTENCES} English ones.")
        text = gr.Textbox(EXAMPLE, label="Sentences, one a line", lines=8, max_lines=16)
        encoder = gr.Radio(
            [(title, name) for name, title in ENCODERS.items()],
            value="sentence",
            label="Encoder",
            info="The sentence encoder goes by subject. The paper's two go mostly by shared words.",
        )
        button = gr.Button("Draw the map", variant="primary")
        page.answer("map", draw, [text, encoder], [button.click, encoder.change], is_quick=True)


def _sentences(text: str) -> dict[int, str]:
    """By the numbers that they have in the list."""
    lines = split_lines(checked_text(text, "The list", MAX_MAP_SENTENCES * (MAX_MAP_SENTENCE_CHARACTERS + 1)))
    table, _ = list_table(lines, "sentences")
    if not 3 <= table.total <= MAX_MAP_SENTENCES:
        raise InputError(f"A map takes 3 to {MAX_MAP_SENTENCES} sentences, one a line, not {table.total:,}.")
    return {
        row.number: normalize(checked_text(row.values[0], f"Sentence {row.number}", MAX_MAP_SENTENCE_CHARACTERS))
        for row in table
    }


def _render(sentences: dict[int, str], unread: list[bool], points: np.ndarray, about: str) -> str:
    room = np.array([_WIDTH, _HEIGHT]) - 2 * _MARGIN
    # One scale for both axes, so that distances on the page can be compared.
    scale = (room / np.maximum(np.ptp(points, axis=0), 1e-12)).min()
    places = (points - (points.max(axis=0) + points.min(axis=0)) / 2) * scale + room / 2 + _MARGIN
    dots, labels, items = [], [], []
    for (number, sentence), is_unread, (x, y), (label_x, label_y) in zip(
        sentences.items(), unread, places, _spread(places), strict=True
    ):
        dots.append(f'<path d="M{x:.1f} {y:.1f}L{label_x:.1f} {label_y:.1f}"/>')
        labels.append(
            f'<g transform="translate({label_x:.1f} {label_y:.1f})"><title>{escape(sentence)}</title>'
            f'<circle r="{_RADIUS}"/><text>{number}</text></g>'
        )
        caveat = " <b>(mostly unknown to the encoder, so its place means little)</b>" if is_unread else ""
        items.append(f'<li value="{number}">{escape(sentence)}{caveat}</li>')
    return (
        f'<div class="pd-columns"><svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="Map of the '
        f'sentences">{"".join(dots + labels)}</svg><div><ol>{"".join(items)}</ol>{views.note(about)}</div></div>'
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
