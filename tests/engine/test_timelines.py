"""Timelines as people write them."""

from decimal import Decimal

import pytest

from aiascg.model.errors import InputError
from aiascg.model.expressions import Money, Quantity
from aiascg.workflow.simulation import simulate
from aiascg.workflow.timeline import read_timeline
from tests.support.rehearsal import EXAMPLES, example, play

SALE, SERVICE, PURCHASE = "international-sale", "managed-services-sla", "caigou-hetong"


def claims(name, text):
    return [(record.signers, record.claim) for record in read_timeline(text, example(name))]


@pytest.mark.parametrize(
    "line",
    [
        "5 March 2027: advance payment = 95400, ref TT-1.",
        "- March 5, 2027, [Advance payment]: $95,400.00; reference TT-1, by Buyer  # as agreed",
        "2027/3/5\t4.1 = 95 400.00 USD, reference TT-1",
        "2027-03-05 Advance payment, reference TT-1 = US$ 95,400",
        "2027年3月5日　支付预付款＝95,400.00美元，参考号TT-1，由买方证明。",
        "2027年3月5日【支付预付款】：9.54万美元，参考号：TT-1",
    ],
)
def test_ways_to_write_one_payment(line):
    assert claims(SALE, line) == claims(SALE, "2027-03-05 Advance payment = USD 95,400.00, reference TT-1")


@pytest.mark.parametrize(
    "member", [", for 2027-03", ", for 2027/3", ", for March 2027", ", for 2", " (March 2027)", "，期次2027年3月"]
)
def test_ways_to_name_a_month(member):
    assert claims(SERVICE, f"2027-04-02 Invoicing{member}")[0][1].member == "2027-03"


def test_a_clause_with_brackets_in_its_number():
    terms = "".join(f"3({n}) [Fee {n}]: [Buyer] shall pay USD 7.00 to [Seller].\n" for n in ("i", "ii"))
    assert [norm.state for norm in play(terms, "2027-04-14 3(ii) = 7").statement.norms] == ["active", "met"]


def test_a_member_of_a_list_by_its_wording_or_as_the_only_one_open():
    for member in (", for Advance payment", "，期次支付预付款", ""):
        assert claims(SALE, f"2027-03-20 Demand{member}")[0][1].member == "name:Advance payment"


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("Shipment, confirmed by Buyer", "装运，由买方确认"),
        ("Shipment, objected to by Buyer", "装运，买方提出异议"),
        ("Shipment, corrected, dated 14 April 2027", "装运，更正，发生于2027年4月14日"),
        ("Shipment, upheld by Seller and Buyer", "装运，由双方裁定维持"),
        ("Shipment, struck out", "装运，裁定撤销"),
        ("Document delivery, waived by Buyer", "交单，由买方放弃"),
        (
            "Force Majeure, by Seller, until April 18, 2027, recorded 2027-04-19",
            "不可抗力，由卖方，至2027年4月18日，记录于2027年4月19日",
        ),
        ("Secrecy, by Seller, as to Seller", "保密，由卖方证明，针对卖方"),
    ],
)
def test_both_languages_say_the_same(english, chinese):
    first, second = (claims(SALE, f"2027-04-15 Shipment\n2027-04-16 {line}") for line in (english, chinese))
    assert first == second
    assert len(play(example(SALE), f"2027-04-15 Shipment\n2027-04-16 {english}").standings()) == 2


@pytest.mark.parametrize(
    ("name", "line", "value"),
    [
        (SALE, "Certified Weight = 203.46t", Quantity(Decimal("203.46"), "unit:metric ton")),
        (SALE, "Certified Weight = 203.46公吨", Quantity(Decimal("203.46"), "unit:metric ton")),
        (SERVICE, "Downtime = 1.5 hours, for 1", Quantity(Decimal("1.5"), "hour")),
        (PURCHASE, "支付定金＝人民币156,000元整", Money(Decimal(156000), "CNY")),
        (PURCHASE, "支付定金＝￥15.6万", Money(Decimal(156000), "CNY")),
    ],
)
def test_values_with_their_units(name, line, value):
    assert claims(name, f"2027-05-01 {line}")[0][1].value == value


def test_a_measure_in_another_unit_of_time_is_converted():
    deal = play(example(SERVICE), "2027-03-01 Downtime = 7 hours, for 2027-02")
    assert deal.figure("Availability", "2027-02") == "about 98.9583%"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Shipment on Monday", "Start with a date"),
        ("03/04/2027 Shipment", "may be 2027-03-04 or 2027-04-03"),
        ("2027-02-30 Shipment", "not a date or time that exists"),
        ("2027-04-14", "Start with a date, then name"),
        ("2027-04-14 Shipmint", "Did you mean “Shipment”"),
        ("2027-04-14 Shipment, quickly", "“quickly” is not understood"),
        ("2027-04-14 Shipment, by Carrier", "“Carrier” is not a party"),
        ("2027-04-14 Shipment, by Seller, by Buyer", "says again"),
        ("2027-04-14 Advance payment USD 500", "as in “Advance payment = USD 500”"),
        ("2027-04-14 Shipment = 5", "takes no value"),
        ("2027-04-14 Shipment, confirmed", "Nothing of the kind is recorded"),
        ("2027-04-14 Shipment, recorded 2027-04-13", "after the time of recording"),
        ("2027-04-14 Force Majeure", "It matters which party"),
        ("2027-04-14 Certified Weight = 203,46", "not a clear number"),
        ("2027-04-14 Certified Weight = 203 kg", "takes a quantity in metric tons"),
        ("2027-04-14 Certified Weight = -203", "cannot be -203 metric tons"),
        ("2027-04-14 Advance payment = 95.400,00", "not a clear number"),
        ("2027-04-14 Advance payment = 95.400", "may be 95,400 or 95.4"),
        ("2027-04-14 Advance payment = EUR 95,400", "takes a sum in USD"),
        ("2027-04-14 Advance payment = ¥95,400", "takes a sum in USD"),
        ("2027-04-14 Demand, for Refund", "is no Buyer's debt"),
    ],
)
def test_a_bad_line_is_named_with_its_cause(line, message):
    with pytest.raises(InputError, match=f"^Line 3: .*{message}") as refusal:
        simulate(example(SALE), f"# A comment\n\n{line}\n")
    assert refusal.value.message.zh.startswith("第3行：")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_a_file_as_windows_saves_it_with_its_lines_in_any_order(tmp_path, encoding):
    clean = EXAMPLES / PURCHASE / "timelines/terminated.txt"
    saved = tmp_path / "timeline.txt"
    saved.write_bytes("\r\n".join(reversed(clean.read_text("utf-8").splitlines())).encode(encoding))
    assert simulate(example(PURCHASE), saved).statement.norms == simulate(example(PURCHASE), clean).statement.norms
