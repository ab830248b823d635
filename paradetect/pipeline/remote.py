"""The pipeline that a saved folder's config names."""

import sys

from .base import BasePipeline

# In a program that has imported paradetect, its pipeline takes over: it also lists what differs between the texts.
FolderPipeline = getattr(sys.modules.get("paradetect"), "ParaphraseDetectionPipeline", BasePipeline)
