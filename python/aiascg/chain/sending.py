"""Getting transactions into blocks: signed ahead, replaced when stuck, and never waited for without a limit.

Every call to the registry is safe to repeat, so when in doubt it is sent again.
"""

import re
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from aiascg.chain import transactions, wire
from aiascg.chain.node import MAX_GAS, Call, Policy, RevertedError
from aiascg.chain.nonces import Journal, owning
from aiascg.chain.rpc import NodeError, Rpc
from aiascg.chain.transactions import Fees
from aiascg.model.errors import InputError, ServiceError
from aiascg.model.evm import Address, Hex, address_of, keccak, to_hex

Outcome = dict[str, Any] | RevertedError

# The node has this transaction or a rival for its nonce, or wants more for it. Watching the nonce settles which.
_CONTESTED = re.compile("known|already|underpriced|nonce|replace|less than block base|fee ?cap|fee too low", re.I)
_NO_FUNDS = re.compile("insufficient (funds|balance)|enough funds|out ?of ?funds", re.I)
_MOST_FAILURES = 2


@dataclass
class _Flight:
    place: int
    call: Call
    nonce: int
    hashes: list[Hex] = field(default_factory=list)  # any of them may be the one that is mined


class Sender:
    """`account` is a private key, or the address of an account that the node has unlocked."""

    def __init__(
        self, rpc: Rpc, chain_id: int, account: bytes | Address, state_dir: Path | None, policy: Policy
    ) -> None:
        self._rpc, self._chain_id, self._state_dir, self._policy = rpc, chain_id, state_dir, policy
        self._key = None if isinstance(account, str) else account
        self._address = account if isinstance(account, str) else address_of(account)

    def prepare(self, call: Call, block: str = "latest") -> Call:
        """Rehearsed among pending transactions, a change that is merely waiting would look as if it had been made."""
        if call.ample:
            trial = replace(call, gas=min(call.gas, call.ample), ample=0)
            with suppress(NodeError, RevertedError):
                wire.rehearse(self._rpc, "eth_call", wire.request(trial, self._address), block)
                return trial
        try:
            needed = int(wire.rehearse(self._rpc, "eth_estimateGas", wire.request(call, self._address), block), 16)
        except NodeError as error:
            raise self._explained(error) from None
        except RevertedError as error:
            if not error.data and int(self._rpc("eth_getBalance", self._address, "latest"), 16) <= call.value:
                raise self._no_funds() from None
            raise
        # The state may change before it is mined, and unused gas is not charged.
        return replace(call, gas=min(call.gas, needed + needed // 4), ample=0)

    def send(self, calls: Sequence[Call]) -> list[Outcome]:
        """The receipt of each call, or why it fails."""
        outcomes: dict[int, Outcome] = {}
        failures = dict.fromkeys(range(len(calls)), 0)
        unsent = dict(enumerate(calls))
        with owning(self._state_dir, self._chain_id, self._address, self._policy.wait) as journal:
            deadline = time.monotonic() + self._policy.wait
            while unsent:
                nonces = journal.free_nonces(self._count("latest"), self._count("pending"))
                flights = [_Flight(place, call, next(nonces)) for place, call in unsent.items()]
                self._fly(flights, journal, deadline)
                unsent = {}
                for flight in flights:
                    receipt = self._receipt(flight)
                    if receipt and int(receipt["status"], 16):
                        outcomes[flight.place] = receipt
                        continue
                    # It failed in its block or lost its nonce to another. A rehearsal says whether it is still wanted.
                    failures[flight.place] += bool(receipt)
                    try:
                        again = self.prepare(replace(flight.call, gas=min(MAX_GAS, 2 * flight.call.gas)))
                        if failures[flight.place] == _MOST_FAILURES:
                            raise RevertedError(b"")
                        unsent[flight.place] = again
                    except RevertedError as error:
                        outcomes[flight.place] = error
        return [outcomes[place] for place in range(len(calls))]

    def _fly(self, flights: list[_Flight], journal: Journal, deadline: float) -> None:
        """Returns once every flight's nonce is used, by whichever transaction."""
        waiting, next_offer, pause = flights, 0.0, 0.005
        while waiting:
            if time.monotonic() > deadline:
                raise self._timed_out(waiting[0])
            if time.monotonic() >= next_offer:
                self._offer(waiting, journal)
                next_offer = time.monotonic() + self._policy.replace_after
            else:
                time.sleep(pause)
                pause = min(2 * pause, 2, self._policy.replace_after / 4)
            mined = self._count("latest")
            waiting = [flight for flight in waiting if flight.nonce >= mined]
        for flight in flights:
            journal.fees.pop(flight.nonce, None)
        journal.save()

    def _offer(self, flights: list[_Flight], journal: Journal) -> None:
        """At the cap this sends the same bytes again, which brings back a transaction that the node dropped."""
        cap = self._policy.max_fee_per_gas
        least, fees = transactions.market(self._rpc, cap)
        if least > cap and not flights[0].hashes:
            raise ServiceError(
                "fee-above-cap",
                f"Gas costs {least / 1e9:g} gwei, above the cap of {cap / 1e9:g}. Try later, or raise max_fee_gwei.",
                f"燃料费为 {least / 1e9:g} gwei，高于上限 {cap / 1e9:g}。请稍后重试，或调高 max_fee_gwei。",
            )
        earlier = dict(journal.fees)
        journal.fees |= {flight.nonce: fees.replacing(earlier.get(flight.nonce), cap) for flight in flights}
        journal.save()
        for place, flight in enumerate(flights):
            try:
                self._broadcast(flight, journal.fees[flight.nonce])
            except NodeError as error:
                if _CONTESTED.search(error.reason) and not _NO_FUNDS.search(error.reason):
                    continue
                # These never entered the pool, so retries must not keep raising their fees.
                for unsent in flights[place:]:
                    del journal.fees[unsent.nonce]
                journal.fees = earlier | journal.fees
                journal.save()
                raise self._explained(error) from None

    def _broadcast(self, flight: _Flight, fees: Fees) -> None:
        if self._key is None:
            request = wire.request(flight.call, self._address) | fees.as_json() | {"nonce": hex(flight.nonce)}
            flight.hashes.append(self._rpc("eth_sendTransaction", request))
        else:
            raw = transactions.signed(flight.call, self._chain_id, flight.nonce, fees, self._key)
            flight.hashes.append(to_hex(keccak(raw)))
            self._rpc("eth_sendRawTransaction", to_hex(raw))

    def _receipt(self, flight: _Flight) -> dict[str, Any] | None:
        """A node may count a nonce a moment before it serves the receipt."""
        for pause in (0, 0.05, 0.2, 0.75):
            time.sleep(pause)
            for transaction in dict.fromkeys(reversed(flight.hashes)):
                if (found := self._rpc("eth_getTransactionReceipt", transaction)) and found["blockNumber"]:
                    return dict(found)
        return None

    def _count(self, block: str) -> int:
        return int(self._rpc("eth_getTransactionCount", self._address, block), 16)

    def _explained(self, error: NodeError) -> Exception:
        return self._no_funds() if _NO_FUNDS.search(error.reason) else error

    def _no_funds(self) -> InputError:
        return InputError(
            "no-funds",
            f"{self._address} has too few coins on chain {self._chain_id} for this transaction. Fund it first.",
            f"{self._address} 在链 {self._chain_id} 上的余额不足以发送此交易。请充值后重试。",
        )

    def _timed_out(self, flight: _Flight) -> ServiceError:
        name, wait = flight.hashes[-1] if flight.hashes else f"#{flight.nonce}", self._policy.wait
        return ServiceError(
            "not-mined",
            f"Transaction {name} was not mined within {wait:g} s. It still may be; running this again is safe.",
            f"交易 {name} 未在 {wait:g} 秒内上链，之后仍可能上链。重新运行是安全的。",
        )
