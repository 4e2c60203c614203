"""A contract's file or text as a document. The readers load late, since some commands only decode a file."""

import re
from dataclasses import replace
from pathlib import Path, PurePath

from aiascg.document import limits
from aiascg.document.decoding import decode_text, normalised
from aiascg.document.prose import Changes, Prose
from aiascg.model.document import Document
from aiascg.model.errors import InputError

SUFFIXES = (".txt", ".md", ".docx", ".pdf")
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_OTHER_FORMATS = re.compile(rb"(?i)\s*(?:(?P<RTF>{\\rtf)|(?P<HTML><!doctype html|<html|mime-version:)|(?P<XML><\?xml))")
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*")


def read_text(text: str) -> Document:
    """As a text file with these contents is read."""
    limits.check_length("The text", len(text))
    return _document(_unwrapped(normalised(text)), "The text")


def read_file(path: Path | str, *, changes: Changes = "accept") -> Document:
    return read_bytes(_contents(Path(path)), Path(path).name, changes=changes)


def read_text_file(path: Path | str) -> str:
    """Any text file of a user's, such as readings or a timeline."""
    return decode_text(_contents(Path(path)), Path(path).name)


def read_bytes(data: bytes, filename: str, *, changes: Changes = "accept") -> Document:
    """The contents decide the format. The name only tells Markdown from plain text, and appears in messages."""
    _check_size(filename, len(data))
    return _document(_prose(data, filename, changes), filename)


def _document(prose: Prose, filename: str) -> Document:
    from aiascg.document.structure import structure

    limits.check_length(filename, len(prose.text))
    lines = (line.rstrip() for line in normalised(prose.text).replace("\xa0", " ").split("\n"))
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
    if not any(map(str.isalpha, text)):
        raise InputError(
            "empty",
            f"{filename} is empty or has no words in it. Give the file that holds the contract's text.",
            f"{filename}为空或其中没有文字。请提供含有合同文本的文件。",
        )
    return replace(structure(text), notes=prose.notes)


def _check_size(name: str, size: int) -> None:
    if size > limits.LARGEST_FILE:
        megabytes = f"{limits.LARGEST_FILE // limits.MEGABYTE} MB"
        raise limits.too_large(name, megabytes, megabytes)


def _contents(path: Path) -> bytes:
    try:
        _check_size(path.name, path.stat().st_size)
        with path.open("rb") as file:
            data = file.read(limits.LARGEST_FILE + 1)  # a pipe has no size
    except FileNotFoundError:
        raise InputError(
            "no_file", f"There is no file {path}. Check its name.", f"文件{path}不存在。请检查文件名。"
        ) from None
    except OSError as error:
        raise InputError(
            "unreadable",
            f"{path} cannot be read ({error.strerror}). Give a file that you may open.",
            f"无法读取{path}（{error.strerror}）。请提供有权打开的文件。",
        ) from None
    _check_size(path.name, len(data))
    return data


def _prose(data: bytes, name: str, changes: Changes) -> Prose:
    suffix = PurePath(name).suffix.lower()
    _refuse_other_formats(data, name)
    if data.startswith(b"PK\x03\x04") or (data and suffix == ".docx"):
        from aiascg.document.word import read_word

        return read_word(data, name, changes)
    if data.startswith(b"%PDF-") or (data and suffix == ".pdf"):
        from aiascg.document.pdf import read_pdf

        return read_pdf(data, name)
    return _plain_prose(data, name, is_markdown=suffix in (".md", ".markdown"))


def _plain_prose(data: bytes, name: str, *, is_markdown: bool) -> Prose:
    limits.check_length(name, len(data) // 4)
    text = decode_text(data, name)
    limits.check_length(name, len(text))
    if is_markdown:
        from aiascg.document.markdown import without_markup

        text = without_markup(text, name)
    return _unwrapped(text)


def _unwrapped(text: str) -> Prose:
    from aiascg.document.pages import without_page_marks
    from aiascg.document.wrapping import join_lines

    prose = without_page_marks(text)
    return replace(prose, text=join_lines(prose.text))


def _refuse_other_formats(data: bytes, name: str) -> None:
    if data.startswith(_PICTURES):
        raise InputError(
            "scanned",
            f"{name} is a picture, with no text to read. Give the Word file or a text PDF.",
            f"{name}是图片，没有可读取的文字。请提供Word文件或文字版PDF。",
        )
    if data.startswith(_COMPOUND_FILE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise limits.protected(name)
        en, zh = "an old Word (.doc) or WPS file", "旧版Word（.doc）或WPS文件"
    elif other := _OTHER_FORMATS.match(data.removeprefix(b"\xef\xbb\xbf")[:200]):
        en, zh = f"an {other.lastgroup} file", f"{other.lastgroup}文件"
    else:
        return
    raise InputError(
        "format",
        f"{name} is {en}, which cannot be read. Open it in Word and save it as .docx.",
        f"{name}是{zh}，无法读取。请用Word打开后另存为.docx。",
    )
