"""Parties as an English contract introduces them: between Acme Ltd, a company of Leeds (the "Seller"), and ..."""

import re
from collections.abc import Iterator

from aiascg.extraction.outline import roles
from aiascg.extraction.outline.head import tidy
from aiascg.extraction.outline.mentions import Mention
from aiascg.extraction.outline.titles import KINDS
from aiascg.model.text import Span

_FORM = (
    r"(?i:inc|incorporated|corp|corporation|co|company|l\.?l\.?c|l\.?l\.?p|l\.?p|ltd|limited|p\.?l\.?c|n\.?a|s\.?a\.?[sru]?\.?l?"
    r"|s\.?p\.?a|s\.?r\.?l|s\.?l|[bnc]\.?v|a\.?[gbs]|a/s|gmbh|kg|oyj?|pte|pty|pvt|k\.?k|sdn|bhd|ltda|ulc|p\.?c|aps|asa|se"
    r"|national association)(?![\w-])"
)
_ENDS_IN_FORM = re.compile(rf"\b(?:{_FORM}|(?i:bank|trust|fund|university|group|partners|foundation|association))\.?$")
_NOT_A_WORD_OF_A_NAME = (
    r"(?!(?i:and|an?|whereas|recitals?|witnesseth|dated?|this|with|having|located|whose|as|hereinafter|herein|effective|address"
    r"|between|by|is|table|organized|with|of|on)\b(?![.&-]))"
)
_WORD = (
    rf"{_NOT_A_WORD_OF_A_NAME}(?:[A-ZÀ-Þ]|[a-z]{{1,4}}-?[A-Z\d]|\d+[A-Za-z]|\w+(?=\.com))(?:[\w'’&/!+@-]|\.(?=\w))*+"
)
_DOT = r"(?:(?<=\b[A-Z])\.|(?<=\b(?i:co|st|mr|ms|dr|jr))\.|(?<=\b(?i:inc|ltd|pte|pty|pvt|sdn|bhd|mfg))\.|(?<=\b(?i:corp|bros))\.|(?<=\.[a-z])\.)?"
_GAP = r"[ \t]{1,4}"
_NEXT = (
    rf"{_GAP}(?:(?:&|-|(?i:of(?: the)?)|de|du|van|von|der|la|for|\([A-Z][\w .]{{1,20}}\)){_GAP})?(?:{_WORD}|\d{{1,4}}(?=,? {_FORM}))"
    rf"|,?[ \t]{{0,4}}(?<![\w]){_FORM}(?<!company)(?<!corporation)|,{_GAP}(?=(?:[A-Z][\w-]+,? ){{1,2}}& )(?:{_WORD})"
)
_NAME = re.compile(rf"(?:(?:The|THE){_GAP})?{_WORD}{_DOT}(?:(?:{_NEXT}){_DOT}){{0,12}}")
_JOINED = re.compile(rf"{_GAP}(?i:and){_GAP}(?={_WORD})")
_PLACE_AFTER = re.compile(rf"(?<=\S)(?:{_GAP}(?i:of) .*)$")
_BETWEEN = re.compile(r"(?i)\b(?:between|among(?:st)?|(?:made|entered into) by(?! and)|parties(?= ?(?::|\n)))\b")
_BEFORE_A_NAME = re.compile(
    r"(?:[\s:,;_-]|\(?(?:\d|[a-cA-C]|i{1,3})[.)](?=\s)|(?i:and|the following parties|on the one hand)\b|the (?=[A-Z]))*+"
)
_BRACKET = r"\((?:[^()]|\([^()]{0,80}\)){1,320}\)"
_CALLED = r"(?i:(?:herein(?:after)?|hereafter)(?: (?:collectively|sometimes|also|individually))?(?: (?:called|referred to(?: as)?|known as|designated(?: as)?))?|referred to (?:herein |in this \w+ )?as|called)"
_EVENT = re.compile(
    rf"""(?P<bracket>{_BRACKET})|(?P<called>{_CALLED}[ ,:]+(?:the )?(?:["“][^"”\n]{{1,40}}["”]|[A-Z][\w-]*(?: [A-Z][\w-]*){{0,2}}))"""
    r"|,? as (?:the )?(?P<capacity>[A-Z][a-z]+(?: [A-Z][a-z]+)?)\b(?=[,.\n]| and)"
    r"|(?P<joint>\b(?:and|AND|And)\b|;|\n)"
    r"|(?P<stop>\b(?:WHEREAS|Whereas|RECITALS?|Recitals|WITNESSETH|W I T N|BACKGROUND|Background|NOW,? THEREFORE|agrees? as follows)\b"
    r"""|(?:(?<=[)"”])|(?<=[a-z]{5})|(?<=\d))\.(?=\s+(?!and\b|AND\b|And\b|\(?\d[.)])[A-Z]))"""
)
_DESCRIBED = re.compile(
    r"""(?i)[ ,]*(?:an? \b|\((?:the |hereinafter|["“])|(?:having|whose|located|with (?:its|offices|an?)|hereinafter)\b)"""
)
_QUOTED = re.compile(r"""["“]\s?([^"“”()]{1,50}?)[\s,.]*(?:["”]|''|(?=\)$))|(?<!\w)['‘]([^'‘’]{1,40})['’]""")
_UNQUOTED = re.compile(rf"\(?\s*(?:{_CALLED}[ ,:]+)?(?:the )?([A-Z][\w&.-]*(?: [A-Z][\w&.-]*){{0,2}})\s*\)?")
_NOT_AN_ALIAS = re.compile(
    rf"(?i)(?:.*\b(?:{KINDS}|dates?|term|products?|territory|act|services|usa|u\.s\.a?\.?|prc)|(?:\w+ )?parties|party|we|us|you|your|our)"
)
_TOGETHER = re.compile(r"(?i)\b(?:and,? )?(?:together|collectively|jointly)\b(?! with (?:its|their|any|all))")
_FIELD = re.compile(
    r"(?m)(?:^|(?<=  )|(?<=\| ))[ \t]*(?:(?:The|THE) )?(?P<role>[A-Z]\w+(?: [A-Z]\w*)?)(?P<note> ?\([^()\n]{1,60}\))? ?[:|][ \t_]*"
)
_LONGEST_INTRODUCTION = 2_500
_MOST_ATTEMPTS = 12


