"""Whether the contract itself says which of two statements prevails, or that they never apply together."""

from aiascg.checks.contract import Contract
from aiascg.checks.lexicon import words
from aiascg.checks.parts import Run
from aiascg.checks.sentences import Sentence
from aiascg.checks.statements import Statement
from aiascg.model.expressions import ClauseRef
from aiascg.model.patterns import pattern
from aiascg.model.text import Span

_RANKS = pattern(
    r"\b(?:notwithstanding|despite|(?<!be )(?<!is )(?<!are )(?<!not )subject (?:only |always )?to|(?:except|save"
    r"|other than) (?:as|for|under|in|to the extent)"
    r"|unless (?:\w+ ){0,5}otherwise|(?:as an|by way of) exception|without prejudice to|(?:does|do|shall) not apply"
    r"|prevails?|takes? precedence)\b[^,;]{0,90}"
    r"|(?:尽管|虽有|(?:即使|无论|不论)(?=[^,;。]{0,12}[约规]定)|除(?![非去])(?<![解扣免排拆删消清]除))[^,;。]{0,40}|不受[^,;。]{0,20}(?:限制|约束)"
    r"|不适用[^,;。]{0,20}|[^,;。]{0,20}(?:除外|优先适用|不在此限)"
)
_ANYTHING_ELSE = pattern(
    r"contrary|otherwise|herein|any(?:thing| other)|foregoing|above|below|preceding"
    r"|this (?:agreement|contract)"
    r"|另有|[前上]述|前款|本[合协]|其[他它]|下列|以[上下]"
)
_THIS_CLAUSE = pattern(r"this (?:section|clause|article)|本条")
_BEYOND_THE_CONTRACT = pattern(r"\bagreed\b|\blaws?\b|expiration|法律|国家|商定")
_BUT = pattern(
    r"\b(?:however|nevertheless|instead|alternatively|in (?:that|such|which) (?:case|event)|thereafter|otherwise,)"
    r"|^but\b|^但|否则|改为"
)
_NEGATIVE = pattern(r"\b(?:not|no|non|fails?|failure|without|unless|un(?!der|til|it)\w+)\b|[不未无非]")
_SIDES = pattern(
    r"\b(?:before|after|during|more|less|above|below|exceed\w*|within|outside)\b|[前后内外]|以[上下]|超过|不足|届满"
)
_CONSENT = pattern(r"consent|approv|permission|agree[ds]? in writing|authori[sz]|同意|许可|批准|协商一致|认可")
_FREELY = pattern(
    r"without (?:\w+'?s? |the |any ){0,5}(?:consent|approval|permission|asking)|unless [^,;]{0,50}(?:agree|consent)"
    r"|(?:未经|[无不][须需必用])[^,;。]{0,10}(?:同意|许可|批准)"
)
_WITH_CONSENT = pattern(
    r"\b(?:with|upon|after|if)\b[^,;]{0,50}(?:consent|approv)|(?<![未不])经[^,;]{0,10}(?:同意|批准)"
)
FOR_CAUSE = pattern(
    r"breach|default|\bfail|unable|insolven|bankrupt|force majeure|for cause|\bmutual|违[约反]|逾期|未[按能]|不可抗力"
    r"|破产|协商|下列|以下情|following (?:event|circ|case)|不符|不合格|拖欠"
)
_A_PASSAGE = 1200
_NO_CASE = words(
    "consent written prior express advance obtain first seek term lease-term lease rent period validity circumstance"
)


def is_settled(contract: Contract, one: Statement, other: Statement, *, whatever_the_case: bool = False) -> bool:
    """`whatever_the_case` is for a caller that has compared the conditions itself."""
    return is_ranked(contract, one, other) or (not whatever_the_case and _exclude_each_other(contract, one, other))


def is_ranked(contract: Contract, one: Statement, other: Statement) -> bool:
    return one.sentence is other.sentence or _yields(contract, one, other) or _yields(contract, other, one)


def are_items_of_one_list(one: Statement, other: Statement) -> bool:
    """Each item of a list is a case of its own."""
    mine, theirs = one.sentence.clause, other.sentence.clause
    return mine is not theirs and mine.parent == theirs.parent and (mine.continues or mine.id.endswith(")"))


def are_one_passage(one: Statement, other: Statement) -> bool:
    """A drafter who words a rule afresh in the same breath is qualifying it. A clause can run on for pages."""
    return one.sentence.clause is other.sentence.clause and abs(one.span.start - other.span.start) < _A_PASSAGE


