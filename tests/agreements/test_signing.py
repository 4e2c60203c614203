import pytest
from eth_account import Account

from aiascg.model import codec
from aiascg.model.evm import address_of, keccak
from aiascg.sealing.contract import Contract
from aiascg.workflow.agreement import open_agreement
from aiascg.workflow.drafting import edit
from aiascg.workflow.evidence import prepare_evidence
from aiascg.workflow.exchange import pack
from aiascg.workflow.importing import import_
from aiascg.workflow.publishing import publish
from aiascg.workflow.requests import accept_signature
from aiascg.workflow.signing import prepare_signing, sign
from tests.agreements.helpers import entries, norm, refused, told
from tests.support.agreements import ARBITER, PROSE, SALE, drafted, escrow, published

WALLET = keccak(b"a wallet that we do not hold")


def wallet_signs(request, key=WALLET):
    """Through another implementation of EIP-712."""
    return Account.sign_typed_data(key, full_message=request.typed_data).signature.to_0x_hex()


def test_nothing_without_authority_all_must_sign_before_publishing(stage):
    workspace = stage.workspace()
    drafted(workspace)
    assert "Seller, Buyer" in refused("not-signed", publish, workspace, "deal")
    assert [who.en for who in sign(workspace, "deal", "seller").waiting_for] == ["Buyer"]
    assert "of Buyer." in refused("not-signed", publish, workspace, "deal")
    assert sign(workspace, "deal", "买方").waiting_for == ()
    first, again = publish(workspace, "deal"), publish(workspace, "deal")
    assert (first.changed, again.changed, again.agreement) == (True, False, first.agreement)
    assert not sign(workspace, "deal", "seller").changed
    assert entries(workspace) == 1


def test_the_published_cid_opens_to_the_signed_contract(stage):
    workspace = stage.workspace()
    published(workspace)
    running = open_agreement(workspace, "deal")
    message = running.ledger.lines[0].event.message
    assert Contract.decrypt(workspace.content.get(message.cid), running.deal.secret).hash == message.contract_hash


def test_signatures_expire_and_can_be_renewed(stage):
    workspace = stage.workspace()
    drafted(workspace)
    sign(workspace, "deal", "seller", valid_days=2)
    sign(workspace, "deal", "buyer")
    assert not sign(workspace, "deal", "seller").changed
    stage.move_to("2027-03-04T00:00:01")
    assert "Seller" in refused("signature-expired", publish, workspace, "deal")
    assert sign(workspace, "deal", "seller").changed
    assert publish(workspace, "deal").changed


def test_an_edit_voids_the_signatures_and_says_so(embedded):
    workspace = embedded.workspace()
    drafted(workspace)
    for party in ("seller", "buyer"):
        sign(workspace, "deal", party)
    revised = edit(workspace, "deal", readings="2 [Shipment]: [Seller] shall ship [saffron], by 21 April 2027.")
    assert [who.en for who in revised.voided] == ["Seller", "Buyer"]
    refused("not-signed", publish, workspace, "deal")


@pytest.mark.parametrize(
    ("code", "added", "addresses"),
    [
        ("missing-key", ARBITER, {"arbiter": None}),
        ("shared-key", "", dict.fromkeys(("seller", "buyer"), address_of(WALLET))),
        ("missing-wording", "+ The parties sign in English and Chinese, and the English text prevails.", {}),
        ("invalid-terms", "5 [Fee]: upon [Nothing], [Buyer] shall pay USD 1.00 to [Seller], within 2 days.", {}),
        ("cannot-seal", ARBITER + escrow(cap="USD 76,543.21", decimals=1), {}),
    ],
)
def test_terms_that_cannot_be_signed(embedded, code, added, addresses):
    workspace = embedded.workspace()
    drafted(workspace, SALE + added, addresses=addresses)
    refused(code, sign, workspace, "deal", "Buyer")


def test_signing_shows_open_findings_even_if_the_senders_draft_hides_them(embedded):
    seller, buyer = embedded.workspace("seller"), embedded.workspace("buyer", keys=["buyer"])
    prose = PROSE.replace("of Singapore", "of Singapore, subject to Clause 9")
    assert drafted(seller, prose=prose, addresses={"buyer": buyer.keys.address("buyer")}).analysis.hml == {}
    import_(buyer, codec.encode(pack(seller, "deal")))
    assert "clause 9" in told(sign(buyer, "deal", "buyer")).lower()


def test_a_third_party_does_not_sign(embedded):
    workspace = embedded.workspace()
    drafted(workspace, SALE + ARBITER)
    refused("not-a-signatory", sign, workspace, "deal", "arbiter")


def test_a_wallet_signs_the_contract_and_its_evidence(stage):
    workspace = stage.workspace()
    drafted(workspace, addresses={"seller": address_of(WALLET)})
    assert "--typed-data" in refused("wrong-key", sign, workspace, "deal", "Seller")
    refused("no-such-request", accept_signature, workspace, "deal", "0x" + "11" * 65, party="Seller")
    request = prepare_signing(workspace, "deal", "Seller")
    assert prepare_signing(workspace, "deal", "Seller") == request
    for wrong in (wallet_signs(request, keccak(b"another")), "0x12", "not hex"):
        refused("bad-signature", accept_signature, workspace, "deal", wrong, digest=request.digest)
    signature = wallet_signs(request)
    refused("no-such-request", accept_signature, workspace, "deal", signature, digest=request.digest, party="buyer")
    # A hardware wallet gives v as 0 or 1.
    assert accept_signature(
        workspace, "deal", f"{signature[:-2]}0{int(signature[-2:], 16) - 27}", party="Seller"
    ).changed
    assert not prepare_signing(workspace, "deal", "Seller").needed
    sign(workspace, "deal", "buyer")
    publish(workspace, "deal")

    request = prepare_evidence(workspace, "deal", "2", "Seller", files=[("bill.pdf", b"bill")])
    assert entries(workspace) == 1
    for changed in (True, False):
        assert accept_signature(workspace, "deal", wallet_signs(request), digest=request.digest).changed == changed
    assert norm(workspace, "Shipment").state == "met"


def test_signatures_for_the_embedded_chain_do_not_serve_a_node(on_anvil):
    offline = on_anvil.workspace(rpc=None)
    drafted(offline)
    for party in ("seller", "buyer"):
        sign(offline, "deal", party)
    online = on_anvil.workspace()
    refused("wrong-chain", publish, online, "deal")
    assert "does not count" in told(sign(online, "deal", "seller"))
    refused("not-signed", publish, online, "deal")
    sign(offline, "deal", "buyer")
    assert "chain 31337" in told(publish(offline, "deal"))


def test_a_relayer_key_pays_for_gas(on_anvil):
    workspace = on_anvil.workspace(keys=["gas"], relayer="gas")
    on_anvil.fund(workspace, "gas")
    published(workspace)
    assert on_anvil.node.rpc("eth_getTransactionCount", workspace.keys.address("gas"), "latest") == "0x2"
