# The public names. Editors read this file, and `__init__.py` imports each name from it on first use.

from . import baselines as baselines
from .cross_encoder import train_cross_encoder as train_cross_encoder
from .ensemble import train_ensemble as train_ensemble
from .gru import train_gru as train_gru
from .settings import CrossEncoderSettings as CrossEncoderSettings
from .settings import EnsembleSettings as EnsembleSettings
from .settings import GruSettings as GruSettings
from .settings import SiameseSettings as SiameseSettings
from .settings import StrictSettings as StrictSettings
from .siamese import train_siamese as train_siamese
from .strict import train_strict as train_strict
