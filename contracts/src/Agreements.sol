// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Authority} from "./Authority.sol";
import {Entries} from "./Entries.sol";
import {IRegistry} from "./IRegistry.sol";
import {Lean} from "./Lean.sol";
import {Leaves} from "./Leaves.sol";
import {Messages} from "./Messages.sol";
import {Submission, Submissions} from "./Submissions.sol";
import {Approval, Grounds, Kind, Proof, Version, Window} from "./Types.sol";

/// @notice Versions, records and the hash chain.
abstract contract Agreements is IRegistry {
    /// @dev One slot. An agreement's id is its first version's hash, so only an amended one needs a second.
    struct Log {
        bytes27 head;
        uint32 count;
        bool amended;
    }

    mapping(bytes32 agreement => Log) private _logs;
    mapping(bytes32 agreement => bytes32 version) private _amendedTo;
    mapping(bytes32 agreement => mapping(bytes32 version => bool)) private _superseded;
    mapping(bytes32 record => uint256 time) private _recordedAt;

    /// @inheritdoc IRegistry
    function publish(Version calldata version, string calldata cid, Approval[] calldata approvals)
        external
        returns (bytes32 agreement)
    {
        Authority.requireAscending(version.parties);
        agreement = Leaves.hash(version);
        if (_logs[agreement].count != 0) revert AlreadyPublished(agreement);
        bytes memory signatures =
            Authority.approveAll(Messages.agreement(agreement, version, cid), version.parties, approvals);
        _append(agreement, Kind.Published, bytes.concat(Entries.published(version, cid), signatures));
    }

    /// @inheritdoc IRegistry
    function submit(bytes[] calldata submissions) external {
        uint256 freeMemory;
        assembly {
            freeMemory := mload(0x40)
        }
        for (uint256 i; i < submissions.length; ++i) {
            _submit(submissions[i]);
            // Nothing in memory outlives an item, and memory that is never reused costs quadratic gas.
            assembly {
                mstore(0x40, freeMemory)
            }
        }
    }

    /// @inheritdoc IRegistry
    function head(bytes32 agreement) external view returns (bytes27 hash, uint32 count) {
        Log storage log = _logs[agreement];
        return (log.head, log.count);
    }

    /// @inheritdoc IRegistry
    function versionOf(bytes32 agreement) public view returns (bytes32) {
        Log storage log = _logs[agreement];
        if (log.count == 0) revert NotPublished(agreement);
        return log.amended ? _amendedTo[agreement] : agreement;
    }

    /// @inheritdoc IRegistry
    function recordedAt(bytes32[] calldata records) external view returns (uint256[] memory times) {
        times = new uint256[](records.length);
        for (uint256 i; i < records.length; ++i) {
            times[i] = _recordedAt[records[i]];
        }
    }

    function _submit(bytes calldata packed) private {
        (Submission item, bytes calldata signatures) = Submissions.open(packed);
        bytes32 agreement = item.agreement();
        bytes32 gate = Leaves.leaf(item);
        bytes32 payloadHash = Lean.hash(item.payload());
        bytes32 record = Leaves.recordId(agreement, gate, payloadHash);
        // Before the proof, so that a retry is harmless even after an amendment.
        if (_recordedAt[record] != 0) return;
        _requireLeaf(agreement, item.charter(), item.path(), gate);
        bytes memory body = Authority.attest(item, gate, payloadHash, signatures);
        _recordedAt[record] = block.timestamp;
        _append(agreement, Kind.Attested, body);
    }

    function _append(bytes32 agreement, Kind kind, bytes memory body) internal {
        Log storage log = _logs[agreement];
        (bytes27 previous, uint32 index) = (log.head, log.count);
        bytes27 next = bytes27(Lean.link(previous, agreement, index, uint256(kind), body));
        (log.count, log.head) = (index + 1, next);
        Lean.emitRecorded(agreement, index, uint256(kind), body);
    }

    /// @dev A version never returns, or the signatures that amended it would work again.
    function _replaceVersion(bytes32 agreement, bytes32 version) internal {
        _superseded[agreement][versionOf(agreement)] = true;
        if (_superseded[agreement][version]) revert VersionAlreadyUsed(agreement, version);
        _logs[agreement].amended = true;
        _amendedTo[agreement] = version;
    }

    function _requireLeaf(Proof calldata proof, bytes32 leaf) internal view {
        _requireLeaf(proof.agreement, proof.charter, proof.path, leaf);
    }

    function _requireLeaf(bytes32 agreement, bytes32 charter, bytes32[] calldata path, bytes32 leaf) private view {
        if (Leaves.versionHash(charter, Lean.climb(path, leaf)) != versionOf(agreement)) {
            revert NotInAgreement(agreement, leaf);
        }
    }

    function _requireCurrent(bytes32 agreement, Version calldata version) internal view {
        bytes32 hash = Leaves.hash(version);
        if (hash != versionOf(agreement)) revert NotCurrentVersion(agreement, hash);
    }

    /// @param gate A leaf hash, or zero if the action needs no record.
    /// @return record The record that the action rests on.
    /// @return time When it was made or, without a gate, now.
    function _requireGrounds(bytes32 agreement, bytes32 gate, Window calldata window, Grounds calldata grounds)
        internal
        view
        returns (bytes32 record, uint64 time)
    {
        record = Leaves.recordId(agreement, gate, grounds.payloadHash);
        time = uint64(gate == 0 ? block.timestamp : _recordedAt[record]);
        // slither-disable-next-line incorrect-equality (zero means that there is no record)
        if (time == 0) revert NotAttested(gate);
        if (time > window.notAfter) revert RecordedTooLate(time, window.notAfter);
        if (block.timestamp < window.notBefore) revert TooEarly(window.notBefore);
        bytes32 prior = window.afterGate;
        // slither-disable-next-line incorrect-equality (as above)
        if (prior != 0 && _recordedAt[Leaves.recordId(agreement, prior, grounds.afterPayloadHash)] == 0) {
            revert OutOfOrder(prior);
        }
    }
}
