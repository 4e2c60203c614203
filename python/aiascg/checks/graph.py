"""The graph of obligations between the parties, as SVG."""

import math
import textwrap
import unicodedata
from dataclasses import dataclass
from html import escape

from aiascg.model.fairness import Edge, Fairness, PartyBalance
from aiascg.model.text import Lang, Text

_WIDTH, _BOX_WIDTH, _BOX_HEIGHT, _TOP, _LINE = 860, 190, 132, 70, 21
_INK, _FAINT = "#1f2933", "#52606d"
# These stay apart for the colour-blind too.
_COLOURS = ("#0b6aa2", "#b45309", "#047857", "#86198f", "#52606d", "#9f1239")
_FONTS = "system-ui, 'Segoe UI', 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif"
_TITLE = Text("Who owes whom", "各方义务关系")
_ROWS = (Text("Duties", "义务"), Text("Prohibitions", "禁止"), Text("Permissions", "许可"), Text("Powers", "权力"))


@dataclass(frozen=True, slots=True)
class _Box:
    x: float
    y: float
    colour: str


def draw(fairness: Fairness, lang: Lang) -> str:
    """An arrow runs from the bearer to the party that it owes, and is as thick as its share of the norms."""
    count = len(fairness.parties)
    radius_x, radius_y = max(310.0, 50.0 * count), 0.0 if count < 3 else max(190.0, 42.0 * count)
    width = max(_WIDTH, round(2 * radius_x + _BOX_WIDTH + 50))
    start = math.pi if count < 3 else -math.pi / 2 - math.pi / count * (count % 2 == 0)
    angles = [start + 2 * math.pi * index / count for index in range(count)]
    highest = min((radius_y * math.sin(angle) for angle in angles), default=0)
    boxes = {
        balance.party: _Box(
            width / 2 + (radius_x * math.cos(angle) if count > 1 else 0),
            _TOP + _BOX_HEIGHT / 2 + radius_y * math.sin(angle) - highest,
            _COLOURS[index % len(_COLOURS)],
        )
        for index, (balance, angle) in enumerate(zip(fairness.parties, angles, strict=True))
    }
    most = max((edge.duties + edge.prohibitions for edge in fairness.debts), default=1)
    shapes = [_text(24, 38, _TITLE[lang], size=19, weight=600)]
    arrows = [_arrow(edge, boxes[edge.bearer], boxes[edge.counterparty], most, lang) for edge in fairness.debts]
    shapes += [line for line, _ in arrows] + [label for _, label in arrows]
    shapes += [_box(balance, boxes[balance.party], lang) for balance in fairness.parties]
    y = max((box.y + _BOX_HEIGHT / 2 for box in boxes.values()), default=30) + 20
    for note in _notes(fairness, lang):
        for line in textwrap.wrap(note, 115 if lang == "en" else 56):
            y += _LINE
            shapes.append(_text(24, y, line, size=13, fill=_FAINT))
    height = round(y + 24)
    summary = " ".join(f"{e.bearer[lang]} → {e.counterparty[lang]}: {_owed(e, lang)}." for e in fairness.debts)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" '
        f'role="img" xml:lang="{lang}" font-family="{_FONTS}">\n<title>{_TITLE[lang]}</title>\n'
        f'<desc>{_safe(summary)}</desc>\n<rect width="{width}" height="{height}" fill="#fff"/>\n'
        + "\n".join(shapes)
        + "\n</svg>\n"
    )


def _safe(text: str) -> str:
    """XML has no way to write most control characters."""
    return escape("".join(char for char in text if char.isprintable()))


def _text(
    x: float, y: float, words: str, *, size: int = 14, weight: int = 400, fill: str = _INK, anchor: str = "start"
) -> str:
    style = f'font-size="{size}" font-weight="{weight}" fill="{fill}" text-anchor="{anchor}"'
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{_safe(words)}</text>'


def _columns(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)


def _fitted(name: str, columns: int) -> str:
    short = name[:columns]
    while _columns(short) > columns:
        short = short[:-1]
    return name if short == name else short[:-1] + "…"


