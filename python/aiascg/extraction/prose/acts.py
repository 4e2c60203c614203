"""The verb of an act, and the kinds of act that mean the same for linking."""

from dataclasses import dataclass

from aiascg.codic import Dictionary
from aiascg.extraction.grammar import Syntax
from aiascg.extraction.phrase import Phrase
from aiascg.model.hml import Token

PAY, REFUND, DELIVER, SHIP, NOTIFY, SEND = "pay.v", "refund.v", "deliver.v", "ship.v", "notify.v", "send.v"
TERMINATE, DEDUCT, INSPECT, ACCEPT, REJECT = "terminate.v", "deduct.v", "inspect.v", "accept.v", "reject.v"

_KINDS = {
    PAY: "pay-in-full.v prepay.v repay.v remit.v reimburse.v settle.v lend.v disburse.v deposit.v compensate.v",
    DELIVER: "arrive.v",
    SEND: "submit.v issue.v mail.v serve.v give.v provide.v supply.v",
    NOTIFY: "report.v",
    TERMINATE: "cancel.v rescind.v",
    DEDUCT: "set-off.v",
    INSPECT: "inspect-and-accept.v",
}
_KIND_OF = {verb: kind for kind, verbs in _KINDS.items() for verb in verbs.split()}


@dataclass(frozen=True, slots=True)
class Verb:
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
    if token.pos == "verb" and not before and len(phrase.tokens()) == 1 and token.concept:
        reach = phrase.at - act.at + len(phrase.text) + len(after)
        return Verb(act[phrase.at - act.at : reach], token.concept)
    senses = dictionary.senses(phrase.text, "en" if syntax.spaced else "zh")
    return Verb(phrase, next((sense.iid for sense in senses if sense.pos == "verb"), None))


def kind_of(token: Token, dictionary: Dictionary) -> str | None:
    """The kind of act that a word names, as a verb or as the noun for its happening."""
    iids = token.senses if token.kind == "term" else (token.concept,) if token.kind == "concept" else ()
    for iid in filter(None, iids):
        if verb := iid if iid.endswith(".v") else dictionary.verb_of(iid):
            return _KIND_OF.get(verb, verb)
    return None


def concept_of(token: Token) -> str | None:
    """A content word's IID, or else its defined term or its plain form."""
    if token.kind == "term":
        return next(iter(token.senses), token.concept)
    if token.kind == "concept":
        return token.concept if token.pos in ("noun", "verb", "adjective") else None
    return token.form if token.kind == "word" and token.form[0].isalnum() and token.pos != "citation" else None


def concepts_of(phrase: Phrase) -> list[str]:
    return [concept for token in phrase.tokens() if (concept := concept_of(token))]
