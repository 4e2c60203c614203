"""English words around a sum that do not change it. Any others are asked about."""

from aiascg.extraction.grammar import one_of

_QUALIFYING = one_of(
    r"each every any per net not? (?<!-)up which that less plus minus excl\w+ minimum maximum estimated provisional "
    "first only or from after until with without"
)
# A word of a noun phrase that neither counts, limits nor qualifies it.
_PLAIN = rf"(?!{_QUALIFYING}\b)[a-z']+"
_ARTICLE = r"(?:(?:an?|the|its|P's) )?"

_NAME = (
    rf"{_ARTICLE}(?:{_PLAIN}[ -]){{0,5}}(?:of|in the (?:\w+ )?(?:sum|amount) of|equal to|totall?ing|amounting to"
    r"|at (?:an?|the) (?:\w+ )?rate of)(?= \(?[MR])"
)
_PURPOSE = (
    rf"(?:for|as|towards|by way of|on account of) {_ARTICLE}{_PLAIN}(?:[ -]{_PLAIN}){{0,5}}(?: N)?"
    r"(?= ?[,;~]|\.?$| to | of [MR])"
    rf"|(?<=M )to (?!be |the |P){_PLAIN} (?:(?!\b(?:each|every|per|only|unless|less|plus)\b)[^;MRTD])*$"
)
_DELAY = (
    r"(?:(?:for each|of) )?(?:delay|lateness)\b"
    r"|until (?:\w+ )?(?:shipment|delivery|payment|paid|completion)(?: or (?:earlier )?termination)?"
)
_PART_PERIOD = (
    r"or part(?: thereof| of an? \w+)?|part \w+ being charged pro rata"
    r"|(?:an? )?(?:part|shorter period)\b[\w ]* count(?:s|ing)\b[\w ]*"
)
_MANNER = (
    r"(?:in)?to (?:the |an? |P's )*(?:\w+ ){0,2}account\b[\w ]*"
    r"|(?:without|free of) (?:any )?(?:set-?off|deduction|withholding)(?: or \w+)?"
)
_FILLING = one_of(
    r"being namely that_is i\.e in_total in_aggregate due payable remaining the_rest other(?:_party)? "
    r"(?:liquidated_)?damages penalty royalt\w+"
)
ABOUT_A_SUM = rf"\b(?:{_NAME}|{_DELAY}|{_PART_PERIOD}|{_MANNER}|{_PURPOSE}|{_FILLING}\b)"

_OF_INTEREST = one_of(
    "bears? accrues? accruing carry carries charged? assessed calculated computed simple interest daily rate it is are "
    "overdue unpaid late past-due past_due outstanding delinquent owed owing remains? "
    "sums? amounts? balances? invoices? payments?"
)
ABOUT_INTEREST = (
    rf"\b(?:{_OF_INTEREST}|(?:that|which|who) fails to pay"
    r"|not (?:paid|received|made)(?: (?:when due|on time|by (?:the|its) due date))?"
    r"|(?:on the basis of|based on) [\w -]*T[\w -]*?(?= ?[,;~]|\.?$)"
    r"|(?:from|after) (?:and including )?the (?:day after the )?"
    r"(?:due date|date (?:it |such \w+ |payment )?(?:was |is |became |fell )?due)"
    r"|(?:until|(?:up )?to)(?: and including| but excluding)? (?:the (?:date|day) (?:of )?)?(?:actual |full )?"
    r"(?:payment|paid)(?: in full| is made)?)\b"
)
MERE_NAME = (
    r"^(?!excl|other than|net of|less )[^\"“]{0,40}(?:[\"“]|\B')[^\"“”]+[\"”']\W*$"
    r"|^(?:as (?:defined|applicable|amended|the case)|if any|e?s$|ies$|tm$|r$)"
    r"|^(?:[A-Z\d, .-]|only\b|inclusive\b)+$"
)
