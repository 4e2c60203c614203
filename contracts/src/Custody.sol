// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {ReentrancyGuard} from "@openzeppelin/contracts/utils/ReentrancyGuard.sol";

import {IRegistry} from "./IRegistry.sol";
import {NATIVE} from "./Types.sol";

/// @notice The only code that moves coins or tokens. Payouts are credited, so no recipient can block another.
abstract contract Custody is IRegistry, ReentrancyGuard {
    using SafeERC20 for IERC20;

    mapping(address owner => mapping(address token => uint256)) private _credits;

    /// @inheritdoc IRegistry
    function withdraw(address owner, address token) external nonReentrant {
        _withdraw(owner, token, owner);
    }

    /// @inheritdoc IRegistry
    function withdrawTo(address token, address recipient) external nonReentrant {
        _requireRecipient(recipient);
        _withdraw(msg.sender, token, recipient);
    }

    /// @inheritdoc IRegistry
    function creditOf(address owner, address token) external view returns (uint256) {
        return _credits[owner][token];
    }

    function _credit(address owner, address token, uint256 amount) internal {
        if (amount == 0) return;
        _requireRecipient(owner);
        _credits[owner][token] += amount;
    }

    /// @dev The caller must be `nonReentrant`, or a nested deposit would count towards this one.
    function _collect(address token, uint256 amount) internal {
        uint256 received = msg.value;
        if (token != NATIVE) {
            if (received != 0) revert WrongAmountReceived(received, 0);
            uint256 before = IERC20(token).balanceOf(address(this));
            IERC20(token).safeTransferFrom(msg.sender, address(this), amount);
            received = IERC20(token).balanceOf(address(this)) - before;
        }
        if (received != amount) revert WrongAmountReceived(received, amount);
    }

    function _withdraw(address owner, address token, address recipient) private {
        uint256 amount = _credits[owner][token];
        if (amount == 0) revert NothingToMove();
        _credits[owner][token] = 0;
        emit Withdrawn(owner, token, recipient, amount);
        bool sent;
        if (token == NATIVE) {
            // In assembly, so that a recipient cannot make the sender pay to copy a huge answer.
            assembly ("memory-safe") {
                sent := call(gas(), recipient, amount, 0, 0, 0, 0)
            }
        } else {
            sent = IERC20(token).trySafeTransfer(recipient, amount);
        }
        if (!sent) revert TransferFailed(recipient);
    }

    function _requireRecipient(address recipient) private view {
        if (recipient == address(0) || recipient == address(this)) revert InvalidRecipient(recipient);
    }
}
