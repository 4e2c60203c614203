// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {ECDSA} from "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";
import {SignatureChecker} from "@openzeppelin/contracts/utils/cryptography/SignatureChecker.sol";

import {Entries} from "./Entries.sol";
import {IRegistry} from "./IRegistry.sol";
import {Messages} from "./Messages.sol";
import {Submission, Submissions} from "./Submissions.sol";
import {Approval} from "./Types.sol";

/// @notice Checks signatures, and returns them packed for an entry.
library Authority {
    /// @dev A key is tried first, because an account that delegates under EIP-7702 has code and still has its key.
    /// A contract wallet's answer can change from block to block, so an audit must ask as of this one.
    function verify(address signer, bytes32 structHash, bytes calldata signature) private view {
        bytes32 digest = Messages.digest(structHash);
        if (signature.length == 65) {
            (bytes32 r, bytes32 s, uint8 v) = split(signature);
            // slither-disable-next-line unused-return (the third value only explains the error)
            (address key, ECDSA.RecoverError failure,) = ECDSA.tryRecover(digest, v, r, s);
            if (failure == ECDSA.RecoverError.NoError && key == signer) return;
        }
        if (!SignatureChecker.isValidERC1271SignatureNow(signer, digest, signature)) {
            revert IRegistry.InvalidSignature(signer);
        }
    }

    function split(bytes calldata signature) private pure returns (bytes32 r, bytes32 s, uint8 v) {
        assembly ("memory-safe") {
            r := calldataload(signature.offset)
            s := calldataload(add(signature.offset, 32))
            v := byte(0, calldataload(add(signature.offset, 64)))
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
        return Entries.withSignature("", signer, deadline, approval.signature);
    }

    function approveAll(bytes memory message, address[] memory signers, Approval[] calldata approvals)
        internal
        view
        returns (bytes memory packed)
    {
        if (approvals.length != signers.length) {
            revert IRegistry.WrongSignatureCount(approvals.length, signers.length);
        }
        for (uint256 i; i < signers.length; ++i) {
            packed = bytes.concat(packed, approve(message, signers[i], approvals[i]));
        }
    }

    /// @return body The record's whole entry.
    function attest(Submission item, bytes32 leaf, bytes32 payloadHash, bytes calldata signatures)
        internal
        view
        returns (bytes memory body)
    {
        body = Entries.attested(item.gate(), leaf, item.payload());
        uint256 count = 0;
        for (address previous = address(0); signatures.length != 0; ++count) {
            uint256 index;
            bytes calldata signature;
            (index, signature, signatures) = Submissions.next(signatures);
            if (index >= item.attesters().length) revert IRegistry.MalformedSubmission();
            address attester = item.attesters()[index];
            // So that nobody counts twice, even if the gate lists them twice.
            if (attester <= previous) revert IRegistry.SignersNotAscending();
            previous = attester;
            verify(attester, Messages.evidence(item.agreement(), leaf, payloadHash, attester), signature);
            body = Entries.withSignature(body, attester, 0, signature);
        }
        // Even a gate with a threshold of zero takes no unsigned record.
        if (count == 0 || count < item.threshold()) {
            revert IRegistry.BelowThreshold(item.gate(), count, item.threshold());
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
