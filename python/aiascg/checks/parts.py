"""A sentence as its main parts, each with its modal and the conditions that govern it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from aiascg.checks.lexicon import words
from aiascg.checks.sentences import Sentence
from aiascg.model.hml import Token

Run = Sequence[Token]

_CONDITIONS = words(
    "if.f unless.f when.f provided-that.f in-the-event-of.f except.f subject-to.f notwithstanding.f "
    "to-the-extent-that.f while.f although.f without.f"
)
_OPENS_A_SENTENCE = _CONDITIONS | {"upon.f", "after.f", "during.f", "for.f", "before.f", "until.f", "because-of.f"}
_SUBORDINATES = words("which who whom that as if unless when where whether whenever whatever what until")
_REPORTS = words(
    "agree agrees agreed acknowledge acknowledges acknowledged understood understands provided however covenants "
    "warrants represents except"
)
_JOINS = frozenset((";", "and", "but", "or", ",", ":", "nor"))
_CHINESE_OPENERS = words(
    "如 如果 若 倘若 假如 如若 一旦 因 由于 未经 经 除 除非 除了 尽管 即使 凡 当 如遇 遇 只要 无论 不论"
)
_CHINESE_CLOSERS = words("的 时 后 之后 前 之前 外 除外 期间 期内 下")


class Part(NamedTuple):
    main: Run
    modal: Token | None
    conditions: tuple[Run, ...]
    subject_start: int

    @property
    def subject_end(self) -> int:
        return self.modal.start if self.modal else self.main[-1].end

    @property
    def is_passive(self) -> bool:
        return any(token.concept == "by.f" for token in self.main)


def _with_lead_in(sentence: Sentence) -> Run:
    """An item that has no modal of its own takes the words above it."""
    if sentence.lead_in is None or any(token.pos == "modal" for token in sentence.tokens[:8]):
        return sentence.tokens
    return (*_with_lead_in(sentence.lead_in)[-60:], *sentence.tokens)


def _above(sentence: Sentence, tokens: Run) -> tuple[Run, ...]:
    """A lead-in that is not part of the item says when the item applies."""
    return (sentence.lead_in.tokens,) if sentence.lead_in and tokens is sentence.tokens else ()


def english_parts(sentence: Sentence) -> Iterator[Part]:
    tokens = _with_lead_in(sentence)
    modals = _main_modals(tokens)
    starts = [0] + [_start_of_part(tokens, earlier, modal) for earlier, modal in pairwise(modals)]
    opening = _above(sentence, tokens)
    for start, end, modal in zip_longest(starts, [*starts[1:], len(tokens)], modals):
        subject = _subject_start(tokens, start, modal, end)
        first = next(
            (token for token in tokens[start:subject] if token.form[0].isalpha() and token.form not in _JOINS), None
        )
        leading: tuple[Run, ...] = ()
        if first and (
            first.concept in _OPENS_A_SENTENCE or first.form == "should" or _has_condition(tokens[start:subject])
        ):
            leading, start = (tokens[start:subject],), subject
        main, trailing = _without_conditions(tokens[start:end], tokens[subject if modal is None else modal])
        opening += leading
        yield Part(main, None if modal is None else tokens[modal], opening + trailing, tokens[subject].start)


def _has_condition(tokens: Run) -> bool:
    return any(token.concept in _CONDITIONS for token in tokens)


def _main_modals(tokens: Run) -> list[int]:
    """Not those of "which shall", "as may be" or "if the Buyer shall"."""
    found: list[int] = []
    passed: list[int] = []
    subordinate = depth = 0
    for index, token in enumerate(tokens):
        if token.form in ("(", ")"):
            depth = max(depth + (1 if token.form == "(" else -1), 0)
        elif token.form in (",", ";", ":"):
            subordinate = 0
        elif token.form in _SUBORDINATES or token.concept in ("if.f", "to-the-extent-that.f"):
            if not (token.form == "that" and any(t.form in _REPORTS for t in tokens[max(index - 2, 0) : index])):
                subordinate = index + 1
        elif (
            token.pos == "modal"
            and index
            and tokens[index - 1].pos != "modal"
            and not depth
            and not (token.text == "May" and index > 1)
        ):
            following = tokens[index + 1 : index + 2]
            if "agree" in token.form and (found or any(t.form == "that" for t in following)) and subordinate:
                continue
            is_joined = bool(found) and tokens[index - 1].form in ("and", "but")
            is_near = subordinate and not is_joined and index - subordinate < (9 if found else 4)
            (passed if is_near else found).append(index)
            subordinate = 0
    return found or passed[-1:]


def _start_of_part(tokens: Run, earlier: int, modal: int) -> int:
    between = range(modal - 1, earlier, -1)
    strong = (
        i for i in between if tokens[i].form in (";", "but", "provided") or tokens[i].concept == "provided-that.f"
    )
    return next(strong, None) or next((i for i in between if tokens[i].form in _JOINS), modal)


def _subject_start(tokens: Run, start: int, modal: int | None, end: int) -> int:
    """After the last comma before the modal, unless that comma closes an aside or parts a list."""
    if modal is None:
        is_opened = tokens[start].concept in _OPENS_A_SENTENCE
        return next((i + 1 for i in range(start, end - 1) if is_opened and tokens[i].form == ","), start)
    commas = [i for i in range(start, modal) if tokens[i].form in (",", ":", "then")]
    if commas and commas[-1] == modal - 1:
        commas = commas[:-2]
    if commas and any(
        token.concept in _OPENS_A_SENTENCE or token.pos == "preposition" or token.form == "should"
        for token in tokens[start : start + 3]
    ):
        return commas[-1] + 1
    parties = [i for i in range(start + 2, modal) if tokens[i].kind == "party" and modal - i < 3]
    if (
        parties
        and (commas or tokens[start].concept in _OPENS_A_SENTENCE)
        and tokens[parties[-1] - 1].form not in _JOINS - {","}
    ):
        return parties[-1]
    return start


def _without_conditions(tokens: Run, head: Token) -> tuple[Run, tuple[Run, ...]]:
    """A condition runs to the end, unless commas set it off as an aside."""
    main: list[Token] = []
    conditions: list[Run] = []
    index = 0
    while index < len(tokens):
        token = tokens[index]
        if token.concept in _CONDITIONS and token.start > head.start and token.form != "once":
            is_aside = (index > 0 and tokens[index - 1].form in (",", "(")) or tokens[index - 1] is head
            closers = (
                i for i in range(index, len(tokens)) if tokens[i].form in ((",", ")", ";") if is_aside else (";",))
            )
            end = next(closers, len(tokens))
            conditions.append(tokens[index:end])
            index = end
        else:
            main.append(token)
            index += 1
    return main, tuple(conditions)


def chinese_parts(sentence: Sentence) -> Iterator[Part]:
    tokens = _with_lead_in(sentence)
    for run in _split(tokens, (";",)):
        pieces = list(_split(run, (",",)))
        conditions = _above(sentence, tokens)
        exceptions = tuple(piece for piece in pieces if piece[-1].form == "除外")
        topic: list[Token] = []
        for piece in pieces:
            if piece is not pieces[-1] and _is_chinese_condition(piece):
                conditions += (piece,)
            elif piece[-1].form != "除外":
                topic += piece
                if piece is pieces[-1] or _has_predicate(piece):
                    modal = next((token for token in topic if token.pos == "modal" and token.concept != "will.m"), None)
                    yield Part(topic, modal, conditions + exceptions, topic[0].start)
                    topic = []


def _split(tokens: Run, marks: tuple[str, ...]) -> Iterator[Run]:
    piece: list[Token] = []
    for token in tokens:
        if token.form in marks or token.form == "。":
            if piece:
                yield piece
            piece = []
        else:
            piece.append(token)
    if piece:
        yield piece


def _is_chinese_condition(piece: Run) -> bool:
    last = piece[-1].form
    if last in _CHINESE_CLOSERS or (last.endswith("的") and last not in ("目的", "标的")):
        return last.endswith("的") or not any(token.concept == "shall.m" and token.form != "需" for token in piece[:3])
    if any(token.concept == "if.f" for token in piece[:2]) or any(token.form == "一经" for token in piece):
        return True
    if piece[-1].form == "内" and not any(token.pos in ("period", "modal") for token in piece):
        return True
    opens = any(token.form in _CHINESE_OPENERS for token in piece[:2]) or piece[0].form in ("每", "逾期", "每逾期")
    return opens and not any(token.pos == "modal" and token.form != "不能" for token in piece)


def _has_predicate(piece: Run) -> bool:
    if piece[-1].form in _CHINESE_CLOSERS or piece[-1].concept == "within.f":
        return False
    return (
        piece[0].form not in ("为", "自", "从", "在", "对", "对于")
        and (any(token.pos in ("modal", "verb") or token.concept in ("be.f", "by.f") for token in piece))
    ) or any(token.pos == "modal" for token in piece)
