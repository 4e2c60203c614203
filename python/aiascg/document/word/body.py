"""The text of a Word document, in the order in which it is read."""

import re
from collections import Counter
from collections.abc import Iterator

from aiascg.document import limits
from aiascg.document.characters import plain
from aiascg.document.labels import is_label
from aiascg.document.prose import Changes, Prose
from aiascg.document.word.numbers import Numbers
from aiascg.document.word.package import Element, Package, W, is_on, value
from aiascg.model.errors import InputError
from aiascg.model.text import Text

_INSERTED, _DELETED = (W + "ins", W + "moveTo"), (W + "del", W + "moveFrom")
_TEXT = (W + "t", W + "delText", "{http://schemas.openxmlformats.org/officeDocument/2006/math}t")
_CHARACTERS = {W + "tab": "\t", W + "ptab": "\t", W + "br": "\n", W + "cr": "\n", W + "noBreakHyphen": "-"}
# A fallback repeats its choice for older programs, and `rt` is the pronunciation above a character.
_UNSEEN = {W + tag for tag in ("pPr", "rPr", "sdtPr", "sdtEndPr", "sectPr", "tblPr", "tblGrid", "trPr", "tcPr", "rt")}
_UNSEEN.add("{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback")
_NOTES = {W + "footnoteReference": "footnotes", W + "endnoteReference": "endnotes"}
_SYMBOLS = {
    "Symbol": {0xA3: "≤", 0xB3: "≥", 0xB1: "±", 0xB4: "×", 0xB8: "÷", 0xB0: "°", 0xB7: "•", 0xD2: "®", 0xD4: "™"},
    "Wingdings": {0xFE: "☑", 0xFD: "☒", 0x78: "☒", 0xFC: "✓", 0xFB: "✗", 0xA8: "☐", 0x6F: "☐", 0x71: "☐"},
    "Wingdings 2": {0x52: "☑", 0x53: "☒", 0x54: "☒", 0x50: "✓", 0xA3: "☐"},
}


def read_word(data: bytes, name: str, changes: Changes) -> Prose:
    package = Package(data, name)
    if next(package.document.iter(W + "altChunk"), None) is not None:
        raise InputError(
            "format",
            f"{name} holds text in another format, which only Word converts. Open it in Word and save it again.",
            f"{name}内嵌其他格式的文本，须由Word转换。请用Word打开后重新保存。",
        )
    reader = _Reader(package, changes)
    lines = reader.blocks(package.document)
    text = "\n".join([*lines, *reader.footnotes()])
    return Prose(text, tuple(_notes(package.document, changes, reader.met)))


def _notes(document: Element, changes: Changes, met: Counter[str]) -> Iterator[Text]:
    def has(*tags: str) -> bool:
        return next(document.iter(*tags), None) is not None

    if met["changes"] or has(*_INSERTED, *_DELETED):
        yield (
            Text(
                "The file has tracked changes, which were read as accepted. For the text before them, "
                "use --changes reject.",
                "文件含有修订，已按全部接受读取。如需修订前的文本，请使用--changes reject。",
            )
            if changes == "accept"
            else Text(
                "The file has tracked changes, which were read as rejected. For the text with them, "
                "use --changes accept.",
                "文件含有修订，已按全部拒绝读取。如需修订后的文本，请使用--changes accept。",
            )
        )
    if met["hidden"]:
        yield Text("Text that Word hides was left out.", "已略去Word中的隐藏文字。")
    if has(W + "commentReference"):
        yield Text("Comments were left out.", "已略去批注。")
    if has("{*}blip", "{*}imagedata", W + "object"):
        yield Text("Pictures and embedded objects were not read.", "未读取图片和嵌入对象。")


