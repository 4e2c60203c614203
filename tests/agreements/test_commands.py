import json
import shlex

import pytest
from eth_account import Account

from aiascg.model.evm import address_of
from aiascg.workflow.signing import sign
from tests.agreements.helpers import contents, held, norm
from tests.agreements.test_signing import WALLET
from tests.support.agreements import ARBITER, ESCROW, PROSE, SALE, SIGNATURE, drafted, escrow, published
from tests.support.services import free_port
from tests.support.workspaces import make_workspace, run


# The commands use the host's clock, so no date here may pass.
def far(text):
    return text.replace("2027", "2097")


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with make_workspace(tmp_path / "workspace", keys=["stranger"]) as made:
        yield made


def command(workspace, line, **options):
    result = run(*shlex.split(line), workspace=workspace, **options)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_from_signing_to_the_payout(workspace, tmp_path):
    drafted(workspace, far(SALE + ESCROW))
    (tmp_path / "bill.pdf").write_bytes(b"%PDF bill of lading")
    for line in ("sign deal --as seller", "sign deal --as buyer", "publish deal", "escrow deposit deal --as buyer"):
        assert [json.loads(command(workspace, f"{line} --json"))["changed"] for _ in range(2)] == [True, False]
    hint = command(workspace, "evidence deal 2 --as seller --file bill.pdf").split("`")[1]
    assert "paid USD 76,543.21 to Seller" in command(workspace, hint.removeprefix("aiascg"))

    shown = json.loads(command(workspace, "status deal --json --lang zh --at 2097-03-11 --ics due.ics --csv sums.csv"))
    assert shown["at"] == "2097-03-11T23:59:59+08:00"
    advance = {
        "clause": "1",
        "bearer": "买方",
        "state": "breached",
        "provisional": False,
        "due": "2097-03-10T23:59:59+08:00",
        "amount": {"value": "12345.67", "currency": "USD"},
    }
    assert advance.items() <= shown["norms"][0].items()
    assert shown["norms"][1]["name"] == "装运"
    assert "12345.67" in (tmp_path / "sums.csv").read_text("utf-8-sig")
    assert (tmp_path / "due.ics").read_bytes().startswith(b"BEGIN:VCALENDAR")
    assert "paid USD 76,543.21" in command(workspace, "status deal")
    assert "bill.pdf" in command(workspace, "evidence deal")
    assert (tmp_path / command(workspace, "evidence deal --save files").strip()).read_bytes() == b"%PDF bill of lading"


def test_disputes_payouts_and_amendments(workspace):
    published(workspace, far(SALE + ARBITER + escrow(SIGNATURE)))
    for line, said in (
        ("escrow deposit deal --as buyer --amount 70000", "deposited USD 70,000.00"),
        ("evidence deal 2 --as seller --at 2026-01-05", "attested"),
        ("evidence deal 2 --as seller --correct --at 2026-01-06", "corrected"),
        ("evidence deal 2 --as buyer --object --note 'Not on board'", "disputed"),
        ("evidence deal 2 --as arbiter --rule uphold", "upheld"),
        ("evidence deal 1 --as seller --waive --lang zh", "放弃"),
        ("escrow pay deal --as buyer --amount 100", "paid USD 100.00"),
        ("escrow rule deal --as arbiter --pay 200 --refund 1", "returned USD 1.00"),
        ("escrow refund deal --as seller --amount 2", "returned USD 2.00"),
        ("escrow settle deal --as seller --pay 400", "Still to sign: Buyer"),
        ("escrow settle deal --as buyer --pay 400", "paid USD 400.00"),
        ("escrow postpone deal --as seller", "30 July 2097"),
        ("escrow withdraw deal --as seller", "Nothing is due"),
        ("escrow balance deal", "holds USD 69,297.00"),
        ("amend deal --as seller --party Seller=stranger", "Still to sign: Buyer"),
        ("amend deal", "Seller (new key)"),
        ("amend deal --as buyer", "in force"),
        ("escrow pay deal --as buyer", "paid USD 69,297.00"),
    ):
        assert said in command(workspace, line), line
    assert held(workspace) == ("0.00", "69997.00", "3.00")


def test_a_wallet_signs_through_a_file(workspace, tmp_path):
    drafted(workspace, addresses={"seller": address_of(WALLET)})
    sign(workspace, "deal", "buyer")
    for line in ("sign deal --as Seller", "evidence deal Shipment --as Seller"):
        command(workspace, f"{line} --typed-data typed.json")
        signed = Account.sign_typed_data(WALLET, full_message=json.loads((tmp_path / "typed.json").read_bytes()))
        command(workspace, f"{line} --signature {signed.signature.to_0x_hex()}")
        command(workspace, "publish deal")
    assert norm(workspace, "Shipment").performed


