"""Tables and text files as people save them. This package knows nothing of models."""

from paradetect.files.atomic import atomic_write
from paradetect.files.labelled import LabelledPairs, read_labelled_pairs
from paradetect.files.lines import read_lines
from paradetect.files.reader import open_table

__all__ = ["LabelledPairs", "atomic_write", "open_table", "read_labelled_pairs", "read_lines"]
