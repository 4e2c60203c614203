// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IRegistry} from "./IRegistry.sol";

/// @dev Where a submission starts in calldata. Only `Submissions.open` makes one.
type Submission is uint256;

using Submissions for Submission global;

/// @notice Reads a packed submission. As a structure, each would cost about 4,000 gas more.
///
/// | bytes  | field                                                                |
/// | 32     | agreement                                                            |
/// | 32     | charter, as in `Proof`                                               |
/// | 16 4 1 | the gate's salt, number and threshold                                |
/// | 1 1 4  | a, the attesters' count; d, the path's depth; p, the payload's size  |
/// | 32 a   | attesters in ascending order, each padded to a word                  |
/// | 32 d   | path                                                                 |
/// | p      | payload                                                              |
/// | rest   | signatures by ascending attester: its index (1), size (2) and bytes  |
library Submissions {
    // slither-disable-start write-after-write (it takes a slice's offset and length for one variable)
    uint256 private constant HEADER = 91;

    /// @dev Checks that every part lies inside `packed`, so the other functions need not.
    function open(bytes calldata packed) internal pure returns (Submission item, bytes calldata signatures) {
        uint256 used;
        assembly ("memory-safe") {
            item := packed.offset
            let sizes := calldataload(add(item, 85))
            used := add(add(HEADER, shl(5, add(byte(0, sizes), byte(1, sizes)))), shr(224, shl(16, sizes)))
            signatures.offset := add(item, used)
            signatures.length := sub(packed.length, used)
        }
        if (used > packed.length) revert IRegistry.MalformedSubmission();
    }

    function agreement(Submission item) internal pure returns (bytes32 value) {
        assembly ("memory-safe") {
            value := calldataload(item)
        }
    }

    function charter(Submission item) internal pure returns (bytes32 value) {
        assembly ("memory-safe") {
            value := calldataload(add(item, 32))
        }
    }

    function salt(Submission item) internal pure returns (bytes16 value) {
        assembly ("memory-safe") {
            value := shl(128, shr(128, calldataload(add(item, 64))))
        }
    }

    function gate(Submission item) internal pure returns (uint32 value) {
        assembly ("memory-safe") {
            value := shr(224, calldataload(add(item, 80)))
        }
    }

    function threshold(Submission item) internal pure returns (uint8 value) {
        assembly ("memory-safe") {
            value := byte(0, calldataload(add(item, 84)))
        }
    }

    function attesters(Submission item) internal pure returns (address[] calldata list) {
        assembly ("memory-safe") {
            list.offset := add(item, HEADER)
            list.length := byte(0, calldataload(add(item, 85)))
        }
    }

    function path(Submission item) internal pure returns (bytes32[] calldata list) {
        assembly ("memory-safe") {
            let sizes := calldataload(add(item, 85))
            list.offset := add(add(item, HEADER), shl(5, byte(0, sizes)))
            list.length := byte(1, sizes)
        }
    }

    function payload(Submission item) internal pure returns (bytes calldata data) {
        assembly ("memory-safe") {
            let sizes := calldataload(add(item, 85))
            data.offset := add(add(item, HEADER), shl(5, add(byte(0, sizes), byte(1, sizes))))
            data.length := shr(224, shl(16, sizes))
        }
    }

    /// @dev Splits off the first signature.
    function next(bytes calldata signatures)
        internal
        pure
        returns (uint256 index, bytes calldata signature, bytes calldata rest)
    {
        uint256 used;
        assembly ("memory-safe") {
            let header := calldataload(signatures.offset)
            index := byte(0, header)
            signature.offset := add(signatures.offset, 3)
            signature.length := shr(240, shl(8, header))
            used := add(3, signature.length)
            rest.offset := add(signatures.offset, used)
            rest.length := sub(signatures.length, used)
        }
        if (used > signatures.length) revert IRegistry.MalformedSubmission();
    }
    // slither-disable-end write-after-write
}