def introduced(head: str) -> list[Mention]:
    """The fullest of the ways in which the opening names the parties; of equals, the first."""
    starts = [match.end() for match in _BETWEEN.finditer(head)][:_MOST_ATTEMPTS]
    attempts = [_fields(head), *(_listed(head, start) for start in starts)]
    attempts += [_listed(head, start) for start in _unannounced(head)]

    def fullness(mentions: list[Mention]) -> int:
        return sum(sorted((bool(one.name) + 2 * bool(one.aliases) for one in mentions), reverse=True)[:2])

    best = max(attempts, key=fullness)
    return best if fullness(best) >= 2 else []


def is_organisation(name: str) -> bool:
    return " " in name and bool(_ENDS_IN_FORM.search(name))


def name_at(text: str, position: int) -> Mention | None:
    match = _NAME.match(text, position)
    if match is None:
        return None
    end = match.end()
    if not _ENDS_IN_FORM.search(match[0]) and (joined := _JOINED.match(text, end)):
        rest = _NAME.match(text, joined.end())  # "Marks and Spencer plc", if another party follows
        if (
            rest
            and is_organisation(rest[0])
            and re.search(
                r"(?i)[),;]\s+and\s+(?!each|coll|toge)[A-Z]", text[rest.end() : rest.end() + 400].split(". ")[0] + ". "
            )
        ):
            end = rest.end()
    if inner := re.search(
        rf"(?i:\b(?:inc|ltd|llc|limited|corp|plc)\b\.?)(?= +(?!{_FORM})(?:of|OF|[A-Z\d]))", text[position:end]
    ):
        end = position + inner.end()
    name = tidy(text[position:end])
    return (
        None
        if _NOT_AN_ALIAS.fullmatch(name) and not name.lower().endswith(("services", "products", "usa"))
        else Mention(name, Span(position, end))
    )


