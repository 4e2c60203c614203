"""What is known of each n-gram: itself, its entries in word lists, and how the corpus cut it.

Training gives each feature a vector. An n-gram's row is the sum of them, so features cost nothing afterwards.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from aiascg.segmentation.characters import all_kinds, code_points, verdicts
from aiascg.segmentation.corpus import Sentence
from aiascg.segmentation.ngram.lexicon import WordList, alphabet, character_traits, cohesion
from aiascg.segmentation.ngram.settings import Settings
from aiascg.segmentation.ngram.table import Hashes, hash_ngrams, lead, multipliers

Numbers = NDArray[np.int32]

_FOLDS = 10
_COUNTS = np.array([1, 2, 3, 5, 9, 20, 60])


@dataclass
class Features:
    """Features are numbered from 1, and 0 is none. A column of `of_text` or of `of_keys[n - 1]` lists several."""

    letters: NDArray[np.uint16]
    separations: NDArray[np.bool_]  # For each position of the text, as are `open_gaps` and `of_text`.
    open_gaps: NDArray[np.bool_]
    of_text: Numbers
    keys: list[Hashes]
    of_keys: list[Numbers]
    identities: NDArray[np.bool_]  # By row of `of_text`: whether it names the n-gram itself.
    count: int


def extract(
    corpus: Sequence[Sentence], lists: Sequence[WordList], variants: Mapping[str, str], settings: Settings
) -> Features:
    gap = " " * settings.reach
    edge = " " * (settings.reach + settings.longest)
    words = [edge, *(word for sentence in corpus for word in (*sentence, gap)), edge]
    text = "".join(words)
    letters = alphabet(set(text).union(*("".join(listed) for listed in lists)), variants)
    codes = code_points(text)
    cuts = np.zeros(len(text), np.bool_)
    cuts[np.cumsum([len(word) for word in words[:-1]])] = True
    spelled = letters[codes]
    padded = np.pad(spelled.astype(np.float64), (lead(settings.longest), settings.longest // 2))
    hashes = hash_ngrams(padded, settings.longest)

    traits = [{word: pair[side] for word, pair in listed.items()} for listed in lists for side in (0, 1)]
    traits += [trait for listed in lists for trait in (cohesion(listed), *character_traits(listed))]
    traits.append({character: str(all_kinds()[ord(character)]) for character in map(chr, _examples(letters))})
    by_length = [_by_length(trait) for trait in traits]

    of_text, all_keys, of_keys, identities, count = [], [], [], [], 1
    for n in range(1, settings.longest + 1):
        listed = [_hashed(trait[n], n, letters, settings.longest) for trait in by_length if n in trait]
        places = _places(spelled, n)
        keys = np.unique(np.concatenate([hashes[n - 1, places], *(found for found, _ in listed)]))
        key_at = keys.searchsorted(hashes[n - 1, places])
        columns: list[tuple[Numbers, Numbers | None]] = []  # By key, and by place where that differs.
        seen = np.bincount(key_at, minlength=len(keys))
        if n <= settings.own_longest:
            frequent = seen >= settings.own_count * (1 if n < 3 else 2)
            columns.append((frequent.cumsum() * frequent, None))
        for found, values in listed:
            column = np.zeros(len(keys), np.int32)
            column[keys.searchsorted(found)] = values
            columns.append((column, None))
        pattern = np.stack([cuts[places - lead(n) + offset] for offset in range(n + 1)])
        columns += _corpus_columns(key_at, pattern, len(keys), settings)
        for index, (by_key, by_place) in enumerate(columns):
            by_place = by_key[key_at] if by_place is None else by_place
            row = np.zeros(len(text), np.int32)
            row[places] = np.where(by_place, by_place + count - 1, 0)
            of_text.append(row)
            identities.append(index == 0 and n <= settings.own_longest)
            columns[index] = (np.where(by_key, by_key + count - 1, 0), None)
            count += int(max(by_key.max(initial=0), by_place.max(initial=0)))
        described = np.stack([by_key for by_key, _ in columns]).astype(np.int32)
        useful = described.any(axis=0) & (keys != 0)  # White space alone hashes to 0 at every length.
        all_keys.append(keys[useful])
        of_keys.append(described[:, useful])
    open_gaps = np.append(False, verdicts(all_kinds()[codes]) == 0)
    return Features(letters, cuts, open_gaps, np.stack(of_text), all_keys, of_keys, np.array(identities), count)


def _examples(letters: NDArray[np.uint16]) -> list[int]:
    """One code point for each letter."""
    return [int(code) for code in np.unique(letters, return_index=True)[1]]


def _by_length(trait: Mapping[str, str]) -> dict[int, dict[str, str]]:
    groups: dict[int, dict[str, str]] = {}
    for word, value in trait.items():
        groups.setdefault(len(word), {})[word] = value
    return groups


def _hashed(trait: Mapping[str, str], n: int, letters: NDArray[np.uint16], longest: int) -> tuple[Hashes, Numbers]:
    """The hashes of words of n characters, and their values numbered from 1. Of look-alikes, the first wins."""
    first = lead(longest) - lead(n)
    spelled = letters[code_points("".join(trait))].reshape(-1, n)
    hashes = (spelled @ multipliers(longest)[n - 1, first : first + n]).astype(np.int64)
    numbers = {value: number for number, value in enumerate(sorted(set(trait.values())), 1)}
    hashes, kept = np.unique(hashes, return_index=True)
    return hashes, np.array([numbers[value] for value in trait.values()], np.int32)[kept]


def _places(spelled: NDArray[np.uint16], n: int) -> NDArray[np.intp]:
    """The centres of the n-grams that have white space at most at their ends."""
    starts = np.arange(len(spelled) - n)
    spaces = np.append(0, (spelled == 0).cumsum())
    if n <= 2:
        starts = starts[spaces[starts + n] - spaces[starts] < n]
    else:
        starts = starts[spaces[starts + n - 1] == spaces[starts + 1]]
    return np.asarray(starts + lead(n))


def _corpus_columns(
    key_at: NDArray[np.intp], pattern: NDArray[np.bool_], size: int, settings: Settings
) -> Iterator[tuple[Numbers, Numbers]]:
    """How often each n-gram was a word, and each of its gaps a separation: by key, and by place in the text.

    A place is described from the other nine tenths of the corpus. It then looks as unseen text will, and the
    model learns how far such counts can be trusted.
    """
    n = len(pattern) - 1
    folds = np.array_split(np.arange(len(key_at)), _FOLDS)

    def counted(chosen: NDArray[np.bool_]) -> NDArray[np.intp]:
        total = np.bincount(key_at[chosen], minlength=size)
        inside = [np.bincount(key_at[fold][chosen[fold]], minlength=size)[key_at[fold]] for fold in folds]
        return np.concatenate([total, total[key_at] - np.concatenate(inside)])

    def split(values: NDArray[Any]) -> tuple[Numbers, Numbers]:
        return values[:size].astype(np.int32), values[size:].astype(np.int32)

    seen = counted(np.ones(len(key_at), np.bool_))
    as_word = counted(pattern[0] & pattern[-1] & ~pattern[1:-1].any(axis=0))
    known = (as_word > 0) | ((seen >= (1 if n < 3 else settings.least_count)) & (n <= settings.counted_longest))
    yield split(known * (np.digitize(as_word, _COUNTS) * 8 + np.digitize(seen - as_word, _COUNTS)))
    if n <= settings.counted_longest:
        for gap in pattern:
            rate = np.ceil(5 * counted(gap) / np.maximum(seen, 1) - 0.1).astype(np.intp)
            yield split(known * (1 + rate * 3 + np.digitize(seen, (2, 5))))
