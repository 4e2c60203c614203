"""An agreement as the oracle of one who holds its terms sees it: a party, an arbiter or a settlement oracle."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from functools import partial

from msgspec.structs import replace

from aiascg import engine
from aiascg.engine import authority
from aiascg.engine.export import upcoming_text
from aiascg.model.calendars import seconds
from aiascg.model.errors import ConflictError, InputError, NotFoundError
from aiascg.model.evidence import Claim, Record
from aiascg.model.evm import to_hex
from aiascg.model.expressions import Money
from aiascg.model.history import Attested, Entry, PaidOut
from aiascg.model.statement import NormState, Statement
from aiascg.model.terms import Fact
from aiascg.model.text import Text
from aiascg.model.typed_data import Evidence, sign
from aiascg.oracle.cases import Deadline, Host, Signed, describe
from aiascg.oracle.config import Polled
from aiascg.oracle.observations import Awaiting, Debt, Observation
from aiascg.sealing import accounts, payloads
from aiascg.sealing.ledger import Ledger
from aiascg.sealing.mandate import Consignment
from aiascg.sealing.sealer import wording
from aiascg.workflow import attachments, reporting
from aiascg.workflow.agreement import Running, find_contract, find_deal
from aiascg.workflow.claiming import Claiming
from aiascg.workflow.context import Workspace
from aiascg.workflow.delivery import deliver
from aiascg.workflow.evidence import gate_for
from aiascg.workflow.payouts import pay_out
from aiascg.workflow.testimony import Testimony
from aiascg.workflow.unlocking import Passphrase

_OWED = ("active", "breached")


class ContractCase:
    def __init__(
        self,
        workspace: Workspace,
        host: Host,
        passphrase: Passphrase,
        name: str,
        entries: Sequence[Entry],
        now: datetime,
    ) -> None:
        deal = find_deal(workspace, name)
        assert deal is not None
        self.workspace, self.host, self.passphrase, self.deal, self.now = workspace, host, passphrase, deal, now
        self.id, self.ledger = entries[0].agreement, Ledger(entries, partial(find_contract, workspace, deal))
        self.contract = self.ledger.contract
        self.terms, self.party = self.contract.terms, self.contract.party_at(host.address or "")
        self.recorded = {line.record.id: line.entry for line in self.ledger.lines if line.record}
        self._forget_statement()

    def _forget_statement(self) -> None:
        self.running = Running(self.deal, self.id, self.ledger, {}, self.now, 0)

    @property
    def statement(self) -> Statement:
        return self.running.statement()

    def assume(self, item: Consignment) -> bool:
        if (gate := self.contract.gates_by_leaf.get(item.message.gate)) is None:
            return False
        meaning = self.contract.gates[gate.number][1]
        claim = payloads.read_claim(self.contract.key(gate.number), meaning, item.payload)
        rivals = (
            line.record.claim for line in self.ledger.lines if line.record and _gate_of(line.event) == gate.number
        )
        is_new = not any(claim and rival and _about(rival) == _about(claim) for rival in rivals)
        self.ledger.records.append(Record(item.message.record_id(), self.now, meaning.parties, claim))
        self._forget_statement()
        return is_new

    def _subject(self, fact: str) -> str | None:
        try:
            subject = engine.find_subject(self.terms, fact, (self.party or "",))
        except NotFoundError:
            return None
        return subject if self._may_attest(subject) else None

    def _may_attest(self, subject: str) -> bool:
        return any(self.party in quorum.parties for quorum in authority.authority(self.terms, subject, "attest"))

    def knows(self, fact: str) -> bool:
        return bool(fact and self._subject(fact))

    def awaited(self, source: Polled) -> list[Awaiting]:
        """What is measured over a period is asked for once the period is over."""
        if (subject := self._subject(source.fact)) is None:
            return []
        term = self.terms.named()[subject]
        is_measure = isinstance(term, Fact) and term.kind not in ("event", "period")
        found = (one for one in self.statement.awaited if one.name == subject)
        ripe = (one for one in found if not (is_measure and one.end and one.end >= self.now))
        return list(dict.fromkeys(Awaiting(subject, one.member, one.start, one.end) for one in ripe))

    def debts(self) -> list[Debt]:
        """A payment that only the other side has attested is still looked for, so as to confirm it."""
        named = self.terms.named()
        norms = [n for n in self.statement.norms if authority.is_payment(named[n.name]) and self._may_attest(n.name)]
        found = [
            self._debt(norm, Money(norm.unpaid.value, norm.unpaid.currency))
            for norm in norms
            if norm.unpaid and norm.unpaid.value and norm.state in (*_OWED, "suspended")
        ]
        for record in self.statement.evidence:
            claim = record.claim
            if (
                claim
                and claim.kind == "attest"
                and record.standing == "provisional"
                and self.party not in record.signers
            ):
                norm = next((n for n in norms if n.name == claim.subject and claim.member in ("", n.member)), None)
                paid = claim.value or (norm and norm.paid and Money(norm.paid.value, norm.paid.currency))
                if norm and isinstance(paid, Money):
                    day = self.contract.zone.local(max(filter(None, (claim.at or record.recorded, norm.due)))).date()
                    found.append(replace(self._debt(norm, paid), confirms=record.id, arose=None, booked_by=day))
        return found

    def _debt(self, norm: NormState, sum_: Money) -> Debt:
        name, addresses = wording(self.terms, norm.name), self.contract.addresses
        side = "out" if self.party == norm.bearer else "in" if self.party == norm.recipient else ""
        route = (addresses.get(norm.bearer, ""), addresses.get(norm.recipient or "", ""))
        return Debt(norm.name, (name.en, name.zh), norm.member, sum_.value, sum_.currency, norm.arose, side, *route)

    def deadlines(self) -> list[Deadline]:
        signers, found = {record.id: record.signers for record in self.statement.evidence}, []
        for one in self.statement.upcoming:
            own = not self.party or (
                one.party in (None, self.party) and self.party not in signers.get(one.record or "", ())
            )
            text = Text(upcoming_text(one, self.terms, "en"), upcoming_text(one, self.terms, "zh"))
            key = repr((one.kind, one.name, one.member, one.party, one.record, seconds(one.at)))
            found.append(Deadline(key, one.kind, one.at, one.clause, text, own))
        return found

    def next_change(self) -> int:
        """At the latest the next midnight, when a period may begin and interest accrues."""
        statement, zone, now = self.statement, self.contract.zone, seconds(self.now)
        moments = (*(one.at for one in statement.upcoming), *(one.end for one in statement.awaited if one.end))
        stops = (account.stop for account in accounts.accounts(self.ledger).values() if account.balance)
        midnight = zone.start_of(zone.local(self.now).date() + timedelta(1))
        return min(time + 1 for time in (*map(seconds, moments), *stops, seconds(midnight) - 1) if time >= now)

    def sign(self, fact: str, seen: Observation, debt: Debt | None = None) -> Signed | None:
        if self.party is None or (subject := self._subject(fact)) is None:
            raise InputError(
                "no-authority",
                f"`key` cannot attest “{fact}” in this agreement.",
                f"`key` 在本协议中无权证明“{fact}”。",
            )
        details = {"at": seen.at, "until": seen.until, "value": seen.value, "note": seen.note}
        said = Testimony(member=seen.member, reference=seen.reference, **details)
        if debt and debt.confirms:
            said = Testimony(action="confirm", record=debt.confirms, note=seen.reference)
        claiming = Claiming(self.running, self.party, subject, said, [attachments.read(f).sha256 for f in seen.files])
        if isinstance(claim := claiming.resolve(), Record):
            return None
        contract, gate = self.contract, gate_for(self.running, claiming, claim)
        key, leaves = contract.key(gate.number), contract.sealed.wiring.leaves
        claim = replace(claim, attachments=self.host.attach(key, seen.files))
        payload = payloads.encrypt_claim(key, contract.gates[gate.number][1].subject, claim)
        message = Evidence(self.id, to_hex(gate.leaf()), payload)
        if any(record.id == message.record_id() for record in self.ledger.records):
            return None
        item = Consignment(
            contract.prove(self.id, gate),
            payload,
            tuple(sign(contract.venue.domain, message, secret) for secret in self.host.keys),
            tuple(contract.prove(self.id, release) for release in leaves.releases if release.gate == gate),
            tuple(contract.prove(self.id, hook) for hook in leaves.hooks if hook.gate == gate),
        )
        self.assume(item)
        return Signed(self.deal.name, contract.venue, item, describe(wording(self.terms, subject), seen))

    def execute(self, *, settle: bool, rest: bool) -> Iterator[Text]:
        if not self.contract.escrows and not self.contract.sealed.wiring.hooks:
            return
        for norm in self._payable() if settle else ():
            if self.host.dry:
                name = wording(self.terms, norm.name)
                yield Text(f"Pay “{name.en}” from escrow.", f"从托管中支付“{name.zh}”。")
                continue
            order = {"escrow": norm.name, "member": norm.member}
            outcome = pay_out(self.workspace, self.deal.name, self.party or "", passphrase=self.passphrase, **order)
            yield from outcome.report[:1] if outcome.changed else ()
        due = rest and accounts.due(self.ledger, seconds(self.now))
        if due and self.host.dry:
            yield Text("Execute a release, return or hook that is due.", "执行已到期的释放、退还或钩子调用。")
        elif rest and not self.host.dry and (due or any(isinstance(line.event, PaidOut) for line in self.ledger.lines)):
            delivery = deliver(self.workspace, self.deal, self.passphrase)
            yield from map(reporting.tell, delivery.added)
            for problem in delivery.problems:
                raise ConflictError("not-executed", problem.en, problem.zh)

    def _payable(self) -> Iterator[NormState]:
        """The computed sums that this key settles, once they rest on final evidence and have stopped growing."""
        for number, account in accounts.accounts(self.ledger).items():
            leaf, term = self.contract.escrows[number]
            if leaf.oracle == self.host.address and not term.release and account.balance:
                owed = (n for n in self.statement.norms if n.name == term.secures.id and n.state in _OWED)
                sure = (n for n in owed if n.unpaid and n.unpaid.value and not (n.provisional or n.accruing))
                yield from sure if seconds(self.now) <= account.stop else ()


def _gate_of(event: object) -> int | None:
    return event.gate if isinstance(event, Attested) else None


def _about(claim: Claim) -> tuple[str, str, str]:
    return claim.subject, claim.member, claim.reference
