"""Both papers' tables and figures, published beside measured."""

from .context import Inputs
from .runner import SYSTEMS, TRIALS, reproduce

__all__ = ["SYSTEMS", "TRIALS", "Inputs", "reproduce"]
