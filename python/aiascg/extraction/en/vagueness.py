"""English words that seem to give a time or a sum, and fix none.

They are known by their form: the slot of a time or a sum, which holds no figure and points to none.
"""

from aiascg.extraction.en.words import NOT_LATER
from aiascg.extraction.grammar import one_of

_TO_BE_AGREED = r"(?:to be|as may be) (?:\w+ly )?(?:agreed|determined|negotiated|confirmed|advised|fixed)"
_SUM = one_of(
    "fee sum amount price penalty bonus charge deposit compensation rebate commission rent discount royalty credit "
    "premium surcharge retainer advance allowance contribution percentage share part portion"
)
_ENDS = r"(?= ?[,;~]|\.?$| (?:and|or|at|to|if|unless)\b)"
# Words that judge a thing, and do not measure it.
_JUDGING = one_of(
    "reasonable appropriate fair suitable adequate sufficient ample substantial modest nominal small usual normal "
    "equitable commensurate customary proper earliest shortest near acceptable"
)
_FAIRLY = one_of("appropriately fairly adequately suitably reasonably equitably")
# A word that describes a time, as against one that counts it or says which.
_WORD = (
    r"(?:(?!(?:the|an?|any|no|all|each|every|such|that|this|those|which|same|one|of|to|in|for|and|or|its|their|given"
    r"|single|specified|stated|calendar|business|working|office|real|full|part|local|standard|lead|written|prior)\b)"
    r"[a-z]+ )"
)
_SPAN = r"(?:time ?(?:frame|scale|limit|period)|(?:period|amount|length|space) of time|time|period)"
_POINTS = (
    r"(?! (?:of|not|equal|specified|stated|set|designated|requested|required|determined|ending|beginning|[TDN])\b)"
)
_CALENDAR = (
    r"(?:(?:jan|febr)uary|march|april|(?:(?<=of )|(?<=-)|(?<=in ))may|june|july|august|(?:septem|octo|novem|decem)ber"
    r"|spring|summer|autumn|winter|(?:mon|tues|wednes|thurs|fri|satur|sun)day|q[1-4]|(?:the )?(?:first|second) half"
    r"|(?:chinese |lunar )?new year|christmas|easter|next (?:week|month|year|\w+day)|year[- ]end|the O(?= of N))"
)
_PART = r"(?:(?:the )?(?:end|middle|beginning|start) of |(?:early|mid|late)[- ](?:in )?)"

