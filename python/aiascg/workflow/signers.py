"""Who is meant by `--as`, and which of the workspace's keys speaks for them."""

from aiascg.model.errors import NotFoundError
from aiascg.model.evm import Address
from aiascg.model.suggest import did_you_mean
from aiascg.model.terms import Party, Terms
from aiascg.model.text import LANGUAGES, Text
from aiascg.sealing.contract import Contract, addresses_of
from aiascg.sealing.sealer import listing, wording
from aiascg.workflow.context import Workspace


def _names(terms: Terms, party: Party) -> list[str]:
    return [name for name in (*(terms.wording(party.name, lang) for lang in LANGUAGES), party.legal_name) if name]


def party_for(workspace: Workspace, terms: Terms, who: str) -> str:
    """`who` is a key's name, an address, or a party's id or name in either language."""
    addresses, keys, parties = addresses_of(terms), workspace.keys.names(), terms.of_type(Party)
    address = (workspace.keys.address(who) if who in keys else who).lower()
    by_key = (party for party, own in addresses.items() if own.lower() == address)
    plain = who.strip().casefold()
    by_name = (p.name for p in parties if who == p.name or plain in map(str.casefold, _names(terms, p)))
    if found := next(by_key, None) or next(by_name, None):
        return found
    known = listing([wording(terms, party.name) for party in parties])
    if who in keys:
        raise NotFoundError(
            "wrong-key",
            f"The key “{who}” is not the key of any party to this contract. Use the key of {known.en}.",
            f"密钥“{who}”不属于本合同的任何一方。请使用{known.zh}的密钥。",
        )
    hint = did_you_mean(who, [*keys, *(name for party in parties for name in _names(terms, party))])
    raise NotFoundError(
        "no-such-party",
        f"“{who}” is neither a party nor a key.{hint.en} The parties are {known.en}.",
        f"“{who}”既不是当事方，也不是密钥。{hint.zh}当事方为：{known.zh}。",
    )


def party_in_any(workspace: Workspace, who: str, *versions: Terms) -> str:
    for terms in versions[:-1]:
        try:
            return party_for(workspace, terms, who)
        except NotFoundError:
            continue
    return party_for(workspace, versions[-1], who)


def signer_for(workspace: Workspace, contract: Contract, who: str) -> tuple[str, Address]:
    party = party_for(workspace, contract.terms, who)
    if party not in contract.addresses:
        name = wording(contract.terms, party)
        raise NotFoundError(
            "no-authority",
            f"{name.en} has no key in this contract, and so cannot sign anything under it. Amend it to give one.",
            f"{name.zh}在本合同中没有密钥，不能签署任何内容。如有需要，请修订合同为其指定。",
        )
    return party, contract.addresses[party]


def name_at(address: Address, *contracts: Contract) -> Text:
    """The party's name in the first of the contracts that knows the address."""
    known = (wording(contract.terms, party) for contract in contracts if (party := contract.party_at(address)))
    return next(known, Text(address, address))


def key_at(workspace: Workspace, address: Address, name: Text) -> str:
    if key := workspace.keys.name_of(address):
        return key
    raise NotFoundError(
        "wrong-key",
        f"{name.en} signs with {address}, and this workspace has no key with that address. Sign where that key is "
        "kept (`aiascg export`), or in a wallet (--typed-data).",
        f"{name.zh}以地址 {address} 签署，但本工作区没有该地址的密钥。请在保管该密钥之处签署（`aiascg export`），"
        "或使用钱包签署（--typed-data）。",
    )
