"""Signatures as wallets give them."""

from aiascg.model.errors import InputError
from aiascg.model.evm import Address, from_hex

_CURVE_ORDER = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141
_MAX_SIGNATURE_BYTES = 16_384


def spellings_of(signature: str | bytes) -> tuple[bytes, bytes]:
    """As a key's signature would have to be, and as it is, which is how a contract wallet takes it."""
    data = _parse(signature)
    return _as_the_registry_takes(data), data


def bad_signature(signer: Address) -> InputError:
    return InputError(
        "bad-signature",
        f"That is not a signature by {signer} of the prepared typed data. Sign it with that account; a "
        "contract wallet also needs a node (--rpc) and enough of its owners.",
        f"这不是 {signer} 对待签数据的签名。请用该账户签名；合约钱包还需要节点（--rpc）及足够多的所有者签名。",
    )


def _parse(signature: str | bytes) -> bytes:
    try:
        data = signature if isinstance(signature, bytes) else from_hex(signature.strip().strip('"'))
    except ValueError:
        data = None
    if data is None or len(data) > _MAX_SIGNATURE_BYTES:
        raise InputError(
            "bad-signature",
            "A signature is 0x and hex digits, as the wallet gave it. Copy it again.",
            "签名应为钱包给出的 0x 加十六进制数。请重新复制。",
        )
    return data


def _as_the_registry_takes(signature: bytes) -> bytes:
    """Hardware wallets give v as 0 or 1, and key services may give a high s."""
    if len(signature) != 65 or signature[64] not in (0, 1, 27, 28):
        return signature
    s, parity = int.from_bytes(signature[32:64]), signature[64] % 27
    if _CURVE_ORDER // 2 < s < _CURVE_ORDER:
        s, parity = _CURVE_ORDER - s, parity ^ 1
    return signature[:32] + s.to_bytes(32) + bytes([27 + parity])
