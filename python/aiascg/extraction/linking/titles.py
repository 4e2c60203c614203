"""Short names for norms, in both languages."""

from aiascg.codic import Dictionary
from aiascg.extraction.linking.names import Names, Wordings, both, capitalised
from aiascg.extraction.prose.acts import DELIVER, NOTIFY, SEND
from aiascg.model.expressions import Ref
from aiascg.model.terms import Act, Modality
from aiascg.model.text import LANGUAGES

_LONGEST_THEME = 30
_OPENING_WORDS, _OPENING_CHARACTERS = 5, 14
# The nouns for these verbs say too little, or too much, to name a norm.
_NO_NOUN = ("bear.v", "perform.v", "make.v", "provide.v", "complete.v", "retain.v", "remedy.v")
_FORCE = {
    "obligation": ("Duty", "义务"),
    "prohibition": ("Ban", "禁止事项"),
    "permission": ("Right", "权利"),
    "power": ("Right", "权利"),
}


def title_of(
    act: Act, kind: str | None, modality: Modality, heading: Wordings | None, names: Names, dictionary: Dictionary
) -> Wordings:
    """The noun for the act; with its theme if the noun alone says little, or is taken.

    An act that is quoted whole takes the `heading` of its clause, or else its own first words.
    """
    verb = names.wordings(act.verb)
    if len(verb) < 2 and not verb.get("en", " ").isalpha():
        return heading or _opening(verb, modality)
    theme = names.wordings(act.theme[0].id) if act.theme and isinstance(act.theme[0], Ref) else {}
    has_theme = len(theme) == 2 and len(theme["en"]) <= _LONGEST_THEME and not theme["en"].startswith("the ")
    named = kind if kind and (act.verb in _NO_NOUN or kind == DELIVER) and kind != SEND else act.verb
    event = dictionary.event_of(named) if named not in _NO_NOUN and len(verb) == 2 else None
    noun = {lang: event.wording(lang) for lang in LANGUAGES} if event else None
    if modality == "prohibition":
        banned = noun or (theme if has_theme and act.verb == "make.v" else None)
        return (
            both(f"No {banned['en']}", f"禁止{banned['zh']}")
            if banned
            else both(f"Not to {verb['en']}", f"禁止{verb.get('zh', '事项')}")
        )
    if kind == NOTIFY:
        is_single = has_theme and len(act.theme) == 1
        return capitalised(
            both(f"notice of {theme['en']}", f"{theme['zh']}通知") if is_single else both("notice", "通知")
        )
    if noun and has_theme and (kind == SEND or names.is_taken(capitalised(noun))):
        event_en = "delivery" if kind == SEND else noun["en"]
        return capitalised(both(f"{event_en} of {theme['en']}", f"{verb.get('zh', noun['zh'])}{theme['zh']}"))
    if kind == SEND and act.verb == DELIVER:
        return both("Document delivery", "交单")
    if noun:
        return capitalised(noun)
    en, zh = _FORCE[modality]
    return (
        both(en, zh)
        if act.verb in ("perform.v", "ensure.v")
        else both(f"{en} to {verb['en']}", f"{verb.get('zh', '')}{zh}")
    )


def _opening(quoted: Wordings, modality: Modality) -> Wordings:
    en, zh = _FORCE[modality]
    if words := quoted.get("en", "").split():
        shown = " ".join(words[:_OPENING_WORDS]).rstrip(",") + "…" * (len(words) > _OPENING_WORDS)
        return both(f"{'Not' if modality == 'prohibition' else en} to {shown}", zh)
    shown = quoted["zh"][:_OPENING_CHARACTERS].rstrip("，、") + "…" * (len(quoted["zh"]) > _OPENING_CHARACTERS)
    return both(en, "禁止" * (modality == "prohibition") + shown)
