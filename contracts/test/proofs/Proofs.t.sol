// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IRegistry} from "../../src/IRegistry.sol";
import {Registry} from "../../src/Registry.sol";
import "../../src/Types.sol";
import {vm} from "../support/Vm.sol";

interface Svm {
    function enableSymbolicStorage(address target) external;
}

/// @dev halmos runs each `check_` function for all values of its arguments, and from any storage of the registry.
contract Proofs {
    Svm private constant svm = Svm(0xF3993A62377BCd56AE39D773740A5390411E8BC9);
    IRegistry private registry;

    function setUp() public {
        registry = new Registry();
        svm.enableSymbolicStorage(address(registry));
    }

    function check_aPayoutIsBoundedAndAuthorised(
        bytes32[2] memory ids,
        Escrow memory escrow,
        uint256[2] memory totals,
        address signer,
        uint64 time,
        bytes32[2] memory rs
    ) public {
        vm.assume(signer != address(registry) && signer != address(this) && uint160(signer) > 0xff);
        vm.assume(signer != address(vm) && signer != address(svm));
        vm.warp(time);
        Account memory was = registry.accountOf(ids[0], escrow.number, escrow.token);
        Payout memory payout = Payout(escrow.payee, totals[0], escrow.payer, totals[1], "");
        Approval memory approval = Approval(type(uint64).max, abi.encodePacked(rs, uint8(27)));
        registry.pay(Proof(ids[0], ids[1], new bytes32[](0)), escrow, payout, signer, approval);

        Account memory now_ = registry.accountOf(ids[0], escrow.number, escrow.token);
        _assertConserved(was, now_);
        if (now_.paid != was.paid) {
            assert(now_.paid == totals[0] && now_.paid <= escrow.cap);
            assert(signer != escrow.payee);
            assert(signer == escrow.payer || signer == escrow.arbiter || signer == escrow.oracle);
            assert(time <= escrow.longStop || time <= escrow.postponedStop);
        }
        if (now_.refunded != was.refunded) {
            assert(signer != escrow.payer && (signer == escrow.payee || signer == escrow.arbiter));
        }
    }

    function check_aReleaseIsBoundedAndNeverOnThePayeesWord(
        bytes32[3] memory ids,
        Escrow memory escrow,
        uint256 total,
        address[2] memory who
    ) public {
        Release memory terms = Release(_gate(1, who), escrow, total, Window(0, 0, type(uint64).max));
        Account memory was = registry.accountOf(ids[0], escrow.number, escrow.token);
        registry.release(Proof(ids[0], ids[1], new bytes32[](0)), terms, Grounds(ids[2], 0));

        Account memory now_ = registry.accountOf(ids[0], escrow.number, escrow.token);
        _assertConserved(was, now_);
        assert(now_.paid <= total && total <= escrow.cap && now_.refunded == was.refunded);
        assert(who[0] != escrow.payee && who[1] != escrow.payee);
    }

    /// @dev Two signatures of any bytes, under any two indices, on a gate of two keys.
    function check_aRecordNeedsItsThresholdOfAttesters(
        bytes32[2] memory ids,
        uint8 threshold,
        address[2] memory who,
        uint8[2] memory indices,
        bytes32[2][2] memory rs
    ) public {
        for (uint256 i; i < 2; ++i) {
            vm.assume(who[i] != address(registry) && who[i] != address(this) && uint160(who[i]) > 0xff);
            vm.assume(who[i] != address(vm) && who[i] != address(svm) && indices[i] < 3);
        }
        bytes32 gate = keccak256(abi.encode(1, 1, bytes16(0), threshold, who));
        bytes[] memory batch = new bytes[](1);
        batch[0] = abi.encodePacked(ids, bytes16(0), uint32(1), threshold, hex"020000000001", who, "x");
        for (uint256 i; i < 2; ++i) {
            batch[0] = abi.encodePacked(batch[0], _concrete(indices[i]), uint16(65), rs[i], uint8(27));
        }
        (, uint32 before) = registry.head(ids[0]);
        registry.submit(batch);
        (, uint32 count) = registry.head(ids[0]);
        if (count == before) return;

        assert(registry.versionOf(ids[0]) == keccak256(abi.encode(ids[1], gate)));
        assert(threshold <= 2 && who[_concrete(indices[0])] != who[_concrete(indices[1])]);
        for (uint256 i; i < 2; ++i) {
            address attester = who[_concrete(indices[i])];
            assert(ecrecover(_evidenceDigest(ids[0], gate, attester), 27, rs[i][0], rs[i][1]) == attester);
        }
    }

    /// @dev halmos cannot read calldata at an unknown offset, so each value gets its own path.
    function _concrete(uint8 index) private pure returns (uint8) {
        return index == 0 ? 0 : index == 1 ? 1 : 2;
    }

    function _evidenceDigest(bytes32 id, bytes32 gate, address signer) private view returns (bytes32) {
        bytes32 kind = keccak256("EIP712Domain(string name,string version,uint256 chainId,address verifyingContract)");
        bytes32 domain = keccak256(abi.encode(kind, keccak256("aiascg"), keccak256("1"), block.chainid, registry));
        kind = keccak256("Evidence(bytes32 agreement,bytes32 gate,bytes payload,address signer)");
        return keccak256(bytes.concat(hex"1901", domain, keccak256(abi.encode(kind, id, gate, keccak256("x"), signer))));
    }

    function _gate(uint8 threshold, address[2] memory who) private pure returns (Gate memory gate) {
        gate = Gate(1, 0, threshold, new address[](2));
        (gate.attesters[0], gate.attesters[1]) = (who[0], who[1]);
    }

    function _assertConserved(Account memory was, Account memory now_) private pure {
        assert(now_.balance <= was.balance && now_.paid >= was.paid && now_.refunded >= was.refunded);
        unchecked {
            assert(was.balance - now_.balance == (now_.paid - was.paid) + (now_.refunded - was.refunded));
        }
    }
}
