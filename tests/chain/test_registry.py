"""The same behaviour on the embedded chain, on Anvil and on Ganache."""

import pytest
from msgspec.structs import replace
from web3.exceptions import ContractLogicError

from aiascg.chain import Receipt, Submission, abi, known_code_hashes
from aiascg.model import history, typed_data
from aiascg.model.evm import address_of, from_hex, to_hex
from aiascg.model.gates import Gates, Release, Window
from tests.support.deals import (
    ARBITER,
    BUYER,
    CID,
    DAY,
    INSPECTOR,
    ORACLE,
    PRICE,
    SELLER,
    SPARE,
    STRANGER,
    Deal,
    published,
    refused,
)


def test_a_sale_from_publication_to_withdrawal(registry):
    deal = Deal(registry)
    assert registry.head(deal.id).count == 0
    assert registry.history(deal.id).entries == ()
    deal.publish()
    deal.deposit()
    with refused("not-attested"):
        registry.execute(deal.prove(deal.release))
    passed = deal.evidence(deal.passed, b"passed", INSPECTOR)
    (entry,) = registry.submit([passed]).entries
    registry.execute(deal.prove(deal.release))
    assert registry.credit(deal.seller) == PRICE
    before = registry.balance(deal.seller)
    registry.withdraw(deal.seller)

    assert (registry.balance(deal.seller) - before, registry.credit(deal.seller)) == (PRICE, 0)
    first, deposited, attested, paid = deal.events()
    assert (first.version.hash(), first.message) == (deal.id, deal.message)
    assert deposited == history.Deposited(1, deal.escrow.token, deal.buyer, PRICE)
    assert attested == history.Attested(2, passed.message, passed.signatures)
    assert (paid.cause, paid.paid, paid.record) == ("release", PRICE, passed.record_id())
    assert registry.recorded([passed.record_id(), deal.id]) == {passed.record_id(): entry.time}
    assert registry.block(entry.block).time == entry.time
    assert registry.code_hash() in known_code_hashes()


