"""Seals prose and terms, and checks that a contract sealed elsewhere is what its own terms give."""

import hashlib
from collections import Counter

from msgspec.structs import replace

from aiascg import readings
from aiascg.model import codec
from aiascg.model.addresses import parse_address
from aiascg.model.calendars import zone_of
from aiascg.model.document import Document
from aiascg.model.errors import InputError
from aiascg.model.terms import Escrow, Hook, Key, Languages, Party, Terms
from aiascg.model.terms import wording as wording
from aiascg.model.text import LANGUAGES, Lang, Text, joined
from aiascg.readings.validation import UNCLEAR_PARTY
from aiascg.sealing.contract import SEALED_FORMAT, Contract, Sealed, Venue, addresses_of
from aiascg.sealing.prose import SealedProse
from aiascg.sealing.wiring import parties_with_keys, wire

_SHOWN = 5


def fingerprint(document: Document, terms: Terms) -> str:
    """Equal for two drafts that say the same. It can be guessed from the text, so it never leaves a workspace."""
    return hashlib.sha256(codec.encode((SealedProse.of(document), terms))).hexdigest()


def seal(document: Document, terms: Terms, venue: Venue, secret: bytes, previous: Contract | None = None) -> Contract:
    """Equal input gives equal bytes. InputError says why these terms cannot be signed."""
    prose = SealedProse.of(document)
    check_signable(prose, terms)
    zone = zone_of(terms)
    wiring = wire(terms, zone, secret, previous)
    sealed = Sealed(SEALED_FORMAT, prose, terms, _written(terms), readings.GRAMMAR_VERSION, zone, wiring, venue, secret)
    _check_one_meaning(sealed)
    return Contract(replace(sealed, previous=previous.hash if previous else None))


def differences(contract: Contract, previous: Contract | None = None) -> list[str]:
    """The fields that are not what sealing its prose and terms gives here. InputError if they cannot be sealed."""
    sealed, first = contract.sealed, (previous or contract).sealed
    check_signable(sealed.prose, sealed.terms, signed=True)
    expected = {
        "grammar": readings.GRAMMAR_VERSION,
        "readings": _written(sealed.terms),
        "zone": zone_of(sealed.terms),
        "wiring": wire(sealed.terms, sealed.zone, sealed.secret, previous),
        "previous": previous.hash if previous else None,
        "venue": first.venue,
        "secret": first.secret,
    }
    found = [field for field, value in expected.items() if getattr(sealed, field) != value]
    if not found:
        _check_one_meaning(sealed)
    return found


def _written(terms: Terms) -> dict[Lang, tuple[str, ...]]:
    return {lang: tuple(readings.write_all(terms, lang).splitlines()) for lang in LANGUAGES}


def check_signable(prose: SealedProse, terms: Terms, *, signed: bool = False) -> None:
    """Format 1 allows an unclear party, so a contract that is `signed` with one still verifies."""
    if prose.hides_words():
        raise InputError(
            "hidden-words",
            "The text has words that belong to none of its clauses, so nobody would see them. Draft it again.",
            "原文中有不属于任何条款的文字，审阅时无法看到。请重新起草。",
        )
    if errors := [f for f in readings.validate(terms) if f.blocks_signing and not (signed and f.code == UNCLEAR_PARTY)]:
        said = listing([finding.message for finding in errors], " ", "")
        raise InputError(
            "invalid-terms",
            f"The terms cannot be signed as they are. {said.en} Correct them with `aiascg edit`.",
            f"条款现状无法签署。{said.zh}请用 `aiascg edit` 更正。",
        )
    _check_keys(terms)
    if any(languages.signed_in_both for languages in terms.of_type(Languages)):
        missing = [entry for lang in LANGUAGES for entry in readings.untranslated(terms, lang)]
        if missing:
            said = listing([wording(terms, entry.id) for entry in missing])
            raise InputError(
                "missing-wording",
                f"The contract is signed in both languages, and these have a wording in only one: {said.en}. "
                "Give the other with `aiascg edit`.",
                f"本合同以两种文字签署，但以下名称只有一种文字的表述：{said.zh}。请用 `aiascg edit` 补充。",
            )


def listing(texts: list[Text], en: str = ", ", zh: str = "、") -> Text:
    """The first few, and how many more there are."""
    more = [Text(f"({len(texts) - _SHOWN} more)", f"（另有{len(texts) - _SHOWN}项）")] if len(texts) > _SHOWN else []
    return joined([*texts[:_SHOWN], *more], en, zh)


def _check_keys(terms: Terms) -> None:
    if sum(not party.third for party in terms.of_type(Party)) < 2:
        raise InputError(
            "too-few-parties",
            "A contract needs at least two parties. Name them with `aiascg edit`.",
            "合同至少须有两方当事人。请用 `aiascg edit` 指明。",
        )
    addresses = addresses_of(terms)
    if missing := [wording(terms, party) for party in parties_with_keys(terms) if party not in addresses]:
        who = listing(missing)
        raise InputError(
            "missing-key",
            f"No key is given for {who.en}. Give one with `aiascg edit NAME --party {missing[0].en}=KEY`.",
            f"尚未为{who.zh}指定密钥。请用 `aiascg edit 名称 --party {missing[0].zh}=密钥` 指定。",
        )
    used = [*addresses.values(), *(hook.address for hook in terms.of_type(Hook))]
    for address in (*used, *(escrow.token for escrow in terms.of_type(Escrow) if escrow.token)):
        if (proper := parse_address(address)) != address:
            raise InputError("bad-address", f"Write the address as {proper}.", f"请将地址写作 {proper}。")
    keys, counts = terms.of_type(Key), Counter(addresses.values())
    if len(keys) != len(counts):
        who = listing([wording(terms, key.party) for key in keys if counts[key.address] != 1])
        raise InputError(
            "shared-key",
            f"Each party needs one key of its own, or one could speak for another. Give {who.en} different keys.",
            f"每一方须各有一个密钥，否则一方可代另一方表态。请为{who.zh}分别指定不同的密钥。",
        )


def _check_one_meaning(sealed: Sealed) -> None:
    """Terms from elsewhere could hold something that no reading shows."""
    for lang, lines in sealed.readings.items():
        if readings.parse("\n".join(lines), lang, sealed.terms.glossary).items != sealed.terms.items:
            raise InputError(
                "two-meanings",
                "The readings do not say all that the terms hold, so they cannot be signed. Write them again with "
                "`aiascg edit`.",
                "释读未能完整表述条款内容，不能签署。请用 `aiascg edit` 重新撰写。",
            )
