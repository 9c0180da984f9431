"""Whether a post, its author and its date are right. docs/evaluation.md states the same rules in words."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from newsloom.page.text import fingerprint

_GRAM = 4
_SAME_POST = 0.8
# Training compares many readings of one page with the same labels.
_REMEMBERED = 2048
_letters = lru_cache(maxsize=_REMEMBERED)(fingerprint)


def match_posts(answers: Sequence[str], labels: Sequence[str]) -> dict[int, int]:
    """For each label that has one, its answer: one to one, the closest pairs first."""
    pairs = [
        (-closeness, abs(label - answer), label, answer)
        for label, wanted in enumerate(map(_letters, labels))
        for answer, given in enumerate(map(_letters, answers))
        if (closeness := _closeness(given, wanted)) >= _SAME_POST
    ]
    matched: dict[int, int] = {}
    taken = set()
    for _, _, label, answer in sorted(pairs):
        if label not in matched and answer not in taken:
            matched[label] = answer
            taken.add(answer)
    return matched


def same_author(answer: str | None, label: str) -> bool:
    return answer is not None and fingerprint(answer) == fingerprint(label)


def same_date(answer: str | None, label: str) -> bool:
    ours, theirs = fingerprint(answer or ""), fingerprint(label)
    return 4 <= len(ours) <= 3 * len(theirs) and (ours in theirs or theirs in ours)


@lru_cache(maxsize=_REMEMBERED)
def _closeness(answer: str, label: str) -> float:
    """F1 over character 4-grams, or 0 where the lengths alone rule out a match."""
    our_size, their_size = _count(answer), _count(label)
    if 2 * min(our_size, their_size) < _SAME_POST * (our_size + their_size):
        return 0.0
    ours, theirs = _grams(answer), _grams(label)
    return 2 * sum([min(ours[gram], theirs[gram]) for gram in ours.keys() & theirs.keys()]) / (our_size + their_size)


@lru_cache(maxsize=_REMEMBERED)
def _grams(letters: str) -> Counter[str]:
    return Counter([letters[start : start + _GRAM] for start in range(_count(letters))])


def _count(letters: str) -> int:
    return max(len(letters) - _GRAM + 1, 1)
