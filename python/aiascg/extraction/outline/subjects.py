"""Parties as the clauses use them: whoever shall, must or may."""

import re
from collections import Counter

from aiascg.codic import fold
from aiascg.extraction.outline import roles
from aiascg.extraction.outline.mentions import Mention
from aiascg.extraction.outline.names import is_role, name_at, shortens
from aiascg.model.patterns import english, pattern

_MODAL = pattern(r" (?:shall|must|will|may|agrees|undertakes|hereby|represents|warrants|acknowledges)\b")
_SUBJECT = pattern(r"\b(?:[A-Z][\w&-]* ){0,2}[A-Z][\w&-]*(?:\.com)?$")
_OPENERS = pattern(r"(?i)^(?:(?:the|each|if|both|neither|either|then|and|when|unless|any|no|all|such|an?) )+(?=\S)")
_ACTOR = pattern(r"(?:[A-Z]\w+ )?[A-Z]\w+(?:er|or|ee|ant|ist)")
_NOBODY = pattern(
    r"(?i)\b(?:part(?:y|ies)|agreement|contract|products?|services?|goods|information|it|you|we|there|this|m?nda|fee"
    r"|order|offer|letter|matter|transfer|waiver|water|paper|number|power|error|guarantee|n?either|other|term|\w+ber"
    r"|form|software|(?!corpor|found|associ)\w+(?:tion|ment))$"
)
_ROLE = english(rf"\b(?:{roles.ENGLISH})\b")
_EVERYDAY_WORDS = ("company", "bank", "principal", "agent", "executive", "owner", "holder", "author")
_EXTRACT = 3_000
_CHINESE_ROLE = pattern(roles.CHINESE)
_CHINESE_ACTS = pattern(r"[^,。;\n]{0,3}?(?:应|须|不得|有权|可以|负责|同意|保证|向|将|按|在|于)")


def add_english_subjects(mentions: list[Mention], body: str, text: str) -> None:
    subjects = _subjects(body)
    known = {alias.lower() for mention in mentions for alias in mention.aliases}
    for subject, times in subjects.most_common(8):  # a short name that the contract never declares
        owners = [one for one in mentions if one.name and shortens(subject, one.name)]
        if subject.lower() not in known and len(owners) == 1 and (not owners[0].aliases or times >= 3):
            owners[0].aliases.append(subject)
            known.add(subject.lower())
    introduced = bool(mentions)
    for role in _roles(subjects, body) if sum(bool(one.aliases) for one in mentions) < 2 else ():
        if role.lower() in known:
            continue
        defined = re.search(rf"""["“]{re.escape(role)}["”] (?:means|shall mean|is) (?:the )?""", text)
        named = name_at(text, defined.end()) if defined else None
        first_word = named.name.split()[0] if named and named.name else None
        same = next((one for one in mentions if one.name and first_word and shortens(first_word, one.name)), None)
        unmatched = sum(bool(one.aliases) for one in mentions) < 2 and subjects[role] >= 3
        if same:
            same.aliases.append(role)
        elif len(mentions) < 2 or unmatched or (not introduced and subjects[role]):
            mentions.append(Mention(named.name, named.span, [role]) if named else Mention(None, None, [role]))


def _subjects(body: str) -> Counter[str]:
    subjects: Counter[str] = Counter()
    for modal in _MODAL.finditer(body):
        before = body[max(0, modal.start() - 50) : modal.start()]
        last = before.replace("\n", " ").rpartition(" ")[2]
        if last[:1].isupper() and (match := _SUBJECT.search(before)):
            subjects[_OPENERS.sub("", match[0])] += 1
        elif is_role(last):
            subjects[last] += 1
    return subjects


def _roles(subjects: Counter[str], body: str) -> list[str]:
    """Those that bear duties, in the order in which they appear, and then those that are only named."""
    most = max(subjects.values(), default=0)
    bearers: dict[str, str] = {}
    for subject, times in subjects.items():
        defined = f'"{subject}"' in body or f"“{subject}”" in body
        acts = (_ACTOR.fullmatch(subject) or times >= (2 if defined else 5)) and not _NOBODY.search(subject)
        if (is_role(subject) or acts) and 8 * times >= most:
            bearers.setdefault(subject.lower(), subject)
    sample = body[:20_000]
    spellings = Counter(sample[match.start() : match.end()] for match in _ROLE.finditer(fold(sample)))
    named: dict[str, str] = {}
    for spelling, times in spellings.most_common():
        stands_out = times >= 3 and spelling[0].isupper()
        in_an_extract = len(body) < _EXTRACT and spelling not in _EVERYDAY_WORDS and (bearers or spelling[0].isupper())
        if spelling.lower() not in bearers and (stands_out or in_an_extract):
            named.setdefault(spelling.lower(), spelling)
    return [*bearers.values(), *named.values()]


def add_chinese_subjects(mentions: list[Mention], body: str) -> None:
    if len(mentions) >= 2:
        return
    form = fold(body)
    known = {fold(alias) for mention in mentions for alias in mention.aliases}
    matches = [match for match in _CHINESE_ROLE.finditer(form) if match[0] not in known]
    spelt = {match[0]: body[match.start() : match.end()] for match in matches}
    used = Counter(match[0] for match in matches)
    acting = {match[0] for match in matches if _CHINESE_ACTS.match(form, match.end())}
    lettered = [letter + "方" for letter in roles.LETTERS if letter + "方" in used]
    others = [role for role in used if role not in lettered and (role in acting or role.endswith(("方", "人")))]
    likeliest = sorted(others, key=lambda role: (role not in acting, -used[role]))
    chosen = likeliest[: max(0, 2 - len(mentions) - len(lettered))]
    mentions += [Mention(None, None, [spelt[role]]) for role in (*lettered, *(one for one in others if one in chosen))]
