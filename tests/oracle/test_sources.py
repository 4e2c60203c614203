import json
import logging
import time
from datetime import datetime
from decimal import Decimal

import httpx
import pytest

from aiascg.model.expressions import Money
from aiascg.oracle.fetching import webhook_signature
from aiascg.oracle.server import serving
from aiascg.workflow.attachments import attachments
from aiascg.workflow.connection import open_registry
from aiascg.workflow.deposits import deposit
from aiascg.workflow.escrow import Chosen
from aiascg.workflow.escrow_view import escrow_balance
from aiascg.workflow.evidence import submit_evidence
from aiascg.workflow.oracles import open_oracle, oracle_pending
from tests.support.agreements import ARBITER, SALE, escrow
from tests.support.contracts import Token
from tests.support.services import free_port
from tests.support.workspaces import PASSPHRASE, run

LOADED = {"events": [{"code": "LOAD", "time": "2027-04-14T16:00:00+08:00"}]}
MONTHLY = """
+ [Month] is each period of 1 calendar month from 1 March 2027.
2 For each [Month], [Downtime] is a quantity in minutes attested by [Carrier].
"""


def test_a_polled_api_is_evidence_once_and_a_dry_run_changes_nothing(samples, site, caplog):
    caplog.set_level(logging.DEBUG)
    samples.mandate("carrier")
    site.answer = lambda path: (samples.folder / "samples/api" / path[1:]).read_bytes()
    assert [event.text.en for event in samples.sweep("http", dry_run=True).events] == [
        "Loading (2026-04-14T16:00:00+08:00)"
    ]
    assert samples.claims() == []
    assert [event.kind for event in samples.sweep("http").events] == ["signed", "recorded"]
    assert [claim.at for claim in samples.claims()] == [datetime.fromisoformat("2026-04-14T16:00+08:00")]
    again = samples.sweep("http")
    assert (again.events, again.evaluated, again.backlog["signed"], len(site.received)) == ((), 0, 0, 2)
    assert site.received[0][2]["authorization"] == "Bearer t0ps3cret"
    assert "t0ps3cret" not in caplog.text


def test_a_bad_reply_is_never_evidence_and_stops_no_other_agreement(samples, site):
    samples.publish("good")
    samples.edit("http", "", '[values.good]\ncontainer = "a/b?c=${TRACKING_TOKEN}#\\n"\n')
    for name in ("deal", "good"):
        samples.mandate("carrier", name)
    (samples.folder / "mandates/carrier/damaged.json").write_text("{")
    events = [{"code": "LOAD", "time": time} for time in ("soon", "2099-01-01", "03/04/2027", {}, "", True, 10**12 - 1)]
    replies = [b"", b"<html>", b"{}", b"null", b"[" * 10**5, b" " * 2**21, b'{"events": NaN}', {"events": {}}]
    replies += [(500, {}), (404, {}), (429, {}), (302, {"location": "/good"}), *({"events": [e]} for e in events)]
    for reply in replies:
        site.answer = lambda path, reply=reply: reply if "QKTU" in path else LOADED
        problems = samples.sweep("http", problems=True).of("problem")
        assert [problem.about for problem in problems] == ["mandates/carrier/damaged.json", "deal: http"], reply
        assert problems[1].id != "failed"
    assert (len(samples.claims()), len(samples.claims("good"))) == (0, 1)
    assert "/shipments/a%2Fb%3Fc%3D%24%7BTRACKING_TOKEN%7D%23%0A.json" in [request[1] for request in site.received]


@pytest.mark.parametrize("watched", ['agreements = ["sla"]', 'mandates = ["mandates/carrier/*"]'])
def test_a_monthly_measure_is_asked_for_when_its_month_is_over(samples, site, watched):
    samples.publish("sla", MONTHLY)
    samples.mandate("carrier", "sla")
    source = 'kind = "http"\nfact = "Downtime"\nurl = "${TRACKING_URL}/{member}"\nmonths_from = "2027-03"\n'
    samples.config("sla").write_text(f'key = "carrier"\n{watched}\n[[source]]\n{source}read.value = "minutes"')
    site.answer = lambda path: b'{"minutes": 1%s.1}' % path[-1:].encode()
    samples.sweep("sla")
    samples.stage.move_to("2027-05-31T23:00")
    assert samples.sweep("sla").events == ()
    samples.stage.move_to("2027-06-01T00:01")
    samples.sweep("sla")
    found = {claim.member: str(claim.value.value) for claim in samples.claims("sla")}
    assert found == {"2027-03": "13.1", "2027-04": "14.1", "2027-05": "15.1"}


