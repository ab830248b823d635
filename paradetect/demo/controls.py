"""The controls that several tabs have."""

from typing import Any

import gradio as gr

from ..errors import InputError
from .models import TITLES, Models

FORMATS = ["xlsx", "csv", "jsonl"]
_ABOUT = {
    "default": "Default asks for the same gist.",
    "strict": "Strict asks for the same facts.",
    "matching": "Matching asks whether the question is after the same thing as an entry.",
    "multilingual": "Multilingual is strict, and reads other languages than English too.",
}


def model_choice(models: Models, entailment_only: bool = False, first: str | None = None) -> gr.Radio:
    names = [*filter(None, [first]), *models.choices(entailment_only)]
    about = " ".join(_ABOUT[name] for name in names if name in _ABOUT)
    choices = [(TITLES[name], name) for name in names]
    return gr.Radio(choices, value=names[0], label="Model", info=about, min_width=280, scale=3)


def threshold(default: float, info: str, lowest: float = 0) -> gr.Slider:
    """page.js puts `default` back into a box that is left empty, and leaves any other number as it was typed."""
    slider = gr.Slider(lowest, 1, default, step=0.01, label="Threshold", info=info, min_width=240, scale=2)
    slider.preprocess = lambda value: value  # `check_sliders` refuses it in the place of the result
    return slider


def check_sliders(values: dict[gr.Component, Any]) -> None:
    for slider, value in values.items():
        if isinstance(slider, gr.Slider) and not (
            isinstance(value, int | float) and slider.minimum <= value <= slider.maximum
        ):
            raise InputError(
                f"{slider.label} takes a number from {slider.minimum:g} to {slider.maximum:g}, such as 0.8."
            )


def hide_while_there_is_a_file(box: gr.Textbox, file: gr.File) -> None:
    """So that the page shows only what is read."""
    file.change(None, file, box, js="(file) => ({__type__: 'update', visible: !file})")


def output_format() -> gr.Radio:
    return gr.Radio(FORMATS, value=FORMATS[0], label="Download as", min_width=240)


def used(model: str, threshold: float) -> str:
    """A sentence for a result, which says what made it."""
    return f"Model: {TITLES[model]}. Threshold: {threshold:g}."
