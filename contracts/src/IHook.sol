// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

/// @title A contract that an agreement can call once its conditions are met
/// @notice Anyone can publish an agreement that names any hook, so a hook must check its caller and the agreement.
interface IHook {
    /// @param hook The hook's number in the agreement.
    /// @return This function's selector. Anything else undoes the call, which can then be tried again.
    function onAgreementHook(bytes32 agreement, uint32 hook) external returns (bytes4);
}
