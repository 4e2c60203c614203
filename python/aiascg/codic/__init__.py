"""CoDic: the concept dictionary, typed values, and the tagger that turns prose into HML."""

from aiascg.codic.concept import Concept
from aiascg.codic.dictionary import Dictionary
from aiascg.codic.folding import fold
from aiascg.codic.tagger import Tagger
from aiascg.codic.values import find_values
from aiascg.codic.values.currencies import named_currencies

__all__ = ["Concept", "Dictionary", "Tagger", "find_values", "fold", "named_currencies"]
