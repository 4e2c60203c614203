// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IRegistry} from "../src/IRegistry.sol";
import "../src/Types.sol";
import {Sale} from "./support/Sale.sol";
import {vm} from "./support/Vm.sol";

contract EscrowTest is Sale {
    function test_depositsStayWithinTheCapAndTheDate() public {
        refusal(IRegistry.NothingToMove.selector);
        deposit(0);
        deposit(PRICE - 1);
        pay(BUYER, 10, 0);
        refusal(IRegistry.AboveCap.selector);
        deposit(2);
        vm.warp(LONG_STOP + 1);
        refusal(IRegistry.PastLongStop.selector);
        deposit(1);
        assertAccount(PRICE - 11, 10, 0);
    }

    function test_onlyThePayerDepositsAndOnlyOnce() public {
        Proof memory proof = prove(deal, leaf(escrow));
        vm.expectPartialRevert(IRegistry.NotPayer.selector);
        registry.deposit{value: 1}(proof, escrow, 1, 0);
        deposit(1);
        vm.expectPartialRevert(IRegistry.DepositsChanged.selector);
        vm.prank(buyer);
        registry.deposit(proof, escrow, 1, 0);
        vm.expectPartialRevert(IRegistry.WrongAmountReceived.selector);
        vm.prank(buyer);
        registry.deposit(proof, escrow, 1, 1);
    }

    function test_unsoundTermsTakeNoFunds() public {
        for (uint256 flaw; flaw < 8; ++flaw) {
            escrow = escrowOf(1, NATIVE);
            if (flaw < 3) escrow.arbiter = [address(0), buyer, seller][flaw];
            else if (flaw < 6) escrow.payee = [address(0), buyer, address(registry)][flaw - 3];
            else escrow.longStop = flaw == 6 ? 0 : POSTPONED_STOP + 1;
            republish();
            refusal(IRegistry.InvalidEscrow.selector);
            deposit(1);
        }
    }

    function test_termsThatWereNotSignedMoveNothing() public {
        deposit(PRICE);
        attest();
        escrow.payee = terms.escrow.payee = vm.addr(STRANGER);
        refusal(IRegistry.NotInAgreement.selector);
        release();
        refusal(IRegistry.NotInAgreement.selector);
        pay(BUYER, 1, 0);
        refusal(IRegistry.NotInAgreement.selector);
        refund();
    }

    function test_aReleasePaysWhatIsThereAndNeverTwice() public {
        refusal(IRegistry.NotAttested.selector);
        release();
        attest();
        refusal(IRegistry.Unfunded.selector);
        release();
        deposit(PRICE - 1);
        release();
        assertAccount(0, PRICE - 1, 0);
        deposit(1);
        release();
        refusal(IRegistry.NothingToMove.selector);
        release();
        vm.assertEq(registry.creditOf(seller, NATIVE), PRICE);
    }

    function test_noReleaseOnThePayeesWord() public {
        terms.gate.attesters.push(seller);
        republish();
        deposit(PRICE);
        attest();
        refusal(IRegistry.PayeeAttests.selector);
        release();
    }

    function test_aReleaseStaysWithinTheCap() public {
        terms.total = PRICE + 1;
        republish();
        refusal(IRegistry.AboveCap.selector);
        release();
    }

    function test_aWindowRestrainsExecutionAlone() public {
        terms.window = Window(leaf(shipped), START + 10, START);
        republish();
        deposit(PRICE);
        attest();
        refusal(IRegistry.TooEarly.selector);
        release();
        vm.warp(START + 10);
        refusal(IRegistry.OutOfOrder.selector);
        release();
        submit(evidence(deal, shipped, "shipped"));
        submit(evidence(deal, terms.gate, "late"));
        grounds.payloadHash = keccak256("late");
        refusal(IRegistry.RecordedTooLate.selector);
        release();
        grounds.payloadHash = keccak256("passed");
        release();
        assertAccount(0, PRICE, 0);
    }

    function testFuzz_aRecordPaysIfItWasMadeByTheLongStop(bool late) public {
        deposit(PRICE);
        vm.warp(late ? LONG_STOP + 1 : LONG_STOP);
        attest();
        vm.warp(LONG_STOP + 9);
        if (late) refusal(IRegistry.PastLongStop.selector);
        release();
        vm.assertEq(account().paid, late ? 0 : PRICE);
    }

    function testFuzz_whoMaySignAPayout(uint256 key, bool toPayee, bool toPayer) public {
        key = 1 + key % STRANGER;
        deposit(PRICE);
        bool mayPay = key == BUYER || key == ARBITER || key == ORACLE;
        bool mayRefund = key == SELLER || key == ARBITER;
        bool allowed = (!toPayee || mayPay) && (!toPayer || mayRefund);
        if (!allowed) refusal(IRegistry.NotAuthorised.selector);
        if (!toPayee && !toPayer) refusal(IRegistry.NothingToMove.selector);
        (uint256 paid, uint256 refunded) = (toPayee ? 3 : 0, toPayer ? 5 : 0);
        pay(key, paid, refunded);
        if (allowed) assertAccount(PRICE - paid - refunded, paid, refunded);
    }

    function test_aPayeeWhoIsAlsoTheOracleCannotPayItself() public {
        escrow.oracle = seller;
        republish();
        deposit(PRICE);
        refusal(IRegistry.NotAuthorised.selector);
        pay(SELLER, 1, 0);
    }

    function test_aPayoutWorksOnceAndWithinBounds() public {
        deposit(100);
        pay(ORACLE, 60, 0);
        refusal(IRegistry.NothingToMove.selector);
        pay(BUYER, 60, 0);
        refusal(IRegistry.Unfunded.selector);
        pay(ORACLE, 101, 0);
        refusal(IRegistry.AboveCap.selector);
        pay(ORACLE, PRICE + 1, 0);
        refusal(IRegistry.InvalidRecipient.selector);
        pay(ARBITER, Payout(arbiter, 70, buyer, 0, ""));
        refusal(IRegistry.InvalidRecipient.selector);
        pay(ARBITER, Payout(seller, 0, arbiter, 1, ""));
        vm.warp(LONG_STOP + 1);
        refusal(IRegistry.PastLongStop.selector);
        pay(ARBITER, 70, 0);
    }

    function test_dustDoesNotVoidARuling() public {
        deposit(100);
        pay(BUYER, 1, 0);
        pay(SELLER, 0, 1);
        pay(ARBITER, 60, 40);
        assertAccount(0, 60, 40);
    }

    function test_aSignatureHasOnePurposeAndOneAgreement() public {
        deposit(PRICE);
        Payout memory payout = Payout(seller, 5, buyer, 0, "");
        Approval[2] memory approvals = [
            approve(payoutMessage("Settlement", deal.id, escrow, payout), buyer, NEVER),
            approve(payoutMessage("Payout", "another", escrow, payout), buyer, NEVER)
        ];
        for (uint256 i; i < 2; ++i) {
            vm.expectPartialRevert(IRegistry.InvalidSignature.selector);
            registry.pay(prove(deal, leaf(escrow)), escrow, payout, buyer, approvals[i]);
        }
    }

    function test_allPartiesPayAnyoneAtAnyTime() public {
        deposit(PRICE);
        vm.warp(POSTPONED_STOP + 1);
        refusal(IRegistry.InvalidRecipient.selector);
        settle(Payout(address(registry), 7, buyer, 0, ""));
        settle(Payout(arbiter, 7, buyer, 3, ""));
        vm.assertEq(registry.creditOf(arbiter, NATIVE), 7);
        refusal(IRegistry.NothingToMove.selector);
        settle(Payout(arbiter, 7, buyer, 3, ""));
    }

    function test_onePartyIsNotAllParties() public {
        deposit(PRICE);
        Payout memory payout = Payout(seller, PRICE, buyer, 0, "");
        Version memory alone = Version(deal.version.contractHash, shipped.attesters, deal.version.gateRoot);
        Approval[] memory approvals = approveAll(payoutMessage("Settlement", deal.id, escrow, payout), alone.parties);
        vm.expectPartialRevert(IRegistry.NotCurrentVersion.selector);
        registry.settle(alone, prove(deal, leaf(escrow)), escrow, payout, approvals);
        vm.expectPartialRevert(IRegistry.WrongSignatureCount.selector);
        registry.settle(deal.version, prove(deal, leaf(escrow)), escrow, payout, approvals);
    }

    function test_theRestReturnsAfterTheLongStop() public {
        deposit(PRICE);
        pay(BUYER, 10, 0);
        vm.warp(LONG_STOP);
        refusal(IRegistry.BeforeLongStop.selector);
        refund();
        vm.warp(LONG_STOP + 1);
        refusal(IRegistry.PastLongStop.selector);
        postpone(seller);
        refund();
        vm.assertEq(registry.creditOf(buyer, NATIVE), PRICE - 10);
        refusal(IRegistry.NothingToMove.selector);
        refund();
    }

    function test_thePayeePostponesOnce() public {
        deposit(PRICE);
        Approval memory payers = approve(postponementMessage(deal.id, escrow), buyer, NEVER);
        vm.expectPartialRevert(IRegistry.InvalidSignature.selector);
        registry.postpone(prove(deal, leaf(escrow)), escrow, payers);
        postpone(seller);
        refusal(IRegistry.AlreadyPostponed.selector);
        postpone(seller);
        vm.warp(POSTPONED_STOP);
        refusal(IRegistry.BeforeLongStop.selector);
        refund();
        pay(ARBITER, 1, 0);
        vm.warp(POSTPONED_STOP + 1);
        refund();
        assertAccount(0, 1, PRICE - 1);
    }
}
