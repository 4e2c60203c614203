"""The stock phrases by which a contract's parts are known, in both languages."""

import re

from aiascg.model.patterns import pattern

MODAL = pattern(
    r"\b(?:shall|must|will|may|agrees? to|undertakes?|hereby|SHALL|MUST|WILL)\b"
    r"|(?<![供相对响适反答])应(?![用急收付])|须|不得|有权|可以"
)
LEAD_IN_MODAL = pattern(r"(?:\b(?:shall|must|will|may|not|to)|应当?|须|不得|有权) ?:-?$")
RECITALS = pattern(
    r"\b(?:WHEREAS|Whereas|RECITALS?|Recitals?|BACKGROUND|Background|WITNESSETH|PREAMBLE|PARTIES)\b"
    r"|鉴于|(?:使用|填写) ?说 ?明|特别提示"
)
INTRODUCTION = pattern(
    r"(?i)\b(?:agreement|contract|lease|deed|amendment)\b[^\n]{0,200}?\b(?:made|entered into|dated|between)\b"
    r"|^[ \t]*+(?:(?:by and )?between|dear)\b|hereinafter|以下简称|下称|(?:订立|签订|签署)本(?:合同|协议)"
)
AGREES = pattern(
    r"(?i)\b(?:now,? +therefore?|agreed? +as +follows|it is (?:hereby )?agreed|agreed terms|operative provisions)\b"
    r"|达成(?:如下|以下|本)|(?:订立|签订)(?:本|如下)(?:合同|协议)[,。:]|共同[遵信恪]守"
)
CONTENTS = pattern(r"(?i:table +of +contents)|^[ \t]*+(?:CONTENTS|Contents|INDEX|目 *录)[ \t]*$", re.M)
TESTIMONIUM = pattern(r"IN +WITNESS +(?:WHERE|THERE|HERE)?OF|In [Ww]itness [Ww]hereof")
# These two are matched against one line.
SIGNING = pattern(
    r"""
    (?:SIGNED|EXECUTED|Signed|Executed)(?:\ (?i:for|by|on\ behalf|as\ a\ deed|at)\b|:|$) | AS\ WITNESS
  | (?i:signatures?(?:\ page)?|(?:agreed|accepted)(?:\ to)?\ and\ (?:agreed|accepted)(?:\ to|\ by)?):?$
  | [\[(]?(?i:signature\ pages?\ (?:to\ )?follows?)
  | [(\[【]?(?:以下|本页)(?:无正文|为.{0,12}签[署字章])
  | [^。,;]{0,40}\([^()]{0,6}(?:[盖签公用]章|签[字名署])[^()]{0,6}\)(?:[ :_][^。,;]*)?$
  | [^。,:]{0,12}(?:盖章|签字|签章):
    """,
    re.X,
)
SIGNING_UNDER_A_NAME = pattern(
    r"(?:By|BY|Signature(?: and seal)?) ?:[ \t]*+(?:_|/s/|$)|/s/|(?:法定|法人|授权)?代表人?:[ \t]*+(?:_|$|\S{1,6}:)"
)
