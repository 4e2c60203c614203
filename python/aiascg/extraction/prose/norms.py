"""What a settled provision says, in the form that callers see."""

from decimal import Decimal

from aiascg.extraction.context import Context
from aiascg.extraction.prose.settling import Settled
from aiascg.model.analysis import Amount, Due, ProseNorm
from aiascg.model.expressions import Day, Moment, Percent, Quantity
from aiascg.model.text import Span


def prose_norm(context: Context, one: Settled, term: str | None, remedy_for: tuple[str, ...]) -> ProseNorm:
    provision, verb = one.provision, one.verb
    objects = [provision.topic, *(act.without(verb.phrase) for act in provision.acts)]
    return ProseNorm(
        provision.clause,
        provision.sentence.lead_in.span
        if provision.body.end <= provision.sentence.lead_in.end
        else provision.sentence.span,
        one.modality,
        one.bearer,
        one.counterparty,
        _parts(one),
        term,
        verb.concept or verb.phrase.text or None,
        tuple(dict.fromkeys(word.concept for word in context.words_in(*objects))),
        _due(one),
        _amount(one),
        remedy_for,
    )


def _parts(one: Settled) -> dict[str, Span]:
    provision = one.provision
    others = [token for token in provision.body.values("P") if token.concept == one.counterparty]
    charge = provision.charge
    sums = [token for token in (charge.rate, charge.money) if token] if charge else []
    spans = {
        "modal": [provision.modal.span] if provision.modal else [],
        "bearer": [provision.subject.span] if provision.subject and provision.subject_kind != "thing" else [],
        "counterparty": [Span(token.start, token.end) for token in others[:1]],
        "action": [act.span for act in provision.acts if act] or ([provision.topic.span] if provision.topic else []),
        "condition": [part.span for part in provision.conditions or provision.starts][:1],
        "exception": [part.span for part in provision.exceptions][:1],
        "deadline": [one.deadline.phrase.span] if one.deadline else [],
        "amount": [Span(token.start, token.end) for token in sums],
    }
    return {name: Span(min(found).start, max(found).end) for name, found in spans.items() if found}


def _due(one: Settled) -> Due | None:
    if one.deadline is None and one.money and one.money.per in ("month", "year") and not _is_daily(one):
        return Due("every", period=Quantity(Decimal(1), one.money.per or ""))
    if one.deadline is None or one.deadline.kind == "window":
        return None
    match one.time, one.deadline.kind:
        case Day(day), _:
            return Due("date", day=day)
        case Moment(moment), _:
            return Due("date", day=moment.date())
        case Quantity() as period, "before":
            return Due("before", period=period)
        case Quantity() as period, "every" | "ambiguous":
            return Due("every", period=period)
        case Quantity() as period, _:
            return Due("within", period=period)
    return None


def _amount(one: Settled) -> Amount | None:
    """None for what one sum or rate cannot say: tiers, a price for each unit, a multiple."""
    charge = one.provision.charge
    if charge and (
        charge.is_formula
        or one.provision.tier
        or (one.money and (one.per or one.money.per) and not one.rate and _is_daily(one))
    ):
        return None
    if one.money and not (one.rate and charge and charge.money_is_base):
        return Amount(money=one.money)
    if one.rate and not (charge and charge.money and not one.money and not charge.money_is_base):
        return Amount(rate=one.rate, per=one.per, cap=one.cap if isinstance(one.cap, Percent) else None)
    return None


def _is_daily(one: Settled) -> bool:
    """Whether a fixed sum mounts up by the day or the unit, as against falling due each month or year."""
    unit = one.per.unit if one.per else one.money.per if one.money else None
    return unit not in ("month", "year") or bool(one.provision.conditions)
