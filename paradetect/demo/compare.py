"""The Compare tab: two sentences, their verdict, and what the paper's models make of them."""

import gradio as gr

from ..files import is_blank
from ..text.language import is_foreign
from . import controls, verdict_view, views
from .jobs import Job, Page
from .limits import MAX_TEXT_CHARACTERS, checked_text
from .models import PAPER_MODELS

EVERYDAY = [
    ["The shop shuts at six.", "The store closes at 6."],
    ["The refund was approved yesterday.", "The refund was not approved yesterday."],
    ["Maria sent the invoice to Omar.", "Omar sent the invoice to Maria."],
    ["Your essay is due on Friday at 5 pm.", "Hand in your essay by 3 pm on Friday."],
    ["Lock the gate and log the time.", "The gate must be locked."],
]
FERGUSON_TABLE_1 = [
    ["The man had a white dog.", "The man had a dog that was white."],
    ["I'm never going to forget this day.", "I am not going to forget this in my life."],
    ["Only she told me that she loved me.", "She told me that she loved only me."],
    ["They're in the garden.", "There in the garden."],
    ["Two people in the car.", "Too many people in the car."],
    ["She was very cold.", "The climb was long and difficult."],
]


def add_tab(page: Page) -> None:
    def compare(job: Job) -> str:
        if is_blank(job[first]) and is_blank(job[second]):
            return views.note("Type two texts, or pick an example below.")
        pair = checked_text(job[first], "The first text"), checked_text(job[second], "The second text")
        main = job.model(model)
        results = {
            name: page.models.get(name)(*pair, threshold=job[threshold], explain=True)
            for name in dict.fromkeys([main, *PAPER_MODELS])
        }
        is_short = max(map(len, pair)) <= verdict_view.MAX_TRANSLATED_CHARACTERS
        is_readable = "warning" not in results["gru"] and not any(map(is_foreign, pair))
        french = page.models.french(list(pair)) if is_short and is_readable else None
        return verdict_view.render(pair, results, main, job[threshold], french)

    with gr.Tab("Compare"):
        gr.Markdown(f"Do two sentences say the same? Each text may have up to {MAX_TEXT_CHARACTERS:,} characters.")
        with gr.Row():
            first, second = (
                gr.Textbox(label=label, lines=2, max_lines=10, min_width=280) for label in ("First text", "Second text")
            )
        with gr.Row():
            model = controls.model_choice(page.models)
            threshold = controls.threshold(0.5, "Raise it to accept only sure matches.")
        button = gr.Button("Compare", variant="primary")
        triggers = [button.click, first.submit, second.submit, model.change, threshold.release]
        start_on = page.answer("verdict", compare, [first, second, model, threshold], triggers, is_quick=True)
        with gr.Row():
            for label, rows in {"Examples": EVERYDAY, "From Table 1 of Ferguson's paper": FERGUSON_TABLE_1}.items():
                with gr.Column(min_width=280):
                    examples = gr.Examples(
                        rows, [first, second], label=label, cache_examples=False, api_visibility="private"
                    )
                start_on(examples.load_input_event.then, scroll_to_output=True)