def _box(balance: PartyBalance, box: _Box, lang: Lang) -> str:
    left, top, name = box.x - _BOX_WIDTH / 2, box.y - _BOX_HEIGHT / 2, balance.party[lang]
    place = f'x="{left:.0f}" y="{top:.0f}" width="{_BOX_WIDTH}"'
    shapes = [
        f"<g><title>{_safe(name)}</title>",
        f'<rect {place} height="{_BOX_HEIGHT}" fill="#fff" stroke="{box.colour}" stroke-width="1.5"/>',
        f'<rect {place} height="34" fill="{box.colour}"/>',
        _text(box.x, top + 23, _fitted(name, 18), size=15, weight=600, fill="#fff", anchor="middle"),
    ]
    counts = (balance.duties, balance.prohibitions, balance.permissions, balance.powers)
    for index, (row, count) in enumerate(zip(_ROWS, counts, strict=True)):
        y = top + 57 + index * _LINE
        shapes += [
            _text(left + 14, y, row[lang]),
            _text(left + _BOX_WIDTH - 14, y, str(count), weight=600, anchor="end"),
        ]
    return "".join(shapes) + "</g>"


def _owed(edge: Edge, lang: Lang) -> str:
    if lang == "zh":
        parts = [f"{edge.duties}项义务", f"{edge.prohibitions}项禁止"]
    else:
        parts = [
            f"{edge.duties} {'duty' if edge.duties == 1 else 'duties'}",
            f"{edge.prohibitions} prohibition{'s' * (edge.prohibitions != 1)}",
        ]
    shown = (part for part, count in zip(parts, (edge.duties, edge.prohibitions), strict=True) if count)
    return ("，" if lang == "zh" else ", ").join(shown)


def _arrow(edge: Edge, start: _Box, end: _Box, most: int, lang: Lang) -> tuple[str, str]:
    """The line and its label. Each keeps to its own left, so that the two between a pair of parties do not meet."""
    length = math.hypot(end.x - start.x, end.y - start.y)
    dx, dy = (end.x - start.x) / length, (end.y - start.y) / length
    inside = min(_BOX_WIDTH / 2 / max(abs(dx), 1e-6), _BOX_HEIGHT / 2 / max(abs(dy), 1e-6))
    gap = inside + 6 + 24 * abs(dx * dy) * 2
    thickness = 2 + 10 * (edge.duties + edge.prohibitions) / most

    def point(along: float, aside: float = 0) -> tuple[float, float]:
        return start.x + dx * along + dy * (24 + aside), start.y + dy * along - dx * (24 + aside)

    tip, neck, half = length - gap, length - gap - 12 - thickness, thickness / 2
    outline = ((gap, half), (neck, half), (neck, half + 6), (tip, 0), (neck, -half - 6), (neck, -half), (gap, -half))
    points = " ".join("{:.1f},{:.1f}".format(*point(*corner)) for corner in outline)
    clauses = ", ".join(edge.clauses)
    line = f'<polygon points="{points}" fill="{start.colour}"><title>{_safe(clauses)}</title></polygon>'
    label = _owed(edge, lang)
    x, y = point((gap + neck) / 2, half + 10)
    turn = (math.degrees(math.atan2(dy, dx)) + 90) % 180 - 90
    words = _text(x, y + 5, label, weight=600, fill=start.colour, anchor="middle")
    return line, f'<g transform="rotate({turn:.1f} {x:.0f} {y:.0f})">{words}</g>'


def _notes(fairness: Fairness, lang: Lang) -> list[str]:
    if not fairness.parties:
        return [Text("No parties were found.", "未找到当事人。")[lang]]
    notes = [f"{item.message[lang]} ({', '.join(item.clauses[:6])})" for item in fairness.one_sided]
    rest = Text(
        f"Norms not drawn: {fairness.shared} of all parties alike, {fairness.unassigned} with no known bearer. "
        "These are counts, not legal advice.",
        f"未画出：各方同等适用的{fairness.shared}项，主体不明的{fairness.unassigned}项。以上仅为计数，不构成法律意见。",
    )
    return [*notes, rest[lang]]
