"""The Match tab: the entry of a list that a question asks for."""

import gradio as gr

from ..defaults import MATCH_THRESHOLD
from ..errors import InputError, use_multilingual
from ..files import text_column
from ..files.tables.columns import find_column
from ..files.tables.table import count_of
from ..matching.matcher import FOREIGN, Match, Matcher
from . import controls, views
from .jobs import Job, Page
from .limits import checked_text
from .list_box import ListBox
from .table_box import Picker
from .tables import Rows, text_of

QUESTION = "forgot my pw, how do i set a new one"
EXAMPLE = """How do I reset my password?
How do I change my email address?
How do I close my account?
What does delivery cost?
How long does delivery take?
Can I return an item?"""
PICKERS = (
    Picker("Text columns", text_column, takes_several=True),
    Picker("Answer column", lambda table: find_column(table, "answer"), is_optional=True),
)


def add_tab(page: Page) -> None:
    def match(job: Job) -> str:
        query = checked_text(job[question], "The question")
        rows, (columns, answer_columns) = entries.read(job)
        texts = {row.number: text_of(row, columns) for row in rows.table if not row.unusable}
        texts = {number: text for number, text in texts.items() if text.strip()}
        if not texts:
            raise InputError("The list has no text to match against: choose another column, or give another list.")
        name = job.model(model)
        notices = list(rows.table.notices)
        if left_out := rows.table.total - len(texts):
            notices.append(f"Left out {count_of(left_out, rows.unit)} with no usable text.")
        options = page.models.search_options(name)
        matcher = Matcher(
            texts, threshold=job[threshold], cache=False, on_progress=job.report, on_notice=notices.append, **options
        )
        ranked = matcher.rank(query, warn=False)
        best = ranked[0] if ranked and ranked[0].score >= matcher.threshold else None
        (unread,) = matcher.unread([query])
        verdict = _verdict(best, ranked, unread, rows.unit, controls.used(name, job[threshold]))
        return verdict + views.notices(notices) + _nearest(best, ranked, rows, answer_columns)

    with gr.Tab("Match"):
        gr.Markdown("Is this question in my list already? Paste the list, such as a FAQ, or upload it.")
        question = gr.Textbox(QUESTION, label="Question", max_lines=6)
        entries = ListBox(page, "match", "Entries, one a line", EXAMPLE, "faq.csv", PICKERS)
        with gr.Row():
            model = controls.model_choice(page.models, entailment_only=True, first="matching")
            threshold = controls.threshold(MATCH_THRESHOLD, "Raise it to accept only sure matches.")
        button = gr.Button("Find the match", variant="primary")
        page.answer("matches", match, [question, *entries.controls, model, threshold], [button.click, question.submit])


def _verdict(best: Match | None, ranked: list[Match], unread: str, unit: str, used: str) -> str:
    if best is not None:
        return views.headline("yes", f"{unit.capitalize()} {best.id} matches", used)
    if unread:
        cause = f"It is {unread}: {use_multilingual()}." if unread == FOREIGN else f"It is {unread}."
        return views.headline("doubt", "This model cannot judge the question", cause, used)
    cause = "The nearest ones score below the threshold." if ranked else "None is on the question's subject."
    return views.headline("no", "No entry matches", cause, used)


def _nearest(best: Match | None, ranked: list[Match], rows: Rows, answer_columns: list[int]) -> str:
    answers: dict[object, str] = {row.number: text_of(row, answer_columns) for row in rows.table}
    body = []
    for found in ranked:
        answer = f'<div class="pd-answer">{views.cell(answers[found.id])}</div>' if answers[found.id] else ""
        score = views.percent(found.score)
        verdict = views.badge("yes", f"match, {score}") if found is best else score
        body.append([str(found.id), views.cell(found.text) + answer, verdict])
    return views.table([rows.unit.capitalize(), "Nearest entries", "Score"], body, "scores") if body else ""
