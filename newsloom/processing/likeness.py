"""MinHash signatures of texts, which tell how much two share without either at hand.

Signatures are stored, so every constant here is part of the database's format. That, and a fifth of the time for
a page, is why they are not datasketch's.
"""

import hashlib
import zlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

PERMUTATIONS = 128
_SHINGLE = 4
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_RUNS_AT_ONCE = 1024
_FACTORS, _OFFSETS = np.frombuffer(hashlib.shake_128(b"newsloom").digest(8 * PERMUTATIONS), "<u4").reshape(2, -1, 1)


def minhash(words: Sequence[str]) -> NDArray[np.uint32]:
    """Over every run of four tokens. A Chinese character is a token, so no language needs a word splitter."""
    hashes = np.fromiter(map(zlib.crc32, map(str.encode, words)), np.uint64, len(words))
    length = min(_SHINGLE, len(words))
    runs = np.zeros(len(words) - length + 1, np.uint64)
    for place in range(length):
        runs = (runs ^ (runs >> 29) ^ hashes[place : place + len(runs)]) * _MIXER
    mixed = (runs >> 32).astype(np.uint32)
    # Multiplying by an odd number, with overflow, permutes the 32-bit values.
    parts = (mixed[start : start + _RUNS_AT_ONCE] for start in range(0, len(mixed), _RUNS_AT_ONCE))
    return np.min([((_FACTORS | 1) * part + _OFFSETS).min(axis=1) for part in parts], axis=0).astype("<u4")


def similarity(one: bytes, other: bytes) -> float:
    """Of two signatures, an estimate of the share of their runs that the texts have in common (Jaccard's index)."""
    return np.count_nonzero(np.frombuffer(one, "<u4") == np.frombuffer(other, "<u4")) / PERMUTATIONS
