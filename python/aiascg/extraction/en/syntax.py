"""English sentences: modals, subjects, conditions and amounts."""

from aiascg.extraction.en.modals import MODAL
from aiascg.extraction.en.subjects import SUBJECTS
from aiascg.extraction.en.times import EVENT, TIMES, UNITS
from aiascg.extraction.en.vagueness import OPEN_SUM, SUM_SOURCE, VAGUE_SUM
from aiascg.extraction.en.words import (
    ADVERB,
    ANY_PARTY,
    AT_LEAST,
    CONDITION,
    NOT_LATER,
    NOTICE,
    PARTY,
    TO_WHOM,
    UNIT,
    VERB,
)
from aiascg.extraction.grammar import NOTHING, Syntax, one_of
from aiascg.model.patterns import english

_SKIP = rf"(?:[ ~,:]|{ADVERB}\b)*"
_DONE_BY_NOBODY = one_of(
    "deemed considered construed interpreted governed treated regarded "
    "presumed taken_to understood read renewed extended "
    "excused relieved released entitled bound limited affected enforced "
    "severed defined determined_(?:by|in) resolved settled "
    "referred_to_as calculated computed measured based adjusted prorated pro-rated apportioned rounded executed_in "
    "modified amended waived varied altered changed supplemented superseded incorporated included excluded vested "
    "abated terminated_(?:following|upon|on|as|automatically|immediately) suspended reduced increased counted"
    " known called owned brought decided conducted_in held_(?:in|to|invalid) added"
)
# Among those, the ones that are a norm after all where a party is said to do them.
_DONE_BY_ANYONE = one_of(
    "brought determined calculated computed measured adjusted extended renewed suspended increased"
)
_STATUS = one_of(
    "effective valid invalid void binding final conclusive enforceable "
    "sufficient cumulative applicable null unable able subject "
    "free under_no in_default in_breach in_addition in_effect in_full_force "
    "without_prejudice of_no at_(?:the|its)_(?:sole_)?discretion"
)
_CAUSATIVE = (
    "terminate|commence|begin|cease|require|permit|allow|cause|take|hold"
    "|give|make|cancel|suspend|return|remove|replace|cure"
)
_PARTICIPLE = (
    r"(?:[a-z]+ed|(?:re|pre)?paid|made|sent|given|borne?|kept|held|sold|done|(?:under)?taken|withheld|sublet"
    r"|(?:off)?set"
    r"|terminable|put|built|met|drawn|shown|written|chosen|br?ought|split)"
)
_DUTY = r"(?:sole )?(?:responsibility|duty|obligation)"
_AFTERWARDS = r"(?:thereafter|after that)"
_NEVER = r"(?:in no (?:event|case)|under no circumstances?|at no time|on no account)"
_LIMIT = (
    r"(?:up to|exceed(?:s|ing)?|in excess of|(?:more|less|greater) than|at least|(?:maximum|minimum|limit|cap|coverage)"
    r"(?: \w+){0,2} of|capped at|limited to|above|below|over|under)"
)

