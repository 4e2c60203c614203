from collections import Counter
from decimal import Decimal
from pathlib import Path

import pytest

from aiascg import readings
from aiascg.codic import Dictionary, authoring
from aiascg.codic.concept import CASES, core_concepts
from aiascg.codic.folding import fold
from aiascg.model.errors import NotFoundError
from aiascg.model.expressions import TIME_UNITS, Quantity, Ref
from aiascg.model.glossary import Entry
from aiascg.model.terms import Act, Definition, Norm

CORE = Dictionary.core()


def iids(word, lang):
    return [sense.iid for sense in CORE.senses(word, lang)]


def test_the_core_is_whole_and_consistent():
    concepts = core_concepts()
    assert len(concepts) >= 1200
    assert [iid for iid, times in Counter(concept.iid for concept in concepts).items() if times > 1] == []
    authoring.check(concepts)  # first wordings are unique, and links lead somewhere
    for concept in concepts:
        assert concept.definition and all(concept.en) and all(concept.zh), concept.iid
        assert bool(concept.cases) == (concept.pos == "verb") and set(concept.cases) <= set(CASES), concept.iid
        assert not concept.event or CORE.require(concept.event).pos == "noun", concept.iid
        assert all(fold(wording) == wording.lower() or not wording.isalpha() for wording in concept.zh), concept.iid


def test_no_iid_is_ever_dropped():
    """Add a new concept's IID to the list. Never take one out."""
    published = Path(__file__).with_name("iids.txt").read_text(encoding="utf-8").split()
    assert set(published) == set(CORE.concepts)


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_one_meaning_for_every_core_verb_and_unit_in_a_reading(lang):
    concepts = [concept for concept in core_concepts() if concept.kind != "name" and concept.iid not in TIME_UNITS]
    glossary = {concept.iid: concept.entry() for concept in concepts} | {"a": Entry("a", en="A", zh="甲")}
    items = tuple(
        Norm("a", Ref("a"), "obligation", Act(concept.iid, (Ref("a"),)))
        if concept.kind == "verb"
        else Definition("a", Quantity(Decimal(2), concept.iid))
        for concept in concepts
    )
    text = "\n".join(readings.write(item, glossary, lang) for item in items)
    assert readings.parse(text, lang, glossary).items == items


def test_the_engines_time_units_are_concepts():
    assert {CORE.require(unit).pos for unit in TIME_UNITS} == {"unit"}


def test_the_four_deposits_are_four_concepts():
    deposits = [CORE.find(word, "zh") for word in ("定金", "订金", "押金", "质保金")]
    assert len({entry.id for entry in deposits}) == len({entry.en for entry in deposits}) == 4
    assert {entry.id for entry in deposits} < set(iids("deposit", "en"))


@pytest.mark.parametrize(
    ("word", "iid"),
    [
        ("paid", "pay.v"),
        ("Shipped", "ship.v"),
        ("notifies", "notify.v"),
        ("bills of lading", "bill-of-lading.n"),
        ("letters of credit", "letter-of-credit.n"),
        ("purchase orders", "purchase-order.n"),
        ("took delivery", "take-delivery.v"),
        ("reasonably", "reasonable.a"),
        ("Set-Off", "set-off.n"),
    ],
)
def test_an_inflected_word_finds_its_concept(word, iid):
    assert iid in iids(word, "en")


def test_an_ending_fits_only_some_parts_of_speech():
    assert iids("leased", "en") == ["lease.v"]


def test_find_goes_by_first_wording_and_kind():
    assert CORE.find("Ship", "en", "verb").zh == "装运"
    assert CORE.find("裝運", "zh").id == "shipment.n"
    assert CORE.find("metric ton", "en", "unit").id == "metric-ton.u"
    assert CORE.find("dispatch", "en", "verb") is None
    assert CORE.find("dispatched", "en", "verb", synonyms=True).id == "ship.v"
    assert CORE.find("giraffe", "en", synonyms=True) is None


def test_verbs_know_their_events_and_opposites():
    assert (CORE.event_of("ship.v").en, CORE.verb_of("shipment.n")) == ("shipment", "ship.v")
    assert CORE.opposed("accept.v", "reject.v") and CORE.opposed("reject.v", "accept.v")
    assert not CORE.opposed("accept.v", "ship.v")


def test_the_long_tail_works_both_ways_and_is_marked():
    (sense, *_), (back, *_) = CORE.senses("giraffes", "en"), CORE.senses("長頸鹿", "zh")
    assert sense == back == CORE.get("cedict:长颈鹿:giraffe")
    assert (sense.en, sense.zh, sense.reviewed) == (("giraffe",), ("长颈鹿",), False)
    assert "CC-CEDICT" in sense.entry().definition


@pytest.mark.parametrize("word", ["zzxqy", "licenses/by", "", "creativecommons", "\ud800龘龘"])
def test_a_word_that_nobody_lists_has_no_senses(word):
    assert CORE.senses(word, authoring.language_of(word)) == ()


def test_an_unknown_iid_is_refused():
    with pytest.raises(NotFoundError, match="“nothing”"):
        CORE.entry("nothing")
