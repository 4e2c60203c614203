import io
import zipfile

import pytest

from aiascg.model.text import Text
from aiascg.workflow.hosted import uploads
from aiascg.workflow.hosted.faults import without_commands
from tests.support.agreements import PROSE, SALE
from tests.support.web import negotiating, ok, refusal

CHINESE = (
    "采购合同\n\n甲方：华辰贸易有限公司\n乙方：远山设备有限公司\n\n第一条 甲方应于2027年4月1日前支付质保金额5000元。\n"
)


def words(person, deal):
    review = ok(person.get(f"{deal}/review", params={"hml": True, "clause": "1"}))
    return [word["text"] for word in review["clauses"][0]["hml"]]


def test_a_question_is_answered_and_the_reading_follows(sam, bea):
    response = sam.post("/api/agreements", json={"text": PROSE.replace("10 March 2027", "03/04/2027")})
    job = sam.finished(response)
    assert (response.status_code, job["progress"], job["clauses"]) == (202, 1, 6)
    assert refusal(bea.get(f"/api/jobs/{job['id']}")) == (404, "no-such-job")
    deal = f"/api/agreements/{job['agreement']}"
    sam.sit(deal, "Seller")
    sam.bring(deal, "Buyer", bea)
    (question,) = ok(sam.get(f"{deal}/review?clause=1"))["questions"]
    assert "open-questions" in [each["code"] for each in ok(sam.get(f"{deal}/signing"))["obstacles"]]
    ok(sam.edit(deal, answers={question["id"]: "2027-04-03"}))
    assert "2027年4月3日" in str(ok(bea.get(f"{deal}/review?clause=1"))["clauses"][0]["readings"])
    for person in (sam, bea):
        assert ok(person.edit(deal, all_readings=ok(person.get(f"{deal}/readings"))["text"]))["changes"] == []


def test_a_reading_gets_errors_and_completions_as_it_is_typed(sam):
    deal = sam.paste(readings=SALE)

    def problems(text):
        found = ok(sam.post(f"{deal}/readings/check", json={"text": text, "clauses": ["4"]}))["problems"]
        return [(each["line"], each["column"], each["nearest"]) for each in found]

    typed = "4 [Rejection]: upon [Shipmnet], [Buyer] may elect to reject [saffron], within 9 days."
    assert problems(typed) == [(1, 21, "Shipment")]
    assert problems(typed.replace("mnet", "ment")) == []
    offered = ok(sam.post(f"{deal}/readings/complete", json={"text": typed[:25], "cursor": 25}))["completions"]
    assert "[Shipment]" in [each["text"] for each in offered]
    (problem,) = sam.edit(deal, readings="\n4 [Rejection]: upon").json()["error"]["problems"]
    assert problem["line"] == 2
    assert "ship.v" in [each["iid"] for each in ok(sam.get(f"{deal}/senses?word=ship"))["senses"]]


def test_one_users_corrections_change_no_other_users_contracts(sam, bea):
    deal = sam.paste(CHINESE)
    usual = words(sam, deal)
    ok(sam.edit(deal, splits=["质|保金额"]))
    assert "保金额" in words(sam, deal) and "保金额" not in usual
    assert "保金额" in words(sam, sam.paste(CHINESE))
    assert words(bea, bea.paste(CHINESE)) == usual


def test_a_rehearsal_gives_the_statement_of_its_events(sam):
    deal = sam.paste(readings=SALE)
    events = {each["name"]: each["takes"] for each in ok(sam.get(f"{deal}/rehearsal"))["events"]}
    assert (events["Shipment"], events["Balance payment"]) == (None, "sum")
    statement = ok(sam.post(f"{deal}/rehearsal", json={"events": ["2027-04-14 Shipment"], "at": "2027-04-20"}))
    assert statement["norms"][2]["due"] == "2027-04-24T23:59:59+08:00"
    assert sam.post(f"{deal}/rehearsal", json={"events": ["2027-04-14 Nothing"]}).status_code in (404, 422)


def test_a_dismissal_is_one_sides_own(sam, bea):
    deal = negotiating(sam, bea, prose=PROSE + "\n6. Notices are given as set out in Clause 19.\n")

    def reasons(person):
        return {each["id"]: each["dismissed"] for each in ok(person.get(f"{deal}/findings"))["findings"]}

    finding = next(iter(reasons(sam)))
    ok(sam.put(f"{deal}/findings/{finding}/dismissal", json={"reason": "It suits us."}))
    assert (reasons(sam)[finding], reasons(bea)[finding]) == ("It suits us.", None)
    ok(sam.delete(f"{deal}/findings/{finding}/dismissal"))
    assert reasons(sam)[finding] is None
    assert "<svg" in bea.get(f"{deal}/fairness.svg").text


def test_a_file_that_cannot_be_read_fails_its_job_and_leaves_nothing(sam, monkeypatch):
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as empty:
        empty.writestr("a", "")
    job = sam.finished(sam.post("/api/agreements/upload", files={"file": ("合同.docx", archive.getvalue())}))
    assert job["state"] == "failed" and "合同.docx" in job["error"]["message"]["zh"]
    monkeypatch.setattr(uploads, "LONGEST_SECONDS", 1)
    endless = "\n\n".join(f"{n}. The Buyer shall pay USD {n} to the Seller within {n} days." for n in range(1, 50_000))
    assert sam.finished(sam.post("/api/agreements", json={"text": endless}))["error"]["code"] == "reading-stopped"
    assert ok(sam.get("/api/agreements"))["total"] == 0


def test_lists_are_searched_and_paged(sam):
    for title in ("Saffron", "藏红花", "Pepper"):
        sam.paste(title=title, readings=SALE)

    def titles(**query):
        return sorted(each["title"] for each in ok(sam.get("/api/agreements", params=query))["items"])

    assert (titles(q="红花"), titles(q="quillon PEP"), titles(stage="running")) == (["藏红花"], ["Pepper"], [])
    cursor = ok(sam.get("/api/agreements?limit=2"))["next"]
    assert sorted(titles(limit=2) + titles(cursor=cursor)) == ["Pepper", "Saffron", "藏红花"]
    assert ok(sam.get("/api/overview"))["total_attention"] == 3


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        (
            Text("No clause 4.1. `aiascg show` lists them.", "没有第4.1条。可用 `aiascg show` 查看。"),
            Text("No clause 4.1.", "没有第4.1条。"),
        ),
        (
            Text("Say which with --member.", "请用 --member 指明。"),
            Text("Say which with “member”.", "请用 “member” 指明。"),
        ),
        (
            Text("It goes back (`aiascg escrow execute`), later.", "应退还（`aiascg escrow execute`）。"),
            Text("It goes back, later.", "应退还。"),
        ),
    ],
)
def test_messages_name_no_command(said, shown):
    assert without_commands(said) == shown
