"""The registry's client. Each change is safe to repeat: it returns its receipt, or None if it was already made."""

import importlib
import threading
from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path
from typing import Self

from aiascg.chain import abi, batching, calls
from aiascg.chain.artifacts import artifact
from aiascg.chain.calls import Submission
from aiascg.chain.embedded import EmbeddedNode
from aiascg.chain.node import MAX_GAS, Call, Policy, Receipt, RevertedError
from aiascg.chain.reading import Reader
from aiascg.chain.refusals import Refused, explain, refusal
from aiascg.model import history
from aiascg.model.addresses import parse_address
from aiascg.model.evm import ZERO_ADDRESS, Address, Hex, address_of, address_word, from_hex, to_hex, word
from aiascg.model.gates import NATIVE, EscrowTerms, Gate, Gates, HookCall, Proven, Release, Version
from aiascg.model.typed_data import Amendment, Payout, Settlement, Signature

# Hooks, tokens and recipients are other people's code, and the relayer pays for what they burn.
FOREIGN_GAS = 2_000_000
_DEFAULT_POLICY = Policy()


class Registry(Reader):
    @classmethod
    def embedded(
        cls, path: Path | str, chain_id: int | None = None, clock: Callable[[], datetime] | None = None
    ) -> Self:
        """Opens the chain in this file, or creates it with this id or a random one. Nobody needs coins on it."""
        return cls(EmbeddedNode(Path(path), chain_id, clock))

    @classmethod
    def connect(
        cls,
        url: str,
        address: Address,
        key: bytes | None = None,
        state_dir: Path | None = None,
        policy: Policy = _DEFAULT_POLICY,
    ) -> Self:
        """`key` pays for gas; without it, the node's first unlocked account does.

        Processes that share a key must share `state_dir`, which by default is in the user's own state folder.
        """
        from aiascg.chain.remote import RemoteNode

        return cls(RemoteNode(url, parse_address(address), key, state_dir, policy))

    @classmethod
    def deploy(
        cls, url: str, key: bytes | None = None, state_dir: Path | None = None, policy: Policy = _DEFAULT_POLICY
    ) -> Self:
        """Creates a new registry. Whoever deploys it has no power over it."""
        from aiascg.chain.remote import RemoteNode

        with cls(RemoteNode(url, ZERO_ADDRESS, key, state_dir, policy)) as deployer:
            return cls.connect(url, deployer.create(artifact().creation), key, state_dir, policy)

    @property
    def is_embedded(self) -> bool:
        return isinstance(self.node, EmbeddedNode)

    def warm_up(self) -> None:
        """Loads what a change will need in the background, such as while a keystore is being unlocked."""
        module = "aiascg.chain.machine" if self.is_embedded else "aiascg.chain.sending"
        threading.Thread(target=importlib.import_module, args=(module,)).start()

    def close(self) -> None:
        self.node.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def publish(self, version: Version, cid: str, signatures: Sequence[Signature]) -> Receipt | None:
        if self.head(version.hash()).count:
            return None
        return self._change(calls.publish(version, cid, signatures), "already-published")

    def amend(
        self, agreement: Hex, previous: Version, new: Version, gates: Gates, cid: str, signatures: Sequence[Signature]
    ) -> Receipt | None:
        """`signatures` are those of the previous parties and of every new address."""

        def done(events: list[history.Event]) -> bool:
            return any(isinstance(event, history.Amended) and event.version.hash() == new.hash() for event in events)

        events = self._changes(agreement)
        if done(events):
            return None
        try:
            return self._change(
                calls.amend(agreement, previous, new, gates, cid, history.totals_paid(events), signatures)
            )
        except Refused as error:
            if done(self._changes(agreement)):
                return None
            if error.code == "invalid-signature" and any(isinstance(event, history.PaidOut) for event in events):
                self._explain_stale_totals(agreement, previous, new, cid, signatures, events)
            raise

    def _explain_stale_totals(
        self,
        agreement: Hex,
        previous: Version,
        new: Version,
        cid: str,
        signatures: Sequence[Signature],
        events: list[history.Event],
    ) -> None:
        """A signature over earlier totals is not a forgery, and its signer should be told what happened."""
        for paid in {history.totals_paid(events[:end]) for end in range(len(events))} - {history.totals_paid(events)}:
            message = Amendment(agreement, previous.contract_hash, new.hash(), new.contract_hash, cid, paid)
            if any(self.accepts(message, signature) for signature in signatures):
                raise refusal("TotalsChanged") from None

    def submit(self, submissions: Sequence[Submission]) -> Receipt | None:
        """Records all of them in one transaction, or none."""
        records = batching.unrecorded(self.node, submissions)
        new = [item for item, record in zip(submissions, records, strict=True) if record]
        return self._change(calls.submit(new)) if new else None

    def submit_many(self, submissions: Sequence[Submission]) -> list[Receipt | Refused | None]:
        """Records any number in batches, and gives each one's result. One that is refused does not stop the others."""
        return batching.submit_many(self.node, submissions)

    def execute(self, action: Proven[Release | HookCall]) -> Receipt | None:
        """Pays a release or calls a hook, on the first record of its gate."""
        item = action.item
        events = [entry.event for entry in self.history(action.agreement).entries]
        if isinstance(item, Release):
            if history.account_after(events, item.escrow).paid >= item.total:
                return None
        elif any(isinstance(event, history.HookCalled) and event.hook == item.number for event in events):
            return None
        payloads = {
            event.message.gate: event.message.payload for event in events[::-1] if isinstance(event, history.Attested)
        }

        def payload(gate: Gate | None, lack: str) -> bytes:
            if gate and to_hex(gate.leaf()) not in payloads:
                raise refusal(lack)
            return payloads[to_hex(gate.leaf())] if gate else b""

        data = calls.execute(action, payload(item.gate, "NotAttested"), payload(item.window.after, "OutOfOrder"))
        return self._change(data, "nothing-to-move", "hook-already-called", gas=FOREIGN_GAS)

    def deposit(
        self, escrow: Proven[EscrowTerms], amount: int, key: bytes, deposited_before: int | None = None
    ) -> Receipt | None:
        """Sends the payer's funds from the payer's key. Give `deposited_before` to make a retry harmless."""
        terms, sender = escrow.item, address_of(key)
        deposited = self.account(escrow.agreement, terms).deposited
        before = deposited if deposited_before is None else deposited_before
        if amount > 0 and deposited >= before + amount:
            return None
        if sender.lower() != terms.payer.lower():
            raise refusal("NotPayer", sender, terms.payer)
        *approvals, call = self.deposit_calls(escrow, amount, before)
        if terms.token != NATIVE and (held := self.balance(sender, terms.token)) < amount:
            raise refusal("TooFewTokens", sender, held, amount)
        for approval in approvals:
            self.send(approval, key)
        try:
            return self.send(call, key)
        except Refused:
            if self.account(escrow.agreement, terms).deposited >= before + amount:
                return None
            raise

    def deposit_calls(
        self, escrow: Proven[EscrowTerms], amount: int, deposited_before: int | None = None
    ) -> list[Call]:
        """The transactions that the payer's own wallet must send, in order. A token is approved for this sum alone."""
        terms = escrow.item
        if amount <= 0:
            raise refusal("BadAmount", amount)
        self.check_code()
        account = self.account(escrow.agreement, terms)
        if (total := account.balance + account.paid + amount) > terms.cap:
            raise refusal("AboveCap", total, terms.cap)
        data = calls.deposit(escrow, amount, account.deposited if deposited_before is None else deposited_before)
        if terms.token == NATIVE:
            return [Call(self.address, data, amount, FOREIGN_GAS)]
        spender = address_word(self.address)
        allowed = self._ask_token(terms.token, "allowance(address,address)", address_word(terms.payer), spender)
        # USDT and its like change an allowance only from or to zero.
        steps = [] if allowed >= amount else [0, amount] if allowed else [amount]
        approvals = [abi.words_call("approve(address,uint256)", spender, word(step)) for step in steps]
        return [
            *(Call(terms.token, step, 0, FOREIGN_GAS) for step in approvals),
            Call(self.address, data, 0, FOREIGN_GAS),
        ]

    def pay(self, escrow: Proven[EscrowTerms], payout: Payout, signature: Signature) -> Receipt | None:
        """A computed payout, a refund that the payee grants, or the arbiter's ruling."""
        if self._reached(escrow, payout):
            return None
        return self._change(calls.pay(escrow, payout, signature), "nothing-to-move")

    def settle(
        self, version: Version, escrow: Proven[EscrowTerms], settlement: Settlement, signatures: Sequence[Signature]
    ) -> Receipt | None:
        if self._reached(escrow, settlement):
            return None
        return self._change(calls.settle(version, escrow, settlement, signatures), "nothing-to-move")

    def _reached(self, escrow: Proven[EscrowTerms], payout: Payout) -> bool:
        account = self.account(escrow.agreement, escrow.item)
        return account.paid >= payout.total_paid and account.refunded >= payout.total_refunded

    def postpone(self, escrow: Proven[EscrowTerms], signature: Signature) -> Receipt | None:
        return self._change(calls.postpone(escrow, signature), "already-postponed")

    def refund(self, escrow: Proven[EscrowTerms]) -> Receipt | None:
        """After the long-stop date, credits the rest to the payer."""
        return self._change(calls.refund(escrow), "nothing-to-move")

    def withdraw(self, owner: Address, token: Address = NATIVE) -> Receipt | None:
        """Sends the owner's credit to the owner."""
        if not self.credit(owner, token):
            return None
        return self._change(calls.withdraw(owner, token), "nothing-to-move", gas=FOREIGN_GAS)

    def fund(self, address: Address, amount: int) -> None:
        """Gives an address coins of the embedded chain. A deposit there needs no such step."""
        self.send_as(ZERO_ADDRESS, Call(address, value=amount))

    def send_as(self, sender: Address, call: Call) -> Receipt:
        """Sends from any address of the embedded chain, without its key. The caller must know who is asking."""
        if not isinstance(self.node, EmbeddedNode):
            raise refusal("NotEmbedded")
        try:
            return self.node.mine(from_hex(sender, 20), call)
        except RevertedError as error:
            raise explain(error.data) from None

    def create(self, code: bytes, key: bytes | None = None) -> Address:
        """Deploys any contract, such as a hook. `code` ends with the constructor's arguments."""
        created = self.send(Call(None, code), key).created
        if created is None:
            raise refusal("Failed")
        return created

    def send(self, call: Call, key: bytes | None = None) -> Receipt:
        """Sends any transaction, from `key` or else from the relayer."""
        try:
            (outcome,) = self.node.send([self.node.prepare(call, key)], key)
        except RevertedError as error:
            outcome = error
        if isinstance(outcome, RevertedError):
            raise explain(outcome.data)
        return outcome

    def _change(self, data: bytes, *done: str, gas: int = MAX_GAS) -> Receipt | None:
        """`done` are the refusals which mean that someone has made this change already."""
        try:
            return self.send(Call(self.address, data, gas=gas))
        except Refused as error:
            if error.code in done:
                return None
            raise
