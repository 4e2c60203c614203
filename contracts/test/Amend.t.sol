// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IRegistry} from "../src/IRegistry.sol";
import "../src/Types.sol";
import {Deal} from "./support/Deals.sol";
import {Sale} from "./support/Sale.sol";
import {vm} from "./support/Vm.sol";

contract AmendTest is Sale {
    function test_unchangedGatesSurviveAndOthersDoNot() public {
        bytes memory recorded = evidence(deal, shipped, "before");
        submit(recorded);
        bytes memory replaced = evidence(deal, shipped, "after");
        bytes memory signature = attestation(deal.id, terms.gate, "passed", 0);
        shipped = gateOf(3, SELLER);
        amend("second");
        vm.assertEq(registry.versionOf(deal.id), hashOf(deal.version));
        submit(recorded);
        vm.expectPartialRevert(IRegistry.NotInAgreement.selector);
        submit(replaced);
        submit(bytes.concat(unsigned(deal, terms.gate, "passed"), signature));
        vm.assertEq(countOf(deal), 4);
    }

    function test_rotationNeedsTheOldPartiesAndTheNewKey() public {
        deposit(PRICE);
        address fresh = escrow.payee = terms.escrow.payee = vm.addr(STRANGER);
        (Amendment memory change, Deal memory next) = amendment("second", pair(fresh, buyer));
        refusal(IRegistry.WrongSignatureCount.selector);
        amend(change, next, deal.version.parties);
        address[] memory signers = new address[](3);
        (signers[0], signers[1], signers[2]) = (fresh, buyer, fresh);
        refusal(IRegistry.InvalidSignature.selector);
        amend(change, next, signers);
        signers[0] = seller;
        amend(change, next, signers);

        refusal(IRegistry.NotAuthorised.selector);
        pay(SELLER, 0, 1);
        attest();
        release();
        vm.assertEq(registry.creditOf(fresh, NATIVE), PRICE);
    }

    function test_aRotatedGateDoesNotPayAgain() public {
        terms.total = PRICE / 2;
        republish();
        deposit(PRICE);
        attest();
        release();
        terms.gate = gateOf(3, ORACLE);
        amend("second");
        attest();
        refusal(IRegistry.NothingToMove.selector);
        release();
    }

    function test_aPayoutVoidsAnAmendmentAndADepositDoesNot() public {
        (Amendment memory change, Deal memory next) = amendment("second", deal.version.parties);
        deposit(PRICE);
        amend(change, next, deal.version.parties);
        (change, next) = amendment("third", deal.version.parties);
        pay(BUYER, 1, 0);
        refusal(IRegistry.TotalsChanged.selector);
        amend(change, next, deal.version.parties);
        vm.assertEq(registry.totalsPaid(deal.id), keccak256(abi.encode(0, 1, NATIVE, 1)));
    }

    function test_fundsCannotBeStranded() public {
        deposit(PRICE);
        Escrow memory funded = escrow;
        escrow.number = 2;
        refusal(IRegistry.FundedEscrowDropped.selector);
        amend("second");
        (Amendment memory change, Deal memory next) = amendment("second", deal.version.parties);
        change.escrows[0] = funded;
        refusal(IRegistry.FundedEscrowDropped.selector);
        amend(change, next, deal.version.parties);
        escrow = funded;
        escrow.arbiter = buyer;
        refusal(IRegistry.InvalidEscrow.selector);
        amend("second");

        escrow = funded;
        pay(SELLER, 0, PRICE);
        escrow.number = 2;
        amend("second");
    }

    function test_anAmendmentWorksOnceAndNoVersionReturns() public {
        refusal(IRegistry.VersionAlreadyUsed.selector);
        amend("contract");
        (Amendment memory change, Deal memory next) = amendment("second", deal.version.parties);
        amend(change, next, deal.version.parties);
        refusal(IRegistry.NotCurrentVersion.selector);
        amend(change, next, deal.version.parties);
        refusal(IRegistry.VersionAlreadyUsed.selector);
        amend("contract");
    }

    function test_aRelayerCannotChangeTheLeavesOrTheParties() public {
        (Amendment memory change, Deal memory next) = amendment("second", deal.version.parties);
        change.leaves[0] = leaf(gateOf(1, STRANGER));
        refusal(IRegistry.InvalidSignature.selector);
        amend(change, next, deal.version.parties);
        change.parties = new address[](0);
        refusal(IRegistry.SignersNotAscending.selector);
        amend(change, next, deal.version.parties);
    }

    function test_aPostponementOutlivesAnAmendmentUnlessTheDateChanges() public {
        deposit(PRICE);
        postpone(seller);
        amend("second");
        refusal(IRegistry.AlreadyPostponed.selector);
        postpone(seller);
        escrow.longStop += 1;
        amend("third");
        vm.warp(LONG_STOP + 2);
        refund();
        assertAccount(0, 0, PRICE);
    }
}
