"""Files and texts as documents: prose with a tree of clauses."""

from aiascg.document.decoding import decode_text
from aiascg.document.files import SUFFIXES, read_bytes, read_file, read_text, read_text_file
from aiascg.document.limits import LARGEST_FILE
from aiascg.document.prose import Changes

__all__ = [
    "LARGEST_FILE",
    "SUFFIXES",
    "Changes",
    "decode_text",
    "read_bytes",
    "read_file",
    "read_text",
    "read_text_file",
]