BAD_INPUT = {
    "sign nothing --as seller": "no contract named “nothing”",
    "sign draft --as banker": "neither a party nor a key",
    "sign draft --as stranger": "not the key of any party",
    "sign draft": "--as",
    "publish draft": "lacks the signature of Seller, Buyer",
    "status draft": "aiascg publish draft",
    "evidence draft 2 --as seller": "aiascg publish draft",
    "evidence deal 9.9 --as seller": "“9.9”",
    "evidence deal 5 --as seller": "Those that do",
    "evidence deal Shipmnt --as seller": "Did you mean “Shipment”",
    "evidence deal --as seller": "Name the clause",
    "evidence deal 4 --as seller": "That is for Buyer",
    "evidence deal 2 --as arbiter": "Arbiter cannot attest",
    "evidence deal 2 --as seller --at 2096-01-01": "after the time of recording",
    "evidence deal 2 --as seller --at 03/04/2026": "may be",
    "evidence deal 2 --as seller --at soon": "not a date",
    "evidence deal 1 --as buyer --value 'EUR 5'": "a sum in USD",
    "evidence deal 1 --as buyer --value -5": "cannot be",
    "evidence deal 2 --as seller --file missing.pdf": "missing.pdf cannot be read",
    "evidence deal 2 --as seller --file empty": "empty is empty",
    "evidence deal 2 --as seller --file .": "cannot be read",
    f"evidence deal 2 --as seller --note {'x' * 17_000}": "Put a long note in a file",
    "evidence deal 2 --as buyer --confirm": "Nothing of the kind is recorded",
    "evidence deal 2 --as buyer --confirm --object": "only one of",
    "evidence deal --as buyer --object --record 0xabcdef": "not the id of one record",
    "escrow deposit deal --as seller": "Only Buyer can deposit",
    "escrow deposit deal --as buyer --amount lots": "not a clear number",
    "escrow deposit deal --as buyer --amount 0": "above zero",
    "escrow pay deal --as buyer --amount 5": "holds USD 0.00",
    "escrow rule deal --as arbiter": "--pay, --refund",
    "amend deal --as seller": "is the one in force",
    "amend deal --as arbiter --party Seller=stranger": "does not sign amendments",
    "amend deal --as seller --party Seller=buyer": "one key of its own",
    "amend deal --as banker --party Seller=stranger": "neither a party nor a key",
    "status deal --at 2027-02-30": "not a date",
    "import missing.json": "missing.json cannot be read",
    "import empty": "not a contract that `aiascg export` wrote",
    "import binary": "not a contract that `aiascg export` wrote",
    "import prose.txt": "use `aiascg draft`",
    "import cut.json": "damaged",
    "import future.json": "Upgrade aiascg",
    "export deal nowhere/deal.json": "nowhere does not exist",
    "export deal prose.txt": "is kept",
    "export deal out.json --for Banker": "neither a party nor a key",
    "status deal --rpc NODE": "embedded chain",
    "sign draft --as seller --rpc NODE": "127.0.0.1",
}


def test_bad_input_names_its_cause_and_changes_nothing(workspace, tmp_path):
    published(workspace, far(SALE + ESCROW))
    drafted(workspace, name="draft")
    command(workspace, "export deal whole.json")
    whole = (tmp_path / "whole.json").read_bytes()
    files = {"empty": b"", "binary": bytes(range(256)), "prose.txt": PROSE.encode(), "cut.json": whole[:-50]}
    for name, data in (files | {"future.json": b'{"draft":{},"format":2}'}).items():
        (tmp_path / name).write_bytes(data)
    before, closed_port = contents(workspace), f"http://127.0.0.1:{free_port()}"

    for line, cause in BAD_INPUT.items():
        result = run(*shlex.split(line.replace("NODE", closed_port)), workspace=workspace)
        assert (result.exit_code, cause in result.stderr) == (2, True), f"{line[:80]}: {result.output}"
    for line in (
        "sign draft --as seller",
        "evidence deal 2 --as seller --file binary",
        "escrow deposit deal --as buyer",
        "amend deal --as seller --party Seller=stranger",
    ):
        result = run(*line.split(), workspace=workspace, env={"AIASCG_PASSPHRASE": "wrong"})
        assert (result.exit_code, "passphrase does not open" in result.stderr) == (2, True)
    assert contents(workspace) == before


def test_an_open_question_blocks_signing(workspace, tmp_path):
    (tmp_path / "sale.txt").write_text(PROSE.replace("by 20 April 2027", "by 03/04/2027"))
    for key in ("seller", "buyer"):
        workspace.keys.new(key, "a passphrase for tests")
    command(workspace, "draft sale.txt --name deal --party Seller=seller --party Buyer=buyer")
    result = run("sign", "deal", "--as", "seller", workspace=workspace)
    assert (result.exit_code, "questions are open" in result.stderr) == (2, True)
