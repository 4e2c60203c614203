import hashlib
import re
import sqlite3
from contextlib import closing
from decimal import Decimal

from aiascg.model import codec
from aiascg.model.evm import from_hex, keccak
from aiascg.workflow.agreement import open_agreement
from aiascg.workflow.amending import amend
from aiascg.workflow.deposits import deposit
from aiascg.workflow.evidence import submit_evidence
from aiascg.workflow.exchange import mandate
from aiascg.workflow.payouts import pay_out
from tests.agreements.helpers import COIN
from tests.support.agreements import ESCROW, PROSE, SALE, drafted, published

SURVEY = "+ [Surveyor] is a third party.\n2 [Purity] is a number attested by [Surveyor].\n"
BILL = b"Bill of lading MSKU-90417, vessel Aurelia"


def all_that_is_public(stage, workspace):
    """Calldata, logs, stored blocks and content."""
    found = [path.read_bytes() for path in workspace.path.glob("content/*")]
    if node := stage.node:
        for number in range(int(node.rpc("eth_blockNumber"), 16) + 1):
            found += [
                from_hex(each["input"]) for each in node.rpc("eth_getBlockByNumber", hex(number), True)["transactions"]
            ]
        for log in node.rpc("eth_getLogs", {"fromBlock": "0x0"}):
            found += map(from_hex, (log["data"], *log["topics"]))
    for path in workspace.path.glob("chains/*.sqlite"):
        with closing(sqlite3.connect(path)) as db:
            tables = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
            cells = (cell for table in tables for row in db.execute(f"SELECT * FROM {table}") for cell in row)
            found += [cell if isinstance(cell, bytes) else str(cell).encode() for cell in cells]
    return b"\n".join(found)


def spellings(secret):
    """As it is, as hex, and as the hashes that a guess could be tested against."""
    forms = [secret, keccak(secret), hashlib.sha256(secret).digest()]
    return [*forms, *(form.hex().encode() for form in forms)]


def as_words(amount):
    return [int(Decimal(amount) * scale).to_bytes(32)[-16:] for scale in (100, 10**6, COIN)]


def test_confidential_by_default_only_escrowed_sums_are_public(stage):
    workspace, text = stage.workspace(), SALE + ESCROW + SURVEY
    published(workspace, text)
    stage.fund(workspace, "buyer")
    deposit(workspace, "deal", "buyer")
    submit_evidence(workspace, "deal", "1", "buyer", value="12,345.67", reference="TT-5520-Quillon")
    submit_evidence(workspace, "deal", "Purity", "surveyor", value="98.7654")
    submit_evidence(workspace, "deal", "2", "seller", files=[("aurelia.pdf", BILL)], note="Loaded at Bandar Abbas")
    pay_out(workspace, "deal", "buyer", pay=10, reference="goodwill gesture")
    drafted(workspace, text.replace("20 April", "21 April"))
    for party in ("seller", "buyer"):
        amend(workspace, "deal", party)
    submit_evidence(workspace, "deal", "2", "buyer")

    public, running = all_that_is_public(stage, workspace), open_agreement(workspace, "deal")
    said = "12,345.67 12345.67 98.7654 TT-5520-Quillon aurelia.pdf Bandar goodwill 卖方 装运"
    words = {*re.findall(r"[A-Za-z]{6,}", PROSE + text), *said.split(), *running.contract.terms.glossary}
    whole = [PROSE.encode(), BILL, codec.encode(running.contract.terms), running.deal.secret]
    secrets = [form for secret in (*(word.encode() for word in words), *whole) for form in spellings(secret)]
    assert [secret for secret in (*secrets, *as_words("12345.67")) if secret in public] == []
    assert as_words("76543.21")[-1] in public


def test_confidential_by_default_a_mandate_shows_only_its_own_gates(embedded):
    workspace = embedded.workspace()
    published(workspace, SALE + ESCROW + SURVEY)
    submit_evidence(workspace, "deal", "2", "seller")
    given, running = mandate(workspace, "deal", "Surveyor"), open_agreement(workspace, "deal")
    (brief,) = given.briefs
    assert brief.claim(running.ledger.lines[1].event.message.payload) is None
    hidden = (
        b"Zafran",
        b"Shipment",
        b"12345",
        b"76543",
        codec.encode(running.deal.secret),
        running.contract.hash.encode(),
    )
    assert [each for each in hidden if each in codec.encode(given)] == []
    assert str(running.deal.secret) not in repr((running.deal, running.contract.sealed, given))
