"""Classes of English words that several patterns share."""

from aiascg.extraction.grammar import one_of

ROLE = one_of(
    "seller buyer supplier purchaser vendor customer client contractor provider landlord tenant lessor lessee lender "
    "borrower licensor licensee distributor manufacturer consultant guarantor carrier reseller"
)
_PARTY_KIND = r"(?:(?!third|n?either|no |each |the |any )[a-z]+(?:[- ][a-z]+ing)? )"
ANY_PARTY = (
    r"(?<!\bnot )(?:(?:each|either|neither|both|any|all|none) of the parties|(?:each"
    r"|either|neither|both|any|an?|one|no|all|such|that"
    rf"|the) {_PARTY_KIND}?part(?:y|ies)|parties|the (?:recipient|discloser|indemnit(?:ee|or)))"
    r"(?: hereto| to this \w+| affected| concerned)?"
)
PARTY = r"(?:the )?P(?!'|\w)"
# Verbs that may follow "and" as a second act. Words that are more often nouns there are left out.
VERB = one_of(
    "pay repay refund reimburse remit deliver ship send provide furnish supply submit give notify inform advise return "
    "replace remedy rectify correct cure inspect examine install complete perform maintain keep obtain procure issue "
    "remove destroy restore respond make take hold indemnify defend "
    "execute sign accept reject terminate cancel suspend "
    "claim recover require deduct withhold assign disclose sell buy cease cooperate assist comply ensure prepare use "
    "store load vacate surrender confirm approve begin commence resolve bear cause permit allow retain declare collect"
)
ADVERB = (
    r"(?:(?!supply|apply|comply|rely|reply)[a-z]+ly|also|then|further|hereby|thereafter|thereupon|forthwith|first|still"
    r"|at all times|always|instead|either|both|nevertheless|\([a-z\d]+\))"
)
UNIT = r"(?:(?:calendar|business|working|fiscal|contract) )?(?:hour|day|week|month|quarter|year|annum)"
NOT_LATER = r"(?:by )?(?:not? later th[ae]n|at the latest(?: by| on)?|latest by)"
AT_LEAST = r"(?:at least|not? (?:less|fewer|later) than|a minimum of)"
CONDITION = (
    r"(?:if(?! any\b[,)]| applicable| necessary)|in the (?:the )?event|in "
    r"(?:the )?case(?! of (?:the )?P,)(?: of)?|where(?!ver| applicable| necessary| appropriate| possible)"
    r"|when(?:ever)?(?! due| it is able| convenient| practicable| possible)"
    r"|(?:for )?(?:so|as) long as|to the extent|on (?:the )?condition that"
    r"|insofar as|provided(?:,? (?:however|further|always))*(?:,? that"
    r"|(?<=, provided)(?= (?:the|this|such|it|P|no)\b)))"
)
NOTICE = r"(?:(?:prior|advance|advanced|written|previous|clear|express),? )*noti(?:ce|fication)(?: in writing)?"
TO_WHOM = r"(?: to (?:the )?(?:P|other(?: party)?))?"
