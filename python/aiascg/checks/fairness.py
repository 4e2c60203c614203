"""Who owes whom, and the rights and burdens that only one side has."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from aiascg.checks.contract import Contract
from aiascg.checks.statements import ONE_SIDED, Statement
from aiascg.checks.terms.fixed import Fixed
from aiascg.model import spelling
from aiascg.model.analysis import EACH, ProseNorm
from aiascg.model.expressions import AnyParty, Expression, Money, Ref
from aiascg.model.fairness import Edge, Fairness, OneSided, PartyBalance, Stake
from aiascg.model.money import minor_unit
from aiascg.model.patterns import pattern
from aiascg.model.terms import Act, Modality, Norm, Party, Pay
from aiascg.model.text import LANGUAGES, Span, Text

_DELAY = pattern(r"\b(?:late|delay\w*|overdue|fails? to|not paid|unpaid)\b|逾期|迟延|延迟|延期|未按|迟付|拖欠")
_LIMITS = pattern(
    r"\bliab(?:le|ility)\b.{0,80}\b(?:exceed|limited to|consequential|indirect)|赔偿.{0,20}(?:为限|不超过)"
)
_A_BASE = pattern(
    r"(?:%|cent)\)? of (?:the )?(?P<en>(?:\w+ ){0,3}?(?:price|fees?|rent|amount|sum|value|sales|revenues?|costs?))\b"
    r"|(?<=[按付为的于])(?P<zh>[^\W按付为于的\d]{2,14})的\W?(?:[\d.]+\W?[%‰]|[百千万]分之)"
)
_TOPICS = {
    "terminate": Text("Only {} may terminate.", "只有{}有权解除合同。"),
    "suspend": Text("Only {} may suspend performance.", "只有{}有权中止履行。"),
    "set-off": Text("Only {} may deduct or set off.", "只有{}有权扣款或抵销。"),
    "change-price": Text("Only {} may change the price.", "只有{}有权调整价格。"),
    "assign": Text("Only {} is forbidden to assign.", "只有{}被禁止转让。"),
    "disclose": Text("Only {} is forbidden to disclose information.", "只有{}被禁止披露信息。"),
    "delay": Text("Only {} pays for delay.", "只有{}须为迟延付款或赔偿。"),
    "indemnity": Text("Only {} indemnifies.", "只有{}负有弥偿义务。"),
    "liability": Text("Only the liability of {} is limited.", "只有{}的责任设有限制。"),
}


class _Entry(NamedTuple):
    """A norm of the prose or of the terms. Parties are glossary ids."""

    clause: str | None
    modality: Modality
    bearer: str | None
    counterparty: str | None
    stake: Stake | None


def weigh(contract: Contract) -> Fairness:
    parties = [party.name for party in contract.terms.of_type(Party) if not party.third]
    entries = list(_entries(contract, parties))
    owed: dict[tuple[str, str], list[_Entry]] = defaultdict(list)
    for entry in entries:
        # Between two parties, a duty that names no one is owed to the other.
        others = [party for party in parties if party != entry.bearer]
        to = entry.counterparty if entry.counterparty in others else others[0] if len(others) == 1 else None
        if to and entry.bearer in parties and entry.modality in ("obligation", "prohibition"):
            owed[entry.bearer or "", to].append(entry)
    return Fairness(
        tuple(_balance(contract.name(party), [e for e in entries if e.bearer == party]) for party in parties),
        tuple(_edge(contract, a, b, owed[a, b]) for a in parties for b in parties if (a, b) in owed),
        tuple(_one_sided(contract, parties)),
        sum(entry.bearer == EACH for entry in entries),
        sum(entry.bearer not in (*parties, EACH) for entry in entries),
    )


def _balance(party: Text, entries: list[_Entry]) -> PartyBalance:
    count = Counter(entry.modality for entry in entries)
    sums = tuple(dict.fromkeys(entry.stake for entry in entries if entry.stake and entry.modality == "obligation"))
    return PartyBalance(party, count["obligation"], count["prohibition"], count["permission"], count["power"], sums)


def _edge(contract: Contract, bearer: str, counterparty: str, entries: list[_Entry]) -> Edge:
    duties = sum(entry.modality == "obligation" for entry in entries)
    clauses = tuple(dict.fromkeys(entry.clause for entry in entries if entry.clause))
    return Edge(contract.name(bearer), contract.name(counterparty), duties, len(entries) - duties, clauses)


def _entries(contract: Contract, parties: list[str]) -> Iterator[_Entry]:
    """The prose's norms, but for a clause whose reading a person wrote, the norms of that reading."""
    fixed, ids = Fixed(contract.terms), contract.analysis.party_ids | {EACH: EACH}
    proposed = set(contract.analysis.terms.of_type(Norm))
    norms = contract.terms.of_type(Norm)
    rewritten = {source for norm in norms if norm not in proposed for source in norm.sources}
    for prose in contract.analysis.norms:
        if prose.clause not in rewritten:
            term = fixed.named.get(prose.term or "")
            stake = _stake(contract, prose, _fixed_sum(term, fixed) if isinstance(term, Norm) else None)
            yield _Entry(
                prose.clause, prose.modality, ids.get(prose.bearer or ""), ids.get(prose.counterparty or ""), stake
            )
    for norm in norms:
        if norm not in proposed or not rewritten.isdisjoint(norm.sources):
            clause, money = next(iter(norm.sources), None), _fixed_sum(norm, fixed)
            said = spelling.both(money) if money else contract.name(norm.name)
            span = next(iter(contract.source_of(norm)), None)
            stake = Stake(clause, span, said, money) if isinstance(norm.action, Pay) else None
            recipient = norm.action.recipient if isinstance(norm.action, Act | Pay) else None
            yield _Entry(clause, norm.modality, _who(norm.bearer), _who(recipient), stake)


