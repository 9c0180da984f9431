"""The crawl benchmark's peer: Scrapy, with trafilatura on every core, into SQLite. It archives and groups nothing."""

import asyncio
import multiprocessing
import sqlite3
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from newsloom.extractor.workers import usable_cores


def _extract(html: bytes, url: str) -> str | None:
    import trafilatura

    return trafilatura.extract(html, url, output_format="json", with_metadata=True)


def main(site_list: Path, store: Path) -> None:
    # Imported here, so that the workers do not load it.
    from scrapy import Request, Spider
    from scrapy.crawler import CrawlerProcess

    class News(Spider):
        name = "news"
        start_urls = site_list.read_text().split()

        def parse(self, response: Any) -> Iterator[Request]:
            yield from response.follow_all(css='link[type="application/rss+xml"]', callback=self.parse_feed)

        def parse_feed(self, response: Any) -> Iterator[Request]:
            yield from response.follow_all(response.selector.re("(/story/[^<]+)"), self.parse_story)

        async def parse_story(self, response: Any) -> None:
            if record := await asyncio.wrap_future(pool.submit(_extract, response.body, response.url)):
                with database:
                    database.execute("INSERT INTO records VALUES (?, ?)", (response.url, record))

    database = sqlite3.connect(store)
    database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; CREATE TABLE records (url, record)")
    with ProcessPoolExecutor(usable_cores(), multiprocessing.get_context("spawn")) as pool:
        settings = {"ROBOTSTXT_OBEY": True, "CONCURRENT_REQUESTS": 32, "LOG_LEVEL": "ERROR", "EXTENSIONS_BASE": {}}
        process = CrawlerProcess(settings | {"DOWNLOAD_DELAY": 0, "CONCURRENT_REQUESTS_PER_DOMAIN": 32})
        process.crawl(News)
        process.start()


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
