"""Paraphrase detection for transformers. Importing the package registers the task and the models.

>>> import paradetect
>>> from transformers import pipeline
>>> pipeline("paraphrase-detection")("The shop shuts at six.", "The store closes at 6.")["label"]
'paraphrase'
"""

from .configuration.ensemble import EnsembleConfig
from .configuration.gru import GruConfig
from .configuration.siamese import SiameseConfig
from .errors import InputError, UnknownTextWarning
from .hub.checkpoints import checkpoint
from .hub.loading import load
from .hub.publish import publish
from .hub.registration import register as _register
from .modeling.ensemble import EnsembleModel
from .modeling.gru import GruEncoder
from .modeling.siamese import SiameseModel
from .modeling.translation import GruTranslationModel
from .pipeline.task import ParaphraseDetectionPipeline
from .tables import score_table
from .tokenization.ensemble import EnsembleTokenizer
from .tokenization.gru import GruTokenizer
from .tokenization.word import WordTokenizer

__version__ = "0.1.0"
__all__ = [
    "EnsembleConfig",
    "EnsembleModel",
    "EnsembleTokenizer",
    "GruConfig",
    "GruEncoder",
    "GruTokenizer",
    "GruTranslationModel",
    "InputError",
    "ParaphraseDetectionPipeline",
    "SiameseConfig",
    "SiameseModel",
    "UnknownTextWarning",
    "WordTokenizer",
    "checkpoint",
    "load",
    "publish",
    "score_table",
]

_register()
