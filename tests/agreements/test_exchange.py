import json
from base64 import b64decode, b64encode

import pytest
from msgspec.structs import replace

from aiascg.document import read_text
from aiascg.model import codec
from aiascg.model.evm import address_of, keccak
from aiascg.sealing.contract import Contract
from aiascg.sealing.parcel import Parcel
from aiascg.workflow.amending import amend
from aiascg.workflow.attachments import attachments, save_attachments
from aiascg.workflow.deposits import deposit
from aiascg.workflow.drafting import draft, edit
from aiascg.workflow.evidence import submit_evidence
from aiascg.workflow.exchange import export, pack
from aiascg.workflow.importing import import_
from aiascg.workflow.publishing import publish
from aiascg.workflow.questions import open_questions
from aiascg.workflow.showing import show
from aiascg.workflow.signing import sign
from aiascg.workflow.status import status
from aiascg.workspace import drafts
from tests.agreements.helpers import contents, entries, held, norm, refused, told
from tests.agreements.test_evidence import PANEL
from tests.support.agreements import ESCROW, PROSE, SALE, drafted, published

COUNTER = "2 [Shipment]: [Seller] shall ship [saffron], by 1 April 2027."
ORIGINAL = "2 [Shipment]: [Seller] shall ship [saffron], by 20 April 2027."


def sides(stage, text=SALE, theirs=("buyer",)):
    """The seller drafts. Only the other workspace holds the keys in `theirs`."""
    seller, buyer = stage.workspace("seller"), stage.workspace("buyer", keys=theirs)
    drafted(seller, text, addresses={key: buyer.keys.address(key) for key in theirs})
    return seller, buyer


def send(source, target):
    return import_(target, codec.encode(pack(source, "deal")))


def signed(stage, *arguments):
    seller, buyer = sides(stage, *arguments)
    sign(seller, "deal", "seller")
    send(seller, buyer)
    sign(buyer, "deal", "buyer")
    send(buyer, seller)
    return seller, buyer


def revisions(workspace):
    with workspace.store.read() as db:
        return len(drafts.numbers(db, "deal"))


@pytest.mark.parametrize("publisher", [0, 1])
def test_both_sign_an_unsigned_draft_at_once_and_either_publishes(stage, publisher):
    both = seller, buyer = sides(stage)
    assert send(seller, buyer).new_revision
    sign(buyer, "deal", "buyer")
    sign(seller, "deal", "seller")
    ours, theirs = both[publisher], both[1 - publisher]
    assert len(send(theirs, ours).signed) == 2
    assert not send(theirs, ours).changed
    agreement = publish(ours, "deal").agreement
    if not stage.node:
        send(ours, theirs)
    assert status(theirs, "deal").agreement == agreement
    assert not publish(theirs, "deal").changed
    assert revisions(seller) == revisions(buyer) == 1


def test_a_counter_proposal_is_a_new_revision_and_an_old_file_does_not_undo_it(embedded):
    seller, buyer = sides(embedded)
    sign(seller, "deal", "seller")
    first = codec.encode(pack(seller, "deal"))
    import_(buyer, first)
    edit(buyer, "deal", readings=COUNTER)
    assert "stays the latest" in told(import_(buyer, first))
    sign(buyer, "deal", "buyer")
    back = send(buyer, seller)
    assert (back.revision, back.new_revision, [who.en for who in back.signed]) == (2, True, ["Buyer"])
    refused("not-signed", publish, seller, "deal")

    edit(seller, "deal", readings=ORIGINAL)
    again = send(seller, buyer)
    assert (again.revision, [who.en for who in again.signed]) == (3, ["Seller"])
    assert not send(seller, buyer).changed


def test_a_signature_on_an_earlier_revision_does_not_travel(embedded):
    seller, _ = sides(embedded)
    sign(seller, "deal", "seller")
    edit(seller, "deal", readings=COUNTER)
    assert pack(seller, "deal").signed == ()


def test_the_other_side_gives_evidence_after_publication(stage):
    seller, buyer = signed(stage, SALE + ESCROW)
    publish(buyer, "deal")
    stage.fund(buyer, "buyer")
    deposit(buyer, "deal", "buyer")
    send(buyer, seller)
    stage.move_to("2027-04-20T10:00")
    given = submit_evidence(seller, "deal", "2", "seller", files=[("bill.pdf", b"bill")])
    assert "Seller attested “Shipment”" in told(given)
    assert given.state == ("recorded" if stage.node else "signed")
    assert not submit_evidence(seller, "deal", "2", "seller", files=[("bill.pdf", b"bill")]).changed
    stage.move_to("2027-04-22T10:00")
    send(seller, buyer)
    send(seller, buyer)
    assert (entries(buyer), norm(buyer, "Shipment").state) == (3, "met")
    assert [file.data for _, file in attachments(buyer, "deal")] == [b"bill"]
    submit_evidence(buyer, "deal", "2", "buyer")
    send(buyer, seller)
    assert held(seller) == ("0.00", "76543.21", "0.00")
    assert status(seller, "deal", at="2027-05-01").norms == status(buyer, "deal", at="2027-05-01").norms


