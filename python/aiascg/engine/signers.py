"""Who would sign a claim in the ordinary course, so that a rehearsal need not say it on every line."""

from collections.abc import Sequence

from aiascg.engine.contract import Contract, is_duty
from aiascg.model.errors import InputError
from aiascg.model.evidence import Claim, Record
from aiascg.model.expressions import AnyParty, Ref
from aiascg.model.terms import Fact, Interest, Named, Norm
from aiascg.model.tree import walk


def usual_signers(contract: Contract, claim: Claim, records: Sequence[Record]) -> tuple[str, ...]:
    term, quorums = contract.named[claim.subject], contract.quorums(claim.subject, claim.kind)
    if not quorums:
        return ()
    quorum = quorums[0]
    if claim.target and claim.kind != "rule":
        signed = next(record.signers for record in reversed(records) if record.id == claim.target)
        return (
            signed if claim.kind == "attest" else tuple(party for party in contract.parties if party not in signed)[:1]
        )
    if claim.kind == "rule" or len(quorum.parties) == quorum.threshold:
        return quorum.parties[: quorum.threshold]
    if isinstance(term, Fact) and not _matters_who(contract, term):
        return quorum.parties[: quorum.threshold]
    bearer = claim.party or _bearer(contract, term, claim.member, records)
    if bearer is None:
        name = contract.wording(term.name)
        raise InputError(
            "no_party",
            f"It matters which party says this of “{name.en}”. Add “by” and its name.",
            f"“{name.zh}”的效果取决于由哪一方证明。请加上“由某方证明”。",
        )
    against = is_duty(term) if claim.kind == "waive" else isinstance(term, Norm) and term.modality == "prohibition"
    return contract.others(bearer)[:1] if against else (bearer,)


def _matters_who(contract: Contract, fact: Fact) -> bool:
    nodes = ([*walk(term)] + ([Ref(term.each)] if term.each else []) for term in (*contract.norms, *contract.pauses))
    relative = (AnyParty("attesting"), AnyParty("other"))
    return any(Ref(fact.name) in tree and any(who in tree for who in relative) for tree in nodes)


def _bearer(contract: Contract, term: Named, member: str, records: Sequence[Record]) -> str | None:
    if isinstance(term, Interest):
        term = contract.debt_of(term, member) or term
    if not isinstance(term, Norm) or term.name in contract.several:
        return None
    if isinstance(term.bearer, Ref):
        return contract.party_named(term.bearer.id)
    causes = [record for record in records if record.claim and record.claim.subject == term.each]
    named = [record for record in causes if record.claim and member in (record.claim.member, record.claim.reference)]
    attesters = {party for record in named or causes for party in record.signers if party in contract.parties}
    if len(attesters) != 1:
        return None
    attester = attesters.pop()
    return attester if term.bearer.which == "attesting" else next(iter(contract.others(attester)), None)
