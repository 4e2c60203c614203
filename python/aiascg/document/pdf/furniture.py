"""Headers, footers and page numbers."""

import re
from collections import Counter
from collections.abc import Iterator

from aiascg.document.characters import plain
from aiascg.document.labels import starts_with_label
from aiascg.document.pages import PAGE_MARK
from aiascg.document.pdf.lines import Line, Page
from aiascg.model.patterns import pattern

_PAGE_MARK = pattern(PAGE_MARK)
_PAGE_NUMBER = pattern(r"\d{1,4}(?: */ *\d{1,4})?|[ivx]{1,5}")
_MOST_LINES = 4
_MARGIN = 0.1


def remove_furniture(pages: list[Page]) -> list[str]:
    """Takes out what stands at the edge of most pages. Returns its words, but not the page numbers."""
    edges = [_edges(page) for page in pages]
    keys = ({key for edge in both for line in edge for key in _keys(line, at)} for at, both in enumerate(edges))
    seen = Counter(key for of_page in keys for key in of_page)
    removed: dict[str, str] = {}
    for number, (page, both) in enumerate(zip(pages, edges, strict=True)):
        furniture = set()
        for edge, side in zip(both, (page.height, 0), strict=True):
            for line in edge:
                form = plain(line.text)
                in_margin = abs(line.y - side) < _MARGIN * page.height
                key = max(_keys(line, number), key=lambda key: seen[key])
                if _PAGE_NUMBER.fullmatch(form) or _PAGE_MARK.fullmatch(form):
                    if not (in_margin or _PAGE_MARK.fullmatch(form) or (seen[key] > 1 and key != form)):
                        break
                elif seen[key] >= max(2 if in_margin else 3, 0.4 * len(pages)) and not starts_with_label(form):
                    removed.setdefault(key, line.text)
                else:
                    break
                furniture.add(id(line))
        page.lines = [line for line in page.lines if id(line) not in furniture]
    return list(removed.values())


def _edges(page: Page) -> tuple[list[Line], list[Line]]:
    """The highest lines and the lowest, each from the edge inwards."""
    rising = sorted(page.lines, key=lambda line: line.y)
    return rising[: -_MOST_LINES - 1 : -1], rising[:_MOST_LINES]


def _keys(line: Line, page: int) -> Iterator[str]:
    """What the line has in common with its like on other pages, where one of its numbers may count the pages."""
    form = " ".join(plain(line.text).split())
    yield form
    for number in list(re.finditer(r"\d{1,4}", form))[-6:]:
        yield f"{form[: number.start()]}<{int(number[0]) - page}>{form[number.end() :]}"
