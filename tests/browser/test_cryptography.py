"""The browser's own cryptography, against libsecp256k1 and eth-account on seeded vectors."""

import json
import random

import pytest

from aiascg.model import typed_data
from aiascg.model.addresses import checksummed
from aiascg.model.hashing import keccak
from aiascg.workspace import keystore
from aiascg.workspace.keys import LocalKey

pytestmark = pytest.mark.slow

ORDER = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141
PASSPHRASE = "口令 pässphrase 🔑"


@pytest.fixture
def each(visit):
    """Runs a function of the key modules on each case. What it throws comes back as the error's name."""
    page = visit().open("/sign-in").page

    def results(function, cases):
        return page.evaluate(
            f"""async (cases) => {{
                const names = ["bytes", "keccak", "secp256k1", "keystore", "typed-data"];
                const at = (name) => new URL(`keys/${{name}}.js`, document.querySelector("script").src);
                const modules = await Promise.all(names.map((name) => import(at(name))));
                const k = Object.assign({{}}, ...modules);
                const run = async {function};
                const results = [];
                for (const one of JSON.parse(cases)) results.push(await run(one).catch((error) => error.name));
                return results;
            }}""",
            json.dumps(cases),
        )

    return results


def word(number):
    return number.to_bytes(32, "big")


def test_keccak_agrees_at_every_length_across_three_blocks(each):
    inputs = [random.Random(length).randbytes(length) for length in (*range(420), 20_000)]
    found = each("(hex) => k.toHex(k.keccak(k.fromHex(hex)))", [data.hex() for data in inputs])
    assert found == [keccak(data).hex() for data in inputs]


def test_addresses_and_signatures_equal_those_of_libsecp256k1(each):
    chance = random.Random(256)
    secrets = [word(number) for number in (1, 2, 3, 2**128, 2**255, ORDER // 2, ORDER - 2, ORDER - 1)]
    digests = [word(number) for number in (0, 1, ORDER, ORDER + 1, 2**256 - 1)]
    cases = [(secret, digest) for secret in secrets for digest in digests]
    cases += [(chance.randbytes(32), chance.randbytes(32)) for _ in range(200)]
    found = each(
        "([key, hash]) => [k.addressOf(k.fromHex(key)), k.toHex(await k.sign(k.fromHex(hash), k.fromHex(key)))]",
        [[secret.hex(), digest.hex()] for secret, digest in cases],
    )
    keys = [(LocalKey.of(secret), digest) for secret, digest in cases]
    assert found == [[key.address.lower(), key.sign(digest).hex()] for key, digest in keys]


def test_a_number_that_is_no_key_is_refused(each):
    secrets = [word(0).hex(), word(ORDER).hex(), "01" * 31, "01" * 33]
    assert each("(secret) => k.addressOf(k.fromHex(secret))", secrets) == ["RangeError"] * 4


def test_digests_of_every_message_equal_those_of_eth_account(each):
    from eth_account.messages import encode_typed_data

    chance = random.Random(712)
    makers = {
        "address": lambda: checksummed(chance.randbytes(20)),
        "bytes": lambda: chance.randbytes(chance.randrange(300)),
        "bytes32": lambda: "0x" + chance.randbytes(32).hex(),
        "string": lambda: "".join(chance.choices("bafy合同🔑", k=chance.randrange(60))),
        "uint32": lambda: chance.getrandbits(32),
        "uint64": lambda: chance.getrandbits(40),
        "uint256": lambda: chance.getrandbits(256),
    }
    kinds = [*typed_data.Message.__subclasses__(), typed_data.Settlement]
    assert len(kinds) >= 6
    cases = [
        typed_data.for_wallet(
            typed_data.Domain(chance.getrandbits(48), makers["address"]()),
            kind(*(makers[type_]() for type_ in kind.TYPES)),
            makers["address"](),
            makers["uint64"](),
        )
        for kind in kinds * 10
    ]
    encoded = [encode_typed_data(full_message=case) for case in cases]
    expected = [keccak(b"\x19" + message.version + message.header + message.body).hex() for message in encoded]
    assert each("(typed) => k.toHex(k.digestOf(typed))", cases) == expected


def test_the_browsers_keystore_opens_in_eth_account(each):
    from eth_account import Account

    key = LocalKey.of(word(7))
    (made,) = each("([secret, words]) => k.encrypt(k.fromHex(secret), words)", [[key.secret.hex(), PASSPHRASE]])
    assert Account.decrypt(made, PASSPHRASE) == key.secret
    assert keystore.address_in(made.encode()).hex() == key.address[2:].lower()
    assert json.loads(made)["crypto"]["kdfparams"]["n"] == keystore.SCRYPT_COST


def test_the_browser_opens_the_keystores_of_the_command_line_and_of_eth_account(each):
    from eth_account import Account

    key = LocalKey.of(random.Random(3).randbytes(32))
    ours = keystore.encrypt(key.secret, key.address, PASSPHRASE).decode()
    theirs = [json.dumps(Account.encrypt(key.secret, PASSPHRASE, kdf, 1024)) for kdf in ("scrypt", "pbkdf2")]
    as_ethers = json.dumps(Account.encrypt(key.secret, "口令,1", "scrypt", 1024))
    files = [ours, *theirs, theirs[0].replace('"crypto"', '"Crypto"')]
    endless = theirs[0].replace('"n": 1024', f'"n": {2**30}')
    cases = [*([file, PASSPHRASE] for file in files), [theirs[0], "another"], [endless, PASSPHRASE], ["[", ""]]
    cases.insert(0, [as_ethers, "口令，1"])
    found = each("([file, words]) => k.decrypt(file, words).then((secret) => secret && k.toHex(secret))", cases)
    assert found == [*[key.secret.hex()] * 5, None, "RangeError", "SyntaxError"]
