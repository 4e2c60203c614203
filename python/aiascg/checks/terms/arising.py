"""Norms that can never arise, facts that nobody may attest, and escrow that has no way out."""

from collections import defaultdict
from collections.abc import Iterator

from aiascg.checks.contract import Contract
from aiascg.checks.terms.fixed import Fixed
from aiascg.engine import authority
from aiascg.model import spelling
from aiascg.model.expressions import AnyParty, Aspect, Binary, Day, Expression, Never, Offset, Ref
from aiascg.model.findings import Finding
from aiascg.model.terms import Definition, Escrow, Fact, ListSeries, Named, Norm, Party, Pay, Terms
from aiascg.model.text import Text
from aiascg.model.tree import walk


class Possible:
    """What can happen. All starts as impossible, so norms that wait only for each other stay so."""

    def __init__(self, terms: Terms) -> None:
        self.named = terms.named()
        self.names: set[str] = set()
        waiting: dict[str, set[str]] = defaultdict(set)
        for name, term in self.named.items():
            for other in (term.each, *(node.id for node in walk(term) if isinstance(node, Ref))):
                waiting[other or ""].add(name)
        queue = list(self.named)
        while queue:
            if (name := queue.pop()) not in self.names and self._arises(self.named[name]):
                self.names.add(name)
                queue += waiting[name]

    def _arises(self, term: Named) -> bool:
        if term.each and not self.time(Ref(term.each)):
            return False
        if isinstance(term, Norm):
            return term.upon is None or (self.time(term.upon) and term.upon != term.unless)
        if isinstance(term, ListSeries):
            return any(map(self.time, term.members))
        return self.time(term.value) if isinstance(term, Definition) else True

    def time(self, node: Expression) -> bool:
        """Whatever is not understood here counts as possible, for a finding of this kind blocks signing."""
        match node:
            case Never():
                return False
            case Ref():
                return node.id in self.names or node.id not in self.named
            case Offset():
                return self.time(node.anchor)
            case Binary(op="earlier"):
                return self.time(node.left) or self.time(node.right)
            case Binary(op="later"):
                return self.time(node.left) and self.time(node.right)
            case Binary(op="without"):
                return self.time(node.left) and node.left != node.right
            case Aspect(kind="breach" | "first"):
                return self.time(node.of)
        return True


def dead_ends(contract: Contract) -> Iterator[Finding]:
    terms = contract.terms
    possible, fixed = Possible(terms), Fixed(terms)
    yield from _unattested(contract)
    for norm in terms.of_type(Norm):
        if why := _why_never(norm, possible, fixed):
            name = contract.name(norm.name)
            en, zh = f"[{name.en}] can never arise: {why.en}", f"【{name.zh}】永远不会发生：{why.zh}"
            yield contract.term_finding("never_arises", [norm], en, zh)
    for escrow in terms.of_type(Escrow):
        if why := _why_no_exit(escrow, terms, possible, fixed):
            name = contract.name(escrow.secures.id)
            en = f"The escrow for [{name.en}] has no way out: {why.en}"
            yield contract.term_finding(
                "escrow_without_exit", [escrow], en, f"【{name.zh}】的托管款项无法正常释放：{why.zh}"
            )


def _unattested(contract: Contract) -> Iterator[Finding]:
    parties = {Ref(party.name) for party in contract.terms.of_type(Party)}
    for fact in contract.terms.of_type(Fact):
        if not any(who in parties or (isinstance(who, AnyParty) and parties) for who in fact.attesters):
            name = contract.name(fact.name)
            en = f"Nobody may attest [{name.en}], so it can never be recorded. Name a party that attests it."
            yield contract.term_finding(
                "no_attester", [fact], en, f"无人有权证明【{name.zh}】，该事实永远无法记录。请指定证明方。"
            )


def _why_never(norm: Norm, possible: Possible, fixed: Fixed) -> Text | None:
    if norm.name not in possible.names:
        if norm.upon is not None and norm.upon == norm.unless:
            return Text("what starts it also excuses it. Change either.", "其触发条件同时也是免除条件。请修改其一。")
        return Text(
            "it waits for something that cannot happen, or that waits for it in turn. Give it another trigger.",
            "其触发条件不可能成就，或反过来又以它为前提。请另设触发条件。",
        )
    last = fixed.day(norm.by)
    first = fixed.day(norm.not_before)
    if first and last and last < first:
        return Text(
            f"it must be done by {spelling.day(last, 'en')} but not before {spelling.day(first, 'en')}. Correct a "
            "date.",
            f"最迟须于{spelling.day(last, 'zh')}履行，却又不得早于{spelling.day(first, 'zh')}。请更正日期。",
        )
    return None


def _why_no_exit(escrow: Escrow, terms: Terms, possible: Possible, fixed: Fixed) -> Text | None:
    payment = possible.named.get(escrow.secures.id)
    if not (isinstance(payment, Norm) and isinstance(payment.action, Pay)):
        return None
    payee = payment.action.recipient
    if not any(Ref(party) not in (payment.bearer, payee) for party in authority.holders(terms, "arbiter")):
        return Text(
            "nobody can decide a dispute over it. Name an arbiter who is neither payer nor payee.",
            "发生争议时无人可以裁定。请指定付款方和收款方以外的仲裁人。",
        )
    if escrow.release is None or escrow.release.id not in possible.named:
        return None
    if not possible.time(escrow.release):
        return Text("what releases it can never happen. Name another event.", "释放条件永远不会成就。请另行指定。")
    quorums = authority.authority(terms, escrow.release.id, "attest")
    if quorums and all(Ref(party) == payee for quorum in quorums for party in quorum.parties):
        return Text(
            "only the payee attests what releases it, and the payee's word never pays out. Name another attester.",
            "释放条件只能由收款方证明，而收款方的证明不能用于放款。请另行指定证明方。",
        )
    release = possible.named[escrow.release.id]
    first = fixed.day(release.not_before) if isinstance(release, Norm) else None
    latest = fixed.reaches(Offset(escrow.postponement, "after", Day(escrow.long_stop)))
    # `latest` counts the postponement at its shortest, so leave as much again before calling it impossible.
    if first and latest and (first - latest).days > (latest - escrow.long_stop).days:
        return Text(
            "it returns to the payer before what releases it may happen. Move the long-stop date.",
            "释放条件尚不得发生，款项即已退回付款方。请推迟最后期限。",
        )
    return None
