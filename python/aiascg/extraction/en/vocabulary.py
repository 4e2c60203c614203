"""English words for roles, faults and sums."""

from aiascg.extraction.en.sums import ABOUT_A_SUM, ABOUT_INTEREST, MERE_NAME
from aiascg.extraction.en.words import CONDITION, VERB
from aiascg.extraction.grammar import NOTHING, Vocabulary, one_of
from aiascg.model.patterns import english

_SUM_NAME = one_of("price fee rent deposit advance retainer royalty charge premium loan")
_CONTRACT = one_of("agreement contract lease nda mnda")
_STAGE = (
    r"(?:the )?(?:(?:date|receipt) of (?:the )?)?(?:invoice|delivery|shipment|dispatch|acceptance|receipt)(?: date)?"
)
_PLACE = (
    r"(?P<v>(?:the )?(?:[a-z']+ ){0,3}?(?:port|airport|warehouse|factory|plant"
    r"|site|premises)(?: of [a-z]+(?: [a-z]+)?)?)(?= ?~|\.?$|,)"
)

VOCABULARY = Vocabulary(
    payer_role=english(one_of("buyer purchaser customer client tenant lessee renter licensee subscriber borrower")),
    supplier_role=english(
        one_of("seller supplier vendor provider service_provider contractor manufacturer consultant")
    ),
    also=NOTHING,
    failure=english(
        r"\b(?:fail\w*|default\w*|breach\w*|late|delay\w*|miss(?:es|ed)|overdue"
        r"|unpaid|not (?:pa[iy]d?|deliver|ship|perform))"
    ),
    penalty=english(
        r"\b(?:penalt\w+|damages|late (?:payment )?(?:fee|charge)|"
        r"(?:cancellation|termination|restocking) (?:fee|charge))"
    ),
    interest=english(r"\binterests?\b"),
    one_off=english(r"\bequal to R of\b"),
    overdue_sum=english(
        r"\b(?:(?:overdue|unpaid|late|past[- ]due|outstanding|delinquent),? "
        r"(?:[\w-]+ )?(?:sum|amount|balance|invoice|payment|fee)s?"
        r"|(?:sum|amount|balance|invoice|payment|fee)s? (?:\w+ ){0,4}(?:overdue|unpaid|past due"
        r"|outstanding|not (?:paid|received|made)|later than)|interest on it)\b"
    ),
    anyones_duty=english(r"^ ?(?:all |any |every )?notices?\b"),
    price_payment=english(
        r"\b(?:price|invoices?|rent|fees?|balance|payments?|instal?lments?)\b.*\b(?:paid|payable|due|made)\b"
        r"|\bpay\b.*\b(?:price|invoices?|rent|fees?|balance)\b"
    ),
    repayment=english(
        r"\b(?:refund|return|reimburs|credit|rebate|damages|penalt|commission"
        r"|royalt|attorney|legal|bank charge|inspection|tax)"
    ),
    supply=english(
        r"\b(?:goods|products?|equipment|delivery|shipment)\b.*\b(?:delivered|shipped|packed|packaged|installed|made)\b"
    ),
    task=english(
        r"\b(?:borne?|insured|obtained|arranged|procured|effected|taken out|shared|repaired|maintained|serviced|cleaned"
        r"|tested|replaced|removed|kept in (?:good )?(?:repair|order|condition))\b"
    ),
    sender=english(r"^\w+(?: \w+)? from (?:the )?P\b"),
    vouching=english(
        r"^(?:\([a-z]\) )?(?:the )?P (?:[a-z]+,? ){0,3}(?:warrants|covenants|undertakes|guarantees)\b[^;]{0,40}? that\b"
    ),
    at_the_cost_of=english(
        r"\bat (?:the (?:\w+ )?(?:cost|expense) of (?:the )?P|(?:the )?P(?:'s)? (?:\w+ )?(?:cost|expense))"
    ),
    outgoing=english(r"\b(?:tax(?:es)?|dut(?:y|ies)|premiums?|freight|rates|utilities|costs)$"),
    unsaid_party=english(r"^the (?:responsible|relevant|appropriate|competent) party$"),
    on_time=english(r"\b(?:when|as (?:they|it) (?:fall|become)s?) due\b"),
    choice=english(r"\b(?:whichever|earlier of|later of|or|respectively)\b"),
    two_starts=english(rf"^(?:either )?(?P<a>{_STAGE}) or (?:of |from |after )?(?P<b>{_STAGE})$"),
    whichever=english(r"\b(?:whichever|as the case|as applicable)"),
    other_time=english(
        r"\bwhich ?ever (?:\w+ ){0,3}(?:earlier|earliest|later|latest|first|last|sooner)\b"
        r"|\bor (?:\w+ )?such (?:later|earlier|other|longer|shorter) (?:date|time|period)"
    ),
    sets_aside=english(r"C (?:\w+ ){0,3}not apply|\bnotwithstanding (?:\w+ ){0,4}C"),
    sole_remedy=english(
        r"(?:sole|exclusive|only)(?: and (?:sole|exclusive))? (?:liability and (?:\S+ ){1,4})?remed(?:y|ies)\b"
    ),
    changes_a_sum=english(
        r"\b(?:credit(?:s|ed)\b|a (?:\w+ )?credit\b|deduct|rebate|discount|abate|apportion|pro-?rated|reduced|increased"
        r"|(?:rise|fall|increase|decrease|escalate)s? (?:\w+ ){0,2}by"
        r"|adjusted|waived|capped|(?<!C does )(?<!C shall )not (?:apply|exceed|accrue|be payable)|in lieu of"
        r"|no (?:\w+ ){1,3}(?:is|are|be) (?:payable|due))"
    ),
    off_the_bill=english(r"\b(?:from|against|to|on) (?:[\w']+ ){1,3}(?:invoices?|fees|charges|payment)\b"),
    aside_of_a_sum=english(r"R of (?:the )?\w+(?: \w+)?"),
    liability_cap=english(r"liability\b[^;]{0,200}\b(?:exceed|limited to|capped at)\b"),
    paid_ahead=english(r"(?<!security )\b(?:deposit|down payment|advance payment|prepayment)\b"),
    thereafter=english(r"\bthere(?:after|of)\b"),
    earnest=NOTHING,
    advance=NOTHING,
    rate=english("R"),
    base=english(
        r"R\)?(?: (?:per|an?) \w+)? (?:of|on) (?P<base>[^,;~(]+?)"
        r"(?= (?:per|for (?:each|every)|as|by|to|within|in advance|upon|on"
        r"|until|from|(?:which|that) is)\b| ?[,;~(]|\.?$)"
    ),
    due=english(r"\b(?:due|payable)\b"),
    negation=english(
        r"\b(?:not?|never|fail\w*|without|un(?:less|paid|able)|late|delay\w*|partial\w*|first|last|final)\b"
    ),
    negation_of_both=english(r"\b(?:neither|not|fail\w*|between)\b"),
    receipt=english(r"\b(?:recei(?:pt|ves?|ved|ving)|(?<=invoice )date|date(?= of (?:the |each )?invoice))\b"),
    filler=english(
        r"\b(?:date|day|completion|completed|successful|validly|duly|actual|written"
        r"|relevant|such|said|listed|stipulated|specified|described|referred"
        r"|set (?:out|forth)|provided|required|made|been|has|have|is|are|(?:this|the) (?:agreement|contract))\b"
    ),
    event_opener=english(
        rf"^(?:[ ~,]|(?:and|but|only|then|{CONDITION}|should|once|upon|on|after|following"
        r"|unless|except|save|that|which|who|of|at any time|subject to(?! C))\b)*"
        r"(?:the (?:date|day|time) (?:of|on which|that|when) (?!this\b))?(?:the )?"
    ),
    anaphor=english(r"\b(?:such|that|these|those|said|it|its|them|so|thereof|same|foregoing)\b"),
    bare_notice=english(
        r"^(?:recei(?:pt of|ving) )?(?:the |such |that |a )?(?:written )?(?:notice|notification"
        r"|report|request|demand|event|occurrence|failure)(?: thereof)?$"
        r"|^(?:they|it) (?:are|is) \w+$|^becoming aware"
    ),
    recurring=english(
        r"\b(?:each|every|whenever|incident|fault|defect|outage|order|request|invoice|claim|complaint|discovers)\b"
    ),
    each_one=english(r"\b(?:each|every) (?!other|party)(?P<v>[^,;~]+?)(?= ?[,;~]|\.?$)"),
    signing=english(
        r"(?:(?:the )?(?:signing|signature|execution|conclusion|entry into force"
        r"|effectiveness)(?: date)?(?: of (?:this|the) \w+| hereof)?"
        r"|(?:the )?date (?:hereof|of (?:signing|signature|execution|this \w+)"
        r"(?: of this \w+)?)|(?:contract|agreement|effective|commencement) date"
        r"|this \w+ (?:is signed|takes effect|becomes effective))"
    ),
    taking_effect=english(r"effect|commencement|into force"),
    date_name=english(r"\b(?:date|day|deadline)$"),
    commencement=english(
        r"\b(?:agreement|contract|lease|term|services?)\b[^;D]{0,40}?\b(?:commenc|start"
        r"|begin|take effect|effective|run)\w* (?:on|from|as of) (?P<v>D)"
    ),
    expiry_date=english(
        r"\b(?:agreement|contract|lease|term|services?)\b[^;]{0,90}?\b(?:until"
        r"|through|(?:end|expir|terminat)\w* on) (?P<v>D)"
    ),
    renewal=english(
        r"(?:will|shall) (?:\w+ ){0,2}(?:renew|be (?:\w+ )?renewed)\b|renews\b|automatically (?:be )?(?:renew|extend)"
    ),
    going_on=english(r"\b(?:renew\w*|extend\w*|successive|(?:year|month)[- ]to[- ])[^;]*?\b(?:unless|until) "),
    period_end=english(r"(?:end|close|last day) of (?:each|every|the) (?:calendar )?(?P<unit>week|month|quarter|year)"),
    ending=english(
        r"(?:(?:any |earlier |the )*(?:termination|expiration|expiry|cancellation)(?:,| or"
        r"| and)? ?)+(?:of (?:this|the) (?:agreement|contract|lease|term)|hereof)?"
        r"(?: for any reason)?(?: ?(?:under|pursuant to) C)?"
    ),
    terminating=english(r"terminat|cancel"),
    ends_it=english(
        r"\b(?:terminate|cancel|rescind|end)\b(?:[^;]{0,40}\b(?:agreement|contract|lease|m?nda|it)\b|[ ~.,]*$"
        r"|[ ,]*~)|\bbe (?:\w+ )?(?:terminated|cancell?ed)"
    ),
    expiring=english(r"expir"),
    acceptance=english(r"(?:final )?acceptance(?: of the \w+)?"),
    deemed_acceptance=english(r"deemed (?:to (?:be|have been) )?accepted"),
    objection=english(r"complain|object|notice"),
    warranty_period=english(r"warranty period (?:is|shall be|of) (?P<v>T) (?:from|after) (?P<a>[^,;.]+)"),
    warranty_end=english(r"(?:end|expiry|expiration) of the warranty period"),
    extreme=english(r"(?:(?P<earlier>earlier)|later) (?:to occur )?of:? (?P<a>.+) (?:and|or) (?P<b>.+)"),
    both_events=english(r" and (?=(?:the )?(?:receipt|delivery|acceptance|P) )"),
    delay=english(
        r"\b(?:fail(?:s|ed|ure)?(?: to)?|late|delay(?:s|ed)?|overdue|past due|unpaid|miss"
        r"(?:es|ed)|(?:does|do|is|are|has|have) not|defaults? in)\b"
    ),
    about_delay=english(
        r"\b(?:when (?:it is |they are )?due|on time|by (?:the|its) [\w ]*date|(?:beyond"
        r"|after) the [\w ]*date|(?:on|within) the (?:due date|time \w+)"
        r"|in the event|in case|remains?|still|any|owed|owing|due|a party|either party"
        r"|make|hereunder|timely|in full|delivery date)\b"
    ),
    bare_delay=english(r"\b(?:if|unless|such|the|that|continues?|is|and)\b"),
    grace=english(
        r"(?:\b(?:by |for )?(?:a period of )?(?:more than|over|exceeds?|exceeding"
        r"|at least)) T(?: (?:after|beyond|from) (?:the|its) [\w ]*date)?"
        r"|\b(?:within |for )?T (?:after|of|from) (?:the|its) due date|\bfor T"
    ),
    cure=english(
        r"\b(?:within |for )?T (?:after|of|following) (?:(?:receiving|receipt of) )?(?:an? "
        r"|the )?(?:written )?(?:demand|notice|reminder)(?: is received)?"
    ),
    unpaid=english(r"\b(?:unpaid|overdue|past due)\b"),
    named_day=english(
        r"\b(?:the|its) (?!(?:(?:due|agreed|scheduled|applicable|relevant|delivery|payment"
        r"|shipment) )*date)(?P<v>(?:(?!the )[a-z]+ ){1,3}date)\b"
    ),
    undisputed=english(r"\b(?:undisputed|(?:(?:that|which) (?:is|are) )?not (?:in dispute|disputed))\b"),
    any_sum=english(r"\b(?:sums?|amounts?|payments?|invoices?|pay|paid|money|monies|price)\b"),
    delivering=english(r"\b(?:deliver\w*|ship\w*|goods|products?)\b"),
    stated_sum=english(
        r"(?P<name>\b(?:(?:total|unit|purchase|contract|monthly|annual"
        rf"|estimated) )*{_SUM_NAME})(?: (?:for|of) the \w+| payable(?: \w+)?)?"
        r"(?: is| shall be| will be| amounts to|:) (?P<v>M|R of [^,;.]+)"
    ),
    price=english(r"(?:the )?(?:(?:total|purchase|contract) )*(?:price|contract (?:value|sum|amount))"),
    operator=english(r",? (?:(?P<less>less|minus)|(?P<plus>plus)|(?P<times>multiplied by|times)) "),
    share=english(r"R of (?P<base>.+)"),
    sum_opener=english(r"^[ ~]*(?:(?:the|an?) (?:sum|amount) of |the |an? )?|(?: in full)?[ ~.,]*$"),
    sum_name=english(
        r"\b(?:(?:set-up|security|advance|down|late|monthly|annual|service|support|licen[sc]e|liquidated|final"
        rf"|purchase|cancellation|termination) )?(?:{_SUM_NAME}|damages|penalty|interests?|balance|payment)\b"
    ),
    payment_method=english(
        r"\b(?:by|via|through) (?:\w+ )?(?:transfer|cheque|check|t/t)\b|\bin (?:cash"
        r"|full|immediately available funds|arrears|advance)\b|\bbe\b"
    ),
    remainder=english(r"^(?:the )?(?:remaining )?(?:balance|remainder|rest)(?: of the (?:\w+ )?price)?$"),
    instalment=english(r"\b(?:remaining|balance|deposit|advance|down payment|instal?lment|price)\b"),
    cumulative=NOTHING,
    qualifies_sum=english(
        r"\b(?:less|minus|plus|lesser|greater|higher|lower|whichever|instal?lments|prorated|up to"
        r"|not less than|at least|in addition|together with|adjust\w*|increas\w*|or)\b"
    ),
    unit_price=english(r"M (?:for each|per|multiplied by|times) (?P<counted>[^,;~]+?)(?=[,;~]|\.?$)"),
    that_payment=english(
        r"(?:the |that |such )?(?:payment(?: amount)?|amount(?: (?:owed|due))*|invoiced? (?:amount|value)|it|sum)"
    ),
    part_period=english(
        r"(?P<pro_rata>pro[- ]rata)|(?P<none>\b(?:full|complete|completed|whole) (?:week|month|T))|"
        r"(?P<full>\bor part\b|\bpart (?:of a|there)|shorter period count|commenced|started)"
    ),
    double=english(r"\b(?:double|twice)\b"),
    any_invoice=english(r"^ ?(?:pay )?(?:all |each |every )?invoices?\b"),
    claiming=english(r"^ ?(?:claim|charge|recover|require|demand)\b"),
    not_simple=english(
        r"\b(?:compound\w*|lesser|lower|greater|higher|whichever|above|prime"
        r"|base rate|maximum (?:\w+ ){0,2}(?:permitted|allowed))\b"
    ),
    day_count=english(r"(?:year of |basis of an? |an? (?=T[- ](?:month|year)))(?P<v>T)"),
    judgment=english(
        r"^[ ,]*(?:\w+ly |and |\w+,? ){0,2}?(?:indemnif\w+|defend|bear|be (?:\w+ )?(?:liable|responsible)|warrant"
        r"|guarantee"
        r"|comply|observe|abide|co-?operate|ensure|assume|act|negotiate|endeavou?r|attempt|reasonably|unreasonably)\b"
        r"|\b(?:efforts|endeavou?rs|harmless|good faith|diligen\w+|(?:skill|care) and"
        r"|reasonable (?:\w+ )?(?:care|steps|measures"
        r"|precautions)|losses|(?<!those )(?<!such )damages|arbitrat\w+|courts?|injuncti\w+|at law)\b"
    ),
    answerable=english(r"liable|responsible"),
    ending_by_notice=NOTHING,
    infinitive=english(r"^to "),
    own_verb=english(r"\b(?:to be|(?<!to )\w+ing (?:the|an?|that))\b|\w{3}ed$"),
    described=english(r"\b(?:that|which|who|\w{3,}ed (?:by|to|in|under))\b"),
    a_notice=english(r"\bnoti(?:ce|fication)"),
    sequel=english(r"^(?:to|at|in|by|via|from|for|free|of|and|using|that|whether|if|together|\w+ed by)\b"),
    opens_an_object=english(r"^ (?:the|an?|all|any|its) "),
    the_wronged=english(r"\b(?:other|non-?\w+|injured|innocent|receiving)\b"),
    shared_object=english(r"\bor (?:shall|will|must)\b|^[^,;]{0,60}?(?:shall|will)(?: \w+){1,4} and (?:shall|will)\b"),
    some_parties=english(r"^the (?!contracting|two|respective|undersigned)[\w-]+ parties"),
    or_else=english(rf"\bor (?:else )?{VERB}\b"),
    requiring=english(r"^ ?(?:require|demand that|request) (?:the )?(?:P|other)"),
    alternative=english(r"\bor\b"),
    auxiliary=english(r"^[ ~]*be\b"),
    fronted_object=NOTHING,
    enumeration=english(r"^[^,]+(?:, [^,]+)+,? and [^,]+$|^an? [^,]+ and an? [^,]+$"),
    item_separator=english(r",? and |, "),
    this_contract=english(rf"this (?:\w+ ){{0,3}}{_CONTRACT}|the {_CONTRACT}|it"),
    of_a_thing=english(r"(?P<part>.+?) of (?P<whole>.+)"),
    site=english(r"^(?:the )?(?:\w+ )?(?:port|airport|city|state|province)$"),
    first_day=english(r"^first day"),
    last_day=english(r"^last day"),
    in_advance=english(r"\bin advance\b"),
    in_arrears=english(r"\bin arrears\b"),
    consent=english(
        r"^(?:without|unless|except (?:with|(?:up)?on))\b.*\b(?:consent|approval|permission|authori[sz]ation)"
    ),
    the_other=english(r"\bP\b|\bother\b"),
    narrows=english(r"^except (?:to|for|in|as|that)\b"),
    preface=english(
        r"^(?:for|to|in|with|without|during|throughout|as|at|prior to|before|until|upon|on|by|pursuant to|under"
        r"|regarding"
        r"|beginning|commencing|effective|from|within|thereafter)\b[^;:.]*$"
    ),
    surviving=english(r"\b(?:after|following) (?:the )?(?:termination|expir\w+)|\bsurvive"),
    force_majeure=english(r"force majeure"),
    force_majeure_only=english(r"(?:other(?:wise)? than|except|save|unless)[\w ]* force majeure(?: event)?"),
    extension=english(r"\b(?:time|deadline|period|date)s?\b[^;]{0,60}\bextended\b"),
    onset=english(r"\b(?:begins|starts|occurs|occurrence|onset|commencement|beginning|start)\b"),
    all_parties=english(r"\b(?:each|both|parties)\b|P and"),
    suspension=english(
        r"\bsuspend (?:its )?performance(?: of (?:all )?(?:of )?its obligations[\w ]*?)? until (?:\w+ )?pa(?:yment|id)"
    ),
    level=english(
        r"(?:maintain|achieve|ensure|provide) (?:an? )?(?P<measure>[\w -]{3,40}?) (?:of|at|is) (?:"
        r"(?P<most>not? more than|at most)|not? less than|at least) R(?: in)?"
    ),
    convention=english(r"times?\b|business day|working day|rounded|prevail|govern|control"),
    all_times=english(r"\btimes\b|references? to (?:a )?time"),
    roll_over=english(
        r"(?P<stands>not (?:be )?(?:postponed|extended)\b[^;]*\bnot a (?:business|working) day)"
        r"|(?:not a|other than a|non-)\s?(?:business|working) day[^;]*\b(?:(?P<preceding>preceding"
        r"|previous)|next|following|succeeding) (?:\w+ )?(?:business|working) day"
    ),
    rounding=english(
        r"rounded half up to the (?:nearest )?(?:cent|penny)"
        r"|rounded to the nearest (?:cent|penny)(?![^;]*\b(?:down|even))"
    ),
    prevailing=english(
        r"\b(?:(?P<en>english)|chinese)(?: language)? (?:text|version) (?:shall |will )?(?:prevail|govern|control)"
    ),
    business_day=english(r"(?:business|working) days?[\"”]? (?:means|shall mean|is any)"),
    weekdays_except=english(r"(?:monday to friday|weekday),? (?:other than|except|excluding)"),
    listed_day=english(r"(?:(?P<first>N) ?(?:to|-|–) ?)?(?P<v>D)"),
    cases=(
        (
            "basis",
            english(
                r"\b(?:based on|under|in accordance with|pursuant to|as per) (?P<v>C)"
                r"(?: of (?:this \w+|(?!the\b)[a-z]+)| hereof)?"
            ),
        ),
        ("content", english(r",? including (?!without|but)(?P<v>[^;~]+)")),
        ("instrument", english(r"\b(?:supported|accompanied) by (?P<v>[^,;~]+)")),
        ("place", english(rf"\bat {_PLACE}")),
        ("destination", english(rf"\bto (?:the destination (?=port))?{_PLACE}")),
        ("source", english(r"\bfrom (?P<v>(?!the\b|time\b)[a-z]+)(?= ?~|\.?$)")),
    ),
    zones=(
        ("Asia/Shanghai", english(r"(?:beijing|china(?: standard)?|shanghai) time")),
        ("Asia/Hong_Kong", english(r"hong kong time")),
        ("Asia/Singapore", english(r"singapore time")),
        ("Asia/Tokyo", english(r"(?:tokyo|japan(?: standard)?) time")),
        ("Europe/London", english(r"(?:london|uk) time")),
        ("Europe/Paris", english(r"(?:paris|central european) time")),
        ("America/New_York", english(r"(?:new york(?: city)?|eastern) time")),
        ("America/Chicago", english(r"(?:chicago|central) time")),
        ("America/Los_Angeles", english(r"(?:pacific|california) time")),
        ("Australia/Sydney", english(r"sydney time")),
        ("UTC", english(r"\b(?:utc|gmt)\b(?! ?[+-])")),
    ),
    places=(
        ("CN", english(r"\b(?:china|prc|beijing|shanghai|shenzhen)\b")),
        ("HK", english(r"\bhong kong\b")),
        ("SG", english(r"\bsingapore\b")),
        ("GB-ENG", english(r"\b(?:london|england)\b")),
        ("US-NY", english(r"\bnew york\b")),
        ("US", english(r"\bunited states\b|\bfederal holiday")),
    ),
    supplying=english(r"\b(?:shipments?|deliver(?:y|ies)|trans?-?shipment)$"),
    rate_of_interest=english(r"\binterests?\b.*R|R (?:\w+ )?interest"),
    papers=english(
        r"\b(?:documents?|invoices?|reports?|certificates?|notices?|statements?|cop"
        r"(?:y|ies)|bills? of lading|lists?|forecasts?|plans?)\b"
    ),
    goods=english(r"^ ?deliver (?:to (?:the )?P )?(?:the )?(?:goods|products?|equipment)\b"),
    secrecy=english(
        r"\b(?:keep|hold|treat|maintain) (?P<v>[^,;]+?) (?:strictly |as )?"
        r"(?:confidential|secret|in (?:strict )?confidence)\.?$"
    ),
    stative=english(r"^(?:be|have|remain|take effect|include|apply|continue)$"),
    arriving=NOTHING,
    loose_end=english(r"^(?:[ ,~]|(?:of|about|elect to)\b)+|(?:[ ,~]|\b(?:and|or|in|on|to|by|for|however)\b)+$"),
    reported=english(r"\b(?:warrants|represents|acknowledges|understands)\b[^;]* that\b|\b(?:which|who|all that)\b"),
    proviso=english(r"\b(?:provided|except|unless|subject to)\b"),
    limiting=english(
        r"^(?:but )?(?:only|provided|subject to|to the extent|insofar as|(?:for )?(?:so|as) long as|where"
        r"|(?:up)?on (?:\w+ ){1,3}for)\b"
    ),
    one_party=english(r"^(?:the|such|that) (?!(?:receiving|disclosing) )(?:[\w-]+ )*party|indemnit"),
    governs_a_noun=english(r"\b(?:by|of|to|from|with|(?:all|any\w*|every\w*) that|which|whom|what\w*) (?:the )?$"),
    dangling=english(r"\b(?:be|is|are|the|an?|of|than|that|which|or,.*)$"),
    unfinished=english(r"(?s)\A.*+(?<=[a-zP])(?<!\band)(?<!\bor)"),
    pronoun=english(r"it|them|the same|so"),
    no_noun_phrase=english(
        r"^(?:and|or|it|them|so|up|that|whether|how|not|to|at|in|on|by|for|from|with|without|as|into|upon"
        r"|all such|be|only)\b|[;:](?! \()(?!$)|\b(?:shall|will|may|must|whether)\b"
    ),
    no_object=english(
        r"^(?:and|n?or|up|out|not|to|at|in|on|by|for|from|with|without|as|into|upon|be|only|(?:the )?P(?!'))\b|^\w+ly\b"
    ),
    no_predicate=english(r"^(?:and|n?or|not|the|an?|its|any|all|such)\b"),
    the_following=english(r"\b(?:the following(?: \w+)?|with)\b"),
    objecting=english(r"(?:receipt of )?(?:the |an? )?(?:written )?(?:objection|complaint)"),
    bare_expiry=english(r"(?:its |that )?expiry"),
    no_event=english(r"^(?:and|or|to|of|as|at|in|for|by|with|less|there\w+)\b|^(?:any|time|it|which|that)$|:"),
    reporting=english(r"\b(?:report|notif|reject|request|demand|discover|aware|met\b)"),
    demanding=english(r"^ ?(?:serve|send|give|issue) an? (?:written )?(?:demand|reminder)"),
    proof=english(r"\b(?:evidence|proof|certificate)\b"),
    third_payee=english(
        r"\b(?:taxes|to (?:any |the )?(?:third|government|authorit|carrier|bank|employees|subcontractors)|escrow"
        r"|on (?:(?:the )?P's behalf|behalf of))"
    ),
    the_rest=english(r"(?:the )?remaining"),
    whoever=english(r"^(?:a|any|either|one) party"),
    periodic_sum=english(r"\b(?:rent|fees|royalties|charges)\b"),
    naming=english(r"\bas (?:an? )?[\w ]+"),
    about_interest=english(ABOUT_INTEREST),
    about_a_sum=english(ABOUT_A_SUM),
    mere_name=english(MERE_NAME),
    the_rent=english(r"(?:the )?(?:monthly )?rent"),
    monthly_rent=english(r"monthly rent"),
    many_senses=english(
        one_of(
            "carry keep hold serve meet leave bring put set run stock place call "
            "conduct consider raise draw fix post file effect release pass"
        )
    ),
)
