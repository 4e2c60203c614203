"""Deploy the registry with Brownie.

brownie run deploy --network anvil                  # from the node's first account
brownie run deploy main ACCOUNT --network NETWORK   # from one of `brownie accounts list`
"""

import json
from pathlib import Path

from brownie import Contract, accounts, chain

BUILT = Path(__file__).resolve().parents[1] / "python/aiascg/chain/built/Registry.json"


def main(account: str | None = None) -> Contract:
    """Sends the package's own bytecode. Brownie's build adds metadata, so aiascg would not know its code hash."""
    built = json.loads(BUILT.read_text())
    sender = accounts.load(account) if account else accounts[0]
    receipt = sender.transfer(data=built["creation"])
    registry = Contract.from_abi("Registry", receipt.contract_address, built["abi"], owner=sender)
    print(f"Registry {registry.address} on chain {chain.id}, in block {registry.deployment()[0]}")
    return registry
