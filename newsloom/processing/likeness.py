"""MinHash signatures of texts, which tell how much two share without either at hand.

Signatures are stored, so every constant here is part of the database's format.
"""

import zlib
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from datasketch import MinHash

PERMUTATIONS = 128
_SHINGLE = 4


@cache
def _blank() -> "MinHash":
    from datasketch import MinHash  # It takes half a second, which a crawl with nothing new need not spend.

    return MinHash(PERMUTATIONS, seed=1, hashfunc=zlib.crc32, scheme="affine32")


def minhash(words: Sequence[str]) -> "MinHash":
    """Over every run of four tokens. A Chinese character is a token, so no language needs a word splitter."""
    runs = zip(*(words[start:] for start in range(min(_SHINGLE, len(words)))), strict=False)
    signature = _blank().copy()
    signature.update_batch([" ".join(run).encode() for run in runs])
    return signature


def packed(signature: "MinHash") -> bytes:
    return signature.hashvalues.astype("<u4").tobytes()


def similarity(one: bytes, other: bytes) -> float:
    """An estimate of the share of their runs that two texts have in common (Jaccard's index)."""
    return float(np.mean(np.frombuffer(one, "<u4") == np.frombuffer(other, "<u4")))
