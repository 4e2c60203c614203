"""What a statement has, apart from its ideas, that another can differ in."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from itertools import chain, pairwise
from typing import NamedTuple

from aiascg.checks.conflicts.priority import is_conditional
from aiascg.checks.conflicts.values import Value, is_a_label, values_in
from aiascg.checks.contract import Contract
from aiascg.checks.lexicon import names, table, words
from aiascg.checks.statements import Statement
from aiascg.model.hml import Token

MARKS = names(
    "must may must_not need_not is is_not exclusive burden owns defines for_cause late conditional modal listed "
    "one_of_several has_figure"
)

_OF_THE_CONDITIONS_TOO = words("for_cause late")
_ORDINALS = words("first second third fourth initial renewal thereafter 首 首期 首批 首次 续期")
_PLACES = words("place.n factory.n warehouse.n domicile.n office.n premises.n site.n")
_BEFORE_A_PLACE = words("in at to from of by is be new")
_NEGATIVE = words("not.f no.f not-yet.f without.f unless.f fail-to.v failure.n")
_SIDES = words("before.f after.f during.f within.f more-than.f less-than.f at-least.f at-most.f outside.f expire.v")
_ONES_OWN = words("cost costs expense account risk responsibility property")
_FALLS_TO = words(
    "property_of belong_to belongs_to fall_on falls_on cost_of expense_of account_of risk_of vest_in vests_in "
    "remains_with stays_with charged_to 归 属于"
)
_MOST_VALUES = 4


class Traits(NamedTuple):
    """`holder` is the party that it falls on, `causes` what is late, and `case` what sets its conditions apart."""

    marks: frozenset[str]
    holder: str | None
    parties: frozenset[str]
    values: dict[str, list[Value]]
    details: dict[str, set[str]]
    labels: frozenset[str]
    payments: frozenset[str]
    steps: frozenset[str]
    causes: frozenset[str]
    case: frozenset[Hashable]
    subject: frozenset[str]
    phrases: frozenset[tuple[str, str]]


@cache
def _by_wording(name: str) -> dict[str, list[list[str]]]:
    rows = defaultdict(list)
    for *keys, wordings in table(name):
        for wording in wordings.split():
            rows[wording.replace("_", " ")].append(keys)
    return dict(rows)


@cache
def _matters() -> dict[str, frozenset[str]]:
    return {kind: words(ideas) for kind, ideas in table("matters")}


def _wordings(tokens: Sequence[Token]) -> set[str | None]:
    forms = [token.form for token in tokens]
    return {*forms, *[token.concept for token in tokens], *map(" ".join, pairwise(forms))}


def _rows(name: str, wordings: set[str | None]) -> Iterator[list[str]]:
    rows = _by_wording(name)
    return chain.from_iterable(rows[wording] for wording in wordings if wording in rows)


def traits_of(contract: Contract, statement: Statement) -> Traits:
    sentence, main = statement.sentence, statement.part.main
    conditions = list(chain.from_iterable(statement.part.conditions))
    own, in_conditions = _wordings(main), _wordings(conditions)
    values: dict[str, list[Value]] = defaultdict(list)
    for tokens in (main, conditions):
        for value in values_in(contract, sentence, tokens, conditions=tokens is conditions):
            values[value.sort] = [*values[value.sort], value][:_MOST_VALUES]
    flags = {
        "conditional": is_conditional(contract, statement),
        "modal": statement.part.modal,
        "listed": sentence.lead_in,
        "one_of_several": len(contract.statements_in(sentence)) > 1,
        "has_figure": values,
    }
    marks = {statement.stance, *[flag for flag, is_set in flags.items() if is_set], *chain(*_rows("marks", own))}
    marks |= _OF_THE_CONDITIONS_TOO.intersection(chain(*_rows("marks", in_conditions)))
    details: dict[str, set[str]] = defaultdict(set)
    for detail, answer in _rows("details", own | {"$"} if "sum" in values else own):
        details[detail].add(answer)
    if "rate" in values:  # then "a month" and "a year" are its units
        details.pop("interval", None)
    if places := set(_names(contract, main)):
        details["name"] = places
    parties = frozenset(token.concept or "" for token in main if token.kind == "party")
    holder = (_charged(main) if parties else None) or statement.actor or (min(parties) if len(parties) == 1 else None)
    named = {token.value or token.concept for token in conditions if token.kind in ("value", "party")} - {holder}
    case = {one for one in named if getattr(one, "value", None) != 1} | (in_conditions & _SIDES)
    about = statement.things - statement.anchor
    return Traits(
        frozenset(marks),
        holder if holder in contract.analysis.party_ids else None,
        parties,
        values,
        details,
        frozenset(_labels([*conditions, *main])),
        about & _matters()["payment"],
        about & _matters()["step"],
        statement.conditions & _matters()["cause"] if "late" in marks else frozenset(),
        frozenset(case | {"not"} if in_conditions & _NEGATIVE or "late" in marks else case),
        contract.ideas.among(token for token in main if token.start < statement.part.subject_end),
        frozenset(pairwise(token.form for token in main if token.pos != "modal")),
    )


def _charged(tokens: Sequence[Token]) -> str | None:
    """The party of "at the Buyer's cost", "the property of the Buyer" or 归甲方."""
    named = [token for token in tokens if token.form != "the"]
    forms = [token.form for token in named]
    for index, token in enumerate(named):
        if token.kind == "party":
            after, before = forms[index + 1 : index + 4], forms[max(index - 2, 0) : index]
            is_its_own = after[:1] in (["'s"], ["'"]) and not _ONES_OWN.isdisjoint(after)
            if is_its_own or not _FALLS_TO.isdisjoint(("_".join(before), *before[-1:])):
                return token.concept
    return None


def _names(contract: Contract, tokens: Sequence[Token]) -> Iterator[str]:
    """Of places, mostly: "Boston", 上海, or 甲方所在地."""
    for before, token in pairwise(tokens):
        if before.kind == "party" and token.concept in _PLACES:
            yield before.concept or ""
        elif token.kind == "word" or (token.concept or "").startswith("cedict:"):
            if contract.is_chinese:
                if (token.concept or "").rpartition(":")[2][:1].isupper():
                    yield token.form[:2]
            elif token.text.istitle() and before.form in _BEFORE_A_PLACE:
                yield token.form


def _labels(tokens: Sequence[Token]) -> Iterator[str]:
    """What tells one of a series from another, as in "Lot 3" or "the second year"."""
    for index, token in enumerate(tokens):
        if token.pos == "ordinal" or token.form in _ORDINALS or (token.kind == "value" and is_a_label(tokens, index)):
            yield token.form
        elif token.kind == "term":
            yield from filter(str.isdigit, token.form.split())
