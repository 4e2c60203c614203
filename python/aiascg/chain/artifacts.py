"""The compiled contracts that ship in the package. `scripts/build_contracts.py` writes them."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

from aiascg.model.evm import Hex, from_hex, keccak, to_hex


@dataclass(frozen=True)
class Artifact:
    abi: list[dict[str, Any]]
    creation: bytes
    runtime: bytes

    @property
    def code_hash(self) -> Hex:
        return to_hex(keccak(self.runtime))


@cache
def artifact(name: Literal["Registry", "TitleToken"] = "Registry") -> Artifact:
    built = json.loads((Path(__file__).parent / "built" / f"{name}.json").read_bytes())
    return Artifact(built["abi"], from_hex(built["creation"]), from_hex(built["runtime"]))


def known_code_hashes() -> frozenset[Hex]:
    """Of every registry that this version can work with and audit. A new registry joins the set; none leaves it."""
    return frozenset({artifact().code_hash})
