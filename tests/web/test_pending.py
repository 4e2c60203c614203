"""What takes every party's signature."""

from tests.support.agreements import ESCROW, SALE
from tests.support.web import ok, refusal, running


def test_the_other_side_sees_a_settlement_and_joins_it(site, sam, bea):
    deal, elsewhere = running(sam, bea, SALE + ESCROW, Arbiter=site.person("Arbiter")), "0x" + "12" * 20
    ok(bea.post(f"{deal}/escrow/deposit", json={"amount": "USD 1,000"}))
    bea.sign(deal, "escrow/payout", pay="USD 100")
    sam.sign(deal, "escrow/payout", pay="USD 600", refund="USD 300", together=True, pay_to=elsewhere)

    (found,) = ok(bea.get(f"{deal}/pending"))["pending"]
    assert found["text"]["en"].startswith(
        f"Proposed by Seller: to pay USD 600.00 to {elsewhere} and USD 300.00 to Buyer"
    )
    assert ["join" in str(ok(each.get(deal))["attention"]) for each in (sam, bea)] == [False, True]
    assert refusal(sam.post(f"{deal}/pending/{found['id']}")) == (404, "no-such-proposal")

    bea.sign(deal, f"pending/{found['id']}")
    (escrow,) = ok(sam.get(f"{deal}/escrow"))["escrows"]
    assert [escrow[part]["value"] for part in ("paid", "returned", "balance")] == ["700.00", "300.00", "0.00"]
    assert ok(bea.get(f"{deal}/pending"))["pending"] == []
    assert "join" not in str(ok(bea.get(deal))["attention"])
