"""Conditions that say that another norm is late: "fails to pay when due", 逾期交货超过三十日."""

from typing import NamedTuple

from aiascg.extraction.context import Context
from aiascg.extraction.linking.catalogue import Catalogue
from aiascg.extraction.linking.names import both
from aiascg.extraction.linking.sheet import PendingError, Sheet, joined
from aiascg.extraction.phrase import Phrase
from aiascg.extraction.prose.acts import DELIVER, PAY, REFUND, SEND, SHIP
from aiascg.extraction.prose.settling import Settled
from aiascg.model.analysis import EACH
from aiascg.model.expressions import AnyParty, Aspect, Binary, Expression, Offset, Quantity, Ref
from aiascg.model.terms import Act, ListSeries, Norm, Pay


class Lateness(NamedTuple):
    """`late` is a norm or a list of them. It must be late by `grace`, and for `cure` after a demand.

    `undisputed` are the words, if any, that leave out a disputed sum.
    """

    late: Ref
    norms: tuple[str, ...]
    is_payment: bool
    grace: Quantity | None = None
    cure: Quantity | None = None
    undisputed: Phrase | None = None


class Delays:
    def __init__(self, context: Context, sheet: Sheet, catalogue: Catalogue) -> None:
        self._context, self._words, self._sheet, self._catalogue = context, context.words, sheet, catalogue
        self._targets: dict[object, list[Settled]] = {}

    def of(self, one: Settled, conditions: list[Phrase]) -> Lateness | None:
        """What is late, if the conditions say that and nothing more."""
        words = self._words
        if not any(part.has(words.delay) for part in conditions):
            return None
        cures = [part.find(words.cure) for part in conditions]
        rest = [part.without(cure) for part, cure in zip(conditions, cures, strict=True)]
        graces = [part.find(words.grace) for part in rest]
        rest = [part.without(grace) for part, grace in zip(rest, graces, strict=True)]
        if any(part.value("TMRQ") for part in rest):
            return None
        undisputed = next(filter(None, (part.find(words.undisputed) for part in rest)), None)
        targets = self._late_norms(one, [part.erased(words.undisputed) for part in rest])
        targets = [other for other in targets if other.provision is not one.provision]
        days = [day.text for part in conditions if (day := part.find(words.named_day, "v"))]
        targets = [other for other in targets if all(day in self._words_of(other) for day in days)]
        self._targets[one.provision] = targets
        late = self._lateness(targets, one.provision.clause, self._period(graces), self._period(cures))
        return late and late._replace(undisputed=undisputed)

    @staticmethod
    def _words_of(one: Settled) -> str:
        return " ".join(part.text for part in (one.provision.front, one.provision.body, *one.provision.body.asides()))

    def of_any_debt(self, one: Settled) -> Lateness | None:
        return self._lateness(self._debts(one, one.bearer), one.provision.clause, None, None)

    def _period(self, phrases: list[Phrase]) -> Quantity | None:
        token = next((phrase.value("T") for phrase in phrases if phrase), None)
        value = self._context.values.of(token)
        if token and not isinstance(value, Quantity):
            raise PendingError
        return value if isinstance(value, Quantity) else None

    def _late_norms(self, one: Settled, conditions: list[Phrase]) -> list[Settled]:
        catalogue, words, provision = self._catalogue, self._words, one.provision
        named = [token.concept for part in conditions for token in part.values("P")]
        debtor = named[0] if named else one.bearer if one.modality == "obligation" else one.counterparty
        contents = [part.erased(words.delay).erased(words.about_delay).erased(words.filler) for part in conditions]
        kinds = catalogue.kinds_in(*contents) or [SHIP for part in contents if part.has(words.delivering)][:1]
        references = [token for part in conditions for token in part.values("C")]
        if references:
            candidates = catalogue.in_clause(catalogue.cited(references[0], provision.clause) or "")
            candidates = [other for other in candidates if not kinds or kinds[0] in catalogue.kinds[other]]
        elif PAY in kinds or any(part.has(words.unpaid) for part in conditions):
            candidates = self._debts(one, debtor)
            contents = [part.erased(words.any_sum) for part in contents]
        elif kinds:
            candidates = catalogue.of_kind(kinds[0]) or catalogue.of_kind(
                {DELIVER: SHIP, SHIP: DELIVER}.get(kinds[0], "")
            )
            if kinds[0] in (DELIVER, SHIP):
                contents = [part.erased(words.delivering) for part in contents]
        else:
            is_bare = not any(catalogue.kinds_in(part) or part.erased(words.bare_delay) for part in contents)
            return self._targets.get(provision.previous, []) if is_bare else []
        said = self._context.words_in(*contents)
        return [
            other
            for other in candidates
            if other is not one and other.modality == "obligation" and debtor in (EACH, other.bearer)
            if catalogue.explains(other, said)
        ]

    def _debts(self, one: Settled, debtor: str | None) -> list[Settled]:
        payments = dict.fromkeys((*self._catalogue.of_kind(PAY), *self._catalogue.of_kind(REFUND)))
        return [other for other in payments if other is not one and debtor in (EACH, other.bearer)]

    def _lateness(
        self, targets: list[Settled], clause: str, grace: Quantity | None, cure: Quantity | None
    ) -> Lateness | None:
        sheet = self._sheet
        names = dict.fromkeys(name for one in targets for name in self._names_of(one))
        norms = [norm for name in names if isinstance(norm := sheet.named[name], Norm) and (norm.by or norm.within)]
        payments = [norm for norm in norms if isinstance(norm.action, Pay)]
        if payments:
            norms = payments
        elif len(norms) != 1:
            return None
        late, members = Ref(norms[0].name), tuple(Ref(norm.name) for norm in norms)
        if len(norms) > 1:
            bearers = {norm.bearer for norm in norms}
            debtor = (
                sheet.names.wordings(norms[0].bearer.id)
                if len(bearers) == 1 and isinstance(norms[0].bearer, Ref)
                else {}
            )
            wordings = both(f"{debtor['en']}'s debt", f"{debtor['zh']}债务") if debtor else both("Debt", "债务")
            late = sheet.support(members, wordings, clause, lambda name: ListSeries(name, members, sources=(clause,)))
        return Lateness(late, tuple(member.id for member in members), bool(payments), grace, cure)

    def _names_of(self, one: Settled) -> list[str]:
        """Its term, and the second debt in "shall refund the advance and pay the damages"."""
        first = self._catalogue.name_of(one)
        if first is None or not isinstance(getattr(self._sheet.named[first], "action", None), Pay):
            return [first] if first else []
        return [first, *filter(None, (self._catalogue.acts.get((one, kind)) for kind in (PAY, REFUND)))]

    def time_of(self, lateness: Lateness, one: Settled) -> Expression:
        """When the lateness has lasted long enough."""
        deadline: Expression = Aspect("deadline", lateness.late)
        times = [Offset(lateness.grace, "after", deadline)] if lateness.grace else []
        if lateness.cure:
            times.append(Offset(lateness.cure, "after", self._demand(lateness, one)))
        return Binary("without", joined("later", times) if times else deadline, lateness.late)

    def _demand(self, lateness: Lateness, one: Settled) -> Ref:
        sheet, clause = self._sheet, one.provision.clause
        for other in self._catalogue.in_clause(clause):
            is_demand = other.provision is one.provision.previous and other.provision.body.has(self._words.demanding)
            if is_demand and (name := self._catalogue.name_of(other)):
                return Ref(name)
        creditor = one.bearer if one.modality != "obligation" else one.counterparty
        debtor = one.counterparty if one.modality != "obligation" else one.bearer
        demand = sheet.names.thing_called(both("written demand", "书面催告"))
        act = Act(sheet.names.concept(SEND), (demand,), sheet.who(debtor, AnyParty("other")))
        bearer, upon = sheet.who(creditor, AnyParty("either")), Aspect("breach", lateness.late)
        return sheet.support(
            ("demand", lateness.late, creditor),
            both("Demand", "催告"),
            clause,
            lambda name: Norm(name, bearer, "power", act, upon, sources=(clause,)),
        )
