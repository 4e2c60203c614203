"""Gas of the registry's calls from real receipts, beside the Ethereum Attestation Service (EAS).

    python benchmarks/gas.py [--json]

After `npm install` it runs on Anvil and measures EAS too; otherwise it runs on the embedded chain.
"""

import argparse
import json
import sys
import tempfile
from contextlib import ExitStack
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from eth_abi import encode  # noqa: E402

from aiascg.chain import Call, Registry, abi  # noqa: E402
from aiascg.model.evidence import Claim  # noqa: E402
from aiascg.model.evm import ZERO_ADDRESS, address_word, from_hex, keccak  # noqa: E402
from aiascg.model.expressions import Money  # noqa: E402
from aiascg.sealing.payloads import encrypt_claim  # noqa: E402
from tests.support import deals, nodes  # noqa: E402

EAS = ROOT / "node_modules/@ethereum-attestation-service/eas-contracts/artifacts/contracts"
BATCH = 100
GATES = 32
HISTORY = 1000


def payload(number: int, note: str = "") -> bytes:
    """A bank transfer with its time, sum and reference, encrypted as the product does."""
    paid = Money(Decimal("95400.00"), "USD")
    claim = Claim("payment", reference=f"TT{number:08}", at=datetime(2027, 3, 5, 9, tzinfo=UTC), value=paid, note=note)
    return encrypt_claim(keccak(b"gate key"), "payment", claim)


def registry_gas(registry: Registry) -> dict[str, int]:
    sales = [deals.Deal(registry, gate_count=GATES, serial=number) for number in range(BATCH)]
    publish = max(sale.publish().gas_used for sale in sales)
    first = sales[0]

    def submit(pairs) -> int:
        items = [sale.evidence(sale.shipped, payload(number), deals.SELLER) for sale, number in pairs]
        return registry.submit(items).gas_used // len(items)

    figures = {
        "publish": publish,
        "submit": submit([(first, 0)]),
        "submit_batched": submit((sale, 1) for sale in sales),
        "submit_batched_one_agreement": submit((first, 2 + number) for number in range(BATCH)),
    }
    items = [sale.evidence(sale.shipped, payload(0, note="n" * 100), deals.SELLER) for sale in sales]
    figures["submit_long"] = registry.submit(items[:1]).gas_used
    figures["submit_long_batched"] = registry.submit(items[1:]).gas_used // len(items[1:])
    figures["long_payload_bytes"] = len(items[0].payload)
    for start in range(2 + BATCH, HISTORY, BATCH):
        submit((first, start + number) for number in range(BATCH))
    figures["submit_after_1000_records"] = submit([(first, 2 * HISTORY)])
    figures["deposit"] = first.deposit().gas_used
    registry.submit([first.evidence(first.passed, payload(0), deals.INSPECTOR)])
    figures["release"] = registry.execute(first.prove(first.release)).gas_used
    figures["withdraw"] = registry.withdraw(first.seller).gas_used
    figures["amend"] = first.amend(first.gates).gas_used
    return figures | {"payload_bytes": len(payload(0))}


def eas_gas(registry: Registry) -> dict[str, int]:
    """The same payload, with a recipient, and a reference to an attestation that stands for the agreement."""

    def code(name: str) -> bytes:
        return from_hex(json.loads((EAS / f"{name}.sol/{name}.json").read_text())["bytecode"])

    schemas = registry.create(code("SchemaRegistry"))
    service = registry.create(code("EAS") + address_word(schemas))
    registry.send(
        Call(schemas, abi.encode("register", ["string", "address", "bool"], ["bytes data", ZERO_ADDRESS, False]))
    )
    schema = keccak(b"bytes data" + bytes(21))
    fields = "(address,uint64,bool,bytes32,bytes,uint256)"

    def attestation(data: bytes, reference: bytes) -> tuple:
        return schemas, 0, False, reference, data, 0

    def attest(data: bytes, reference: bytes) -> tuple[int, bytes]:
        request = abi.encode("attest", [f"(bytes32,{fields})"], [(schema, attestation(data, reference))])
        receipt = registry.send(Call(service, request))
        (log,) = registry.node.rpc("eth_getTransactionReceipt", receipt.transaction)["logs"]
        return receipt.gas_used, from_hex(log["data"])

    _, agreement = attest(keccak(b"contract"), bytes(32))
    hashed = [attestation(keccak(payload(number)), agreement) for number in range(1, 1 + BATCH // 2)]
    batch = abi.encode("multiAttest", [f"(bytes32,{fields}[])[]"], [[(schema, hashed)]])
    return {
        "eas_attest": attest(encode(["bytes"], [payload(0)]), agreement)[0],
        "eas_attest_hash_only": attest(keccak(payload(0)), agreement)[0],
        # 100 of them would not fit in one transaction.
        "eas_attest_hash_only_batched": registry.send(Call(service, batch)).gas_used // len(hashed),
    }


def measure() -> dict[str, int | str]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        if not (ROOT / "node_modules/@foundry-rs/anvil").is_dir():
            return registry_gas(stack.enter_context(Registry.embedded(folder / "chain.db"))) | {"chain": "embedded"}
        node = stack.enter_context(nodes.anvil())
        registry = stack.enter_context(Registry.deploy(node.url, deals.RELAYER, folder))
        return registry_gas(registry) | (eas_gas(registry) if EAS.is_dir() else {}) | {"chain": "anvil"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    as_json = parser.parse_args().json
    figures = measure()
    print(json.dumps(figures) if as_json else "\n".join(f"{name:32}{value:>10}" for name, value in figures.items()))


if __name__ == "__main__":
    main()
