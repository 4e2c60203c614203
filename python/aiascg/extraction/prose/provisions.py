"""Finding the norms of each sentence, and which words belong to which."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from aiascg.extraction.grammar import Syntax
from aiascg.extraction.phrase import Phrase
from aiascg.extraction.prose.amounts import take_tier
from aiascg.extraction.prose.heads import Head, first_subject, heads_of, inverted_head
from aiascg.extraction.prose.provision import Provision
from aiascg.extraction.prose.qualifiers import add_charge, groups_of, read_back, read_front
from aiascg.extraction.prose.sentences import Sentence
from aiascg.extraction.prose.timing import take_timings
from aiascg.model.terms import Modality


def provisions_of(sentences: list[Sentence], syntax: Syntax) -> list[Provision]:
    provisions: list[Provision] = []
    counts: dict[str, int] = {}
    for index, sentence in enumerate(sentences):
        later = [other.phrase for other in sentences[index + 1 : index + 2] if other.clause == sentence.clause]
        for provision in _of_sentence(sentence, syntax):
            last = provisions[-1] if provisions else None
            if last and last.sentence is sentence and _only_a_deadline(provision):
                last.timings = last.timings + provision.timings
                continue
            if last and sentence.clause in last.sentence.clauses:
                provision.previous = last
                _inherit(provision, last, syntax)
            add_charge(provision, later, syntax)
            provision.exceptions += [other.stripped() for other in later if other.has(syntax.disapplies)]
            provision.number = counts[sentence.clause] = counts.get(sentence.clause, 0) + 1
            provisions.append(provision)
    return provisions


def _only_a_deadline(provision: Provision) -> bool:
    """最迟不得晚于 after a duty is that duty's deadline."""
    has_words = provision.subject or provision.topic or provision.setting or provision.conditions or any(provision.acts)
    return bool(provision.timings) and provision.modality == "obligation" and not has_words


def _of_sentence(sentence: Sentence, syntax: Syntax) -> Iterator[Provision]:
    whole = sentence.phrase
    if inverted := inverted_head(whole, syntax):
        head, action, conditions = inverted
        for provision in _provisions(sentence, head, action[:0], action, syntax):
            provision.conditions += conditions
            yield provision
        return
    heads = heads_of(whole, syntax)
    heads = [head for head in heads if head.modal.at < sentence.list_at] or heads
    tier = take_tier(whole, syntax)[0]
    heads = [head for head in heads if not (tier and tier.words.at <= head.modal.at < tier.words.end)]
    starts = [0] + [_lead_start(whole, one, other, syntax) for one, other in pairwise(heads)]
    lead_in = sentence.lead_in
    in_lead_in = sum(head.modal.at < lead_in.end for head in heads)
    has_own_subject = 0 < in_lead_in < len(heads) and heads[in_lead_in].subject.at >= lead_in.end
    if has_own_subject:
        starts[in_lead_in] = lead_in.end
    tiered = tier.words.end if tier else 0
    carried: list[Phrase] = []
    before: Head | None = None
    for written, start, end in zip(heads, starts, [*starts[1:], whole.end], strict=False):
        head = written
        if head.kind == "same":
            kind, subject = (before.kind, before.subject) if before else first_subject(whole[: head.modal.at], syntax)
            head = head._replace(kind=kind, subject=subject)
        before = head
        front, body = whole.between(start, head.modal.at), whole.between(head.modal.end, end)
        if cut := syntax.body_end.search(body.between(body.at, sentence.list_at).text, max(tiered - body.at, 0)):
            body = body[: cut.start()]
        elif sentence.items and whole.between(0, sentence.list_at).has(syntax.list_apart):
            body = body.between(body.at, sentence.list_at)
        if head.kind == "party" and body.has(syntax.done_by_a_party) and not body.has(syntax.beneficiary):
            head = head._replace(kind="thing")
        if written.kind == "same" and written is heads[0]:
            front = front[:0]
        found = list(_provisions(sentence, _negated(head, front, body, syntax), front, body, syntax))
        if body.end <= lead_in.end and sentence.is_later_item:
            found = []
        # "If ..., the contract ends and the Tenant shall leave": the condition outlives a clause that is no norm.
        if not found:
            carried = front.without(head.subject).take(syntax.front_condition)[0] or carried
        for provision in found:
            provision.conditions = provision.conditions or list(carried)
            if has_own_subject and start >= lead_in.end and not lead_in.has(syntax.neutral_lead_in):
                provision.setting.append(lead_in)  # it may limit the item in a way that no pattern sees
            provision.is_elided = written.kind == "same" or not head.subject
            yield provision


