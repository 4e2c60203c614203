"""Parties as an English contract introduces them: between Acme Ltd, a company of Leeds (the "Seller"), and ..."""

import re
from collections.abc import Iterator
from itertools import islice

from aiascg.extraction.outline import roles
from aiascg.extraction.outline.head import KINDS
from aiascg.extraction.outline.mentions import Mention
from aiascg.extraction.outline.names import CALLED, NAME, aliases_in, is_organisation, is_role, name_at
from aiascg.model.patterns import pattern
from aiascg.model.text import Span

_BETWEEN = pattern(
    r"(?i:\b(?:between|among(?:st)?|parties(?= ?(?::|\n|\(1\))))\b)|\b(?:made|into|\d{4}|\)),? by(?! and)\b"
)
_BEFORE_A_NAME = pattern(
    r"(?:[\s:,;_-]|\(?(?:\d|[a-cA-C]|i{1,3})[.)](?=\s)|(?i:and|the following parties|on the one hand)\b"
    r"|the (?=[A-Z])){0,200}+"
)
_BRACKET = r"\((?:[^()]|\([^()]{0,80}\)){1,320}+\)"
_QUOTED = r"""["“][^"”\n]{1,40}["”](?: or (?:the )?["“][^"”\n]{1,40}["”])?"""
_NO_HEADING = r"(?!(?i:preamble|recitals?|whereas|witnesseth|background|address|and)\b)"
_EVENT = pattern(
    rf"""(?P<alias>{_BRACKET}|{CALLED}[ ,:]+(?:the )?(?:{_QUOTED}|[A-Z][\w-]*(?: {_NO_HEADING}[A-Z][\w-]*){{0,2}}))"""
    r"|,? as (?:the )?(?P<capacity>[A-Z][a-z]+(?: [A-Z][a-z]+)?)\b(?=[,.\n]| +and)"
    r"|(?P<conjunction>\b(?:and|AND|And|in favou?r of|agreement with)\b)|(?P<pause>[;,\n]|(?=\(\d\) ))"
    r"|(?P<stop>\b(?:WHEREAS|Whereas|RECITALS?|Recitals|WITNESSETH|W I T N|R E C I|BACKGROUND|Background|AGREED"
    r"|NOW,? THEREFORE|agrees? as follows|(?:This|THIS) [A-Z])"
    r"""|(?:(?<=[)"”])|(?<=[a-z]{5})|(?<=\d))\.(?=\s+(?!(?i:and|hereinafter)\b|\(?\d[.)])[A-Z]))"""
)
_DESCRIBED = pattern(
    r"""(?i)[ ,]*(?:(?:is )?an? \b|\((?:the |herein|["“'‘])|(?:having|whose|located|with (?:its|offices|an?)"""
    r"|hereinafter|d/?b/?a|[af]/k/a|residing|doing business)\b|of [\d\[])"
)
# The sentence has left its list of parties, as in: ("Buyer"), sets out the terms...
_GOES_ON = pattern(
    r",? +(?!(?:an?|and|with|having|whose|which|who|located|of|in|on|as|at|for|the|its|acting|represented|duly|by"
    r"|hereby(?= confirm)|confirms?|herein\w*|organi[sz]ed|incorporated|together|each|or)\b)[a-z]+ "
)
_FIELD = pattern(
    r"(?<!\w)(?<!\bto )(?<!\bTo )(?<!\bthe )(?<!\bof )(?<!\bby )"
    rf"(?:(?:The|THE) )?(?=[A-Z])(?P<role>(?i:{roles.ENGLISH}))"
    r"(?P<note> ?\([^()\n]{1,60}\))? ?[:|][ \t_]*+(?:\n\s{0,9}(?![^\n]*:))?"
)
_MEANS = pattern(r"""["“]([A-Z][^"“”\n]{1,30})["”] (?:means|shall mean|is) (?:the )?""")
_THEN_CALLED = pattern(rf" ?({_BRACKET})")
_GIVEN_AN_ALIAS = pattern(rf"[^()\n]{{0,200}}?(?P<marker>{_BRACKET}|{CALLED}[ ,:]+(?:the )?{_QUOTED})")
_LONGEST_INTRODUCTION = 3_000
_MOST_ATTEMPTS = 12


def introduced(head: str) -> list[Mention]:
    """The fullest of the ways in which the opening names the parties; of equals, the first."""
    starts = [match.end() for match in islice(_BETWEEN.finditer(head), _MOST_ATTEMPTS)]
    best = max([_fields(head), *(_Introduction(head, start).parties() for start in starts)], key=_fullness)
    if _fullness(best) < 6:
        scattered = list(islice(_companies(head), 8))
        starts = [one.span.start for one in scattered[:3] if one.span]
        attempts = [best, *(_Introduction(head, start).parties() for start in starts), scattered, _defined(head)]
        best = max(attempts, key=_fullness)
    return best if _fullness(best) >= 2 else []


def _fullness(mentions: list[Mention]) -> int:
    return sum(sorted((bool(one.name) + 2 * bool(one.aliases) for one in mentions), reverse=True)[:2])


def _defined(head: str) -> list[Mention]:
    """As in: "Supplier" means Acme Ltd."""
    found = ((match[1], name_at(head, match.end(), alone=True)) for match in _MEANS.finditer(head))
    companies = [(alias, one) for alias, one in found if one and is_organisation(one.name or "")]
    return [Mention(one.name, one.span, [alias]) for alias, one in companies][:2]


