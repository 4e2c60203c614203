"""Users' concepts and corrections: made from what they typed, and checked."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from aiascg.codic.concept import CASES, PARTS_OF_SPEECH, Concept, Pos
from aiascg.codic.dictionary import Dictionary
from aiascg.codic.folding import fold, is_han, key_of
from aiascg.model.errors import InputError
from aiascg.model.patterns import pattern
from aiascg.model.text import LANGUAGES, Lang

LONGEST_WORDING = 200

_OTHER_NAMES: dict[str, Pos] = {
    "n": "noun", "名词": "noun", "v": "verb", "动词": "verb", "adj": "adjective", "形容词": "adjective",
    "adv": "adverb", "副词": "adverb", "单位": "unit", "量词": "unit",
}  # fmt: skip
_RESERVED = pattern(r"[\[\]【】\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_IID = pattern(r"[\w.:-]{1,250}")


@dataclass(frozen=True, slots=True)
class Typed:
    """A concept as a person gave it. What is empty is taken from the concept that it rewords, or left out."""

    en: Sequence[str]
    zh: Sequence[str]
    pos: str = ""
    definition: str = ""
    iid: str = ""
    cases: Sequence[str] = ()
    event: str = ""
    opposites: Sequence[str] = ()
    cues: Sequence[str] = ()


def language_of(word: str) -> Lang:
    return "zh" if any(map(is_han, word)) else "en"


def make(typed: Typed) -> Concept:
    """If a core concept has the IID, or else both first wordings, the result rewords it and keeps its IID."""
    en, zh, pos = _wordings(typed.en, "en"), _wordings(typed.zh, "zh"), _pos(typed.pos)
    if unknown := [case for case in typed.cases if case not in CASES]:
        known = ", ".join(CASES)
        raise InputError(
            "bad_case", f"“{unknown[0]}” is no case. Use {known}.", f"“{unknown[0]}”不是格。请使用 {known}。"
        )
    if typed.iid and (not _IID.fullmatch(typed.iid) or typed.iid.startswith(("cedict:", "name:", "verb:", "unit:"))):
        raise InputError(
            "bad_iid",
            f"“{typed.iid}” cannot be a concept's id. Leave it out, and one is made.",
            f"“{typed.iid}”不能用作概念编号。留空即可自动生成。",
        )
    base = Dictionary.core().concepts.get(typed.iid) if typed.iid else _reworded(en[0], zh[0], pos)
    if base is None:
        pos = pos or "noun"
        iid = typed.iid or f"user:{pos}:{'-'.join(re.findall(r'[^ -]+', _slug(en[0])))}"
        base = Concept(iid, pos, (), (), "", "user", ("theme",) if pos == "verb" else ())
    elif pos not in (None, base.pos):
        raise InputError(
            "bad_pos",
            f"{base.iid} is a core concept whose part of speech is {base.pos}. Leave out the id to make a new concept.",
            f"{base.iid} 是核心概念，词性为 {base.pos}。如需新建概念，请不要填写编号。",
        )
    return replace(
        base,
        source="user",
        en=tuple(dict.fromkeys((*en, *base.en))),
        zh=tuple(dict.fromkeys((*zh, *base.zh))),
        definition=" ".join(typed.definition.split()) or base.definition,
        cases=tuple(typed.cases) or base.cases,
        event=typed.event or base.event,
        opposites=tuple(typed.opposites) or base.opposites,
        cues=tuple(map(fold, typed.cues)) or base.cues,
    )


def _slug(wording: str) -> str:
    """Signs are spelt by their code, so that "C++" and "C#" get two ids."""
    return re.sub(r"[^\w ]", lambda sign: f".{ord(sign[0]):x}", key_of(wording))[:200]


def _reworded(en: str, zh: str, pos: Pos | None) -> Concept | None:
    core = Dictionary.core()
    both = [one for one in core.wordings("en").get(key_of(en), ()) if one in core.listed(key_of(zh), "zh")]
    fitting = [one for one in both if pos in (None, one.pos)]
    return min(fitting, key=lambda one: one.pos != "noun", default=None)


def _pos(typed: str) -> Pos | None:
    name = fold(typed).strip(" .")
    pos = _OTHER_NAMES.get(name) or next((pos for pos in PARTS_OF_SPEECH if pos == name), None)
    if name and not pos:
        raise InputError(
            "bad_pos",
            f"“{typed}” is no part of speech. Use noun, verb, adjective, adverb or unit.",
            f"“{typed}”不是词性。请使用名词、动词、形容词、副词或单位。",
        )
    return pos


def _wordings(typed: Iterable[str], lang: Lang) -> tuple[str, ...]:
    wordings = tuple(" ".join(unicodedata.normalize("NFC", one).split()) for one in typed if key_of(one))
    if not wordings:
        en, zh = ("English", "英文") if lang == "en" else ("Chinese", "中文")
        raise InputError(
            "no_wording",
            f"The {en} wording is missing. A concept needs both.",
            f"缺少{zh}表述。概念须同时有中英文表述。",
        )
    for wording in wordings:
        if len(wording) > LONGEST_WORDING or _RESERVED.search(wording):
            raise InputError(
                "bad_wording",
                f"{wording[:40]!r} is no wording: use up to {LONGEST_WORDING} visible characters, but no [ ] 【 】.",
                f"{wording[:40]!r} 不能用作表述：最多{LONGEST_WORDING}个可见字符，且不得含 [ ] 或【 】。",
            )
    if lang == "en" and language_of(wordings[0]) == "zh":
        raise InputError(
            "bad_wording",
            f"The English wording “{wordings[0]}” is Chinese. Are the two swapped?",
            f"英文表述“{wordings[0]}”是中文。两者是否填反了？",
        )
    return wordings


def check(concepts: Sequence[Concept]) -> None:
    """Refuse users' concepts that a reading could not tell apart, or that point to no concept."""
    dictionary = Dictionary(concepts)
    for lang in LANGUAGES:
        owners: dict[tuple[str, str], Concept] = {}
        for concept in dictionary.concepts.values():
            wording = concept.wordings(lang)[0]
            first = owners.setdefault((concept.kind, key_of(wording)), concept)
            if first is not concept:
                pairs = [f"{one.en[0]} / {one.zh[0]} ({one.iid})" for one in (first, concept)]
                raise InputError(
                    "shared_wording",
                    f"{pairs[0]} and {pairs[1]} would both read “{wording}”. Give one of them another first wording; "
                    "it may keep this one as a synonym.",
                    f"{pairs[0]} 与 {pairs[1]} 都将写作“{wording}”。请为其中之一另选首选表述，该词可保留为同义词。",
                )
    for concept in concepts:
        for iid in filter(None, (concept.event, *concept.opposites)):
            dictionary.require(iid)