SYNTAX = Syntax(
    spaced=True,
    sentence_end=english(r"[.?!]\n(?:[^a-z,;.)]|[b-z]$)"),
    abbreviation=english(
        r"(?:^| )(?:(?<!exhibit )(?<!schedule )(?<!appendix )(?<!attachment )(?<!annex )[a-z]"
        r"|nos?|inc|ltd|co|corp|pte|mrs?|ms|dr|st|art|sec|para|approx|vs|e\.g|i\.e|u\.s)$"
    ),
    modal=english(MODAL),
    modal_prefix=english(".*"),
    modal_suffix=english(".*"),
    bare_duty=english(
        rf"(?:^|(?<=, and ))(?:(?P<s>{PARTY}|{ANY_PARTY}) (?=(?:bears|pays|delivers|provides|supplies|reimburses)\b"
        r"|(?:assumes|accepts) (?:\w+ )?responsibility)"
        rf"|it is (?:the {_DUTY} of )?(?P<t>(?:the )?P|{ANY_PARTY})(?:'s {_DUTY})? to )(?P<act>\w+)"
    ),
    inverting=english(r"unless|until|giving|option|election"),
    inverted=english(
        rf"\b(?:renew\w*|extend\w*|continue|remain in)\b[^;]*?\b(?:unless|until) (?:(?P<s>{PARTY}|{ANY_PARTY}) "
        r"(?P<act>(?:(?:giv|provid|serv|terminat|advis|declin)es?|(?:send|deliver|elect|request|inform|object|cancel)s?"
        r"|notif(?:y|ies)|shall (?:give|notify|have given)|has (?:given|notified))\b.*)"
        r"|(?:\w+ )?(?P<passive>(?:terminated|cancell?ed|notice) .*\bT.*"
        r"|(?:terminated|cancell?ed|revoked) by (?:the )?(?:P|\w+ party).*))"
        rf"|^th(?:is|e) \w+ (?:shall|will) (?:terminate|end)\b[^;]* (?:up)?on (?P<giver>{PARTY}|{ANY_PARTY})(?:'s)? "
        r"(?P<giving>giving .*)"
        rf"|\bth(?:is|e) \w+ (?:shall|will)(?: terminate(?: \([a-z]\))?|,) at (?:the (?:option|election) of )?"
        rf"(?P<chooser>{PARTY}|(?:the )?P(?='s option)|{ANY_PARTY})(?:'s option)?(?P<choice>(?<!option), .*"
        r"|, (?:\w+ )?terminate.*)"
        rf"|^(?P<cause>.*) (?:shall|will|does) not entitle (?P<holder>{PARTY}"
        rf"|{ANY_PARTY}) to (?P<right>.*?),? unless (?P<only>.*)"
    ),
    interposed=english(
        rf"(?:(?:, (?!and |or |but )(?:(?:during|at|in|with|without|on|upon|subject|by|for) [^,;]{{1,110}}"
        rf"|[^,;]{{1,90}}(?<!\bP)(?<!party)(?<!parties)(?<!\bit)))+,| {ADVERB}| hereto"
        r"|,? (?:in|at) (?:its|their) (?:\w+ ){0,3}(?:discretion|option|election|expense),?|(?<=P)(?: N\.?)+"
        r"|(?<=^the P),|(?<=^P),)* ?$"
    ),
    interruption=english(r"(?:,[^;]{1,120},)? (?=(?:have|be) )"),
    subordinate=english(
        r"(?:\bany (?:\w+ ){1,2}it|\b(?:if|unless|until|when|whenever|where|whether|while|before"
        r"|after|because|than|as|which|who|whom|whose|what"
        r"|in the event(?: that)?|in case|to the extent(?: that)?|so that|"
        r"(?<!provided )(?<!however, )(?<!however )(?<!agrees )"
        r"(?<!agree )(?<!agreed )(?<!and )(?<!acknowledges )(?<!acknowledge )(?<!understands )(?<!parties"
        r" )(?<!contemplated )"
        r"(?<!except )(?<!understood )(?<!covenants )(?<!undertakes )(?<!further )(?<!warrants )"
        rf"(?<!ensure )that)(?: (?:{PARTY}|{ANY_PARTY}|it|they|he|she|there))?(?: (?:or|and) {PARTY})?"
        r"|\b(?:if|unless|until|whenever|in the event(?: that)?|(?:to|under|in|by|for) which(?! case| event)"
        r"|(?:(?:acknowledges?|understands?)(?! that (?:the )?P$)"
        r"|represents?|determines?|believes?|finds?|notifies P) that)"
        r"(?: (?!P |is |are |so |not |\w+ed )[\w'-]+){1,9})$"
    ),
    subordinate_after=english(r" be(?:[,.;)]|$)| (?:fail|neglect|be unable) to\b"),
    relative=english(rf"\bwhich (?P<s>{PARTY}) $"),
    open_condition=english(
        r"\b(?:if|in the event)\b(?:(?!\bthen\b).)*(?:\bor|(?<!, )\([a-z]+\)|, \((?![ai]\))[a-z]+\)"
        r"|:)(?: (?!P\b)[\w']+){0,3}(?: P)?$"
        r"|^(?:the|any|all) (?:(?!(?:that|and|agrees?)\b)[a-z]+ ){1,4}"
        r"(?:the )?P$|^(?:if|in the event|should)\b[^,]*(?<!P)$"
    ),
    subjects=SUBJECTS,
    negative_subject=english(r"^ ?(?:neither|no|none|nothing|nor)\b(?! later|-)|P nor (?:the )?P"),
    negative_lead=english(rf"\b(?:{_NEVER}(?:, however,| whatsoever)?|nor(?: at any time)?)$"),
    negative_front=english(
        r"(?:^|[,;)] |\b(?:that|understands) )(?:neither|none of|no(?! (?:later|less|more|longer)\b))[ ,]"
        r"(?:(?!\b(?:is|are|has|have|was|were|if|then|will|shall|may|makes?|exists?|represents?"
        r"|and (?:each|it|the P))\b)[^;])*$"
    ),
    negative_item=english(r"^(?:[ :]|,[^,;]{1,80},|\([a-z\d]+\))*(?P<v>not )(?!only|later|less|more|earlier)"),
    entitles=english(r"entitled|permitted|allowed|free|option|responsible|liable|right|ha(?:ve|s)$"),
    answers_for=NOTHING,
    takes_a_noun=english(r"(?:responsible|liable|for|from|of|ha(?:ve|s))$"),
    always_binds=english(r"must|(?:not \w+ed|prohibited|forbidden)$"),
    inert_front=NOTHING,
    total=english(
        r"^(?:however, )?(?:the |such |these |those |in no event )(?:\w+ ){0,3}(?:total"
        r"|aggregate|maximum|damages|penalt\w+|interest|charges?)\b"
    ),
    antecedent=english(rf"\b(?P<s>P(?!')|{ANY_PARTY})"),
    either_role=english(
        r"(?:receiving|disclosing|indemnif\w+|(?:non-?)?(?:defaulting|breaching)|affected) party|recipient|discloser"
    ),
    agent=english(
        r"\b(?:(?<!received )by|(?:(?<=agreed )|(?<=agreed upon ))between|(?:(?<=sent )|(?<=due ))from"
        r"|(?<=responsibility )of|"
        rf"(?<=account )of) (?P<s>{PARTY}(?: (?:and|or) {PARTY})?|{ANY_PARTY})"
    ),
    other_agent=NOTHING,
    later_subject=english(rf" (?P<s>{PARTY}|{ANY_PARTY}|it)(?=[ ,])"),
    passive=english(rf"^{_SKIP}(?:be{_SKIP}(?:{_PARTICIPLE}|due|payable)|due|payable)\b"),
    done_by_a_party=english(rf"^ be (?:\w+ly )?{_PARTICIPLE} by {PARTY}"),
    no_norm=english(
        rf"^(?! be {_DONE_BY_ANYONE} by (?:{PARTY}|(?:either|any|each) party))"
        rf"{_SKIP}(?:be{_SKIP}(?:{_DONE_BY_NOBODY}\b|{_STATUS}\b|an? |the (?!responsib|sole responsib))"
        rf"|(?:mean|constitute|survive)\b|have (?!the \w+ \w+ed|{_PARTICIPLE}"
        r"|(?:\w+ ){0,4}(?:ready|available)\b|in (?:place|force"
        r"|effect))|own\b|become|remain (?!responsible|liable|obligated|bound to)"
        r"|retain (?:all )?(?:right|title|owner)|act as an? indep|the (?:following|terms))"
    ),
    binds_a_thing=english(
        rf"^{_SKIP}(?:be{_SKIP}(?!{_DONE_BY_NOBODY}\b)(?:{_PARTICIPLE}|due|payable|in writing|free (?:of|from)"
        r"|(?:the|for the) (?:sole )?(?:responsibility|account))|due|payable|comply"
        r"|conform|meet|contain|state|specify|bear|carry|accrue"
        r"|be (?:open|available|accessible)|occur (?:\w+ly|within|by)|accompany|set (?:out|forth)|take place"
        r"|extend beyond|name|"
        r"(?:commence|begin|occur|start) (?:within|not? later)"
        rf"|(?!(?:{_CAUSATIVE})\b){VERB}|file|appoint|vote|purchase)\b"
    ),
    paper=english(
        r"\b(?:reports?|invoices?|notices?|statements?|orders?|requests?|forecasts?|certificates?|polic(?:y|ies))$"
    ),
    exercised=english(rf"^{_SKIP}be{_SKIP}(?:terminated|terminable|cancell?ed|assigned)\b"),
    inert_subject=english(
        r"^(?:nothing|(?:\w+ )?(?:this|the) (?:\w+ )?(?:agreement|contract|lease"
        r"|amendment)$|.*\b(?:disputes?|controversy|arbitrat\w+|"
        r"headings?|waivers?|provisions?|amendments?|modifications?|judgment|award|courts?)\b)"
    ),
    limit=english(rf"^{_SKIP}(?:(?:in (?:the )?(?:aggregate|total) )?exceed|be (?:more|less|greater) than)\b"),
    deadline_ban=english(r"^(?![^,;]*\bnot? later)[^,;]*\blater than [DT]"),
    power=english(
        r"^(?:(?!\b(?:as|which|that|who|in order|for the purposes?)\b).)*?\b(?<!the )(?<!such )"
        r"(?:terminat\w+|resign|injunction|cancel\w*|end th(?:is|e)|rescind|revoke|avoid"
        r"|reject\w*|refuse|renew\w*|extend\w*|accelerate|declare|set[- ]?off"
        r"|offset|deduct\w*|withh[oe]ld|suspend\w*|claim|recover"
        r"|require|demand|charge|call|elect|exercise|convert|adjust\w*|increase\w?"
        r"|reduce|revise|raise|reprice|determine|decide|object"
        r"|dispute|treat|retain (?:\w+ ){0,3}(?:[MR]|deposits?|sums?|amounts?|payments?|fees?)|forfeit|withdraw"
        r"|seek|sue|appoint|damages|refund"
        r"|interest|change|modify|vary|amend|discontinue|enforce)\b"
    ),
    lead_opener=english(
        rf",? (?:(?:and|but|or|however),? (?=(?:{CONDITION}|upon|within|on|after"
        r"|during|unless|should|following|in (?:such|that|any))\b)"
        r"|(?=(?:failing which|in which (?:case|event)|otherwise,|provided"
        r"(?:,? \w+)?,? that|except that)\b))|(?<=[a-zP]) (?=in the event [^,;]*, $)"
    ),
    connective=english(
        r"^(?:[ ~,;:]|(?:and|but|or|then|however|also|further(?:more)?|moreover"
        r"|(?:shall|will)(?: not)?(?=,)|in addition(?! to)|additionally|accordingly|therefore"
        r"|provided(?:,? (?:however|further))*,? that|provided, however"
        r"|except that|(?:it is|P|the P|the parties|both parties|each party) (?:\w+ )?"
        r"(?:agree[sd]?|understood|covenants|undertakes) that)\b|\([a-z\d]+\))*"
        r"|(?:[ ~,;:]|\b(?:and|but|n?or|then|which|that)\b|\([a-z\d]+\))+$"
    ),
    body_end=english(r",? (?:failing which|in which (?:case|event)|otherwise,|it being)\b|, which (?:shall|will)\b"),
    front_condition=english(
        rf"(?:\b{CONDITION}|(?:^|(?<=~)|(?<=, ))(?:should|once|at any time that|failing)|^ ?(?:that|which|who|whose))\b"
        rf".*?(?=, (?:then\b|within T|{NOT_LATER}|upon giving|(?:up)?on T"
        r"|at its|in its|other than|except|unless|~)|~|$)"
    ),
    back_condition=english(
        rf"\b(?:(?:only |but only )?{CONDITION}|subject to (?!C)|should (?=the|P)|(?:only )?"
        r"(?:up)?on (?:P's |the P's |its )?(?:\w+ )?(?:request|demand)\b)"
        r".*?(?=;(?! (?:or |and )?\(| or )|~|$)"
    ),
    exception=english(
        r"\b(?:(?:unless|except|save (?:for|as|where|that)|other(?:wise)? than (?:by reason|as a result|where"
        r"|due|because))\b[^,;~]*(?:, (?:[\w' ]+, )*?[\w' ]* (?:or|and) [\w' ]+(?=\.?$))?"
        r"|without (?:first )?(?:obtaining )?[^,;~]{0,50}?\b(?:consent|approval|permission"
        r"|authori[sz]ation)\b(?: in writing)?(?: (?:of|from) (?:the )?(?:P|other(?: party)?))?"
        rf"|without (?:first )?(?:giving |providing )?(?:(?:the )?P )?(?:{AT_LEAST} )?T(?:'s?)? {NOTICE}{TO_WHOM}"
        r"|subject to (?:the (?:provisions|terms) of )?C(?: (?:and|or) C)?(?: here\w+| below| above)?)"
    ),
    start=english(
        r"(?:^|(?<=[ ~]))(?:immediately |promptly )?(?:upon|after|following|on|at|with)(?<!^with)"
        r"(?<!^at) (?!behalf|an? [\w-]+ basis|the terms|board|giving|(?:\w+ ){0,2}notice)"
        r"(?P<a>[^,;~]+)"
    ),
    payment_start=english(
        r"(?<=[MRP] )(?:up)?on (?P<a>(?:the )?(?:completion|signing|signature|execution|delivery|acceptance"
        r"|receipt|termination"
        r"|shipment|presentation|commencement)\b[^,;~MRT]*?)(?=[,;~]|\.?$)"
    ),
    harmless=english(
        r"\b(?:at (?:its|their|P's|the P's) (?:own |sole )*(?:cost|expense|option"
        r"|discretion|election)(?: and (?:cost|expense))?"
        r"|in its (?:sole |absolute |and )*discretion|at any time"
        r"|from time to time|at all times|hereby|immediately|for convenience"
        r"|for any (?:or no )?reason|with or without cause|(?:during"
        r"|throughout) the term(?: of this \w+| hereof)?|in any (?:case|event)"
        r"|without (?:prejudice to|limiting) [^,;]*|notwithstanding [^,;]*"
        r"|for the avoidance of doubt|in consideration (?:of|for) [^,;]*"
        r"|subject to the terms(?: and conditions)? (?:of this \w+|hereof)"
        r"|in addition to [^,;]*|in order to [^,;]*|here(?:under|in)"
        r"|(?:(?:by|upon|on|with) (?:giving )?)(?:a )?(?:written )?notice(?: in writing)?(?: given"
        r"| served| sent)?(?: to (?:the )?(?:P|other(?: party)?))?|in writing"
        rf"|{_NEVER}|it is (?:the {_DUTY} of ~+|~+'s {_DUTY}) to"
        r"|(?:agrees|covenants|undertakes) that it"
        r"|(?:under|pursuant to) this (?:agreement|contract)|(?:effective|with) immediate(?:ly| effect)|forthwith"
        r"|for cause|without (?:cause|penalty|(?:further )?liability)"
        r"|(?:as|to the extent) (?:set forth|provided) herein)\b"
    ),
    as_before=english(
        r"\bin (?:such|that|this|either) (?:an? )?(?:case|event|circumstances?|instance)\b"
        r"|^(?:in addition(?! to)|thereupon)\b"
    ),
    disapplies=english(
        r"^(?:however, )?(?:this|that|the foregoing|the above|such|these"
        r"|the preceding)\b[^,;]{0,50} (?:(?:shall|will|does|do) not apply|appl(?:y|ies) only"
        r"|only appl)"
    ),
    open_lead_in=english(
        r"\b(?:shall|will|must|may|not|to|that|agrees?|as follows|instal?lments|manner|schedule)(?:,[^,]*,)?[ :,-]*$"
    ),
    heading_bearer=english(
        r"^(?:the )?(?P<s>P)'s (?:\w+ and )?(?:obligations|duties"
        r"|responsibilities)|^(?:obligations|duties) of (?:the )?(?P<t>P)"
    ),
    coordinator=english(
        r"(?:[,;]? (?:and|or)|;)(?: \([a-z]+\))? (?=(?:(?:to"
        rf"|{ADVERB}) )?{VERB}\b(?! of\b)|(?:within T|by D)[^;]* {VERB}\b)"
        r"|,? and (?=the (?:second|third|last|rest|remainder|remaining|balance)\b[^,;MR]*(?:[TD]|\b(?:up)?on ))"
        r"|(?P<sum>,? (?:as well as|together with|plus|(?<!between [MR] )and) (?=(?:an? |the )?"
        r"(?:[\w-]+ ){0,8}[MR])|[,;] (?:and )?(?:\([a-z]+\) )?(?=[MR] ))"
    ),
    no_verb=english(r"the "),
    verb=english(
        rf"^(?:[ ~,:]|{ADVERB}\b|(?<=, )[^,]*,|be\b(?= (?:{ADVERB} )?"
        rf"(?:{_PARTICIPLE}|due|payable))|due and|continue to)*"
        r"(?P<verb>set[- ]off|carry out|[a-z]+(?:-[a-z]+)?)"
    ),
    recipient=english(
        rf"(?:\b(?:to|with|from) |^[ ~]*(?=the |P))(?P<s>{PARTY}|the other(?: party"
        r"| parties)?(?!'| \w+ of)|each other)(?: (?:of|about|with)\b)?"
    ),
    times=TIMES,
    event=EVENT,
    units=UNITS,
    pays=english(
        r"\b(?:(?:re|pre)?pa(?:y|id|yable|ying|yment)|due|refund\w*|reimburs\w+|remit\w*"
        r"|advance|lend|disburse|deposit\w*|credit\w*|charge[ds]?|interest"
        r"|compensate|contribute|invest|fund(?:ing)?|wire|transfer|owe|forfeit|damages|penalty|fee"
        r"|rebate|commission|guarantee|bond|security|deduct|withhold|retain|return)\b"
    ),
    not_an_amount=english(
        rf"\b{_LIMIT} (?:an? |the )?(?:\w+ of )?(?P<v>[MR])|(?P<w>M) (?:per|for (?:each|every)"
        r"|an?|each) (?!(?:calendar )?(?:month|quarter|year|annum)\b)"
        r"|(?P<x>R) (?:vat|tax|more or less)"
    ),
    cap=english(
        r"\b(?:(?:not|no|never)\b[\w ,']{0,60}?\b(?:exceed(?:ing)?|more than)|up to(?: an? (?:\w+ )?(?:maximum"
        r"|total|cap|limit) of)?|(?:maximum|cap|ceiling|limit)(?: \w+){0,3} (?:of|is|be)"
        r"|capped at|limited to)(?:,? in (?:the )?(?:aggregate|total),?)? (?P<v>[MR])(?! per\b)(?: of "
        r"(?P<base>[^,;~]+?)(?= in (?:the )?(?:aggregate|total)| and\b|[,;~]|\.?$))?(?: in (?:the )?"
        r"(?:aggregate|total))?"
    ),
    accrual=english(
        r"(?:\b(?:per|for (?:each|every)|(?<=R )(?:an?|each|every)) (?:(?:full|complete|completed"
        rf"|whole|commenced|started) )?(?:(?P<unit>{UNIT}|diem)|(?P<v>T))\b"
        r"|\b(?P<adjective>daily|weekly|monthly|annual|yearly)(?= (?:interest )?rate)|"
        r"(?<=R )(?P<adverb>daily|weekly|monthly|annually|p\.a))"
    ),
    first_tier=english(r"\b(?:for|during|in) (?:each of )?the first T(?: of (?:the |such )?delay)?"),
    later_tier=english(
        r"[,;]? (?:and |then |and then |rising to "
        rf"|increasing to )?(?:{_AFTERWARDS},? (?:at )?[MR][^,;MR]*?(?=[,;]|\.?$| up to)"
        rf"|(?:at )?[MR](?:[^,;MR]*? {_AFTERWARDS}|[^,;MR]*? each (?:further|subsequent|additional) {UNIT}))"
    ),
    sum_as_base=english(r"R (?:per \w+ )?(?:of|on) (?:[a-z]+ ){0,4}M"),
    restated_share=english(
        r"R of (?:[a-z]+ ){0,5}(?P<whole>M),? (?:\(|(?:being|namely|that is|i\.e\.|equal to|amounting to),? )(?P<v>M)"
        r"|(?P<w>M),? (?:\(|(?:being|which is|representing) )R of (?:[a-z]+ ){0,5}(?P<of>M)"
    ),
    formula=english(r"\b(?:multiplied|times|R (?:per \w+ )?(?:above|over|plus)|plus R|(?:greater|higher) of)\b"),
    vague_sum=english(VAGUE_SUM),
    open_sum=english(OPEN_SUM),
    sum_source=english(SUM_SOURCE),
    embedded=english(
        rf"^(?:(?!\b(?:{CONDITION}|and|but|or|then|that|upon|however|otherwise|thereafter|whereupon"
        rf"|case)\b)[^,;:.()])*[a-z] (?:{PARTY}|{ANY_PARTY}|it|he|she|they)$"
        r"|\b(?:which|whom|where|as|extent) (?:the|such|any|an?|its|this) "
        rf"(?:[\w'-]+ ){{0,3}}[\w'-]+$|\bsuch [^,;]* as [^,;]*$"
        r"|\b(?:other|any|all) [\w /]*\b(?!(?:and|or|but|then|that|case|event|times?|\w+ly"
        r"|\w+after)\b)[a-z]+ (?:the )?P$"
    ),
    defining=english(r"[\"”] (?:[\w ,]{0,40} )?(?:means|mean|includes|refers to)\b"),
    opening_subject=english(rf"(?:^|, |^\(\w+\) )(?P<s>{PARTY}|{ANY_PARTY}) "),
    negative_claim=english(r"\b(?:no|none of)\b[^;]* or $"),
    reported_subject=english(rf"\b(?:acknowledges|agrees|understands) that (?P<s>{PARTY}) [^,;]* and $"),
    not_a_statement=NOTHING,
    liability=english(r"\b(?:liable|responsible|required|obliged|obligated)\b"),
    exempting=english(
        r"^(?:,[^,;]{1,80},| in any \w+| \w+ly| otherwise"
        r"| be not)? (?:(?:be |held |\w+ly )*(?:liable|responsible|required|obliged"
        r"|obligated|deemed|considered|prohibited|restricted|precluded|prevented|in (?:default|breach))"
        r"|(?:have|incur|bear|assume) (?:any )?(?:\w+ )?(?:liability|obligations?|responsibility))\b(?! on behalf)"
    ),
    apposition=english(r"^, (?:less|minus|plus|together with|including|net of)\b"),
    remark=NOTHING,
    label=english(r"^[- ]{4,}"),
    topic=NOTHING,
    list_apart=english(r"\b(?:one|any|either) of the following\b"),
    list_of_cases=english(
        r"\b(?:if|unless|when|event|events|occurs?|occurrence of[\w ]*|that|following "
        r"(?:events|circumstances|conditions|cases)[\w ]*)[ :,-]*$"
    ),
    whole_norm=english(r"\b(?:P|party|parties) (?:shall|will|must|may|agrees?)\b"),
    neutral_lead_in=english(r"\bagrees?\b[^,]*$"),
    coordinated_subject=english(r"^.*\b(?:and|but|or) (?P<s>(?:the|any|all|such|each|no|this|its|P's|copies)\b.*)$"),
    beneficiary=english(
        rf"^(?:{_SKIP}be{_SKIP}(?:paid|reimbursed|invoiced|billed|notified|informed"
        r"|compensated|given|provided|refunded|credited|indemnified)\b"
        r"| receive (?:from (?:the )?P )?(?:\w+ ){0,3}(?:[MR]|(?:compensation|fee|commission|payment|royalty)\b)"
        rf"| (?:{AT_LEAST} )?T(?:'s?)? {NOTICE}"
        r"| (?:an? )?(?:pro[- ]rata |full )?(?:payment|reimbursement|compensation)\b)"
    ),
)
