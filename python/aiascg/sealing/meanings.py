"""Which gates a contract needs, and whose word may release money or call a hook."""

from collections.abc import Iterator

from aiascg.engine import authority
from aiascg.engine.authority import Quorum
from aiascg.model.evidence import ClaimKind
from aiascg.model.expressions import Ref
from aiascg.model.terms import Fact, Norm, Terms
from aiascg.sealing.contract import Meaning, Role

_ANSWERS: tuple[ClaimKind, ...] = ("confirm", "object", "rule", "waive")


def _gates(role: Role, quorum: Quorum, subject: str = "") -> list[Meaning]:
    """Where one voice suffices each party has its own gate, for the registry counts equal words on a gate once."""
    if quorum.threshold == 1:
        return [Meaning(role, (party,), 1, subject) for party in quorum.parties]
    return [Meaning(role, tuple(sorted(quorum.parties)), quorum.threshold, subject)]


def _attesting(terms: Terms, subject: str) -> list[Meaning]:
    quorums = authority.authority(terms, subject, "attest")
    return [meaning for quorum in quorums for meaning in _gates("attest", quorum, subject)]


def for_evidence(terms: Terms) -> Iterator[Meaning]:
    """With repeats. The first lets all parties speak together, so that even a contract of prose alone has a gate."""
    parties = authority.signatories(terms)
    yield from _gates("answer", Quorum(parties, len(parties)))
    for subject in authority.subjects(terms):
        yield from _attesting(terms, subject.name)
        for kind in _ANSWERS:
            for quorum in authority.authority(terms, subject.name, kind):
                yield from _gates("answer", quorum)


def _triggers(
    terms: Terms, subject: Fact | Norm, conceding: tuple[str, ...], gaining: tuple[str, ...]
) -> list[Meaning]:
    """The gates of those who would lose by the event, of the arbiter and of its neutral attesters.

    The losing side has a gate apart from its ordinary ones, so that it can also speak without paying.
    """
    parties = authority.signatories(terms)
    attesting = [meaning for meaning in _attesting(terms, subject.name) if not set(meaning.parties) & set(gaining)]
    if isinstance(subject, Fact):
        direct = [meaning for meaning in attesting if meaning.threshold > 1 or meaning.parties[0] not in conceding]
        neutral = []
    else:
        direct = []
        neutral = [meaning.parties[0] for meaning in attesting if meaning.parties[0] not in parties]
    voices = Quorum((*conceding, *neutral, *authority.holders(terms, "arbiter")))
    return [*direct, *_gates("trigger", voices, subject.name)]


def for_release(terms: Terms, event: Fact | Norm, payer: str, payee: str) -> list[Meaning]:
    return _triggers(terms, event, (payer,), (payee,))


def for_hook(terms: Terms, event: Fact | Norm) -> list[Meaning]:
    """A fact or a power needs just its attesters. A duty's bearer cannot call a hook on its own word."""
    if isinstance(event, Fact) or event.modality != "obligation":
        return _attesting(terms, event.name)
    bearers = (event.bearer.id,) if isinstance(event.bearer, Ref) else ()
    others = tuple(party for party in authority.signatories(terms) if party not in bearers)
    recipient = authority.recipient_of(event)
    conceding = (recipient.id,) if isinstance(recipient, Ref) and recipient.id in others else others
    return _triggers(terms, event, conceding, bearers)
