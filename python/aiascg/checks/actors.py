"""The party that a part of a sentence is about."""

from collections.abc import Sequence
from itertools import pairwise

from aiascg.checks.lexicon import words
from aiascg.checks.parts import Part
from aiascg.checks.roles import ENGLISH_ROLE
from aiascg.model.analysis import EACH
from aiascg.model.hml import Token
from aiascg.model.patterns import pattern
from aiascg.model.text import Lang

_PASSIVE = pattern(r"\b(?:is|are) to be \w+(?: \w+){0,3} by\b")
_ANY_PARTY = pattern(
    r"\b(?:(?:each|either|neither|any|a|no) (?:party|side|of the parties)|(?:both|the) parties)\b"
    r"|双方|各方|任何?一方|守约方|违约方"
)
_NOT_THE_ACTOR = words(
    "to of for from with against on upon at between than "
    "的 向 给 对 与 同 经 未经 从 为 至 予 和 就 按 按照 根据 受 在 将 把 因 通知 返还 退还 赔偿 交付"
)
_INVERTS = (" no event ", " no case ", " no circumstances ", " no time ")  # the party follows the modal


def actor_of(part: Part, plain: str, earlier: str | None, lang: Lang) -> str | None:
    """The subject, or the agent of a passive. A part that names none has that of the part before it."""
    modal = part.modal
    subject = [token for token in part.main if modal is None or token.start < modal.start]
    agents = [after for by, after in pairwise(_bare(part.main)) if by.form in ("by", "由") and after.kind == "party"]
    if modal and (modal.form in ("禁止", "严禁") or plain.endswith(_INVERTS, 0, modal.start)):
        subject += [token for token in part.main if token.start >= modal.end and token.form != "the"][:1]
    named = _acting(subject if lang == "zh" else [token for token in subject if token.start >= part.subject_start])
    if agents and (lang == "zh" or _PASSIVE.search(plain, part.main[0].start, agents[0].start)):
        return agents[0].concept
    if named:
        is_joint = len({token.concept for token in named}) > 1 and any(
            token.concept == "and.f" or token.form == "either" for token in subject
        )
        return EACH if is_joint else named[-1 if lang == "zh" and modal else 0].concept
    if agents:
        return agents[0].concept
    if modal and subject and (ENGLISH_ROLE.fullmatch(subject[-1].text) or subject[-1].text.endswith(" Party")):
        return subject[-1].text  # a role that the title zone lacks, such as the Indemnified Party
    if _ANY_PARTY.search(plain, part.main[0].start, part.main[-1].end if part.is_passive else part.subject_end):
        return EACH
    if lang == "zh" or not subject or subject[-1].form in ("it", "and", "but", "or"):
        in_condition = [token.concept for condition in part.conditions for token in _acting(condition)]
        return earlier or next(reversed(in_condition), None)
    return None


def _bare(tokens: Sequence[Token]) -> list[Token]:
    return [token for token in tokens if token.form != "the"]


def _acting(tokens: Sequence[Token]) -> list[Token]:
    named = _bare(tokens)
    return [token for index, token in enumerate(named) if token.kind == "party" and _can_act(named, index)]


def _can_act(tokens: Sequence[Token], index: int) -> bool:
    """Not as an object or an owner, nor in an attribute such as 甲方提供的."""
    if index and (tokens[index - 1].pos == "verb" or tokens[index - 1].form in _NOT_THE_ACTOR):
        return False
    following = tokens[index + 1 : index + 3]
    is_an_attribute = index > 0 and len(following) == 2 and following[0].pos == "verb" and following[1].form == "的"
    return not (is_an_attribute or (following and following[0].concept == "possessive.f"))