def _unannounced(head: str) -> Iterator[int]:
    """Where a company is named and given an alias, with no "between" before it."""
    found = 0
    for match in _NAME.finditer(head, 0, 3_000):
        if found < 3 and is_organisation(match[0]) and _DESCRIBED.match(head, match.end()):
            found += 1
            heading = re.match(rf"(?i).*\b(?:{KINDS}) +(?=\w+ \w)", match[0])
            yield match.start() + (heading.end() if heading else 0)


def _skip(head: str, position: int) -> int:
    match = _BEFORE_A_NAME.match(head, position)
    return match.end() if match else position


def _listed(head: str, start: int) -> list[Mention]:
    position = _skip(head, start)
    mentions = [name_at(head, position) or Mention(None)]
    position = mentions[0].span.end if mentions[0].span else position
    just_called = joined = False
    while event := _EVENT.search(head, position, start + _LONGEST_INTRODUCTION):
        current, position = mentions[-1], event.end()
        if event["stop"]:
            break
        if not event["joint"]:
            aliases = [event["capacity"]] if event["capacity"] else _aliases(event[0])
            if aliases and current.aliases and joined:  # a party whose name is blank, or is given elsewhere
                if any(alias.lower() in roles.ENGLISH for alias in aliases):
                    mentions.append(Mention(None, None, aliases))
            else:
                current.aliases += [alias for alias in aliases if alias not in current.aliases]
            just_called, joined = bool(aliases), joined and not aliases
            if not (just_called and head[position : position + 1] == ","):
                continue
        joined = joined or (just_called and (event["joint"] or "").lower() == "and")
        following = name_at(head, _skip(head, position))
        if following and following.span and following.name:
            described = _DESCRIBED.match(head, following.span.end)
            adjacent = current.span is not None and not head[current.span.end : event.start()].strip(" ,\n")
            is_and = (event["joint"] or "").lower() == "and"
            if (
                (is_organisation(following.name) and (described or is_and))
                or (just_called and (described or (is_and and len(mentions) == 1)))
                or (
                    is_and
                    and len(mentions) == 1
                    and (
                        adjacent
                        or (described and "an" not in described[0][:0] and re.match(r"[ ,]*an? ", described[0]))
                    )
                )
            ):
                if not any(following.name in (old.name, *old.aliases) for old in mentions):
                    mentions.append(following)
                    position, just_called, joined = following.span.end, False, False
                    continue
        if event["joint"] == "\n" and len(mentions) > 1 and current.aliases and not joined:
            break
    return [mention for mention in mentions if mention.name or mention.aliases]


def _aliases(marker: str) -> list[str]:
    marker = tidy(marker)
    first_quote = re.search('["“]', marker)
    if (together := _TOGETHER.search(marker)) and first_quote and first_quote.start() < together.start():
        marker = marker[: together.start()]
    found = [match[1] or match[2] for match in _QUOTED.finditer(marker)]
    if not found and (bare := _UNQUOTED.fullmatch(marker)):
        found = [bare[1].rstrip(".")]
    found = [re.sub(r"^(?:the|The|THE) ", "", alias) for alias in found]
    return [alias for alias in found if not _NOT_AN_ALIAS.fullmatch(alias) and any(map(str.isalpha, alias))]


def _fields(head: str) -> list[Mention]:
    """As in a form: "Lender: Compass Bank"."""
    mentions: dict[str, Mention] = {}
    for field in _FIELD.finditer(head):
        role = field["role"]
        if role.lower() in roles.ENGLISH and role.lower() not in mentions:
            mention = name_at(head, field.end()) or Mention(None)
            called = re.compile(rf" ?({_BRACKET})").match(head, mention.span.end) if mention.span else None
            mention.aliases = [role, *_aliases((field["note"] or "").strip()), *(_aliases(called[1]) if called else [])]
            mentions[role.lower()] = mention
    return list(mentions.values()) if len(mentions) > 1 else []
