// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IRegistry} from "./IRegistry.sol";

/// @notice What `abi.encode` and `abi.encodePacked` do, for the calls that every record makes.
/// @dev Shanghai has no `mcopy`, so the compiler's encoders cost thousands of gas for each record.
/// Each function's comment gives the plain Solidity that `test/Lean.t.sol` compares it with.
library Lean {
    /// @dev `keccak256(abi.encode(a, b))`
    function hash(bytes32 a, bytes32 b) internal pure returns (bytes32 result) {
        assembly ("memory-safe") {
            mstore(0, a)
            mstore(32, b)
            result := keccak256(0, 64)
        }
    }

    /// @dev `keccak256(abi.encode(a, b, c))`
    function hash(bytes32 a, bytes32 b, bytes32 c) internal pure returns (bytes32 result) {
        assembly ("memory-safe") {
            let free := mload(0x40)
            mstore(free, a)
            mstore(add(free, 32), b)
            mstore(add(free, 64), c)
            result := keccak256(free, 96)
        }
    }

    /// @dev `keccak256(abi.encode(a, b, c, d, e))`
    function hash(bytes32 a, bytes32 b, bytes32 c, bytes32 d, address e) internal pure returns (bytes32 result) {
        assembly ("memory-safe") {
            let free := mload(0x40)
            mstore(free, a)
            mstore(add(free, 32), b)
            mstore(add(free, 64), c)
            mstore(add(free, 96), d)
            mstore(add(free, 128), shr(96, shl(96, e)))
            result := keccak256(free, 160)
        }
    }

    /// @dev `keccak256(abi.encodePacked(a, b, c, d, list))`
    function hash(uint256 a, uint256 b, bytes32 c, uint256 d, address[] calldata list)
        internal
        pure
        returns (bytes32 result)
    {
        assembly ("memory-safe") {
            let free := mload(0x40)
            let size := shl(5, list.length)
            mstore(free, a)
            mstore(add(free, 32), b)
            mstore(add(free, 64), c)
            mstore(add(free, 96), d)
            calldatacopy(add(free, 128), list.offset, size)
            result := keccak256(free, add(128, size))
        }
    }

    /// @dev `keccak256(data)`
    function hash(bytes calldata data) internal pure returns (bytes32 result) {
        assembly ("memory-safe") {
            let free := mload(0x40)
            calldatacopy(free, data.offset, data.length)
            result := keccak256(free, data.length)
        }
    }

    /// @dev `keccak256(abi.encode(head, agreement, index, kind, block.timestamp, keccak256(body)))`
    function link(bytes32 head, bytes32 agreement, uint256 index, uint256 kind, bytes memory body)
        internal
        view
        returns (bytes32 result)
    {
        assembly ("memory-safe") {
            let free := mload(0x40)
            mstore(free, head)
            mstore(add(free, 32), agreement)
            mstore(add(free, 64), index)
            mstore(add(free, 96), kind)
            mstore(add(free, 128), timestamp())
            mstore(add(free, 160), keccak256(add(body, 32), mload(body)))
            result := keccak256(free, 192)
        }
    }

    /// @dev `emit IRegistry.Recorded(agreement, index, kind, block.timestamp, body)`
    function emitRecorded(bytes32 agreement, uint256 index, uint256 kind, bytes memory body) internal {
        bytes32 topic = IRegistry.Recorded.selector;
        assembly ("memory-safe") {
            let free := mload(0x40)
            let size := add(32, mload(body))
            mstore(free, index)
            mstore(add(free, 32), kind)
            mstore(add(free, 64), timestamp())
            mstore(add(free, 96), 128)
            // The identity precompile copies. It fails only when gas runs out.
            if iszero(staticcall(gas(), 4, body, size, add(free, 128), size)) { revert(0, 0) }
            mstore(add(add(free, 128), size), 0)
            log2(free, add(128, and(add(size, 31), not(31))), topic, agreement)
        }
    }

    /// @dev `MerkleProof.processProofCalldata(path, node)`
    // slither-disable-next-line incorrect-exp (the xor is meant)
    function climb(bytes32[] calldata path, bytes32 node) internal pure returns (bytes32) {
        assembly ("memory-safe") {
            let end := add(path.offset, shl(5, path.length))
            for { let at := path.offset } lt(at, end) { at := add(at, 32) } {
                let sibling := calldataload(at)
                let place := shl(5, gt(node, sibling))
                mstore(place, node)
                mstore(xor(place, 32), sibling)
                node := keccak256(0, 64)
            }
        }
        return node;
    }

    /// @dev `abi.encodePacked(id, word, uint32(data.length), data)`
    function pack(uint32 id, bytes32 word, bytes calldata data) internal pure returns (bytes memory packed) {
        assembly ("memory-safe") {
            packed := mload(0x40)
            mstore(packed, add(40, data.length))
            mstore(add(packed, 32), shl(224, id))
            mstore(add(packed, 36), word)
            mstore(add(packed, 68), shl(224, data.length))
            calldatacopy(add(packed, 72), data.offset, data.length)
            mstore(0x40, add(add(packed, 72), data.length))
        }
    }

    /// @dev `abi.encodePacked(start, who, time, uint32(data.length), data)`. It grows `start` where it lies if nothing
    /// was allocated after it, so `start` must not be used again.
    function extend(bytes memory start, address who, uint64 time, bytes calldata data)
        internal
        pure
        returns (bytes memory packed)
    {
        bool isLast;
        assembly ("memory-safe") {
            isLast := eq(add(add(start, 32), mload(start)), mload(0x40))
        }
        if (!isLast) return abi.encodePacked(start, who, time, uint32(data.length), data);
        assembly ("memory-safe") {
            packed := start
            let end := mload(0x40)
            mstore(end, shl(96, who))
            mstore(add(end, 20), shl(192, time))
            mstore(add(end, 28), shl(224, data.length))
            calldatacopy(add(end, 32), data.offset, data.length)
            mstore(packed, add(mload(packed), add(32, data.length)))
            mstore(0x40, add(add(end, 32), data.length))
        }
    }
}
