import logging
import sqlite3
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor

import pytest

from aiascg.web.routes import sessions
from aiascg.workflow.hosted import people
from tests.support.agreements import PROSE, SALE, drafted
from tests.support.web import later, ok, refusal, running, serving
from tests.support.workspaces import make_workspace


def test_a_sign_in_link_works_once(site):
    link, first, second = site.link(), site.stranger(), site.stranger()
    entered = first.get(link)
    assert entered.headers["location"] == "/"
    assert {"httponly", "samesite=lax"} <= set(entered.headers["set-cookie"].lower().split("; "))
    assert ok(first.get("/api/session"))["user"]["owner"]
    assert second.get(link).headers["location"] == "/sign-in#expired"
    assert refusal(second.post("/api/session", json={"token": link.partition("=")[2]})) == (401, "bad-link")


def test_a_link_does_not_swap_a_session_unasked(site, sam):
    link = site.link()
    token = link.partition("=")[2]
    assert sam.get(link).headers["location"] == f"/sign-in#{token}"
    assert site.stranger().get(link, headers={"Sec-Fetch-Site": "cross-site"}).headers["location"].endswith(token)
    assert ok(sam.get("/api/session"))["user"]["name"] == "Sam"
    assert ok(sam.post("/api/session", json={"token": token}))["user"]["owner"]


def test_links_sessions_and_tokens_expire_and_end(site, sam, bea, monkeypatch):
    link = ok(sam.post("/api/sign-in-links"))["url"]
    short, revoked = (ok(sam.post("/api/tokens", json={"name": "t", "days": days})) for days in (2, 90))

    def status(token):
        return site.stranger().get("/api/agreements", headers={"Authorization": f"Bearer {token['token']}"}).status_code

    assert refusal(bea.delete(f"/api/tokens/{revoked['id']}")) == (404, "no-such-token")
    assert (status(short), status(revoked)) == (200, 200)
    ok(sam.delete(f"/api/tokens/{revoked['id']}"))
    assert (status(short), status(revoked)) == (200, 401)
    later(monkeypatch, 20)
    assert status(short) == 401
    assert site.stranger().get(link).headers["location"] == "/sign-in#expired"
    ok(sam.get("/api/session"))
    later(monkeypatch, 20)
    assert (sam.get("/api/session").status_code, bea.get("/api/session").status_code) == (200, 401)
    cookie = sam.cookies["aiascg_session"]
    ok(sam.delete("/api/session"))
    assert site.stranger().get("/api/session", headers={"Cookie": f"aiascg_session={cookie}"}).status_code == 401


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ({"X-CSRF-Token": ""}, "bad-csrf-token"),
        ({"X-CSRF-Token": "0" * 64}, "bad-csrf-token"),
        ({"Origin": "https://elsewhere.example"}, "foreign-origin"),
        ({"Origin": "http://127.0.0.1:1"}, "foreign-origin"),
        ({"Origin": "null"}, "foreign-origin"),
        ({"Sec-Fetch-Site": "same-site"}, "foreign-origin"),
    ],
)
def test_another_site_cannot_write(site, sam, headers, code):
    assert refusal(sam.patch("/api/me", json={"name": "Changed"}, headers=headers)) == (403, code)
    assert ok(sam.patch("/api/me", json={}, headers={"Origin": site.url}))["name"] == "Sam"


@pytest.mark.parametrize(
    "host", ["elsewhere.example", "127.0.0.1.elsewhere.example", "a@localhost", "localhost/x", "["]
)
def test_a_foreign_host_is_refused(sam, host):
    for path in ("/api/health", "/api/session", "/openapi.json", "/"):
        assert refusal(sam.get(path, headers={"Host": host})) == (400, "foreign-host")


def test_every_answer_is_confined_and_every_error_has_one_form(site, sam):
    answers = [
        sam.get("/api/nothing"),
        sam.put("/api/health"),
        sam.get("/docs"),
        sam.get("/api/agreements?limit=0"),
        sam.get("/api/agreements?q=%00"),
        sam.patch("/api/me", content=b"{", headers={"Content-Type": "application/json"}),
        sam.patch("/api/me", content=rb'{"name": "\ud800"}', headers={"Content-Type": "application/json"}),
        sam.patch("/api/me", json={"name": "a\u202eb"}),
        site.stranger().post("/api/agreements", content=b"{"),
    ]
    assert [each.status_code for each in answers] == [404, 405, 404, 422, 400, 422, 422, 422, 401]
    for error in (each.json()["error"] for each in answers):
        assert error.keys() == {"code", "message", "problems"}
        assert error["message"]["en"] and not error["message"]["zh"].isascii()
    for headers in (each.headers for each in (*answers, sam.get("/openapi.json"), sam.get("/"))):
        assert headers["content-security-policy"].startswith("default-src 'none'; script-src 'self';")
        assert "unsafe" not in headers["content-security-policy"]
        assert headers["x-content-type-options"] == "nosniff"


