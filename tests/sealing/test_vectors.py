"""What is sealed today must open, and hash the same, in every later version. Never regenerate these files."""

import hashlib
import json
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path

from aiascg.ipfs import cid_of
from aiascg.model import codec
from aiascg.model.evidence import Claim
from aiascg.model.expressions import Money
from aiascg.sealing import cipher, payloads
from aiascg.sealing.contract import Contract
from aiascg.sealing.mandate import mandate_for
from aiascg.sealing.sealer import differences

VECTORS = Path(__file__).parent / "vectors"
CLAIM = Claim("fee", reference="TT-1", at=datetime(2027, 3, 5, 9, tzinfo=UTC), value=Money(Decimal("12345.67"), "USD"))


def derived(contract):
    key, agreement = contract.key(1), contract.version.hash()
    return {
        "contract_hash": contract.hash,
        "gate_root": contract.tree.root,
        "agreement": agreement,
        "cid": cid_of(contract.encrypted),
        "salt_1": cipher.gate_salt(contract.sealed.secret, 1).hex(),
        "key_1": key.hex(),
        "claim": cipher.decrypt(key, "payload", payloads.encrypt_claim(key, "fee", CLAIM)).decode(),
        "payload": payloads.encrypt_claim(key, "fee", CLAIM).hex(),
        "attachment_cid": cid_of(payloads.encrypt_attachment(key, b"bill of lading")),
        "mandate_sha256": hashlib.sha256(codec.encode(mandate_for(contract, agreement, "name:Arbiter"))).hexdigest(),
    }


def test_format_1_keeps_its_hashes():
    contract = Contract.decode((VECTORS / "sealed-1.json").read_bytes())
    assert derived(contract) == json.loads((VECTORS / "derived-1.json").read_bytes())


def test_format_1_keeps_its_gates_and_readings():
    assert differences(Contract.decode((VECTORS / "sealed-1.json").read_bytes())) == []
