"""The terms, indexed for the engine. Nothing here depends on evidence."""

from collections.abc import Iterable
from decimal import Decimal
from functools import cached_property
from typing import TypeVar

from aiascg.engine import authority
from aiascg.engine.authority import Quorum
from aiascg.engine.chains import long_chain
from aiascg.engine.clock import Clock
from aiascg.engine.definitions import Definitions
from aiascg.model import money
from aiascg.model.calendars import ZoneTable, zone_of
from aiascg.model.conventions import general_defaults
from aiascg.model.evidence import ClaimKind
from aiascg.model.expressions import AnyParty, Money, Ref
from aiascg.model.rational import Fraction
from aiascg.model.terms import (
    Act,
    Application,
    BusinessDays,
    Deduct,
    Definition,
    End,
    Extension,
    Fact,
    Interest,
    ListSeries,
    MonthEnd,
    Named,
    Norm,
    ObjectionPeriod,
    Party,
    Pay,
    PeriodSeries,
    RollOver,
    Rounding,
    Suspension,
    TermBase,
    Terms,
    is_series,
    with_members,
    wording,
)
from aiascg.model.text import Text
from aiascg.model.tree import walk

T = TypeVar("T", bound=TermBase)

_DEFAULTS = general_defaults()
# Verbs by their signed wording, since ids differ from one glossary to the next.
_NOTICE_VERBS = frozenset(("notify", "inform", "advise", "give notice", "give notice of", "通知", "告知", "催告"))


def binds_severally(term: Named | None) -> bool:
    """Whether each signing party has the norm for itself."""
    return isinstance(term, Norm) and isinstance(term.bearer, AnyParty) and term.bearer.which in ("each", "either")


def is_shared(term: Named | None) -> bool:
    """Whether any party's performance meets the duty of all."""
    if type(term) is not Norm or term.modality != "obligation" or type(term.action) is Pay:
        return False
    return term.bearer == AnyParty("either")


def is_duty(term: Named | None) -> bool:
    return type(term) is not Norm or term.modality in ("obligation", "prohibition")


def clause_of(term: TermBase) -> str:
    """A list's items go without saying beside their lead-in: "7", and not "7, 7(a), 7(b)"."""
    return ", ".join(s for s in term.sources if "(" not in s or s.rpartition("(")[0] not in term.sources) or "+"


