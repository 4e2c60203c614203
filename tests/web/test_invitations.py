from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.agreements import SALE
from tests.support.web import later, ok, refusal


@pytest.fixture
def deal(sam):
    path = sam.paste(readings=SALE, title="Saffron")
    assert refusal(sam.post(f"{path}/invitations", json={"party": None})) == (409, "no-seat")
    sam.sit(path, "Seller")
    return path


def accept(person, token, **fields):
    return person.post("/api/invitations/accept", json={"token": token, **fields})


def test_an_invitation_seats_one_newcomer(site, sam, deal):
    token, guests = sam.invite(deal, "Buyer", label="for Bea"), [site.stranger() for _ in range(4)]
    shown = ok(guests[0].post("/api/invitations/preview", json={"token": token}))
    assert (shown["title"], shown["party"]["zh"], shown["invited_by"]) == ("Saffron", "买方", "Sam")
    assert refusal(accept(guests[0], token)) == (422, "no-name")
    assert refusal(accept(sam, token)) == (409, "already-a-member")
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda guest: accept(guest, token, name="贝娅", lang="zh"), guests))
    assert sorted(each.status_code for each in answers) == [200, 404, 404, 404]
    bea = next(
        guest.adopt(each.json()["session"]) for guest, each in zip(guests, answers, strict=True) if each.is_success
    )
    assert "【卖方】" in ok(bea.get(f"{deal}/readings"))["text"]
    assert [each["state"] for each in ok(sam.get(f"{deal}/invitations"))["items"]] == ["used"]
    assert ok(bea.get(f"{deal}/invitations"))["items"] == []


def test_an_invitation_expires_and_can_be_revoked(sam, bea, deal, monkeypatch):
    revoked, expiring = sam.invite(deal, "Buyer", label="a"), sam.invite(deal, None, label="b", days=2)
    ids = {each["label"]: each["id"] for each in ok(sam.get(f"{deal}/invitations"))["items"]}
    ok(sam.delete(f"{deal}/invitations/{ids['a']}"))
    later(monkeypatch, 3)
    for token in (revoked, expiring):
        assert refusal(accept(bea, token)) == (404, "bad-invitation")
    states = {each["label"]: each["state"] for each in ok(sam.get(f"{deal}/invitations"))["items"]}
    assert states == {"a": "revoked", "b": "expired"}


def test_nobody_gets_into_the_other_side(site, sam, bea, deal):
    spare, buyer = sam.invite(deal, "Buyer"), {"party": sam.party(deal, "Buyer")}
    sam.bring(deal, "Buyer", bea)
    assert refusal(accept(site.person("Sam's friend"), spare)) == (409, "seat-taken")
    assert refusal(sam.post(f"{deal}/invitations", json=buyer)) == (409, "seat-taken")
    assert refusal(sam.put(f"{deal}/seat", json=buyer)) == (409, "seat-fixed")
    assert refusal(bea.delete(f"{deal}/members/{sam.id}")) == (403, "not-removable")
    bea.set_key(deal)
    assert refusal(sam.delete(f"{deal}/members/{bea.id}")) == (403, "not-removable")
    assert refusal(bea.delete(f"{deal}/members/{bea.id}")) == (403, "not-removable")

    colleague = site.person("Bea's lawyer")
    bea.bring(deal, "Buyer", colleague)
    left_behind = colleague.invite(deal, None)
    ok(bea.delete(f"{deal}/members/{colleague.id}"))
    assert colleague.get(deal).status_code == accept(colleague, left_behind).status_code == 404


def test_a_stranger_who_took_the_link_is_removed_with_all_that_they_did(site, sam, bea, deal):
    stranger, friend, friend_of_friend = (site.person(name) for name in "ABC")
    sam.bring(deal, "Buyer", stranger)
    stranger.bring(deal, "Buyer", friend)
    friend.bring(deal, None, friend_of_friend)
    first = ok(stranger.get(f"{deal}/approvals"))["clauses"][0]
    ok(stranger.post(f"{deal}/approvals", json={"clauses": {first["clause"]: first["digest"]}}))
    ok(sam.delete(f"{deal}/members/{stranger.id}"))
    assert [each["name"] for each in ok(sam.get(f"{deal}/members"))["items"]] == ["Sam"]
    sam.bring(deal, "Buyer", bea)
    assert ok(bea.get(f"{deal}/approvals"))["clauses"][0]["approved"] == []
