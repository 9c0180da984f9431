"""The database's list of archived pages: where each lies, and what came of it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from newsloom.store.schema import snapshots
from newsloom.store.snapshot import Snapshot

UNREAD = ""


@dataclass(frozen=True)
class Place:
    """A WARC record's file, from the snapshots folder, and where in that it starts."""

    file: str
    offset: int


def index_row(snapshot: Snapshot, place: Place, listed: bool = False) -> dict[str, Any]:
    """As a visit of its own, that is still to be read."""
    own = {name: getattr(snapshot, name) for name in ("digest", "site", "url", "fetched_at")}
    unread = {"read_by": UNREAD, "outcome": None, "signs": None}
    return own | vars(place) | {"story_url": snapshot.url, "page": 1, "listed": listed} | unread


def newest_with_digest(connection: sa.Connection, digest: str) -> sa.Row | None:
    found = sa.select(snapshots).where(snapshots.c.digest == digest).order_by(snapshots.c.number.desc())
    return connection.execute(found.limit(1)).first()


def visits_to(connection: sa.Connection, site: str, story_url: str) -> list[list[sa.Row]]:
    """Each visit's pages in order, the oldest visit first."""
    found = sa.select(snapshots).where(snapshots.c.site == site, snapshots.c.story_url == story_url)
    visits: list[list[sa.Row]] = []
    for row in connection.execute(found.order_by(snapshots.c.number)):
        if row.page == 1:
            visits.append([])
        visits[-1].append(row)
    return sorted(visits, key=lambda pages: pages[0].fetched_at)


def move_visits(connection: sa.Connection, site: str, old_url: str, new_url: str) -> None:
    moved = snapshots.update().where(snapshots.c.site == site, snapshots.c.story_url == old_url)
    connection.execute(moved.values(story_url=new_url))


def mark_unread(connection: sa.Connection, digests: Iterable[str]) -> Sequence[tuple[str, str]]:
    """Have these pages read again. Gives the site and address of each one's story."""
    stories: set[tuple[str, str]] = set()
    for digest in digests:
        marked = snapshots.update().where(snapshots.c.digest == digest).values(read_by=UNREAD)
        stories.update(connection.execute(marked.returning(snapshots.c.site, snapshots.c.story_url)).tuples())
    return sorted(stories)
