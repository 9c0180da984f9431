"""How much each post counts, and so its thread."""

import re
from collections import Counter
from dataclasses import replace
from math import log1p

from pydantic import BaseModel, ConfigDict, FiniteFloat

from newsloom.page.lexicon import any_of, lower, meanings
from newsloom.processing.filters.interface import Context
from newsloom.store.record import Record, StoredPost

_STANDINGS = {word: float(standing) for word, standing in meanings("standings").items()}
_STANDING = re.compile(any_of(_STANDINGS))
_NUMBER = re.compile(r"\d{1,4}")
_TOP_LEVEL = 10


class Weights(BaseModel):
    """A post weighs base + level × standing + likes × ln(1 + its likes) + replies × ln(1 + its replies)."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    base: FiniteFloat = 1.0
    level: FiniteFloat = 1.0
    likes: FiniteFloat = 0.5
    replies: FiniteFloat = 0.5
    standings: dict[str, FiniteFloat] = {}
    """A forum's own ranks, as displayed, each with its standing."""

    def apply(self, record: Record, context: Context) -> Record:
        if not record.posts:
            return record
        replies = Counter(post.reply_to for post in record.posts)
        posts = [replace(post, weight=self._weigh(post, replies[post.position])) for post in record.posts]
        return replace(record, posts=posts, weight=round(sum(post.weight or 0 for post in posts), 3))

    def _weigh(self, post: StoredPost, replies: int) -> float:
        standing, likes = self._standing(lower(post.level or "")), max(post.likes or 0, 0)
        return round(self.base + self.level * standing + self.likes * log1p(likes) + self.replies * log1p(replies), 3)

    def _standing(self, level: str) -> float:
        for rank, standing in self.standings.items():
            if lower(rank) == level:
                return standing
        if word := _STANDING.search(level):
            return _STANDINGS[word[0]]
        return min(int(number[0]) / _TOP_LEVEL, 1) if (number := _NUMBER.search(level)) else 0
