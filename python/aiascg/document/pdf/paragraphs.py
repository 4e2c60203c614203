"""A PDF's lines as paragraphs."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from statistics import median_low

from aiascg.document.characters import columns, plain
from aiascg.document.pages import headers_left_out
from aiascg.document.pdf.furniture import remove_furniture
from aiascg.document.pdf.lines import Line, Page, read_pages
from aiascg.document.prose import Prose
from aiascg.document.wrapping import FIRST_WORD, joint, runs_on
from aiascg.model.errors import InputError
from aiascg.model.patterns import pattern
from aiascg.model.text import Text

# Ligatures, and the radicals that some programs put for the characters that look like them.
_PRESENTATION_FORMS = pattern("[\ufb00-\ufb06\u2f00-\u2fd5]")
_RADICALS = str.maketrans("⺠⻓⻔⻋⻅⻚⻛⻢⻩⻄⻘⻝⻜⻥⻰⻮⻉⻬", "民长门车见页风马黄西青食飞鱼龙齿贝齐")
_HYPHENATED = pattern(r"\b(\w{1,40})[\x02\ufffe](\w{1,40})")
_UNMAPPED = pattern("[\x00-\x08\x0b-\x1f\ufffd\ue000-\uefff]")


def read_pdf(data: bytes, name: str) -> Prose:
    pages = read_pages(data, name)
    pictures = [number for number, page in enumerate(pages, 1) if page.is_picture]
    if 2 * len(pictures) > len(pages) or (pictures and not any(page.lines for page in pages)):
        raise InputError(
            "scanned",
            f"{name} is a scan: its pages are pictures, with no text to read. Give the Word file or a text PDF, "
            "or run text recognition (OCR) on it and check the result.",
            f"{name}是扫描件：页面均为图片，没有可读取的文字。请提供Word文件或文字版PDF，或先进行文字识别（OCR）并校对。",
        )
    notes = []
    if removed := " / ".join(remove_furniture(pages)):
        notes.append(headers_left_out(removed))
    if listed := ", ".join(map(str, pictures)):
        notes.append(
            Text(f"These pages are pictures and were not read: {listed}.", f"以下各页为图片，未予读取：{listed}。")
        )
    text = _spelt_out("".join(_joined(pages)))
    if 50 * len(_UNMAPPED.findall(text)) > len(text):
        raise InputError(
            "garbled",
            f"The fonts of {name} do not say which letters they draw. Give the Word file, or export the PDF again.",
            f"{name}的字体缺少文字编码信息，无法提取文字。请提供Word文件，或重新导出PDF。",
        )
    return Prose(_UNMAPPED.sub("\ufffd", text), tuple(notes))


def _spelt_out(text: str) -> str:
    text = _PRESENTATION_FORMS.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text).translate(_RADICALS)
    words = set(re.findall(r"\w+", text.lower())) if _HYPHENATED.search(text) else set()
    # A hyphen at the end of a line belongs to the word, unless the word is written without it elsewhere.
    text = _HYPHENATED.sub(lambda m: m[1] + ("" if (m[1] + m[2]).lower() in words else "-") + m[2], text)
    return re.sub("[\x02\ufffe]", "-", text)


def _blocks(page: Page) -> list[list[Line]]:
    """Runs of lines that go down the page, in the order of reading. A file may draw its title last."""
    runs: list[list[Line]] = []
    for line in page.lines:
        if not runs or line.y > runs[-1][-1].y + 20:
            runs.append([])
        runs[-1].append(line)
    blocks: list[list[Line]] = []
    for run in runs:
        at = len(blocks)
        while at and len(runs) < 50 and run[-1].y > blocks[at - 1][0].y:
            at -= 1
        blocks.insert(at, run)
    return blocks


def _joined(pages: list[Page]) -> Iterator[str]:
    blocks = [(number, block) for number, page in enumerate(pages, 1) for block in _blocks(page) or [[]]]
    rights = sorted(line.right for _, block in blocks for line in block)
    drops = [a.y - b.y for _, block in blocks for a, b in pairwise(block) if a.y - b.y > 4]
    pitch = median_low(drops) if drops else 0.0
    spaced = 12 * sum(drop > 1.3 * pitch for drop in drops) > len(drops)
    previous: Line | None = None
    margin = 0.0
    for number, block in blocks:
        if pages[number - 1].is_picture:
            yield f"\n(Page {number} is a picture.)\n"
            previous = None
        for line in block:
            if previous:
                first = line is block[0]
                yield _between(
                    previous,
                    line,
                    margin,
                    gap=not first and previous.y - line.y > 1.3 * pitch,
                    spaced=spaced and not first,
                )
            if line is block[0]:
                margin = _right_margin(block, rights[len(rights) * 19 // 20])
            yield line.text
            previous = line


def _right_margin(block: list[Line], usual: float) -> float:
    """The page's, unless the block is a column with one of its own."""
    widest = max(line.right for line in block)
    return widest if 2 * sum(line.right > widest - 30 for line in block) > len(block) > 3 else usual


def _between(line: Line, after: Line, margin: float, *, gap: bool, spaced: bool) -> str:
    word = FIRST_WORD.match(after.text)
    room = (after.right - after.left) / columns(after.text) * (columns(word[0] if word else "") + 4) * 1.2
    full = line.right + room >= margin and columns(line.text) >= 24 and not gap
    if runs_on(plain(line.text).strip() or " ", plain(after.text).strip() or " ", full=full, spaced=spaced):
        return joint(line.text, after.text)
    return "\n\n" if gap else "\n"
