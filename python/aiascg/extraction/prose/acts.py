"""The verb of an act, and the kinds of act that mean the same for linking."""

from typing import NamedTuple

from aiascg.codic import Dictionary
from aiascg.extraction.grammar import Syntax
from aiascg.extraction.phrase import Phrase
from aiascg.model.hml import Token
from aiascg.model.text import Lang

PAY, REFUND, DELIVER, SHIP, NOTIFY, SEND = "pay.v", "refund.v", "deliver.v", "ship.v", "notify.v", "send.v"
TERMINATE, DEDUCT, INSPECT, ACCEPT, REJECT = "terminate.v", "deduct.v", "inspect.v", "accept.v", "reject.v"

_KINDS = {
    PAY: "pay-late.v pay-in-full.v prepay.v repay.v remit.v reimburse.v "
    "settle.v lend.v disburse.v deposit.v compensate.v",
    DELIVER: "arrive.v transport.v deliver-late.v",
    SEND: "submit.v issue.v mail.v serve.v give.v provide.v supply.v",
    NOTIFY: "report.v notify-in-writing.v",
    TERMINATE: "cancel.v rescind.v",
    DEDUCT: "set-off.v",
    INSPECT: "inspect-and-accept.v",
}
_NO_CONTENT = frozenset(("citation", "determiner", "preposition", "conjunction", "pronoun", "particle", "modal"))
_VERB_OF = {"notice.n": NOTIFY}
_KIND_OF = {verb: kind for kind, verbs in _KINDS.items() for verb in verbs.split()}


class Verb(NamedTuple):
    """`concept` is its IID, if the dictionary has it as a verb."""

    phrase: Phrase
    concept: str | None

    @property
    def kind(self) -> str | None:
        return _KIND_OF.get(self.concept or "", self.concept)


def verb_of(act: Phrase, syntax: Syntax, dictionary: Dictionary) -> Verb:
    phrase = act.find(syntax.verb, "verb")
    if not phrase:
        verbs = [token for token in act.tokens() if token.pos == "verb" and not syntax.spaced]
        at = act.text.find(verbs[0].form) if verbs else -1
        phrase = act[at : at + len(verbs[0].form)] if at >= 0 else act[:0]
    if not phrase:
        return Verb(phrase, None)
    token = phrase.tokens()[0]
    before, after = phrase.overhang()
    if token.pos == "verb" and not before and len(phrase.tokens()) == 1 and _is_reviewed(token.concept):
        return Verb(act.between(phrase.at, phrase.end + len(after)), token.concept)
    senses = dictionary.listed(phrase.text, "en" if syntax.spaced else "zh")
    return Verb(phrase, next((sense.iid for sense in senses if sense.pos == "verb" and sense.reviewed), None))


def _is_reviewed(iid: str | None) -> bool:
    return iid is not None and not iid.startswith("cedict:")


class Word(NamedTuple):
    """A content word. `concept` is its IID, or else its defined term or its form; `kind` is the act that it names."""

    concept: str
    kind: str | None


def word_of(token: Token, form: str, dictionary: Dictionary, lang: Lang) -> Word | None:
    """`form` is as much of the token as a phrase holds. None if that is no content word."""
    if token.kind in ("party", "value", "punctuation") or token.pos in _NO_CONTENT or not form[:1].isalnum():
        return None
    iids = token.senses if token.kind == "term" else (token.concept,) if token.concept else ()
    if len(form) < len(token.form):  # what a pattern left of a compound, as "shipment" of "date of shipment"
        iids = tuple(sense.iid for sense in dictionary.listed(form, lang))
    concept = iids[0] if iids else token.concept if token.kind == "term" and token.concept else form
    if concept.endswith((".f", ".m", ".r")):
        return None
    return Word(concept, next(filter(None, (_kind_of(iid, dictionary) for iid in iids)), None))


def _kind_of(iid: str, dictionary: Dictionary) -> str | None:
    verb = iid if iid.endswith(".v") else dictionary.verb_of(iid) or _VERB_OF.get(iid)
    return _KIND_OF.get(verb, verb) if verb else None
