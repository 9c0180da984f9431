"""Grouping the copies of a story. An index of keys proposes a few records, and only those are compared."""

import hashlib
from dataclasses import replace

import sqlalchemy as sa
from pydantic import BaseModel, ConfigDict, Field

from newsloom.processing.filters.interface import Context, Drop
from newsloom.processing.likeness import minhash, similarity
from newsloom.records.links import host_of, is_home_page, path_of
from newsloom.store.record import Record
from newsloom.store.schema import likeness_keys, records
from newsloom.templates.agreement import agrees

# With 20 bands of 3 values, texts that are 0.5 alike share a key 93 times in 100, and at 0.6 alike 99 times.
_BANDS, _BAND_BYTES = 20, 3 * 4
_MOST_CANDIDATES = 20
# Captions and stubs such as "Watch the video" are alike without being one story.
_FEWEST_TOKENS = 30
# Some sites give every page the same canonical URL, so it needs a second sign.
_ALIKE_UNDER_ONE_URL = 0.2

_PROPOSED = (
    sa.select(likeness_keys.c.record)
    .where(likeness_keys.c.key.in_(sa.bindparam("keys", expanding=True)))
    .group_by(likeness_keys.c.record)
    .order_by(sa.func.count().desc(), likeness_keys.c.record)
    .limit(_MOST_CANDIDATES)
)
_CANDIDATES = sa.select(
    *records.c["id", "site", "url", "canonical_url", "kind", "title", "published", "story", "signature"]
).where(records.c.id.in_(_PROPOSED))
# Both databases spell it so, and SQLAlchemy has it only in each one's dialect.
_INDEXED = sa.text("INSERT INTO likeness_keys (key, record) VALUES (:key, :record) ON CONFLICT DO NOTHING")


class Duplicates(BaseModel):
    model_config = ConfigDict(extra="forbid")

    similarity: float = Field(0.5, ge=0.3, le=1)
    """The share of their four-token runs that two texts must have in common."""

    def apply(self, record: Record, context: Context) -> Record | Drop:
        connection = context.records.connection
        signature = minhash(record.text_tokens).tobytes()
        keys = _keys(record, signature)
        found = connection.execute(_CANDIDATES, {"keys": keys}).all()
        twins = [other for other in found if other.id != record.id and self._are_twins(record, signature, other)]
        if not context.previous and any(_is_same_page(record, signature, twin) for twin in twins):
            return Drop("same page at another URL")

        # A group is named by its lowest id, so that the order in which its records arrive does not matter.
        stories = {record.story or record.id, *(twin.story or twin.id for twin in twins)}
        story = min(stories)
        if len(stories) > 1:
            connection.execute(records.update().where(records.c.story.in_(stories - {story})).values(story=story))
        connection.execute(_INDEXED, [{"key": key, "record": record.id} for key in keys])
        return replace(record, story=story, signature=signature)

    def _are_twins(self, record: Record, signature: bytes, other: sa.Row) -> bool:
        if other.kind != record.kind or not other.signature:
            return False
        alike, same_title = similarity(signature, other.signature), agrees("title", record.title, other.title)
        if len(record.text_tokens) >= _FEWEST_TOKENS and alike >= self.similarity:
            return True
        if _canonical(record) == _canonical(other):
            names_the_other = _canonical(record) in (_address(record.url), _address(other.url))
            return names_the_other or same_title or alike >= _ALIKE_UNDER_ONE_URL
        return alike == 1 and same_title


def _is_same_page(record: Record, signature: bytes, twin: sa.Row) -> bool:
    """One site's one page, reached by a second address, is not a copy of the story but the story again."""
    own = (record.site, _canonical(record), record.title, record.published, signature)
    return own == (twin.site, _canonical(twin), twin.title, twin.published, twin.signature)


def _keys(record: Record, signature: bytes) -> list[int]:
    if len(record.text_tokens) >= _FEWEST_TOKENS:
        parts = [bytes([band]) + signature[band * _BAND_BYTES :][:_BAND_BYTES] for band in range(_BANDS)]
    else:
        parts = [signature + (record.title or "").encode(errors="replace")]
    parts.append(_canonical(record).encode(errors="replace"))
    return sorted({int.from_bytes(hashlib.blake2b(part, digest_size=8).digest(), signed=True) for part in parts})


def _canonical(record: Record | sa.Row) -> str:
    stated = record.canonical_url
    return _address(stated if stated and not is_home_page(stated) else record.url)


def _address(url: str) -> str:
    return host_of(url) + path_of(url).rstrip("/")
