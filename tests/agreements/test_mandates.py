import json

from eth_account import Account

from aiascg.model.evm import address_of
from aiascg.workflow.attachments import attachments
from aiascg.workflow.deposits import deposit
from aiascg.workflow.exchange import export
from aiascg.workflow.importing import import_
from aiascg.workflow.mandated import attest, mandate_status
from aiascg.workflow.status import status
from tests.agreements.helpers import audited, contents, entries, held, refused, told
from tests.agreements.test_commands import command, far
from tests.agreements.test_evidence import PANEL
from tests.agreements.test_relaying import CARRIER
from tests.agreements.test_signing import WALLET
from tests.support.agreements import ARBITER, SALE, escrow, published
from tests.support.workspaces import make_workspace

WEIGHT = "2 [Weight] is a quantity in [kilogram] attested by [Carrier].\n"


def mandate_of(workspace, party):
    return export(workspace, "deal", workspace.path / f"{party}.mandate", party=party).path


def test_a_third_party_attests_by_hand_with_its_mandate_alone(stage):
    parties, carrier = stage.workspace(), stage.workspace("carrier", keys=["carrier"])
    if not stage.node:
        published(parties, CARRIER, addresses={"carrier": carrier.keys.address("carrier")})
        refused("chain-elsewhere", attest, carrier, mandate_of(parties, "Carrier"), "Loading")
        parties = carrier
    text = CARRIER + ARBITER + escrow("upon [Loading]")
    published(parties, text, addresses={"carrier": carrier.keys.address("carrier")})
    stage.fund(parties, "buyer")
    deposit(parties, "deal", "buyer")
    file = mandate_of(parties, "Carrier")
    assert [attest(carrier, file, "loading", at="2027-02-27").changed for _ in range(2)] == [True, False]
    assert held(parties) == ("0.00", "76543.21", "0.00")
    audited(parties)


def test_another_figure_takes_a_correction_which_keeps_what_it_leaves_out(embedded):
    workspace = embedded.workspace()
    published(workspace, CARRIER + WEIGHT)
    file = mandate_of(workspace, "Carrier")
    before = contents(workspace)
    assert "Loading, Weight" in refused("no-authority", attest, workspace, file, "2")
    refused("no-authority", attest, workspace, file, "Loading", action="object")
    refused("unknown-record", attest, workspace, file, "Weight", action="correct", value="1")
    refused("future-time", attest, workspace, file, "Loading", at="2027-06-01")
    refused("wrong-passphrase", attest, workspace, file, "Loading", files=[("a.pdf", b"a")], passphrase="wrong")
    assert contents(workspace) == before

    attest(workspace, file, "Weight", value="1,051.2 kg", at="2027-02-27", files=[("ticket.pdf", b"ticket")])
    assert "--correct" in refused("already-recorded", attest, workspace, file, "Weight", value="1052")
    for change in ({"value": "1052"}, {"at": "2027-02-26"}):
        assert [attest(workspace, file, "Weight", action="correct", **change).changed for _ in range(2)] == [1, 0]
    assert [record.standing for record in status(workspace, "deal").evidence] == ["corrected", "corrected", "final"]
    assert "(1,052 kilograms; 26 February 2027;" in mandate_status(workspace, file).records[-1].en
    assert [file.data for _, file in attachments(workspace, "deal")] == [b"ticket"]


def test_two_of_three_mandates_meet_in_one_workspace(embedded):
    workspace = embedded.workspace()
    published(workspace, SALE + PANEL)
    assert "needs 2" in told(attest(workspace, mandate_of(workspace, "lab-a"), "Moisture", value="5.50"))
    assert attest(workspace, mandate_of(workspace, "lab-c"), "Moisture", value="5.5").state == "recorded"


def test_the_evidence_command_takes_a_mandate_and_a_wallet(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with make_workspace(tmp_path / "workspace") as workspace:
        published(workspace, far(CARRIER), addresses={"carrier": address_of(WALLET)})
        command(workspace, "export deal carrier.json --for Carrier")
        assert "is a mandate" in refused("not-an-export", import_, workspace, "carrier.json")
        line = "evidence carrier.json Loading --at 2026-01-05"
        command(workspace, f"{line} --typed-data typed.json")
        signed = Account.sign_typed_data(WALLET, full_message=json.loads((tmp_path / "typed.json").read_bytes()))
        refused("bad-signature", attest, workspace, "carrier.json", "Loading", signature=signed.signature)
        command(workspace, f"{line} --signature {signed.signature.to_0x_hex()}")
        assert "Carrier attested “Loading” (5 January 2026" in command(workspace, "evidence carrier.json")
        assert entries(workspace) == 2
