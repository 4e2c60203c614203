"""Everything in a text that could be a clause's number. `numbering` decides which of them are."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from aiascg.document.characters import HAN
from aiascg.document.limits import MOST_LABELS, too_large
from aiascg.document.styles import BULLET, DIVISIONS, SCHEDULE, Count, Label, Place
from aiascg.model.numerals import NUMBER_WORDS, chinese_number, roman_number
from aiascg.model.patterns import pattern

_KEYWORDS = {
    "part": "part",
    "chapter": "chapter",
    "article": "article",
    "art.": "article",
    "部分": "part",
    "编": "part",
}
_KEYWORDS |= {"章": "chapter", "节": "subchapter", "条": "article"}
_SCHEDULES = ("Schedule", "Exhibit", "Annexure", "Annex", "Appendix", "Attachment", "Addendum")
_CHINESE = "[零〇一二三四五六七八九十百壹贰叁肆伍陆柒捌玖拾]{1,6}"
_DOTTED = r"(?:[A-Z]|[IVX]{2,5}|\d{1,3})(?:\.\d{1,3}){1,6}"
_LETTERS = r"[a-zA-Z]|aa|bb|cc|dd|ee|ff|gg|hh|[ivxl]{2,6}|[IVXL]{2,6}"
_UNITS = r"[%‰]|[万亿元个天日月年倍米吨台件]|(?:million|billion|per ?cent|times|days?|months?|years?|hours?)\b"
_MONTH = r"(?i:jan|feb|march|april|may|june|july|aug|sept|oct|nov|dec(?:ember)?\b)"


def _either_case(*words: str) -> str:
    return "|".join(form for word in words for form in (word.capitalize(), word.upper()))


_LABEL = rf"""
    (?P<keyword>{_either_case("article", "section", "clause", "paragraph", "part", "chapter")}|Art\.|§)[ \t]{{0,9}}
        (?P<named>{_DOTTED}|\d{{1,3}}|(?<![A-Za-z])(?:[IVXL]{{1,7}}|[A-Z])|{_either_case(*NUMBER_WORDS)})\b(?!\.\d)
        (?:[ \t]{{0,9}}[.:–—-]{{1,2}})?(?=[ \t]*(?:$|[A-Z"“\[]|{HAN})|[ \t]+[(\d])
  | 第[ ]{{0,3}}(?P<ordinal>{_CHINESE}|{_DOTTED}|\d{{1,3}})[ ]{{0,3}}(?P<unit>条|章|节|部分|编)
        (?!约定|规定|所[列述]|[的第中至,]|项下)[:、.]?
  | (?P<dotted>{_DOTTED})(?:[ ]{{1,2}}\.(?=[ ])|[.、])?(?=[\s(A-Z"“]|{HAN}|$)
  | \([ ]?(?P<bracketed>\d{{1,3}}|{_LETTERS}|{_CHINESE})[ ]?\)[、.]?
  | (?P<half>\d{{1,2}}|{_LETTERS}|{_CHINESE})\)[、.]?
  | (?P<digits>\d{{1,3}})(?:\.(?!\d)|、|\.(?=\d{{4}}年))
  | (?P<letter>{_LETTERS})(?:、|\.(?=[ \t]|{HAN}|$)(?![ ]?[A-Z]\.))
  | (?P<chinese>{_CHINESE})[ ]?[、.]
  | (?P<circled>[①-⒛㈠-㈩])[、.]?
"""
_ONLY_AT_A_LINE = rf"""
  | (?P<bare>\d{{1,2}})(?=[ \t]+(?!{_MONTH}|{_UNITS})(?:[A-Z]|{HAN}))
  | \[Note[ ](?P<note>\d{{1,4}})\]
  | (?P<bullet>[•·●○■▪◦‣\uf0a7\uf0b7]|[-*–o](?=[ \t]+\w))
  | (?P<schedule>{_either_case(*_SCHEDULES)})(?:[ \t]+["“]?(?P<which>[A-Z](?:-?\d)?|\d{{1,2}}|[IVX]{{2,4}})\b["”]?)?
        (?:[ \t]*[:–—-]|\.(?!\d))?(?=[ \t]*$|[ \t]+[A-Z(\[][^\n]{{0,120}}(?<![.;,])$)
  | 附[件录表][ ]?(?P<annex>{_CHINESE}|\d{{1,2}}|[A-Z])?(?:[:、.]|(?=[ \t《]|$))(?=[^\n。;]{{0,50}}$)
"""
_AT_A_LINE = pattern(rf"^(?P<indent>[ \t]*+)(?:{_LABEL}{_ONLY_AT_A_LINE})", re.X | re.M)
_IN_A_LINE = pattern(
    rf"(?<=[ \t:;。])(?=[(\d第§①-⒛一-十]|[A-Za-z][.)]|[IVX]{{2}}|A[Rr]|S[Ee]|C[Ll])(?:{_LABEL})", re.X | re.M
)
_FIGURE = pattern(rf"[ \t]*+(?:[a-z]|{_UNITS})")
_SCHEDULE_IN_A_LINE = pattern(rf"(?P<schedule>{'|'.join(_SCHEDULES).upper()}) (?P<which>[A-Z]|\d)\b(?![.,)]\S)")
_CITING = pattern(
    r"(?i)(?:\b(?:(?:sub-?)?(?:sections?|clauses?|paragraphs?)|articles?|schedules?|exhibits?|annex|appendix|attachment"
    r"|items?|no\.|nos\.|sec\.|art\.|version|rule|form|of|in|to|under|through|this|see|by|with|at|than)|[§$第])$"
)
_ENDS_SENTENCE = pattern(r"""(?:[.。!?]["”')\]]?|\*\]|\*\*)(?: +-?\d{1,3}-?)?$""")
_ENDS_ITEM = pattern(r"(?:[:;]-?|[;,] (?:and|or|and/or))(?: +\d{1,3})?$")


def starts_with_label(line: str) -> bool:
    match = _AT_A_LINE.match(line)
    return match is not None and not match["bare"]


def is_label(line: str) -> bool:
    return line.strip().isdecimal() or _AT_A_LINE.fullmatch(line.rstrip()) is not None


def find_labels(text: str) -> list[Label]:
    """In order, in a text in plain form."""
    labels = list(islice(_at_lines(text), MOST_LABELS + 1))
    labels += islice(_in_lines(text, labels), MOST_LABELS + 1 - len(labels))
    if len(labels) > MOST_LABELS:
        raise too_large("The text", f"{MOST_LABELS:,} numbered items", f"{MOST_LABELS:,}个编号项")
    return sorted((label for label in labels if label.counts), key=lambda label: label.start)


def _at_lines(text: str) -> Iterator[Label]:
    for match in _AT_A_LINE.finditer(text):
        yield _label(match, match.end("indent"), "line", len(match["indent"]))
        stacked = _AT_A_LINE.match(text[match.end() : match.end() + 12])
        if stacked and stacked["bracketed"]:  # "4.2(a) The"
            start, end = match.end() + stacked.end("indent"), match.end() + stacked.end()
            yield Label(start, end, *_counts(stacked["bracketed"], "({})"), indent=len(match["indent"]) + 1)


def _in_lines(text: str, at_lines: list[Label]) -> Iterator[Label]:
    label_ends = {label.end for label in at_lines}
    taken = {at for label in at_lines for at in range(label.start, label.end)}
    for match in chain(_IN_A_LINE.finditer(text), _SCHEDULE_IN_A_LINE.finditer(text)):
        if match.start() in taken or _is_cited(text, match.start()):
            continue
        window = max(0, match.start() - 60)
        before = text[window : match.start()].rstrip(" \t")
        if window + len(before) in label_ends or _ENDS_SENTENCE.search(before[-12:]):
            place: Place = "sentence"
        else:
            place = "list" if _ENDS_ITEM.search(before[-14:]) else "within"
        found = match.groupdict()
        listed = place == "within" and found.get("dotted") and before.endswith((" and", " or", ","))
        mentioned = place != "sentence" and (found.get("keyword") or "").istitle()
        if not (listed or mentioned):
            yield _label(match, match.start(), place)
            if place != "within":
                label_ends.add(match.end())


def _is_cited(text: str, start: int) -> bool:
    return _CITING.search(text[max(0, start - 24) : start].rstrip(" \t")) is not None


def _label(match: re.Match[str], start: int, place: Place, indent: int = 0) -> Label:
    found = {name: value for name, value in match.groupdict().items() if value}
    unmarked = "dotted" in found or (place != "line" and "digits" in found)
    bare = "bare" in found or (unmarked and _FIGURE.match(match.string, match.end()) is not None)
    return Label(start, match.end(), *_read(found, match[0]), place, indent, bare)


def _read(found: dict[str, str], whole: str) -> tuple[str, tuple[Count, ...]]:
    written = found.get("named") or found.get("ordinal") or found.get("dotted") or ""
    if "." in written:
        return written, (Count("decimal", int(written.rpartition(".")[2])),)
    if written:
        style = _KEYWORDS.get((found.get("keyword") or found["unit"]).lower(), "section")
        if written.lower() in NUMBER_WORDS:
            written = str(NUMBER_WORDS.index(written.lower()) + 1)
        number, counts = _counts(written, "{}")
        prefix = style.capitalize() if style in DIVISIONS else ""
        return prefix + number, tuple(Count(style, count.value) for count in reversed(counts))
    for name, shape in (("bracketed", "({})"), ("half", "{})")):
        if name in found:
            return _counts(found[name], shape)
    for name in ("digits", "bare", "letter", "chinese"):
        if name in found:
            return _counts(found[name], "{}.")
    if "circled" in found:
        code = ord(found["circled"])
        row, value = (3, code - ord("㈠")) if code >= ord("㈠") else divmod(code - ord("①"), 20)
        return str(value + 1), (Count(("①", "(1)", "1.", "(一)")[row], value + 1),)
    if "note" in found:
        return "Note" + found["note"], (Count(SCHEDULE, 1),)
    if "bullet" in found:
        return "", (Count(BULLET, 1),)
    which = found.get("which") or found.get("annex") or ""
    name = found.get("schedule", "Table" if "附表" in whole else "Annex").capitalize()
    return name + str(chinese_number(which) or which), (Count(SCHEDULE, 1),)


def _counts(written: str, shape: str) -> tuple[str, tuple[Count, ...]]:
    if written.isdecimal():
        return str(int(written)), (Count(shape.format("1"), int(written)),)
    if not written.isascii():
        value = chinese_number(written) or 0
        return str(value), (Count(shape.format("一"), value),)
    letter, roman = ("A", "I") if written.isupper() else ("a", "i")
    counts = []
    if len(set(written)) == 1 and len(written) <= 2:  # (z) is followed by (aa)
        counts.append(Count(shape.format(letter), ord(written[0]) - ord(letter) + 1 + 26 * (len(written) - 1)))
    if value := roman_number(written) or 0:
        counts.append(Count(shape.format(roman), value))
    return written, tuple(counts)
