"""Tables and text files as people save them. This package knows nothing of models."""

from paradetect.files.annotate import PairVerdict, Summary, annotate_pairs
from paradetect.files.atomic import atomic_write
from paradetect.files.cells import as_model_text, is_blank
from paradetect.files.columns import pair_columns, text_column
from paradetect.files.labelled import LabelledPairs, read_labelled_pairs
from paradetect.files.lines import read_lines
from paradetect.files.reader import open_table
from paradetect.files.resumable import Job, add_columns
from paradetect.files.table import Row, Table
from paradetect.files.writer import check_output, write_table

__all__ = [
    "Job",
    "LabelledPairs",
    "PairVerdict",
    "Row",
    "Summary",
    "Table",
    "add_columns",
    "annotate_pairs",
    "as_model_text",
    "atomic_write",
    "check_output",
    "is_blank",
    "open_table",
    "pair_columns",
    "read_labelled_pairs",
    "read_lines",
    "text_column",
    "write_table",
]
