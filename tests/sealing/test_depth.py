"""Deeply nested JSON is refused, even in a process whose recursion limit no longer protects its stack."""

import json
import subprocess
import sys
from decimal import Decimal

import pytest

from aiascg import readings
from aiascg.model import codec
from aiascg.model.errors import InputError
from aiascg.model.expressions import Binary, Never, Number
from aiascg.readings.parser import MAX_NESTING

PROGRAM = """
import sys
sys.setrecursionlimit(10**6)  # as importing web3 does
from aiascg.audit.verifier import verify
from aiascg.chain.rpc import _decoded
from aiascg.model.errors import InputError
from aiascg.sealing import cipher, payloads
from aiascg.sealing.contract import Contract
from aiascg.sealing.mandate import Mandate
from aiascg.sealing.parcel import Parcel

deep = b'{"x":' + b"[" * 900_000
for decode in (Contract.decode, Mandate.decode, lambda data: Parcel.decode(data, "The file")):
    try:
        decode(deep)
    except InputError as error:
        print(error.code)
print(payloads.decrypt_claim(bytes(32), "", cipher.encrypt(bytes(32), "payload", deep)), _decoded(deep))
manifest = b'{"agreement":"0x%s","count":0,"format":1,"head":""}' % (b"00" * 32)
print([verify({"manifest.json": first, "history.jsonl": deep}, lambda _: None).passed for first in (deep, manifest)])
"""


def test_no_decoder_crashes():
    printed = subprocess.check_output([sys.executable, "-c", PROGRAM], text=True)
    assert printed.splitlines() == ["damaged", "damaged", "damaged", "None {}", "[False, False]"]


@pytest.mark.parametrize("text", ["", "[" * 999, '\\"', "\\", '"]]]]', "]" * 999 + "\\\\"])
def test_brackets_and_quotes_in_a_text_do_not_count(text):
    def nested(depth):
        return (f"[{json.dumps(text)}," * depth + "0" + "]" * depth).encode()

    assert codec.parse(nested(codec.DEEPEST), list)[0] == text
    with pytest.raises(ValueError, match="nested"):
        codec.parse(nested(codec.DEEPEST + 1), list)


def test_the_deepest_reading_fits():
    formula = "1"
    for _ in range(MAX_NESTING):
        formula = f"1 if ({formula}) is below 2; else 0"
    terms = readings.parse(f"1 [A] means {formula}")
    assert codec.decode(b"[" * 20 + codec.encode(terms) + b"]" * 20, list, "")
    assert readings.parse(readings.write_all(terms, "zh"), glossary=terms.glossary) == terms


@pytest.fixture
def default_recursion_limit():
    """Another test in this process may have imported web3, which raises it."""
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(1000)
    yield
    sys.setrecursionlimit(before)


@pytest.mark.usefixtures("default_recursion_limit")
def test_terms_that_no_reading_could_hold_are_refused():
    formula = Number(Decimal(1))
    for _ in range(5_000):
        formula = Binary("plus", formula, Never())
    with pytest.raises(InputError, match="nested too deeply"):
        readings.write(formula, {}, "en")