def split_of(typed: str | Sequence[str]) -> tuple[str, tuple[str, ...]]:
    """The run of text and its words, from "质保|金额" or ("bill of", "lading"). One word joins what was split."""
    words = tuple(
        " ".join(fold(word).split()) for word in (re.split("[|｜]", typed) if isinstance(typed, str) else typed)
    )
    run = "".join(words)
    if not run or len(run) > LONGEST_WORDING or not all(words) or "|" in run or _RESERVED.search(run):
        raise InputError(
            "bad_split",
            f"Write the words with | between them, such as 质保|金额, up to {LONGEST_WORDING} characters.",
            f"请用 | 分隔各词，例如 质保|金额，最多{LONGEST_WORDING}个字符。",
        )
    return (run if language_of(run) == "zh" else " ".join(words)), words


def sense_of(dictionary: Dictionary, word: str, choice: str) -> tuple[str, Concept]:
    """The word's key and the sense that `choice` names: by IID, by its number in the list, or by a wording."""
    senses = dictionary.senses(word, language_of(word))
    matches = [one for number, one in enumerate(senses, 1) if choice in (one.iid, str(number))] or [
        one for one in senses if key_of(choice) in map(key_of, (one.en[0], one.zh[0]))
    ]
    if len(matches) == 1:
        return key_of(word), matches[0]
    # A person may know a meaning of the word that the dictionary does not list.
    if key_of(word) and not _RESERVED.search(word) and (concept := dictionary.get(choice)):
        return key_of(word), concept
    options = ", ".join(f"{one.iid} ({one.en[0]} / {one.zh[0]})" for one in senses)
    raise InputError(
        "no_such_sense",
        f"“{choice}” names no one sense of “{word}”. "
        + (f"Choose from {options}." if senses else "It has none: add one with `aiascg codic add`."),
        f"“{choice}”不能确定“{word}”的某个义项。"
        + (f"请从以下选择：{options}。" if senses else "该词尚无义项，可用 `aiascg codic add` 添加。"),
    )
