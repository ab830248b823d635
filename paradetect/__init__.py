"""Paraphrase detection for transformers. Importing the package registers the task and the models.

>>> import paradetect
>>> from transformers import pipeline
>>> pipeline("paraphrase-detection")("The shop shuts at six.", "The store closes at 6.")["label"]
'paraphrase'
"""

from .checkpoints.catalog import checkpoint
from .checkpoints.loading import load
from .checkpoints.publish import publish
from .checkpoints.registration import register as _register
from .configuration.ensemble import EnsembleConfig
from .configuration.gru import GruConfig
from .configuration.siamese import SiameseConfig
from .documents.check import check_document, check_documents
from .documents.results import CheckResult, DocumentResult, Passage
from .duplicates.find import find_duplicates, find_overlap
from .duplicates.results import Duplicates, Overlap
from .duplicates.table import TextColumn, dedupe_table
from .engines import RayEngine
from .errors import InputError, UnknownTextWarning
from .modeling.ensemble import EnsembleModel
from .modeling.gru import GruEncoder
from .modeling.siamese import SiameseModel
from .modeling.translation import GruTranslationModel
from .moved import keep_old_paths as _keep_old_paths
from .pipeline.task import ParaphraseDetectionPipeline
from .scoring.table import score_table
from .tokenization.ensemble import EnsembleTokenizer
from .tokenization.gru import GruTokenizer
from .tokenization.word import WordTokenizer

__version__ = "0.1.0"
__all__ = [
    "CheckResult",
    "DocumentResult",
    "Duplicates",
    "EnsembleConfig",
    "EnsembleModel",
    "EnsembleTokenizer",
    "GruConfig",
    "GruEncoder",
    "GruTokenizer",
    "GruTranslationModel",
    "InputError",
    "Overlap",
    "ParaphraseDetectionPipeline",
    "Passage",
    "RayEngine",
    "SiameseConfig",
    "SiameseModel",
    "TextColumn",
    "UnknownTextWarning",
    "WordTokenizer",
    "check_document",
    "check_documents",
    "checkpoint",
    "dedupe_table",
    "find_duplicates",
    "find_overlap",
    "load",
    "publish",
    "score_table",
]

_keep_old_paths()
_register()
