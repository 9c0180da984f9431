"""Folding a page's blocks into a few passages, so that a body of any length is a handful of choices."""

import heapq
from dataclasses import dataclass

from newsloom.page import Block, Source

# Blocks that look unalike count as this far apart in score, since the ranker's confident errors lie between them.
_UNALIKE = 0.15
_SAME_SCORE = 0.1


@dataclass
class Passage:
    sources: list[Source]
    size: int
    score: float


def fold(scored: list[tuple[Source, float]], most: int) -> list[Passage]:
    """Join neighbours, cheapest first by Ward's measure, until at most `most` are left and no two are the same."""
    passages = {n: Passage([source], len(source.text), score) for n, (source, score) in enumerate(scored)}
    after, before = {n: n + 1 for n in passages}, {n + 1: n for n in passages}

    def offer(left: int) -> tuple[float, int, int]:
        one, other = passages[left], passages[after[left]]
        return _cost(one, other), left, one.size + other.size

    offers = [offer(left) for left in range(len(scored) - 1)]
    heapq.heapify(offers)
    while offers and (len(passages) > most or offers[0][0] == 0):
        _, left, size = heapq.heappop(offers)
        # An offer lapses when either side has been joined to something else.
        if (
            left not in passages
            or after[left] not in passages
            or passages[left].size + passages[after[left]].size != size
        ):
            continue
        one, other = passages[left], passages.pop(after[left])
        one.score = (one.score * one.size + other.score * other.size) / size
        one.sources += other.sources
        one.size = size
        after[left] = after[after[left]]
        before[after[left]] = left
        for neighbour in (before.get(left), left):
            if neighbour is not None and after[neighbour] in passages:
                heapq.heappush(offers, offer(neighbour))
    return list(passages.values())


def _cost(one: Passage, other: Passage) -> float:
    gap = abs(one.score - other.score) + _UNALIKE * (_look(one.sources[-1]) != _look(other.sources[0]))
    return 0 if gap < _SAME_SCORE else gap**2 * one.size * other.size / (one.size + other.size)


def _look(source: Source) -> tuple[object, ...]:
    if isinstance(source, Block):
        return source.name, source.container, source.holder.marks, source.link_share > 0.5
    return (source.name,)
