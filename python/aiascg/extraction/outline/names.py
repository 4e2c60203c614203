"""Names and aliases in English text."""

import re

from aiascg.extraction.outline import roles
from aiascg.extraction.outline.head import KINDS, tidy
from aiascg.extraction.outline.mentions import Mention
from aiascg.model.patterns import pattern
from aiascg.model.text import Span

_FORM = (
    r"(?:(?i:inc|corp|co|l\.?l\.?c|l\.?l\.?p|l\.?p|ltd|p\.?l\.?c|gmbh|oyj?|pte|pty|pvt|sdn|bhd"
    r"|ltda|ulc|aps|national association|s\.[aà]\.?[sru]?\.?l?|s\.p\.a|s\.r\.l|[bnc]\.v|a\.s|s\.l|k\.k)"
    r"|Incorporated|INCORPORATED|Limited|LIMITED|(?i:r\.l)|N\.?A|SA[SR]?L?|SpA|[BNC]V|A\.?[GB]|A/?S|ASA|KG|KK"
    r"|P\.?C|SE|[MN]\.D|Ph\.D|Jr)(?![\w-])"
)
_BODY = r"(?i:company|corporation|bank|trust|fund|university|group|partners(?:hip)?|foundation|association|institute)"
_ORGANISATION = pattern(rf"^(?:[OCP]?JSC|OOO|PT) |\b(?:{_FORM}|{_BODY}(?: (?i:of) [\w ]{{1,30}})?)\.?$")
_NOT_IN_A_NAME = (
    r"(?i:and|an?|if|when|unless|whereas|recitals?|witnesseth|dated?|this|with|having|located|whose|as"
    r"|herein(?:after)?|effective"
    r"|address|between|by|is|table|organi[sz]ed|of|on|d/?b/?a|name|title|attention|tel|telephone|attest|r e c i"
    r"|w i t n)(?![\w.&-])"
)
_WORD = (
    rf"(?!{_NOT_IN_A_NAME})(?:[A-ZÀ-Þ]|[a-z]{{1,4}}-?[A-Z\d]|\d{{1,4}}[A-Za-z]|\w{{1,30}}(?=\.com)"
    r"|(?:[a-z]\.){2,5}(?= [A-Z])|\d{1,4}(?= {1,2}(?:[A-Z][\w&]*,? {1,2}){1,3}(?i:inc|llc|ltd|corp|limited)\b))"
    r"(?:[\w'’&/!+@-]|\.(?=\w))*+"
)
_DOT = (
    r"(?:(?:(?<=\b[A-Z])|(?<=\.[a-z])|(?<=\b(?i:co|st|mr|ms|dr|jr))|(?<=\b(?i:inc|ltd|pte|pty|pvt|sdn|bhd|mfg))"
    r"|(?<=\b(?i:corp|bros|ltda)))\.)?"
)
_GAP = r"[ \t]{1,4}"
_LINK = rf"(?:&|-|(?i:of(?: the)?)|ON|On|d[aeou]|van|von|und|et|der|la|for|\([A-Z][\w .]{{1,20}}\)){_GAP}"
_NEXT = (
    rf"{_GAP}(?:{_LINK})?(?:{_WORD}|\d{{1,4}}(?=,? {_FORM}))|,?[ \t]{{0,4}}(?<!\w){_FORM}"
    rf"|,{_GAP}(?=(?:[A-Z][\w-]+,? ){{1,2}}& |[A-Z]\w+, {_FORM}){_WORD}|{_GAP}and{_GAP}(?:Company|Co|Sons)\b"
)
NAME = pattern(rf"(?<![\w'’.-])(?:(?:The|THE){_GAP})?{_WORD}{_DOT}(?:(?:{_NEXT}){_DOT}){{0,12}}")
_AND = pattern(rf"{_GAP}(?i:and){_GAP}")
_ANOTHER_FOLLOWS = pattern(r"[^\n]{0,400}?[),;]\s+(?i:and)\s+[A-Z]")
_PAST_ITS_FORM = pattern(
    rf"(?i:\b(?:inc|ltd|llc|limited|corp|plc|a/s|gmbh)\b\.?)(?= +(?!{_FORM}|&|(?i:partner|liability))\S)"
)
CALLED = (
    r"(?i:(?:herein(?:after)?|hereafter)(?: (?:collectively|sometimes|also|individually))?"
    r"(?: (?:called|referred to(?: as)?|known as|designated(?: as)?))?"
    r"|referred to (?:herein |in this \w+ )?as|called)"
)
_QUOTED = pattern(r"""["“]\s?([^"“”()]{1,50}?)[\s,.]*(?:["”]|''|(?=\)$))""")
_UNQUOTED = pattern(rf"\(?\s*(?:{CALLED}[ ,:]+)?(?:the )?(\d?[A-Z][\w&.-]*(?: [A-Z][\w&.-]*){{0,2}})\s*\)?")
_NOT_A_PARTY = pattern(
    rf"(?i).*\b(?:{KINDS}|m?nda|dates?|term|territory|act|shares|stock|offering|merger|certificate)"
    r"|(?:\w+ )?parties|party|we|us|you|your|our|products?|services|llc|x{4,}|usa|u\.s\.a?\.?|prc|tm|r|sm|\w+ name"
    r"|(?:the )?(?:persons?|entities|individuals?|undersigned|each)"
)
_TOGETHER = pattern(r"(?i)\b(?:together|collectively|jointly)\b(?! with (?:its|their|any|all))")
_ROLE = pattern(roles.ENGLISH, re.I)


def is_role(words: str) -> bool:
    return _ROLE.fullmatch(words) is not None


def is_organisation(name: str) -> bool:
    return " " in name and not re.fullmatch(r"(?i)the \w+", name) and _ORGANISATION.search(name[-50:]) is not None


def name_at(text: str, position: int, *, alone: bool = False) -> Mention | None:
    """`alone`: no other party can follow it, so an "and" is part of it, as in Marks and Spencer plc."""
    match = NAME.match(text, position)
    if match is None:
        return None
    end = match.end()
    if not is_organisation(match[0]) and (joined := _AND.match(text, end)):
        rest = NAME.match(text, joined.end())
        if rest and is_organisation(rest[0]) and (alone or _ANOTHER_FOLLOWS.match(text, rest.end())):
            end = rest.end()
    if form := _PAST_ITS_FORM.search(text, position, end):
        end = form.end()
    name = tidy(text[position:end])
    return None if _NOT_A_PARTY.fullmatch(name) else Mention(name, Span(position, end))


def aliases_in(marker: str) -> list[str]:
    """In words such as: (the "Seller" or "Acme", and together with the Buyer the "Parties")."""
    marker = tidy(marker)
    first_quote = re.search('["“]', marker)
    if (together := _TOGETHER.search(marker)) and first_quote and first_quote.start() < together.start():
        marker = marker[: together.start()]
    found = _QUOTED.findall(marker)
    if not found and (bare := _UNQUOTED.fullmatch(marker)):
        found = [bare[1].rstrip(".")]
    found = [re.sub(r"^(?:the|The|THE) ", "", alias) for alias in found]
    return [alias for alias in found if not _NOT_A_PARTY.fullmatch(alias) and any(map(str.isalpha, alias))]


def shortens(short: str, name: str) -> bool:
    """As "Acme" and "ASL" do "Acme Steel Ltd"."""
    words, parts = (re.findall(r"[^\W_]+", one.lower().removeprefix("the ")) for one in (name, short))
    initials = "".join(word[0] for word in words)
    return parts == words[: len(parts)] or (len(short) > 1 and short.isupper() and initials.startswith(short.lower()))