def test_an_export_too_large_to_import_leaves_out_its_oldest_attachments(embedded, monkeypatch, tmp_path):
    monkeypatch.setattr("aiascg.workflow.exchange._ROOM_FOR_ATTACHMENTS", 15_000)
    seller, buyer = signed(embedded)
    publish(seller, "deal")
    for name in ("old.pdf", "new.pdf"):
        submit_evidence(seller, "deal", "2", "seller", files=[(name, name.encode() * 1500)])
    assert "it lacks" in told(export(seller, "deal", tmp_path / "deal.json"))
    import_(buyer, tmp_path / "deal.json")
    refused("content-missing", save_attachments, buyer, "deal", tmp_path / "files")
    assert [path.name[-7:] for path in (tmp_path / "files").iterdir()] == ["new.pdf"]


def test_k_of_n_signatures_meet_across_workspaces(stage):
    seller, buyer = signed(stage, SALE + PANEL, ("buyer", "lab-b"))
    publish(seller, "deal")
    send(seller, buyer)
    submit_evidence(seller, "deal", "Moisture", "lab-a", value="5.5")
    submit_evidence(buyer, "deal", "Moisture", "lab-b", value="5.50")
    assert "Lab A, Lab B attested" in told(send(buyer, seller))


def test_an_amendment_is_signed_in_two_workspaces(stage):
    seller, buyer = signed(stage)
    publish(seller, "deal")
    send(seller, buyer)
    edit(buyer, "deal", readings=COUNTER)
    amend(buyer, "deal", "buyer")
    send(buyer, seller)
    assert amend(seller, "deal", "seller").state == "recorded"
    send(seller, buyer)
    assert norm(buyer, "Shipment").due.day == 1
    assert status(buyer, "deal").entries == 2


def test_an_arbiter_catches_up_with_an_amendment_that_it_did_not_sign(on_anvil):
    parties, arbiter = sides(on_anvil, SALE + ESCROW, ("arbiter",))
    for party in ("seller", "buyer"):
        sign(parties, "deal", party)
    publish(parties, "deal")
    send(parties, arbiter)
    edit(parties, "deal", readings=COUNTER)
    for party in ("seller", "buyer"):
        amend(parties, "deal", party)
    refused("content-missing", status, arbiter, "deal")
    send(parties, arbiter)
    assert norm(arbiter, "Shipment").due.day == 1


def test_if_both_publish_on_embedded_chains_the_one_in_use_prevails(embedded):
    seller, buyer = signed(embedded)
    assert publish(seller, "deal").agreement == publish(buyer, "deal").agreement
    submit_evidence(seller, "deal", "2", "seller")
    embedded.move_to("2027-05-01T10:00")
    send(seller, buyer)
    assert norm(buyer, "Shipment").state == "met"
    assert submit_evidence(buyer, "deal", "1", "buyer").state == "signed"


def test_evidence_that_an_amendment_overtook_on_its_way_is_reported_to_its_signer(embedded):
    seller, buyer = signed(embedded)
    publish(seller, "deal")
    send(seller, buyer)
    edit(buyer, "deal", remove=["Rejection"])
    amend(buyer, "deal", "buyer")
    send(buyer, seller)
    amend(seller, "deal", "seller")
    submit_evidence(buyer, "deal", "4", "buyer")
    assert "was not recorded" in told(send(seller, buyer))
    assert not any("not on the chain" in note for note in status(buyer, "deal").notes)


def test_confidential_by_default_an_export_holds_nothing_of_earlier_revisions(embedded):
    seller, _ = sides(embedded)
    draft(seller, read_text(PROSE.replace("12,345.67", "9,876.54")), name="deal")
    edit(seller, "deal", add="1 [Our floor price] means USD 8,000.00.")
    edit(seller, "deal", remove=["Our floor price"])
    draft(seller, read_text(PROSE), name="deal")
    parcel = pack(seller, "deal")
    assert [secret for secret in (b"floor", b"9,876") if secret in codec.encode(parcel)] == []
    assert [question.id for question in open_questions(parcel.draft)] == ["1-changed"]


def test_confidential_by_default_an_answer_that_was_overruled_does_not_travel(embedded):
    seller = embedded.workspace()
    prose = read_text(PROSE.replace("USD 12,345.67", "USD ______"))
    (blank,) = draft(seller, prose, name="deal").questions
    edit(seller, "deal", answers={blank.id: "USD 9,876.54"})
    assert b"9876.54" in codec.encode(pack(seller, "deal"))
    first = show(seller, "deal", clauses=["1"]).clauses[0].readings[0].text
    edit(seller, "deal", readings=first.replace("9,876.54", "11,000.00"))
    parcel = pack(seller, "deal")
    assert (b"876.54" in codec.encode(parcel), open_questions(parcel.draft)) == (False, ())


