// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

/// @dev The chain's own coin, where a token's address is expected.
address constant NATIVE = address(0);

/// @notice One version of an agreement. The hash of the first version is the agreement's id for good.
/// @param parties In ascending order.
struct Version {
    bytes32 contractHash;
    address[] parties;
    bytes32 gateRoot;
}

/// @notice Shows that a leaf belongs to an agreement's current version.
/// @param charter The hash of that version's contract and parties.
struct Proof {
    bytes32 agreement;
    bytes32 charter;
    bytes32[] path;
}

/// @notice A signature and the last second in which it can be used, which is signed too.
struct Approval {
    uint64 deadline;
    bytes signature;
}

/// @notice One outcome, which `threshold` of the attesters must sign.
/// @param attesters In ascending order.
struct Gate {
    uint32 number;
    bytes16 salt;
    uint8 threshold;
    address[] attesters;
}

/// @notice The terms of an account. Its number and token name it; an amendment may change the rest.
/// @param oracle May sign payouts to the payee. Zero if there is none.
/// @param cap The most that the payee can be paid in all, unless all parties agree.
/// @param longStop The last second in which the payee can be paid, until the payee moves it to `postponedStop`.
struct Escrow {
    uint32 number;
    bytes16 salt;
    address token;
    address payer;
    address payee;
    address arbiter;
    address oracle;
    uint256 cap;
    uint64 longStop;
    uint64 postponedStop;
}

/// @notice All that was deposited is `balance + paid + refunded`.
/// @param postponedFrom The long-stop date that the payee postponed. An amendment that sets another starts afresh.
struct Account {
    uint256 balance;
    uint256 paid;
    uint256 refunded;
    uint64 postponedFrom;
}

/// @notice Execution waits for `notBefore` and for a record on `afterGate`. Records past `notAfter` do not count.
/// @param afterGate A gate's leaf hash, or zero.
struct Window {
    bytes32 afterGate;
    uint64 notBefore;
    uint64 notAfter;
}

/// @notice The hashes of the payloads that were recorded on an action's gate, and on the gate that it must follow.
struct Grounds {
    bytes32 payloadHash;
    bytes32 afterPayloadHash;
}

/// @notice Any record on `gate` raises the total that `escrow` has paid to `total`.
struct Release {
    Gate gate;
    Escrow escrow;
    uint256 total;
    Window window;
}

/// @notice One call for each number, once `gate` (a leaf hash, or zero) has a record and the escrow has paid `paid`.
struct Hook {
    uint32 number;
    bytes16 salt;
    address target;
    bytes32 codeHash;
    bytes32 gate;
    uint32 escrow;
    address token;
    uint256 paid;
    Window window;
}

/// @notice Raises an escrow's totals so far to these. A total that is already reached moves nothing.
/// @dev Totals cannot be paid twice, and unlike a nonce they do not let one side void a ruling by moving dust first.
struct Payout {
    address payee;
    uint256 totalPaid;
    address payer;
    uint256 totalRefunded;
    bytes payload;
}

/// @param leaves All the leaves of the new version, so that a third party can prove its gate again unaided.
/// @param escrows The new terms of every account that holds funds.
/// @param totalsPaid What `totalsPaid` returned when the parties signed.
struct Amendment {
    bytes32 agreement;
    Version previous;
    bytes32 contractHash;
    address[] parties;
    bytes32[] leaves;
    Escrow[] escrows;
    string cid;
    bytes32 totalsPaid;
}

/// @notice What an entry of the hash chain records. `Entries` gives the body of each.
enum Kind {
    Published,
    Amended,
    Attested,
    Deposited,
    Released,
    PaidOut,
    Settled,
    Refunded,
    Postponed,
    HookCalled
}
