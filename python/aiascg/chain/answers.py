"""The form of a node's answers, so that nonsense from a proxy or a broken node is refused where it arrives."""

from typing import Annotated, Any, NotRequired, TypedDict

import msgspec

_Number = Annotated[str, msgspec.Meta(pattern=r"^0x[0-9a-fA-F]{1,64}\Z")]
_Data = Annotated[str, msgspec.Meta(pattern=r"^0x(?:[0-9a-fA-F]{2})*+\Z")]


class _Block(TypedDict):
    timestamp: _Number
    number: _Number | None  # a pending block may have neither number nor hash
    hash: _Data | None
    baseFeePerGas: NotRequired[_Number | None]


class _Log(TypedDict):
    address: _Data
    topics: list[_Data]
    data: _Data
    blockNumber: _Number
    blockHash: _Data
    transactionHash: _Data
    transactionIndex: _Number
    logIndex: _Number


class _Receipt(TypedDict):
    transactionHash: _Data
    blockNumber: _Number | None  # some nodes give the receipt of a pending transaction
    status: _Number
    gasUsed: _Number
    logs: list[_Log]


_FORMS: dict[str, Any] = {
    "eth_accounts": list[_Data],
    "eth_call": _Data,
    "eth_chainId": _Number,
    "eth_estimateGas": _Number,
    "eth_gasPrice": _Number,
    "eth_getBalance": _Number,
    "eth_getBlockByNumber": _Block | None,
    "eth_getCode": _Data,
    "eth_getLogs": list[_Log],
    "eth_getTransactionCount": _Number,
    "eth_getTransactionReceipt": _Receipt | None,
    "eth_maxPriorityFeePerGas": _Number,
    "eth_sendTransaction": _Data,
    "web3_clientVersion": str,
}


def well_formed(method: str, answer: object) -> bool:
    try:
        msgspec.convert(answer, _FORMS.get(method, Any))
    except msgspec.ValidationError:
        return False
    return True
