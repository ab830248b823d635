"""Tables and text files as people save them. This package knows nothing of models."""

from .atomic import atomic_write
from .decoding import read_lines
from .tables.annotate import PairVerdict, Summary, annotate_pairs
from .tables.cells import as_model_text, is_blank
from .tables.columns import pair_columns, pair_of, text_column
from .tables.labelled import LabelledPairs, read_labelled_pairs
from .tables.reader import open_table
from .tables.resumable import Job, add_columns
from .tables.table import Row, Table
from .tables.writer import check_output, write_table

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
    "pair_of",
    "read_labelled_pairs",
    "read_lines",
    "text_column",
    "write_table",
]
