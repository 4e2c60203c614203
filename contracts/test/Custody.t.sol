// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IRegistry} from "../src/IRegistry.sol";
import "../src/Types.sol";
import {OddCallee, OddToken} from "./support/Mocks.sol";
import {Sale} from "./support/Sale.sol";
import {vm} from "./support/Vm.sol";

contract CustodyTest is Sale {
    bytes4 private constant REENTERED = bytes4(keccak256("ReentrancyGuardReentrantCall()"));
    OddToken private token;

    function inToken(OddToken.Habit habit) private {
        token = OddToken(create("Mocks.sol:OddToken", ""));
        token.configure(habit, abi.encodeCall(IRegistry.withdraw, (seller, address(token))));
        escrow.token = address(token);
        republish();
    }

    function withPayee(OddCallee.Habit habit) private returns (OddCallee payee) {
        payee = OddCallee(payable(create("Mocks.sol:OddCallee", "")));
        payee.configure(habit, abi.encodeCall(IRegistry.withdraw, (address(payee), NATIVE)));
        escrow.payee = address(payee);
        republish();
        deposit(PRICE);
        pay(ARBITER, 60, 40);
    }

    function testFuzz_aTokenGoesInAndOut(bool answers, uint256 amount) public {
        amount = 1 + amount % PRICE;
        inToken(answers ? OddToken.Habit.Standard : OddToken.Habit.NoReturnValue);
        deposit(amount);
        pay(BUYER, amount, 0);
        registry.withdraw(seller, address(token));
        vm.assertEq(token.balanceOf(seller), amount);
        vm.expectPartialRevert(IRegistry.NothingToMove.selector);
        registry.withdraw(seller, address(token));
    }

    function test_aTokenThatTakesAFeeIsRefused() public {
        inToken(OddToken.Habit.TakesFee);
        refusal(IRegistry.WrongAmountReceived.selector);
        deposit(PRICE);
    }

    function test_aTokenThatAnswersFalseMovesNothing() public {
        inToken(OddToken.Habit.Standard);
        deposit(10);
        pay(BUYER, 10, 0);
        token.configure(OddToken.Habit.ReturnsFalse, "");
        refusal(bytes4(keccak256("SafeERC20FailedOperation(address)")));
        deposit(1);
        vm.expectPartialRevert(IRegistry.TransferFailed.selector);
        registry.withdraw(seller, address(token));
        vm.assertEq(registry.creditOf(seller, address(token)), 10);
    }

    function test_aTokenCannotReenter() public {
        inToken(OddToken.Habit.CallsBack);
        refusal(REENTERED);
        deposit(PRICE);
    }

    function test_coinsSentWithATokenAreRefused() public {
        inToken(OddToken.Habit.Standard);
        vm.deal(buyer, 1);
        vm.expectPartialRevert(IRegistry.WrongAmountReceived.selector);
        vm.prank(buyer);
        registry.deposit{value: 1}(prove(deal, leaf(escrow)), escrow, 1, 0);
    }

    function test_aFrozenPayeeBlocksNobodyElse() public {
        inToken(OddToken.Habit.Standard);
        deposit(PRICE);
        token.freeze(seller);
        pay(ARBITER, 60, 40);
        vm.expectPartialRevert(IRegistry.TransferFailed.selector);
        registry.withdraw(seller, address(token));
        registry.withdraw(buyer, address(token));
        vm.assertEq(token.balanceOf(buyer), 40);
    }

    function test_anOwnerThatRefusesCoinsCanSendThemElsewhere() public {
        address payee = address(withPayee(OddCallee.Habit.Reverts));
        vm.expectPartialRevert(IRegistry.TransferFailed.selector);
        registry.withdraw(payee, NATIVE);
        vm.expectPartialRevert(IRegistry.NothingToMove.selector);
        registry.withdrawTo(NATIVE, arbiter);
        vm.expectPartialRevert(IRegistry.InvalidRecipient.selector);
        vm.prank(payee);
        registry.withdrawTo(NATIVE, address(0));
        vm.prank(payee);
        registry.withdrawTo(NATIVE, arbiter);
        vm.assertEq(arbiter.balance, 60);
    }

    function test_aRecipientCannotWithdrawTwice() public {
        OddCallee payee = withPayee(OddCallee.Habit.CallsBack);
        registry.withdraw(address(payee), NATIVE);
        vm.assertEq(address(payee).balance, 60);
        vm.assertEq(payee.callbackError(), abi.encodePacked(REENTERED));
    }

    function test_strayCoinsAreRefused() public {
        (bool taken,) = address(registry).call{value: 1}("");
        assert(!taken);
    }
}
