"""The modals that govern a sentence's main clauses, each with its subject."""

from collections.abc import Iterator
from typing import NamedTuple

from aiascg.extraction.grammar import SubjectKind, Syntax
from aiascg.extraction.phrase import Match, Phrase
from aiascg.extraction.prose.timing import named
from aiascg.model.patterns import pattern

# A subject is looked for this far back, in characters of the shape.
_REACH = 240
_ADVERBS = 30
_PAUSE = pattern("[,;:]")


class Head(NamedTuple):
    """`force` is the group of `Syntax.modal` that matched. A duty with no modal has an empty `modal`."""

    force: str
    modal: Phrase
    kind: SubjectKind
    subject: Phrase


def heads_of(sentence: Phrase, syntax: Syntax) -> list[Head]:
    heads = _rejoined(sentence, list(_modal_heads(sentence, syntax)), syntax)
    for match in syntax.bare_duty.finditer(sentence.text):
        if head := _bare_head(sentence, match, heads, syntax):
            heads = sorted([*heads, head], key=lambda head: head.modal.at)
    heads = heads or list(_relative_heads(sentence, syntax))
    definition = syntax.defining.search(sentence.text) if heads else None
    if definition:  # what follows "means" describes a word, up to the next semicolon
        end = sentence.text.find(";", definition.end())
        return [head for head in heads if head.modal.at < definition.start() or 0 < end < head.modal.at]
    return heads


def inverted_head(sentence: Phrase, syntax: Syntax) -> tuple[Head, Phrase, list[Phrase]] | None:
    """A power that is worded as an exception, with its action and conditions: "renews unless a party gives notice"."""
    match = syntax.inverted.search(sentence.text) if sentence.has(syntax.inverting) else None
    if not match:
        return None
    subject = named(sentence, match, "s", "holder", "giver", "chooser")
    action = named(sentence, match, "act", "passive", "right", "giving", "choice")
    conditions = [part for name in ("cause", "only") if (part := sentence.group(match, name).stripped())]
    kind: SubjectKind = "party" if subject.value("P") else "each"
    return Head("power", action[:0], kind, subject or action.find(syntax.agent, "s")), action, conditions