def test_a_webhook_needs_its_signature_and_counts_once(samples, site):
    samples.mandate("carrier")
    samples.edit("webhook", "8470", str(port := free_port()))
    body = (samples.folder / "samples/delivered.json").read_bytes()

    def post(id_="m1", secret="t0ps3cret", age=0, signed=body, sent=None):
        stamp = str(int(time.time()) - age)
        signature = webhook_signature(secret, id_, stamp, signed)
        headers = {"Webhook-Id": id_, "Webhook-Timestamp": stamp, "Webhook-Signature": signature}
        reply = httpx.post(f"http://127.0.0.1:{port}/webhooks/deliveries", content=sent or signed, headers=headers)
        return reply.json()["accepted"] if reply.is_success else reply.status_code

    opened = open_oracle(samples.workspace, samples.config("webhook"), passphrase=PASSPHRASE)
    with opened as oracle, serving(oracle, lambda: True):
        oracle.sweep()
        assert [post(secret="other"), post(age=600), post(age=-600), post(sent=body + b" ")] == [401] * 4
        assert [post(signed=b"{}"), post(signed=body.replace(b"QKTU", b"X"))] == [400, 404]
        assert [post(signed=body.replace(b"delivered", b"delayed")), post(), post(), post("m2")] == [0, 1, 0, 1]
    samples.sweep("webhook")  # by another process than the one that acknowledged it
    assert [claim.at for claim in samples.claims()] == [datetime.fromisoformat("2026-04-28T11:30+02:00")]


def test_the_signature_is_that_of_standard_webhooks():
    signature = webhook_signature(
        "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw", "msg_p5jXN8AQM9LWM0D4loKWxJek", "1614265330", b'{"test": 2432232314}'
    )
    assert signature == "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE="


def test_a_document_is_attached_once_it_has_settled(samples):
    folder = samples.folder / "samples/documents"
    (folder / "deal/link.txt").symlink_to(samples.folder / "contract.txt")
    (folder / "deal/bill-of-lading.txt").touch()
    samples.edit("folder", "settle = 0", "settle = 600", to="patient")
    assert samples.sweep("patient").events == ()
    samples.sweep("folder")
    (folder / "deal/bill-of-lading.txt").touch()
    assert samples.sweep("folder").events == ()
    ((_, file),) = attachments(samples.workspace, "deal")
    assert (file.name, file.data[:14], samples.states()["Shipment"]) == ("bill-of-lading.txt", b"BILL OF LADING", "met")
    (folder / "deal/empty.pdf").touch()
    (folder / "stray.pdf").write_text("x")
    sweep = samples.sweep("folder", problems=True)
    assert sorted(event.kind for event in sweep.events) == ["problem", "review"]


@pytest.mark.parametrize(("old", "new"), [('["*"]', '["other"]'), ('"ZH-2027-014"', '"ZH-2027-041"')])
def test_a_payment_that_came_before_its_agreement_or_its_reference_was_known_is_not_lost(samples, old, new):
    statements = samples.folder / "samples/statements"
    for file in statements.iterdir():
        file.unlink()
    rows = "2027-03-05,100,USD,ZH-2027-014 first part\n2027-03-06,850,USD,ZH-2027-014\n" * (old == '["*"]')
    rows += "2027-03-07,77,USD,ZH-2027-014 second part\n2027-03-08,5,USD,Coffee\n"
    (statements / "march.csv").write_text("Date,Amount,Currency,Memo\n" + rows)
    samples.edit("bank", old, new)
    assert samples.sweep("bank", problems=True).of("review") == []
    samples.edit("bank", new, old)
    sweep = samples.sweep("bank")
    assert len(sweep.of("review")) + len(sweep.of("recorded")) == rows.count("ZH")
    assert samples.sweep("bank").events == ()


