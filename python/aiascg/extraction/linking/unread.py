"""The words of a norm that its term would not say. They are quoted, attested or asked about, and never dropped."""

from aiascg.extraction.context import Context
from aiascg.extraction.phrase import Phrase
from aiascg.extraction.prose.settling import Settled

_NEAR = 4  # tokens


def unread_asides(one: Settled, context: Context) -> list[Phrase]:
    """Its brackets, but for those that only give a name, are an exception, or stand inside a condition."""
    provision = one.provision
    held = [*provision.conditions, *provision.starts, *provision.exceptions]
    held += [timing.event for timing in provision.timings if timing.event]
    own = provision.body
    if not provision.ends_its_modal or provision.is_sequel:
        own = own.between(provision.acts[0].at, provision.acts[-1].end)
    return [
        aside
        for aside in provision.front.between(provision.subject.at, provision.front.end).asides() + own.asides()
        if aside and not aside.has(context.words.mere_name) and not any(holds(part, aside) for part in held)
    ]


def holds(outer: Phrase, inner: Phrase) -> bool:
    return outer.span.start <= inner.span.start and inner.span.end <= outer.span.end


def unread_of_a_sum(one: Settled, context: Context, *, is_interest: bool = False) -> list[Phrase]:
    """What is left of a payment once its verb, payee, figures, base, period, cap and name are taken away."""
    provision, syntax, words = one.provision, context.syntax, context.words
    charge, left = provision.charge, []
    if charge is None or (charge.is_formula and not charge.where.has(words.cumulative)):
        return unread_asides(one, context)  # such a sum is named or attested in all of its words
    for part in (provision.topic, *provision.setting, *provision.acts):
        base = part.find(words.base, "base") if one.rate and not is_interest else part[:0]
        rest = part.without(base, *charge.read)
        if is_interest:
            rest = rest.erased(words.about_interest)
        rest = rest.erased(syntax.harmless).erased(words.payment_method).erased(words.about_a_sum)
        rest = rest.without(one.verb.phrase)
        left += [run for run in rest.runs() if run.value("TDQO") or context.words_in(run)]
    return left + unread_asides(one, context)


def is_whole(one: Settled, context: Context) -> bool:
    """Whether its parts are sure to be all of the norm. One with no deadline to track is not worth a doubt."""
    provision, syntax, words = one.provision, context.syntax, context.words
    sentence, previous = provision.sentence.phrase, provision.previous
    before, last_act = sentence.between(0, provision.modal.at), provision.acts[-1].stripped()
    if provision.modality == "power" and not provision.modal:  # one pattern has read all of its sentence
        return True
    is_cut = sentence.has(words.unfinished) or (provision.ends_its_modal and last_act.has(words.dangling))
    proviso = provision.tail.find(words.proviso)
    if is_cut or proviso or provision.body.has(syntax.beneficiary):
        return False
    if provision.topic and provision.subject_kind != "thing":  # "paid on a day named by the Buyer" names no doer
        between = provision.body.between(one.verb.phrase.end, provision.subject.at)
        if len(between.tokens()) > _NEAR:
            return False
    if provision.is_elided and before.has(words.reported):
        return False
    follows_no_norm = provision.front.at > 0 and not (previous and previous.sentence is provision.sentence)
    marked = before.take(syntax.front_condition)[0]
    if not provision.conditions:
        return not marked and not (follows_no_norm and syntax.spaced and not provision.sentence.lead_in)
    # Chinese may leave a condition unmarked, but so is any other statement.
    fronted = [part for part in provision.conditions if part.shape is sentence.shape and part.at < provision.modal.at]
    return len(marked) <= 1 and all(any(map(part.meets, marked)) for part in fronted) and len(provision.conditions) < 3
