// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IRegistry} from "../../src/IRegistry.sol";
import "../../src/Types.sol";
import {vm} from "./Vm.sol";

struct Deal {
    bytes32 id;
    Version version;
    bytes32[] leaves;
}

/// @dev Builds and signs agreements with plain `abi.encode`, and shares no hashing with the registry.
abstract contract Deals {
    // Their addresses ascend in this order.
    uint256 internal constant SELLER = 4;
    uint256 internal constant BUYER = 2;
    uint256 internal constant ARBITER = 3;
    uint256 internal constant INSPECTOR = 1;
    uint256 internal constant ORACLE = 5;
    uint256 internal constant STRANGER = 6;

    uint256 internal constant PRICE = 1_000_000;
    uint64 internal constant START = 1_800_000_000;
    uint64 internal constant LONG_STOP = START + 30 days;
    uint64 internal constant POSTPONED_STOP = START + 60 days;
    uint64 internal constant NEVER = type(uint64).max;
    string internal constant CID = "bafy";
    string private constant TAIL = ",address signer,uint64 deadline)";

    IRegistry internal registry;
    address internal seller = vm.addr(SELLER);
    address internal buyer = vm.addr(BUYER);
    address internal arbiter = vm.addr(ARBITER);
    mapping(address => uint256) internal keyOf;

    constructor() {
        for (uint256 key = 1; key <= STRANGER; ++key) {
            keyOf[vm.addr(key)] = key;
        }
    }

    /// @dev From the compiler's output, so that no test embeds a copy of the code.
    function create(string memory artifact, bytes memory arguments) internal returns (address created) {
        bytes memory code = bytes.concat(vm.getCode(artifact), arguments);
        assembly {
            created := create(0, add(code, 32), mload(code))
        }
        require(created != address(0));
    }

    function newRegistry() internal returns (IRegistry) {
        return IRegistry(create("Registry.sol:Registry", ""));
    }

    function pair(address one, address other) internal pure returns (address[] memory both) {
        both = new address[](2);
        (both[0], both[1]) = one < other ? (one, other) : (other, one);
    }

    function gateOf(uint32 number, uint256 key) internal pure returns (Gate memory gate) {
        gate = Gate(number, bytes16(keccak256(abi.encode(number))), 1, new address[](1));
        gate.attesters[0] = vm.addr(key);
    }

    function escrowOf(uint32 number, address token) internal view returns (Escrow memory) {
        return Escrow(number, "salt", token, buyer, seller, arbiter, vm.addr(ORACLE), PRICE, LONG_STOP, POSTPONED_STOP);
    }

    function leaf(Gate memory gate) internal pure returns (bytes32) {
        return keccak256(abi.encodePacked(abi.encode(1, gate.number, gate.salt, gate.threshold), gate.attesters));
    }

    function leaf(Escrow memory escrow) internal pure returns (bytes32) {
        return keccak256(abi.encode(2, escrow));
    }

    function leaf(Release memory terms) internal pure returns (bytes32) {
        return keccak256(abi.encode(3, leaf(terms.gate), leaf(terms.escrow), terms.total, terms.window));
    }

    function leaf(Hook memory hook) internal pure returns (bytes32) {
        return keccak256(abi.encode(4, hook));
    }

    function parent(bytes32 a, bytes32 b) internal pure returns (bytes32) {
        return keccak256(a < b ? abi.encode(a, b) : abi.encode(b, a));
    }

    function charter(Version memory version) internal pure returns (bytes32) {
        return keccak256(abi.encodePacked(uint256(5), version.contractHash, version.parties));
    }

    function hashOf(Version memory version) internal pure returns (bytes32) {
        return keccak256(abi.encode(charter(version), version.gateRoot));
    }

    /// @dev Every test's tree has four leaves.
    function seal(bytes32 contractHash, address[] memory parties, bytes32[4] memory four)
        internal
        pure
        returns (Deal memory deal)
    {
        deal.leaves = new bytes32[](4);
        for (uint256 i; i < 4; ++i) {
            deal.leaves[i] = four[i];
        }
        deal.version = Version(contractHash, parties, parent(parent(four[0], four[1]), parent(four[2], four[3])));
        deal.id = hashOf(deal.version);
    }

    function published(bytes32[4] memory four) internal returns (Deal memory deal) {
        deal = seal("contract", pair(seller, buyer), four);
        registry.publish(deal.version, CID, approveAll(agreementMessage(deal), deal.version.parties));
    }

    /// @dev For a leaf that the deal lacks, the proof of its last one.
    function prove(Deal memory deal, bytes32 wanted) internal pure returns (Proof memory proof) {
        uint256 i;
        while (i < 3 && deal.leaves[i] != wanted) ++i;
        proof = Proof(deal.id, charter(deal.version), new bytes32[](2));
        proof.path[0] = deal.leaves[i ^ 1];
        proof.path[1] = parent(deal.leaves[i ^ 2], deal.leaves[i ^ 3]);
    }

    function sign(uint256 key, bytes memory encoded) internal view returns (bytes memory) {
        bytes32 kind = keccak256("EIP712Domain(string name,string version,uint256 chainId,address verifyingContract)");
        bytes32 domain = keccak256(abi.encode(kind, keccak256("aiascg"), keccak256("1"), block.chainid, registry));
        (uint8 v, bytes32 r, bytes32 s) = vm.sign(key, keccak256(bytes.concat(hex"1901", domain, keccak256(encoded))));
        return abi.encodePacked(r, s, v);
    }

    function approve(bytes memory message, address signer, uint64 deadline) internal view returns (Approval memory) {
        return Approval(deadline, sign(keyOf[signer], bytes.concat(message, abi.encode(signer, deadline))));
    }

    function approveAll(bytes memory message, address[] memory signers) internal view returns (Approval[] memory all) {
        all = new Approval[](signers.length);
        for (uint256 i; i < signers.length; ++i) {
            all[i] = approve(message, signers[i], NEVER);
        }
    }

    function typeHash(string memory start) private pure returns (bytes32) {
        return keccak256(abi.encodePacked(start, TAIL));
    }

    function agreementMessage(Deal memory deal) internal pure returns (bytes memory) {
        bytes32 kind = typeHash("Agreement(bytes32 agreement,bytes32 contractHash,bytes32 gateRoot,string cid");
        return abi.encode(kind, deal.id, deal.version.contractHash, deal.version.gateRoot, keccak256(bytes(CID)));
    }

    function amendmentMessage(Amendment memory change, bytes32 version) internal pure returns (bytes memory) {
        bytes32 kind = typeHash(
            "Amendment(bytes32 agreement,bytes32 previousContractHash,bytes32 version,bytes32 contractHash,"
            "string cid,bytes32 totalsPaid"
        );
        bytes memory start = abi.encode(kind, change.agreement, change.previous.contractHash, version);
        return bytes.concat(start, change.contractHash, keccak256(bytes(change.cid)), change.totalsPaid);
    }

    function payoutMessage(string memory purpose, bytes32 id, Escrow memory escrow, Payout memory sums)
        internal
        pure
        returns (bytes memory)
    {
        string memory fields = "(bytes32 agreement,uint32 escrow,address token,address payee,uint256 totalPaid,"
            "address payer,uint256 totalRefunded,bytes payload";
        return bytes.concat(
            abi.encode(typeHash(string.concat(purpose, fields)), id, escrow.number, escrow.token),
            abi.encode(sums.payee, sums.totalPaid, sums.payer, sums.totalRefunded, keccak256(sums.payload))
        );
    }

    function postponementMessage(bytes32 id, Escrow memory escrow) internal pure returns (bytes memory) {
        bytes32 kind =
            typeHash("Postponement(bytes32 agreement,uint32 escrow,address token,uint64 longStop,uint64 postponedStop");
        return abi.encode(kind, id, escrow.number, escrow.token, escrow.longStop, escrow.postponedStop);
    }

    function unsigned(Deal memory deal, Gate memory gate, bytes memory payload) internal pure returns (bytes memory) {
        Proof memory proof = prove(deal, leaf(gate));
        bytes memory sizes = abi.encodePacked(uint8(gate.attesters.length), uint8(2), uint32(payload.length));
        bytes memory header = abi.encodePacked(deal.id, proof.charter, gate.salt, gate.number, gate.threshold, sizes);
        return abi.encodePacked(header, gate.attesters, proof.path, payload);
    }

    function attestation(bytes32 id, Gate memory gate, bytes memory payload, uint8 index)
        internal
        view
        returns (bytes memory)
    {
        bytes32 kind = keccak256("Evidence(bytes32 agreement,bytes32 gate,bytes payload,address signer)");
        address signer = gate.attesters[index];
        bytes memory message = abi.encode(kind, id, leaf(gate), keccak256(payload), signer);
        return abi.encodePacked(index, uint16(65), sign(keyOf[signer], message));
    }

    function evidence(Deal memory deal, Gate memory gate, bytes memory payload) internal view returns (bytes memory) {
        return bytes.concat(unsigned(deal, gate, payload), attestation(deal.id, gate, payload, 0));
    }

    function submit(bytes memory packed) internal {
        bytes[] memory batch = new bytes[](1);
        batch[0] = packed;
        registry.submit(batch);
    }

    function countOf(Deal memory deal) internal view returns (uint256 count) {
        (, count) = registry.head(deal.id);
    }
}