def test_statements_pay_debts_once_and_doubt_goes_to_a_person(samples):
    statements = samples.folder / "samples/statements"
    samples.sweep("bank")
    paid = {(claim.reference, claim.value) for claim in samples.claims()}
    assert paid == {("TT-0305", Money(Decimal("12345.67"), "USD")), ("TT-0309", Money(Decimal(850), "USD"))}
    assert (samples.states()["Advance payment"], samples.states()["Packing fee"]) == ("met", "met")
    (statements / "again.csv").write_text((statements / "march.csv").read_text() + "2027-03-20,850,USD,ZH2027014,X\n")
    (statements / "broken.csv").write_text("Date,Amount,Currency,Memo\n03/04/2027,5,USD,x\n")
    assert len(samples.sweep("bank").events) == 2
    pending = oracle_pending(samples.workspace, samples.config("bank"))
    assert (len(samples.claims()), len(pending)) == (2, 3)
    shown = run(
        "oracle", "review", samples.config("bank"), "--dismiss", pending[0].id[:10], workspace=samples.workspace
    )
    assert "broken.csv: Line 2" in shown.output and "USD 850" in shown.output and "400.50" not in shown.output


@pytest.mark.parametrize(
    ("lines", "records", "why"),
    [
        (["850,USD,thanks"], 0, "nothing ties it"),
        (["850,USD,ZH-2027-0145"], 0, "nothing ties it"),
        (["850,EUR,ZH-2027-014"], 0, "no open debt"),
        (["849.99,USD,ZH-2027-014"], 0, "no open debt"),
        (["850,USD,ZH-2027-014 and other"], 0, "several debts"),
        (["850,USD,Reversal ZH-2027-014"], 0, "reverses"),
        (["850,USD,ZH-2027-014", "850,USD,ZH-2027-014"], 1, "second payment"),
    ],
)
def test_an_ambiguous_line_is_never_guessed(samples, lines, records, why):
    if "other" in lines[0]:
        samples.publish("other")
    for path in (statements := samples.folder / "samples/statements").iterdir():
        path.unlink()
    (statements / "a.csv").write_text("Date,Amount,Currency,Memo\n" + "".join(f"2027-03-09,{one}\n" for one in lines))
    (review,) = samples.sweep("bank").of("review")
    assert why in review.text.en and len(samples.claims()) == records


def test_a_backdated_payment_is_not_confirmed_and_a_line_from_the_future_waits_a_day_at_most(samples):
    submit_evidence(samples.workspace, "deal", "Packing fee", "buyer", at="2027-03-10", value="850")
    for path in (statements := samples.folder / "samples/statements").iterdir():
        path.unlink()
    lines = ("Date,Amount,CCY,Memo", "2027-03-11,850,USD,ZH-2027-014", "2099-01-01,12345.67,USD,ZH-2027-014")
    (statements / "a.csv").write_text("\n".join(lines))
    late, future = samples.sweep("bank").of("review")
    assert "earlier day" in late.text.en and "after the time of recording" in future.text.en
    (statements / "b.csv").write_text("\n".join(lines[::2]).replace("2099-01-01", "2027-05-02"))
    assert samples.sweep("bank").events == ()
    samples.stage.move_to("2027-05-03T09:00")
    assert len(samples.sweep("bank").of("recorded")) == 1


def test_a_statement_confirms_what_the_payer_said_and_a_bank_needs_only_its_mandate(samples):
    submit_evidence(samples.workspace, "deal", "Packing fee", "buyer", at="2027-03-08", reference="mine", value="850")
    samples.sweep("bank")
    assert sorted(claim.kind for claim in samples.claims()) == ["attest", "attest", "confirm"]
    samples.publish("banked", "+ [Bank] is a third party.\n+ [Bank] acts as the bank that confirms payments.\n")
    samples.mandate("bank", "banked")
    samples.edit("bank", 'key = "seller"\nagreements = ["*"]', 'key = "bank"\nmandates = ["mandates/bank/*"]', to="own")
    samples.edit("own", "[values.deal]", '[values.banked]\namounts = { "Advance payment" = "USD 12,345.67" }')
    assert len(samples.sweep("own").of("review")) == 2
    assert samples.states("banked")["Advance payment"] == "met"