def _companies(head: str) -> Iterator[Mention]:
    """Those that are named and given an alias, with no "between" before them."""
    seen: set[str] = set()
    position = 0
    while match := NAME.search(head, position, 4_000):
        position = match.end()
        heading = re.match(rf"(?i).*\b(?:{KINDS}) +(?=\w+ \w)", match[0])
        mention = name_at(head, match.start() + (heading.end() if heading else 0))
        if mention is None or mention.span is None:
            continue
        role = _THEN_CALLED.match(head, mention.span.end)
        is_a_person = role and 0 < (mention.name or "").count(" ") < 4 and any(map(is_role, aliases_in(role[1])))
        if not (is_a_person or is_organisation(mention.name or "")):
            continue
        called = _GIVEN_AN_ALIAS.match(head, mention.span.end)
        near = called and (called.start("marker") < mention.span.end + 4 or _DESCRIBED.match(head, mention.span.end))
        if called and near and (aliases := aliases_in(called["marker"])) and not seen & set(aliases):
            seen.update(aliases)
            mention.aliases, position = aliases, called.end()
            yield mention


class _Introduction:
    """A list of parties, each a name, then what describes it, then its aliases."""

    def __init__(self, head: str, start: int) -> None:
        self.head = head
        self.end = start + _LONGEST_INTRODUCTION
        self.position = self._name_start(start)
        self.mentions: list[Mention] = []
        self.just_called = False  # the last thing read was an alias
        self.awaits_party = False  # an "and" has come since, with no name after it
        self._begin(name_at(head, self.position) or Mention(None))

    def parties(self) -> list[Mention]:
        while (event := _EVENT.search(self.head, self.position, self.end)) and not event["stop"]:
            self.position = event.end() + (not event[0]) * len("(1)")
            if event["alias"] or event["capacity"]:
                self._call([event["capacity"]] if event["capacity"] else self._aliases(event[0]))
                if self.just_called and len(self.mentions) > 1 and _GOES_ON.match(self.head, self.position):
                    break
            elif not self._next_party(event) and event[0] == "\n" and self._is_complete():
                break
        return [mention for mention in self.mentions if mention.name or mention.aliases]

    def _aliases(self, marker: str) -> list[str]:
        """A bare word in brackets that never comes again is part of an address, as in Halle (Saale)."""
        is_bare = re.fullmatch(r"\([A-Z][a-z]+\)", marker)
        return [alias for alias in aliases_in(marker) if not is_bare or is_role(alias) or self.head.count(alias) > 1]

    def _name_start(self, position: int) -> int:
        match = _BEFORE_A_NAME.match(self.head, position)
        return match.end() if match else position

    def _begin(self, mention: Mention) -> None:
        self.mentions.append(mention)
        self.position = mention.span.end if mention.span else self.position
        self.just_called = self.awaits_party = False

    def _is_complete(self) -> bool:
        goes_on = re.match(r"\s*(?:(?i:and)\b|\(\d\))", self.head[self.position : self.position + 40])
        return len(self.mentions) > 1 and bool(self.mentions[-1].aliases) and not (self.awaits_party or goes_on)

    def _call(self, aliases: list[str]) -> None:
        current = self.mentions[-1]
        aliases = [alias for alias in aliases if not any(alias in earlier.aliases for earlier in self.mentions[:-1])]
        if aliases and current.aliases and self.awaits_party:
            if any(map(is_role, aliases)):  # its name is a blank, or is given elsewhere
                self._begin(Mention(None, None, aliases))
        elif not (current.aliases and len(self.mentions) > 1 and not self.just_called) or any(map(is_role, aliases)):
            current.aliases += [alias for alias in aliases if alias not in current.aliases]
        self.just_called = bool(aliases)

    def _next_party(self, event: re.Match[str]) -> bool:
        current, is_and = self.mentions[-1], bool(event["conjunction"])
        self.awaits_party = self.awaits_party or (
            is_and and (self.just_called or (len(self.mentions) == 1 and event[0] != "and"))
        )
        following = name_at(self.head, self._name_start(self.position), alone=is_and)
        if following is None or following.span is None or following.name is None:
            return False
        described = _DESCRIBED.match(self.head, following.span.end)
        second = is_and and len(self.mentions) == 1
        adjacent = current.span is not None and not self.head[current.span.end : event.start()].strip(" ,\n")
        after_alias = self.just_called and not self.head[: event.start()].rstrip(" ,;\n")[-1:].isalnum()
        if event[0] == "\n" and adjacent and current.span and _completes(current.name or "", following.name):
            current.name = f"{current.name} {following.name}"
            current.span, self.position = Span(current.span.start, following.span.end), following.span.end
            return True
        if is_organisation(following.name):
            fits = bool(described) or is_and or after_alias or (adjacent and is_organisation(current.name or ""))
        else:
            a_person = described is not None and (after_alias or (second and "a" in described[0].split()))
            fits = a_person or (second and (adjacent or self.just_called))
        known = {one.lower() for old in self.mentions for one in (old.name or "", *old.aliases)}
        if fits and following.name.lower() not in known:
            self._begin(following)
            return True
        return False


def _completes(name: str, next_line: str) -> bool:
    return not is_organisation(name) and is_organisation(next_line) and len(next_line.split()) <= 2


def _fields(head: str) -> list[Mention]:
    """As in a form: "Lender: Compass Bank"."""
    mentions: dict[str, Mention] = {}
    for field in _FIELD.finditer(head):
        role = field["role"]
        if role.lower() not in mentions:
            mention = name_at(head, field.end(), alone=True) or Mention(None)
            called = _THEN_CALLED.match(head, mention.span.end) if mention.span else None
            mention.aliases = [role, *aliases_in(field["note"] or ""), *aliases_in(called[1] if called else "")]
            mentions[role.lower()] = mention
    return list(mentions.values()) if len(mentions) > 1 else []
