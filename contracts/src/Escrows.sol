// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Agreements} from "./Agreements.sol";
import {Authority} from "./Authority.sol";
import {Custody} from "./Custody.sol";
import {Entries} from "./Entries.sol";
import {IRegistry} from "./IRegistry.sol";
import {Leaves} from "./Leaves.sol";
import {Messages} from "./Messages.sol";
import {Account, Approval, Escrow, Grounds, Kind, Payout, Proof, Release, Version} from "./Types.sol";

/// @notice Who may move an escrow's funds, to whom, and when.
abstract contract Escrows is Agreements, Custody {
    struct AccountName {
        uint32 number;
        address token;
    }

    mapping(bytes32 agreement => mapping(uint32 number => mapping(address token => Account))) private _accounts;
    mapping(bytes32 agreement => AccountName[]) private _opened;

    /// @inheritdoc IRegistry
    function deposit(Proof calldata proof, Escrow calldata escrow, uint256 amount, uint256 depositedBefore)
        external
        payable
        nonReentrant
    {
        Account storage account = _provenAccount(proof, escrow);
        _requireSound(escrow);
        if (msg.sender != escrow.payer) revert NotPayer(msg.sender, escrow.payer);
        if (amount == 0) revert NothingToMove();
        _requireOpen(account, escrow, block.timestamp);
        uint256 held = account.balance + account.paid;
        uint256 deposited = held + account.refunded;
        if (deposited != depositedBefore) revert DepositsChanged(depositedBefore, deposited);
        if (held + amount > escrow.cap) revert AboveCap(held + amount, escrow.cap);

        if (deposited == 0) _opened[proof.agreement].push(AccountName(escrow.number, escrow.token));
        account.balance += amount;
        _append(proof.agreement, Kind.Deposited, Entries.deposited(escrow, amount));
        _collect(escrow.token, amount);
    }

    /// @inheritdoc IRegistry
    function release(Proof calldata proof, Release calldata terms, Grounds calldata grounds) external {
        _requireLeaf(proof, Leaves.leaf(terms));
        Escrow calldata escrow = terms.escrow;
        if (Authority.contains(terms.gate.attesters, escrow.payee)) revert PayeeAttests(escrow.payee);
        if (terms.total > escrow.cap) revert AboveCap(terms.total, escrow.cap);
        Account storage account = _accounts[proof.agreement][escrow.number][escrow.token];
        uint256 due = _shortfall(terms.total, account.paid);
        if (due == 0) revert NothingToMove();
        (bytes32 record, uint64 time) = _requireGrounds(proof.agreement, Leaves.leaf(terms.gate), terms.window, grounds);
        _requireOpen(account, escrow, time);
        if (account.balance == 0) revert Unfunded(due, 0);

        // Paying a part matters: otherwise a payer could deposit one unit too little and wait for the long-stop date.
        if (due > account.balance) due = account.balance;
        bytes memory moved = _move(account, escrow, escrow.payee, due, escrow.payer, 0);
        _append(proof.agreement, Kind.Released, bytes.concat(moved, record));
    }

    /// @inheritdoc IRegistry
    function pay(
        Proof calldata proof,
        Escrow calldata escrow,
        Payout calldata payout,
        address signer,
        Approval calldata approval
    ) external {
        Account storage account = _provenAccount(proof, escrow);
        _requireMandate(account, escrow, payout, signer);
        bytes memory message = Messages.payout(Messages.PAYOUT, proof.agreement, escrow, payout);
        bytes memory signature = Authority.approve(message, signer, approval);
        _append(proof.agreement, Kind.PaidOut, bytes.concat(_raiseTotals(account, escrow, payout), signature));
    }

    /// @inheritdoc IRegistry
    function settle(
        Version calldata version,
        Proof calldata proof,
        Escrow calldata escrow,
        Payout calldata payout,
        Approval[] calldata approvals
    ) external {
        Account storage account = _provenAccount(proof, escrow);
        _requireCurrent(proof.agreement, version);
        bytes memory message = Messages.payout(Messages.SETTLEMENT, proof.agreement, escrow, payout);
        message = Authority.approveAll(message, version.parties, approvals);
        _append(proof.agreement, Kind.Settled, bytes.concat(_raiseTotals(account, escrow, payout), message));
    }

    /// @inheritdoc IRegistry
    function postpone(Proof calldata proof, Escrow calldata escrow, Approval calldata approval) external {
        Account storage account = _provenAccount(proof, escrow);
        if (account.postponedFrom == escrow.longStop) revert AlreadyPostponed(escrow.number);
        _requireOpen(account, escrow, block.timestamp);
        bytes memory signature =
            Authority.approve(Messages.postponement(proof.agreement, escrow), escrow.payee, approval);
        account.postponedFrom = escrow.longStop;
        _append(proof.agreement, Kind.Postponed, bytes.concat(Entries.postponed(escrow), signature));
    }

    /// @inheritdoc IRegistry
    function refund(Proof calldata proof, Escrow calldata escrow) external {
        Account storage account = _provenAccount(proof, escrow);
        uint64 stop = _stop(account, escrow);
        if (block.timestamp <= stop) revert BeforeLongStop(stop);
        _append(proof.agreement, Kind.Refunded, _move(account, escrow, escrow.payee, 0, escrow.payer, account.balance));
    }

    /// @inheritdoc IRegistry
    function accountOf(bytes32 agreement, uint32 escrow, address token) external view returns (Account memory) {
        return _accounts[agreement][escrow][token];
    }

    /// @inheritdoc IRegistry
    function totalsPaid(bytes32 agreement) public view returns (bytes32 digest) {
        AccountName[] memory names = _opened[agreement];
        for (uint256 i; i < names.length; ++i) {
            uint256 paid = _paid(agreement, names[i].number, names[i].token);
            if (paid != 0) digest = keccak256(abi.encode(digest, names[i].number, names[i].token, paid));
        }
    }

    function _paid(bytes32 agreement, uint32 escrow, address token) internal view returns (uint256) {
        return _accounts[agreement][escrow][token].paid;
    }

    /// @dev Funds leave only through an escrow's leaf, so a version without one would strand them.
    function _requireCarried(bytes32 agreement, Escrow[] calldata escrows, bytes32[] calldata leaves) internal view {
        AccountName[] memory names = _opened[agreement];
        for (uint256 i; i < names.length; ++i) {
            AccountName memory name = names[i];
            if (_accounts[agreement][name.number][name.token].balance != 0 && !_isCarried(name, escrows, leaves)) {
                revert FundedEscrowDropped(name.number, name.token);
            }
        }
    }

    function _isCarried(AccountName memory name, Escrow[] calldata escrows, bytes32[] calldata leaves)
        private
        view
        returns (bool)
    {
        for (uint256 i; i < escrows.length; ++i) {
            if (escrows[i].number != name.number || escrows[i].token != name.token) continue;
            _requireSound(escrows[i]);
            bytes32 leaf = Leaves.leaf(escrows[i]);
            for (uint256 j; j < leaves.length; ++j) {
                if (leaves[j] == leaf) return true;
            }
        }
        return false;
    }

    /// @dev Nobody moves funds towards themselves on their own word.
    function _requireMandate(Account storage account, Escrow calldata escrow, Payout calldata payout, address signer)
        private
        view
    {
        if (payout.payee != escrow.payee) revert InvalidRecipient(payout.payee);
        if (payout.payer != escrow.payer) revert InvalidRecipient(payout.payer);
        if (payout.totalPaid > account.paid) {
            bool named = signer == escrow.payer || signer == escrow.arbiter || signer == escrow.oracle;
            if (!named || signer == escrow.payee) revert NotAuthorised(signer);
            if (payout.totalPaid > escrow.cap) revert AboveCap(payout.totalPaid, escrow.cap);
            _requireOpen(account, escrow, block.timestamp);
        }
        if (payout.totalRefunded > account.refunded) {
            bool named = signer == escrow.payee || signer == escrow.arbiter;
            if (!named || signer == escrow.payer) revert NotAuthorised(signer);
        }
    }

    function _raiseTotals(Account storage account, Escrow calldata escrow, Payout calldata payout)
        private
        returns (bytes memory)
    {
        uint256 paid = _shortfall(payout.totalPaid, account.paid);
        uint256 refunded = _shortfall(payout.totalRefunded, account.refunded);
        return bytes.concat(_move(account, escrow, payout.payee, paid, payout.payer, refunded), Entries.totals(payout));
    }

    /// @dev The one place where a balance falls.
    function _move(
        Account storage account,
        Escrow calldata escrow,
        address payee,
        uint256 paid,
        address payer,
        uint256 refunded
    ) private returns (bytes memory) {
        uint256 total = paid + refunded;
        if (total == 0) revert NothingToMove();
        if (total > account.balance) revert Unfunded(total, account.balance);
        account.balance -= total;
        account.paid += paid;
        account.refunded += refunded;
        _credit(payee, escrow.token, paid);
        _credit(payer, escrow.token, refunded);
        return Entries.movement(escrow, payee, paid, payer, refunded);
    }

    function _shortfall(uint256 total, uint256 reached) private pure returns (uint256) {
        return total > reached ? total - reached : 0;
    }

    function _provenAccount(Proof calldata proof, Escrow calldata escrow) private view returns (Account storage) {
        _requireLeaf(proof, Leaves.leaf(escrow));
        return _accounts[proof.agreement][escrow.number][escrow.token];
    }

    function _stop(Account storage account, Escrow calldata escrow) private view returns (uint64) {
        return account.postponedFrom == escrow.longStop ? escrow.postponedStop : escrow.longStop;
    }

    function _requireOpen(Account storage account, Escrow calldata escrow, uint256 time) private view {
        uint64 stop = _stop(account, escrow);
        if (time > stop) revert PastLongStop(stop);
    }

    /// @dev Funds enter only on terms that let them leave: three different people, and dates in order.
    function _requireSound(Escrow calldata escrow) private view {
        (address payer, address payee, address arbiter) = (escrow.payer, escrow.payee, escrow.arbiter);
        bool named = _isPerson(payer) && _isPerson(payee) && _isPerson(arbiter);
        bool distinct = payer != payee && arbiter != payer && arbiter != payee;
        if (!named || !distinct || escrow.longStop == 0 || escrow.postponedStop < escrow.longStop) {
            revert InvalidEscrow(escrow.number);
        }
    }

    function _isPerson(address who) private view returns (bool) {
        return who != address(0) && who != address(this);
    }
}
