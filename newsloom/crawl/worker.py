"""The child process that runs Scrapy: one crawler a site, so that no site can stall another.

The first line of standard input is the job, and the end of standard input cancels it. Each line of standard output is
a JSON object that holds a `note` of progress, a finished site's `report`, or the `fault` that ended the job.
"""

import asyncio
import json
import os
import sys
import threading
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from scrapy.crawler import AsyncCrawlerRunner
from scrapy.utils.defer import deferred_from_coro
from scrapy.utils.reactor import install_reactor
from twisted.internet.task import react

from newsloom.crawl.report import SiteReport
from newsloom.crawl.spider import SiteSpider, settings_for
from newsloom.crawl.warc_writer import SiteArchive
from newsloom.templates.site_file import Site
from newsloom.templates.site_name import site_of

_SITES_AT_ONCE = 64


def _send(**message: object) -> None:
    print(json.dumps(message), flush=True)


async def _crawl_site(site: Site, folder: Path) -> SiteReport:
    runner = AsyncCrawlerRunner(settings_for(site))
    crawler = runner.create_crawler(SiteSpider)
    with SiteArchive(site, folder) as archive:
        crawling = runner.crawl(crawler, site, archive, note=lambda text: _send(note=f"{site.name}: {text}"))
        try:
            await asyncio.shield(crawling)
        except asyncio.CancelledError:
            # An interrupted crawl keeps the pages that it has.
            await runner.stop(mode="fast")
            await crawling
        spider = crawler.spider
        assert isinstance(spider, SiteSpider)
        if spider.write_error:
            raise spider.write_error
    return spider.report


async def _crawl_sites(sites: Sequence[Site], folder: Path) -> None:
    room = asyncio.Semaphore(_SITES_AT_ONCE)
    turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def crawl_in_turn(index: int, site: Site) -> None:
        # Site files that share a domain take turns, or together they would break its delay.
        async with turns[site_of(site.urls[0])], room:
            _send(index=index, report=asdict(await _crawl_site(site, folder)))

    async with asyncio.TaskGroup() as group:
        for index, site in enumerate(sites):
            group.create_task(crawl_in_turn(index, site))


def _cancel_when_input_ends(task: asyncio.Task[None]) -> None:
    def wait() -> None:
        os.read(sys.stdin.fileno(), 1)
        task.get_loop().call_soon_threadsafe(task.cancel)

    threading.Thread(target=wait, daemon=True).start()


async def _main() -> None:
    job = json.loads(sys.stdin.readline())
    crawling = asyncio.create_task(_crawl_sites([Site(**site) for site in job["sites"]], Path(job["folder"])))
    _cancel_when_input_ends(crawling)
    try:
        await crawling
    except* OSError as errors:
        _send(fault=str(errors.exceptions[0]))


if __name__ == "__main__":
    install_reactor()
    react(lambda _: deferred_from_coro(_main()))
