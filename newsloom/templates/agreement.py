"""Whether two answers for a field say the same."""

from collections import Counter
from functools import lru_cache
from typing import Any

from newsloom.page.dates import days_of
from newsloom.page.text import fingerprint, tokens
from newsloom.selection import FieldName

Shingles = Counter[tuple[str, ...]]

_SAME_BODY = 0.9


def agrees(field: FieldName, one: Any, other: Any) -> bool:
    if not (one and other):
        return not (one or other)
    match field:
        case "title":
            return fingerprint(one) == fingerprint(other)
        case "authors":
            return set(tokens(" ".join(one))) == set(tokens(" ".join(other)))
        case "published":
            return bool(days_of(one) & days_of(other))
        case "body":
            ours, theirs = shingles(one), shingles(other)
            return 2 * (ours & theirs).total() >= _SAME_BODY * (ours.total() + theirs.total())


@lru_cache(maxsize=256)
def shingles(text: str) -> Shingles:
    words = tokens(text)
    return Counter(zip(*(words[start:] for start in range(min(len(words), 4))), strict=False))
