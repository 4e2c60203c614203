// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {ERC721} from "@openzeppelin/contracts/token/ERC721/ERC721.sol";

import {IHook} from "../src/IHook.sol";

/// @title An example hook: a token of title that passes to the buyer when the agreement says so
/// @notice The seller issues a title and commits it to one hook of one agreement. Until the commitment lapses the
/// title cannot be moved, so a buyer who has seen the commitment knows that paying in time will pass it.
/// Each issuer deploys its own, so that no stranger can commit a worthless title to an agreement first.
contract TitleToken is ERC721, IHook {
    struct Commitment {
        bytes32 agreement;
        uint32 hook;
        address buyer;
        uint64 lapses;
    }

    /// @dev Not immutable, so that every deployment has the same code hash.
    // slither-disable-next-line immutable-states
    address public registry;
    // slither-disable-next-line immutable-states
    address public issuer = msg.sender;
    mapping(uint256 title => Commitment) public commitments;
    mapping(bytes32 agreement => mapping(uint32 hook => uint256 title)) public titleUnder;

    event Committed(uint256 indexed title, bytes32 indexed agreement, uint32 hook, address buyer, uint64 lapses);

    error NotRegistry(address sender);
    error NotIssuer(address sender);
    error NotHolder(address sender);
    error TitleCommitted(uint256 title, uint64 lapses);
    error NothingCommitted(bytes32 agreement, uint32 hook);

    constructor(address registry_) ERC721("Title", "TITLE") {
        if (registry_ == address(0)) revert NotRegistry(registry_);
        registry = registry_;
    }

    /// @param title The hash of a document, such as a bill of lading.
    function issue(uint256 title) external {
        if (msg.sender != issuer) revert NotIssuer(msg.sender);
        _mint(msg.sender, title);
    }

    /// @notice The buyer should check the commitment before paying.
    function commit(uint256 title, Commitment calldata commitment) external {
        if (ownerOf(title) != msg.sender) revert NotHolder(msg.sender);
        if (commitment.buyer == address(0)) revert ERC721InvalidReceiver(address(0));
        _requireFree(title);
        uint256 rival = titleUnder[commitment.agreement][commitment.hook];
        if (_isCommitted(rival, commitment.agreement, commitment.hook)) _requireFree(rival);
        commitments[title] = commitment;
        titleUnder[commitment.agreement][commitment.hook] = title;
        emit Committed(title, commitment.agreement, commitment.hook, commitment.buyer, commitment.lapses);
    }

    /// @inheritdoc IHook
    function onAgreementHook(bytes32 agreement, uint32 hook) external returns (bytes4) {
        if (msg.sender != registry) revert NotRegistry(msg.sender);
        uint256 title = titleUnder[agreement][hook];
        if (!_isCommitted(title, agreement, hook)) revert NothingCommitted(agreement, hook);
        address buyer = commitments[title].buyer;
        delete commitments[title];
        _transfer(ownerOf(title), buyer, title);
        return IHook.onAgreementHook.selector;
    }

    function _update(address to, uint256 title, address auth) internal override returns (address) {
        _requireFree(title);
        return super._update(to, title, auth);
    }

    function _isCommitted(uint256 title, bytes32 agreement, uint32 hook) private view returns (bool) {
        Commitment storage commitment = commitments[title];
        return commitment.agreement == agreement && commitment.hook == hook && block.timestamp <= commitment.lapses;
    }

    function _requireFree(uint256 title) private view {
        uint64 lapses = commitments[title].lapses;
        if (block.timestamp <= lapses) revert TitleCommitted(title, lapses);
    }
}
