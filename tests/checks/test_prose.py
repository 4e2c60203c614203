from pathlib import Path

import pytest

from tests.support.findings import codes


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
