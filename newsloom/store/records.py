"""Reading and writing records, with their posts and revisions."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import fields
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from newsloom.page.text import fingerprint, tokens
from newsloom.store.record import Record, StoredPost, record_id
from newsloom.store.schema import posts, records, revisions

_RECORD_FIELDS = [field.name for field in fields(Record) if field.name in records.c]
_POST_FIELDS = [field.name for field in fields(StoredPost)]
_LARGEST_COUNT = 2**63 - 1

SELECT_RECORDS = sa.select(records.c.number, records.c.id, *(records.c[name] for name in _RECORD_FIELDS))
_BY_ID = SELECT_RECORDS.where(records.c.id == sa.bindparam("id"))
_UPDATE = records.update().where(records.c.id == sa.bindparam("known"))
_POSTS = sa.select(posts).where(posts.c.record.in_(sa.bindparam("ids", expanding=True))).order_by(posts.c.position)
_MOST_NAMESAKES = 20


class Records:
    """The stored records, within one transaction."""

    def __init__(self, connection: sa.Connection) -> None:
        self.connection = connection

    def get(self, site: str, url: str) -> Record | None:
        return self.with_id(record_id(site, url))

    def with_id(self, wanted: str) -> Record | None:
        return next(iter(self.complete(self.connection.execute(_BY_ID, {"id": wanted}).all())), None)

    def threads_titled_as(self, thread: Record) -> list[Record]:
        """The newest of the site's other threads with this title."""
        alike = SELECT_RECORDS.where(records.c.subject == _subject(thread), records.c.id != thread.id)
        newest = alike.order_by(records.c.number.desc()).limit(_MOST_NAMESAKES)
        return self.complete(self.connection.execute(newest).all())

    def complete(self, rows: Sequence[sa.Row]) -> list[Record]:
        """Rows of `SELECT_RECORDS` as records, with their posts."""
        found = defaultdict(list)
        for post in self.connection.execute(_POSTS, {"ids": [row.id for row in rows]}) if rows else ():
            found[post.record].append(StoredPost(**{name: getattr(post, name) for name in _POST_FIELDS}))
        return [Record(**dict(zip(_RECORD_FIELDS, row[2:], strict=True)), posts=found[row.id]) for row in rows]

    def save(self, record: Record, *, is_new: bool) -> None:
        if is_new:
            self.connection.execute(records.insert(), _row(record))
        else:
            self.connection.execute(_UPDATE, _row(record) | {"known": record.id})
            self.connection.execute(posts.delete().where(posts.c.record == record.id))
        if record.posts:
            self.connection.execute(posts.insert(), [_post_row(record, post) for post in record.posts])

    def delete(self, record: Record) -> None:
        self.connection.execute(records.delete().where(records.c.id == record.id))

    def keep_revision(self, earlier: Record) -> None:
        row = {"record": earlier.id, "revision": earlier.revision, "content": earlier.to_dict()}
        self.connection.execute(revisions.insert(), row)

    def forget_revisions(self, record: Record) -> None:
        self.connection.execute(revisions.delete().where(revisions.c.record == record.id))

    def earlier_revisions(self, record: Record) -> list[dict[str, Any]]:
        """Oldest first, each as its `to_dict` was."""
        earlier = sa.select(revisions.c.content).where(revisions.c.record == record.id).order_by(revisions.c.revision)
        return list(self.connection.scalars(earlier)) if record.revision > 1 else []


def as_words(text: str) -> str:
    return " ".join(tokens(text))


def _row(record: Record) -> dict[str, Any]:
    times = [post.published for post in record.posts] if record.kind == "thread" else [record.published]
    days = [datetime.fromisoformat(time).date() for time in times if time] or [record.first_fetched_at.date()]
    names = {*record.authors, *(post.author or "" for post in record.posts if record.kind == "thread")}
    # No token is a bar, so a phrase cannot run from one part into the next.
    parts = [as_words(record.title or ""), *sorted(map(as_words, names)), " ".join(record.text_tokens)]
    return {name: getattr(record, name) for name in _RECORD_FIELDS} | {
        "id": record.id,
        "first_day": min(days),
        "last_day": max(days),
        "subject": _subject(record) if record.kind == "thread" else None,
        "words": f" {' | '.join(parts)} ",
    }


def _post_row(record: Record, post: StoredPost) -> dict[str, Any]:
    return vars(post) | {"record": record.id, "likes": post.likes and min(post.likes, _LARGEST_COUNT)}


def _subject(thread: Record) -> str:
    return record_id(thread.site, fingerprint(thread.title_as_read or ""))
