"""Reads the records in order, and finds what stands: confirmed, corrected, disputed, decided, counted once."""

from collections.abc import Hashable, Iterable
from operator import attrgetter

from aiascg.engine.clock import FOREVER, tick
from aiascg.engine.contract import Contract, is_duty
from aiascg.engine.entries import Entry
from aiascg.engine.matching import Matcher
from aiascg.engine.screening import listed, screen
from aiascg.engine.values import DISPUTED, PROVISIONAL
from aiascg.model import spelling
from aiascg.model.errors import InputError, NotFoundError
from aiascg.model.evidence import Claim, Record
from aiascg.model.text import Text

REPEAT = Text("It repeats an earlier record, which counts once.", "与在先记录重复，只计一次。")


class Log:
    """`attested` and `waived` hold what stands and had happened by `now`, by subject and member, in time order."""

    def __init__(self, contract: Contract, records: Iterable[Record], now: int) -> None:
        self.contract, self.clock = contract, contract.clock
        self.outcomes: list[tuple[Record, Entry | InputError | Text | None]] = []
        self.attested: dict[str, dict[str, list[Entry]]] = {}
        self.waived: dict[str, dict[str, list[Entry]]] = {}
        self._by_id: dict[str, Entry] = {}
        self._counted: dict[Hashable, Entry] = {}
        self._struck: dict[Hashable, Entry] = {}
        self._aliases: dict[Hashable, Hashable] = {}
        self._match = Matcher(contract, self._counted)
        latest = now
        for record in records:
            recorded = tick(record.recorded)
            latest = recorded if recorded > latest else latest
            try:
                self.outcomes.append((record, self._take(record, screen(contract, record), recorded)))
            except InputError as problem:
                self.outcomes.append((record, problem.with_traceback(None)))
        for _, entry in self.outcomes:
            if isinstance(entry, Entry):
                self._settle(entry, now if entry.recorded <= now else latest)
        for entry in sorted(self._counted.values(), key=attrgetter("at", "recorded")):
            if entry.at <= now:
                index = self.waived if entry.claim.kind == "waive" else self.attested
                index.setdefault(entry.claim.subject, {}).setdefault(entry.member, []).append(entry)

    def fact(self, name: str, member: str) -> Entry | None:
        found = self.attested[name].get(member) if name in self.attested else None
        return found[0] if found else None

    def _settle(self, entry: Entry, judged: int) -> None:
        late = entry.claim.subject in self.contract.notices and entry.claim.kind == "attest" and not entry.acknowledged
        first = entry
        while late and first.corrects and first.corrects.member == entry.member:
            first = first.corrects  # a correction does not make a notice later than it was
        entry.at = max(first.recorded, entry.claimed) if late else entry.claimed
        is_open = judged < entry.closes and judged < entry.decided
        if entry.disputed_from <= judged < entry.disputed_until and (entry.in_dispute or judged < entry.decided):
            entry.flags = PROVISIONAL | (DISPUTED if entry.objectors or entry.rivals or entry.decided != FOREVER else 0)
        elif is_open and judged < entry.confirmed:
            entry.flags = PROVISIONAL
        entry.contestable = is_open and entry.backers.issubset(self.contract.others(entry.bearer or ""))

    def _take(self, record: Record, claim: Claim, recorded: int) -> Entry | Text | None:
        if claim.kind == "confirm":
            self._back(self._target(claim), record.signers, recorded)
        elif claim.kind == "object":
            self._object(self._target(claim), record.signers, recorded)
        elif claim.kind == "rule":
            self._rule(self._target(claim), claim, recorded)
        else:
            return self._attest(record, claim, recorded)
        return None

    def _target(self, claim: Claim) -> Entry:
        entry = self._by_id.get(claim.target or "")
        if entry is None or entry.claim.subject != claim.subject:
            name = self.contract.wording(claim.subject)
            raise NotFoundError(
                "unknown_record",
                f"No attestation of “{name.en}” has the id {claim.target}.",
                f"没有编号为{claim.target}的“{name.zh}”记录。",
            )
        if entry.record.from_escrow:
            raise InputError("payout_final", "A payout from escrow is final.", "托管款项一经支付即为最终结果。")
        return entry

    def _attest(self, record: Record, claim: Claim, recorded: int) -> Entry | Text:
        old = self._target(claim) if claim.target else None
        entry = self._match.entry(record, claim, recorded, old)
        if old is not None:
            self._check_correction(old, entry)
        elif self._aliases and entry.identity in self._aliases:
            entry.identity = self._aliases[entry.identity]
        elif entry.identity not in self._counted and (twin := self._match.same_payment(entry)):
            entry.identity = self._aliases[entry.identity] = twin.identity
        prior = self._counted.get(entry.identity)
        if prior is not None and prior is not old:
            same = next((other for other in (prior, *prior.rivals) if self._match.agree(other, entry)), None)
            if same is not None and (old is None or old.fate):
                return self._repeat(same, entry)
        if old is not None:
            _still_open(old)
        if prior is None or prior is old or (old is not None and prior in old.rivals):
            if old is not None:
                self._replace(old, entry)
        elif old is None and self._match.prevails(entry, prior):
            self._replace(prior, entry)
        elif old is None and prior.backers.isdisjoint(record.signers) and recorded <= prior.closes < prior.decided:
            self._oppose(prior, entry)
        else:
            name = self.contract.wording(claim.subject)
            raise InputError(
                "already_attested",
                f"Record {prior.record.id} already says otherwise of “{name.en}”. Its signer can correct it, and all "
                "parties or the arbiter can overrule it. A separate payment or event needs a reference of its own.",
                f"记录{prior.record.id}对“{name.zh}”已有不同记载。其签署人可以更正，全体当事人或仲裁人可以推翻。"
                "如属另一笔付款或另一事件，请使用不同的参考号。",
            )
        struck = self._struck.get(entry.identity) if self._struck else None
        if struck and claim.at and self._match.agree(struck, entry):
            self._inherit_dispute(struck, entry, struck.ruled)
        self._by_id[record.id] = entry
        self._counted.setdefault(entry.identity, entry)
        self._match.note_payment(entry)
        self._weigh(entry, recorded)
        return entry

    def _check_correction(self, old: Entry, new: Entry) -> None:
        # Whoever confirms a neutral's word, or another's act, does not make it their own.
        signers, term = frozenset(old.record.signers), self.contract.named[old.claim.subject]
        is_act = old.claim.kind == "waive" or not is_duty(term) or old.bearer != new.bearer
        own = signers if is_act or signers.isdisjoint(self.contract.parties) else old.backers
        if own.isdisjoint(new.backers) or old.claim.kind != new.claim.kind:
            who = listed(self.contract, old.record.signers)
            raise InputError(
                "not_own_record",
                f"Only {who.en} can correct that record, with one of the same kind. Object to it instead.",
                f"只有{who.zh}可以同类记录更正该记录。如不认可，请提出异议。",
            )
        if old.ruled:
            raise InputError(
                "already_final",
                "The record was ruled on. Only another ruling can change it.",
                "该记录已经裁定，只能以新的裁定变更。",
            )

    def _inherit_dispute(self, old: Entry, new: Entry, overruled: bool = False) -> None:
        """Saying a thing again does not shake off an objection to it, or a ruling against it."""
        new.objectors = frozenset(self.contract.parties if overruled else old.objectors) - new.backers
        if new.objectors:
            new.dispute(new.recorded)

    def _repeat(self, old: Entry, new: Entry) -> Text:
        self._by_id[new.record.id] = old
        if new.claim.at and new.claimed < old.claimed and self._match.admits(new):
            old.claimed = new.claimed
        if new.until and not old.until and new.until >= old.claimed:
            # The end of a period is news, and open to objection in its turn.
            old.until, old.closes, old.confirmed, old.decided = new.until, new.closes, FOREVER, FOREVER
            old.backers = frozenset()
            self._back(old, new.record.signers, new.recorded)
            return Text(f"It ends the period of record {old.record.id}.", f"记录{old.record.id}所载期间至此结束。")
        if old.backers >= new.backers:
            return REPEAT
        self._back(old, new.record.signers, new.recorded)
        return Text(f"It confirms record {old.record.id}.", f"确认了记录{old.record.id}。")

    def _weigh(self, entry: Entry, at: int) -> None:
        """Make the entry final if those behind it suffice."""
        contract, backers = self.contract, entry.backers
        if (
            entry.record.from_escrow
            or backers.issuperset(contract.parties)
            or not backers.isdisjoint(contract.arbiters)
        ):
            self._uphold(entry, at)
        elif entry.claim.kind == "waive" and entry.corrects is None:
            entry.confirmed = min(entry.confirmed, at)
        elif backers.difference(contract.parties, (entry.bearer,)) or (
            self._match.admits(entry) and (entry.corrects is None or entry.bearer in backers)
        ):
            entry.confirmed, entry.acknowledged = min(entry.confirmed, at), True

    def _back(self, entry: Entry, signers: tuple[str, ...], at: int) -> None:
        _still_open(entry)
        if entry.backers.issuperset(signers) and set(signers) <= set(entry.record.signers):
            raise InputError(
                "own_record",
                "Nobody can confirm their own record. That is for the other side.",
                "任何一方不能确认己方的记录，应由对方确认。",
            )
        entry.backers = entry.backers.union(signers)
        entry.objectors = entry.objectors.difference(signers)
        self._weigh(entry, at)
        entry.review(at)

    def _object(self, entry: Entry, signers: tuple[str, ...], at: int) -> None:
        _still_open(entry)
        if entry.backers == set(signers) == set(entry.record.signers) and at < entry.final_at:
            self._strike(entry, at, Text("Its signer withdrew it.", "已由签署人撤回。"))
        elif entry.objectors.issuperset(signers):
            return
        elif entry.backers.issuperset(signers) or entry.decided != FOREVER:
            raise InputError(
                "already_final",
                "The record was admitted, confirmed or decided. Only all parties or the arbiter can overrule it.",
                "该记录已经自认、确认或裁定，只有全体当事人或仲裁人可以推翻。",
            )
        elif at > entry.closes:
            day = self.clock.moment(entry.closes)
            raise InputError(
                "objection_late",
                f"The time to object ended on {spelling.day(day, 'en')}. All parties or the arbiter can overrule it.",
                f"异议期已于{spelling.day(day, 'zh')}届满。全体当事人或仲裁人仍可推翻该记录。",
            )
        else:
            entry.objectors = entry.objectors.union(signers)
            entry.dispute(at)

    def _rule(self, entry: Entry, ruling: Claim, at: int) -> None:
        if not ruling.upheld:
            if entry.fate != "struck":
                _still_open(entry)
                self._strike(entry, at, Text("A ruling struck it out.", "已被裁定撤销。"))
                entry.ruled = True
            return
        self._uncount(entry)
        entry.claimed = tick(ruling.at) if ruling.at else entry.claimed
        entry.until = tick(ruling.until) if ruling.until else entry.until
        entry.value = ruling.value or entry.value
        entry.fate, entry.reason, entry.ruled = None, None, True
        entry.rivals += tuple(other for other in self._counted.values() if other.corrects is entry)
        if other := self._counted.get(entry.identity):
            entry.rivals += (other,)
        self._uphold(entry, at)

    def _uphold(self, entry: Entry, at: int) -> None:
        entry.decided, entry.acknowledged = min(entry.decided, at), True
        for rival in entry.rivals:
            self._uncount(rival)
            rival.fate = "struck"
            rival.reason = Text(f"Record {entry.record.id} was upheld instead.", f"以记录{entry.record.id}为准。")
        entry.objectors = frozenset()
        entry.review(at)
        self._counted[entry.identity] = entry

    def _oppose(self, one: Entry, other: Entry) -> None:
        for entry in (one, *one.rivals):
            entry.rivals += (other,)
            other.rivals += (entry,)
            entry.dispute(other.recorded)
        other.dispute(other.recorded)

    def _replace(self, old: Entry, new: Entry) -> None:
        old.fate, old.reason = (
            "corrected",
            Text(f"Record {new.record.id} replaces it.", f"已由记录{new.record.id}取代。"),
        )
        new.corrects = old
        if not self._match.prevails(new, old):
            self._inherit_dispute(old, new)
        self._uncount(old)
        for rival in old.rivals:
            rival.review(new.recorded)
            if self._match.agree(rival, new):
                rival.fate, rival.reason = old.fate, old.reason
                new.backers |= rival.backers
                self._uncount(rival)
            else:
                rival.rivals += (new,)
                new.rivals += (rival,)
                rival.dispute(new.recorded)
                new.dispute(new.recorded)

    def _strike(self, entry: Entry, at: int, reason: Text) -> None:
        """What it had corrected stands again, or else what it had contradicted."""
        entry.fate, entry.reason = "struck", reason
        self._uncount(entry)
        self._struck[entry.identity] = entry
        if entry.corrects is not None:
            entry.corrects.fate = entry.corrects.reason = None
        for other in filter(None, (entry.corrects, *entry.rivals)):
            other.review(at)
            if other.fate is None:
                self._counted.setdefault(other.identity, other)

    def _uncount(self, entry: Entry) -> None:
        identity = entry.identity
        if self._counted.get(identity) is entry:
            del self._counted[identity]


def _still_open(entry: Entry) -> None:
    if entry.fate and entry.reason:
        raise InputError(
            "record_replaced",
            f"Record {entry.record.id} no longer stands. {entry.reason.en}",
            f"记录{entry.record.id}已失效。{entry.reason.zh}",
        )