def _negated(head: Head, front: Phrase, body: Phrase, syntax: Syntax) -> Head:
    """ "Neither party may" is a ban, and "neither party shall be liable" is no norm."""
    is_denied = (
        head.force == "prohibition"
        or (head.force == "obligation" and body.has(syntax.negative_item))
        or head.subject.has(syntax.negative_subject)
        or front.stripped()[-40:].has(syntax.negative_lead)
        or (head.subject.meets(front) and front.has(syntax.negative_front))
    )
    if not is_denied:
        return head
    is_exempt = head.force == "exempt" or body.has(syntax.exempting) or head.modal.has(syntax.liability)
    return head._replace(force="exempt" if is_exempt else "prohibition")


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
    return before.end if before else min(gap.at, subject_at)


def _provisions(sentence: Sentence, head: Head, front: Phrase, body: Phrase, syntax: Syntax) -> Iterator[Provision]:
    modality = _modality(head, front, body, syntax)
    if modality is None:
        return
    is_thing = head.kind == "thing"
    topic = head.subject.stripped() if is_thing else front[:0]
    if topic and (more := front.between(topic.end, front.end)).has(syntax.apposition):
        topic = front.between(topic.at, more.end).stripped()
    tail = sentence.phrase.between(body.end, sentence.phrase.end)
    whole = Provision(sentence, head.modal, modality, head.kind, head.subject, front, body, tail, topic)
    whole.is_passive = body.has(syntax.passive) or (is_thing and not body)
    read_front(whole, front.without(head.subject, topic), syntax)
    whole.tier, action = take_tier(body, syntax)
    action = read_back(whole, action, syntax)
    # In "paid within 10 days after delivery by the Seller", it is the Seller who delivers.
    outside = take_timings(action, syntax)[1] if is_thing and action.has(syntax.agent) else action
    agent = syntax.agent.search(outside.text) if is_thing or not syntax.spaced else None
    if modality == "prohibition" and not syntax.spaced:
        agent = agent or syntax.later_subject.match(action.text)
    if agent:
        whole.subject = action.group(agent, "s")
        whole.subject_kind = "party" if len(whole.subject.values("P")) == 1 else "each"
        action = action.without(action.group(agent))
    groups = list(groups_of(action, sentence.list_at, syntax))
    for acts, timings in groups:
        stated = {timing.kind for timing in timings if timing.value}
        one = replace(whole, acts=acts, timings=timings + [t for t in whole.timings if t.kind not in stated])
        one.conditions, one.exceptions = list(whole.conditions), list(whole.exceptions)
        one.ends_its_modal = acts is groups[-1][0]
        if not timings and len(acts) == 1 and acts[0].value("MR") and (start := acts[0].find(syntax.payment_start)):
            one.starts, one.acts = [*whole.starts, acts[0].find(syntax.payment_start, "a")], [acts[0].without(start)]
        # A sum that follows "may require" in a list of acts is required too.
        governing = [action.between(action.at, acts[-1].end)] if acts[-1].value("MR") else acts if body else [topic]
        if modality == "permission" and any(act.has(syntax.power) for act in (*acts, *governing)):
            one.modality = "power"
        yield one


def _modality(head: Head, front: Phrase, body: Phrase, syntax: Syntax) -> Modality | None:
    """None for a false modal: one that defines, deems, limits or exempts."""
    is_thing = head.kind == "thing"
    if head.force == "power":
        return "power"
    if head.force == "exempt" or body.has(syntax.limit) or not (body or is_thing or head.modal.has(syntax.answers_for)):
        return None
    if head.force == "prohibition" and body.has(syntax.deadline_ban):
        return "obligation"
    if body.has(syntax.no_norm) and (is_thing or not head.modal.has(syntax.entitles)):
        return None
    if front.stripped().has(syntax.inert_front):
        return None
    is_a_right = head.force == "permission" and body.has(syntax.exercised)
    if is_thing and not is_a_right and not (body.has(syntax.passive) and body.has(syntax.agent)):
        binds = body.has(syntax.binds_a_thing) or head.modal.has(syntax.always_binds)
        binds = binds or (head.force == "obligation" and head.subject.stripped().has(syntax.paper))
        if not binds or head.subject.stripped().has(syntax.inert_subject):
            return None
    if head.force == "prohibition":
        return "prohibition"
    if not is_thing and body.has(syntax.beneficiary) and head.modal.has(syntax.entitles):
        return "obligation"
    return "obligation" if head.force == "obligation" else "permission"


def _inherit(provision: Provision, last: Provision, syntax: Syntax) -> None:
    """A norm with no condition of its own stands under that of the norm before it in the sentence."""
    if last.sentence is not provision.sentence and not provision.front.has(syntax.as_before):
        return
    if not provision.conditions:
        provision.conditions = [part for part in last.conditions if part.at < last.modal.at]
    deadline = provision.deadline
    if not provision.starts and not (deadline and deadline.event):
        provision.starts = list(last.starts)
    if provision.is_elided and last.modal is not provision.modal:
        provision.exceptions += [part for part in last.exceptions if part.at < last.modal.at]
        if syntax.spaced and not provision.timings:
            provision.timings = [timing for timing in last.timings if timing.phrase.at < last.modal.at]
