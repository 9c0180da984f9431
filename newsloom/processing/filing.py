"""Putting a visit's record into the store, through the filters."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from newsloom.processing.filters import Context, Drop
from newsloom.processing.filters.chain import Chain
from newsloom.processing.merging import merge
from newsloom.selection import FIELDS
from newsloom.store.record import Record
from newsloom.store.records import Records
from newsloom.store.snapshot_index import move_visits

STORIES = ("article", "thread")


@dataclass(frozen=True)
class Filed:
    url: str
    """The story's address. A thread may be known by another than the one that was fetched."""
    outcome: str
    """"article" or "thread", or else why the record was dropped."""
    change: Literal["new", "changed", "unchanged"] | None = None


def file_visit(records: Records, chain: Chain, fresh: Record) -> Filed:
    previous = records.get(fresh.site, fresh.url)
    namesakes = records.threads_titled_as(fresh) if fresh.kind == "thread" else []
    parts = [other for other in namesakes if _posts(other) & _posts(fresh)]
    if not previous and (whole := next((other for other in parts if not _opens_with(fresh, other)), None)):
        previous, fresh = whole, replace(fresh, url=whole.url, title=whole.title_as_read, last_page=whole.last_page)

    record = _next_version(records, chain, previous, fresh)
    if isinstance(record, Drop):
        return Filed(fresh.url, record.reason)
    records.save(record, is_new=previous is None)
    if previous and record.revision > previous.revision:
        records.keep_revision(previous)
    # A later page may have been reached first, by a "last post" link, and stored as a thread of its own.
    for part in parts:
        if part.id != record.id and _posts(part) <= _posts(record):
            records.delete(part)
            move_visits(records.connection, record.site, part.url, record.url)
    return Filed(record.url, record.kind, _change(previous, record))


def refile(records: Records, chain: Chain, visits: Sequence[Record]) -> list[Filed]:
    """Build a story's record afresh from every visit to it, oldest first. The last `Filed` says what changed."""
    stored = records.get(visits[0].site, visits[0].url)
    if stored is None and visits[0].kind == "thread":
        return [file_visit(records, chain, visit) for visit in visits]
    versions: list[Record] = []
    filed = []
    for visit in visits:
        first = replace(visit, story=stored.story) if stored else visit
        record = _next_version(records, chain, versions[-1] if versions else None, first)
        filed.append(Filed(visit.url, record.reason if isinstance(record, Drop) else record.kind))
        versions += [] if isinstance(record, Drop) else [record]
    # If this reader can make nothing of the page that the record came from, the record stands.
    if versions and not (stored and versions[-1].fetched_at < stored.fetched_at):
        records.save(versions[-1], is_new=stored is None)
        records.forget_revisions(versions[-1])
        for earlier in list({version.revision: version for version in versions}.values())[:-1]:
            records.keep_revision(earlier)
        filed[-1] = replace(filed[-1], change=_change(stored, versions[-1]))
    return filed


def _next_version(records: Records, chain: Chain, previous: Record | None, fresh: Record) -> Record | Drop:
    record = chain.apply(merge(previous, fresh) if previous else fresh, Context(previous, records))
    if isinstance(record, Drop):
        return record
    if record.kind not in STORIES:
        return Drop("not a story")
    is_revised = previous and previous.kind == "article" and _content(previous) != _content(record)
    return replace(record, revision=record.revision + 1) if is_revised else record


def _content(record: Record) -> list[object]:
    return [getattr(record, name) for name in FIELDS]


def _posts(record: Record) -> set[tuple[str | None, ...]]:
    return {(post.author, post.published, post.text) for post in record.posts}


def _opens_with(thread: Record, other: Record) -> bool:
    """Whether `thread` has all of `other`, and begins before it."""
    return _posts(other) <= _posts(thread) and not _posts(replace(thread, posts=thread.posts[:1])) <= _posts(other)


def _change(previous: Record | None, record: Record) -> Literal["new", "changed", "unchanged"]:
    if previous is None:
        return "new"
    return "unchanged" if (_content(previous), _posts(previous)) == (_content(record), _posts(record)) else "changed"
