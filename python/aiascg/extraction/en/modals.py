"""English modals, by the force that they give a sentence."""

from aiascg.extraction.en.words import VERB

_WILL = r"(?:shall|will)"
_NOT = r"(?:not|no longer)"
_BE = rf"(?:is|are|(?<=, )be|{_WILL}(?: also| then| further)? be)"
_HAVE = rf"(?:has|have|{_WILL}(?: also| then| further)? have)"
_RIGHT = r"(?:the|an?) (?:[a-z-]+,? ){0,5}?(?:right|option|power|authority)(?: and \w+)?(?:,[^,;]{1,70},)*"
_PROMISES = r"(?:(?:agrees?|undertakes?|covenants?|promises?|commits?)(?: and (?:agrees?|undertakes?|covenants?))?)"
_WHEN = r"(?:at|during|upon|on|within|after|before|from|for a period)"
_BOUND = r"(?:required|obliged|obligated|bound)"
_ALLOWED = r"(?:entitled|permitted|allowed|authori[sz]ed|free)"
_LIABLE = r"(?:held )?(?:liable|responsible)"
# How every modal begins. Most words fail this at once, and are spared the rest.
_OPENINGS = (
    r"(?:shall|will|may|must|be |is |are |ha[sv]|can|should|need|agree|undertake|covenant|promise|commit|reserve|retain"
    r"|fall|become|bear|accrue|carr)"
)

MODAL = (
    rf"\b(?={_OPENINGS})(?:"
    rf"(?P<exempt>need not|(?:(?:is|are) {_NOT}|{_WILL} (?:{_NOT}|(?:in|under) no \w+) be) (?:{_BOUND}|{_LIABLE})"
    rf"|{_HAVE} no|{_WILL} {_NOT} have(?! the right| any right)|{_BE} under no"
    rf"|{_WILL} {_NOT} entitle)(?! right to (?!or ))"
    rf"|(?P<prohibition>(?:(?:is|are) {_NOT}|{_WILL} {_NOT} be) {_ALLOWED}(?: to)?|{_BE} (?:strictly )?(?:prohibited"
    r"|forbidden)(?: from| to)?"
    rf"|{_HAVE} no right to(?! or )|{_WILL} {_NOT} have (?:the|any) right to"
    rf"|{_PROMISES} (?:not to|to not|to refrain from)"
    rf"|{_WILL} refrain from|(?:shall|will|must|may|should|can) (?:{_NOT}|never|neither|at no time|(?:in|under) no \w+)"
    r"(?! (?:later|less|more|earlier) than| only)|cannot|(?:is|are) not to)"
    rf"|(?P<permission>{_BE} (?:hereby )?{_ALLOWED}(?: (?:from time to time|at any time))?(?:,[^,;]{{1,70}},)?(?: to)?"
    rf"|(?:{_HAVE}|is (?:hereby )?granted|reserves?"
    rf"|retains?) {_RIGHT}(?: (?:not )?to| of(?= \w+ing)|(?= {_WHEN} [^;]{{1,80}}? to ))"
    rf"|{_HAVE}(?= (?:up to |a period of )?(?:(?:\w+ )?[TB]|\w+ days) [^;]*?\bto "
    rf"| until D| (?:[a-z]+ ){{0,5}}(?:access|discretion"
    r"|liberty)\b)|(?:shall|will|is)(?= (?:be )?terminable)|may|(?<=P )can|(?<=party )can)"
    rf"|(?P<obligation>{_BE} {_BOUND} to|{_BE} (?:solely |fully )?responsible (?:for|to)|(?:is|are) liable"
    rf"|{_PROMISES} to(?! (?:the )?P\b)"
    r"|shall|will|must|(?<=\w )(?<!and )(?<!but )should(?! (?:the|P|an?|any|either)\b)"
    rf"|(?:is|are) to(?= be | {VERB})|(?<=P )is to"
    r"|(?:has|have) to"
    r"|(?:is|are|falls?|becomes?)(?= (?:due and )?payable| due (?:from|on|by|within|in|no|upon|T))"
    r"|(?=(?:bears?|accrues?|carr(?:y|ies)) (?:\w+ )?interest))"
    r")\b"
)