def test_retried_is_once_for_every_change(registry):
    deal = Deal(registry)
    escrow = deal.prove(deal.escrow)
    postponement = typed_data.Postponement(
        deal.id, 1, deal.escrow.token, deal.escrow.long_stop, deal.escrow.postponed_stop
    )
    amendment = None

    def amend():
        nonlocal amendment
        amendment = amendment or deal.amendment(deal.gates, (SELLER, BUYER))
        return registry.amend(*amendment)

    steps = [
        deal.publish,
        lambda: deal.deposit(PRICE // 2, 0),
        lambda: deal.deposit(PRICE // 2, PRICE // 2),
        lambda: deal.pay(BUYER, paid=10),
        lambda: registry.postpone(escrow, *deal.sign(postponement, SELLER)),
        lambda: registry.submit([deal.evidence(deal.passed, b"passed", INSPECTOR)]),
        lambda: registry.execute(deal.prove(deal.release)),
        lambda: registry.withdraw(deal.seller),
        amend,
    ]
    for step in steps:
        assert isinstance(step(), Receipt)
        assert step() is None
    assert deal.account().paid == PRICE


def test_any_change_shows_since_python_and_solidity_agree_on_every_kind_of_entry(registry, set_time):
    deal = published(registry)
    terms = deal.escrow
    deal.deposit()
    deal.pay(ARBITER, paid=5, refunded=7)
    settlement = deal.payout(9, 7, typed_data.Settlement, payee=address_of(SPARE))
    registry.settle(deal.version, deal.prove(terms), settlement, deal.sign(settlement, BUYER, SELLER))
    postponement = typed_data.Postponement(deal.id, 1, terms.token, terms.long_stop, terms.postponed_stop)
    registry.postpone(deal.prove(terms), *deal.sign(postponement, SELLER))
    registry.submit([deal.evidence(deal.weighed, b"", ARBITER, ORACLE)])
    deal.amend(deal.gates)
    set_time(terms.long_stop + 1)
    with refused("before-long-stop"):
        registry.refund(deal.prove(terms))
    set_time(terms.postponed_stop + 1)
    registry.refund(deal.prove(terms))

    events = deal.events()
    signed = [(event.message, one) for event in events for one in getattr(event, "signatures", ())]
    assert len(signed) == 10
    assert all(typed_data.signed_by_key(registry.domain, *pair) for pair in signed)
    head = registry.node.call(registry.address, abi.words_call("head(bytes32)", from_hex(deal.id)))
    assert history.Head(to_hex(head[:27]), head[-1]) == history.head_of(registry.history(deal.id).entries)
    expected = history.Account(0, 9, PRICE - 9, terms.postponed_stop, True)
    assert deal.account() == history.account_after(events, terms) == expected
    assert registry.credit(address_of(SPARE)) == 4
    registry.withdraw(deal.seller)


def test_nothing_without_authority_to_publish(registry):
    deal = Deal(registry)
    seller, buyer, stranger = deal.sign(deal.message, SELLER, BUYER, STRANGER)
    elsewhere = replace(registry.domain, chain_id=1)
    attempts = {
        "missing-signature": [seller, stranger],
        "invalid-signature": [seller, typed_data.sign(elsewhere, deal.message, BUYER, buyer.deadline)],
        "signature-expired": [seller, typed_data.sign(registry.domain, deal.message, BUYER, deal.start - 1)],
    }
    for code, signatures in attempts.items():
        with refused(code) as caught:
            registry.publish(deal.version, CID, signatures)
        assert deal.buyer in caught.value.message.en
        assert deal.buyer in caught.value.message.zh
    assert registry.head(deal.id).count == 0


def test_nothing_without_authority_to_attest(registry):
    deal = published(registry)
    with refused("not-an-attester"):
        registry.submit([deal.evidence(deal.passed, b"x", SELLER)])
    with refused("below-threshold"):
        registry.submit([deal.evidence(deal.shipped, b"x", SELLER), deal.evidence(deal.weighed, b"x", ORACLE, ORACLE)])
    with refused("not-published"):
        other = Deal(registry)
        registry.submit([other.evidence(other.shipped, b"x", SELLER)])
    assert registry.head(deal.id).count == 1


def test_a_bad_item_does_not_stop_or_reorder_the_others(registry):
    deal = published(registry)
    items = [deal.evidence(deal.shipped, bytes([number]), SELLER) for number in range(8)]
    registry.submit([items[0]])
    items[2] = Submission(items[2].gate, b"altered", items[2].signatures)
    items[5] = deal.evidence(deal.shipped, bytes(40_000), SELLER)

    results = registry.submit_many(items)

    assert results[0] is None
    assert [results[2].code, results[5].code] == ["invalid-signature", "too-large"]
    assert [event.message.payload[0] for event in deal.events()[1:]] == [0, 1, 3, 4, 6, 7]
    assert all(isinstance(results[place], Receipt) for place in (1, 3, 4, 6, 7))


def test_funds_are_conserved_and_the_payee_cannot_release_them(registry):
    deal = published(registry)
    with refused("unfunded"):
        deal.pay(BUYER, paid=1)
    with refused("not-payer"):
        registry.deposit(deal.prove(deal.escrow), 1, SELLER)
    with refused("above-cap"):
        deal.deposit(PRICE + 1)
    deal.deposit()
    with refused("not-authorised"):
        deal.pay(SELLER, paid=1)
    with refused("not-authorised"):
        deal.pay(BUYER, refunded=1)
    assert deal.account().balance == PRICE


def test_a_release_keeps_its_order_and_its_time(registry, set_time):
    deal = Deal(registry)
    release = Release(deal.passed, deal.escrow, PRICE, Window(deal.shipped, deal.start + DAY))
    deal.seal(replace(deal.gates, releases=(release,)))
    deal.publish()
    deal.deposit()
    registry.submit([deal.evidence(deal.passed, b"passed", INSPECTOR)])
    with refused("out-of-order"):
        registry.execute(deal.prove(release))
    registry.submit([deal.evidence(deal.shipped, b"shipped", SELLER)])
    with refused("too-early"):
        registry.execute(deal.prove(release))
    set_time(deal.start + DAY)
    assert registry.execute(deal.prove(release)).entries[0].event.paid == PRICE
    registry.withdraw(deal.seller)


def test_a_key_is_rotated_while_funds_and_other_gates_carry_on(registry):
    deal = published(registry)
    deal.deposit()
    held_by_oracle = deal.evidence(deal.passed, b"passed", INSPECTOR)
    old_gate, new = deal.prove(deal.shipped), address_of(SPARE)
    with refused("funded-escrow-dropped"):
        deal.amend(Gates((deal.passed,)))
    escrow = replace(deal.escrow, payee=new)
    release = Release(deal.passed, escrow, PRICE)
    gates = Gates((deal.gate(9, new), deal.passed), (escrow,), (release,))
    with refused("missing-signature"):
        deal.amend(gates, (SELLER, BUYER), (new, deal.buyer))
    deal.amend(gates, (SELLER, BUYER, SPARE), (new, deal.buyer))

    with refused("not-in-agreement"):
        registry.submit([held_by_oracle])
    with refused("not-in-agreement"):
        registry.reprove(old_gate)
    registry.submit([replace(held_by_oracle, gate=registry.reprove(held_by_oracle.gate))])
    assert registry.execute(deal.prove(release)).entries[0].event.payee == new
    registry.withdraw(new)


def test_a_payout_after_signing_voids_an_amendment(registry):
    deal = published(registry)
    deal.deposit()
    amendment = deal.amendment(deal.gates, (SELLER, BUYER))
    deal.pay(ORACLE, paid=1)
    with refused("totals-changed"):
        registry.amend(*amendment)
    registry.withdraw(deal.seller)


def test_web3_reads_the_same_registry(registry):
    deal = published(registry)
    deal.deposit()
    deal.pay(BUYER, paid=3)
    contract, entries = registry.web3_contract(), registry.history(deal.id).entries
    assert to_hex(contract.functions.totalsPaid(deal.id).call()) == registry.totals_paid(deal.id)
    assert contract.functions.head(deal.id).call(block_identifier=entries[0].block)[1] == 1
    assert contract.functions.creditOf(deal.seller, deal.escrow.token).call() == registry.credit(deal.seller)
    with pytest.raises(ContractLogicError):
        contract.functions.versionOf(bytes(32)).call()
    if not registry.is_embedded:
        logs = contract.events.Recorded.get_logs(from_block=entries[0].block)
        assert [(log.args.index, log.args.body) for log in logs] == [(entry.index, entry.body) for entry in entries]


def test_known_entries_are_kept_only_if_they_stand(registry):
    deal = published(registry)
    known = registry.history(deal.id).entries
    registry.submit([deal.evidence(deal.shipped, b"x", SELLER)])
    whole = registry.history(deal.id).entries
    assert registry.history(deal.id, known).entries == whole
    assert registry.history(deal.id, [replace(known[0], time=1)]).entries == whole
    assert registry.head(deal.id, known[0].block) == history.head_of(known)


def test_a_scan_resumes_and_says_when_it_is_partial(registry):
    start = registry.scan().cursor
    one, other = published(registry), published(registry)
    registry.submit([deal.evidence(deal.shipped, b"x", SELLER) for deal in (one, other)])

    first = registry.scan(start, limit=1)
    rest = registry.scan(first.cursor)

    assert (first.complete, rest.complete, rest.pending) == (False, True, ())
    found = [(entry.agreement, entry.index) for entry in first.final + rest.final]
    assert found == [(one.id, 0), (other.id, 0), (one.id, 1), (other.id, 1)]
    assert registry.scan(start, [other.id]).final == registry.history(other.id).entries
    assert registry.scan(start, []).final == registry.scan(rest.cursor).final == ()
