"""One phrase that stands twice, with another modal: the mark of a clause that was copied and half changed."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from aiascg.checks.conflicts.clash import PLAIN, SURE, Clash
from aiascg.checks.conflicts.pairs import pairs_sharing
from aiascg.checks.conflicts.priority import differ_in_marks, is_conditional, is_settled
from aiascg.checks.contract import Contract
from aiascg.checks.stances import DENIALS, STANCES, Stance
from aiascg.checks.statements import Statement
from aiascg.model.hml import Token
from aiascg.model.patterns import pattern

_PLAIN: dict[str, Stance] = {
    "shall": "must",
    "will": "must",
    "must": "must",
    "should": "should",
    "may": "may",
    "can": "may",
}
_AGREED = ({"must_not", "need_not"}, {"may", "need_not"})
_ONLY_IF = pattern(r"\bonly,? (?:if|when|where|after|upon)|仅在|只有|方可")
_KEY_WORDS = 3
_ENOUGH_WORDS = 9
_ALMOST_ALL = 0.8


class Echo(NamedTuple):
    """`before` runs backwards from the modal."""

    statement: Statement
    stance: Stance
    before: tuple[str, ...]
    after: tuple[str, ...]


def in_the_same_words(contract: Contract) -> Iterator[Clash]:
    found = [_echo(statement, statement.part.modal) for statement in contract.statements if statement.part.modal]
    for one, other in pairs_sharing([echo for echo in found if len(echo.after) >= _KEY_WORDS], _keys):
        a, b = one.statement, other.statement
        stances = {one.stance, other.stance}
        if len(stances) == 1 and _is_narrowed(contract, a, b) and _are_the_same(one, other):
            yield Clash("freed", a, b, strength=SURE)
        elif len(stances) == 2 and stances not in _AGREED and _are_the_same(one, other):
            is_one_case = a.conditions <= b.conditions or b.conditions <= a.conditions
            if not is_settled(contract, a, b, whatever_the_case=is_one_case and not differ_in_marks(contract, a, b)):
                kind = "uneven" if stances.isdisjoint(DENIALS) else "opposed"
                shared = len(a.things & b.things) / max(len(a.things | b.things), 1)
                yield Clash(kind, a, b, (one.stance, other.stance), PLAIN + shared)


def _is_narrowed(contract: Contract, one: Statement, other: Statement) -> bool:
    """Whether one holds only in a case, and the other always."""
    general = [statement for statement in (one, other) if not contract.says(_ONLY_IF, statement.sentence.span)]
    return len(general) == 1 and not is_conditional(contract, general[0]) and not is_settled(contract, one, other)


def _keys(echo: Echo) -> list[tuple[object, ...]]:
    runs = (echo.after[:_KEY_WORDS], echo.after[:_ENOUGH_WORDS], echo.after[-_KEY_WORDS:])
    return [(echo.before[:1], run) for run in runs]


def _words(tokens: list[Token]) -> list[str]:
    every = " ".join([token.form for token in tokens if token.kind != "punctuation"]).split()
    return [word for word in every if word != "not" and word not in _PLAIN]


def _echo(statement: Statement, modal: Token) -> Echo:
    tokens = statement.sentence.tokens
    before, after = (
        [token for token in tokens if token.end <= modal.start],
        [token for token in tokens if token.start >= modal.end],
    )
    first, *rest = modal.form.split()
    stance = statement.stance
    if first in _PLAIN:  # "shall have the right" and "may have the right" differ, though both give a right
        stance = "must_not" if "not" in rest or (after and after[0].form in ("not", "never")) else _PLAIN[first]
    elif modal.concept in STANCES:
        rest = []
    tail = [word for word in rest if word != "not"] + _words(after)
    return Echo(statement, stance, tuple(reversed(_words(before))), tuple(tail))


def _common(one: tuple[str, ...], other: tuple[str, ...]) -> int:
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False)))


def _share_of(one: tuple[str, ...], other: tuple[str, ...]) -> float:
    return len(set(one) & set(other)) / len({*one, *other})


def _are_the_same(one: Echo, other: Echo) -> bool:
    """Whether the words agree but for a few, to the end of the shorter, or for so long that the rest is no matter."""
    after, before = _common(one.after, other.after), _common(one.before, other.before)
    is_one_subject = one.statement.actor == other.statement.actor and (
        one.statement.actor or one.before == other.before
    )
    if not is_one_subject and before < 2:
        return False
    shorter = min(len(one.after), len(other.after))
    if shorter >= _ENOUGH_WORDS and _share_of(one.after, other.after) + min(before, 6) / 40 >= _ALMOST_ALL:
        return True
    return after + before >= 5 and (after == shorter or after >= max(_ENOUGH_WORDS, 0.7 * shorter))
