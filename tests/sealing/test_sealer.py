from datetime import datetime
from decimal import Decimal

import pytest
from msgspec.structs import replace

from aiascg import readings
from aiascg.document import read_text
from aiascg.model.errors import InputError
from aiascg.model.evm import address_of, keccak
from aiascg.model.terms import Key, Party, Terms
from aiascg.model.typed_data import EMBEDDED_REGISTRY
from aiascg.sealing.contract import Contract, Venue
from aiascg.sealing.prose import SealedProse
from aiascg.sealing.sealer import differences, seal
from tests.support.agreements import ARBITER, ESCROW, PROSE, SALE, escrow, example, hook

VENUE = Venue(2**40, EMBEDDED_REGISTRY)
SECRET = bytes(range(32))


def sealed(text, prose=PROSE, previous=None, secret=SECRET):
    terms = readings.parse(text)
    keys = (Key(party.name, address_of(keccak(party.name.encode()))) for party in terms.of_type(Party))
    return seal(read_text(prose), Terms((*terms.items, *keys), terms.glossary), VENUE, secret, previous)


def triggers(contract, leaves):
    meanings = (contract.gates[leaf.gate.number][1] for leaf in leaves if leaf.gate)
    return {(meaning.role, *(contract.terms.wording(party, "en") for party in meaning.parties)) for meaning in meanings}


@pytest.mark.parametrize("name", ["international-sale", "caigou-hetong", "managed-services-sla"])
def test_sealing_twice_gives_the_same_bytes_and_they_open_again(name):
    contract = sealed(*example(name))
    opened = Contract.decrypt(sealed(*example(name)).encrypted, SECRET)
    assert (opened.hash, opened.version, differences(opened)) == (contract.hash, contract.version, [])
    assert opened.sealed.prose.document().clauses == read_text(example(name)[1]).clauses


def test_confidential_by_default_no_leaf_can_be_guessed_without_the_secret():
    one, other = (set(sealed(SALE + ESCROW, secret=bytes([n]) * 32).sealed.wiring.leaves.leaves()) for n in (1, 2))
    assert one.isdisjoint(other)


@pytest.mark.parametrize(
    ("attesters", "expected"),
    [
        ("[Seller]", set()),
        ("either party", set()),
        ("[Seller] or [Lab A]", {("attest", "Lab A")}),
        ("any 2 of [Lab A] and [Lab B]", {("attest", "Lab A", "Lab B")}),
        ("any 2 of [Seller], [Lab A] and [Lab B]", set()),
    ],
)
def test_funds_are_conserved_the_payees_word_is_on_no_release(attesters, expected):
    labs = "+ [Lab A] is a third party.\n+ [Lab B] is a third party.\n"
    contract = sealed(
        f"{SALE}{labs}2 [Passed] is an event attested by {attesters}.\n{ARBITER}{escrow('upon [Passed]')}"
    )
    assert triggers(contract, contract.sealed.wiring.leaves.releases) == {
        ("trigger", "Buyer"),
        ("trigger", "Arbiter"),
        *expected,
    }


def test_a_hook_on_a_duty_is_not_called_on_its_bearers_word():
    contract = sealed(SALE + hook("Advance payment", EMBEDDED_REGISTRY, "0x" + "11" * 32))
    assert triggers(contract, contract.sealed.wiring.leaves.hooks) == {("trigger", "Seller")}


def test_a_fixed_sum_is_worked_out_and_rounded_and_the_dates_are_the_zones():
    text = SALE.replace("pay USD 76,543.21", "pay (33.333% of [Price])") + "3 [Price] means USD 100,000.50.\n"
    (release, _) = sealed(text + ESCROW).sealed.wiring.leaves.releases
    assert release.total == Decimal("33333.17") * 10**18
    stops = (release.escrow.long_stop, release.escrow.postponed_stop)
    assert stops == tuple(
        datetime.fromisoformat(f"2027-{day}T23:59:59+08:00").timestamp() for day in ("06-30", "07-30")
    )


@pytest.mark.parametrize(
    "text",
    [
        SALE + escrow(),
        SALE + ARBITER + escrow(secures="Shipment"),
        SALE + ARBITER + escrow("upon [Delay]") + "2 [Delay] is a recurring event attested by [Buyer].",
        SALE.replace("pay USD 76,543.21", "pay [Sum]") + ESCROW + "3 [Sum] is a sum in USD attested by [Seller].",
    ],
)
def test_an_escrow_that_the_chain_could_not_enforce_is_refused(text):
    with pytest.raises(InputError) as caught:
        sealed(text)
    assert caught.value.code in ("cannot-seal", "invalid-terms")


def test_a_gate_that_is_dropped_and_brought_back_has_a_new_number():
    first = sealed(SALE)
    second = sealed(SALE.replace("Rejection", "Return"), previous=first)
    third = sealed(SALE, previous=second)
    assert len(first.gates.keys() - third.gates.keys()) == 1
    assert third.gates.keys() - first.gates.keys() == {second.sealed.wiring.used + 1}
    assert (differences(third, second), differences(third, first)) == ([], ["wiring", "previous"])


def test_only_canonical_bytes_open():
    data = sealed(SALE).data
    for altered in (data + b"\n", data.replace(b'"grammar":', b'"grammar":7,"grammar":')):
        with pytest.raises(InputError, match="canonical"):
            Contract.decode(altered)


def test_words_outside_every_clause_are_noticed():
    prose = SealedProse.of(read_text(PROSE))
    assert not prose.hides_words()
    assert replace(prose, text=prose.text + "The Buyer waives all claims.").hides_words()
    assert replace(prose, clauses=prose.clauses[:-1]).hides_words()


def test_an_unclear_party_is_not_sealed_but_a_contract_that_was_signed_with_one_verifies():
    contract = sealed(SALE)
    added = readings.parse("+ [Levy]: each party shall pay USD 5 to [Seller].", glossary=contract.terms.glossary)
    terms = Terms(contract.terms.items + added.items, added.glossary)
    with pytest.raises(InputError, match="pay itself"):
        seal(read_text(PROSE), terms, VENUE, SECRET)
    assert differences(Contract(replace(contract.sealed, terms=terms))) == ["readings", "wiring"]


def test_any_change_shows_in_a_stored_contract():
    contract = sealed(SALE)
    known = contract.hash, contract.version.hash()
    opened = Contract.stored(contract.data, *known)
    assert (opened.sealed, opened.hash, opened.version_hash) == (contract.sealed, *known)
    altered = Contract.stored(contract.data.replace(b"76543.21", b"16543.21"), *known)
    assert altered.version_hash != contract.version_hash
