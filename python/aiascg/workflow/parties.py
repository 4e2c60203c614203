"""Finding a party by any name that the contract gives it."""

from aiascg.model.draft import Draft
from aiascg.model.errors import NotFoundError
from aiascg.model.suggest import did_you_mean
from aiascg.model.terms import Party
from aiascg.model.text import LANGUAGES


def find_party(draft: Draft, typed: str) -> str:
    """The id of the party with this alias, in either language, or this legal name."""
    terms, parties = draft.terms, draft.terms.of_type(Party)
    ids = {party.name for party in parties}
    names = {party.legal_name: party.name for party in parties if party.legal_name}
    names |= {terms.wording(party.name, lang): party.name for party in parties for lang in LANGUAGES}
    names |= {alias: id_ for alias, id_ in draft.analysis.party_ids.items() if id_ in ids and alias not in names}
    wanted = typed.strip(" []【】").casefold().removeprefix("the ")
    for name, id_ in names.items():
        if name.casefold().removeprefix("the ") == wanted:
            return id_
    hint = did_you_mean(typed, names)
    known = [terms.wording(party.name, draft.analysis.document.language) for party in parties]
    raise NotFoundError(
        "no-such-party",
        f"The contract has no party “{typed}”.{hint.en} Its parties are: {', '.join(known) or 'none that was found'}.",
        f"合同中没有当事人“{typed}”。{hint.zh}合同当事人：{'、'.join(known) or '未能识别'}。",
    )
