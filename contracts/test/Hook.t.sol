// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {TitleToken} from "../examples/TitleToken.sol";
import {IRegistry} from "../src/IRegistry.sol";
import "../src/Types.sol";
import {OddCallee} from "./support/Mocks.sol";
import {Sale} from "./support/Sale.sol";
import {vm} from "./support/Vm.sol";

abstract contract HookedSale is Sale {
    Hook internal hook;

    function hookTo(address target, bytes32 gate, uint256 paid) internal {
        hook = Hook(1, "salt", target, target.codehash, gate, 1, NATIVE, paid, Window(0, 0, NEVER));
        deal = published([leaf(hook), leaf(terms.gate), leaf(escrow), leaf(terms)]);
    }

    function callHook() internal {
        arm();
        registry.callHook{gas: 2_000_000}(prove(deal, leaf(hook)), hook, grounds);
    }
}

contract HookTest is HookedSale {
    OddCallee private callee;

    function setUp() public override {
        super.setUp();
        callee = OddCallee(payable(create("Mocks.sol:OddCallee", "")));
        hookTo(address(callee), leaf(terms.gate), 0);
    }

    function test_aHookIsCalledOnceAfterItsRecord() public {
        refusal(IRegistry.NotAttested.selector);
        callHook();
        attest();
        callHook();
        refusal(IRegistry.HookAlreadyCalled.selector);
        callHook();
        hook.number = 2;
        refusal(IRegistry.NotInAgreement.selector);
        callHook();
        vm.assertEq(callee.calls(), 1);
    }

    function test_aHostileHookHarmsNothingAndCanBeRetried() public {
        deposit(PRICE);
        attest();
        for (uint8 habit = 1; habit < uint8(OddCallee.Habit.CallsBack); ++habit) {
            callee.configure(OddCallee.Habit(habit), "");
            refusal(IRegistry.HookFailed.selector);
            callHook();
        }
        vm.assertEq(countOf(deal), 3);
        release();
        callee.configure(OddCallee.Habit.Good, "");
        callHook();
        assertAccount(0, PRICE, 0);
    }

    function test_aHookCannotReenter() public {
        attest();
        bytes memory again = abi.encodeCall(IRegistry.callHook, (prove(deal, leaf(hook)), hook, grounds));
        callee.configure(OddCallee.Habit.CallsBack, again);
        callHook();
        vm.assertEq(callee.callbackError(), abi.encodeWithSignature("ReentrancyGuardReentrantCall()"));
        vm.assertEq(callee.calls(), 1);
    }

    function test_otherCodeIsNotCalled() public {
        attest();
        vm.etch(address(callee), hex"00");
        refusal(IRegistry.HookCodeChanged.selector);
        callHook();
    }

    function test_anAddressWithoutCodeIsNoHook() public {
        hookTo(address(0xdead), 0, 0);
        refusal(IRegistry.HookFailed.selector);
        callHook();
    }
}

contract TitleTokenTest is HookedSale {
    TitleToken private titles;

    function setUp() public override {
        super.setUp();
        titles = TitleToken(create("TitleToken.sol:TitleToken", abi.encode(registry)));
        hookTo(address(titles), 0, PRICE);
        titles.issue(7);
        titles.commit(7, TitleToken.Commitment(deal.id, 1, buyer, POSTPONED_STOP));
        deposit(PRICE);
    }

    function test_titlePassesOnFullPayment() public {
        pay(BUYER, PRICE - 1, 0);
        refusal(IRegistry.NotYetPaid.selector);
        callHook();
        pay(BUYER, PRICE, 0);
        callHook();
        vm.prank(buyer);
        titles.transferFrom(buyer, arbiter, 7);
        vm.assertEq(titles.ownerOf(7), arbiter);
    }

    function test_aCommitmentHoldsUntilItLapses() public {
        vm.expectPartialRevert(TitleToken.TitleCommitted.selector);
        titles.transferFrom(address(this), arbiter, 7);
        vm.expectPartialRevert(TitleToken.TitleCommitted.selector);
        titles.commit(7, TitleToken.Commitment("another", 1, arbiter, NEVER));
        titles.issue(8);
        vm.expectPartialRevert(TitleToken.TitleCommitted.selector);
        titles.commit(8, TitleToken.Commitment(deal.id, 1, buyer, NEVER));
        pay(BUYER, PRICE, 0);
        vm.warp(POSTPONED_STOP + 1);
        refusal(IRegistry.HookFailed.selector);
        callHook();
        titles.transferFrom(address(this), arbiter, 7);
    }

    function test_strangersMoveNoTitle() public {
        vm.expectPartialRevert(TitleToken.NotRegistry.selector);
        titles.onAgreementHook(deal.id, 1);
        vm.expectPartialRevert(TitleToken.NothingCommitted.selector);
        vm.prank(address(registry));
        titles.onAgreementHook("another", 1);
        vm.expectPartialRevert(TitleToken.NotIssuer.selector);
        vm.prank(buyer);
        titles.issue(8);
        vm.expectPartialRevert(TitleToken.NotHolder.selector);
        vm.prank(buyer);
        titles.commit(7, TitleToken.Commitment(deal.id, 1, buyer, NEVER));
    }
}
