"""The controls that several tabs have."""

import gradio as gr

from .models import TITLES, Models

FORMATS = ["xlsx", "csv", "jsonl"]
_ABOUT = {
    "default": "Default asks for the same gist.",
    "strict": "Strict asks for the same facts.",
    "multilingual": "Multilingual is strict, and reads other languages than English too.",
}


def model_choice(models: Models, entailment_only: bool = False) -> gr.Radio:
    names = models.choices(entailment_only)
    about = " ".join(_ABOUT[name] for name in names if name in _ABOUT)
    choices = [(TITLES[name], name) for name in names]
    return gr.Radio(choices, value=names[0], label="Model", info=about, min_width=280, scale=3)


def threshold(default: float, info: str, lowest: float = 0) -> gr.Slider:
    """page.js puts `default` back into a box that is left empty."""
    return gr.Slider(lowest, 1, default, step=0.01, label="Threshold", info=info, min_width=240, scale=2)


def output_format() -> gr.Radio:
    return gr.Radio(FORMATS, value=FORMATS[0], label="Download as", min_width=240)


def used(model: str, threshold: float) -> str:
    """A sentence for a result, which says what made it."""
    return f"Model: {TITLES[model]}. Threshold: {threshold:g}."
