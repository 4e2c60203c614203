"""What each escrow holds, and what may be executed now, from the history alone."""

from aiascg.model.gates import EscrowTerms, HookCall, Release
from aiascg.model.history import Account, Attested, HookCalled, account_after
from aiascg.sealing.ledger import Ledger


def accounts(ledger: Ledger) -> dict[int, Account]:
    """By number, for the contract now in force."""
    events = [line.event for line in ledger.lines if not isinstance(line.event, Attested)]
    return {number: account_after(events, leaf) for number, (leaf, _) in ledger.contract.escrows.items()}


def due(ledger: Ledger, now: int) -> list[Release | EscrowTerms | HookCall]:
    """Releases, then returns after the long-stop date, then hooks. Executing one can change which others are due."""
    leaves, held = ledger.contract.sealed.wiring.leaves, accounts(ledger)
    first = {line.event.gate: line.entry.time for line in reversed(ledger.lines) if isinstance(line.event, Attested)}
    called = {line.event.hook for line in ledger.lines if isinstance(line.event, HookCalled)}

    def releases(release: Release) -> bool:
        account, time = held[release.escrow.number], first.get(release.gate.number)
        return time is not None and time <= account.stop and account.paid < release.total and account.balance > 0

    def calls(hook: HookCall) -> bool:
        paid = hook.escrow is None or held[hook.escrow.number].paid >= hook.paid
        return hook.number not in called and paid and (hook.gate is None or hook.gate.number in first)

    returns = (leaf for leaf in leaves.escrows if held[leaf.number].balance and now > held[leaf.number].stop)
    return [*filter(releases, leaves.releases), *returns, *filter(calls, leaves.hooks)]
