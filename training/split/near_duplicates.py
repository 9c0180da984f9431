"""Finding stories that stand on two sides of the split, as a wire story does, without comparing all pairs."""

from collections.abc import Iterable

from datasketch import LeanMinHash, MinHashLSH

from newsloom.page.text import tokens
from newsloom.processing.likeness import PERMUTATIONS, minhash

_LEAST_SIMILARITY = 0.5
# Shorter lines are mostly furniture, which all pages share.
_SHORTEST_PROSE_BYTES = 100


def story_of(body: str | None, text: str) -> str:
    """The labelled body, or else the page's prose."""
    return body or "\n".join(line for line in text.splitlines() if len(line.encode()) >= _SHORTEST_PROSE_BYTES)


def straddlers(stories: Iterable[tuple[str, int, str]]) -> set[str]:
    """Of (name, rank, story), the names whose story is also there with a higher rank. Most should have rank 0."""
    signatures = {}
    # The index only proposes pairs, and each is then measured, so it is told to miss few.
    held_out = MinHashLSH(_LEAST_SIMILARITY, PERMUTATIONS, weights=(0.1, 0.9))
    for name, rank, story in stories:
        if words := tokens(story):
            signature = LeanMinHash(seed=0, hashvalues=minhash(words), scheme="affine32")
            signatures[name] = (rank, signature)
            if rank:
                held_out.insert(name, signature)
    return {
        name
        for name, (rank, signature) in signatures.items()
        for twin_rank, twin in (signatures[twin_name] for twin_name in held_out.query(signature))
        if twin_rank > rank and signature.jaccard(twin) >= _LEAST_SIMILARITY
    }