def test_a_token_transfer_counts_once_it_is_final(on_anvil, monkeypatch):
    workspace, node = on_anvil.workspace, on_anvil.stage.node
    token, (buyer, seller) = Token(open_registry(workspace)), map(workspace.keys.address, ("buyer", "seller"))
    for name, value in {"TOKEN_RPC": node.url, "TOKEN_ADDRESS": token.address, "SELLER_ADDRESS": seller}.items():
        monkeypatch.setenv(name, value)
    on_anvil.edit("token", "", "confirmations = 2\n")
    on_anvil.stage.fund(workspace, "buyer")
    token.mint(buyer, 10**12)
    token.mint(seller, 12_345_670_000)  # the right sum, from someone else
    token.send("transfer(address,uint256)", seller, 850_000_000, key=workspace.keys.unlock("buyer", PASSPHRASE).secret)
    assert not on_anvil.sweep("token").of("signed")
    node.mine(2)
    on_anvil.sweep("token")
    on_anvil.sweep("token")
    assert [claim.value for claim in on_anvil.claims()] == [Money(Decimal(850), "USD")]
    assert len(oracle_pending(workspace, on_anvil.config("token"))) == 1


def test_the_settlement_oracle_pays_what_the_engine_computes_once(samples):
    workspace = samples.workspace
    deposit(workspace, "deal", "buyer")
    submit_evidence(workspace, "deal", "Delivery", "carrier")
    assert samples.sweep("settlement").events == ()
    for lab in ("lab-a", "lab-b"):
        submit_evidence(workspace, "deal", "Weight", lab, value="51.2")
    assert len(samples.sweep("settlement", dry_run=True).of("executed")) == 1
    assert escrow_balance(workspace, "deal")[0].paid.value == 0
    assert [len(samples.sweep("settlement").of("executed")) for _ in range(2)] == [1, 0]
    assert escrow_balance(workspace, "deal")[0].paid.value == 76_800
    samples.stage.move_to("2027-07-01T00:01")
    samples.sweep("settlement")
    assert escrow_balance(workspace, "deal")[0].returned.value == 3_200


def test_a_mandate_releases_an_escrow_that_is_funded_later(samples, site):
    carrier = "+ [Carrier] is a third party.\n2 [Loading] is an event attested by [Carrier].\n"
    samples.publish("fixed", carrier + ARBITER + escrow("upon [Loading]"), SALE.replace("\n4 ", "\n3 "))
    samples.mandate("carrier", "fixed")
    samples.edit("http", "values.deal", "values.fixed")
    site.answer = lambda path: LOADED
    assert len(samples.sweep("http", problems=True).of("recorded")) == 1

    chosen, key = Chosen(samples.workspace, "fixed", None), samples.workspace.keys.unlock("buyer", PASSPHRASE).secret
    open_registry(samples.workspace).deposit(chosen.proven, chosen.leaf.cap, key)
    samples.sweep("http")
    assert escrow_balance(samples.workspace, "fixed")[0].paid.value == Decimal("76543.21")


def test_the_command_reports_and_its_status_says_if_anything_failed(on_anvil, site):
    samples = on_anvil
    samples.workspace.configure("rpc", on_anvil.stage.node.url)
    samples.mandate("carrier")
    command = ("oracle", "run", samples.config("http"))
    failed = run(*command, "--once", "--lang", "zh", workspace=samples.workspace)
    assert (failed.exit_code, "不作为证据" in failed.output) == (1, True)
    site.answer = lambda path: LOADED
    assert run(*command, "--dry-run", workspace=samples.workspace).output.startswith("would sign: deal: Loading")
    done = run(*command, "--once", "--json", workspace=samples.workspace)
    assert (done.exit_code, json.loads(done.output)["events"][-1]["kind"]) == (0, "recorded")
