"""How many records a second the audit checks, from a bundle's bytes to its statement.

The bundle is of a real published contract. Its records are signed part payments, appended off the chain in the
registry's format, since an EVM would take far longer to record them than the audit takes to check them.
"""

import argparse
import json
import time
from decimal import Decimal
from pathlib import Path
from tempfile import TemporaryDirectory

import aiascg
from aiascg.audit import bundle
from aiascg.audit.verifier import verify
from aiascg.model import codec, typed_data
from aiascg.model.evidence import Claim
from aiascg.model.evm import from_hex, to_hex
from aiascg.model.expressions import Money
from aiascg.model.history import ATTESTED, Entry, head_of
from aiascg.model.terms import Norm
from aiascg.sealing import payloads
from aiascg.workflow.agreement import open_agreement

CONTRACT = "1. The Buyer shall pay USD 9,000,000 to the Seller by 20 April 2040."
PASSPHRASE = "benchmark"


def long_bundle(workspace: aiascg.Workspace, records: int) -> bytes:
    ledger = open_agreement(workspace, "deal").ledger
    contract, first, key = ledger.contract, ledger.lines[0].entry, workspace.keys.unlock("buyer", PASSPHRASE)
    (debt,) = contract.terms.of_type(Norm)
    gate = next(g for g, meaning in contract.gates.values() if meaning.subject and g.attesters == (key.address,))
    entries = [first]
    for index in range(1, records + 1):
        claim = Claim(debt.name, reference=f"TT-{index}", value=Money(Decimal("7.31"), "USD"))
        payload = payloads.encrypt_claim(contract.key(gate.number), debt.name, claim)
        message = typed_data.Evidence(first.agreement, to_hex(gate.leaf()), payload)
        signature = typed_data.sign(contract.venue.domain, message, key.secret).data
        body = gate.number.to_bytes(4) + gate.leaf() + len(payload).to_bytes(4) + payload
        body += from_hex(key.address) + bytes(8) + len(signature).to_bytes(4) + signature
        entries.append(Entry(first.agreement, index, ATTESTED, first.time + 600 * index, body))
    head = head_of(entries)
    manifest = bundle.Manifest(bundle.BUNDLE_FORMAT, first.agreement, head.hash, head.count)
    history = {bundle.MANIFEST: codec.encode(manifest), bundle.HISTORY: bundle.history_bytes(entries)}
    return bundle.pack(bundle.collect(ledger, workspace.content.get) | history)


def records_per_second(packed: bytes, records: int) -> int:
    start = time.process_time()
    audit = verify(bundle.unpack(packed), lambda venue: None, packed=packed)
    seconds = time.process_time() - start
    assert audit.passed and audit.statement and len(audit.statement.evidence) == records
    return round(records / seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1_000, 10_000, 100_000])
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with TemporaryDirectory() as folder, aiascg.Workspace(folder, cheap_keys=True) as workspace:
        parties = {"Seller": "seller", "Buyer": "buyer"}
        for key in parties.values():
            aiascg.new_key(workspace, key, passphrase=PASSPHRASE)
        (file := Path(folder, "contract.txt")).write_text(CONTRACT)
        aiascg.draft(workspace, file, name="deal", parties=parties)
        for key in parties.values():
            aiascg.sign(workspace, "deal", key, passphrase=PASSPHRASE)
        aiascg.publish(workspace, "deal")
        rates = {size: records_per_second(long_bundle(workspace, size), size) for size in options.sizes}
    lines = (f"{size:>7,} records: {rate:,} a second" for size, rate in rates.items())
    print(json.dumps({"records_per_second": rates}) if options.json else "\n".join(lines))


if __name__ == "__main__":
    main()
