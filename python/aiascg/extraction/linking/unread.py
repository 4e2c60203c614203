"""The words of a norm that its term would not say. They are quoted, attested or asked about, and never dropped."""

from collections.abc import Sequence

from aiascg.extraction.context import Context
from aiascg.extraction.phrase import Phrase
from aiascg.extraction.prose.provision import Provision
from aiascg.extraction.prose.settling import Settled
from aiascg.model.analysis import EACH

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


def alternatives(settled: Sequence[Settled], context: Context) -> set[Provision]:
    """Duties of which one will do. As terms, each would be breached when the other is done."""
    found: set[Provision] = set()
    for provision in (one.provision for one in settled if one.modality == "obligation"):
        if provision.is_sequel and provision.previous:
            start = provision.acts[0].stripped().at
            if provision.body.between(start - len(" or "), start).has(context.words.alternative):
                found |= {provision, provision.previous}
    return found


def is_a_notice_period(one: Settled, context: Context) -> bool:
    deadline = one.deadline
    return bool(
        deadline and deadline.kind == "before" and deadline.phrase.without(deadline.event).has(context.words.a_notice)
    )


def is_timed_as_a_whole(one: Settled, act: Phrase, verb: Phrase, context: Context) -> bool:
    """Whether the deadline is the act's own. One that stands inside its object may be of something else."""
    provision, words, syntax = one.provision, context.words, context.syntax
    if not syntax.spaced or one.deadline is None or not one.deadline.phrase.meets(provision.body):
        return True
    time = one.deadline.phrase
    before = act.between(verb.end, time.at).erased(syntax.recipient).stripped()
    after = act.between(time.end, act.end).erased(syntax.harmless).stripped()
    if not before.erased(words.the_following):
        return True
    if one.modality == "obligation" and is_a_notice_period(one, context):
        return False
    if not one.deadline.value and before.has(words.described):
        return False
    is_adjective = one.deadline.kind == "every" and " " not in time.text.strip() and after.at == time.end + 1
    return not (before.has(words.own_verb) or (after and (is_adjective or not after.has(words.sequel))))


def is_whole(one: Settled, context: Context) -> bool:
    """Whether its parts are sure to be all of the norm. One with no deadline to track is not worth a doubt."""
    provision, syntax, words = one.provision, context.syntax, context.words
    sentence, previous = provision.sentence.phrase, provision.previous
    before, last_act = sentence.between(0, provision.modal.at), provision.acts[-1].stripped()
    if provision.modality == "power" and not provision.modal:  # one pattern has read all of its sentence
        return True
    is_cut = sentence.has(words.unfinished) or (provision.ends_its_modal and last_act.has(words.dangling))
    is_cut = is_cut or (one.modality == "obligation" and sentence.has(words.shared_object))
    proviso = any(part.has(words.proviso) for part in (provision.tail, *provision.remarks))
    if is_cut or proviso or provision.body.has(syntax.beneficiary):
        return False
    if not (_has_its_doer(one, context) and _has_plain_conditions(one, context)):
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


def _has_its_doer(one: Settled, context: Context) -> bool:
    """Whether the bearer is plainly the one who does the act."""
    provision, words = one.provision, context.words
    if provision.topic:
        between = provision.body.between(one.verb.phrase.end, provision.subject.at)
        # "Paid on a day named by the Buyer" names no doer, and "sold or lent by it" has two verbs for one topic.
        return provision.subject_kind == "thing" or not (
            len(between.tokens()) > _NEAR or between.has(words.alternative)
        )
    # "The prevailing party" is not either party.
    is_one_of_them = one.bearer == EACH and one.modality != "prohibition"
    return not (
        (provision.is_passive and context.syntax.spaced)
        or (is_one_of_them and (provision.subject.has(words.one_party) or provision.front.has(words.one_party)))
        or provision.sentence.phrase.between(0, provision.subject.at).has(words.governs_a_noun)
    )


def _has_plain_conditions(one: Settled, context: Context) -> bool:
    """After the modal only a closing "if" or "when" is a trigger. A proviso or a limit is part of the norm."""
    provision = one.provision
    later = [part for part in provision.conditions if part.meets(provision.body)]
    return not any(
        part.has(context.words.limiting) or part.has(context.syntax.modal) or part.at < provision.acts[-1].stripped().at
        for part in later
        if context.syntax.spaced
    )
