from concurrent.futures import ThreadPoolExecutor

import pytest

from aiascg.model.evm import from_hex, to_hex
from aiascg.workflow.hosted.revisions import redline
from aiascg.workflow.importing import import_
from aiascg.workflow.signing import prepare_signing
from aiascg.workspace.keys import LocalKey
from tests.support.agreements import PROSE, SALE, example
from tests.support.clock import Clock
from tests.support.web import negotiating, ok, refusal, running, serving
from tests.support.workspaces import make_workspace

SHIPMENT = "2 [Shipment]: [Seller] shall ship [saffron], by {} April 2027."


@pytest.fixture
def deal(sam, bea):
    return negotiating(sam, bea)


def standing(person, deal):
    return {each["clause"]: each for each in ok(person.get(f"{deal}/approvals"))["clauses"]}


def approve_all(person, deal):
    digests = {id_: each["digest"] for id_, each in standing(person, deal).items()}
    ok(person.post(f"{deal}/approvals", json={"clauses": digests}))
    return digests


def voided(person, deal):
    return {id_: each["mismatch"] for id_, each in standing(person, deal).items() if not each["approved"]}


def test_a_change_voids_that_clauses_approvals_alone(sam, bea, deal):
    seen = approve_all(sam, deal)
    bea.set_key(deal)
    assert voided(sam, deal) == {}
    ok(bea.edit(deal, readings=SHIPMENT.format(15), note="Sooner, please."))
    assert voided(sam, deal) == {"2": "values_differ"}
    assert standing(sam, deal)["2"]["outdated"] == {sam.party(deal, "Seller"): 1}
    assert refusal(sam.post(f"{deal}/approvals", json={"clauses": seen})) == (409, "clause-changed")
    latest = ok(sam.get(f"{deal}/revisions"))["items"][0]
    assert (latest["author"], latest["party"]["en"], latest["note"]) == ("Bea", "Buyer", "Sooner, please.")

    ok(bea.edit(deal, wording={"4": "The Buyer may reject the saffron within 30 days of shipment."}, zone="UTC"))
    assert voided(sam, deal) == {"2": "values_differ", "4": "prose_changed", "+": None}
    difference = ok(sam.get(f"{deal}/difference?old=1"))
    assert "20 April 2027 to 15 April 2027" in str(difference["terms"])
    (prose,) = difference["prose"]
    assert [tuple(run.values()) for run in prose["words"][1:3]] == [("removed", "14"), ("added", "30")]

    ok(sam.post(f"{deal}/revisions/1/restore", json={"base": sam.base(deal)}))
    assert voided(sam, deal) == {}
    assert [party["address"] for party in ok(sam.get(f"{deal}/signing"))["parties"]] == [None, bea.key.address]
    ok(sam.delete(f"{deal}/approvals/3"))
    assert voided(sam, deal) == {"3": None}


@pytest.mark.parametrize("name", ["international-sale", "managed-services-sla", "caigou-hetong"])
def test_a_faithful_reading_is_not_flagged(sam, name):
    readings, prose = example(name)
    assert [id_ for id_, each in standing(sam, sam.paste(prose, readings=readings)).items() if each["mismatch"]] == []


def test_a_name_in_one_language_is_part_of_what_was_approved(sam, bea, deal):
    approve_all(sam, deal)
    ok(bea.edit(deal, add="[Shipment] = 【发货】"))
    assert voided(sam, deal).keys() == {"2", "3", "4"}


def test_a_new_file_keeps_the_approvals_of_unchanged_clauses(sam, bea, deal):
    approve_all(sam, deal)
    files = {"file": ("counter.txt", PROSE.replace("Singapore", "England").encode("utf-16"))}
    assert bea.finished(bea.post(f"{deal}/prose/upload", files=files, data={"base": 1}))["revision"] == 2
    assert voided(sam, deal).keys() == {"5"}
    assert refusal(sam.post(f"{deal}/prose", json={"base": 1, "text": PROSE})) == (409, "stale-revision")


@pytest.mark.parametrize("database", ["sqlite", pytest.param("postgres", marks=pytest.mark.slow)])
def test_two_edits_at_once_never_overwrite_each_other(request, site, tmp_path, database):
    def race(site):
        sam, bea = site.person("Sam"), site.person("Bea")
        deal, turns = negotiating(sam, bea), list(enumerate([sam, bea] * 3, 1))

        def edit(turn):
            return turn[1].post(f"{deal}/edits", json={"base": 1, "readings": SHIPMENT.format(turn[0])})

        with ThreadPoolExecutor(6) as pool:
            answers = list(pool.map(edit, turns))
            said = list(pool.map(lambda turn: ok(turn[1].post(f"{deal}/comments", json={"text": "a"})), turns))
            list(pool.map(lambda person: person.set_key(deal), (sam, bea)))
        (winner,) = [day for (day, _), answer in zip(turns, answers, strict=True) if answer.is_success]
        assert {refusal(answer) for answer in answers if answer.is_error} == {(409, "stale-revision")}
        assert SHIPMENT.format(winner) in ok(sam.get(f"{deal}/readings"))["text"]
        assert sorted(each["id"] for each in said) == [1, 2, 3, 4, 5, 6]
        assert all(party["address"] for party in ok(sam.get(f"{deal}/signing"))["parties"])

    if database == "sqlite":
        race(site)
    else:
        url = request.getfixturevalue("postgres").new_database()
        with make_workspace(tmp_path, database=url) as workspace, serving(workspace) as other:
            race(other)


