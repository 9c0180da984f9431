"""Crawled and imported pages, picked out by the database's index so that the rest of the archive is never read."""

from collections.abc import Iterator, Sequence

import sqlalchemy as sa

from newsloom.errors import InputError
from newsloom.home import Home
from newsloom.monitor.archived import index_new_files, snapshot_of
from newsloom.progress import log
from newsloom.store.batches import in_batches
from newsloom.store.database import Database
from newsloom.store.schema import labels, snapshots
from newsloom.store.snapshot import Snapshot
from newsloom.templates.site_file import Site


def last_snapshot_number(home: Home) -> int:
    with Database(home) as database, database.reading() as connection:
        return connection.scalar(sa.select(sa.func.max(snapshots.c.number))) or 0


def snapshots_after(home: Home, number: int) -> Iterator[Snapshot]:
    return _snapshots(home, sa.true(), number)


def snapshots_to_learn_from(home: Home, sites: Sequence[Site]) -> Iterator[Snapshot]:
    """Those that have a label, or whose site has article rules that could give them one."""
    has_label = sa.exists().where(labels.c.snapshot == snapshots.c.digest)
    return _snapshots(home, has_label | snapshots.c.site.in_([site.name for site in sites if site.article]), 0)


def _snapshots(home: Home, wanted: sa.ColumnElement[bool], after: int) -> Iterator[Snapshot]:
    """Oldest first. A file that was deleted to make room costs only its own pages."""
    unreadable = set()
    for row in _rows(home, wanted, after):
        try:
            yield snapshot_of(home, row)
        except InputError as error:
            if row.file not in unreadable:
                log.warning("%s", error)
            unreadable.add(row.file)


def _rows(home: Home, wanted: sa.ColumnElement[bool], after: int) -> Iterator[sa.Row]:
    found = sa.select(*snapshots.c["number", "file", "offset"]).where(wanted)
    with Database(home) as database:
        index_new_files(home, database)
        for rows in in_batches(database, found, snapshots.c.number, after=(after,)):
            yield from rows
