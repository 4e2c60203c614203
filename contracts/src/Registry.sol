// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Authority} from "./Authority.sol";
import {Entries} from "./Entries.sol";
import {Escrows} from "./Escrows.sol";
import {IHook} from "./IHook.sol";
import {IRegistry} from "./IRegistry.sol";
import {Leaves} from "./Leaves.sol";
import {Messages} from "./Messages.sol";
import {Amendment, Approval, Grounds, Hook, Kind, Proof} from "./Types.sol";

/// @title The registry of agreements
/// @notice See `IRegistry` for what it promises and assumes.
/// @dev It has no immutables, so its code hash is the same wherever it is deployed.
contract Registry is Escrows {
    struct Deployment {
        uint64 blockNumber;
        uint64 time;
    }

    /// @inheritdoc IRegistry
    Deployment public deployment = Deployment(uint64(block.number), uint64(block.timestamp));

    mapping(bytes32 agreement => mapping(uint32 hook => bool)) private _called;

    /// @inheritdoc IRegistry
    function amend(Amendment calldata amendment, Approval[] calldata approvals) external {
        bytes32 agreement = amendment.agreement;
        _requireCurrent(agreement, amendment.previous);
        Authority.requireAscending(amendment.parties);
        bytes32 paid = totalsPaid(agreement);
        if (paid != amendment.totalsPaid) revert TotalsChanged(amendment.totalsPaid, paid);
        _requireCarried(agreement, amendment.escrows, amendment.leaves);

        bytes32 charter = Leaves.charter(amendment.contractHash, amendment.parties);
        bytes32 version = Leaves.versionHash(charter, Leaves.root(amendment.leaves));
        address[] memory signers = Authority.union(amendment.previous.parties, amendment.parties);
        bytes memory signatures = Authority.approveAll(Messages.amendment(amendment, version), signers, approvals);
        _replaceVersion(agreement, version);
        _append(agreement, Kind.Amended, bytes.concat(Entries.amended(amendment), signatures));
    }

    /// @inheritdoc IRegistry
    function callHook(Proof calldata proof, Hook calldata hook, Grounds calldata grounds) external nonReentrant {
        bytes32 agreement = proof.agreement;
        _requireLeaf(proof, Leaves.leaf(hook));
        if (_called[agreement][hook.number]) revert HookAlreadyCalled(hook.number);
        _requireGrounds(agreement, hook.gate, hook.window, grounds);
        uint256 paid = _paid(agreement, hook.escrow, hook.token);
        if (paid < hook.paid) revert NotYetPaid(hook.paid, paid);
        address target = hook.target;
        if (target.codehash != hook.codeHash) revert HookCodeChanged(target, target.codehash);

        _called[agreement][hook.number] = true;
        _append(agreement, Kind.HookCalled, Entries.hookCalled(hook.number, target));
        // The function is fixed because the registry holds tokens: a free call could be `transfer`.
        bytes memory request = abi.encodeCall(IHook.onAgreementHook, (agreement, hook.number));
        bytes32 answer;
        // In assembly, so that only one word of the answer is copied.
        assembly ("memory-safe") {
            mstore(0, 0)
            if call(gas(), target, 0, add(request, 32), mload(request), 0, 32) { answer := mload(0) }
        }
        if (answer != IHook.onAgreementHook.selector) revert HookFailed(target);
    }
}
