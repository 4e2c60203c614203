"""Loads py-evm, without two of its side effects. Import this before `eth`."""

import sys
from collections.abc import Callable
from importlib import import_module
from types import ModuleType
from typing import Any

_PRAGUE_PRECOMPILES = "eth.precompiles.bls12_381"
_EVM_RECURSION = 12 * 1024  # what py-evm asks for, to reach the EVM's own depth of calls


class _Deferred(ModuleType):
    """Stands in while `eth` loads. Each function loads the real module when it is called, which Shanghai never does."""

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name.startswith("_"):
            raise AttributeError(name)
        return lambda *arguments: getattr(import_module(_PRAGUE_PRECOMPILES), name)(*arguments)


def _load() -> None:
    limit = max(sys.getrecursionlimit(), _EVM_RECURSION)
    # Their curve's tables take half of py-evm's import time.
    sys.modules[_PRAGUE_PRECOMPILES] = _Deferred(_PRAGUE_PRECOMPILES)
    try:
        import_module("eth")
    finally:
        del sys.modules[_PRAGUE_PRECOMPILES]
    # py_ecc raises the limit so far that deeply nested JSON would crash the process instead of being refused.
    sys.setrecursionlimit(limit)


if "eth" not in sys.modules:
    _load()
