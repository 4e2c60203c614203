from pathlib import Path

import pytest

from aiascg import readings
from aiascg.document import read_file
from aiascg.extraction import analyse, coverage
from aiascg.model.terms import Norm
from aiascg.workflow.simulation import simulate
from tests.support.reading import read, written

CONTRACTS = sorted((Path(__file__).parents[2] / "examples").glob("*/contract.txt"))
SALE = """1. The price is USD 10,000.
2. The Seller shall deliver the goods by 4 May 2027.
3. The Buyer shall pay the price within 10 days after delivery.
4. If the Seller fails to deliver on time, it shall pay 1% of the price per day of delay, up to 5% of the price.
5. Overdue sums bear interest at 9% per annum.
6. The Seller shall use reasonable efforts to keep 2 weeks of stock.
"""


@pytest.mark.parametrize("path", CONTRACTS, ids=lambda path: path.parent.name)
def test_no_silent_guess_or_loss_every_clause_is_covered_by_valid_terms(path):
    document = read_file(path)
    terms = analyse(document).terms
    assert [finding for finding in readings.validate(terms) if finding.severity == "error"] == []
    cited = {source for term in terms.items for source in term.sources}
    assert {clause.id for clause in document.clauses if clause.kind == "operative"} <= cited
    for lang in ("en", "zh"):
        assert readings.parse(readings.write_all(terms, lang), lang, terms.glossary).items == terms.items


def test_triggers_and_bases_are_linked():
    analysis = read(SALE)
    text = written(analysis)
    assert "upon [Delivery], [Buyer] shall pay [Price] to [Seller], within 10 days" in text
    assert "bears simple interest at 9% per 365 days" in text
    assert [norm.remedy_for for norm in analysis.norms if norm.clause == "4"] == [(analysis.norms[0].term,)]
    assert [span.of(SALE) for span in analysis.unused] == ["2 weeks"]
    assert coverage(analysis.document, analysis.terms) == dict.fromkeys("12345", "executable") | {"6": "prose"}


@pytest.mark.parametrize(("day", "owed"), [("2027-05-07", 300), ("2027-05-20", 500)])
def test_damages_run_by_the_day_up_to_their_cap(day, owed):
    analysis = read(SALE)
    (name,) = (norm.term for norm in analysis.norms if norm.clause == "4")
    statement = simulate(analysis.terms, at=day).statement
    assert [state.amount.value for state in statement.norms if state.name == name] == [owed]


def test_a_clause_reference_links_to_that_clause():
    text = """1. The Seller shall deliver the goods by 4 May 2027.
2. The Seller shall deliver the bill of lading to the Buyer by 9 May 2027.
3. The Buyer shall pay USD 100 within 10 days after delivery under Clause 2."""
    _, papers, payment = read(text).terms.of_type(Norm)
    assert payment.upon.id == papers.name


def test_paying_up_to_a_share_subtracts_what_was_paid():
    text = """第一条 合同总价为人民币100,000元。
第二条 甲方应于2027年3月1日前支付合同总价的30%，作为预付款。甲方应于2027年6月1日前支付至合同总价的95%。"""
    assert "（【合同总价】的95%）减【预付款】" in written(read(text))


@pytest.mark.parametrize(
    "text",
    [
        "If the river floods, the Seller shall deliver the goods by 4 May 2027.",
        "The Seller shall deliver the goods by 4 May 2027 unless the port is closed.",
        "Weather permitting, the Seller shall deliver the goods by 4 May 2027.",
        "The Seller shall deliver the goods by 4 May 2027. The foregoing does not apply in winter.",
        "A delay in delivery will not entitle the Buyer to terminate the Contract unless it exceeds 10 days.",
        "港口关闭的，乙方应于2027年5月4日前交付货物。",
    ],
)
def test_a_conditional_norm_never_becomes_an_unconditional_term(text):
    analysis = read(text)
    assert analysis.norms
    assert all(norm.upon or norm.unless for norm in analysis.terms.of_type(Norm))
