"""English deadlines and frequencies."""

from aiascg.extraction.en.vagueness import ROUGH_TIME, UNFIXED_TIME, VAGUE_TIME
from aiascg.extraction.en.words import AT_LEAST, NOT_LATER, NOTICE, TO_WHOM, UNIT, VERB
from aiascg.extraction.grammar import TimeKind
from aiascg.extraction.phrase import Pattern
from aiascg.model.patterns import english

_BEFORE_NOUN = r"(?<!\bthe )(?<!\bto )(?<!\bof )(?<!\ba )(?<!\bsuch )(?<!\bor )(?<!\band )(?<!P )"
_EVENT = r"(?P<a>)(?=[^,;~])"  # where `EVENT` starts
EVENT = english(
    rf"[^,;~]+?(?=[,;~]|\.?$| (?:and|or|but) (?:{VERB}|shall|within"
    r"|not? later|in any)\b| (?:the|an?) (?:sum|amount|fee) of"
    rf"| (?:by|via) (?:\w+ )?(?:transfer|cheque|check)| M| R| to {VERB}\b| (?:in|within) which| {_BEFORE_NOUN}"
    r"(?:pay|deliver|provide|send|submit|give|notify|furnish|refund|reimburse|make|remit)\b| at (?:a|the) rate)"
)
_AFTER = (
    r"(?: (?:after|of|from|following|subsequent to|upon|as of|(?:starting|commencing"
    rf"|beginning) (?:from|on)) {_EVENT}| there(?:after|of)| later)"
)
_AHEAD = rf"(?:before|prior to|in advance of|ahead of|preceding) {_EVENT}"
_TERM = r"(?:(?:a (?:maximum )?period of|a maximum of|the(?: next| first| following)?) )?"
_LASTING = (
    r"(?<!\bfor )(?<!\bof )(?<!than )(?<!until )(?<!least )(?<!after )"
    r"(?<!\bthe )(?<!\bto )(?<!first )(?<!unpaid )(?<!\bor )"
)
_NO_LEAD_TIME = r"(?<!beginning )(?<!commencing )(?<!starting )(?<!until )(?<!last )(?<!\bfor )(?<!during the )"
_NO_UNIT = r"(?: working| business| calendar)?(?= (?:after|of|from|following)\b|[,.;]|$)"

# Each takes its words from those after it.
TIMES: tuple[tuple[TimeKind, Pattern], ...] = (
    ("ambiguous", english(r"\bbi-?(?P<unit>week|month|annual|year)(?:ly)?\b")),
    ("vague", english(ROUGH_TIME)),
    ("window", english(rf"\bwithin {_TERM}(?P<v>T) {_AHEAD}")),
    (
        "before",
        english(
            rf"(?:\b(?:{AT_LEAST}|{NOT_LATER}|by) )?{_NO_LEAD_TIME}(?P<v>T)(?:'s?)? "
            rf"(?:{NOTICE} )?(?:{_AHEAD}|in advance|beforehand)"
        ),
    ),
    (
        "before",
        english(
            r"(?:\b(?:(?:up)?on|by|with|after|subject to) (?:(?:giving|providing|serving) (?:(?:to )?(?:the )?(?:P"
            rf"|other(?: party)?) )?)?)?(?:an? )?(?:{AT_LEAST} )?(?P<v>T)(?:'s?)? "
            rf"(?=[\w, ]*noti){NOTICE}{TO_WHOM}"
        ),
    ),
    ("before", english(rf"(?:\b(?:(?:up)?on|by|with) (?:giving )?)?{NOTICE} of (?:{AT_LEAST} )?(?P<v>T)")),
    (
        "within",
        english(
            rf"\b(?:within|{NOT_LATER}(?: within)?|later than"
            r"|(?<!is )(?<!are )(?<!be )(?<!for )(?:in )?not? more than|inside|in"
            rf"|net) {_TERM}(?:[TN] ?(?:to|-|–) ?)?(?P<v>T)(?! instal| period| term| incre){_AFTER}?"
        ),
    ),
    (
        "within",
        english(
            r"(?:\b(?:on or before|by|on) (?:the (?:date (?:that is"
            rf"|falling) )?)?)?{_LASTING}(?P<v>T)(?: net)?(?= (?:after|from"
            rf"|following|subsequent to)){_AFTER}"
        ),
    ),
    ("within", english(rf"\b(?:on or before|by|{NOT_LATER}|within) the (?P<v>O){_AFTER}")),
    (
        "earliest",
        english(r"\b(?:(?:not?|but not?) (?:earlier than|sooner than|before)|on or after) (?P<v>D)(?:,? (?:and|but))?"),
    ),
    ("date", english(r"\b(?:between|during the period(?: from)?) (?P<first>D) (?:and|to|through) (?P<v>D)")),
    (
        "date",
        english(
            rf"\b(?:on or (?:before|prior to)|{NOT_LATER}|later than|by|(?P<strict>before|prior to)|"
            r"(?<!commencing )(?<!starting )(?<!beginning )(?<!ending )(?<!to commence )(?<!to begin )(?P<on>on)"
            r"|(?<!ing )(?<!\bas )\bin"
            r"|^ ?until)(?: N"
            r"(?: \w+ time)? on)? (?P<v>D)"
        ),
    ),
    (
        "every",
        english(
            rf"(?:\b(?:on or before|by|on|{NOT_LATER}) the (?P<first>Y|O|(?:first"
            r"|last) (?:business )?day) (?:day )?(?:of )?)?"
            r"\b(?:(?:in |during )?(?<!for )(?<!than )(?:every|each)|once (?:a|per"
            rf"|every|each)) (?:(?P<unit>{UNIT})|(?P<v>T))\b(?!')"
        ),
    ),
    (
        "every",
        english(
            r"\b(?:on an? )?(?<!than )(?<!twice )(?<!of the )(?<!semi-)(?<!ly or )(?P<unit>weekly|monthly"
            r"|quarterly|annually"
            r"|yearly|annual(?= (?:\w+ )?(?:fee|rent|report|basis)))\b(?: basis)?(?! rate)"
        ),
    ),
    (
        "every",
        english(
            r"\b(?:on or before|by|on"
            rf"|{NOT_LATER}) the (?P<first>[YO]) (?:day )?of the (?P<unit>month)\b(?! \w+ing| after| in)"
        ),
    ),
    ("unitless", english(rf"\b(?:within|{NOT_LATER}) (?P<v>N){_NO_UNIT}{_AFTER}?")),
    ("vague", english(UNFIXED_TIME)),
    (
        "date",
        english(
            rf"\b(?:on or (?:before|prior to)|{NOT_LATER}|(?P<strict>before|prior to)|by"
            rf"(?= the [\w ]*date\b)|(?P<on>on)(?= the [\w ]*date\b)) {_EVENT}"
        ),
    ),
    ("same", english(r"\bwithin (?:the same|that|such|the said) (?:period|time)\b")),
    ("vague", english(VAGUE_TIME)),
)
UNITS = (
    ("business_day", english("(?:business|working) day")),
    ("hour", english("hour")),
    ("day", english("da(?:y|ily)|diem")),
    ("week", english("week")),
    ("month", english("month")),
    ("quarter", english("quarter")),
    ("year", english(r"year|annu|p\.a")),
)
