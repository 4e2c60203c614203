"""Saying why a line is no reading: how far it could be read, and what could stand there."""

from aiascg.model.text import LANGUAGES, Lang, Text
from aiascg.readings.line import END, Line
from aiascg.readings.matcher import Attempt, Tracer, keyword
from aiascg.readings.problems import Problem
from aiascg.readings.terminals import TERMINALS
from aiascg.readings.wordings import nearest

_OPERAND = Text("a [name], date, sum, period or number", "【名称】、日期、金额、期间或数值")
_CHOICES_IN_MESSAGE = 10
_OPERATORS = ("plus", "less", "times", "divided", "of", "without", "after", "before", *"加减乘除的届与")
_UNCLOSED = {
    "[": Text("this name has no closing bracket.", "此名称缺少右括号。"),
    '"': Text("this text has no closing quotation mark.", "此文本缺少右引号。"),
}


def diagnose(line: Line, lang: Lang) -> Problem:
    tracer = Tracer(line, lang)
    tracer.readings()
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
    if close:
        en, zh = f"{en} Did you mean “{close}”?", f"{zh}是否应为“{close}”？"
    elif line.keys[at] in _OPERATORS:
        en += " A calculation that is part of something larger goes in parentheses."
        zh += "算式作为其他内容的一部分时，须加圆括号。"
    return Problem(line.number, column, "syntax", Text(en, zh), tuple(label[lang] for label in labels), close)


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
    """Each phrase is compared with as many tokens as it has itself."""
    for phrase in sorted(phrases, key=len, reverse=True):
        keys = [key for key in keyword(phrase).keys if key.isalpha()]
        typed = line.keys[at : at + len(keys)]
        if keys and typed == keys:
            return phrase
    for phrase in sorted(phrases, key=len, reverse=True):
        end = line.ends[min(at + keyword(phrase).last - 1, line.last)]
        if len(phrase) > 1 and nearest(line.text[line.starts[at] : end], [phrase], cutoff=0.66):
            return phrase
    return None


def _listed(choices: list[str], lang: Lang) -> str:
    comma, last, others = (", ", " or ", "another form") if lang == "en" else ("、", "或", "其他句式")
    if len(choices) > _CHOICES_IN_MESSAGE:
        choices = [*choices[:_CHOICES_IN_MESSAGE], others]
    return comma.join(choices[:-1]) + last + choices[-1] if len(choices) > 1 else choices[0]
