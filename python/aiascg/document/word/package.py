"""The XML parts of a .docx file."""

import posixpath
import zlib
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from lxml import etree

from aiascg.document import limits
from aiascg.model.errors import InputError

Element = etree._Element
W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_STRICT = b"http://purl.oclc.org/ooxml/wordprocessingml/main"


def value(element: Element | None, path: str) -> str | None:
    """The `val` of the element at a path such as "numPr/numId"."""
    found = None if element is None else element.find("/".join(W + step for step in path.split("/")))
    return None if found is None else found.get(W + "val", "")


def is_on(element: Element | None, path: str) -> bool:
    return value(element, path) not in (None, "0", "false", "off")


class Package:
    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        self._unpacked = 0
        try:
            self._archive = ZipFile(BytesIO(data))
        except (BadZipFile, ValueError, NotImplementedError):
            raise limits.damaged(name, "Word") from None
        self._members = {member.filename.replace("\\", "/").lower(): member for member in self._archive.infolist()}
        main = self._related("", "").get("officeDocument", "word/document.xml")
        document = self._parse(main)
        if document is None or document.tag != W + "document":
            raise InputError(
                "format",
                f"{name} is an archive or an office file, but not a Word document. Save the contract as .docx.",
                f"{name}是压缩包或其他办公文件，不是Word文档。请将合同另存为.docx。",
            )
        self.document = document
        self._parts = self._related(*posixpath.split(main))

    def part(self, kind: str) -> Element | None:
        """Such as "numbering" or "footnotes"."""
        return self._parse(self._parts[kind]) if kind in self._parts else None

    def _related(self, folder: str, file: str) -> dict[str, str]:
        relations = self._parse(posixpath.join(folder, "_rels", file + ".rels"))
        return {
            relation.get("Type", "").rpartition("/")[2]: posixpath.join(folder, relation.get("Target", ""))
            for relation in (() if relations is None else relations)
        }

    def _parse(self, path: str) -> Element | None:
        member = self._members.get(posixpath.normpath(path).lstrip("/").lower())
        if member is None:
            return None
        if member.flag_bits & 1:
            raise limits.protected(self.name)
        self._unpacked += member.file_size
        if self._unpacked > limits.LARGEST_UNPACKED:
            size = f"{limits.LARGEST_UNPACKED // limits.MEGABYTE} MB"
            raise limits.too_large(self.name, f"{size} of unpacked text", f"解压后文本{size}")
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        try:
            with self._archive.open(member) as file:
                xml = file.read(member.file_size)  # no more than it declares, whatever it holds
            root = etree.fromstring(xml.replace(_STRICT, W[1:-1].encode()), parser)
        except (
            BadZipFile,
            zlib.error,
            EOFError,
            NotImplementedError,
            OSError,
            ValueError,
            etree.XMLSyntaxError,
        ) as error:
            raise limits.too_deep(self.name) if "depth" in str(error) else limits.damaged(self.name, "Word") from None
        if root.getroottree().docinfo.doctype:  # Word writes none, and its entities would hide text
            raise limits.damaged(self.name, "Word")
        return root