ROUGH_TIME = (
    r"\b(?:(?:on or|in or) (?:about|around) D|(?:within|in|by) (?:about|approximately|around|roughly) [TD]|around D"
    rf"|(?:by|in|around|about|towards?) {_PART}(?:D|(?<!of )N)|within T or T(?![\w ,]*whichever)|within T or so)"
)
# These look like an event that a deadline could hang on, so they are taken before events are.
UNFIXED_TIME = (
    r"\b(?:(?:by|before|at|in|during|around|towards?"
    rf"|{NOT_LATER}) (?:{_PART}(?:the|this|next) (?:week|month|quarter|year)"
    rf"|(?:the )?{_PART}?{_CALENDAR}(?: (?:of )?N)?)|(?:on )?next (?:week|month|\w+day)){_ENDS}"
    rf"|\b(?:on|at|by|within) an? (?:(?:date|time|period) {_TO_BE_AGREED}|{_WORD}{{1,2}}(?:date|stage){_ENDS})"
)
_SPEED = one_of(
    "promptly expeditiously swiftly speedily quickly rapidly urgently asap timeously regularly periodically frequently "
    "routinely occasionally shortly"
)
VAGUE_TIME = (
    r"\b(?=\w)(?:as (?:soon|early|often|fast|\w+ly) as (?:is |may be )?(?:\w+ly )*(?:\w+[ai]ble|practical|necessary"
    r"|needed|it can)"
    rf"|{_SPEED}|prompt(?= (?:written )?noti)|(?<!\ba )(?<!\bto )(?<!and )timely(?! (?:manner|fashion|basis))"
    r"|(?<!as )soon"
    rf"|(?:within|in) (?:an? {_WORD}{{1,3}}|{_JUDGING} |the {_JUDGING} {_WORD}?){_SPAN}{_POINTS}"
    rf"|within (?:a couple of |a matter of |a number of |a few |{_WORD}{{0,2}})(?:business |working )?(?:hour|day"
    r"|week|month)s"
    rf"|(?<!for )(?<!at )(?:(?:within|in) )?an? {_JUDGING} (?:{_SPAN}|while"
    rf"|number of \w+)(?= (?:before|after|prior|in adv)|{_ENDS})"
    r"|every (?:few|so often|now and)\b ?\w*|(?:as|when) (?:\w+ ){1,2}(?:becomes?|is|are) available|net N\b"
    r"|(?:semi-|twice[- ])?\w+ly or (?:week|month|quarter|year)ly|within a (?:short|little) while"
    r"|in (?:a few|several|a couple of|a matter of) \w+s|in (?:due|good) (?:course|time)"
    r"|in the (?:days|weeks|months) (?:following|after|ahead|before)|in the near future"
    rf"|at (?:{_WORD}{{1,2}}intervals{_POINTS}"
    rf"|(?:its|the) (?:earliest|first) {_WORD}?(?:opportunity|convenience|time|date|moment))"
    rf"|with (?:all )?{_WORD}{{0,2}}(?:speed|dispatch|haste|promptness|urgency)|without {_WORD}{{0,3}}delay"
    r"|(?:in|on) an? (?:timely|prompt|expeditious|regular|periodic|routine|frequent) (?:manner|fashion|way|basis)"
    rf"|(?:(?:up)?on |with )?(?:{_JUDGING}|plenty of|enough|due|timely) (?:advance |prior |written )*(?:notice"
    r"|warning)|(?:well|\w+ly) in advance"
    rf"|at (?:the|an?) {_JUDGING} (?:time|moment|point)(?! of)"
    r"|when(?:ever)? (?:it is able(?: to(?: do so)?)?|convenient|practicable|possible)"
    r"|(?:as|when) (?:\w+ ){1,2}(?<!to )(?:permits?|allows?)(?! \w))\b"
)
VAGUE_SUM = (
    rf"\b(?:an? {_JUDGING} (?:\w+ )?{_SUM}|{_JUDGING} compensation"
    rf"|compensate(?: (?:the )?P)? {_FAIRLY}|{_FAIRLY} compensate"
    r"|the (?:(?:then[- ]current |prevailing |fair )*market"
    r"|(?:usual|customary|going|prevailing)(?: \w+)?) (?:price|rate|value)"
    rf"|R (?:above|over) the (?:applicable|usual|normal|bank|base) rate{_ENDS}"
    rf"|(?:(?:{_SUM}|rate|instal?lment)s?) {_TO_BE_AGREED}|(?:approximately|about|around|roughly) [MR]"
    r"|between [MR] and [MR]"
    rf"|{_SUM} of (?:[MR] ?(?:-|–|to|or) ?[MRN]|several|a few)"
    rf"|(?:{_SUM} of|pay(?: (?:the )?P)?) N(?= (?:to|by|on|within|no|per)\b|[,;]|\.?$))"
)
# The object of a payment that says "a" or "part of", and so must say how much as well.
OPEN_SUM = (
    r"^[ ~]*(?:\w+ly )?(?:pay|refund|credit|grant|allow|give)(?: (?:to )?(?:the )?P)? "
    rf"(?P<v>an? (?:[\w-]+ ){{0,3}}{_SUM}\b|(?:an? (?:\w+ )?)?(?:part|portion|share|some) of [^,;~]+)"
)
SUM_SOURCE = (
    r"[CMRTB]|\b(?:equal|based|calculated|computed|determined|accordance|according|pursuant|set (?:out|forth)|specified"
    r"|stated|described|listed|shown|provided|defined|follow\w+|below|above|schedule|exhibit|annex|appendix|attachment"
    r"|order|pro[- ]?rat\w+|proportion\w*|corresponding|representing|attributable|rates?)\b|\*"
)
