"""The Scrapy spider that crawls one site."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from http import HTTPStatus
from typing import Any
from urllib.parse import urljoin

from scrapy import Request, Spider
from scrapy.exceptions import IgnoreRequest
from scrapy.http import HtmlResponse, Response, XmlResponse
from scrapy.linkextractors import LinkExtractor
from turbohtml.extract import feed
from twisted.python.failure import Failure

from newsloom.crawl.boundary import Boundary
from newsloom.crawl.content import is_feed, is_page
from newsloom.crawl.middlewares import RobotsManners, StayOnSite, cause_of
from newsloom.crawl.report import SiteReport
from newsloom.crawl.warc import MAX_PAGE_BYTES
from newsloom.crawl.warc_writer import SOFTWARE, SiteArchive
from newsloom.templates.site_file import Site

_PAGES_PER_NOTE = 25


def settings_for(site: Site) -> dict[str, Any]:
    return {
        "NAMED_URLS": site.urls,
        "DOWNLOADER_MIDDLEWARES": {StayOnSite: 50, RobotsManners: 101},
        # Manners
        "USER_AGENT": f"{SOFTWARE} (news crawler)",
        "ROBOTSTXT_OBEY": True,
        "CONCURRENT_REQUESTS": 1,
        "DOWNLOAD_DELAY": site.crawl.delay,
        "DOWNLOAD_DELAY_JITTER": 0,
        "RETRY_TIMES": 1,
        "RETRY_HTTP_CODES": [408, 500, 502, 503, 504],
        # Bounds. Going breadth first spends the page budget on what is nearest to the start.
        "DOWNLOAD_TIMEOUT": site.crawl.timeout,
        "DOWNLOAD_MAXSIZE": MAX_PAGE_BYTES,
        "REDIRECT_MAX_TIMES": 5,
        "SCHEDULER_MEMORY_QUEUE": "scrapy.squeues.FifoMemoryQueue",
        # Error pages are stored too, and a site answers in its own language rather than in English.
        "HTTPERROR_ALLOW_ALL": True,
        "DEFAULT_REQUEST_HEADERS": {"Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"},
        # Safety
        "COOKIES_ENABLED": False,
        "DOWNLOAD_VERIFY_CERTIFICATES": True,
        "REMOTE_CONTROL_ENABLED": False,
        "TELNETCONSOLE_ENABLED": False,
    }


class SiteSpider(Spider):
    name = "newsloom"

    def __init__(self, site: Site, archive: SiteArchive, note: Callable[[str], None]) -> None:
        super().__init__()
        self.site = site
        self.report = SiteReport(site.name)
        self.write_error: OSError | None = None
        self._archive = archive
        self._note = note
        self._boundary = Boundary(site.urls)
        self._first_problem: str | None = None
        self._stopping: asyncio.Task[None] | None = None
        limit = site.crawl.time_limit
        self._deadline = asyncio.get_running_loop().call_later(limit, self._stop, f"at crawl.time_limit ({limit:g} s)")

    async def start(self) -> AsyncIterator[Request]:
        for url in self.site.feeds:
            yield Request(url, self.parse_feed, errback=self._download_failed)
        for request in self._follow(self.site.start_urls, depth=0):
            yield request

    def closed(self, reason: str) -> None:
        self._deadline.cancel()
        if not self.report.pages:
            # Scrapy drops a redirect to a URL that it has seen without a word.
            self.report.error = self._first_problem or "the URLs give no HTML page or feed entry, or redirect in a loop"

    def parse_feed(self, response: Response) -> Iterator[Request]:
        if response.status >= HTTPStatus.BAD_REQUEST:
            self._refused_by_server(response)
            return
        parsed = feed(response.replace(cls=XmlResponse).text)
        if parsed is None:
            self._fail(response.url, "not an RSS or Atom feed")
            return
        requests = list(self._follow((entry.link for entry in parsed.entries if entry.link), 1, base=response.url))
        if parsed.entries and not requests:
            self._fail(response.url, "its entries are all on another site; add that site to start_urls")
        yield from requests

    def parse_page(self, response: Response, depth: int) -> Iterator[Request]:
        if depth == 0 and is_feed(response.body):
            yield from self.parse_feed(response)
            return
        headers = dict(response.headers.to_tuple_list())
        if self._stopping or not is_page(response.status, headers.get("Content-Type", ""), response.body):
            return
        try:
            self._archive.add(response.url, response.status, headers, response.body)
        except OSError as error:
            # Scrapy would log this and carry on, and the file would be published with half a record in it.
            self.write_error = error
            self._stop("because the page cannot be stored")
            return

        if response.status >= HTTPStatus.BAD_REQUEST:
            self._refused_by_server(response)
            return
        self.report.pages += 1
        if self.report.pages % _PAGES_PER_NOTE == 0:
            self._note(f"{self.report.pages} pages so far")
        self._stop_if_budget_spent()
        if depth < self.site.crawl.max_depth:
            links = LinkExtractor().extract_links(response.replace(cls=HtmlResponse))
            yield from self._follow((link.url for link in links if not link.nofollow), depth + 1)

    def _follow(self, links: Iterable[str], depth: int, base: str = "") -> Iterator[Request]:
        for link in links:
            try:
                url = urljoin(base, link.strip()).partition("#")[0]
                request = Request(url, self.parse_page, errback=self._download_failed, cb_kwargs={"depth": depth})
            except ValueError:
                continue  # One malformed link must not cost the links after it.
            if request.url in self._boundary:
                yield request

    def _download_failed(self, failure: Failure) -> None:
        if self._stopping:
            return
        url = failure.request.url  # type: ignore[attr-defined]
        assert failure.value is not None
        cause = cause_of(failure.value)
        if failure.type is IgnoreRequest and cause == "Forbidden by robots.txt":
            # That is no failure, but it may be why the site gave nothing.
            self._first_problem = self._first_problem or f"{url}: {cause}"
        else:
            self._fail(url, cause)

    def _refused_by_server(self, response: Response) -> None:
        self._fail(response.url, f"HTTP {response.status}")
        if response.status == HTTPStatus.TOO_MANY_REQUESTS:
            self._stop("because the server asks for fewer requests; raise crawl.delay")

    def _fail(self, url: str, cause: str) -> None:
        self.report.failures += 1
        self._first_problem = self._first_problem or f"{url}: {cause}"
        self._note(f"{url}: {cause}")
        self._stop_if_budget_spent()

    def _stop_if_budget_spent(self) -> None:
        if self.report.pages + self.report.failures >= self.site.crawl.max_pages:
            self._stop(f"at crawl.max_pages ({self.site.crawl.max_pages})")

    def _stop(self, why: str) -> None:
        """Unlike `CloseSpider`, this also drops the request that is waiting out its delay, or hanging."""
        if not self._stopping:
            self._first_problem = self._first_problem or f"stopped {why}"
            self._note(f"stopped {why}")
            self._stopping = asyncio.create_task(self.crawler.stop_async(mode="fast"))
