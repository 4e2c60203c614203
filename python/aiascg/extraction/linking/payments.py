"""How much a duty to pay is for: instalments, balances, refunds, and damages that run by the day."""

from decimal import Decimal
from typing import NamedTuple

from aiascg.codic import fold
from aiascg.extraction.asking import option
from aiascg.extraction.context import Context
from aiascg.extraction.linking.accruals import Accruals
from aiascg.extraction.linking.catalogue import Catalogue
from aiascg.extraction.linking.events import Events
from aiascg.extraction.linking.lateness import Lateness
from aiascg.extraction.linking.names import Wordings, both, capitalised
from aiascg.extraction.linking.sheet import PendingError, Sheet, UnsayableError, joined
from aiascg.extraction.linking.sums import Sums
from aiascg.extraction.phrase import Phrase
from aiascg.extraction.prose.acts import PAY, REFUND, Verb
from aiascg.extraction.prose.amounts import Charge
from aiascg.extraction.prose.settling import Settled
from aiascg.model.expressions import (
    TIME_UNITS,
    Aspect,
    Binary,
    Expression,
    Money,
    Number,
    Percent,
    Quantity,
    Ref,
)
from aiascg.model.terms import Definition, Norm, Pay

_PRICE = both("Contract Price", "合同总价")
SUM_DUE = both("Sum due", "应付金额")
_OVERDUE = both("Overdue sum", "逾期金额")
_DEPOSITS = {"earnest": both("Earnest money", "定金"), "advance": both("Booking deposit", "订金")}


class Owed(NamedTuple):
    """`label` is what the contract calls the sum. It takes the place of what is unpaid under `replaces`."""

    amount: Expression
    label: Wordings | None = None
    replaces: tuple[Ref, ...] = ()

    def title(self, is_refund: bool) -> Wordings:
        if is_refund:
            return both("Refund", "退款")
        en, zh = (self.label or {}).get("en"), (self.label or {}).get("zh")
        return both(f"{en} payment" if en else "Payment", f"支付{zh}" if zh else "付款")


