"""Parties as a Chinese contract introduces them: 甲方（买方）：某公司, or 某公司（以下简称甲方）."""

import re

from aiascg.codic import fold
from aiascg.extraction.outline import roles
from aiascg.extraction.outline.mentions import Mention
from aiascg.model.text import Span

_HAN = "\u4e00-\u9fff"
_SHORT = r"(?:以下|下文|下)?(?:均|合|统)?(?:简称|称)(?:为|作)?[: ]?"
_ROLE = rf"[{roles.LETTERS}] {{0,4}}方[一二三四\d]?|{roles.CHINESE}"
_FIELD = re.compile(
    rf"(?:^|(?<=[\s|;。、)]))(?P<role>{_ROLE})(?:名称|全称)?(?P<notes>(?: ?[(【][^()\n]{{1,30}}[)】]){{0,3}})(?:名称)?[ \t]*[:|]"
    r"(?P<rest>[^\n]{0,200})",
    re.M,
)
_NAME = re.compile(
    rf"[\s_|【\[]*+((?:[{_HAN}\w·&.-](?<!_)|\((?!{_SHORT}|盖|签|公章)[{_HAN}a-z]{{1,8}}\)(?=[{_HAN}])|(?<=[a-z.,]) (?=[a-z])|,(?= ?(?:ltd|inc)))++)(?! ?:)"
)
_CALLED = re.compile(
    rf"""[(,]{_SHORT}(?P<aliases>["“「]?[{_HAN}a-z]{{1,12}}["”」]?(?:[或、/]["“「]?[{_HAN}a-z]{{1,12}}["”」]?){{0,3}})|\(["“]?(?P<role>{_ROLE})["”]?\)"""
)
_ALIAS = re.compile(rf"(?:(?![或])[{_HAN}a-z\d ]){{2,14}}")
_NOT_AN_ALIAS = re.compile(r"[盖签公]章|签[字名]|全称|名称|单位$(?<=^单位)|个人|姓名|以下|合同|协议|[双各一三]方$")
_ORGANISATION = re.compile(r"(?:公司|银行|[分支]行|中心|集团|厂|院|所|大学|学校|局|社|店|会|企业|合伙\)?)$")
_BEFORE_A_NAME = re.compile(r".*(?:[\s:,;。、]|(?<=[)司])[与和及]|(?:合同|协议)(?:书)?由|鉴于)", re.S)


def introduced(head: str, opening_end: int) -> list[Mention]:
    form = fold(head)
    mentions: list[Mention] = []
    position = 0
    while field := _FIELD.search(form, position):
        position = field.start("rest")
        aliases = [head[field.start("role") : field.end("role")], *_aliases(head, form, *field.span("notes"))]
        if called := _CALLED.search(form, *field.span("rest")):
            if not _FIELD.search(form, position, called.start()):
                aliases += _aliases(head, form, *called.span())
        name = _NAME.match(form, *field.span("rest"))
        blank = (
            name is None
            or _FIELD.match(form, name.start(1))
            or re.match(r"x+$|[年月]$", name[1])
            or re.match(r"_+[^\s_,;。(]", form[name.end() : name.end() + 40])
        )
        _add(
            mentions,
            Mention(None, None, aliases) if blank or name is None else _named(head, *name.span(1), aliases),
            field.start() < opening_end,
        )
    for called in _CALLED.finditer(form, 0, opening_end or 600):
        aliases = _aliases(head, form, *called.span())
        lead = _BEFORE_A_NAME.match(form, max(0, called.start() - 80), called.start())
        start = lead.end() if lead else max(0, called.start() - 80)
        written = form[start : called.start()]
        if any(re.fullmatch(_ROLE, fold(alias)) for alias in aliases) or _ORGANISATION.search(written):
            named = 1 < len(written) <= 40 and "_" not in written and not re.fullmatch(_ROLE, written)
            mention = _named(head, start, called.start(), aliases) if named else Mention(None, None, aliases)
            _add(mentions, mention, len(mentions) < 2 or any(fold(alias)[0] in roles.LETTERS for alias in aliases))
    return mentions


def _named(head: str, start: int, end: int, aliases: list[str]) -> Mention:
    return Mention(head[start:end], Span(start, end), aliases)


def _aliases(head: str, form: str, start: int, end: int) -> list[str]:
    bare = re.sub(_SHORT, lambda match: "," * len(match[0]), form[start:end])
    found = (match for match in _ALIAS.finditer(bare) if not _NOT_AN_ALIAS.search(match[0]))
    return [head[start + match.start() : start + match.end()] for match in found]


def _add(mentions: list[Mention], new: Mention, may_be_new: bool) -> None:
    new.aliases = ["".join(alias.split()) if not alias.isascii() else alias.strip() for alias in new.aliases]
    lettered = [alias for alias in new.aliases if alias[0] in roles.LETTERS]
    known = next((old for old in mentions if set(old.aliases) & set(lettered or new.aliases)), None)
    if known is None and may_be_new and new.aliases:
        mentions.append(new)
    elif known and may_be_new:
        known.aliases += [alias for alias in new.aliases if alias not in known.aliases]
