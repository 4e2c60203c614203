"""A statement in one language, with people's wordings: the JSON of `status`, `simulate` and the web API.

Each `name` has its glossary id beside it as `subject`. Sums are decimal strings, and times are in the contract's zone.
"""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from functools import partial

from aiascg.engine.export import upcoming_text, wording
from aiascg.model.evidence import ClaimKind
from aiascg.model.statement import Amount, Figure, NormState, RecordState, Standing, State, Statement
from aiascg.model.terms import Fact, Modality, Terms, Zone
from aiascg.model.text import Lang


@dataclass(frozen=True, slots=True)
class Sum:
    value: str
    currency: str


@dataclass(frozen=True, slots=True)
class NormView:
    clause: str
    name: str
    subject: str
    member: str
    label: str
    modality: Modality
    bearer: str
    recipient: str | None
    state: State
    provisional: bool
    disputed: bool
    arose: datetime | None
    due: datetime | None
    performed: datetime | None
    amount: Sum | None
    paid: Sum | None
    unpaid: Sum | None
    overpaid: Sum | None
    deducted: Sum | None
    accruing: bool
    reasons: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class FigureView:
    clause: str
    name: str
    subject: str
    member: str
    label: str
    text: str
    time: datetime | None
    amount: Sum | None
    number: str | None
    provisional: bool
    reasons: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class DebtView:
    debtor: str
    creditor: str
    amount: Sum
    overdue: Sum
    provisional: bool


@dataclass(frozen=True, slots=True)
class PositionView:
    party: str
    paid: Sum
    received: Sum
    owes: Sum
    owed: Sum


@dataclass(frozen=True, slots=True)
class UpcomingView:
    at: datetime
    kind: str
    clause: str
    name: str
    subject: str
    member: str
    party: str | None
    amount: Sum | None
    provisional: bool
    text: str


@dataclass(frozen=True, slots=True)
class AwaitedView:
    clause: str
    name: str
    subject: str
    member: str
    label: str
    attesters: tuple[str, ...]
    measure: bool  # a quantity, sum or number that the terms wait for, and not an event


@dataclass(frozen=True, slots=True)
class RecordView:
    id: str
    recorded: datetime
    signers: tuple[str, ...]
    kind: ClaimKind | None
    name: str | None
    subject: str | None
    member: str
    reference: str
    standing: Standing
    final_at: datetime | None
    reason: str | None


@dataclass(frozen=True, slots=True)
class StatementView:
    contract: str
    at: datetime
    zone: str
    ended: datetime | None
    norms: tuple[NormView, ...]
    debts: tuple[DebtView, ...]
    positions: tuple[PositionView, ...]
    upcoming: tuple[UpcomingView, ...]
    awaited: tuple[AwaitedView, ...]
    figures: tuple[FigureView, ...]
    evidence: tuple[RecordView, ...]


def view(statement: Statement, terms: Terms, lang: Lang = "en", contract: str = "") -> StatementView:
    say = partial(wording, terms, lang=lang)
    measures = {
        fact.name for fact in terms.of_type(Fact) if fact.kind not in ("event", "period") and not fact.recurring
    }
    return StatementView(
        contract,
        statement.at,
        next((zone.name for zone in terms.of_type(Zone)), "UTC"),
        statement.ended,
        tuple(_norm(row, terms, lang) for row in statement.norms),
        tuple(
            DebtView(say(debt.debtor), say(debt.creditor), _sum(debt.amount), _sum(debt.overdue), debt.provisional)
            for debt in statement.debts
        ),
        tuple(
            PositionView(
                say(own.party),
                *(Sum(_digits(sum_), own.currency) for sum_ in (own.paid, own.received, own.owes, own.owed)),
            )
            for own in statement.positions
        ),
        tuple(
            UpcomingView(
                item.at,
                item.kind,
                item.clause,
                say(item.name),
                item.name,
                item.member,
                say(item.party) or None,
                _any_sum(item.amount),
                item.provisional,
                upcoming_text(item, terms, lang),
            )
            for item in statement.upcoming
        ),
        tuple(
            AwaitedView(
                item.clause,
                say(item.name),
                item.name,
                item.member,
                item.label[lang],
                tuple(map(say, item.attesters)),
                item.name in measures,
            )
            for item in statement.awaited
        ),
        tuple(_figure(figure, terms, lang) for figure in statement.figures),
        tuple(_record(record, terms, lang) for record in statement.evidence),
    )


def _digits(value: Decimal) -> str:
    return format(value, "f")


def _sum(amount: Amount) -> Sum:
    return Sum(_digits(amount.value), amount.currency)


def _any_sum(amount: Amount | None) -> Sum | None:
    return _sum(amount) if amount else None


def _norm(row: NormState, terms: Terms, lang: Lang) -> NormView:
    return NormView(
        row.clause,
        wording(terms, row.name, lang),
        row.name,
        row.member,
        row.label[lang],
        row.modality,
        wording(terms, row.bearer, lang),
        wording(terms, row.recipient, lang) or None,
        row.state,
        row.provisional,
        row.disputed,
        row.arose,
        row.due,
        row.performed,
        _any_sum(row.amount),
        _any_sum(row.paid),
        _any_sum(row.unpaid),
        _any_sum(row.overpaid),
        _any_sum(row.deducted),
        row.accruing,
        tuple([reason[lang] for reason in row.reasons]),
    )


def _figure(figure: Figure, terms: Terms, lang: Lang) -> FigureView:
    return FigureView(
        figure.clause,
        wording(terms, figure.name, lang),
        figure.name,
        figure.member,
        figure.label[lang],
        figure.text[lang],
        figure.time,
        _any_sum(figure.amount),
        None if figure.number is None else _digits(figure.number),
        figure.provisional,
        tuple([reason[lang] for reason in figure.reasons]),
    )


def _record(record: RecordState, terms: Terms, lang: Lang) -> RecordView:
    claim = record.claim
    return RecordView(
        record.id,
        record.recorded,
        tuple(wording(terms, signer, lang) for signer in record.signers),
        claim.kind if claim else None,
        wording(terms, claim.subject, lang) if claim else None,
        claim.subject if claim else None,
        claim.member if claim else "",
        claim.reference if claim else "",
        record.standing,
        record.final_at,
        record.reason[lang] if record.reason else None,
    )
