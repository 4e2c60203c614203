"""No silent guess or loss: words that narrow a norm are in its term, or asked about, or it stays prose."""

import pytest

from aiascg.model.terms import End, Norm, Pay
from aiascg.workflow.simulation import simulate
from tests.support.reading import read, written

DEBT = "1. The Buyer shall pay USD 500 by 4 May 2027.\n2. "
DELIVERY = "1. The price is USD 10,000. The Seller shall deliver the goods by 4 May 2027.\n2. "
LATE = DELIVERY + "If the Seller is late in delivering, it shall pay "
LATE_ZH = "第一条 合同总价为人民币10,000元。乙方应于2027年5月4日前交货。\n第二条 乙方逾期交货的，"


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("The Seller shall not sell the moulds before 4 May 2027.", "shall not sell [the moulds before 4 May 2027]"),
        ("The Seller shall deliver the goods (excluding spares) by 4 May 2027.", "[the goods (excluding spares)], by"),
        ("The Buyer may inspect the plant on reasonable notice.", "may inspect [the plant on reasonable notice]"),
        ("During the trial, the Seller shall insure the moulds.", "[the moulds during the trial]"),
        ("The Buyer may assign its rights without the Seller's consent.", "[its rights without the Seller's consent]"),
        ("The Seller shall not disclose to the Buyer or use any secrets of others.", "or use any secrets of others]"),
        ("The Seller shall:\n(a) keep the moulds; and\n(b) not export the drawings.", "shall not export [drawings]"),
        ("The Seller shall ship the goods at the port of Hong Kong by 4 May 2027.", "at [port of Hong Kong], by"),
        ("乙方不得在2027年5月4日前出售模具。", "不得【在2027年5月4日前出售模具】"),
        ("甲方有权对乙方的账簿进行审计。", "对乙方的账簿进行审计"),
        ("双方确认本合同所列地址为送达地址，地址变更应提前三个工作日书面通知对方。", "向对方通知【地址变更】"),
        ("甲方应于2027年5月4日前将结算数据发送至乙方。", "发送【结算数据】"),
        (
            DEBT + "If the Buyer fails to pay any undisputed sum, the Seller may terminate this Agreement.",
            "unless [Disp",
        ),
        (
            DEBT + "If the Buyer fails to pay by the Final Date, the Seller may terminate it.",
            "upon [Buyer fails to pay",
        ),
    ],
)
def test_the_term_holds_every_word(text, reading):
    assert reading in written(read(text))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("The Buyer shall pay USD 500 (net of any credits) by 4 May 2027.", "net of any credits"),
        ("甲方应于2027年5月4日前支付人民币5000元（不含税）。", "不含税"),
        (DEBT + "Undisputed overdue sums bear interest at 9% per annum.", "Undisputed"),
        (DEBT + "Any sum overdue for more than 30 days shall bear interest at 9% per annum.", "more than 30 days"),
        (DEBT + "Overdue sums bear interest at 9% per annum from the date of a written demand.", "written demand"),
        (LATE + "USD 100 per day, starting on the tenth day.", "starting on the tenth day"),
    ],
)
def test_words_that_a_sum_leaves_out_are_asked_about(text, words):
    (question,) = read(text).questions
    assert question.code == "unread_words"
    assert words in question.prompt.en
    assert read(text, {question.id: "apart"}).norms[-1].term
    assert read(text, {question.id: "prose"}).norms[-1].term is None


@pytest.mark.parametrize(
    "text",
    [
        "The Buyer shall pay a one-time set-up fee of USD 500 to the Seller's bank account by 4 May 2027.",
        "就设备款，甲方应于2027年4月20日前向乙方支付人民币50,000元。",
        "The Buyer shall pay USD 500 on completion of the works.",
        "The Buyer shall pay USD 500 for the tooling by 4 May 2027.",
        DEBT + "Late payments will be assessed a service fee of 1.5% per month.",
        DEBT + "Overdue sums shall bear simple interest at the rate of 9% per annum from the due date until paid.",
    ],
)
def test_words_that_only_name_a_sum_raise_no_question(text):
    analysis = read(text)
    assert analysis.questions == ()
    assert analysis.norms[-1].term


@pytest.mark.parametrize(
    "text",
    [
        "The Buyer may terminate this Agreement on 30 days' notice at any time before the launch.",
        "The Seller shall ship within 10 days after the order or within 5 days after the permit is granted.",
        "On expiry the licence shall cease, and the Buyer shall delete the software.",
        "The Seller shall not publish the report, which it shall keep, except where the law requires.",
        "The Seller shall maintain the records of",
    ],
)
def test_a_norm_that_a_term_would_overstate_stays_prose(text):
    analysis = read(text)
    assert analysis.norms
    assert analysis.terms.of_type(Norm) == analysis.terms.of_type(End) == []


@pytest.mark.parametrize(
    "text",
    [
        LATE + "0.5% of the price per day for the first 10 days and 1% per day thereafter, up to 9% of the price.",
        LATE + "USD 50 per day for each of the first 10 days, and thereafter USD 100 per day, up to USD 900.",
        LATE_ZH + "前10日每日按合同总价的0.5%支付违约金，自第11日起每日按1%支付违约金，累计不超过合同总价的9%。",
    ],
)
@pytest.mark.parametrize(("day", "owed"), [("2027-05-07", 150), ("2027-05-16", 700), ("2027-06-01", 900)])
def test_damages_step_up_after_their_first_days(text, day, owed):
    analysis = read(text)
    assert (analysis.questions, analysis.unused) == ((), ())
    norms = simulate(analysis.terms, at=day).statement.norms
    assert [state.amount.value for state in norms if state.name == analysis.norms[-1].term] == [owed]


