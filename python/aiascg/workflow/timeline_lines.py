"""The wording of a timeline's lines, in English and Chinese."""

import re
import unicodedata
from dataclasses import dataclass, field

from aiascg.model.errors import InputError
from aiascg.model.evidence import ClaimKind
from aiascg.model.times import TIME

LONGEST_LINE = 1000
AS_AT = re.compile(r"(?:as at|as of|截至|截止) ?:? ?(?P<time>.+)", re.IGNORECASE)

# Each part of a line: the field that it fills, what it makes of the line, and its two wordings.
_PARTS = [
    ("by", "confirm", "confirmed(?: by (.+))?", "由?(.+?)?确认"),
    ("by", "object", "objected(?: to)?(?: by (.+))?", "由?(.+?)?提出异议"),
    ("by", "waive", "waived(?: by (.+))?", "由?(.+?)?(?:放弃|豁免|免除)"),
    ("by", "correct", "corrected(?: by (.+))?", "由?(.+?)?更正"),
    ("by", "uphold", "upheld(?: by (.+))?", "由?(.+?)?裁定维持"),
    ("by", "strike", "struck out(?: by (.+))?", "由?(.+?)?裁定撤销"),
    ("by", None, "(?:attested )?by (.+)", "由(.+?)(?:证明)?"),
    ("member", None, "for (.+)", "期次:? ?(.+)"),
    ("reference", None, r"(?:reference|ref\.?):? (.+)", "参考号:? ?(.+)"),
    ("until", None, "until (.+)", "至(.+)"),
    ("recorded", None, "recorded (?:on )?(.+)", "记录于(.+)"),
    ("dated", None, "dated (.+)", "发生于(.+)"),
    ("party", None, "as to (.+)", "针对(.+)"),
]
_FORMS = [(name, verb, re.compile(f"{en}|{zh}", re.IGNORECASE)) for name, verb, en, zh in _PARTS]
_KINDS: dict[str | None, ClaimKind] = {
    "confirm": "confirm",
    "object": "object",
    "waive": "waive",
    "uphold": "rule",
    "strike": "rule",
}


@dataclass(slots=True)
class Event:
    """One line, in its parts, each still as it was typed."""

    time: str
    subject: str
    verb: str | None = None
    parts: dict[str, str] = field(default_factory=dict)

    @property
    def kind(self) -> ClaimKind:
        return _KINDS.get(self.verb, "attest")


def cleaned(line: str) -> str:
    """Without its comment, bullet and full stop, and with one form of each punctuation mark."""
    text = " ".join(unicodedata.normalize("NFKC", line).replace("’", "'").split())
    return re.sub(r"^[-*•] |(?:^| )#(?: .*|$)|^#.*|[.。]$", "", text).strip()


def parse_event(text: str, names: list[str]) -> Event:
    """`names` are those of the contract, the longest first, since one may hold a comma or a bracket."""
    time = TIME.match(text)
    if time is None or time[0] == text or len(text) > LONGEST_LINE:
        raise InputError(
            "bad_line",
            "Start with a date, then name what happens, as in “2027-04-14 Shipment”.",
            "请先写日期，再写发生的事项，例如“2027年4月14日 装运”。",
        )
    rest = text[time.end() :].lstrip(" ,:;-–—")
    pattern = "|".join(
        rf"{re.escape(name)}(?= ?[,;:=(]|$)" for name in names if name[:1].casefold() == rest[:1].casefold()
    )
    head = re.match(rf"\[[^]]*]|【[^】]*】|{pattern or '(?!)'}|[^,;:=(]*", rest, re.IGNORECASE)
    assert head is not None
    if head[0].strip().casefold() not in (known := [name.casefold() for name in names]):
        _refuse_bare_value(head[0].strip(), known)
    event, rest = Event(time[0], head[0].strip()), rest[head.end() :].strip()
    if member := re.match(r"\(([^)]*)\)", rest):
        event.parts["member"], rest = member[1], rest[member.end() :].strip()
    pieces = _pieces(rest)
    if value := pieces.pop(0).strip(" :="):
        event.parts["value"] = value
    for piece in pieces:
        _add_part(event, piece)
    return event


def _refuse_bare_value(head: str, names: list[str]) -> None:
    """It is not taken for one, for “Instalment 3” may as well be a slip for a name."""
    for name in names:
        if head.casefold().startswith(f"{name} ") and re.search(r"\d", value := head[len(name) :]):
            meant = f"{head[: len(name)]} ={value}"
            raise InputError(
                "bad_line", f"Put “=” before a value, as in “{meant}”.", f"请在数值前加上“＝”，例如“{meant}”。"
            )


def _pieces(text: str) -> list[str]:
    """Split at commas, except within a number, a date or a name that goes on."""
    pieces = [""]
    for index, piece in enumerate(re.split(r"(?<!\d),|,(?!\d)|;", text)):
        goes_on = index > 1 and not any(form.fullmatch(piece.strip()) for _, _, form in _FORMS) and "=" not in piece
        if index == 0 or (goes_on and re.match(r" ?\d{4}\b| ?(?:ltd|inc|llc)\b", piece, re.IGNORECASE)):
            pieces[-1] += piece if index == 0 else f",{piece}"
        else:
            pieces.append(piece)
    return [piece.strip() for piece in pieces if piece.strip() or piece is pieces[0]]


def _add_part(event: Event, piece: str) -> None:
    piece, _, value = (part.strip() for part in piece.partition("="))
    found = [("value", value)] if value else []
    name, verb, match = next(((n, v, m) for n, v, form in _FORMS if (m := form.fullmatch(piece))), ("", None, None))
    if match is None and piece:
        raise InputError(
            "bad_line",
            f"“{piece}” is not understood. After the name may come “= value”, “for …”, “by …”, “reference …”, "
            "“until …”, “recorded …”, “confirmed by …”, “objected to by …”, “corrected”, “upheld”, “struck out” or "
            "“waived by …”, with commas between them.",
            f"无法理解“{piece}”。名称之后可以写“＝数值”“期次……”“由……证明”“参考号……”“至……”“记录于……”“由……确认”"
            "“由……提出异议”“更正”“裁定维持”“裁定撤销”或“由……放弃”，以逗号分隔。",
        )
    if match and (words := match[1] or match[2]):
        found.append((name, words.strip()))
    if (verb and event.verb) or any(key in event.parts for key, _ in found):
        raise InputError("bad_line", f"“{piece}” says again what the line has said.", f"“{piece}”与本行已有内容重复。")
    event.verb = verb or event.verb
    event.parts.update(found)