def is_for_cause(contract: Contract, statement: Statement) -> bool:
    """Whether it applies only when something has gone wrong."""
    sentence = statement.sentence
    return any(contract.says(FOR_CAUSE, span) for span in _wording(contract, sentence))


def is_conditional(contract: Contract, statement: Statement) -> bool:
    """A need for consent, or a word on priority, is no condition."""
    return any(_is_a_case(contract, run) for run in statement.part.conditions)


def _is_a_case(contract: Contract, run: Run) -> bool:
    if not run or run[0].concept in ("without.f", "subject-to.f", "notwithstanding.f", "except.f", "unless.f"):
        return False
    return bool(contract.ideas.among(run) - _NO_CASE) and not contract.plain.startswith(("为", "每"), run[0].start)


def _wording(contract: Contract, sentence: Sentence) -> list[Span]:
    return [sentence.span, *(_wording(contract, sentence.lead_in) if sentence.lead_in else ())]


def _yields(contract: Contract, one: Statement, other: Statement) -> bool:
    """Whether `one` makes room for `other`, or overrides it. Words that both have rank neither."""
    theirs = contract.plain[other.sentence.span.start : other.sentence.span.end]
    for span in _wording(contract, one.sentence):
        for match in _RANKS.finditer(contract.plain, span.start, span.end):
            if match[0][:40] not in theirs and _covers(contract, one, Span(*match.span()), other):
                return True
    own = contract.plain[one.sentence.span.start : one.sentence.span.end]
    if are_one_passage(one, other) and _BUT.search(own) and not _BUT.search(theirs):
        return True
    if _cites(contract, one.sentence.span, other) and not _cites(contract, other.sentence.span, other):
        return one.stance != other.stance
    if one.stance == "must_not" and other.stance != "must_not" and _CONSENT.search(theirs):
        is_asked = _CONSENT.search(own) or (other.stance == "may" and _WITH_CONSENT.search(theirs))
        if is_asked and not _FREELY.search(theirs):
            return True
    exceptions = [
        run
        for run in one.part.conditions
        if run
        and (run[0].concept in ("except.f", "unless.f") or run[-1].form == "除外")
        and not any(token.kind == "value" for token in run)
    ]
    excepted = contract.ideas.among(token for run in exceptions for token in run) - one.things - _NO_CASE
    return bool(excepted & (other.things | other.conditions)) and not excepted <= other.conditions


def _covers(contract: Contract, one: Statement, span: Span, other: Statement) -> bool:
    tokens = [token for token in contract.sentence_at(span).tokens if span.start <= token.start < span.end]
    if any(isinstance(token.value, ClauseRef) for token in tokens):
        return _cites(contract, span, other)
    if contract.says(_BEYOND_THE_CONTRACT, span):
        return False
    if contract.says(_THIS_CLAUSE, span):
        return contract.above(one.sentence.clause)[-1] is contract.above(other.sentence.clause)[-1]
    if contract.says(_ANYTHING_ELSE, span):
        return True
    return bool((contract.ideas.among(tokens) - (one.things & other.things)) & (other.things | other.conditions))


def _cites(contract: Contract, span: Span, other: Statement) -> bool:
    cited = {
        found.target
        for found in contract.references_in(contract.sentence_at(span).clause)
        if span.start <= found.span.start < span.end
    }
    return bool(cited) and any(clause.id in cited for clause in contract.above(other.sentence.clause))


def _exclude_each_other(contract: Contract, one: Statement, other: Statement) -> bool:
    """Two conditions are taken for different cases unless they say much the same."""
    if not (is_conditional(contract, one) and is_conditional(contract, other)):
        return False
    if (
        one.things == other.things and len(one.things) > 3
    ) and not one.conditions - one.things - other.conditions - other.things:
        return False
    if len(one.conditions & other.conditions) < 0.6 * min(len(one.conditions), len(other.conditions)):
        return True
    if len(one.conditions & other.conditions) < 0.4 * max(len(one.conditions), len(other.conditions)):
        return True
    return differ_in_marks(contract, one, other)


def differ_in_marks(contract: Contract, one: Statement, other: Statement) -> bool:
    return _marks(contract, one) != _marks(contract, other)


def _marks(contract: Contract, statement: Statement) -> tuple[object, ...]:
    """What tells two cases apart that are worded alike: a negation, a side, a figure or a party."""
    runs = [run for run in statement.part.conditions if _is_a_case(contract, run)]
    text = " ".join(contract.plain[run[0].start : run[-1].end] for run in runs)
    named = {token.value or token.concept for run in runs for token in run if token.kind in ("value", "party")}
    return bool(_NEGATIVE.search(text)), set(_SIDES.findall(text)), named - {statement.actor}
