from datetime import datetime
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aiascg.model.errors import InputError
from aiascg.model.evidence import Attachment, Claim
from aiascg.model.expressions import Money, Percent, Quantity
from aiascg.sealing import cipher, payloads

SECRET = bytes(range(32))
KEY = cipher.gate_key(SECRET, 1)


@given(st.binary(max_size=300), st.sampled_from(["contract", "payload", "attachment"]), st.data())
def test_any_change_shows_in_what_is_encrypted(plain, purpose, data):
    encrypted = cipher.encrypt(KEY, purpose, plain)
    assert cipher.decrypt(KEY, purpose, encrypted) == plain
    place = data.draw(st.integers(0, len(encrypted) - 1))
    altered = encrypted[:place] + bytes([encrypted[place] ^ 1]) + encrypted[place + 1 :]
    assert cipher.decrypt(KEY, purpose, altered) is None
    assert cipher.decrypt(KEY, purpose, encrypted[:place]) is None


def test_a_key_opens_one_gate_for_one_purpose():
    encrypted = cipher.encrypt(KEY, "payload", b"shipped")
    assert cipher.decrypt(cipher.gate_key(SECRET, 2), "payload", encrypted) is None
    assert cipher.decrypt(KEY, "attachment", encrypted) is None


def test_lengths_tell_little():
    assert [len(cipher.encrypt(KEY, "payload", bytes(size))) for size in (0, 110, 111, 238, 239)] == [
        128,
        128,
        256,
        256,
        512,
    ]
    for size in (1, 5_000, 70_000, 1_000_001):
        assert size < len(cipher.encrypt(KEY, "attachment", bytes(size))) <= max(size + 4_200, size * 1.126)


def test_attesters_who_agree_make_the_same_bytes():
    def payload(at, value):
        claim = Claim("fee", at=datetime.fromisoformat(at), value=Money(Decimal(value), "USD"))
        return payloads.encrypt_claim(KEY, "fee", claim)

    assert payload("2027-04-14T16:00+08:00", "1200.00") == payload("2027-04-14T08:00:00.5Z", "1.2E3")
    assert payloads.decrypt_claim(KEY, "fee", payload("2027-04-14T08:00Z", "1200")).value == Money(Decimal(1200), "USD")


def test_the_usual_claims_come_back_whole_and_have_one_length():
    at, record = datetime.fromisoformat("2027-04-14T08:00Z"), "0x" + "ab" * 32
    for claim in (
        Claim("fee", member="2027-03", reference="TT-20270414-001", at=at, value=Money(Decimal("389852.1"), "USD")),
        Claim("fee", value=Quantity(Decimal("-18.5"), "unit:degree")),
        Claim("fee", value=Percent(Decimal(0))),
        Claim("fee", at=at, until=at, party="name:Seller"),
        Claim("name:Balance payment", "confirm", target=record),
        Claim("name:Balance payment", "rule", target=record, upheld=False),
    ):
        payload = payloads.encrypt_claim(KEY, "fee", claim)
        assert (payloads.decrypt_claim(KEY, "fee", payload), len(payload)) == (claim, 128)


@pytest.mark.parametrize(
    "plain",
    [
        b"not JSON",
        b'{"surprise":1}',
        b'{"a":"2027-04-14T08:00:00"}',
        b'{"a":99999999999999}',
        b'{"t":"AAAA"}',
        b'{"v":["Number","NaN",""]}',
        b'{"v":["Number","1e999999999",""]}',
    ],
)
def test_what_is_no_claim_is_unreadable(plain):
    assert payloads.decrypt_claim(KEY, "fee", cipher.encrypt(KEY, "payload", plain)) is None


def test_an_attachment_must_be_the_file_that_was_named():
    with pytest.raises(InputError, match="not the file"):
        payloads.decrypt_attachment(
            KEY, Attachment("bill.pdf", "", "00" * 32), payloads.encrypt_attachment(KEY, b"bill")
        )
