// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IHook} from "../../src/IHook.sol";

/// @dev A token of 6 decimals with a choice of the habits that real ones have.
contract OddToken {
    enum Habit {
        Standard,
        NoReturnValue, // and, like USDT, no change of an allowance but from or to zero
        ReturnsFalse,
        TakesFee,
        CallsBack
    }

    uint8 public constant decimals = 6;
    Habit public habit;
    bytes private _callback;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;
    mapping(address => bool) public frozen;

    event Transfer(address indexed from, address indexed to, uint256 amount);

    function configure(Habit chosen, bytes calldata callback) external {
        (habit, _callback) = (chosen, callback);
    }

    function mint(address owner, uint256 amount) external {
        balanceOf[owner] += amount;
        emit Transfer(address(0), owner, amount);
    }

    function freeze(address owner) external {
        frozen[owner] = true;
    }

    function approve(address spender, uint256 amount) external returns (bool) {
        require(habit != Habit.NoReturnValue || amount == 0 || allowance[msg.sender][spender] == 0, "reset first");
        allowance[msg.sender][spender] = amount;
        return _answer();
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        return _move(msg.sender, to, amount);
    }

    function transferFrom(address from, address to, uint256 amount) external returns (bool) {
        allowance[from][msg.sender] -= amount;
        return _move(from, to, amount);
    }

    function _move(address from, address to, uint256 amount) private returns (bool) {
        require(!frozen[from] && !frozen[to], "frozen");
        if (habit == Habit.ReturnsFalse) return false;
        if (habit == Habit.CallsBack) callOrRevert(msg.sender, _callback);
        balanceOf[from] -= amount;
        balanceOf[to] += habit == Habit.TakesFee ? amount - amount / 100 : amount;
        emit Transfer(from, to, amount);
        return _answer();
    }

    function _answer() private view returns (bool) {
        if (habit != Habit.NoReturnValue) return true;
        assembly {
            return(0, 0)
        }
    }
}

/// @dev A hook, or a recipient of coins, that does as it is told.
contract OddCallee is IHook {
    enum Habit {
        Good,
        Reverts,
        BurnsGas,
        WrongAnswer,
        HugeAnswer,
        CallsBack
    }

    Habit public habit;
    bytes private _callback;
    uint256 public calls;
    bytes public callbackError;

    function configure(Habit chosen, bytes calldata callback) external {
        (habit, _callback) = (chosen, callback);
    }

    function onAgreementHook(bytes32, uint32) external returns (bytes4) {
        _act();
        return habit == Habit.WrongAnswer ? bytes4(0) : IHook.onAgreementHook.selector;
    }

    receive() external payable {
        _act();
    }

    function _act() private {
        ++calls;
        require(habit != Habit.Reverts);
        while (habit == Habit.BurnsGas) ++calls;
        if (habit == Habit.CallsBack) (, callbackError) = msg.sender.call(_callback);
        if (habit == Habit.HugeAnswer) {
            assembly {
                revert(0, 500000)
            }
        }
    }
}

/// @dev An ERC-1271 wallet with one owner, who signs the bare digest.
contract Wallet {
    address public owner;

    function setOwner(address next) external {
        owner = next;
    }

    function isValidSignature(bytes32 digest, bytes calldata signature) external view returns (bytes4) {
        address signer = ecrecover(digest, uint8(signature[64]), bytes32(signature[:32]), bytes32(signature[32:64]));
        return signer == owner ? this.isValidSignature.selector : bytes4(0);
    }
}

function callOrRevert(address target, bytes memory data) {
    (bool done, bytes memory answer) = target.call(data);
    if (done) return;
    assembly {
        revert(add(answer, 32), mload(answer))
    }
}
