"""The subject of an English modal, in the words before it."""

from aiascg.extraction.en.words import ANY_PARTY, CONDITION, PARTY, ROLE
from aiascg.extraction.grammar import SubjectKind
from aiascg.extraction.phrase import Pattern
from aiascg.model.patterns import english

_CLAUSE_START = r"(?:^|[,;:] |\) |\b(?:and|but|that|then|which|whereupon|however|case) )"

# The first that fits counts.
SUBJECTS: tuple[tuple[SubjectKind, Pattern], ...] = (
    ("party", english(r"\b(?P<s>neither (?:the )?P),? nor (?:any|its)\b[^;]{0,120},$")),
    ("same", english(r"(?:^|\b(?:and|or|but|nor|then)|[,;:)])(?P<s>)$")),
    (
        "each",
        english(
            rf"{_CLAUSE_START}(?P<s>(?:both |each of |either |neither )?{PARTY}"
            rf"(?:, {PARTY})*(?:, on the one hand| (?:or|and) its \w+)?,? (?:and|or|nor|and/or) {PARTY}(?: each"
            r"| both)?)$"
        ),
    ),
    (
        "each",
        english(
            rf"\b(?P<s>(?:both |either ){PARTY} (?:and|or) {PARTY}|(?:neither (?:the )?)?P (?:nor|and/or) {PARTY}),?$"
        ),
    ),
    (
        "party",
        english(
            rf"{_CLAUSE_START}(?P<s>(?:the )?P)(?P<more>(?:'s)? (?:\w+ )?(?:personnel|employees|staff"
            r"|representatives|group|team|department))$"
        ),
    ),
    (
        "thing",
        english(
            rf"(?:^|[,;:] )(?:provided that )?(?P<s>(?!{CONDITION}|upon|within|after|on |at |during)[^,;:]* (?:of|by|to"
            rf"|from|for|with|against|between|on|upon) (?:{PARTY}|{ANY_PARTY}))$"
        ),
    ),
    ("thing", english(r"\b(?P<s>(?:no|any) other P)$")),
    ("party", english(r"(?P<s>(?:(?:the|neither|no) )?P)$")),
    ("each", english(rf"\b(?P<s>(?:{ANY_PARTY}|neither|each|either|both)(?: each)?)$")),
    ("each", english(r"(?:P and P|parties)\b.*\b(?P<s>they)$")),
    ("party", english(rf"(?P<s>{PARTY}) (?:\w+ and |\w+ )?(?:agrees|covenants|undertakes) that it$")),
    ("pronoun", english(r"(?<!^)\b(?P<s>it|he|she|they)$")),
    (
        "party",
        english(
            rf"(?:^|[,;:] |\bthat )(?P<s>(?:neither |no )?{PARTY})(?P<more>,? (?:and|or|nor) (?:its|any|their|all|each"
            rf"|the P|(?<=or )the)\b[^;]{{0,110}}"
            r"| (?:agrees|acknowledges|represents|warrants|hereby|grants|at its)\b[^;]* and)$"
        ),
    ),
    (
        "each",
        english(
            rf"{_CLAUSE_START}(?P<s>{ANY_PARTY})(?P<more> (?:\w+ly )?(?:that|which|who"
            r"|whose|[a-z]+ing|[a-z]+ed|in|by|due|against)\b[^;]*)$"
        ),
    ),
    ("thing", english(r"^(?P<s>no [a-z]+,[^;]{1,160})$")),
    ("thing", english(r"\b(?P<s>neither (?:this|the) [^;]{1,120})$")),
    ("party", english(rf"^(?P<s>{PARTY}) (?:after|upon|within|at|on|during|by|through) [^,;P]{{1,50}}$")),
    ("stranger", english(rf"{_CLAUSE_START}(?:the )?(?P<s>{ROLE})$")),
    (
        "thing",
        english(r"(?:^|[;:] |, (?:and |but |then )?|\b(?:provided|agrees?|agreed|except) that )(?P<s>[^,;:]*)$"),
    ),
)
