"""Scrapy, as one site's polite and bounded downloader. What to fetch is for the frontier to say."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from scrapy import Request, Spider, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest
from scrapy.robotstxt import RobotParser
from urllib3 import HTTPHeaderDict

from newsloom.crawl import middlewares
from newsloom.crawl.addresses import normalised
from newsloom.crawl.leads import Validators
from newsloom.crawl.middlewares import Resting, RobotsUnreadable, cause_of
from newsloom.crawl.warc import MAX_PAGE_BYTES
from newsloom.crawl.warc_writer import SOFTWARE
from newsloom.templates.site_file import Site

_RETRIED_STATUSES = (408, 429, 500, 502, 503, 504, 522, 524)


@dataclass(frozen=True)
class Fetched:
    url: str
    """Where the redirects ended."""
    status: int
    headers: Mapping[str, str]
    body: bytes = field(repr=False)
    at: datetime

    @property
    def validators(self) -> Validators:
        return Validators(self.headers.get("ETag"), self.headers.get("Last-Modified"))


class NotFetched(Exception):
    """The message is the cause."""


class Forbidden(NotFetched):
    """By robots.txt, which is no failure."""


class HostDown(NotFetched):
    """No fault of the address that was asked for."""


class Stopped(Exception):
    """This crawl of the site is over. The message says why."""

    def __init__(self, why: str, resting_until: datetime | None = None) -> None:
        super().__init__(why)
        self.resting_until = resting_until


class Downloader:
    def __init__(self, crawler: Crawler, site: Site) -> None:
        self.requests = 0
        self.sitemaps: list[str] = []
        """Those that the robots.txt files name, once they have been read."""
        self._crawler = crawler
        self._bounds = site.crawl
        self._deadline = asyncio.get_running_loop().time() + site.crawl.time_limit
        crawler.signals.connect(self._robots_parsed, signals.robots_parsed)

    async def fetch(self, url: str, known: Validators | None = None, most_bytes: int = MAX_PAGE_BYTES) -> Fetched:
        if self.requests >= self._bounds.max_pages:
            raise Stopped(f"at crawl.max_pages ({self._bounds.max_pages})")
        self.requests += 1
        conditions = zip(("If-None-Match", "If-Modified-Since"), known or Validators(), strict=True)
        headers = {name: value for name, value in conditions if value}
        try:
            async with asyncio.timeout_at(self._deadline) as limit:
                request = Request(url, headers=headers, meta={"download_maxsize": most_bytes})
                response = await self._crawler.engine.download_async(request)
        except Resting as rest:
            raise Stopped(f"because {rest}", datetime.fromtimestamp(rest.until, UTC)) from None
        except RobotsUnreadable as error:
            raise HostDown(cause_of(error)) from None
        except Exception as error:
            if limit.expired():
                raise Stopped(f"at crawl.time_limit ({self._bounds.time_limit:g} s)") from None
            if type(error) is IgnoreRequest and str(error) == "Forbidden by robots.txt":
                self.requests -= 1
                raise Forbidden(str(error)) from None
            raise NotFetched(cause_of(error)) from None
        if response.status in _RETRIED_STATUSES:
            raise NotFetched(f"HTTP {response.status}")
        sent = {name.decode("latin-1"): values[-1].decode("latin-1") for name, values in response.headers.items()}
        final_url = normalised(response.url) or url
        return Fetched(final_url, response.status, HTTPHeaderDict(sent), response.body, datetime.now(UTC))

    def _robots_parsed(self, robotparser: RobotParser) -> None:
        self.sitemaps += robotparser.sitemaps()


class _Idle(Spider):
    """Keeps Scrapy's engine open."""

    name = "newsloom"

    async def start(self) -> AsyncIterator[Request]:
        await asyncio.Event().wait()
        async for request in super().start():
            yield request


@asynccontextmanager
async def open_downloader(site: Site) -> AsyncIterator[Downloader]:
    """Each site has a crawler of its own, so that no site can stall another."""
    crawler = Crawler(_Idle, _settings(site))
    opened = asyncio.get_running_loop().create_future()

    def on_open() -> None:
        opened.set_result(None)

    crawler.signals.connect(on_open, signals.engine_started)
    crawling = asyncio.create_task(crawler.crawl_async())
    try:
        await asyncio.wait([opened, crawling], return_when=asyncio.FIRST_COMPLETED)
        if crawling.done():
            crawling.result()
        yield Downloader(crawler, site)
    finally:
        await crawler.stop_async(mode="fast")
        await crawling


def _settings(site: Site) -> dict[str, Any]:
    return {
        "SITE": site,
        "DOWNLOADER_MIDDLEWARES": {
            middlewares.StayOnSite: 50,
            middlewares.RobotsManners: 101,
            middlewares.Identify: 510,
            middlewares.Patience: 555,
            middlewares.FollowStubs: 580,
            middlewares.PublicThroughProxy: 760,
            "scrapy.downloadermiddlewares.jsonvalidation.JsonValidationMiddleware": None,
            "scrapy.downloadermiddlewares.offsite.OffsiteMiddleware": None,
            "scrapy.downloadermiddlewares.redirect.MetaRefreshMiddleware": None,
            "scrapy.downloadermiddlewares.stats.DownloaderStats": None,
        },
        # Manners
        "USER_AGENT": f"{SOFTWARE} (news crawler)",
        "ROBOTSTXT_OBEY": True,
        "ROBOTSTXT_USER_AGENT": "newsloom",
        "DOWNLOAD_DELAY": site.crawl.delay,
        "DOWNLOAD_DELAY_JITTER": 0,
        "RETRY_TIMES": 3,
        "RETRY_HTTP_CODES": _RETRIED_STATUSES,
        # Bounds
        "DOWNLOAD_TIMEOUT": site.crawl.timeout,
        "DOWNLOAD_MAXSIZE": MAX_PAGE_BYTES,
        "REDIRECT_MAX_TIMES": 10,
        # A live page reloads itself after a minute, and that is no redirect.
        "METAREFRESH_MAXDELAY": 10,
        # One request is out at a time, so there is nothing to hold back.
        "RESPONSE_MAX_ACTIVE_SIZE": 0,
        # A site answers in its own language rather than in English.
        "DEFAULT_REQUEST_HEADERS": {"Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"},
        # Looking them up takes as long as a page does.
        "LOG_VERSIONS": [],
        # Safety. The extensions include consoles that listen on a port.
        "COOKIES_ENABLED": False,
        "DOWNLOAD_VERIFY_CERTIFICATES": True,
        "EXTENSIONS_BASE": {},
    }
