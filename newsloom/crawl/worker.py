"""The child process in which a crawl runs, since Twisted's reactor starts only once in a process.

Standard input holds the pickled job, and its end cancels the job. Each line of standard output is a JSON object that
holds a `note` of progress, a finished site's `report`, or the `fault` that ended the job.
"""

import asyncio
import gc
import hashlib
import json
import logging
import os
import pickle
import signal
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TextIO
from urllib.parse import urlsplit
from urllib.request import getproxies

from filelock import AsyncFileLock
from scrapy.utils.defer import deferred_from_coro
from scrapy.utils.reactor import install_reactor
from twisted.internet.task import react

from newsloom.crawl.archive import ArchiveWriter, finish_abandoned
from newsloom.crawl.committer import Committer
from newsloom.crawl.downloader import open_downloader
from newsloom.crawl.identity import Identity
from newsloom.crawl.private import PublicResolver
from newsloom.crawl.run import Job
from newsloom.crawl.site_crawl import Shared, SiteCrawl
from newsloom.errors import NewsloomError
from newsloom.processing.toolkit import Toolkit
from newsloom.progress import log, progress
from newsloom.store.database import Database
from newsloom.templates.site_file import Site
from newsloom.templates.site_name import site_of

_SITES_AT_ONCE = 100
# Python's default of 2,000 would be a collection for every few pages.
_OBJECTS_BETWEEN_COLLECTIONS = 10_000


class _Messages(logging.Handler):
    def __init__(self, stream: TextIO) -> None:
        super().__init__()
        self._stream = stream

    def emit(self, record: logging.LogRecord) -> None:
        self.send(note=record.getMessage())

    def send(self, **message: object) -> None:
        print(json.dumps(message), file=self._stream, flush=True)


async def _crawl_sites(messages: _Messages, job: Job) -> None:
    home, sites, model, backend, workers = job
    room = asyncio.Semaphore(_SITES_AT_ONCE)
    turns = {site_of(site.urls[0]): asyncio.Lock() for site in sites}

    async def crawl_in_turn(index: int, site: Site) -> None:
        # Site files that share a domain take turns, as do two crawls, or together they would break its delay.
        domain = site_of(site.urls[0])
        async with turns[domain], room, _lock(home.locks, domain), open_downloader(site) as downloader:
            messages.send(index=index, report=vars(await SiteCrawl(site, downloader, shared).run()))

    toolkit = Toolkit.load(home, sites, model, backend)
    finish_abandoned(home.snapshots)
    with Database(home) as database, ArchiveWriter(home.snapshots) as archive, toolkit.extractor.pool(workers) as pool:
        committer = Committer(database, archive, min(len(sites), _SITES_AT_ONCE))
        shared = Shared(database, committer, toolkit, pool, progress(count(), "Fetching addresses"))
        async with asyncio.TaskGroup() as group:
            for index, site in enumerate(sites):
                group.create_task(crawl_in_turn(index, site))


def _lock(folder: Path, domain: str) -> AsyncFileLock:
    return AsyncFileLock(folder / hashlib.sha256(domain.encode()).hexdigest()[:16], run_in_executor=False)


def _named_hosts(sites: Sequence[Site]) -> set[str | None]:
    proxies = [*getproxies().values(), *(Identity.of(site).proxy or "" for site in sites)]
    urls = [*(url for site in sites for url in site.urls), *(url if "//" in url else f"//{url}" for url in proxies)]
    return {urlsplit(url).hostname for url in urls}


def _cancel_when_input_ends(task: asyncio.Task[None]) -> None:
    def wait() -> None:
        os.read(sys.stdin.fileno(), 1)
        task.get_loop().call_soon_threadsafe(task.cancel)

    threading.Thread(target=wait, daemon=True).start()


async def _work(messages: _Messages, job: Job) -> None:
    crawling = asyncio.create_task(_crawl_sites(messages, job))
    _cancel_when_input_ends(crawling)
    try:
        await crawling
    except* (NewsloomError, OSError) as errors:
        error = errors.exceptions[0]
        messages.send(fault=str(error) if isinstance(error, NewsloomError) else f"cannot store the crawl: {error}")


def _work_in_long_stretches() -> None:
    """This process shares the cores with its workers, and every interruption of one costs it its caches."""
    gc.freeze()  # Or each collection walks through all that was imported.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    if sys.platform == "linux":
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def main() -> None:
    # Whatever a user's filter prints goes to standard error.
    messages = _Messages(os.fdopen(os.dup(sys.stdout.fileno()), "w"))
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    log.addHandler(messages)
    log.setLevel(logging.INFO)
    # Scrapy's own lines would repeat ours, and could show a proxy's address.
    logging.getLogger("scrapy").addHandler(logging.NullHandler())
    job: Job = pickle.load(sys.stdin.buffer)

    # Ctrl-C ends the parent, and so our input. The crawl then stops between two commits.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _work_in_long_stretches()
    install_reactor()
    from twisted.internet import reactor

    reactor.installNameResolver(PublicResolver(reactor.nameResolver, _named_hosts(job.sites)))
    react(lambda _: deferred_from_coro(_work(messages, job)))