class Contract:
    def __init__(self, terms: Terms, zone: ZoneTable | None) -> None:
        self.terms, self._zone = terms, zone
        self.named = terms.named()
        self.parties = authority.signatories(terms)
        self._others = {party: tuple(other for other in self.parties if other != party) for party in self.parties}
        self.arbiters = frozenset(authority.holders(terms, "arbiter"))
        self.banks = frozenset(authority.holders(terms, "bank"))
        self.norms, self.interests = terms.of_type(Norm), terms.of_type(Interest)
        self.bearing: dict[str, Norm | Interest] = {term.name: term for term in self.norms}
        self.bearing |= {term.name: term for term in self.interests}
        self.ends = terms.of_type(End)
        self.pauses = [term for term in terms.items if type(term) is Extension or type(term) is Suspension]
        self.objection_period = self._convention(ObjectionPeriod).period
        self.interest_first = self._convention(Application).first == "interest"
        self._roundings = {term.step.currency: term for term in terms.of_type(Rounding)}
        self._steps: dict[str, tuple[Fraction, money.RoundingMode]] = {}
        self._quorums: dict[tuple[str, ClaimKind], tuple[Quorum, ...]] = {}
        self._allowed: dict[tuple[str, ClaimKind, tuple[str, ...]], bool] = {}
        self._currencies: dict[str, tuple[str, ...]] = {}
        self._wordings: dict[str, Text] = {}
        self.phrases: dict[int, Text] = {}  # each formula in words, by its node's identity

        # The series that has one member for each value of a name.
        self.series_of = {name: name if is_series(term) else term.each for name, term in self.named.items()}.get
        self.payments = frozenset(name for name, term in self.bearing.items() if authority.is_payment(term))
        self._debts = {term.name: authority.listed_norms(terms, term.debt.id) for term in self.interests}
        # What each party has for itself.
        self.several = frozenset(norm.name for norm in self.norms if binds_severally(norm)).union(
            term.name for term in self.interests if self._has_several_debtors(term)
        )
        self.notices = frozenset(norm.name for norm in self.norms if self._is_notice(norm))
        self.deductions = [(norm, norm.action) for norm in self.norms if isinstance(norm.action, Deduct)]
        self.set_off = self.listed(ref for _, action in self.deductions for ref in (action.claim, action.debt))
        self.replacers: dict[str, list[Norm]] = {}
        for norm in self.norms:
            for name in self.listed(norm.in_place_of):
                self.replacers.setdefault(name, []).append(norm)
        self.interest_on: dict[str, list[Interest]] = {}
        for interest in self.interests:
            for name in self.listed([interest.debt]):
                self.interest_on.setdefault(name, []).append(interest)

        self.definitions = Definitions(terms, self.several, self.series_of)
        self.periodic = [name for name, term in self.named.items() if type(term) is PeriodSeries]
        self.long_chain = long_chain(self.named)

    @cached_property
    def clock(self) -> Clock:
        rules = self._convention(RollOver).rule, self._convention(MonthEnd).rule
        return Clock(self._zone or zone_of(self.terms), self._convention(BusinessDays), *rules)

    def _convention(self, kind: type[T]) -> T:
        return next(term for term in self.terms.of_type(kind) or _DEFAULTS if type(term) is kind)

    def listed(self, refs: Iterable[Ref]) -> set[str]:
        """The names themselves, with all that lists of those names hold."""
        return set(with_members(self.named, (ref.id for ref in refs)))

    def accrues(self, term: Norm | Interest) -> bool:
        return not isinstance(term, Norm) or self.definitions.counts(term.action)

    def _is_notice(self, norm: Norm) -> bool:
        if norm.modality != "obligation" or not isinstance(norm.action, Act):
            return norm.modality == "power"
        verb = self.wording(norm.action.verb)
        return verb.en.lower() in _NOTICE_VERBS or verb.zh in _NOTICE_VERBS

    def wording(self, name: str) -> Text:
        found = self._wordings.get(name)
        if found is None:
            found = wording(self.terms, name)
            if name in self.terms.glossary:  # anyone can put any name in a record
                self._wordings[name] = found
        return found

    def _has_several_debtors(self, interest: Interest) -> bool:
        """Whether one member of it can be on the debts of different parties."""
        debts = self._debts[interest.name]
        if any(map(binds_severally, debts)):
            return True
        varying = any(isinstance(debt.bearer, AnyParty) and debt.each != interest.each for debt in debts)
        return interest.each != interest.debt.id and (varying or len({debt.bearer for debt in debts}) > 1)

    def debt_of(self, interest: Interest, member: str) -> Norm | None:
        """The norm that bears this interest for a member, if that settles whose it is.

        A list's members start with their norm's id.
        """
        debts = self._debts[interest.name]
        named = [debt for debt in debts if f"{member}/".startswith(f"{debt.name}/")]
        return next(iter(named or (() if interest.name in self.several else debts)), None)

    def has_one_payer(self, payment: str) -> bool:
        """Whether a payment's payer is known without its member, so that a record need name none."""
        if payment not in self.payments:
            return False
        term = self.bearing[payment]
        if payment in self.several:
            return not isinstance(term, Interest) or term.each != term.debt.id
        payers = {debt.bearer for debt in ([term] if isinstance(term, Norm) else self._debts[payment])}
        return len(payers) == 1 and isinstance(payers.pop(), Ref)

    def others(self, party: str) -> tuple[str, ...]:
        return self._others.get(party, self.parties)

    def entitled(self, term: Norm | Interest, bearer: str, recipient: str | None) -> tuple[str, ...]:
        """Those whose right a norm is, and who together may give it up."""
        if not is_duty(term):
            return (bearer,)
        others = self.others(bearer)
        return (recipient,) if recipient in others else others

    def party_named(self, name: str) -> str | None:
        """The party that a name stands for, directly or by definition."""
        term = self.named.get(name)
        if type(term) is Definition and isinstance(term.value, Ref):
            term = self.named.get(term.value.id)
        return term.name if isinstance(term, Party) else None

    def quorums(self, subject: str, kind: ClaimKind) -> tuple[Quorum, ...]:
        found = self._quorums.get((subject, kind))
        if found is None:
            found = self._quorums[subject, kind] = authority.authority(self.terms, subject, kind)
        return found

    def allows(self, subject: str, kind: ClaimKind, signers: tuple[str, ...]) -> bool:
        key = (subject, kind, signers)
        found = self._allowed.get(key)
        if found is None:
            found = self._allowed[key] = any(quorum.met_by(signers) for quorum in self.quorums(subject, kind))
        return found

    def attesters(self, subject: str) -> tuple[str, ...]:
        return tuple(party for quorum in self.quorums(subject, "attest") for party in quorum.parties)

    def currencies(self, payment: str) -> tuple[str, ...]:
        """Those that the sum of a payment is worked out from. With checked terms there is one."""
        if payment not in self._currencies:
            found: list[str] = []
            names = [payment]
            for name in names:
                term, roots = self.named.get(name), self.definitions.nodes.get(name, [])
                if isinstance(term, Norm) and isinstance(term.action, Pay):
                    roots = walk(term.action.amount)
                elif isinstance(term, Interest | ListSeries):
                    roots = [term.debt] if isinstance(term, Interest) else list(term.members)
                elif isinstance(term, Fact) and term.kind == "sum" and term.unit:
                    found.append(term.unit)
                found += [node.currency for node in roots if type(node) is Money]
                names += [node.id for node in roots if type(node) is Ref and node.id not in names]
            self._currencies[payment] = tuple(dict.fromkeys(found))
        return self._currencies[payment]

    def is_currency(self, unit: str) -> bool:
        return len(unit) >= 3 and unit.isupper() and unit not in self.terms.glossary

    def rounding(self, currency: str) -> tuple[Fraction, money.RoundingMode]:
        if currency not in self._steps:
            term = self._roundings.get(currency)
            step: Decimal = term.step.value if term and term.step.value > 0 else money.minor_unit(currency)
            self._steps[currency] = Fraction(step), term.mode if term else "half_up"
        return self._steps[currency]

    def payable(self, number: Fraction, currency: str) -> Fraction:
        step, mode = self.rounding(currency)
        if step.numerator == 1 and step.denominator % number.denominator == 0:
            return number
        return money.steps(number, step, mode) * step


def contract_of(terms: Terms, zone: ZoneTable | None = None) -> Contract:
    found: Contract | None = terms.derived.get((Contract, zone))
    if found is None:
        found = terms.derived[Contract, zone] = Contract(terms, zone)
    return found