def test_a_party_sets_only_its_own_key(site, sam, bea, deal):
    bea.set_key(deal)
    text = ok(sam.get(f"{deal}/readings"))["text"]
    (line,) = [line for line in text.splitlines() if bea.key.address in line]
    forged = line.replace(bea.key.address, sam.key.address)
    for edit in ({"add": forged}, {"remove": [line]}, {"all_readings": text.replace(line, forged)}):
        assert refusal(sam.edit(deal, **edit)) == (403, "not-your-key")
    assert sam.edit(deal, parties={"Buyer": sam.key.address}).status_code == 422
    assert refusal(sam.edit(deal, all_readings=SALE.replace("Buyer", "Agent").replace("买方", "代理"))) == (
        409,
        "party-in-use",
    )
    assert refusal(sam.put(f"{deal}/key", json={"address": bea.key.address})) == (409, "shared-key")
    job = sam.finished(sam.post("/api/agreements", json={"text": PROSE, "readings": SALE + forged}))
    assert job["error"]["code"] == "not-your-key"
    assert ok(sam.edit(deal, all_readings=text))["changes"] == []


def test_a_party_signs_only_for_itself_and_only_what_it_saw(sam, bea, deal):
    for person in (sam, bea):
        person.set_key(deal)
    assert refusal(sam.post(f"{deal}/signing", json={"base": 1})) == (409, "stale-revision")
    digest = ok(bea.post(f"{deal}/signing", json={"base": 3}))["digest"]
    signed = {"digest": digest, "signature": to_hex(bea.key.sign(from_hex(digest)))}
    assert refusal(sam.post(f"{deal}/signatures", json=signed)) == (404, "no-such-request")
    ok(bea.post(f"{deal}/signatures", json=signed))
    state = ok(sam.get(f"{deal}/signing"))
    assert [party["signed"] for party in state["parties"]] == [False, True]
    copy = ok(sam.get(f"{deal}/copy"))
    assert copy["contract_hash"] == state["contract_hash"] is not None
    assert copy["clauses"][2]["readings"]["en"] == [SHIPMENT.format(20)]
    assert ok(sam.edit(deal, readings=SHIPMENT.format(29)))["voided"] == [{"en": "Buyer", "zh": "买方"}]
    assert [party["signed"] for party in ok(sam.get(f"{deal}/signing"))["parties"]] == [False, False]


def test_a_party_checks_on_its_own_machine_what_it_is_asked_to_sign(sam, bea, deal, tmp_path):
    for person in (sam, bea):
        person.set_key(deal)
    asked = ok(bea.post(f"{deal}/signing", json={"base": 3}))
    with make_workspace(tmp_path, clock=Clock()) as own:
        import_(own, bea.post(f"{deal}/export", json={}).content, name="theirs")
        assert prepare_signing(own, "theirs", "Buyer").digest == asked["digest"]


def test_an_amendment_changes_a_deadline_and_a_key(sam, bea):
    deal, new = running(sam, bea), LocalKey.of()
    ok(sam.edit(deal, readings=SHIPMENT.format(29)))
    ok(bea.put(f"{deal}/key", json={"address": new.address}))
    state = ok(bea.get(f"{deal}/signing"))
    assert (state["in_force"], len(state["changes"])) == (False, 2)
    assert state["parties"][1]["awaiting"] == [bea.key.address, new.address]
    theirs = {"base": state["revision"], "address": new.address}
    assert refusal(sam.post(f"{deal}/amendment", json=theirs)) == (403, "not-your-key")
    sam.sign(deal, "amendment")
    assert [each["kind"] for each in ok(bea.get(deal))["attention"]] == ["amendment"]
    bea.sign(deal, "amendment", address=new.address, key=new)
    assert bea.sign(deal, "amendment", address=bea.key.address)["state"] == "recorded"
    assert ok(sam.get(f"{deal}/statement"))["norms"][1]["due"] == "2027-04-29T23:59:59+08:00"
    assert ok(bea.get(deal))["attention"] == []


def test_comments_are_paged_and_resolved(sam, bea, deal):
    for number in range(5):
        ok(bea.post(f"{deal}/comments", json={"clause": "2" if number else "", "text": f"<b>{number}"}))
    assert refusal(bea.post(f"{deal}/comments", json={"clause": "9", "text": "a"})) == (404, "no-such-clause")
    assert ok(sam.patch(f"{deal}/comments/2", json={"resolved": True}))["author"] == "Bea"
    assert standing(sam, deal)["2"]["comments"] == 3
    first = ok(sam.get(f"{deal}/comments", params={"clause": "2", "limit": 3}))
    rest = ok(sam.get(f"{deal}/comments", params={"clause": "2", "limit": 3, "cursor": first["next"]}))
    assert [each["text"] for each in first["items"] + rest["items"]] == ["<b>1", "<b>2", "<b>3", "<b>4"]
    assert (rest["next"], rest["total"]) == (None, 4)


@pytest.mark.parametrize(
    ("old", "new", "changed"),
    [
        ("pay USD 1,200.50 now", "pay USD 1,300.50 now", ["1,200.50", "1,300.50"]),
        ("甲方应于10日内付款。", "甲方应于15日内付清。", ["10", "15", "款", "清"]),
        ("", "new", ["new"]),
    ],
)
def test_a_redline_marks_whole_words_and_gives_back_both_texts(old, new, changed):
    runs = redline(old, new)
    assert [run.text for run in runs if run.kind != "same"] == changed
    assert ["".join(run.text for run in runs if run.kind != kind) for kind in ("added", "removed")] == [old, new]
