"""A sentence's norms, taken apart: who, how bound, to do what, on what condition, by when and for how much."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from aiascg.extraction.grammar import SubjectKind, Syntax
from aiascg.extraction.phrase import Phrase
from aiascg.extraction.prose.amounts import Charge, charge_in
from aiascg.extraction.prose.heads import Head, heads_of, inverted_head
from aiascg.extraction.prose.sentences import Sentence
from aiascg.extraction.prose.timing import Timing, take_timings
from aiascg.model.terms import Modality

_DEADLINES = ("date", "within", "before", "window", "unitless", "same", "ambiguous", "every", "vague")


@dataclass(slots=True, eq=False)
class Provision:
    """One norm of the prose. `acts` are what its modal governs, less the words that the other fields hold.

    `topic` is a subject that is not a party, `setting` are words before the modal that nothing explains, and `tail`
    is what the sentence goes on to say. `number` counts the norms of its clause from 1.
    """

    sentence: Sentence
    modal: Phrase
    modality: Modality
    subject_kind: SubjectKind
    subject: Phrase
    front: Phrase
    body: Phrase
    tail: Phrase
    topic: Phrase
    is_passive: bool = False
    acts: list[Phrase] = field(default_factory=list)
    setting: list[Phrase] = field(default_factory=list)
    conditions: list[Phrase] = field(default_factory=list)
    exceptions: list[Phrase] = field(default_factory=list)
    starts: list[Phrase] = field(default_factory=list)
    timings: list[Timing] = field(default_factory=list)
    charge: Charge | None = None
    previous: "Provision | None" = None
    number: int = 0

    @property
    def clause(self) -> str:
        return self.sentence.clause

    @property
    def deadline(self) -> Timing | None:
        """The timing that binds most tightly: a stated one before a frequency, and that before "promptly"."""
        ranked = [timing for timing in self.timings if timing.kind in _DEADLINES]
        return min(ranked, key=lambda timing: (not timing.value, _DEADLINES.index(timing.kind)), default=None)


def provisions_of(sentences: list[Sentence], syntax: Syntax) -> list[Provision]:
    provisions: list[Provision] = []
    counts: dict[str, int] = {}
    for index, sentence in enumerate(sentences):
        later = [other.phrase for other in sentences[index + 1 : index + 2] if other.clause == sentence.clause]
        for provision in _of_sentence(sentence, syntax):
            last = provisions[-1] if provisions else None
            if last and sentence.clause in (last.clause, *last.sentence.clauses):
                provision.previous = last
                _inherit(provision, last, syntax)
            _add_charge(provision, later, syntax)
            provision.exceptions += [other.stripped() for other in later if other.has(syntax.disapplies)]
            provision.number = counts[sentence.clause] = counts.get(sentence.clause, 0) + 1
            provisions.append(provision)
    return provisions


def _of_sentence(sentence: Sentence, syntax: Syntax) -> Iterator[Provision]:
    whole = sentence.phrase
    if inverted := inverted_head(whole, syntax):
        head, action = inverted
        yield from _provisions(sentence, head, action[:0], action, action[:0], syntax)
        return
    heads = heads_of(whole, syntax)
    starts = [0] + [_lead_start(whole, one, other, syntax) for one, other in zip(heads, heads[1:], strict=False)]
    carried: list[Phrase] = []
    negated = False
    for head, start, end in zip(heads, starts, [*starts[1:], whole.end], strict=False):
        front, body = whole.between(start, head.modal.at), whole.between(head.modal.end, end)
        if not sentence.items and (cut := syntax.body_end.search(body.text)):
            body = body[: cut.start()]
        negated = negated if head.kind == "same" and "nor" in front.text else _is_negated(head, front, syntax)
        if negated and head.force in ("obligation", "permission"):
            head = replace(head, force="prohibition")
        found = list(_provisions(sentence, head, front, body, whole.between(body.end, whole.end), syntax))
        # "If ..., the contract ends and the Tenant shall leave": the condition outlives a clause that is no norm.
        if not found:
            carried = front.without(head.subject).take(syntax.front_condition)[0] or carried
        for provision in found:
            provision.conditions = provision.conditions or list(carried)
            yield provision


def _is_negated(head: Head, front: Phrase, syntax: Syntax) -> bool:
    return head.subject.has(syntax.negative_subject) or front.stripped()[-30:].has(syntax.negative_lead)


def _lead_start(whole: Phrase, previous: Head, head: Head, syntax: Syntax) -> int:
    """Where the words of `head` begin, and so where those of the norm before it end."""
    subject_at = head.subject.at if head.subject else head.modal.at
    gap = whole.between(previous.modal.end, head.modal.at)
    semicolon = gap.between(gap.at, subject_at).text.rfind(";")
    if semicolon >= 0:
        return gap.at + semicolon
    opener = syntax.lead_opener.search(gap.text)
    if opener and gap.at + opener.start() <= subject_at:
        return gap.at + opener.start()
    if not syntax.spaced and "," in gap.text:
        return min(gap.at + gap.text.rfind(","), subject_at)
    before = gap.between(gap.at, subject_at).erased(syntax.connective).stripped()
    return before.end if before else subject_at


def _provisions(
    sentence: Sentence, head: Head, front: Phrase, body: Phrase, tail: Phrase, syntax: Syntax
) -> Iterator[Provision]:
    modality = _modality(head, front, body, syntax)
    if modality is None:
        return
    is_thing = head.kind == "thing"
    topic = head.subject.stripped() if is_thing else front[:0]
    whole = Provision(sentence, head.modal, modality, head.kind, head.subject, front, body, tail, topic)
    whole.is_passive = body.has(syntax.passive) or (is_thing and not body)
    _read_front(whole, front.without(head.subject), syntax)
    action = _read_qualifiers(whole, body, syntax)
    if (is_thing or not syntax.spaced) and (agent := syntax.agent.search(action.text)):
        whole.subject = action.group(agent, "s")
        whole.subject_kind = "party" if len(whole.subject.values("P")) == 1 else "each"
        action = action.without(action.group(agent))
    for acts, timings in _groups(action, syntax):
        one = replace(whole, acts=acts, timings=timings + [t for t in whole.timings if not _outranked(t, timings)])
        one.conditions, one.exceptions = list(whole.conditions), list(whole.exceptions)
        if modality == "permission" and any(act.has(syntax.power) for act in (acts if body else [topic])):
            one.modality = "power"
        yield one


def _outranked(fronted: Timing, own: list[Timing]) -> bool:
    return fronted.value is not None and any(timing.kind == fronted.kind for timing in own)


def _modality(head: Head, front: Phrase, body: Phrase, syntax: Syntax) -> Modality | None:
    """None for a false modal, one that defines, deems, limits or exempts."""
    if head.force == "power":
        return "power"
    if head.force == "exempt" or body.has(syntax.limit):
        return None
    if head.force == "prohibition" and body.has(syntax.deadline_ban):
        return "obligation"
    if not (head.modal.has(syntax.entitles) and head.kind != "thing") and body.has(syntax.no_norm):
        return None
    if front.stripped().has(syntax.inert_front):
        return None
    if head.kind == "thing" and not (body.has(syntax.passive) and body.has(syntax.agent)):
        binds = body.has(syntax.binds_a_thing) or head.modal.has(syntax.always_binds)
        if not binds or head.subject.stripped().has(syntax.inert_subject):
            return None
    if head.force == "prohibition":
        return "prohibition"
    return "obligation" if head.force == "obligation" else "permission"


def _read_front(provision: Provision, front: Phrase, syntax: Syntax) -> None:
    front = front.erased(syntax.connective).erased(syntax.as_before)
    provision.exceptions, front = front.take(syntax.exception)
    provision.conditions, front = front.take(syntax.front_condition)
    provision.timings, front = take_timings(front, syntax)
    front = front.erased(syntax.harmless)
    provision.starts = [front.group(match, "a").stripped() for match in syntax.start.finditer(front.text)]
    provision.setting = front.erased(syntax.start).erased(syntax.connective).erased(syntax.interposed).runs()
    provision.setting = [run for run in provision.setting if run.erased(syntax.connective)]


def _read_qualifiers(provision: Provision, body: Phrase, syntax: Syntax) -> Phrase:
    """Moves the conditions and exceptions that follow the modal out of the action."""
    conditions, action = body.take(syntax.back_condition)
    exceptions, action = action.take(syntax.exception)
    asides = provision.front.asides() + body.asides()
    provision.conditions += conditions
    provision.exceptions += exceptions + [aside for aside in asides if aside.has(syntax.exception)]
    return action


def _groups(action: Phrase, syntax: Syntax) -> Iterator[tuple[list[Phrase], list[Timing]]]:
    """The acts under one modal. They are one norm unless a later one has a deadline or an amount of its own."""
    acts: list[Phrase] = []
    timings: list[Timing] = []
    for part in action.split(syntax.coordinator) or [action]:
        own, act = take_timings(part, syntax)
        is_stated = any(timing.value for timing in own)
        follows_stated = any(timing.value for timing in timings)
        has_own_time = is_stated and (follows_stated or not syntax.spaced)
        has_own_sum = bool(act.erased(syntax.cap).value("MR")) and act.has(syntax.pays)
        restates = bool(acts) and syntax.spaced and len(acts[-1].text.split()) == 1
        if acts and not restates and (has_own_time or has_own_sum):
            yield acts, timings
            acts, timings = (
                [],
                (
                    []
                    if has_own_time
                    else [timing for timing in timings if timing.phrase.at < acts[0].end - 2 and not syntax.spaced]
                ),
            )
        acts.append(act)
        timings = timings + own
    yield acts, timings


def _inherit(provision: Provision, last: Provision, syntax: Syntax) -> None:
    """A norm with no condition of its own stands under that of the norm before it in the sentence."""
    if last.sentence is not provision.sentence and not provision.front.has(syntax.as_before):
        return
    if not provision.conditions:
        provision.conditions = [part for part in last.conditions if part.at < last.modal.at]
    deadline = provision.deadline
    if not provision.starts and not (deadline and deadline.event):
        provision.starts = list(last.starts)
    if provision.subject_kind == "same" or (provision.subject_kind == "pronoun" and not provision.subject):
        provision.exceptions += [part for part in last.exceptions if part.at < last.modal.at]
    if provision.subject_kind == "same" and not provision.timings:
        provision.timings = [timing for timing in last.timings if timing.phrase.at < last.modal.at]


def _add_charge(provision: Provision, later: list[Phrase], syntax: Syntax) -> None:
    named = [provision.topic, *provision.setting]
    if provision.modality == "prohibition" or not any(part.has(syntax.pays) for part in provision.acts):
        return
    if provision.previous and provision.previous.modal is provision.modal:
        named = []
    is_bare = not any(
        act.erased(syntax.verb).erased(syntax.harmless).erased(syntax.recipient) for act in provision.acts
    )
    places = [*provision.acts, *named, *([provision.front.without(*provision.conditions)] if is_bare else [])]
    limits = [phrase for phrase in later if phrase.has(syntax.total)]
    context = [*provision.acts, provision.front, provision.body.without(*provision.acts), provision.tail, *limits]
    provision.charge = charge_in(places, context, syntax)
    if provision.charge and provision.charge.rate and provision.charge.accrues:
        read = provision.charge.read
        provision.timings = [
            t for t in provision.timings if not any(p.at < t.phrase.end and t.phrase.at < p.end for p in read)
        ]
    if provision.charge and provision.charge.cap:
        cap = provision.charge.cap
        provision.conditions = [part for part in provision.conditions if part.values("MR") != [cap]]
