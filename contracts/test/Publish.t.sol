// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IRegistry} from "../src/IRegistry.sol";
import "../src/Types.sol";
import {Deal, Deals} from "./support/Deals.sol";
import {Wallet} from "./support/Mocks.sol";
import {vm} from "./support/Vm.sol";

contract PublishTest is Deals {
    Deal private deal;

    function setUp() public {
        vm.warp(START);
        registry = newRegistry();
        draft(pair(seller, buyer));
    }

    function draft(address[] memory parties) private {
        deal = seal("contract", parties, [bytes32("a"), "b", "c", "d"]);
    }

    function signatures() private view returns (Approval[] memory) {
        return approveAll(agreementMessage(deal), deal.version.parties);
    }

    function refuse(bytes4 selector, Approval[] memory approvals) private {
        vm.expectPartialRevert(selector);
        registry.publish(deal.version, CID, approvals);
    }

    function test_theShippedCodeIsTheTestedCode() public view {
        string memory built = vm.readFile("python/aiascg/chain/built/Registry.json");
        vm.assertEq(address(registry).code, vm.parseJsonBytes(built, ".runtime"));
        (uint64 number, uint64 time) = registry.deployment();
        vm.assertEq(abi.encode(number, time), abi.encode(block.number, START));
    }

    function test_publishesOnce() public {
        vm.expectRevert(abi.encodeWithSelector(IRegistry.NotPublished.selector, deal.id));
        registry.versionOf(deal.id);
        vm.assertEq(registry.publish(deal.version, CID, signatures()), deal.id);
        vm.assertEq(registry.versionOf(deal.id), deal.id);
        vm.assertEq(countOf(deal), 1);
        refuse(IRegistry.AlreadyPublished.selector, signatures());
    }

    function test_needsEveryParty() public {
        refuse(IRegistry.WrongSignatureCount.selector, new Approval[](1));
        Approval[] memory approvals = signatures();
        approvals[1] = approvals[0];
        refuse(IRegistry.InvalidSignature.selector, approvals);
    }

    function test_partiesAreASetInOrder() public {
        draft(new address[](0));
        refuse(IRegistry.SignersNotAscending.selector, signatures());
        draft(pair(seller, seller));
        refuse(IRegistry.SignersNotAscending.selector, signatures());
    }

    function test_nobodySignsForTheZeroAddress() public {
        draft(new address[](1));
        Approval[] memory approvals = new Approval[](1);
        approvals[0] = Approval(NEVER, new bytes(65));
        refuse(IRegistry.InvalidSignature.selector, approvals);
    }

    function test_aSignatureLastsUntilItsDeadline() public {
        Approval[] memory approvals = signatures();
        approvals[0] = approve(agreementMessage(deal), seller, START + 1);
        vm.warp(START + 2);
        refuse(IRegistry.SignatureExpired.selector, approvals);
        approvals[0].deadline = NEVER;
        refuse(IRegistry.InvalidSignature.selector, approvals);
        approvals[0].deadline = START + 1;
        vm.warp(START + 1);
        registry.publish(deal.version, CID, approvals);
    }

    function test_aRelayerCannotChangeTheCid() public {
        Approval[] memory approvals = signatures();
        vm.expectPartialRevert(IRegistry.InvalidSignature.selector);
        registry.publish(deal.version, "other", approvals);
    }

    function test_noReplayOnAnotherRegistry() public {
        Approval[] memory approvals = signatures();
        registry = newRegistry();
        refuse(IRegistry.InvalidSignature.selector, approvals);
    }

    function testFuzz_noReplayOnAnotherChain(uint48 chain) public {
        vm.assume(chain != block.chainid);
        Approval[] memory approvals = signatures();
        vm.chainId(chain);
        refuse(IRegistry.InvalidSignature.selector, approvals);
    }

    function test_aSignatureHasOneSpelling() public {
        Approval[] memory approvals = signatures();
        (bytes32 r, uint256 s) = abi.decode(approvals[0].signature, (bytes32, uint256));
        uint256 order = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141;
        approvals[0].signature = abi.encodePacked(r, order - s, 55 - uint8(approvals[0].signature[64]));
        refuse(IRegistry.InvalidSignature.selector, approvals);
    }

    function test_aKeyStillSignsWhenItsAccountHasCode() public {
        vm.etch(seller, hex"5f5ffd");
        registry.publish(deal.version, CID, signatures());
        vm.assertEq(countOf(deal), 1);
    }

    function test_oneOwnersSignatureSpeaksForOneWallet() public {
        draft(pair(wallet(), wallet()));
        Approval[] memory approvals = signatures();
        approvals[1] = approvals[0];
        refuse(IRegistry.InvalidSignature.selector, approvals);
        registry.publish(deal.version, CID, signatures());
    }

    function wallet() private returns (address created) {
        created = create("Mocks.sol:Wallet", "");
        Wallet(created).setOwner(seller);
        keyOf[created] = SELLER;
    }
}
