"""Finds the fact, norm or party that a person names."""

from collections.abc import Iterable

from aiascg.engine.authority import Subject, listed_norms, subjects
from aiascg.engine.contract import Contract, clause_of, contract_of
from aiascg.engine.inputs import folded
from aiascg.engine.screening import listed
from aiascg.model.errors import InputError, NotFoundError
from aiascg.model.evidence import ClaimKind
from aiascg.model.expressions import Ref
from aiascg.model.suggest import did_you_mean
from aiascg.model.terms import Interest, Norm, Party, Terms
from aiascg.model.text import Text

_Index = dict[str, list[Subject]]


def find_subject(terms: Terms, text: str, signers: Iterable[str] = (), kind: ClaimKind = "attest") -> str:
    """The id of the fact or norm with this name or clause number. Of several in a clause, the signers' own duty."""
    contract, wanted, signed = contract_of(terms), folded(text), tuple(signers)
    by_name, by_clause = _index(contract)
    found = by_name.get(wanted, [])
    if not found:
        number = wanted.removeprefix("clause").removeprefix("第").removesuffix("条").strip(" .")
        found = by_clause.get(number, [])
    if len(found) > 1:
        found = [term for term in found if contract.quorums(term.name, kind)] or found
        found = [t for t in found if any(quorum.met_by(signed) for quorum in contract.quorums(t.name, kind))] or found
    if len(found) > 1 and kind == "attest":
        found = [term for term in found if not any(debt in found for debt in _debts(terms, term))]
        own = [term for term in found if _is_own(terms, term, signed)]
        duties: list[Subject] = [term for term in own if isinstance(term, Norm) and term.modality == "obligation"]
        lesser = all(
            isinstance(term, Interest) or term in duties or getattr(term, "modality", "") == "permission"
            for term in own
        )
        found = (duties if duties and lesser else own) or found
    if len(found) == 1:
        return found[0].name
    if found:
        names = listed(contract, tuple(term.name for term in found), Text("or", "或"))
        raise InputError(
            "ambiguous_subject",
            f"“{text}” may mean {names.en}. Give the name.",
            f"“{text}”可能指{names.zh}。请使用名称。",
        )
    wordings = [contract.wording(term.name) for term in subjects(terms)]
    hint = did_you_mean(text, [word for wording in wordings for word in (wording.en, wording.zh)])
    if not hint.en or wanted[:1].isdigit():
        clauses = ", ".join(dict.fromkeys(clause_of(term) for term in subjects(terms)))
        hint = Text(f" Those that do: {clauses}.", f"可以证明的条款有：{clauses}。") if clauses else Text("", "")
    raise NotFoundError(
        "unknown_subject",
        f"No fact or norm that takes evidence has the name or clause “{text}”.{hint.en}",
        f"没有名称或条款编号为“{text}”的可证明事项。{hint.zh}",
    )


def _index(contract: Contract) -> tuple[_Index, _Index]:
    derived = contract.terms.derived
    if _index not in derived:
        by_name: _Index = {}
        by_clause: _Index = {}
        for term in subjects(contract.terms):
            for index, keys in ((by_name, _names(contract, term.name)), (by_clause, set(map(folded, term.sources)))):
                for key in keys:
                    index.setdefault(key, []).append(term)
        derived[_index] = by_name, by_clause
    found: tuple[_Index, _Index] = derived[_index]
    return found


def _debts(terms: Terms, term: Subject) -> list[Norm]:
    return listed_norms(terms, term.debt.id) if isinstance(term, Interest) else []


def _is_own(terms: Terms, term: Subject, signers: tuple[str, ...]) -> bool:
    if isinstance(term, Interest):
        return any(_bears(debt, signers) for debt in _debts(terms, term))
    return not isinstance(term, Norm) or _bears(term, signers)


def _bears(norm: Norm, signers: tuple[str, ...]) -> bool:
    own = not isinstance(norm.bearer, Ref) or norm.bearer.id in signers
    return own != (norm.modality == "prohibition" and isinstance(norm.bearer, Ref)) or not signers


def _names(contract: Contract, name: str) -> set[str]:
    wording = contract.wording(name)
    return {folded(name), folded(wording.en), folded(wording.zh)}


def find_party(terms: Terms, text: str) -> str:
    contract, parties = contract_of(terms), terms.of_type(Party)
    for party in parties:
        if folded(text) in _names(contract, party.name) | {folded(party.legal_name or party.name)}:
            return party.name
    names = listed(contract, tuple(party.name for party in parties))
    raise NotFoundError(
        "unknown_party", f"“{text}” is not a party. There are {names.en}.", f"“{text}”不是当事人。当事人有{names.zh}。"
    )
