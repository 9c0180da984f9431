"""Storing a correction without holding up the service."""

import asyncio
import re
from collections.abc import Callable
from datetime import datetime
from typing import Any

from pydantic import field_validator

from newsloom.extractor.pool import Pool
from newsloom.extractor.reader import RawPage, Reader, Result
from newsloom.home import Home
from newsloom.monitor.corrections import correct
from newsloom.monitor.rereading import Rereader
from newsloom.processing.filters.chain import Chain
from newsloom.processing.toolkit import Toolkit
from newsloom.service.serving import Serving
from newsloom.store.database import Database
from newsloom.store.labels import Fields

MADE_BY = "review page"


class Correction(Fields):
    @field_validator("published")
    @classmethod
    def _is_a_time(cls, time: str | None) -> str | None:
        if time and not (re.match(r"\d{4}-\d\d-\d\d", time) and datetime.fromisoformat(time)):
            raise ValueError("not an ISO 8601 time, such as 2026-03-04T18:05")
        return time


async def store_correction(home: Home, database: Database, serving: Serving, digest: str, given: Correction) -> None:
    """In a thread, since a write waits its turn behind a crawl or an import."""
    pool = _PoolFromAfar(serving.pool, asyncio.get_running_loop())

    def store() -> None:
        toolkit = Toolkit(serving.extractor, serving.sites, Chain.load(home.filters))
        asyncio.run(correct(Rereader(home, database, toolkit, pool), digest, Fields(**dict(given)), MADE_BY))

    await asyncio.to_thread(store)


class _PoolFromAfar(Pool):
    """For another thread. The pages that wait for the language model belong to the service's own loop."""

    def __init__(self, pool: Pool, loop: asyncio.AbstractEventLoop) -> None:
        self._pool, self._loop = pool, loop

    async def run(self, task: Callable[[Reader], Any]) -> Any:
        return await self._pool.run(task)

    async def reconsidered(self, raw: RawPage, result: Result) -> Result:
        asked = asyncio.run_coroutine_threadsafe(self._pool.reconsidered(raw, result), self._loop)
        return await asyncio.wrap_future(asked)
