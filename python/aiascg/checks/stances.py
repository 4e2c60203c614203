"""Whether a part of a sentence requires, allows, forbids or only describes."""

from typing import Literal

from aiascg.checks.parts import Part
from aiascg.model.patterns import pattern
from aiascg.model.text import Span

Stance = Literal["must", "may", "must_not", "need_not", "is", "is_not", "should"]

DENIALS = frozenset(("must_not", "is_not", "need_not"))
STANCES: dict[str | None, Stance] = {
    "shall.m": "must",
    "will.m": "must",
    "shall-not.m": "must_not",
    "has-no-right-to.m": "must_not",
    "may.m": "may",
    "may-elect-to.m": "may",
    "need-not.m": "need_not",
}
_DENIED: dict[Stance, Stance] = {"must": "must_not", "may": "must_not", "is": "is_not"}
_FORBIDS = pattern(
    r"\b(?:(?:is|are) (?:strictly |expressly )?(?:prohibited|forbidden|barred|not (?:allowed|permitted|authori[sz]ed"
    r"|to))"
    r"|(?:waives|gives up) (?:any|all|its|the) rights?|refrain from|no (?:right|option|power|authority)"
    r"|(?:under|in|at|on) no (?:circumstances?|event|case|time|account) (?:is|are))\b"
    r"|不允许|不予|概不|一律不|放弃.{0,40}权|(?:保证|承诺|同意)[决绝]?不(?!存在|低于|少于)"
)
_ALLOWS = pattern(
    r"\b(?:is|are|be|remains?) (?:free(?= to)|at liberty|welcome|allowed|permitted|authori[sz]ed)\b"
    r"|\b(?:ha(?:s|ve)|grants?(?: \S+){0,4}) (?:the|an?) (?:\w+ )?(?:rights?|option|opportunity) to"
    r"|(?<!不)允许|自行决定|自由|享?有\w{2,4}权(?![利益])"
)
_FREES = pattern(r"\bnothing\b[^;]{0,80}?\b(?:prohibit|prevent|restrict|preclude|bar|stop)s?\b")
_EXEMPTS = pattern(
    r"\b(?:may|can) (?:choose not|elect not|refuse|decline) to"
    r"|\b(?:not|never) (?:be )?(?:obliged|obligated|required|bound)"
    r"|\bno (?:duty|obligation)\b|\bneither \w+ has an?y? (?:duty|obligation)"
    r"|(?:可以?|有权)(?:拒绝|不(?!经))|(?:不负|没)有?.{0,12}义务|免[交付收]"
)
_DENIES_FIRST = pattern(
    r"\b(?:neither|nor|nothing|none|no part)\b[^;]*$|^no (?!later)[^;]*$"
    r"|(?<!is )(?<!or )(?<!with )\bno (?!later|less|more|fewer|earlier|event later|cost|charge|extra)(?:[^,;]*"
    r"|[^,;]*, [^;]*\bor [^,;]*)$"
)
_DENIES_NEXT = pattern(r",? ?(?:not(?! (?:later|less|more|only))|never|in no|under no|at no|have no|neither)\b|不")
_DENIES_OBJECT = pattern(r" \w+ (?:in |to )?no (?!later|less|more|fewer|earlier|event|cost|charge|extra|additional)")
_CEASES = pattern(r" (?:\w+ly )?(?:cease|discontinue|stop) (?!and |upon |on |if |when |after |to be)|(?:立即)?停止")
_IS_TO = pattern(r"\b(?:is|are) to \w")
_NEGATION = pattern(
    r"^(?:(?!\b(?:that|which|who)\b).){0,120}?\b(?:is|are|does|do|has|have) (?:not|no|never)\b"
    r"|^(?:no(?! later)|nothing|neither) [a-z]|\b(?:bears?|carries|accrues?|grants?|makes?|gives?) no\b"
    r"|不(?:承担|负|再|退|计|收|转|适用|享|视为|作|进行|支付|另|由|随|补|赔|提供|包[含括]|属于|构成)(?![^,;]*的)"
)


def stance_of(part: Part, plain: str, span: Span) -> Stance:
    """`span` is the part's own words. Its modal may stand above them, in the lead-in of a list."""
    said, modal = span.of(plain), part.modal
    if _FREES.search(said):
        return "may"
    if modal is None:
        if _FORBIDS.search(said) or _CEASES.match(f" {said}"):
            return "must_not"
        if _EXEMPTS.search(said):
            return "need_not"
        if allows := _ALLOWS.search(said):
            return "must_not" if _DENIES_FIRST.search(said, 0, allows.start()) else "may"
        return "is_not" if _NEGATION.search(said) else "must" if _IS_TO.search(said) else "is"
    stance = STANCES.get(modal.concept, "must")
    words = plain[modal.start : modal.end + 30] if modal.start >= span.start else f"{modal.form} {said[:30]}"
    end = len(modal.form)
    if any(_EXEMPTS.match(words, at) for at in (0, end + 1, end - 3)):
        return "need_not"
    if stance == "must" and _ALLOWS.match(words, end + 1):
        stance = "may"
    is_denied = (
        _DENIES_FIRST.search(plain[part.subject_start : modal.start])
        or _DENIES_NEXT.match(words, end)
        or _DENIES_OBJECT.match(words, end)
        or _FORBIDS.match(words, end + 1)
        or (stance == "must" and _CEASES.match(words, end))
    )
    return _DENIED.get(stance, stance) if is_denied else stance
