"""Requests that fit the schema and make no sense. Each gets a refusal, and never a fault."""

import pytest

from tests.support.agreements import ESCROW, SALE
from tests.support.web import ok, running

HUGE = "9" * 150
TIMES = ("9999-12-31", "0001-01-01", "2027-02-30", "03/04/2027", "2027-04-14T25:00", HUGE)
SUMS = ("NaN", "USD -1", "USD 1e999999", f"USD {HUGE}", "EUR 5", "USD 0.0000000000000000000001")
WRITES = [
    *(("edits", {"zone": zone}) for zone in ("../../etc/passwd", "Asia", "/", HUGE)),
    *(("edits", {"calendar": calendar}) for calendar in ("CN+", "US-", "+", "XX")),
    *(("edits", {"splits": [split]}) for split in ("|", "", "a||b")),
    *(("edits", {"senses": {word: sense}}) for word, sense in (("", ""), ("ship", HUGE), ("ship", "0"))),
    *(("edits", {"wording": {"0": text}}) for text in ("", "1. a\n1. b")),
    *(("edits", {field: ["+"]}) for field in ("clauses", "prose", "read_again", "remove")),
    ("edits", {"all_readings": ""}),
    ("edits", {"add": "+ [A] is " + "(" * 3000}),
    (f"revisions/{HUGE}/restore", {}),
    ("readings/complete", {"text": "[", "cursor": int(HUGE)}),
    *(("rehearsal", {"events": [f"{time} Shipment"]}) for time in TIMES),
    *(("rehearsal", {"at": time}) for time in TIMES),
    *(("rehearsal", {"events": [f"2027-03-02 Advance payment = {sum_}"]}) for sum_ in SUMS),
    *(("evidence", {"subject": "Shipment", "at": time}) for time in TIMES),
    *(("evidence", {"subject": "1", "value": sum_}) for sum_ in SUMS),
    *(("evidence", {"subject": "2", "action": action}) for action in ("confirm", "correct", "strike", "object")),
    ("evidence", {"record": "zz"}),
    ("evidence", {"subject": "2", "member": HUGE, "bearer": "nobody"}),
    ("evidence", {"subject": "2", "files": [{"name": "", "data": ""}]}),
    ("evidence", {"subject": "2", "note": "字" * 5000, "files": [{"name": "a", "data": "YQ=="}] * 50}),
    *((f"escrow/{path}", {field: sum_}) for sum_ in SUMS for path, field in (("deposit", "amount"), ("payout", "pay"))),
    ("escrow/payout", {"pay": "rest", "refund": "rest", "together": True, "pay_to": "0x" + "0" * 40}),
    ("signatures", {"digest": "0x" + "0" * 64, "signature": "0x1"}),
    ("export", {"party": "nobody"}),
]


@pytest.fixture(scope="module")
def scene(site):
    bea = site.person("Bea")
    return bea, running(site.person("Sam"), bea, SALE + ESCROW, Arbiter=site.person("Ari"))


def test_no_write_is_a_fault(scene):
    bea, deal = scene
    faults = []
    for path, body in WRITES:
        base = {"base": ok(bea.get(f"{deal}/prose"))["revision"]} if path.endswith(("edits", "restore")) else {}
        if bea.post(f"{deal}/{path}", json=base | body).status_code >= 500:
            faults.append((path, str(body)[:100]))
    assert faults == []


def test_no_reading_is_a_fault(scene):
    bea, deal = scene
    paths = [f"statement{form}?at={time}" for time in TIMES for form in ("", ".ics")]
    paths += [f"review?revision={HUGE}", f"difference?old={HUGE}", "senses?word=", "senses?word=%25", "findings"]
    assert [path for path in paths if bea.get(f"{deal}/{path}").status_code >= 500] == []


def test_a_text_that_is_no_contract_can_still_be_looked_at(sam):
    deal = sam.paste("Hello.")
    paths = ("", "/review?hml=true", "/approvals", "/findings", "/fairness.svg", "/signing", "/copy", "/rehearsal")
    assert [sam.get(deal + path).status_code for path in paths] == [200] * len(paths)
    assert sam.post(f"{deal}/rehearsal", json={}).status_code == 200
