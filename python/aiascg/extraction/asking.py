"""Putting questions, and taking people's answers."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import date
from typing import TypeVar

from aiascg.codic import find_values
from aiascg.extraction.prompts import CHOICES, FREE_ANSWERS, PROMPTS
from aiascg.model.document import Document
from aiascg.model.errors import InputError
from aiascg.model.expressions import ClauseRef, Day, Value
from aiascg.model.questions import LEAVE_AS_PROSE, Choice, FreeAnswer, Question
from aiascg.model.text import Span, Text

T = TypeVar("T")
Options = Sequence[tuple[Choice, T]]
_LONGEST_QUOTE = 90
_MOST_CLAUSES_LISTED = 12


def option(value: str) -> tuple[Choice, str]:
    """One of the standing choices, which stands for itself."""
    return Choice(value, CHOICES[value]), value


def typed_value(answer: str, *types: str) -> Value | None:
    """The one date, period, sum or rate that an answer gives beyond doubt, in either language."""
    if "date" in types:
        with suppress(ValueError):
            return Day(date.fromisoformat(answer))
    found = find_values(answer, "en" if answer.isascii() else "zh")
    if len(found) != 1 or found[0].pos not in types or len(found[0].text) < len(answer.strip(" .。")):
        return None
    value = found[0].value
    if value is None or isinstance(value, ClauseRef) or (not isinstance(value.value, date) and value.value <= 0):
        return None
    return value


class Asker:
    """Each question is put once, under an id that does not depend on any answer."""

    def __init__(self, document: Document, answers: Mapping[str, str]) -> None:
        self._answers = answers
        self.open: dict[str, Question] = {}
        self._stems: dict[str, str] = {}
        taken = set()
        for clause in document.clauses:  # brackets would need quoting in a shell
            stem = re.sub(r"[()]", "", clause.id)
            self._stems[clause.id] = stem if stem not in taken else clause.id
            taken.add(stem)

    def id_in(self, clause: str, topic: str, number: int = 1) -> str:
        return f"{self._stems[clause]}-{topic}{number if number > 1 else ''}"

    def is_left_as_prose(self, id_: str) -> bool:
        return self._answers.get(id_, "").strip().casefold() == LEAVE_AS_PROSE

    def ask(
        self,
        id_: str,
        code: str,
        place: tuple[str, Span],
        words: str = "",
        options: Options[T] = (),
        free: tuple[FreeAnswer, Callable[[str], T | None]] | None = None,
        *,
        clauses: Sequence[str] = (),
        about_wording: bool = True,
    ) -> T | None:
        """What the answer stands for; None while the question is open, or if the words are left as prose."""
        quote = words if len(words) <= _LONGEST_QUOTE else words[:_LONGEST_QUOTE].rstrip() + "…"
        listed = _listed(clauses)
        prompt = Text(*(PROMPTS[code][lang].format(words=quote, clauses=listed[lang]) for lang in ("en", "zh")))
        choices = (*(choice for choice, _ in options), option(LEAVE_AS_PROSE)[0])
        question = Question(id_, code, *place, prompt, choices, free[0] if free else None, about_wording)
        if id_ not in self._answers:
            self.open.setdefault(id_, question)
            return None
        if self.is_left_as_prose(id_):
            return None
        answer = self._answers[id_].strip()
        for choice, meaning in options:
            if answer.casefold() in (text.casefold() for text in (choice.value, choice.label.en, choice.label.zh)):
                return meaning
        if free and answer and (typed := free[1](answer)) is not None:
            return typed
        raise _refusal(question, answer)


def _listed(clauses: Sequence[str]) -> Text:
    distinct = list(dict.fromkeys(clauses))
    shown, more = distinct[:_MOST_CLAUSES_LISTED], "…" * (len(distinct) > _MOST_CLAUSES_LISTED)
    return Text(f"clause{'s' * (len(distinct) > 1)} {', '.join(shown)}{more}", f"第{'、'.join(shown)}{more}条")


def _refusal(question: Question, answer: str) -> InputError:
    values = [choice.value for choice in question.choices]
    free = FREE_ANSWERS[question.accepts] if question.accepts else None
    return InputError(
        "bad_answer",
        f"“{answer}” does not answer {question.id} ({question.prompt.en}) "
        f"Answer with {', '.join(values)}{f', or {free.en}' if free else ''}.",
        f"“{answer}”不是问题{question.id}（{question.prompt.zh}）的有效回答。"
        f"可回答：{'、'.join(values)}{f'，或{free.zh}' if free else ''}。",
    )
