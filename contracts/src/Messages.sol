// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {MessageHashUtils} from "@openzeppelin/contracts/utils/cryptography/MessageHashUtils.sol";

import {Lean} from "./Lean.sol";
import {Amendment, Escrow, Payout, Version} from "./Types.sol";

/// @notice The EIP-712 messages, encoded up to their signer. `python/aiascg/model/typed_data.py` is this file's twin.
library Messages {
    bytes32 private constant DOMAIN =
        keccak256("EIP712Domain(string name,string version,uint256 chainId,address verifyingContract)");
    bytes32 private constant AGREEMENT = keccak256(
        "Agreement(bytes32 agreement,bytes32 contractHash,bytes32 gateRoot,string cid,address signer,uint64 deadline)"
    );
    bytes32 private constant AMENDMENT = keccak256(
        "Amendment(bytes32 agreement,bytes32 previousContractHash,bytes32 version,bytes32 contractHash,string cid,"
        "bytes32 totalsPaid,address signer,uint64 deadline)"
    );
    bytes32 private constant EVIDENCE =
        keccak256("Evidence(bytes32 agreement,bytes32 gate,bytes payload,address signer)");
    bytes32 internal constant PAYOUT = keccak256(
        "Payout(bytes32 agreement,uint32 escrow,address token,address payee,uint256 totalPaid,address payer,"
        "uint256 totalRefunded,bytes payload,address signer,uint64 deadline)"
    );
    bytes32 internal constant SETTLEMENT = keccak256(
        "Settlement(bytes32 agreement,uint32 escrow,address token,address payee,uint256 totalPaid,address payer,"
        "uint256 totalRefunded,bytes payload,address signer,uint64 deadline)"
    );
    bytes32 private constant POSTPONEMENT = keccak256(
        "Postponement(bytes32 agreement,uint32 escrow,address token,uint64 longStop,uint64 postponedStop,"
        "address signer,uint64 deadline)"
    );

    /// @dev Computed each time, so a fork's signatures are its own and the code is the same on every chain.
    function digest(bytes32 structHash) internal view returns (bytes32) {
        bytes32 domain = Lean.hash(DOMAIN, keccak256("aiascg"), keccak256("1"), bytes32(block.chainid), address(this));
        return MessageHashUtils.toTypedDataHash(domain, structHash);
    }

    function agreement(bytes32 id, Version calldata version, string calldata cid) internal pure returns (bytes memory) {
        return abi.encode(AGREEMENT, id, version.contractHash, version.gateRoot, keccak256(bytes(cid)));
    }

    function amendment(Amendment calldata change, bytes32 version) internal pure returns (bytes memory) {
        return abi.encode(
            AMENDMENT,
            change.agreement,
            change.previous.contractHash,
            version,
            change.contractHash,
            keccak256(bytes(change.cid)),
            change.totalsPaid
        );
    }

    /// @return The whole structure's hash, since evidence has no deadline.
    function evidence(bytes32 id, bytes32 gate, bytes32 payloadHash, address signer) internal pure returns (bytes32) {
        return Lean.hash(EVIDENCE, id, gate, payloadHash, signer);
    }

    /// @param purpose `PAYOUT` or `SETTLEMENT`.
    function payout(bytes32 purpose, bytes32 id, Escrow calldata escrow, Payout calldata sums)
        internal
        pure
        returns (bytes memory)
    {
        return bytes.concat(
            abi.encode(purpose, id, escrow.number, escrow.token),
            abi.encode(sums.payee, sums.totalPaid, sums.payer, sums.totalRefunded, keccak256(sums.payload))
        );
    }

    function postponement(bytes32 id, Escrow calldata escrow) internal pure returns (bytes memory) {
        return abi.encode(POSTPONEMENT, id, escrow.number, escrow.token, escrow.longStop, escrow.postponedStop);
    }
}
