"""English words that seem to give a time or a sum, and fix none."""

from aiascg.extraction.en.words import NOT_LATER, UNIT

_WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_TO_BE_AGREED = r"(?:to be|as may be) (?:\w+ly )?(?:agreed|determined|negotiated|confirmed|advised)"
_SUM = r"(?:fee|sum|amount|price|penalty|bonus|charge|deposit|compensation|rebate|commission|rent)"
_ENDS = r"(?=[,;~]|\.?$)"

ROUGH_TIME = (
    r"\b(?:(?:on or|in or) (?:about|around) D|(?:within|in|by) (?:about|approximately|around|roughly) [TD]"
    r"|(?:by|in|around|about) (?:early|mid|late|around)[- ][DN\w]+|around D)"
)
# These look like an event that a deadline could hang on, so they are taken before events are.
UNFIXED_TIME = (
    rf"\b(?:(?:by|before|at|in|during|{NOT_LATER}) (?:(?:the )?(?:end|middle|beginning) of (?:the|this|next) "
    rf"(?:week|month|quarter|year)|q[1-4]|(?:the )?(?:spring|summer|autumn|winter)|{_WEEKDAY}){_ENDS}"
    rf"|(?:by |on )?next (?:week|{_WEEKDAY}){_ENDS}|(?:on|at|by|within) a (?:date|time|period) {_TO_BE_AGREED})"
)
VAGUE_TIME = (
    r"\b(?:promptly|prompt(?= (?:written )?noti)|expeditiously"
    r"|with (?:all )?(?:due|reasonable|possible) (?:speed|dispatch|promptness)"
    r"|as (?:soon|promptly|quickly|early) as "
    r"(?:is |may be )?(?:\w+ly )*(?:possible|practicable|practical|feasible|it can)"
    r"|(?:within|in) an? (?:\w+ly )?(?:reasonable|short|appropriate|acceptable) "
    r"(?:time ?frame|time|period|amount)(?: of time)?"
    rf"|(?:within|in) (?:a few|several|some|a couple of|a matter of) {UNIT}s|in the near future"
    r"|without (?:\w+ )?delay|(?:in|on) a (?:timely|regular|periodic) (?:manner|fashion|way|basis)"
    r"|in (?:due course|good time)|regularly|periodically|at (?:regular"
    r"|reasonable) intervals|at (?:its|the) earliest \w+|shortly|(?<!as )soon(?= after)|well in advance"
    r"|(?:reasonable|sufficient|adequate) (?:advance |prior |written )*notice)\b"
)
VAGUE_SUM = (
    r"\b(?:an? (?:reasonable|appropriate|fair|suitable|adequate|substantial|modest|nominal|customary|small) "
    rf"(?:\w+ )?{_SUM}|(?:appropriate|fair|suitable|adequate|reasonable) compensation"
    r"|the (?:then[- ]current |prevailing |fair )*market (?:price|rate|value)"
    rf"|(?:{_SUM}|rate) {_TO_BE_AGREED}|(?:approximately|about|around|roughly) [MR]"
    rf"|(?:{_SUM} of|pay(?: (?:the )?P)?) N(?= (?:to|by|on|within|no|per)\b|[,;]|\.?$))"
)