class Payments:
    def __init__(self, context: Context, sheet: Sheet, catalogue: Catalogue, events: Events, sums: Sums) -> None:
        self._context, self._words, self._syntax = context, context.words, context.syntax
        self._sheet, self._catalogue, self._sums = sheet, catalogue, sums
        self._accruals = Accruals(context, sheet, events, sums)

    def invoice_terms(self) -> tuple[Settled | None, list[Settled]]:
        """ "Invoices are payable within 30 days" is the deadline of the fees that have none, not another debt."""
        payments = [
            one for one in self._catalogue.of_kind(PAY) if one.modality == "obligation" and not one.provision.conditions
        ]
        general = [
            one
            for one in payments
            if one.time and not one.provision.charge
            if any(part.has(self._words.any_invoice) for part in (one.provision.topic, *one.provision.acts))
        ]
        billed = [
            one
            for one in payments
            if len(general) == 1 and one.bearer == general[0].bearer and one.money and not one.provision.starts
            if one.deadline is None or (one.deadline.kind == "every" and not one.deadline.first)
        ]
        return (general[0], billed) if billed else (None, [])

    def owed(self, one: Settled, act: Phrase, verb: Verb, late: Lateness | None, each: str | None) -> Owed | None:
        """A sum that the terms cannot compute is attested if it has a deadline, and otherwise is None."""
        provision, words = one.provision, self._words
        theme = act.without(verb.phrase).erased(self._syntax.recipient).erased(self._syntax.harmless)
        theme = theme.erased(words.payment_method).erased(words.due).stripped() or self._topic(one)
        if theme.has(words.third_payee) or act.has(words.third_payee) or act.has(words.or_else):
            return None
        label = self._label(one, act, theme)
        if owed := self._computed(one, act, theme, label, late, each) or self._earlier_payment(one, theme, verb):
            return owed
        if not (one.time and self._sums.has_currency()) or (provision.charge and provision.charge.accrues):
            return None
        label = None if provision.charge or theme.has(words.changes_a_sum) else label
        sum_ = both(f"{label['en']} due", f"应付{label['zh']}") if label and len(label) == 2 else SUM_DUE
        return Owed(self._sums.attested(sum_, provision.clause, provision.body, each), label)

    def _computed(
        self, one: Settled, act: Phrase, theme: Phrase, label: Wordings | None, late: Lateness | None, each: str | None
    ) -> Owed | None:
        provision, charge = one.provision, one.provision.charge
        if not theme and (stated := self._just_stated(one)):
            return Owed(stated, self._sheet.names.wordings(stated.id))
        if charge and (charge.where.meets(act) or (act is provision.acts[0] and charge.where.end <= act.at)):
            amount = self._charged(one, charge, late, each)
            return Owed(self._called(amount, label, one), label) if amount else None
        if one.money and not charge:
            return Owed(one.money, label)
        if theme.has(self._words.remainder):
            return self._remainder(one, label)
        is_monthly = one.deadline and one.deadline.kind == "every" and one.time == Quantity(Decimal(1), "month")
        if is_monthly and self._words.the_rent.fullmatch(theme.text) and (rent := self._sums.monthly_rent()):
            return Owed(rent, label)
        is_refund = act.has(self._words.repayment)
        known = self._sums.known(theme, provision.clause) if theme and not is_refund else None
        return Owed(known, label if isinstance(known, Ref) else both("Balance", "余款")) if known else None

    @staticmethod
    def _topic(one: Settled) -> Phrase:
        return one.provision.topic or next(iter(one.provision.setting), one.provision.topic)

    def _label(self, one: Settled, act: Phrase, theme: Phrase) -> Wordings | None:
        names, provision = self._sheet.names, one.provision
        if one.deposit:
            return _DEPOSITS[one.deposit]
        named = act.asides() or (
            provision.body.asides() if provision.ends_its_modal and not provision.is_sequel else []
        )
        for aside in named:
            if terms := [token.concept for token in aside.tokens() if token.kind == "term" and token.concept]:
                return names.term(terms[0])
        base = provision.charge.where.find(self._words.base, "base") if provision.charge and one.rate else theme[:0]
        for place in (
            theme.find(self._words.naming),
            theme[: len(theme.text.split(",")[0])],
            self._topic(one),
            *provision.remarks,
        ):
            found = place.without(base).take(self._words.sum_name)[0]
            if found:  # a noun phrase has its head first in English and last in Chinese
                name = found[0] if self._syntax.spaced else found[-1]
                wordings = capitalised(names.of(name))
                return {lang: words.removesuffix(" payment") for lang, words in wordings.items()}
        return None

    def _called(self, amount: Expression, label: Wordings | None, one: Settled) -> Expression:
        """A sum under the name that the contract gives it, so that other clauses can speak of it."""
        if label is None or isinstance(amount, Ref):
            return amount
        key = fold(label[self._sheet.names.lang])
        if self._sums.is_named(key):
            named = self._sums.named(key)
            term = self._sheet.named[named.id] if named else None
            return named if named and isinstance(term, Definition) and term.value == amount else amount
        name = self._sheet.define(label, amount, one.provision.clause)
        self._sums.call(key, name)
        return name

    def _charged(self, one: Settled, charge: Charge, late: Lateness | None, each: str | None) -> Expression | None:
        words, where, clause = self._words, charge.where, one.provision.clause
        base_words = where.find(words.base, "base").stripped() if one.rate else where[:0]
        if where.without(base_words, *charge.read).erased(words.about_a_sum).has(words.qualifies_sum):
            return None
        if charge.is_formula and not where.has(words.cumulative):
            return self._for_each_unit(one, where, each)
        if where.has(words.cumulative):
            rate = self._sums.value(where.value("R"))
            whole = Binary("of", rate, self._sums.of(where.find(words.base, "base").stripped(), clause))
            return joined("less", [whole, *self._instalments(one)])
        if one.rate and not (one.money and not charge.money_is_base and not self._sums.known(base_words, clause)):
            base = self._base(one, base_words, late, each)
            amount: Expression = Binary("of", one.rate, base)
            if one.money and not charge.money_is_base:
                amount = self._agreed(one, charge, amount)
        elif one.money:
            amount = base = Money(one.money.value, one.money.currency)
        else:
            return None
        per = one.per or (Quantity(Decimal(1), one.money.per) if one.money and one.money.per in TIME_UNITS else None)
        if per and charge.per_value:
            self._sheet.accounted[charge.per_value.start] = None
        if per and not (each and not late and per.unit in ("week", "month", "year")):
            if late is None or late.grace or late.cure:
                return None
            amount = self._accruals.of(one, amount, base, per, late)
        elif one.provision.tier:
            return None
        elif one.money and one.money.per and not per:
            return self._for_each_unit(one, where, each)
        return Binary("lesser", amount, cap) if (cap := self.cap(one, base)) else amount

    def _for_each_unit(self, one: Settled, where: Phrase, each: str | None) -> Expression | None:
        """A price for one unit, times a quantity that is attested."""
        match = self._words.unit_price.search(where.text)
        if not match or len(where.values("MR")) != 1:
            return None
        price = self._sums.value(where.value("M"))
        counted = where.group(match, "counted").stripped()
        if not (isinstance(price, Money) and counted):
            return None
        unit = price.per or next((unit for unit, word in self._syntax.units if counted.has(word)), None)
        if unit is None or unit not in (*TIME_UNITS, *self._sheet.names.glossary):
            return None
        quantity = self._sums.measured(counted, unit, one.provision.clause, each)
        return Binary("times", Money(price.value, price.currency, unit), quantity)

    def _agreed(self, one: Settled, charge: Charge, share: Expression) -> Expression:
        """A share that the text also gives as a figure."""
        figure = self._sums.figure(share)
        if figure is None or one.money is None or abs(figure.value - one.money.value) < 1:
            if charge.money:
                self._sheet.accounted[charge.money.start] = None
            return share if figure or one.money is None else one.money
        asker, provision = self._context.asker, one.provision
        answer = asker.ask(
            asker.id_in(provision.clause, "sum", provision.number),
            "rate_against_sum",
            (provision.clause, charge.where.span),
            charge.where.words(),
            [option("rate"), option("sum")],
        )
        if answer is None:
            raise PendingError
        return share if answer == "rate" else one.money

    def _base(self, one: Settled, words: Phrase, late: Lateness | None, each: str | None) -> Expression:
        sums, clause = self._sums, one.provision.clause
        if isinstance(one.base, Money):
            return one.base
        if one.base == "overdue":
            return sums.attested(_OVERDUE, clause, one.provision.body, each)
        if not words or self._words.the_rest.fullmatch(words.text):
            if one.base is None and (late or not self._is_instalment(one)):
                raise UnsayableError
            return sums.price() or sums.attested(_PRICE, clause, one.provision.body)
        if late and late.is_payment and len(late.norms) == 1 and self._words.that_payment.fullmatch(words.text):
            norm = self._sheet.named[late.norms[0]]
            if isinstance(norm, Norm) and isinstance(norm.action, Pay):
                return norm.action.amount
        return sums.of(words, clause, each)

    def _is_instalment(self, one: Settled) -> bool:
        """Whether a bare rate is a share of the price, as in "the remaining 5%"."""
        return one.provision.sentence.phrase.has(self._words.instalment)

    def cap(self, one: Settled, base: Expression | None) -> Expression | None:
        charge = one.provision.charge
        if not isinstance(one.cap, Percent):
            return one.cap
        whole = self._sums.of(charge.cap_base, one.provision.clause) if charge and charge.cap_base else base
        if whole is None:
            raise UnsayableError
        return Binary("of", one.cap, whole)

    def _instalments(self, one: Settled) -> list[Expression]:
        """What the same party pays earlier in the same article. All must be known, or the balance is not."""
        catalogue, amounts = self._catalogue, []
        article = catalogue.article(one.provision.clause)
        for other in catalogue.of_kind(PAY):
            provision = other.provision
            if (provision.sentence.span, provision.acts[0].at) >= (
                one.provision.sentence.span,
                one.provision.acts[0].at,
            ):
                break
            if other.bearer == one.bearer and provision.charge and catalogue.article(provision.clause) == article:
                norm = self._sheet.named.get(catalogue.name_of(other) or "")
                if not (isinstance(norm, Norm) and isinstance(norm.action, Pay)) or norm.each:
                    raise UnsayableError
                amounts.append(norm.action.amount)
        return amounts

    def _remainder(self, one: Settled, label: Wordings | None) -> Owed | None:
        price, paid = self._sums.price(), self._instalments(one)
        if not (price and paid):
            return None
        rest: Expression = price
        for amount in paid:
            rest = Binary("less", rest, amount)
        return Owed(self._called(rest, label, one), label)

    def _earlier_payment(self, one: Settled, theme: Phrase, verb: Verb) -> Owed | None:
        """A refund of what was paid under another norm, or what is still owed under the clause that it cites."""
        catalogue = self._catalogue
        if reference := theme.value("C"):
            if theme.has(self._words.changes_a_sum):  # it sets that clause aside, and does not collect under it
                return None
            inside = catalogue.in_clause(catalogue.cited(reference, one.provision.clause) or "")
            debts = [other for other in inside if other is not one and other.provision.charge]
            name = catalogue.name_of(debts[0]) if len(debts) == 1 and debts[0].bearer == one.bearer else None
            is_payment = name and isinstance(getattr(self._sheet.named[name], "action", None), Pay)
            return Owed(Aspect("unpaid", Ref(name)), None, (Ref(name),)) if name and is_payment else None
        if verb.kind not in (REFUND, "return.v"):
            return None
        named = theme.erased(self._words.double).erased(self._words.sum_opener).stripped()
        for other in catalogue.of_kind(PAY) if named else ():
            if (
                other.bearer == one.counterparty
                and other.provision.charge
                and catalogue.explains(other, self._context.words_in(named))
            ):
                norm = self._sheet.named.get(catalogue.name_of(other) or "")
                if isinstance(norm, Norm) and isinstance(norm.action, Pay) and not norm.each:
                    paid = Aspect("paid", Ref(norm.name))
                    return Owed(Binary("times", paid, Number(Decimal(2))) if theme.has(self._words.double) else paid)
        return None

    def _just_stated(self, one: Settled) -> Ref | None:
        name = one.provision.front.find(self._words.stated_sum, "name").stripped()
        return self._sums.named(fold(name.words())) if name else None
