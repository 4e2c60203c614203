"""A second reader of English, on spaCy's dependency tree: a modal, the verb that it serves, and that verb's subject.

Where it disagrees with the main reader on the bearer or the modality, a person is asked.
"""

import os
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from typing import Any

from aiascg.extraction.context import Context
from aiascg.extraction.prompts import CHOICES
from aiascg.extraction.prose.bearers import Bearers
from aiascg.extraction.prose.settling import Settled
from aiascg.model.analysis import EACH
from aiascg.model.errors import InputError
from aiascg.model.questions import Choice
from aiascg.model.terms import Modality
from aiascg.model.text import LANGUAGES, Text

Opinion = tuple[str, Modality]

MODEL = "en_core_web_sm"
_MODALS: dict[str, Modality] = {"shall": "obligation", "will": "obligation", "must": "obligation", "may": "permission"}


@cache
def parser() -> Any:
    """AIASCG_SPACY_MODEL may name another pipeline, or the folder of one."""
    try:
        spacy = import_module("spacy")
        return spacy.load(os.environ.get("AIASCG_SPACY_MODEL", MODEL), exclude=["ner", "lemmatizer"])
    except (ImportError, OSError):
        how = f'pip install "aiascg[parser]" && python -m spacy download {MODEL}'
        raise InputError(
            "no_parser",
            f"The second opinion needs spaCy and its English model. Run: {how}",
            f"第二意见需要spaCy及其英文模型。请运行：{how}",
        ) from None


def review(settled: Sequence[Settled], context: Context, bearers: Bearers) -> None:
    if context.document.language != "en":
        raise InputError(
            "english_only",
            "The second opinion reads English only. Read this contract without it.",
            "第二意见仅支持英文合同。请在不启用第二意见的情况下读取本合同。",
        )
    text = context.document.text
    plain = [one for one in settled if one.bearer not in (None, EACH) and one.provision.modal]
    plain = [one for one in plain if one.provision.modal.span.start >= one.provision.sentence.span.start]
    # The method knows nothing of "shall receive" or "neither party shall", so it would only be wrong about them.
    plain = [one for one in plain if not one.provision.body.has(context.syntax.beneficiary)]
    plain = [
        one
        for one in plain
        if not any(part.has(context.syntax.negative_subject) for part in (one.provision.topic, one.provision.subject))
    ]
    spans = list(dict.fromkeys(one.provision.sentence.span for one in plain))
    trees = dict(zip(spans, parser().pipe(span.of(text) for span in spans), strict=True))
    for one in plain:
        opinion = _opinion(one, trees[one.provision.sentence.span])
        own: Opinion = (one.bearer or EACH, one.modality)
        if opinion and opinion != (own[0], "permission" if own[1] == "power" else own[1]):
            _ask(one, [own, opinion], context, bearers)


def _opinion(one: Settled, tree: Any) -> Opinion | None:
    """None where the method has nothing to say: no plain modal, or a subject that is no party."""
    provision = one.provision
    offset, words = provision.sentence.span.start, provision.modal.text.split()
    modal = next((word for word in tree if word.idx + offset == provision.modal.span.start), None)
    if modal is None or modal.lower_ not in _MODALS or words[1:] not in ([], ["not"]):
        return None
    verb = modal.head
    is_negated = len(words) > 1 or any(child.dep_ == "neg" for child in verb.children)
    subjects = [word for agent in verb.children if agent.dep_ == "agent" for word in agent.children]
    while not subjects:
        subjects = [child for child in verb.children if child.dep_ == "nsubj"]
        if verb.dep_ != "conj" or not provision.is_elided:
            break
        verb = verb.head
    parties = provision.sentence.phrase.values("P")
    party = next(
        (token for token in parties for word in subjects if token.start <= word.idx + offset < token.end), None
    )
    if party is None or party.concept is None:
        return None
    return party.concept, "prohibition" if is_negated else _MODALS[modal.lower_]


def _ask(one: Settled, opinions: list[Opinion], context: Context, bearers: Bearers) -> None:
    provision = one.provision
    words = provision.sentence.phrase.between(provision.modal.at, provision.body.end)
    labels = [Text(*(f"{party}: {CHOICES[force][lang]}" for lang in LANGUAGES)) for party, force in opinions]
    options = [(Choice(key, label), it) for key, label, it in zip(("first", "second"), labels, opinions, strict=True)]
    key = context.asker.id_in(provision.clause, "opinion", provision.number)
    chosen = context.asker.ask(key, "second_opinion", (provision.clause, words.span), words.words(), options)
    if chosen is None:
        one.pending = True
    elif chosen != opinions[0]:
        one.bearer, one.modality = chosen
        one.counterparty = bearers.other(one.bearer)
