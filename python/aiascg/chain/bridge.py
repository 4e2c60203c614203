"""The registry as a web3.py contract, for integrators who want its raw functions and events."""

from collections.abc import Callable
from typing import Any

from web3 import Web3
from web3.contract import Contract
from web3.providers import BaseProvider
from web3.types import RPCEndpoint, RPCResponse

from aiascg.chain.artifacts import artifact
from aiascg.chain.node import Node, RevertedError
from aiascg.chain.remote import RemoteNode
from aiascg.chain.rpc import NodeError
from aiascg.chain.scanning import required_block
from aiascg.model.evm import from_hex, to_hex


class _Provider(BaseProvider):
    """A node is reached through our own client, with its retries. The embedded chain answers calls alone."""

    def __init__(self, node: Node) -> None:
        super().__init__()
        self._node = node
        self._embedded: dict[str, Callable[..., str]] = {
            "eth_chainId": lambda: hex(node.chain_id),
            "eth_blockNumber": lambda: hex(required_block(node).number),
            "eth_getCode": lambda address, block: to_hex(node.code(address)),
            "eth_call": self._call,
        }

    def is_connected(self, show_traceback: bool = False) -> bool:
        return self._node.block() is not None

    def make_request(self, method: RPCEndpoint, params: Any) -> RPCResponse:
        try:
            if isinstance(self._node, RemoteNode):
                return {"jsonrpc": "2.0", "id": 1, "result": self._node.rpc(method, *params)}
            if method in self._embedded:
                return {"jsonrpc": "2.0", "id": 1, "result": self._embedded[method](*params)}
            return _error(-32601, f"The embedded chain does not serve {method}. Use the Registry's own methods.")
        except NodeError as error:
            return _error(-32000, error.reason, error.data)
        except RevertedError as error:
            return _error(3, "execution reverted", to_hex(error.data))

    def _call(self, request: dict[str, str], block: str) -> str:
        number = int(block, 16) if block.startswith("0x") else None
        return to_hex(self._node.call(request["to"], from_hex(request["data"]), number))


def _error(code: int, message: str, data: Any = None) -> RPCResponse:
    return {"jsonrpc": "2.0", "id": 1, "error": {"code": code, "message": message, "data": data}}


def contract(node: Node) -> Contract:
    return Web3(_Provider(node)).eth.contract(Web3.to_checksum_address(node.registry), abi=artifact().abi)
