"""Taking a norm's words apart: conditions, exceptions, timings and sums, until only its acts are left."""

from collections.abc import Iterator

from aiascg.extraction.grammar import Syntax
from aiascg.extraction.phrase import Phrase
from aiascg.extraction.prose.amounts import charge_in
from aiascg.extraction.prose.provision import Provision
from aiascg.extraction.prose.timing import Timing, take_timings


def read_front(provision: Provision, front: Phrase, syntax: Syntax) -> None:
    """The words before the modal, less the subject."""
    lead_in = provision.sentence.lead_in
    if lead_in.has(syntax.heading_bearer) and not lead_in.has(syntax.modal):
        front = front.without(lead_in)
    provision.remarks, front = front.erased(syntax.label).take(syntax.remark)
    front = front.erased(syntax.connective).erased(syntax.as_before)
    if not front:  # most norms have nothing but their subject before the modal
        return
    provision.exceptions, front = front.take(syntax.exception)
    provision.conditions, front = front.take(syntax.front_condition)
    provision.timings, front = take_timings(front, syntax)
    front = front.erased(syntax.harmless)
    provision.starts = [front.group(match, "a").stripped() for match in syntax.start.finditer(front.text)]
    for run in front.erased(syntax.start).erased(syntax.accrual).runs():
        if rest := run.erased(syntax.connective).erased(syntax.interposed).stripped():
            _place(provision, rest, syntax)


def _place(provision: Provision, words: Phrase, syntax: Syntax) -> None:
    """Chinese fronts both its topic and, with no marker, its condition: the one with a verb is the condition."""
    gap = provision.front.between(words.end, provision.modal.at).text
    is_apart = "," in gap
    has_verb = not syntax.spaced and any(token.pos == "verb" for token in words.tokens()) and not words.value("MR")
    (provision.conditions if is_apart and has_verb and "的" not in words.text else provision.setting).append(words)
    if not syntax.spaced and (not set(gap) & set(",;:") or gap.startswith(",由") or words.has(syntax.topic)):
        provision.fronted = words


def read_back(provision: Provision, body: Phrase, syntax: Syntax) -> Phrase:
    """Moves the conditions and exceptions that follow the modal out of the action."""
    conditions, action = body.without(body.find(syntax.negative_item, "v")).take(syntax.back_condition)
    exceptions, action = action.take(syntax.exception)
    asides = provision.front.asides() + body.asides()
    provision.conditions += conditions
    provision.exceptions += exceptions + [aside for aside in asides if aside.has(syntax.exception)]
    return action


def groups_of(action: Phrase, list_at: int, syntax: Syntax) -> Iterator[tuple[list[Phrase], list[Timing]]]:
    """The acts under one modal. They are one norm unless a later one has a deadline or an amount of its own."""
    acts: list[Phrase] = []
    timings: list[Timing] = []
    for part in _parts(action, list_at, syntax):
        own, act = take_timings(part, syntax)
        # English puts a shared deadline last, and Chinese puts it first.
        has_own_time = _is_stated(own) and (_is_stated(timings) or not syntax.spaced)
        has_own_sum = bool(act.erased(syntax.cap).value("MR")) and action.has(syntax.pays)
        # A second act after a sum does not share that sum.
        has_own_sum |= not syntax.spaced and bool(acts) and bool(acts[-1].value("MR")) and acts[-1].has(syntax.pays)
        shares_object = bool(acts) and syntax.spaced and len(acts[-1].stripped().text.split()) == 1
        if acts and not shares_object and (has_own_time or has_own_sum):
            yield acts, timings
            is_shared = not has_own_time and (not syntax.spaced or not act.has(syntax.pays))
            acts, timings = [], [timing for timing in timings if is_shared and timing.kind != "before"]
        acts.append(act)
        timings = timings + own
    yield acts, timings


def _is_stated(timings: list[Timing]) -> bool:
    return any(timing.value for timing in timings)


def _parts(action: Phrase, list_at: int, syntax: Syntax) -> list[Phrase]:
    """Split where a second verb or a second sum begins, but not within a list's items."""
    parts, start = [], 0
    pays = action.has(syntax.pays)
    for match in syntax.coordinator.finditer(action.text, 0, max(list_at - action.at, 0)):
        part = action[start : match.start()].stripped()
        is_another_sum = match.lastgroup == "sum"
        has_verb = syntax.spaced or part.has(syntax.verb) or any(token.pos == "verb" for token in part.tokens()[-3:])
        if part and has_verb and (not is_another_sum or (pays and part.value("MR"))):
            parts.append(part)
            start = match.end()
    return [*parts, action[start:].stripped() or action[start:]]


def add_charge(provision: Provision, later: list[Phrase], syntax: Syntax) -> None:
    """`later` is the next sentence of the clause, which may cap the sum."""
    previous, is_sequel = provision.previous, provision.is_sequel
    pays = any(act.has(syntax.pays) for act in provision.acts) or (is_sequel and previous and previous.charge)
    if provision.modality == "prohibition" or not pays:
        return
    has_object = any(act.erased(syntax.verb).erased(syntax.harmless).erased(syntax.recipient) for act in provision.acts)
    places = [*provision.acts, *(() if is_sequel else (provision.topic, *provision.setting))]
    places += [] if has_object else provision.remarks
    limits = [phrase for phrase in later if phrase.has(syntax.total)]
    rest = provision.body.without(*provision.acts) if not is_sequel and provision.ends_its_modal else provision.body[:0]
    context = [*provision.acts, provision.front, rest, provision.tail, *limits]
    charge = provision.charge = charge_in(places, context, syntax)
    if charge and charge.rate and charge.accrues:
        provision.timings = [timing for timing in provision.timings if not any(map(timing.phrase.meets, charge.read))]
    if charge and charge.cap:
        provision.conditions = [part for part in provision.conditions if part.values("MR") != [charge.cap]]
