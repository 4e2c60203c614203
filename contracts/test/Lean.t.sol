// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {MerkleProof} from "@openzeppelin/contracts/utils/cryptography/MerkleProof.sol";

import {IRegistry} from "../src/IRegistry.sol";
import {Lean} from "../src/Lean.sol";
import {Kind} from "../src/Types.sol";
import {Vm, vm} from "./support/Vm.sol";

contract LeanTest {
    /// @dev A batch reuses memory, so nothing may count on finding zeros.
    modifier onDirtyMemory() {
        assembly {
            codecopy(mload(0x40), 0, 2048)
        }
        _;
    }

    function testFuzz_words(bytes32 a, bytes32 b, bytes32 c, bytes32 d, address e) public pure onDirtyMemory {
        vm.assertEq(Lean.hash(a, b), keccak256(abi.encode(a, b)));
        vm.assertEq(Lean.hash(a, b, c), keccak256(abi.encode(a, b, c)));
        vm.assertEq(Lean.hash(a, b, c, d, e), keccak256(abi.encode(a, b, c, d, e)));
    }

    function testFuzz_list(uint256 a, uint256 b, bytes32 c, uint256 d, address[] calldata list) public pure {
        vm.assertEq(Lean.hash(a, b, c, d, list), keccak256(abi.encodePacked(a, b, c, d, list)));
    }

    function testFuzz_link(bytes32 head, bytes32 id, uint32 index, uint8 kind, bytes calldata body) public view {
        vm.assertEq(Lean.hash(body), keccak256(body));
        bytes32 plain = keccak256(abi.encode(head, id, index, kind, block.timestamp, keccak256(body)));
        vm.assertEq(Lean.link(head, id, index, kind, body), plain);
    }

    function testFuzz_climb(bytes32[] calldata path, bytes32 leaf) public pure {
        vm.assertEq(Lean.climb(path, leaf), MerkleProof.processProofCalldata(path, leaf));
    }

    function testFuzz_pack(uint32 id, bytes32 word, address who, bytes calldata data, bool allocateBetween)
        public
        pure
        onDirtyMemory
    {
        bytes memory packed = Lean.pack(id, word, data);
        bytes memory between;
        if (allocateBetween) between = abi.encode(word);
        packed = Lean.extend(Lean.extend(packed, who, id, data), who, id, data);
        bytes memory signature = abi.encodePacked(who, uint64(id), uint32(data.length), data);
        vm.assertEq(packed, abi.encodePacked(id, word, uint32(data.length), data, signature, signature));
        if (allocateBetween) vm.assertEq(between, abi.encode(word));
    }

    function testFuzz_event(bytes32 id, uint32 index, bytes memory body) public onDirtyMemory {
        vm.recordLogs();
        Lean.emitRecorded(id, index, uint256(Kind.Settled), body);
        emit IRegistry.Recorded(id, index, Kind.Settled, uint64(block.timestamp), body);
        Vm.Log[] memory logs = vm.getRecordedLogs();
        vm.assertEq(abi.encode(logs[0]), abi.encode(logs[1]));
    }
}
