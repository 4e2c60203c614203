import pytest

from aiascg.extraction.second_opinion import parser
from aiascg.model.errors import InputError
from aiascg.model.questions import LEAVE_AS_PROSE
from aiascg.model.terms import Norm
from tests.support.reading import read, written

DOUBTS = [
    ("The Seller shall ship the goods by 03/04/2027.", "day_or_month", "2027-04-03", "3 April 2027"),
    ("The Seller shall ship the goods by 31 June 2027.", "no_such_date", "30 June 2027", "30 June 2027"),
    ("The Buyer shall pay $100 by 4 May 2027.", "currency", "sgd", "SGD 100"),
    ("After loading the Seller shall promptly send the invoice.", "vague_time", "2 days", "within 2 days"),
    ("The Buyer shall pay USD 100 within 30 days.", "no_start", "invoice", "upon [Invoice date]"),
    ("The permit shall be obtained by 4 May 2027.", "bearer", "Buyer", "[Buyer] shall obtain"),
    ("The Buyer shall pay USD 100 within 5 days after signing.", "signing_date", "2027-03-01", "1 March 2027"),
    ("甲方应于2027年3月1日前支付人民币壹万元整（¥1,000.00）。", "words_against_digits", "人民币10000元", "10,000"),
]


@pytest.mark.parametrize(("text", "code", "answer", "reading"), DOUBTS)
def test_no_silent_guess_or_loss_a_doubt_is_asked_and_its_answer_changes_the_terms(text, code, answer, reading):
    asked = read(text)
    (question,) = asked.questions
    assert question.code == code
    assert question.prompt.en != question.prompt.zh
    assert reading not in written(asked)
    answered = read(text, {question.id: answer})
    assert answered.questions == ()
    assert reading in written(answered)


@pytest.mark.parametrize("text", [doubt[0] for doubt in DOUBTS])
def test_prose_is_always_an_answer(text):
    left = read(text, {read(text).questions[0].id: LEAVE_AS_PROSE})
    assert left.questions == ()
    assert left.terms.of_type(Norm) == []


def test_a_bad_answer_lists_the_good_ones():
    with pytest.raises(InputError, match=r"2027-04-03.*prose, or a date"):
        read(DOUBTS[0][0], {"1-date": "soon"})


def test_a_clear_clause_raises_no_question():
    assert read("The Buyer shall pay USD 100 to the Seller by 4 May 2027.").questions == ()


def test_one_question_serves_every_use_of_a_vague_word():
    text = "1. The Seller shall promptly send the invoice.\n2. The Buyer shall promptly return the crates."
    assert [question.id for question in read(text).questions] == ["1-when"]


@pytest.mark.slow
def test_the_second_opinion_asks_only_where_it_disagrees():
    try:
        parser()
    except InputError as error:
        pytest.skip(str(error))
    assert read("The Seller shall ship the goods by 4 May 2027.", second_opinion=True).questions == ()
    text = "The Seller shall not ship the goods later than 4 May 2027."
    (question,) = read(text, second_opinion=True).questions
    assert read(text, {question.id: "first"}, second_opinion=True).norms[0].modality == "obligation"
    assert read(text, {question.id: "second"}, second_opinion=True).norms[0].modality == "prohibition"


def test_an_absent_clause_and_a_doubtful_second_duty_are_asked_about():
    text = "Seller shall ship the goods under Clause X by 4 May 2027 and deliver to the destination port of Hong Kong."
    assert [question.id for question in read(text).questions] == ["1-ref", "1-duty"]
    (shipment,) = read(text, {"1-ref": "keep", "1-duty": "destination"}).terms.of_type(Norm)
    assert shipment.action.destination
    assert shipment.action.basis.clause == "X"
    duties = read(text, {"1-ref": "keep", "1-duty": "second"}).terms.of_type(Norm)
    assert [duty.by is None for duty in duties] == [False, True]


@pytest.mark.parametrize(
    ("act", "code"),
    [
        ("replace the pump with all convenient speed", "vague_time"),
        ("return the moulds within a commercially sensible period", "vague_time"),
        ("ship the goods in the second half of 2027", "vague_time"),
        ("ship the goods in March 2027", "no_day"),
        ("refund part of the fee", "vague_sum"),
        ("pay a generous bonus", "vague_sum"),
        ("pay a fee of between USD 4,000 and USD 6,000", "vague_sum"),
        ("ship the goods within the time stated in the order", None),
        ("answer calls during normal business hours", None),
        ("pay a fee calculated under Schedule 2", None),
        ("在较短时间内完成整改", "vague_time"),
        ("于2027年第三季度交付样机", "vague_time"),
        ("支付保证金5万至8万元", "vague_sum"),
        ("在约定期限内交货", None),
        ("在工作时间内接听电话", None),
    ],
)
def test_a_slot_for_a_time_or_sum_that_holds_none_is_a_doubt(act, code):
    text = f"The Seller shall {act}." if act.isascii() else f"乙方应{act}。"
    assert [question.code for question in read(text).questions] == ([code] if code else [])


def test_a_question_counts_its_clauses():
    one = "1. The Seller shall promptly send the invoice."
    assert "(clause 1)" in read(one).questions[0].prompt.en
    (question,) = read(one + "\n2. The Buyer shall promptly return the crates.").questions
    assert ("(clauses 1, 2)" in question.prompt.en, "第1、2条" in question.prompt.zh) == (True, True)


@pytest.mark.parametrize("answer", ["2000", "$2,000", "USD 2,000"])
def test_a_typed_sum_may_leave_out_the_contracts_one_currency(answer):
    text = "1. The price is USD 9,000.\n2. The Buyer shall pay a reasonable bonus by 4 May 2027."
    assert "shall pay USD 2,000" in written(read(text, {"2-sum": answer}))
    with pytest.raises(InputError, match="with its currency"):
        read(text, {"2-sum": "¥2,000"})
