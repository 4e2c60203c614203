"""The messages that parties sign, and whose signatures each one needs."""

from aiascg.model import codec
from aiascg.model.evm import ZERO_ADDRESS, Address, Hex, ascending, keccak, to_hex
from aiascg.model.gates import Stored
from aiascg.model.history import Amended, Attested, Event, PaidOut, Postponed, Published
from aiascg.model.plain import Plain
from aiascg.model.typed_data import Agreement, Amendment, Evidence, Payout, Postponement, Settlement, Signature
from aiascg.sealing.contract import Contract

Message = Agreement | Amendment | Evidence | Payout | Settlement | Postponement


class Signed(Stored, frozen=True):
    """A message with the signatures collected so far."""

    message: Message
    signatures: tuple[Signature, ...] = ()

    @property
    def id(self) -> Hex:
        return message_id(self.message)

    def valid_at(self, now: int) -> tuple[Signature, ...]:
        return tuple(each for each in self.signatures if not self.message.EXPIRES or now <= each.deadline)


def message_id(message: Message) -> Hex:
    """Evidence goes by the id of its record."""
    return message.record_id() if isinstance(message, Evidence) else to_hex(keccak(codec.encode(message)))


def signed_in(event: Event) -> Signed | None:
    if isinstance(event, Published | Amended | Attested | PaidOut | Postponed) and event.message:
        return Signed(event.message, event.signatures)
    return None


class Needed(Plain, frozen=True):
    """`count` of `signers`."""

    signers: tuple[Address, ...]
    count: int

    def chosen(self, signatures: tuple[Signature, ...]) -> tuple[Signature, ...] | None:
        """Just enough of them, or None if they fall short."""
        usable = tuple(signature for signature in signatures if signature.signer in self.signers)
        return usable[: self.count] if len(usable) >= self.count else None

    def missing(self, signatures: tuple[Signature, ...]) -> tuple[Address, ...]:
        signed = {signature.signer for signature in signatures}
        return () if self.chosen(signatures) else tuple(signer for signer in self.signers if signer not in signed)


def needed(message: Message, in_force: Contract, proposed: Contract | None = None) -> Needed | None:
    """None if the message does not fit the contract in force, as after an amendment."""
    parties = in_force.version.parties
    match message:
        case Agreement():
            return Needed(parties, len(parties)) if message.contract_hash == in_force.hash else None
        case Amendment():
            if proposed is None or message.previous_contract_hash != in_force.hash:
                return None
            everyone = ascending(parties + proposed.version.parties)
            return Needed(everyone, len(everyone))
        case Evidence():
            gate = in_force.gates_by_leaf.get(message.gate)
            return Needed(gate.attesters, gate.threshold) if gate else None
    if message.escrow not in in_force.escrows:
        return None
    escrow = in_force.escrows[message.escrow][0]
    if isinstance(message, Postponement):
        return Needed((escrow.payee,), 1)
    if isinstance(message, Settlement):
        return Needed(parties, len(parties))
    # A total of zero moves nothing, so it asks for no authority.
    paying = (escrow.payer, escrow.oracle) if not message.total_refunded else ()
    refunding = (escrow.payee,) if not message.total_paid else ()
    return Needed(tuple(signer for signer in (*paying, *refunding, escrow.arbiter) if signer != ZERO_ADDRESS), 1)
