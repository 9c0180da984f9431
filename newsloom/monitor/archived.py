"""Archived pages, by way of the database's index of them."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

import sqlalchemy as sa

from newsloom.crawl.addresses import normalised
from newsloom.crawl.archive import ArchiveWriter, finish_abandoned, placed_snapshots, read_snapshot_at
from newsloom.crawl.warc import warc_files
from newsloom.crawl.warc_writer import page_record
from newsloom.errors import InputError
from newsloom.home import Home
from newsloom.progress import log
from newsloom.store import schema
from newsloom.store.database import Database
from newsloom.store.sites import add_site, stored_sites
from newsloom.store.snapshot import Snapshot
from newsloom.store.snapshot_index import Place, index_row, newest_with_digest
from newsloom.templates.site_file import Site


def snapshot_of(home: Home, row: sa.Row) -> Snapshot:
    """`row` is one of the table `snapshots`."""
    return read_snapshot_at(home.snapshots, Place(row.file, row.offset))


def find_snapshot(home: Home, database: Database, digest: str) -> Snapshot | None:
    with database.reading() as connection:
        row = newest_with_digest(connection, digest)
    return snapshot_of(home, row) if row else None


def archive_page(home: Home, database: Database, snapshot: Snapshot) -> None:
    """Keep a page that a person brought, with its `url` and `fetched_at`, as if it had been crawled."""
    if not find_snapshot(home, database, snapshot.digest):
        with ArchiveWriter(home.snapshots) as archive, database.writing() as connection:
            _add_sites(connection, {snapshot.site: snapshot.url or ""})
            [place] = archive.append([page_record(snapshot, {})])
            connection.execute(schema.snapshots.insert(), index_row(snapshot.site, snapshot, place, page=1))


def index_new_files(home: Home, database: Database) -> None:
    """Have the pages of WARC files that the database does not know read: imported ones, or all in a new database."""
    finish_abandoned(home.snapshots)
    for path in warc_files(home.snapshots):
        is_known = sa.select(sa.exists().where(schema.snapshots.c.file == path.relative_to(home.snapshots).as_posix()))
        with database.reading() as connection:
            if connection.scalar(is_known):
                continue
        try:
            rows = list(_index_rows(home, path))
        except InputError as error:
            log.warning("%s", error)
            continue
        with database.writing() as connection:
            if rows and not connection.scalar(is_known):
                _add_sites(connection, {row["site"]: row["url"] for row in rows})
                connection.execute(schema.snapshots.insert(), rows)


def _index_rows(home: Home, path: Path) -> Iterator[dict[str, Any]]:
    story_url = None
    for snapshot, place, page, listed in placed_snapshots(home.snapshots, path):
        # As a crawl would spell it, so that a page which was both imported and crawled is one story.
        story_url = normalised(snapshot.url or "") if page == 1 else story_url
        if story_url:
            yield index_row(snapshot.site, snapshot, place, page) | {"story_url": story_url, "listed": listed}


def _add_sites(connection: sa.Connection, pages: dict[str, str]) -> None:
    for name in pages.keys() - stored_sites(connection).keys():
        add_site(connection, Site(name=name, start_urls=(urljoin(pages[name], "/"),)))
