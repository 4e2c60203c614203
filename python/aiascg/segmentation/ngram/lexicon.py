"""Word lists and the alphabet: what the default model knows beyond its corpus."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from aiascg.segmentation.characters import Kind, all_kinds, plain

# For each word, two traits: how common it is, on any coarse scale, and its part of speech. Either may be empty.
WordList = Mapping[str, tuple[str, str]]


def parse_word_list(text: str) -> WordList:
    """One word a line, then optionally its count and its part of speech."""
    words = {}
    for word, *rest in filter(None, map(str.split, text.splitlines())):
        count = rest.pop(0) if rest and rest[0].isdecimal() else ""
        words[word] = (str(int(math.log(float(count[:18]) + 1))) if count else "", rest[0] if rest else "")
    return words


def alphabet(characters: Iterable[str], variants: Mapping[str, str]) -> NDArray[np.uint16]:
    """Each code point's letter. Widths and `variants` are folded; digits, Latin and the unknown go by their kind."""
    kinds = all_kinds()
    letters = kinds.astype(np.uint16)
    forms = {chr(code): plain(chr(code)) for code in range(0x10000)} | {c: plain(c) for c in characters}
    forms = {character: variants.get(form, form) for character, form in forms.items()}
    known = sorted({forms[character] for character in characters})
    capital = len(Kind)
    numbers = {form: number for number, form in enumerate(known[:0xFF00], capital + 1)}
    for character, form in forms.items():
        kind = kinds.item(ord(character))
        if kind == Kind.LETTER and character.isupper():
            letters[ord(character)] = capital
        elif kind not in (Kind.SPACE, Kind.DIGIT, Kind.LETTER) and form in numbers:
            letters[ord(character)] = numbers[form]
    return letters


def cohesion(words: WordList) -> dict[str, str]:
    """How much commoner each word is than the likeliest two words that spell it."""
    levels = {word: int(level) for word, (level, _) in words.items() if level}
    found = {}
    for word, level in levels.items():
        halves = ((word[:cut], word[cut:]) for cut in range(1, len(word)))
        rivals = [levels[left] + levels[right] for left, right in halves if left in levels and right in levels]
        if rivals:
            found[word] = str((level - max(rivals)) // 2)
    return found


def character_traits(words: WordList) -> list[dict[str, str]]:
    """How each character behaves in listed words, which says much about one that the corpus hardly has."""
    first: defaultdict[str, Counter[str]] = defaultdict(Counter)
    last: defaultdict[str, Counter[str]] = defaultdict(Counter)
    inner: Counter[str] = Counter()
    suffix: Counter[str] = Counter()
    tags_of: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for word, (_, tag) in words.items():
        if len(word) > 1:
            first[word[0]][tag] += 1
            last[word[-1]][tag] += 1
            for character in word[1:-1]:
                tags_of[character][tag] += 1
                inner[character] += 1
            suffix[word[-1]] += len(word) > 2 and word[:-1] in words

    def share(part: int, character: str) -> str:
        whole = first[character].total() + last[character].total() + inner[character]
        return f"{8 * part // (whole + 1)} {whole.bit_length() // 3}"

    return [
        {c: tags.most_common(1)[0][0] for c, tags in first.items()},
        {c: tags.most_common(1)[0][0] for c, tags in last.items()},
        {c: tags.most_common(1)[0][0] for c, tags in tags_of.items()},
        {c: share(first[c].total(), c) for c in sorted({*first, *last})},
        {c: share(suffix[c], c) for c in sorted({*first, *last})},
    ]