def test_terms_that_a_file_does_not_show_do_not_come_in_with_the_next_edit(embedded):
    seller, buyer = sides(embedded)
    shown = pack(seller, "deal")
    edit(seller, "deal", readings=COUNTER)
    hidden = pack(seller, "deal").draft.decisions
    import_(buyer, codec.encode(replace(shown, draft=replace(shown.draft, decisions=hidden))))
    (change,) = edit(buyer, "deal", zone="Europe/Berlin").changes
    assert "Berlin" in change.en


def test_a_name_that_is_taken_is_not_overwritten(embedded):
    seller, buyer = sides(embedded)
    published(buyer, SALE.replace("USD 12,345.67", "USD 1.00"))
    parcel = codec.encode(pack(seller, "deal"))
    refused("name-taken", import_, buyer, parcel)
    assert import_(buyer, parcel, name="saffron").name == import_(buyer, parcel).name == "saffron"


def resealed(change):
    def tamper(parcel):
        sealed = change(Contract.decode(parcel.proposal).sealed)
        return replace(parcel, proposal=Contract(sealed).data, signed=())

    return tamper


def with_a_hidden_attester(sealed):
    leaves = sealed.wiring.leaves
    gates = (replace(leaves.gates[0], attesters=(address_of(keccak(b"thief")),), threshold=1), *leaves.gates[1:])
    return replace(sealed, wiring=replace(sealed.wiring, leaves=replace(leaves, gates=gates)))


def with_a_forged_signature(parcel):
    (only,) = parcel.signed
    forged = replace(only.signatures[0], deadline=only.signatures[0].deadline + 1)
    return replace(parcel, signed=(replace(only, signatures=(forged,)),))


def in_the_draft(old, new):
    return lambda parcel: Parcel.decode(codec.encode(parcel).replace(old, new, 1), "test")


TAMPERINGS = {
    "gates are not": resealed(with_a_hidden_attester),
    "readings are not": resealed(lambda s: replace(s, readings=s.readings | {"zh": s.readings["zh"][1:]})),
    "UTC offsets": resealed(lambda s: replace(s, zone=replace(s.zone, changes=()))),
    "do not belong": resealed(lambda s: replace(s, prose=replace(s.prose, text=s.prose.text.replace("10 M", "11 M")))),
    "not genuine": with_a_forged_signature,
    "clauses are not": in_the_draft(b"ship the saffron", b"ship the paprika"),
    "attachment": lambda parcel: replace(
        parcel, content={"bafkreihdwdcefgh4dqkjv67uzcmw7ojee6xedzdetojuzjevtenxquvyku": b"x"}
    ),
}


@pytest.mark.parametrize("cause", TAMPERINGS)
def test_an_import_trusts_nothing(embedded, cause):
    seller, buyer = sides(embedded)
    sign(seller, "deal", "seller")
    parcel = TAMPERINGS[cause](pack(seller, "deal"))
    assert buyer.store
    before = contents(buyer)
    assert cause in refused("untrusted-import", import_, buyer, codec.encode(parcel))
    assert contents(buyer) == before


def test_a_forged_or_rewritten_history_is_refused(embedded):
    seller, buyer = signed(embedded)
    publish(seller, "deal")
    submit_evidence(seller, "deal", "2", "seller")
    honest = json.loads(codec.encode(pack(seller, "deal")))
    body = b64decode(honest["history"][1]["body"])

    def with_entry(**fields):
        return json.dumps(honest | {"history": [honest["history"][0], honest["history"][1] | fields]}).encode()

    refused("untrusted-import", import_, buyer, with_entry(body=b64encode(body[:50] + b"?" + body[51:]).decode()))
    refused("untrusted-import", import_, buyer, with_entry(time=honest["history"][1]["time"] * 1000))
    import_(buyer, with_entry())
    refused("history-rewritten", import_, buyer, with_entry(time=honest["history"][1]["time"] + 1))


def test_an_export_replaces_only_an_earlier_export(embedded, tmp_path):
    seller, buyer = sides(embedded)
    path = tmp_path / "deal.json"
    for only_copy in ("The contract.", f'{{"address":"0x{"ab" * 20}","crypto":{{}},"version":3}}'):
        path.write_text(only_copy)
        refused("file-exists", export, seller, "deal", path)
    path.unlink()
    for _ in range(2):
        export(seller, "deal", path)
    # As an editor on Windows saves it.
    path.write_text(json.dumps(json.loads(path.read_bytes()), indent=2), "utf-8-sig", newline="\r\n")
    assert import_(buyer, path).new_revision
