// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Hashes} from "@openzeppelin/contracts/utils/cryptography/Hashes.sol";

import {Lean} from "./Lean.sol";
import {Submission} from "./Submissions.sol";
import {Escrow, Gate, Hook, Release, Version} from "./Types.sol";

/// @notice The hashes that the parties sign. `python/aiascg/model/gates.py` is this file's twin.
/// @dev Each starts with its own tag and is longer than two words, so none can pass for another or for a branch.
library Leaves {
    uint256 private constant GATE = 1;
    uint256 private constant ESCROW = 2;
    uint256 private constant RELEASE = 3;
    uint256 private constant HOOK = 4;
    uint256 private constant CHARTER = 5;

    function leaf(Gate calldata gate) internal pure returns (bytes32) {
        return Lean.hash(GATE, gate.number, gate.salt, gate.threshold, gate.attesters);
    }

    function leaf(Submission item) internal pure returns (bytes32) {
        return Lean.hash(GATE, item.gate(), item.salt(), item.threshold(), item.attesters());
    }

    function leaf(Escrow calldata escrow) internal pure returns (bytes32) {
        return keccak256(abi.encode(ESCROW, escrow));
    }

    function leaf(Release calldata terms) internal pure returns (bytes32) {
        return keccak256(abi.encode(RELEASE, leaf(terms.gate), leaf(terms.escrow), terms.total, terms.window));
    }

    function leaf(Hook calldata hook) internal pure returns (bytes32) {
        return keccak256(abi.encode(HOOK, hook));
    }

    function charter(bytes32 contractHash, address[] calldata parties) internal pure returns (bytes32) {
        return keccak256(abi.encodePacked(CHARTER, contractHash, parties));
    }

    function versionHash(bytes32 charterHash, bytes32 gateRoot) internal pure returns (bytes32) {
        return Lean.hash(charterHash, gateRoot);
    }

    function hash(Version calldata version) internal pure returns (bytes32) {
        return versionHash(charter(version.contractHash, version.parties), version.gateRoot);
    }

    function recordId(bytes32 agreement, bytes32 gate, bytes32 payloadHash) internal pure returns (bytes32) {
        return Lean.hash(agreement, gate, payloadHash);
    }

    /// @dev Leaves are hashed in sorted pairs, and an odd node moves up as it is.
    function root(bytes32[] memory nodes) internal pure returns (bytes32) {
        if (nodes.length == 0) return 0;
        for (uint256 count = nodes.length; count > 1; count = (count + 1) / 2) {
            for (uint256 i; i < count; i += 2) {
                nodes[i / 2] = i + 1 < count ? Hashes.commutativeKeccak256(nodes[i], nodes[i + 1]) : nodes[i];
            }
        }
        return nodes[0];
    }
}
