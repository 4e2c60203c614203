// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Account, Amendment, Approval, Escrow, Grounds, Hook, Kind, Payout, Proof, Release, Version} from "./Types.sol";

/// @title The registry of agreements
/// @notice It enforces authority, history and custody, and knows nothing of calendars or formulas. It has no owner
/// and cannot be upgraded. Anyone may send any call but `deposit` and `withdrawTo`.
///
/// It assumes of a token that:
/// - a balance changes only through transfers. A rebasing token can leave the last holder short;
/// - its issuer does not freeze the registry. A frozen recipient blocks only its own withdrawal.
/// A token that breaks these affects no account in another token.
///
/// It assumes of the parties that they rebuilt the leaves from the terms before they signed the root. Funds that are
/// credited to an address whose key is lost stay lost.
interface IRegistry {
    /// @notice The one event. `head = keccak256(abi.encode(head, agreement, index, kind, time, keccak256(body)))`,
    /// cut to 27 bytes, chains all of an agreement's entries.
    event Recorded(bytes32 indexed agreement, uint32 index, Kind kind, uint64 time, bytes body);

    /// @notice Credits are pooled by owner and token, so a withdrawal belongs to no agreement's chain.
    event Withdrawn(address indexed owner, address indexed token, address recipient, uint256 amount);

    error AlreadyPublished(bytes32 agreement);
    error NotPublished(bytes32 agreement);
    error NotInAgreement(bytes32 agreement, bytes32 leaf);
    error NotCurrentVersion(bytes32 agreement, bytes32 version);
    error VersionAlreadyUsed(bytes32 agreement, bytes32 version);
    error MalformedSubmission();
    error SignersNotAscending();
    error WrongSignatureCount(uint256 given, uint256 needed);
    error BelowThreshold(uint32 gate, uint256 given, uint256 needed);
    error InvalidSignature(address signer);
    error SignatureExpired(address signer, uint64 deadline);
    error TotalsChanged(bytes32 signed, bytes32 current);
    error FundedEscrowDropped(uint32 escrow, address token);
    error InvalidEscrow(uint32 escrow);
    error NotPayer(address sender, address payer);
    error DepositsChanged(uint256 expected, uint256 current);
    error AboveCap(uint256 total, uint256 cap);
    error WrongAmountReceived(uint256 received, uint256 amount);
    error PastLongStop(uint64 longStop);
    error BeforeLongStop(uint64 longStop);
    error AlreadyPostponed(uint32 escrow);
    error NotAttested(bytes32 gate);
    error OutOfOrder(bytes32 afterGate);
    error TooEarly(uint64 notBefore);
    error RecordedTooLate(uint64 recorded, uint64 notAfter);
    error PayeeAttests(address payee);
    error NotAuthorised(address signer);
    error InvalidRecipient(address recipient);
    error NothingToMove();
    error Unfunded(uint256 needed, uint256 balance);
    error NotYetPaid(uint256 needed, uint256 paid);
    error HookAlreadyCalled(uint32 hook);
    error HookCodeChanged(address target, bytes32 codeHash);
    error HookFailed(address target);
    error TransferFailed(address recipient);

    /// @notice Records an agreement that every party signed.
    /// @param cid Where the encrypted contract is.
    /// @param approvals One for each party, in the same order.
    function publish(Version calldata version, string calldata cid, Approval[] calldata approvals)
        external
        returns (bytes32 agreement);

    /// @notice Records all of these, or none. Only authority is checked, so a late or early fact is recorded too.
    /// A payload that its gate has recorded before is skipped.
    /// @param submissions Each is packed as `Submissions` describes.
    function submit(bytes[] calldata submissions) external;

    /// @notice Replaces the current version. This is also how a key is rotated.
    /// @param approvals Of the previous parties, then of those among the new parties that are not previous ones.
    function amend(Amendment calldata amendment, Approval[] calldata approvals) external;

    /// @notice The payer funds an escrow, up to its cap. The registry's balance must rise by exactly `amount`.
    /// @param depositedBefore All deposits so far, so that a retry cannot deposit twice.
    function deposit(Proof calldata proof, Escrow calldata escrow, uint256 amount, uint256 depositedBefore)
        external
        payable;

    /// @notice Pays a fixed sum on a record made by the long-stop date. If funds are short it pays what is there, and
    /// can be called again after another deposit.
    function release(Proof calldata proof, Release calldata terms, Grounds calldata grounds) external;

    /// @notice Pays a computed sum, or a ruling. The payer, the oracle or the arbiter signs what the payee gets; the
    /// payee or the arbiter signs what the payer gets back.
    function pay(
        Proof calldata proof,
        Escrow calldata escrow,
        Payout calldata payout,
        address signer,
        Approval calldata approval
    ) external;

    /// @notice All parties together pay any funds to anyone, at any time.
    function settle(
        Version calldata version,
        Proof calldata proof,
        Escrow calldata escrow,
        Payout calldata payout,
        Approval[] calldata approvals
    ) external;

    /// @notice The payee moves the long-stop date, once and before it has passed.
    function postpone(Proof calldata proof, Escrow calldata escrow, Approval calldata approval) external;

    /// @notice After the long-stop date, credits the rest to the payer.
    function refund(Proof calldata proof, Escrow calldata escrow) external;

    /// @notice Calls a hook. If the hook fails, nothing changes.
    function callHook(Proof calldata proof, Hook calldata hook, Grounds calldata grounds) external;

    /// @notice Sends an owner's credit to that owner.
    function withdraw(address owner, address token) external;

    /// @notice Sends the caller's credit elsewhere, for an owner that cannot receive it.
    function withdrawTo(address token, address recipient) external;

    /// @return hash The end of the agreement's hash chain.
    /// @return count Its entries; zero if it was never published.
    function head(bytes32 agreement) external view returns (bytes27 hash, uint32 count);

    /// @return The hash of the agreement's current version.
    function versionOf(bytes32 agreement) external view returns (bytes32);

    /// @param records Each is `keccak256(abi.encode(agreement, gate's leaf, keccak256(payload)))`.
    /// @return times When each was recorded, or zero.
    function recordedAt(bytes32[] calldata records) external view returns (uint256[] memory times);

    function accountOf(bytes32 agreement, uint32 escrow, address token) external view returns (Account memory);

    function creditOf(address owner, address token) external view returns (uint256);

    /// @return digest A hash of each escrow's total paid, in the order of first deposit; zero if nothing was paid.
    function totalsPaid(bytes32 agreement) external view returns (bytes32 digest);

    /// @notice Where readers start, and where an auditor finds the transaction that created the registry.
    function deployment() external view returns (uint64 blockNumber, uint64 time);
}
