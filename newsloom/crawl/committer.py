"""Committing the visits of many sites together, since waiting for the disk costs as much for one as for ten."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice

import sqlalchemy as sa

from newsloom.crawl.archive import ArchiveWriter
from newsloom.store.database import Database
from newsloom.store.snapshot_index import Place

Work = Callable[[sa.Connection, list[Place]], None]

# A site fetches nothing while its visit waits, so with few sites there is hardly any wait.
_SECONDS_FOR_EACH_SITE, _LONGEST_WAIT = 0.002, 0.2


@dataclass(frozen=True)
class _Waiting:
    warc_records: Sequence[bytes]
    work: Work
    done: asyncio.Future[None]


class Committer:
    def __init__(self, database: Database, archive: ArchiveWriter, sites: int) -> None:
        self._database, self._archive = database, archive
        self._wait = min(sites * _SECONDS_FOR_EACH_SITE, _LONGEST_WAIT)
        self._waiting: list[_Waiting] = []

    async def commit(self, warc_records: Sequence[bytes], work: Work) -> None:
        """Put the records on the disk, and then do the `work`, which is told where they lie, in a transaction."""
        loop = asyncio.get_running_loop()
        if not self._waiting:
            loop.call_later(self._wait, self._commit_all)
        self._waiting.append(_Waiting(warc_records, work, done := loop.create_future()))
        await done

    def _commit_all(self) -> None:
        visits, self._waiting = [visit for visit in self._waiting if not visit.done.cancelled()], []
        if not visits:
            return
        try:
            records = [record for visit in visits for record in visit.warc_records]
            places = iter(self._archive.append(records) if records else ())
            with self._database.writing() as connection:
                for visit in visits:
                    visit.work(connection, list(islice(places, len(visit.warc_records))))
        except Exception as error:
            for visit in visits:
                visit.done.set_exception(error)
        else:
            for visit in visits:
                visit.done.set_result(None)
