// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IRegistry} from "../../src/IRegistry.sol";
import "../../src/Types.sol";
import {Deal, Deals} from "./Deals.sol";
import {OddToken} from "./Mocks.sol";
import {vm} from "./Vm.sol";

/// @dev A sale whose price an inspector's record releases. `refusal` arms the next call to the registry.
abstract contract Sale is Deals {
    Deal internal deal;
    Gate internal shipped;
    Release internal terms;
    Escrow internal escrow;
    Grounds internal grounds = Grounds(keccak256("passed"), keccak256("shipped"));
    bytes4 private _refusal;

    function setUp() public virtual {
        vm.warp(START);
        registry = newRegistry();
        shipped = gateOf(1, SELLER);
        escrow = escrowOf(1, NATIVE);
        terms = Release(gateOf(2, INSPECTOR), escrow, PRICE, Window(0, 0, NEVER));
        deal = published(leaves());
    }

    function leaves() internal view returns (bytes32[4] memory) {
        return [leaf(shipped), leaf(terms.gate), leaf(escrow), leaf(terms)];
    }

    /// @dev A new agreement, on the terms as the test has changed them.
    function republish() internal {
        terms.escrow = escrow;
        deal = published(leaves());
    }

    function refusal(bytes4 selector) internal {
        _refusal = selector;
    }

    function arm() internal {
        if (_refusal != 0) vm.expectPartialRevert(_refusal);
        _refusal = 0;
    }

    function account() internal view returns (Account memory) {
        return registry.accountOf(deal.id, escrow.number, escrow.token);
    }

    function deposit(uint256 amount) internal {
        Account memory now_ = account();
        uint256 value = escrow.token == NATIVE ? amount : 0;
        if (escrow.token != NATIVE) {
            OddToken(escrow.token).mint(escrow.payer, amount);
            vm.prank(escrow.payer);
            (bool approved,) = escrow.token.call(abi.encodeCall(OddToken.approve, (address(registry), amount)));
            require(approved);
        }
        vm.deal(escrow.payer, value);
        Proof memory proof = prove(deal, leaf(escrow));
        arm();
        vm.prank(escrow.payer);
        registry.deposit{value: value}(proof, escrow, amount, now_.balance + now_.paid + now_.refunded);
    }

    function attest() internal {
        submit(evidence(deal, terms.gate, "passed"));
    }

    function release() internal {
        arm();
        registry.release(prove(deal, leaf(terms)), terms, grounds);
    }

    function pay(uint256 key, uint256 paid, uint256 refunded) internal {
        pay(key, Payout(escrow.payee, paid, escrow.payer, refunded, "memo"));
    }

    function pay(uint256 key, Payout memory payout) internal {
        address signer = vm.addr(key);
        Approval memory approval = approve(payoutMessage("Payout", deal.id, escrow, payout), signer, NEVER);
        arm();
        registry.pay(prove(deal, leaf(escrow)), escrow, payout, signer, approval);
    }

    function settle(Payout memory payout) internal {
        Approval[] memory all = approveAll(payoutMessage("Settlement", deal.id, escrow, payout), deal.version.parties);
        arm();
        registry.settle(deal.version, prove(deal, leaf(escrow)), escrow, payout, all);
    }

    function postpone(address signer) internal {
        Approval memory approval = approve(postponementMessage(deal.id, escrow), signer, NEVER);
        arm();
        registry.postpone(prove(deal, leaf(escrow)), escrow, approval);
    }

    function refund() internal {
        arm();
        registry.refund(prove(deal, leaf(escrow)), escrow);
    }

    /// @dev To the terms as the test has changed them.
    function amendment(bytes32 contractHash, address[] memory parties)
        internal
        view
        returns (Amendment memory change, Deal memory next)
    {
        next = seal(contractHash, parties, leaves());
        next.id = deal.id;
        bytes32 paid = registry.totalsPaid(deal.id);
        change = Amendment(deal.id, deal.version, contractHash, parties, next.leaves, new Escrow[](1), CID, paid);
        change.escrows[0] = escrow;
    }

    function amend(Amendment memory change, Deal memory next, address[] memory signers) internal {
        Approval[] memory approvals = approveAll(amendmentMessage(change, hashOf(next.version)), signers);
        bool refused = _refusal != 0;
        arm();
        registry.amend(change, approvals);
        if (!refused) deal = next;
    }

    function amend(bytes32 contractHash) internal {
        terms.escrow = escrow;
        (Amendment memory change, Deal memory next) = amendment(contractHash, deal.version.parties);
        amend(change, next, deal.version.parties);
    }

    function assertAccount(uint256 balance, uint256 paid, uint256 refunded) internal view {
        Account memory found = account();
        vm.assertEq(abi.encode(found.balance, found.paid, found.refunded), abi.encode(balance, paid, refunded));
    }
}
