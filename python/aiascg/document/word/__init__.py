"""Word documents, read from their XML: the libraries for them lose automatic numbers and tracked insertions."""

from aiascg.document.word.body import read_word

__all__ = ["read_word"]
