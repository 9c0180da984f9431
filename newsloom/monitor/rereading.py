"""Making records afresh from the archive, without fetching: for a new champion, template, filter or correction."""

import asyncio
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import sqlalchemy as sa

from newsloom.errors import InputError
from newsloom.extractor.pool import Pool
from newsloom.home import Home
from newsloom.monitor.archived import index_new_files, snapshot_of
from newsloom.processing.assembly import Sheet, assemble
from newsloom.processing.filing import STORIES, Filed, refile
from newsloom.processing.reading import Signs, read_snapshot
from newsloom.processing.toolkit import Toolkit
from newsloom.progress import log, progress
from newsloom.records import Thread
from newsloom.selection import FIELDS, Article
from newsloom.store.batches import in_batches
from newsloom.store.database import Database
from newsloom.store.label_store import latest_label
from newsloom.store.labels import Fields
from newsloom.store.record import Record
from newsloom.store.records import Records
from newsloom.store.schema import snapshots
from newsloom.store.sites import add_site, site_names, stored_sites
from newsloom.store.snapshot_index import UNREAD, visits_to
from newsloom.templates.agreement import agrees
from newsloom.templates.site_file import Site

_STORIES_AT_ONCE = 32
_UPDATE = snapshots.update().where(snapshots.c.number == sa.bindparam("row"))

Story = tuple[str, str]
"""A site's name, and an address."""


def reextract(
    home: Home,
    described: Sequence[Site] = (),
    *,
    only: Sequence[str] = (),
    everything: bool = False,
    model: Path | str | None = None,
    backend: str = "auto",
    workers: int | None = None,
) -> Counter[str]:
    """Read again every story that another bundle or template read, on all sites or `only` some, and count the changes.

    A site that is not `described` keeps the templates that it was last crawled with. A run that is killed goes on.
    """
    with Database(home) as database:
        index_new_files(home, database)
        with database.writing() as connection:
            sites = stored_sites(connection, described)
            names = [name for given in only for name in site_names(connection, given)] or list(sites)
            for name in names:
                add_site(connection, sites[name])
            if everything:
                connection.execute(snapshots.update().where(snapshots.c.site.in_(names)).values(read_by=UNREAD))
        toolkit = Toolkit.load(home, list(sites.values()), model, backend)
        stale = (story for name in names for story in _stale_stories(database, name, toolkit.name_for(name)))
        return _reread_all(home, database, toolkit, stale, workers)


def reread_stories(
    home: Home, described: Sequence[Site], stories: Iterable[Story], backend: str = "auto"
) -> Counter[str]:
    with Database(home) as database:
        with database.reading() as connection:
            sites = list(stored_sites(connection, described).values())
        return _reread_all(home, database, Toolkit.load(home, sites, backend=backend), iter(stories), None)


@dataclass(frozen=True)
class Rereader:
    home: Home
    database: Database
    toolkit: Toolkit
    pool: Pool

    async def reread(self, site: str, url: str) -> Filed | None:
        """None if it is up to date. Raises an `InputError` if one of the story's pages is missing from the archive."""
        while True:
            with self.database.reading() as connection:
                visits = visits_to(connection, site, url)
                corrections = _corrections(connection, visits)
            if all(page.read_by == self.toolkit.name_for(site) for pages in visits for page in pages):
                return None
            read = [await self._read(*visit) for visit in zip(visits, corrections, strict=True)]
            with self.database.writing() as connection:
                # A crawl or a person may have got there in the meantime.
                if _numbers(visits_to(connection, site, url)) != _numbers(visits):
                    continue
                if _corrections(connection, visits) != corrections:
                    continue
                records = [
                    assemble(site, url, sheets, self.toolkit.bundle, correction, listed=rows[0].listed)
                    for rows, (sheets, _), correction in zip(visits, read, corrections, strict=True)
                ]
                filed = refile(Records(connection), self.toolkit.chain, records)
                for rows, (sheets, signs), record, outcome in zip(visits, read, records, filed, strict=True):
                    _note(
                        connection, rows, self.toolkit.credit_for(site, sheets), _with_verdict(signs, record), outcome
                    )
                return filed[-1]

    async def _read(self, rows: list[sa.Row], correction: Fields | None) -> tuple[list[Sheet], Signs | None]:
        first = snapshot_of(self.home, rows[0])
        reading = await read_snapshot(self.pool, first, probe="layout" in (rows[0].signs or ()))
        if reading.problem and rows[0].outcome in STORIES:
            raise InputError(f"{first.url}: {reading.problem}")
        result = reading.result
        # Only a corrected body says that what was read as a thread is an article. A title would cost it its posts.
        if correction and not isinstance(result, Article) and (correction.body or not isinstance(result, Thread)):
            result = (await read_snapshot(self.pool, first, read_as="article")).result
        sheets = [Sheet.of(first, result)]
        for row in rows[1:] if result else ():
            later, kind = snapshot_of(self.home, row), "article" if isinstance(result, Article) else "thread"
            sheets.append(Sheet.of(later, (await read_snapshot(self.pool, later, read_as=kind)).result))
        return sheets, reading.signs


def _note(connection: sa.Connection, rows: list[sa.Row], read_by: str, signs: Signs | None, filed: Filed) -> None:
    changes = {"read_by": read_by, "outcome": filed.outcome, "story_url": filed.url}
    for row in rows:
        is_watched = row.page == 1 and (row.signs or row.listed)
        connection.execute(_UPDATE, changes | {"row": row.number, "signs": signs if is_watched else None})


def _reread_all(
    home: Home, database: Database, toolkit: Toolkit, stories: Iterator[Story], workers: int | None
) -> Counter[str]:
    counts, in_hand = Counter[str](), set[Story]()
    if not (first := next(stories, None)):
        return counts
    remaining = progress(chain([first], stories), "Re-extracting stories")

    async def work(rereader: Rereader) -> None:
        for story in filter(lambda story: story not in in_hand, remaining):
            in_hand.add(story)
            try:
                if filed := await rereader.reread(*story):
                    counts[filed.change or filed.outcome] += 1
            except InputError as error:
                log.warning("%s", error)
                counts["unreadable"] += 1
            in_hand.remove(story)

    async def work_side_by_side() -> None:
        with toolkit.extractor.pool(workers) as pool:
            await asyncio.gather(*(work(Rereader(home, database, toolkit, pool)) for _ in range(_STORIES_AT_ONCE)))

    asyncio.run(work_side_by_side())
    return counts


def _stale_stories(database: Database, site: str, reader: str) -> Iterator[Story]:
    order = (snapshots.c.read_by, snapshots.c.number)
    pages = sa.select(*order, snapshots.c.story_url).where(snapshots.c.site == site)
    # Two ranges can use the index, and "not equal" cannot.
    for is_stale in (snapshots.c.read_by < reader, snapshots.c.read_by > reader):
        for rows in in_batches(database, pages.where(is_stale), *order):
            yield from dict.fromkeys((site, row.story_url) for row in rows)


def _corrections(connection: sa.Connection, visits: list[list[sa.Row]]) -> list[Fields | None]:
    labels = [latest_label(connection, pages[0].digest, "correction") for pages in visits]
    return [label.fields if label and label.fields.labelled() else None for label in labels]


def _with_verdict(signs: Signs | None, record: Record) -> Signs | None:
    if signs and record.overruled:
        fields = [name for name in FIELDS if name in record.overruled]
        signs["upheld"] = all(agrees(name, record.overruled[name], getattr(record, name)) for name in fields)
    return signs


def _numbers(visits: list[list[sa.Row]]) -> list[int]:
    return [pages[0].number for pages in visits]
