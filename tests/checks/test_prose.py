from pathlib import Path

import pytest

from aiascg.checks.conflicts.features import FEATURES
from aiascg.checks.conflicts.scorer import shipped
from aiascg.checks.meanings import similarities
from aiascg.codic import Dictionary
from tests.support.findings import codes, report


def cases(name):
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    rows = [line.split(" | ") for line in lines if not line.startswith("#")]
    return [pytest.param(code, passages, id=f"{code}:{passages[-1][:40]}") for code, *passages in rows]


@pytest.mark.parametrize(("code", "passages"), cases("drafting.txt"))
def test_drafting_errors_are_found_and_sound_drafting_passes(code, passages):
    assert codes(*passages) == ([] if code == "-" else [code])


@pytest.mark.parametrize(("code", "passages"), cases("conflicts.txt"))
def test_conflicts_are_found_and_settled_ones_pass(code, passages):
    assert codes(*passages) == ([] if code == "-" else [code])


@pytest.mark.parametrize(("code", "passages"), [case for case in cases("conflicts.txt") if case.values[0] != "-"])
def test_a_conflict_is_found_in_either_order_and_at_any_distance(code, passages):
    filler = "Headings are for convenience." if passages[0].isascii() else "标题仅为方便阅读而设。"
    assert codes(passages[1], filler, passages[0]) == [code]


def test_a_conflict_with_a_passage_that_stands_twice_is_reported_once():
    duty, ban = "The Supplier shall keep the test records.", "The Supplier shall not keep the test records."
    assert codes(duty, ban, duty) == ["opposed_norms"]


def test_the_scorer_was_fitted_on_the_present_features():
    assert shipped().features == FEATURES


@pytest.mark.parametrize(
    ("lang", "words"), [("en", ("oversees", "supervise", "freight")), ("zh", ("销毁", "删除", "运费"))]
)
def test_words_of_one_meaning_are_nearer_than_others(lang, words):
    alike = similarities([[word] for word in words], lang)
    assert alike[0, 1] > 0.3 > alike[0, 2]


def test_a_conflict_is_found_among_more_statements_than_one_block_holds(monkeypatch):
    monkeypatch.setattr("aiascg.checks.conflicts.nearness._LARGEST_BLOCK", 40)
    things = [concept.en[0] for concept in Dictionary.core().concepts.values() if concept.pos == "noun"][:100]
    filler = [f"The Customer shall file the {thing}." for thing in things]
    right, ban = "The Customer may resell the demonstration units.", "Demonstration units shall not be resold."
    found = report(right, *filler, ban).findings
    assert [finding.clauses for finding in found if "102" in finding.clauses] == [("1", "102")]


def test_a_conflict_that_rests_on_a_listed_act_alone_is_a_note():
    weak = ("The Supplier shall not subcontract.", "The Supplier may have other firms perform the work.")
    plain = ("The Supplier shall keep the test records.", "The Supplier shall not keep the test records.")
    assert [finding.severity for pair in (weak, plain) for finding in report(*pair).findings] == ["note", "error"]


@pytest.mark.xfail(strict=True, reason="the scorer rates this pair just under its bar")
def test_two_payers_of_one_item_in_a_list_of_costs():
    assert codes("车辆的停车费和违章罚款由乙方承担。", "租赁期间产生的停车费由甲方支付。") == ["two_payers"]