def test_size_and_rate_are_limited_and_a_public_address_is_secure(tmp_path):
    options = {"max_upload": 20_000, "rate": 20, "url": "https://contracts.example"}
    with make_workspace(tmp_path) as workspace, serving(workspace, **options) as site:
        assert "secure" in site.stranger().get(site.link()).headers["set-cookie"].lower().split("; ")
        sam, bea, nobody = site.stranger(), site.stranger(), site.stranger()
        for client in (sam, bea):
            token = people.new_token(workspace, people.add_user(workspace, "A"), "t", 1).token
            client.headers.update({"Authorization": f"Bearer {token}", "Host": "contracts.example"})
        assert refusal(sam.post("/api/agreements/upload", files={"file": b"a" * 20_001})) == (413, "too-large")
        assert refusal(sam.post("/api/agreements", content=iter([b"a" * 9_000] * 3))) == (413, "too-large")
        assert refusal(nobody.post("/api/session", json={"token": "a" * 10_000})) == (413, "too-large")
        statuses = [sam.get("/api/session").status_code for _ in range(40)]
        assert statuses[:18] == [200] * 18 and 429 in statuses
        assert 429 in [nobody.get("/api/session").status_code for _ in range(3)]
        assert bea.get("/api/session").status_code == 200


def test_no_secret_reaches_a_log_or_the_database(site, caplog, monkeypatch):
    caplog.set_level(logging.DEBUG)
    caplog.set_level(logging.DEBUG, "aiascg.web")
    link, sam = site.link(people.add_user(site.workspace, "Sam")), site.stranger()
    sam.get(link)
    sam.adopt(ok(sam.get("/api/session")))
    deal = sam.paste(readings=SALE)
    sam.sit(deal, "Seller")
    token = ok(sam.post("/api/tokens", json={"name": "t"}, headers={"Idempotency-Key": "1"}))["token"]
    secrets = [link.partition("=")[2], sam.cookies["aiascg_session"], token, sam.invite(deal, "Buyer")]
    monkeypatch.setattr(sessions.people, "list_tokens", lambda *_: {}[token])
    assert refusal(sam.get(f"/api/tokens?token={token}")) == (500, "server-fault")

    logged = "\n".join(
        record.getMessage() for record in caplog.records if not record.name.startswith(("httpx", "httpcore"))
    )
    assert "GET /enter 303" in logged and "KeyError" in logged
    with sqlite3.connect(site.workspace.store.url.database) as db:
        tables = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        stored = repr([db.execute(f"SELECT * FROM {name}").fetchall() for name in tables])
    assert people.hash_of(token) in stored
    assert not [secret for secret in secrets if secret in logged + stored]


def test_a_write_with_an_idempotency_key_is_done_once(sam, bea):
    def send(person, name, key="k"):
        return person.post("/api/tokens", json={"name": name}, headers={"Idempotency-Key": key})

    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: send(sam, "a"), range(4)))
    again = send(sam, "a")
    assert again.headers["idempotent-replayed"] == "true"
    assert all(each.content == again.content or refusal(each) == (409, "in-progress") for each in answers)
    assert refusal(send(sam, "b")) == (422, "idempotency-key-reused")
    assert ok(sam.get("/api/tokens"))["total"] == 1
    assert ok(send(bea, "a")) != ok(again)
    assert send(sam, "", "refused").status_code == 422
    ok(send(sam, "c", "refused"))

    uploads = [
        sam.post("/api/agreements/upload", files={"file": ("a.txt", PROSE)}, headers={"Idempotency-Key": "file"})
        for _ in range(2)
    ]
    assert sam.finished(uploads[0]) == sam.finished(uploads[1])
    assert ok(sam.get("/api/agreements"))["total"] == 1


def test_contracts_of_the_command_line_are_the_owners_and_names_reveal_nothing(site, sam):
    drafted(site.workspace, name="secret-merger", addresses={"seller": None, "buyer": None})
    assert ok(site.person().get("/api/agreements/secret-merger"))["attention"][0]["kind"] == "seat"
    assert "secret-merger" in [each["id"] for each in ok(site.person().get("/api/agreements"))["items"]]
    assert len({sam.get(f"/api/agreements/{name}/review").text for name in ("secret-merger", "secret-merge")}) == 1
    deal = sam.paste(title="secret-merger")
    assert [each["title"] for each in ok(sam.get("/api/agreements"))["items"]] == ["secret-merger"]
    assert deal != "/api/agreements/secret-merger"
    assert refusal(site.person().get(deal)) == (404, "no-such-agreement")


def test_users_text_stays_text_in_headers_and_csv(sam, bea):
    deal = running(sam, bea, SALE.replace("Advance payment", "=SUM(A1)"))
    file = {"name": '../a"\r\nX-Extra: 1;提单.html', "data": b64encode(b"<script>").decode()}
    record = sam.sign(deal, "evidence", subject="Shipment", files=[file])["id"]
    headers = bea.get(f"{deal}/records/{record}/files/0").headers
    assert "x-extra" not in headers and headers["content-type"] == "application/octet-stream"
    assert headers["content-disposition"] == (
        "attachment; filename=\"a___X-Extra__1___.html\"; filename*=UTF-8''a___X-Extra_%201%3B%E6%8F%90%E5%8D%95.html"
    )
    assert refusal(bea.get(f"{deal}/records/{record}/files/1")) == (404, "no-such-file")
    assert ",'=SUM(A1)," in bea.get(f"{deal}/statement.csv?lang=en").text
