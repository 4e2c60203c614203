"""From every n-gram of a text to its row of weights, for all of them at once."""

import hashlib
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Hashes = NDArray[np.int64]

_TRIES = 1 << 16
_SCRAMBLERS = (np.arange(_TRIES, dtype=np.uint64) * np.uint64(2) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)


def lead(n: int) -> int:
    """How many of an n-gram's characters come before the one that it is centred on."""
    return (n - 1) // 2


@cache
def multipliers(longest: int) -> NDArray[np.float64]:
    """Row n-1 hashes the n-gram at the centre of a window. Sums stay under 2**53, so floats hold them exactly."""
    matrix = np.zeros((longest, longest))
    for n in range(1, longest + 1):
        for place in range(n):
            digest = hashlib.sha256(f"{n} {place}".encode()).digest()
            matrix[n - 1, lead(longest) - lead(n) + place] = int.from_bytes(digest[:4]) * 2 + 1
    return matrix


def windows(array: NDArray[Any], count: int, width: int, step: int = 1) -> NDArray[Any]:
    """Overlapping views of a contiguous array, at a tenth of the cost of numpy's own function."""
    return np.ndarray((count, width), array.dtype, array, 0, (step * array.itemsize, array.itemsize))


def hash_ngrams(letters: NDArray[np.float64], longest: int) -> Hashes:
    """Row n-1, column i: the n-gram centred on `letters[i + lead(longest)]`."""
    shifted = windows(letters, longest, len(letters) - longest + 1).copy()
    hashes: Hashes = multipliers(longest).dot(shifted).astype(np.int64)
    return hashes


class Table:
    """A perfect hash: a key's bucket holds the scrambler that sends it to a slot of its own.

    A slot holds its row XOR the key's low bits, so any other n-gram gets a number far past the last row.
    """

    def __init__(self, buckets: NDArray[np.uint16], slots: NDArray[np.uint32]) -> None:
        self.buckets, self.slots = buckets, slots
        self._mask = np.array(len(buckets) - 1, np.int64)
        self._shift = np.array(65 - len(slots).bit_length(), np.uint64)

    def rows(self, hashes: Hashes) -> NDArray[np.uint32]:
        places = _SCRAMBLERS.take(self.buckets.take(hashes & self._mask))
        places *= hashes.view(np.uint64)
        places >>= self._shift
        rows = self.slots.take(places.view(np.int64))
        rows ^= hashes.astype(np.uint32)
        return rows

    @classmethod
    def build(cls, keys: Hashes, rows: NDArray[np.intp]) -> "Table":
        bits = max(8, int(len(keys) / 0.95).bit_length())
        buckets, slots = np.zeros(1 << (bits - 2), np.uint16), np.full(1 << bits, 0xFFFFFFFF, np.uint32)
        taken = np.zeros(len(slots), np.bool_)
        bucket_of = keys & (len(buckets) - 1)
        order = bucket_of.argsort(kind="stable")
        sizes = np.bincount(bucket_of, minlength=len(buckets))[bucket_of[order]]
        # The fullest buckets choose first. All those of one size try each scrambler together.
        for size in range(sizes.max(), 0, -1):
            waiting = order[sizes == size].reshape(-1, size)
            for attempt, scrambler in enumerate(_SCRAMBLERS):
                if not len(waiting):
                    break
                places = ((keys[waiting].view(np.uint64) * scrambler) >> np.uint64(64 - bits)).astype(np.intp)
                fits = np.flatnonzero(~taken[places].any(axis=1))
                first = np.zeros(len(fits) * size, np.bool_)
                first[np.unique(places[fits], return_index=True)[1]] = True
                fits = fits[first.reshape(-1, size).all(axis=1)]
                placed = waiting[fits]
                taken[places[fits]] = True
                slots[places[fits]] = (keys[placed] ^ rows[placed]).astype(np.uint32)
                buckets[bucket_of[placed[:, 0]]] = attempt
                waiting = np.delete(waiting, fits, axis=0)
            if len(waiting):
                raise RuntimeError("no scrambler fits a bucket of the n-gram table")
        return cls(buckets, slots)