SOLE = LATE + "damages of USD 100 per day.\n3. The {} may terminate this Agreement if the {} is in breach.\n4. "
SOLE += "Damages under Clause 2 are the Buyer's sole remedy for delay."


def test_a_sole_remedy_puts_that_partys_other_remedies_in_question():
    barred = SOLE.format("Buyer", "Seller")
    assert [question.id for question in read(barred).questions] == ["4-sole"]
    assert [bool(norm.term) for norm in read(barred, {"4-sole": "prose"}).norms] == [True, True, False]
    assert read(SOLE.format("Seller", "Buyer")).questions == ()


@pytest.mark.parametrize(
    "text",
    [
        "The Buyer shall return the goods or pay USD 5,000 by 1 May 2027.",
        "The Buyer shall pay USD 5,000 or return the goods by 1 May 2027.",
        "The Buyer shall pay USD 5,000 on behalf of the Seller by 1 May 2027.",
        "The Seller may require the Buyer to pay USD 5,000 by 1 May 2027.",
        "甲方应于2027年5月1日前向承运人支付运费5000元。",
        "甲方应于2027年5月1日前支付5000元或退还货物。",
        "甲方应于2027年5月1日前退还货物或支付5000元。",
        "甲方应于2027年5月1日前向乙方借款5000元。",
        "乙方有权要求甲方于2027年5月1日前支付5000元。",
    ],
)
def test_a_sum_that_the_other_side_is_not_simply_owed_is_no_debt(text):
    assert not [norm for norm in read(text).terms.of_type(Norm) if isinstance(norm.action, Pay)]


@pytest.mark.parametrize(
    "text",
    [
        "No subcontractor shall be engaged by the Seller.",
        "The prevailing party may recover its legal fees.",
        "The Seller shall order parts only to the extent that it has orders for them.",
        "The Buyer may sell the moulds, subject to the provisions of the licence.",
        "This licence may be revoked or suspended by the Seller.",
        "The delivery of the goods by the Seller, will not result in any lien.",
        "If a party pays a tax of the other, the other party shall reimburse it within 7 days after notice.",
        "The Seller shall deliver to the Buyer or shall destroy all moulds.",
        "The Seller shall reimburse the Buyer upon demand for any overpayment.",
        "The Lender Parties shall deliver an agenda by 4 May 2027.",
        "受不可抗力影响的一方应立即通知对方。",
        "一方代缴税款的，另一方应在收到通知后7日内偿还。",
    ],
)
def test_a_duty_that_a_term_would_widen_or_turn_round_stays_prose(text):
    assert not read(text).terms.of_type(Norm)


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("The Buyer shall not make any claim after 1 May 2027.", "shall not make [any claim after 1 May 2027]"),
        ("The Seller shall not deliver the goods later than 30 days after signing.", "deliver [goods], within 30 days"),
        ("In addition to the price, the Buyer shall record all taxes.", "shall record [all taxes]"),
    ],
)
def test_a_limit_keeps_its_sense(text, reading):
    assert reading in written(read(text))


def test_not_being_late_is_no_breach():
    bonus = read("第一条 乙方应于2027年5月4日前交货。\n第二条 乙方未逾期交货的，甲方应支付奖金100元。")
    assert "一旦【乙方未逾期交货】" in written(bonus)


def test_a_rise_in_the_price_is_asked_about():
    text = (
        "1. The price is USD 10,000.\n2. The price will rise by 5% on 1 April 2027.\n3. The Buyer shall pay the price."
    )
    assert "changed_elsewhere" in [question.code for question in read(text).questions]


def test_a_notice_of_termination_ends_the_contract_after_its_period():
    assert "合同于【甲方解除】后第30日" in written(read("甲方有权提前30日书面通知乙方终止本合同。")).replace("（", "")


@pytest.mark.parametrize(
    "text",
    [
        "The Buyer may give notice of the breach requiring it to be remedied within 30 days after receipt.",
        "The Seller shall report the services rendered before the Termination Date.",
        "The parties shall negotiate a monthly fee.",
        "The Seller shall send a certificate giving 30 days' notice to the Buyer of any cancellation of the policy.",
    ],
)
def test_a_time_inside_the_object_is_no_deadline(text):
    assert not [norm for norm in read(text).terms.of_type(Norm) if norm.by or norm.within]


def test_a_deadline_may_stand_between_an_object_and_its_place():
    assert "by 4 May 2027" in written(read("The Seller shall deliver the goods by 4 May 2027 to the Buyer's plant."))


def test_to_give_notice_of_a_thing_is_not_to_give_the_thing():
    text = "The Seller shall provide the Buyer with at least 45 days written notice of any increase in the fees."
    assert "shall notify [any increase in the fees] to [Buyer], by 45 days before" in written(read(text))


def test_what_a_sum_is_for_may_have_a_number():
    assert not read("The Buyer shall pay USD 5,000 to the Seller for Lot 3 by 1 May 2027.").questions
