"""The database's list of archived pages: where each lies, and what came of it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Protocol

import sqlalchemy as sa

from newsloom.store.schema import sites, snapshots

UNREAD = ""


@dataclass(frozen=True)
class Place:
    """A WARC record's file, from the snapshots folder, and where in that it starts."""

    file: str
    offset: int


class Fetch(Protocol):
    @property
    def digest(self) -> str: ...
    @property
    def url(self) -> str | None: ...
    @property
    def fetched_at(self) -> datetime | None: ...


def index_row(site: str, fetch: Fetch, place: Place, page: int) -> dict[str, Any]:
    """For a page that is still to be read, as a story of its own."""
    own = {"site": site, "digest": fetch.digest, "url": fetch.url, "fetched_at": fetch.fetched_at, "page": page}
    unread = {"story_url": fetch.url, "listed": False, "read_by": UNREAD, "outcome": None, "signs": None}
    return own | vars(place) | unread


def newest_with_digest(connection: sa.Connection, digest: str) -> sa.Row | None:
    found = sa.select(snapshots).where(snapshots.c.digest == digest).order_by(snapshots.c.number.desc())
    return connection.execute(found.limit(1)).first()


def newest_at(connection: sa.Connection, url: str) -> sa.Row | None:
    """The first page of the last visit to the story at this address, on whichever site."""
    at_url = (snapshots.c.site.in_(sa.select(sites.c.name)), snapshots.c.story_url == url, snapshots.c.page == 1)
    return connection.execute(sa.select(snapshots).where(*at_url).order_by(snapshots.c.number.desc()).limit(1)).first()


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


def mark_unread(connection: sa.Connection, digest: str) -> list[tuple[str, str]]:
    """Have a page read again. Gives the site and address of each story that it is part of."""
    marked = snapshots.update().where(snapshots.c.digest == digest).values(read_by=UNREAD)
    return sorted(
        {(site, url) for site, url in connection.execute(marked.returning(*snapshots.c["site", "story_url"]))}
    )
