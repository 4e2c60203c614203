"""Conflicts among norms that people wrote as readings, which the prose may not show."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from aiascg.checks.contract import Contract
from aiascg.model.expressions import AnyParty, Ref
from aiascg.model.findings import Finding
from aiascg.model.terms import Act, Norm, Pay

_MOST_COMPARED = 50


def opposed_terms(contract: Contract) -> Iterator[Finding]:
    proposed = set(contract.analysis.terms.of_type(Norm))
    by_act: dict[Hashable, list[Norm]] = defaultdict(list)
    for norm in contract.terms.of_type(Norm):
        if isinstance(norm.action, Pay) and norm.bearer == norm.action.recipient and isinstance(norm.bearer, Ref):
            name, party = contract.name(norm.name), contract.name(norm.bearer.id)
            en = f"Under [{name.en}], {party.en} pays itself. Correct the payer or the payee."
            if norm not in proposed:
                yield contract.term_finding(
                    "owes_itself", [norm], en, f"依【{name.zh}】，{party.zh}须向自己付款。请更正付款方或收款方。"
                )
        if isinstance(norm.action, Act):
            by_act[norm.action.verb, frozenset(norm.action.theme)].append(norm)
        elif isinstance(norm.action, Pay) and isinstance(norm.action.amount, Ref):  # two equal sums may be two debts
            by_act[norm.action.amount].append(norm)
    for norms in by_act.values():
        for index, one in enumerate(norms):
            for other in norms[index + 1 : index + _MOST_COMPARED]:
                if not {one, other} <= proposed and (found := _compare(contract, one, other)):
                    yield found


def _compare(contract: Contract, one: Norm, other: Norm) -> Finding | None:
    if _are_reconciled(one, other) or _are_reconciled(other, one):
        return None
    a, b = contract.name(one.name), contract.name(other.name)
    en, zh = f"[{a.en}] and [{b.en}]", f"【{a.zh}】与【{b.zh}】"
    modalities = {one.modality, other.modality}
    if one.bearer != other.bearer and not any(isinstance(norm.bearer, AnyParty) for norm in (one, other)):
        if not (isinstance(one.action, Pay) and modalities == {"obligation"} and one.upon == other.upon):
            return None
        code, en, zh = "two_payers", f"{en} put one payment on two parties.", f"{zh}将同一笔付款分别归于两方。"
    elif "prohibition" in modalities and len(modalities) == 2:
        code = "opposed_norms" if one.upon == other.upon else "conditional_conflict"
        en, zh = (
            f"{en} are about one act, which only one of them forbids.",
            f"{zh}针对同一行为，一处禁止，另一处却要求或允许。",
        )
    elif one.upon != other.upon or one.action != other.action or one.each != other.each:
        return None
    elif "obligation" in modalities and len(modalities) == 2:
        code, en, zh = (
            "duty_and_permission",
            f"{en} make one act a duty and a choice.",
            f"{zh}对同一行为，一处为义务，一处为可选。",
        )
    elif len(modalities) == 1 and (one.by, one.within) != (other.by, other.within):
        code, en, zh = "two_deadlines", f"{en} give one act two deadlines.", f"{zh}为同一行为规定了两个期限。"
    else:
        return None
    return contract.term_finding(code, [one, other], f"{en} Say which prevails.", f"{zh}请写明以何者为准。")


def _are_reconciled(one: Norm, other: Norm) -> bool:
    if Ref(other.name) in one.in_place_of or (one.modality == "prohibition" and one.unless is not None):
        return True
    if one.upon is not None and other.upon is not None and one.upon != other.upon:
        return True
    if one.by is not None and other.not_before is not None and one.modality != other.modality:
        return True
    if isinstance(one.action, Act) and isinstance(other.action, Act):
        cases = ("recipient", "source", "place", "destination", "instrument", "basis", "content")
        pairs = ((getattr(one.action, case), getattr(other.action, case)) for case in cases)
        return any(mine and (theirs or one.modality == "prohibition") and mine != theirs for mine, theirs in pairs)
    return False
