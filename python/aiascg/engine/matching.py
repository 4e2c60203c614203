"""What a record is about, and whether two records tell of the same thing."""

from collections.abc import Hashable, Iterable
from functools import lru_cache

from aiascg.engine.arithmetic import compare, measure
from aiascg.engine.authority import recipient_of
from aiascg.engine.clock import FOREVER, SECONDS, tick
from aiascg.engine.contract import Contract, is_duty, is_shared
from aiascg.engine.entries import IN_TRANSIT, Entry
from aiascg.engine.transfers import reference_key
from aiascg.model.errors import InputError, NotFoundError
from aiascg.model.evidence import Claim, Record
from aiascg.model.expressions import TIME_UNITS, Ref
from aiascg.model.rational import Fraction
from aiascg.model.terms import Fact, Interest, Named, Norm

_as_set = lru_cache(maxsize=256)(frozenset[str])  # a long history has few sets of signers


def own_duty() -> InputError:
    return InputError("no_authority", "Nobody can waive their own duty.", "任何一方不能免除己方的义务。")


def _only(parties: Iterable[str]) -> str | None:
    found = list(parties)
    return found[0] if len(found) == 1 else None


class Matcher:
    def __init__(self, contract: Contract, counted: dict[Hashable, Entry]) -> None:
        self.contract, self.clock, self._counted = contract, contract.clock, counted
        self._period = Fraction(contract.objection_period.value), contract.objection_period.unit
        self._closes: dict[int, int] = {}
        self._payments: dict[Hashable, dict[tuple[str, ...], list[Entry]]] = {}

    def entry(self, record: Record, claim: Claim, recorded: int, old: Entry | None) -> Entry:
        term = self.contract.named[claim.subject]
        claimed = tick(claim.at) if claim.at else old.claimed if old else recorded
        member = claim.member or (old.member if old else "")
        if type(term) is Fact and term.recurring:
            member = member or claim.reference or self._time_key(claimed)
        elif member and not term.each:
            name = self.contract.wording(term.name)
            raise NotFoundError(
                "unknown_member",
                f"“{name.en}” does not repeat, so there is no “{member}” of it.",
                f"“{name.zh}”不是重复事项，没有“{member}”这一期。",
            )
        key = recorded if self._period[1] in SECONDS else self.clock.day(recorded)
        if key not in self._closes:
            self._closes[key] = self._objections_close(recorded)
        entry = Entry(
            record,
            claim,
            recorded,
            claimed,
            tick(claim.until) if claim.until else old.until if old else None,
            claim.value or (old.value if old else None),
            member,
            self._bearer(term, claim, record.signers, member, old),
            _as_set(record.signers),
            self._closes[key] or recorded,
            claim.reference or (old.reference if old else ""),
            old.attesters if old else record.signers,
        )
        entry.identity = self._identity(entry)
        return entry

    def _objections_close(self, recorded: int) -> int:
        """Zero if the terms allow no time to object."""
        count, unit = self._period
        try:
            return self.clock.shift(recorded, count, unit) if count > 0 and unit in TIME_UNITS else 0
        except OverflowError:
            return FOREVER - 1

    def _time_key(self, at: int) -> str:
        text = self.clock.moment(at).isoformat(" ")[:19]
        return text.removesuffix(" 23:59:59").removesuffix(" 00:00:00").removesuffix(":00")

    def _bearer(
        self, term: Named, claim: Claim, signers: tuple[str, ...], member: str, old: Entry | None
    ) -> str | None:
        contract = self.contract
        if type(term) is Interest:
            term = contract.debt_of(term, member) or term
        if term.name not in contract.several:
            return self._sole_bearer(term, member) if type(term) is Norm else None
        # It is about the signer's own conduct, or else the other party's.
        against = is_duty(term) if claim.kind == "waive" else isinstance(term, Norm) and term.modality == "prohibition"
        bearer = claim.party or (old.bearer if old else None)
        bearer = bearer or _only(party for party in contract.parties if (party in signers) != against)
        if bearer is None or (not is_duty(term) and bearer not in signers):
            name = contract.wording(term.name)
            raise InputError(
                "no_party",
                f"Each party has “{name.en}” for itself. Say whose is meant; a power is used only by its holder.",
                f"“{name.zh}”由各方分别承担或享有。请指明是哪一方；权利只能由权利人本人行使。",
            )
        if claim.kind == "waive" and against and signers == (bearer,):
            raise own_duty()
        return bearer

    def _sole_bearer(self, norm: Norm, member: str) -> str | None:
        if isinstance(norm.bearer, Ref):
            return self.contract.party_named(norm.bearer.id)
        cause = self._counted.get(("attest", norm.each, member, None))
        attester = next((party for party in self.contract.parties if cause and party in cause.attesters), None)
        if attester is None or norm.bearer.which == "attesting":
            return attester
        return next(iter(self.contract.others(attester)), None)

    def _identity(self, entry: Entry) -> Hashable:
        """Records that share this tell of the same thing."""
        claim, term = entry.claim, self.contract.named[entry.claim.subject]
        key = (claim.kind, claim.subject, entry.member, entry.bearer if term.name in self.contract.several else None)
        if entry.record.from_escrow:
            return *key, "escrow", entry.reference or entry.record.id
        if term.name in self.contract.payments:
            return *key, reference_key(entry.reference) or (self.clock.day(entry.claimed), entry.value)
        if type(term) is Norm and term.modality != "obligation" and claim.kind == "attest":
            return *key, entry.reference or entry.claimed
        return key

    def note_payment(self, entry: Entry) -> None:
        if entry.value and entry.claim.kind == "attest" and entry.claim.subject in self.contract.payments:
            by_signers = self._payments.setdefault((entry.claim.subject, entry.member, entry.bearer, entry.value), {})
            by_signers.setdefault(entry.record.signers, []).append(entry)

    def same_payment(self, new: Entry) -> Entry | None:
        """Another's record of this payment: the same sum at about the same time, with no other reference."""
        if new.claim.kind != "attest" or new.record.from_escrow or new.value is None:
            return None
        found = []
        for signers, entries in self._payments.get((new.claim.subject, new.member, new.bearer, new.value), {}).items():
            for old in reversed(entries) if new.backers.isdisjoint(signers) else ():
                if old.recorded < new.claimed - IN_TRANSIT:
                    break
                near = abs(old.claimed - new.claimed) <= IN_TRANSIT and not (old.reference and new.reference)
                if near and old.fate is None and old.backers.isdisjoint(new.backers):
                    found.append(old)
        return min(found, key=lambda old: abs(old.claimed - new.claimed), default=None)

    def agree(self, old: Entry, new: Entry) -> bool:
        if old.value != new.value:
            if old.value is None or new.value is None:
                return new.value is None
            if not compare("equal", measure(old.value), measure(new.value))[0]:
                return False
        if old.until and new.until and not self._same_time(old.until, new.until):
            return False
        if new.claim.at is None or (new.value and new.claim.subject not in self.contract.payments):
            return True
        if new.value and self.clock.day(old.claimed) == self.clock.day(new.claimed):
            return True
        return self._same_time(old.claimed, new.claimed) or (new.claimed < old.claimed and self.admits(new))

    def _same_time(self, a: int, b: int) -> bool:
        clock = self.clock
        return a == b or (clock.day(a) == clock.day(b) and (clock.is_whole_day(a) or clock.is_whole_day(b)))

    def admits(self, entry: Entry) -> bool:
        """Whether someone who would rather deny it stands behind it."""
        term, bearer = self.contract.named[entry.claim.subject], entry.bearer
        if bearer is None or is_shared(term):
            return False
        if isinstance(term, Norm):
            if term.modality == "prohibition":
                return bearer in entry.backers
            recipient = recipient_of(term)
            if isinstance(recipient, Ref) and recipient.id != bearer and self.contract.party_named(recipient.id):
                return recipient.id in entry.backers or entry.backers.issuperset(self.contract.others(bearer))
        return entry.backers.issuperset(self.contract.others(bearer))

    def prevails(self, new: Entry, old: Entry) -> bool:
        """A bank knows best what it credited, and when."""
        banks = self.contract.banks
        open_still = old.decided == FOREVER and banks.isdisjoint(old.backers)
        return new.claim.subject in self.contract.payments and not banks.isdisjoint(new.backers) and open_still
