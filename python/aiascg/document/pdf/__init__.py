"""PDF files that hold text."""

from aiascg.document.pdf.paragraphs import read_pdf

__all__ = ["read_pdf"]
