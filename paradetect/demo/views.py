"""The pieces of HTML that results are made of. Each escapes its text, unless its docstring says that it takes HTML."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from pathlib import Path
from urllib.parse import quote

from ..files import reports
from .limits import KEEP_FILES_MINUTES

# What the second text does to the first, in a word or two.
RELATIONS = {"same": "same", "drops": "says less", "adds": "says more", "differs": "different"}


def percent(score: float) -> str:
    """Never rounded to a certainty that the model does not have."""
    return "under 1%" if score == 0 else reports.percent(score)


def headline(tone: str, title: str, *sentences: str) -> str:
    """The answer in a box. `tone` is "yes", "no", "doubt", "plain" or "error"."""
    role = "alert" if tone == "error" else "status"
    body = f"<h2>{escape(title)}</h2><p>{escape(' '.join(sentences))}</p>"
    return f'<div class="pd-verdict pd-{tone}" role="{role}">{body}</div>'


def mistake(message: str) -> str:
    return headline("error", "Please check", message)


def note(text: str) -> str:
    return f'<p class="pd-note">{escape(text)}</p>'


def notices(lines: Iterable[str]) -> str:
    items = "".join(f"<li>{escape(line)}</li>" for line in lines)
    return f'<ul class="pd-notices">{items}</ul>' if items else ""


def counted(notes: Mapping[str, int]) -> list[str]:
    return [f"{count:,} × {note}." for note, count in notes.items()]


def badge(tone: str, text: str) -> str:
    return f'<span class="pd-badge pd-{tone}">{escape(text)}</span>'


def shortened(text: str, width: int = 40) -> str:
    """Plain text for a label, and not yet HTML. Long names tend to differ at their ends, so the middle goes."""
    return text if len(text) <= width else f"{text[: width // 2]}…{text[1 - width // 2 :]}"


def cell(text: str) -> str:
    """A long text scrolls within a few lines."""
    return f'<div class="pd-cell" dir="auto">{escape(text)}</div>'


def table(header: Sequence[str], rows: Iterable[Sequence[str]], kind: str = "") -> str:
    """The cells of `rows` are HTML. `kind` names the rules of style.css that size the columns."""
    names = "".join(f"<th>{escape(name)}</th>" for name in header)
    body = "".join(f"<tr>{''.join(f'<td>{content}</td>' for content in row)}</tr>" for row in rows)
    opening = f'<table class="pd-{kind}">' if kind else "<table>"
    return f"{opening}<tr>{names}</tr>{body}</table>"


def marked(text: str, marks: Iterable[tuple[tuple[int, int], str]]) -> str:
    """A text with marks, each given by its span and its kind."""
    found = (reports.Mark(*span, f"pd-{kind}", {"title": kind.replace("_", " ")}) for span, kind in marks)
    return f'<p class="pd-text" dir="auto">{reports.marked(text, found)}</p>'


def download(*paths: Path) -> str:
    links = (
        f'<a href="gradio_api/file={quote(path.as_posix())}" download="{escape(path.name)}">'
        f"Download {escape(path.name)}</a>"
        for path in paths
    )
    kept = f"Kept until you leave the page, for up to {KEEP_FILES_MINUTES} minutes."
    return f'<p class="pd-download">{" ".join(links)} <span>{kept}</span></p>'


def framed(report_file: Path) -> str:
    # Without a base, the report's links within itself would load the demo's page into the frame.
    page = report_file.read_text(encoding="utf-8").replace("<head>", '<head><base href="about:srcdoc">', 1)
    return f'<iframe title="Report" sandbox srcdoc="{escape(page)}"></iframe>'
