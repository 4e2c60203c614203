// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IRegistry} from "../src/IRegistry.sol";
import "../src/Types.sol";
import {Deal} from "./support/Deals.sol";
import {Sale} from "./support/Sale.sol";
import {Vm, vm} from "./support/Vm.sol";

contract SubmitTest is Sale {
    function refuse(bytes4 selector, bytes memory packed) private {
        vm.expectPartialRevert(selector);
        submit(packed);
    }

    function panel(uint8 threshold) private {
        shipped.threshold = threshold;
        shipped.attesters = [seller, buyer, arbiter, vm.addr(INSPECTOR), vm.addr(ORACLE)];
        republish();
    }

    function testFuzz_aRecordExtendsTheHashChain(bytes memory payload, uint32 delay) public {
        vm.warp(uint256(START) + delay);
        (bytes27 previous,) = registry.head(deal.id);
        vm.recordLogs();
        submit(evidence(deal, shipped, payload));
        Vm.Log memory log = vm.getRecordedLogs()[0];
        (uint32 index, Kind kind, uint64 time, bytes memory body) = abi.decode(log.data, (uint32, Kind, uint64, bytes));
        vm.assertEq(abi.encode(index, kind, time), abi.encode(1, Kind.Attested, uint256(START) + delay));
        (bytes27 head,) = registry.head(deal.id);
        vm.assertEq(head, bytes27(keccak256(abi.encode(previous, deal.id, index, kind, time, keccak256(body)))));
    }

    function test_aDuplicateChangesNothing() public {
        bytes[] memory batch = new bytes[](2);
        batch[0] = batch[1] = evidence(deal, shipped, "x");
        registry.submit(batch);
        vm.warp(START + 5);
        registry.submit(batch);
        bytes32[] memory records = new bytes32[](2);
        records[0] = keccak256(abi.encode(deal.id, leaf(shipped), keccak256("x")));
        vm.assertEq(abi.encodePacked(registry.recordedAt(records)), abi.encode(START, 0));
        vm.assertEq(countOf(deal), 2);
    }

    function test_aBatchIsAtomic() public {
        bytes[] memory batch = new bytes[](2);
        (batch[0], batch[1]) = (evidence(deal, shipped, "x"), unsigned(deal, shipped, "y"));
        vm.expectPartialRevert(IRegistry.BelowThreshold.selector);
        registry.submit(batch);
        vm.assertEq(countOf(deal), 1);
    }

    function testFuzz_kOfN(uint8 threshold, uint8 chosen) public {
        threshold %= 7;
        panel(threshold);
        bytes memory packed = unsigned(deal, shipped, "x");
        uint256 count;
        for (uint8 i; i < 5; ++i) {
            if ((chosen >> i) & 1 == 0) continue;
            packed = bytes.concat(packed, attestation(deal.id, shipped, "x", i));
            ++count;
        }
        if (count == 0 || count < threshold) return refuse(IRegistry.BelowThreshold.selector, packed);
        submit(packed);
        vm.assertEq(countOf(deal), 2);
    }

    function test_nobodyCountsTwice() public {
        shipped.threshold = 2;
        shipped.attesters = [seller, seller];
        republish();
        for (uint8 i; i < 2; ++i) {
            bytes memory twice = bytes.concat(evidence(deal, shipped, "x"), attestation(deal.id, shipped, "x", i));
            refuse(IRegistry.SignersNotAscending.selector, twice);
        }
    }

    function test_aGateCannotBeMadeUp() public {
        refuse(IRegistry.NotInAgreement.selector, evidence(deal, gateOf(1, STRANGER), "x"));
        Deal memory unpublished = seal("other", deal.version.parties, leaves());
        refuse(IRegistry.NotPublished.selector, evidence(unpublished, shipped, "x"));
    }

    function test_noReplayInAnotherAgreement() public {
        bytes memory signature = attestation(deal.id, shipped, "x", 0);
        escrow.cap += 1;
        republish();
        refuse(IRegistry.InvalidSignature.selector, bytes.concat(unsigned(deal, shipped, "x"), signature));
    }

    function test_noReplayOnAnotherGate() public {
        terms.gate = gateOf(2, SELLER);
        republish();
        bytes memory signature = attestation(deal.id, shipped, "x", 0);
        refuse(IRegistry.InvalidSignature.selector, bytes.concat(unsigned(deal, terms.gate, "x"), signature));
    }

    function test_noReplayOnAnotherRegistryOrChain() public {
        bytes memory packed = evidence(deal, shipped, "x");
        IRegistry first = registry;
        registry = newRegistry();
        republish();
        refuse(IRegistry.InvalidSignature.selector, packed);
        registry = first;
        vm.chainId(1);
        refuse(IRegistry.InvalidSignature.selector, packed);
    }

    function test_anIndexPastTheAttestersIsMalformed() public {
        refuse(IRegistry.MalformedSubmission.selector, bytes.concat(unsigned(deal, shipped, "x"), hex"010000"));
    }

    function testFuzz_aShortenedSubmissionIsMalformed(uint256 size) public {
        bytes memory packed = evidence(deal, shipped, "x");
        size %= packed.length;
        vm.assume(size != unsigned(deal, shipped, "x").length);
        assembly {
            mstore(packed, size)
        }
        refuse(IRegistry.MalformedSubmission.selector, packed);
    }

    function test_noAlteredByteIsRecorded() public {
        bytes[] memory batch = new bytes[](1);
        batch[0] = evidence(deal, shipped, "payload");
        for (uint256 i; i < batch[0].length; ++i) {
            batch[0][i] ^= 0x01;
            (bool accepted,) = address(registry).call(abi.encodeCall(IRegistry.submit, (batch)));
            assert(!accepted);
            batch[0][i] ^= 0x01;
        }
        registry.submit(batch);
    }
}
