"""Web3 Secret Storage, version 3: the keystore file of geth, Foundry, MetaMask and ethers.

It is built on `cryptography` because importing eth-keyfile takes a second, for BLS keys that we do not use.
"""

import hashlib
import hmac
import os
import unicodedata
import uuid
from typing import Literal

import msgspec
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from aiascg.model import codec
from aiascg.model.hashing import keccak

SCRYPT_COST = 2**17
_MAX_SCRYPT_MEMORY = 2**30 + 2**20
_MAX_KDF_WORK = 2**24


class _KdfParams(msgspec.Struct, omit_defaults=True):
    salt: str
    dklen: Literal[32]
    n: int = 0
    r: int = 0
    p: int = 0
    c: int = 0


class _CipherParams(msgspec.Struct):
    iv: str


class _Crypto(msgspec.Struct):
    cipher: Literal["aes-128-ctr"]
    cipherparams: _CipherParams
    ciphertext: str
    kdf: Literal["scrypt", "pbkdf2"]
    kdfparams: _KdfParams
    mac: str


class _Keystore(msgspec.Struct, omit_defaults=True):
    version: Literal[3]
    id: str = ""
    address: str = ""
    crypto: _Crypto | None = None
    Crypto: _Crypto | None = None  # as ethers spells it


def _derive(passphrase: str, kdf: str, params: _KdfParams) -> bytes:
    password, salt = passphrase.encode(errors="surrogateescape"), bytes.fromhex(params.salt)
    if max(params.c, params.n * params.r * params.p) > _MAX_KDF_WORK:
        raise ValueError("its key derivation would take too long")
    if kdf == "pbkdf2":
        return hashlib.pbkdf2_hmac("sha256", password, salt, params.c, params.dklen)
    return hashlib.scrypt(
        password, salt=salt, n=params.n, r=params.r, p=params.p, dklen=params.dklen, maxmem=_MAX_SCRYPT_MEMORY
    )


def _aes_ctr(derived: bytes, iv: bytes, data: bytes) -> bytes:
    return Cipher(algorithms.AES(derived[:16]), modes.CTR(iv)).encryptor().update(data)


def _mac(derived: bytes, ciphertext: bytes) -> bytes:
    return keccak(derived[16:] + ciphertext)


def encrypt(secret: bytes, address: str, passphrase: str, cost: int = SCRYPT_COST) -> bytes:
    params, iv = _KdfParams(os.urandom(32).hex(), 32, n=cost, r=8, p=1), os.urandom(16)
    derived = _derive(passphrase, "scrypt", params)
    ciphertext = _aes_ctr(derived, iv, secret)
    crypto = _Crypto(
        "aes-128-ctr", _CipherParams(iv.hex()), ciphertext.hex(), "scrypt", params, _mac(derived, ciphertext).hex()
    )
    return msgspec.json.encode(_Keystore(3, str(uuid.uuid4()), address[2:].lower(), crypto))


def decrypt(data: bytes, passphrase: str) -> bytes | None:
    """The secret, or None for a wrong passphrase. Raises ValueError if `data` is no keystore."""
    keystore = codec.parse(data, _Keystore)
    if (crypto := keystore.crypto or keystore.Crypto) is None:
        raise ValueError("it has no `crypto` field")
    ciphertext = bytes.fromhex(crypto.ciphertext)
    # ethers normalises a passphrase, which changes full-width punctuation, and geth does not.
    for spelling in dict.fromkeys((passphrase, unicodedata.normalize("NFKC", passphrase))):
        derived = _derive(spelling, crypto.kdf, crypto.kdfparams)
        if hmac.compare_digest(_mac(derived, ciphertext), bytes.fromhex(crypto.mac)):
            return _aes_ctr(derived, bytes.fromhex(crypto.cipherparams.iv).rjust(16, b"\0"), ciphertext)
    return None


def address_in(data: bytes) -> bytes:
    return bytes.fromhex(codec.parse(data, _Keystore).address)
