from decimal import Decimal
from pathlib import Path
from random import Random

import pytest

from aiascg.model.codec import encode
from aiascg.model.expressions import Quantity, Quoted, Ref
from aiascg.model.glossary import Entry
from aiascg.model.terms import Act, Definition, Norm, Terms
from aiascg.model.text import LANGUAGES
from aiascg.readings import mnl, parse, prune, untranslated, validate, write, write_all
from tests.support.random_terms import AWKWARD, KEYWORDS, RandomTerms

EXAMPLES = sorted(path.parent for path in (Path(__file__).parents[2] / "examples").glob("*/readings.en.txt"))


def assert_round_trip(terms):
    for lang in LANGUAGES:
        read = parse(write_all(terms, lang), lang, terms.glossary)
        assert read.items == terms.items
        assert encode(read) == encode(terms), "equal terms must hash alike too"


@pytest.mark.parametrize("seed", range(30))
def test_one_meaning_for_random_trees_and_glossaries(seed):
    assert_round_trip(RandomTerms(Random(seed)).terms(25))


@pytest.mark.slow
def test_one_meaning_for_ten_thousand_random_trees():
    for seed in range(1000, 1400):
        assert_round_trip(RandomTerms(Random(seed)).terms(25))


def test_one_meaning_when_a_wording_is_a_keyword_or_a_delimiter():
    for wording in (*KEYWORDS, *AWKWARD):
        glossary = {kind: Entry(kind, kind, wording, wording) for kind in ("name", "verb", "unit")}
        measure = Quantity(Decimal(2), "unit")
        action = Act("verb", (measure, Ref("name"), Quoted(wording)), recipient=Ref("name"), destination=measure)
        assert_round_trip(Terms((Norm("name", Ref("name"), "obligation", action, within=measure),), glossary))


def test_a_missing_wording_is_shown_in_its_own_language_and_marked():
    terms = parse("5 【装运】：【卖方】应装运3箱。\n【卖方】 = [Seller]")
    assert write_all(terms, "en") == "5 [Chinese: 装运]: [Seller] shall [Chinese: 装运] 3 [Chinese: 箱].\n"
    assert [(entry.kind, entry.zh) for entry in untranslated(terms, "en")] == [
        ("name", "装运"),
        ("verb", "装运"),
        ("unit", "箱"),
    ]
    assert untranslated(terms, "zh") == []
    assert_round_trip(terms)


def test_a_unit_whose_plural_is_another_units_wording_goes_in_brackets():
    glossary = {name: Entry(name, "unit", name) for name in ("ton", "tons")} | {"x": Entry("x", en="X")}
    assert write(Definition("x", Quantity(Decimal(2), "ton")), glossary, "en") == "+ [X] means 2 [ton]."


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.name)
def test_one_meaning_in_both_readings_of_an_example(example):
    english, chinese = (parse((example / f"readings.{lang}.txt").read_text("utf-8")) for lang in LANGUAGES)
    assert english == chinese
    assert english == prune(english)
    assert validate(english) == []
    assert untranslated(english, "en") == untranslated(english, "zh") == []


def test_there_are_three_examples():
    assert {path.name for path in EXAMPLES} >= {"caigou-hetong", "international-sale", "managed-services-sla"}


def test_mnl_shows_heads_and_cases():
    terms = parse(
        "Y.1 [Shipment]: [Seller] shall ship [contract object] at [Shanghai port] under Clause X, by 15 August 2019.\n"
        "4 For each [Month], [Fee] means the lesser of (USD 1,350.00 per hour times [Hours]) and the previous [Fee].\n"
        "5 [Weight] is a quantity in metric tons attested by any 2 of [A], [B] and either party."
    )
    assert [mnl(term, terms.glossary) for term in terms.items] == [
        "norm(name: shipment, bearer: seller, modality: obligation, by: 2019-08-15, "
        "action: ship(theme: contract-object, place: shanghai-port, basis: clause X))",
        "definition(name: fee, value: lesser(left: times(left: USD 1350.00 per hour, right: hours), "
        "right: previous(of: fee)), each: month)",
        "fact(name: weight, kind: quantity, attesters: [a, b, either-party], unit: metric ton, threshold: 2)",
    ]


def test_mnl_tells_random_terms_apart():
    terms = RandomTerms(Random(5)).terms(200)
    glossary = {name: Entry(name, entry.kind, name) for name, entry in terms.glossary.items()}
    norms = set(terms.of_type(Norm))
    assert len({mnl(term, glossary) for term in norms}) == len(norms) > 30
