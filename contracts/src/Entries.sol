// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Lean} from "./Lean.sol";
import {Amendment, Escrow, Payout, Version} from "./Types.sol";

/// @notice The packed bodies of entries, which `python/aiascg/model/history.py` reads. Signatures come last.
/// @dev They hold the signatures because calldata cannot be relied on: a call may come from inside another contract.
/// Lengths fit 32 bits, since no block holds 4 GiB.
library Entries {
    function sized(bytes calldata data) internal pure returns (bytes memory) {
        return abi.encodePacked(uint32(data.length), data);
    }

    /// @dev Uses `body` up.
    function withSignature(bytes memory body, address signer, uint64 deadline, bytes calldata signature)
        internal
        pure
        returns (bytes memory)
    {
        return Lean.extend(body, signer, deadline, signature);
    }

    /// @dev The parties are the signers.
    function published(Version calldata version, string calldata cid) internal pure returns (bytes memory) {
        return abi.encodePacked(version.contractHash, version.gateRoot, uint32(bytes(cid).length), cid);
    }

    function amended(Amendment calldata change) internal pure returns (bytes memory) {
        return bytes.concat(
            abi.encodePacked(change.previous.contractHash, change.contractHash, change.totalsPaid),
            sized(bytes(change.cid)),
            abi.encodePacked(uint32(change.parties.length), change.parties),
            abi.encodePacked(uint32(change.leaves.length), change.leaves)
        );
    }

    function attested(uint32 gate, bytes32 leaf, bytes calldata payload) internal pure returns (bytes memory) {
        return Lean.pack(gate, leaf, payload);
    }

    function deposited(Escrow calldata escrow, uint256 amount) internal pure returns (bytes memory) {
        return abi.encodePacked(escrow.number, escrow.token, escrow.payer, amount);
    }

    /// @dev All of a refund's body. A release adds its record's id, and a signed payout adds `totals`.
    function movement(Escrow calldata escrow, address payee, uint256 paid, address payer, uint256 refunded)
        internal
        pure
        returns (bytes memory)
    {
        return abi.encodePacked(escrow.number, escrow.token, payee, paid, payer, refunded);
    }

    function totals(Payout calldata payout) internal pure returns (bytes memory) {
        return abi.encodePacked(payout.totalPaid, payout.totalRefunded, sized(payout.payload));
    }

    function postponed(Escrow calldata escrow) internal pure returns (bytes memory) {
        return abi.encodePacked(escrow.number, escrow.token, escrow.longStop, escrow.postponedStop);
    }

    function hookCalled(uint32 hook, address target) internal pure returns (bytes memory) {
        return abi.encodePacked(hook, target);
    }
}