def _modal_heads(sentence: Phrase, syntax: Syntax) -> Iterator[Head]:
    floor = last_end = 0
    last_was_main = False
    matches = list(syntax.modal.finditer(sentence.text))
    for match in matches:
        modal = sentence.group(match)
        # A modal of no words, as before "bears interest", adds nothing to a "shall" just before it.
        follows_a_modal = last_end and match.start() <= last_end + (not modal.text)
        if follows_a_modal or not _is_a_word(modal, syntax):
            continue
        before = sentence[max(floor, match.start() - _REACH) : match.start()]
        before = _before_interposed(before, syntax)
        kind, subject = _subject(before, syntax)
        if before[-_ADVERBS:].has(syntax.negative_lead) and (
            later := syntax.later_subject.match(sentence.text, match.end())
        ):
            # "In no event may the Buyer": the subject stands inside the verb, and the words before it negate it.
            subject, last_was_main = sentence.group(later, "s"), True
            floor = last_end = later.end()
            kind = "party" if subject.value("P") else "same" if subject.text == "it" else "each"
            yield Head("prohibition", sentence[match.start() : floor], kind, subject)
            continue
        is_governed = False
        if floor and kind == "thing" and subject.at == before.at:  # nothing parts it from the modal before
            subject = before.find(syntax.coordinated_subject, "s")
            is_governed = not subject
        has_moved_on = (
            "," in before.text if floor else sentence.between(last_end, match.start()).has(syntax.opening_subject)
        )
        repeats_a_subordinate = kind == "same" and last_end and not last_was_main and not has_moved_on
        is_subordinate = (
            repeats_a_subordinate
            or is_governed
            or before[-_REACH // 2 :].has(syntax.subordinate)
            or syntax.subordinate_after.match(sentence.text, match.end())
            or (floor and kind != "same" and before.has(syntax.embedded))
            or (not floor and match is not matches[-1] and before.has(syntax.open_condition))
        )
        last_end, last_was_main = match.end(), not is_subordinate
        if last_was_main:
            floor = match.end()
            yield Head(match.lastgroup or "obligation", modal, kind, subject)


def _rejoined(sentence: Phrase, heads: list[Head], syntax: Syntax) -> list[Head]:
    """ "Shall, at its option, have the right to" is one modal."""
    joined = heads[:1]
    for head in heads[1:]:
        last = joined[-1]
        gap = syntax.interruption.match(sentence.text, last.modal.end)
        if gap and gap.end() == head.modal.at:
            is_denied = last.force == "prohibition"
            force = head.force if not is_denied else "prohibition" if head.force == "permission" else "exempt"
            joined[-1] = last._replace(force=force, modal=head.modal)
        else:
            joined.append(head)
    return joined


def _relative_heads(sentence: Phrase, syntax: Syntax) -> Iterator[Head]:
    """ "These are the standards which the Seller will keep" states its duty nowhere else."""
    for match in syntax.modal.finditer(sentence.text) if "which" in sentence.text else ():
        subject = sentence[: match.start()].find(syntax.relative, "s")
        is_set_off = "," in sentence.between(subject.at - len(", which "), subject.at).text
        if subject and match.lastgroup and (match.lastgroup == "obligation" or is_set_off):
            yield Head(match.lastgroup, sentence.group(match), "party", subject)


def _before_interposed(before: Phrase, syntax: Syntax) -> Phrase:
    start = 0 if "," in before.text[-_ADVERBS:] else max(len(before.text) - _ADVERBS, 0)
    match = syntax.interposed.search(before.text, start)
    return before[: match.start()] if match else before


def _is_a_word(modal: Phrase, syntax: Syntax) -> bool:
    """False for a modal's characters inside another word, as the segmentation or a person's correction has it."""
    before, after = modal.overhang()
    return bool(syntax.modal_prefix.fullmatch(before) and syntax.modal_suffix.fullmatch(after))


def _subject(before: Phrase, syntax: Syntax) -> tuple[SubjectKind, Phrase]:
    for kind, form in syntax.subjects:
        if match := form.search(before.text):
            return kind, before.group(match, "s")
    return "thing", before


def first_subject(sentence: Phrase, syntax: Syntax) -> tuple[SubjectKind, Phrase]:
    """The subject of a sentence whose first verb has no modal: "The Seller warrants this and shall ..."."""
    match = syntax.reported_subject.search(sentence.text) or syntax.opening_subject.search(sentence.text)
    if not match or sentence.has(syntax.negative_claim):
        return "thing", sentence[: len(_PAUSE.split(sentence.text[:40])[0])]
    subject = sentence.group(match, "s")
    return "party" if subject.value("P") else "each", subject


def _bare_head(sentence: Phrase, match: Match, heads: list[Head], syntax: Syntax) -> Head | None:
    act, subject = sentence.group(match, match.lastgroup or 0), sentence.group(match, "s") or sentence.group(match, "t")
    start = match.start() - len(_PAUSE.split(sentence.text[: match.start()])[-1])
    end = act.end + len(_PAUSE.split(sentence.text[act.end :])[0])
    last_part = sentence.between(end - len(_PAUSE.split(sentence.text[:end])[-1]), end + 1)
    if any(start <= head.modal.at <= end for head in heads) or sentence.between(start, end).has(syntax.modal):
        return None
    if last_part.has(syntax.not_a_statement) or sentence.between(start, act.at).has(syntax.front_condition):
        return None
    earlier = [head for head in heads if head.modal.at < start]
    if not subject and earlier:  # without a new subject or condition it only continues the duty before it
        gap = sentence.between(earlier[-1].modal.end, act.at + 2)
        if ";" not in gap.text and not gap.has(syntax.lead_opener):
            return None
    kind: SubjectKind = "pronoun" if not subject else "party" if subject.value("P") else "each"
    return Head("obligation", act[:0], kind, subject or act[:0])
