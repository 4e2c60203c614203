"""Promise 8. A careless forger leaves the hashes as they were. A careful one makes them anew, and has no key."""

import random
from itertools import combinations

import pytest
from msgspec.structs import replace

from aiascg.audit import bundle
from aiascg.audit.verifier import verify
from aiascg.ipfs import cid_of
from aiascg.model import codec, typed_data
from aiascg.model.errors import InputError
from aiascg.model.evm import from_hex
from aiascg.model.gates import Gate
from aiascg.model.history import Deposited, Entry, PaidOut, head_of
from aiascg.model.terms import Party
from aiascg.sealing.contract import Contract
from aiascg.workflow.agreement import open_agreement
from aiascg.workflow.connection import open_registry
from tests.support.workspaces import PASSPHRASE


def failed(members, node=None, packed=None):
    return [v.name for v in verify(members, lambda venue: node, packed=packed).verdicts if v.result == "failed"]


def flipped(data, place):
    return data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :]


def with_hashes_made_anew(members, entries):
    entries = [replace(entry, index=index) for index, entry in enumerate(entries)]
    head = head_of(entries)
    manifest = bundle.Manifest(1, entries[0].agreement, head.hash, head.count)
    return members | {bundle.MANIFEST: codec.encode(manifest), bundle.HISTORY: bundle.history_bytes(entries)}


def rearrangements(rows):
    for place in range(len(rows)):
        yield rows[:place] + rows[place + 1 :]
        yield [*rows[:place], rows[place], *rows[place:]]
    for first, second in combinations(range(len(rows)), 2):
        swapped = list(rows)
        swapped[first], swapped[second] = rows[second], rows[first]
        yield swapped


@pytest.fixture
def entries(honest):
    return [line.entry for line in open_agreement(honest[0], "deal").ledger.lines]


def test_the_honest_bundle_passes(honest, entries):
    assert failed(with_hashes_made_anew(honest[1], entries), open_registry(honest[0])) == []


def test_any_change_shows_one_byte_of_any_member(honest):
    members, chance = honest[1], random.Random(8)
    checks = {"manifest.json": {"bundle", "history"}, "history.jsonl": {"bundle", "history"}}
    for name, data in members.items():
        expected = checks.get(name, {"attachments" if name.startswith("attachments/") else "prose"})
        for place in {0, len(data) - 1, *chance.choices(range(len(data)), k=40)}:
            try:
                (check,) = failed(members | {name: flipped(data, place)})
            except InputError as refusal:
                assert refusal.code == "unknown-format"
            else:
                assert check in expected, (name, place)


def test_any_change_shows_one_byte_of_the_zip_file_itself(honest):
    packed = bundle.pack(honest[1])
    for place in (*range(120), *range(len(packed) - 450, len(packed)), *range(0, len(packed), 499)):
        try:
            assert failed(bundle.unpack(altered := flipped(packed, place)), packed=altered), place
        except InputError as refusal:
            assert refusal.code == "bad-bundle"


def test_any_change_shows_a_member_dropped_or_added(honest):
    members = honest[1]
    for name in members:
        assert failed({other: data for other, data in members.items() if other != name}), name
    assert failed(members | {"attachments/side-letter": b"more"}) == ["attachments"]


def test_any_change_shows_a_record_dropped_added_or_swapped(honest):
    for rows in rearrangements(honest[1][bundle.HISTORY].splitlines(keepends=True)):
        assert failed(honest[1] | {bundle.HISTORY: b"".join(rows)}) == ["history"]


def test_any_change_shows_to_a_node_even_with_the_hashes_made_anew(honest, entries):
    node = open_registry(honest[0])
    redated = [*entries[:-1], replace(entries[-1], time=entries[-1].time + 1)]
    for forged in (*rearrangements(entries), redated):
        assert failed(with_hashes_made_anew(honest[1], forged), node)


def test_any_change_shows_offline_in_what_was_signed_or_paid(honest, entries):
    for index, entry in enumerate(entries):
        moves_funds = isinstance(entry.event, Deposited) or (
            isinstance(entry.event, PaidOut) and not entry.event.message
        )
        expected = "payouts" if moves_funds else "signatures" if entry.kind < 2 else "records"
        forged = [
            *entries[:index],
            replace(entry, body=flipped(entry.body, len(entry.body) - 2)),
            *entries[index + 1 :],
        ]
        assert failed(with_hashes_made_anew(honest[1], forged)) == [expected], index


def test_a_repeated_record_shows_offline(honest, entries):
    assert failed(with_hashes_made_anew(honest[1], [*entries[:3], *entries[2:]])) == ["records"]


def hidden_gate(sealed):
    wiring, spare = sealed.wiring, Gate(999, "0x" + "00" * 16, sealed.wiring.leaves.gates[0].attesters[:1])
    leaves = replace(wiring.leaves, gates=(*wiring.leaves.gates, spare))
    return replace(sealed, wiring=replace(wiring, leaves=leaves, meanings=(*wiring.meanings, wiring.meanings[0])))


def false_reading(sealed):
    lines = tuple(line.replace("12,345.67", "1,345.67") for line in sealed.readings["zh"])
    return replace(sealed, readings=sealed.readings | {"zh": lines})


def faulty_terms(sealed):
    return replace(
        sealed,
        terms=replace(
            sealed.terms, items=(*sealed.terms.items, Party(sealed.terms.of_type(Party)[2].name, third=True))
        ),
    )


def hidden_words(sealed):
    return replace(sealed, prose=replace(sealed.prose, text=sealed.prose.text + "\nThe Buyer waives all claims."))


@pytest.mark.parametrize(
    ("defect", "check"),
    [(hidden_words, "prose"), (faulty_terms, "terms"), (false_reading, "readings"), (hidden_gate, "gates")],
)
def test_a_contract_that_a_dishonest_program_sealed_fails_though_all_signed_it(honest, defect, check):
    contract = Contract(defect(Contract.decode(honest[1]["contracts/0.json"]).sealed))
    version, cid, deadline = contract.version, cid_of(contract.encrypted), 2**33
    message = typed_data.Agreement(version.hash(), contract.hash, version.gate_root, cid)
    body = from_hex(contract.hash) + from_hex(version.gate_root) + len(cid).to_bytes(4) + cid.encode()
    for party in ("seller", "buyer"):
        signed = typed_data.sign(
            contract.venue.domain, message, honest[0].keys.unlock(party, PASSPHRASE).secret, deadline
        )
        body += from_hex(signed.signer) + deadline.to_bytes(8) + len(signed.data).to_bytes(4) + signed.data
    members = {"contracts/0.json": contract.data, bundle.PROSE: contract.sealed.prose.text.encode()}
    assert failed(with_hashes_made_anew(members, [Entry(version.hash(), 0, 0, 2**31, body)])) == [check]