def _who(node: Expression | None) -> str | None:
    return EACH if isinstance(node, AnyParty) else node.id if isinstance(node, Ref) else None


def _fixed_sum(norm: Norm, fixed: Fixed) -> Money | None:
    money = fixed.money(norm.action.amount) if isinstance(norm.action, Pay) else None
    return (
        Money(round(money.value / minor_unit(money.currency)) * minor_unit(money.currency), money.currency)
        if money
        else None
    )


def _stake(contract: Contract, norm: ProseNorm, money: Money | None) -> Stake | None:
    span, amount = norm.parts.get("amount", norm.sentence), norm.amount
    if money and not (amount and amount.per):
        return Stake(norm.clause, span, spelling.both(money), money)
    if amount is None or (value := amount.money or amount.rate) is None:
        return None
    en, zh = (spelling.spell(value, lang) for lang in LANGUAGES)
    near = Span(max(span.start - 20, norm.sentence.start), min(span.end + 50, norm.sentence.end))
    is_the_only_rate = amount.rate and not amount.cap and len(contract.sentence_at(span).values("rate")) == 1
    if is_the_only_rate and (base := contract.says(_A_BASE, near)) and base.lastgroup:
        words = contract.quote(Span(*base.span(base.lastgroup)))
        en, zh = f"{en} of “{words}”", f"“{words}”的{zh}"
    if amount.per:
        period = spelling.both(amount.per)
        en, zh = f"{en} per {period.en.removeprefix('1 ')}", f"每{period.zh.removeprefix('1')}{zh}"
    if amount.cap:
        cap = spelling.percent(amount.cap.value)
        en, zh = f"{en}, up to {cap}", f"{zh}，上限{cap}"
    return Stake(norm.clause, span, Text(en, zh), None if amount.per else amount.money)


def _one_sided(contract: Contract, parties: list[str]) -> Iterator[OneSided]:
    holders: dict[str, dict[str | None, list[str]]] = {topic: defaultdict(list) for topic in _TOPICS}
    for statement in contract.statements:
        for topic in _topics(contract, statement):
            holder = contract.analysis.party_ids.get(statement.actor or "")
            holders[topic][holder].append(statement.sentence.clause.id)
    for topic, found in holders.items():
        # A clause whose bearer is not known could be the other side's, so then nothing is claimed.
        if len(parties) > 1 and len(found) == 1 and (holder := next(iter(found))) in parties:
            name, words = contract.name(holder or ""), _TOPICS[topic]
            message = Text(words.en.format(name.en), words.zh.format(name.zh))
            yield OneSided(topic, name, tuple(dict.fromkeys(found[holder])), message)


def _topics(contract: Contract, statement: Statement) -> Iterator[str]:
    if statement.stance == "may":
        yield from (
            act for act, span in statement.acts.items() if act in ONE_SIDED and contract.governs(statement, span)
        )
    elif statement.stance == "must_not":
        yield from statement.acts.keys() & {"assign", "disclose"}
    if statement.stance in ("must", "is"):
        is_charged = not statement.things.isdisjoint(("penalty", "interest"))
        if is_charged and contract.says(_DELAY, statement.sentence.span) and statement.sentence.values("rate", "sum"):
            yield "delay"
        if statement.stance == "must" and any(token.concept == "indemnify.v" for token in statement.part.main):
            yield "indemnity"
    if contract.says(_LIMITS, statement.span):
        yield "liability"
