"""Saying why a line is no reading: how far it could be read, and what could stand there."""

import re
from difflib import SequenceMatcher

from aiascg.model.text import LANGUAGES, Lang, Text
from aiascg.readings.line import END, Line
from aiascg.readings.matcher import Attempt, Tracer, keyword
from aiascg.readings.problems import Problem
from aiascg.readings.terminals import TERMINALS
from aiascg.readings.wordings import other_language

_OPERAND = Text("a [name], date, sum, period or number", "【名称】、日期、金额、期间或数值")
_CHOICES_IN_MESSAGE = 10
_ALIKE = 0.6
_NO_LABEL = (
    r"^(\[\] )?▸ (?!=|\[\]|$)",
    Text(
        "A reading begins with its clause number, or with + if it has none.",
        "每条须以条款编号开头；没有编号的，以+开头。",
    ),
)
_PARENTHESES = Text(
    "A calculation inside something larger goes in parentheses.", "算式作为其他内容的一部分时，须加圆括号。"
)
_SLIPS: dict[Lang, tuple[tuple[str, Text], ...]] = {
    "en": (
        _NO_LABEL,
        (
            r"(?<!, )▸ (within|by|unless|not before|including|in place|even after) ",
            Text("A comma goes before each part of a norm.", "规范的各部分之间须加逗号。"),
        ),
        (r"may ▸ not ", Text("For a prohibition, write “shall not”.", "禁止性规范请写作“shall not”。")),
        (r"▸ (plus|less|times|divided|of|without|after|before|as at) ", _PARENTHESES),
    ),
    "zh": (
        _NO_LABEL,
        (r"在 ▸ .* 内", Text("For a period, write “于…内”.", "期间请写作“于…内”。")),
        (r"[于在] .*(前 ▸|▸ .* 前)", Text("For a deadline, write “最迟于…，”.", "截止日请写作“最迟于…，”。")),
        (r"▸ [加减乘除的届与]", _PARENTHESES),
    ),
}
_AFTER_THE_END = Text(
    "text follows the full stop. Put each reading on a line of its own, and a # before a comment.",
    "句号之后还有内容。请每行只写一条，注释前加#。",
)
_UNCLOSED = {
    "[": Text("this name has no closing bracket.", "此名称缺少右括号。"),
    '"': Text("this text has no closing quotation mark.", "此文本缺少右引号。"),
}


def diagnose(line: Line, lang: Lang) -> Problem:
    """A stray word can disguise a line's language, so the language that reads further is believed."""
    return max((_diagnose(line, each) for each in (lang, other_language(lang))), key=lambda problem: problem.column)


def _diagnose(line: Line, lang: Lang) -> Problem:
    tracer = Tracer(line, lang)
    for _, end in tracer.match("line", 0):
        if line.keys[end - 1] == ".":
            return Problem(line.number, line.starts[end] + 1, "text_after_reading", _AFTER_THE_END)
    reached = {attempt: _reach(line, attempt) for attempt in tracer.attempts}
    at = max(reached.values())
    column = line.starts[at] + 1
    if line.keys[at] in _UNCLOSED:
        return Problem(line.number, column, "unclosed", _UNCLOSED[line.keys[at]])

    furthest = [attempt for attempt, end in reached.items() if end == at]
    labels = list(
        dict.fromkeys(_label(attempt, at) for attempt in furthest if attempt.at < at or not attempt.in_operand)
    )
    typed = line.text[line.starts[at] : line.ends[min(at + (3 if lang == "zh" else 0), line.last)]][:40]
    close = _nearest_keyword(line, at, [_rest(attempt, at) for attempt in furthest if attempt.keyword])
    choices = {language: _listed([label[language] for label in labels], language) for language in LANGUAGES}
    en = f"expected {choices['en']}, but " + (f"found “{typed}”." if typed else "the line ends.")
    zh = f"此处应为{choices['zh']}，" + (f"实为“{typed}”。" if typed else "但本行已结束。")
    if hint := next((hint for slip, hint in _SLIPS[lang] if _is_at(slip, line, at)), None):
        en, zh, close = f"{en} {hint.en}", zh + hint.zh, None
    elif close:
        en, zh = f"{en} Did you mean “{close}”?", f"{zh}是否应为“{close}”？"
    return Problem(line.number, column, "syntax", Text(en, zh), tuple(label[lang] for label in labels), close)


def _is_at(slip: str, line: Line, at: int) -> bool:
    """`slip` is a pattern for the line's keys, in which ▸ marks where reading stopped."""
    return re.search(slip, " ".join([*line.keys[:at], "▸", *line.keys[at:]])) is not None


def _reach(line: Line, attempt: Attempt) -> int:
    """The position at which the line parts from the attempt. A keyword that matched whole parts from nothing."""
    if attempt.keyword is None:
        return attempt.at
    for at, key in enumerate(keyword(attempt.keyword).keys, attempt.at):
        if key == END:
            break
        if key != line.keys[at]:
            return at
    return attempt.at


def _rest(attempt: Attempt, at: int) -> str:
    phrase = keyword(attempt.keyword or "")
    return phrase.text[phrase.starts[at - attempt.at] :].strip()


def _label(attempt: Attempt, at: int) -> Text:
    if attempt.kind:
        return TERMINALS[attempt.kind].label if attempt.kind in TERMINALS else _OPERAND
    words = f"“{_rest(attempt, at)}”"
    return Text(words, words)


def _nearest_keyword(line: Line, at: int, phrases: list[str]) -> str | None:
    """Each phrase is compared with as much of the line as it has characters."""
    typed = line.plain[line.starts[at] :].lower()
    likeness = {
        phrase: SequenceMatcher(None, typed[: len(phrase)], keyword(phrase).plain.lower()).ratio()
        for phrase in phrases
        if len(phrase) > 1
    }
    best = max(likeness, key=lambda phrase: (likeness[phrase], len(phrase)), default=None)
    return best if best and likeness[best] >= _ALIKE else None


def _listed(choices: list[str], lang: Lang) -> str:
    comma, last, others = (", ", " or ", "another form") if lang == "en" else ("、", "或", "其他句式")
    if len(choices) > _CHOICES_IN_MESSAGE:
        choices = [*choices[:_CHOICES_IN_MESSAGE], others]
    return comma.join(choices[:-1]) + last + choices[-1] if len(choices) > 1 else choices[0]
