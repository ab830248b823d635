"""A section of the results: a table's rows, a figure, and how they are written."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from numpy.typing import ArrayLike

from ..scoring.metrics import measure, percent

Row = dict[str, Any]
_FIGURES = ("accuracy", "precision", "recall", "f1")


@dataclass(frozen=True)
class Section:
    title: str
    note: str = ""
    rows: list[Row] = field(default_factory=list)
    figure: str | None = None  # a file beside the results


def measured(labels: ArrayLike, scores: ArrayLike) -> Row:
    """Shares from 0 to 1, with 95% intervals. `scores` may be plain verdicts."""
    found = asdict(measure(labels, scores))
    return {name: found[name] for name in ("pairs", *_FIGURES, "accuracy_interval", "f1_interval")}


def row(name: str, found: Row, **published: float) -> Row:
    """`published` is in percent, as the papers print it."""
    return {"name": name, **found, "published": {key: round(value / 100, 4) for key, value in published.items()}}


def markdown(section: Section) -> str:
    parts = [f"## {section.title}", section.note]
    if section.rows:
        cells = [_cells(one) for one in section.rows]
        header = [name for name in cells[0] if any(one[name] for one in cells)]
        parts.append(markdown_table(header, [[one[name] for name in header] for one in cells]))
    if section.figure:
        parts.append(f"![{section.title}]({section.figure})")
    return "\n\n".join(filter(None, parts))


def markdown_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    return "\n".join("| " + " | ".join(map(str, one)) + " |" for one in [header, ["---"] * len(header), *rows])


def _cells(one: Row) -> dict[str, str]:
    published = one["published"]
    if "similarity" in one:
        cosines = {"Published cosine": f"{published['similarity']:.2f}", "Cosine": f"{one['similarity']:.3f}"}
        return {"Pair": one["name"], **cosines, "Score": f"{one['score']:.2f}"}
    return {
        "System": one["name"],
        "Published accuracy": f"{100 * published['accuracy']:.4g}" if published else "",
        "Accuracy": percent(one["accuracy"], one["accuracy_interval"]),
        "Published precision": f"{100 * published['precision']:.4g}" if "precision" in published else "",
        "Precision": f"{100 * one['precision']:.1f}",
        "Recall": f"{100 * one['recall']:.1f}",
        "Published F1": f"{100 * published['f1']:.4g}" if published else "",
        "F1": percent(one["f1"], one["f1_interval"]),
        "AUC": f"{100 * one['auc']:.1f}" if one.get("auc") else "",
    }
