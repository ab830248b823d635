"""The Compare tab, and the `/detect` endpoint."""

from typing import Any

import gradio as gr

from . import verdict_view
from .limits import MAX_TEXT_CHARACTERS, checked_text, shown_errors
from .models import Models

EVERYDAY = [
    ["The shop shuts at six.", "The store closes at 6."],
    ["The refund was approved yesterday.", "The refund was not approved yesterday."],
    ["Maria sent the invoice to Omar.", "Omar sent the invoice to Maria."],
    ["Your essay is due on Friday at 5 pm.", "Hand in your essay by 3 pm on Friday."],
]
FERGUSON_TABLE_1 = [
    ["The man had a white dog.", "The man had a dog that was white."],
    ["I'm never going to forget this day.", "I am not going to forget this in my life."],
    ["Only she told me that she loved me.", "She told me that she loved only me."],
    ["They're in the garden.", "There in the garden."],
    ["Two people in the car.", "Too many people in the car."],
    ["She was very cold.", "The climb was long and difficult."],
]
_PROMPT = '<p class="pd-note">Type two texts, or pick an example below.</p>'


def add_tab(models: Models) -> None:
    def judge(text: Any, text_pair: Any, threshold: Any, model: str) -> dict[str, Any]:
        pair = checked_text(text, "The first text"), checked_text(text_pair, "The second text")
        return models.get(model)(*pair, threshold=threshold, explain=True)

    def compare(text: str, text_pair: str, threshold: float) -> str:
        threshold = 0.5 if threshold is None else threshold
        with shown_errors():
            results = {name: judge(text, text_pair, threshold, name) for name in models.pipelines}
        return verdict_view.render({"text": text, "text_pair": text_pair}, results, models.main, threshold)

    def compare_if_filled(text: str, text_pair: str, threshold: float) -> str:
        return compare(text, text_pair, threshold) if text and text_pair else _PROMPT

    def detect(text: str, text_pair: str, threshold: float = 0.5, model: str = models.main) -> dict:
        """Whether two texts mean the same: the label, the probability of a paraphrase, and what differs."""
        with shown_errors():
            return judge(text, text_pair, threshold, model)

    with gr.Tab("Compare"):
        with gr.Row():
            texts = [
                gr.Textbox(label=label, lines=2, max_lines=10, min_width=280) for label in ("First text", "Second text")
            ]
        with gr.Row(equal_height=True):
            threshold = gr.Slider(
                0, 1, 0.5, step=0.01, label="Threshold", info="Raise it to accept only sure matches.", scale=3
            )
            button = gr.Button("Compare", variant="primary")
        verdict = gr.HTML(_PROMPT, elem_id="verdict", padding=False)
        wiring: dict[str, Any] = {"inputs": [*texts, threshold], "outputs": verdict, "api_visibility": "private"}
        wiring |= {"concurrency_id": "pairs", "show_progress": "minimal"}
        gr.on([button.click, *(box.submit for box in texts)], compare, **wiring)
        threshold.change(compare_if_filled, trigger_mode="always_last", **wiring)
        with gr.Row():
            for label, rows in {"Examples": EVERYDAY, "From Table 1 of Ferguson's paper": FERGUSON_TABLE_1}.items():
                with gr.Column(min_width=320):
                    examples = gr.Examples(rows, texts, label=label, cache_examples=False, api_visibility="private")
                examples.load_input_event.then(compare, **wiring)
        gr.Markdown(f"Each text may have up to {MAX_TEXT_CHARACTERS:,} characters.", elem_classes="pd-note")
        gr.api(detect, api_name="detect", concurrency_id="pairs")
