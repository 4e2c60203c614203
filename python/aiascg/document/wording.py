"""The stock phrases by which a contract's parts are known, in both languages."""

import re

MODAL = re.compile(
    r"\b(?:shall|must|will|may|agrees? to|undertakes?|hereby|SHALL|MUST|WILL)\b"
    r"|(?<![供相对响适反答])应(?![用急收付])|须|不得|有权|可以"
)
LEAD_IN_MODAL = re.compile(r"(?:\b(?:shall|must|will|may|not|to)|应当?|须|不得|有权) ?:-?$")
RECITALS = re.compile(
    r"\b(?:WHEREAS|Whereas|RECITALS?|Recitals?|BACKGROUND|Background|WITNESSETH|PREAMBLE|PARTIES)\b|鉴于"
)
INTRODUCTION = re.compile(
    r"(?i)\b(?:agreement|contract|lease|deed|amendment)\b[^\n]{0,200}?\b(?:made|entered into|dated|between)\b"
    r"|^[ \t]*(?:by and )?between\b|hereinafter|^[ \t]*dear\b|以下简称|下称|(?:订立|签订|签署)本(?:合同|协议)|达成",
    re.M,
)
AGREES = re.compile(
    r"(?i)\b(?:now,? +therefore?|agreed? +as +follows|it is (?:hereby )?agreed|agreed terms|operative provisions)\b"
    r"|达成(?:如下|以下|本)|(?:订立|签订)(?:本|如下)(?:合同|协议)|共同[遵信恪]守"
)
CONTENTS = re.compile(r"(?i:table +of +contents)|^[ \t]*(?:CONTENTS|Contents|INDEX|目 *录)[ \t]*$", re.M)
SIGNATURES = re.compile(
    r"""
    \b(?:IN\ +WITNESS\ +(?:WHERE|THERE|HERE)?OF|In\ [Ww]itness\ [Ww]hereof)
  | ^[ \t]*+\K?(?:
        (?:SIGNED|EXECUTED|Signed|Executed)(?:\ (?:for|by|on\ behalf|as\ a\ deed|at|FOR|BY|AS)\b(?![^\n]*\bshall\b)|:|$)
      | AS\ WITNESS | (?i:signatures?(?:\ page)?|(?:agreed|accepted)(?:\ to)?\ and\ (?:agreed|accepted)(?:\ to|\ by)?):?[ \t]*$
      | \[?(?i:signature\ pages?\ (?:to\ )?follows?)
      | (?:[^\n.:]{0,120}(?:\.[^\n.:]{0,60}){0,6}(?<!\w\w\w\w\w\.):?\n\s{0,99})?(?:By|BY|Signature(?:\ and\ seal)?)\ ?:[ \t]*(?:_|/s/|$)
      | [(\[【]?(?:以下|本页)(?:无正文|为[^\n]{0,12}签[署字章])
      | [^\n。,:]{0,14}\((?:[盖签公][章字名署]|[^\n()]{0,6}[盖用]章)[^\n()]{0,6}\)[ ]?(?::|$)
      | [^\n。,:]{0,8}(?:盖章|签字|签章):
    )
    """.replace(r"\K?", ""),
    re.X | re.M,
)
