"""A contract's parties: those that it introduces, or else the roles that bear its duties."""

import re
from collections import Counter

from aiascg.codic import fold
from aiascg.extraction.outline import chinese_parties, english_parties, roles
from aiascg.extraction.outline.head import head_of
from aiascg.extraction.outline.mentions import Mention
from aiascg.model.document import Document, NamedParty

_MODAL = re.compile(r" (?:shall|must|will|may|agrees|undertakes|hereby|represents|warrants|acknowledges)\b")
_SUBJECT = re.compile(r"\b(?:[A-Z][\w&-]* ){0,2}[A-Z][\w&-]*$")
_OPENERS = re.compile(r"^(?:(?:The|Each|If|Both|Neither|Either|Then|And|When|Unless|Any|No|All|This|Such|A|An|THE) )+")
_ROLE = re.compile(rf"(?i)\b(?:{'|'.join(sorted(roles.ENGLISH, key=len, reverse=True))})\b")
_CHINESE_ROLE = re.compile(roles.CHINESE)
_CHINESE_ACTS = re.compile(r"[^,。;\n]{0,3}?(?:应|须|不得|有权|可以|负责|同意|保证|向|将|按|在|于)")
_SAMPLE = 150_000


def find_parties(document: Document) -> tuple[NamedParty, ...]:
    first = document.clauses[0]
    opening_end = first.span.end if first.kind == "preamble" else 0
    body = document.text[opening_end : opening_end + _SAMPLE] or document.text
    head = head_of(document)
    if document.language == "zh":
        mentions = chinese_parties.introduced(head, opening_end)
        _add_chinese_roles(mentions, body)
    else:
        mentions = english_parties.introduced(head)
        _add_english_subjects(mentions, body, document.text)
    return _settled(mentions, body)


def _settled(mentions: list[Mention], body: str) -> tuple[NamedParty, ...]:
    """An alias that two parties share names neither."""
    holders = Counter(alias.lower() for mention in mentions for alias in set(mention.aliases))
    parties = []
    for mention in mentions:
        own = {alias.lower(): _as_used(alias, body) for alias in mention.aliases if holders[alias.lower()] == 1}
        aliases = sorted(own.values(), key=body.count, reverse=True) or [mention.name or mention.aliases[0]]
        party = NamedParty(mention.name, tuple(aliases), mention.span)
        if not any(party.aliases == other.aliases for other in parties):
            parties.append(party)
    return tuple(parties)


def _as_used(alias: str, body: str) -> str:
    """A form's "LENDER:" is "Lender" in its clauses."""
    return max((alias, alias.title()), key=body.count) if alias.isupper() else alias


def _add_chinese_roles(mentions: list[Mention], body: str) -> None:
    form = fold(body)
    known = {fold(alias) for mention in mentions for alias in mention.aliases}
    used = Counter(body[match.start() : match.end()] for match in _CHINESE_ROLE.finditer(form))
    acting = {match[0] for match in _CHINESE_ROLE.finditer(form) if _CHINESE_ACTS.match(form, match.end())}
    if len(mentions) >= 2:
        return
    unknown = [role for role in used if fold(role) not in known]
    lettered = sorted(
        (role for role in unknown if role[0] in roles.LETTERS), key=lambda role: roles.LETTERS.index(role[0])
    )
    others = [role for role in unknown if role not in lettered and (fold(role) in acting or role.endswith("方"))]
    others.sort(key=lambda role: (fold(role) not in acting, -used[role]))
    chosen = lettered + others[: max(0, 2 - len(mentions) - len(lettered))]
    mentions += [
        Mention(None, None, [role])
        for role in sorted(chosen, key=lambda role: role not in lettered and body.index(role) + 1)
    ]


def _subjects(body: str) -> Counter[str]:
    subjects: Counter[str] = Counter()
    for modal in _MODAL.finditer(body):
        before = body[max(0, modal.start() - 50) : modal.start()]
        last = before.rpartition(" ")[2]
        if match := _SUBJECT.search(before) if last[:1].isupper() or "\n" in last else None:
            subjects[_OPENERS.sub("", match[0])] += 1
        elif last in roles.ENGLISH:
            subjects[last] += 1
    return subjects


def _add_english_subjects(mentions: list[Mention], body: str, text: str) -> None:
    subjects = _subjects(body)
    known = {alias.lower() for mention in mentions for alias in mention.aliases}
    for subject, times in subjects.most_common(8):
        owners = [one for one in mentions if one.name and _shortens(subject, one.name)]
        if subject.lower() not in known and len(owners) == 1 and (not owners[0].aliases or times >= 5):
            owners[0].aliases.append(subject)
            known.add(subject.lower())
    for mention in mentions:
        if mention.name and not mention.aliases and mention.name.lower() in roles.ENGLISH:
            mention.name, mention.aliases = None, [mention.name]
            known.add(mention.aliases[0].lower())
    if sum(bool(mention.aliases) for mention in mentions) >= 2:
        return
    for role in _roles(subjects, body):
        if role.lower() in known or (
            sum(bool(mention.aliases) for mention in mentions) >= 2 and subjects[role] < 1 + bool(known) * 99
        ):
            continue
        defined = re.search(rf"""["“]{re.escape(role)}["”] (?:means|shall mean|is) (?:the )?""", text)
        named = english_parties.name_at(text, defined.end()) if defined else None
        same = next(
            (
                one
                for one in mentions
                if named and named.name and one.name and _shortens(named.name.split()[0], one.name)
            ),
            None,
        )
        if same:
            same.aliases.append(role)
        elif len(mentions) < 2 or not any(mention.name for mention in mentions) or subjects[role] >= 3:
            mentions.append(Mention(named.name, named.span, [role]) if named else Mention(None, None, [role]))


def _roles(subjects: Counter[str], body: str) -> list[str]:
    """Those that bear duties, in the order in which they appear, and then those that are only named."""
    mentioned: dict[str, Counter[str]] = {}
    for match in _ROLE.finditer(body, 0, 20_000):
        mentioned.setdefault(match[0].lower(), Counter())[match[0]] += 1
    most = max(subjects.values(), default=0)
    bearers: dict[str, str] = {}
    for subject, times in subjects.items():
        is_role = subject.lower() in roles.ENGLISH
        is_actor = re.fullmatch(r"(?:[A-Z]\w+ )?[A-Z]\w+(?:er|or|ee|ant|ist)", subject) and not re.search(
            r"(?i)order|offer|letter|matter|transfer|fee|waiver|water|paper|number|power|error|guarantee|either|other|ber$",
            subject,
        )
        if (
            is_role
            or is_actor
            or (times >= 5 and not re.search(r"(?i)part(?:y|ies)|agreement|contract|products?|it|you|we", subject))
        ) and 8 * times >= most:
            bearers.setdefault(subject.lower(), subject)
    named = sorted(mentioned, key=lambda role: -mentioned[role].total())
    spelt = {role: mentioned[role].most_common(1)[0][0] for role in named if role not in bearers}
    others = [
        role for role in spelt.values() if role[0].isupper() or role not in ("company", "bank", "principal", "agent")
    ]
    return [*bearers.values(), *others]


def _shortens(short: str, name: str) -> bool:
    words = re.findall(r"[\w&-]+", name.lower().removeprefix("the "))
    initials = "".join(word[0] for word in words)
    parts = short.lower().split()
    return parts == words[: len(parts)] or (len(short) > 1 and short.isupper() and initials.startswith(short.lower()))
