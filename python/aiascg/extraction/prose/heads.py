"""The modals that govern a sentence's main clauses, each with its subject."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from aiascg.extraction.grammar import SubjectKind, Syntax
from aiascg.extraction.phrase import Match, Phrase

# A subject is looked for this far back, in characters of the shape.
_REACH = 240
_SEGMENT_START = re.compile(r"[^,;:]*$")


@dataclass(frozen=True, slots=True)
class Head:
    """`force` is the group of `Syntax.modal` that matched. A duty with no modal has an empty `modal`."""

    force: str
    modal: Phrase
    kind: SubjectKind
    subject: Phrase


def heads_of(sentence: Phrase, syntax: Syntax) -> list[Head]:
    heads = list(_modal_heads(sentence, syntax))
    for match in syntax.bare_duty.finditer(sentence.text):
        if head := _bare_head(sentence, match, heads, syntax):
            heads = sorted([*heads, head], key=lambda head: head.modal.at)
    return heads


def inverted_head(sentence: Phrase, syntax: Syntax) -> tuple[Head, Phrase] | None:
    """A power that is worded as an exception, with its action: "renews unless a party gives notice"."""
    match = syntax.inverted.search(sentence.text)
    if not match:
        return None
    subject = sentence.group(match, "s") or sentence.group(match, "holder")
    action = sentence.group(match, "act") or sentence.group(match, "passive") or sentence.group(match, "right")
    kind: SubjectKind = "thing" if not subject else "party" if subject.value("P") else "each"
    return Head("power", action[:0], kind, subject), action


def _modal_heads(sentence: Phrase, syntax: Syntax) -> Iterator[Head]:
    floor = last_end = 0
    last_was_main = found_main = False
    for match in syntax.modal.finditer(sentence.text):
        modal = sentence.group(match)
        if not _is_a_word(modal, syntax) or (match.start() == last_end and last_end):
            continue
        before = sentence[max(floor, match.start() - _REACH) : match.start()]
        before = before[: len(before.text) - len(before.find(syntax.interposed).text)]
        kind, subject = _subject(before, syntax)
        is_subordinate = (
            before.has(syntax.subordinate)
            or syntax.subordinate_after.match(sentence.text, match.end()) is not None
            or (kind == "same" and bool(last_end) and not last_was_main and not (found_main and "," in before.text))
            or (not found_main and sentence[: match.start()].stripped().has(syntax.open_condition))
            or (
                not syntax.spaced and found_main and _SEGMENT_START.match(before.text) is not None and kind == "pronoun"
            )
        )
        last_end, last_was_main = match.end(), not is_subordinate
        if last_was_main:
            floor, found_main = match.end(), True
            yield Head(match.lastgroup or "obligation", modal, kind, subject)


def _is_a_word(modal: Phrase, syntax: Syntax) -> bool:
    """False for a modal's characters inside another word, as the segmentation or a person's correction has it."""
    before, after = modal.overhang()
    return bool(syntax.modal_prefix.fullmatch(before) and syntax.modal_suffix.fullmatch(after))


def _subject(before: Phrase, syntax: Syntax) -> tuple[SubjectKind, Phrase]:
    for kind, pattern in syntax.subjects:
        if match := pattern.search(before.text):
            return kind, before.group(match, "s")
    return "thing", before


def _bare_head(sentence: Phrase, match: Match, heads: list[Head], syntax: Syntax) -> Head | None:
    is_sequel = match.lastgroup == "sequel"
    act = sentence.group(match, match.lastgroup or 0)
    start = act.at - len(sentence.between(0, act.at).find(_SEGMENT_START).text)
    end = act.end + len(re.split("[,;:]", sentence.between(act.end, sentence.end).text)[0])
    if any(start <= head.modal.at <= end for head in heads) or sentence.between(start, end).has(syntax.modal):
        return None
    if syntax.subordinate_after.match(sentence.text, act.at) or sentence.between(start, end + 1).has(syntax.start):
        return None
    earlier = [head for head in heads if head.modal.at < start]
    if is_sequel and earlier and not sentence.between(earlier[-1].modal.end, start).has(syntax.lead_opener):
        if ";" not in sentence.between(earlier[-1].modal.end, start).text:
            return None
    if sentence.between(start, act.at).has(syntax.front_condition):
        return None
    before = sentence.between(start, act.at).stripped()
    named = re.search("P", before.text)
    if is_sequel:
        kind, subject = _subject(sentence.between(start, act.end), syntax)
        return (
            Head("obligation", act[:0], "pronoun", act[:0])
            if kind != "party"
            else Head("obligation", sentence.between(subject.end, subject.end), kind, subject)
        )
    return Head("obligation", act[:0], "party" if named else "each", before.group(named) if named else before)
