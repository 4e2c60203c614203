// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {ECDSA} from "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";
import {SignatureChecker} from "@openzeppelin/contracts/utils/cryptography/SignatureChecker.sol";

import {Entries} from "./Entries.sol";
import {IRegistry} from "./IRegistry.sol";
import {Messages} from "./Messages.sol";
import {Approval, Submission} from "./Types.sol";

/// @notice Checks signatures, and returns them packed for an entry.
library Authority {
    /// @dev A key is tried first, because an account that delegates under EIP-7702 has code and still has its key.
    /// A contract wallet's answer can change from block to block, so an audit must ask as of this one.
    function verify(address signer, bytes32 structHash, bytes calldata signature) private view {
        bytes32 digest = Messages.digest(structHash);
        // slither-disable-next-line unused-return (the third value only explains the error)
        (address key, ECDSA.RecoverError failure,) = ECDSA.tryRecover(digest, signature);
        if (failure == ECDSA.RecoverError.NoError && key == signer) return;
        if (!SignatureChecker.isValidERC1271SignatureNow(signer, digest, signature)) {
            revert IRegistry.InvalidSignature(signer);
        }
    }

    function approve(bytes memory message, address signer, Approval calldata approval)
        internal
        view
        returns (bytes memory)
    {
        uint64 deadline = approval.deadline;
        if (block.timestamp > deadline) revert IRegistry.SignatureExpired(signer, deadline);
        bytes32 structHash = keccak256(abi.encodePacked(message, uint256(uint160(signer)), uint256(deadline)));
        verify(signer, structHash, approval.signature);
        return Entries.signature(signer, deadline, approval.signature);
    }

    function approveAll(bytes memory message, address[] memory signers, Approval[] calldata approvals)
        internal
        view
        returns (bytes memory packed)
    {
        if (approvals.length != signers.length) revert IRegistry.WrongSignatureCount(approvals.length, signers.length);
        for (uint256 i; i < signers.length; ++i) {
            packed = bytes.concat(packed, approve(message, signers[i], approvals[i]));
        }
    }

    function attest(Submission calldata item, bytes32 gate, bytes32 payloadHash)
        internal
        view
        returns (bytes memory packed)
    {
        address[] calldata attesters = item.gate.attesters;
        requireAscending(attesters);
        uint256 count = 0;
        for (uint256 i; i < attesters.length; ++i) {
            if ((item.signers >> i) & 1 == 0) continue;
            if (count == item.signatures.length) revert IRegistry.WrongSignatureCount(count, count + 1);
            bytes calldata signature = item.signatures[count++];
            address attester = attesters[i];
            verify(attester, Messages.evidence(item.proof.agreement, gate, payloadHash, attester), signature);
            packed = bytes.concat(packed, Entries.signature(attester, 0, signature));
        }
        // Even a gate with a threshold of zero takes no unsigned record.
        if (count == 0 || count < item.gate.threshold) {
            revert IRegistry.BelowThreshold(item.gate.number, count, item.gate.threshold);
        }
    }

    /// @dev So that the set is not empty, has one spelling, and counts nobody twice.
    function requireAscending(address[] calldata signers) internal pure {
        if (signers.length == 0) revert IRegistry.SignersNotAscending();
        for (uint256 i = 1; i < signers.length; ++i) {
            if (signers[i - 1] >= signers[i]) revert IRegistry.SignersNotAscending();
        }
    }

    function contains(address[] calldata signers, address signer) internal pure returns (bool) {
        for (uint256 i; i < signers.length; ++i) {
            if (signers[i] == signer) return true;
        }
        return false;
    }

    /// @return all The previous parties, then the newcomers. A newcomer signs to show that someone holds its key.
    function union(address[] calldata previous, address[] calldata next) internal pure returns (address[] memory all) {
        uint256 count = previous.length;
        for (uint256 i; i < next.length; ++i) {
            if (!contains(previous, next[i])) ++count;
        }
        all = new address[](count);
        for (count = 0; count < previous.length; ++count) {
            all[count] = previous[count];
        }
        for (uint256 i; i < next.length; ++i) {
            if (!contains(previous, next[i])) all[count++] = next[i];
        }
    }
}
