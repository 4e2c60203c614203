"""Who may say what. Sealing builds the chain's gates from this, and the engine checks every record against it."""

from collections.abc import Iterable
from itertools import chain

from aiascg.model.evidence import ClaimKind
from aiascg.model.expressions import AnyParty, Expression, Ref
from aiascg.model.plain import Plain
from aiascg.model.terms import (
    Act,
    Deduct,
    Ensure,
    Fact,
    Interest,
    Norm,
    Office,
    Party,
    Pay,
    Terms,
    with_members,
)

Subject = Fact | Norm | Interest


class Quorum(Plain, frozen=True):
    """`threshold` of `parties` must sign."""

    parties: tuple[str, ...]
    threshold: int = 1

    def met_by(self, signers: Iterable[str]) -> bool:
        return len(set(signers).intersection(self.parties)) >= self.threshold


def signatories(terms: Terms) -> tuple[str, ...]:
    return tuple(party.name for party in terms.of_type(Party) if not party.third)


def holders(terms: Terms, office: str) -> tuple[str, ...]:
    return tuple(term.party for term in terms.of_type(Office) if term.office == office)


def subjects(terms: Terms) -> tuple[Subject, ...]:
    """All that a claim can be about."""
    return tuple(term for term in terms.items if isinstance(term, Subject))


def is_payment(term: object) -> bool:
    if isinstance(term, Norm):
        return term.modality == "obligation" and isinstance(term.action, Pay)
    return isinstance(term, Interest)


def recipient_of(norm: Norm) -> Expression | None:
    action = norm.action
    return action.recipient if type(action) is Pay or type(action) is Act else None


def follows_from_terms(norm: Norm) -> bool:
    """Whether the engine works out the norm's outcome, so that nobody attests it."""
    return type(norm.action) is Ensure or (type(norm.action) is Deduct and norm.modality == "obligation")


def authority(terms: Terms, subject: str, kind: ClaimKind) -> tuple[Quorum, ...]:
    """Those who may make a claim of this kind. Any one quorum suffices, and none means that nobody can."""
    term = terms.named().get(subject)
    if not isinstance(term, Subject):
        return ()
    parties, arbiters = signatories(terms), holders(terms, "arbiter")
    if kind == "waive":
        quorums = [_waivers(terms, term)]
    elif isinstance(term, Norm) and follows_from_terms(term):
        quorums = []
    elif kind == "attest":
        quorums = [_attesters(terms, term)]
    elif kind == "confirm":
        quorums = [Quorum(_unique(parties, _attesters(terms, term).parties, arbiters))]
    elif kind == "object":
        quorums = [Quorum(parties)]
    else:
        quorums = [Quorum(arbiters), Quorum(parties, len(parties))]
    return tuple(quorum for quorum in quorums if quorum.parties)


def allows(terms: Terms, subject: str, kind: ClaimKind, signers: Iterable[str]) -> bool:
    signed = set(signers)
    return any(quorum.met_by(signed) for quorum in authority(terms, subject, kind))


def _unique(*groups: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(chain(*groups)))


def _named(terms: Terms, who: Expression | None) -> tuple[str, ...]:
    """The parties that `who` can stand for."""
    if isinstance(who, AnyParty):
        return signatories(terms)
    return (who.id,) if isinstance(who, Ref) and type(terms.named().get(who.id)) is Party else ()


def _attesters(terms: Terms, term: Subject) -> Quorum:
    if isinstance(term, Fact):
        parties = _unique(*(_named(terms, who) for who in term.attesters))
        together = len(signatories(terms)) if AnyParty("each") in term.attesters else 1
        return Quorum(parties, max(term.threshold, together))
    banks = holders(terms, "bank") if is_payment(term) else ()
    if isinstance(term, Interest):
        return Quorum(_unique(signatories(terms), banks))
    bearers = _named(terms, term.bearer)
    if term.modality in ("power", "permission"):
        return Quorum(bearers)
    recipient = recipient_of(term)
    return Quorum(_unique(bearers, signatories(terms), _named(terms, recipient), banks))


def _waivers(terms: Terms, term: Subject) -> Quorum:
    """Whoever would lose by it. Where that depends on the member, the engine checks it again."""
    if isinstance(term, Fact):
        return Quorum(())
    if isinstance(term, Interest):
        return Quorum(_unique(*(_waivers(terms, debt).parties for debt in listed_norms(terms, term.debt.id))))
    if term.modality in ("power", "permission") or isinstance(term.bearer, AnyParty):
        return Quorum(_named(terms, term.bearer))
    others = tuple(party for party in signatories(terms) if party != term.bearer.id)
    recipient = recipient_of(term)
    if isinstance(recipient, Ref) and recipient.id in others:
        return Quorum((recipient.id,))
    return Quorum(others, len(others))


def listed_norms(terms: Terms, name: str) -> list[Norm]:
    """The norm of this name, or the norms that a list of this name holds."""
    found = map(terms.named().get, with_members(terms.named(), [name]))
    return [term for term in found if isinstance(term, Norm)]
