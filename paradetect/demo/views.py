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
    """Plain text for a label, and not yet HTML."""
    return text if len(text) <= width else f"{text[: width - 1]}…"


def cell(text: str) -> str:
    """A long text scrolls within a few lines."""
    return f'<div class="pd-cell" dir="auto">{escape(text)}</div>'


def table(header: Sequence[str], rows: Iterable[Sequence[str]], kind: str = "") -> str:
    """The cells of `rows` are HTML. `kind` names the rules of style.css that size the columns."""
    names = "".join(f"<th>{escape(name)}</th>" for name in header)
    body = "".join(f"<tr>{''.join(f'<td>{content}</td>' for content in row)}</tr>" for row in rows)
    opening = f'<table class="pd-{kind}">' if kind else "<table>"
    return f"{opening}<tr>{names}</tr>{body}</table>"


def marked(text: str, marks: Iterable[tuple[tuple[int, int], str, str]]) -> str:
    """A text with marks, each given by its span, its kind and a label that is shown before it."""
    parts, position = [], 0
    for (start, end), kind, label in sorted(marks):
        # Of marks that overlap, the later keeps its label and what is left of its span.
        start, end = max(start, position), max(end, position)
        parts.append(escape(text[position:start]))
        if start < end or label:
            attributes = f'class="pd-{kind}" title="{kind.replace("_", " ")}" data-label="{escape(label)}"'
            parts.append(f"<mark {attributes}>{escape(text[start:end])}</mark>")
        position = end
    return f'<p class="pd-text" dir="auto">{"".join(parts)}{escape(text[position:])}</p>'


def download(path: Path) -> str:
    address, name = f"gradio_api/file={quote(path.as_posix())}", escape(path.name)
    return (
        f'<p class="pd-download"><a href="{address}" download="{name}">Download {name}</a> '
        f"<span>It is kept until you leave the page, for up to {KEEP_FILES_MINUTES} minutes.</span></p>"
    )


def framed(report_file: Path) -> str:
    # Without a base, the report's links within itself would load the demo's page into the frame.
    page = report_file.read_text(encoding="utf-8").replace("<head>", '<head><base href="about:srcdoc">', 1)
    return f'<iframe title="Report" sandbox srcdoc="{escape(page)}"></iframe>'
