"""Parties as a Chinese contract introduces them: 甲方（买方）：某公司, or 某公司（以下简称甲方）."""

import re
from collections.abc import Iterator

from aiascg.codic import fold
from aiascg.extraction.outline import roles
from aiascg.extraction.outline.mentions import Mention
from aiascg.model.patterns import pattern
from aiascg.model.text import Span

_HAN = "\u4e00-\u9fff"
_SHORT = r"(?:以下|下文|下)?(?:均|合|统)?(?:简称|称)(?:为|作)?[: ]?"
_ROLE = rf"[{roles.LETTERS}] {{0,4}}方[一二三四\d]?|{roles.CHINESE}"
_FIELD = pattern(
    rf"(?:^|(?<=[\s|;。、)]))(?P<role>{_ROLE})(?:名称|全称)?(?P<notes>(?: ?[(【][^()\n]{{1,30}}[)】]){{0,3}})(?:名称)?"
    rf"(?:[ \t]*+[:|]|(?=\n\((?:{_ROLE})\)))(?P<under>\s{{0,9}}\((?:{_ROLE})\):?)?"
    rf"(?:\s{{0,9}}(?:单位|公司)?名称:)?(?P<rest>[^\n]{{0,200}})"
)
_NAME = pattern(
    rf"[\s_|【\[]*+((?:[^\W_]|[·&.-]|\((?!{_SHORT}|盖|签|公章)[{_HAN}a-z]{{1,8}}\)(?=[{_HAN}])"
    rf"|(?<=[a-z.,]) (?=[a-z])|,(?= ?(?:ltd|inc)))++)(?! ?:|_+[^\s_,;。(])"
)
_QUOTED = rf"""["“「]?[{_HAN}a-z]{{1,12}}["”」]?"""
_CALLED = pattern(rf"""[(,]{_SHORT}{_QUOTED}(?:[或、/]{_QUOTED}){{0,3}}|\(["“]?(?:{_ROLE})["”]?\)""")
_ALIAS = pattern(rf"(?:(?!或)[{_HAN}a-z\d ]){{2,14}}")
_NOT_AN_ALIAS = pattern(r"[盖签公]章|签[字名]|全称|名称|^单位$|个人|姓名|以下|合同|协议|[双各一三]方$")
_ORGANISATION = pattern(r"(?:公司|银行|[分支]行|中心|集团|厂|院|所|大学|学校|局|社|店|会|企业|合伙\)?)$")
_BEFORE_AN_ENTRY = pattern(r".*(?:[\n;。]|\)[,与和及])", re.S)
_DESCRIBES = pattern(r",(?:一[家间个]|系|是|[根依]据|其?(?:住所|注册|地址)|统一|法定)")
_BEFORE_A_NAME = pattern(r".*(?:[\s:,;。、]|(?<=[)司])[与和及]|(?:合同|协议)书?[系是]?由|鉴于|\(\d\))", re.S)


def introduced(head: str, opening_end: int, body: str) -> list[Mention]:
    form = fold(head)
    mentions: list[Mention] = []
    for mention in _fields(head, form, opening_end or 600):
        _add(mentions, mention, may_be_new=True)
    for mention in _called(head, form, opening_end or 600):
        _add(mentions, mention, may_be_new=len(mentions) < 2 or bool(_lettered(mention)))
    # A form has fields for others too, such as a supervising office, whom its clauses never name.
    used = [one for one in mentions if _lettered(one) or any(alias in body for alias in one.aliases)]
    return used if len(used) >= 2 else mentions


def _fields(head: str, form: str, end: int) -> Iterator[Mention]:
    position = 0
    while field := _FIELD.search(form, position, end):
        position, line_end = field.span("rest")
        aliases = [head[field.start("role") : field.end("role")], *_aliases(head, form, field.end("role"), position)]
        if beside := _FIELD.search(form, position, line_end):
            line_end = beside.start()
        if called := _CALLED.search(form, position, line_end):
            aliases += _aliases(head, form, *called.span())
        name = _NAME.match(form, position, line_end)
        if name is None or re.fullmatch(r"x+|.", name[1]):
            yield Mention(None, None, aliases)
        else:
            yield Mention(head[name.start(1) : name.end(1)], Span(*name.span(1)), aliases)


def _called(head: str, form: str, end: int) -> Iterator[Mention]:
    for called in _CALLED.finditer(form, 0, end):
        aliases = _aliases(head, form, *called.span())
        span = _name_before(form, called.start())
        written = span.of(form)
        if any(re.fullmatch(_ROLE, fold(alias)) for alias in aliases) or _ORGANISATION.search(written):
            named = 1 < len(written) <= 40 and "_" not in written and not re.fullmatch(_ROLE, written)
            yield Mention(span.of(head), span, aliases) if named else Mention(None, None, aliases)


def _name_before(form: str, end: int) -> Span:
    """Past what describes the party, as in 某公司，一家……的公司，住所为……（甲方）."""
    window = max(0, end - 300)
    entry = _BEFORE_AN_ENTRY.match(form, window, end)
    first_comma = form.find(",", entry.end() if entry else window, end)
    if first_comma > 0 and _ORGANISATION.search(form, window, first_comma) and _DESCRIBES.match(form, first_comma):
        end = first_comma
    lead = _BEFORE_A_NAME.match(form, max(window, end - 80), end)
    return Span(lead.end() if lead else max(window, end - 80), end)


def _aliases(head: str, form: str, start: int, end: int) -> list[str]:
    bare = re.sub(_SHORT, lambda match: "," * len(match[0]), form[start:end])
    found = (match for match in _ALIAS.finditer(bare) if match[0].strip() and not _NOT_AN_ALIAS.search(match[0]))
    return [head[start + match.start() : start + match.end()] for match in found]


def _lettered(mention: Mention) -> list[str]:
    return [alias for alias in mention.aliases if alias[0] in roles.LETTERS]


def _add(mentions: list[Mention], new: Mention, *, may_be_new: bool) -> None:
    new.aliases = [alias.strip() if alias.isascii() else "".join(alias.split()) for alias in new.aliases]
    known = next((old for old in mentions if set(old.aliases) & set(_lettered(new) or new.aliases)), None)
    if known:
        known.aliases += [alias for alias in new.aliases if alias not in known.aliases]
        if known.name is None and new.name and _ORGANISATION.search(fold(new.name)):
            known.name, known.span = new.name, new.span
    elif may_be_new and new.aliases:
        mentions.append(new)
