"""Compile the contracts into the Python package, so that its users need neither Node nor solc."""

import argparse
import json
import sys
import tomllib
from pathlib import Path
from typing import Any

import solcx

ROOT = Path(__file__).resolve().parents[1]
PACKAGE, TESTS = ROOT / "python/aiascg/chain/built", ROOT / "tests/support/built"
MOCKS = "contracts/test/support/Mocks.sol"
# Each contract's source, and the folder that its build goes to.
CONTRACTS = {
    "Registry": ("contracts/src/Registry.sol", PACKAGE),
    "TitleToken": ("contracts/examples/TitleToken.sol", PACKAGE),
    "OddToken": (MOCKS, TESTS),
    "OddCallee": (MOCKS, TESTS),
    "Wallet": (MOCKS, TESTS),
}


def compile_contracts(wanted: dict[str, str]) -> dict[str, dict[str, Any]]:
    """The ABI and code of each contract, given its name and its file. The settings are those that forge tests with."""
    profile = tomllib.loads((ROOT / "foundry.toml").read_text())["profile"]["default"]
    files = [path for folder in ("src", "examples") for path in sorted((ROOT / "contracts" / folder).glob("*.sol"))]
    files += [ROOT / file for file in wanted.values()]
    outputs = ["abi", "evm.bytecode.object", "evm.deployedBytecode.object"]
    request = {
        "language": "Solidity",
        "sources": {path.relative_to(ROOT).as_posix(): {"content": path.read_text()} for path in files},
        "settings": {
            "evmVersion": profile["evm_version"],
            "viaIR": profile.get("via_ir", False),
            "optimizer": {"enabled": profile["optimizer"], "runs": profile["optimizer_runs"]},
            "metadata": {"bytecodeHash": profile["bytecode_hash"], "appendCBOR": profile["cbor_metadata"]},
            "outputSelection": {file: {"*": outputs} for file in wanted.values()},
        },
    }
    output = solcx.compile_standard(request, solc_binary=ROOT / profile["solc"])["contracts"]
    compiled = {name: output[file][name] for name, file in wanted.items()}
    return {
        name: {
            "abi": contract["abi"],
            "creation": "0x" + contract["evm"]["bytecode"]["object"],
            "runtime": "0x" + contract["evm"]["deployedBytecode"]["object"],
        }
        for name, contract in compiled.items()
    }


def as_json(contract: dict[str, Any]) -> str:
    """One line for each item of the ABI, so that a diff shows what changed."""
    abi = ",\n".join(json.dumps(item, separators=(",", ":")) for item in contract["abi"])
    return f'{{"abi":[\n{abi}\n],\n"creation":"{contract["creation"]}",\n"runtime":"{contract["runtime"]}"}}\n'


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a build is stale")
    check = parser.parse_args().check
    if not (ROOT / "node_modules/solc").is_dir():
        sys.exit("solc is missing: run `npm install` first.")
    for name, contract in compile_contracts({name: file for name, (file, _) in CONTRACTS.items()}).items():
        target, text = CONTRACTS[name][1] / f"{name}.json", as_json(contract)
        if not check:
            target.write_text(text)
        elif not target.exists() or target.read_text() != text:
            sys.exit(f"{target.relative_to(ROOT)} is stale: run `python scripts/build_contracts.py`.")


if __name__ == "__main__":
    main()