class _Reader:
    def __init__(self, package: Package, changes: Changes) -> None:
        self.package = package
        self.numbers = Numbers(package.part("numbering"), package.part("styles"))
        self.rejecting = changes == "reject"
        self.gone = _INSERTED if self.rejecting else _DELETED
        self.met: Counter[str] = Counter()
        self.cited: list[tuple[str, str | None]] = []
        self.fields: list[bool] = []  # of each open field: whether its result has begun
        self.depth = 0

    def footnotes(self) -> Iterator[str]:
        parts = {kind: self.package.part(kind) for kind in {kind for kind, _ in self.cited}}
        notes = {(kind, note.get(W + "id")): note for kind, part in parts.items() if part is not None for note in part}
        for number, key in enumerate(list(self.cited), 1):
            if key in notes:
                yield f"[Note {number}] " + " ".join(self.blocks(notes.pop(key))).strip()

    def blocks(self, parent: Element) -> list[str]:
        self.depth += 1
        if self.depth > limits.DEEPEST_NESTING:
            raise limits.too_deep(self.package.name)
        lines: list[str] = []
        carried = ""
        for block in self._within(parent, W + "p", W + "tr"):
            if block.tag == W + "tr":
                lines += self._row(block)
                continue
            properties = block.find(W + "pPr")
            mark = None if properties is None else properties.find(W + "rPr")
            boxes: list[Element] = []
            words = "".join(self._words(block, boxes))
            if self._is_gone(mark):  # its words join the next paragraph, which keeps its own number
                carried += words
            else:
                earlier = properties.find(f"{W}pPrChange/{W}pPr") if self.rejecting and properties is not None else None
                label = self.numbers.label(properties if earlier is None else earlier)
                lines.append(label + (carried + words).lstrip() if label else carried + words)
                carried = ""
            for box in boxes:
                lines += self.blocks(box)
        self.depth -= 1
        return [*lines, carried] if carried else lines

    def _within(self, parent: Element, *tags: str) -> Iterator[Element]:
        """Through tables, content controls and whatever else wraps them."""
        for child in parent:
            if child.tag in tags:
                yield child
            elif child.tag not in _UNSEEN and child.tag not in self.gone:
                yield from self._within(child, *tags)

    def _is_gone(self, properties: Element | None) -> bool:
        return properties is not None and next(properties.iterchildren(*self.gone), None) is not None

    def _row(self, row: Element) -> list[str]:
        if self._is_gone(row.find(W + "trPr")):
            return []
        cells = [[line for line in self.blocks(cell) if line.strip()] for cell in self._within(row, W + "tc")]
        filled = [cell for cell in cells if cell]
        if len(filled) == 2 and len(filled[0]) == 1 and is_label(plain(filled[0][0])):  # a clause set out as a row
            return [f"{filled[0][0].rstrip()} {filled[1][0].strip()}", *filled[1][1:]]
        if any(len(cell) > 1 for cell in cells):
            return [line for cell in cells for line in cell]
        return [" | ".join(" ".join("".join(cell).split()) for cell in cells)] if filled else []

    def _words(self, parent: Element, boxes: list[Element]) -> Iterator[str]:
        for child in parent:
            tag = child.tag
            if tag in _TEXT:
                if all(self.fields):
                    yield (child.text or "").replace("\n", " ")
            elif tag in _UNSEEN:
                continue
            elif tag in _CHARACTERS:
                yield _CHARACTERS[tag]
            elif (
                tag == W + "r" and len(child) and child[0].find(W + "vanish") is not None and is_on(child[0], "vanish")
            ):
                self.met["hidden"] += bool("".join(self._words(child, [])).strip())
            elif tag == W + "fldChar":
                yield self._field(child)
            elif tag == W + "sym":
                yield _symbol(child)
            elif tag == W + "txbxContent":
                boxes.append(child)
            elif tag in _NOTES:
                self.cited.append((_NOTES[tag], child.get(W + "id")))
                yield f"[Note {len(self.cited)}]"
            elif tag == W + "sdt" and is_on(child, "sdtPr/showingPlcHdr"):  # a prompt, so a blank to fill
                yield "[" + "".join(self._words(child, boxes)).strip("[] ") + "]"
            else:
                self.met["changes"] += tag in _INSERTED or tag in _DELETED
                if tag not in self.gone:
                    yield from self._words(child, boxes)

    def _field(self, mark: Element) -> str:
        """Follows where a field's instruction ends. The check boxes and lists of older forms store no result."""
        kind = mark.get(W + "fldCharType")
        if kind == "begin":
            self.fields.append(False)
        elif self.fields:
            self.fields[-1:] = [True] if kind == "separate" else []
        if (box := mark.find(f"{W}ffData/{W}checkBox")) is not None:
            return "☑" if is_on(box, "default" if value(box, "checked") is None else "checked") else "☐"
        entries = mark.findall(f"{W}ffData/{W}ddList/{W}listEntry")
        chosen = value(mark, "ffData/ddList/result") or "0"
        return next((entry.get(W + "val", "") for index, entry in enumerate(entries) if str(index) == chosen), "")


def _symbol(symbol: Element) -> str:
    code = symbol.get(W + "char", "")
    place = int(code[-2:], 16) if re.fullmatch(r"[0-9A-Fa-f]{2,4}", code) else 0
    font = symbol.get(W + "font", "")
    shares_ascii = font == "Symbol" and chr(place) in "%&()+,./:;<=>[]0123456789"
    return chr(place) if shares_ascii else _SYMBOLS.get(font, {}).get(place, "□")
