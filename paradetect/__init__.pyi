# The public names. Editors read this file, and `__init__.py` imports each name from it on first use.

from . import files as files
from . import training as training
from .checkpoints.catalog import checkpoint as checkpoint
from .checkpoints.loading import load as load
from .checkpoints.publish import publish as publish
from .comparison.compare import assert_same_meaning as assert_same_meaning
from .comparison.compare import compare as compare
from .comparison.findings import Finding as Finding
from .comparison.results import Comparison as Comparison
from .comparison.table import ComparedTable as ComparedTable
from .comparison.table import compare_table as compare_table
from .configuration.ensemble import EnsembleConfig as EnsembleConfig
from .configuration.gru import GruConfig as GruConfig
from .configuration.siamese import SiameseConfig as SiameseConfig
from .documents.check import check_document as check_document
from .documents.check import check_documents as check_documents
from .documents.passages import Passage as Passage
from .documents.results import CheckResult as CheckResult
from .documents.results import DocumentResult as DocumentResult
from .duplicates.find import find_duplicates as find_duplicates
from .duplicates.find import find_overlap as find_overlap
from .duplicates.results import Duplicates as Duplicates
from .duplicates.results import Overlap as Overlap
from .duplicates.table import TextColumn as TextColumn
from .duplicates.table import dedupe_table as dedupe_table
from .engines import RayEngine as RayEngine
from .errors import InputError as InputError
from .errors import LongSentenceWarning as LongSentenceWarning
from .errors import SeveralSentencesWarning as SeveralSentencesWarning
from .errors import UnknownTextWarning as UnknownTextWarning
from .modeling.ensemble import EnsembleModel as EnsembleModel
from .modeling.gru import GruEncoder as GruEncoder
from .modeling.siamese import SiameseModel as SiameseModel
from .modeling.translation import GruTranslationModel as GruTranslationModel
from .pipeline.task import ParaphraseDetectionPipeline as ParaphraseDetectionPipeline
from .scoring.estimator import ParaphraseClassifier as ParaphraseClassifier
from .scoring.evaluation import Evaluation as Evaluation
from .scoring.evaluation import evaluate as evaluate
from .scoring.table import score_table as score_table
from .tokenization.ensemble import EnsembleTokenizer as EnsembleTokenizer
from .tokenization.gru import GruTokenizer as GruTokenizer
from .tokenization.word import WordTokenizer as WordTokenizer
from .translation import translate as translate

__version__: str
