"""Finding stories that stand on two sides of the split, as a wire story does, without comparing all pairs."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from datasketch import LeanMinHash, MinHashLSH

from newsloom.page.text import tokens
from newsloom.processing.likeness import PERMUTATIONS, minhash, similarity

_LEAST_SIMILARITY = 0.5
# Shorter lines are mostly furniture, which all pages share.
_SHORTEST_PROSE_BYTES = 100


def story_of(body: str | None, text: str) -> str:
    """The labelled body, or else the page's prose."""
    return body or "\n".join(line for line in text.splitlines() if len(line.encode()) >= _SHORTEST_PROSE_BYTES)


def straddlers(stories: Iterable[tuple[str, int, str]]) -> set[str]:
    """Of (name, rank, story), the names whose story is also there with a higher rank. Most should have rank 0."""
    # Thousands of pages may tell one story, such as a pay wall's, so equal ones are indexed and looked up once.
    copies: dict[tuple[int, bytes], list[str]] = defaultdict(list)
    for name, rank, story in stories:
        if words := tokens(story):
            copies[rank, minhash(words).tobytes()].append(name)
    # An index only proposes pairs, and each is then measured, so it is told to miss few.
    by_rank = {rank: MinHashLSH(_LEAST_SIMILARITY, PERMUTATIONS, (0.1, 0.9)) for rank in {r for r, _ in copies} - {0}}
    for rank, signature in copies:
        if rank:
            by_rank[rank].insert(signature, _sketch(signature))

    def has_higher_twin(rank: int, signature: bytes) -> bool:
        twins = (twin for higher in by_rank if higher > rank for twin in by_rank[higher].query(_sketch(signature)))
        return any(similarity(signature, twin) >= _LEAST_SIMILARITY for twin in twins)

    return {name for story, names in copies.items() if has_higher_twin(*story) for name in names}


def _sketch(signature: bytes) -> LeanMinHash:
    return LeanMinHash(seed=0, hashvalues=np.frombuffer(signature, "<u4"), scheme="affine32")
