// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IRegistry} from "../src/IRegistry.sol";
import "../src/Types.sol";
import {Deal} from "./support/Deals.sol";
import {OddToken} from "./support/Mocks.sol";
import {Sale} from "./support/Sale.sol";
import {vm} from "./support/Vm.sol";

/// @dev Anyone tries anything on four agreements, two in coins and two in a token. Refused calls are undone.
contract Actors is Sale {
    uint256 private constant COUNT = 4;
    Deal[COUNT] private _deals;
    address[COUNT] private _tokens;
    uint256[COUNT] private _deposited;
    uint256[COUNT] private _paidWithAuthority;
    uint256[COUNT] private _refundedWithAuthority;
    mapping(address token => uint256) private _withdrawn;

    function setUp() public override {
        super.setUp();
        _tokens[2] = _tokens[3] = create("Mocks.sol:OddToken", "");
        OddToken(_tokens[2]).configure(OddToken.Habit.NoReturnValue, "");
        for (uint256 i; i < COUNT; ++i) {
            _select(i);
            republish();
            _deals[i] = deal;
        }
    }

    function _select(uint256 seed) private returns (uint256 i) {
        i = seed % COUNT;
        deal = _deals[i];
        escrow.token = _tokens[i];
        escrow.salt = bytes16(uint128(i));
        terms.escrow = escrow;
    }

    /// @dev Counts what a step moved, if it had the authority to.
    modifier step(uint256 seed, bool mayPay, bool mayRefund) {
        uint256 i = _select(seed);
        Account memory before = account();
        _;
        if (mayPay) _paidWithAuthority[i] += account().paid - before.paid;
        if (mayRefund) _refundedWithAuthority[i] += account().refunded - before.refunded;
    }

    function depositSome(uint256 seed, uint256 amount) external {
        amount %= PRICE / 3;
        _deposited[_select(seed)] += amount;
        deposit(amount);
    }

    function attestAndRelease(uint256 seed) external step(seed, true, false) {
        attest();
        release();
    }

    function releaseOnTheSellersRecord(uint256 seed) external step(seed, false, false) {
        submit(evidence(deal, shipped, "shipped"));
        registry.release(prove(deal, leaf(terms)), terms, Grounds(keccak256("shipped"), 0));
    }

    function paySome(uint256 seed, uint8 who, uint16 paid, uint16 refunded) external {
        uint256 key = 1 + who % STRANGER;
        _paySome(seed, key, paid % 2 == 0 ? paid : 0, paid % 4 != 0 ? refunded : 0);
    }

    function _paySome(uint256 seed, uint256 key, uint256 paid, uint256 refunded)
        private
        step(seed, key == BUYER || key == ARBITER || key == ORACLE, key == SELLER || key == ARBITER)
    {
        pay(key, account().paid + paid, account().refunded + refunded);
    }

    function settleSome(uint256 seed, uint16 paid, uint16 refunded) external step(seed, true, true) {
        settle(Payout(arbiter, account().paid + paid, buyer, account().refunded + refunded, ""));
    }

    function postponeIt(uint256 seed) external step(seed, false, false) {
        postpone(seller);
    }

    function refundIt(uint256 seed) external step(seed, false, block.timestamp > LONG_STOP) {
        refund();
    }

    function amendIt(uint256 seed, bytes32 contractHash) external step(seed, false, false) {
        amend(contractHash);
        _deals[seed % COUNT] = deal;
    }

    function wait(uint256 time) external {
        vm.warp(block.timestamp + time % 14 days);
    }

    function withdrawSome(uint256 seed, uint8 who) public {
        (address owner, address token) = ([seller, buyer, arbiter][who % 3], _tokens[seed % COUNT]);
        uint256 before = _held(owner, token);
        if (registry.creditOf(owner, token) != 0) registry.withdraw(owner, token);
        _withdrawn[token] += _held(owner, token) - before;
    }

    function checkConservation() external view {
        for (uint256 first; first < COUNT; first += 2) {
            address token = _tokens[first];
            uint256 owed = registry.creditOf(seller, token) + registry.creditOf(buyer, token);
            owed += registry.creditOf(arbiter, token);
            for (uint256 i = first; i < first + 2; ++i) {
                Account memory found = registry.accountOf(_deals[i].id, 1, token);
                vm.assertEq(found.balance + found.paid + found.refunded, _deposited[i]);
                owed += found.balance;
            }
            vm.assertEq(_held(address(registry), token), owed);
            vm.assertEq(owed + _withdrawn[token], _deposited[first] + _deposited[first + 1]);
        }
    }

    function checkAuthority() external view {
        for (uint256 i; i < COUNT; ++i) {
            Account memory found = registry.accountOf(_deals[i].id, 1, _tokens[i]);
            vm.assertEq(found.paid, _paidWithAuthority[i]);
            vm.assertEq(found.refunded, _refundedWithAuthority[i]);
            assert(found.paid <= PRICE);
        }
    }

    /// @dev With nobody's signature.
    function drain() external {
        vm.warp(block.timestamp + POSTPONED_STOP);
        for (uint256 i; i < COUNT; ++i) {
            _select(i);
            if (account().balance != 0) refund();
            for (uint8 who; who < 3; ++who) {
                withdrawSome(i, who);
            }
        }
        vm.assertEq(_held(address(registry), NATIVE) + _held(address(registry), _tokens[2]), 0);
    }

    function _held(address owner, address token) private view returns (uint256) {
        return token == NATIVE ? owner.balance : OddToken(token).balanceOf(owner);
    }
}

contract InvariantTest {
    struct FuzzSelector {
        address addr;
        bytes4[] selectors;
    }

    Actors private actors;
    bytes4[] private _steps = [
        Actors.depositSome.selector,
        Actors.depositSome.selector,
        Actors.attestAndRelease.selector,
        Actors.releaseOnTheSellersRecord.selector,
        Actors.paySome.selector,
        Actors.paySome.selector,
        Actors.settleSome.selector,
        Actors.postponeIt.selector,
        Actors.refundIt.selector,
        Actors.amendIt.selector,
        Actors.wait.selector,
        Actors.withdrawSome.selector
    ];

    function setUp() public {
        actors = new Actors();
        actors.setUp();
    }

    function targetContracts() public view returns (address[] memory targets) {
        targets = new address[](1);
        targets[0] = address(actors);
    }

    function targetSelectors() public view returns (FuzzSelector[] memory targets) {
        targets = new FuzzSelector[](1);
        targets[0] = FuzzSelector(address(actors), _steps);
    }

    function invariant_fundsAreConservedAndMoveOnlyWithAuthority() public view {
        actors.checkConservation();
        actors.checkAuthority();
    }

    /// @dev Every deposit can leave, at the end of every run.
    function afterInvariant() public {
        actors.drain();
    }
}
